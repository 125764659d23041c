//! The plainest reason why a level cannot be won: a pickup or the exit that play never reaches.
//!
//! Where a move leads depends only on the walker's cell and the facts that can change a move. So a
//! search over just those meets every cell that play can enter, in far fewer states than solving took.

use rustc_hash::FxHashSet;

use super::unsolvable::Unsolvable;
use crate::level::{Edge, Goal, Kind, Spot, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Game};
use crate::space::{Exploration, LevelSpace, Successor, relevant_things};

/// A better reason is not worth a longer search than this.
const MAX_STATES: usize = 1 << 20;

/// A plainer reason than `proof`, where one can be found within the limits and with one walker, and else `proof`.
pub(super) fn plainest(game: Game<'_>, proof: Unsolvable, budget: &Budget) -> Unsolvable {
    if game.has_several_walkers() {
        return proof;
    }
    budget.scoped(|| out_of_reach(game.without_goal(), budget)).ok().flatten().unwrap_or(proof)
}

fn out_of_reach(game: Game<'_>, budget: &Budget) -> Result<Option<Unsolvable>, Stop> {
    let mut space = LevelSpace::new(game, relevant_things(&game, &[]), budget)?;
    let mut search = Exploration::new(space.start()?, budget)?;

    let is_exit = |spot: Spot| game.grid.cell(spot).kind() == Kind::Exit;
    let mut items: FxHashSet<Spot> =
        game.things.required.numbers().map(|thing| game.things.spot(thing)).collect();
    let ignores_exits = game.rules.goal == Goal::Collect || game.rules.edge == Edge::Exit;
    let (mut enters_exit, mut can_finish) = (ignores_exits || is_exit(game.start()), ignores_exits);
    loop {
        if items.is_empty() && can_finish || search.states.len() > MAX_STATES {
            return Ok(None);
        }
        let expansion = search.expand(game.actions(), budget, |_, &from, action| {
            budget.work(4)?;
            let (outcome, to) = space.play_watched(from, space.move_of(action), &mut |event| {
                if let Event::Entering { spot, .. } = event {
                    items.remove(&spot);
                    enters_exit |= is_exit(spot);
                }
            })?;
            can_finish |= match game.rules.finish {
                Trigger::Touch => enters_exit,
                Trigger::Stop => outcome.end == End::Rest && is_exit(to.at),
            };
            Successor::of_move(outcome.end, to)
        })?;
        if expansion.is_none() {
            break;
        }
    }
    Ok(match items.into_iter().min() {
        Some(item) => Some(Unsolvable::ItemUnreachable { item, door: None }),
        None if !enters_exit => Some(Unsolvable::ExitUnreachable { door: None }),
        None => (!can_finish).then_some(Unsolvable::CannotStopOnExit),
    })
}
