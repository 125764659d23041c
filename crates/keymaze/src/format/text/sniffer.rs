//! The format sniffer: chooses a text format from the headers and the characters of a file's maps.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::description::{self, Description, Starts};
use super::new_characters::{self, Verdict};
use super::rows::is_row_like;
use super::{header, lattice, one_line, walled};
use crate::error::{Error, Setting};
use crate::format::input::characters::{is_gap, narrow, without_selectors};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::settings::Settings;
use crate::level::{Goal, Kind, Rules};

/// The sniffer reads the first level whole, and others up to this many bytes.
pub const SNIFF_BYTES: u64 = 256 << 10;

/// Where both formats of a pair fit, the first is meant.
const PREFERRED: [(&str, &str); 3] = [("swipe-bo", "maze"), ("swipe-bo", "binary"), ("vault", "map")];

/// The formats that are told apart by their header and characters.
fn detectable() -> impl Iterator<Item = &'static Arc<Description>> {
    let names = description::built_in_names().filter(|name| ![SOKOBAN, INERTIA, LATTICE].contains(name));
    names.filter_map(description::built_in).filter(|format| !format.is_variant).map(|format| {
        if Arc::ptr_eq(format, description::bare_map()) { new_characters::map_without_them() } else { format }
    })
}

/// The formats that are known by their layout.
const SOKOBAN: &str = "sokoban";
const INERTIA: &str = "inertia";
const LATTICE: &str = "lattice";

const NO_GOAL: &str = "the map has no exit and no key to collect";
const MARK_EXIT: &str = "if it is a maze, mark its exit with `$`";

/// A detected format, and any doubt about it that the user should hear of.
pub struct Choice {
    pub format: Arc<Description>,
    pub warning: Option<String>,
    /// A format that fits as well, and plays otherwise.
    pub rival: Option<Arc<Description>>,
}

impl Choice {
    pub fn of(format: &Arc<Description>) -> Choice {
        Choice { format: Arc::clone(format), warning: None, rival: None }
    }

    fn with_warning(self, warning: String) -> Choice {
        Choice { warning: Some(warning), ..self }
    }
}

/// The evidence: whether a file's first map has a header, and the characters of its maps.
#[derive(Default)]
pub struct Sniffer {
    /// `None` for a list of rows or a square under its side, which any format may have.
    has_header: Option<bool>,
    characters: BTreeSet<char>,
    /// The ASCII bytes of the rows so far. A row with no others adds nothing to `characters`.
    ascii_seen: ByteSet,
    /// Whether a row has a space in it.
    has_spaces: bool,
    /// Whether a line that is more like words than a row has one of the [`new_characters`].
    has_words: bool,
    /// The format that the layout alone gives away.
    by_layout: Option<&'static Arc<Description>>,
}

struct ByteSet([bool; 256]);

impl Default for ByteSet {
    fn default() -> Self {
        ByteSet([false; 256])
    }
}

impl Sniffer {
    pub fn of_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Sniffer {
        let mut sniffer = Sniffer::default();
        rows.for_each(|row| sniffer.add(row.as_bytes()));
        sniffer
    }

    pub fn of_lines(lines: &mut Lines<'_>) -> Result<Sniffer, Error> {
        if lines.peek()?.is_some_and(one_line::opens_map) {
            return Ok(Sniffer { by_layout: description::built_in(INERTIA), ..Sniffer::default() });
        }
        if lattice::opens_maze(lines)? {
            return Ok(Sniffer { by_layout: description::built_in(LATTICE), ..Sniffer::default() });
        }
        let mut sniffer = Sniffer::of_maps(lines)?;
        if sniffer.has_header == Some(false)
            && sniffer.has_spaces
            && sniffer.characters.contains(&'#')
            && let Some(format) = description::built_in(SOKOBAN)
            && lines.look_ahead(|lines| walled::is_unmistakable(lines, &format.legend, SNIFF_BYTES))?
        {
            sniffer.by_layout = Some(format);
        }
        Ok(sniffer)
    }

