//! What a generated level is to be like.

use serde::Deserialize;

use super::canvas::{Canvas, Symmetry};
use crate::error::{Error, ErrorKind};
use crate::level::{Edge, Gems, Goal, Ground, Kind, Level, MAX_THINGS, Range, Rules, check_size};

/// The most cells of a generated level, and the most key names and portal pairs: the default characters.
pub(super) const MAX_CELLS: usize = 1 << 16;
const MAX_KEYS: usize = 25;
const MAX_PORTAL_PAIRS: usize = 9;
/// Each block multiplies the states by the cells, so more could never be searched.
const MAX_BLOCKS: usize = 8;

/// The shape of a level, and what must be proved of it. Start from [`Request::new`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Request {
    /// Columns, with any border.
    pub width: usize,
    /// Rows, with any border.
    pub height: usize,
    /// The rules, with one walker.
    #[cfg_attr(feature = "types", schemars(with = "crate::level::RuleChanges"))]
    pub rules: Rules,
    /// Exactly this many walls besides the border and the template's; `None` leaves it to the search.
    pub walls: Option<usize>,
    /// Gems.
    pub gems: usize,
    /// Pairs of a key and its door.
    pub keys: usize,
    /// Arrows.
    pub arrows: usize,
    /// Pairs of portals.
    pub portal_pairs: usize,
    /// Pairs of a small key and a lock.
    pub locks: usize,
    /// Pairs of a switch and its gate.
    pub switches: usize,
    /// Pairs of a block and a target.
    pub blocks: usize,
    /// Mirrors.
    pub mirrors: usize,
    /// Crumbling cells.
    pub crumbles: usize,
    /// Pits.
    pub pits: usize,
    /// One-ways.
    pub oneways: usize,
    /// Cells of floor on ice, or of ice on floor.
    pub patches: usize,
    /// The outermost cells are walls.
    pub border: bool,
    /// How the walls that are added mirror each other.
    pub symmetry: Symmetry,
    /// A level of the same size, whose tiles all stay but for its plain ground. The counts are of what is added.
    pub template: Option<Level>,
    /// So many keys, at least, must form a chain in which each lies behind the door of the one before.
    pub key_depth: usize,
    /// The range of bits in which the [difficulty](crate::Difficulty) must lie.
    pub difficulty: Option<Range>,
    /// Cuts that range into so many equal parts, and holds the level with each number to its own part.
    pub rising_over: Option<u64>,
    /// No piece may be idle. Par changes, or no route wins, once any tile but a wall, ground, the start, an exit
    /// or a gem is made ground, and once any door, lock or gate is made a wall.
    pub tight: bool,
    /// The range in which par must lie.
    pub moves: Option<Range>,
    /// There must be only one best route.
    pub unique: bool,
    /// No state may be a softlock.
    pub no_softlocks: bool,
    /// Every winning route must use every key, door, portal, small key, lock and switch.
    pub no_skips: bool,
    /// Spend the whole effort on the longest par.
    pub hardest: bool,
    /// The most changes to try for one level; see [`Request::steps`].
    pub effort: Option<u64>,
}

impl Request {
    /// A level of this size under the default rules, with nothing in it but walls, a start and an exit.
    pub fn new(width: usize, height: usize) -> Self {
        Request { width, height, ..Request::default() }
    }

    /// The effort: as given, or else inversely to the work of one step, from 200 up to 2,000,000.
    pub fn steps(&self) -> u64 {
        let cells = self.width.saturating_mul(self.height).max(1) as u64;
        let of_blocks = (cells / 8).max(1).saturating_pow(self.blocks.min(MAX_BLOCKS) as u32);
        let steps = 80_000_000 / cells.saturating_mul(1 << self.tracked().min(6));
        self.effort.unwrap_or((steps / of_blocks).max(steps.min(5000)).clamp(200, 2_000_000))
    }

    fn tracked(&self) -> usize {
        sum([self.gems, self.keys, self.locks, self.locks, self.switches, self.crumbles])
    }

    /// The tiles to add that are not walls, a start or an exit.
    pub(super) fn pieces(&self) -> usize {
        let pairs = sum([self.keys, self.portal_pairs, self.locks, self.switches, self.blocks]);
        sum([
            pairs,
            pairs,
            self.gems,
            self.arrows,
            self.mirrors,
            self.crumbles,
            self.pits,
            self.oneways,
            self.patches,
        ])
    }

    pub(super) fn is_dungeon(&self) -> bool {
        self.rules.ground == Ground::Floor
    }

