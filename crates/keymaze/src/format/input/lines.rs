//! Splits a stream of bytes into lines. Handles encodings, line endings and the limits on raw input.

use std::io::{self, Read};
use std::time::Duration;

use super::characters::{is_fence, is_filler, narrow};
use super::encoding::as_utf8;
use crate::error::Error;
use crate::level::MAX_CELLS;
use crate::limits::{Budget, Limits, Stop, fill_up};

const READ_SIZE: usize = 64 << 10;

/// The most text held at once: room for the largest map with two bytes between its cells.
const MAX_HELD: usize = 3 * MAX_CELLS + (1 << 20);

/// The time limit does not stop the reading of a level with fewer bytes. Such a level is slow only while it waits
/// for input, and once it is read, the report of a limit can name it.
pub const UNTIMED_BYTES: usize = 1 << 20;

/// The bytes that each line counts for, on top of its own.
pub const LINE_OVERHEAD: usize = 32;

/// The bytes that are read in one of [`Budget`]'s units of work.
const BYTES_PER_UNIT: usize = 16;

/// The most blank lines in a row, so that an endless stream of them ends.
const MAX_FILLER_LINES: usize = 1 << 20;

/// A stream of lines that end in LF, CRLF or CR, from UTF-8 or, after its byte-order mark, UTF-16.
pub struct Lines<'a> {
    input: Box<dyn Read + Send + 'a>,
    limits: Limits,
    buffer: Vec<u8>,
    /// The bytes of `buffer` that hold input.
    filled: usize,
    /// The bytes that have left the front of `buffer`.
    dropped: u64,
    /// Where the current line starts in `buffer`.
    start: usize,
    /// The current line's length without and with its ending, once it is known.
    extent: Option<(usize, usize)>,
    /// During a look ahead, the offset in the input to return to. `buffer` keeps everything from there on.
    pin: Option<u64>,
    number: usize,
    /// Whether `input` has no more bytes.
    ended: bool,
    /// Whether no more lines are given, and whether that is because no level was left.
    closed: bool,
    was_finished: bool,
    /// The spaces and commas that are tiles in this format.
    gap_tiles: Vec<char>,
    /// Meters the current level.
    budget: Budget,
    /// The bytes of the current level so far, with each line's overhead.
    level_bytes: usize,
    /// The length of the last line, until the next [`peek`](Self::peek) counts it.
    uncounted: usize,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + Send + 'a, limits: &Limits) -> Self {
        Lines {
            input: Box::new(as_utf8(input)),
            limits: limits.clone(),
            buffer: Vec::new(),
            filled: 0,
            dropped: 0,
            start: 0,
            extent: None,
            pin: None,
            number: 1,
            ended: false,
            closed: false,
            was_finished: false,
            gap_tiles: Vec::new(),
            budget: Budget::new(limits),
            level_bytes: 0,
            uncounted: 0,
        }
    }

    /// Sets the characters that are tiles. A line that holds one is not blank, even if that is a space.
    pub fn set_tile_characters(&mut self, is_tile: impl Fn(char) -> bool) {
        self.gap_tiles = [' ', ','].into_iter().filter(|&c| is_tile(c)).collect();
    }

    /// Starts a new budget for the next level, which has already taken the time `spent`.
    pub fn begin_level(&mut self, spent: Duration) {
        (self.budget, self.level_bytes, self.uncounted) = (Budget::new(&self.limits.after(spent)), 0, 0);
    }

    /// The current line, unless it is blank or a fence.
    #[inline]
    pub fn peek_filled(&mut self) -> Result<Option<&[u8]>, Error> {
        self.peek()?;
        let line = self.extent.map(|(len, _)| &self.buffer[self.start..self.start + len]);
        let has_tile =
            |line| String::from_utf8_lossy(line).chars().any(|c| self.gap_tiles.contains(&narrow(c)));
        Ok(line.filter(|line| !is_filler(line) || !self.gap_tiles.is_empty() && has_tile(line)))
    }

    /// Counts `bytes` of reading against the budget. A short input is read to its end even if cancelled.
    #[inline]
    fn work(&mut self, bytes: usize) -> Result<(), Stop> {
        self.level_bytes += bytes;
        let is_small = self.level_bytes < UNTIMED_BYTES;
        if is_small && self.offset() < UNTIMED_BYTES as u64 {
            return Ok(());
        }
        match self.budget.work(bytes / BYTES_PER_UNIT) {
            Err(Stop::Time) if is_small => Ok(()),
            Err(Stop::Cancelled) => {
                self.close();
                Err(Stop::Cancelled)
            }
            other => other,
        }
    }

    /// The number of the current line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The bytes before the current line.
    pub fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    /// Whether more input has arrived beyond the current line.
    pub fn has_buffered(&self) -> bool {
        memchr::memchr(b'\n', &self.buffer[self.start..self.filled]).is_some()
    }

    /// The current line without its ending, or `None` at the end of the input.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<&[u8]>, Error> {
        if self.closed {
            return Ok(None);
        }
        if self.extent.is_none() {
            self.find_extent()?;
        }
        Ok(self.extent.map(|(len, _)| &self.buffer[self.start..self.start + len]))
    }

    /// Reads on to the end of the current line. At the end of the input there is none.
    #[inline(never)]
    fn find_extent(&mut self) -> Result<(), Error> {
        let mut searched = 0;
        while self.extent.is_none() {
            let passed = std::mem::take(&mut self.uncounted);
            self.work(passed + LINE_OVERHEAD)?;
            let rest = &self.buffer[self.start..self.filled];
            let ending = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|found| searched + found);
            searched = ending.unwrap_or(rest.len());
            match &rest[searched..] {
                [] if self.ended && searched == 0 => break,
                [] if self.ended => self.extent = Some((searched, searched)),
                [b'\r', b'\n', ..] => self.extent = Some((searched, searched + 2)),
                // Windows doubles the CR of a program that writes CRLF itself.
                [b'\r', b'\r', b'\n', ..] => self.extent = Some((searched, searched + 3)),
                [] | [b'\r'] | [b'\r', b'\r'] if !self.ended => {
                    self.read_more().inspect_err(|_| self.close())?;
                    self.work(READ_SIZE / 8)?;
                }
                _ => self.extent = Some((searched, searched + 1)),
            }
        }
        Ok(())
    }

    /// Moves past the line that [`peek`](Self::peek) gave.
    pub fn advance(&mut self) {
        if let Some((_, len)) = self.extent.take() {
            (self.start, self.uncounted) = (self.start + len, len);
            self.number += 1;
        }
    }

    pub fn skip(&mut self, count: usize) -> Result<(), Error> {
        (0..count).try_for_each(|_| self.peek().map(drop).map(|()| self.advance()))
    }

    /// Runs `look`, then puts back every line that it read.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (offset, number, extent, pin) = (self.offset(), self.number, self.extent, self.pin);
        self.pin.get_or_insert(offset);
        let seen = look(self);
        (self.start, self.number, self.extent, self.pin) =
            ((offset - self.dropped) as usize, number, extent, pin);
        seen
    }

    /// Gives `look` the lines from the current one on as text, until they pass `bytes`, and then puts them back.
    pub fn preview<T>(
        &mut self,
        bytes: u64,
        look: impl FnOnce(&mut dyn Iterator<Item = String>) -> T,
    ) -> Result<T, Error> {
        let (end, mut failure) = (self.offset() + bytes, None);
        let seen = self.look_ahead(|lines| {
            look(&mut std::iter::from_fn(|| {
                if lines.offset() >= end {
                    return None;
                }
                let line = lines.peek().map_err(|error| failure = Some(error)).ok()??;
                let text = String::from_utf8_lossy(&line[..line.len().min(bytes as usize)]).into_owned();
                lines.advance();
                Some(text)
            }))
        });
        failure.map_or(Ok(seen), Err)
    }

    /// Gives back the memory that a long line or a look ahead has taken, once most of it has been passed.
    pub fn shrink(&mut self) {
        let unread = self.filled - self.start;
        if self.pin.is_none() && self.buffer.len() > 4 * READ_SIZE.max(unread) {
            self.buffer = self.buffer[self.start..self.filled].to_vec();
            self.dropped += self.start as u64;
            (self.start, self.filled) = (0, unread);
        }
    }

    /// Gives up on the input: no line follows.
    pub fn close(&mut self) {
        (self.extent, self.ended, self.closed) = (None, true, true);
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether it was closed before its end.
    pub fn is_cut_short(&self) -> bool {
        self.closed && !self.was_finished
    }

    /// Closes an input that has no level left.
    pub fn finish(&mut self) {
        self.close();
        self.was_finished = true;
    }

    /// Resumes after a line that was too long to hold. Closes the input if the line runs past [`MAX_HELD`].
    pub fn skip_long_line(&mut self) -> Result<(), Error> {
        let from = self.offset();
        (self.closed, self.ended) = (false, false);
        while !self.ended && memchr::memchr2(b'\n', b'\r', &self.buffer[self.start..self.filled]).is_none() {
            self.start = self.filled;
            if self.offset() - from > MAX_HELD as u64 {
                self.close();
                return Ok(());
            }
            self.read_more().inspect_err(|_| self.close())?;
        }
        self.begin_level(Duration::ZERO);
        self.peek()?;
        self.advance();
        Ok(())
    }

    /// Points `error` at a column of the current line.
    pub fn blame(&mut self, error: Error, column: usize) -> Error {
        if error.stop().is_some() {
            return error;
        }
        let number = self.number;
        let line = self.peek().ok().flatten().unwrap_or_default();
        error.at_line(number, column, &String::from_utf8_lossy(line))
    }

    fn read_more(&mut self) -> Result<(), Error> {
        let keep_from = self.pin.map_or(self.start, |pin| (pin - self.dropped) as usize);
        if keep_from > 0 {
            self.buffer.copy_within(keep_from..self.filled, 0);
            (self.start, self.filled) = (self.start - keep_from, self.filled - keep_from);
            self.dropped += keep_from as u64;
        }
        if self.buffer.len() < self.filled + READ_SIZE / 2 {
            check_held(self.filled, &self.budget)?;
            let more = if self.buffer.is_empty() { READ_SIZE } else { READ_SIZE.max(self.filled / 8) };
            self.buffer.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
            let len = self.buffer.len() + more;
            fill_up(&mut self.buffer, len, 0);
        }
        let count = loop {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other.map_err(|error| Error::io("read it", &error))?,
            }
        };
        if self.dropped == 0
            && self.buffer[self.filled..self.filled + count].iter().take(512).any(|&byte| byte == 0)
        {
            return Err(Error::new("expected text, but it holds NUL bytes")
                .with_help("save it as UTF-8, or as UTF-16 with a byte-order mark"));
        }
        self.filled += count;
        self.ended = count == 0;
        Ok(())
    }
}

