//! Between a file's own text and the reader's, in which lines end in LF and full-width signs may be plain ones.

use std::collections::HashMap;
use std::ops::Range;

use crate::format::input::characters::narrow;

pub(super) fn with_line_feeds(file: &str) -> String {
    file.replace("\r\n", "\n").replace('\r', "\n")
}

/// `text`, whose lines end in LF, with the line endings of `file`: each line's own, if there are as many.
pub(super) fn with_endings_of(file: &str, text: &str) -> String {
    let own = file.split_inclusive('\n').map(|line| &line[line.trim_end_matches(['\r', '\n']).len()..]);
    if file.matches('\n').count() == text.matches('\n').count() {
        return text.split('\n').zip(own.chain([""])).flat_map(<[&str; 2]>::from).collect();
    }
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| file.contains(ending));
    text.replace('\n', ending.unwrap_or("\n"))
}

/// Where in `text` the last of `pieces` lies. They are as the reader has them, and follow one another.
pub(super) fn range_of_last<'a>(text: &str, pieces: impl Iterator<Item = &'a str>) -> Option<Range<usize>> {
    let plain = narrowed(text);
    let mut range = 0..0;
    for piece in pieces.map(narrowed) {
        let start = range.end + plain[range.end..].find(&piece)?;
        range = start..start + piece.len();
    }
    // Narrowing keeps the number of characters, but not that of bytes.
    let in_text =
        |offset: usize| text.chars().take(plain[..offset].chars().count()).map(char::len_utf8).sum();
    Some(in_text(range.start)..in_text(range.end))
}

/// `patched`, with each line that it shares with `read` spelled as it was `written`.
pub(super) fn with_lines_as_written(patched: &str, read: &str, written: &str) -> String {
    let spellings: HashMap<&str, &str> = read.split('\n').zip(written.split('\n')).collect();
    let lines = patched.split('\n').map(|line| spellings.get(line).copied().unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}

fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}
