//! The [`Relaxation`] of any level: a waypoint for each pose of the walker, and an arc for each step that the
//! [`Playfield`] allows.
//!
//! What blocks must do enters it as further things, called *tokens*. A push into a *socket*, which is a target or a
//! hole, gives that socket's token, by a waypoint of its own beside the way. The goal needs the tokens of the targets,
//! and a hole can be crossed with its own. So sockets become landmarks as pickups do. The token of a name's plates is
//! held from the start, and serves only to ask what lies behind their gates.

use crate::bits::bits;
use crate::graph::{Approach, Need, Playfield, Pose, Reachability, needs, rests_when_stopped, step};
use crate::level::{Direction, Edge, Feature, Goal, Held, Kind, Objective, Push, Spot, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, Tally};
use crate::search::a_star::Cost;
use crate::search::bounds::relaxation::{Arc, Relaxation, START, need_of, touched_at};
use crate::space::{Id, Interner};

/// Tokens take the bits that pickups and switches leave free, as far as those go.
pub(super) struct Tokens {
    /// The bits that are the level's own things.
    pub things: Held,
    pub sockets: Vec<(Spot, Held)>,
    /// By the index of their name.
    pub plates: Vec<(usize, Held)>,
}

impl Tokens {
    fn new(field: &Playfield<'_>) -> Self {
        let (game, grid) = (&field.game, field.game.grid);
        let things = grid.marks().iter().fold(0, |things, mark| things | touched_at(game, mark.spot));
        let mut free = bits(!things).map(|bit| 1 << bit);
        let holes = grid
            .marks_of(Kind::Hole)
            .map(|hole| hole.spot)
            .filter(|&hole| game.is_changed(hole, &field.changing));
        let bare_targets =
            game.level.wiring.targets.iter().copied().filter(|target| !grid.blocks().contains(target));
        let sockets = holes.chain(bare_targets.filter(|_| is_stepwise(game))).zip(&mut free).collect();
        let names = (0..grid.names().len()).filter(|&name| !game.level.wiring.plates(name).is_empty());
        Tokens { things, sockets, plates: names.zip(free).collect() }
    }

    /// The things and the sockets' tokens that stand for these facts.
    pub fn held(&self, game: &Game<'_>, facts: &impl Facts) -> Held {
        let is_met = |socket: Spot| {
            if game.grid.cell(socket).kind() == Kind::Hole {
                game.is_changed(socket, facts)
            } else {
                facts.has_block(socket)
            }
        };
        let met = self.sockets.iter().filter(|&&(socket, _)| is_met(socket));
        met.fold(facts.as_held() & self.things, |held, (_, token)| held | token)
    }

    pub fn of_socket(&self, spot: Spot) -> Held {
        self.sockets.iter().find(|socket| socket.0 == spot).map_or(0, |socket| socket.1)
    }

    fn of_plates(&self, name: usize) -> Held {
        self.plates.iter().find(|plates| plates.0 == name).map_or(0, |plates| plates.1)
    }
}

/// Whether each push is a move of its own by the only walker, and takes one block one cell.
pub(super) fn is_stepwise(game: &Game<'_>) -> bool {
    let has_any =
        [Feature::Ice, Feature::Chains, Feature::SeveralWalkers].into_iter().any(|it| game.contents.has(it));
    !has_any && !game.level.has_slides()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Waypoint {
    Walker(Pose),
    /// The walker has just earned this token, and is then in this pose.
    Delivery(Held, Pose),
    PastEdge,
}

pub(super) struct RelaxedLevel<'a> {
    pub relaxation: Relaxation<'a>,
    pub tokens: Tokens,
    /// The waypoint of each pose at rest, at its [`rest_index`].
    rests: Vec<Option<Id>>,
    spots: usize,
}

/// Spots for no chosen direction, and then spots for each.
#[inline]
fn rest_index(spots: usize, at: Spot, chosen: Option<Direction>) -> usize {
    chosen.map_or(0, |direction| (1 + direction as usize) * spots) + at as usize
}