    fn of_maps(lines: &mut Lines<'_>) -> Result<Sniffer, Error> {
        lines.look_ahead(|lines| {
            let headed: Vec<_> = detectable().map(Arc::as_ref).filter(|format| format.has_header()).collect();
            header::skip_title(lines, &headed, true)?;
            if header::square_side(lines)?.is_some() {
                let mut sniffer = Sniffer::default();
                return sniffer.add_bare_maps(lines).map(|()| sniffer);
            }
            let run_in = lines
                .peek()?
                .and_then(|line| header::leading_numbers(line, 2))
                .map(|(_, row)| row.to_owned());
            let run_in = run_in.filter(|row| {
                !row.is_empty()
                    && !row.starts_with(|c| narrow(c).is_ascii_digit())
                    && !row.contains(is_gap)
                    && row.len() > 1
            });
            let has_header = run_in.is_some() || header::is_header(lines)?;
            let mut sniffer = Sniffer { has_header: Some(has_header), ..Sniffer::default() };
            if !has_header {
                return sniffer.add_bare_maps(lines).map(|()| sniffer);
            }
            if let Some(row) = run_in {
                sniffer.add(row.as_bytes());
                lines.advance();
            }
            sniffer.add_headed_maps(lines, &headed).map(|()| sniffer)
        })
    }

    fn add_bare_maps(&mut self, lines: &mut Lines<'_>) -> Result<(), Error> {
        let mut in_first = true;
        while (in_first || lines.offset() < SNIFF_BYTES) && lines.peek()?.is_some() {
            if header::square_side(lines)?.is_some() {
                in_first = self.characters.is_empty();
            } else if header::is_header(lines)? {
                in_first = false;
            } else if let Some(row) = lines.peek()? {
                self.add(row);
            }
            lines.advance();
            in_first &= skip_filler(lines)?.lines == 0;
        }
        Ok(())
    }

    /// Takes as many rows as each header gives. Any other line is a title, unless it could be a row.
    fn add_headed_maps(&mut self, lines: &mut Lines<'_>, formats: &[&Description]) -> Result<(), Error> {
        let (mut headers, mut header_above, mut rows_left, mut width) = (0, None::<[usize; 2]>, 0usize, 0);
        while (headers <= 1 && rows_left > 0
            || header_above.is_some() && headers == 1
            || lines.offset() < SNIFF_BYTES)
            && let Some(line) = lines.peek()?
        {
            if let Some([rows, columns]) = header_above.take() {
                width = String::from_utf8_lossy(line).chars().filter(|&c| !is_gap(c)).count();
                rows_left = if width == rows { columns } else { rows };
            }
            match header::numbers(line) {
                Some(numbers) if rows_left == 0 || width != 2 || numbers.iter().any(|&number| number > 1) => {
                    (headers, header_above, rows_left) = (headers + 1, Some(numbers), 0);
                }
                _ if rows_left > 0 || formats.iter().any(|format| is_row_like(&format.legend, line)) => {
                    self.add(line);
                    rows_left = rows_left.saturating_sub(1);
                }
                _ => {}
            }
            lines.advance();
            skip_filler(lines)?;
        }
        Ok(())
    }

    fn add(&mut self, row: &[u8]) {
        self.has_words |= self.has_header != Some(true) && new_characters::is_in_words(row);
        // Most rows bring nothing new.
        if row.iter().all(|&byte| self.ascii_seen.0[usize::from(byte)]) {
            return;
        }
        row.iter().for_each(|&byte| self.ascii_seen.0[usize::from(byte)] = byte.is_ascii());
        self.has_spaces |= row.contains(&b' ');
        self.characters
            .extend(without_selectors(&String::from_utf8_lossy(row)).map(narrow).filter(|&c| !is_gap(c)));
    }

