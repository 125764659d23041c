//! Contest problems: the output that a judge expects, and a checker for a contestant's.

mod grade;
mod judge;
mod lurd;
mod path;

pub use grade::{Grade, Grader};
pub use judge::judge;
pub use lurd::lurd;
