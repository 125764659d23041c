//! How much of a route there is to draw.

use crate::error::Error;
use crate::level::Level;
use crate::limits::Budget;
use crate::play::{Event, Play, Route, Status};

/// The most steps of a route in a picture.
const MAX_STEPS: usize = 250_000;

/// The steps of `route` before it ends or fails, unless they are too many to draw: the cells that the
/// walker and blocks enter, and the kicks.
pub(super) fn count_steps(level: &Level, route: &Route, budget: &Budget) -> Result<usize, Error> {
    let (mut play, mut steps) = (Play::new(level), 0);
    for &next in route.moves() {
        let (mut cells, mut block_steps) = (0, 0);
        let status = play.step_watched(next, |event, _| match event {
            Event::Entering { .. } => cells += 1,
            Event::BlockMoved { .. } => block_steps += 1,
            _ => {}
        });
        steps += cells + block_steps + usize::from(cells == 0 && block_steps > 0);
        budget.work(cells + block_steps)?;
        if steps > MAX_STEPS {
            return Err(Error::too_large(format!(
                "the route enters more than a picture's limit of {MAX_STEPS} cells"
            ))
            .with_help("draw a shorter route, or the level without one"));
        }
        if status != Status::Unfinished {
            break;
        }
    }
    Ok(steps)
}