    /// The format that fits best with the caller's tiles, but without them. Where none fits, its reader will say
    /// what is wrong.
    pub fn choose(&self, settings: &Settings) -> Result<Choice, Error> {
        if let Some(format) = self.by_layout {
            return Ok(Choice::of(format));
        }
        let mut ranking = Vec::new();
        for format in detectable() {
            let with_tiles = format.with_tiles(&settings.tiles)?;
            // Where the caller has had to name the start or the exit, nothing speaks for a problem's own rules.
            let has_own_ends = with_tiles.legend.entries().any(|(c, tile)| {
                matches!(tile.kind, Kind::Start | Kind::Exit)
                    && settings.tiles.iter().any(|entry| entry.is_for(c))
            });
            let unusual = if has_own_ends && format.rules != Rules::default() { UNUSUAL_RULES } else { 0 };
            ranking.push((self.penalty(&with_tiles, settings) + unusual, format, with_tiles));
        }
        ranking.sort_by_key(|&(penalty, ..)| penalty);
        let (penalty, chosen, with_tiles) = &ranking[0];
        if self.has_header != Some(true) {
            let is_open = |c: &char| !settings.tiles.iter().any(|entry| entry.is_for(*c));
            let characters = self.characters.iter().copied().filter(is_open).collect();
            match new_characters::judge(&characters, self.has_words, chosen, settings) {
                Verdict::Tiles => return Ok(Choice::of(description::bare_map())),
                Verdict::Doubtful(why) => return Ok(Choice::of(chosen).with_warning(why)),
                Verdict::NotNative => {}
            }
        }
        let (passed_over, rivals): (Vec<_>, Vec<_>) = (ranking[1..].iter())
            .filter(|(others, _, other)| {
                others == penalty && *penalty < NO_EXIT && !self.plays_alike(with_tiles, other)
            })
            .map(|&(_, other, _)| other)
            .partition(|other| PREFERRED.contains(&(&chosen.name, &other.name)));
        if let Some(other) = rivals.first() {
            let (a, b) = (&chosen.name, &other.name);
            return Err(Error::new(format!(
                "this fits both `{a}` and `{b}`, which could answer differently"
            ))
            .with_help("name the file's format")
            .with_setting(Setting::Format(a.clone()))
            .with_setting(Setting::Format(b.clone())));
        }
        let choice = Choice { rival: passed_over.first().copied().cloned(), ..Choice::of(chosen) };
        match self.lacks_goal(with_tiles, settings) {
            false => Ok(choice),
            // A map that is played from its own start is a valid level of this format.
            true if settings.start.is_none() => Ok(choice.with_warning(format!(
                "{NO_GOAL}, so as a `{}` it is won at the start; {MARK_EXIT}",
                chosen.name
            ))),
            true => Err(Error::new(NO_GOAL)
                .with_help(format!("{MARK_EXIT}, or name the file's format"))
                .with_setting(Setting::Format(chosen.name.clone()))),
        }
    }

    /// Whether `format` would call the maps won at the start, only because its goal is to collect and they
    /// hold nothing to collect. Such a file is far more likely a maze whose exit is not marked.
    fn lacks_goal(&self, format: &Description, settings: &Settings) -> bool {
        let kinds: Option<Vec<Kind>> =
            self.characters.iter().map(|&c| Some(format.legend.tile(c)?.kind)).collect();
        // An unknown character or a missing start is the reader's to report, with its place.
        let Some(kinds) = kinds.filter(|kinds| settings.start.is_some() || kinds.contains(&Kind::Start))
        else {
            return false;
        };
        format.rules.goal == Goal::Collect
            && settings.rules.goal.is_none()
            && !kinds.iter().any(|kind| matches!(kind, Kind::Key | Kind::Gem))
    }

    /// How badly a format fits; 0 for a perfect fit.
    fn penalty(&self, format: &Description, settings: &Settings) -> usize {
        let legend = &format.legend;
        let (mut penalty, mut other_case, mut has_start, mut has_exit) = (0, false, false, false);
        for &c in &self.characters {
            other_case |= legend.exact(c).is_none() && legend.other_case(c).is_some();
            let kind = legend.exact(c).or_else(|| legend.other_case(c)).map(|tile| tile.kind);
            penalty += if kind.is_none() { UNKNOWN_CHARACTER } else { 0 };
            has_start |= kind == Some(Kind::Start);
            has_exit |= kind == Some(Kind::Exit);
        }
        let wrong_header = match self.has_header {
            Some(true) => !format.has_header(),
            Some(false) => format.needs_header(),
            None => false,
        };
        let needs_start = !matches!(format.start, Starts::Corner | Starts::None);
        let needs_exit = format.start != Starts::Corner && format.rules.goal == Goal::Exit;
        [
            (other_case, if legend.ignores_case() { OTHER_CASE } else { LOST_CASE }),
            (
                if settings.exits.is_empty() {
                    needs_exit && !has_exit
                } else {
                    format.rules.goal != Goal::Exit
                },
                NO_EXIT,
            ),
            (needs_start && !has_start, NO_START),
            (wrong_header, WRONG_HEADER),
            (self.has_header.is_none() && format.needs_header(), HEADER_LEFT_OUT),
        ]
        .into_iter()
        .fold(penalty, |sum, (applies, weight)| if applies { sum + weight } else { sum })
    }

    fn plays_alike(&self, a: &Description, b: &Description) -> bool {
        a.rules == b.rules && self.characters.iter().all(|&c| a.legend.tile(c) == b.legend.tile(c))
    }
}

// The penalty for each way in which a format does not fit. A map can be read in spite of the first four.
const UNUSUAL_RULES: usize = 1;
const HEADER_LEFT_OUT: usize = 1;
const OTHER_CASE: usize = 2;
const NO_EXIT: usize = 4;
const LOST_CASE: usize = 7;
const UNKNOWN_CHARACTER: usize = 9;
const WRONG_HEADER: usize = 10;
const NO_START: usize = 10;
