//! The one definition of a move. The numbered steps are those of the rules page.

use std::borrow::Cow;

use crate::level::{Cell, Grid, Held, Items, Keys, Mark, Spot};
use crate::{Direction, Edge, Error, Goal, Kind, Level, Trigger};

/// Where a walker rests, and what has been taken, opened and flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub at: Spot,
    pub held: Held,
}

/// A walker in the middle of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walker {
    pub at: Spot,
    pub heading: Direction,
    pub held: Held,
}

impl Walker {
    #[inline]
    pub fn leaving(state: State, heading: Direction) -> Self {
        Walker { at: state.at, heading, held: state.held }
    }

    #[inline]
    pub fn state(self) -> State {
        State { at: self.at, held: self.held }
    }
}

/// How a game is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The walker entered a pit.
    Pit,
    /// The walker crossed a deadly edge.
    Edge,
    /// The move would never end.
    Endless,
}

/// What one cell's worth of a move came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The next cell blocks, and the walker stays.
    Blocked,
    /// The walker entered a cell and goes on.
    Sliding,
    /// The walker entered a cell and stands on floor.
    Standing,
    Won,
    Lost(Loss),
}

/// What a whole move came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Illegal,
    Rest,
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub end: End,
    pub state: State,
    /// The cells entered.
    pub cells: u32,
}

/// A level, ready to be played.
#[derive(Clone)]
pub(crate) struct Game<'a> {
    pub level: &'a Level,
    pub grid: &'a Grid,
    pub items: Cow<'a, Items>,
    /// What the goal needs to be held.
    pub required: Held,
    pub steps: [u32; 8],
    has_goal: bool,
    has_locks: bool,
    /// For each name, the sum of the spots of its two portals.
    portal_sums: Vec<Spot>,
}

impl<'a> Game<'a> {
    pub fn new(level: &'a Level) -> Self {
        Game::tracking(level, Cow::Borrowed(&level.items))
    }

    /// A game whose states tell apart every key tile, as counting keys needs.
    pub fn counting_keys(level: &'a Level) -> Result<Self, Error> {
        Ok(Game::tracking(level, Cow::Owned(Items::new(&level.grid, Keys::ByTile)?)))
    }

    fn tracking(level: &'a Level, items: Cow<'a, Items>) -> Self {
        let grid = &level.grid;
        let mut portal_sums = Vec::new();
        if grid.has(Kind::Portal) {
            portal_sums.resize(grid.names().len(), 0);
            grid.marks_of(Kind::Portal).for_each(|mark| portal_sums[mark.name as usize] += mark.spot);
        }
        let required = items.gems | if level.rules().goal == Goal::Collect { items.keys } else { 0 };
        Game {
            level,
            grid,
            items,
            required,
            steps: grid.steps(),
            has_goal: true,
            has_locks: true,
            portal_sums,
        }
    }

    /// The same game with no way to win, to see where moves lead whatever is held.
    pub fn without_goal(&self) -> Self {
        Game { has_goal: false, ..self.clone() }
    }

    /// The same game with every barrier open, but for doors without a key.
    pub fn unlocked(self) -> Self {
        Game { has_locks: false, ..self }
    }

    /// The things that decide whether a tile blocks. Holding any others changes no move.
    pub fn obstacles(&self) -> Held {
        let items = &*self.items;
        let of_mark = |mark: &Mark| match self.grid.cell(mark.spot).kind() {
            Kind::Door => items.keys_named[mark.name as usize],
            Kind::Gate => items.switch_named[mark.name as usize],
            Kind::Lock if items.small_keys == 0 => 0,
            Kind::Lock => items.small_keys | items.locks,
            kind if kind.is_barrier() => items.bit_at(mark.spot),
            _ => 0,
        };
        self.grid.marks().iter().map(of_mark).fold(0, |all, more| all | more)
    }

    /// The first walker's start.
    pub fn start(&self) -> State {
        State { at: self.level.starts[0], held: 0 }
    }

    /// A walker put on `at` with only that cell's pickup, where one could stand there.
    pub fn put_on(&self, at: Spot) -> Option<State> {
        let cell = self.grid.cell(at);
        let is_barred = cell.kind() == Kind::Pit
            || self.blocks(at, cell, &Walker { at, heading: cell.direction(), held: 0 });
        let is_taken = cell.kind().is_tracked() && cell.kind() != Kind::Switch;
        (!is_barred).then(|| State { at, held: if is_taken { self.pickup(at) } else { 0 } })
    }

    #[inline]
    pub fn goal_met(&self, state: State) -> bool {
        state.held & self.required == self.required
            && self.has_goal
            && (self.level.rules().goal == Goal::Collect || self.grid.cell(state.at).kind() == Kind::Exit)
    }

    /// Whether any move from `spot` can be legal. A format may put a start inside a wall.
    #[inline]
    pub fn can_leave(&self, spot: Spot) -> bool {
        !matches!(self.grid.cell(spot).kind(), Kind::Arrow | Kind::Wall)
    }

