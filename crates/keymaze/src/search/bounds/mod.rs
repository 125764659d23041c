//! Lower bounds on the cost that is left, to guide A*.

pub(super) mod distances;
pub(super) mod estimate;
pub(super) mod lagrangian;
pub(super) mod landmarks;
pub(super) mod matching;
pub(super) mod precedence;
pub(super) mod relaxation;
pub(super) mod tour;
pub(super) mod tree;
mod union_table;
