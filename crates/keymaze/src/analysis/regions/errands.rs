//! A proof that a level has no softlock, where many of the pickups that it needs change no move.
//!
//! Call those *errands*, and leave them out of the states. Suppose that from every state that is left, each errand can
//! be picked up, and the game can be won by a walker that holds them all. Then from any state of the level a walker can
//! run the errands one after another, and win.

use super::graph::Regions;
use crate::bits::bits;
use crate::level::{Feature, Held, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{End, Facts, Game};
use crate::space::{Id, Walking, Walks, relevant_things, things_to_win};

pub(super) struct Errands<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    errands: Held,
    regions: Regions<'a>,
    expanded: Id,
}

impl<'a> Errands<'a> {
    /// `None` where there are too few errands to matter, or several walkers.
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let tracked = relevant_things(&game, &[]);
        let errands = things_to_win(&game, ThingRange::default()).as_held() & !tracked.as_held();
        if errands.count_ones() < 2 || game.contents.has(Feature::Over64Things) || game.has_several_walkers()
        {
            return Ok(None);
        }
        let regions = Regions::new(game.without_goal(), tracked, None, budget)?;
        Ok(Some(Errands { game, budget, errands, regions, expanded: 0 }))
    }

    /// Expands so many more nodes. Once there are no more, it says whether the proof holds.
    pub fn advance(&mut self, nodes: usize) -> Result<Option<bool>, Stop> {
        for _ in 0..nodes {
            if self.expanded as usize == self.regions.nodes.len() {
                return self.budget.scoped(|| self.holds()).map(Some);
            }
            self.regions.expand(self.expanded)?;
            self.expanded += 1;
        }
        Ok(None)
    }

    fn holds(&self) -> Result<bool, Stop> {
        let (regions, budget, incoming) = (&self.regions, self.budget, &self.regions.incoming()?);
        let all_lead_to = |is_sought: &dyn Fn(Id) -> bool| {
            budget.scoped(|| Ok::<_, Stop>(!regions.leading_to(incoming, is_sought)?.contains(&false)))
        };
        for errand in bits(self.errands) {
            if !all_lead_to(&|id| regions.nodes.value(id).touched.has(errand))? {
                return Ok(false);
            }
        }
        let mut walks =
            Walks::new(self.game, things_to_win(&self.game, ThingRange::default()), Walking::TwoWay, budget)?;
        let (mut wins, mut departures) = (budget.filled(false, regions.nodes.len())?, Vec::new());
        for (id, wins) in (0..).zip(&mut wins).filter(|&(id, _)| regions.stands_for_region(id)) {
            let mut state = regions.state(id);
            state.facts.words_mut()[0] |= self.errands;
            walks.explore(&state, |_, _| true, &mut departures)?;
            *wins = self.game.goal_met(state.at, &state.facts)
                || departures.iter().any(|departure| departure.outcome.end == End::Won);
            departures.clear();
        }
        all_lead_to(&|id| wins[id as usize])
    }
}
