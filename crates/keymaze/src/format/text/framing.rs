//! Reads the lines that belong to no map, as a format's [`Frame`] describes them.

use crate::error::{Error, counted};
use crate::format::description::{Frame, TitleLine};
use crate::format::input::characters::is_space;
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::input::numbers::numbers;

/// The most lines that are passed over at once, so that an endless stream of them ends.
const MAX_PASSED: usize = 1 << 20;

/// The most characters that are kept of a title.
const MAX_TITLE: usize = 200;

#[derive(Default)]
pub(super) struct Framing {
    levels_read: usize,
    /// The count of levels that the file gives, and the number of its line.
    count: Option<(usize, usize)>,
}

impl Framing {
    pub fn is_at_first(&self) -> bool {
        self.levels_read == 0
    }

    /// Moves on to where the next level begins, and gives any title on the way.
    pub fn before_level(&mut self, lines: &mut Lines<'_>, frame: &Frame) -> Result<Option<String>, Error> {
        if *frame == Frame::default() {
            return Ok(None);
        }
        if self.is_at_first() {
            self.open(lines, frame)?;
        }
        let mut title = pass_over(lines, frame)?;
        if let Some((count, line)) = self.count.filter(|&(count, _)| count == self.levels_read)
            && lines.peek()?.is_some()
        {
            let error =
                Error::new(format!("the file goes on, but line {line} says {}", counted(count, "case")));
            return Err(lines.blame(error.with_help("correct the count, or remove the rest"), 1));
        }
        for number in 1..=frame.lines_above.0 {
            let Some(line) = lines.peek()? else { break };
            if frame.title == Some(TitleLine::Number(number)) {
                title = as_title(line);
            }
            lines.advance();
            if skip_filler(lines).and_then(|_| lines.peek())?.is_none() {
                return Err(cut_off("a map", lines));
            }
        }
        Ok(title)
    }

    pub fn after_level(&mut self, lines: &mut Lines<'_>, frame: &Frame) -> Result<(), Error> {
        self.levels_read += 1;
        for _ in 0..frame.lines_below.0 {
            if skip_filler(lines).and_then(|_| lines.peek())?.is_none() {
                return Err(cut_off(
                    &format!("{} below the map", counted(frame.lines_below.0, "line")),
                    lines,
                ));
            }
            lines.advance();
        }
        Ok(())
    }

    /// Refuses a file that has ended short of its count.
    pub fn at_end(&self) -> Result<(), Error> {
        let Some((count, line)) = self.count.filter(|&(count, _)| count > self.levels_read) else {
            return Ok(());
        };
        Err(Error::new(format!(
            "the file ends after {}, but its count is {count}",
            counted(self.levels_read, "case")
        ))
        .at_line(line, 1, &count.to_string())
        .with_help("correct the count, or see whether the file was cut off"))
    }

    fn open(&mut self, lines: &mut Lines<'_>, frame: &Frame) -> Result<(), Error> {
        if let Some(marker) = &frame.begin_after {
            while lines.number() < MAX_PASSED && lines.peek()?.is_some_and(|line| !frame.begins_after(line)) {
                lines.advance();
            }
            if !lines.peek()?.is_some_and(|line| frame.begins_after(line)) {
                return Err(cut_off(&format!("a line `{marker}`, after which the levels begin"), lines));
            }
            lines.advance();
        }
        if frame.count {
            pass_over(lines, frame)?;
            let Some([count]) = lines.peek()?.and_then(numbers) else {
                let error = Error::new("expected the number of cases, alone on its line");
                return Err(lines.blame(error.with_help("add it above the first case"), 1));
            };
            self.count = Some((count, lines.number()));
            lines.advance();
        }
        Ok(())
    }
}

/// Moves past the lines that the frame claims, and gives the last title among them.
fn pass_over(lines: &mut Lines<'_>, frame: &Frame) -> Result<Option<String>, Error> {
    let mut title = None;
    for _ in 0..MAX_PASSED {
        skip_filler(lines)?;
        let Some(line) = lines.peek()?.filter(|line| frame.claims(line)) else { break };
        title = frame.title_on(line).and_then(as_title).or(title);
        if frame.ends_at(line) { lines.close() } else { lines.advance() }
    }
    Ok(title)
}

fn as_title(line: &[u8]) -> Option<String> {
    let text: String = String::from_utf8_lossy(line).trim_matches(is_space).chars().take(MAX_TITLE).collect();
    (!text.is_empty()).then_some(text)
}

fn cut_off(expected: &str, lines: &Lines<'_>) -> Error {
    Error::new(format!("expected {expected}, but the file ends"))
        .at_line(lines.number(), 1, "")
        .with_help("see whether the file was cut off, or is in another format")
}
