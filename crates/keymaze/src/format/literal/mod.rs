//! A grid as a program spells it or prints it: a list of rows, each a string or a list of cells.
//!
//! No language is known by name. Any brackets make a list, and the words before a bracket, such as `np.array`,
//! `vec!` or `new int[]`, are passed over. Any data beside the grid is an error, unless the format names it.

mod items;
mod values;

use std::ops::Range;
use std::sync::Arc;

use self::items::{Fault, Item, Value, items};
use super::description::{Description, Layout, Numbers, Values};
use super::detect;
use super::input::characters::{is_gap, without_selectors};
use super::input::document::Document;
use super::input::lines::UNTIMED_BYTES;
use super::input::tokens::Tokens;
use super::native::map::Map;
use super::settings::Settings;
use super::text::walled::Board;
use crate::error::Error;
use crate::level::{Level, Position};
use crate::limits::{Budget, Limits};

/// The map's row `row`, from cells of one character each.
fn joined(cells: &[Item<'_>], row: usize) -> Result<String, Error> {
    let Some(column) = cells.iter().position(|cell| without_selectors(&cell.text()).count() != 1) else {
        return Ok(cells.iter().map(Item::text).collect());
    };
    Err(Error::new(format!("expected a cell of one character, found `{:.20}`", cells[column].text()))
        .with_help("write each cell as a character or a digit, or describe the file with a format that has `[words]`")
        .at_cell(Position::new(row, column)))
}

pub(super) struct Literal<'a> {
    document: &'a Document,
    rows: Vec<Item<'a>>,
    numbers: Numbers<'a>,
}

impl<'a> Literal<'a> {
    pub fn of(document: &'a Document, limits: &Limits) -> Result<Literal<'a>, Error> {
        Literal::within(document, detect::literal::value_offset(&document.text)..document.text.len(), limits)
    }

    /// The literal that takes these bytes of the document.
    pub fn within(
        document: &'a Document,
        bytes: Range<usize>,
        limits: &Limits,
    ) -> Result<Literal<'a>, Error> {
        const NONE: &Values = &Values(Vec::new());
        Literal::new(document, bytes, NONE, limits)
    }

    /// The literal of a document that has these `values` too.
    pub fn with_values(
        document: &'a Document,
        values: &'a Values,
        limits: &Limits,
    ) -> Result<Literal<'a>, Error> {
        Literal::new(document, values::unwrapped(&document.text), values, limits)
    }

    fn new(
        document: &'a Document,
        bytes: Range<usize>,
        values: &'a Values,
        limits: &Limits,
    ) -> Result<Literal<'a>, Error> {
        let blame = |(error, offset): Fault| document.blame(error, offset);
        let tokens = &mut Tokens::new(&document.text[..bytes.end], bytes.start);
        // A small level is read to its end, whatever time is left.
        let limits = if bytes.len() < UNTIMED_BYTES {
            Limits::default().with_memory(limits.memory())
        } else {
            limits.clone()
        };
        let mut all = items(tokens, None, 0, &Budget::new(&limits)).map_err(blame)?;
        let numbers = values::take(&mut all, values).map_err(blame)?;
        let mut all = all.into_iter();
        let rows = match (all.next(), all.next()) {
            (Some(Item { value: Value::List(rows), .. }), None) => rows,
            (Some(text @ Item { value: Value::Quoted(_), .. }), None) => vec![text],
            (_, Some(second)) => {
                let help = match values.is_empty() {
                    true => "remove all but the grid, and give any start and exit as options",
                    false => {
                        "keep one case in a file, and name each of its values in the format's `[values]`"
                    }
                };
                let more = second.label.map_or("more".into(), |name| format!("`{name}` too"));
                let error = Error::new(format!("expected one grid, but there is {more}")).with_help(help);
                return Err(blame((error, second.offset)));
            }
            _ => return Err(blame((Error::new("expected a grid: a list of rows"), bytes.start))),
        };
        match rows.iter().find(|row| matches!(row.value, Value::Bare(_))) {
            Some(row) => Err(blame((Error::new("expected a row: a string, or a list of cells"), row.offset))),
            None => Ok(Literal { document, rows, numbers }),
        }
    }

    fn listed_cells(&self) -> impl Iterator<Item = &Item<'a>> {
        self.rows.iter().flat_map(|row| if let Value::List(cells) = &row.value { &cells[..] } else { &[] })
    }

    /// The rows as characters. Only a format with words can make a cell of several.
    fn map(&self, format: Option<&Description>) -> Result<Map, Error> {
        let words = format.and_then(|format| format.words.as_ref());
        let row = |(index, row): (usize, &Item<'_>)| match (&row.value, words) {
            (Value::List(cells), Some(words)) => words.translate(cells.iter().map(Item::text), index),
            (Value::List(cells), None) => joined(cells, index),
            (_, Some(words)) => words.translate(words.split(&row.text()), index),
            (_, None) => Ok(row.text().into_owned()),
        };
        let rows: Result<_, _> = self.rows.iter().enumerate().map(row).collect();
        rows.map(Map).map_err(|error| self.blame(error))
    }

    /// Its format, which is the `named` one or else detected, and its level.
    pub fn read(
        &self,
        named: Option<Arc<Description>>,
        settings: &Settings,
    ) -> Result<(Arc<Description>, Result<Level, Error>), Error> {
        let map = self.map(named.as_deref())?;
        let rows: Vec<String> = map.0.iter().flat_map(|text| text.lines()).map(String::from).collect();
        let has_blank_cells = self.listed_cells().any(|cell| cell.text() == " ");
        let format = detect::format_of_rows(&rows, has_blank_cells, named, settings)
            .map_err(|error| self.blame(error))?;
        let level = match format.layout {
            Layout::Walled => self.board(&rows, settings).and_then(|board| board.level(&format, settings)),
            _ => self.level(&map, &format, settings),
        };
        Ok((format, level))
    }

    fn board(&self, rows: &[String], settings: &Settings) -> Result<Board, Error> {
        let (mut board, budget) = (Board::default(), Budget::new(&settings.limits));
        let line = self.document.line_counter()(self.rows[0].offset);
        for row in rows.iter().filter(|row| !row.trim().is_empty()) {
            board.push(row.trim_end(), line, &budget)?;
        }
        Ok(board)
    }

    fn level(&self, map: &Map, format: &Description, settings: &Settings) -> Result<Level, Error> {
        // A listed comma or tab that is no tile would vanish as a gap, once the cells are joined into a row.
        let unknown_gap = |cell: &Item<'_>| {
            let gap = cell.text().chars().find(|&c| is_gap(c) && format.legend.tile(c).is_none())?;
            Some(self.document.blame(format.legend.unknown_character(gap), cell.offset))
        };
        if let Some(error) = self.listed_cells().filter(|_| format.words.is_none()).find_map(unknown_gap) {
            return Err(error);
        }
        match self.listed_cells().next() {
            Some(_) => map.build(format, settings, &self.numbers).map_err(|error| self.blame(error)),
            None => map.level(format, settings, &self.numbers, (self.document, self.rows[0].offset)),
        }
    }

    fn blame(&self, error: Error) -> Error {
        let row = error.cell().and_then(|cell| self.rows.get(cell.row)).unwrap_or(&self.rows[0]);
        let cell = match (&row.value, error.cell()) {
            (Value::List(cells), Some(cell)) => cells.get(cell.column).or(cells.last()),
            _ => None,
        };
        self.document.blame(error, cell.unwrap_or(row).offset)
    }
}
