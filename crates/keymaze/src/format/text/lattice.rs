//! Reads mazes drawn with `-` and `|` between posts. A cell is a room between four posts, and its walls are thin.

use super::finish;
use crate::error::{Error, counted};
use crate::format::description::{Description, Layout};
use crate::format::detect::gaps::lattice_goes_on;
use crate::format::exit::ExitAt;
use crate::format::input::characters::{is_space, narrow};
use crate::format::input::lines::{LINE_OVERHEAD, Lines, blame_line, skip_filler};
use crate::format::settings::Settings;

use crate::level::{Direction, Goal, Grid, Kind, Level, Position, Tile, check_size};
use crate::limits::Budget;

/// The most lines that one row of rooms may take.
const MAX_ROOM_HEIGHT: usize = 64;

/// An error, and the index of the character that it is about.
type Fault = (Error, usize);

#[derive(Clone, Copy, Default)]
struct Room<'a> {
    /// A bit for each direction in which it has a wall.
    walls: u8,
    content: Option<&'a Tile>,
}

impl Room<'_> {
    fn has_wall(self, side: Direction) -> bool {
        self.walls >> side as u8 & 1 == 1
    }

    fn set_wall(&mut self, side: Direction, is_there: bool) {
        self.walls |= u8::from(is_there) << side as u8;
    }
}

struct Drawing<'a> {
    format: &'a Description,
    /// The character of its posts, and the column of each.
    post: char,
    posts: Vec<usize>,
    /// Row after row. The last row lies below the last line of posts.
    rooms: Vec<Room<'a>>,
    /// The lines since that one.
    height: usize,
}

fn characters(line: &[u8]) -> Vec<char> {
    let text = String::from_utf8_lossy(line);
    text.trim_end_matches(is_space).chars().filter(|&c| c != '\u{feff}').map(narrow).collect()
}

fn first_mark(line: &[char]) -> Option<char> {
    line.iter().copied().find(|&c| !is_space(c))
}

impl<'a> Drawing<'a> {
    fn width(&self) -> usize {
        self.posts.len() - 1
    }

    fn add_posts(&mut self, line: &[char]) -> Result<(), Fault> {
        let (width, last) = (self.width(), self.posts[self.width()]);
        let is_misplaced = |&column: &usize| {
            (line.get(column) == Some(&self.post)) != self.posts.binary_search(&column).is_ok()
        };
        if let Some(column) =
            (0..line.len().max(last + 1)).find(is_misplaced).or((line.len() > last + 1).then_some(last + 1))
        {
            let error = Error::new(format!(
                "expected a `{0}` right below each `{0}` of the first line, and nothing after the last",
                self.post
            ));
            return Err((error.with_help("line up the posts, with spaces and not tabs"), column));
        }
        let has_rooms_above = !self.rooms.is_empty();
        for ends in self.posts.windows(2) {
            let side = &line[ends[0] + 1..ends[1]];
            if let Some(odd) = side.iter().position(|&c| c != side[0] || c != '-' && c != ' ') {
                let error = Error::new("expected all `-` or all spaces between two posts");
                return Err((error.with_help("write a start or an exit inside its room"), ends[0] + 1 + odd));
            }
            let mut room = Room::default();
            room.set_wall(Direction::Up, side[0] == '-');
            if has_rooms_above {
                let above = self.rooms.len() - width;
                self.rooms[above].set_wall(Direction::Down, side[0] == '-');
            }
            self.rooms.push(room);
        }
        self.height = 0;
        Ok(())
    }

    fn add_rooms(&mut self, line: &[char]) -> Result<(), Fault> {
        let (width, legend) = (self.width(), &self.format.legend);
        let (first, inside) = (self.rooms.len() - width, self.posts[0]..=self.posts[width]);
        if let Some(column) =
            (0..line.len()).find(|column| !inside.contains(column) && !is_space(line[*column]))
        {
            let error = Error::new(format!("`{}` lies outside the maze", line[column]));
            return Err((error.with_help("move it into a room, or remove it"), column));
        }
        let at = |column: usize| line.get(column).copied().unwrap_or(' ');
        for (room, ends) in self.rooms[first..].iter_mut().zip(self.posts.windows(2)) {
            for (side, column) in [(Direction::Left, ends[0]), (Direction::Right, ends[1])] {
                if !"| ".contains(at(column)) || self.height > 0 && room.has_wall(side) != (at(column) == '|')
                {
                    return Err((Error::new("expected all `|` or all spaces between two posts"), column));
                }
                room.set_wall(side, at(column) == '|');
            }
            for column in (ends[0] + 1..ends[1]).filter(|&column| at(column) != ' ') {
                let tile =
                    legend.tile(at(column)).ok_or_else(|| (legend.unknown_character(at(column)), column))?;
                if *tile != Tile::new(Kind::Ground)
                    && room.content.replace(tile).is_some_and(|other| other != tile)
                {
                    return Err((Error::new("expected at most one thing in a room"), column));
                }
            }
        }
        self.height += 1;
        Ok(())
    }

