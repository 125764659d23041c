//! Every move from every rest that play can reach, with what it collects.

use std::ops::Range;

use crate::level::{Direction, Goal, Kind, Spot, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Facts, GONE, Game, Walker};
use crate::space::{Id, Interner};

/// The first two rests. A tour that has come to the second is over.
pub(super) const START: usize = 0;
pub(super) const FINISH: usize = 1;

/// The number of the empty set of items.
pub(super) const NOTHING: Id = 0;

pub(super) struct Slide {
    pub from: Id,
    pub to: Id,
    /// `None` for finishing where the walker rests.
    pub direction: Option<Direction>,
    pub items: Id,
}

pub(super) struct MoveGraph {
    pub slides: Vec<Slide>,
    /// For each rest the index of its first slide, and then the number of slides.
    first_slides: Vec<usize>,
    pub item_count: usize,
    pub item_sets: Interner<Vec<u16>>,
}

/// The pickups that the goal needs and that are not held yet, in reading order.
pub(super) fn items_of(game: &Game<'_>) -> Vec<Spot> {
    let held = game.starting_facts();
    let needed = game.things.required.numbers().filter(|&thing| !held.has(thing));
    let mut items = Vec::from_iter(needed.map(|thing| game.things.spot(thing)));
    items.sort_unstable();
    items
}

impl MoveGraph {
    pub fn new(game: Game<'_>, budget: &Budget) -> Result<Self, Stop> {
        let (items, mut rests, game) = (items_of(&game), Interner::default(), game.without_goal());
        let (slides, item_sets) = Default::default();
        let mut graph = MoveGraph { slides, first_slides: vec![0], item_count: items.len(), item_sets };
        graph.item_sets.insert(Vec::new(), (), budget)?;
        rests.insert(game.start(), (), budget)?;
        rests.insert(GONE, (), budget)?;
        let (facts, mut collected) = (game.starting_facts(), Vec::new());
        let can_finish_on =
            |spot: Spot| game.rules.goal == Goal::Collect || game.grid.cell(spot).kind() == Kind::Exit;
        while graph.rests() < rests.len() {
            let (from, at) = (graph.rests() as Id, *rests.key(graph.rests() as Id));
            if at != GONE && can_finish_on(at) {
                graph.add(from, FINISH as Id, None, &[], budget)?;
            }
            for &heading in game.rules.moves().iter().filter(|_| at != GONE) {
                // How many items it has when it last could finish in passing.
                let (mut walker, mut in_passing) = (Walker { at, heading, facts: facts.clone() }, None);
                collected.clear();
                let outcome = game.play(&mut walker, |event, _| {
                    let Event::Entering { spot, .. } = event else { return };
                    if game.grid.cell(spot).kind() != Kind::Ground {
                        collected.extend(items.binary_search(&spot).map(|item| item as u16));
                        in_passing = Some(collected.len()).filter(|_| can_finish_on(spot)).or(in_passing);
                    }
                });
                budget.work(4 + outcome.tally.cells as usize)?;
                if outcome.end == End::Rest {
                    graph.add(
                        from,
                        rests.intern(walker.at, (), budget)?,
                        Some(heading),
                        &collected,
                        budget,
                    )?;
                }
                let finishes_anyway = outcome.end == End::Rest && can_finish_on(walker.at);
                if let Some(count) =
                    in_passing.filter(|_| game.rules.finish == Trigger::Touch && !finishes_anyway)
                {
                    graph.add(from, FINISH as Id, Some(heading), &collected[..count], budget)?;
                }
            }
            budget.push(&mut graph.first_slides, graph.slides.len())?;
        }
        Ok(graph)
    }

    fn add(
        &mut self,
        from: Id,
        to: Id,
        direction: Option<Direction>,
        items: &[u16],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut items = items.to_vec();
        items.sort_unstable();
        items.dedup();
        let items = match self.item_sets.find(&items) {
            Some(known) => known,
            None => {
                budget.charge(items.capacity() * size_of::<u16>())?;
                self.item_sets.insert(items, (), budget)?
            }
        };
        budget.push(&mut self.slides, Slide { from, to, direction, items })
    }

    pub fn heap_size(&self) -> usize {
        let sets = self.item_sets.keys().map(|items| size_of_val(items.as_slice())).sum::<usize>();
        sets + self.item_sets.heap_size()
            + size_of_val(self.slides.as_slice())
            + size_of_val(self.first_slides.as_slice())
    }

    pub fn rests(&self) -> usize {
        self.first_slides.len() - 1
    }

    /// Their indices.
    pub fn slides_from(&self, rest: Id) -> Range<usize> {
        self.first_slides[rest as usize]..self.first_slides[rest as usize + 1]
    }
}
