//! The dead ends of plain floor in a mixed level.
//!
//! A cell of plain floor with one neighbour, also of plain floor, is filled in, until none is left. What
//! is filled hangs in trees from the rest. A walker enters and leaves a tree through its mouth, a step at a
//! time, and all that it can do inside is pick things up. So no best route enters a tree without a pickup.

use rustc_hash::FxHashMap;

use crate::level::{Cell, Direction, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// Added to the direction that leads out of a filled cell. Other plain floor holds its number of neighbours.
const FILLED: u8 = 0x80;
/// Added too, where a pickup lies at or beyond the cell.
const FRUITFUL: u8 = 0x40;
/// Marks a cell that is not plain floor. Neither it nor a dead end right beside it is filled.
const NOT_PLAIN: u8 = 0x20;

/// The part of a dead end beyond a tile or a fork.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    /// The next tile, fork or mouth on the way out.
    pub stem: Spot,
    /// All that can be picked up here and further in, among the first 64 things.
    pub pickups: Held,
}

pub(super) struct DeadEnds {
    cells: Vec<u8>,
    /// By the spot of each tile and fork on the way to a pickup.
    pub branches: FxHashMap<Spot, Branch>,
    /// The sorted cells at which a way to a pickup turns off.
    pub forks: Vec<Spot>,
}

impl DeadEnds {
    /// `tiles` are the sorted spots of the tiles that matter.
    pub fn new(game: &Game<'_>, tiles: &[Spot], budget: &Budget) -> Result<Self, Stop> {
        let mut ends =
            DeadEnds { cells: fill(game, budget)?, branches: FxHashMap::default(), forks: Vec::new() };
        let is_pickup = |&spot: &Spot| game.grid.cell(spot).kind().is_pickup();
        let pickups: Vec<Spot> = tiles.iter().copied().filter(is_pickup).collect();
        for &pickup in &pickups {
            let mut spot = pickup;
            while let Some(next) = ends.way_out(game, spot).filter(|_| ends.is_barren(spot)) {
                ends.cells[spot as usize] |= FRUITFUL;
                spot = next;
            }
            budget.push(&mut ends.forks, spot)?;
        }
        ends.forks.sort_unstable();
        ends.forks.dedup();

        let is_stem =
            |spot: Spot| tiles.binary_search(&spot).is_ok() || ends.forks.binary_search(&spot).is_ok();
        let mut branches: FxHashMap<Spot, Branch> = FxHashMap::default();
        for &pickup in &pickups {
            let things = game.things_at(pickup).as_held();
            let mut spot = pickup;
            while let Some(next) = ends.way_out(game, spot) {
                budget.work(4)?;
                let onward = || std::iter::successors(Some(next), |&spot| ends.way_out(game, spot));
                let new =
                    || Branch { stem: onward().find(|&spot| is_stem(spot)).unwrap_or(next), pickups: 0 };
                let branch = branches.entry(spot).or_insert_with(new);
                if branch.pickups & things == things {
                    break;
                }
                budget.charge(usize::from(branch.pickups == 0) * 3 * size_of::<(Spot, Branch)>())?;
                (branch.pickups, spot) = (branch.pickups | things, branch.stem);
            }
        }
        Ok(DeadEnds { branches, ..ends })
    }

    /// Whether `spot` is in a dead end, with no pickup at or beyond it.
    #[inline]
    pub fn is_barren(&self, spot: Spot) -> bool {
        self.cells[spot as usize] & (FILLED | FRUITFUL) == FILLED
    }

    fn way_out(&self, game: &Game<'_>, spot: Spot) -> Option<Spot> {
        let cell = self.cells[spot as usize];
        (cell & FILLED != 0).then(|| game.ahead(spot, Direction::ALL[usize::from(cell % 8)]))
    }
}

fn fill(game: &Game<'_>, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let grid = game.grid;
    let (mut is_plain, mut has_ground) = ([false; 256], [false; 256]);
    for &cell in grid.palette() {
        let kind_is_plain = matches!(
            cell.kind(),
            Kind::Ground | Kind::Gem | Kind::Key | Kind::SmallKey | Kind::Door | Kind::Start
        );
        is_plain[usize::from(cell.0)] = kind_is_plain && !game.level.is_slippery(cell);
        has_ground[usize::from(cell.0)] = cell != Cell::OUTSIDE && cell.kind().has_ground();
    }
    let neighbour = |spot: Spot, direction: Direction| {
        let next = game.ahead(spot, direction);
        (has_ground[usize::from(grid.cell(next).0)] && !grid.is_walled(spot, direction, next)).then_some(next)
    };
    let mut cells = budget.filled(NOT_PLAIN, grid.bytes().len())?;
    for spot in grid.spots().filter(|&spot| is_plain[usize::from(grid.cell(spot).0)]) {
        budget.work(1)?;
        let count =
            game.rules.moves().iter().filter(|&&direction| neighbour(spot, direction).is_some()).count();
        cells[spot as usize] = count as u8 + 2 * u8::from(spot == game.start());
    }
    for mut spot in grid.spots() {
        while cells[spot as usize] == 1 {
            budget.work(1)?;
            let unfilled = |&direction: &Direction| {
                neighbour(spot, direction)
                    .filter(|&next| cells[next as usize] < FILLED)
                    .map(|next| (direction, next))
            };
            let way_out = game.rules.moves().iter().find_map(unfilled);
            let Some((direction, next)) = way_out.filter(|&(_, next)| cells[next as usize] != NOT_PLAIN)
            else {
                break;
            };
            cells[spot as usize] = FILLED | direction as u8;
            cells[next as usize] -= 1;
            spot = next;
        }
    }
    Ok(cells)
}
