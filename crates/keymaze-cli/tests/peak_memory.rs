//! `--max-memory` against the memory that the process really takes.
//!
//! The system gives one peak for all the children of this process, so this file has one test.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

#[path = "command/common/mod.rs"]
#[allow(dead_code, reason = "this test uses a small part")]
mod common;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use common::Folder;

const SIDE: usize = 201;

#[expect(unsafe_code, reason = "libc has no safe form of getrusage")]
fn peak_bytes_of_children() -> i64 {
    // SAFETY: `rusage` holds only integers, and getrusage writes only to it.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        assert_eq!(libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage), 0);
        usage
    };
    usage.ru_maxrss * 1024
}

/// A maze with some loops, a start, and these keys.
fn vault(keys: &str) -> String {
    let mut state = 2u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let (mut cells, mut path) = (vec!['#'; SIDE * SIDE], vec![SIDE + 1]);
    cells[SIDE + 1] = '.';
    while let Some(&at) = path.last() {
        let (row, column) = (at / SIDE, at % SIDE);
        let rooms = [
            (row.wrapping_sub(2), column),
            (row + 2, column),
            (row, column.wrapping_sub(2)),
            (row, column + 2),
        ];
        let rooms = rooms.into_iter().filter(|&(row, column)| row.max(column) < SIDE);
        let fresh: Vec<_> =
            rooms.map(|(row, column)| row * SIDE + column).filter(|&room| cells[room] == '#').collect();
        if fresh.is_empty() {
            path.pop();
        } else {
            let next = fresh[below(fresh.len())];
            (cells[next], cells[at.midpoint(next)]) = ('.', '.');
            path.push(next);
        }
    }
    (0..500).for_each(|_| cells[below(SIDE * SIDE)] = '.');
    for tile in std::iter::once('@').chain(keys.chars()) {
        cells[(2 * below(SIDE / 2) + 1) * SIDE + 2 * below(SIDE / 2) + 1] = tile;
    }
    cells.chunks(SIDE).flat_map(|row| row.iter().chain(&['\n'])).collect()
}

/// Writes an open map of 16 MB. It goes row by row, since a child's peak starts at that of this process.
fn write_open_map(path: &Path) {
    let (mut file, ground) = (File::create(path).unwrap(), ".".repeat(3999));
    writeln!(file, "@{ground}").unwrap();
    (0..3998).for_each(|_| writeln!(file, ".{ground}").unwrap());
    writeln!(file, "{ground}$").unwrap();
}

#[test]
fn work_on_large_levels_keeps_to_the_limit() {
    let folder = Folder::with(&[("tiny", "@$"), ("easy", &vault("ab")), ("hard", &vault("abcdefg"))]);
    write_open_map(&folder.path("open"));
    assert_eq!(folder.run("render tiny -o a.png").status, 0);
    // The program itself is larger in a debug build than the limit allows for.
    let program = peak_bytes_of_children();
    for line in [
        "render easy -o a.png --heat distance",
        "render hard -o a.png --minimize turns",
        "render hard -o a.gif --heat softlocks",
        "solve hard hard --minimize turns --threads 2",
        "analyze hard",
        "hint open",
        "mend open --format map --expect moves=8000",
        "check open --format map --expect moves=7998",
        "solve open open open open --format map --threads 4",
    ] {
        let run = folder.run(&format!("{line} --max-memory 40MB"));
        assert!(matches!(run.status, 0 | 3), "{line}\n{}", run.err);
        let used = peak_bytes_of_children() - program;
        assert!(used <= 40_000_000, "{line}: {used} bytes");
    }
}
