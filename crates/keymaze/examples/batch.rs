//! Reads every level of a file, solves them all, and prints the seconds taken and the sum of their pars.

use std::time::Instant;

use keymaze::{Error, Level, Limits, Objective, ReadOptions, Reader, solve};

fn main() -> Result<(), Error> {
    let (path, started) = (std::env::args().nth(1).expect("the name of a file of levels"), Instant::now());
    let levels: Vec<Level> = Reader::open(path, &ReadOptions::default())?.collect::<Result<_, _>>()?;
    let mut total = 0;
    for level in &levels {
        let best = solve(level, Objective::Moves, &Limits::default())?.solution();
        total += best.map_or(0, |best| best.counts.moves);
    }
    println!("{} {total}", started.elapsed().as_secs_f64());
    Ok(())
}
