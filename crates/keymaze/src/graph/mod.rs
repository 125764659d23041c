//! The map as a graph: what can be worked out of a level without visiting its states.
//!
//! | file | job |
//! | --- | --- |
//! | `pose` | the walker between two steps |
//! | `joined_floor` | the cells with ground that are in one piece with a start |
//! | `playfield` | where the walker and the blocks might ever be, whatever a level contains |
//! | `cuts`, `crumbling_cuts` | the cells that are the only way to others; what it rules out that they crumble |
//! | `fixed_moves` | the moves that no fact affects, and the ports at which they end |
//! | `paths`, `trips` | shortest runs of those moves |
//! | `zones` | their strongly connected components |
//! | `dead_ends` | the parts of plain floor that lie on no loop |
//! | `reachability` | what can be reached, where some ways need things that lie along others |
//! | `visited`, `bfs`, `branchless_vec` | search over plain floor, in a byte a cell |
//! | `adjacency`, `components` | edges by their node, a plain flood fill, and the components of any such graph |

mod adjacency;
pub(crate) mod bfs;
pub(crate) mod branchless_vec;
mod components;
mod crumbling_cuts;
mod cuts;
mod dead_ends;
mod fixed_moves;
mod joined_floor;
mod paths;
mod playfield;
mod pose;
mod reachability;
mod trips;
pub(crate) mod visited;
mod zones;

pub(crate) use adjacency::{Adjacency, flood_fill};
pub(crate) use components::components;
pub(crate) use crumbling_cuts::{Blockage, CrumblingCuts};
pub(crate) use cuts::Cuts;
pub(crate) use dead_ends::{Branches, Floor};
pub(crate) use fixed_moves::{Approach, FixedMoves, Leg, Ports};
pub(crate) use joined_floor::joined_floor;
pub(crate) use paths::Paths;
pub(crate) use playfield::Playfield;
pub(crate) use pose::{Pose, rests_when_stopped, step};
pub(crate) use reachability::{DoorGraph, Need, Queue, Reachability, Trials, needs};
pub(crate) use trips::Trips;
pub(crate) use zones::Zones;
