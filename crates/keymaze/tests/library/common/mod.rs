//! What the tests share: a plain solver, seeded levels, and short ways to call the library.

pub mod plain;
pub mod random;

use keymaze::{
    Counts, Error, Format, Level, Limits, Objective, ReadOptions, Reader, Solver, Status, Verdict, replay,
};
use serde_json::{Value, json};

pub const OBJECTIVES: [Objective; 6] = [
    Objective::Moves,
    Objective::Keys,
    Objective::Cells,
    Objective::Turns,
    Objective::Pushes,
    Objective::Cost,
];

/// A level from rows joined by `/`, and its rules.
pub fn level(map: &str, rules: Value) -> Level {
    json!({"map": map.split('/').collect::<Vec<_>>(), "rules": rules}).to_string().parse().unwrap()
}

pub fn verdict(level: &Level, objective: Objective) -> Verdict {
    keymaze::solve(level, objective, &Limits::default()).unwrap()
}

/// The least cost and its moves, after checking that the route replays to a win at that cost.
pub fn best(level: &Level, objective: Objective) -> Option<(u64, u64)> {
    replayed(level, objective, verdict(level, objective))
}

/// The same by one solver, which must take the level.
pub fn best_by(solver: Solver, level: &Level, objective: Objective) -> Option<(u64, u64)> {
    let verdict = solver.solve(level, objective, &Limits::default()).unwrap();
    replayed(level, objective, verdict.unwrap_or_else(|| panic!("{solver} declines {level:?}")))
}

/// The same, for a verdict in hand.
pub fn replayed(level: &Level, objective: Objective, verdict: Verdict) -> Option<(u64, u64)> {
    match verdict {
        Verdict::Solved(solution) => {
            let played = replay(level, &solution.route);
            let counts = |counts: Counts| OBJECTIVES.map(|objective| counts.of(objective));
            assert_eq!((played.status, counts(played.counts)), (Status::Won, counts(solution.counts)));
            Some((solution.counts.of(objective), solution.counts.moves))
        }
        Verdict::Unsolvable(_) => None,
        Verdict::Limit(partial) => panic!("{partial:?}"),
    }
}

pub fn par(level: &Level) -> Option<u64> {
    best(level, Objective::Moves).map(|(moves, _)| moves)
}

pub fn options(format: Option<&str>) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.format = format.map(|name| name.parse().unwrap());
    options
}

pub fn read(text: impl AsRef<[u8]>, format: Option<&str>) -> Vec<Result<Level, Error>> {
    Reader::new(text.as_ref(), "input", &options(format))
        .map_or_else(|error| vec![Err(error)], Iterator::collect)
}

/// The format that a file with this text describes.
pub fn format(description: &str) -> Result<Format, Error> {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, description).unwrap();
    Format::open(&file)
}

pub fn read_as(format: &Format, input: &str) -> Result<Vec<Level>, Error> {
    let mut options = ReadOptions::default();
    options.format = Some(format.clone());
    Reader::new(input.as_bytes(), "input", &options)?.collect()
}
