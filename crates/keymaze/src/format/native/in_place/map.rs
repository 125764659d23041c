//! New cells in a map as it is written: one string or a list, with its indents and the gaps between its cells.

use serde_json::Value;

use crate::format::input::characters::{is_gap, is_selector, plain_number};
use crate::format::legend::Legend;

/// `map` is spelled by the legend `old`, and is to hold `rows`, which are spelled by `new`.
pub(super) fn revised(map: &Value, old: &Legend, new: &Legend, rows: &[String]) -> Value {
    let lines = |value: &Value| match value {
        Value::String(text) => text.split('\n').map(Value::from).collect(),
        cells => vec![cells.clone()],
    };
    let before: Vec<Value> =
        map.as_array().map_or_else(|| lines(map), |list| list.iter().flat_map(lines).collect());
    let after = Speller { old, new }.lines(&before, rows);
    match map {
        _ if after == before => map.clone(),
        Value::String(_) => after.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n").into(),
        _ => after.into(),
    }
}

struct Speller<'a> {
    old: &'a Legend,
    new: &'a Legend,
}

impl Speller<'_> {
    /// Blank lines stay, and rows that are added take after the last one.
    fn lines(&self, lines: &[Value], rows: &[String]) -> Vec<Value> {
        let is_row = |line: &Value| match line {
            Value::String(text) => self.old.cells(text).next().is_some(),
            cells => cells.as_array().is_some_and(|cells| !cells.is_empty()),
        };
        let (last, mut rows, mut spelled) = (lines.iter().rposition(is_row), rows.iter(), Vec::new());
        for (index, line) in lines.iter().enumerate() {
            if is_row(line) {
                let count = if Some(index) == last { usize::MAX } else { 1 };
                spelled.extend(rows.by_ref().take(count).map(|row| self.line(line, row)));
            } else {
                spelled.push(line.clone());
            }
        }
        spelled
    }

    fn line(&self, line: &Value, row: &str) -> Value {
        match line {
            Value::Array(cells) => self.list(cells, row),
            text => self.text(text.as_str().unwrap_or_default(), row).into(),
        }
    }

    /// A cell keeps its character while that still means its tile.
    fn character(&self, old: Option<char>, new: char) -> char {
        old.filter(|&old| self.new.tile(old) == self.new.tile(new)).unwrap_or(new)
    }

    fn text(&self, line: &str, row: &str) -> String {
        let is_cell = |c: char| !is_selector(c) && (!is_gap(c) || self.old.tile(c).is_some());
        let spacing: Vec<&str> = line.split(is_cell).collect();
        let [indent, gaps @ .., trail] = &spacing[..] else { return row.into() };
        let (mut old, mut text) = (line.chars().filter(|&c| is_cell(c)), indent.to_string());
        for (column, new) in row.chars().enumerate() {
            text.extend(column.checked_sub(1).and_then(|before| gaps.get(before).or(gaps.last())).copied());
            text.push(self.character(old.next(), new));
        }
        text + trail
    }

    fn list(&self, cells: &[Value], row: &str) -> Value {
        let character = |cell: &Value| match cell {
            Value::String(text) => text.chars().next(),
            number => plain_number(&number.to_string()).chars().next(),
        };
        let cell = |(column, new): (usize, char)| match (cells.get(column), new.to_digit(10)) {
            (Some(old), _) if character(old) == Some(self.character(character(old), new)) => old.clone(),
            (_, Some(digit)) if cells.iter().any(Value::is_number) => digit.into(),
            _ => new.to_string().into(),
        };
        row.chars().enumerate().map(cell).collect()
    }
}
