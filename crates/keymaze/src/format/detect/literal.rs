//! Telling a literal from a map in plain text, from TOML and from JSON's objects.

use super::{LEVEL_FIELDS, header};
use crate::error::Error;
use crate::format::input::characters::{is_space, narrow};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::input::tokens::{LONG_QUOTES, OPENING, Token, Tokens};

/// The most lines, and the most bytes of each, that it takes to tell.
const MAX_LINES: usize = 8;
const MAX_BYTES: usize = 240;

/// Where the value begins: after any comments, and after a name and its `=`.
pub fn value_offset(text: &str) -> usize {
    let Some((start, Token::Bare(_))) = Tokens::new(text, 0).next() else { return 0 };
    let line = text[start..].lines().next().unwrap_or("");
    let end = line.find(['=', '"', '\'', '{']).filter(|&end| line[end..].starts_with('='));
    end.map_or(start, |end| start + end + 1)
}

/// Whether `text` opens with a literal; `None` where it is too short to tell.
fn opens(text: &str) -> Option<bool> {
    let (start, from) = (Tokens::new(text, 0).next()?.0, value_offset(text));
    let name = text[start.min(from)..from].trim_end_matches('=').trim();
    if LEVEL_FIELDS.contains(&name.split('.').next().unwrap_or("")) {
        return Some(false);
    }
    if !name.is_empty() && LONG_QUOTES.iter().any(|quote| text[from..].trim_start().starts_with(quote)) {
        return Some(true);
    }
    let (mut tokens, mut open) = (Tokens::new(text, from), Vec::new());
    while let Some((_, token)) = tokens.next() {
        match token {
            Token::Open(bracket) => open.push(bracket),
            Token::Close(_) => _ = open.pop(),
            Token::Quoted(_) if open.last() == Some(&'{') && tokens.rest().trim().is_empty() => return None,
            Token::Quoted(_) => {
                return Some(!open.is_empty() && !tokens.rest().trim_start().starts_with(':'));
            }
            Token::Unclosed => return Some(!open.is_empty()),
            Token::Bare(word) if word.contains('=') || word.contains(':') && !open.is_empty() => {
                return Some(false);
            }
            Token::Bare(word) if !open.is_empty() && is_cell(word) => return Some(open.len() > 1),
            Token::Bare(_) => {}
        }
    }
    (open.is_empty() && !text.trim_end().ends_with(['=', ':'])).then_some(false)
}

fn is_cell(word: &str) -> bool {
    word.chars().count() == 1
        || word.parse::<f64>().is_ok()
        || ["True", "False", "true", "false"].contains(&word)
}

/// Whether the input is a literal. `is_tile` says which brackets are tiles, and so open none.
pub(super) fn is_literal(lines: &mut Lines<'_>, is_tile: impl Fn(char) -> bool) -> Result<bool, Error> {
    let mut text = String::new();
    let is_opened = lines.look_ahead(|lines| {
        for _ in 0..MAX_LINES {
            let Some(line) = lines.peek()? else { break };
            let start = String::from_utf8_lossy(&line[..line.len().min(MAX_BYTES)]);
            text.extend(start.trim_matches(is_space).chars().map(narrow).chain(['\n']));
            if let Some(is_opened) = opens(&text) {
                return Ok(is_opened);
            }
            lines.advance();
            skip_filler(lines)?;
        }
        Ok::<_, Error>(false)
    })?;
    if !is_opened || text.chars().find(|c| OPENING.contains(c)).is_some_and(is_tile) {
        return Ok(false);
    }
    // Whatever stands right above a header is a title.
    lines.look_ahead(|lines| {
        header::skip_title(lines, &[], true)?;
        Ok(text.starts_with(OPENING) || !header::is_header(lines)?)
    })
}
