//! The one definition of a move. The numbered steps are those of the rules page. What blocks is in
//! [`barriers`](super::barriers), a block's own move in [`push`](super::push), and the turns of several walkers in
//! [`crowd`](super::crowd).

use super::event::Event;
use super::facts::{Facts, WideFacts};
use super::loop_detector::LoopDetector;
use super::outcome::{End, Loss, MAX_STEPS, Outcome, Progress, Tally};
use crate::level::{
    Cell, Contents, Direction, Edge, Feature, Goal, Grid, HeadStart, Kind, Level, Push, Rules, Slant, Spot,
    ThingRange, Things, Trigger,
};

/// A walker in the middle of a move, with all that the rest of the move depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walker<F> {
    pub at: Spot,
    pub heading: Direction,
    pub facts: F,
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
}

impl<'a> Game<'a> {
    #[inline]
    pub fn new(level: &'a Level) -> Self {
        let (grid, rules, things, contents) = (&level.grid, level.rules(), &level.things, level.contents);
        Game { level, grid, rules, things, contents, has_goal: true }
    }

    /// The game with other things than the level's own, such as one for each key tile.
    pub fn tracking(level: &'a Level, things: &'a Things) -> Self {
        Game {
            things,
            contents: Contents::of(&level.grid, level.rules(), things, &level.wiring),
            ..Game::new(level)
        }
    }

    /// The same game with no way to win, to see where moves lead whatever is held.
    pub fn without_goal(self) -> Self {
        Game { has_goal: false, ..self }
    }

    #[inline(always)]
    pub fn has_several_walkers(&self) -> bool {
        self.contents.has(Feature::SeveralWalkers)
    }

    /// Where the first walker starts.
    pub fn start(&self) -> Spot {
        self.level.starts[0]
    }

    pub fn starting_facts(&self) -> WideFacts {
        let HeadStart { changed, phase, .. } = &self.level.head_start;
        let facts = WideFacts::empty(self.things).with_pieces(&self.level.starts[1..], self.grid.blocks());
        let mut facts = facts.with_block_names(self.grid.block_names()).with_phase(*phase);
        changed.iter().for_each(|&spot| facts.add(self.things_at(spot)));
        facts
    }

    /// Whether one walker alone would win on this cell.
    #[inline]
    pub fn goal_met(&self, at: Spot, facts: &impl Facts) -> bool {
        (self.rules.goal == Goal::Collect
            || self.grid.cell(at).kind() == Kind::Exit && !facts.ignores_exits())
            && self.is_ready_to_win(facts)
    }

    /// Whether all that the goal needs is met, but for the exit.
    #[inline(always)]
    pub fn is_ready_to_win(&self, facts: &impl Facts) -> bool {
        self.has_goal
            && facts.has_all(self.things.required)
            && self.level.wiring.targets.iter().all(|&target| facts.has_block(target))
            && self
                .level
                .wiring
                .named_targets
                .iter()
                .all(|&(target, name)| facts.block_on(target) == Some(name))
            && (self.things.gem_quota == 0 || facts.count(self.things.gems) >= self.things.gem_quota)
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
        let progress = self.begin(walker, &mut events);
        self.play_on(walker, progress, Tally::default(), events)
    }

    /// Makes the rest of a move that has come so far.
    #[inline(always)]
    pub fn play_on<F: Facts>(
        &self,
        walker: &mut Walker<F>,
        mut progress: Progress,
        mut tally: Tally,
        mut events: impl FnMut(Event, &Walker<F>),
    ) -> Outcome {
        let mut loops = LoopDetector::new();
        while progress == Progress::Sliding {
            progress = self.advance(walker, &mut tally, &mut events);
            if progress == Progress::Sliding && loops.repeats(walker) {
                progress = Progress::Lost(Loss::Endless);
            }
        }
        self.conclude(walker, progress, tally, events)
    }

    /// Before step 1: whether the walker can set off.
    #[inline(always)]
    pub fn begin<F: Facts>(&self, walker: &Walker<F>, mut events: impl FnMut(Event, &Walker<F>)) -> Progress {
        if self.can_leave(walker.at) {
            return Progress::Sliding;
        }
        events(Event::Trapped, walker);
        Progress::Stays
    }

