//! A file of routes, a line for each level.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use super::input::characters::{is_fence, is_filler, narrow};
use super::input::lines::{Lines, as_text};
use crate::error::Error;
use crate::level::Rules;
use crate::limits::{Budget, Limits};
use crate::play::Route;

/// Reads the lines of a file of routes, in any encoding that a level may have. A blank line is the empty route.
///
/// ```
/// use keymaze::frontend::RouteReader;
/// use keymaze::{Limits, Rules};
///
/// let mut lines = RouteReader::new("RRD\n\nUX\n".as_bytes(), "routes.txt", &Limits::default());
/// let mut next = || lines.next().unwrap()?.parse(&Rules::default(), &Limits::default());
/// assert_eq!((next()?.len(), next()?.len(), next().unwrap_err().line()), (3, 0, Some(3)));
/// # Ok::<(), keymaze::Error>(())
/// ```
pub struct RouteReader<'a> {
    lines: Lines<'a>,
    name: Arc<str>,
}

/// A line of such a file. What it means depends on the rules of its level.
#[derive(Clone, Debug)]
pub struct RouteLine {
    text: String,
    file: Arc<str>,
    number: usize,
}

impl<'a> RouteReader<'a> {
    /// Starts on `input`. Errors call it `name`.
    pub fn new(input: impl Read + Send + 'a, name: &str, limits: &Limits) -> Self {
        RouteReader { lines: Lines::new(input, &limits.shared_by(2)), name: name.into() }
    }

    fn next_line(&mut self) -> Result<Option<RouteLine>, Error> {
        self.lines.begin_level(Duration::ZERO);
        for _ in 0..2 {
            if self.lines.peek()?.is_some_and(is_fence) {
                self.lines.advance();
            }
        }
        let number = self.lines.number();
        let Some(line) = self.lines.peek()? else { return Ok(None) };
        let text = as_text(line, number)?;
        let text = if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() };
        self.lines.advance();
        Ok(Some(RouteLine { text, file: Arc::clone(&self.name), number }))
    }
}

/// Nothing follows an error.
impl Iterator for RouteReader<'_> {
    type Item = Result<RouteLine, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line()
            .inspect_err(|_| self.lines.close())
            .map_err(|error| error.in_file(&self.name))
            .transpose()
    }
}

impl RouteLine {
    /// Whether it holds no move.
    pub fn is_blank(&self) -> bool {
        is_filler(self.text.as_bytes())
    }

    /// The route, for a level with these rules.
    ///
    /// # Errors
    /// Where the line is no route, or a limit comes first.
    pub fn parse(&self, rules: &Rules, limits: &Limits) -> Result<Route, Error> {
        let budget = Budget::new(limits);
        budget.charge(2 * self.text.len())?;
        Route::parse_within(&self.text, self.number, rules, &budget)
            .map_err(|error| error.in_file(&self.file))
    }
}
