//! The guided searches of one level, taking turns.
//!
//! | search | runs | for |
//! | --- | --- | --- |
//! | [`FeatureSearch`] | until there is a route | some route |
//! | [`FewestPushes`] | for the fewest pushes | their proof |
//! | [`FeatureSearch`], capped at that one's bound | beside it | a route that meets the bound, which is mostly the harder part |
//! | [`FewestMoves`] | for the fewest moves, or to break ties | their proof |
//!
//! Turns are measured in work, never by the clock, so the same search always wins.

use super::bidirectional_bfs::Unit;
use super::feature_search::FeatureSearch;
use super::fewest_moves::FewestMoves;
use super::fewest_pushes::FewestPushes;
use super::guide::Guide;
use super::trail::{Outcome, Win};
use crate::level::{Direction, Ties};
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::search::incumbent::Incumbent;

/// A best route, or `None` where there is none.
pub(super) type Proof = Option<Vec<Direction>>;

pub(super) struct Guided<'a, const N: usize> {
    guide: Guide<'a, N>,
    unit: Unit,
    for_any_route: Option<FeatureSearch<N>>,
    for_pushes: Option<(FewestPushes<N>, FeatureSearch<N>)>,
    for_moves: Option<FewestMoves<N>>,
}

/// Takes steps until one ends the search, or a turn's work is done.
fn turn(budget: &Budget, mut step: impl FnMut() -> Result<Outcome, Stop>) -> Result<Outcome, Stop> {
    const WORK: usize = 1 << 15;
    let end = budget.work_done() + WORK;
    loop {
        let outcome = step()?;
        if !matches!(outcome, Outcome::Open) || budget.work_done() >= end {
            return Ok(outcome);
        }
    }
}

impl<'a, const N: usize> Guided<'a, N> {
    pub fn new(
        mut guide: Guide<'a, N>,
        unit: Unit,
        budget: &Budget,
        incumbent: &mut Incumbent,
    ) -> Result<Self, Stop> {
        incumbent.raise(guide.first_bound.into(), budget)?;
        let (mut for_any_route, mut for_pushes, mut for_moves) = (None, None, None);
        // The search for some route begins with a push.
        let warehouse = guide.pruning.warehouse;
        if incumbent.route.is_none() && !warehouse.is_won(warehouse.start()) {
            for_any_route = Some(FeatureSearch::new(&mut guide, None, budget)?);
        }
        match unit {
            Unit::Move if incumbent.aim.takes_any_route() && for_any_route.is_some() => {}
            Unit::Move => for_moves = Some(FewestMoves::new(&guide, None, budget)?),
            Unit::Push => {
                let (a_star, cap) = (FewestPushes::new(&guide, budget)?, Some(guide.first_bound));
                for_pushes = Some((a_star, FeatureSearch::new(&mut guide, cap, budget)?));
            }
        }
        Ok(Guided { guide, unit, for_any_route, for_pushes, for_moves })
    }

    /// Gives each search one turn, and then the proof if there is one.
    pub fn advance(&mut self, budget: &Budget, incumbent: &mut Incumbent) -> Result<Option<Proof>, Stop> {
        let guide = &mut self.guide;
        // The bound counts pushes and ignores walking, so for the fewest moves a sharper one costs more than it saves.
        if self.unit == Unit::Push && !incumbent.aim.takes_any_route() {
            guide.sharpen(budget)?;
        }
        if let Some(search) = &mut self.for_any_route {
            match turn(budget, || search.step(guide, budget))? {
                Outcome::Open => {}
                Outcome::Won(win) => self.keep(&win, budget, incumbent)?,
                Outcome::Exhausted => return Ok(Some(None)),
            }
        }
        match self.advance_pushes(budget, incumbent)? {
            Outcome::Open => {}
            Outcome::Won(win) if incumbent.aim.ties == Ties::Any => return Ok(Some(Some(win.moves))),
            Outcome::Won(win) => {
                self.keep(&win, budget, incumbent)?;
                self.for_pushes = None;
                self.for_moves = Some(FewestMoves::new(&self.guide, Some(win.pushes), budget)?);
            }
            Outcome::Exhausted => return Ok(Some(None)),
        }
        let Some(search) = &mut self.for_moves else { return Ok(None) };
        match turn(budget, || search.step(&mut self.guide, budget))? {
            Outcome::Open if self.unit == Unit::Move => {
                incumbent.raise(search.lower_bound.into(), budget).map(|()| None)
            }
            Outcome::Open => Ok(None),
            Outcome::Won(win) => Ok(Some(Some(win.moves))),
            Outcome::Exhausted => Ok(Some(None)),
        }
    }

    /// A win here has the fewest pushes.
    fn advance_pushes(&mut self, budget: &Budget, incumbent: &mut Incumbent) -> Result<Outcome, Stop> {
        let (Some((a_star, capped)), guide) = (&mut self.for_pushes, &mut self.guide) else {
            return Ok(Outcome::Open);
        };
        let outcome = turn(budget, || a_star.step(guide, budget))?;
        incumbent.raise(a_star.lower_bound.into(), budget)?;
        if !matches!(outcome, Outcome::Open) {
            return Ok(outcome);
        }
        if capped.cap != Some(a_star.lower_bound) {
            capped.restart(guide, Some(a_star.lower_bound), budget)?;
        }
        Ok(match turn(budget, || capped.step(guide, budget))? {
            Outcome::Exhausted => Outcome::Open,
            outcome => outcome,
        })
    }

    fn keep(&mut self, win: &Win, budget: &Budget, incumbent: &mut Incumbent) -> Result<(), Stop> {
        self.for_any_route = None;
        incumbent.route = Some(win.moves.iter().copied().map(Move::from).collect());
        incumbent.aim.note_win(
            if self.unit == Unit::Push { win.pushes.into() } else { win.moves.len() as u64 },
            budget,
        )
    }
}
