//! Opens a file: detects its format unless that is given, and reads whatever must be read whole.

use std::sync::Arc;

use super::description::{Description, bare_map, built_in, field};
use super::detect::syntax::{self, Syntax};
use super::dialect::Dialect;
#[cfg(feature = "editors")]
use super::editors;
use super::input::document::Document;
use super::input::lines::{Lines, skip_filler};
use super::literal::Literal;
use super::native::read::Notation;
use super::options::ReadOptions;
use super::text::read::TextReader;
use super::{detect, game_json, slc};
use crate::error::Error;
use crate::level::Level;

/// Where the next level comes from.
pub(super) enum Source {
    Text(TextReader),
    JsonLines,
    /// A file that had to be read whole.
    Whole(Box<dyn Iterator<Item = Content> + Send>),
}

impl Source {
    fn of_levels(levels: impl Iterator<Item = Result<Level, Error>> + Send + 'static) -> Source {
        Source::Whole(Box::new(levels.map(Content::from)))
    }

    fn of_native(notation: Notation, documents: Vec<Document>) -> Source {
        Source::Whole(Box::new(
            documents.into_iter().map(move |document| Content::Native(notation, document)),
        ))
    }
}

/// A level as it comes from its file. A native one is parsed later, perhaps on another thread.
pub(super) enum Content {
    Native(Notation, Document),
    Parsed(Result<Box<Level>, Error>),
}

impl From<Result<Level, Error>> for Content {
    fn from(level: Result<Level, Error>) -> Self {
        Content::Parsed(level.map(Box::new))
    }
}

/// `ending` is that of the file's `name`, in lower case.
pub(super) fn open(
    lines: &mut Lines<'_>,
    name: &str,
    ending: &str,
    options: &ReadOptions,
) -> Result<(Dialect, Source), Error> {
    let (limits, settings) = (&options.limits, options.settings());
    let by_ending = syntax::format_of_ending(ending).and_then(built_in).cloned().map(Dialect::Text);
    let asked = options.format.as_ref().map(|format| &format.0).or(by_ending.as_ref());
    let given = match asked {
        Some(Dialect::Text(format)) => Some(format.with_tiles(&options.legend)?),
        Some(Dialect::Json | Dialect::Native) => Some(bare_map().with_tiles(&options.legend)?),
        _ => None,
    };
    let is_tile = |c: char| {
        given.as_ref().is_some_and(|format| format.legend.tile(c).is_some()) || settings.has_tile(c)
    };
    lines.set_tile_characters(is_tile);
    skip_filler(lines)?;
    if lines.peek()?.is_none() {
        return Err(Error::new("expected a level, but it is empty").at_line(1, 1, ""));
    }
    let syntax = match asked {
        Some(Dialect::Toml) => Syntax::Toml,
        Some(Dialect::JsonLines) => Syntax::JsonLines,
        Some(Dialect::Json) => syntax::of_lines(lines, "json", is_tile)?,
        Some(Dialect::Native) => syntax::of_lines(lines, ending, is_tile)?,
        Some(Dialect::Tiled) => Syntax::Tiled,
        Some(Dialect::Ldtk) => Syntax::Ldtk,
        Some(Dialect::Godot) => Syntax::Godot,
        Some(Dialect::Text(format)) => syntax::in_format(format, lines, ending, is_tile)?,
        None => match syntax::of_other_program(lines, ending)? {
            Some(syntax) => syntax,
            None => syntax::of_lines(lines, ending, is_tile)?,
        },
    };
    let mut whole = || Document::rest(lines, limits);
    Ok(match syntax {
        Syntax::JsonLines => (Dialect::Native, Source::JsonLines),
        Syntax::Toml => (Dialect::Native, Source::of_native(Notation::Toml, vec![whole()?])),
        Syntax::Json => (Dialect::Native, Source::of_native(Notation::Json, whole()?.split_json()?)),
        Syntax::Tiled => (Dialect::Tiled, editor_levels(syntax, &whole()?, name, options)?),
        Syntax::Ldtk => (Dialect::Ldtk, editor_levels(syntax, &whole()?, name, options)?),
        Syntax::Godot => (Dialect::Godot, editor_levels(syntax, &whole()?, name, options)?),
        Syntax::Slc => {
            let sokoban = || built_in("sokoban").expect("it is built in").with_tiles(&options.legend);
            let format = given.map_or_else(sokoban, Ok)?;
            let (dialect, entries) = (Dialect::Text(Arc::clone(&format)), slc::entries(lines, limits)?);
            (
                dialect,
                Source::of_levels(entries.into_iter().map(move |entry| entry.level(&format, &settings))),
            )
        }
        Syntax::Literal if let Some(format) = given.clone().filter(|format| !format.values.is_empty()) => {
            let level = Literal::with_values(&whole()?, &format.values, limits)
                .and_then(|literal| literal.read(Some(Arc::clone(&format)), &settings)?.1);
            (Dialect::Text(format), Source::of_levels(std::iter::once(level)))
        }
        Syntax::Literal => {
            given.iter().try_for_each(|format| refuse_other_numbers(format))?;
            let (format, level) = Literal::of(&whole()?, limits)?.read(given, &settings)?;
            (Dialect::Text(format), Source::of_levels(std::iter::once(level)))
        }
        Syntax::Text
            if let Some(format) = given.clone()
                && let Some(fields) = format.json.clone() =>
        {
            let (dialect, documents) =
                (Dialect::Text(Arc::clone(&format)), game_json::split(&whole()?, &fields)?);
            let level = move |document| game_json::level(&document, &format, &fields, &settings);
            (dialect, Source::of_levels(documents.into_iter().map(level)))
        }
        Syntax::Text => {
            let format = detect::format_of_lines(lines, ending, given, &settings)?;
            let reader = TextReader::new(Arc::clone(&format), detect::is_spreadsheet(ending));
            (Dialect::Text(format), Source::Text(reader))
        }
    })
}

/// A list of rows has a size, and no other number.
fn refuse_other_numbers(format: &Description) -> Result<(), Error> {
    if format.number_names().all(|name| [field::ROWS, field::COLUMNS, field::SIZE].contains(&name)) {
        return Ok(());
    }
    Err(Error::new(format!("a list of rows lacks the numbers that go with a `{}` map", format.name))
        .with_help("write it as the format describes"))
}

/// The levels of the editor's file called `name`, each built when it is asked for.
#[cfg(feature = "editors")]
fn editor_levels(
    syntax: Syntax,
    document: &Document,
    name: &str,
    options: &ReadOptions,
) -> Result<Source, Error> {
    let (files, settings) = (options.files(name), options.settings());
    Ok(match syntax {
        Syntax::Tiled => {
            Source::of_levels(std::iter::once(editors::tiled_level(document, &files, &settings)))
        }
        Syntax::Godot => {
            Source::of_levels(std::iter::once(editors::godot_level(document, &files, &settings)))
        }
        _ => Source::of_levels(editors::ldtk_levels(document, files, settings)?),
    })
}

#[cfg(not(feature = "editors"))]
fn editor_levels(_: Syntax, _: &Document, _: &str, _: &ReadOptions) -> Result<Source, Error> {
    Err(Error::unsupported("this build cannot read Tiled, LDtk or Godot files")
        .with_help("turn on keymaze's cargo feature `editors`"))
}
