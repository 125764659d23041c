//! Reads `.slc` files: collections of Sokoban levels in XML, with a `<Level>` for each and an `<L>` for each row.
//!
//! The tree parser that reads Tiled's files would hold all levels at once, and refuse them all for one stray `&` in
//! an author's name. So this one is a stream of events.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::description::Description;
use super::input::document::Document;
use super::input::lines::{Lines, check_held};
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
    let document = decode(lines, budget)?;
    let (mut reader, mut entries) = (Reader::from_str(&document.text), Vec::<Entry>::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut line, mut counted_to, mut depth) = (document.first_line, 0, 0usize);
    loop {
        let offset = reader.buffer_position() as usize;
        line += document.text[counted_to..offset].matches('\n').count();
        counted_to = offset;
        let refused =
            |error: quick_xml::Error| document.blame(Error::new(format!("expected XML: {error}")), offset);
        match reader.read_event().map_err(refused)? {
            Event::Start(tag) if tag.local_name().as_ref() == "L" => {
                let written = reader.read_text(tag.name()).map_err(refused)?.into_inner();
                let row = quick_xml::escape::unescape(&written).map_err(|error| refused(error.into()))?;
                let Some(entry) = entries.last_mut() else { continue };
                budget.charge(2 * row.len() + 64)?;
                entry.board.push(row.trim_end(), line, budget)?;
            }
            Event::Start(tag) => {
                depth += 1;
                if tag.local_name().as_ref() == "Level" {
                    let title = id_of(&tag).map_err(refused)?;
                    budget.push(&mut entries, Entry { title, board: Board::default(), line })?;
                }
            }
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => {
                let error =
                    Error::new("the XML is cut off").with_help("see whether the file was saved whole");
                return Err(document.blame(error, document.text.trim_end().len()));
            }
            Event::Eof if entries.is_empty() => {
                return Err(
                    document.blame(Error::new("expected a `<Level>`, but the collection has none"), 0)
                );
            }
            Event::Eof => return Ok(entries),
            _ => {}
        }
    }
}

fn id_of(level: &BytesStart<'_>) -> Result<Option<String>, quick_xml::Error> {
    let Some(id) = level.try_get_attribute("Id")? else { return Ok(None) };
    Ok(Some(id.normalized_value(XmlVersion::Implicit1_0)?.into_owned()))
}

/// The rest of the input, in the encoding that it declares.
fn decode(lines: &mut Lines<'_>, budget: &Budget) -> Result<Document, Error> {
    let (mut bytes, first_line) = (Vec::new(), lines.number());
    while let Some(line) = lines.peek()? {
        check_held(3 * (bytes.len() + line.len()), budget)?;
        bytes.extend([line, b"\n"].concat());
        lines.advance();
    }
    let declared = match Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    // Lines have turned UTF-16 into UTF-8 already, which is its output encoding.
    let text = declared.unwrap_or(encoding_rs::UTF_8).output_encoding().decode(&bytes).0.into_owned();
    Ok(Document { text, first_line })
}