    /// The next cell from `at`. Past an edge that does not wrap, it is one of the frame.
    #[inline(always)]
    pub fn ahead(&self, at: Spot, heading: Direction) -> Spot {
        let next = self.grid.stepped(at, heading, 1);
        let wraps = self.grid.cell(next) == Cell::OUTSIDE && self.rules.edge == Edge::Wrap;
        if wraps { self.grid.wrapped(next) } else { next }
    }

    /// Steps 1 to 5: takes the walker into the next cell, if it can go there. `tally` is that of the move so far.
    #[inline(always)]
    pub fn advance<F: Facts>(
        &self,
        walker: &mut Walker<F>,
        tally: &mut Tally,
        events: impl FnMut(Event, &Walker<F>),
    ) -> Progress {
        let next = self.ahead(walker.at, walker.heading);
        self.advance_to(next, self.grid.cell(next), walker, tally, events)
    }

    /// As [`advance`](Self::advance), given the next spot and its cell.
    #[inline(always)]
    pub(super) fn advance_to<F: Facts>(
        &self,
        next: Spot,
        cell: Cell,
        walker: &mut Walker<F>,
        tally: &mut Tally,
        mut events: impl FnMut(Event, &Walker<F>),
    ) -> Progress {
        if let Some(progress) = self.meet(next, cell, walker, tally, &mut events) {
            return progress;
        }

        events(Event::Entering { spot: next, heading: walker.heading }, walker);
        walker.at = next;
        tally.enter(1, self.grid.cost(next).into());
        if let Some(loss) = self.act(cell, walker, events) {
            return Progress::Lost(loss);
        }

        // Without a push, a step onto bare ground brings the goal no nearer.
        let may_win =
            self.rules.finish == Trigger::Touch && (cell.kind() != Kind::Ground || tally.pushes > 0);
        if may_win && self.goal_met(walker.at, &walker.facts) {
            Progress::Won
        } else if cell.kind() != Kind::Arrow && !self.level.is_slippery(self.grid.cell(walker.at)) {
            Progress::Standing
        } else if tally.steps() > MAX_STEPS && self.changes_map_as_it_moves() {
            Progress::TooLong
        } else {
            Progress::Sliding
        }
    }

    /// Step 1: what comes of facing `next`, unless the walker may enter it.
    #[inline(always)]
    fn meet<F: Facts>(
        &self,
        next: Spot,
        cell: Cell,
        walker: &mut Walker<F>,
        tally: &mut Tally,
        events: &mut impl FnMut(Event, &Walker<F>),
    ) -> Option<Progress> {
        if self.grid.is_walled(walker.at, walker.heading, next) {
            events(Event::Walled, walker);
            return Some(Progress::Stays);
        }
        if cell == Cell::OUTSIDE {
            match self.rules.edge {
                Edge::Deadly => return Some(Progress::Lost(Loss::Edge)),
                Edge::Exit if self.is_ready_to_win(&walker.facts) => return Some(Progress::Won),
                _ => {}
            }
        }
        if !self.blocks_walker(next, cell, walker) && !self.has_solid_walker(next, &walker.facts) {
            if !walker.facts.has_block(next) {
                return None;
            }
            let is_kick = self.rules.push == Push::Kick;
            if (!is_kick || tally.cells == 0) && self.push(next, walker, tally, events) {
                tally.pushes += 1;
                if tally.steps() > MAX_STEPS {
                    return Some(Progress::TooLong);
                }
                return is_kick.then_some(Progress::Stays);
            }
        }
        events(Event::Blocked(next), walker);
        Some(Progress::Stays)
    }

