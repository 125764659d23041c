//! A title above a bare map, or a caption below it. Without a header, nothing says whether it is a row of keys and doors.

use super::census::Census;
use super::choice::readings;
use super::fit::Fit;
use crate::error::{Error, Setting};
use crate::format::input::characters::{is_filler, is_space, narrow};
use crate::format::input::lines::Lines;
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::level::Kind;

/// No title is longer than this many bytes.
const MAX_TITLE: usize = 200;

/// Refuses a line of words at the top or the bottom of a map, where the other lines are a whole puzzle.
/// `opening` holds the first of `lines`, and `census` is that of them all.
pub(super) fn refuse(
    lines: &mut Lines<'_>,
    opening: &[String],
    census: &Census,
    settings: &Settings,
) -> Result<(), Error> {
    let is_gap = |index: usize| opening.get(index).is_none_or(|line| is_filler(line.as_bytes()));
    let is_suspect = |&index: &usize| {
        let line = &opening[index];
        is_words(line) && (is_gap(index.wrapping_sub(1)) || is_gap(index + 1) && is_caption(line))
    };
    let suspects: Vec<usize> = (0..opening.len()).filter(is_suspect).collect();
    if suspects.is_empty() {
        return Ok(());
    }
    let others = lines.look_ahead(|lines| Census::of_bare_maps(lines, is_words))?;
    let fits = Fit::all(&others, settings)?;
    let Some(fit) = readings(&fits, settings).into_iter().next().filter(|_| !others.characters.is_empty())
    else {
        return Ok(());
    };
    let Some(index) = suspects.into_iter().find(|&index| !is_needed(&opening[index], &fit.format.legend))
    else {
        return Ok(());
    };
    let title = &opening[index];
    let is_as_wide =
        |row: &String| row != title && row.trim().chars().count() == title.trim().chars().count();
    let can_be_row = !title.trim().contains(is_space) && opening.iter().any(is_as_wide);
    let as_row = Fit::all(census, settings)?;
    let error = may_be_title().at_line(lines.number() + index, 1, title);
    Err(match readings(&as_row, settings).first().filter(|_| can_be_row) {
        Some(fit) => error
            .with_help("remove it; or if it is a row, name the file's format")
            .with_setting(Setting::Format(fit.format.shown_name().into())),
        None => error,
    })
}

pub(super) fn may_be_title() -> Error {
    Error::ambiguous("this line may be a title, and not a row of the map").with_help("remove it")
}

/// Whether the map cannot do without the line. A row such as `S010` is all letters and digits too.
fn is_needed(line: &str, legend: &Legend) -> bool {
    let cells = || line.chars().map(narrow).filter(|&c| !is_space(c));
    let is_basic = |c: char| {
        let kind = legend.exact(c).map(|tile| tile.kind);
        c.is_alphanumeric() && matches!(kind, Some(Kind::Wall | Kind::Ground | Kind::Start | Kind::Exit))
    };
    cells().all(|c| legend.tile(c).is_some()) && cells().any(is_basic)
}

/// Whether a line is words, as `start`, `Level #1:`, `# my maze`, `10/12/20` and an address are. A row of digits is not.
pub(super) fn is_words(line: &str) -> bool {
    if line.len() > MAX_TITLE {
        return false;
    }
    if line.contains("://") {
        return true;
    }
    let text = line.chars().map(narrow).collect::<String>().replace(" #", " ").replace("No.", "No");
    let text = text.trim_matches(is_space);
    let comment =
        ["#", "//", ";"].iter().find_map(|mark| text.strip_prefix(mark)).filter(|rest| rest.len() > 2);
    let text = comment.unwrap_or(text).trim().trim_end_matches([':', '!', '?']);
    let words = || text.split([' ', '-', '_', '/', '\'']).map(|word| word.trim_end_matches([':', ',']));
    words().all(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
        && words().any(|word| word.chars().count() > 1)
        && (text.contains(char::is_alphabetic) || text.contains(['-', '/']))
}

/// Whether words are spelled as in a sentence. A last row of keys or doors, such as `abc` or `ABC`, is not.
fn is_caption(words: &str) -> bool {
    let letters: Vec<char> = words.trim().chars().collect();
    letters.len() > 2 && !letters[1..].iter().any(|c| c.is_uppercase()) && !letters.is_sorted()
}