    /// Reads lines up to the last line of posts.
    fn read(lines: &mut Lines<'_>, format: &'a Description, budget: &Budget) -> Result<Drawing<'a>, Error> {
        let top = characters(lines.peek()?.unwrap_or_default());
        let post = first_mark(&top).unwrap_or(' ');
        let posts: Vec<usize> = (0..top.len()).filter(|&column| top[column] == post).collect();
        if !Layout::POSTS.contains(&post)
            || posts.len() < 2
            || posts.windows(2).any(|ends| ends[1] == ends[0] + 1)
        {
            return Err(lines.blame(Error::new("expected the top of a maze, such as `+--+--+`"), 1));
        }
        let mut drawing = Drawing { format, post, posts, rooms: Vec::new(), height: 0 };
        loop {
            let line = characters(lines.peek()?.unwrap_or_default());
            budget.charge(size_of::<Room<'_>>() * drawing.width() + LINE_OVERHEAD)?;
            let is_side = first_mark(&line) == Some(post);
            let added = match is_side {
                true if drawing.height == 0 && !drawing.rooms.is_empty() => {
                    Err((Error::new("expected a line of rooms between two lines of posts"), 0))
                }
                true => drawing.add_posts(&line),
                false if drawing.height == MAX_ROOM_HEIGHT || lines.peek()?.is_none() => {
                    Err((Error::new("expected a line of posts, such as `+--+--+`, to close the maze"), 0))
                }
                false => drawing.add_rooms(&line),
            };
            added.map_err(|(error, column)| lines.blame(error, column + 1))?;
            check_size(drawing.width(), (drawing.rooms.len() / drawing.width()).max(2) - 1)?;
            lines.advance();
            if is_side && drawing.rooms.len() > drawing.width() && !lattice_goes_on(lines, format, post)? {
                drawing.rooms.truncate(drawing.rooms.len() - drawing.width());
                return Ok(drawing);
            }
        }
    }

    fn grid(&self, settings: &Settings) -> Result<Grid, Error> {
        let (width, height) = (self.width(), self.rooms.len() / self.width());
        let contents = || self.rooms.iter().filter_map(|room| room.content);
        let lacks_start = settings.start.is_none() && !contents().any(Tile::is_start);
        let lacks_exit = settings.exits.is_empty()
            && !contents().any(|tile| tile.kind == Kind::Exit)
            && self.format.rules.with(&settings.rules).goal == Goal::Exit;
        let wanted =
            [(Kind::Start, lacks_start), (Kind::Exit, lacks_exit)].map(|(kind, lacks)| lacks.then_some(kind));
        let wanted: Vec<Kind> = wanted.into_iter().flatten().collect();

        let room = |at: Position| self.rooms[at.row * width + at.column];
        let is_entrance = |&at: &Position| {
            let borders = [at.row == 0, at.row + 1 == height, at.column == 0, at.column + 1 == width];
            let sides = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
            let is_open =
                borders.into_iter().zip(sides).any(|(is_border, side)| is_border && !room(at).has_wall(side));
            is_open
                && room(at).content.is_none()
                && settings.start != Some(at)
                && !settings.exits.contains(&ExitAt::Cell(at))
        };
        let cells = (0..self.rooms.len()).map(|index| Position::new(index / width, index % width));
        let entrances: Vec<Position> = cells.filter(is_entrance).collect();
        if !wanted.is_empty() && entrances.len() != wanted.len() {
            let ends = wanted.iter().map(|kind| kind.word()).collect::<Vec<_>>().join(" and the ");
            let (expected, found) = (counted(wanted.len(), "room"), entrances.len());
            return Err(Error::new(format!(
                "expected {expected} with a gap to the outside, for the {ends}, but found {found}"
            ))
            .with_help("write `S` and `E` in their rooms"));
        }
        Grid::from_tiles(width, height, |at| {
            let implied = entrances.iter().zip(&wanted).find(|(entrance, _)| **entrance == at);
            let bare = || Tile::new(implied.map_or(Kind::Ground, |(_, &kind)| kind));
            let tile = room(at).content.cloned().unwrap_or_else(bare);
            let walls =
                Direction::ALL.into_iter().filter(|&side| room(at).has_wall(side) && tile.kind != Kind::Wall);
            Tile { walls: walls.collect(), ..tile }
        })
    }
}

/// Reads the next level. Nothing is read after a fault in a drawing, since where it ends cannot be told.
pub(super) fn next_level(
    lines: &mut Lines<'_>,
    format: &Description,
    settings: &Settings,
) -> Result<Option<Level>, Error> {
    let number = skip_filler(lines).map(|_| lines.number()).inspect_err(|_| lines.close())?;
    let Some(top) = lines.peek()? else { return Ok(None) };
    let top = String::from_utf8_lossy(&top[..top.len().min(1 << 10)]).into_owned();
    let drawing =
        Drawing::read(lines, format, &Budget::new(&settings.limits)).inspect_err(|_| lines.close())?;
    let level = drawing.grid(settings).and_then(|grid| finish::level(grid, format, settings));
    level.map(Some).map_err(|error| blame_line(error, number, 1, &top))
}
