//! Walking: the moves that change no fact but the hazards' phase.
//!
//! Every route is a chain of walks, each followed by a *departure*: a move that changes a fact, or wins. So a search may
//! take a whole walk and its departure as one step, and keep no state for the cells between.

use super::clear_moves::is_unchanging;
use super::slider::Slider;
use crate::bits::bits;
use crate::level::{Direction, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{
    Action, End, Facts, Game, Move, Outcome, Progress, State, Tally, Walker, WideFacts, ignore_events,
};

/// Which moves count as walking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walking {
    /// None, so that every move is a departure.
    Never,
    /// Those that the opposite move takes back. All the cells of a walk then lead to each other.
    TwoWay,
    AnyWay,
}

/// Which of the departures after a state is meant.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Turnoff {
    /// The cell and the phase at the end of the walk.
    pub at: Spot,
    phase: u16,
    action: u8,
}

pub(crate) struct Departure {
    pub turnoff: Turnoff,
    /// The moves of the walk before it, which is a shortest one.
    pub walked: u32,
    pub direction: Direction,
    /// It ends at rest, or wins.
    pub outcome: Outcome,
    /// It is [sorted](Game::sort_walkers).
    pub to: State,
}

/// A cell that the latest walk has come to.
#[derive(Clone, Copy)]
struct Rest {
    at: Spot,
    phase: u16,
    /// The index of the one before, and the move from there.
    before: u32,
    direction: Direction,
}

/// For one cell, a bit for each direction: those in which a move is one step that only a block can change, and the
/// others that can be legal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Ways {
    plain: u8,
    others: u8,
}

pub(crate) struct Walks<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    slider: Slider<'a, WideFacts>,
    walking: Walking,
    /// States keep only these things.
    tracked: WideFacts,
    /// For each spot, worked out when a walk first comes there.
    ways: Vec<Ways>,
    /// The blocks of the latest walk, as a list and for each spot.
    blocks: Vec<Spot>,
    has_block: Vec<bool>,
    /// For each phase and spot, whether the latest walk has come there.
    is_met: Vec<bool>,
    rests: Vec<Rest>,
    /// What the moves of the latest walk and its departures have picked up or hold, tracked or not.
    pub touched: Held,
}

impl<'a> Walks<'a> {
    pub fn new(
        game: Game<'a>,
        tracked: WideFacts,
        walking: Walking,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (spots, period) = (game.grid.bytes().len(), usize::from(game.level.wiring.period));
        // No move can be taken back while time passes, and another walker's move may come between any two.
        let cannot_walk = walking == Walking::TwoWay && period > 1 || game.has_several_walkers();
        let walking = if cannot_walk { Walking::Never } else { walking };
        Ok(Walks {
            game,
            budget,
            slider: Slider::new(game, Vec::new(), budget)?,
            walking,
            tracked,
            ways: budget.filled(Ways::default(), spots)?,
            blocks: Vec::new(),
            has_block: budget.filled(false, spots)?,
            is_met: budget.filled(false, spots.saturating_mul(period))?,
            rests: Vec::new(),
            touched: 0,
        })
    }

    /// Adds the departures after `from`, nearest first. It goes on from a cell only if that `is_worth` so many moves.
    #[inline]
    pub fn explore(
        &mut self,
        from: &State,
        mut is_worth: impl FnMut(Spot, u32) -> bool,
        departures: &mut Vec<Departure>,
    ) -> Result<(), Stop> {
        self.set_out(from);
        if self.walking == Walking::Never {
            return Action::all(self.game.actions()).try_for_each(|action| {
                self.depart(from, action, 0)?
                    .map_or(Ok(()), |departure| self.budget.push(departures, departure))
            });
        }
        let (spots, period, steps) = (self.ways.len(), self.game.level.wiring.period, self.game.grid.steps());
        let (mut here, mut layer, mut walked) = (from.clone(), 0..1, 0);
        while !layer.is_empty() {
            self.budget.work(2 * layer.len())?;
            self.budget.reserve(&mut self.rests, layer.len() * self.game.actions())?;
            let phase = (here.facts.phase() + 1) % period;
            for index in layer.clone() {
                here.at = self.rests[index].at;
                if !is_worth(here.at, walked) {
                    continue;
                }
                let Ways { plain, others } = self.ways_from(here.at);
                for way in bits((plain | others).into()) {
                    let mut at = here.at.wrapping_add(steps[way]);
                    if plain >> way & 1 == 0 || self.has_block[at as usize] {
                        let Some(departure) = self.depart(&here, Action(way as u32), walked)? else {
                            continue;
                        };
                        if !self.is_walking(&here, &departure)? {
                            self.budget.push(departures, departure)?;
                            continue;
                        }
                        at = departure.to.at;
                    }
                    if !std::mem::replace(&mut self.is_met[usize::from(phase) * spots + at as usize], true) {
                        self.rests.push(Rest {
                            at,
                            phase,
                            before: index as u32,
                            direction: Direction::ALL[way],
                        });
                    }
                }
            }
            here.facts.count_move(period);
            (layer, walked) = (layer.end..self.rests.len(), walked + 1);
        }
        Ok(())
    }

