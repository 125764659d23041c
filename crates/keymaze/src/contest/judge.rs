//! The output that a problem's judge expects.

use std::fmt::Write;

use crate::error::Error;
use crate::format::{Format, Print};
use crate::level::{Level, Objective, Position};
use crate::limits::Limits;
use crate::play::{Play, Route};
use crate::search::{Solution, Verdict, distances, solve};

/// Exactly what the judge of `format` expects for `level`, with its last newline.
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
/// As for [`solve`], and where a limit comes first; see [`Error::stop`].
pub fn judge(format: &Format, level: &Level, objective: Objective, limits: &Limits) -> Result<String, Error> {
    let style = &format.description().judge;
    if style.print == Print::Table {
        let mut text = String::new();
        for (index, moves) in distances(level, limits)?.iter().enumerate() {
            let _ = if let Some(moves) = moves {
                write!(text, "{moves}")
            } else {
                text.write_str(&style.unsolvable)
            };
            text.push(if (index + 1) % level.width() == 0 { '\n' } else { ' ' });
        }
        return Ok(text);
    }
    let Some(Solution { route, counts }) = best(level, objective, limits)? else {
        return Ok(format!("{}\n", style.unsolvable));
    };
    let mut text = match style.print {
        Print::Route => route.to_string(),
        _ => style.solved.replace("{}", &counts.of(objective).to_string()),
    };
    if style.print == Print::Path {
        for (index, cell) in path(level, &route).into_iter().enumerate() {
            let _ =
                write!(text, "{}({},{})", if index == 0 { '\n' } else { ' ' }, cell.row + 1, cell.column + 1);
        }
    }
    text.push('\n');
    Ok(text)
}

/// A best route, or `None` where there is proved to be none.
pub(super) fn best(level: &Level, objective: Objective, limits: &Limits) -> Result<Option<Solution>, Error> {
    match solve(level, objective, limits)? {
        Verdict::Limit(partial) => Err(partial.stop.into()),
        verdict => Ok(verdict.solution()),
    }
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
