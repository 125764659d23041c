//! Many keys.

use serde_json::json;

use crate::maps::{self, walled};
use crate::measure::{compare, comparison_table, geometric_mean, keymaze, measure, megabytes, row, time};
use crate::peer;
use crate::random::{Random, native};

const VAULTS: u64 = 8;

/// The peer is stopped after this many states, so that its time and the ratio are then too low.
const PATIENCE: usize = 25_000_000;

pub fn run() {
    comparison_table();
    let vaults = |loops: bool| {
        let run = |seed: u64| {
            let random = &mut Random::new(seed);
            let mut map = maps::vault(random);
            random.add_loops(&mut map, if loops { 1 + seed as usize % 3 } else { 0 });
            let text = maps::text(&map);
            let ours = measure(|| {
                (keymaze("vault", &text), (!loops).then(|| keymaze("vault-split", &text).unwrap()))
            });
            let theirs = measure(|| peer::vault(&text, PATIENCE));
            assert!(theirs.result.is_none_or(|moves| ours.result.0 == Some(moves)));
            (ours, theirs)
        };
        (0..VAULTS).map(run).collect::<Vec<_>>()
    };
    let on_vaults = compare("vault, both parts against its part 1", &vaults(false));
    compare("vault less 1 to 3 walls, part 1", &vaults(true));

    let alone = |name: &str, format: &str, texts: Vec<String>, peer: Option<f64>| {
        let runs: Vec<_> = texts.iter().map(|text| measure(|| keymaze(format, text))).collect();
        let seconds = geometric_mean(runs.iter().map(|run| run.seconds));
        let ratio =
            peer.map(|peer| format!("{:.0}x its time on the vaults", peer / seconds)).unwrap_or_default();
        let peak = megabytes(runs.iter().map(|run| run.peak_bytes).max().unwrap());
        row(&[name, &time(seconds), "not run", &ratio, &peak, ""]);
    };
    let room = |seed| {
        let mut map = walled(vec![vec![b'.'; 81]; 81], b'#');
        Random::new(seed).place(&mut map, "@abcdefghijklmnopqrstuvwxyz");
        maps::text(&map)
    };
    alone("open room, 26 keys", "vault", (0..VAULTS).map(room).collect(), Some(on_vaults));
    let shared = |seed| {
        let random = &mut Random::new(seed);
        let mut map = random.rooms([6, 6], 4, 8, "ABCDEFGHIJKLM");
        random.place(&mut map, "@@abcdefghijklmnopqrstuwxyz*");
        native(&map, json!({"goal": "collect", "walkers": 2})).to_string()
    };
    let solvable = (0..).map(shared).filter(|text| keymaze("json", text).is_some());
    alone("two walkers in 31 x 31, 26 pickups", "json", solvable.take(VAULTS as usize).collect(), None);
    for gems in [14, 24, 40] {
        let drawn =
            (0..).map(|seed| maps::with_header(&maps::swipe_bo(&mut Random::new(seed), 120, 1, gems)));
        alone(
            &format!("Swipe Bo, {gems} keys"),
            "swipe-bo",
            drawn.filter(|text| keymaze("swipe-bo", text).is_some()).take(3).collect(),
            None,
        );
    }
}
