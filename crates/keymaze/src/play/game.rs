//! The one definition of a move. The numbered steps are those of the rules page.

use super::event::Event;
use super::facts::{Facts, WideFacts};
use super::loop_detector::LoopDetector;
use crate::level::{
    Cell, Contents, Direction, Edge, Goal, Grid, Kind, Level, Rules, Spot, ThingRange, Things, Trigger,
};

/// A walker in the middle of a move, with all that the rest of the move depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walker<F> {
    pub at: Spot,
    pub heading: Direction,
    pub facts: F,
}

/// How a game is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The walker entered a pit.
    Pit,
    /// The walker crossed a deadly edge.
    Edge,
    /// The move would never end.
    Endless,
}

/// What one step of a move came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The next cell blocks, and the walker stays.
    Blocked,
    /// The walker goes on.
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
    /// The cells entered.
    pub cells: u32,
}

/// A level, ready to be played.
#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub level: &'a Level,
    pub grid: &'a Grid,
    pub rules: &'a Rules,
    pub things: &'a Things,
    pub contents: Contents,
    has_goal: bool,
    has_barriers: bool,
}

impl<'a> Game<'a> {
    #[inline]
    pub fn new(level: &'a Level) -> Self {
        let (grid, rules, things, contents) = (&level.grid, level.rules(), &level.things, level.contents);
        Game { level, grid, rules, things, contents, has_goal: true, has_barriers: true }
    }

    /// The game with other things than the level's own, such as one for each key tile.
    pub fn tracking(level: &'a Level, things: &'a Things) -> Self {
        Game { things, contents: Contents::of(&level.grid, level.rules(), things), ..Game::new(level) }
    }

    /// The same game with no way to win, to see where moves lead whatever is held.
    pub fn without_goal(self) -> Self {
        Game { has_goal: false, ..self }
    }

    /// The same game with every barrier open, but for doors without a key.
    pub fn without_barriers(self) -> Self {
        Game { has_barriers: false, ..self }
    }

    /// Where the first walker starts.
    pub fn start(&self) -> Spot {
        self.level.starts[0]
    }

    pub fn starting_facts(&self) -> WideFacts {
        WideFacts::empty(self.things)
    }

    pub fn is_won_at_start(&self) -> bool {
        self.goal_met(self.start(), &self.starting_facts())
    }

    /// The facts of a walker put on `at` with only that cell's pickup, where one could stand there.
    pub fn put_on(&self, at: Spot) -> Option<WideFacts> {
        let cell = self.grid.cell(at);
        let mut walker = Walker { at, heading: cell.direction(), facts: self.starting_facts() };
        if !cell.kind().has_ground() || self.blocks(at, cell, &walker) {
            return None;
        }
        if cell.kind().is_pickup() {
            walker.facts.add(self.things_at(at));
        }
        Some(walker.facts)
    }

    #[inline]
    pub fn goal_met(&self, at: Spot, facts: &impl Facts) -> bool {
        self.has_goal
            && (self.rules.goal == Goal::Collect || self.grid.cell(at).kind() == Kind::Exit)
            && facts.has_all(self.things.required)
    }

    /// Whether any move from `spot` can be legal. A format may put a start inside a wall.
    #[inline]
    pub fn can_leave(&self, spot: Spot) -> bool {
        !matches!(self.grid.cell(spot).kind(), Kind::Arrow | Kind::Wall)
    }

    /// Makes a whole move in the walker's heading, and reports it to `events`.
    #[inline]
    pub fn play<F: Facts>(
        &self,
        walker: &mut Walker<F>,
        mut events: impl FnMut(Event, &Walker<F>),
    ) -> Outcome {
        let (mut cells, mut loops) = (0, LoopDetector::new());
        let mut progress = self.begin(walker, &mut events);
        while progress == Progress::Sliding {
            progress = self.advance(walker, &mut cells, &mut events);
            if progress == Progress::Sliding && loops.repeats(walker) {
                progress = Progress::Lost(Loss::Endless);
            }
        }
        self.conclude(walker, progress, cells, events)
    }

    /// Before step 1: whether the walker can set off.
    #[inline(always)]
    pub fn begin<F: Facts>(&self, walker: &Walker<F>, mut events: impl FnMut(Event, &Walker<F>)) -> Progress {
        if self.can_leave(walker.at) {
            return Progress::Sliding;
        }
        events(Event::Trapped, walker);
        Progress::Blocked
    }

    /// The cell that the walker faces. Past an edge that does not wrap, it is one of the frame.
    #[inline(always)]
    pub fn ahead<F>(&self, walker: &Walker<F>) -> Spot {
        let next = self.grid.stepped(walker.at, walker.heading, 1);
        let wraps = self.grid.cell(next) == Cell::OUTSIDE && self.rules.edge == Edge::Wrap;
        if wraps { self.grid.wrapped(next) } else { next }
    }

