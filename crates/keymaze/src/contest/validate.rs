//! A strict reader for problem setters: input must keep to the letter of its format, and to its constraints.
//!
//! Nothing is forgiven. Every line ends in one LF, numbers have one space between them and no leading zeros, and
//! letters have the legend's case. Each case is then read as a level too, so that it has its start and its pairs.

use std::collections::BTreeMap;
use std::io::Read;

use crate::error::{Error, counted};
use crate::format::{Constraints, Description, Format, Frame, Layout, Numbers, ReadOptions, Reader, field};
use crate::level::Range;
use crate::limits::{Budget, Limits};

/// The most bytes of one input.
const MAX_BYTES: usize = 1 << 28;

/// Checks one input file, and gives its number of cases.
///
/// ```
/// let (format, limits) = ("pluto".parse()?, keymaze::Limits::default());
/// assert_eq!(keymaze::validate(&format, "1 3\nS.T\n".as_bytes(), &limits)?, 1);
/// assert!(keymaze::validate(&format, "1 3\nS . T\n".as_bytes(), &limits).is_err());
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// The first fault of the input, of the kind [`Invalid`](crate::ErrorKind::Invalid). Any other kind is not the input's fault: a limit,
/// or a format that has no one right spelling.
pub fn validate(format: &Format, input: impl Read, limits: &Limits) -> Result<usize, Error> {
    let description = strict_description(format)?;
    let (mut bytes, budget) = (Vec::new(), Budget::new(limits));
    let most = MAX_BYTES.min(limits.memory() / 4);
    input.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|error| Error::io("read it", &error))?;
    if bytes.len() > most {
        budget.charge(4 * bytes.len())?;
        return Err(Error::too_large("the input is past the limit of 256 MiB"));
    }
    let text = String::from_utf8_lossy(&bytes);
    let cases = Strict { format: description, rest: &text, line: "", number: 0, budget }.file()?;
    let options = ReadOptions {
        format: Some(format.clone()),
        start_optional: true,
        limits: limits.clone(),
        ..ReadOptions::default()
    };
    Reader::new(text.as_bytes(), "", &options)
        .and_then(|mut levels| levels.try_for_each(|level| level.map(drop)))
        .map_err(Error::without_file)?;
    Ok(cases)
}

/// The description of a format whose every byte is described.
pub(crate) fn strict_description(format: &Format) -> Result<&Description, Error> {
    let own = format.description();
    let is_whole =
        own.frame == Frame { count: own.frame.count, end_at: own.frame.end_at.clone(), ..Frame::default() };
    if format.is_text()
        && own.layout == Layout::Rows
        && own.json.is_none()
        && own.values.is_empty()
        && is_whole
    {
        return Ok(own);
    }
    Err(Error::unsupported(format!("`{}` has no strict spelling", format.name())).with_help(
        "use a text format of the layout `rows`, with no `[json]`, no `[values]` and no lines to pass over",
    ))
}

struct Strict<'a> {
    format: &'a Description,
    rest: &'a str,
    /// The line that was read last, and its number.
    line: &'a str,
    number: usize,
    budget: Budget,
}

impl<'a> Strict<'a> {
    fn fault(&self, message: String, offset: usize) -> Error {
        Error::new(message).at_line(self.number.max(1), self.line[..offset].chars().count() + 1, self.line)
    }

