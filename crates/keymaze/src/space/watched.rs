//! An exploration by the plain move, for a caller that must see every event on every cell.

use super::exploration::Exploration;
use super::interner::Id;
use super::registry::Key;
use super::relevance::things_to_win;
use super::state_space::Successor;
use crate::level::ThingRange;
use crate::limits::{Budget, Stop};
use crate::play::{Action, Event, Facts, Game, State, Walker, WideFacts};

impl<F: Facts> Key for State<F> {}

/// Its states are [sorted](Game::sort_walkers), and told apart only by the things that bear on winning.
pub(crate) struct WatchedExploration<F> {
    pub found: Exploration<State<F>>,
    /// The fewest moves that win.
    pub par: Option<u32>,
    pub tracked: WideFacts,
}

impl<F: Facts> WatchedExploration<F> {
    pub fn new(game: &Game<'_>) -> Self {
        let tracked = things_to_win(game, ThingRange::default());
        WatchedExploration { found: Exploration::default(), par: None, tracked }
    }

    /// Plays every move of every state from `root` on. `watch` sees each event, with the state and the action of its
    /// move. What was found before an error stays.
    pub fn run(
        &mut self,
        game: &Game<'_>,
        mut root: State<F>,
        budget: &Budget,
        mut watch: impl FnMut((Id, Action), Event, &Walker<F>),
    ) -> Result<(), Stop> {
        budget.charge(game.level.heap_size())?;
        root.facts.keep_only(&self.tracked);
        game.sort_walkers(&mut root.at, &mut root.facts);
        self.found = Exploration::new(root, budget)?;
        let mut play = |from: Id, state: &State<F>, action: Action| {
            let events = |event, walker: &Walker<F>| watch((from, action), event, walker);
            watched_successor(game, &self.tracked, (state, action), budget, events)
        };
        while let Some(expansion) = self.found.expand(game.actions(), budget, &mut play)? {
            if self.par.is_none() && expansion.successors.contains(&Successor::Won) {
                let from = expansion.from;
                self.par = Some(self.found.moves_to(from) + 1);
            }
        }
        Ok(())
    }
}

/// Where a move leads, with only the things `tracked` kept.
#[inline]
pub(crate) fn watched_successor<F: Facts>(
    game: &Game<'_>,
    tracked: &WideFacts,
    (from, action): (&State<F>, Action),
    budget: &Budget,
    events: impl FnMut(Event, &Walker<F>),
) -> Result<Successor<State<F>>, Stop> {
    let (outcome, mut to) = from.after(game, action.to_move(game.rules.directions), events);
    budget.work(
        4 + outcome.tally.steps() as usize + to.facts.blocks().len() + to.facts.other_walkers().len(),
    )?;
    to.facts.keep_only(tracked);
    game.sort_walkers(&mut to.at, &mut to.facts);
    Successor::of_move(outcome.end, to)
}
