//! Why a call gives no answer.

use std::fmt;

use keymaze::frontend::error;
use keymaze::{Error, ErrorKind};

/// Why a call gives no answer. It displays as a message for the user.
#[derive(Debug)]
pub enum Refusal {
    /// The request or its level is faulty, or a limit came first.
    Failed(Error),
    /// The request names a call or a file format that does not exist.
    Unknown(&'static str),
    /// The answer would be too large.
    TooLarge(&'static str),
    /// The route's move with this number, from 1, is not allowed.
    IllegalMove(usize),
}

impl Refusal {
    pub(crate) fn invalid(message: String) -> Refusal {
        Refusal::Failed(error(ErrorKind::Invalid, &message, None))
    }

    /// The HTTP status that stands for it, with or without a server.
    pub fn status(&self) -> u16 {
        match self {
            Refusal::Unknown(_) => 400,
            Refusal::IllegalMove(_) => 409,
            Refusal::TooLarge(_) => 413,
            Refusal::Failed(_) => 422,
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Refusal::Failed(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // The line and column are left out: they are those of the request, which the user never sees.
            Refusal::Failed(error) => {
                out.write_str(error.message())?;
                error.help().map_or(Ok(()), |help| write!(out, "\n{help}"))
            }
            Refusal::Unknown(message) | Refusal::TooLarge(message) => out.write_str(message),
            Refusal::IllegalMove(number) => write!(out, "move {number} is not allowed"),
        }
    }
}
