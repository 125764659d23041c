//! `keymaze generate`.

use std::collections::BTreeSet;

use crate::common::{Folder, transcript};
use insta::assert_snapshot;

/// The snapshot also pins the bytes that a seed gives.
#[test]
fn output_and_refusals() {
    assert_snapshot!(transcript(
        &Folder::with(&[]),
        &[
            "generate --size 8x6 --ground ice --gems 1 --moves 8..9 --unique --no-softlocks --seed 3",
            "generate --size 9x5 --keys 1 --no-skips --to pluto",
            "generate --size 7x5 --gems 1 --to swipe-bo",
            "generate --size 2x1 --count 5 --to map",
            "generate --size 3x3 --walls 8",
            "generate --size 3x3 --moves 50..60",
            "generate --size 4x4 --ground ice --moves 14 --effort 500",
            "generate --tests maze -o out",
        ]
    ));
}

#[test]
fn threads_and_shards_change_nothing() {
    let run =
        |more: &str| Folder::with(&[]).run(&format!("generate --size 4x3 --ground ice --count 60 {more}"));
    let ids = |more: &str| {
        run(more).json().iter().map(|level| level["meta"]["id"].to_string()).collect::<BTreeSet<_>>()
    };
    assert_eq!(run("--threads 1").out, run("--threads 5").out);
    assert_eq!(
        ids(""),
        ["1/3", "2/3", "3/3"].iter().flat_map(|shard| ids(&format!("--shard {shard}"))).collect()
    );
    assert!(run("").err.contains(&format!("dropped {} repeat", 60 - ids("").len())));
}

#[test]
fn files_pass_check_and_grade() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("generate --keys 2 --switches 2 --count 12 -o made").status, 0);
    assert!(folder.run("check made").out.ends_with("12 levels: 12 passed, 0 failed\n"));
    assert_eq!(folder.run("generate --tests pluto -o data").status, 0);
    assert_eq!(folder.run("grade pluto data/36-large.in data/36-large.ans").status, 0);
}
