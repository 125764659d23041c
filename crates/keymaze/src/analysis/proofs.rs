//! The figures that can be proved without counting a level's states.

use super::counting::has_few_states;
use super::figures::Figures;
use super::regions;
use super::skips::{Skip, UsedTiles, skippables};
use super::zoned::{self, Saturation, find_softlock, route_without};
use crate::error::Error;
use crate::level::{Edge, Goal, Kind, Level, Objective, Ties};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Route};
use crate::search::unsolvable::Unsolvable;
use crate::search::{Reason, Verdict, best_within, solve_with_ties_within, solve_within};

/// The work, a few seconds of it, after which the proofs are given up.
const PROOF_EFFORT: usize = 1 << 29;

/// Each crumbling cell may double the places that the proofs by zones visit.
const MAX_CRUMBLING_CELLS: usize = 10;

/// The work that a solver gets to say why a level cannot be won, once that is known.
const REASON_EFFORT: usize = 1 << 22;

/// What to prove besides whether the level can be won.
#[derive(Clone, Copy)]
pub(super) struct Questions {
    pub softlocks: bool,
    pub skips: bool,
    pub unreachable: bool,
}

impl Questions {
    pub const ALL: Questions = Questions { softlocks: true, skips: true, unreachable: true };
}

impl Figures {
    /// As much as can be proved within a share of `budget`. Where zones do not suit the level, that is
    /// only whether it can be won and has a softlock, and nothing if its states are sure to be few.
    pub(super) fn proved(game: Game<'_>, questions: Questions, budget: &Budget) -> Figures {
        let mut figures = Figures::default();
        // What a limit cuts short stays unknown.
        if zoned::suits(&game) && game.grid.marks_of(Kind::Crumble).nth(MAX_CRUMBLING_CELLS).is_none() {
            let _ = figures.prove(game, questions, &budget.side_task(PROOF_EFFORT));
        }
        let is_open = questions.softlocks && figures.softlock_free.is_none();
        if is_open && !has_few_states(&game) {
            let _ = figures.prove_by_regions(game, &budget.side_task(PROOF_EFFORT));
        }
        figures
    }

    pub(super) fn prove_by_regions(&mut self, game: Game<'_>, budget: &Budget) -> Result<(), Error> {
        if best_within(game.level, Objective::None, budget)?.is_none() {
            self.note_unsolvable(game.level);
            return Ok(());
        }
        self.solvable = Some(true);
        budget.charge(game.level.heap_size())?;
        self.note_softlock(if game.is_won_at_start() { None } else { regions::find_softlock(game, budget)? });
        Ok(())
    }

    fn note_softlock(&mut self, route: Option<Route>) {
        (self.softlock_free, self.softlocks) = (Some(route.is_none()), route.is_none().then_some(0));
        self.softlock_route = route;
    }

    pub(super) fn prove(
        &mut self,
        game: Game<'_>,
        questions: Questions,
        budget: &Budget,
    ) -> Result<(), Stop> {
        budget.charge(game.level.heap_size())?;
        let search = &mut Saturation::new(game, budget)?;
        let is_solvable = search.can_win_without(&[])?;
        self.solvable = Some(is_solvable);
        if !is_solvable {
            self.note_unsolvable(game.level);
        }
        if questions.unreachable || !is_solvable {
            self.unreachable = Some(search.unreachable()?);
        }
        if questions.softlocks && is_solvable {
            self.note_softlock(find_softlock(search)?);
        }
        if questions.skips && is_solvable {
            self.skips = Some(skips(game, search, budget)?);
        }
        Ok(())
    }

    /// The bytes that it takes until it is reported.
    pub(super) fn reported_size(&self) -> usize {
        let route = self.softlock_route.as_ref().map_or(0, |route| 4 * size_of_val(route.moves()));
        route + self.skips.iter().flatten().map(Skip::reported_size).sum::<usize>()
    }

