//! A map for a terminal, with a route drawn on it.

mod characters;
mod sheet;

use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use keymaze::{Direction, Format, Kind, Level, Play, Position, Reach, Route, Status, Tile};

use self::characters::Characters;
use self::sheet::Sheet;
use crate::report::{BAD, BOLD, DIM, GOOD};

/// The most columns and rows drawn where no terminal says how many fit.
const UNBOUNDED: usize = 200;

const LINE: Style = AnsiColor::Cyan.on_default().bold();
const BLOCK: Style = AnsiColor::Blue.on_default().bold();

/// Where a route leaves a block.
const PUSHED_BLOCK: char = '□';
const STOP: char = '•';

/// The ways in which a route leaves a cell, or thin walls leave a corner, as bits.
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

/// How the cells are spread over a sheet.
#[derive(Clone, Copy)]
struct Spacing {
    /// The columns from one cell to the next.
    pitch: usize,
    /// Whether there is a line between two rows, and a margin all round.
    has_thin_walls: bool,
}

impl Spacing {
    /// The widest that fits in `columns`.
    fn of(level: &Level, columns: usize) -> Option<Spacing> {
        if level.width() > columns || level.height() > UNBOUNDED.max(columns) {
            return None;
        }
        let has_thin_walls =
            cells(level).filter_map(|cell| level.tile(cell)).any(|tile| !tile.walls.is_empty());
        let fits = |pitch: &usize| pitch * level.width() + usize::from(has_thin_walls) <= columns;
        let pitch = if has_thin_walls { [4, 2] } else { [2, 1] }.into_iter().find(fits)?;
        Some(Spacing { pitch, has_thin_walls })
    }

    fn place(self, cell: Position) -> (usize, usize) {
        match self.has_thin_walls {
            true => (self.pitch * cell.column + self.pitch / 2, 2 * cell.row + 1),
            false => (self.pitch * cell.column, cell.row),
        }
    }
}

pub struct Picture<'a> {
    level: &'a Level,
    spacing: Spacing,
    characters: Characters,
    links: Vec<u8>,
    /// Cells to single out, each with a character to stand in for bare ground, or beside anything else.
    marks: Vec<Option<char>>,
    stops: HashSet<Position>,
    query: char,
}

impl<'a> Picture<'a> {
    /// `None` where the map does not fit in `columns`.
    fn new(level: &'a Level, format: Option<&Format>, columns: usize) -> Option<Self> {
        let (spacing, cells) = (Spacing::of(level, columns)?, level.width() * level.height());
        let characters = Characters::new(level, format);
        let query = if characters.cells.contains(&'?') { '¿' } else { '?' };
        Some(Picture {
            level,
            spacing,
            characters,
            links: vec![0; cells],
            marks: vec![None; cells],
            stops: HashSet::new(),
            query,
        })
    }

    fn index(&self, cell: Position) -> usize {
        cell.row * self.level.width() + cell.column
    }

    /// A question mark that no tile of the map looks like.
    pub fn query(&self) -> char {
        self.query
    }

    pub fn mark(&mut self, cell: Position, with: char) {
        let index = self.index(cell);
        self.marks[index] = Some(with);
    }

    /// Adds a mark to the key under the map.
    pub fn explain(&mut self, mark: char, meaning: &str) {
        self.characters.explain(mark, meaning);
    }

    /// Draws every step that play can make, with a dot on each stop where moves slide.
    pub fn flood(&mut self, reach: &Reach) {
        reach.steps.iter().for_each(|&(from, _, to)| self.link(from, to));
        let entered: HashSet<Position> = reach.steps.iter().map(|step| step.2).collect();
        let is_bare = |cell: &Position| self.level.tile(*cell).is_some_and(|tile| tile.kind == Kind::Ground);
        self.stops = reach.rests.iter().copied().filter(is_bare).collect();
        if entered.iter().filter(|cell| is_bare(cell)).all(|cell| self.stops.contains(cell)) {
            self.links.fill(0);
        }
        if !self.stops.is_empty() {
            self.explain(
                STOP,
                if reach.is_complete {
                    "where the walker can stop"
                } else {
                    "some of where the walker can stop"
                },
            );
        }
    }

