//! Opens a file: detects its format unless that is given, and reads whatever must be read whole.

use std::sync::Arc;

use super::dialect::{Dialect, Editor, Format};
#[cfg(feature = "editors")]
use super::editors::{self, Files};
use super::input::document::Document;
use super::input::lines::{Lines, skip_filler};
use super::literal::{Literal, is_literal};
use super::native::read::Notation;
use super::options::ReadOptions;
use super::syntax::{self, Syntax};
use super::text::description::{self, Description, Frame, Layout, Spaces, bare_map, field};
use super::text::read::TextReader;
use super::text::sniffer::{Choice, Sniffer};
use super::text::{spaces, table};
use super::{game_json, native};
use crate::error::Error;
use crate::level::Level;

/// Where the next level comes from.
pub(super) enum Source {
    Text(TextReader),
    JsonLines,
    Ready(std::vec::IntoIter<Content>),
    Built(Levels),
}

/// Levels that are each built when asked for.
type Levels = Box<dyn Iterator<Item = Result<Level, Error>> + Send>;

pub(super) enum Content {
    Native(Notation, Document),
    Parsed(Result<Box<Level>, Error>),
}

impl From<Result<Level, Error>> for Content {
    fn from(level: Result<Level, Error>) -> Self {
        Content::Parsed(level.map(Box::new))
    }
}

pub(super) struct Opened {
    pub format: Format,
    pub source: Source,
    /// Any doubt about the detected format.
    pub warning: Option<String>,
    /// A format that fits as well as the detected one.
    pub rival: Option<Format>,
}

impl Opened {
    fn new(dialect: Dialect, source: Source) -> Opened {
        Opened { format: Format(dialect), source, warning: None, rival: None }
    }

    fn of_native(notation: Notation, documents: Vec<Document>) -> Opened {
        let levels: Vec<_> =
            documents.into_iter().map(|document| Content::Native(notation, document)).collect();
        Opened::new(Dialect::Native, Source::Ready(levels.into_iter()))
    }

    fn of_choice(choice: Choice, format: Arc<Description>, source: Source) -> Opened {
        let rival = choice.rival.map(|rival| Format(Dialect::Text(rival)));
        Opened { warning: choice.warning, rival, ..Opened::new(Dialect::Text(format), source) }
    }
}

fn only(level: Result<Level, Error>) -> Source {
    Source::Ready(vec![level.into()].into_iter())
}

/// `ending` is that of the file's `name`, in lower case.
pub(super) fn open(
    lines: &mut Lines<'_>,
    name: &str,
    ending: &str,
    options: &ReadOptions,
) -> Result<Opened, Error> {
    let by_ending = description::of_ending(ending).cloned().map(Dialect::Text);
    let asked = options.format.as_ref().map(|format| &format.0).or(by_ending.as_ref());
    let given = match asked {
        Some(Dialect::Text(format)) => Some(format.with_tiles(&options.tiles)?),
        Some(Dialect::Json | Dialect::Native) => Some(bare_map().with_tiles(&options.tiles)?),
        _ => None,
    };
    let is_tile = |c: char| {
        given.as_ref().is_some_and(|format| format.legend.tile(c).is_some())
            || options.tiles.iter().any(|entry| entry.is_for(c))
    };
    lines.set_tile_characters(is_tile);
    skip_filler(lines)?;
    if lines.peek()?.is_none() {
        return Err(Error::new("expected a level, but it is empty").at_line(1, 1, ""));
    }
    let syntax = match asked {
        Some(Dialect::Toml) => Syntax::Toml,
        Some(Dialect::JsonLines) => Syntax::JsonLines,
        Some(Dialect::Json) => syntax::detect(lines, "json", is_tile)?,
        Some(Dialect::Native) => syntax::detect(lines, ending, is_tile)?,
        Some(Dialect::Text(format))
            if format.json.is_none() && format.frame == Frame::default() && is_literal(lines, is_tile)? =>
        {
            Syntax::Literal
        }
        Some(Dialect::Text(_)) => Syntax::Text,
        Some(Dialect::Editor(editor)) => Syntax::Editor(*editor),
        None => match syntax::detect_editor(lines, ending)? {
            Some(editor) => Syntax::Editor(editor),
            None => syntax::detect(lines, ending, is_tile)?,
        },
    };
    let mut whole = || Document::rest(lines, &options.limits);
    Ok(match syntax {
        Syntax::JsonLines => Opened::new(Dialect::Native, Source::JsonLines),
        Syntax::Toml => Opened::of_native(Notation::Toml, vec![whole()?]),
        Syntax::Json => Opened::of_native(Notation::Json, native::read::split_json(&whole()?)?),
        Syntax::Editor(editor) => Opened::new(
            Dialect::Editor(editor),
            Source::Built(editor_levels(editor, &whole()?, name, options)?),
        ),
        Syntax::Literal => open_literal(&whole()?, given, options)?,
        Syntax::Text
            if let Some(format) = &given
                && let Some(fields) = format.json.clone() =>
        {
            let (documents, own, settings) =
                (game_json::split(&whole()?, &fields)?, Arc::clone(format), options.settings());
            let levels = documents
                .into_iter()
                .map(move |document| game_json::level(&document, &own, &fields, &settings));
            Opened::new(Dialect::Text(Arc::clone(format)), Source::Built(Box::new(levels)))
        }
        Syntax::Text => open_text(lines, ending, given, options)?,
    })
}

