//! A grid as a program spells it or prints it: a list of rows, each a string or a list of cells.
//!
//! No language is known by name. Any brackets make a list, and the words before a bracket, such as `np.array`,
//! `vec!` or `new int[]`, are passed over. Any other data beside the grid is an error.

use std::borrow::Cow;
use std::sync::Arc;

use super::description::{Description, Layout};
use super::detect;
use super::input::characters::{is_gap, plain_number, without_selectors};
use super::input::document::{Document, MAX_DEPTH, too_deep};
use super::input::lines::UNTIMED_BYTES;
use super::input::tokens::{CLOSING, OPENING, Token, Tokens};
use super::native::map::Map;
use super::settings::Settings;
use super::text::walled::Board;
use crate::error::Error;
use crate::level::{Level, Position};
use crate::limits::{Budget, Limits};

/// An error, and the offset of the byte that it is about.
type Fault = (Error, usize);

struct Item<'a> {
    offset: usize,
    value: Value<'a>,
}

enum Value<'a> {
    Quoted(Cow<'a, str>),
    Bare(&'a str),
    List(Vec<Item<'a>>),
}

impl Item<'_> {
    fn text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Quoted(text) => Cow::Borrowed(text),
            Value::Bare(word) => plain_number(word),
            Value::List(_) => Cow::Borrowed("[…]"),
        }
    }

    fn is_name(&self) -> bool {
        matches!(self.value, Value::Bare(word) if word.len() > 1 && word.contains(char::is_alphabetic) && word.parse::<f64>().is_err())
    }
}

/// The items up to the bracket that closes `open`, or up to the end.
fn items<'a>(
    tokens: &mut Tokens<'a>,
    open: Option<(usize, char)>,
    depth: usize,
    budget: &Budget,
) -> Result<Vec<Item<'a>>, Fault> {
    let mut list = Vec::<Item<'a>>::new();
    let closing = open.and_then(|(_, open)| Some(CLOSING[OPENING.iter().position(|&c| c == open)?]));
    while let Some((offset, token)) = tokens.next() {
        let value = match token {
            Token::Close(c) if Some(c) == closing => return Ok(list),
            Token::Close(c) => return Err((Error::new(format!("this `{c}` closes no list")), offset)),
            Token::Unclosed => return Err((Error::new("this string is never closed"), offset)),
            Token::Open(_) if depth == MAX_DEPTH => return Err((too_deep(), offset)),
            Token::Open(bracket) => {
                while list.pop_if(|last| last.is_name()).is_some() {}
                match items(tokens, Some((offset, bracket)), depth + 1, budget)? {
                    mut inner if bracket == '(' && inner.len() == 1 => inner.remove(0).value,
                    inner if inner.is_empty() => continue,
                    inner => Value::List(inner),
                }
            }
            Token::Quoted(text) => Value::Quoted(text),
            // An example that is pasted from a problem's statement ends with its answer.
            Token::Bare("Output:") if depth == 0 => break,
            Token::Bare(";") if depth == 0 => continue,
            Token::Bare("b" | "r") if tokens.rest().starts_with(['"', '\'']) => continue,
            Token::Bare(word) if word.starts_with("dtype=") => {
                if word.ends_with('=') {
                    tokens.next();
                }
                continue;
            }
            Token::Bare("...") => {
                let error =
                    Error::new("`...` stands for rows or cells that were left out when this was printed");
                return Err((error.with_help("print it whole, as `array.tolist()` does"), offset));
            }
            Token::Bare(word) => Value::Bare(word),
        };
        budget.push(&mut list, Item { offset, value }).map_err(|stop| (stop.into(), offset))?;
    }
    let Some((offset, c)) = open else { return Ok(list) };
    Err((
        Error::new(format!("this `{c}` is never closed")).with_help("see whether the file was cut off"),
        offset,
    ))
}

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
}

impl<'a> Literal<'a> {
    pub fn of(document: &'a Document, limits: &Limits) -> Result<Literal<'a>, Error> {
        Literal::within(document, detect::literal::value_offset(&document.text)..document.text.len(), limits)
    }

    /// The literal that takes these bytes of the document.
    pub fn within(
        document: &'a Document,
        bytes: std::ops::Range<usize>,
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
        let mut all = items(tokens, None, 0, &Budget::new(&limits)).map_err(blame)?.into_iter();
        let rows = match (all.next(), all.next()) {
            (Some(Item { value: Value::List(rows), .. }), None) => rows,
            (Some(text @ Item { value: Value::Quoted(_), .. }), None) => vec![text],
            (_, Some(second)) => {
                let error = Error::new("expected one grid, but there is more")
                    .with_help("remove all but the grid, and give any start and exit as options");
                return Err(blame((error, second.offset)));
            }
            _ => return Err(blame((Error::new("expected a grid: a list of rows"), bytes.start))),
        };
        match rows.iter().find(|row| matches!(row.value, Value::Bare(_))) {
            Some(row) => Err(blame((Error::new("expected a row: a string, or a list of cells"), row.offset))),
            None => Ok(Literal { document, rows }),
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
            Some(_) => map.build(format, settings).map_err(|error| self.blame(error)),
            None => map.level(format, settings, self.document, self.rows[0].offset),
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
