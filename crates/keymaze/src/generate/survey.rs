//! How well a draft could meet a request, with its exit in the best place.
//!
//! An exit changes no move; it only ends the game. So one search of the draft's states, noting every
//! cell touched with all gems in hand, gives par and the number of best routes for every place at once.
//! Two passes over the same graph then give what each place makes necessary, and what it leaves stuck.

use rustc_hash::FxHashMap;

use super::Request;
use super::dice::Dice;
use crate::level::{Spot, bits};
use crate::limits::Budget;
use crate::play::{End, Game, State};
use crate::{Error, Kind, Level, Trigger};

/// A draft with more states than this is not surveyed.
const MAX_STATES: usize = 2_000_000;

/// Where the goal is to collect, a win counts as touching this spot of the frame.
const ANYWHERE: Spot = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Score {
    /// How far it is from what is required, and from what is only wished for.
    pub faults: u64,
    pub wishes: u64,
    pub exit: Spot,
    pub par: u64,
    pub routes: u64,
    pub softlocks: u64,
    pub skips: u64,
}

impl Score {
    pub const WORST: Score =
        Score { faults: 1 << 40, wishes: 0, exit: 0, par: 0, routes: 0, softlocks: 0, skips: 0 };

    /// A level without faults beats any with one, so that the closest is always the one that was proved.
    pub fn cost(&self) -> u64 {
        self.faults * 2 + self.wishes + if self.faults > 0 { 1 << 20 } else { 0 }
    }
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    depth: u32,
    routes: u32,
    first_edge: u32,
}

/// A move, to a state or over a place for the exit, with the things that it uses on the way.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    uses: u64,
}

#[derive(Default)]
pub(super) struct Survey {
    nodes: Vec<Node>,
    ids: FxHashMap<State, u32>,
    edges: Vec<Edge>,
    touches: Vec<Edge>,
    /// For each spot, its index in `places` plus 1.
    place_at: Vec<u32>,
    places: Vec<Score>,
    masks: Vec<u64>,
    /// For each spot, the bit of the thing there.
    thing_at: Vec<u64>,
    /// The most gems held in any state.
    most_gems: u32,
}

impl Survey {
    pub fn score(&mut self, draft: &Level, request: &Request, budget: &Budget) -> Result<Score, Error> {
        let game = Game::new(draft);
        let things = self.name_things(draft);
        self.explore(&game, budget)?;
        self.gather_places(draft);
        if self.places.is_empty() {
            let missing = u64::from(game.required.count_ones() - self.most_gems);
            return Ok(Score { faults: (1 << 16) + 2 * missing, ..Score::default() });
        }
        if things != 0 {
            self.count_skips(things, budget)?;
        }
        self.places.iter_mut().for_each(|place| judge(place, request));
        if request.no_softlocks {
            self.count_softlocks(budget)?;
        }
        Ok(self.places.iter().copied().min_by_key(Score::cost).unwrap_or(Score::WORST))
    }

    /// Gives a bit to each of up to 64 things that could be skipped, and returns them all.
    fn name_things(&mut self, draft: &Level) -> u64 {
        let (grid, mut all) = (&draft.grid, 0);
        self.thing_at.resize(grid.bytes().len(), 0);
        for (index, mark) in grid.marks().iter().enumerate() {
            let kind = grid.cell(mark.spot).kind();
            let twin =
                grid.marks()[..index].iter().find(|other| kind == Kind::Portal && other.name == mark.name);
            let is_thing = !matches!(kind, Kind::Start | Kind::Gem | Kind::Gate);
            let bit = twin.map_or(u64::from(is_thing).unbounded_shl(u64::count_ones(all)), |twin| {
                self.thing_at[twin.spot as usize]
            });
            (self.thing_at[mark.spot as usize], all) = (bit, all | bit);
        }
        all
    }

