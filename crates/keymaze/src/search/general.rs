//! The solver for every level and objective: best-first search over (cell, what is held).
//!
//! Exact, because a state holds all that decides what can happen next and what it will cost: the
//! cell, the things that open or block a way, the things that the goal or the objective counts, and
//! for `turns` the last direction. Nothing else is merged, and no state is pruned for holding less.

use super::best_first::{Cost, Guided, Search, Space, Step};
use super::optimist::Optimist;
use super::tour::Prices;
use super::{Answer, Known, Why};
use crate::graph::Slider;
use crate::level::{Held, MAX_WALKERS, Spot, bits};
use crate::limits::Budget;
use crate::play::{End, Game, State};
use crate::{Direction, Goal, Move, Objective, Stop, Trigger};

/// With this many required pickups a bound repays its making, unless the map is larger than this.
const GUIDED_FROM: u32 = 7;
const MAX_GUIDED_CELLS: usize = 1 << 18;

/// The states at each depth of a guided search's first pass.
const FIRST_WIDTH: usize = 512;

pub(super) fn solve(
    game: &Game<'_>,
    objective: Objective,
    budget: &Budget,
    known: &mut Known,
) -> Result<Answer, Stop> {
    match game.level.starts.len() {
        1 => solve_for::<1>(game, objective, budget, known),
        _ => solve_for::<MAX_WALKERS>(game, objective, budget, known),
    }
}

fn solve_for<const W: usize>(
    game: &Game<'_>,
    objective: Objective,
    budget: &Budget,
    known: &mut Known,
) -> Result<Answer, Stop> {
    let counted = if objective == Objective::Keys { game.items.keys | game.items.small_keys } else { 0 };
    let mut space = Moves {
        game,
        objective,
        slider: Slider::new(game, budget)?,
        counted,
        tracked: game.required | game.obstacles() | counted,
        seen: Seen::default(),
    };
    let walkers = std::array::from_fn(|index| game.level.starts.get(index).copied().unwrap_or(0));
    let mut search = Search::new(Situation::<W> { walkers, held: 0, last: None });
    let is_guided =
        W == 1 && game.required.count_ones() >= GUIDED_FROM && game.grid.bytes().len() <= MAX_GUIDED_CELLS;
    let ended = if is_guided {
        let optimist = match Optimist::new(game, budget)? {
            Ok(optimist) => optimist,
            Err(item) => return Ok(Err(Why::Unreachable { item, door: None })),
        };
        let prices = Prices::new(&optimist.tour, vec![optimist.tour.stops()], budget)?;
        search.widen(&mut WithBound { moves: &mut space, optimist: &optimist, prices }, FIRST_WIDTH, budget)
    } else {
        search.pass(&mut space, usize::MAX, budget).map(|_| ())
    };
    let route = search.best.map(|(_, path)| path.into_iter().map(|(_, label)| move_of(label)).collect());
    // A guided search skips hopeless states, so what it has not seen proves nothing.
    let why = || if is_guided { Why::NoOrder } else { space.seen.explain(game) };
    Ok(known.settle(ended, search.lower_bound, Ok(route))?.ok_or_else(why))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation<const W: usize> {
    walkers: [Spot; W],
    held: Held,
    /// The last direction, where turns are counted.
    last: Option<Direction>,
}

fn move_of(label: u16) -> Move {
    Move::new((label / 8) as u8, Direction::ALL[usize::from(label % 8)])
}

struct Moves<'a, const W: usize> {
    game: &'a Game<'a>,
    objective: Objective,
    slider: Slider<'a>,
    counted: Held,
    tracked: Held,
    seen: Seen,
}

