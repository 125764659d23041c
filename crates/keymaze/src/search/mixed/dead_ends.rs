//! The dead ends of plain floor in a mixed level.
//!
//! Whatever else the level has is anchored in the core, with the cells around it. So a walker enters and leaves a branch
//! through its mouth, a step at a time, and all that it can do inside is pick things up. Hence no best route enters a
//! dead end without a pickup.

use rustc_hash::FxHashMap;

use crate::graph::Floor;
use crate::graph::visited::CLOSED;
use crate::level::{Cell, Edge, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// The part of a dead end beyond a tile or a fork.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    /// The next tile, fork or mouth on the way out.
    pub stem: Spot,
    /// All that can be picked up here and further in, among the first 64 things.
    pub pickups: Held,
}

pub(super) struct DeadEnds {
    /// The visited grid in which the dead ends without a pickup are closed.
    open: Vec<u8>,
    /// By the spot of each tile, fork and mouth on the way to a pickup. A mouth has no stem.
    pub branches: FxHashMap<Spot, Branch>,
}

impl DeadEnds {
    /// `tiles` are the sorted spots of the tiles that matter.
    pub fn new(game: &Game<'_>, tiles: &[Spot], budget: &Budget) -> Result<Self, Stop> {
        let (mut floor, mut open) = (Floor::new(game, budget)?, Vec::new());
        anchor_all_but_plain_floor(game, &mut floor, budget)?;
        let is_pickup = |spot: Spot| game.grid.cell(spot).kind().is_pickup();
        tiles.iter().filter(|&&tile| is_pickup(tile)).for_each(|&pickup| floor.pin(pickup));
        floor.fill_dead_ends(budget)?;
        floor.reset(&mut open, game.grid.bytes().len(), budget)?;
        let pins: Vec<Spot> = tiles.iter().copied().filter(|&tile| floor.has(tile)).collect();
        pins.iter().for_each(|&tile| floor.pin(tile));

        let mut branches: FxHashMap<Spot, Branch> = FxHashMap::default();
        for stem in floor.take_branches(&pins, budget)?.stems {
            budget.charge(6 * size_of::<(Spot, Branch)>())?;
            let has_pickup = is_pickup(stem.outer) && tiles.binary_search(&stem.outer).is_ok();
            let outer = branches.entry(stem.outer).or_default();
            let pickups = outer.pickups | if has_pickup { game.things_at(stem.outer).as_held() } else { 0 };
            *outer = Branch { stem: stem.inner, pickups };
            branches.entry(stem.inner).or_default().pickups |= pickups;
        }
        Ok(DeadEnds { open, branches })
    }

    /// Whether `spot` has no ground, or is in a dead end with no pickup at or beyond it.
    #[inline]
    pub fn is_barren(&self, spot: Spot) -> bool {
        self.open[spot as usize] == CLOSED
    }
}

fn anchor_all_but_plain_floor(game: &Game<'_>, floor: &mut Floor, budget: &Budget) -> Result<(), Stop> {
    use Kind::*;
    let (grid, mut is_special) = (game.grid, [false; 256]);
    for &cell in grid.palette().iter().filter(|cell| cell.kind().has_ground()) {
        let is_plain = matches!(cell.kind(), Ground | Gem | Key | SmallKey | Door | Start);
        is_special[usize::from(cell.0)] = !is_plain || game.level.is_slippery(cell);
    }
    let around =
        |spot: Spot| game.rules.moves().iter().map(move |&direction| grid.stepped(spot, direction, 1));
    let wraps = |spot: Spot| {
        game.rules.edge == Edge::Wrap && around(spot).any(|next| grid.cell(next) == Cell::OUTSIDE)
    };
    for spot in grid.spots() {
        budget.work(1)?;
        if is_special[usize::from(grid.cell(spot).0)] || spot == game.start() || wraps(spot) {
            around(spot).chain([spot]).for_each(|spot| floor.anchor(spot));
        }
    }
    Ok(())
}
