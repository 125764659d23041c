//! A tile with all its details, and which details suit which kind.

use std::fmt;

use super::direction::Direction;
use super::kind::Kind;
use super::rules::{Ground, Rules};
use super::words::words;
use crate::error::printable;

/// The name of a switch, gate, plate, small key or lock that is given none.
pub(crate) const DEFAULT_NAME: &str = "main";

/// The most moves after which all the hazards of a level repeat.
pub(crate) const MAX_PERIOD: usize = 360;

words! {
    /// How a mirror lies.
    Slant {
        /// It swaps right with up, and left with down.
        #[default]
        Rising = "/",
        /// It swaps right with down, and left with up.
        Falling = "\\",
    }
}

words! {
    /// What a crumbling cell becomes.
    Rubble {
        /// Entering it again loses.
        #[default]
        Pit = "pit",
        /// It blocks.
        Wall = "wall",
    }
}

words! {
    /// What an exit does to one of several walkers, once all else that the goal needs is met.
    AtExit {
        /// It takes the walker off the map. The game is won when all such walkers have left.
        #[default]
        Leave = "leave",
        /// Nothing.
        Ignore = "ignore",
        /// The game is lost.
        Lose = "lose",
    }
}

impl Slant {
    pub(crate) fn reflect(self, heading: Direction) -> Direction {
        use Direction::*;
        match self {
            Slant::Rising => [Right, Left, Down, Up, DownRight, UpRight, DownLeft, UpLeft][heading as usize],
            Slant::Falling => [Left, Right, Up, Down, UpLeft, DownLeft, UpRight, DownRight][heading as usize],
        }
    }

    pub(crate) fn flipped(self) -> Slant {
        if self == Slant::Rising { Slant::Falling } else { Slant::Rising }
    }
}

/// All that is known of one cell. Start from [`Tile::new`], and set the fields that its kind needs.
///
/// ```
/// use keymaze::{Ground, Kind, Slant, Tile};
///
/// let key = Tile::new(Kind::Key).named("red").on(Ground::Ice);
/// assert_eq!(key.to_string(), "key \"red\"");
///
/// let mut mirror = Tile::new(Kind::Mirror);
/// (mirror.slant, mirror.flips) = (Some(Slant::Rising), true);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// What it is.
    pub kind: Kind,
    /// Its name, where its kind [may have one](Kind::may_have_name). A small key or lock named `main` has none.
    pub name: Option<String>,
    /// Where an arrow or a one-way points.
    pub direction: Option<Direction>,
    /// Whether a gate is open. In a game in progress, also whether a door, gem door or lock is, and
    /// whether a hazard is harmless during the next move.
    pub open: bool,
    /// Its own ground, where it does not follow the rules' ground.
    pub ground: Option<Ground>,
    /// How a mirror lies.
    pub slant: Option<Slant>,
    /// Whether a mirror changes its slant each time it is entered.
    pub flips: bool,
    /// The name of the warp that a warp leads to. Without one it is only a place to land.
    pub to: Option<String>,
    /// What a crumbling cell becomes.
    pub into: Rubble,
    /// Whether the walker can rest on it. Only a crumbling cell may not hold.
    pub holds: bool,
    /// The moves during which a hazard is live, as `0`s and `1`s repeated without end. Without one, it always is.
    pub pattern: Option<String>,
    /// The gems that open a gem door. Without a count, it takes all of the level's.
    pub count: Option<u16>,
    /// Whether a hole loses the game, in place of blocking.
    pub deadly: bool,
    /// The sides that have thin walls.
    pub walls: Vec<Direction>,
    /// What entering it costs under [`Objective::Cost`](crate::Objective::Cost).
    pub cost: u16,
    /// Whether a block stands on it. Bare ground with a block is [`Kind::Block`] instead.
    pub block: bool,
    /// The name of that block. A [`Kind::Block`] has it as its own `name` instead.
    pub block_name: Option<String>,
    /// Whether a walker starts on this exit, target or plate.
    pub start: bool,
    /// What an exit does to the walker that starts here.
    pub at_exit: AtExit,
    /// Whether no block can enter it.
    pub stops_blocks: bool,
}

