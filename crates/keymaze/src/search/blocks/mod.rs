//! Search among blocks: a solver for Sokoban, and the dead squares that any search can prune by.

mod best_route;
mod bidirectional_bfs;
mod bitboard;
mod pair_table;
pub(super) mod sokoban;
mod warehouse;
