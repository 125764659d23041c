//! What a generated level is to be like.

use serde::Deserialize;

use crate::error::{Error, ErrorKind};
use crate::level::{Goal, Ground, MAX_THINGS, Range, Rules, check_size};

/// The most cells of a generated level, and the most key names and portal pairs: the default characters.
const MAX_CELLS: usize = 1 << 16;
const MAX_KEYS: usize = 25;
const MAX_PORTAL_PAIRS: usize = 9;

/// The shape of a level, and what must be proved of it. Start from [`Request::new`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Columns. No border is added.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// The rules, with one walker.
    pub rules: Rules,
    /// Exactly this many walls; `None` leaves it to the search.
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
        let states =
            (self.width.saturating_mul(self.height).max(1) as u64).saturating_mul(1 << self.tracked().min(6));
        self.effort.unwrap_or((80_000_000 / states).clamp(200, 2_000_000))
    }

    fn tracked(&self) -> usize {
        [self.gems, self.keys, self.locks, self.locks, self.switches]
            .into_iter()
            .fold(0, usize::saturating_add)
    }

    /// The cells that are not walls or bare ground.
    pub(super) fn pieces(&self) -> usize {
        let pairs = self.keys + self.portal_pairs + self.locks + self.switches;
        (1 + usize::from(self.rules.goal == Goal::Exit) + self.gems + 2 * pairs).saturating_add(self.arrows)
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
        if self.rules.format_version() > 1 {
            let message = "generated levels cannot have an exit edge, or the rules `gems`, `push` and `grip`";
            return Err(Error::of_kind(ErrorKind::Unsupported, message));
        }
        if self.keys > MAX_KEYS || self.portal_pairs > MAX_PORTAL_PAIRS {
            return too_large(format!(
                "expected at most {MAX_KEYS} keys and {MAX_PORTAL_PAIRS} portal pairs"
            ));
        }
        if self.tracked() > MAX_THINGS {
            return too_large(
                "the gems, keys, small keys, locks and switches are past the limit of 1,024 things".into(),
            );
        }
        let needed = self.pieces().saturating_add(self.walls.unwrap_or(0));
        if needed > cells {
            return refuse(format!(
                "the tiles asked for need {needed} cells, and {}x{} has {cells}",
                self.width, self.height
            ));
        }
        if self.rules.goal == Goal::Collect && self.gems + self.keys == 0 {
            return refuse("the goal `collect` needs a gem or a key to collect".into());
        }
        // A best route repeats no state, and between two changes of what is held it repeats no cell.
        let open = (cells - self.walls.unwrap_or(0)) as u64;
        let phases = (1 + (self.tracked() - self.switches) as u64).saturating_mul(1 << self.switches.min(40));
        let most = open.saturating_mul(phases) - u64::from(self.rules.goal == Goal::Exit);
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
