//! A map for a terminal, with a route drawn on it.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use keymaze::{Format, Kind, Level, Play, Position, Route, Status, printable};

use crate::report::{BAD, BOLD, DIM, GOOD};

/// The most columns and rows drawn where no terminal says how many fit.
const UNBOUNDED: usize = 200;

const LINE: Style = AnsiColor::Cyan.on_default().bold();

/// The ways in which a route leaves a cell, as bits.
const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const FALLING: u8 = 16;
const RISING: u8 = 32;
const JUMPED: u8 = 64;

/// The width of the terminal on standard output.
pub fn available_columns() -> usize {
    terminal_size::terminal_size_of(std::io::stdout()).map_or(UNBOUNDED, |(width, _)| width.0.into())
}

pub struct Picture<'a> {
    level: &'a Level,
    links: Vec<u8>,
    /// Cells to single out, each with a character to stand in for bare ground.
    marks: Vec<Option<char>>,
}

impl<'a> Picture<'a> {
    /// `None` where the map does not fit in `columns`.
    pub fn new(level: &'a Level, columns: usize) -> Option<Self> {
        let cells = level.width() * level.height();
        let fits = level.width() <= columns && level.height() <= UNBOUNDED.max(columns);
        fits.then(|| Picture { level, links: vec![0; cells], marks: vec![None; cells] })
    }

    fn index(&self, cell: Position) -> usize {
        cell.row * self.level.width() + cell.column
    }

    pub fn mark(&mut self, cell: Position, with: char) {
        let index = self.index(cell);
        self.marks[index] = Some(with);
    }

    /// Draws the route as far as it is legal, and returns where its last mover stands.
    pub fn trace(&mut self, route: &Route) -> Position {
        let mut play = Play::new(self.level);
        let mut last = play.positions()[0];
        for &next in route.moves() {
            let walker = usize::from(next.walker);
            let mut from = play.positions()[walker];
            let status = play.step_through(next, |to| self.link(std::mem::replace(&mut from, to), to));
            last = play.positions()[walker];
            if status != Status::Unfinished {
                break;
            }
        }
        last
    }

    fn link(&mut self, from: Position, to: Position) {
        let (down, right) = (to.row as isize - from.row as isize, to.column as isize - from.column as isize);
        let (leaving, entering) = match (down, right) {
            (-1, 0) => (UP, DOWN),
            (1, 0) => (DOWN, UP),
            (0, -1) => (LEFT, RIGHT),
            (0, 1) => (RIGHT, LEFT),
            (1, 1) | (-1, -1) => (FALLING, FALLING),
            (1, -1) | (-1, 1) => (RISING, RISING),
            // A jump through a portal or round the edge.
            _ => (0, JUMPED),
        };
        let (from, to) = (self.index(from), self.index(to));
        self.links[from] |= leaving;
        self.links[to] |= entering;
    }

    /// The picture, with a column between cells where there is room.
    pub fn text(&self, format: Option<&Format>, columns: usize) -> String {
        let rows = format.map(|format| format.rows(self.level)).unwrap_or_default();
        let is_wide = 2 * self.level.width() <= columns;
        let mut text = String::new();
        for (row, characters) in rows.iter().enumerate() {
            let mut pen = Pen { text: &mut text, style: Style::new() };
            for (column, c) in printable(characters).chars().enumerate() {
                let cell = Position::new(row, column);
                let links = self.links[self.index(cell)];
                let kind = self.level.tile(cell).map_or(Kind::Wall, |tile| tile.kind);
                match (self.marks[self.index(cell)], kind) {
                    (Some(mark), Kind::Ground) => pen.write(BAD, mark),
                    (Some(_), _) => pen.write(BAD.invert(), c),
                    (None, Kind::Ground) if links != 0 => pen.write(LINE, line(links)),
                    (None, _) => pen.write(style_of(kind), c),
                }
                match (is_wide && column + 1 < self.level.width(), links & RIGHT) {
                    _ if is_wide && kind != Kind::Ground && self.marks[self.index(cell)].is_some() => {
                        self.marks[self.index(cell)].into_iter().for_each(|mark| pen.write(BAD, mark));
                    }
                    (false, _) => {}
                    (true, 0) => pen.text.push(' '),
                    (true, _) => pen.write(LINE, '─'),
                }
            }
            pen.write(Style::new(), '\n');
        }
        text
    }
}

/// Writes styles only where they change.
struct Pen<'a> {
    text: &'a mut String,
    style: Style,
}

impl Pen<'_> {
    fn write(&mut self, style: Style, c: char) {
        if style != self.style {
            let _ = write!(self.text, "{:#}{style}", self.style);
            self.style = style;
        }
        self.text.push(c);
    }
}

fn line(links: u8) -> char {
    const STRAIGHT: [char; 16] =
        ['·', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
    match links {
        FALLING => '╲',
        RISING => '╱',
        _ if links == FALLING | RISING => '╳',
        _ => STRAIGHT.get(usize::from(links)).copied().unwrap_or('•'),
    }
}

fn style_of(kind: Kind) -> Style {
    match kind {
        Kind::Ground => DIM,
        Kind::Wall => Style::new(),
        Kind::Start | Kind::Exit => GOOD,
        Kind::Pit => AnsiColor::Red.on_default(),
        Kind::Gem => AnsiColor::Magenta.on_default().bold(),
        Kind::Key | Kind::Door | Kind::SmallKey | Kind::Lock => AnsiColor::Yellow.on_default().bold(),
        _ => BOLD,
    }
}

/// The map of `level` after `decorate` has drawn on it, or a line to say that it does not fit.
pub fn map(
    level: &Level,
    format: Option<&Format>,
    columns: usize,
    decorate: impl FnOnce(&mut Picture<'_>),
) -> String {
    let Some(mut picture) = Picture::new(level, columns) else {
        return format!("{DIM}The map is too large to draw here.{DIM:#}\n");
    };
    decorate(&mut picture);
    picture.text(format, columns)
}
