//! `keymaze generate`.

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use keymaze::{
    Error, Format, Generated, Level, Limits, Range, Request, Rules, Share, Stop, Writer, printable,
};

use crate::args::{LimitArgs, RuleArgs};
use crate::batch;
use crate::input::Source;
use crate::output;
use crate::report::{Exit, Failure, counted};
use crate::settings::{Resources, rule_changes};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze generate --size 12x12 --ground ice --gems 2 --moves 15..20 --unique --no-softlocks
  keymaze generate --size 15x11 --keys 3 --no-skips --count 10 --seed 7 -o dungeons
  keymaze generate --tests pluto -o tests")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// How many levels to make, numbered from 1. Repeats are dropped
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed and request always give the same levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Make only every Nth number, from number I on
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (u64, u64),
    /// The format to write [default: JSON Lines, or TOML with -o]
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Write a file for each level into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write a set of judge data, .in and .ans files, for swipe-bo or pluto
    #[arg(long, value_name = "FORMAT", requires = "output")]
    #[arg(conflicts_with_all = ["Shape", "RuleArgs", "count", "shard", "to"])]
    tests: Option<String>,
    /// Accepted for symmetry: the default output is JSON Lines
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The level")]
struct Shape {
    /// Its size; no border is added
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size, default_value = "10x10")]
    size: (usize, usize),
    /// Exactly this many walls [default: as many as serve]
    #[arg(long, value_name = "N")]
    walls: Option<usize>,
    /// Gems, which must all be collected. These are Swipe Bo's keys
    #[arg(long, value_name = "N", default_value_t = 0)]
    gems: usize,
    /// Pairs of a key and its door
    #[arg(long, value_name = "N", default_value_t = 0)]
    keys: usize,
    /// Arrows
    #[arg(long, value_name = "N", default_value_t = 0)]
    arrows: usize,
    /// Pairs of portals
    #[arg(long, value_name = "N", default_value_t = 0)]
    portal_pairs: usize,
    /// Pairs of a small key and a lock
    #[arg(long, value_name = "N", default_value_t = 0)]
    locks: usize,
    /// Pairs of a switch and its gate
    #[arg(long, value_name = "N", default_value_t = 0)]
    switches: usize,
    /// Par must lie in this range, ends included: 15..20, 15.., ..20 or 15
    #[arg(long, value_name = "MIN..MAX", value_parser = range)]
    moves: Option<Range>,
    /// There must be only one best route
    #[arg(long)]
    unique: bool,
    /// A player must never be able to get stuck
    #[arg(long)]
    no_softlocks: bool,
    /// Every key, door, portal, lock and switch must be needed
    #[arg(long)]
    no_skips: bool,
    /// Spend the whole effort on the longest par
    #[arg(long)]
    hardest: bool,
    /// The most changes to try for each level [default: up to 2000000, fewer for large shapes]
    #[arg(long, value_name = "STEPS")]
    effort: Option<u64>,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("expected WIDTHxHEIGHT, such as 12x8")
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parts = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let parts = parts
        .filter(|&(index, count)| count > 0 && index <= count)
        .ok_or("expected I/N with I from 1 to N, such as 2/4");
    // Counting shards from 0 works too: shard 0 is shard N.
    parts.map(|(index, count)| (if index == 0 { count } else { index }, count))
}

fn range(text: &str) -> Result<Range, &'static str> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let end = |digits: &str, open: u64| {
        if digits.is_empty() { Some(open) } else { digits.trim_start_matches('=').parse().ok() }
    };
    end(min, 0)
        .zip(end(max, u64::MAX))
        .map(|(min, max)| Range { min, max })
        .ok_or("expected a range such as 15..20")
}

impl Shape {
    fn request(&self, rules: Rules) -> Request {
        let mut request = Request::new(self.size.0, self.size.1);
        (request.rules, request.walls, request.gems, request.keys) =
            (rules, self.walls, self.gems, self.keys);
        (request.arrows, request.portal_pairs) = (self.arrows, self.portal_pairs);
        (request.locks, request.switches, request.moves) = (self.locks, self.switches, self.moves);
        (request.unique, request.no_softlocks, request.no_skips) =
            (self.unique, self.no_softlocks, self.no_skips);
        (request.hardest, request.effort) = (self.hardest, self.effort);
        request
    }
}

