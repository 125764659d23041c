//! The map as a graph: what can be worked out of a level without visiting its states.
//!
//! | file | job |
//! | --- | --- |
//! | `fixed_moves` | the moves that no fact affects, and the ports at which they end |
//! | `paths`, `trips` | shortest runs of those moves |
//! | `zones` | their strongly connected components |
//! | `dead_ends` | the parts of plain floor that lie on no loop |
//! | `reachability` | what can be reached, where some ways need things that lie along others |
//! | `visited`, `bfs`, `branchless_vec` | search over plain floor, in a byte a cell |
//! | `adjacency` | edges by their node, and a plain flood fill |

mod adjacency;
pub(crate) mod bfs;
pub(crate) mod branchless_vec;
mod dead_ends;
mod fixed_moves;
mod paths;
mod reachability;
mod trips;
pub(crate) mod visited;
mod zones;

pub(crate) use adjacency::{Adjacency, flood_fill};
pub(crate) use dead_ends::{Branches, Floor};
pub(crate) use fixed_moves::{Approach, FixedMoves, Leg, Ports};
pub(crate) use paths::Paths;
pub(crate) use reachability::{DoorGraph, Need, Reachability, Trials, needs};
pub(crate) use trips::Trips;
pub(crate) use zones::Zones;
