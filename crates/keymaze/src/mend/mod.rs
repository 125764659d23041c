//! The fewest edits after which a level passes its check.
//!
//! Sets of edits are tried in order of size, and each grows from a smaller one that failed. Whatever else mends that
//! one must edit one of its [`suspects`], so no fix is missed. Each fix is proved by the check itself.

mod last_edit;
mod suspects;

use rustc_hash::FxHashSet;

use self::suspects::{Suspect, suspects};
use crate::analysis::{Shortfall, check_within};
use crate::error::Error;
use crate::level::{Cell, Kind, Level, Objective, Position, Spot};
use crate::limits::{Budget, Limits, Stop};
use crate::play::Route;
use crate::search::{Verdict, solve_within};

/// How far [`mend`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MendOptions {
    /// The most edits in one fix; by default 2.
    pub edits: usize,
    /// The most fixes to give, of which there is at least one where any exists; by default 10.
    pub count: usize,
}

impl Default for MendOptions {
    fn default() -> Self {
        MendOptions { edits: 2, count: 10 }
    }
}

/// The result of [`mend`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mending {
    /// How the level fails its check as it is.
    pub shortfalls: Vec<Shortfall>,
    /// All of the least size that works.
    pub fixes: Vec<Fix>,
}

impl Mending {
    /// `passed` where there is nothing to mend, else `mended` or `failed`.
    pub fn status(&self) -> &'static str {
        match (self.shortfalls.is_empty(), self.fixes.is_empty()) {
            (true, _) => "passed",
            (_, false) => "mended",
            (_, true) => "failed",
        }
    }
}

/// Edits after which a level passes its check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// In reading order.
    pub edits: Vec<Edit>,
    /// A route with the fewest moves through the mended level.
    pub route: Route,
}

/// Bare ground that becomes a wall, or a wall that becomes ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The cell.
    pub at: Position,
    /// What it becomes.
    pub tile: Kind,
}

impl Fix {
    /// The mended level, with the notes of the `level` that this is a fix for.
    ///
    /// # Errors
    /// Where the fix is one for another level.
    pub fn apply(&self, level: &Level) -> Result<Level, Error> {
        let spot = |edit: &Edit| {
            level
                .grid
                .spot(edit.at)
                .filter(|&spot| is_editable(level, spot) && opposite(level, spot).kind() == edit.tile)
        };
        let spots: Option<Vec<Spot>> = self.edits.iter().map(spot).collect();
        edited(level, &spots.ok_or_else(|| Error::new("the fix is one for another level"))?)
    }
}

/// Finds the fewest edits after which `level` passes [`check`](crate::check): it can be won, it meets its `expect`,
/// and its `solution` wins.
///
/// ```
/// use keymaze::{Kind, Level, Limits, MendOptions, Position, mend};
///
/// let level: Level = "@#.$".parse()?;
/// let fix = &mend(&level, MendOptions::default(), &Limits::default())?.fixes[0];
/// assert_eq!((fix.edits[0].at, fix.edits[0].tile, fix.route.len()), (Position::new(0, 1), Kind::Ground, 3));
/// assert_eq!(fix.apply(&level)?, "@..$".parse()?);
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// As for `check`, and where the time runs out before any fix is found; see [`Error::stop`].
pub fn mend(level: &Level, options: MendOptions, limits: &Limits) -> Result<Mending, Error> {
    let budget = &Budget::new(limits);
    let shortfalls = budget.scoped(|| check_within(level, budget))?;
    let mut search = Search { level, count: options.count.max(1), budget, fixes: Vec::new() };
    let mut failed = if shortfalls.is_empty() { Vec::new() } else { vec![Vec::new()] };
    for _ in 0..options.edits {
        if failed.is_empty() || !search.fixes.is_empty() {
            break;
        }
        failed = match search.add_an_edit(&failed) {
            Err(error) if error.stop() == Some(Stop::Time) && !search.fixes.is_empty() => break,
            larger => larger?,
        };
    }
    search.fixes.sort_by_cached_key(|fix| Vec::from_iter(fix.edits.iter().map(|edit| edit.at)));
    Ok(Mending { shortfalls, fixes: search.fixes })
}

/// The sorted spots of some edits.
type Edits = Vec<Spot>;

struct Search<'a> {
    level: &'a Level,
    count: usize,
    budget: &'a Budget,
    fixes: Vec<Fix>,
}

impl Search<'_> {
    /// Tries each of the sets that `failed` with one edit more, and gives those that fail too.
    fn add_an_edit(&mut self, failed: &[Edits]) -> Result<Vec<Edits>, Error> {
        let (budget, mut tried, mut larger) = (self.budget, FxHashSet::default(), Vec::new());
        for edits in failed {
            let base = edited(self.level, edits)?;
            for Suspect { spot, may_suffice } in budget.scoped(|| suspects(&base, budget))? {
                let Err(place) = edits.binary_search(&spot) else { continue };
                let more = [&edits[..place], &[spot], &edits[place..]].concat();
                budget.work(16)?;
                if !tried.insert(more.clone()) {
                    continue;
                }
                budget.charge(4 * size_of::<Edits>() + 2 * size_of_val(more.as_slice()))?;
                match if may_suffice { budget.scoped(|| self.prove(&more))? } else { None } {
                    Some(fix) => {
                        budget.charge(4 * size_of_val(fix.route.moves())).map(|()| self.fixes.push(fix))?
                    }
                    None => larger.push(more),
                }
                if self.fixes.len() == self.count {
                    return Ok(larger);
                }
            }
        }
        Ok(larger)
    }

    fn prove(&self, spots: &[Spot]) -> Result<Option<Fix>, Error> {
        let mended = edited(self.level, spots)?;
        self.budget.work(mended.heap_size())?;
        if !check_within(&mended, self.budget)?.is_empty() {
            return Ok(None);
        }
        let edit =
            |&spot: &Spot| Edit { at: mended.grid.position(spot), tile: opposite(self.level, spot).kind() };
        match solve_within(&mended, Objective::Moves, self.budget)? {
            Verdict::Limit(partial) => Err(partial.stop.into()),
            verdict => Ok(verdict
                .solution()
                .map(|best| Fix { edits: spots.iter().map(edit).collect(), route: best.route })),
        }
    }
}

/// Whether it is a wall of the map, or ground with nothing on it.
fn is_editable(level: &Level, spot: Spot) -> bool {
    let (grid, cell) = (&level.grid, level.grid.cell(spot));
    match cell.kind() {
        Kind::Wall => cell != Cell::OUTSIDE,
        Kind::Ground => grid.tile(spot).format_version() == 1 && !level.starts.contains(&spot),
        _ => false,
    }
}

fn opposite(level: &Level, spot: Spot) -> Cell {
    if level.grid.cell(spot).kind() == Kind::Wall { Cell::GROUND } else { Cell::WALL }
}

fn edited(level: &Level, spots: &[Spot]) -> Result<Level, Error> {
    level.with_cells(spots.iter().map(|&spot| (spot, opposite(level, spot))))
}
