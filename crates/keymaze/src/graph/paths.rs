//! Breadth-first search over [fixed moves](super::fixed_moves): the shortest paths from a cell to each cell and port.

use super::fixed_moves::{FixedMoves, Leg, NOWHERE, Ports, Slot};
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};
use crate::space::Tie;

#[derive(Clone, Copy)]
struct Path {
    end: Slot,
    moves: u32,
    /// The index of the path that it goes on from, and its last move.
    parent: u32,
    direction: Direction,
}

const UNSEEN: u32 = u32::MAX;

/// The result of the latest search, and memory for the next.
#[derive(Default)]
pub(crate) struct Paths {
    /// From the shortest on.
    found: Vec<Path>,
    /// For each of those, how many equally short paths have its end, where they are counted. It saturates.
    counts: Vec<u64>,
    /// For each slot, its index among `found`.
    indices: Vec<u32>,
}

impl Paths {
    /// Finds the paths of up to `most_moves`. Given a `tie` to choose by, it also counts those that are equally short.
    #[inline(always)]
    pub fn search(
        &mut self,
        graph: &mut FixedMoves<'_, impl Ports>,
        from: Spot,
        most_moves: u32,
        tie: Option<Tie>,
    ) -> Result<(), Stop> {
        let (Paths { found, counts, indices }, budget) = (self, graph.budget);
        found.drain(..).for_each(|path| indices[path.end as usize] = UNSEEN);
        counts.clear();
        make_room(indices, graph.slots, budget)?;
        // A move to nowhere is passed over as one back to the start.
        (indices[from as usize], indices[NOWHERE as usize]) = (0, 0);
        budget.push(found, Path { end: from, moves: 0, parent: 0, direction: Direction::Up })?;
        budget.push(counts, 1)?;
        for parent in 0u32.. {
            let Some(&Path { end, moves, .. }) =
                found.get(parent as usize).filter(|path| path.moves < most_moves)
            else {
                break;
            };
            let Leg::To(at) = graph.leg_in(end) else { continue };
            graph.learn(at)?;
            make_room(indices, graph.slots, budget)?;
            budget.work(2)?;
            budget.reserve(found, Direction::ALL.len())?;
            for (direction, &end) in Direction::ALL.into_iter().zip(graph.slots_from(at)) {
                let (index, path) =
                    (&mut indices[end as usize], Path { end, moves: moves + 1, parent, direction });
                if *index == UNSEEN {
                    *index = found.len() as u32;
                    found.push(path);
                    tie.map_or(Ok(()), |_| budget.push(counts, counts[parent as usize]))?;
                } else if let (Some(tie), index) = (tie, *index as usize)
                    && found[index].moves == path.moves
                {
                    counts[index] = counts[index].saturating_add(counts[parent as usize]);
                    if tie == Tie::Last {
                        found[index] = path;
                    }
                }
            }
        }
        Ok(())
    }

    /// The last leg and the moves of each path, from the shortest on. The first path is the empty one.
    pub fn iter(&self, graph: &FixedMoves<'_, impl Ports>) -> impl Iterator<Item = (Leg, u32)> {
        self.found.iter().map(|path| (graph.leg_in(path.end), path.moves))
    }

    /// How many there are of each, after a search that has counted them.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The moves of the path that ends with `leg`, from the last to the first.
    pub fn trace_back(
        &self,
        graph: &FixedMoves<'_, impl Ports>,
        leg: Leg,
    ) -> impl Iterator<Item = Direction> {
        let path = |index: u32| (index != 0).then(|| self.found[index as usize]);
        let last = path(self.indices[graph.slot_of(leg) as usize]);
        std::iter::successors(last, move |later| path(later.parent)).map(|path| path.direction)
    }
}

#[inline(always)]
fn make_room(indices: &mut Vec<u32>, slots: usize, budget: &Budget) -> Result<(), Stop> {
    if indices.len() < slots {
        budget.reserve(indices, slots - indices.len())?;
        indices.resize(slots, UNSEEN);
    }
    Ok(())
}