    /// Draws the route as far as it is legal, and returns where its last mover stands, or another if that has left.
    pub fn trace(&mut self, route: &Route) -> Position {
        let (level, mut play) = (self.level, Play::new(self.level));
        let mut last = play.positions()[0];
        for &next in route.moves() {
            let (mut walker, mut from) = (usize::from(next.walker), play.positions());
            let entered = |mover: usize, to| {
                walker = mover;
                self.link(std::mem::replace(&mut from[mover], to), to);
            };
            let status = play.step_pushing(next, entered, drop);
            let is_on_map = |walker: &usize| !play.has_left(*walker);
            last =
                play.positions()[[walker].into_iter().chain(0..from.len()).find(is_on_map).unwrap_or(walker)];
            if status != Status::Unfinished {
                break;
            }
        }
        if play.counts().pushes.is_some_and(|pushes| pushes > 0) {
            let has_block = |tile: Option<Tile>| tile.is_some_and(|tile| tile.has_block());
            let has_new_block = |&cell: &Position| has_block(play.tile(cell)) && !has_block(level.tile(cell));
            cells(level).filter(has_new_block).for_each(|cell| self.mark(cell, PUSHED_BLOCK));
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

    fn text(mut self, columns: usize) -> String {
        let (level, spacing) = (self.level, self.spacing);
        let (right, bottom) = spacing.place(Position::new(level.height() - 1, level.width()));
        let mut sheet = Sheet::new(right, bottom + 1 + usize::from(spacing.has_thin_walls));
        for (cell, &c) in cells(level).zip(&self.characters.cells) {
            self.draw_cell(&mut sheet, cell, c);
        }
        if spacing.has_thin_walls {
            self.draw_thin_walls(&mut sheet);
        }
        if self.marks.contains(&Some(PUSHED_BLOCK)) {
            self.characters.explain(PUSHED_BLOCK, "where a block ends");
        }
        sheet.to_string() + &self.characters.key(columns)
    }

    /// Draws a cell, and what lies between it and the next ones.
    fn draw_cell(&self, sheet: &mut Sheet, cell: Position, c: char) {
        let (links, mark) = (self.links[self.index(cell)], self.marks[self.index(cell)]);
        let kind = self.level.tile(cell).map_or(Kind::Wall, |tile| tile.kind);
        let (Spacing { pitch, has_thin_walls }, (x, y)) = (self.spacing, self.spacing.place(cell));
        if links & RIGHT != 0 {
            (1..pitch).for_each(|gap| sheet.put((x + gap, y), LINE, '─'));
        }
        if links & DOWN != 0 && has_thin_walls {
            sheet.put((x, y + 1), LINE, '│');
        }
        let marked = if mark == Some(PUSHED_BLOCK) { BLOCK } else { BAD };
        match (mark, kind) {
            (Some(mark), Kind::Ground) => sheet.put((x, y), marked, mark),
            (Some(mark), _) => {
                sheet.put((x, y), marked.invert(), c);
                if pitch > 1 {
                    sheet.put((x + 1, y), marked, mark);
                }
            }
            (None, Kind::Ground) if self.stops.contains(&cell) => sheet.put((x, y), LINE, STOP),
            (None, Kind::Ground) if links != 0 => sheet.put((x, y), LINE, line(links)),
            (None, _) => sheet.put((x, y), style_of(kind), c),
        }
    }

    fn draw_thin_walls(&self, sheet: &mut Sheet) {
        const CORNERS: [char; 16] =
            [' ', '║', '║', '║', '═', '╝', '╗', '╣', '═', '╚', '╔', '╠', '═', '╩', '╦', '╬'];
        let (pitch, stride) = (self.spacing.pitch, self.level.width() + 1);
        let mut corners = vec![0; stride * (self.level.height() + 1)];
        for cell in cells(self.level) {
            for side in self.level.tile(cell).into_iter().flat_map(|tile| tile.walls) {
                let row = cell.row + usize::from(side == Direction::Down);
                let column = cell.column + usize::from(side == Direction::Right);
                let (first, x, y) = (row * stride + column, column * pitch, 2 * row);
                if matches!(side, Direction::Up | Direction::Down) {
                    corners[first] |= RIGHT;
                    corners[first + 1] |= LEFT;
                    (1..pitch).for_each(|gap| sheet.put((x + gap, y), Style::new(), '═'));
                } else {
                    corners[first] |= DOWN;
                    corners[first + stride] |= UP;
                    sheet.put((x, y + 1), Style::new(), '║');
                }
            }
        }
        for (index, &ways) in corners.iter().enumerate().filter(|&(_, &ways)| ways != 0) {
            sheet.put((index % stride * pitch, index / stride * 2), Style::new(), CORNERS[usize::from(ways)]);
        }
    }
}

/// In reading order.
fn cells(level: &Level) -> impl Iterator<Item = Position> {
    (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Position::new(row, column)))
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
        Kind::Start | Kind::Exit | Kind::Target => GOOD,
        Kind::Pit | Kind::Crumble | Kind::Hazard | Kind::Hole => AnsiColor::Red.on_default(),
        Kind::Gem | Kind::GemDoor => AnsiColor::Magenta.on_default().bold(),
        Kind::Key | Kind::Door | Kind::SmallKey | Kind::Lock => AnsiColor::Yellow.on_default().bold(),
        Kind::Block => BLOCK,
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
    let Some(mut picture) = Picture::new(level, format, columns) else {
        return format!("{DIM}The map is too large to draw here.{DIM:#}\n");
    };
    decorate(&mut picture);
    picture.text(columns)
}