/// Points `error` at a column of a line that has been read, unless it is a limit's.
pub fn blame_line(error: Error, number: usize, column: usize, line: &str) -> Error {
    if error.stop().is_some() { error } else { error.at_line(number, column, line) }
}

/// A run of blank lines and fences.
#[derive(Clone, Copy, Default)]
pub struct Filler {
    pub lines: usize,
    pub has_fence: bool,
    /// Whether one is a row of commas, which is how a spreadsheet saves an empty row.
    pub has_empty_cells: bool,
}

/// Moves past blank lines and fences.
pub fn skip_filler(lines: &mut Lines<'_>) -> Result<Filler, Error> {
    let mut filler = Filler::default();
    while lines.peek_filled()?.is_none()
        && let Some(line) = lines.peek()?
    {
        filler.lines += 1;
        filler.has_fence |= is_fence(line);
        filler.has_empty_cells |= line.contains(&b',');
        lines.advance();
        if filler.lines > MAX_FILLER_LINES {
            let error =
                lines.blame(Error::too_large("expected a map, but found over a million blank lines"), 1);
            lines.close();
            return Err(error);
        }
    }
    Ok(filler)
}

/// Refuses to hold this many bytes of one line or document, where they are past a limit.
pub fn check_held(bytes: usize, budget: &Budget) -> Result<(), Error> {
    if bytes > MAX_HELD {
        return Err(Error::too_large(format!(
            "a line or a level is past the limit of {} MiB of text",
            MAX_HELD >> 20
        )));
    }
    // There must be room for the text and for what is made from it.
    Ok(budget.scoped(|| budget.charge(2 * bytes))?)
}

/// The line as text, or an error that points at its first byte that is not UTF-8.
pub fn as_text(line: &[u8], number: usize) -> Result<&str, Error> {
    std::str::from_utf8(line).map_err(|error| {
        let column = String::from_utf8_lossy(&line[..error.valid_up_to()]).chars().count() + 1;
        Error::new("expected UTF-8 text")
            .at_line(number, column, &String::from_utf8_lossy(line))
            .with_help("save the file as UTF-8")
    })
}
