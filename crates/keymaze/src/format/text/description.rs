//! A text format as data: its header, legend and rules, and what its judge prints.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use crate::error::{Error, is_printable};
use crate::format::input::document;
use crate::format::legend::{Entries, Legend};
use crate::level::{Objective, RuleChanges, Rules};

/// The built-in text formats. To add one, add its file here.
const BUILT_IN: [(&str, &str); 13] = [
    ("swipe-bo", include_str!("builtin/swipe-bo.toml")),
    ("maze", include_str!("builtin/maze.toml")),
    ("pluto", include_str!("builtin/pluto.toml")),
    ("binary", include_str!("builtin/binary.toml")),
    ("binary-8", include_str!("builtin/binary-8.toml")),
    ("vault", include_str!("builtin/vault.toml")),
    ("vault-split", include_str!("builtin/vault-split.toml")),
    ("key-task", include_str!("builtin/key-task.toml")),
    ("pokemon-ice", include_str!("builtin/pokemon-ice.toml")),
    ("westminster", include_str!("builtin/westminster.toml")),
    ("sokoban", include_str!("builtin/sokoban.toml")),
    ("inertia", include_str!("builtin/inertia.toml")),
    ("map", include_str!("builtin/map.toml")),
];

/// The file endings that say which built-in format a file has.
const ENDINGS: [(&str, &str); 2] = [("xsb", "sokoban"), ("sok", "sokoban")];

/// How the maps lie in a file. Each layout has its own reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    /// Rows of one width, perhaps under a header.
    #[default]
    Rows,
    /// Ragged rows inside a ring of walls, between titles and comments.
    Walled,
    /// A map to a line: `WIDTHxHEIGHT:`, and then its cells.
    Line,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Header {
    #[default]
    #[serde(rename = "rows columns")]
    RowsColumns,
    #[serde(rename = "columns rows")]
    ColumnsRows,
    #[serde(rename = "none")]
    None,
}

/// How a format says where the walkers begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Starts {
    /// By as many start tiles as the rules have walkers.
    #[default]
    Tile,
    /// A missing start is the top left cell, and a missing exit the bottom right one.
    Corner,
    /// Each start tile is a walker.
    Each,
    /// As `Each`, after a lone start is split into four.
    Split,
    /// The map has no start; the caller gives one.
    None,
}

/// What a judge prints for a solved level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Print {
    /// The least cost.
    #[default]
    Count,
    /// A best route.
    Route,
    /// The least cost, then a line of the cells on a best route.
    Path,
    /// The fewest moves from every cell.
    Table,
}

#[derive(Clone, Debug)]
pub(crate) struct Judge {
    pub print: Print,
    /// The line for a solved level; `{}` stands for the count.
    pub solved: String,
    pub unsolvable: String,
}

impl Default for Judge {
    fn default() -> Self {
        Judge { print: Print::Count, solved: "{}".into(), unsolvable: "-1".into() }
    }
}

/// A `[judge]` table as it is written.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `print`, `solved` or `unsolvable`")]
struct JudgeChanges {
    print: Option<Print>,
    solved: Option<String>,
    unsolvable: Option<String>,
}

