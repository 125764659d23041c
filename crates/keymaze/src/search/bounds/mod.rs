//! Lower bounds on the cost that is left, to guide A*.

pub(super) mod lagrangian;
pub(super) mod precedence;
pub(super) mod tour;
pub(super) mod tree;
mod union_table;
