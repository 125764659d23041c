//! The move of a pushed block, which it makes whole while the walker waits.
//!
//! It always ends: a block goes straight on, so round a wrapping edge it comes to the walker's back.

use super::event::Event;
use super::facts::Facts;
use super::game::{Game, Walker};
use super::outcome::{MAX_STEPS, Tally};
use crate::level::{Cell, Edge, Kind, Push, Spot};

impl Game<'_> {
    /// Moves the block at `block` in the walker's heading, and says whether it made its first step. Past
    /// [`MAX_STEPS`] it breaks off, and the whole move must be given up.
    pub(super) fn push<F: Facts>(
        &self,
        mut block: Spot,
        walker: &mut Walker<F>,
        tally: &mut Tally,
        events: &mut impl FnMut(Event, &Walker<F>),
    ) -> bool {
        let mut has_moved = false;
        loop {
            let next = self.ahead(block, walker.heading);
            let cell = self.grid.cell(next);
            let falls_off = cell == Cell::OUTSIDE && self.rules.edge == Edge::Deadly;
            let has_walker = next == walker.at || walker.facts.other_walkers().contains(&next);
            if self.grid.is_walled(block, walker.heading, next)
                || !falls_off && (has_walker || self.blocks_block(next, cell, walker))
            {
                return has_moved;
            }
            let may_chain = !has_moved && self.rules.push == Push::Chain;
            if walker.facts.has_block(next) && !(may_chain && self.push(next, walker, tally, events)) {
                return has_moved;
            }

            let to = (!falls_off && !self.swallows(next, &mut walker.facts)).then_some(next);
            walker.facts.move_block(block, to);
            tally.block_steps += 1;
            events(Event::BlockMoved { from: block, to }, walker);
            if to.is_none() || !cell.is_ice(self.rules.ground) || tally.steps() > MAX_STEPS {
                return true;
            }
            (block, has_moved) = (next, true);
        }
    }

    /// Whether a block that enters `spot` is gone. A hole is filled by it.
    fn swallows(&self, spot: Spot, facts: &mut impl Facts) -> bool {
        match self.grid.cell(spot).kind() {
            Kind::Pit => true,
            Kind::Crumble => self.is_changed(spot, facts),
            Kind::Hole if !self.is_changed(spot, facts) => {
                facts.add(self.things_at(spot));
                true
            }
            _ => false,
        }
    }
}
