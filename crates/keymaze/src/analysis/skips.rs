//! What a winning route can do without, and what no move ever enters.
//!
//! Every move from every state is played once, noting the tiles that it uses. A thing can be skipped
//! exactly where a win can be reached by the moves that do not use it.

use rustc_hash::FxHashMap;

use super::Census;
use crate::graph::{STUCK, Slider, StateId, WON};
use crate::level::{Grid, Spot};
use crate::limits::Budget;
use crate::play::{End, Game};
use crate::{Kind, Position, Route, Stop, Tile, Trigger};

/// Something that a winning route can do without: the keys, doors, portals or switches of one name,
/// or one small key or lock.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// The first of its tiles.
    pub tile: Tile,
    /// Where all of them are.
    pub positions: Vec<Position>,
    /// A shortest winning route that uses none of them.
    pub route: Route,
}

/// What a tile may take until it is reported, as a skip or as out of reach.
const BYTES_OF_FINDING: usize = 256;

struct Thing {
    spots: Vec<Spot>,
    /// The moves that use it, each as 8 times its state plus its direction.
    moves: Vec<u32>,
}

pub(crate) struct Usage<'a> {
    grid: &'a Grid,
    things: Vec<Thing>,
    /// Whether each of the grid's marks is ever entered.
    entered: Vec<bool>,
}

impl<'a> Usage<'a> {
    pub fn new(game: &Game<'a>, census: &Census<'_>, budget: &Budget) -> Result<Self, Stop> {
        let (grid, rules) = (game.grid, game.level.rules());
        let (mut things, mut known, mut thing_of) = (Vec::new(), FxHashMap::default(), Vec::new());
        for mark in grid.marks() {
            budget.work(16)?;
            budget.charge(BYTES_OF_FINDING)?;
            let kind = grid.cell(mark.spot).kind();
            let identity = (kind, if kind.has_name() { mark.name } else { mark.spot });
            let is_thing = matches!(
                kind,
                Kind::Key | Kind::Door | Kind::Portal | Kind::Switch | Kind::SmallKey | Kind::Lock
            );
            let thing = is_thing.then(|| *known.entry(identity).or_insert(things.len()));
            if let Some(thing) = thing {
                things.resize_with(things.len().max(thing + 1), || Thing {
                    spots: Vec::new(),
                    moves: Vec::new(),
                });
                budget.push(&mut things[thing].spots, mark.spot)?;
            }
            budget.push(&mut thing_of, thing)?;
        }

        let (mut entered, mut met) = (budget.filled(false, grid.marks().len())?, Vec::new());
        let mut slider = Slider::noting_marks(game, budget)?;
        for (from, (state, is_stuck)) in (0..).zip(census.each_state()) {
            for &direction in rules.moves() {
                let (outcome, last) = slider.play_noting(state, direction, &mut met)?;
                for mark in
                    met.drain(..).flat_map(|spot| grid.marks().binary_search_by_key(&spot, |mark| mark.spot))
                {
                    entered[mark] = true;
                    let spot = grid.marks()[mark].spot;
                    let slides_over = rules.portals == Trigger::Stop
                        && grid.cell(spot).kind() == Kind::Portal
                        && spot != last;
                    let counts = !is_stuck && !slides_over && matches!(outcome.end, End::Rest | End::Won);
                    if let Some(thing) = thing_of[mark].filter(|_| counts) {
                        budget.push(&mut things[thing].moves, 8 * from + direction as u32)?;
                    }
                }
            }
        }
        Ok(Usage { grid, things, entered })
    }

    pub fn skips(&self, census: &Census<'_>, budget: &Budget) -> Result<Vec<Skip>, Stop> {
        let (mut skips, mut banned) = (Vec::new(), budget.filled(0u8, census.to_go.len())?);
        for Thing { spots, moves } in self.things.iter().filter(|_| census.to_go.first() != Some(&STUCK)) {
            budget.work(banned.len() / 64 + moves.len())?;
            banned.fill(0);
            moves.iter().for_each(|&next| banned[next as usize / 8] |= 1 << (next % 8));
            let may_take = |from: StateId, direction| banned[from as usize] >> direction as u8 & 1 == 0;
            let route = if moves.is_empty() {
                Some(census.best_route(false))
            } else {
                census.shortest(|to| to == WON, may_take, budget)?
            };
            if let Some(route) = route {
                // A report holds each route again, as text and as JSON.
                budget.charge(8 * BYTES_OF_FINDING + 4 * size_of_val(route.moves()))?;
                budget.work(512 + 4 * route.len())?;
                let positions = spots.iter().map(|&spot| self.grid.position(spot)).collect();
                skips.push(Skip { tile: self.grid.tile(spots[0]), positions, route });
            }
        }
        Ok(skips)
    }

    pub fn unreachable(&self) -> Vec<Position> {
        let missed = self
            .grid
            .marks()
            .iter()
            .zip(&self.entered)
            .filter(|&(_, &entered)| !entered)
            .map(|(mark, _)| mark.spot);
        let is_wanted = |&spot: &Spot| {
            matches!(self.grid.cell(spot).kind(), Kind::Gem | Kind::Key | Kind::SmallKey | Kind::Exit)
        };
        missed.filter(is_wanted).map(|spot| self.grid.position(spot)).collect()
    }
}
