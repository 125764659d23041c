//! The one place where the shared flags become checked settings. Commands use these, not the raw flags.

use keymaze::frontend::{Reading, Sources};
use keymaze::{Error, Format, Limits, ReadOptions, RuleChanges};

use crate::allocator;
use crate::args::{LimitArgs, ReadArgs, RuleArgs};
use crate::task::Style;

/// What the process needs before it reads anything, which `--max-memory` includes.
const PROCESS_MEMORY: usize = 4 << 20;

/// Under this limit, the megabytes that the allocator keeps for reuse could pass the limit.
const TIGHT_MEMORY: usize = 1 << 30;

const MAX_THREADS: usize = 256;

/// The settings of a command that reads levels.
pub struct Settings {
    pub options: ReadOptions,
    pub choice: Choice,
    pub as_json: bool,
    pub resources: Resources,
}

/// Which levels of each file to take.
#[derive(Clone)]
pub enum Choice {
    All,
    Title(String),
    /// The level with this number. In a file that has none, the level whose title is these `digits`.
    Number {
        number: usize,
        digits: String,
    },
}

/// What the run may use.
pub struct Resources {
    pub threads: usize,
    pub limits: Limits,
    /// Whether the user chose the memory limit.
    pub is_memory_given: bool,
}

impl Settings {
    pub fn new(args: &ReadArgs) -> Result<Settings, Error> {
        let resources = Resources::new(&args.limits);
        let choice = match (args.level.clone(), args.title.clone()) {
            (None, None) => Choice::All,
            (_, Some(title)) => Choice::Title(title),
            (Some(text), None) => match text.parse() {
                Ok(number) => Choice::Number { number, digits: text },
                Err(_) => Choice::Title(text),
            },
        };
        Ok(Settings {
            options: read_options(args, &resources.limits)?,
            choice,
            as_json: args.json,
            resources,
        })
    }

    /// For the input of a contest problem. It is in the problem's format, unless `--format` says otherwise.
    pub fn for_problem(args: &ReadArgs, problem: &Format) -> Result<Settings, Error> {
        let mut settings = Settings::new(args)?;
        settings.options.format.get_or_insert_with(|| problem.clone());
        settings.options.start_optional = true;
        Ok(settings)
    }

    pub fn style(&self) -> Style {
        Style { as_json: self.as_json, has_stats: false }
    }

    pub fn limits(&self) -> &Limits {
        &self.resources.limits
    }

    /// The files that the flags name, and all that have been read so far.
    pub fn inputs(&self) -> &Sources {
        &self.options.sources
    }
}

impl Resources {
    /// Also tunes the allocator for the memory limit, so that no command can forget to.
    pub fn new(args: &LimitArgs) -> Resources {
        let given = args.max_memory.map(|size| usize::try_from(size.as_u64()).unwrap_or(usize::MAX));
        // The default limit is not looked up here: that takes time, and it leaves half of the memory spare.
        allocator::tune(Limits::default().with_memory(given.unwrap_or(usize::MAX)).memory() < TIGHT_MEMORY);
        let mut limits = Limits::default().with_cancel_when(crate::signals::is_pending);
        if let Some(bytes) = given {
            limits = limits.with_memory(bytes - PROCESS_MEMORY.min(bytes / 2));
        }
        if let Some(timeout) = args.timeout {
            limits = limits.with_timeout(timeout);
        }
        let threads = args.threads.or_else(|| std::thread::available_parallelism().ok());
        Resources {
            threads: threads.map_or(1, usize::from).min(MAX_THREADS),
            limits,
            is_memory_given: given.is_some(),
        }
    }
}

/// Reads the format and the mapping that `args` name, as they are now.
pub fn read_options(args: &ReadArgs, limits: &Limits) -> Result<ReadOptions, Error> {
    let mut rules = rule_changes(&args.rules);
    rules.gems = args.gems;
    let reading = Reading {
        format: args.format.clone(),
        mapping: args.mapping.clone(),
        rules,
        start: args.start,
        exit: args.exit.clone(),
        legend: args.tile.clone(),
    };
    let mut options = reading.options(None)?;
    args.format.iter().for_each(|format| add_format_file(format, &options.sources));
    args.mapping.iter().for_each(|file| options.sources.add(file));
    options.limits = limits.clone();
    Ok(options)
}

pub fn rule_changes(args: &RuleArgs) -> RuleChanges {
    let mut changes = RuleChanges::default();
    (changes.ground, changes.edge, changes.goal) = (args.ground, args.edge, args.goal);
    (changes.finish, changes.portals) = (args.finish, args.portals);
    (changes.directions, changes.walkers) = (args.directions, args.walkers);
    (changes.push, changes.grip, changes.crowd) = (args.push, args.grip, args.crowd);
    changes
}

/// Counts a `format` among the inputs, where it is the path of a file and not a built-in name.
pub fn add_format_file(format: &str, inputs: &Sources) {
    if format.contains('.') {
        inputs.add(format);
    }
}