    fn explore(&mut self, game: &Game<'_>, budget: &Budget) -> Result<(), Error> {
        let (grid, rules, gems) = (game.grid, game.level.rules(), game.required);
        let (on_touch, on_stop) = match rules.goal {
            crate::Goal::Exit => (rules.finish == Trigger::Touch, rules.finish == Trigger::Stop),
            crate::Goal::Collect => (false, false),
        };
        self.nodes.clear();
        self.ids.clear();
        self.edges.clear();
        self.touches.clear();
        self.nodes.push(Node { state: game.start(), depth: 0, routes: 1, first_edge: 0 });
        self.ids.insert(game.start(), 0);
        self.most_gems = 0;
        let mut from = 0;
        while let Some(node) = self.nodes.get_mut(from as usize) {
            node.first_edge = self.edges.len() as u32;
            let node = *node;
            self.most_gems = self.most_gems.max((node.state.held & gems).count_ones());
            for &direction in rules.moves() {
                let (mut held, mut uses, mut portal) = (node.state.held, 0, 0);
                budget.reserve(&mut self.touches, 64)?;
                let outcome = game.play(node.state, direction, |spot| {
                    portal = 0;
                    match grid.cell(spot).kind() {
                        Kind::Ground if on_touch && held & gems == gems => {
                            self.touches.push(Edge { from, to: spot, uses })
                        }
                        Kind::Gem => held |= game.pickup(spot),
                        Kind::Portal if rules.portals == Trigger::Stop => {
                            portal = self.thing_at[spot as usize]
                        }
                        kind if kind.is_listed() => uses |= self.thing_at[spot as usize],
                        _ => {}
                    }
                });
                budget.work(4 + outcome.cells as usize)?;
                let (state, uses) = (outcome.state, uses | portal);
                if outcome.end == End::Won {
                    self.touches.push(Edge { from, to: ANYWHERE, uses });
                }
                if outcome.end != End::Rest {
                    continue;
                }
                if on_stop && held & gems == gems && grid.cell(state.at).kind() == Kind::Ground {
                    self.touches.push(Edge { from, to: state.at, uses });
                }
                let to = *self.ids.entry(state).or_insert(self.nodes.len() as u32);
                if to as usize == self.nodes.len() {
                    budget.push(
                        &mut self.nodes,
                        Node { state, depth: node.depth + 1, routes: 0, first_edge: 0 },
                    )?;
                }
                let next = &mut self.nodes[to as usize];
                next.routes =
                    next.routes.saturating_add(if next.depth > node.depth { node.routes } else { 0 });
                budget.push(&mut self.edges, Edge { from, to, uses })?;
            }
            from += 1;
            if self.nodes.len() > MAX_STATES {
                return Err(Error::new(
                    "levels of this shape are past the generator's limit of 2,000,000 states",
                )
                .with_help("ask for a smaller size, or fewer gems, keys, locks and switches"));
            }
        }
        Ok(())
    }

    /// Touches come in order of depth, so the first of a place gives its par.
    fn gather_places(&mut self, draft: &Level) {
        self.place_at.clear();
        self.place_at.resize(draft.grid.bytes().len(), 0);
        self.places.clear();
        for touch in &self.touches {
            let (node, index) = (self.nodes[touch.from as usize], &mut self.place_at[touch.to as usize]);
            if *index == 0 {
                self.places.push(Score {
                    exit: touch.to,
                    par: u64::from(node.depth) + 1,
                    ..Score::default()
                });
                *index = self.places.len() as u32;
            }
            let place = &mut self.places[*index as usize - 1];
            place.routes += if place.par == u64::from(node.depth) + 1 { node.routes.into() } else { 0 };
        }
    }

