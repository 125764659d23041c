//! Some route through a large level, by the feature space search of Shoham and Schaeffer.
//!
//! States are sorted into *bins* by their first three [`Features`], and the bins take turns, so that progress of any kind
//! is followed up. A bin tries the macro move of least *weight* among those from its states. That is the number of moves on
//! the way there that no [advisor](ADVISORS) has picked. Only lost states and needless pushes are left out, so without a
//! cap on the pushes, a search that runs out of moves proves that there is no win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bitboard::Bitboard;
use super::features::{ADVISORS, Features, FloorPlan};
use super::guide::Guide;
use super::macro_moves::MacroMoves;
use super::trail::{Outcome, Trail, improve, route_to};
use super::warehouse::{Key, Side, States};
use crate::limits::{Budget, Stop};
use crate::space::{Id, Interner};

/// A macro move. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    weight: u16,
    features: Features,
    parent: Reverse<Id>,
    from: u16,
    to: u16,
    walker: u16,
    /// From the start, where they are capped, and else 0.
    pushes: u32,
}

pub(super) struct FeatureSearch<const N: usize> {
    /// Only routes with no more pushes are of use.
    pub cap: Option<u32>,
    plan: FloorPlan<N>,
    trail: Trail<N, u32>,
    bins: Interner<(u16, u8, u8), BinaryHeap<Reverse<Candidate>>>,
    /// The bin that went last, and the candidates in all of them.
    turn: usize,
    waiting: usize,
    macro_moves: MacroMoves<N>,
}

impl<const N: usize> FeatureSearch<N> {
    pub fn new(guide: &mut Guide<'_, N>, cap: Option<u32>, budget: &Budget) -> Result<Self, Stop> {
        let (plan, (trail, bins)) = (FloorPlan::new(&guide.pruning, budget)?, Default::default());
        let mut search =
            FeatureSearch { cap, plan, trail, bins, turn: 0, waiting: 0, macro_moves: MacroMoves::new() };
        search.restart(guide, cap, budget)?;
        Ok(search)
    }

    pub fn restart(
        &mut self,
        guide: &mut Guide<'_, N>,
        cap: Option<u32>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        (self.cap, self.turn, self.waiting) = (cap, 0, 0);
        (0..self.bins.len() as Id).for_each(|bin| self.bins.value_mut(bin).clear());
        self.trail.clear();
        let start = guide.pruning.warehouse.start();
        let id = self.trail.insert(start.key(), (0, 0), budget)?;
        self.expand(guide, id, start, 0, budget)
    }

    pub fn is_exhausted(&self) -> bool {
        self.waiting == 0
    }

    /// Gives the next bin its turn.
    pub fn step(&mut self, guide: &mut Guide<'_, N>, budget: &Budget) -> Result<Outcome, Stop> {
        let warehouse = guide.pruning.warehouse;
        budget.work(1)?;
        self.turn = (self.turn + 1) % self.bins.len();
        while let Some(Reverse(candidate)) = self.bins.value_mut(self.turn as Id).pop() {
            self.waiting -= 1;
            let Some(states) = self.worthwhile(guide, &candidate, budget)? else { continue };
            let way = (candidate.parent.0, states.key());
            let Some(id) = improve(&mut self.trail, way, candidate.pushes, budget)? else { continue };
            if warehouse.is_won(states) {
                return route_to(warehouse, &self.trail, id, budget).map(Outcome::Won);
            }
            self.expand(guide, id, states, candidate.weight, budget)?;
            break;
        }
        Ok(if self.is_exhausted() { Outcome::Exhausted } else { Outcome::Open })
    }

