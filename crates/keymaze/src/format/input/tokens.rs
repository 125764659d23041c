//! The tokens that the list literals of all usual languages share. No one parser reads Python, Java, Rust and
//! NumPy's output alike.

use std::borrow::Cow;

use super::characters::is_space;

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open(char),
    Close(char),
    Quoted(Cow<'a, str>),
    /// A string that is never closed.
    Unclosed,
    /// A number, a name, or a cell without quotes.
    Bare(&'a str),
}

pub const OPENING: [char; 3] = ['[', '{', '('];
pub const CLOSING: [char; 3] = [']', '}', ')'];
pub const LONG_QUOTES: [&str; 3] = ["\"\"\"", "'''", "`"];
const QUOTES: [char; 3] = ['"', '\'', '`'];

pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// The brackets that are open.
    depth: usize,
}

impl<'a> Tokens<'a> {
    /// The tokens of `text` from the byte `at` on.
    pub fn new(text: &'a str, at: usize) -> Self {
        Tokens { text, at, depth: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves past spaces, commas and comments.
    fn skip_gaps(&mut self) {
        loop {
            let rest = self.rest().trim_start_matches(|c| is_space(c) || c == ',');
            self.at = self.text.len() - rest.len();
            let line = || rest.lines().next().unwrap_or("");
            let is_comment =
                || rest.starts_with("//") || rest.starts_with('#') && self.starts_comment(line());
            self.at += match rest.strip_prefix("/*") {
                Some(comment) => comment.find("*/").map_or(rest.len(), |end| end + 4),
                None if is_comment() => line().len(),
                None => return,
            };
        }
    }

    /// Whether the `#` that begins the rest of a `line` starts a comment. In a row without quotes it is a wall.
    fn starts_comment(&self, line: &str) -> bool {
        self.depth == 0 || line.starts_with("# ") && !line.contains(CLOSING)
    }

    fn quoted(&mut self) -> Token<'a> {
        let rest = self.rest();
        let long = LONG_QUOTES.into_iter().find(|quote| rest.starts_with(quote));
        let (quote, mut is_escaped) = (long.unwrap_or(&rest[..1]), false);
        let inside = &rest[quote.len()..];
        let end = inside.bytes().enumerate().position(|(at, byte)| {
            let ends = !is_escaped
                && (byte == b'\n' && long.is_none() || inside.as_bytes()[at..].starts_with(quote.as_bytes()));
            is_escaped = !is_escaped && byte == b'\\';
            ends
        });
        let Some(text) = end.filter(|&end| inside[end..].starts_with(quote)).map(|end| &inside[..end]) else {
            self.at = self.text.len();
            return Token::Unclosed;
        };
        self.at += text.len() + 2 * quote.len();
        if !text.contains('\\') {
            return Token::Quoted(text.into());
        }
        // The usual escapes are JSON's. Text with any other is taken as it stands, as in a raw string.
        let json = format!("\"{}\"", text.replace("\\\n", "").replace('\n', "\\n"));
        Token::Quoted(serde_json::from_str::<String>(&json).map_or(text.into(), Cow::Owned))
    }
}

impl<'a> Iterator for Tokens<'a> {
    /// With its offset.
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_gaps();
        let (start, rest) = (self.at, self.rest());
        let (token, length) = match rest.chars().next()? {
            c if OPENING.contains(&c) => (Token::Open(c), 1),
            c if CLOSING.contains(&c) => (Token::Close(c), 1),
            c if QUOTES.contains(&c) => (self.quoted(), 0),
            ';' => (Token::Bare(";"), 1),
            _ => {
                let is_bracket_or_quote = |c| [OPENING, CLOSING, QUOTES].as_flattened().contains(&c);
                let end = rest.find(|c| is_space(c) || c == ',' || c == ';' || is_bracket_or_quote(c));
                let length = end.unwrap_or(rest.len());
                (Token::Bare(&rest[..length]), length)
            }
        };
        self.at += length;
        match token {
            Token::Open(_) => self.depth += 1,
            Token::Close(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Some((start, token))
    }
}