impl Tile {
    /// A tile of this kind, on the rules' ground.
    pub const fn new(kind: Kind) -> Self {
        Tile {
            kind,
            name: None,
            direction: None,
            open: false,
            ground: None,
            slant: None,
            flips: false,
            to: None,
            into: Rubble::Pit,
            holds: true,
            pattern: None,
            count: None,
            deadly: false,
            walls: Vec::new(),
            cost: 1,
            block: false,
            block_name: None,
            start: false,
            at_exit: AtExit::Leave,
            stops_blocks: false,
        }
    }

    /// With this name. A key, door, portal or warp needs one; a switch, gate or plate is named `main` by default.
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

    /// Whether a block stands on it, on bare ground or on anything else.
    pub fn has_block(&self) -> bool {
        self.block || self.kind == Kind::Block
    }

    /// The name of the block that stands on it, on bare ground or on anything else.
    pub fn name_of_block(&self) -> Option<&str> {
        self.block_name.as_deref().or(self.name.as_deref().filter(|_| self.kind == Kind::Block))
    }

    /// Whether a walker starts on it, as on a start tile or on anything else.
    pub fn is_start(&self) -> bool {
        self.start || self.kind == Kind::Start
    }

    /// The same tile under a block, which may have a name.
    pub(crate) fn with_block(self, name: Option<String>) -> Self {
        match self.kind {
            Kind::Ground | Kind::Block => {
                Tile { kind: Kind::Block, name, block: false, block_name: None, ..self }
            }
            _ => Tile { block: true, block_name: name, ..self },
        }
    }

    /// What lies under any block or walker on it, except that a start tile stays one.
    pub(crate) fn uncovered(self) -> Self {
        match self.kind {
            Kind::Block => Tile { kind: Kind::Ground, name: None, ..self },
            Kind::Start => self,
            _ => Tile { block: false, block_name: None, start: false, at_exit: AtExit::Leave, ..self },
        }
    }

    /// A plain tile of another kind, with the attributes of this one's cell.
    pub(crate) fn replaced_by(&self, kind: Kind) -> Self {
        let (ground, walls) = (self.ground.filter(|_| kind.has_ground()), self.walls.clone());
        Tile { ground, walls, cost: self.cost, stops_blocks: self.stops_blocks, ..Tile::new(kind) }
    }

    /// The tile without a ground of its own, where that is the `usual` one.
    #[cfg(any(feature = "calls", all(feature = "editors", feature = "images")))]
    pub(crate) fn on_usual(self, usual: Ground) -> Tile {
        Tile { ground: self.ground.filter(|&ground| ground != usual), ..self }
    }

    /// Whether it has a thin wall, a cost, a block or a start, or stops blocks. A block on bare ground counts too.
    pub(crate) fn has_attributes(&self) -> bool {
        !self.walls.is_empty() || self.cost != 1 || self.has_block() || self.start || self.stops_blocks
    }

    /// The first version of the level format that has this tile.
    pub(crate) fn format_version(&self) -> u32 {
        let is_named = self.name.is_some();
        if self.stops_blocks
            || self.at_exit != AtExit::Leave
            || self.name_of_block().is_some()
            || is_named && self.kind == Kind::Target
        {
            3
        } else if self.kind > Kind::OneWay || is_named && !self.kind.has_name() || self.has_attributes() {
            2
        } else {
            1
        }
    }

    /// The same under some `rules`. Before version 3, several walkers had only the tiles of a vault.
    pub(crate) fn format_version_under(&self, rules: &Rules) -> u32 {
        use Kind::{Door, Gem, Key, Start, Wall};
        let is_floor = self.ground.unwrap_or(rules.ground) == Ground::Floor && !self.has_attributes();
        let suits_a_vault =
            self.kind == Wall || is_floor && matches!(self.kind, Kind::Ground | Start | Gem | Key | Door);
        if rules.walkers > 1 && !suits_a_vault { 3 } else { self.format_version() }
    }

