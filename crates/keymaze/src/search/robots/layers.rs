//! The search. A layer holds the states whose moves and bound add up to one *total*.
//!
//! The helpers' moves raise the total by 1, so every post can make them at the same time. A move of the leader that
//! lowers the bound keeps the total, and takes another round.

use super::post::{Post, Round};
use super::rink::{Cell, Helpers, Rink};
use super::seen::Ranks;
use crate::level::Direction;
use crate::limits::{Budget, Stop};
use crate::parallel::for_each_part;
use crate::play::Move;

/// Hears before each layer of a lower bound on the routes.
type Report<'a> = dyn FnMut(u64) -> Result<(), Stop> + 'a;

pub(super) const MAX_HELPERS: usize = 8;

/// A best route, where there is one.
pub(super) fn search(
    rink: &Rink,
    budget: &Budget,
    report: &mut Report<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let searches: [_; MAX_HELPERS] =
        [with::<1>, with::<2>, with::<3>, with::<4>, with::<5>, with::<6>, with::<7>, with::<8>];
    budget.scoped(|| searches[rink.helpers.len() - 1](rink, budget, report))
}

/// The search with `K` helpers.
fn with<const K: usize>(
    rink: &Rink,
    budget: &Budget,
    report: &mut Report<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    budget.charge(rink.cells().len() * size_of::<Post<K>>())?;
    let (posts, ranks) =
        (rink.cells().map(|_| Post::default()).collect(), Ranks::new(rink.cells().len(), budget)?);
    let mut total = rink.bound(rink.leader).unwrap_or(0);
    let mut layers = Layers::<K> { rink, ranks, posts, last_total: total, budget };
    let start = Helpers(std::array::from_fn(|helper| rink.helpers[helper]));
    layers.posts[usize::from(rink.leader)].receive(0, vec![start], budget)?;

    while total <= layers.last_total {
        report(total as u64)?;
        if let Some((exit, helpers)) = layers.fill(total)? {
            return Ok(Some(layers.route_to(exit, helpers, total)));
        }
        total += 1;
    }
    Ok(None)
}

struct Layers<'a, const K: usize> {
    rink: &'a Rink,
    ranks: Ranks<K>,
    /// For each cell.
    posts: Vec<Post<K>>,
    /// No state that has been found leads in one move to a greater total.
    last_total: usize,
    budget: &'a Budget,
}

impl<const K: usize> Layers<'_, K> {
    /// Finds the states with this `total`, or else a game that is won in so many moves.
    fn fill(&mut self, total: usize) -> Result<Option<(Cell, Helpers<K>)>, Stop> {
        let Layers { rink, budget, .. } = *self;
        for is_first in std::iter::once(true).chain(std::iter::repeat(false)) {
            budget.work(4 * self.posts.len())?;
            let round_at = |leader: Cell| {
                Some(Round { leader, moves: total.checked_sub(rink.bound(leader)?)?, is_first })
            };
            let rounds =
                rink.cells().zip(&mut self.posts).filter_map(|(cell, post)| Some((round_at(cell)?, post)));
            let parts = rounds.map(|(round, post)| (post.size_of(round), (round, post)));
            let parts: Vec<_> = parts.filter(|part| part.0 > 0).collect();
            let rounds: Vec<Round> = parts.iter().map(|(_, (round, _))| *round).collect();
            if rounds.is_empty() {
                break;
            }
            for_each_part(parts, budget, |(round, post), budget| {
                post.work(round, rink, &self.ranks, budget)
            })?;
            for round in rounds {
                if let Some(won) = self.send_on(round, total)? {
                    return Ok(Some(won));
                }
            }
        }
        Ok(None)
    }

    /// Hands the parcels of a round to their posts, unless one is for an exit.
    fn send_on(
        &mut self,
        Round { leader, moves, .. }: Round,
        total: usize,
    ) -> Result<Option<(Cell, Helpers<K>)>, Stop> {
        let post = &mut self.posts[usize::from(leader)];
        self.budget.refund(std::mem::take(&mut post.freed));
        self.last_total = self.last_total.max(total + usize::from(!post.layer(moves).is_empty()));
        for (to, parcel) in std::mem::take(&mut post.outgoing) {
            match self.rink.bound(to) {
                Some(0) => return Ok(Some((to, parcel[0]))),
                Some(bound) => {
                    self.last_total = self.last_total.max(moves + 1 + bound);
                    self.posts[usize::from(to)].receive(moves + 1, parcel, self.budget)?;
                }
                None => self.budget.refund(parcel.capacity() * size_of::<Helpers<K>>()),
            }
        }
        Ok(None)
    }

    /// A route of so many `moves` to this state.
    fn route_to(&self, mut leader: Cell, mut helpers: Helpers<K>, moves: usize) -> Vec<Move> {
        let mut slides = Vec::new();
        for before in (0..moves).rev() {
            let slide;
            (leader, helpers, slide) =
                self.state_before(leader, helpers, before).expect("each state came from one");
            slides.push(slide);
        }
        let mut cells = self.rink.starts.clone();
        let with_walker = |Slide { from, way, to }| {
            let walker = cells.iter().position(|&cell| cell == from).expect("a walker stands there");
            cells[walker] = to;
            Move::new(walker as u8, Direction::ALL[way])
        };
        slides.into_iter().rev().map(with_walker).collect()
    }

    /// A state of so many `moves` that leads to this one, and how.
    fn state_before(
        &self,
        leader: Cell,
        helpers: Helpers<K>,
        moves: usize,
    ) -> Option<(Cell, Helpers<K>, Slide)> {
        let (rink, layer) = (self.rink, |cell: Cell| self.posts[usize::from(cell)].layer(moves));
        let by_leader =
            rink.cells().filter(|&from| from != leader && !layer(from).is_empty()).find_map(|from| {
                let steps = rink.leader_moves(from, helpers);
                let way = (0..4).find(|&way| rink.stepped(from, way, steps[way]) == leader)?;
                layer(from).contains(&helpers).then_some((from, helpers, Slide { from, way, to: leader }))
            });
        let by_helper = |&before: &Helpers<K>| {
            let mut arrived = helpers.0.into_iter().filter(|cell| !before.0.contains(cell));
            let (Some(to), None) = (arrived.next(), arrived.next()) else { return None };
            let mut slide = None;
            rink.helper_moves(leader, before, |from, way, after| {
                slide = slide.or((after == helpers).then_some(Slide { from, way, to }));
            });
            Some((leader, before, slide?))
        };
        by_leader.or_else(|| layer(leader).iter().find_map(by_helper))
    }
}

#[derive(Clone, Copy)]
struct Slide {
    from: Cell,
    way: usize,
    to: Cell,
}
