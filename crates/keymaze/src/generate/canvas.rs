//! What is settled before the search begins: the border, the template, and which cells mirror each other.

use smallvec::SmallVec;

use super::request::{Request, Symmetry};
use crate::error::Error;
use crate::level::{Goal, Kind, Position, Tile};

/// Its cells are numbered in reading order.
pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    /// What is drawn, and else plain ground.
    pub tiles: Vec<Tile>,
    /// Whether the search may fill each cell.
    pub is_free: Vec<bool>,
    symmetry: Symmetry,
}

impl Canvas {
    pub fn new(request: &Request) -> Result<Canvas, Error> {
        let Request { width, height, symmetry, .. } = *request;
        if let Some(template) =
            request.template.as_ref().filter(|drawn| (drawn.width(), drawn.height()) != (width, height))
        {
            let (across, down) = (template.width(), template.height());
            return Err(Error::new(format!(
                "the template is {across}x{down}, and the size asked for {width}x{height}"
            )));
        }
        let plain = Tile::new(Kind::Ground);
        let tile = |cell: usize| {
            let at = Position::new(cell / width, cell % width);
            let is_rim = at.row == 0 || at.column == 0 || at.row + 1 == height || at.column + 1 == width;
            match request.template.as_ref().and_then(|template| template.tile(at)) {
                Some(drawn) if drawn != plain => drawn,
                _ => Tile::new(if request.border && is_rim { Kind::Wall } else { Kind::Ground }),
            }
        };
        let tiles: Vec<Tile> = (0..width * height).map(tile).collect();
        Ok(Canvas {
            width,
            height,
            is_free: tiles.iter().map(|tile| *tile == plain).collect(),
            tiles,
            symmetry,
        })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.tiles.iter().any(|tile| tile.kind == kind || tile.start && kind == Kind::Start)
    }

    pub fn missing_starts(&self, request: &Request) -> usize {
        usize::from(request.rules.walkers)
            .saturating_sub(self.tiles.iter().filter(|tile| tile.is_start()).count())
    }

    pub fn free_cells(&self) -> usize {
        self.is_free.iter().filter(|&&is_free| is_free).count()
    }

    /// Whether the search must find a place for the exit.
    pub fn lacks_exit(&self, request: &Request) -> bool {
        request.rules.goal == Goal::Exit && !self.has(Kind::Exit)
    }

    /// The cells that must stay clear of walls.
    pub fn cells_for_pieces(&self, request: &Request) -> usize {
        request.pieces().saturating_add(self.missing_starts(request) + usize::from(self.lacks_exit(request)))
    }

    /// The cell and its mirror images, in order.
    pub fn orbit(&self, cell: usize) -> SmallVec<[usize; 4]> {
        let (row, column) = (cell / self.width, cell % self.width);
        let across = row * self.width + self.width - 1 - column;
        let down = (self.height - 1 - row) * self.width + column;
        let opposite = self.tiles.len() - 1 - cell;
        let mut orbit = SmallVec::from_slice(&[cell]);
        match self.symmetry {
            Symmetry::None => return orbit,
            Symmetry::LeftRight => orbit.push(across),
            Symmetry::TopBottom => orbit.push(down),
            Symmetry::Both => orbit.extend([across, down, opposite]),
            Symmetry::HalfTurn => orbit.push(opposite),
        }
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// The cells above, below, to the left and to the right, where the map has them.
    pub fn neighbours(&self, cell: usize) -> [Option<usize>; 4] {
        let column = cell % self.width;
        [
            cell.checked_sub(self.width),
            Some(cell + self.width).filter(|&below| below < self.tiles.len()),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.width).then_some(cell + 1),
        ]
    }
}