impl<const W: usize> Space for Moves<'_, W> {
    type State = Situation<W>;

    fn expand(&mut self, from: Situation<W>, steps: &mut Vec<Step<Situation<W>>>) -> Result<(), Stop> {
        for (walker, &at) in from.walkers.iter().enumerate().filter(|&(_, &at)| at != 0) {
            for &direction in self.game.level.rules().moves() {
                let outcome = self.slider.play(State { at, held: from.held }, direction)?;
                let held = outcome.state.held & self.tracked;
                if held != from.held {
                    self.seen.note(held & self.game.required);
                }
                if !matches!(outcome.end, End::Rest | End::Won) {
                    continue;
                }
                let cost = match self.objective {
                    Objective::Moves => Cost(1, 0),
                    Objective::Keys => Cost(((held & !from.held) & self.counted).count_ones().into(), 1),
                    Objective::Cells => Cost(outcome.cells.into(), 1),
                    Objective::Turns => Cost(from.last.is_some_and(|last| last != direction).into(), 1),
                };
                let mut to = Situation {
                    held,
                    last: (self.objective == Objective::Turns).then_some(direction),
                    ..from
                };
                to.walkers[walker] = outcome.state.at;
                let label = (8 * walker + direction as usize) as u16;
                steps.push(Step { to: (outcome.end == End::Rest).then_some(to), cost, label });
            }
        }
        Ok(())
    }

    fn depth(&self, state: Situation<W>) -> u32 {
        (state.held & self.game.required).count_ones()
    }
}

/// The same moves, with an estimate of how many are left.
struct WithBound<'a, 'g, const W: usize> {
    moves: &'a mut Moves<'g, W>,
    optimist: &'a Optimist,
    prices: Prices<'a>,
}

impl<const W: usize> Space for WithBound<'_, '_, W> {
    type State = Situation<W>;

    fn expand(&mut self, from: Situation<W>, steps: &mut Vec<Step<Situation<W>>>) -> Result<(), Stop> {
        self.moves.expand(from, steps)
    }

    fn estimate(&mut self, state: Situation<W>) -> Cost {
        let Some(moves) = self.optimist.estimate(&self.prices, state.walkers[0], state.held) else {
            return Cost::NEVER;
        };
        match self.moves.objective {
            Objective::Moves => Cost(moves, 0),
            Objective::Cells => Cost(moves, moves),
            Objective::Keys => {
                Cost((self.moves.game.required & self.moves.counted & !state.held).count_ones().into(), moves)
            }
            Objective::Turns => Cost(0, moves),
        }
    }

    fn depth(&self, state: Situation<W>) -> u32 {
        self.moves.depth(state)
    }
}

impl<const W: usize> Guided for WithBound<'_, '_, W> {
    fn sharpen(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        self.prices.sharpen(ceiling.filter(|_| self.moves.objective == Objective::Moves), rounds, budget)
    }
}

/// For each required pickup, those that have been held together with it.
struct Seen([Held; 64]);

impl Default for Seen {
    fn default() -> Self {
        Seen([0; 64])
    }
}

impl Seen {
    fn note(&mut self, held: Held) {
        bits(held).for_each(|bit| self.0[bit] |= held);
    }

    /// The plainest reason that fits a search which met every state and no win.
    fn explain(&self, game: &Game<'_>) -> Why {
        let spot = |bit: usize| game.items.spots[bit];
        if let Some(bit) = bits(game.required).find(|&bit| self.0[bit] == 0) {
            return Why::Unreachable { item: spot(bit), door: None };
        }
        let rival = |bit: usize| bits(game.required & !self.0[bit]).next().map(|rival| (bit, rival));
        if let Some((first, second)) = bits(game.required).find_map(rival) {
            return Why::Exclusive(spot(first), spot(second));
        }
        match (game.required, game.level.rules().goal, game.level.rules().finish) {
            (0, Goal::Exit, Trigger::Stop) => Why::CannotStop,
            (0, ..) => Why::ExitUnreachable { door: None },
            (only, ..) if only.is_power_of_two() => Why::NoWayOn(spot(only.trailing_zeros() as usize)),
            _ => Why::NoOrder,
        }
    }
}
