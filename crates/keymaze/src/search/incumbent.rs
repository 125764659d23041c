//! What is wanted of a solver, and what it has established so far, to report should a limit end it.

use crate::level::{Objective, Ties};
use crate::limits::{Budget, Stop};
use crate::play::Move;

/// What the caller wants of a search. The default is a best route, with no word of progress.
#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    /// What the search counts, where its progress is to be shown.
    pub shown: Option<Objective>,
    /// Where the question is only whether some route costs at most this. Once that is known, the search ends with
    /// [`Stop::Effort`].
    pub enough: Option<u64>,
    pub ties: Ties,
}

impl Aim {
    pub const ANY_ROUTE: Aim = Aim { shown: None, enough: Some(u64::MAX), ties: Ties::Any };

    pub fn takes_any_route(self) -> bool {
        self.enough == Some(u64::MAX)
    }

    pub fn note_bound(self, lower_bound: u64, budget: &Budget) -> Result<(), Stop> {
        if let Some(objective) = self.shown {
            budget.note_progress(objective.word(), |progress| {
                progress.lower_bound = progress.lower_bound.max(lower_bound)
            });
        }
        if self.enough.is_some_and(|enough| lower_bound > enough) { Err(Stop::Effort) } else { Ok(()) }
    }

    pub fn note_win(self, cost: u64, budget: &Budget) -> Result<(), Stop> {
        if let Some(objective) = self.shown {
            budget.note_progress(objective.word(), |progress| progress.best_found = Some(cost));
        }
        if self.enough.is_some_and(|enough| cost <= enough) { Err(Stop::Effort) } else { Ok(()) }
    }
}

#[derive(Default)]
pub(super) struct Incumbent {
    pub aim: Aim,
    pub lower_bound: u64,
    /// The best winning route so far.
    pub route: Option<Vec<Move>>,
}

impl Incumbent {
    pub fn new(aim: Aim) -> Self {
        Incumbent { aim, ..Incumbent::default() }
    }

    pub fn raise(&mut self, lower_bound: u64, budget: &Budget) -> Result<(), Stop> {
        self.lower_bound = self.lower_bound.max(lower_bound);
        self.aim.note_bound(self.lower_bound, budget)
    }

    /// Takes the result of a search. Where that `ended` in a proof, returns its route. Where a limit
    /// ended it, keeps its route and its bound, and returns the limit.
    pub fn settle(
        &mut self,
        ended: Result<(), Stop>,
        lower_bound: u64,
        route: Result<Option<Vec<Move>>, Stop>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        self.lower_bound = self.lower_bound.max(lower_bound);
        match ended {
            Ok(()) => route,
            Err(stop) => {
                self.route = route.unwrap_or_default().or(self.route.take());
                Err(stop)
            }
        }
    }
}
