//! A tile as a grid stores it.

use super::geometry::Direction;
use super::rules::Ground;
use super::tile::{KINDS, Kind, Tile};

/// A tile without its name, in one byte: an index into a table of every such tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(pub u8);

/// What the byte of a [`Cell`] stands for.
#[derive(Clone, Copy)]
struct Meaning {
    kind: Kind,
    /// The direction of an arrow or a one-way; 1 for an open gate.
    detail: u8,
    ground: Option<Ground>,
}

const GROUNDS: [Option<Ground>; 3] = [None, Some(Ground::Floor), Some(Ground::Ice)];
const DETAILS: usize = 4;

/// Bytes run through the kinds, then the details, then the grounds. The rest are walls.
static MEANINGS: [Meaning; 256] = {
    let mut table = [Meaning { kind: Kind::Wall, detail: 0, ground: None }; 256];
    let mut byte = 0;
    assert!(KINDS.len() * DETAILS * GROUNDS.len() < 256, "a cell must fit a byte, with one to spare");
    while byte < KINDS.len() * DETAILS * GROUNDS.len() {
        let (kind, variant) = (byte % KINDS.len(), byte / KINDS.len());
        assert!(KINDS[kind].0 as usize == kind, "KINDS must follow the order of Kind");
        let detail = (variant % DETAILS) as u8;
        table[byte] = Meaning { kind: KINDS[kind].0, detail, ground: GROUNDS[variant / DETAILS] };
        byte += 1;
    }
    table
};

impl Cell {
    /// The frame around a map. Its kind is a wall.
    pub const OUTSIDE: Cell = Cell(255);

    pub const fn plain(kind: Kind, ground: Option<Ground>) -> Cell {
        Cell::pack(kind, 0, ground)
    }

    pub fn of(tile: &Tile) -> Cell {
        let detail = tile.direction.map_or(usize::from(tile.open), |direction| direction as usize);
        Cell::pack(tile.kind, detail, tile.ground)
    }

    const fn pack(kind: Kind, detail: usize, ground: Option<Ground>) -> Cell {
        let ground = match ground {
            None => 0,
            Some(ground) => 1 + ground as usize,
        };
        Cell((kind as usize + KINDS.len() * (detail + DETAILS * ground)) as u8)
    }

    pub fn tile(self, name: Option<&str>) -> Tile {
        Tile {
            kind: self.kind(),
            name: name.map(str::to_owned),
            direction: self.kind().has_direction().then(|| self.direction()),
            open: self.kind() == Kind::Gate && self.starts_open(),
            ground: self.ground(),
        }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        MEANINGS[usize::from(self.0)].kind
    }

    #[inline]
    pub fn ground(self) -> Option<Ground> {
        MEANINGS[usize::from(self.0)].ground
    }

    /// Whether a move goes on over it, where plain ground is `usual`.
    #[inline]
    pub fn is_ice(self, usual: Ground) -> bool {
        self.ground().unwrap_or(usual) == Ground::Ice
    }

    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(MEANINGS[usize::from(self.0)].detail) % DETAILS]
    }

    pub fn starts_open(self) -> bool {
        MEANINGS[usize::from(self.0)].detail == 1
    }
}
