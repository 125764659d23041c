//! A stream of levels from one file, in any format.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::dialect::{Dialect, Editor, Format};
#[cfg(feature = "editors")]
use super::editors::{self, Files, Mapping};
use super::exit::ExitAt;
use super::input::characters::is_space;
use super::input::document::{self, Document};
use super::input::lines::{Lines, as_text, skip_filler};
use super::native;
use super::native::map::Map;
use super::settings::Settings;
use super::syntax::{self, Syntax};
use super::text::description::{self, bare_map};
use super::text::read::TextReader;
use super::text::sniffer::{Choice, Sniffer};
use crate::error::Error;
use crate::level::{Level, Position, RuleChanges};
use crate::limits::{Limits, Stop};

/// How to read levels. The default detects the format and changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, in place of detection.
    pub format: Option<Format>,
    /// Rules that override those of the file and its format.
    pub rules: RuleChanges,
    /// The start, in place of the map's own.
    pub start: Option<Position>,
    /// The exits, in place of the map's own. With none, it keeps those.
    pub exits: Vec<ExitAt>,
    /// Lets a map of a format without starts open as if it started at its top left cell. That is
    /// enough for [`judge`](crate::judge), which asks about every cell of such a map.
    pub start_optional: bool,
    /// Lets a map open without a start, to serve as a [`Request::template`](crate::Request::template).
    pub is_template: bool,
    /// The memory that reading one level may take.
    pub limits: Limits,
    /// What the things in a Tiled or LDtk file are. Other formats take no notice of it.
    #[cfg(feature = "editors")]
    pub mapping: Option<Mapping>,
    /// The folder that must hold every tileset, template and level file that a file refers to.
    /// Without one, they may lie anywhere.
    pub root: Option<PathBuf>,
}

impl ReadOptions {
    fn settings(&self) -> Settings {
        let ReadOptions { rules, start, start_optional, is_template, .. } = *self;
        let (exits, limits) = (self.exits.clone(), self.limits.clone());
        Settings { rules, start, exits, start_optional, is_template, shared_start: None, limits }
    }
}

/// Reads the levels of one file in order, holding one at a time.
///
/// A bad level is an `Err` item, and the reader goes on wherever it can find the next one.
///
/// ```
/// use keymaze::{ReadOptions, Reader};
///
/// let text = "1 3\nS.E\n1 4\nS.KE\n";
/// let reader = Reader::new(text.as_bytes(), "contest.in", &ReadOptions::default())?;
/// assert_eq!(reader.format().name(), "swipe-bo");
/// assert_eq!(reader.map(|level| level.unwrap().width()).collect::<Vec<_>>(), [3, 4]);
/// # Ok::<(), keymaze::Error>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    format: Format,
    source: Source,
    context: Arc<Context>,
    /// The time that detection took, until the first level is read.
    opening: Duration,
    /// The warning from detection, until the first level is read.
    opening_warning: Option<String>,
    warning: Option<String>,
}

struct Context {
    name: String,
    settings: Settings,
}

/// Where the next level comes from.
enum Source {
    Text(TextReader),
    JsonLines,
    Ready(std::vec::IntoIter<Content>),
    Editor(Levels),
}

type Levels = Box<dyn Iterator<Item = Result<Level, Error>> + Send>;

/// The levels of the editor's file called `name`, each built when it is asked for.
#[cfg(feature = "editors")]
fn editor_levels(
    editor: Editor,
    document: &Document,
    name: &str,
    options: &ReadOptions,
) -> Result<Levels, Error> {
    let (mapping, root) = (options.mapping.clone().unwrap_or_default(), options.root.clone());
    let (files, settings) = (Files::new(name, mapping, root, &options.limits), options.settings());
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

enum Content {
    Json(Document),
    Parsed(Result<Box<Level>, Error>),
}

impl From<Result<Level, Error>> for Content {
    fn from(level: Result<Level, Error>) -> Self {
        Content::Parsed(level.map(Box::new))
    }
}

/// A level that has been cut from its file, and may be finished on another thread.
pub struct Pending {
    content: Content,
    context: Arc<Context>,
}

impl Pending {
    /// Does the rest of the reading.
    ///
    /// # Errors
    /// Where the level is bad.
    pub fn finish(self) -> Result<Level, Error> {
        let Context { name, settings } = &*self.context;
        let level = match self.content {
            Content::Json(document) => native::read::from_json(&document, settings),
            Content::Parsed(level) => level.map(|level| *level),
        };
        level.map_err(|error| error.in_file(name))
    }
}

impl Reader<'static> {
    /// Opens a file.
    ///
    /// # Errors
    /// As for [`Reader::new`], and where the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        let file = File::open(&path).map_err(|error| Error::io("open it", &error).in_file(&name))?;
        Reader::new(file, &name, options)
    }
}

