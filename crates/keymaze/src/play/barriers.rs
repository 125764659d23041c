//! Which cells block the walker, and which block a block.

use super::facts::Facts;
use super::game::{Game, Walker};
use crate::level::{Cell, Feature, Kind, Rubble, Spot};

impl Game<'_> {
    #[inline(always)]
    pub(super) fn blocks_walker<F: Facts>(&self, spot: Spot, cell: Cell, walker: &Walker<F>) -> bool {
        let facts = &walker.facts;
        match cell.kind() {
            Kind::Wall => true,
            Kind::OneWay => cell.direction() != walker.heading,
            Kind::Door | Kind::GemDoor | Kind::Gate => !self.is_open(spot, walker.at, facts),
            Kind::Lock => !self.is_open(spot, walker.at, facts) && !self.has_small_key_for(spot, facts),
            Kind::Crumble => cell.rubble() == Rubble::Wall && self.is_changed(spot, facts),
            Kind::Hole => !cell.is_deadly_hole() && !self.is_changed(spot, facts),
            _ => false,
        }
    }

    /// Whether another walker stands on the cell, and is in the way there.
    #[inline(always)]
    pub fn has_solid_walker(&self, spot: Spot, facts: &impl Facts) -> bool {
        self.contents.has(Feature::SolidWalkers) && facts.other_walkers().contains(&spot)
    }

    /// Whether the cell stops a block that `walker` has pushed, leaving aside any block or walker on it.
    pub fn blocks_block<F: Facts>(&self, spot: Spot, cell: Cell, walker: &Walker<F>) -> bool {
        match cell.kind() {
            _ if self.grid.stops_blocks(spot) => true,
            Kind::Portal | Kind::Warp => true,
            Kind::Lock => !self.is_open(spot, walker.at, &walker.facts),
            Kind::Hole => false,
            _ => self.blocks_walker(spot, cell, walker),
        }
    }

    /// Whether the door, gem door, lock or gate at `spot` stands open, with the walker at `walker`.
    pub fn is_open(&self, spot: Spot, walker: Spot, facts: &impl Facts) -> bool {
        let Some(index) = self.grid.mark_at(spot) else { return true };
        let (cell, mark, things) =
            (self.grid.cell(spot), self.grid.marks()[index], self.things.of_mark(index));
        match cell.kind() {
            Kind::GemDoor => facts.count(things) >= mark.count().unwrap_or(things.len() as u32),
            Kind::Gate => {
                let plates = self.level.wiring.plates(mark.name as usize);
                let is_pressed = |plate: &Spot| {
                    *plate == walker || facts.has_block(*plate) || facts.other_walkers().contains(plate)
                };
                let are_pressed = !plates.is_empty() && plates.iter().all(is_pressed);
                cell.starts_open() ^ facts.has_any(things) ^ are_pressed
            }
            _ => facts.has_any(things),
        }
    }

    fn has_small_key_for(&self, lock: Spot, facts: &impl Facts) -> bool {
        self.small_keys_in_hand(self.grid.name_at(lock), facts) > 0
    }

    /// The small keys with this name that are taken and not spent.
    pub(super) fn small_keys_in_hand(&self, name: usize, facts: &impl Facts) -> u32 {
        let [small_keys, locks] = self.things.small_keys_and_locks(name);
        facts.count(small_keys).saturating_sub(facts.count(locks))
    }
}
