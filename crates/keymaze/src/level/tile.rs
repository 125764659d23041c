//! What a cell can be. A new tile is a [`Kind`] with its row of `KINDS` here, and its effect in `play::game`.

use std::fmt;

use super::geometry::Direction;
use super::rules::Ground;
use crate::error::printable;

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

/// The name of a switch or a gate that is given none.
const MAIN: &str = "main";

/// What the rest of the code needs to know of a kind, as bits.
type Traits = u8;

/// It has a name.
const NAMED: Traits = 1;
/// It has a direction.
const POINTS: Traits = 2;
/// Entering it changes the state, which has a bit for it or for its name.
const TRACKED: Traits = 4;
/// Whether it can be passed depends on the state.
const BARRIER: Traits = 8;

/// Each kind in order, with its word in a legend and its traits.
pub(super) const KINDS: &[(Kind, &str, Traits)] = &[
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

    /// Whether a walker can stand on it.
    pub(crate) fn has_ground(self) -> bool {
        !matches!(self, Kind::Wall | Kind::Pit)
    }

    pub(crate) fn is_pickup(self) -> bool {
        matches!(self, Kind::Gem | Kind::Key | Kind::SmallKey)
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
///
/// ```
/// use keymaze::{Direction, Ground, Kind, Tile};
///
/// let key = Tile::new(Kind::Key).named("red").on(Ground::Ice);
/// assert_eq!(key.to_string(), "key \"red\"");
/// assert_eq!(Tile::new(Kind::Arrow).pointing(Direction::Up).direction, Some(Direction::Up));
/// ```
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
    /// A tile of this kind, on the rules' ground.
    pub const fn new(kind: Kind) -> Self {
        Tile { kind, name: None, direction: None, open: false, ground: None }
    }

    /// With this name. A key, door or portal needs one; a switch or gate is named `main` by default.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Tile { name: Some(name.into()), ..self }
    }

    /// With this direction, which an arrow or a one-way needs.
    #[must_use]
    pub fn pointing(self, direction: Direction) -> Self {
        Tile { direction: Some(direction), ..self }
    }

    /// As a gate that is open at first.
    #[must_use]
    pub fn opened(self) -> Self {
        Tile { open: true, ..self }
    }

    /// On this ground, whatever the rules' ground is.
    #[must_use]
    pub fn on(self, ground: Ground) -> Self {
        Tile { ground: Some(ground), ..self }
    }

    pub(crate) fn bare(ground: Ground) -> Self {
        Tile::new(Kind::Ground).on(ground)
    }

    /// The tile with its defaults filled in, or why no level can hold it. A key, door or portal
    /// without a name is given `default_name`.
    pub(crate) fn validated(mut self, default_name: Option<&str>) -> Result<Tile, String> {
        let (kind, word) = (self.kind, self.kind.word());
        let unwanted = [
            ("name", self.name.is_some() && !kind.has_name()),
            ("direction", self.direction.is_some() && !kind.has_direction()),
            ("open", self.open && kind != Kind::Gate),
            ("ground", self.ground.is_some() && !kind.has_ground()),
        ];
        if let Some((field, _)) = unwanted.into_iter().find(|&(_, is_unwanted)| is_unwanted) {
            return Err(format!("the tile `{word}` takes no `{field}`"));
        }
        if kind.has_direction() && !self.direction.is_some_and(Direction::is_straight) {
            return Err(format!("the tile `{word}` needs a `direction`: up, down, left or right"));
        }
        if kind.has_name() && self.name.is_none() {
            let name = if matches!(kind, Kind::Switch | Kind::Gate) { Some(MAIN) } else { default_name };
            self.name = Some(name.ok_or_else(|| format!("the tile `{word}` needs a `name`"))?.to_owned());
        }
        Ok(self)
    }
}

/// As a sentence would name it: `gem`, `small key`, `door "red"`.
impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.ground, &self.name) {
            (Kind::Ground, Some(ground), _) => write!(out, "{ground}"),
            (kind, _, Some(name)) => write!(out, "{} \"{}\"", kind.word(), printable(name)),
            (kind, ..) => out.write_str(&kind.word().replace('-', " ")),
        }
    }
}
