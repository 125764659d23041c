//! What makes a grid, its rules and its starts a valid level.

use super::gems::Gems;
use super::grid::{Grid, Spot};
use super::kind::Kind;
use super::rules::{Goal, MAX_WALKERS, Rules};
use super::tile::AtExit;
use crate::error::{Error, counted};

/// The most blocks that a level may have.
const MAX_BLOCKS: usize = 256;

pub(super) fn validate(grid: &Grid, rules: &Rules, starts: &[Spot], at_exit: &[AtExit]) -> Result<(), Error> {
    rules.validate()?;
    check_starts(grid, rules, starts)?;
    check_blocks(grid, starts)?;
    check_gems(grid, rules)?;
    check_thin_walls(grid, rules)?;
    check_at_exit(grid, rules, starts, at_exit)
}

fn check_starts(grid: &Grid, rules: &Rules, starts: &[Spot]) -> Result<(), Error> {
    let walkers = usize::from(rules.walkers);
    if starts.is_empty() {
        return Err(Error::new("the map has no start"));
    }
    if let Some(&extra) = starts.get(walkers) {
        let (first, at) = (grid.position(starts[0]), grid.position(extra));
        let message = match walkers {
            1 => format!("expected one start, but there is one at {first} and a second at {at}"),
            _ => format!("expected {walkers} starts, one for each walker, but there is another at {at}"),
        };
        let help = match starts.len() {
            ..=MAX_WALKERS => format!("remove it, or set the rule `walkers` to {}", starts.len()),
            _ => format!("a level has one start for each walker, and at most {MAX_WALKERS} walkers"),
        };
        return Err(Error::new(message).at_cell(at).with_help(help));
    }
    if starts.len() < walkers {
        let found = counted(starts.len(), "start");
        return Err(Error::new(format!(
            "expected {walkers} starts, one for each walker, but the map has {found}"
        )));
    }
    Ok(())
}

fn check_blocks(grid: &Grid, starts: &[Spot]) -> Result<(), Error> {
    if let Some(&block) = grid.blocks().get(MAX_BLOCKS) {
        let at = grid.position(block);
        let message = format!("the block at {at} is past the limit of {MAX_BLOCKS} blocks");
        return Err(Error::too_large(message).at_cell(at));
    }
    let Some(&start) = starts.iter().find(|start| grid.blocks().contains(start)) else { return Ok(()) };
    let at = grid.position(start);
    Err(Error::new(format!("the walker cannot start at {at}, where a block stands")).at_cell(at))
}

fn check_gems(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let Gems::Count(needed) = rules.gems else { return Ok(()) };
    let gems = grid.marks_of(Kind::Gem).count();
    if usize::from(needed) <= gems {
        return Ok(());
    }
    Err(Error::new(format!("the rule `gems` asks for {needed}, but the map has {}", counted(gems, "gem")))
        .with_help("ask for fewer, or add gems"))
}

fn check_thin_walls(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let mut spots = grid.spots().take_while(|_| grid.has_thin_walls() && rules.directions == 8);
    let Some(spot) = spots.find(|&spot| !grid.tile(spot).walls.is_empty()) else { return Ok(()) };
    let at = grid.position(spot);
    Err(Error::new(format!("the cell at {at} has a thin wall, which needs a level with 4 directions"))
        .at_cell(at)
        .with_help("set `directions` to 4, or use whole cells as walls"))
}

fn check_at_exit(grid: &Grid, rules: &Rules, starts: &[Spot], at_exit: &[AtExit]) -> Result<(), Error> {
    let Some(walker) = at_exit.iter().position(|&at_exit| at_exit != AtExit::Leave) else { return Ok(()) };
    let (at, word) = (grid.position(starts[walker]), at_exit[walker]);
    let error = if rules.goal == Goal::Collect {
        Error::new(format!(
            "the walker at {at} has `at_exit = \"{word}\"`, but under the goal `collect` exits do nothing"
        ))
        .with_help("remove `at_exit`, or set the rule `goal` to `exit`")
    } else if !at_exit.contains(&AtExit::Leave) {
        Error::new(
            "no walker must leave, so nothing would win: every start has an `at_exit` of `ignore` or `lose`",
        )
        .with_help("remove `at_exit` from the start of the walker that must reach the exit")
    } else {
        return Ok(());
    };
    Err(error.at_cell(at))
}