    /// Steps 2 and 3: what `cell` does to the walker that has entered it.
    #[inline(always)]
    fn act<F: Facts>(
        &self,
        cell: Cell,
        walker: &mut Walker<F>,
        mut events: impl FnMut(Event, &Walker<F>),
    ) -> Option<Loss> {
        let spot = walker.at;
        match cell.kind() {
            Kind::Pit => return Some(Loss::Pit),
            Kind::Crumble if self.is_changed(spot, &walker.facts) => return Some(Loss::Pit),
            Kind::Hole if !self.is_changed(spot, &walker.facts) => return Some(Loss::Hole),
            Kind::Hazard if self.is_harmful(spot, &walker.facts) => return Some(Loss::Hazard),
            Kind::Gem | Kind::Key | Kind::SmallKey => {
                walker.facts.add(self.things_at(spot));
                events(Event::Took(spot), walker);
            }
            Kind::Door | Kind::GemDoor => events(Event::Passed(spot), walker),
            Kind::Lock => {
                walker.facts.add(self.things_at(spot));
                events(Event::Passed(spot), walker);
            }
            Kind::Switch => {
                walker.facts.flip(self.things_at(spot));
                events(Event::Flipped(spot), walker);
            }
            Kind::Crumble => walker.facts.add(self.things_at(spot)),
            Kind::Arrow => walker.heading = cell.direction(),
            Kind::Mirror => {
                walker.heading = self.slant(spot, &walker.facts).reflect(walker.heading);
                if cell.flips() {
                    walker.facts.flip(self.things_at(spot));
                }
            }
            Kind::Portal | Kind::Warp if self.rules.portals == Trigger::Touch => {
                self.teleport(walker, events)
            }
            Kind::Portal | Kind::Warp | Kind::Hole | Kind::Hazard => {}
            Kind::Ground | Kind::Block | Kind::Wall | Kind::Start | Kind::Exit => {}
            Kind::Gate | Kind::OneWay | Kind::Target | Kind::Plate => {}
        }
        None
    }

    /// Step 6: ends a move that is no longer sliding.
    #[inline(always)]
    pub fn conclude<F: Facts>(
        &self,
        walker: &mut Walker<F>,
        progress: Progress,
        tally: Tally,
        events: impl FnMut(Event, &Walker<F>),
    ) -> Outcome {
        let cell = self.grid.cell(walker.at);
        let end = match progress {
            Progress::Won => End::Won,
            Progress::Lost(loss) => End::Lost(loss),
            Progress::TooLong => End::TooLong,
            _ if tally.cells == 0 && tally.pushes == 0 => End::Illegal,
            _ if !cell.holds() => End::Lost(Loss::Collapse),
            _ => {
                let is_jump = matches!(cell.kind(), Kind::Portal | Kind::Warp);
                if is_jump && self.rules.portals == Trigger::Stop && tally.cells > 0 {
                    self.teleport(walker, events);
                }
                walker.facts.count_move(self.level.wiring.period);
                // Under `Touch`, step 4 has already looked, unless this move was a kick.
                let may_win = self.rules.finish == Trigger::Stop || tally.cells == 0;
                if may_win && self.goal_met(walker.at, &walker.facts) { End::Won } else { End::Rest }
            }
        };
        Outcome { end, tally }
    }

    fn teleport<F: Facts>(&self, walker: &mut Walker<F>, mut events: impl FnMut(Event, &Walker<F>)) {
        if let Some(to) =
            self.level.far_end(walker.at).filter(|&to| !self.has_solid_walker(to, &walker.facts))
        {
            let from = std::mem::replace(&mut walker.at, to);
            events(Event::Teleported { from, to }, walker);
        }
    }

    fn changes_map_as_it_moves(&self) -> bool {
        self.contents.has(Feature::FlippingMirrors) || self.contents.has(Feature::Blocks)
    }

    /// How the mirror at `spot` lies now.
    pub fn slant(&self, spot: Spot, facts: &impl Facts) -> Slant {
        let cell = self.grid.cell(spot);
        if cell.flips() && self.is_changed(spot, facts) { cell.slant().flipped() } else { cell.slant() }
    }

    /// Whether entering the hazard at `spot` loses during the next move.
    pub fn is_harmful(&self, spot: Spot, facts: &impl Facts) -> bool {
        self.grid.mark_at(spot).is_some_and(|mark| {
            let pattern = self.grid.pattern(self.grid.marks()[mark]);
            pattern[usize::from(facts.phase()) % pattern.len()] == b'1'
                && !facts.has_any(self.things.of_mark(mark))
        })
    }

    /// Whether the tile at `spot` has been taken, crumbled, filled or flipped.
    pub fn is_changed(&self, spot: Spot, facts: &impl Facts) -> bool {
        facts.has_any(self.things_at(spot))
    }

    /// The things that the tile at `spot` is, or depends on: see [`Things::of_mark`].
    pub fn things_at(&self, spot: Spot) -> ThingRange {
        self.grid.mark_at(spot).map_or(ThingRange::default(), |mark| self.things.of_mark(mark))
    }
}
