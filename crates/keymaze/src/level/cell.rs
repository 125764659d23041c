//! A tile as a grid stores it: its kind, its ground and its small details in one byte.

use super::direction::Direction;
use super::kind::{KINDS, Kind};
use super::rules::Ground;
use super::tile::{Rubble, Slant, Tile};

/// An index into a table of every kind with every detail on every ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(pub u8);

/// What the byte of a [`Cell`] stands for.
#[derive(Clone, Copy)]
struct Meaning {
    kind: Kind,
    /// A direction, or the flags of [`Cell::of`].
    detail: u8,
    ground: Option<Ground>,
}

const GROUNDS: [Option<Ground>; 3] = [None, Some(Ground::Floor), Some(Ground::Ice)];

/// How many values the detail of a kind takes.
const fn details(kind: Kind) -> usize {
    match kind {
        Kind::Arrow | Kind::OneWay | Kind::Mirror | Kind::Crumble => 4,
        Kind::Gate | Kind::Hole => 2,
        _ => 1,
    }
}

/// The first byte of each kind. Its bytes run through the grounds, and then the details.
const FIRST_BYTES: [usize; KINDS.len() + 1] = {
    let (mut first, mut kind) = ([0; KINDS.len() + 1], 0);
    while kind < KINDS.len() {
        assert!(KINDS[kind].0 as usize == kind, "KINDS must follow the order of Kind");
        first[kind + 1] = first[kind] + details(KINDS[kind].0) * GROUNDS.len();
        kind += 1;
    }
    assert!(first[kind] < 256, "a cell must fit a byte, with one to spare");
    first
};

/// The bytes that no kind takes are walls.
const MEANINGS: &[Meaning; 256] = &{
    let mut table = [Meaning { kind: Kind::Wall, detail: 0, ground: None }; 256];
    let (mut byte, mut kind) = (0, 0);
    while byte < FIRST_BYTES[KINDS.len()] {
        kind += (byte == FIRST_BYTES[kind + 1]) as usize;
        let variant = byte - FIRST_BYTES[kind];
        let (detail, ground) = ((variant / GROUNDS.len()) as u8, GROUNDS[variant % GROUNDS.len()]);
        table[byte] = Meaning { kind: KINDS[kind].0, detail, ground };
        byte += 1;
    }
    table
};

impl Cell {
    pub const GROUND: Cell = Cell::plain(Kind::Ground, None);
    pub const WALL: Cell = Cell::plain(Kind::Wall, None);

    /// The frame around a map. Its kind is a wall.
    pub const OUTSIDE: Cell = Cell(255);

    pub const fn plain(kind: Kind, ground: Option<Ground>) -> Cell {
        Cell::pack(kind, 0, ground)
    }

    /// What lies under any block on `tile`.
    #[inline]
    pub fn of(tile: &Tile) -> Cell {
        let flags = |first: bool, second: bool| usize::from(first) + 2 * usize::from(second);
        let (kind, detail) = match tile.kind {
            Kind::Block => (Kind::Ground, 0),
            Kind::Gate => (Kind::Gate, flags(tile.open, false)),
            Kind::Hole => (Kind::Hole, flags(tile.deadly, false)),
            Kind::Mirror => (Kind::Mirror, flags(tile.slant == Some(Slant::Falling), tile.flips)),
            Kind::Crumble => (Kind::Crumble, flags(tile.into == Rubble::Wall, !tile.holds)),
            kind => (kind, tile.direction.map_or(0, |direction| direction as usize)),
        };
        Cell::pack(kind, detail, tile.ground)
    }

    const fn pack(kind: Kind, detail: usize, ground: Option<Ground>) -> Cell {
        let ground = match ground {
            None => 0,
            Some(ground) => 1 + ground as usize,
        };
        Cell((FIRST_BYTES[kind as usize] + GROUNDS.len() * detail + ground) as u8)
    }

    /// As much of the tile as the byte knows.
    pub fn tile(self) -> Tile {
        let kind = self.kind();
        Tile {
            direction: kind.has_direction().then(|| self.direction()),
            open: self.starts_open(),
            ground: self.ground(),
            slant: (kind == Kind::Mirror).then(|| self.slant()),
            flips: self.flips(),
            into: self.rubble(),
            holds: self.holds(),
            deadly: self.is_deadly_hole(),
            ..Tile::new(kind)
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

    /// Whether its ground is ice, where plain ground is `usual`.
    #[inline]
    pub fn is_ice(self, usual: Ground) -> bool {
        self.ground().unwrap_or(usual) == Ground::Ice
    }

    /// Whether a state has a bit for it, or for its name.
    pub fn is_tracked(self) -> bool {
        self.kind().is_tracked() && (self.kind() != Kind::Mirror || self.flips())
    }

    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(MEANINGS[usize::from(self.0)].detail) % 4]
    }

    /// Whether it is a gate that is open at first.
    pub fn starts_open(self) -> bool {
        self.has_flag(Kind::Gate, 1)
    }

    pub fn is_deadly_hole(self) -> bool {
        self.has_flag(Kind::Hole, 1)
    }

    /// How a mirror lies at first.
    pub fn slant(self) -> Slant {
        if self.has_flag(Kind::Mirror, 1) { Slant::Falling } else { Slant::Rising }
    }

    pub fn flips(self) -> bool {
        self.has_flag(Kind::Mirror, 2)
    }

    pub fn rubble(self) -> Rubble {
        if self.has_flag(Kind::Crumble, 1) { Rubble::Wall } else { Rubble::Pit }
    }

    #[inline]
    pub fn holds(self) -> bool {
        !self.has_flag(Kind::Crumble, 2)
    }

    #[inline]
    fn has_flag(self, kind: Kind, flag: u8) -> bool {
        let meaning = MEANINGS[usize::from(self.0)];
        meaning.kind == kind && meaning.detail & flag != 0
    }
}
