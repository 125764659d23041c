//! Playing a route move by move, and keeping its score.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{End, Game, Loss, Move, Route, State, Walker};
use crate::level::{Held, Spot};
use crate::limits::Budget;
use crate::{Direction, Goal, Kind, Level, Limits, Objective, Position, Stop, Tile};

/// What a route costs, under each [`Objective`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Moves made.
    pub moves: u64,
    /// Coloured and small keys picked up.
    pub keys: u64,
    /// Cells entered.
    pub cells: u64,
    /// Moves whose direction differs from that of the move before.
    pub turns: u64,
}

impl Counts {
    /// The count that `objective` minimizes.
    pub fn of(&self, objective: Objective) -> u64 {
        match objective {
            Objective::Moves => self.moves,
            Objective::Keys => self.keys,
            Objective::Cells => self.cells,
            Objective::Turns => self.turns,
        }
    }
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    Unfinished,
    /// The goal is met.
    Won,
    /// It is lost.
    Lost(Loss),
    /// The move is not allowed, and was not made.
    Illegal,
}

impl Status {
    /// A stable name: `unfinished`, `won`, `lost` or `illegal`.
    pub fn code(self) -> &'static str {
        match self {
            Status::Unfinished => "unfinished",
            Status::Won => "won",
            Status::Lost(_) => "lost",
            Status::Illegal => "illegal",
        }
    }
}

/// A game in progress.
///
/// ```
/// use keymaze::{Direction, Level, Play, Position, Status};
///
/// let level: Level = "@~~$".parse()?;
/// let mut play = Play::new(&level);
/// assert_eq!(play.step(Direction::Up), Status::Illegal);
/// assert_eq!(play.step(Direction::Right), Status::Won);
/// assert_eq!(play.positions(), [Position::new(0, 3)]);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone)]
pub struct Play<'a> {
    game: Game<'a>,
    walkers: Vec<Spot>,
    held: Held,
    status: Status,
    counts: Counts,
    last_direction: Option<Direction>,
    keys_taken: FxHashSet<Spot>,
}