impl<'a> Reader<'a> {
    /// Starts on `input`. Errors call it `name`, and the ending of `name` helps to detect the format.
    ///
    /// # Errors
    /// Where the input cannot be read, holds no level, or fits two formats that could answer differently.
    pub fn new(input: impl Read + Send + 'a, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        let (mut lines, started) = (Lines::new(input, &options.limits), Instant::now());
        if let Some(format) = &options.format {
            lines.set_tile_characters(format.legend().map(|(c, _)| c));
        }
        let (format, source, opening_warning) =
            begin(&mut lines, name, options).map_err(|error| error.in_file(name))?;
        Ok(Reader {
            lines,
            format,
            source,
            context: Arc::new(Context { name: name.into(), settings: options.settings() }),
            opening: started.elapsed(),
            opening_warning,
            warning: None,
        })
    }

    /// The format that was given or detected.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// The bytes of text read so far.
    pub fn progress(&self) -> u64 {
        self.lines.offset()
    }

    /// Whether some of the next level has arrived, so that reading it is unlikely to wait.
    pub fn is_ready(&self) -> bool {
        matches!(self.source, Source::Ready(_) | Source::Editor(_)) || self.lines.has_buffered()
    }

    /// A warning for the user about the level that was read last, where the file may not mean what was
    /// read: a blank line has split a CSV file into levels, or a map with no exit was taken for a vault with
    /// no keys. Each is given once for a file.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The next level, with whatever work can wait left for [`Pending::finish`].
    pub fn next_pending(&mut self) -> Option<Pending> {
        let settings = &self.context.settings;
        self.lines.begin_level(std::mem::take(&mut self.opening));
        self.warning = self.opening_warning.take();
        let mut content = match &mut self.source {
            Source::Text(reader) => {
                let level = reader.next_level(&mut self.lines, settings)?;
                self.warning = self.warning.take().or(reader.take_warning());
                level.into()
            }
            Source::JsonLines => match next_line(&mut self.lines, &settings.limits).transpose()? {
                Ok(document) => Content::Json(document),
                Err(error) => Content::Parsed(Err(error)),
            },
            Source::Ready(levels) => levels.next()?,
            Source::Editor(levels) => levels.next()?.into(),
        };
        if let (Content::Parsed(Err(error)), true) = (&mut content, self.lines.is_closed()) {
            let help = error.help().map(|help| format!("{help}\n")).unwrap_or_default();
            *error = error.clone().with_help(help + "the rest of the file was not read");
        }
        Some(Pending { content, context: Arc::clone(&self.context) })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Level, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_pending().map(Pending::finish)
    }
}

