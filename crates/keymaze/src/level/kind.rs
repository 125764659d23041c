//! The kinds of tile. The architecture page lists what a new one needs.

/// The sorts of tile. The rules page describes what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Bare floor or ice.
    Ground,
    /// Cannot be entered.
    Wall,
    /// Entering it loses.
    Pit,
    /// Where a walker begins.
    Start,
    /// Ends the level, once all else that the goal needs is met.
    Exit,
    /// The goal needs all of them, or as many as the rule `gems` says.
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
    /// Reflects the walker's heading.
    Mirror,
    /// Puts the walker on the warp that it leads to.
    Warp,
    /// Can be entered once, and is then a pit or a wall.
    Crumble,
    /// Entering it loses while it is live, unless a key of its name is held.
    Hazard,
    /// Blocks until enough gems are held.
    GemDoor,
    /// Bare ground with a block on it.
    Block,
    /// The goal needs a block on it: one of its name, if it has a name.
    Target,
    /// Flips the gates of its name while every plate of that name is pressed.
    Plate,
    /// Blocks the walker, or is deadly, until a block fills it.
    Hole,
}

/// What the rest of the code needs to know of a kind, as bits.
type Traits = u8;

/// It has a name.
const NAMED: Traits = 1;
/// It has a direction.
const POINTS: Traits = 2;
/// Play can change it, so a state has a bit for it or for its name.
const TRACKED: Traits = 4;
/// Whether it can be passed depends on the state.
const BARRIER: Traits = 8;
/// It may have a name, or none.
const MAY_BE_NAMED: Traits = 16;
/// A block may stand on it at first.
const BEARS_BLOCK: Traits = 32;
/// The walker may start on it.
const BEARS_START: Traits = 64;

/// Each kind in order, with its word in a legend and its traits.
pub(super) const KINDS: &[(Kind, &str, Traits)] = &[
    (Kind::Ground, "ground", BEARS_BLOCK),
    (Kind::Wall, "wall", 0),
    (Kind::Pit, "pit", 0),
    (Kind::Start, "start", 0),
    (Kind::Exit, "exit", BEARS_BLOCK | BEARS_START),
    (Kind::Gem, "gem", TRACKED | BEARS_BLOCK),
    (Kind::Key, "key", NAMED | TRACKED | BEARS_BLOCK),
    (Kind::Door, "door", NAMED | BARRIER),
    (Kind::Arrow, "arrow", POINTS),
    (Kind::Portal, "portal", NAMED),
    (Kind::SmallKey, "small-key", MAY_BE_NAMED | TRACKED | BEARS_BLOCK),
    (Kind::Lock, "lock", MAY_BE_NAMED | TRACKED | BARRIER),
    (Kind::Switch, "switch", NAMED | TRACKED | BEARS_BLOCK),
    (Kind::Gate, "gate", NAMED | BARRIER),
    (Kind::OneWay, "oneway", POINTS),
    (Kind::Mirror, "mirror", TRACKED),
    (Kind::Warp, "warp", NAMED),
    (Kind::Crumble, "crumble", TRACKED),
    (Kind::Hazard, "hazard", MAY_BE_NAMED),
    (Kind::GemDoor, "gem-door", BARRIER),
    (Kind::Block, "block", MAY_BE_NAMED),
    (Kind::Target, "target", MAY_BE_NAMED | BEARS_BLOCK | BEARS_START),
    (Kind::Plate, "plate", NAMED | BEARS_BLOCK | BEARS_START),
    (Kind::Hole, "hole", TRACKED),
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

    /// Whether its tiles always have a [name](crate::Tile::name).
    pub fn has_name(self) -> bool {
        self.has(NAMED)
    }

    /// Whether its tiles have a [direction](crate::Tile::direction).
    pub fn has_direction(self) -> bool {
        self.has(POINTS)
    }

    /// Whether its tiles can have a [name](crate::Tile::name).
    pub fn may_have_name(self) -> bool {
        self.has(NAMED | MAY_BE_NAMED)
    }

    /// Whether a block can stand on it at first.
    pub fn bears_block(self) -> bool {
        self.has(BEARS_BLOCK)
    }

    /// Whether a walker can start on it, in place of a start tile.
    pub fn bears_start(self) -> bool {
        self.has(BEARS_START)
    }

    /// Whether a walker can stand on it.
    pub(crate) fn has_ground(self) -> bool {
        !matches!(self, Kind::Wall | Kind::Pit)
    }

    pub(crate) fn is_pickup(self) -> bool {
        matches!(self, Kind::Gem | Kind::Key | Kind::SmallKey)
    }

    pub(super) fn is_tracked(self) -> bool {
        self.has(TRACKED)
    }

    pub(crate) fn is_barrier(self) -> bool {
        self.has(BARRIER)
    }

    /// Whether a grid lists the tiles of this kind, so that nobody has to scan for them.
    #[inline]
    pub(crate) fn is_listed(self) -> bool {
        !matches!(self, Kind::Ground | Kind::Block | Kind::Wall | Kind::Pit) && !self.has(POINTS)
    }

    #[inline]
    fn has(self, traits: Traits) -> bool {
        KINDS[self as usize].2 & traits != 0
    }
}
