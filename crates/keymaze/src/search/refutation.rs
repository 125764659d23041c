//! What rules out a win, and takes no search of states to see.

use super::dead_squares::too_few_in_reach;
use super::grid::shut_doors;
use super::unsolvable::Unsolvable;
use crate::graph::{Blockage, CrumblingCuts, Playfield};
use crate::level::{Edge, Goal, Kind, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game};

pub(super) fn refute(
    game: Game<'_>,
    field: &Playfield<'_>,
    budget: &Budget,
) -> Result<Option<Unsolvable>, Stop> {
    if let Some(proof) = out_of_reach(&game, field) {
        return Ok(Some(shut_doors::with_door(game, proof, budget)));
    }
    if let Some(proof) = too_few_in_reach(field, budget)? {
        return Ok(Some(proof));
    }
    budget.scoped(|| {
        let Some(mut cuts) = CrumblingCuts::new(game, field, budget)? else { return Ok(None) };
        Ok(cuts.blockage(game.start(), &field.first)?.map(|blockage| match blockage {
            Blockage::OutOfReach => Unsolvable::NoOrder,
            Blockage::NoWayOn(item) => Unsolvable::NoWayOn(item),
            Blockage::Exclusive(first, second) => Unsolvable::Exclusive(first.min(second), first.max(second)),
        }))
    })
}

pub(super) fn out_of_reach(game: &Game<'_>, field: &Playfield<'_>) -> Option<Unsolvable> {
    let (things, rules) = (game.things, game.rules);
    if let Some(item) = things.first_missed(|thing| !field.first.has(thing) && !field.changing.has(thing)) {
        return Some(Unsolvable::ItemUnreachable { item, door: None });
    }
    let mut exits = game.grid.marks_of(Kind::Exit).map(|exit| field.at(exit.spot));
    if rules.goal == Goal::Exit && !(rules.edge == Edge::Exit && field.meets_edge) {
        if !exits.clone().any(|exit| exit.walker_enters) {
            return Some(Unsolvable::ExitUnreachable { door: None });
        }
        if rules.finish == Trigger::Stop && !exits.any(|exit| exit.walker_rests) {
            return Some(Unsolvable::CannotStopOnExit);
        }
    }
    let bare_target = game.level.wiring.targets.iter().find(|&&target| !field.at(target).block_rests);
    let has_too_few_gems =
        field.first.count(things.gems) + field.changing.count(things.gems) < things.gem_quota;
    bare_target
        .map(|&target| Unsolvable::TargetUnreachable(target))
        .or(has_too_few_gems.then_some(Unsolvable::NoOrder))
}
