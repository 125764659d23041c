//! Reads `.slc` files: collections of Sokoban levels in XML, with a `<Level>` for each and an `<L>` for each row.

use encoding_rs::{Encoding, UTF_8};

use super::description::Description;
use super::input::document::Document;
use super::input::lines::{Lines, check_held};
use super::input::xml;
use super::settings::Settings;
use super::text::walled::Board;
use crate::error::Error;
use crate::level::Level;
use crate::limits::{Budget, Limits};

/// A level that has yet to be built.
pub(super) struct Entry {
    title: Option<String>,
    board: Board,
    line: usize,
}

impl Entry {
    pub fn level(self, format: &Description, settings: &Settings) -> Result<Level, Error> {
        if self.board.is_empty() {
            return Err(
                Error::new("expected an `<L>` for each row of this level").at_line(self.line, 1, "<Level>")
            );
        }
        let mut level = self.board.level(format, settings)?;
        level.notes_mut().title = self.title;
        Ok(level)
    }
}

pub(super) fn entries(lines: &mut Lines<'_>, limits: &Limits) -> Result<Vec<Entry>, Error> {
    let budget = &Budget::new(limits);
    let document = decode(lines, budget)?.checked(limits)?;
    let (mut entries, mut line_at) = (Vec::<Entry>::new(), document.line_counter());
    for node in xml::tree(&document)?.descendants() {
        if node.has_tag_name("Level") {
            let (title, line) = (node.attribute("Id").map(String::from), line_at(node.range().start));
            budget.push(&mut entries, Entry { title, board: Board::default(), line })?;
        } else if let Some(entry) = entries.last_mut().filter(|_| node.has_tag_name("L")) {
            let texts = node.descendants().filter(|inner| inner.is_text());
            let row: String = texts.filter_map(|inner| inner.text()).collect();
            budget.charge(2 * row.len() + 64)?;
            entry.board.push(row.trim_end(), line_at(node.range().start), budget)?;
        }
    }
    if entries.is_empty() {
        return Err(document.blame(Error::new("expected a `<Level>`, but the collection has none"), 0));
    }
    Ok(entries)
}

/// The rest of the input from its first tag on, in the encoding that it declares.
fn decode(lines: &mut Lines<'_>, budget: &Budget) -> Result<Document, Error> {
    let (mut bytes, first_line) = (Vec::new(), lines.number());
    while let Some(line) = lines.peek()? {
        check_held(3 * (bytes.len() + line.len()), budget)?;
        bytes.extend([line, b"\n"].concat());
        lines.advance();
    }
    // Lines have turned UTF-16 into UTF-8 already, which is its output encoding.
    let text = declared_encoding(&bytes).unwrap_or(UTF_8).output_encoding().decode(&bytes).0;
    Ok(Document { text: text.trim_start().into(), first_line })
}

fn declared_encoding(xml: &[u8]) -> Option<&'static Encoding> {
    let declaration = xml.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    Encoding::for_label(value.split(['"', '\'']).nth(1)?.as_bytes())
}
