//! The one error type: where, what was expected, and what to do.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::Serialize;

use crate::limits::Stop;
use crate::position::Position;

/// The most characters of a line that an error shows.
const EXCERPT_WIDTH: usize = 100;

/// Why a level could not be read, or a request could not be served.
///
/// It displays as a full report: the message, the place, the line itself and the advice. Control
/// characters from the input never appear in that report.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// The sort of an [`Error`], for a program to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A level, file, route or request is not valid.
    #[default]
    Invalid,
    /// The input can be read in two ways that could answer differently. The advice names the setting for each.
    Ambiguous,
    /// The input is past one of keymaze's fixed limits, such as the size of a map.
    TooLarge,
    /// The input is valid, but keymaze cannot do this with it: read a hexagonal map,
    /// or write a level in a format that lacks its tiles.
    Unsupported,
    /// An editor's level has a thing that the mapping calls `unsupported`. A check passes over such a level.
    MarkedUnsupported,
    /// A file cannot be opened or read.
    Io,
    /// One of the caller's own limits came first. The input may be sound.
    Stopped(Stop),
    /// A fault in keymaze itself.
    Internal,
}

/// A reading option that the advice of an [`Error`] asks for. See [`Error::spell_settings`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`ReadOptions::start`](crate::ReadOptions::start).
    Start,
    /// [`ReadOptions::exits`](crate::ReadOptions::exits).
    Exit,
    /// [`ReadOptions::format`](crate::ReadOptions::format), as the format with this name.
    Format(String),
    /// The mapping of a Tiled, LDtk or Godot file.
    Mapping,
    /// An entry of [`ReadOptions::legend`](crate::ReadOptions::legend) for this character, with an example of a tile.
    Tile(char, &'static str),
}

#[derive(Clone, Debug, Default)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    /// The settings that the first line of `help` ends by asking for. Any one will do.
    settings: Vec<Setting>,
    file: Option<String>,
    place: Option<Place>,
    cell: Option<Position>,
    /// What a search had proved when a limit ended it.
    lower_bound: u64,
}

