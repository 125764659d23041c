//! The values beside a pasted array, such as `start = [0,4]`. They are known by their names, or else by their order.

use std::ops::Range;

use super::items::{Fault, Item, Value};
use crate::error::{Error, counted};
use crate::format::description::{Fields, Numbers, Values};

/// The bytes of `text` that hold the values: those within the braces of a JSON object or the brackets of a call, or all.
pub fn unwrapped(text: &str) -> Range<usize> {
    let (end, is_name) =
        (text.trim_end().trim_end_matches(';').len(), |c: char| c.is_alphanumeric() || "._".contains(c));
    let after_name = text.trim_start().trim_start_matches(is_name);
    let is_object = || {
        after_name
            .split_once(':')
            .is_some_and(|(key, _)| key.trim_end().ends_with('"') && key.matches('"').count() == 2)
    };
    match (after_name.chars().next(), text[..end].chars().next_back()) {
        (Some('('), Some(')')) => text.len() - after_name.len() + 1..end - 1,
        (Some('{'), Some('}')) if is_object() => text.len() - after_name.len() + 1..end - 1,
        _ => 0..text.len(),
    }
}

/// Takes the `values` out of `items`, which leaves the grid and whatever is not expected.
pub fn take<'v>(items: &mut Vec<Item<'_>>, values: &'v Values) -> Result<Numbers<'v>, Fault> {
    let (mut numbers, start) = (Numbers::default(), items.first().map_or(0, |first| first.offset));
    for (name, fields) in &values.0 {
        let named =
            items.iter().position(|item| item.label.is_some_and(|label| label.eq_ignore_ascii_case(name)));
        let next_unnamed = || (1..items.len()).find(|&index| items[index].label.is_none());
        let Some(index) = named.or_else(next_unnamed) else {
            let error = Error::new(format!("expected `{name} = {}` beside the grid", example(fields)));
            return Err((
                error.with_help("paste the whole input, or correct the format's `[values]`"),
                start,
            ));
        };
        let item = items.remove(index);
        let parts =
            if let Value::List(parts) = &item.value { &parts[..] } else { std::slice::from_ref(&item) };
        let found: Option<Vec<usize>> = parts.iter().map(|part| part.text().parse().ok()).collect();
        let count = fields.names().count();
        let Some(found) = found.filter(|found| found.len() == count) else {
            let wanted = counted(count, "whole number");
            return Err((
                Error::new(format!("expected `{name}` to be {wanted} from 0: {}", example(fields))),
                item.offset,
            ));
        };
        numbers.0.extend(fields.names().zip(found));
    }
    Ok(numbers)
}

/// As `[start_row, start_column]`.
fn example(fields: &Fields) -> String {
    match *Vec::from_iter(fields.names()) {
        [only] => only.into(),
        ref names => format!("[{}]", names.join(", ")),
    }
}
