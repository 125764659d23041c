//! The `[file]` table: the lines of a file that belong to no map.

use serde::Deserialize;

use crate::format::input::values::{List, Listed, Number};

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with keys such as `count` or `pass_over`")]
pub(crate) struct Frame {
    /// The line after which the levels begin.
    pub begin_after: Option<String>,
    /// The line at which they end.
    pub end_at: Option<String>,
    /// Whether the number of levels comes first.
    pub count: bool,
    /// How the lines to pass over between maps begin.
    pub pass_over: List<String>,
    /// The lines to pass over above each level, and below it.
    pub lines_above: Number<usize>,
    pub lines_below: Number<usize>,
    pub title: Option<TitleLine>,
}

impl Listed for String {
    const LIST: &str = "a list of texts in quotes";
}

/// Where a level's title stands.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "expected how a title's line begins, or its number among `lines_above`")]
pub(crate) enum TitleLine {
    After(String),
    /// From 1, among the lines above.
    Number(usize),
}

/// The rest of `line`, if it begins with `start` in any letter case.
fn after<'a>(start: &str, line: &'a [u8]) -> Option<&'a [u8]> {
    let (own, rest) = line.trim_ascii().split_at_checked(start.len())?;
    own.eq_ignore_ascii_case(start.as_bytes()).then_some(rest)
}

fn is_line(wanted: Option<&String>, line: &[u8]) -> bool {
    wanted.is_some_and(|wanted| line.trim_ascii().eq_ignore_ascii_case(wanted.trim().as_bytes()))
}

impl Frame {
    /// Whether a fixed number of lines stands above or below each level.
    pub fn counts_lines(&self) -> bool {
        self.lines_above.0 > 0 || self.lines_below.0 > 0
    }

    pub fn begins_after(&self, line: &[u8]) -> bool {
        is_line(self.begin_after.as_ref(), line)
    }

    pub fn ends_at(&self, line: &[u8]) -> bool {
        is_line(self.end_at.as_ref(), line)
    }

    /// The title on a line that is marked as one.
    pub fn title_on<'a>(&self, line: &'a [u8]) -> Option<&'a [u8]> {
        let Some(TitleLine::After(start)) = &self.title else { return None };
        after(start, line)
    }

    /// Whether the line is known to be no row.
    #[inline]
    pub fn claims(&self, line: &[u8]) -> bool {
        self.pass_over.0.iter().any(|start| after(start, line).is_some())
            || self.title_on(line).is_some()
            || self.ends_at(line)
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let mut marks = self.pass_over.0.iter().chain(&self.begin_after).chain(&self.end_at);
        match &self.title {
            Some(TitleLine::Number(number)) if !(1..=self.lines_above.0).contains(number) => {
                Some("expected `file.title` to be the number of one of the `lines_above`, from 1")
            }
            Some(TitleLine::After(start)) if start.trim().is_empty() => Some(
                "an empty `file.title` fits every line: for a line above the map, set `lines_above = 1` and `title = 1`",
            ),
            _ => marks
                .any(|mark| mark.trim().is_empty())
                .then_some("expected some text in each line that `[file]` names"),
        }
    }
}