/// Detects the format unless it is given, and reads whatever must be read whole. Also gives any
/// warning about the detected format.
fn begin(
    lines: &mut Lines<'_>,
    name: &str,
    options: &ReadOptions,
) -> Result<(Format, Source, Option<String>), Error> {
    skip_filler(lines)?;
    if lines.peek()?.is_none() {
        return Err(Error::new("expected a level, but it is empty").at_line(1, 1, ""));
    }
    let ending = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let by_ending = description::of_ending(&ending).cloned().map(Dialect::Text);
    let asked = options.format.as_ref().map(|format| &format.0).or(by_ending.as_ref());
    let (syntax, text_format) = match asked {
        Some(Dialect::Toml) => (Syntax::Toml, None),
        Some(Dialect::JsonLines) => (Syntax::JsonLines, None),
        Some(Dialect::Json) => (syntax::detect(lines, "json")?, Some(bare_map())),
        Some(Dialect::Native) => (syntax::detect(lines, &ending)?, Some(bare_map())),
        Some(Dialect::Text(format)) => {
            let opens_list = |line: &[u8]| {
                String::from_utf8_lossy(&line[..line.len().min(80)])
                    .trim_start_matches(is_space)
                    .starts_with('[')
            };
            let is_list = lines.peek()?.is_some_and(opens_list)
                && format.legend.tile('[').is_none()
                && syntax::detect(lines, "")? == Syntax::RowList;
            (if is_list { Syntax::RowList } else { Syntax::Text }, Some(format))
        }
        Some(Dialect::Editor(editor)) => (Syntax::Editor(*editor), None),
        None => match syntax::detect_editor(lines, &ending)? {
            Some(editor) => (Syntax::Editor(editor), None),
            None => (syntax::detect(lines, &ending)?, None),
        },
    };
    let ready = |levels: Vec<Content>| Source::Ready(levels.into_iter());
    let (native, settings) = (Format(Dialect::Native), options.settings());
    let mut warning = None;
    let mut given_or = |sniff: &mut dyn FnMut() -> Result<Choice, Error>| match text_format {
        Some(format) => Ok(Arc::clone(format)),
        None => sniff().map(|choice| {
            warning = choice.warning;
            choice.format
        }),
    };
    let (format, source) = match syntax {
        Syntax::JsonLines => (native, Source::JsonLines),
        Syntax::Editor(editor) => {
            let levels = editor_levels(editor, &Document::rest(lines, &options.limits)?, name, options)?;
            (Format(Dialect::Editor(editor)), Source::Editor(levels))
        }
        Syntax::Toml => {
            let document = Document::rest(lines, &options.limits)?;
            (native, ready(vec![native::read::from_toml(&document, &settings).into()]))
        }
        Syntax::Json => {
            let levels = native::read::split_json(&Document::rest(lines, &options.limits)?)?;
            (native, ready(levels.into_iter().map(Content::Json).collect()))
        }
        Syntax::RowList => {
            let document = Document::rest(lines, &options.limits)?;
            let map: Map = document::from_json(&document.text, document.first_line)?;
            let format = given_or(&mut || Sniffer::of_rows(map.rows(&bare_map().legend)).choose(&settings))?;
            let level = map.level(&format, &settings, &document, 0);
            (Format(Dialect::Text(format)), ready(vec![level.into()]))
        }
        Syntax::Text => {
            let format = given_or(&mut || Sniffer::of_lines(lines)?.choose(&settings))?;
            (Format(Dialect::Text(Arc::clone(&format))), Source::Text(TextReader::new(format, &ending)))
        }
    };
    Ok((format, source, warning))
}

fn next_line(lines: &mut Lines<'_>, limits: &Limits) -> Result<Option<Document>, Error> {
    if let Err(error) = skip_filler(lines) {
        if matches!(error.stop(), Some(Stop::Memory | Stop::Time)) {
            lines.skip_long_line()?;
        }
        return Err(error);
    }
    let first_line = lines.number();
    let Some(line) = lines.peek()? else { return Ok(None) };
    let text = as_text(line, first_line)
        .map(|text| text.trim_start_matches('\u{feff}').trim_end_matches(is_space).into());
    lines.advance();
    Document { text: text?, first_line }.checked(limits).map(Some)
}

impl Level {
    /// Reads the one level in `text`.
    ///
    /// # Errors
    /// Where the text is not a level, or holds several.
    pub fn parse_with(text: &str, options: &ReadOptions) -> Result<Level, Error> {
        let mut reader = Reader::new(text.as_bytes(), "<text>", options)?;
        let level =
            reader.next().unwrap_or_else(|| Err(Error::new("expected a level, but there is none")))?;
        match reader.next() {
            None => Ok(level),
            Some(next) => {
                Err(next.err().unwrap_or_else(|| Error::new("expected one level, but there are several")))
            }
        }
    }
}

/// Reads the one level in a text, detecting its format.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        Level::parse_with(text, &ReadOptions::default())
    }
}
