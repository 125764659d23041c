//! Softlocks without a count, in any level.
//!
//! A *region* is the cells between which a walker can go to and fro without changing a fact. Its states all lead to each
//! other, so they are all softlocks or none is.
//!
//! | file | job |
//! | --- | --- |
//! | `graph` | the regions that have been met, and the moves between them |
//! | `softlock` | the search for a region that leads to no win, near the start first |
//! | `errands` | a proof that there is none, which need not tell apart the orders of pickups |

mod errands;
mod graph;
mod softlock;
#[cfg(test)]
mod tests;

pub(super) use softlock::find_softlock;
