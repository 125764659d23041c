//! What a cell can be. A new tile is a [`Kind`] with its row of `KINDS` here, and its effect in `play::game`.

use std::fmt;

use super::{Direction, Ground};

/// The sorts of tile. The rules page describes what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Bare floor or ice.
    Ground,
    /// Blocks.
    Wall,
    /// Entering it loses.
    Pit,
    /// Where a walker begins.
    Start,
    /// Ends the level, once every gem is held.
    Exit,
    /// Must be collected.
    Gem,
    /// Opens every door of its name, for good.
    Key,
    /// Blocks until a key of its name is held.
    Door,
    /// Turns the walker and carries it on.
    Arrow,
    /// Puts the walker on the other portal of its name.
    Portal,
    /// Opens one lock.
    SmallKey,
    /// Blocks until a small key is spent on it.
    Lock,
    /// Flips every gate of its name.
    Switch,
    /// Blocks while it is closed.
    Gate,
    /// Blocks unless it is entered in its direction.
    OneWay,
}

/// What the rest of the code needs to know of a kind, as bits.
type Traits = u8;

/// It has a name, or a direction.
const NAMED: Traits = 1;
const POINTS: Traits = 2;
/// Entering it changes the state, which has a bit for it or for its name.
const TRACKED: Traits = 4;
/// Whether it can be passed depends on the state.
const BARRIER: Traits = 8;

/// Each kind in order, with its word in a legend and its traits.
const KINDS: &[(Kind, &str, Traits)] = &[
    (Kind::Ground, "ground", 0),
    (Kind::Wall, "wall", 0),
    (Kind::Pit, "pit", 0),
    (Kind::Start, "start", 0),
    (Kind::Exit, "exit", 0),
    (Kind::Gem, "gem", TRACKED),
    (Kind::Key, "key", NAMED | TRACKED),
    (Kind::Door, "door", NAMED | BARRIER),
    (Kind::Arrow, "arrow", POINTS),
    (Kind::Portal, "portal", NAMED),
    (Kind::SmallKey, "small-key", TRACKED),
    (Kind::Lock, "lock", TRACKED | BARRIER),
    (Kind::Switch, "switch", NAMED | TRACKED),
    (Kind::Gate, "gate", NAMED | BARRIER),
    (Kind::OneWay, "oneway", POINTS),
];

impl Kind {
    pub(crate) const COUNT: usize = KINDS.len();

    /// Every kind.
    pub fn all() -> impl Iterator<Item = Kind> {
        KINDS.iter().map(|entry| entry.0)
    }

    /// Its word in a legend, such as `small-key`.
    pub fn word(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// Whether its tiles have a [name](Tile::name).
    pub fn has_name(self) -> bool {
        self.has(NAMED)
    }

    /// Whether its tiles have a [direction](Tile::direction).
    pub fn has_direction(self) -> bool {
        self.has(POINTS)
    }

    pub(crate) fn is_tracked(self) -> bool {
        self.has(TRACKED)
    }

    pub(crate) fn is_barrier(self) -> bool {
        self.has(BARRIER)
    }

    /// Whether a grid lists the tiles of this kind, so that nobody has to scan for them.
    #[inline]
    pub(crate) fn is_listed(self) -> bool {
        !matches!(self, Kind::Ground | Kind::Wall | Kind::Pit) && !self.has(POINTS)
    }

    #[inline]
    fn has(self, traits: Traits) -> bool {
        KINDS[self as usize].2 & traits != 0
    }
}

/// All that is known of one cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// What it is.
    pub kind: Kind,
    /// The name of a key, door, portal, switch or gate.
    pub name: Option<String>,
    /// Where an arrow or a one-way points.
    pub direction: Option<Direction>,
    /// Whether a gate is open; in a game in progress, also a door or a lock.
    pub open: bool,
    /// Its own ground, where it does not follow the rules' ground.
    pub ground: Option<Ground>,
}

impl Tile {
    pub(crate) const fn new(kind: Kind) -> Self {
        Tile { kind, name: None, direction: None, open: false, ground: None }
    }

    pub(crate) fn bare(ground: Ground) -> Self {
        Tile { ground: Some(ground), ..Tile::new(Kind::Ground) }
    }
}

/// As a sentence would name it: `gem`, `small key`, `door "red"`.
impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.ground, &self.name) {
            (Kind::Ground, Some(ground), _) => write!(out, "{ground}"),
            (kind, _, Some(name)) => write!(out, "{} \"{}\"", kind.word(), crate::printable(name)),
            (kind, ..) => out.write_str(&kind.word().replace('-', " ")),
        }
    }
}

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

    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(MEANINGS[usize::from(self.0)].detail) % DETAILS]
    }

    pub fn starts_open(self) -> bool {
        MEANINGS[usize::from(self.0)].detail == 1
    }
}