    /// What every route to a state uses is what every move into it, with the route before that, uses.
    fn count_skips(&mut self, things: u64, budget: &Budget) -> Result<(), Error> {
        self.masks.clear();
        self.masks.resize(self.nodes.len() + self.places.len(), things);
        let (used, at_places) = self.masks.split_at_mut(self.nodes.len());
        used[0] = 0;
        let mut narrow = |edge: &Edge| {
            let fewer = used[edge.to as usize] & (used[edge.from as usize] | edge.uses);
            std::mem::replace(&mut used[edge.to as usize], fewer) != fewer
        };
        while self.edges.iter().filter(|edge| narrow(edge)).count() > 0 {
            budget.work(self.edges.len())?;
        }
        for touch in &self.touches {
            at_places[self.place_at[touch.to as usize] as usize - 1] &=
                used[touch.from as usize] | touch.uses;
        }
        self.places
            .iter_mut()
            .zip(at_places)
            .for_each(|(place, used)| place.skips = (things & !*used).count_ones().into());
        Ok(())
    }

    /// Keeps the 64 best places, and spreads a bit for each back from the moves that touch it.
    fn count_softlocks(&mut self, budget: &Budget) -> Result<(), Error> {
        self.places.sort_by_key(Score::cost);
        self.places.truncate(64);
        self.place_at.fill(0);
        (1..).zip(&self.places).for_each(|(index, place)| self.place_at[place.exit as usize] = index);
        self.masks.clear();
        self.masks.resize(self.nodes.len(), 0);
        let wins = &mut self.masks;
        for touch in &self.touches {
            wins[touch.from as usize] |= 1u64.unbounded_shl(self.place_at[touch.to as usize].wrapping_sub(1));
        }
        let mut widen = |edge: &Edge| {
            let more = wins[edge.from as usize] | wins[edge.to as usize];
            std::mem::replace(&mut wins[edge.from as usize], more) != more
        };
        while self.edges.iter().rev().filter(|edge| widen(edge)).count() > 0 {
            budget.work(self.edges.len())?;
        }
        // Only the best place's softlocks are counted; the others need just be told from those with none.
        let stuck = wins.iter().filter(|&&places| places & 1 == 0).count() as u64;
        let unsafe_places = !wins.iter().fold(u64::MAX, |safe, places| safe & places);
        for index in bits(unsafe_places).take_while(|&index| index < self.places.len()).collect::<Vec<_>>() {
            let place = &mut self.places[index];
            place.softlocks = if index == 0 { stuck } else { self.nodes.len() as u64 };
            place.faults += 2 + 4 * place.softlocks / self.nodes.len() as u64;
        }
        Ok(())
    }

    /// Every cell at which a walker can rest.
    pub fn resting_spots(&self) -> impl Iterator<Item = Spot> {
        self.nodes.iter().map(|node| node.state.at)
    }

    /// The ends of a move that is made after wandering a while, and so likely one that can always be made again.
    pub fn wander(&self, dice: &mut Dice) -> [Spot; 2] {
        let (mut from, mut at) = (0, 0);
        for _ in 0..40 {
            let last = self.nodes.get(at + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
            let Some(edge) = dice.pick(&self.edges[self.nodes[at].first_edge as usize..last]) else { break };
            (from, at) = (at, edge.to as usize);
        }
        [from, at].map(|node| self.nodes[node].state.at)
    }
}

fn judge(place: &mut Score, request: &Request) {
    let range = request.moves.map_or((0, u64::MAX), |range| (range.min, range.max));
    place.faults =
        range.0.saturating_sub(place.par).min(1 << 15) + place.par.saturating_sub(range.1).min(1 << 15);
    place.faults += if request.unique { u64::from(place.routes.max(1).ilog2()) } else { 0 };
    place.faults += if request.no_skips { 2 * place.skips } else { 0 };
    place.wishes = match (request.hardest, request.moves) {
        (true, _) => 2 * ((1 << 18) - place.par.min(1 << 18)),
        (false, None) => 4 * place.skips + request.pleasant_par().saturating_sub(place.par),
        (false, Some(_)) => 4 * place.skips,
    };
}
