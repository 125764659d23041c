//! "Did you mean …?"

use crate::error::Error;

/// The most bytes of a parser's message that are shown. It may quote a value of any length.
const MAX_MESSAGE: usize = 400;

/// Serde's message as an error. "unknown field `a`, expected `b` or `c`" gets a suggestion, which has to come from
/// the text, since the errors of `toml` and `serde_json` keep nothing else.
pub fn with_suggestion(message: &str) -> Error {
    let error = Error::new(&message[..message.floor_char_boundary(MAX_MESSAGE)]);
    let mut words = message.split('`').skip(1).step_by(2);
    match words.next().filter(|_| message.starts_with("unknown")) {
        Some(found) => suggest(error, found, words),
        None => error,
    }
}

/// Adds the known word that `found` is a misspelling or a short form of, if there is one.
pub fn suggest<'a>(error: Error, found: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let found = found[..found.floor_char_boundary(64)].to_lowercase();
    let distance = |word: &str| strsim::osa_distance(&found, word);
    let is_near = |word: &&str| {
        let is_prefix =
            found.len().min(word.len()) >= 3 && (word.starts_with(&found) || found.starts_with(word));
        is_prefix || 3 * distance(word) <= found.len().max(word.len())
    };
    match known.filter(is_near).min_by_key(|word| distance(word)) {
        Some(word) => error.with_help(format!("did you mean `{word}`?")),
        None => error,
    }
}
