//! A title above a bare map. Without a header, nothing says whether it is a row of keys and doors.

use super::census::Census;
use super::choice::readings;
use super::fit::Fit;
use super::header::MAX_TITLE_LINES;
use crate::error::{Error, Setting};
use crate::format::input::characters::{is_space, narrow};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::settings::Settings;
use crate::level::Kind;

/// No title is longer than this many bytes.
const MAX_TITLE: usize = 200;

/// Refuses a first line of words, where the lines below it are a whole puzzle. `census` is that of them all.
pub(super) fn refuse(lines: &mut Lines<'_>, census: &Census, settings: &Settings) -> Result<(), Error> {
    let Some(first) = lines.peek()?.filter(|line| is_words(line)) else { return Ok(()) };
    let first: Vec<char> =
        String::from_utf8_lossy(first).chars().map(narrow).filter(|&c| !is_space(c)).collect();
    let below = lines.look_ahead(|lines| {
        for _ in 0..MAX_TITLE_LINES {
            if lines.peek()?.is_some_and(is_words) {
                lines.advance();
                skip_filler(lines)?;
            }
        }
        Census::of_lines(lines)
    })?;
    let fits = Fit::all(&below, settings)?;
    let Some(fit) = readings(&fits, settings).into_iter().next().filter(|_| !below.characters.is_empty())
    else {
        return Ok(());
    };
    // A row such as `S010` is all letters and digits too.
    let is_needed = |&c: &char| {
        let kind = fit.format.legend.exact(c).map(|tile| tile.kind);
        c.is_alphanumeric() && matches!(kind, Some(Kind::Wall | Kind::Ground | Kind::Start | Kind::Exit))
    };
    if first.iter().all(|&c| fit.format.legend.tile(c).is_some()) && first.iter().any(is_needed) {
        return Ok(());
    }
    let error = Error::ambiguous("this line may be a title, and not a row of the map");
    let as_row = Fit::all(census, settings)?;
    let error = match readings(&as_row, settings).first() {
        Some(fit) => error
            .with_help("remove it; or if it is a row, name the file's format")
            .with_setting(Setting::Format(fit.format.shown_name().into())),
        None => error.with_help("remove it, or put a header `rows columns` between it and the map"),
    };
    Err(lines.blame(error, 1))
}

/// Whether a line is words, as `start`, `Level 1:`, `# my maze` and `10/12/20` are. A row of digits is not.
fn is_words(line: &[u8]) -> bool {
    let text: String =
        String::from_utf8_lossy(&line[..line.len().min(MAX_TITLE)]).chars().map(narrow).collect();
    let text = text.trim_matches(is_space);
    let text = ["# ", "//", ";"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let words = || text.trim().trim_end_matches([':', '!', '?']).split([' ', '-', '_', '/', '\'']);
    let words = || words().map(|word| word.trim_end_matches([':', ',']));
    line.len() <= MAX_TITLE
        && words().all(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
        && words().any(|word| word.chars().count() > 1)
        && (text.contains(char::is_alphabetic) || text.contains(['-', '/']))
}
