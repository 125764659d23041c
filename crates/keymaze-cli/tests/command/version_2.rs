//! The command with the tiles, rules and objectives of format version 2.

use crate::common::{Folder, transcript};
use insta::assert_snapshot;

const THIN_WALLS: &str = r#"map = ["sj.", "?n$"]
[legend]
s = { tile = "start", walls = ["down"] }
j = { tile = "ground", walls = ["right", "up"] }
n = { tile = "hazard", name = "\u001b[2J", pattern = "10", walls = ["down"] }
"#;

#[test]
fn rules_objectives_and_maps() {
    let folder = Folder::with(&[
        ("crate", "@0~~:\n"),
        ("row", "@00:\n"),
        ("gems", "*@~*$\n"),
        ("thin.toml", THIN_WALLS),
        ("toll.toml", "map = ['@9$', '...']\nlegend.9 = { tile = 'ground', cost = 9 }"),
    ]);
    let shown = transcript(
        &folder,
        &[
            "solve crate --goal collect --push kick --minimize pushes",
            "replay crate RRR --goal exit --grip --json",
            "replay crate RRR --goal exit --grip=false --json",
            "solve row --goal collect --push chain --json",
            "solve gems --gems 1 --minimize pushes --json",
            "solve gems --gems 0 --edge exit",
            "solve gems --gems 3",
            "solve gems --gems some",
            "solve toll.toml --minimize cost",
            "solve toll.toml --minimize cost --timeout 0s",
            "replay toll.toml RR --json",
            "solve thin.toml",
            "replay thin.toml RR",
            "generate --gems 2 --edge exit",
        ],
    );
    assert_snapshot!(shown);
}

#[test]
fn a_move_that_takes_an_age_is_a_limit() {
    // Each mirror is a binary digit, and sends the walker back to the first or on to the next.
    let [back, on, carry] = ["<<", "f>", ">^"].map(|digit| digit.repeat(24));
    let level = format!(
        "map = ['v{back}#', '>{on}$', '@{carry}#']\nrules.ground = 'ice'\n\
         legend.f = {{ tile = 'mirror', slant = '/', flips = true }}"
    );
    let folder = Folder::with(&[("counter.toml", &level)]);
    let run = folder.run("replay counter.toml U");
    assert!(
        run.status == 3 && run.out.contains("Undecided at move 1") && run.out.contains("fewer mirrors"),
        "{}",
        run.out
    );
    assert_eq!(folder.run("replay counter.toml U --json").json()[0]["status"], "limit");
}
