//! Shortest paths over floor, where every move is one step that can be taken back.

mod bitboard_bfs;
pub(super) mod bucket_a_star;
pub(super) mod bucket_dijkstra;
pub(super) mod maze;
pub(super) mod shut_doors;
