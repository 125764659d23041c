//! The general solver's estimate: at most the cost to win, from any state of any level.
//!
//! It is the greatest of these, each a lower bound by itself: a tour of the landmarks that are left; the way to finish,
//! with [`Detours`] for keys; a [`Haul`] of blocks to the targets and the holes that must be filled; and a haul to the
//! plates of each gate that stands in the way. A kick is a move in which the walker goes nowhere, so with kicks the first
//! two and the hauls add up. For several walkers, [`Teamwork`] takes the place of the first two.

use std::ops::Range;

use super::detours::Detours;
use super::frozen::frozen;
use super::haul::Haul;
use super::survey::{FINISH, Survey};
use super::teamwork::{Team, Teamwork, Workload};
use crate::graph::{CrumblingCuts, Playfield};
use crate::level::{AtExit, Direction, Feature, Kind, Objective, Spot};
use crate::limits::Stop;
use crate::play::{Facts, Game, State};
use crate::search::a_star::Cost;
use crate::search::bounds::distances::Distances;
use crate::search::bounds::estimate::Estimate;
use crate::search::refutation::out_of_reach;
use crate::space::{Departure, Id, Interner};

/// Whether it looks after each move for what crumbling cells have cut off. On a larger map that costs more than it saves.
pub(in crate::search) fn sees_cuts(game: &Game<'_>) -> bool {
    game.grid.bytes().len() <= 4096
}

pub(crate) struct Guide<'a> {
    survey: &'a Survey<'a>,
    /// One for each of the survey's distances.
    measures: Vec<Measure<'a>>,
    cuts: Option<CrumblingCuts<'a>>,
    /// The pushes that have been [tried](Self::is_jammed).
    jams: Interner<(Spot, Direction)>,
    is_tightened: bool,
    /// As last [prepared](Self::prepare): the landmarks that are left, the keys among them, and how many more pickups
    /// the goal needs.
    left: u64,
    keys_left: u64,
    missing: u64,
}

/// The bounds on one part of the cost.
struct Measure<'a> {
    distances: &'a Distances,
    estimate: Estimate<'a>,
    /// For each set of landmarks that has been left, where its part of `nexts` is: what `estimate` prepared for it.
    tours: Interner<u64, Range<usize>>,
    nexts: Vec<(usize, u64)>,
    tour: Range<usize>,
    detours: Option<Detours>,
    teamwork: Option<Teamwork<'a>>,
    to_sockets: Haul<'a>,
    /// For each of the survey's plates, with whether blocks can still press them all.
    to_plates: Vec<(Haul<'a>, bool)>,
}