    /// Steps 1 to 5: takes the walker into the next cell, if it can go there, and counts it in `cells`.
    #[inline(always)]
    pub fn advance<F: Facts>(
        &self,
        walker: &mut Walker<F>,
        cells: &mut u32,
        mut events: impl FnMut(Event, &Walker<F>),
    ) -> Progress {
        let next = self.ahead(walker);
        let cell = self.grid.cell(next);
        if cell == Cell::OUTSIDE && self.rules.edge == Edge::Deadly {
            return Progress::Lost(Loss::Edge);
        }
        if self.blocks(next, cell, walker) {
            events(Event::Blocked(next), walker);
            return Progress::Blocked;
        }

        events(Event::Entering { spot: next, heading: walker.heading }, walker);
        (walker.at, *cells) = (next, cells.saturating_add(1));
        match cell.kind() {
            Kind::Pit => return Progress::Lost(Loss::Pit),
            Kind::Gem | Kind::Key | Kind::SmallKey => {
                walker.facts.add(self.things_at(next));
                events(Event::Took(next), walker);
            }
            Kind::Door => events(Event::Passed(next), walker),
            Kind::Lock => {
                walker.facts.add(self.things_at(next));
                events(Event::Passed(next), walker);
            }
            Kind::Switch => {
                walker.facts.flip(self.things_at(next));
                events(Event::Flipped(next), walker);
            }
            Kind::Arrow => walker.heading = cell.direction(),
            Kind::Portal if self.rules.portals == Trigger::Touch => self.teleport(walker, events),
            Kind::Ground
            | Kind::Wall
            | Kind::Start
            | Kind::Exit
            | Kind::Portal
            | Kind::Gate
            | Kind::OneWay => {}
        }

        if self.rules.finish == Trigger::Touch && self.goal_met(walker.at, &walker.facts) {
            Progress::Won
        } else if cell.kind() == Kind::Arrow || self.level.is_ice(self.grid.cell(walker.at)) {
            Progress::Sliding
        } else {
            Progress::Standing
        }
    }

    /// Step 6: ends a move that has entered `cells` cells and is no longer sliding.
    #[inline(always)]
    pub fn conclude<F: Facts>(
        &self,
        walker: &mut Walker<F>,
        progress: Progress,
        cells: u32,
        events: impl FnMut(Event, &Walker<F>),
    ) -> Outcome {
        let end = match progress {
            Progress::Won => End::Won,
            Progress::Lost(loss) => End::Lost(loss),
            _ if cells == 0 => End::Illegal,
            _ => {
                if self.rules.portals == Trigger::Stop && self.grid.cell(walker.at).kind() == Kind::Portal {
                    self.teleport(walker, events);
                }
                if self.goal_met(walker.at, &walker.facts) { End::Won } else { End::Rest }
            }
        };
        Outcome { end, cells }
    }

    fn teleport<F>(&self, walker: &mut Walker<F>, mut events: impl FnMut(Event, &Walker<F>)) {
        let (from, to) = (walker.at, self.level.far_end(walker.at));
        walker.at = to;
        events(Event::Teleported { from, to }, walker);
    }

    #[inline(always)]
    fn blocks<F: Facts>(&self, spot: Spot, cell: Cell, walker: &Walker<F>) -> bool {
        let (things, facts) = (self.things, &walker.facts);
        match cell.kind() {
            Kind::Wall => true,
            Kind::OneWay => cell.direction() != walker.heading,
            Kind::Door if !self.has_barriers => self.things_at(spot).is_empty(),
            Kind::Lock | Kind::Gate if !self.has_barriers => false,
            Kind::Door | Kind::Gate => !self.is_open(spot, facts),
            Kind::Lock => {
                !self.is_open(spot, facts) && facts.count(things.small_keys) == facts.count(things.locks)
            }
            _ => false,
        }
    }

    /// Whether the door, lock or gate at `spot` stands open.
    #[inline]
    pub fn is_open(&self, spot: Spot, facts: &impl Facts) -> bool {
        let cell = self.grid.cell(spot);
        facts.has_any(self.things_at(spot)) != (cell.kind() == Kind::Gate && cell.starts_open())
    }

    /// The keys of the door at `spot`, the switch of a gate, or else the thing that the tile itself is.
    pub fn things_at(&self, spot: Spot) -> ThingRange {
        self.grid.mark_at(spot).map_or(ThingRange::default(), |mark| self.things.of_mark(mark))
    }
}
