//! The `[judge]` table: what a problem asks to have printed.

use serde::Deserialize;

use super::fields::field;
use crate::error::{Error, is_printable};
use crate::format::input::suggestion::suggest;
use crate::format::input::values::Number;
use crate::level::{Kind, Level, words};

words! {
    /// What a judge prints for a solved level.
    Print {
        /// The line `solved`.
        #[default]
        Count = "count",
        /// A best route.
        Route = "route",
        /// The line `solved`, then a line of the cells on a best route.
        Path = "path",
        /// The fewest moves from every cell.
        Table = "table",
    }
}

/// What is added to the least cost, to give the value that is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Addend {
    Gems,
    Keys,
    /// The cost of the start's own cell, which no route pays.
    StartCost,
    #[serde(untagged)]
    Constant(i32),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, \"gems\", \"keys\" or \"start_cost\", or a list of those")]
enum Addends {
    One(Addend),
    Several(Vec<Addend>),
}

/// Text with placeholders such as `{case}`. `{}` is short for `{value}`, and other braces are plain text.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Template(pub String);

impl Template {
    pub const VALUE: &str = "value";
    pub const ROUTE: &str = "route";
    pub const CASE: &str = "case";

    /// Each stretch of plain text, and the placeholder after it, if there is one.
    fn parts(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.split_inclusive('}').map(|part| {
            let placeholder = part.strip_suffix('}').and_then(|part| part.rsplit_once('{'));
            match placeholder.filter(|(_, name)| name.chars().all(|c| c.is_alphanumeric() || c == '_')) {
                Some((text, "")) => (text, Some(Self::VALUE)),
                Some((text, name)) => (text, Some(name)),
                None => (part, None),
            }
        })
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.parts().filter_map(|(_, name)| name)
    }

    pub fn fill(&self, value_of: impl Fn(&str) -> Result<String, Error>) -> Result<String, Error> {
        self.parts().try_fold(String::new(), |filled, (text, name)| {
            Ok(filled + text + &name.map(&value_of).transpose()?.unwrap_or_default())
        })
    }

    /// What comes before the route, and what after it.
    pub fn around_route(&self) -> Option<(Template, Template)> {
        let (before, after) = self.0.split_once("{route}")?;
        Some((Template(before.into()), Template(after.into())))
    }

    fn check(&self, key: &str, known: &[&str]) -> Result<(), Error> {
        if let Some(c) = self.0.chars().find(|&c| !is_printable(c) && !"\n\t".contains(c)) {
            return Err(Error::new(format!(
                "expected printable text in `[judge]`, found U+{:04X}",
                c as u32
            )));
        }
        let Some(name) = self.placeholders().find(|name| !known.contains(name)) else { return Ok(()) };
        let allowed =
            if known.is_empty() { "none".into() } else { format!("only {{{}}}", known.join("}, {")) };
        let error =
            Error::new(format!("`{{{name}}}` stands for nothing in `judge.{key}`, which takes {allowed}"));
        Err(suggest(error, name, known.iter().copied()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Judge {
    pub print: Print,
    pub solved: Template,
    pub unsolvable: Template,
    pub plus: Vec<Addend>,
    /// The limit of every case, where the input has none.
    pub limit: Option<u64>,
    /// Whether a value that equals the limit is too much.
    pub strict_limit: bool,
}

impl Default for Judge {
    fn default() -> Self {
        let (solved, unsolvable) = (Template("{}".into()), Template("-1".into()));
        Judge { print: Print::Count, solved, unsolvable, plus: Vec::new(), limit: None, strict_limit: false }
    }
}

/// A `[judge]` table as it is written.
#[derive(Default, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table with `print`, `solved`, `unsolvable`, `plus`, `limit` or `strict_limit`"
)]
pub(super) struct JudgeChanges {
    print: Option<Print>,
    solved: Option<Template>,
    unsolvable: Option<Template>,
    plus: Option<Addends>,
    limit: Option<Number<u64>>,
    strict_limit: Option<bool>,
}

impl Judge {
    /// What it adds to the count of a best route through `level`.
    pub fn added_to(&self, level: &Level) -> i128 {
        let count = |kind| level.grid.marks_of(kind).count() as i128;
        let added = self.plus.iter().map(|addend| match *addend {
            Addend::Gems => count(Kind::Gem),
            Addend::Keys => count(Kind::Key),
            Addend::StartCost => level.starts.iter().map(|&start| i128::from(level.grid.cost(start))).sum(),
            Addend::Constant(constant) => constant.into(),
        });
        added.sum()
    }

    /// `numbers` are the names that a level keeps from its header and footer.
    pub(super) fn with(self, changes: JudgeChanges, numbers: &[&str]) -> Result<Judge, Error> {
        let print = changes.print.unwrap_or(self.print);
        let solved = match (print, changes.solved) {
            (Print::Route, Some(own)) if own.around_route().is_none() => {
                return Err(Error::new("`judge.solved` has no effect where a route alone is printed")
                    .with_help("put `{route}` in it, or set `judge.print = \"count\"`"));
            }
            (Print::Table, Some(_)) => return Err(Error::new("`judge.solved` has no effect on a table")),
            (_, Some(own)) => own,
            (Print::Route, None) => Template("{route}".into()),
            (_, None) if self.print == Print::Route => Judge::default().solved,
            (_, None) => self.solved,
        };
        let plus = changes.plus.map_or(self.plus, |plus| match plus {
            Addends::One(addend) => vec![addend],
            Addends::Several(addends) => addends,
        });
        let judge = Judge {
            print,
            solved,
            unsolvable: changes.unsolvable.unwrap_or(self.unsolvable),
            plus,
            limit: changes.limit.map(|limit| limit.0).or(self.limit),
            strict_limit: changes.strict_limit.unwrap_or(self.strict_limit),
        };
        judge.check(numbers).map(|()| judge)
    }

    fn check(&self, numbers: &[&str]) -> Result<(), Error> {
        if self.limit.is_some() && numbers.contains(&field::LIMIT) {
            return Err(Error::new("`judge.limit` has no effect where each case has a `limit`")
                .with_help("remove it"));
        }
        let has_limit = self.limit.is_some() || numbers.contains(&field::LIMIT);
        if self.strict_limit && !has_limit {
            return Err(Error::new("`judge.strict_limit` has no effect without a limit")
                .with_help("name a number `limit` in the header, or set `judge.limit`"));
        }
        if self.print == Print::Table {
            if has_limit || !self.plus.is_empty() {
                return Err(Error::new("a `limit` and `judge.plus` have no effect on a table"));
            }
            return self.unsolvable.check("unsolvable", &[]);
        }
        let mut known = [&[Template::CASE], numbers].concat();
        self.unsolvable.check("unsolvable", &known)?;
        known.push(Template::VALUE);
        known.extend((self.print != Print::Path).then_some(Template::ROUTE));
        self.solved.check("solved", &known)?;
        if !self.plus.is_empty()
            && !has_limit
            && self.solved.placeholders().all(|name| name != Template::VALUE)
        {
            return Err(Error::new("`judge.plus` has no effect, since no value is printed")
                .with_help("put `{value}` in `judge.solved`"));
        }
        // A route may be several words, so only the end of its line can end it.
        let is_set_apart = |(before, after): (Template, Template)| {
            before.0.chars().last().is_none_or(char::is_whitespace)
                && after.0.chars().next().is_none_or(|c| c == '\n')
                && after.around_route().is_none()
        };
        match self.solved.around_route().is_none_or(is_set_apart) {
            true => Ok(()),
            false => Err(Error::new("expected `{route}` once, as the last word of its line")),
        }
    }
}
