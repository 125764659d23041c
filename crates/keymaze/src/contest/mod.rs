//! Contest problems: the output that a judge expects, a checker for a contestant's, and one for the input.

pub(crate) mod answer;
mod grade;
mod judge;
mod lurd;
mod path;
mod validate;

pub use grade::{Grade, Grader};
pub use judge::{judge, judge_case};
pub use lurd::lurd;
pub(crate) use validate::strict_description;
pub use validate::validate;