impl<'a> RelaxedLevel<'a> {
    /// Its arcs leave out what kicks and pushes count as such.
    pub fn new(field: &Playfield<'_>, objective: Objective, budget: &'a Budget) -> Result<Self, Stop> {
        let (game, tokens) = (&field.game, Tokens::new(field));
        let mut graph = Graph {
            field,
            objective,
            tokens: &tokens,
            budget,
            waypoints: Interner::default(),
            arcs: Vec::new(),
        };
        graph.build()?;
        let Graph { waypoints, arcs, .. } = graph;

        let spots = game.grid.bytes().len();
        let layers = if objective == Objective::Turns { 1 + game.rules.moves().len() } else { 1 };
        let (mut rests, mut gives) =
            (budget.filled(None, spots * layers)?, budget.filled(0, waypoints.len())?);
        let mut finishes = Vec::new();
        for (id, &waypoint) in (0..).zip(waypoints.keys()) {
            budget.work(2)?;
            let can_end = match waypoint {
                Waypoint::Walker(Pose { at, sliding, chosen }) => {
                    if game.grid.cell(at).kind().is_listed() {
                        gives[id as usize] = touched_at(game, at);
                    }
                    if sliding.is_none() {
                        rests[rest_index(spots, at, chosen)] = Some(id);
                    }
                    (sliding.is_none() || game.rules.finish == Trigger::Touch)
                        && (game.rules.goal == Goal::Collect || game.grid.cell(at).kind() == Kind::Exit)
                }
                Waypoint::Delivery(token, _) => {
                    gives[id as usize] = token;
                    false
                }
                Waypoint::PastEdge => true,
            };
            if can_end {
                budget.push(&mut finishes, id)?;
            }
        }
        budget.refund(waypoints.heap_size());

        let mut relaxation = Relaxation::new(game, arcs, gives, finishes, budget)?;
        relaxation.held =
            tokens.plates.iter().fold(relaxation.held & tokens.things, |held, plates| held | plates.1);
        let targets: Held = game.level.wiring.targets.iter().map(|&target| tokens.of_socket(target)).sum();
        relaxation.goal.push(Need { things: targets, count: targets.count_ones() });
        Ok(RelaxedLevel { relaxation, tokens, rests, spots })
    }

    /// For each spot, the things and tokens without which the walker never rests there.
    pub fn needs_by_spot(&self, reach: &Reachability, budget: &Budget) -> Result<Vec<Held>, Stop> {
        let mut by_spot = budget.filled(Held::MAX, self.spots)?;
        for (index, rest) in self.rests.iter().enumerate() {
            by_spot[index % self.spots] &= rest.map_or(Held::MAX, |rest| needs(reach.entered[rest as usize]));
        }
        Ok(by_spot)
    }

    /// The waypoint of a walker at rest. Every state that play can reach has one.
    #[inline]
    pub fn rest(&self, at: Spot, chosen: Option<Direction>) -> Option<Id> {
        self.rests[rest_index(self.spots, at, chosen)]
    }

    /// The same, whichever direction was chosen last.
    #[inline]
    pub fn any_rest(&self, at: Spot) -> Option<Id> {
        self.rests[at as usize..].iter().step_by(self.spots).find_map(|&rest| rest)
    }
}

struct Graph<'a> {
    field: &'a Playfield<'a>,
    objective: Objective,
    tokens: &'a Tokens,
    budget: &'a Budget,
    waypoints: Interner<Waypoint>,
    arcs: Vec<Arc>,
}