/// The format that is `given` or else chosen, with the caller's tiles.
fn choose(
    given: Option<Arc<Description>>,
    options: &ReadOptions,
    sniff: impl FnOnce() -> Result<Sniffer, Error>,
) -> Result<(Arc<Description>, Choice), Error> {
    if let Some(format) = given {
        return Ok((Arc::clone(&format), Choice::of(&format)));
    }
    let choice = sniff()?.choose(&options.settings())?;
    Ok((choice.format.with_tiles(&options.tiles)?, choice))
}

fn open_literal(
    document: &Document,
    given: Option<Arc<Description>>,
    options: &ReadOptions,
) -> Result<Opened, Error> {
    if let Some(format) = given.as_ref().filter(|format| {
        format.number_names().any(|name| ![field::ROWS, field::COLUMNS, field::SIZE].contains(&name))
    }) {
        return Err(Error::new(format!(
            "a list of rows lacks the numbers that go with a `{}` map",
            format.name
        ))
        .with_help("write it as the format describes"));
    }
    let literal = Literal::of(document, &options.limits)?;
    let map = literal.map(given.as_deref())?;
    let (format, choice) = choose(given, options, || Ok(Sniffer::of_rows(map.rows(&bare_map().legend))))?;
    let level = literal.level(&map, &format, &options.settings());
    Ok(Opened::of_choice(choice, format, only(level)))
}

fn open_text(
    lines: &mut Lines<'_>,
    ending: &str,
    given: Option<Arc<Description>>,
    options: &ReadOptions,
) -> Result<Opened, Error> {
    if given.as_ref().is_none_or(|format| format.layout == Layout::Rows && format.words.is_none()) {
        table::make_plain(lines, given.as_deref(), &options.limits)?;
        skip_filler(lines)?;
    }
    let (mut format, choice) = choose(given, options, || Sniffer::of_lines(lines))?;
    if spaces::are_ground(lines, &format)? {
        format = format.with_spaces(Spaces::Guessed);
    }
    let source = Source::Text(TextReader::new(Arc::clone(&format), ending));
    Ok(Opened::of_choice(choice, format, source))
}

/// The levels of the editor's file called `name`, each built when it is asked for.
#[cfg(feature = "editors")]
fn editor_levels(
    editor: Editor,
    document: &Document,
    name: &str,
    options: &ReadOptions,
) -> Result<Levels, Error> {
    let mut files = Files::new(name, options.mapping.clone().unwrap_or_default(), &options.limits);
    (files.root, files.resolver) = (options.root.clone(), options.resolver.clone());
    let settings = options.settings();
    Ok(match editor {
        Editor::Tiled => Box::new(std::iter::once(editors::tiled_level(document, &files, &settings))),
        Editor::Ldtk => Box::new(editors::ldtk_levels(document, files, settings)?),
    })
}

#[cfg(not(feature = "editors"))]
fn editor_levels(_: Editor, _: &Document, _: &str, _: &ReadOptions) -> Result<Levels, Error> {
    Err(Error::of_kind(crate::error::ErrorKind::Unsupported, "this build cannot read Tiled or LDtk files")
        .with_help("turn on keymaze's cargo feature `editors`"))
}
