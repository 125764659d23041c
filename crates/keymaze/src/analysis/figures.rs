//! A level's figures, and what a way of counting them must give.

use super::skips::Skip;
use crate::level::Position;
use crate::limits::Stop;
use crate::play::Route;
use crate::space::Tie;

/// What is known of all the play that a level allows. `None` stands for unknown.
///
/// Counting the states gives every figure. Without a count some are often proved all the same, and their routes
/// then need not be shortest ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Whether any route wins.
    pub solvable: Option<bool>,
    /// The states that play can reach, the start included. Won and lost games are not states.
    pub states: Option<u64>,
    /// Those from which the goal can no longer be met.
    pub softlocks: Option<u64>,
    /// Whether there are none.
    pub softlock_free: Option<bool>,
    /// A route into one, if one is known. Its last move seals it; it is empty where the level is unsolvable.
    pub softlock_route: Option<Route>,
    /// The cells on which a walker can be stuck, in reading order. It is empty without a count.
    pub softlock_cells: Vec<SoftlockCell>,
    /// The winning routes with the fewest moves, counted up to 10^15.
    pub optimal_solutions: Option<u64>,
    /// Whether there are more than that.
    pub optimal_solutions_capped: bool,
    /// What a winning route can do without.
    pub skips: Option<Vec<Skip>>,
    /// The pickups and exits that no move ever enters, in reading order.
    pub unreachable: Option<Vec<Position>>,
}

/// A cell on which a walker can be stuck. Among several, only those count that must leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoftlockCell {
    /// The cell.
    pub position: Position,
    /// The softlocks at rest there.
    pub softlocks: u64,
    /// All the states at rest there.
    pub states: u64,
}

/// Best routes are counted up to here.
pub(crate) const MAX_COUNT: u64 = 1_000_000_000_000_000;

/// A source of [`Figures`], one at a time. After an error, it is of no more use.
pub(crate) trait FigureSource {
    fn states(&mut self) -> Result<u64, Stop>;

    fn softlocks(&mut self) -> Result<u64, Stop>;

    fn softlock_route(&mut self) -> Result<Option<Route>, Stop>;

    fn softlock_cells(&mut self) -> Result<Vec<SoftlockCell>, Stop>;

    /// How many best routes there are, or any number over [`MAX_COUNT`] where there are more than that.
    fn best_routes(&mut self) -> Result<u64, Stop>;

    /// One of them. The first and the last differ wherever there are two.
    fn best_route(&mut self, tie: Tie) -> Result<Route, Stop>;

    fn skips(&mut self) -> Result<Vec<Skip>, Stop>;

    fn unreachable(&mut self) -> Result<Vec<Position>, Stop>;

    fn every_figure(&mut self) -> Result<Figures, Stop> {
        let (states, best_routes, softlocks) = (self.states()?, self.best_routes()?, self.softlocks()?);
        Ok(Figures {
            solvable: Some(best_routes > 0),
            states: Some(states),
            softlocks: Some(softlocks),
            softlock_free: Some(softlocks == 0),
            softlock_route: self.softlock_route()?,
            softlock_cells: self.softlock_cells()?,
            optimal_solutions: Some(best_routes.min(MAX_COUNT)),
            optimal_solutions_capped: best_routes > MAX_COUNT,
            skips: Some(self.skips()?),
            unreachable: Some(self.unreachable()?),
        })
    }
}
