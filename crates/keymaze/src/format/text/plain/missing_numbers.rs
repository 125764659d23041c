//! The error for a header or a footer that is not as its format describes it.

use crate::error::{Error, counted};
use crate::format::description::Description;
use crate::format::input::lines::Lines;
use crate::format::input::numbers::{leading_numbers, numbers};
use crate::format::legend::LOST_CASE;
use crate::format::text::rows::column_of;

/// The current line should hold the numbers with these `names`. `part` is "header" or "footer".
pub(super) fn missing_numbers(
    lines: &mut Lines<'_>,
    format: &Description,
    part: &str,
    names: &[String],
) -> Error {
    let line = lines.peek().ok().flatten().unwrap_or_default();
    let example =
        format.example.as_ref().map(|map| format!("\nIt should look like this:\n{map}")).unwrap_or_default();
    let wanted = match names {
        [first, second] if format.has_usual_header() && part == "header" => {
            format!("the numbers of {first} and {second}")
        }
        _ => format!("`{}`", names.join(" ")),
    };
    let Some((values, rest)) = leading_numbers(line, names.len()) else {
        let place = if part == "header" { "above" } else { "below" };
        let error = Error::new(format!("expected a {part}: {wanted} of a `{}` map", format.name));
        let column = column_of(&format.legend, &String::from_utf8_lossy(line), 0);
        return lines.blame(
            error.with_help(format!("add it {place} the map, or name the file's format.{example}")),
            column,
        );
    };
    let column =
        String::from_utf8_lossy(line).trim_end().chars().count().saturating_sub(rest.chars().count()) + 1;
    let legend = &format.legend;
    let error = if rest.split_whitespace().all(|word| numbers::<1>(word.as_bytes()).is_some()) {
        Error::new(format!(
            "expected {} in the {part}, {wanted}, but there are more",
            counted(names.len(), "number")
        ))
        .with_help("remove the rest, or describe the file with a format that names every number")
    } else {
        let (fault, advice) =
            match rest.chars().any(|c| legend.tile(c).is_none() && legend.other_case(c).is_some()) {
                true => (", and the map has lost its letter case", format!("; {LOST_CASE}")),
                false => ("", String::new()),
            };
        let values: Vec<String> = values.iter().map(usize::to_string).collect();
        let next = if part == "header" { "the first row" } else { "other text" };
        Error::new(format!("the {part} `{}` has run into {next}{fault}", values.join(" ")))
            .with_help(format!("put the {part} on a line of its own{advice}.{example}"))
    };
    lines.blame(error, column)
}
