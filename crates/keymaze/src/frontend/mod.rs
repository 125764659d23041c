//! What only keymaze's own command, studio and packages need. It serves those of the same release, and is no
//! stable API.

pub mod report;
#[cfg(feature = "editors")]
mod request;
#[cfg(feature = "calls")]
pub mod studio;

#[cfg(feature = "editors")]
pub use self::request::Reading;
pub use crate::batch::Share;
pub use crate::contest::lurd;
use crate::error::{Error, ErrorKind};
pub use crate::error::{Setting, printable, printable_json};
#[cfg(feature = "calls")]
pub use crate::format::survey::{ENDINGS, Holding, holding};
pub use crate::format::{Pending, RouteLine, RouteReader, Sources};
pub use crate::generate::{JudgeTest, judge_tests};
pub use crate::oracle::{HintTable, Next, TableRow};
pub use crate::render::ContactSheet;

/// An error that a front end has found itself, with any advice.
pub fn error(kind: ErrorKind, message: &str, help: Option<&str>) -> Error {
    help.into_iter().fold(Error::of_kind(kind, message), Error::with_help)
}