    /// Forgets the walk before, and begins one.
    fn set_out(&mut self, from: &State) {
        let index = |rest: &Rest| usize::from(rest.phase) * self.ways.len() + rest.at as usize;
        self.rests.drain(..).for_each(|rest| self.is_met[index(&rest)] = false);
        self.rests.push(Rest { at: from.at, phase: from.facts.phase(), before: 0, direction: Direction::Up });
        self.is_met[index(&self.rests[0])] = true;
        self.blocks.drain(..).for_each(|block| self.has_block[block as usize] = false);
        self.blocks.extend(from.facts.blocks());
        self.blocks.iter().for_each(|&block| self.has_block[block as usize] = true);
        self.touched = 0;
    }

    /// The cells of the latest walk.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Spot> {
        self.rests.iter().map(|rest| rest.at)
    }

    /// Adds to `route` a shortest walk from a state to the `turnoff`, and the move that departs there.
    pub fn trace(&mut self, from: &State, turnoff: Turnoff, route: &mut Vec<Move>) -> Result<(), Stop> {
        let mut departures = Vec::new();
        self.explore(from, |_, _| true, &mut departures)?;
        self.budget.refund(departures.capacity() * size_of::<Departure>());
        let is_sought = |rest: &Rest| (rest.at, rest.phase) == (turnoff.at, turnoff.phase);
        let mut passed = self.rests.iter().position(is_sought).unwrap_or(0);
        let length = route.len();
        self.budget.push(route, Action(turnoff.action.into()).to_move(self.game.rules.directions))?;
        while passed != 0 {
            self.budget.push(route, self.rests[passed].direction.into())?;
            passed = self.rests[passed].before as usize;
        }
        route[length..].reverse();
        Ok(())
    }

    /// The move, unless it loses or is illegal.
    fn depart(&mut self, from: &State, action: Action, walked: u32) -> Result<Option<Departure>, Stop> {
        let next = action.to_move(self.game.rules.directions);
        let mut walker = Walker { at: from.at, heading: next.direction, facts: from.facts.clone() };
        self.budget.work(8)?;
        let outcome =
            self.game.take_turn_by(&mut walker, next, |_, walker| self.slider.play(walker, |_| {}))?;
        if !matches!(outcome.end, End::Rest | End::Won) {
            return Ok(None);
        }
        self.touched |= walker.facts.as_held();
        walker.facts.keep_only(&self.tracked);
        self.game.sort_walkers(&mut walker.at, &mut walker.facts);
        let turnoff = Turnoff { at: from.at, phase: from.facts.phase(), action: action.0 as u8 };
        let to = State { at: walker.at, facts: walker.facts };
        Ok(Some(Departure { turnoff, walked, direction: next.direction, outcome, to }))
    }

    fn is_walking(&mut self, from: &State, departure: &Departure) -> Result<bool, Stop> {
        let changes_nothing = |Departure { outcome, to, .. }: &Departure| {
            outcome.end == End::Rest && outcome.tally.pushes == 0 && to.facts.words() == from.facts.words()
        };
        if self.walking == Walking::AnyWay || !changes_nothing(departure) {
            return Ok(changes_nothing(departure));
        }
        let back = self.depart(&departure.to, Action(departure.direction.opposite() as u32), 0)?;
        Ok(back.is_some_and(|back| changes_nothing(&back) && back.to.at == from.at))
    }

    #[inline(always)]
    fn ways_from(&mut self, at: Spot) -> Ways {
        if self.ways[at as usize] == Ways::default() {
            self.ways[at as usize] = self.work_out_ways(at);
        }
        self.ways[at as usize]
    }

    #[cold]
    fn work_out_ways(&self, at: Spot) -> Ways {
        let (game, mut ways) = (self.game.without_goal(), Ways::default());
        // What comes of a step, where no fact bears on it.
        let fixed_step = |at: Spot, heading: Direction| {
            let next = game.grid.stepped(at, heading, 1);
            let cell = game.grid.cell(next);
            let is_fixed = game.ahead(at, heading) == next && is_unchanging(&game, cell);
            let mut walker = Walker::<Held> { at, heading, facts: 0 };
            (is_fixed && !matches!(cell.kind(), Kind::Portal | Kind::Warp))
                .then(|| game.advance(&mut walker, &mut Tally::default(), ignore_events))
        };
        for &heading in game.rules.moves().iter().filter(|_| game.can_leave(at)) {
            let leads_back =
                || fixed_step(game.ahead(at, heading), heading.opposite()) == Some(Progress::Standing);
            match fixed_step(at, heading) {
                Some(Progress::Stays | Progress::Lost(_)) => {}
                Some(Progress::Standing) if self.walking == Walking::AnyWay || leads_back() => {
                    ways.plain |= 1 << heading as u8;
                }
                _ => ways.others |= 1 << heading as u8,
            }
        }
        ways
    }
}