impl Graph<'_> {
    fn build(&mut self) -> Result<(), Stop> {
        let game = self.field.game;
        let resting = |at: Spot| Pose { at, sliding: None, chosen: None };
        self.waypoints.insert(Waypoint::Walker(resting(game.start())), (), self.budget)?;
        for &other in &game.level.starts[1..] {
            self.link(START, Waypoint::Walker(resting(other)), Cost::default(), Need::default())?;
        }
        // Where a hole can be filled from afar, its token is to be had for nothing.
        for &(_, token) in self.tokens.sockets.iter().filter(|_| !is_stepwise(&game)) {
            self.link(
                START,
                Waypoint::Delivery(token, resting(game.start())),
                Cost::default(),
                Need::default(),
            )?;
        }
        let mut from = START;
        while (from as usize) < self.waypoints.len() {
            match *self.waypoints.key(from) {
                Waypoint::Walker(pose @ Pose { sliding: Some(heading), .. }) => {
                    self.add_steps(from, pose, heading)?
                }
                Waypoint::Walker(pose) if game.can_leave(pose.at) => {
                    game.rules.moves().iter().try_for_each(|&heading| self.add_steps(from, pose, heading))?;
                }
                Waypoint::Delivery(_, pose) => {
                    self.link(from, Waypoint::Walker(pose), Cost::default(), Need::default())?
                }
                Waypoint::Walker(_) | Waypoint::PastEdge => {}
            }
            from += 1;
        }
        Ok(())
    }

    fn add_steps(&mut self, from: Id, pose: Pose, heading: Direction) -> Result<(), Stop> {
        let (field, game, objective) = (self.field, &self.field.game, self.objective);
        let (at, has_moved, next) = (pose.at, pose.sliding.is_some(), game.ahead(pose.at, heading));
        let is_turn = pose.chosen.is_some_and(|chosen| chosen != heading);
        let (chosen, to_begin) = match has_moved {
            true => (pose.chosen, Cost::default()),
            false => ((objective == Objective::Turns).then_some(heading), Cost::of_move(objective, is_turn)),
        };
        let (free, resting) = (Need::default(), |at: Spot| Pose { at, sliding: None, chosen });
        self.budget.work(8)?;

        if game.rules.edge == Edge::Exit && field.faces_edge(at, heading) {
            self.link(from, Waypoint::PastEdge, to_begin, free)?;
        }
        let may_stay_on_portal = game.contents.has(Feature::SolidWalkers) && game.level.far_end(at).is_some();
        if has_moved && (field.may_be_taken(next) || may_stay_on_portal) {
            rests_when_stopped(game, at).try_for_each(|rest| {
                self.link(from, Waypoint::Walker(resting(rest)), Cost::default(), free)
            })?;
        }
        let may_push = !has_moved && field.at(next).block_leaves.has(heading);
        let token =
            if may_push && is_stepwise(game) { self.tokens.of_socket(game.ahead(next, heading)) } else { 0 };
        let is_kick = game.rules.push == Push::Kick;
        if may_push && is_kick {
            self.arrive(from, resting(at), token, Cost(is_turn.into(), 0), free)?;
        } else if may_push && is_stepwise(game) && !game.grid.cell(next).holds() {
            // The push may win before the cell gives way.
            let entered = Tally { cost: game.grid.cost(next).into(), ..Tally::ONE_CELL };
            self.arrive(from, resting(next), token, to_begin + Cost(entered.of(objective), 0), free)?;
        }
        if field.at(next).is_jammed() {
            return Ok(());
        }

        let mut reached_freely = None;
        for situation in field.situations(next) {
            let Some((arrival, _)) = step(game, Approach { at, heading, has_moved }, chosen, situation.facts)
            else {
                continue;
            };
            let holding = |token: Held| Need { things: token, count: token.count_ones() };
            let need = match (situation.needs_things, situation.needs_plates) {
                _ if reached_freely == Some(arrival.pose) => continue,
                (true, _) if game.grid.cell(next).kind() == Kind::Hole => {
                    holding(self.tokens.of_socket(next))
                }
                (true, _) => need_of(game, next),
                (false, true) => holding(self.tokens.of_plates(game.grid.name_at(next))),
                (false, false) => {
                    reached_freely = Some(arrival.pose);
                    free
                }
            };
            let cost = to_begin + Cost(arrival.entered.of(objective), 0);
            self.arrive(from, arrival.pose, if is_kick { 0 } else { token }, cost, need)?;
        }
        Ok(())
    }

    /// Adds an arc to a pose, and another by way of a delivery if the step may earn a `token`.
    fn arrive(&mut self, from: Id, to: Pose, token: Held, cost: Cost, need: Need) -> Result<(), Stop> {
        if token != 0 {
            self.link(from, Waypoint::Delivery(token, to), cost, need)?;
        }
        self.link(from, Waypoint::Walker(to), cost, need)
    }

    fn link(&mut self, from: Id, to: Waypoint, cost: Cost, need: Need) -> Result<(), Stop> {
        let to = self.waypoints.intern(to, (), self.budget)?;
        self.budget.push(&mut self.arcs, Arc { from, to, cost, need })
    }
}
