//! Adds and removes walls in a level's own file, and leaves every other byte as it is.
//!
//! A native level is saved as the studio saves it, and a Tiled map has the numbers of its tiles changed. In any other
//! text the reader is asked where a cell stands, since it can point an error at any cell. Whatever comes of it is read
//! back, and kept only if it is the edited level.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::description::Description;
use super::dialect::Dialect;
use super::editors::patch_tiled;
use super::input::characters::is_selector;
use super::input::encoding::{as_utf8, encoded_like};
use super::native::draft::Draft;
use super::options::ReadOptions;
use super::reader::{Pending, Reader, save_in_place};
use super::wall_edit::WallEdit;
use crate::error::Error;
use crate::level::{Cell, Level, Position, Tile};
use crate::limits::Budget;

/// The most places in one line that are tried for a cell.
const MAX_TRIES: usize = 1024;

/// A file of levels, with the edits that have been made in it.
pub struct Patch {
    name: String,
    options: ReadOptions,
    original: Vec<u8>,
    /// As UTF-8.
    text: Vec<u8>,
}

impl Patch {
    /// The file at `path`, whose levels are read with `options`.
    ///
    /// # Errors
    /// Where it cannot be read, or its text would not be saved as the same bytes.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Patch, Error> {
        let (name, mut text) = (path.to_string_lossy().into_owned(), Vec::new());
        let read = std::fs::read(path)
            .and_then(|bytes| as_utf8(&bytes[..]).read_to_end(&mut text).map(|_| bytes.clone()));
        let original = read.map_err(|error| Error::io("open it", &error).in_file(&name))?;
        if encoded_like(&original, &text) != original {
            return Err(Error::new("its UTF-16 is damaged").with_help("save it as UTF-8").in_file(&name));
        }
        Ok(Patch { name, options: options.clone(), original, text })
    }

    /// The file as it is to be saved.
    pub fn bytes(&self) -> Vec<u8> {
        encoded_like(&self.original, &self.text)
    }

    /// Turns its level at `index`, from 0, into `edited`, which differs from `level` only in walls and bare ground.
    ///
    /// # Errors
    /// Where that is no longer `level`, or the file cannot hold the edits. It is then as it was.
    pub fn apply(&mut self, index: usize, level: &Level, edited: &Level) -> Result<(), Error> {
        let reads_as = |text: &[u8], wanted| {
            self.level(text, index, &self.options).map(|found| plays_alike(&found, wanted))
        };
        if !reads_as(&self.text, level)? {
            return Err(Error::new("the file has changed since it was read").with_help("mend it again"));
        }
        let edits = WallEdit::between(level, edited);
        let (format, text) =
            (self.reader(&self.text, &self.options)?.format().clone(), str::from_utf8(&self.text));
        let by_hand = |editor: &str| {
            Error::unsupported(format!("{editor} files are not written"))
                .with_help(format!("make the edits in {editor}, at their x and y"))
        };
        let candidates = match &format.0 {
            Dialect::Ldtk => return Err(by_hand("LDtk")),
            Dialect::Godot => return Err(by_hand("Godot")),
            Dialect::Tiled => vec![
                patch_tiled(text.unwrap_or_default(), &self.options.files(&self.name), level, &edits)?.into(),
            ],
            _ => {
                // The studio may spell a whole row or string anew, which is the last resort.
                let saved = text.ok().and_then(|text| self.saved_natively(text, index, level, &edits));
                let is_close = saved.as_ref().is_some_and(|saved| saved.len() == self.text.len());
                let respelled =
                    (!is_close).then(|| self.respelled(index, level, &edits, format.description()));
                respelled.flatten().into_iter().chain(saved).collect()
            }
        };
        for text in candidates {
            match reads_as(&text, edited) {
                Ok(true) => {
                    self.text = text;
                    return Ok(());
                }
                Err(error) if error.stop().is_some() => return Err(error),
                _ => {}
            }
        }
        Err(Error::unsupported("the file has no cell of its own for an edit, or would not read back with it")
            .with_help("make the edits by hand, or write a native level with `-o NAME.toml`"))
    }

    fn reader<'t>(&self, text: &'t [u8], options: &ReadOptions) -> Result<Reader<'t>, Error> {
        Reader::new(text, &self.name, options)
    }

    fn level(&self, text: &[u8], index: usize, options: &ReadOptions) -> Result<Level, Error> {
        let mut reader = self.reader(text, options)?;
        let pending = std::iter::from_fn(|| reader.next_pending()).nth(index);
        pending.map_or_else(|| Err(Error::new("the file no longer has this level")), Pending::finish)
    }

    /// `None` unless it is a native level that the studio could open.
    fn saved_natively(&self, text: &str, index: usize, level: &Level, edits: &[WallEdit]) -> Option<Vec<u8>> {
        let mut reader = self.reader(&self.text, &self.options).ok()?;
        let levels = Vec::from_iter(std::iter::from_fn(|| reader.next_pending()).take(index + 1));
        let (notation, document) = levels.last()?.native()?;
        let mut draft = Draft::new(notation.parse(document).ok()?).ok()?;
        for edit in edits {
            let model = edit.model(level, |model| edits.iter().all(|edit| edit.at != model));
            draft.redraw(edit.at, model, &Tile::new(edit.becomes));
        }
        save_in_place(text, &levels, &draft).ok().map(String::into_bytes)
    }

    /// The text with each edited cell spelled as its model is, or else as the format first spells that tile.
    fn respelled(
        &self,
        index: usize,
        level: &Level,
        edits: &[WallEdit],
        format: &Description,
    ) -> Option<Vec<u8>> {
        let mut spellings = format.spellings();
        spellings.splice(..0, level.characters.iter().map(|(c, tile)| (c.to_string(), tile)));
        let (mut text, mut so_far) = (self.text.clone(), level.clone());
        for &WallEdit { at, becomes } in edits {
            let spells = |bytes: &[u8], kind| {
                spellings
                    .iter()
                    .find(|(own, _)| bytes.starts_with(own.as_bytes()))
                    .is_some_and(|(_, tile)| tile.kind == kind)
            };
            let model = WallEdit { at, becomes }.model(level, |_| true);
            let of_model = model.and_then(|model| self.places(&self.text, index, model, format)?.next());
            let of_format = || spellings.iter().find(|(_, tile)| **tile == Tile::new(becomes));
            let spelling = of_model.map(|model| &self.text[model]).filter(|bytes| spells(bytes, becomes));
            let spelling = spelling.or_else(|| Some(of_format()?.0.as_bytes()))?;

            let (spot, budget) = (level.grid.spot(at)?, Budget::new(&self.options.limits));
            so_far = so_far.with_cells([(spot, Cell::plain(becomes, None))], &budget).ok()?;
            let places = self.places(&text, index, at, format)?.enumerate();
            let places = places.filter(|(number, place)| {
                *number == 0 || spells(&text[place.clone()], level.grid.cell(spot).kind())
            });
            let tries = places
                .take(MAX_TRIES)
                .map(|(_, place)| [&text[..place.start], spelling, &text[place.end..]].concat());
            let is_right = |text: &Vec<u8>| {
                self.level(text, index, &self.options).is_ok_and(|found| plays_alike(&found, &so_far))
            };
            let found = { tries }.find(is_right)?;
            text = found;
        }
        Some(text)
    }

    /// Where `text` may spell a cell of the level at `index`: where the reader points, or later in that line. A reader
    /// counts columns without what it has dropped, such as quotes, row numbers and tags.
    fn places<'t>(
        &self,
        text: &'t [u8],
        index: usize,
        cell: Position,
        format: &'t Description,
    ) -> Option<impl Iterator<Item = Range<usize>> + use<'t>> {
        let options = ReadOptions { sought_cell: Some(cell), ..self.options.clone() };
        let found = self.level(text, index, &options).err()?;
        let line_start = line_starts(text).nth(found.line()? - 1)?;
        let line = text[line_start..].utf8_chunks().next()?.valid().split(['\r', '\n']).next()?;
        let starts = line.char_indices().filter(|&(_, c)| !is_selector(c)).map(|(offset, _)| offset);
        let characters = starts.clone().zip(starts.skip(1).chain([line.len()]));
        Some(characters.skip(found.column()? - 1).map(move |(start, end)| {
            let words = format
                .words
                .iter()
                .flat_map(|words| words.tiles())
                .filter(|(word, _)| line[start..].starts_with(word));
            line_start + start..line_start + words.map(|(word, _)| start + word.len()).max().unwrap_or(end)
        }))
    }
}

/// Lines end in LF, CR LF or CR.
fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&end| !text[end..].starts_with(b"\r\n"));
    [0].into_iter().chain(ends.map(|end| end + 1))
}

/// Whether two levels have the same rules, starts and tiles. A tile may or may not name the usual ground.
fn plays_alike(first: &Level, second: &Level) -> bool {
    let shape = |level: &Level| (level.width(), level.height(), *level.rules(), level.starts.clone());
    let tile = |level: &Level, spot| level.grid.tile(spot).on_usual(level.rules().ground);
    shape(first) == shape(second)
        && (first.grid == second.grid
            || first.grid.spots().all(|spot| tile(first, spot) == tile(second, spot)))
}