/// The numbers of one shard.
struct Numbers {
    next: Option<u64>,
    step: u64,
    last: u64,
}

impl Iterator for Numbers {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let number = self.next.filter(|&number| number <= self.last)?;
        self.next = number.checked_add(self.step);
        Some(number)
    }
}

impl Source for Numbers {
    fn is_ready(&self) -> bool {
        true
    }

    fn position(&self) -> u64 {
        self.next.map_or(self.last, |next| next.saturating_sub(self.step))
    }

    fn total(&self) -> Option<u64> {
        Some(self.last)
    }
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let resources = Resources::new(&args.limits);
    if let (Some(problem), Some(folder)) = (&args.tests, &args.output) {
        return write_tests(&problem.parse()?, folder, args.seed, &resources.limits);
    }
    let to = args.to.as_deref().unwrap_or("native");
    let name = if to == "native" && (args.json || args.output.is_none()) { "jsonl" } else { to };
    let format: Format = name.parse()?;
    let request = args.shape.request(format.rules().with(&rule_changes(&args.rules)));
    request.validate()?;
    args.output.as_deref().map(make_folder).transpose()?;
    let ending = match name {
        "native" | "toml" => "toml",
        "json" | "jsonl" => "json",
        _ => "txt",
    };

    let seed = args.seed;
    let work = move |number: u64, share: &Share| {
        let lacked = |made: &Result<Generated, Error>| {
            made.as_ref().is_err_and(|error| error.stop() == Some(Stop::Memory))
        };
        (number, share.run(|limits| keymaze::generate(&request, seed, number, limits), lacked))
    };
    let (mut writer, mut ids, mut repeats) = (Writer::new(&format), HashSet::new(), 0);
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let mut write = |number: u64, level: &Level| match &args.output {
        None => Ok(out.write_all(writer.level(level)?.as_bytes()).and_then(|()| out.flush())?),
        Some(folder) => {
            let (mut writer, digits) = (Writer::new(&format), args.count.to_string().len());
            output::write(
                &folder.join(format!("level-{number:0digits$}.{ending}")),
                (writer.level(level)? + writer.ending()).as_bytes(),
            )
        }
    };
    let numbers = Numbers { next: Some(args.shard.0), step: args.shard.1, last: args.count };
    let ended = batch::run(numbers, &resources, work, |results| {
        for (number, made) in results {
            match made? {
                Generated::Level(level)
                    if ids.insert(level.notes().meta.as_ref().map(|meta| meta["id"].to_string())) =>
                {
                    write(number, &level)?
                }
                Generated::Level(_) => repeats += 1,
                Generated::Missed(how_close) => {
                    let message = format!(
                        "level {number} was not found: {how_close}\nhelp: ask for less, or allow more with --effort"
                    );
                    return Err(Failure::Error(Exit::Limit, message));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    });
    if repeats > 0 {
        let _ = writeln!(std::io::stderr(), "note: dropped {}", counted(repeats, "repeat"));
    }
    ended?;
    out.write_all(if args.output.is_none() { writer.ending() } else { "" }.as_bytes())
        .and_then(|()| out.flush())?;
    Ok(Exit::Success)
}

fn make_folder(folder: &Path) -> Result<(), Failure> {
    let failed = |error| {
        Failure::usage(format!("cannot make the folder {}: {error}", printable(&folder.to_string_lossy())))
    };
    std::fs::create_dir_all(folder).map_err(failed)
}

fn write_tests(format: &Format, folder: &Path, seed: u64, limits: &Limits) -> Result<Exit, Failure> {
    let tests = keymaze::judge_tests(format, seed, limits)?;
    make_folder(folder)?;
    for test in &tests {
        output::write(&folder.join(format!("{}.in", test.name)), test.input.as_bytes())?;
        output::write(&folder.join(format!("{}.ans", test.name)), test.answer.as_bytes())?;
    }
    let _ = writeln!(std::io::stderr(), "wrote {}", counted(tests.len() as u64, "test"));
    Ok(Exit::Success)
}
