//! GDScript cut into statements, so that its layout, comments and kinds of quotes no longer matter.

/// The statements of the script's own class, each on one line, with all text in double quotes.
pub(super) fn statements(mut source: &str) -> Vec<String> {
    let mut statements = Vec::new();
    while !source.is_empty() {
        // What is indented belongs to a function or an inner class.
        let is_indented = source.starts_with([' ', '\t']);
        let line = take_line(&mut source);
        statements.extend(line.into_iter().filter(|statement| !is_indented && !statement.trim().is_empty()));
    }
    statements
}

/// The statements of the next line, which runs on within brackets and after a `\`.
fn take_line(source: &mut &str) -> Vec<String> {
    let (mut statements, mut statement, mut depth) = (Vec::new(), String::new(), 0_usize);
    while let Some(character) = take_character(source) {
        match character {
            '\n' if depth == 0 => break,
            '\n' | '\r' => statement.push(' '),
            '\\' => *source = source.trim_start(),
            '#' => *source = &source[source.find('\n').unwrap_or(source.len())..],
            ';' => statements.push(std::mem::take(&mut statement)),
            '"' | '\'' => statement += &take_text(source, character),
            _ => {
                depth += usize::from("([{".contains(character));
                depth = depth.saturating_sub(usize::from(")]}".contains(character)));
                statement.push(character);
            }
        }
    }
    statements.push(statement);
    statements
}

/// The text that `quote` has just opened, alone or as the first of three, in double quotes.
fn take_text(source: &mut &str, quote: char) -> String {
    let is_triple = source.starts_with(&quote.to_string().repeat(2));
    let end = quote.to_string().repeat(if is_triple { 3 } else { 1 });
    *source = &source[end.len() - 1..];
    let mut text = String::from('"');
    while !source.starts_with(&end)
        && let Some(character) = take_character(source)
    {
        match character {
            '\\' => text.extend(['\\'].into_iter().chain(take_character(source))),
            '"' => text += "\\\"",
            _ => text.push(character),
        }
    }
    *source = source.strip_prefix(&end).unwrap_or_default();
    text + "\""
}

fn take_character(source: &mut &str) -> Option<char> {
    let mut characters = source.chars();
    let first = characters.next();
    *source = characters.as_str();
    first
}
