//! The landmarks of a level with all their hops: what can be reached, and what cannot matter.

use crate::graph::{Hop, Landmark, Landmarks};
use crate::level::{Held, bits};
use crate::play::Game;
use crate::{Goal, Stop};

/// A set of landmarks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Set([u64; 4]);

impl Set {
    fn of(landmarks: impl Iterator<Item = usize>) -> Set {
        let mut set = Set::default();
        landmarks.for_each(|landmark| set.0[landmark / 64] |= 1 << (landmark % 64));
        set
    }

    pub fn has(self, landmark: usize) -> bool {
        self.0[landmark / 64] >> (landmark % 64) & 1 == 1
    }

    fn with(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

#[derive(Clone)]
pub(super) struct Network {
    pub landmarks: Vec<Landmark>,
    pub hops: Vec<Vec<Hop>>,
    neighbours: Vec<Set>,
    pub starts: Vec<usize>,
    pub required: Held,
    pub needs_exit: bool,
}

/// What comes of taking everything that can be reached.
pub(super) struct Reach {
    pub held: Held,
    pub wins: bool,
    /// The landmarks that were met and could not be entered.
    pub blocked: Vec<usize>,
    met: Set,
}

impl Network {
    pub fn new(game: &Game<'_>, graph: &mut Landmarks<'_>) -> Result<Network, Stop> {
        let hops = (0..graph.list.len())
            .map(|from| Ok(graph.hops(from as u8)?.to_vec()))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Network {
            landmarks: graph.list.clone(),
            neighbours: hops.iter().map(|hops| Set::of(hops.iter().map(|hop| hop.to.into()))).collect(),
            hops,
            starts: graph.starts().into_iter().map(usize::from).collect(),
            required: game.required,
            needs_exit: game.level.rules().goal == Goal::Exit,
        })
    }

    pub fn len(&self) -> usize {
        self.landmarks.len()
    }

    /// The same network, with the tiles that give any of `banned` as walls.
    pub fn without(&self, banned: Held) -> Network {
        let mut network = self.clone();
        let walls = Set::of((0..self.len()).filter(|&index| self.landmarks[index].gives & banned != 0));
        network.hops.iter_mut().for_each(|hops| hops.retain(|hop| !walls.has(hop.to.into())));
        network.neighbours.iter_mut().for_each(|set| *set = set.without(walls));
        network
    }

    /// All that `from` leads to through landmarks that `admits` lets the walkers enter, and the rest that they meet.
    fn spread(&self, from: Set, mut admits: impl FnMut(usize) -> bool) -> (Set, Set) {
        let (mut met, mut entered) = (from, Set::default());
        loop {
            let before = entered;
            for landmark in met.without(entered).iter().filter(|&landmark| admits(landmark)) {
                entered.0[landmark / 64] |= 1 << (landmark % 64);
                met = met.with(self.neighbours[landmark]);
            }
            if entered == before {
                return (entered, met);
            }
        }
    }

    /// The landmarks connected to `from` by way of those that are not `shut`.
    pub fn connected(&self, from: usize, shut: impl Fn(&Landmark) -> bool) -> Set {
        self.spread(Set::of([from].into_iter()), |index| !shut(&self.landmarks[index])).0
    }

    /// Takes all that can be reached without stepping on a tile that gives any of `banned`. Steps can
    /// be taken back and doors only ever open, so no route does better.
    pub fn reach(&self, banned: Held) -> Reach {
        let (mut held, mut has_exit) = (0, false);
        let (entered, met) = self.spread(Set::of(self.starts.iter().copied()), |index| {
            let landmark = &self.landmarks[index];
            let enters = landmark.admits(held) && landmark.gives & banned == 0;
            if enters {
                (held, has_exit) = (held | landmark.gives, has_exit || landmark.is_exit);
            }
            enters
        });
        let wins = held & self.required == self.required && (has_exit || !self.needs_exit);
        Reach { held, wins, blocked: met.without(entered).iter().collect(), met }
    }

    /// The key at a blocked landmark, if taking it would open a new door or lead somewhere new.
    pub fn gain(&self, landmark: usize, reach: &Reach) -> Option<Held> {
        let key = self.landmarks[landmark].gives;
        let opens = self.landmarks.iter().any(|door| door.opened_by & key != 0 && !door.admits(reach.held));
        (key != 0 && (opens || self.neighbours[landmark].without(reach.met) != Set::default())).then_some(key)
    }

    /// Turns doors and pickups that cannot matter into plain landmarks. A landmark is *behind* another
    /// if every way to it from a start crosses that one, so each rule holds in mazes with loops too.
    ///
    /// - A door behind one of its keys is open whenever it is met.
    /// - A door with nothing wanted behind it, whose other neighbours have hops between them as short
    ///   as the way through it, is never needed. Those hops serve as well whether it is open or not,
    ///   so it may stay shut.
    /// - A pickup that opens no remaining door need not be sought, if the goal does not require it or a
    ///   required pickup lies behind it: it is taken on the way there.
    pub fn simplify(&mut self) {
        let starts = Set::of(self.starts.iter().copied());
        let all = self.spread(starts, |_| true).0;
        let behind_of = |cut: usize| {
            all.without(self.spread(starts, |index| index != cut).0).without(Set::of([cut].into_iter()))
        };
        let behind: Vec<Set> = (0..self.len()).map(behind_of).collect();
        for (key, behind) in behind.iter().enumerate() {
            let gives = self.landmarks[key].gives & if all.has(key) { !0 } else { 0 };
            self.landmarks[key].gives = gives;
            behind.iter().for_each(|door| {
                self.landmarks[door].opened_by *= u64::from(self.landmarks[door].opened_by & gives == 0)
            });
        }
        for (door, &behind) in behind.iter().enumerate() {
            let is_wanted = |index: usize| self.landmarks[index].gives != 0 || self.landmarks[index].is_exit;
            let is_door = self.landmarks[door].opened_by != 0;
            if is_door && !behind.iter().any(is_wanted) && (!all.has(door) || self.is_bypassed(door, behind))
            {
                self.landmarks[door].opened_by = 0;
                self.hops.iter_mut().for_each(|hops| hops.retain(|hop| usize::from(hop.to) != door));
                self.neighbours.iter_mut().for_each(|set| *set = set.without(Set::of([door].into_iter())));
            }
        }
        let opening = self.landmarks.iter().fold(0, |keys, door| keys | door.opened_by);
        for (pickup, behind) in behind.iter().enumerate() {
            let gives = self.landmarks[pickup].gives;
            let on_the_way =
                || behind.iter().any(|further| self.landmarks[further].gives & self.required != 0);
            if gives & opening == 0 && (gives & self.required == 0 || on_the_way()) {
                (self.landmarks[pickup].gives, self.required) = (0, self.required & !gives);
            }
        }
    }

    fn is_bypassed(&self, door: usize, behind: Set) -> bool {
        let before = || self.hops[door].iter().filter(|hop| !behind.has(hop.to.into()));
        let mut through = [0; 256];
        before().for_each(|hop| through[usize::from(hop.to)] = hop.length);
        before().all(|from| {
            let is_as_short = |hop: &&Hop| {
                through[usize::from(hop.to)] > 0 && hop.length <= from.length + through[usize::from(hop.to)]
            };
            self.hops[usize::from(from.to)].iter().filter(is_as_short).count() + 1 == before().count()
        })
    }
}