impl Judge {
    fn with(self, changes: JudgeChanges) -> Judge {
        Judge {
            print: changes.print.unwrap_or(self.print),
            solved: changes.solved.unwrap_or(self.solved),
            unsolvable: changes.unsolvable.unwrap_or(self.unsolvable),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub name: String,
    pub layout: Layout,
    pub header: Header,
    pub header_optional: bool,
    /// Whether the header `0 0` ends the file.
    pub ends_with_zeros: bool,
    pub start: Starts,
    pub minimize: Objective,
    pub example: Option<String>,
    pub rules: Rules,
    pub legend: Legend,
    pub judge: Judge,
    /// Whether it extends another format. Its files look like those of its base, so it is never detected.
    pub is_variant: bool,
}

/// A description as it is written. Each key that it leaves out, in its tables too, comes from the format
/// that it extends.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: Option<String>,
    extends: Option<String>,
    layout: Option<Layout>,
    header: Option<Header>,
    header_optional: Option<bool>,
    ends_with_zeros: Option<bool>,
    ignore_case: Option<bool>,
    start: Option<Starts>,
    minimize: Option<Objective>,
    example: Option<String>,
    #[serde(default)]
    rules: RuleChanges,
    #[serde(default)]
    legend: Entries,
    #[serde(default)]
    judge: JudgeChanges,
}

impl Description {
    pub fn parse(text: &str, default_name: &str) -> Result<Description, Error> {
        let written: Written = document::from_toml(text, 1)?;
        let base = match &written.extends {
            None => Description::blank(),
            Some(name) => {
                let unknown = || unknown_format(name, &Vec::from_iter(built_in_names()), "");
                Description::clone(built_in(name).ok_or_else(unknown)?)
            }
        };
        let layout = written.layout.unwrap_or(base.layout);
        let has_header_keys = written.header.is_some_and(|header| header != Header::None)
            || written.header_optional.or(written.ends_with_zeros).is_some();
        if layout != Layout::Rows && has_header_keys {
            return Err(Error::new("only the layout `rows` has a header")
                .with_help("remove `header`, `header_optional` and `ends_with_zeros`, or change `layout`"));
        }
        let description = Description {
            name: written.name.unwrap_or_else(|| default_name.into()),
            layout,
            header: if layout == Layout::Rows { written.header.unwrap_or(base.header) } else { Header::None },
            header_optional: written.header_optional.unwrap_or(base.header_optional),
            ends_with_zeros: layout == Layout::Rows
                && written.ends_with_zeros.unwrap_or(base.ends_with_zeros),
            start: written.start.unwrap_or(base.start),
            minimize: written.minimize.unwrap_or(base.minimize),
            example: written.example.or(base.example),
            rules: base.rules.with(&written.rules),
            legend: base
                .legend
                .extended(written.legend, written.ignore_case.unwrap_or(base.legend.ignores_case())),
            judge: base.judge.with(written.judge),
            is_variant: written.extends.is_some(),
        };
        description.rules.validate()?;
        let Judge { solved, unsolvable, .. } = &description.judge;
        if let Some(c) =
            solved.chars().chain(unsolvable.chars()).find(|&c| !is_printable(c) && !"\n\t".contains(c))
        {
            return Err(Error::new(format!(
                "expected printable text in `[judge]`, found U+{:04X}",
                c as u32
            )));
        }
        if description.legend.entries().next().is_none() {
            return Err(Error::new("expected a `[legend]` that gives each character of a map its tile")
                .with_help("for example:\n[legend]\n\"#\" = \"wall\"\n\".\" = \"ground\"\nS = \"start\""));
        }
        Ok(description)
    }

    fn blank() -> Description {
        Description {
            name: String::new(),
            layout: Layout::default(),
            header: Header::default(),
            header_optional: false,
            ends_with_zeros: false,
            start: Starts::default(),
            minimize: Objective::default(),
            example: None,
            rules: Rules::default(),
            legend: Legend::new(Vec::new(), false),
            judge: Judge::default(),
            is_variant: false,
        }
    }

    pub fn needs_header(&self) -> bool {
        self.header != Header::None && !self.header_optional
    }
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
    BUILT_IN.iter().map(|&(name, _)| name)
}

pub fn built_in(name: &str) -> Option<&'static Arc<Description>> {
    static PARSED: [OnceLock<Arc<Description>>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
    let index = built_in_names().position(|known| known == name)?;
    let parse = || Arc::new(Description::parse(BUILT_IN[index].1, name).expect("built-in formats are valid"));
    Some(PARSED[index].get_or_init(parse))
}

/// The format of a file with this ending, in lower case, where the ending alone says so.
pub fn of_ending(ending: &str) -> Option<&'static Arc<Description>> {
    ENDINGS.iter().find(|(known, _)| *known == ending).and_then(|(_, name)| built_in(name))
}

/// The format of a bare map, whose legend holds the default characters.
pub fn bare_map() -> &'static Arc<Description> {
    built_in("map").expect("the bare map is built in")
}

/// The error for a name that is not among `known`. `otherwise` ends the list of what would do.
pub fn unknown_format(name: &str, known: &[&str], otherwise: &str) -> Error {
    let nearest = document::nearest(name, known.iter().copied()).unwrap_or_default();
    Error::new(format!("unknown format `{name}`: expected one of {}{otherwise}", known.join(", ")))
        .with_help(format!("did you mean `{nearest}`?"))
}