    /// The tile in its one normal form, or why no level can hold it. A key, door, portal or warp
    /// without a name is given `default_name`.
    pub(crate) fn validated(mut self, default_name: Option<&str>) -> Result<Tile, String> {
        let kind = self.kind;
        if let Some(problem) =
            self.unwanted_field().map(|field| format!("takes no `{field}`")).or_else(|| self.flaw())
        {
            return Err(format!("the tile `{}` {problem}", kind.word()));
        }
        match kind {
            Kind::Switch | Kind::Gate | Kind::Plate => {
                _ = self.name.get_or_insert_with(|| DEFAULT_NAME.into())
            }
            Kind::SmallKey | Kind::Lock => _ = self.name.take_if(|name| name == DEFAULT_NAME),
            _ if kind.has_name() && self.name.is_none() => {
                let name =
                    default_name.ok_or_else(|| format!("the tile `{}` needs a `name`", kind.word()))?;
                self.name = Some(name.into());
            }
            _ => {}
        }
        self.pattern.take_if(|pattern| pattern == "1");
        self.name.take_if(|name| name.is_empty() && matches!(kind, Kind::Block | Kind::Target));
        self.walls.sort_unstable();
        self.walls.dedup();
        let name = self.name_of_block().filter(|name| !name.is_empty()).map(String::from);
        Ok(if self.has_block() { self.with_block(name) } else { self })
    }

    fn unwanted_field(&self) -> Option<&'static str> {
        let kind = self.kind;
        let fields = [
            ("name", self.name.is_some(), kind.may_have_name()),
            ("direction", self.direction.is_some(), kind.has_direction()),
            ("open", self.open, kind == Kind::Gate),
            ("ground", self.ground.is_some(), kind.has_ground()),
            ("slant", self.slant.is_some(), kind == Kind::Mirror),
            ("flips", self.flips, kind == Kind::Mirror),
            ("to", self.to.is_some(), kind == Kind::Warp),
            ("into", self.into != Rubble::Pit, kind == Kind::Crumble),
            ("holds", !self.holds, kind == Kind::Crumble),
            ("pattern", self.pattern.is_some(), kind == Kind::Hazard),
            ("count", self.count.is_some(), kind == Kind::GemDoor),
            ("deadly", self.deadly, kind == Kind::Hole),
            ("walls", !self.walls.is_empty(), kind != Kind::Wall),
            ("cost", self.cost != 1, kind != Kind::Wall),
            ("block", self.block, kind.bears_block() || kind == Kind::Block),
            ("block_name", self.block_name.is_some(), self.block),
            ("start", self.start, kind.bears_start()),
            ("at_exit", self.at_exit != AtExit::Leave, self.is_start()),
            ("stops_blocks", self.stops_blocks, kind != Kind::Wall),
        ];
        fields.into_iter().find(|&(_, is_set, is_allowed)| is_set && !is_allowed).map(|(field, ..)| field)
    }

    /// What is missing or out of range, as the end of a sentence.
    fn flaw(&self) -> Option<String> {
        let is_pattern = |text: &String| {
            (1..=MAX_PERIOD).contains(&text.len()) && text.bytes().all(|byte| b"01".contains(&byte))
        };
        if self.kind.has_direction() && !self.direction.is_some_and(Direction::is_straight) {
            Some("needs a `direction`: up, down, left or right".into())
        } else if self.kind == Kind::Mirror && self.slant.is_none() {
            Some("needs a `slant`: / or \\".into())
        } else if !self.pattern.as_ref().is_none_or(is_pattern) {
            Some(format!("needs a `pattern` of 1 to {MAX_PERIOD} digits, each 0 or 1, such as \"110\""))
        } else if !self.walls.iter().all(|side| side.is_straight()) {
            Some("can have `walls` only up, down, left and right".into())
        } else if self.kind == Kind::Block && self.name.is_some() && self.block_name.is_some() {
            Some("has its name twice: keep `name`, and remove `block`".into())
        } else {
            (self.block && self.start).then(|| "cannot hold both a `block` and the `start`".into())
        }
    }
}

/// As a sentence would name it: `gem`, `small key`, `door "red"`.
impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.ground, &self.name) {
            (Kind::Ground, Some(ground), _) => write!(out, "{ground}"),
            (Kind::Crumble, ..) => out.write_str("crumbling floor"),
            (kind, _, Some(name)) => write!(out, "{} \"{}\"", kind.word().replace('-', " "), printable(name)),
            (kind, ..) => out.write_str(&kind.word().replace('-', " ")),
        }
    }
}