impl<'a> Guide<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Result<Self, Stop> {
        let Survey { game, budget, field, landmarks, .. } = survey;
        let measure = |distances: &'a Distances| {
            let haul_to = |cells: &[Spot]| Haul::new(survey, distances.weight, cells.to_vec());
            let to_plates = survey.plates.iter().map(|plates| Ok((haul_to(&plates.cells)?, true)));
            Ok(Measure {
                distances,
                estimate: Estimate::new(distances, landmarks),
                tours: Interner::default(),
                nexts: Vec::new(),
                tour: 0..0,
                detours: None,
                teamwork: game.has_several_walkers().then(|| Teamwork::new(distances, landmarks)),
                to_sockets: haul_to(&survey.sockets)?,
                to_plates: to_plates.collect::<Result<_, Stop>>()?,
            })
        };
        let measures = survey.distances.iter().map(measure).collect::<Result<_, Stop>>()?;
        let cuts = if sees_cuts(game) { CrumblingCuts::new(*game, field, budget)? } else { None };
        Ok(Guide {
            survey,
            measures,
            cuts,
            jams: Interner::default(),
            is_tightened: false,
            left: 0,
            keys_left: 0,
            missing: 0,
        })
    }

    /// Works out all that holds for the whole of a state's walk, and says whether that leaves any hope.
    pub fn prepare(&mut self, state: &State) -> Result<bool, Stop> {
        let budget = self.survey.budget;
        if !self.prepare_all_but_tours(state)? {
            return Ok(false);
        }
        for measure in self.measures.iter_mut().filter(|measure| measure.teamwork.is_none()) {
            let tour = match measure.tours.find(&self.left) {
                Some(tour) => tour,
                None => {
                    budget.work(16 * self.left.count_ones() as usize)?;
                    measure.estimate.prepare(self.left, !0);
                    let first = measure.nexts.len();
                    budget.reserve(&mut measure.nexts, measure.estimate.next.len())?;
                    measure.nexts.extend(&measure.estimate.next);
                    measure.tours.insert(self.left, first..measure.nexts.len(), budget)?
                }
            };
            measure.tour = measure.tours.value(tour).clone();
        }
        Ok(true)
    }

    pub(in crate::search) fn estimate(
        &mut self,
        state: &State,
        chosen: Option<Direction>,
    ) -> Result<Cost, Stop> {
        Ok(match self.prepare(state)? {
            false => Cost::NEVER,
            true if self.survey.game.has_several_walkers() => self.of_team(state)?,
            true => self.at(state.at, chosen),
        })
    }

    /// The estimate for several walkers, in the state that was prepared for.
    fn of_team(&self, state: &State) -> Result<Cost, Stop> {
        let (Survey { game, objective, .. }, team) = (self.survey, self.team(state)?);
        let bound = |measure: &Measure<'_>| {
            let team = team.as_ref()?;
            let Workload { total, longest } = measure.teamwork.as_ref()?.workload(team, self.left)?;
            let total = self.with_haul(total, measure.to_sockets.at(state.at));
            let counts_moves = *objective == Objective::Moves || measure.distances.weight.moves > 0;
            Some(match objective {
                _ if counts_moves && game.contents.has(Feature::Tilts) => {
                    longest.max(total.div_ceil(team.len() as u64))
                }
                // One turn may serve them all, and another walker may have made the first.
                Objective::Turns if !counts_moves => longest.saturating_sub(1),
                _ => total,
            })
        };
        let takes_one_a_move = !game.level.has_slides() && !game.contents.has(Feature::Tilts);
        Ok(self.cost(bound, if takes_one_a_move { self.missing } else { 0 }))
    }

    fn team(&self, state: &State) -> Result<Option<Team>, Stop> {
        let Survey { game, level, budget, .. } = self.survey;
        let (walkers, landmarks) = (game.level.starts.len(), self.left.count_ones() as usize);
        budget.work((walkers + landmarks) * (landmarks + 2) / 2)?;
        let member = |(walker, at): (usize, Spot)| {
            Some((level.any_rest(at)?, game.level.at_exit[walker] == AtExit::Leave))
        };
        Ok(state.present().map(member).collect())
    }

    #[inline]
    fn with_haul(&self, walking: u64, haul: u64) -> u64 {
        if self.survey.game.contents.has(Feature::Kicks) { walking + haul } else { walking.max(haul) }
    }

    /// The cost that has the `bound` of each measure as a part.
    #[inline]
    fn cost(&self, bound: impl Fn(&Measure<'a>) -> Option<u64>, least_moves: u64) -> Cost {
        let cost = match self.measures.as_slice() {
            [of_objective, of_moves] => bound(of_objective)
                .zip(bound(of_moves))
                .map(|(objective, moves)| Cost(objective + self.keys_left, moves.max(least_moves))),
            measures => bound(&measures[0]).map(|moves| Cost(moves.max(least_moves), 0)),
        };
        cost.unwrap_or(Cost::NEVER)
    }

    /// The estimate for the only walker `at` a cell, in the walk that was prepared for. `chosen` is the direction of the
    /// latest move, where turns are counted.
    #[inline]
    pub(in crate::search) fn at(&self, at: Spot, chosen: Option<Direction>) -> Cost {
        let game = &self.survey.game;
        let bound = |measure: &Measure<'_>| {
            let waypoint = self.survey.level.rest(at, chosen)?;
            let (detour, haul) = self.detour_and_haul(measure, at, waypoint)?;
            let tour =
                measure.distances.by_way_of(waypoint, &measure.nexts[measure.tour.clone()])?.max(detour);
            Some(self.with_haul(tour, haul))
        };
        self.cost(bound, if game.level.has_slides() { 0 } else { self.missing })
    }

    /// A rank that falls with any progress, and takes less work than the estimate. It is no bound, but `None` is a proof
    /// that there is no win.
    pub fn remoteness(&mut self, state: &State, chosen: Option<Direction>) -> Result<Option<u64>, Stop> {
        let has_hope = self.prepare_all_but_tours(state)?;
        let Survey { game, level, landmarks, .. } = self.survey;
        let team = if game.has_several_walkers() { self.team(state)? } else { None };
        let rank = || {
            let measure = self.measures.last()?;
            let walking = match &measure.teamwork {
                Some(teamwork) => teamwork.workload(team.as_ref()?, self.left)?.total,
                None => {
                    let waypoint = level.rest(state.at, chosen)?;
                    let (detour, haul) = self.detour_and_haul(measure, state.at, waypoint)?;
                    measure.distances.to_nearest(waypoint, self.left)?.max(detour) + haul
                }
            };
            // A pickup outweighs any walk to the next.
            let pickups =
                self.missing + u64::from((self.left & landmarks.among(level.tokens.things)).count_ones());
            Some(walking + 2 * measure.to_sockets.matched + pickups * game.grid.bytes().len() as u64)
        };
        Ok(has_hope.then(rank).flatten())
    }

    /// Whether crumbling cells leave no way to win after this move.
    #[inline]
    pub fn is_cut_off(&mut self, Departure { turnoff, outcome, to, .. }: &Departure) -> Result<bool, Stop> {
        let crumbles = |spot: Spot| self.survey.game.grid.cell(spot).kind() == Kind::Crumble;
        match &mut self.cuts {
            Some(cuts) if outcome.tally.cells > 1 || crumbles(turnoff.at) || crumbles(to.at) => {
                Ok(cuts.blockage(to.at, &to.facts)?.is_some())
            }
            _ => Ok(false),
        }
    }

    /// Whether the move has frozen a block so that the rest of the game is [refuted](out_of_reach). That takes a look at
    /// the whole map, so it is tried only once for each cell that the walker then stands on, and its direction.
    pub fn is_jammed(&mut self, Departure { direction, outcome, to, .. }: &Departure) -> Result<bool, Stop> {
        let Survey { game, field, budget, .. } = self.survey;
        if outcome.tally.pushes == 0
            || game.has_several_walkers()
            || self.jams.find(&(to.at, *direction)).is_some()
        {
            return Ok(false);
        }
        let ahead = game.ahead(to.at, *direction);
        let pushed = if game.contents.has(Feature::Kicks) { game.ahead(ahead, *direction) } else { ahead };
        if !to
            .facts
            .blocks()
            .binary_search(&pushed)
            .is_ok_and(|index| frozen(field, to.facts.blocks())[index])
        {
            return Ok(false);
        }
        self.jams.insert((to.at, *direction), (), budget)?;
        budget.scoped(|| Ok(out_of_reach(game, &Playfield::starting_from(*game, to, budget)?).is_some()))
    }

    /// Improves the bounds. `ceiling` is the cost of the best win so far.
    pub(in crate::search) fn tighten(&mut self, ceiling: Cost, rounds: usize) -> Result<(), Stop> {
        let is_first_time = !std::mem::replace(&mut self.is_tightened, true);
        let parts = self.measures.iter_mut().zip([ceiling.0, ceiling.1]);
        for (measure, part) in parts.filter(|(measure, _)| measure.teamwork.is_none()) {
            measure.estimate.tighten((ceiling != Cost::NEVER).then_some(part), rounds, self.survey.budget)?;
            measure.tours.clear();
            measure.nexts.clear();
            if is_first_time {
                measure.detours = Detours::new(self.survey, measure.distances.weight)?;
                measure.to_sockets.add_potentials()?;
                measure.to_plates.iter_mut().try_for_each(|(haul, _)| haul.add_potentials())?;
            }
        }
        Ok(())
    }

    fn prepare_all_but_tours(&mut self, state @ State { facts, .. }: &State) -> Result<bool, Stop> {
        let Survey { game, level, landmarks, .. } = self.survey;
        let (things, held) = (game.things, level.tokens.held(game, facts));
        self.left = landmarks.among(!held);
        if self.survey.objective == Objective::Keys {
            self.keys_left = landmarks.among(!held & things.all_keys.as_held()).count_ones().into();
        }
        let short_of_quota = things.gem_quota.saturating_sub(facts.count(things.gems));
        self.missing = (things.required.len() as u32 - facts.count(things.required) + short_of_quota).into();
        for measure in &mut self.measures {
            if !measure.to_sockets.prepare(state)? {
                return Ok(false);
            }
            for (haul, is_possible) in &mut measure.to_plates {
                *is_possible = haul.prepare(state)?;
            }
            measure.detours.iter_mut().for_each(|detours| detours.prepare(held));
        }
        Ok(true)
    }

    #[inline]
    fn detour_and_haul(&self, measure: &Measure<'_>, at: Spot, waypoint: Id) -> Option<(u64, u64)> {
        let mut haul = measure.to_sockets.at(at);
        for (plates, (to_plates, is_possible)) in self.survey.plates.iter().zip(&measure.to_plates) {
            if (u128::from(self.left) | FINISH) & !plates.reached_without[waypoint as usize] != 0 {
                haul = haul.max(is_possible.then(|| to_plates.at(at))?);
            }
        }
        Some((measure.detours.as_ref().map_or(Some(0), |detours| detours.at(waypoint))?, haul))
    }
}
