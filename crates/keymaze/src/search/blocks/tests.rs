//! Each pruning and bound, against the true pushes from every state of seeded levels.

use std::collections::HashMap;

use serde_json::json;

use super::assignment::Assignment;
use super::conflicts::Conflicts;
use super::corrals::Corrals;
use super::group_search::MAX_SIZE;
use super::pair_table::PairTable;
use super::pruning::Pruning;
use super::sokoban::Floor;
use super::warehouse::{Key, Shove, Side, States, Warehouse};
use crate::level::Level;
use crate::limits::{Budget, Limits};
use crate::play::Game;
use crate::seeded::random::{Random, native, sokoban_legend};
use crate::seeded::scaled;

const MAX_STATES: usize = 4000;

/// Each shove with the states after it, by plain steps.
fn successors(warehouse: &Warehouse<1>, side: Side, states: States<1>) -> Vec<(Shove<1>, States<1>)> {
    let mut shoves = Vec::new();
    warehouse.shoves(side, states, &mut shoves);
    let with_region = |shove: Shove<1>| {
        let mut after = States { blocks: shove.blocks, walkers: [shove.walker].into_iter().collect() };
        while warehouse.step(after).meets(!after.walkers) {
            after.walkers |= warehouse.step(after);
        }
        assert_eq!(warehouse.after(states, shove).walkers, after.walkers);
        (shove, after)
    };
    shoves.into_iter().map(with_region).collect()
}

/// The states that lie so many shoves from the `roots`, unless there are too many.
fn layers(
    warehouse: &Warehouse<1>,
    side: Side,
    mut met: Vec<States<1>>,
) -> Option<(Vec<States<1>>, HashMap<Key<1>, u32>)> {
    let mut depths: HashMap<_, _> = met.iter().map(|root| (root.key(), 0)).collect();
    for index in 0..MAX_STATES {
        let Some(&states) = met.get(index) else { return Some((met, depths)) };
        let depth = depths[&states.key()] + 1;
        for (_, after) in successors(warehouse, side, states) {
            depths.entry(after.key()).or_insert_with(|| (met.push(after), depth).1);
        }
    }
    None
}

#[test]
fn no_pruning_loses_a_best_route_and_no_bound_is_too_high() {
    let (mut in_corrals, mut by_conflicts, mut narrowed) = (0, 0, 0);
    for seed in 0..scaled(150) {
        let random = &mut Random::new(seed);
        let (width, blocks) = (random.between(5, 7), random.between(2, 5));
        let mut written = native(&random.warehouse(width, 5, blocks, 30), json!({"goal": "collect"}));
        written["legend"] = sokoban_legend();
        let (level, budget): (Level, _) =
            (written.to_string().parse().unwrap(), &Budget::new(&Limits::default()));
        let game = &Game::new(&level);
        let warehouse = &Floor::new(game, budget).unwrap().unwrap().warehouse::<1>(game);
        let blocks = warehouse.targets();
        let wins = warehouse.parts(warehouse.floor & !blocks).map(|walkers| States { blocks, walkers });
        let from_start = layers(warehouse, Side::Start, vec![warehouse.start()]);
        let Some(((all, _), (_, pushes_left))) =
            from_start.zip(layers(warehouse, Side::Goal, wins.collect()))
        else {
            continue;
        };
        let pairs = PairTable::new(warehouse, budget).unwrap();
        let pruning = Pruning::new(warehouse, &pairs);
        let (mut assignment, mut corrals) =
            (Assignment::new(pruning, budget).unwrap(), Corrals::new(pruning));
        assignment.bound(warehouse.start(), budget).unwrap().expect("the level was made by pulling");
        let mut conflicts = Conflicts::new(&pruning, &assignment, budget).unwrap();
        (2..=MAX_SIZE).for_each(|size| conflicts.add_groups(size, &pruning, budget).unwrap());

        let left = |states: States<1>| pushes_left.get(&states.key()).copied();
        let holds =
            |bound: Option<u32>, states| left(states).is_none_or(|left| bound.is_some_and(|it| it <= left));
        for states in all.into_iter().filter(|&states| left(states).is_some()) {
            let (matched, grouped) =
                (assignment.bound(states, budget).unwrap(), conflicts.bound(states.key()));
            assert!(holds(matched, states) && holds(grouped, states), "{written}");
            by_conflicts += u32::from(grouped > matched);
            let (urgent, mut least) = (pruning.urgent_blocks(states), left(states).filter(|&left| left == 0));
            narrowed += u32::from(urgent != states.blocks);
            for (push, after) in successors(warehouse, Side::Start, states) {
                let is_admitted = pruning.admits_push(&push);
                let is_corral = is_admitted && corrals.has_deadlock(after, push.moved, budget).unwrap();
                in_corrals += u32::from(is_corral);
                let Some(rest) = left(after) else { continue };
                assert!(is_admitted && !is_corral, "{written}");
                assert!(
                    holds(assignment.after(states.key(), push.walker, push.moved, push.walker), after),
                    "{written}"
                );
                least = least.into_iter().chain(urgent.has(push.walker).then_some(rest + 1)).min();
            }
            assert_eq!(least, left(states), "{written}");
        }
    }
    assert!(
        in_corrals > 50 && by_conflicts > 100 && narrowed > 100,
        "{in_corrals}, {by_conflicts}, {narrowed}"
    );
}
