//! A rectangle of cells, a byte each, inside a frame.

use super::cell::Cell;
use super::direction::Direction;
use super::kind::Kind;
use super::tile::{AtExit, Tile};
use crate::error::{Error, counted};
use crate::position::Position;

mod builder;

pub(crate) use builder::GridBuilder;

/// The most cells that a map may have.
pub(crate) const MAX_CELLS: usize = 8192 * 8192;

/// A cell's index in the framed grid. A step in any direction adds a constant to it.
pub(crate) type Spot = u32;

/// A listed tile: one whose kind [is listed](Kind::is_listed).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub spot: Spot,
    /// An index into the grid's names; 0, the empty name, for a tile without one.
    pub name: u32,
    /// For a warp, the index of the name that it leads to. For a hazard, the index of its pattern. For
    /// a gem door, 1 plus its count. Else, and where the tile has none of these, 0.
    detail: u32,
}

impl Mark {
    /// The index of the name that a warp leads to.
    pub fn destination(self) -> Option<u32> {
        (self.detail != 0).then_some(self.detail)
    }

    /// The gems that open a gem door, unless it takes them all.
    pub fn count(self) -> Option<u32> {
        self.detail.checked_sub(1)
    }
}

/// Equal for two spots of one grid exactly where their tiles are, and cheaper than a [`Tile`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TileKey {
    cell: u8,
    name_and_detail: (u32, u32),
    walls: u8,
    cost: u16,
    /// The index of its block's name.
    block: Option<u32>,
    shares_start: bool,
    at_exit: AtExit,
    stops_blocks: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: usize,
    height: usize,
    steps: [u32; 8],
    /// Row by row, with one [`Cell::OUTSIDE`] on every side.
    cells: Vec<u8>,
    /// In reading order.
    marks: Vec<Mark>,
    names: Vec<String>,
    /// Every cell that may occur.
    palette: Vec<Cell>,
    /// The hazards' patterns. The first is `1`.
    patterns: Vec<String>,
    /// For each spot, a bit for each direction in which it has a thin wall. Empty where the map has none.
    walls: Vec<u8>,
    /// For each spot, what entering it costs. Empty where every cell costs 1.
    costs: Vec<u16>,
    /// For each spot, whether no block can enter it. Empty where the map has no such cell.
    stops_blocks: Vec<bool>,
    /// Where the blocks stand at first, in reading order. Their cells are what lies under them.
    blocks: Vec<Spot>,
    /// For each of them, the index of its name.
    block_names: Vec<u32>,
    /// The exits, targets and plates on which a walker starts, in reading order.
    shared_starts: Vec<Spot>,
    /// The starts of the walkers that do not leave at an exit.
    staying: Vec<(Spot, AtExit)>,
}

impl Grid {
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The distance between a spot and the one below it.
    #[inline]
    pub fn stride(&self) -> usize {
        self.width + 2
    }