    /// The state after a candidate, unless it is known, lost or over the cap.
    fn worthwhile(
        &self,
        guide: &mut Guide<'_, N>,
        candidate: &Candidate,
        budget: &Budget,
    ) -> Result<Option<States<N>>, Stop> {
        let &Candidate { parent: Reverse(parent), pushes, .. } = candidate;
        let [from, moved, walker] = [candidate.from, candidate.to, candidate.walker].map(usize::from);
        let others = self.trail.key(parent).blocks & !Bitboard::single(from);
        let key = Key { blocks: others | Bitboard::single(moved), walker };
        budget.work(16 * N)?;
        let is_known = self.trail.find(&key).is_some_and(|known| self.trail.value(known).1 <= pushes);
        if is_known || !guide.pruning.admits(moved, others, walker) {
            return Ok(None);
        }
        let states = key.states(guide.pruning.warehouse);
        let fits = guide
            .pushes_left(states, budget)?
            .is_some_and(|left| self.cap.is_none_or(|cap| pushes + left <= cap));
        Ok((fits && !guide.corrals.has_deadlock(states, moved, budget)?).then_some(states))
    }

    fn expand(
        &mut self,
        guide: &mut Guide<'_, N>,
        id: Id,
        states: States<N>,
        weight: u16,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let warehouse = guide.pruning.warehouse;
        budget.note_states(|| 1);
        let own =
            self.plan.features(guide, states, warehouse.parts(warehouse.floor & !states.blocks).count());
        let mut candidates = self.candidates(guide, id, states, weight.saturating_add(1), budget)?;
        candidates.sort_unstable();
        for advisor in ADVISORS {
            let ranks = candidates
                .iter()
                .zip(0..)
                .filter_map(|(it, index)| Some((advisor(own, it.features)?, index)));
            let mut liked: Vec<(u8, usize)> = ranks.collect();
            liked.sort_unstable();
            for (_, index) in liked {
                if self.worthwhile(guide, &candidates[index], budget)?.is_some() {
                    candidates[index].weight = weight;
                    break;
                }
            }
        }
        let bin =
            self.bins.intern((own.packed.0, own.regions, own.in_doorways), BinaryHeap::new(), budget)?;
        self.waiting += candidates.len();
        candidates.into_iter().try_for_each(|it| budget.push_on_heap(self.bins.value_mut(bin), Reverse(it)))
    }

    fn candidates(
        &mut self,
        guide: &mut Guide<'_, N>,
        id: Id,
        states: States<N>,
        weight: u16,
        budget: &Budget,
    ) -> Result<Vec<Candidate>, Stop> {
        let (pruning, warehouse, mut candidates) = (guide.pruning, guide.pruning.warehouse, Vec::new());
        if self.cap.is_some() && guide.pushes_left(states, budget)?.is_none() {
            return Ok(candidates);
        }
        for block in (pruning.urgent_blocks(states) & warehouse.blocks_at_hand(states)).cells() {
            self.macro_moves.find(warehouse, Side::Start, states, block, pruning.live);
            let MacroMoves { stands, whole } = &self.macro_moves;
            budget.work(24 * N * stands.len())?;
            let elsewhere = warehouse.parts(warehouse.floor & !states.blocks & !*whole).count();
            for (stand, next) in stands[1..].iter().zip(self.macro_moves.after(states)) {
                let pushes = self.cap.map_or(0, |_| self.trail.value(id).1 + u32::from(stand.shoves));
                let fits = |cap| {
                    guide
                        .total_after(states.key(), block, next.key(), pushes, cap)
                        .is_some_and(|total| total <= cap)
                };
                if self.cap.is_none_or(fits) {
                    let regions =
                        elsewhere + 1 + warehouse.parts(*whole & !next.blocks & !next.walkers).count();
                    let [from, to, walker] = [block, stand.block, next.key().walker].map(|cell| cell as u16);
                    let features = self.plan.features(guide, next, regions);
                    candidates.push(Candidate {
                        weight,
                        features,
                        parent: Reverse(id),
                        from,
                        to,
                        walker,
                        pushes,
                    });
                }
            }
        }
        Ok(candidates)
    }
}
