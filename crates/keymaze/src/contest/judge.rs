//! The output that a problem's judge expects.

use std::fmt::Write;

use super::answer::Answer;
use crate::error::Error;
use crate::format::{Format, Print};
use crate::level::{Level, Objective, Position};
use crate::limits::Limits;
use crate::play::{Play, Route};
use crate::search::{Solution, distances};

/// Exactly what the judge of `format` expects for `level`, with its last newline. A judge that numbers its cases
/// takes it for the first.
///
/// ```
/// use keymaze::{Format, Level, Limits, judge};
///
/// let (format, level): (Format, Level) = ("pluto".parse()?, "1 4\nSaAT".parse()?);
/// assert_eq!(judge(&format, &level, format.objective(), &Limits::default())?, "RRR\n");
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// As for [`solve`](crate::solve), and where a limit comes first; see [`Error::stop`].
pub fn judge(format: &Format, level: &Level, objective: Objective, limits: &Limits) -> Result<String, Error> {
    judge_case(format, level, 1, objective, limits)
}

/// As [`judge`], for the level whose number in its file is `case`.
pub fn judge_case(
    format: &Format,
    level: &Level,
    case: usize,
    objective: Objective,
    limits: &Limits,
) -> Result<String, Error> {
    let style = &format.description().judge;
    if style.print == Print::Table {
        let mut text = String::new();
        for (index, moves) in distances(level, limits)?.iter().enumerate() {
            let _ = if let Some(moves) = moves {
                write!(text, "{moves}")
            } else {
                text.write_str(&style.unsolvable.0)
            };
            text.push(if (index + 1) % level.width() == 0 { '\n' } else { ' ' });
        }
        return Ok(text);
    }
    let answer = Answer::of(format.description(), level, case, objective, limits)?;
    let Some(Solution { route, .. }) = &answer.best else {
        return Ok(answer.fill(&style.unsolvable)? + "\n");
    };
    let mut text = answer.fill(&style.solved)?;
    if style.print == Print::Path {
        for (index, cell) in path(level, route).into_iter().enumerate() {
            let _ =
                write!(text, "{}({},{})", if index == 0 { '\n' } else { ' ' }, cell.row + 1, cell.column + 1);
        }
    }
    text.push('\n');
    Ok(text)
}

/// The start, and the cell where each move ends.
fn path(level: &Level, route: &Route) -> Vec<Position> {
    let mut play = Play::new(level);
    let mut cells = vec![play.positions()[0]];
    for &next in route.moves() {
        play.step(next);
        cells.push(play.positions()[usize::from(next.walker)]);
    }
    cells
}