    /// The hundredths of a bit in which the difficulty of the level with this `number` must lie.
    pub(super) fn difficulty_of(&self, number: u64) -> Option<Range> {
        let Range { min, max } = self.difficulty?;
        let (min, max) = (min.saturating_mul(100), max.saturating_mul(100));
        let Some(parts) = self.rising_over else { return Some(Range { min, max }) };
        let end = |part: u64| min + (u128::from(max - min) * u128::from(part) / u128::from(parts)) as u64;
        let part = number.clamp(1, parts);
        Some(Range { min: end(part - 1), max: end(part) })
    }

    /// The par that a level should have at least, where the request leaves it open.
    pub(super) fn pleasant_par(&self) -> u64 {
        let span = (self.width + self.height) as u64;
        if self.rules.ground == Ground::Ice { (span / 3).min(20) + self.tracked() as u64 } else { span }
    }

    /// Refuses a request that no level could meet.
    ///
    /// # Errors
    /// With the reason.
    pub fn validate(&self) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::new(why));
        let too_large = |why: String| Err(Error::of_kind(ErrorKind::TooLarge, why));
        self.rules.validate()?;
        check_size(self.width, self.height)?;
        let cells = self.width * self.height;
        if cells > MAX_CELLS {
            return too_large(format!("{cells} cells are past the generator's limit of 65,536 (256x256)"));
        }
        if self.rules.walkers != 1 {
            return refuse("generated levels have one walker".into());
        }
        if self.rules.edge == Edge::Exit || self.rules.gems != Gems::All {
            let message = "generated levels cannot have an exit edge, or the rule `gems`";
            return Err(Error::of_kind(ErrorKind::Unsupported, message));
        }
        if self.blocks > MAX_BLOCKS {
            return too_large(format!("expected at most {MAX_BLOCKS} blocks"));
        }
        if self.keys > MAX_KEYS || self.portal_pairs > MAX_PORTAL_PAIRS {
            return too_large(format!(
                "expected at most {MAX_KEYS} keys and {MAX_PORTAL_PAIRS} portal pairs"
            ));
        }
        if self.tracked() > MAX_THINGS {
            return too_large(
                "the gems, keys, small keys, locks, switches and crumbling cells are past the limit of 1,024 things".into(),
            );
        }
        let canvas = Canvas::new(self)?;
        let (needed, free) =
            (canvas.cells_for_pieces(self).saturating_add(self.walls.unwrap_or(0)), canvas.free_cells());
        if needed > free {
            let (width, height, left) = (self.width, self.height, if free < cells { " free" } else { "" });
            return refuse(format!(
                "the tiles asked for need {needed} cells, and {width}x{height} has {free}{left}"
            ));
        }
        let draws = |kinds: &[Kind]| kinds.iter().any(|&kind| canvas.has(kind));
        if self.rules.goal == Goal::Collect
            && self.gems + self.keys + self.blocks == 0
            && !draws(&[Kind::Gem, Kind::Key, Kind::Target])
        {
            return refuse("the goal `collect` needs a gem or a key to collect, or a block to push".into());
        }
        if self.key_depth > self.keys && !draws(&[Kind::Key]) {
            return refuse(format!(
                "a key depth of {} needs as many keys, and there are {}",
                self.key_depth, self.keys
            ));
        }
        if self.tight
            && self.is_dungeon()
            && self.mirrors > 0
            && self.arrows + self.patches == 0
            && self.template.is_none()
        {
            return refuse("a mirror is always idle where nothing slides, so no such level is tight".into());
        }
        match (self.difficulty, self.rising_over) {
            (Some(Range { min, max }), _) if min > max => {
                return refuse(format!("no difficulty lies in {min}..{max}"));
            }
            (None | Some(Range { max: u64::MAX, .. }), Some(_)) | (_, Some(0)) => {
                return refuse(
                    "a rising series needs a count, and a range of difficulty with both ends".into(),
                );
            }
            _ => {}
        }
        // A best route repeats no state, and between two changes of what is held it repeats no cell.
        let open = (free - self.walls.unwrap_or(0)) as u64;
        let phases = (1 + (self.tracked() - self.switches) as u64).saturating_mul(1 << self.switches.min(40));
        let is_bounded = self.blocks == 0 && self.template.is_none();
        let most = if is_bounded {
            open.saturating_mul(phases) - u64::from(self.rules.goal == Goal::Exit)
        } else {
            u64::MAX
        };
        match self.moves {
            Some(Range { min, max }) if min > max || max == 0 => {
                refuse(format!("no par of 1 or more lies in {min}..{max}"))
            }
            Some(Range { min, .. }) if min > most => {
                refuse(format!("no level of this shape has a par of {min}: it cannot pass {most}"))
            }
            _ => Ok(()),
        }
    }
}

fn sum<const N: usize>(counts: [usize; N]) -> usize {
    counts.into_iter().fold(0, usize::saturating_add)
}
