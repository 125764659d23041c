//! Making a level in code, tile by tile.

use rustc_hash::FxHashMap;

use super::Level;
use super::grid::{Grid, check_size};
use super::kind::Kind;
use super::rules::Rules;
use super::tile::Tile;
use crate::error::Error;
use crate::position::Position;

/// A level in the making, from [`Level::builder`]. Whatever is wrong with it is reported by
/// [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct LevelBuilder {
    width: usize,
    height: usize,
    rules: Rules,
    /// Each different tile that has been placed.
    tiles: Vec<Tile>,
    indices: FxHashMap<Tile, u32>,
    /// For each cell in reading order, an index into `tiles`; or the first mistake made.
    cells: Result<Vec<u32>, Error>,
}

impl Level {
    /// Begins a level of bare ground, under the default rules.
    ///
    /// ```
    /// use keymaze::{Kind, Level, Position, Tile};
    ///
    /// let level = Level::builder(4, 1)
    ///     .tile(Position::new(0, 0), Tile::new(Kind::Start))
    ///     .tile(Position::new(0, 1), Tile::new(Kind::Key).named("a"))
    ///     .tile(Position::new(0, 2), Tile::new(Kind::Door).named("a"))
    ///     .tile(Position::new(0, 3), Tile::new(Kind::Exit))
    ///     .build()?;
    /// assert_eq!(level, "@aA$".parse()?);
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    pub fn builder(width: usize, height: usize) -> LevelBuilder {
        LevelBuilder {
            width,
            height,
            rules: Rules::default(),
            tiles: vec![Tile::new(Kind::Ground)],
            indices: FxHashMap::default(),
            cells: check_size(width, height).map(|()| vec![0; width * height]),
        }
    }
}

impl LevelBuilder {
    /// Sets the rules.
    pub fn rules(&mut self, rules: Rules) -> &mut Self {
        self.rules = rules;
        self
    }

    /// Puts `tile` at `position`, in place of what was there.
    pub fn tile(&mut self, position: Position, tile: Tile) -> &mut Self {
        let index = self.check_inside(position).and_then(|()| self.index_of(tile));
        match (&mut self.cells, index) {
            (Ok(cells), Ok(index)) => cells[position.row * self.width + position.column] = index,
            (Ok(_), Err(why)) => {
                self.cells = Err(Error::new(format!("at {position}: {why}")).at_cell(position))
            }
            (Err(_), _) => {}
        }
        self
    }

    /// The level as it stands. The builder can go on to make others.
    ///
    /// # Errors
    /// Where the map is empty or too large, a tile is incomplete or lies outside the map, or the level
    /// is not valid, as with no start or an unpaired portal.
    pub fn build(&self) -> Result<Level, Error> {
        let cells = self.cells.as_ref().map_err(Error::clone)?;
        let tile_at = |at: Position| &self.tiles[cells[at.row * self.width + at.column] as usize];
        Level::new(Grid::from_tiles(self.width, self.height, tile_at)?, self.rules)
    }

    fn check_inside(&self, position: Position) -> Result<(), String> {
        if position.row < self.height && position.column < self.width {
            return Ok(());
        }
        Err(format!("the cell lies outside the map, whose last cell is {}:{}", self.height, self.width))
    }

    fn index_of(&mut self, tile: Tile) -> Result<u32, String> {
        Ok(*self.indices.entry(tile.validated(None)?).or_insert_with_key(|tile| {
            self.tiles.push(tile.clone());
            self.tiles.len() as u32 - 1
        }))
    }
}
