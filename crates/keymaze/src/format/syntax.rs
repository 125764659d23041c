//! Telling text, TOML, JSON and editors' files apart, by a file's ending and its first lines.

use super::dialect::Editor;
use super::input::characters::{is_space, narrow};
use super::input::lines::{Lines, skip_filler};
use super::literal::is_literal;
use super::text::header;
use super::text::sniffer::SNIFF_BYTES;
use crate::error::Error;

/// The broad shape of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Toml,
    Json,
    JsonLines,
    /// The rows of one map, as a program spells them.
    Literal,
    Text,
    Editor(Editor),
}

/// The editor that wrote the input, if one did. `lines` is at its first line that is not blank.
pub(super) fn detect_editor(lines: &mut Lines<'_>, ending: &str) -> Result<Option<Editor>, Error> {
    let first = lines.peek()?.unwrap_or_default().trim_ascii_start();
    let is_xml = ["<?xml", "<map ", "<!DOCTYPE map"].iter().any(|start| first.starts_with(start.as_bytes()));
    match ending {
        "tmx" | "tmj" => Ok(Some(Editor::Tiled)),
        "ldtk" => Ok(Some(Editor::Ldtk)),
        _ if is_xml => Ok(Some(Editor::Tiled)),
        _ if first.starts_with(b"{") => lines.look_ahead(editor_by_keys),
        _ => Ok(None),
    }
}

/// Decides by the first key of the opening JSON object that only Tiled, LDtk or a native level uses.
/// Reads no further than the end of that object.
fn editor_by_keys(lines: &mut Lines<'_>) -> Result<Option<Editor>, Error> {
    let mut depth = 0usize;
    while lines.offset() < SNIFF_BYTES
        && let Some(line) = lines.peek()?
    {
        let (mut bytes, mut opened) = (line.iter().enumerate(), None);
        while let Some((at, byte)) = bytes.next() {
            match (byte, opened) {
                (b'\\', Some(_)) => drop(bytes.next()),
                (b'"', None) => opened = Some(at + 1),
                (b'"', Some(start)) => {
                    opened = None;
                    if depth == 1 && line[at + 1..].trim_ascii_start().starts_with(b":") {
                        match &line[start..at] {
                            b"layers" | b"tilesets" | b"tiledversion" | b"tilewidth" => {
                                return Ok(Some(Editor::Tiled));
                            }
                            b"__header__" | b"jsonVersion" | b"defs" => return Ok(Some(Editor::Ldtk)),
                            b"map" => return Ok(None),
                            _ => {}
                        }
                    }
                }
                (b'{' | b'[', None) => depth += 1,
                (b'}' | b']', None) if depth <= 1 => return Ok(None),
                (b'}' | b']', None) => depth -= 1,
                _ => {}
            }
        }
        lines.advance();
    }
    Ok(None)
}

/// The syntax of input that no editor wrote. `lines` is at its first line that is not blank.
pub(super) fn detect(
    lines: &mut Lines<'_>,
    ending: &str,
    is_tile: impl Fn(char) -> bool,
) -> Result<Syntax, Error> {
    if !matches!(ending, "toml" | "jsonl" | "ndjson") && is_literal(lines, is_tile)? {
        return Ok(Syntax::Literal);
    }
    let mut opening = Vec::new();
    lines.look_ahead(|lines| {
        while opening.len() < 2
            && lines.offset() < SNIFF_BYTES
            && let Some(line) = lines.peek()?
        {
            let line = line.trim_ascii();
            let start: String =
                String::from_utf8_lossy(&line[..line.len().min(240)]).chars().map(narrow).collect();
            let (start, end) = (
                start.trim_matches(is_space),
                String::from_utf8_lossy(&line[line.len().saturating_sub(32)..]),
            );
            // A TOML comment looks like a row that starts with a wall, so the next line decides.
            if !start.is_empty() && !start.starts_with('#') {
                opening.push((start.to_owned(), end.trim_end_matches(is_space).ends_with('}')));
                if opening[0].0.starts_with('{') == opening[0].1 && opening[0].0 != "[" {
                    break;
                }
            }
            lines.advance();
        }
        Ok::<_, Error>(())
    })?;
    let line = |index: usize| opening.get(index).map_or("", |(start, _)| start.as_str());
    let listed =
        line(0).strip_prefix('[').map(|rest| rest.trim_start().chars().chain(line(1).chars()).next());
    Ok(match (ending, listed) {
        ("toml", _) => Syntax::Toml,
        ("jsonl" | "ndjson", _) => Syntax::JsonLines,
        (_, Some(Some('{' | ']'))) => Syntax::Json,
        _ if line(0).starts_with('{') && (opening[0].1 || line(1).starts_with('{')) => Syntax::JsonLines,
        _ if line(0).starts_with('{') || ending == "json" => Syntax::Json,
        _ if is_toml(line(0)) && !line(0).ends_with(['\'', '"']) && lines.look_ahead(header_follows)? => {
            Syntax::Text
        }
        _ if is_toml(line(0)) => Syntax::Toml,
        _ => Syntax::Text,
    })
}

/// Whether the line after the current one is a header, which makes the current one a title.
fn header_follows(lines: &mut Lines<'_>) -> Result<bool, Error> {
    lines.peek()?;
    lines.advance();
    skip_filler(lines)?;
    header::is_header(lines)
}

/// Whether a line opens a table or sets a field. `=` alone does not say so, since it is also a gate.
fn is_toml(line: &str) -> bool {
    let is_key =
        |key: &str| key.len() > 1 && key.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
    match line.split_once('=') {
        _ if line.starts_with('[') => line[1..].split_once(']').is_some_and(|(key, _)| is_key(key.trim())),
        Some((key, value)) => {
            key.starts_with(|c: char| c.is_ascii_alphabetic())
                && is_key(key.trim_end())
                && (value.starts_with([' ', '"', '\'', '[', '{']) || key == "version")
        }
        None => false,
    }
}
