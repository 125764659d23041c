//! Analysis over [zones](crate::graph::Zones), for levels with too many states to visit one by one.
//!
//! | file | job |
//! | --- | --- |
//! | `moves` | moves between zones, under restrictions |
//! | `table`, `dijkstra` | exact counts of states, and shortest routes with their number |
//! | `figures` | every figure of an analysis, from those two |
//! | `helpful`, `saturation` | what can be reached, without telling apart the orders of pickups |
//! | `queries`, `softlock`, `witness` | proofs from that search, and routes that show them |

mod dijkstra;
mod figures;
mod helpful;
mod moves;
mod queries;
mod saturation;
mod softlock;
mod table;
#[cfg(test)]
mod tests;
mod witness;

pub(super) use figures::ZoneFigures;
pub(super) use saturation::Saturation;
pub(super) use softlock::find_softlock;
pub(super) use witness::route_without;

use crate::graph::Zones;
use crate::level::Ground;
use crate::play::Game;

/// A level that cannot have more states than this is quickest with a table of them all.
const FEW_STATES: u128 = 1 << 16;

/// On a larger map of ice, a walker may rest on so few cells that the zones' words for each spot outweigh the table.
const MOST_SPOTS_OF_ICE: u128 = 1 << 20;

/// Whether zones handle the level, and are likely to be quicker than a table of every state.
pub(super) fn suits(game: &Game<'_>) -> bool {
    if !Zones::HANDLES.covers(game.contents) || game.is_won_at_start() {
        return false;
    }
    let (spots, tiles) = (game.grid.bytes().len() as u128, game.grid.marks().len() as u128);
    let sets_of_facts = 1u128 << game.things.all().len();
    if game.rules.ground == Ground::Ice && spots > MOST_SPOTS_OF_ICE && sets_of_facts <= FEW_STATES {
        return false;
    }
    // There may be a trip from each listed tile to each other, which pays only if many sets of facts share it.
    sets_of_facts > 1 && sets_of_facts * spots > FEW_STATES && tiles * tiles <= 32 * sets_of_facts
}