impl<'a> Play<'a> {
    /// The game at its start.
    pub fn new(level: &'a Level) -> Self {
        let game = Game::new(level);
        Play {
            status: if game.goal_met(game.start()) { Status::Won } else { Status::Unfinished },
            game,
            walkers: level.starts.clone(),
            held: 0,
            counts: Counts::default(),
            last_direction: None,
            keys_taken: FxHashSet::default(),
        }
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn step(&mut self, next: impl Into<Move>) -> Status {
        self.enter(next.into(), |_| {})
    }

    /// Makes a move, and tells `entered` of each cell that the walker enters on the way.
    pub fn step_through(&mut self, next: impl Into<Move>, mut entered: impl FnMut(Position)) -> Status {
        let grid = self.game.grid;
        self.enter(next.into(), |spot| entered(grid.position(spot)))
    }

    /// Makes a move, and shows `seen` the heading, each cell entered, and the game just after it.
    pub(crate) fn watch<E>(
        &mut self,
        next: Move,
        mut seen: impl FnMut(Direction, Position, &Play) -> Result<(), E>,
    ) -> Result<Status, E> {
        let (index, cells) = (usize::from(next.walker), self.cells_ahead(next));
        let Some(&at) = self.walkers.get(index) else { return Ok(Status::Illegal) };
        let before = State { at, held: self.held };
        let mut walker = Walker::leaving(before, next.direction);
        let shown = (0..cells).try_for_each(|_| {
            let (heading, mut entered) = (walker.heading, walker.at);
            self.game.advance(&mut walker, |spot| entered = spot);
            if matches!(self.game.grid.cell(entered).kind(), Kind::Key | Kind::SmallKey) {
                self.keys_taken.insert(entered);
            }
            (self.walkers[index], self.held) = (walker.at, walker.held);
            seen(heading, self.game.grid.position(entered), self)
        });
        (self.walkers[index], self.held) = (before.at, before.held);
        let status = self.step(next);
        shown.map(|()| status)
    }

    /// How many cells a move would enter.
    pub(crate) fn cells_ahead(&self, Move { walker, direction }: Move) -> u32 {
        let at = self.walkers.get(usize::from(walker)).filter(|_| self.allows(direction));
        at.map_or(0, |&at| self.game.play(State { at, held: self.held }, direction, |_| {}).cells)
    }

    fn allows(&self, direction: Direction) -> bool {
        self.status == Status::Unfinished && self.game.level.rules().moves().contains(&direction)
    }

    fn enter(&mut self, Move { walker, direction }: Move, mut entered: impl FnMut(Spot)) -> Status {
        let allowed = self.allows(direction);
        let Some(at) = self.walkers.get_mut(usize::from(walker)).filter(|_| allowed) else {
            return Status::Illegal;
        };
        let outcome = self.game.play(State { at: *at, held: self.held }, direction, |spot| {
            if matches!(self.game.grid.cell(spot).kind(), Kind::Key | Kind::SmallKey) {
                self.keys_taken.insert(spot);
            }
            entered(spot);
        });
        self.status = match outcome.end {
            End::Illegal => return Status::Illegal,
            End::Rest => Status::Unfinished,
            End::Won => Status::Won,
            End::Lost(loss) => Status::Lost(loss),
        };
        (*at, self.held) = (outcome.state.at, outcome.state.held);
        self.counts.moves += 1;
        self.counts.keys = self.keys_taken.len() as u64;
        self.counts.cells += u64::from(outcome.cells);
        self.counts.turns +=
            u64::from(self.last_direction.replace(direction).is_some_and(|last| last != direction));
        self.status
    }

    /// The game, and the state of its first walker.
    pub(crate) fn situation(&self) -> (&Game<'a>, State) {
        (&self.game, State { at: self.walkers[0], held: self.held })
    }

    /// Where the game stands. Never [`Status::Illegal`].
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the moves so far have cost.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Where each walker is.
    pub fn positions(&self) -> Vec<Position> {
        self.walkers.iter().map(|&spot| self.game.grid.position(spot)).collect()
    }

    /// The tile at `position` as it stands now, or `None` past the map.
    ///
    /// A pickup that was taken is bare ground. [`Tile::open`] is set on a door whose key is held, on a
    /// lock that was opened, and on a gate that is open now.
    ///
    /// ```
    /// use keymaze::{Direction, Kind, Level, Play, Position};
    ///
    /// let level: Level = "@aA$".parse()?;
    /// let mut play = Play::new(&level);
    /// play.step(Direction::Right);
    /// assert_eq!(play.tile(Position::new(0, 1)).map(|tile| tile.kind), Some(Kind::Ground));
    /// assert!(play.tile(Position::new(0, 2)).is_some_and(|door| door.open));
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    pub fn tile(&self, position: Position) -> Option<Tile> {
        let (grid, items) = (self.game.grid, &*self.game.items);
        let spot = grid.spot(position)?;
        let (tile, holds) = (grid.tile(spot), |things: Held| self.held & things != 0);
        let ground = Tile { ground: tile.ground, ..Tile::new(Kind::Ground) };
        Some(match tile.kind {
            Kind::Key | Kind::SmallKey if self.keys_taken.contains(&spot) => ground,
            Kind::Gem if holds(items.bit_at(spot)) => ground,
            Kind::Door => Tile { open: holds(self.game.opened_by(spot)), ..tile },
            Kind::Gate => Tile { open: tile.open != holds(items.switch_named[grid.name_at(spot)]), ..tile },
            kind if kind.is_barrier() => Tile { open: holds(items.bit_at(spot)), ..tile },
            _ => tile,
        })
    }

    /// Plays `route` on from here, until it ends or fails.
    ///
    /// # Errors
    /// Where the time limit or the cancel flag comes first.
    pub fn follow(&mut self, route: &Route, limits: &Limits) -> Result<Replay, Stop> {
        let budget = Budget::new(limits);
        for (index, &next) in route.moves().iter().enumerate() {
            let before = self.counts.cells;
            if let Some(failure) = self.attempt(index, next) {
                return Ok(failure);
            }
            budget.work((self.counts.cells - before) as usize)?;
        }
        Ok(self.report())
    }

    /// Makes the move with this index in its route, and reports on the route if that move fails.
    #[inline]
    fn attempt(&mut self, index: usize, next: Move) -> Option<Replay> {
        let status = self.step(next);
        matches!(status, Status::Illegal | Status::Lost(_)).then(|| Replay {
            status,
            counts: self.counts,
            failed_at: Some(index + 1),
            reason: Some(self.why_failed(next, status)),
        })
    }

    fn report(&self) -> Replay {
        let reason = (self.status == Status::Unfinished).then(|| self.what_is_left());
        Replay { status: self.status, counts: self.counts, failed_at: None, reason }
    }

    fn why_failed(&self, Move { walker, direction }: Move, status: Status) -> String {
        let grid = self.game.grid;
        let Some(&spot) = self.walkers.get(usize::from(walker)) else {
            return "there is no such walker".into();
        };
        let at = grid.position(spot);
        match status {
            Status::Lost(Loss::Pit) => format!("the walker falls into the pit at {at}"),
            Status::Lost(Loss::Edge) => format!("the walker leaves the map at {at}"),
            Status::Lost(Loss::Endless) => format!("the walker slides for ever, in a loop through {at}"),
            _ if self.status == Status::Won => "the level is already won".into(),
            _ if self.status != Status::Unfinished => "the game is already lost".into(),
            _ if !self.game.level.rules().moves().contains(&direction) => {
                "this level has no diagonal moves".into()
            }
            _ if !self.game.can_leave(spot) => format!("the {} at {at} holds the walker", grid.tile(spot)),
            _ => {
                let mut next = spot.wrapping_add(self.game.steps[direction as usize]);
                if self.game.level.rules().edge == crate::Edge::Wrap {
                    next = grid.wrapped(next);
                } else if grid.cell(next) == crate::level::Cell::OUTSIDE {
                    return format!("the edge of the map blocks the way from {at}");
                }
                format!("the {} at {} blocks the way from {at}", grid.tile(next), grid.position(next))
            }
        }
    }

    fn what_is_left(&self) -> String {
        let (game, grid) = (&self.game, self.game.grid);
        let missing = game.required & !self.held;
        let Some(&spot) = game.items.spots.get(missing.trailing_zeros() as usize) else {
            debug_assert_eq!(game.level.rules().goal, Goal::Exit);
            return format!("the route ends at {}, which is not an exit", grid.position(self.walkers[0]));
        };
        let more = match missing.count_ones() - 1 {
            0 => String::new(),
            others => format!(" and {others} more"),
        };
        format!("the route ends without the {} at {}{more}", grid.tile(spot), grid.position(spot))
    }
}

/// What came of playing a route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How it ended.
    pub status: Status,
    /// What the legal moves cost.
    pub counts: Counts,
    /// The move that lost or was illegal, from 1.
    pub failed_at: Option<usize>,
    /// Why the route does not win, in words.
    pub reason: Option<String>,
}

/// Plays `route` from the start of `level`. A move after the win is illegal.
pub fn replay(level: &Level, route: &Route) -> Replay {
    let mut play = Play::new(level);
    let failure = route.moves().iter().enumerate().find_map(|(index, &next)| play.attempt(index, next));
    failure.unwrap_or_else(|| play.report())
}
