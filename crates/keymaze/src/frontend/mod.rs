//! What only keymaze's own command, studio and packages need. It serves those of the same release, and is no
//! stable API.

pub mod report;
#[cfg(feature = "editors")]
mod request;
#[cfg(feature = "calls")]
pub mod studio;

#[cfg(feature = "editors")]
pub use self::request::Reading;
use crate::error::{Error, ErrorKind};
#[cfg(feature = "calls")]
pub use crate::format::survey::{ENDINGS, Holding, holding};

/// An error that a front end has found itself, with any advice.
pub fn error(kind: ErrorKind, message: &str, help: Option<&str>) -> Error {
    help.into_iter().fold(Error::of_kind(kind, message), Error::with_help)
}
