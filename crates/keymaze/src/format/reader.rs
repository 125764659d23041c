//! A stream of levels from one file, in any format.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::detect::foreign;
use super::detect::syntax::ending_of;
use super::dialect::Format;
use super::input::characters::is_space;
use super::input::document::Document;
use super::input::lines::{Lines, as_text, skip_filler};
use super::native::read::Notation;
use super::open::{Content, Source, open};
use super::options::ReadOptions;
use super::settings::Settings;
use crate::error::{Error, ErrorKind};
use crate::level::Level;
use crate::limits::{Limits, Stop};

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
    /// The first level, where it has been read to see whether the file holds any.
    first: Option<Pending>,
    context: Arc<Context>,
    /// The time that detection took, until the first level is read.
    opening: Duration,
}

struct Context {
    name: String,
    settings: Settings,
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
            Content::Native(notation, document) => notation.level(&document, settings),
            Content::Parsed(level) => level.map(|level| *level),
        };
        level.map_err(|error| error.in_file(name))
    }

    /// Whether the level is written in native TOML or JSON.
    pub fn is_native(&self) -> bool {
        matches!(self.content, Content::Native(..))
    }

    /// The text of a native level.
    #[cfg(feature = "calls")]
    pub(super) fn native(&self) -> Option<(Notation, &Document)> {
        match &self.content {
            Content::Native(notation, document) => Some((*notation, document)),
            Content::Parsed(_) => None,
        }
    }

    /// As [`finish`](Self::finish), but a native level keeps its own characters, and need not be playable.
    #[cfg(feature = "calls")]
    pub fn draft(self) -> Result<super::native::draft::Draft, Error> {
        use super::native::draft::Draft;

        let settings = &self.context.settings;
        // Only a level can have its start and exits moved.
        let native = self.native().filter(|_| settings.start.is_none() && settings.exits.is_empty());
        let written =
            native.map(|(notation, document)| Draft::new(notation.parse(document)?.with(settings)?));
        match written {
            Some(Ok(draft)) => Ok(draft),
            _ => Draft::of_level(&self.finish()?),
        }
    }
}

impl Reader<'static> {
    /// Opens a file.
    ///
    /// # Errors
    /// As for [`Reader::new`], and where the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        options.sources.add(&path);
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
        let (started, ending) = (Instant::now(), ending_of(name.as_ref()));
        let mut lines = Lines::new(input, &options.limits);
        let opened = open(&mut lines, name, &ending, options).map(|(dialect, source)| {
            let context = Arc::new(Context { name: name.into(), settings: options.settings() });
            Reader {
                lines,
                format: Format(dialect),
                source,
                first: None,
                context,
                opening: started.elapsed(),
            }
        });
        let reader = match foreign::refusal(&ending).filter(|_| options.format.is_none()) {
            // The ending is another program's, but the file is refused only if it holds no map.
            Some(refusal) => opened.and_then(Reader::with_first_read).map_err(|error| match error.stop() {
                None if error.kind() != ErrorKind::Io => refusal,
                _ => error,
            }),
            None => opened,
        };
        reader.map_err(|error| error.in_file(name))
    }

    fn with_first_read(mut self) -> Result<Self, Error> {
        let first = self.next().transpose()?;
        self.first =
            first.map(|level| Pending { content: Ok(level).into(), context: Arc::clone(&self.context) });
        Ok(self)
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
        matches!(self.source, Source::Whole(_)) || self.lines.has_buffered()
    }

    /// The next level, with whatever work can wait left for [`Pending::finish`].
    #[doc(hidden)]
    pub fn next_pending(&mut self) -> Option<Pending> {
        if self.first.is_some() {
            return self.first.take();
        }
        let settings = &self.context.settings;
        self.lines.begin_level(std::mem::take(&mut self.opening));
        let mut content = match &mut self.source {
            Source::Text(reader) => reader.next_level(&mut self.lines, settings).transpose()?.into(),
            Source::JsonLines => match next_line(&mut self.lines, &settings.limits).transpose()? {
                Ok(document) => Content::Native(Notation::Json, document),
                Err(error) => Content::Parsed(Err(error)),
            },
            Source::Whole(levels) => levels.next()?,
        };
        self.lines.shrink();
        if let (Content::Parsed(Err(error)), true) = (&mut content, self.lines.is_cut_short()) {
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

/// The text of a native `file`, with `edited` in place of the last of `levels`, which are the file's from its start.
#[cfg(feature = "calls")]
pub fn save_in_place(
    file: &str,
    levels: &[Pending],
    edited: &super::native::draft::Draft,
) -> Result<String, Error> {
    super::native::in_place::save(file, &Vec::from_iter(levels.iter().filter_map(Pending::native)), edited)
}
