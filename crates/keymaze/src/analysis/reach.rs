//! Where play can go: what a picture of an unsolvable level shows.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::level::{Direction, Level, Position};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Event, Game};
use crate::space::WatchedExploration;

/// The work, a fraction of a second of it, after which the search stops short.
const EFFORT: usize = 1 << 24;

/// The result of [`reach`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// The cells on which a walker can rest, in reading order.
    pub rests: Vec<Position>,
    /// Each step that some move makes: the cell that it leaves, its direction, and the cell that it enters.
    pub steps: Vec<(Position, Direction, Position)>,
    /// Whether every state was visited. If not, play may go further.
    pub is_complete: bool,
}

/// The rests and steps that play can reach from the start.
///
/// ```
/// use keymaze::{Level, Limits, Position, reach};
///
/// let level: Level = "@~~#$".parse()?;
/// assert_eq!(reach(&level, &Limits::default())?.rests, [Position::new(0, 0), Position::new(0, 2)]);
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// Where it is cancelled.
pub fn reach(level: &Level, limits: &Limits) -> Result<Reach, Error> {
    let (game, grid, mut steps) = (Game::new(level), &level.grid, BTreeSet::new());
    let mut search = WatchedExploration::new(&game);
    let budget = &Budget::new(limits).side_task(EFFORT);
    let ended = search.run(&game, game.starting_state(), budget, |_, event, walker| {
        if let Event::Entering { spot, heading } = event
            && budget.charge(if steps.contains(&(walker.at, heading, spot)) { 0 } else { 64 }).is_ok()
        {
            steps.insert((walker.at, heading, spot));
        }
    });
    if ended == Err(Stop::Cancelled) {
        return Err(Stop::Cancelled.into());
    }
    Ok(Reach {
        rests: BTreeSet::from_iter(
            search.found.states.iter().flat_map(|state| state.present().map(|(_, at)| at)),
        )
        .into_iter()
        .map(|spot| grid.position(spot))
        .collect(),
        steps: steps
            .into_iter()
            .map(|(from, way, to)| (grid.position(from), way, grid.position(to)))
            .collect(),
        is_complete: ended.is_ok() && budget.charge(64).is_ok(),
    })
}
