//! Which solver ran, and what the work took.

use std::fmt;

use serde::{Serialize, Serializer};

/// The solvers, from the most special to the most general. A level gets the first that suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// Floor with nothing to collect or open.
    Maze,
    /// The same floor, for the least cost.
    CostMaze,
    /// Floor with as many blocks as targets.
    Sokoban,
    /// The guided searches that run beside that one, where they finish first.
    GuidedSokoban,
    /// Breadth-first search in about a byte a state.
    CompactBfs,
    /// Many pickups, with nothing to open.
    LongTour,
    /// Open rooms with a few keys.
    FewKeys,
    /// Floor with keys, doors and gems.
    KeyOrder,
    /// Pickups on ice, with nothing to open.
    SlideTour,
    /// Any mix of pickups, barriers, switches, ice and jumps.
    Mixed,
    /// Solid walkers on ice, of which one must leave.
    Robots,
    /// Every level.
    General,
}

impl Solver {
    /// All of them, in order.
    pub const ALL: [Solver; 12] = {
        use Solver::*;
        [
            Maze,
            CostMaze,
            Sokoban,
            GuidedSokoban,
            CompactBfs,
            LongTour,
            FewKeys,
            KeyOrder,
            SlideTour,
            Mixed,
            Robots,
            General,
        ]
    };
}

/// As `key-order`.
impl fmt::Display for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Solver::Maze => "maze",
            Solver::CostMaze => "cost-maze",
            Solver::Sokoban => "sokoban",
            Solver::GuidedSokoban => "guided-sokoban",
            Solver::CompactBfs => "compact-bfs",
            Solver::LongTour => "long-tour",
            Solver::FewKeys => "few-keys",
            Solver::KeyOrder => "key-order",
            Solver::SlideTour => "slide-tour",
            Solver::Mixed => "mixed",
            Solver::Robots => "robots",
            Solver::General => "general",
        })
    }
}

impl Serialize for Solver {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a search stands, from [`Limits::with_progress`](crate::Limits::with_progress).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What the next two count, such as `moves`. It is empty while the work is no search for a route.
    pub unit: &'static str,
    /// No route has less.
    pub lower_bound: u64,
    /// The best route so far has this much.
    pub best_found: Option<u64>,
    /// The bytes in use.
    pub memory: usize,
}

/// What a piece of work took, from [`Stats::measure`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The solver of the first search for a route. `None` where the answer needed none.
    pub solver: Option<Solver>,
    /// The states that all the searches visited. A fast solver's state stands for many of the level's own.
    pub states: u64,
    /// By the clock.
    pub seconds: f64,
    /// The most bytes that the searches held at once, with their level.
    pub memory: usize,
}