#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    caret: usize,
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`].
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Error::of_kind(ErrorKind::Invalid, message)
    }

    pub(crate) fn of_kind(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref()).into_owned();
        Error(Box::new(Details { kind, message, ..Details::default() }))
    }

    /// An error of the kind [`ErrorKind::Ambiguous`].
    pub(crate) fn ambiguous(message: impl AsRef<str>) -> Self {
        Error::of_kind(ErrorKind::Ambiguous, message)
    }

    pub(crate) fn unsupported(message: impl AsRef<str>) -> Self {
        Error::of_kind(ErrorKind::Unsupported, message)
    }

    pub(crate) fn too_large(message: impl AsRef<str>) -> Self {
        Error::of_kind(ErrorKind::TooLarge, message)
    }

    /// An error of the kind [`ErrorKind::Io`]. `action` is what failed, such as "open it".
    pub(crate) fn io(action: &str, error: &std::io::Error) -> Self {
        let refusal = Error::of_kind(ErrorKind::Io, format!("cannot {action}: {error}"));
        match error.kind() {
            std::io::ErrorKind::IsADirectory => refusal.with_help("name the files in it"),
            _ => refusal,
        }
    }

    /// For a search that a limit has ended, with what is `known` in words.
    pub(crate) fn at_limit(stop: Stop, known: &str, lower_bound: u64) -> Self {
        let mut error = Error::of_kind(ErrorKind::Stopped(stop), format!("{stop} ({known})"));
        error.0.lower_bound = lower_bound;
        error
    }

    pub(crate) fn lower_bound(&self) -> u64 {
        self.0.lower_bound
    }

    /// Adds advice, which may run over several lines.
    pub(crate) fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(help.as_ref().lines().map(printable).collect::<Vec<_>>().join("\n"));
        self
    }

    /// Records a setting that the first line of the advice ends by asking for.
    pub(crate) fn with_setting(mut self, setting: Setting) -> Self {
        self.0.settings.push(setting);
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Puts `context` before the message.
    #[cfg(feature = "editors")]
    pub(crate) fn with_context(mut self, context: &str) -> Self {
        self.0.message = format!("{}: {}", printable(context), self.0.message);
        self
    }

    /// Names the file, unless a more exact one is named already.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| printable(file).into_owned());
        self
    }

    pub(crate) fn without_file(mut self) -> Self {
        self.0.file = None;
        self
    }

    /// Points at a cell of the map, for a reader to turn into a line and a column.
    pub(crate) fn at_cell(mut self, cell: Position) -> Self {
        self.0.cell = Some(cell);
        self
    }

    /// Points at a character of `text`. Lines and columns count from 1.
    pub(crate) fn at_line(mut self, line: usize, column: usize, text: &str) -> Self {
        let skipped = column.saturating_sub(EXCERPT_WIDTH * 3 / 4);
        let mut rest = text.trim_end_matches(['\r', '\n']).chars().skip(skipped);
        let mut excerpt = String::from(if skipped > 0 { "…" } else { "" });
        excerpt.extend(rest.by_ref().take(EXCERPT_WIDTH).map(visible));
        excerpt.extend(rest.next().map(|_| '…'));
        let caret = column.saturating_sub(skipped + 1) + usize::from(skipped > 0);
        self.0.place = Some(Place { line, column, excerpt, caret });
        self
    }

    /// Points at a byte of `document`, whose first line has the number `first_line`.
    pub(crate) fn at_offset(self, document: &str, first_line: usize, offset: usize) -> Self {
        let before = &document[..document.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let text = document[start..].lines().next().unwrap_or("");
        self.at_line(first_line + before.matches('\n').count(), before[start..].chars().count() + 1, text)
    }

    /// Completes advice that asks for a [`Setting`] with the way to give it in your program, such as a
    /// flag. `spell` gives `None` for a setting that the program does not offer.
    #[doc(hidden)]
    #[must_use]
    pub fn spell_settings(mut self, spell: impl FnMut(&Setting) -> Option<String>) -> Self {
        let spellings: Vec<_> = std::mem::take(&mut self.0.settings).iter().filter_map(spell).collect();
        if let Some(help) = self.0.help.as_mut().filter(|_| !spellings.is_empty()) {
            let examples = format!(", as in `{}`", spellings.join("` or `"));
            help.insert_str(help.find('\n').unwrap_or(help.len()), &printable(&examples));
        }
        self
    }

    /// The formats of which the advice asks for one.
    #[doc(hidden)]
    pub fn formats_asked_for(&self) -> impl Iterator<Item = &str> {
        self.0.settings.iter().filter_map(|setting| match setting {
            Setting::Format(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The sort of error that it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The cell of the map at fault.
    pub fn cell(&self) -> Option<Position> {
        self.0.cell
    }

    /// The caller's limit that came first, where that is the cause and the input may be sound.
    pub fn stop(&self) -> Option<Stop> {
        match self.0.kind {
            ErrorKind::Stopped(stop) => Some(stop),
            _ => None,
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Error::of_kind(ErrorKind::Stopped(stop), stop.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, help, file, place, .. } = &*self.0;
        if let Some(file) = file {
            write!(out, "{file}:{}", if place.is_some() { "" } else { " " })?;
        }
        match place {
            Some(Place { line, column, excerpt, caret }) => {
                let gutter = line.to_string().len();
                write!(
                    out,
                    "{line}:{column}: {message}\n {line} | {excerpt}\n {:gutter$} | {:caret$}^",
                    "", ""
                )?;
            }
            None => out.write_str(message)?,
        }
        match help {
            Some(help) => write!(out, "\nhelp: {}", help.replace('\n', "\n      ")),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// Replaces the characters that could drive a terminal or reorder its text.
///
/// ```
/// assert_eq!(keymaze::frontend::printable("\x1b[31mred"), "\u{fffd}[31mred");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(is_printable) { text.into() } else { text.chars().map(visible).collect() }
}

/// A JSON value on one line, with an escape for each character that is not [`printable`].
///
/// ```
/// assert_eq!(keymaze::frontend::printable_json(&"\u{9b}2J"), r#""\u009b2J""#);
/// ```
pub fn printable_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("it is plain data, written to memory");
    // JSON has escaped the control characters below the space, so only the bytes from DEL on are in doubt.
    if text.bytes().max() < Some(0x7f) || text.chars().all(is_printable) {
        return text;
    }
    text.chars().fold(String::new(), |mut escaped, c| {
        let _ =
            if is_printable(c) { escaped.write_char(c) } else { write!(escaped, "\\u{:04x}", u32::from(c)) };
        escaped
    })
}

pub(crate) fn is_printable(c: char) -> bool {
    visible(c) == c
}

fn visible(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    }
}

/// "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
