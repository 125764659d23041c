//! What a solver has established so far, to report should a limit end it.

use crate::limits::Stop;
use crate::play::Move;

#[derive(Default)]
pub(super) struct Incumbent {
    pub lower_bound: u64,
    /// The best winning route so far.
    pub route: Option<Vec<Move>>,
}

impl Incumbent {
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
                self.route = route.unwrap_or_default();
                Err(stop)
            }
        }
    }
}
