//! A level without its exit: how one is first laid out, and the changes that are tried on it.

use super::Request;
use super::dice::Dice;
use super::tracks::Tracks;
use crate::level::{Cell, Grid, Spot};
use crate::limits::Budget;
use crate::{Direction, Edge, Error, Goal, Ground, Kind, Level, Tile};

const GROUND: Cell = Cell::plain(Kind::Ground, None);
const WALL: Cell = Cell::plain(Kind::Wall, None);

/// The letters of the default characters.
const KEY_NAMES: &str = "abcdefghijklmnopqrstuwxyz";

pub(super) struct Draft {
    pub level: Level,
    spots: Vec<Spot>,
    tracks: Tracks,
    /// Whether anything but a gem has moved since the tracks were laid.
    is_stale: bool,
    /// The tracks from before the last change, to take it back with.
    earlier: Tracks,
}

/// A change to one or two cells.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Swap(Spot, Spot),
    /// The spot, and the cell that it is given in exchange for its own.
    Exchange(Spot, Cell),
}

impl Draft {
    /// It takes over the memory of the `old` one.
    pub fn new(
        request: &Request,
        old: Option<Draft>,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Draft, Error> {
        let (width, cells) = (request.width, request.width * request.height);
        let (mut is_wall, mut gaps) = (vec![false; cells], Vec::new());
        let usual = if request.rules.ground == Ground::Floor {
            let room = if request.unique || request.hardest {
                1
            } else {
                (width.min(request.height) / 5).clamp(1, 4)
            };
            divide(request, room, &mut is_wall, &mut gaps, dice);
            is_wall.iter().filter(|&&wall| wall).count()
        } else {
            cells * if request.rules.edge == Edge::Deadly { 26 } else { 17 } / 100
        };
        let walls = request.walls.unwrap_or(usual.min(cells - request.pieces()));
        let (mut solid, mut open): (Vec<usize>, Vec<usize>) = (0..cells).partition(|&cell| is_wall[cell]);
        while solid.len() != walls {
            let (from, to) =
                if solid.len() < walls { (&mut open, &mut solid) } else { (&mut solid, &mut open) };
            to.extend(dice.take(from));
        }

        let mut tiles = vec![Tile::new(Kind::Ground); cells];
        solid.into_iter().for_each(|cell| tiles[cell] = Tile::new(Kind::Wall));
        for piece in pieces(request, dice) {
            gaps.retain(|&gap| tiles[gap].kind == Kind::Ground);
            let gap = dice.pick(&gaps).filter(|_| piece.kind.is_barrier());
            let cell = gap.or_else(|| {
                std::iter::from_fn(|| dice.take(&mut open)).find(|&cell| tiles[cell].kind == Kind::Ground)
            });
            tiles[cell.ok_or_else(|| Error::new("the tiles asked for do not fit"))?] = piece;
        }
        let grid = Grid::from_tiles(width, request.height, |at| &tiles[at.row * width + at.column])?;
        let (spots, level) = (grid.spots().collect(), Level::new(grid, request.rules)?);
        let (tracks, earlier) = old.map(|old| (old.tracks, old.earlier)).unwrap_or_default();
        let mut draft = Draft { spots, level, tracks, is_stale: true, earlier };
        if request.rules.ground == Ground::Ice {
            for gem in draft.level.grid.marks_of(Kind::Gem).collect::<Vec<_>>() {
                let to =
                    draft.tracks(budget)?.1.wander(dice).filter(|&to| draft.level.grid.cell(to) == GROUND);
                draft.apply(Change::Swap(gem.spot, to.unwrap_or(gem.spot)))?;
            }
        }
        Ok(draft)
    }

    /// The level, and its moves as it stands.
    pub fn tracks(&mut self, budget: &Budget) -> Result<(&Level, &Tracks), Error> {
        if std::mem::take(&mut self.is_stale) {
            std::mem::swap(&mut self.tracks, &mut self.earlier);
            self.tracks.lay(&self.level, budget)?;
        }
        Ok((&self.level, &self.tracks))
    }

    /// Makes a change at random, and returns the one that takes it back.
    pub fn change(&mut self, request: &Request, dice: &mut Dice) -> Result<Change, Error> {
        let grid = &self.level.grid;
        let (is_dungeon, start) = (request.rules.ground == Ground::Floor, self.level.starts[0]);
        let find = |dice: &mut Dice, wanted: &dyn Fn(Spot) -> bool| {
            (0..60).filter_map(|_| dice.pick(&self.spots)).find(|&spot| wanted(spot))
        };
        let is = |kind: Kind| move |spot: Spot| grid.cell(spot).kind() == kind;
        let is_solid =
            |spot: Spot, way: usize| is(Kind::Wall)(spot.wrapping_add(self.level.grid.steps()[way]));
        let is_doorway = |spot: Spot| {
            is(Kind::Ground)(spot)
                && (is_solid(spot, 0) && is_solid(spot, 1) || is_solid(spot, 2) && is_solid(spot, 3))
        };
        let anywhere = find(dice, &is(Kind::Ground)).unwrap_or(start);

        // A dungeon keeps its rooms and has its contents moved, unless the request is about its ways.
        let shapes_ways =
            request.moves.is_some() || request.unique || request.arrows > 0 || request.walls.is_some();
        let piece_share = match (is_dungeon && !request.hardest, shapes_ways) {
            (true, false) => 10,
            (true, true) => 9,
            (false, _) if grid.marks().len() > 1 => 5,
            (false, _) => 2,
        };
        let change = if dice.below(10) < piece_share {
            let piece = dice.pick(grid.marks()).map_or(start, |mark| mark.spot);
            let to = match grid.cell(piece).kind() {
                kind if is_dungeon && kind.is_barrier() => find(dice, &is_doorway),
                Kind::Gem if request.no_softlocks => {
                    self.tracks.wander(dice).filter(|&spot| is(Kind::Ground)(spot))
                }
                _ => None,
            };
            Change::Swap(piece, to.unwrap_or(anywhere))
        } else {
            let spot = find(dice, &|spot| is(Kind::Wall)(spot) || is(Kind::Arrow)(spot)).unwrap_or(anywhere);
            let beside =
                Some(spot.wrapping_add(grid.steps()[dice.below(8)])).filter(|&next| is(Kind::Ground)(next));
            match (grid.cell(spot).kind(), dice.below(4)) {
                (Kind::Arrow, 0) => Change::Exchange(spot, Cell::of(&arrow(dice))),
                (Kind::Wall, 0) if request.walls.is_none() && dice.below(2) == 0 => {
                    Change::Exchange(spot, GROUND)
                }
                (_, 0) if request.walls.is_none() && anywhere != start => Change::Exchange(anywhere, WALL),
                (_, 1) => Change::Swap(spot, beside.unwrap_or(anywhere)),
                _ => Change::Swap(spot, anywhere),
            }
        };
        self.apply(change)
    }

    /// Takes back the last change, after its tracks were looked at.
    pub fn undo(&mut self, change: Change) -> Result<(), Error> {
        self.apply(change)?;
        if std::mem::take(&mut self.is_stale) {
            std::mem::swap(&mut self.tracks, &mut self.earlier);
        }
        Ok(())
    }

    /// Makes `change`, and returns the one that takes it back.
    fn apply(&mut self, change: Change) -> Result<Change, Error> {
        let is_open = |spot| matches!(self.level.grid.cell(spot).kind(), Kind::Ground | Kind::Gem);
        self.is_stale |= !matches!(change, Change::Swap(first, second) if is_open(first) && is_open(second));
        match change {
            Change::Swap(first, second) => self.level.swap(first, second).map(|()| change),
            Change::Exchange(spot, cell) => {
                let old = self.level.grid.cell(spot);
                self.level.grid.replace(spot, cell);
                Ok(Change::Exchange(spot, old))
            }
        }
    }

    /// The level with its exit. Where the number of walls is free, those that nothing stops against go from ice.
    pub fn finish(&self, request: &Request, exit: Spot) -> Result<Level, Error> {
        let mut grid = self.level.grid.clone();
        if request.rules.goal == Goal::Exit {
            grid.replace(exit, Cell::plain(Kind::Exit, None));
        }
        if request.walls.is_none() && request.rules.ground == Ground::Ice && request.rules.edge != Edge::Wrap
        {
            let mut is_felt = vec![false; grid.bytes().len()];
            let steps = &grid.steps()[..request.rules.moves().len()];
            for spot in self
                .tracks
                .stops
                .iter()
                .map(|(state, _)| state.at)
                .chain(grid.marks_of(Kind::Portal).map(|mark| mark.spot))
            {
                steps.iter().for_each(|&step| is_felt[spot.wrapping_add(step) as usize] = true);
            }
            let idle: Vec<Spot> =
                grid.spots().filter(|&spot| grid.cell(spot) == WALL && !is_felt[spot as usize]).collect();
            idle.into_iter().for_each(|spot| grid.replace(spot, GROUND));
        }
        Level::new(grid, request.rules)
    }
}

fn arrow(dice: &mut Dice) -> Tile {
    Tile { direction: dice.pick(&Direction::ALL[..4]), ..Tile::new(Kind::Arrow) }
}

fn pieces(request: &Request, dice: &mut Dice) -> Vec<Tile> {
    let pair = |kinds: [Kind; 2], name: Option<String>| {
        kinds.map(|kind| Tile { name: name.clone(), ..Tile::new(kind) })
    };
    let switch_name = |index: usize| if index == 0 { "main".into() } else { format!("s{}", index + 1) };
    let mut tiles = vec![Tile::new(Kind::Start)];
    tiles.extend(
        KEY_NAMES
            .chars()
            .take(request.keys)
            .flat_map(|name| pair([Kind::Door, Kind::Key], Some(name.into()))),
    );
    tiles.extend((0..request.locks).flat_map(|_| pair([Kind::Lock, Kind::SmallKey], None)));
    tiles.extend(
        (0..request.switches).flat_map(|index| pair([Kind::Gate, Kind::Switch], Some(switch_name(index)))),
    );
    tiles.extend((1..=request.portal_pairs).flat_map(|name| pair([Kind::Portal; 2], Some(name.to_string()))));
    tiles.extend((0..request.gems).map(|_| Tile::new(Kind::Gem)));
    tiles.extend((0..request.arrows).map(|_| arrow(dice)));
    tiles
}

/// Splits the map into rooms at least `room` cells across, by walls on odd lines with one gap each on
/// an even line, so that no later wall blocks a gap.
fn divide(request: &Request, room: usize, is_wall: &mut [bool], gaps: &mut Vec<usize>, dice: &mut Dice) {
    let mut areas = vec![[0..request.height, 0..request.width]];
    while let Some(area) = areas.pop() {
        let axis = usize::from(area[1].len() + dice.below(2) > area[0].len());
        let (split, along) = (area[axis].clone(), area[1 - axis].clone());
        let lines: Vec<usize> =
            (split.start + room..split.end.saturating_sub(room)).filter(|line| line % 2 == 1).collect();
        let Some(line) = dice.pick(&lines).filter(|_| along.len() > 1) else { continue };
        let cell = |offset: usize| {
            if axis == 0 { line * request.width + offset } else { offset * request.width + line }
        };
        let gap = along.start + 2 * dice.below(along.len().div_ceil(2));
        along.filter(|&offset| offset != gap).for_each(|offset| is_wall[cell(offset)] = true);
        gaps.push(cell(gap));
        for part in [split.start..line, line + 1..split.end] {
            areas.push_mut(area.clone())[axis] = part;
        }
    }
}