    /// The byte of every cell, frame included, indexed by [`Spot`].
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.cells
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell(self.cells[spot as usize])
    }

    /// What a step in each direction adds to a spot, with wrapping arithmetic.
    #[inline]
    pub fn steps(&self) -> [u32; 8] {
        self.steps
    }

    /// The spot that lies `count` steps from `spot`. It may be on the frame.
    #[inline(always)]
    pub fn stepped(&self, spot: Spot, direction: Direction, count: u32) -> Spot {
        spot.wrapping_add(count.wrapping_mul(self.steps[direction as usize]))
    }

    pub fn spot(&self, position: Position) -> Option<Spot> {
        (position.row < self.height && position.column < self.width)
            .then(|| ((position.row + 1) * self.stride() + position.column + 1) as Spot)
    }

    /// The position of a spot inside the frame.
    pub fn position(&self, spot: Spot) -> Position {
        Position::new(spot as usize / self.stride() - 1, spot as usize % self.stride() - 1)
    }

    /// Every spot inside the frame, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (stride, width) = (self.stride(), self.width);
        (1..=self.height).flat_map(move |row| (1..=width).map(move |column| (row * stride + column) as Spot))
    }

    /// The cell on the far side of the map from a spot on the frame.
    pub fn wrapped(&self, spot: Spot) -> Spot {
        let (row, column) = (spot as usize / self.stride(), spot as usize % self.stride());
        let wrap = |index: usize, len: usize| (index + len - 1) % len + 1;
        (wrap(row, self.height) * self.stride() + wrap(column, self.width)) as Spot
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn marks_of(&self, kind: Kind) -> impl Iterator<Item = Mark> + Clone {
        let marks = if self.has(kind) { self.marks.as_slice() } else { &[] };
        marks.iter().copied().filter(move |mark| self.cell(mark.spot).kind() == kind)
    }

    /// The index of the mark at `spot`, where its tile is listed.
    pub fn mark_at(&self, spot: Spot) -> Option<usize> {
        self.marks.binary_search_by_key(&spot, |mark| mark.spot).ok()
    }

    /// The index of the name of the tile at `spot`.
    pub fn name_at(&self, spot: Spot) -> usize {
        self.mark_at(spot).map_or(0, |mark| self.marks[mark].name as usize)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The pattern of a hazard.
    pub fn pattern(&self, hazard: Mark) -> &[u8] {
        self.patterns[hazard.detail as usize].as_bytes()
    }

    pub fn has_thin_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether the cell at `spot` has a thin wall of its own on this side.
    #[inline]
    pub fn has_thin_wall(&self, spot: Spot, side: Direction) -> bool {
        self.walls.get(spot as usize).is_some_and(|sides| sides >> side as u8 & 1 == 1)
    }

    /// Whether a thin wall lies on the step in this direction between these cells.
    #[inline(always)]
    pub fn is_walled(&self, from: Spot, heading: Direction, to: Spot) -> bool {
        self.has_thin_walls()
            && (self.has_thin_wall(from, heading) || self.has_thin_wall(to, heading.opposite()))
    }

    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    #[inline(always)]
    pub fn cost(&self, spot: Spot) -> u16 {
        self.costs.get(spot as usize).copied().unwrap_or(1)
    }

    pub fn greatest_cost(&self) -> u16 {
        self.costs.iter().copied().fold(1, u16::max)
    }

    /// Where the blocks stand at first, in reading order.
    pub fn blocks(&self) -> &[Spot] {
        &self.blocks
    }

    /// For each block, the index of its name.
    pub fn block_names(&self) -> &[u32] {
        &self.block_names
    }

    /// The name with this index, unless that stands for none.
    pub fn name(&self, index: u32) -> Option<String> {
        (index != 0).then(|| self.names[index as usize].clone())
    }

    pub fn has_cells_that_stop_blocks(&self) -> bool {
        !self.stops_blocks.is_empty()
    }

    #[inline]
    pub fn stops_blocks(&self, spot: Spot) -> bool {
        self.stops_blocks.get(spot as usize) == Some(&true)
    }

    /// What an exit does to a walker that starts on `spot`.
    pub fn at_exit(&self, spot: Spot) -> AtExit {
        let index = self.staying.binary_search_by_key(&spot, |start| start.0);
        index.map_or(AtExit::Leave, |index| self.staying[index].1)
    }

    /// The start tiles and the tiles that carry the start, in reading order: at most `most` of them.
    pub fn starts(&self, most: usize) -> Vec<Spot> {
        let tiles = self.marks_of(Kind::Start).map(|mark| mark.spot).take(most);
        let mut starts: Vec<Spot> = tiles.chain(self.shared_starts.iter().copied().take(most)).collect();
        starts.sort_unstable();
        starts.truncate(most);
        starts
    }

    pub fn has_start(&self) -> bool {
        self.has(Kind::Start) || !self.shared_starts.is_empty()
    }

    /// Makes each of the sorted `starts` that is on an exit, a target or a plate part of that tile. No other tile then has one.
    pub fn share_starts(&mut self, starts: &[Spot]) {
        self.shared_starts =
            starts.iter().copied().filter(|&start| self.cell(start).kind().bears_start()).collect();
        self.staying.retain(|(start, _)| starts.contains(start));
    }

    pub fn tile(&self, spot: Spot) -> Tile {
        let TileKey {
            name_and_detail: (name, detail), cost, block, shares_start, at_exit, stops_blocks, ..
        } = self.tile_key(spot);
        let mut tile = Tile {
            name: self.name(name),
            cost,
            start: shares_start,
            at_exit,
            stops_blocks,
            ..self.cell(spot).tile()
        };
        match tile.kind {
            Kind::Warp => tile.to = self.name(detail),
            Kind::Hazard => tile.pattern = (detail != 0).then(|| self.patterns[detail as usize].clone()),
            Kind::GemDoor => tile.count = detail.checked_sub(1).map(|count| count as u16),
            _ => {}
        }
        tile.walls.extend(Direction::ALL.into_iter().filter(|&side| self.has_thin_wall(spot, side)));
        block.into_iter().fold(tile, |tile, name| tile.with_block(self.name(name)))
    }

    pub fn tile_key(&self, spot: Spot) -> TileKey {
        let cell = self.cell(spot);
        let mark = if cell.kind().is_listed() { self.mark_at(spot) } else { None };
        TileKey {
            cell: cell.0,
            name_and_detail: mark.map_or((0, 0), |mark| (self.marks[mark].name, self.marks[mark].detail)),
            walls: self.walls.get(spot as usize).copied().unwrap_or(0),
            cost: self.cost(spot),
            block: self.blocks.binary_search(&spot).ok().map(|block| self.block_names[block]),
            shares_start: self.shared_starts.binary_search(&spot).is_ok(),
            at_exit: self.at_exit(spot),
            stops_blocks: self.stops_blocks(spot),
        }
    }

    /// Whether any block or target has a name.
    pub fn has_named_blocks(&self) -> bool {
        self.block_names.iter().any(|&name| name != 0)
            || self.marks_of(Kind::Target).any(|target| target.name != 0)
    }

    /// The first version of the level format that has all its tiles.
    pub fn format_version(&self) -> u32 {
        let has_attributes = self.has_thin_walls()
            || self.has_costs()
            || !self.blocks.is_empty()
            || !self.shared_starts.is_empty();
        let is_new = |mark: &Mark| {
            let kind = self.cell(mark.spot).kind();
            Tile::new(kind).format_version() > 1 || mark.name != 0 && !kind.has_name()
        };
        if self.has_named_blocks() || self.has_cells_that_stop_blocks() || !self.staying.is_empty() {
            3
        } else if has_attributes || self.marks.iter().any(is_new) {
            2
        } else {
            1
        }
    }

    /// A tile as a sentence names it: `the gem at 2:5`.
    pub fn describe(&self, spot: Spot) -> String {
        format!("the {} at {}", self.tile(spot), self.position(spot))
    }

    /// Every cell that occurs, and perhaps some [unlisted](Kind::is_listed) ones that do not.
    pub fn palette(&self) -> &[Cell] {
        &self.palette
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.palette.iter().any(|cell| cell.kind() == kind)
    }

    /// Replaces one cell by one without a name. Its thin walls, cost and block stay.
    pub fn replace(&mut self, spot: Spot, cell: Cell) {
        self.cells[spot as usize] = cell.0;
        let index = self.marks.partition_point(|mark| mark.spot < spot);
        let old = usize::from(self.marks.get(index).is_some_and(|mark| mark.spot == spot));
        self.marks
            .splice(index..index + old, cell.kind().is_listed().then_some(Mark { spot, name: 0, detail: 0 }));
        if !self.palette.contains(&cell) {
            self.palette.push(cell);
        }
    }

    /// Turns the tiles at these sorted spots into bare ground.
    pub fn clear(&mut self, spots: &[Spot]) {
        for &spot in spots {
            let bare = Cell::plain(Kind::Ground, self.cell(spot).ground());
            self.cells[spot as usize] = bare.0;
            if !self.palette.contains(&bare) {
                self.palette.push(bare);
            }
        }
        self.marks.retain(|mark| spots.binary_search(&mark.spot).is_err());
        self.forget_absent_cells();
    }

    /// Takes the listed tiles that no longer occur off the palette.
    pub fn forget_absent_cells(&mut self) {
        let mut occurs = [false; 256];
        self.marks.iter().for_each(|mark| occurs[usize::from(self.cells[mark.spot as usize])] = true);
        self.palette.retain(|cell| !cell.kind().is_listed() || occurs[usize::from(cell.0)]);
    }

    /// Puts the blocks on these sorted spots, each with the index of its name.
    pub fn place_blocks(&mut self, blocks: impl IntoIterator<Item = (Spot, u32)>) {
        (self.blocks, self.block_names) = blocks.into_iter().unzip();
    }

    /// Exchanges two cells, and says whether either is listed. Thin walls, costs and blocks stay.
    pub fn swap(&mut self, first: Spot, second: Spot) -> bool {
        self.cells.swap(first as usize, second as usize);
        let is_listed = self.cell(first).kind().is_listed() || self.cell(second).kind().is_listed();
        if is_listed {
            self.marks
                .iter_mut()
                .filter(|mark| [first, second].contains(&mark.spot))
                .for_each(|mark| mark.spot ^= first ^ second);
            self.marks.sort_unstable_by_key(|mark| mark.spot);
            let moved = self.staying.iter_mut().filter(|(start, _)| [first, second].contains(start));
            moved.for_each(|(start, _)| *start ^= first ^ second);
            self.staying.sort_unstable();
        }
        is_listed
    }

    pub fn heap_size(&self) -> usize {
        self.cells.len()
            + size_of_val(self.marks.as_slice())
            + self.walls.len()
            + self.stops_blocks.len()
            + size_of_val(self.costs.as_slice())
            + size_of::<Spot>() * (2 * (self.blocks.len() + self.staying.len()) + self.shared_starts.len())
    }
}

/// Grids are equal where they have the same tile in every place.
impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        let mut may_have_names = self.marks.iter().map(|mark| mark.spot).chain(self.blocks.iter().copied());
        (self.width, &self.cells, &self.walls, &self.costs, &self.stops_blocks, &self.blocks)
            == (other.width, &other.cells, &other.walls, &other.costs, &other.stops_blocks, &other.blocks)
            && may_have_names.all(|spot| self.tile(spot) == other.tile(spot))
    }
}

/// Refuses a map that is empty or past the limit.
pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width == 0 || height == 0 {
        return Err(Error::new("the map is empty: expected at least one row and one column"));
    }
    if width.saturating_mul(height) > MAX_CELLS {
        let message = format!(
            "a map of {} and {} is past the limit of 67,108,864 cells",
            counted(height, "row"),
            counted(width, "column")
        );
        return Err(Error::too_large(message).with_help("the largest square map is 8192 x 8192"));
    }
    Ok(())
}
