//! The reasons given for unsolvable levels.

use std::collections::BTreeSet;

use crate::common::plain::{End, Played, Puzzle};
use crate::common::random::{Random, native};
use crate::common::{OBJECTIVES, level, verdict};
use keymaze::ReasonCode::{self, *};
use keymaze::Verdict;
use serde_json::{Value, json};

fn ice() -> Value {
    json!({"ground": "ice"})
}

#[test]
fn reasons_say_what_to_mend() {
    for (map, rules, code, text) in [
        ("@.%", json!({}), "no_exit", "the level has no exit"),
        ("@$#*", json!({}), "item_unreachable", "the gem at 1:4 cannot be reached"),
        (
            "@A$a",
            json!({}),
            "exit_unreachable",
            "the exit at 1:3 cannot be reached; the door \"a\" at 1:2 never opens",
        ),
        (
            "@.B$",
            json!({}),
            "exit_unreachable",
            "the exit at 1:4 cannot be reached; the door \"b\" at 1:3 never opens",
        ),
        ("!*@*!/##$##", ice(), "items_exclusive", "no route collects both the gem at 1:2 and the gem at 1:4"),
        ("$@*!", ice(), "no_way_on", "no route goes on to win after the gem at 1:3"),
        (
            "@$.",
            json!({"ground": "ice", "finish": "stop"}),
            "cannot_stop_on_exit",
            "no move ends on the exit at 1:2",
        ),
        ("B@#$", json!({}), "exit_unreachable", "the exit at 1:4 cannot be reached"),
        (
            "B@aAC$",
            json!({}),
            "exit_unreachable",
            "the exit at 1:6 cannot be reached; the door \"c\" at 1:5 never opens",
        ),
        (
            "*B@$C",
            json!({}),
            "item_unreachable",
            "the gem at 1:1 cannot be reached; the door \"b\" at 1:2 never opens",
        ),
        ("@******$A*#a", ice(), "item_unreachable", "the gem at 1:10 cannot be reached"),
        (
            "@*#$",
            json!({"ground": "ice", "finish": "stop"}),
            "exit_unreachable",
            "the exit at 1:4 cannot be reached",
        ),
        ("@0::$", json!({}), "too_few_blocks", "the level has 2 targets and only 1 block"),
        ("@0.#:$", json!({}), "target_unreachable", "no block can be brought to the target at 1:5"),
        ("@0::.$0", json!({}), "dead_block", "the block at 1:7 can reach no target"),
        (
            "@0.0::",
            json!({"goal": "collect"}),
            "no_order",
            "no route puts a block on every target and survives",
        ),
        ("@0:#$", json!({}), "exit_unreachable", "the exit at 1:5 cannot be reached"),
        (
            "@a#**",
            json!({"goal": "collect", "gems": 1}),
            "no_order",
            "no route collects 1 gem and every key and survives",
        ),
        ("*!@*$", json!({"gems": 2}), "item_unreachable", "the gem at 1:1 cannot be reached"),
        (
            "**!@*$",
            json!({"gems": 2}),
            "no_order",
            "no route collects 2 gems and then ends on the exit at 1:6",
        ),
        ("###/#@#/###", json!({"edge": "exit"}), "no_order", "no route leaves the map"),
    ] {
        for objective in OBJECTIVES {
            let Verdict::Unsolvable(reason) = verdict(&level(map, rules.clone()), objective) else {
                panic!("{map}")
            };
            assert_eq!(json!(reason), json!({"reason": text, "reason_code": code}), "{map}, {objective}");
        }
    }
}

/// The code for what play never reaches, where there is such a thing.
fn out_of_reach(puzzle: &Puzzle) -> Option<ReasonCode> {
    let (mut open, mut seen, mut entered) = (vec![puzzle.start()], BTreeSet::new(), BTreeSet::new());
    while let Some(state) = open.pop() {
        for Played { end, state: next, entered: cells, .. } in
            puzzle.moves(&state).into_iter().map(|next| puzzle.play(&state, next))
        {
            entered.extend(cells);
            open.extend((end == End::Rest && seen.insert(next.clone())).then_some(next));
        }
    }
    let misses = |kind: &str| puzzle.all(kind).iter().any(|cell| !entered.contains(cell));
    if misses("gem") || puzzle.collects() && misses("key") {
        return Some(ItemUnreachable);
    }
    let enters_exit = puzzle.all("exit").iter().any(|exit| entered.contains(exit));
    (!puzzle.collects() && !enters_exit).then_some(ExitUnreachable)
}

#[test]
fn what_is_out_of_reach_is_named_whichever_solver_proves_it() {
    let mut named = 0;
    for seed in 0..1200 {
        let random = &mut Random::new(seed);
        let mut map = random.scatter(6, 4, "#", 250);
        random.place(&mut map, "@$aAB*******");
        let written = if seed % 6 == 0 { native(&map, random.rules()) } else { random.any_level() };
        for objective in OBJECTIVES {
            let Verdict::Unsolvable(reason) = verdict(&written.to_string().parse().unwrap(), objective)
            else {
                break;
            };
            let found = Some(reason.code())
                .filter(|code| matches!(code, ItemUnreachable | ExitUnreachable | TargetUnreachable));
            assert_eq!(found, out_of_reach(&Puzzle::new(&written)), "{objective}: {written}");
            named += u32::from(found.is_some());
        }
    }
    assert!(named > 400, "{named}");
}

#[test]
fn a_key_that_a_second_walker_reaches_is_not_called_unreachable() {
    let pair = level("@#@a#**", json!({"goal": "collect", "walkers": 2, "gems": 1}));
    let Verdict::Unsolvable(reason) = verdict(&pair, OBJECTIVES[0]) else { panic!() };
    assert_eq!(reason.code(), NoOrder);
}
