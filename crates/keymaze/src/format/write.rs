//! Levels into text. What is written reads back as the same game, or is refused.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::description::{Description, Header, bare_map};
use super::legend::Entries;
use super::native::{Map, VERSION, Version, Written};
use super::spell::spell;
use super::{Dialect, Format, ReadOptions};
use crate::level::{Cell, Spot};
use crate::limits::Budget;
use crate::{
    Error, Expect, Ground, Kind, Level, Limits, Notes, RuleChanges, Rules, Stop, Tile, printable_json,
};

/// Writes the levels of one file, one after another.
///
/// ```
/// use keymaze::{Level, Writer};
///
/// let level: Level = "@.r\n#R$".parse()?;
/// let mut writer = Writer::new(&"pluto".parse()?);
/// assert_eq!(writer.level(&level)? + writer.ending(), "2 3\nS.a\nXAT\n");
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    written: usize,
}

impl Writer {
    /// A writer of `format`. `native` is TOML, and JSON is written a level to a line.
    pub fn new(format: &Format) -> Self {
        Writer { format: format.clone(), written: 0 }
    }

    /// The text of the next level. A text format keeps none of its notes, and may rename its keys.
    ///
    /// # Errors
    /// Where the format cannot hold the level without changing how it plays, or can hold no second level.
    pub fn level(&mut self, level: &Level) -> Result<String, Error> {
        self.level_within(level, &Limits::default())
    }

    /// As [`level`](Self::level), within limits.
    ///
    /// # Errors
    /// Also where a limit comes first; see [`Error::stop`].
    pub fn level_within(&mut self, level: &Level, limits: &Limits) -> Result<String, Error> {
        // The map is held as rows, as text, and as the level that the text reads back as.
        let budget = &Budget::new(limits);
        budget.charge(6 * level.grid.heap_size() + 200 * level.height())?;
        let text = match &self.format.0 {
            Dialect::Json | Dialect::JsonLines => printable_json(&json!(for_file(level, budget)?)) + "\n",
            Dialect::Native | Dialect::Toml if self.written == 0 => to_toml(&for_file(level, budget)?)?,
            Dialect::Native | Dialect::Toml => {
                return Err(
                    Error::new("a TOML file holds one level").with_help("write `jsonl`, or choose one level")
                );
            }
            Dialect::Text(format) => {
                let gap = if self.written > 0 && format.header == Header::None { "\n" } else { "" };
                gap.to_owned() + &to_text(level, format, &self.format, budget)?
            }
            Dialect::Editor(_) => {
                return Err(Error::new(format!(
                    "`{}` files can be read but not written",
                    self.format.name()
                )));
            }
        };
        self.written += 1;
        Ok(text)
    }

    /// What must follow the last level.
    pub fn ending(&self) -> &'static str {
        if self.format.description().ends_with_zeros { "0 0\n" } else { "" }
    }
}

/// A start that is not on a start tile.
pub(super) fn shared_start(level: &Level) -> Option<Spot> {
    level.starts.iter().copied().find(|&start| level.grid.cell(start).kind() != Kind::Start)
}

fn for_file(level: &Level, budget: &Budget) -> Result<Written, Error> {
    let Some(start) = shared_start(level) else { return Ok(written(level, budget)?) };
    let (at, tile) = (level.grid.position(start), level.grid.tile(start));
    Err(Error::new(format!("a native level cannot start on the {tile} at {at}")))
}

