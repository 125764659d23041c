//! Telling level files from the other TOML and JSON files of a game, by parsing them.
//!
//! A file is passed over only where it parses and is not shaped like a level. Any other is taken, so that
//! a broken level is reported by its reader. That includes a file too large to parse within the memory limit.

use std::fs::File;
use std::io::{BufReader, Read, Take};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use keymaze::{Format, Limits, Mapping, ReadOptions, Reader};
use toml_parser::lexer::TokenKind;

use super::outline::Outline;

/// The most memory that the TOML parser takes for each token.
const BYTES_PER_TOKEN: usize = 300;

/// The deepest nesting of TOML that is safe on a thread's stack.
const MAX_TOML_DEPTH: usize = 256;

pub fn json_holds_levels(path: &Path, options: &ReadOptions) -> bool {
    let Some(mut text) = open(path, &options.limits).map(BufReader::new) else { return true };
    // Comments and trailing commas are allowed, as in the settings of many tools.
    let values = serde_json_lenient::Deserializer::from_reader(&mut text).into_iter::<Outline>();
    let mut is_empty = true;
    for value in values {
        if value.ok().is_none_or(|outline| outline.is_level_file()) {
            return true;
        }
        is_empty = false;
    }
    is_empty || is_cut_off(text.get_ref()) || reads_as_level(path, options)
}

pub fn toml_holds_level(path: &Path, options: &ReadOptions) -> bool {
    let Some(outline) = toml_outline(path, &options.limits) else { return true };
    // A bare map whose rows begin with a wall parses as nothing but comments.
    if outline.is_empty_table() {
        return true;
    }
    // Mappings and formats share the fields `rules`, `legend` and `expect` with a level.
    outline.is_level_file() && Mapping::open(path).is_err() && Format::open(path).is_err()
}

fn toml_outline(path: &Path, limits: &Limits) -> Option<Outline> {
    let (mut file, mut text) = (open(path, limits)?, String::new());
    file.read_to_string(&mut text).ok()?;
    (!is_cut_off(&file) && is_safe_to_parse(&text, limits)).then(|| toml::from_str(&text).ok())?
}

/// Whether the parsed document is sure to fit in memory and on the stack. Each pair of brackets can nest
/// as many tables as the longest dotted key has parts.
fn is_safe_to_parse(toml: &str, limits: &Limits) -> bool {
    let (mut tokens, mut brackets, mut most_brackets, mut dots, mut most_dots) = (0usize, 0usize, 0, 0, 0);
    for token in toml_parser::Source::new(toml).lex() {
        match token.kind() {
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => brackets += 1,
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                brackets = brackets.saturating_sub(1)
            }
            TokenKind::Dot => dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            _ => {}
        }
        (tokens, most_brackets, most_dots) = (tokens + 1, most_brackets.max(brackets), most_dots.max(dots));
    }
    (most_brackets + 2).saturating_mul(most_dots + 1) <= MAX_TOML_DEPTH
        && tokens.saturating_mul(BYTES_PER_TOKEN) <= limits.memory() / 2
}

/// Whether its first level is sound, whatever its shape: a list of rows may use any format's characters.
fn reads_as_level(path: &Path, options: &ReadOptions) -> bool {
    Reader::open(path, options).is_ok_and(|mut reader| matches!(reader.next(), Some(Ok(_))))
}

/// The file as UTF-8, up to a quarter of the memory limit, since a parser holds a few copies of a string.
fn open(path: &Path, limits: &Limits) -> Option<Take<impl Read + use<>>> {
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path).ok()?);
    Some(text.take(limits.memory() as u64 / 4))
}

fn is_cut_off<R>(file: &Take<R>) -> bool {
    file.limit() == 0
}
