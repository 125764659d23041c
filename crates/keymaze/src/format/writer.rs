//! Writes levels in any format. What is written reads back as the same game, or is refused.

use serde_json::json;

use super::dialect::{Dialect, Format};
use super::native::write::{for_file, to_toml};
use super::options::ReadOptions;
use super::text::write::{cannot_hold, to_text};
use crate::error::{Error, printable_json};
use crate::level::Level;
use crate::limits::{Budget, Limits};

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
            Dialect::Native | Dialect::Toml if self.written == 0 => to_toml(for_file(level, budget)?)?,
            Dialect::Native | Dialect::Toml => {
                return Err(Error::unsupported("a TOML file holds one level")
                    .with_help("write `jsonl`, or choose one level"));
            }
            Dialect::Text(format) => {
                let gap = if self.written > 0 && format.needs_gaps() { "\n" } else { "" };
                let text = to_text(level, format, budget)?;
                check_round_trip(&text, level, &self.format, budget)?;
                gap.to_owned() + &text
            }
            Dialect::Tiled | Dialect::Ldtk | Dialect::Godot => {
                return Err(Error::unsupported(format!(
                    "`{}` files cannot be written in a stream of levels",
                    self.format.name()
                ))
                .with_help("write native levels; one at a time can then be converted to a Tiled map"));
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

/// Refuses text that would read back with other starts or exits, which a format may supply on its own.
fn check_round_trip(text: &str, level: &Level, format: &Format, budget: &Budget) -> Result<(), Error> {
    let refused = |why: &str| cannot_hold(format.description(), why);
    let options =
        ReadOptions { format: Some(format.clone()), limits: budget.left(), ..ReadOptions::default() };
    let back = Level::parse_with(text, &options)
        .map_err(|error| if error.stop().is_some() { error } else { refused(error.message()) })?;
    let kinds = |level: &Level| {
        let marks = level.grid.marks().iter();
        Vec::from_iter(marks.map(|mark| (mark.spot, level.grid.cell(mark.spot).kind())))
    };
    if back.starts != level.starts
        || kinds(&back) != kinds(level)
        || back.grid.blocks() != level.grid.blocks()
    {
        return Err(refused("it would be read with other starts or exits"));
    }
    Ok(())
}
