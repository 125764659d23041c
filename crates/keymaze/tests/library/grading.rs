//! What a judge prints, and which answers its grader accepts.

use std::collections::BTreeMap;

use crate::common::random::Random;
use crate::common::{OBJECTIVES, best, format, level};
use keymaze::{Direction, Format, Grade, Grader, Level, Limits, Objective, Play, Status, judge};
use serde_json::json;

fn path_format(objective: Objective) -> Format {
    format(&format!("extends = 'map'\nminimize = '{objective}'\njudge.print = 'path'")).unwrap()
}

fn answer(format: &Format, level: &Level) -> String {
    judge(format, level, format.objective(), &Limits::default()).unwrap()
}

/// The first fault in an output for these levels.
fn grade(format: &Format, levels: &[&Level], output: &str) -> Grade {
    let mut grader = Grader::new(format, output.as_bytes());
    let mut grades = levels.iter().map(|level| grader.grade(level, &Limits::default()).unwrap());
    grades.find(|grade| *grade != Grade::Accepted).unwrap_or_else(|| grader.finish().unwrap())
}

#[test]
fn extends_keeps_each_key_that_is_not_given() {
    let levels = ["@.$", "@#$"].map(|map| level(map, json!({})));
    for (description, expected) in [
        ("extends = 'pluto'\njudge.unsolvable = 'no'", ["RR\n", "no\n"]),
        ("extends = 'pluto'\n[judge]", ["RR\n", "-1\n"]),
        ("extends = 'key-task'\njudge.solved = '{}!'", ["2!\n", "The poor student is trapped!\n"]),
        ("extends = 'binary-8'\njudge.solved = '{}:'", ["2:\n(1,1) (1,2) (1,3)\n", "-1\n"]),
    ] {
        let format = format(description).unwrap();
        assert_eq!(levels.each_ref().map(|level| answer(&format, level)), expected, "{description}");
    }
    let (own, base) = (
        format("extends = 'swipe-bo'\nrules.edge = 'wall'\nlegend.X = 'wall'").unwrap(),
        "swipe-bo".parse::<Format>().unwrap(),
    );
    assert_eq!((own.rules().ground, own.legend().count()), (base.rules().ground, base.legend().count() + 1));
    assert_ne!(own.rules().edge, base.rules().edge);
}

#[test]
fn a_judges_own_paths_are_accepted() {
    for objective in OBJECTIVES {
        let format = path_format(objective);
        let levels: Vec<Level> =
            (0..1500).map(|seed| Random::new(seed).any_level().to_string().parse().unwrap()).collect();
        for pair in levels.windows(2) {
            let output = answer(&format, &pair[0]) + &answer(&format, &pair[1]);
            assert_eq!(grade(&format, &[&pair[0], &pair[1]], &output), Grade::Accepted, "{}", json!(pair));
        }
    }
}

/// Every path of up to `depth` more moves that does not lose, with the least cost at which it wins.
fn all_paths(
    play: &Play,
    path: &str,
    depth: usize,
    objective: Objective,
    paths: &mut BTreeMap<String, Option<u64>>,
) {
    let at = play.positions()[0];
    let path = format!("{path} ({},{})", at.row + 1, at.column + 1);
    let least = paths.entry(path.clone()).or_default();
    if play.status() == Status::Won {
        *least = least.iter().copied().chain([play.counts().of(objective)]).min();
    }
    for direction in Direction::ALL.into_iter().filter(|_| depth > 0) {
        let mut next = play.clone();
        if matches!(next.step(direction), Status::Unfinished | Status::Won) {
            all_paths(&next, &path, depth - 1, objective, paths);
        }
    }
}

#[test]
fn a_path_is_accepted_exactly_where_some_best_route_takes_it() {
    let (mut accepted, mut refused) = (0, 0);
    for objective in OBJECTIVES {
        let format = path_format(objective);
        for seed in 0..250 {
            let level: Level = Random::new(seed).any_level().to_string().parse().unwrap();
            let Some((least, _)) = best(&level, objective) else { continue };
            let mut paths = BTreeMap::new();
            all_paths(&Play::new(&level), "", 3, objective, &mut paths);
            for (path, cost) in paths {
                let found = grade(&format, &[&level], &format!("{least}\n{path}\n"));
                assert_eq!(
                    found == Grade::Accepted,
                    cost == Some(least),
                    "{path}: {found:?} {}",
                    json!(level)
                );
                *(if cost == Some(least) { &mut accepted } else { &mut refused }) += 1;
            }
        }
    }
    assert!(accepted > 500 && refused > 500, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_path_may_move_any_walker() {
    let format = path_format(Objective::Moves);
    let apart = level("@aB.c#@Ab", json!({"goal": "collect", "walkers": 2}));
    assert_eq!(grade(&format, &[&apart], &answer(&format, &apart)), Grade::Accepted);
    // Either walker can step between them, and only the choice of the right one leads on.
    let close = level("a@.@/##b#", json!({"goal": "collect", "walkers": 2}));
    assert_eq!(grade(&format, &[&close], "3 (1,2) (1,3) (1,1) (2,3)"), Grade::Accepted);
    assert_eq!(grade(&format, &[&close], "3 (1,4) (1,3) (2,3) (1,1)"), Grade::Accepted);
    assert_eq!(
        grade(&format, &[&close], "3 (1,2) (2,3)"),
        Grade::Wrong("no move leads any walker to 2:3".into())
    );
}

#[test]
fn a_long_path_that_fits_many_routes_is_graded_at_once() {
    let (format, ring) = (path_format(Objective::Keys), level("@./$#", json!({"edge": "wrap"})));
    let output = format!("0 (1,1){} (2,1)", " (1,2) (1,1)".repeat(1000));
    assert_eq!(grade(&format, &[&ring], &output), Grade::Accepted);
}

#[test]
fn a_faulty_path_is_explained() {
    let (format, room) = (path_format(Objective::Turns), level("@.$/...", json!({})));
    for (output, reason) in [
        ("0 (1,2) (1,3)", "the path begins at 1:2, which is not the start"),
        ("0 (1,1) (1,3)", "no move leads from 1:1 to 1:3"),
        ("0 (1,1) (1,2)", "the path has spent its turns at 1:2, short of the goal"),
        ("0 (1,1) (2,1) (2,2) (2,3) (1,3)", "the path has spent its turns at 2:2, short of the goal"),
    ] {
        assert_eq!(grade(&format, &[&room], output), Grade::Wrong(reason.into()));
    }
}