    /// Makes a whole move, and tells `entered` of each cell that the walker enters.
    pub fn play(&self, from: State, direction: Direction, mut entered: impl FnMut(Spot)) -> Outcome {
        let (mut walker, mut cells) = (Walker::leaving(from, direction), 0);
        let mut loops = LoopWatch::new(walker);
        let mut progress = if self.can_leave(from.at) { Progress::Sliding } else { Progress::Blocked };
        while progress == Progress::Sliding {
            progress = self.advance(&mut walker, |spot| {
                cells += 1;
                entered(spot);
            });
            if progress == Progress::Sliding && loops.repeats(walker) {
                progress = Progress::Lost(Loss::Endless);
            }
        }
        self.conclude(walker, progress, cells)
    }

    /// Steps 1 to 5: takes the walker into the next cell, if it can go there.
    #[inline(always)]
    pub fn advance(&self, walker: &mut Walker, entered: impl FnOnce(Spot)) -> Progress {
        let rules = self.level.rules();
        let mut next = walker.at.wrapping_add(self.steps[walker.heading as usize]);
        if self.grid.cell(next) == Cell::OUTSIDE {
            match rules.edge {
                Edge::Wall => return Progress::Blocked,
                Edge::Deadly => return Progress::Lost(Loss::Edge),
                Edge::Wrap => next = self.grid.wrapped(next),
            }
        }
        let cell = self.grid.cell(next);
        if self.blocks(next, cell, walker) {
            return Progress::Blocked;
        }

        entered(next);
        walker.at = next;
        match cell.kind() {
            Kind::Pit => return Progress::Lost(Loss::Pit),
            Kind::Switch => walker.held ^= self.items.switch_named[self.grid.name_at(next)],
            Kind::Arrow => walker.heading = cell.direction(),
            Kind::Portal if rules.portals == Trigger::Touch => walker.at = self.twin(next),
            kind if kind.is_tracked() => walker.held |= self.pickup(next),
            _ => {}
        }

        if rules.finish == Trigger::Touch && self.goal_met(walker.state()) {
            Progress::Won
        } else if cell.kind() == Kind::Arrow || self.level.is_ice(self.grid.cell(walker.at)) {
            Progress::Sliding
        } else {
            Progress::Standing
        }
    }

    /// Step 6: ends a move that has entered `cells` cells and is no longer sliding.
    #[inline(always)]
    pub fn conclude(&self, walker: Walker, progress: Progress, cells: u32) -> Outcome {
        let mut state = walker.state();
        let end = match progress {
            Progress::Won => End::Won,
            Progress::Lost(loss) => End::Lost(loss),
            _ if cells == 0 => End::Illegal,
            _ => {
                if self.level.rules().portals == Trigger::Stop
                    && self.grid.cell(state.at).kind() == Kind::Portal
                {
                    state.at = self.twin(state.at);
                }
                if self.goal_met(state) { End::Won } else { End::Rest }
            }
        };
        Outcome { end, state, cells }
    }

    #[inline(always)]
    fn blocks(&self, spot: Spot, cell: Cell, walker: &Walker) -> bool {
        let (items, held) = (&*self.items, walker.held);
        match cell.kind() {
            Kind::Wall => true,
            Kind::Door if !self.has_locks => self.opened_by(spot) == 0,
            kind if !self.has_locks && kind.is_barrier() => false,
            Kind::Door => held & self.opened_by(spot) == 0,
            Kind::Lock => {
                let in_hand = (held & items.small_keys).count_ones() > (held & items.locks).count_ones();
                !in_hand && held & items.bit_at(spot) == 0
            }
            Kind::Gate => cell.starts_open() == (held & items.switch_named[self.grid.name_at(spot)] != 0),
            Kind::OneWay => cell.direction() != walker.heading,
            _ => false,
        }
    }

    /// The bit that entering the tracked tile at `spot` sets.
    pub fn pickup(&self, spot: Spot) -> Held {
        match self.items.bit_at(spot) {
            0 => self.items.keys_named[self.grid.name_at(spot)],
            own => own,
        }
    }

    /// The keys, any one of which opens the door at `spot`.
    pub fn opened_by(&self, spot: Spot) -> Held {
        self.items.keys_named[self.grid.name_at(spot)]
    }

    fn twin(&self, portal: Spot) -> Spot {
        self.portal_sums[self.grid.name_at(portal)] - portal
    }
}

/// Notices an endless move in constant memory, by Brent's method: it remembers the walker after 1, 2,
/// 4, ... looks, so once the gap exceeds the loop's length it meets the remembered walker again.
pub(crate) struct LoopWatch {
    remembered: Walker,
    looks: u32,
}

impl LoopWatch {
    #[inline]
    pub fn new(walker: Walker) -> Self {
        LoopWatch { remembered: walker, looks: 0 }
    }

    #[inline]
    pub fn repeats(&mut self, walker: Walker) -> bool {
        let repeated = self.looks > 0 && walker == self.remembered;
        self.looks += 1;
        if self.looks.is_power_of_two() {
            self.remembered = walker;
        }
        repeated
    }
}
