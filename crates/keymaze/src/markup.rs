//! Text within XML, as in a Tiled map or an SVG picture.

use crate::error::is_printable;

/// As the value of an attribute, or as text.
pub(crate) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            _ if is_printable(c) => escaped.push(c),
            // XML has no way to hold these.
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                escaped.push('\u{fffd}')
            }
            _ => escaped += &format!("&#{};", u32::from(c)),
        }
    }
    escaped
}