    /// Solves the level, and breaks no ties. Where it is known that no route wins, that takes only a moment.
    pub(super) fn verdict(
        &self,
        level: &Level,
        objective: Objective,
        budget: &Budget,
    ) -> Result<Verdict, Error> {
        if self.solvable != Some(false) {
            return budget.showing_progress(|| solve_with_ties_within(level, objective, Ties::Any, budget));
        }
        Ok(match solve_within(level, objective, &budget.side_task(REASON_EFFORT))? {
            Verdict::Limit(_) => Verdict::Unsolvable(Reason::new(level, self.plainest_proof(level))),
            verdict => verdict,
        })
    }

    /// Adds what a solver has found.
    pub(super) fn note(&mut self, verdict: &Verdict, game: Game<'_>, budget: &Budget) {
        match verdict {
            Verdict::Solved(best) => {
                self.solvable = Some(true);
                // The skips keep their own routes if a limit comes first.
                let _ = self.skip_at_par(&best.route, game, budget);
            }
            Verdict::Unsolvable(_) => self.note_unsolvable(game.level),
            Verdict::Limit(partial) => {
                self.solvable = self.solvable.or(partial.best_found.as_ref().map(|_| true))
            }
        }
    }

    fn note_unsolvable(&mut self, level: &Level) {
        (self.solvable, self.softlock_free, self.optimal_solutions) = (Some(false), Some(false), Some(0));
        (self.softlock_route, self.skips) = (Some(Route::new(Vec::new(), level.rules())), Some(Vec::new()));
    }

    /// Gives the `best` route to each skip that it shows.
    fn skip_at_par(&mut self, best: &Route, game: Game<'_>, budget: &Budget) -> Result<(), Stop> {
        let Some(skips) = self.skips.as_mut().filter(|skips| !skips.is_empty()) else { return Ok(()) };
        let used = UsedTiles::of(game, best, budget)?;
        for skip in skips {
            let spots: Vec<_> = skip.positions.iter().filter_map(|&at| game.grid.spot(at)).collect();
            if used.avoids(&spots) {
                skip.route.clone_from(best);
            }
        }
        Ok(())
    }

    /// Why no route wins, as far as what is out of reach tells.
    fn plainest_proof(&self, level: &Level) -> Unsolvable {
        let (grid, things, rules) = (&level.grid, &level.things, level.rules());
        let missed = self.unreachable.as_deref().unwrap_or_default();
        let is_missed = |spot| missed.binary_search(&grid.position(spot)).is_ok();
        let item = things.first_missed(|thing| is_missed(things.spot(thing)));
        let needs_exit = rules.goal == Goal::Exit && rules.edge != Edge::Exit;
        match item {
            Some(item) => Unsolvable::ItemUnreachable { item, door: None },
            None if needs_exit && !grid.has(Kind::Exit) => Unsolvable::NoExit,
            None if needs_exit && grid.marks_of(Kind::Exit).all(|exit| is_missed(exit.spot)) => {
                Unsolvable::ExitUnreachable { door: None }
            }
            None => Unsolvable::NoOrder,
        }
    }
}

/// One route serves every skip that it shows.
fn skips(game: Game<'_>, search: &mut Saturation<'_>, budget: &Budget) -> Result<Vec<Skip>, Stop> {
    let (mut skips, mut routes) = (Vec::new(), Vec::<(Route, UsedTiles)>::new());
    for spots in skippables(game.grid, budget)? {
        budget.work(routes.len())?;
        let route = match routes.iter().find(|(_, used)| used.avoids(&spots)) {
            Some((route, _)) => route.clone(),
            None if search.can_win_without(&spots)? => {
                let route = route_without(search, &spots)?;
                routes.push((route.clone(), UsedTiles::of(game, &route, budget)?));
                route
            }
            None => continue,
        };
        skips.push(Skip::new(game.grid, &spots, route, budget)?);
    }
    Ok(skips)
}