pub(super) fn written(level: &Level, budget: &Budget) -> Result<Written, Stop> {
    let own = Entries(level.characters.clone());
    let (rows, added) = spell(&level.grid, &bare_map().legend.extended(own.clone(), false), budget)?;
    let entries: std::collections::BTreeMap<char, Tile> = own.0.into_iter().chain(added.0).collect();
    let (rules, usual) = (level.rules(), Rules::default());
    let changes = RuleChanges {
        ground: Some(rules.ground).filter(|&value| value != usual.ground),
        edge: Some(rules.edge).filter(|&value| value != usual.edge),
        goal: Some(rules.goal).filter(|&value| value != usual.goal),
        finish: Some(rules.finish).filter(|&value| value != usual.finish),
        portals: Some(rules.portals).filter(|&value| value != usual.portals),
        directions: Some(rules.directions).filter(|&value| value != usual.directions),
        walkers: Some(rules.walkers).filter(|&value| value != usual.walkers),
    };
    let Notes { title, expect, solution, meta } = level.notes().clone();
    Ok(Written {
        version: Some(Version(VERSION)),
        title,
        map: Map(rows),
        solution,
        rules: Some(changes).filter(|changes| *changes != RuleChanges::default()),
        legend: (!entries.is_empty()).then(|| Entries(entries.into_iter().collect())),
        expect: Some(expect).filter(|expect| *expect != Expect::default()),
        meta,
    })
}

/// The map stands as it looks, and each other value on one line.
fn to_toml(level: &Written) -> Result<String, Error> {
    let (mut text, rows) = (format!("version = {VERSION}\n"), level.map.0.join("\n") + "\n");
    level.title.iter().for_each(|title| _ = writeln!(text, "title = {}", quoted(title)));
    let _ = match rows.contains('\'') {
        true => writeln!(text, "map = {}", quoted(&rows)),
        false => writeln!(text, "map = '''\n{rows}'''"),
    };
    level.solution.iter().for_each(|route| _ = writeln!(text, "solution = {}", quoted(route)));
    let tables =
        json!({"rules": level.rules, "legend": level.legend, "expect": level.expect, "meta": level.meta});
    for (name, table) in
        tables.as_object().into_iter().flatten().filter_map(|(name, table)| Some((name, table.as_object()?)))
    {
        let _ = writeln!(text, "\n[{name}]");
        for field in table {
            let _ = writeln!(text, "{}", toml_field(field)?);
        }
    }
    Ok(text)
}

/// TOML reads JSON's strings, and only in those can every character be escaped.
fn quoted(text: &str) -> String {
    printable_json(&text.into())
}

fn toml_field((key, value): (&String, &Value)) -> Result<String, Error> {
    let is_bare =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' && key.len() > 1);
    Ok(format!("{} = {}", if is_bare { key.clone() } else { quoted(key) }, toml_value(value)?))
}

fn toml_value(value: &Value) -> Result<String, Error> {
    match value {
        Value::Array(items) => {
            Ok(format!("[{}]", items.iter().map(toml_value).collect::<Result<Vec<_>, _>>()?.join(", ")))
        }
        Value::Object(fields) => {
            Ok(format!("{{ {} }}", fields.iter().map(toml_field).collect::<Result<Vec<_>, _>>()?.join(", ")))
        }
        _ if value.is_null() || value.is_u64() && !value.is_i64() => {
            Err(Error::new(format!("TOML cannot hold the value {value} in this level's notes"))
                .with_help("write it as JSON, which can"))
        }
        _ => Ok(printable_json(value)),
    }
}

/// A tile with its ground spelled out.
fn grounded(tile: Tile, ground: Ground) -> Tile {
    let has_ground = !matches!(tile.kind, Kind::Wall | Kind::Pit | Kind::Arrow);
    Tile { ground: has_ground.then_some(tile.ground.unwrap_or(ground)), ..tile }
}