    fn peek(&self) -> Option<&'a str> {
        (!self.rest.is_empty()).then(|| self.rest.split('\n').next().unwrap_or(""))
    }

    fn next_line(&mut self, expected: &str) -> Result<&'a str, Error> {
        (self.line, self.number) = (self.peek().unwrap_or(""), self.number + 1);
        self.budget.work(self.line.len() / 16 + 1)?;
        let fault = match self.rest[self.line.len()..].strip_prefix('\n') {
            _ if self.line.ends_with('\r') => "expected the line to end in LF, not CRLF".into(),
            _ if self.line.starts_with('\u{feff}') => "expected no byte-order mark".into(),
            None if self.line.is_empty() => format!("expected {expected}, but the file ends"),
            None => "expected a newline at the end of the file".into(),
            Some(rest) => {
                self.rest = rest;
                return Ok(self.line);
            }
        };
        Err(self.fault(fault, self.line.len()))
    }

    fn hold(&self, what: &str, found: usize, range: Option<Range>) -> Result<(), Error> {
        match range.filter(|range| !range.contains(found as u64)) {
            Some(range) => Err(self.fault(format!("expected {what} to be {range}, found {found}"), 0)),
            None => Ok(()),
        }
    }

    fn numbers(&mut self, names: &[impl AsRef<str>]) -> Result<Vec<usize>, Error> {
        let expected = format!("`{}`", names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" "));
        let words = self.next_line(&expected)?.split(' ').take(names.len() + 1);
        let number = |word: &str| word.parse::<usize>().ok().filter(|number| number.to_string() == word);
        let numbers =
            words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() == names.len());
        numbers.ok_or_else(|| {
            self.fault(format!("expected {expected}, as plain numbers with one space between them"), 0)
        })
    }

    fn fields(&mut self, lines: &'a [Vec<String>], numbers: &mut Numbers<'a>) -> Result<(), Error> {
        for names in lines {
            for (name, value) in names.iter().zip(self.numbers(names)?) {
                self.hold(&format!("`{name}`"), value, self.format.constraints.of(name))?;
                numbers.0.push((name, value));
            }
        }
        Ok(())
    }

    fn file(mut self) -> Result<usize, Error> {
        let (format, last_line) = (self.format, self.format.last_line());
        let count = if format.frame.count { Some(self.numbers(&[Constraints::CASES])?[0]) } else { None };
        let mut cases = 0;
        while count.map_or(
            cases == 0 || self.peek().is_some_and(|line| Some(line) != last_line.as_deref()),
            |count| cases < count,
        ) {
            if cases > 0 && format.needs_gaps() && !self.next_line("a blank line")?.is_empty() {
                return Err(self.fault("expected a blank line between two maps".into(), 0));
            }
            self.case(last_line.as_deref())?;
            cases += 1;
        }
        self.hold("the number of cases", cases, format.constraints.of(Constraints::CASES))?;
        if let Some(last) = last_line
            && self.next_line(&format!("a last line `{last}`"))? != last
        {
            return Err(self.fault(format!("expected a last line `{last}`"), 0));
        }
        if self.peek().is_some() {
            self.next_line("")?;
            return Err(self.fault("expected the end of the file".into(), 0));
        }
        Ok(cases)
    }

    fn case(&mut self, last_line: Option<&str>) -> Result<(), Error> {
        let (format, mut numbers, mut tiles) = (self.format, Numbers::default(), BTreeMap::<_, usize>::new());
        let first_line = (self.peek().unwrap_or(""), self.number + 1);
        self.fields(&format.header.0, &mut numbers)?;
        let (height, mut width, mut rows, mut longest) =
            (numbers.rows().or(format.rows), numbers.columns(), 0, 0);
        let is_row = |line: &str| !line.is_empty() && Some(line) != last_line;
        while height.map_or(rows == 0 || self.peek().is_some_and(is_row), |height| rows < height) {
            let cells = self.row()?;
            let is_last = height.map_or(!self.peek().is_some_and(is_row), |height| rows + 1 == height);
            self.hold_border(&cells, rows == 0 || is_last)?;
            cells.iter().for_each(|&cell| *tiles.entry(cell).or_default() += 1);
            let found = cells.len();
            self.budget.refund(cells.capacity() * size_of::<&str>());
            let expected =
                if format.ragged.is_some() { width.unwrap_or(found) } else { *width.get_or_insert(found) };
            if found > expected || found < expected && format.ragged.is_none() {
                return Err(self.fault(format!("expected {}, found {found}", counted(expected, "cell")), 0));
            }
            (rows, longest) = (rows + 1, longest.max(found));
        }
        self.fields(&format.footer.0, &mut numbers)?;

        let limits = &format.constraints;
        let at_case = |error: Error| error.at_line(first_line.1, 1, first_line.0);
        self.hold("`rows`", rows, limits.of(field::ROWS)).map_err(at_case)?;
        self.hold("`columns`", width.unwrap_or(longest), limits.of(field::COLUMNS)).map_err(at_case)?;
        limits.tiles.0.iter().try_for_each(|(cell, &range)| {
            let found = tiles.get(cell.as_str()).copied().unwrap_or(0);
            self.hold(&format!("the count of `{cell}` in this map"), found, Some(range)).map_err(at_case)
        })
    }

    /// Holds the ends of the latest row to the border, and all of it where it `is_outermost`.
    fn hold_border(&self, cells: &[&str], is_outermost: bool) -> Result<(), Error> {
        let Some(border) = &self.format.constraints.border else { return Ok(()) };
        let is_on_border = |column: usize| is_outermost || column == 0 || column + 1 == cells.len();
        match cells.iter().enumerate().find(|&(column, cell)| is_on_border(column) && cell != border) {
            Some((_, cell)) => Err(self.fault(
                format!("expected `{border}` all round the map, found `{cell}`"),
                self.offset_of(cell),
            )),
            None => Ok(()),
        }
    }

    /// Where a `part` of the latest line begins.
    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.line.as_ptr().addr()
    }

    /// The cells of the next row.
    fn row(&mut self) -> Result<Vec<&'a str>, Error> {
        let (format, line) = (self.format, self.next_line("a row")?);
        let cells: Box<dyn Iterator<Item = &'a str>> = match (format.strict_separator(), &format.words) {
            (Some(separator), _) => Box::new(line.split(separator)),
            (None, Some(words)) => words.split(line),
            (None, None) => Box::new(line.split_inclusive(|_| true)),
        };
        let (mut found, mut end) = (Vec::new(), 0);
        for cell in cells {
            let offset = self.offset_of(cell);
            if format.tile_spelled(cell).is_none() {
                let found =
                    if cell.trim().is_empty() { "a stray space".into() } else { format!("`{cell:.20}`") };
                return Err(
                    self.fault(format!("expected a tile of `{}`, found {found}", format.name), offset)
                );
            }
            self.budget.push(&mut found, cell)?;
            end = offset + cell.len();
        }
        if found.is_empty() || end < line.len() {
            return Err(self.fault("expected a tile, found a blank".into(), end));
        }
        Ok(found)
    }
}
