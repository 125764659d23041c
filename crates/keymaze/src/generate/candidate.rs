//! A level without its exit: how one is first laid out, and the changes that are tried on it.

use super::move_cache::MoveCache;
use super::request::Request;
use super::rng::Rng;
use crate::error::Error;
use crate::level::{Cell, Direction, Edge, Goal, Grid, Ground, Kind, Level, Spot, Tile};
use crate::limits::Budget;

const GROUND: Cell = Cell::plain(Kind::Ground, None);
const WALL: Cell = Cell::plain(Kind::Wall, None);

/// The letters of the default characters.
const KEY_NAMES: &str = "abcdefghijklmnopqrstuwxyz";

pub(super) struct Candidate {
    pub level: Level,
    spots: Vec<Spot>,
    moves: MoveCache,
    /// Whether anything but a gem has moved since the cache was filled.
    is_stale: bool,
    /// The cache from before the last change, to take it back with.
    earlier: MoveCache,
}

/// A change to one or two cells.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Swap(Spot, Spot),
    /// The spot, and the cell that it is given in exchange for its own.
    Exchange(Spot, Cell),
}

impl Candidate {
    /// It takes over the memory of the `old` one.
    pub fn new(
        request: &Request,
        old: Option<Candidate>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Candidate, Error> {
        let (width, cells) = (request.width, request.width * request.height);
        let (mut is_wall, mut gaps) = (vec![false; cells], Vec::new());
        let usual = if request.rules.ground == Ground::Floor {
            let room = if request.unique || request.hardest {
                1
            } else {
                (width.min(request.height) / 5).clamp(1, 4)
            };
            divide(request, room, &mut is_wall, &mut gaps, rng);
            is_wall.iter().filter(|&&wall| wall).count()
        } else {
            cells * if request.rules.edge == Edge::Deadly { 26 } else { 17 } / 100
        };
        let walls = request.walls.unwrap_or(usual.min(cells - request.pieces()));
        let (mut solid, mut open): (Vec<usize>, Vec<usize>) = (0..cells).partition(|&cell| is_wall[cell]);
        while solid.len() != walls {
            let (from, to) =
                if solid.len() < walls { (&mut open, &mut solid) } else { (&mut solid, &mut open) };
            to.extend(rng.take(from));
        }

        let mut tiles = vec![Tile::new(Kind::Ground); cells];
        solid.into_iter().for_each(|cell| tiles[cell] = Tile::new(Kind::Wall));
        for piece in pieces(request, rng) {
            gaps.retain(|&gap| tiles[gap].kind == Kind::Ground);
            let gap = rng.pick(&gaps).filter(|_| piece.kind.is_barrier());
            let cell = gap.or_else(|| {
                std::iter::from_fn(|| rng.take(&mut open)).find(|&cell| tiles[cell].kind == Kind::Ground)
            });
            tiles[cell.ok_or_else(|| Error::new("the tiles asked for do not fit"))?] = piece;
        }
        let grid = Grid::from_tiles(width, request.height, |at| &tiles[at.row * width + at.column])?;
        let (spots, level) = (grid.spots().collect(), Level::new(grid, request.rules)?);
        let (moves, earlier) = old.map(|old| (old.moves, old.earlier)).unwrap_or_default();
        let mut candidate = Candidate { spots, level, moves, is_stale: true, earlier };
        if request.rules.ground == Ground::Ice {
            for gem in candidate.level.grid.marks_of(Kind::Gem).collect::<Vec<_>>() {
                let to = candidate
                    .moves(budget)?
                    .1
                    .wander(rng)
                    .filter(|&to| candidate.level.grid.cell(to) == GROUND);
                candidate.apply(Change::Swap(gem.spot, to.unwrap_or(gem.spot)))?;
            }
        }
        Ok(candidate)
    }

    /// The level, and its moves as it stands.
    pub fn moves(&mut self, budget: &Budget) -> Result<(&Level, &MoveCache), Error> {
        if std::mem::take(&mut self.is_stale) {
            std::mem::swap(&mut self.moves, &mut self.earlier);
            self.moves.fill(&self.level, budget)?;
        }
        Ok((&self.level, &self.moves))
    }

    /// Makes a change at random, and returns the one that takes it back.
    pub fn change(&mut self, request: &Request, rng: &mut Rng) -> Result<Change, Error> {
        let grid = &self.level.grid;
        let (is_dungeon, start) = (request.rules.ground == Ground::Floor, self.level.starts[0]);
        let find = |rng: &mut Rng, wanted: &dyn Fn(Spot) -> bool| {
            (0..60).filter_map(|_| rng.pick(&self.spots)).find(|&spot| wanted(spot))
        };
        let is = |kind: Kind| move |spot: Spot| grid.cell(spot).kind() == kind;
        let is_solid =
            |spot: Spot, way: usize| is(Kind::Wall)(spot.wrapping_add(self.level.grid.steps()[way]));
        let is_doorway = |spot: Spot| {
            is(Kind::Ground)(spot)
                && (is_solid(spot, 0) && is_solid(spot, 1) || is_solid(spot, 2) && is_solid(spot, 3))
        };
        let anywhere = find(rng, &is(Kind::Ground)).unwrap_or(start);

        // A dungeon keeps its rooms and has its contents moved, unless the request is about its ways.
        let shapes_ways =
            request.moves.is_some() || request.unique || request.arrows > 0 || request.walls.is_some();
        let piece_share = match (is_dungeon && !request.hardest, shapes_ways) {
            (true, false) => 10,
            (true, true) => 9,
            (false, _) if grid.marks().len() > 1 => 5,
            (false, _) => 2,
        };
        let change = if rng.below(10) < piece_share {
            let piece = rng.pick(grid.marks()).map_or(start, |mark| mark.spot);
            let to = match grid.cell(piece).kind() {
                kind if is_dungeon && kind.is_barrier() => find(rng, &is_doorway),
                Kind::Gem if request.no_softlocks => {
                    self.moves.wander(rng).filter(|&spot| is(Kind::Ground)(spot))
                }
                _ => None,
            };
            Change::Swap(piece, to.unwrap_or(anywhere))
        } else {
            let spot = find(rng, &|spot| is(Kind::Wall)(spot) || is(Kind::Arrow)(spot)).unwrap_or(anywhere);
            let beside =
                Some(spot.wrapping_add(grid.steps()[rng.below(8)])).filter(|&next| is(Kind::Ground)(next));
            match (grid.cell(spot).kind(), rng.below(4)) {
                (Kind::Arrow, 0) => Change::Exchange(spot, Cell::of(&arrow(rng))),
                (Kind::Wall, 0) if request.walls.is_none() && rng.below(2) == 0 => {
                    Change::Exchange(spot, GROUND)
                }
                (_, 0) if request.walls.is_none() && anywhere != start => Change::Exchange(anywhere, WALL),
                (_, 1) => Change::Swap(spot, beside.unwrap_or(anywhere)),
                _ => Change::Swap(spot, anywhere),
            }
        };
        self.apply(change)
    }

    /// Takes back the last change, after its moves were looked at.
    pub fn undo(&mut self, change: Change) -> Result<(), Error> {
        self.apply(change)?;
        if std::mem::take(&mut self.is_stale) {
            std::mem::swap(&mut self.moves, &mut self.earlier);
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
                self.level.replace(spot, cell);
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
                .moves
                .stops
                .iter()
                .map(|stop| stop.at)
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

fn arrow(rng: &mut Rng) -> Tile {
    Tile { direction: rng.pick(&Direction::ALL[..4]), ..Tile::new(Kind::Arrow) }
}

fn pieces(request: &Request, rng: &mut Rng) -> Vec<Tile> {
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
    tiles.extend((0..request.arrows).map(|_| arrow(rng)));
    tiles
}

/// Splits the map into rooms at least `room` cells across, by walls on odd lines with one gap each on
/// an even line, so that no later wall blocks a gap.
fn divide(request: &Request, room: usize, is_wall: &mut [bool], gaps: &mut Vec<usize>, rng: &mut Rng) {
    let mut areas = vec![[0..request.height, 0..request.width]];
    while let Some(area) = areas.pop() {
        let axis = usize::from(area[1].len() + rng.below(2) > area[0].len());
        let (split, along) = (area[axis].clone(), area[1 - axis].clone());
        let lines: Vec<usize> =
            (split.start + room..split.end.saturating_sub(room)).filter(|line| line % 2 == 1).collect();
        let Some(line) = rng.pick(&lines).filter(|_| along.len() > 1) else { continue };
        let cell = |offset: usize| {
            if axis == 0 { line * request.width + offset } else { offset * request.width + line }
        };
        let gap = along.start + 2 * rng.below(along.len().div_ceil(2));
        along.filter(|&offset| offset != gap).for_each(|offset| is_wall[cell(offset)] = true);
        gaps.push(cell(gap));
        for part in [split.start..line, line + 1..split.end] {
            areas.push_mut(area.clone())[axis] = part;
        }
    }
}