fn to_text(level: &Level, format: &Description, whole: &Format, budget: &Budget) -> Result<String, Error> {
    let (grid, name) = (&level.grid, &format.name);
    let refused = |why: String| {
        Error::new(format!("`{name}` cannot hold this level: {why}")).with_help("the native format can")
    };
    if let Some(why) = other_rule(level, &format.rules) {
        return Err(refused(why));
    }
    let choices: Vec<(char, Tile)> =
        format.legend.entries().map(|(c, tile)| (c, grounded(tile.clone(), format.rules.ground))).collect();
    let (mut renamed, mut characters) = (FxHashMap::<String, &str>::default(), FxHashMap::default());
    let mut text = match format.header {
        Header::RowsColumns => format!("{} {}\n", grid.height(), grid.width()),
        Header::ColumnsRows => format!("{} {}\n", grid.width(), grid.height()),
        Header::None => String::new(),
    };
    let mut choose = |spot: Spot| {
        let tile = grounded(grid.tile(spot), level.rules().ground);
        let alike =
            || choices.iter().filter(|(_, other)| Tile { name: tile.name.clone(), ..other.clone() } == tile);
        let Some(own) = &tile.name else { return alike().next().map(|choice| choice.0) };
        let is_free = |new: &str| {
            !grid.names().iter().any(|old| old == new) && !renamed.values().any(|&taken| taken == new)
        };
        let names = || alike().filter_map(|(_, other)| other.name.as_deref());
        let new = renamed
            .get(own)
            .copied()
            .or_else(|| names().find(|new| new == own))
            .or_else(|| names().find(|new| is_free(new)))?;
        renamed.insert(own.clone(), new);
        alike().find(|(_, other)| other.name.as_deref() == Some(new)).map(|choice| choice.0)
    };
    for (index, spot) in grid.spots().enumerate() {
        budget.work(1)?;
        let identity =
            (grid.cell(spot).0, if grid.cell(spot).kind().is_listed() { grid.name_at(spot) } else { 0 });
        let Some(c) = *characters.entry(identity).or_insert_with(|| choose(spot)) else {
            let ground = if level.is_ice(grid.cell(spot)) { "ice" } else { "floor" };
            return Err(refused(format!(
                "it has no character for the {} at {}, on {ground}",
                grid.tile(spot),
                grid.position(spot)
            )));
        };
        text.push(c);
        text.extend(((index + 1) % grid.width() == 0).then_some('\n'));
    }

    // A format may supply a start or an exit of its own.
    let options =
        ReadOptions { format: Some(whole.clone()), limits: budget.left(), ..ReadOptions::default() };
    let back = Level::parse_with(&text, &options)
        .map_err(|error| if error.stop().is_some() { error } else { refused(error.message().into()) })?;
    let kinds = |level: &Level| {
        level
            .grid
            .marks()
            .iter()
            .map(|mark| (mark.spot, level.grid.cell(mark.spot).kind()))
            .collect::<Vec<_>>()
    };
    if back.starts != level.starts || kinds(&back) != kinds(level) {
        return Err(refused("it would be read with other starts or exits".into()));
    }
    Ok(text)
}

/// A rule of the level that differs from `theirs` and makes a difference on its map.
fn other_rule(level: &Level, theirs: &Rules) -> Option<String> {
    let (grid, ours) = (&level.grid, level.rules());
    let touches_edge = |spot: Spot| {
        grid.steps()[..4].iter().any(|&step| grid.cell(spot.wrapping_add(step)) == Cell::OUTSIDE)
    };
    let is_open = || grid.spots().any(|spot| grid.cell(spot).kind() != Kind::Wall && touches_edge(spot));
    let differs = |rule: &str, ours: &dyn ToString, theirs: &dyn ToString, matters: &dyn Fn() -> bool| {
        let (ours, theirs) = (ours.to_string(), theirs.to_string());
        (ours != theirs && matters())
            .then(|| format!("its rule `{rule}` is {theirs}, and the level's is {ours}"))
    };
    differs("goal", &ours.goal, &theirs.goal, &|| true)
        .or_else(|| differs("directions", &ours.directions, &theirs.directions, &|| true))
        .or_else(|| differs("edge", &ours.edge, &theirs.edge, &is_open))
        .or_else(|| differs("finish", &ours.finish, &theirs.finish, &|| level.has_slides()))
        .or_else(|| differs("portals", &ours.portals, &theirs.portals, &|| grid.has(Kind::Portal)))
}
