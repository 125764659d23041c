//! What a person sees during a long search, and on ending it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Folder, Run};

/// Easy to win, but with far too many states to prove par or to count.
const HARD: &str = "rules.goal = 'collect'
map = [
  '@...................',
  '..0..0..0..0..0..0..',
  '....................',
  '..0..0..0..0..0..0..',
  '....................',
  '....................',
  '....................',
  '....................',
  '.:.:.:.:.:..........',
  '..........:.:.:.:.:.',
]
";

#[test]
fn any_route_is_soon_found() {
    let folder = Folder::with(&[("hard.toml", HARD)]);
    let run = folder.run("solve hard.toml --minimize none --max-memory 64MB");
    assert!(run.status == 0 && run.out.contains("Solvable. One route has"), "{}", run.out);
    let refusal = folder.pipe("judge maze --minimize none", "1 2\nST\n");
    assert!(refusal.status == 2 && refusal.err.contains("`none` minimizes nothing"), "{}", refusal.err);
}

#[test]
fn ctrl_c_prints_what_is_known_and_ends_the_run() {
    let folder = Folder::with(&[("hard.toml", HARD)]);
    // With job control, Bash leaves SIGINT fatal to a job in the background. The search has begun once the command
    // has had a fifth of a second of the processor.
    let line = "set -m; keymaze solve hard.toml hard.toml --json --threads 1 --timeout 60s & pid=$!
        until [ $(cut -d ' ' -f 14 /proc/$pid/stat) -gt 20 ]; do sleep 0.01; done; kill -INT $pid; wait $pid; exit $?";
    let run = Run::of(&mut folder.shell(line), "");
    let [report] = &run.json()[..] else { panic!("{}", run.out) };
    assert_eq!((run.status, &report["reason_code"]), (130, &"cancelled".into()));
    assert!(report["lower_bound"].as_u64() > Some(20), "{report}");
}

#[test]
fn analyze_gives_par_and_its_proofs_before_it_counts() {
    let folder = Folder::with(&[(
        "easy.toml",
        &HARD
            .replace(':', ".")
            .replace("collect", "exit")
            .replace("@...................", "@..................$"),
    )]);
    let mut child =
        folder.command("analyze easy.toml --threads 1 --timeout 60s").stdout(Stdio::piped()).spawn().unwrap();
    let lines: Vec<String> =
        BufReader::new(child.stdout.take().unwrap()).lines().take(3).map(Result::unwrap).collect();
    let is_counting = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        is_counting && lines[1].starts_with("Solved with") && lines[2].ends_with("ends in a softlock."),
        "{lines:?}"
    );
}

#[test]
fn a_terminal_shows_the_bound_the_best_route_and_the_memory() {
    let line = "TERM=xterm script -qec 'stty cols 80; keymaze solve hard.toml --timeout 2s' /dev/null";
    let folder = Folder::with(&[("hard.toml", HARD)]);
    let run = Run::of(&mut folder.shell(line), "");
    assert!(["moves: at least", "iB"].iter().all(|words| run.out.contains(words)), "{}{}", run.out, run.err);
}
