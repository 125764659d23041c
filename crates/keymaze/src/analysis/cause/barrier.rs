//! The barrier that keeps a level from being won.
//!
//! With all its barriers gone, the level can usually be won. They are put back one by one, the likeliest culprits
//! last, and the first after which it cannot be won is to blame.

use rustc_hash::FxHashSet;

use super::trial::{Cause, EFFORT, obstacle};
use crate::error::{Error, counted, printable};
use crate::level::{DEFAULT_NAME, Grid, Kind, Level, Spot};
use crate::limits::Budget;
use crate::play::{Event, Game};
use crate::space::WatchedExploration;

const MAX_BARRIERS: usize = 256;

/// The listed tiles that play has been seen to enter, and the cells that have stopped it.
#[derive(Default)]
struct Met {
    entered: FxHashSet<Spot>,
    blocking: FxHashSet<Spot>,
    is_complete: bool,
}

pub(super) fn to_blame(level: &Level, budget: &Budget) -> Option<Cause> {
    let grid = &level.grid;
    let is_barrier = |kind: Kind| kind.is_barrier() || kind == Kind::OneWay;
    if !grid.palette().iter().any(|cell| is_barrier(cell.kind())) {
        return None;
    }
    let mut barriers: Vec<Spot> =
        grid.spots().filter(|&spot| is_barrier(grid.cell(spot).kind())).take(MAX_BARRIERS).collect();
    let met = meet(level, &budget.side_task(EFFORT));
    let lacks_opener = |spot: Spot| openers(grid, spot).is_some_and(|openers| openers.is_empty());
    barriers
        .sort_by_key(|spot| (lacks_opener(*spot), !met.entered.contains(spot), !met.blocking.contains(spot)));
    let never_opens =
        |spot: &Spot| lacks_opener(*spot) && met.blocking.contains(spot) && !met.entered.contains(spot);
    let culprit = match first_fatal(level, &barriers, budget) {
        Ok(culprit) => culprit?,
        // Where the trials take too long, this much is plain without them.
        Err(_) => barriers.into_iter().find(never_opens)?,
    };
    Some(describe(grid, culprit, &met))
}

fn meet(level: &Level, budget: &Budget) -> Met {
    let (game, mut met) = (Game::new(level), Met::default());
    let note = |_, event, _: &_| match event {
        Event::Entering { spot, .. } if game.grid.cell(spot).kind() != Kind::Ground => {
            _ = met.entered.insert(spot)
        }
        Event::Blocked(spot) if game.grid.cell(spot).kind() != Kind::Wall => _ = met.blocking.insert(spot),
        _ => {}
    };
    let ended = WatchedExploration::new(&game).run(&game, game.starting_state(), budget, note);
    Met { is_complete: ended.is_ok(), ..met }
}

/// On ice a barrier can be needed as a stop, so where removing all does not help, each is tried alone.
fn first_fatal(level: &Level, barriers: &[Spot], budget: &Budget) -> Result<Option<Spot>, Error> {
    let wins_without = |spots: &[Spot]| {
        let mut sorted = spots.to_vec();
        sorted.sort_unstable();
        budget.scoped(|| Ok::<_, Error>(obstacle(&level.without_tiles(&sorted, budget)?, budget)?.is_none()))
    };
    let wins_without_any = wins_without(barriers)?;
    for (index, &barrier) in barriers.iter().enumerate() {
        let is_fatal =
            if wins_without_any { !wins_without(&barriers[index + 1..])? } else { wins_without(&[barrier])? };
        if is_fatal {
            return Ok(Some(barrier));
        }
    }
    Ok(None)
}

/// The kinds of tile that open a barrier by name.
fn opening_kinds(barrier: Kind) -> &'static [Kind] {
    match barrier {
        Kind::Door => &[Kind::Key],
        Kind::Lock => &[Kind::SmallKey],
        Kind::Gate => &[Kind::Switch, Kind::Plate],
        _ => &[],
    }
}

fn of_opening_kinds(grid: &Grid, barrier: Spot) -> impl Iterator<Item = Spot> {
    let kinds = opening_kinds(grid.cell(barrier).kind());
    kinds.iter().flat_map(|&kind| grid.marks_of(kind)).map(|mark| mark.spot)
}

/// The tiles that can open it, if it is a barrier that goes by a name.
fn openers(grid: &Grid, barrier: Spot) -> Option<Vec<Spot>> {
    let namesakes =
        of_opening_kinds(grid, barrier).filter(|&spot| grid.name_at(spot) == grid.name_at(barrier));
    (!opening_kinds(grid.cell(barrier).kind()).is_empty()).then(|| namesakes.collect())
}

fn describe(grid: &Grid, barrier: Spot, met: &Met) -> Cause {
    let (kind, the_barrier) = (grid.cell(barrier).kind(), grid.describe(barrier));
    let openers = openers(grid, barrier);
    let is_out_of_reach = |spot: &Spot| {
        met.is_complete && !met.entered.contains(spot) && grid.cell(*spot).kind() != Kind::Plate
    };
    let (text, others) = match (kind, openers.as_deref()) {
        (_, Some([])) => return without_opener(grid, barrier),
        (Kind::Lock, Some(keys)) => {
            let missed: Vec<Spot> = keys.iter().copied().filter(is_out_of_reach).collect();
            let aside = match *missed {
                [] => String::new(),
                [only] => format!(": the one at {} is out of reach", grid.position(only)),
                _ => format!(": {} are out of reach", counted(missed.len(), "small key")),
            };
            (format!("too few small keys for {the_barrier}{aside}"), missed)
        }
        (_, Some(openers)) if openers.iter().all(is_out_of_reach) => (
            format!("{} is out of reach, and {the_barrier} needs it", grid.describe(openers[0])),
            openers.to_vec(),
        ),
        (Kind::Gate, _) => (format!("{the_barrier} is shut when it must be passed"), vec![]),
        (Kind::Door, _) => (format!("no route brings a key to {the_barrier} and goes on to win"), vec![]),
        (Kind::GemDoor, _) => (format!("too few gems can be brought to {the_barrier}"), vec![]),
        _ => (format!("{the_barrier} bars the way"), vec![]),
    };
    Cause::new(grid, text, [barrier].into_iter().chain(others))
}

/// Names the opener whose name is nearly the barrier's, where there is one.
fn without_opener(grid: &Grid, barrier: Spot) -> Cause {
    let name_of = |spot: Spot| grid.tile(spot).name.unwrap_or_else(|| DEFAULT_NAME.into());
    let (name, tile, at) = (name_of(barrier), grid.tile(barrier), grid.position(barrier));
    let is_near = |&spot: &Spot| {
        let [first, second] = [&name, &name_of(spot)].map(|name| name.trim().to_lowercase());
        first == second
            || first.len() > 2 && first.len() < 64 && strsim::damerau_levenshtein(&first, &second) == 1
    };
    let near = of_opening_kinds(grid, barrier).find(is_near);
    let (opener, kind) = match tile.kind {
        Kind::Door => ("key", "door"),
        Kind::Lock => ("small key", "lock"),
        _ => ("switch or plate", "gate"),
    };
    let text = match near {
        None if name == DEFAULT_NAME => format!("there is no {opener} for the {kind} at {at}"),
        None => format!("no {opener} is named \"{}\" like the {kind} at {at}", printable(&name)),
        Some(near) => format!(
            "no {opener} is named \"{}\" like the {kind} at {at}, though the one at {} is named \"{}\"",
            printable(&name),
            grid.position(near),
            printable(&name_of(near))
        ),
    };
    Cause::new(grid, text, [barrier].into_iter().chain(near))
}
