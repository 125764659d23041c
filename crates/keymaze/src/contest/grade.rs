//! A checker that accepts any answer that the problem does.

use std::io::{BufRead, BufReader, Read};

use super::answer::Answer;
use super::judge::judge;
use super::path::PathFollower;
use crate::error::{Error, printable};
use crate::format::{Format, Print, as_utf8};
use crate::level::{Level, Objective, Position};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Counts, Play, Route, Status};

/// The longest route that is accepted.
const MAX_MOVES: usize = 10_000_000;

/// The most bytes of one word, or of the space before it: room for that route with several walkers.
const MAX_BYTES: usize = 5 * MAX_MOVES;

/// A checker's finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The answer is right.
    Accepted,
    /// It has the right form, but is wrong for this reason.
    Wrong(String),
    /// It does not have the form of an answer.
    Malformed(String),
}

/// Grades a contestant's output, level by level. How much space lies between words never matters.
///
/// ```
/// use keymaze::{Grade, Grader, Level, Limits};
///
/// let level: Level = "1 4\nSaAT".parse()?;
/// let mut grader = Grader::new(&"pluto".parse()?, "RLRRR\n".as_bytes());
/// assert_eq!(grader.grade(&level, &Limits::default())?, Grade::Accepted);
/// assert_eq!(grader.finish()?, Grade::Accepted);
/// # Ok::<(), keymaze::Error>(())
/// ```
pub struct Grader<'a> {
    format: Format,
    objective: Objective,
    output: Box<dyn BufRead + 'a>,
    /// A word that was looked at, and is the next to be read.
    unread: Option<String>,
    is_jury: bool,
    /// The number of the case that was graded last.
    case: usize,
    /// Meters the level being graded.
    budget: Budget,
}

/// Ends the grading of a level early.
enum Halt {
    Found(Grade),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Failed(error)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Failed(stop.into())
    }
}

fn wrong<T>(reason: String) -> Result<T, Halt> {
    Err(Halt::Found(Grade::Wrong(reason)))
}

fn malformed<T>(reason: String) -> Result<T, Halt> {
    Err(Halt::Found(Grade::Malformed(reason)))
}

fn too_long() -> Result<(), Halt> {
    wrong("the route has over 10,000,000 moves".into())
}

fn conclude(result: Result<(), Halt>) -> Result<Grade, Error> {
    match result {
        Ok(()) => Ok(Grade::Accepted),
        Err(Halt::Found(grade)) => Ok(grade),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn quoted(word: &str) -> String {
    let start = &word[..word.floor_char_boundary(24)];
    format!("`{}{}`", printable(start), if start.len() < word.len() { "…" } else { "" })
}

impl<'a> Grader<'a> {
    /// A grader of a contestant's `output`.
    pub fn new(format: &Format, output: impl Read + 'a) -> Self {
        let text = as_utf8(output);
        Grader {
            format: format.clone(),
            objective: format.objective(),
            output: Box::new(BufReader::new(text)),
            unread: None,
            is_jury: false,
            case: 0,
            budget: Budget::new(&Limits::default()),
        }
    }

    /// A grader of the jury's own answers, which may give a best route's cost and moves in its place.
    pub fn of_jury(format: &Format, answers: impl Read + 'a) -> Self {
        Grader { is_jury: true, ..Grader::new(format, answers) }
    }

    /// The same grader for another objective than the format's own.
    #[must_use]
    pub fn minimizing(self, objective: Objective) -> Self {
        Grader { objective, ..self }
    }

    /// Reads the next answer, and grades it as one for `level`.
    ///
    /// # Errors
    /// For what is not the contestant's fault: a limit, or output that cannot be read.
    pub fn grade(&mut self, level: &Level, limits: &Limits) -> Result<Grade, Error> {
        self.grade_case(level, self.case + 1, limits)
    }

    /// As [`grade`](Self::grade), for the level whose number in its file is `case`.
    ///
    /// # Errors
    /// As for [`grade`](Self::grade).
    pub fn grade_case(&mut self, level: &Level, case: usize, limits: &Limits) -> Result<Grade, Error> {
        (self.budget, self.case) = (Budget::new(limits), case);
        conclude(self.answer(level, limits))
    }

    /// Checks that nothing follows the last answer.
    ///
    /// # Errors
    /// Where the output cannot be read.
    pub fn finish(mut self) -> Result<Grade, Error> {
        self.budget = Budget::new(&Limits::default());
        conclude(self.read(|byte| byte.is_ascii_whitespace()).and_then(|word| match word.as_str() {
            "" => Ok(()),
            extra => malformed(format!("expected the end of the output, found {}", quoted(extra))),
        }))
    }

    fn answer(&mut self, level: &Level, limits: &Limits) -> Result<(), Halt> {
        let format = self.format.clone();
        let style = &format.description().judge;
        if style.print == Print::Table {
            return self.same_words(&judge(&format, level, self.objective, limits)?);
        }
        let answer = Answer::of(format.description(), level, self.case, self.objective, limits)?;
        let (least, no_way) = (answer.best.as_ref().map(|best| best.counts), answer.fill(&style.unsolvable)?);
        match (style.solved.around_route(), least) {
            (Some((before, after)), _)
                if before.0.is_empty() && after.0.is_empty() && !no_way.contains('\n') =>
            {
                self.route(level, least, &no_way)
            }
            (_, None) => self.same_words(&no_way),
            (Some((before, after)), Some(_)) => {
                self.same_words(&answer.fill(&before)?)?;
                self.route(level, least, no_way.strip_prefix(&answer.fill(&before)?).unwrap_or(""))?;
                self.same_words(&answer.fill(&after)?)
            }
            (None, Some(least)) => {
                self.same_words(&answer.fill(&style.solved)?)?;
                if style.print == Print::Path { self.path(level, least.of(self.objective)) } else { Ok(()) }
            }
        }
    }

    fn same_words(&mut self, expected: &str) -> Result<(), Halt> {
        let is_number = |word: &str| word.parse::<i128>().is_ok_and(|number| number.to_string() == word);
        for expected in expected.split_whitespace() {
            match self.word()? {
                found if found == expected => {}
                found if is_number(expected) && !is_number(&found) => {
                    return malformed(format!("expected a number, found {}", quoted(&found)));
                }
                found => return wrong(format!("expected {}, found {}", quoted(expected), quoted(&found))),
            }
        }
        Ok(())
    }

    /// Reads a route, or the words `no_way`. `least` has the counts of a best route, if there is one.
    fn route(&mut self, level: &Level, least: Option<Counts>, no_way: &str) -> Result<(), Halt> {
        let objective = self.objective;
        if least.is_some_and(|counts| counts.moves == 0) {
            return Ok(());
        }
        let is_one_word =
            (level.rules().directions, level.rules().movers()) == (4, 1) && !no_way.contains(' ');
        let text = if is_one_word { self.word()? } else { self.line()? };
        match least {
            None if text == no_way => return Ok(()),
            Some(_) if text == no_way => {
                return wrong(format!("found {}, but the level can be won", quoted(&text)));
            }
            Some(counts) if self.is_jury && text == counts.of(objective).to_string() => {
                return self.same_words(&counts.moves.to_string());
            }
            _ => {}
        }
        let route = match Route::parse_strictly(&text, 1, level.rules(), &self.budget) {
            Ok(route) if route.len() > MAX_MOVES => return too_long(),
            Ok(route) => route,
            Err(error) if error.stop().is_some() => return Err(error.into()),
            Err(error) => return malformed(error.message().into()),
        };
        let played = Play::new(level).follow(&route, &self.budget.left())?;
        if played.status == Status::Limit {
            return Err(Stop::LongMove.into());
        }
        match (played.reason, played.failed_at) {
            (Some(reason), Some(number)) => wrong(format!("move {number}: {reason}")),
            (Some(reason), None) => wrong(reason),
            (None, _) => match least {
                Some(least) => self.no_worse(played.counts.of(objective), least.of(objective)),
                None => wrong("the route wins, but not within the limit".into()),
            },
        }
    }

    fn path(&mut self, level: &Level, least: u64) -> Result<(), Halt> {
        let (objective, mut at) = (self.objective, self.cell()?);
        if !level.starts().contains(&at) {
            return wrong(format!("the path begins at {at}, which is not the start"));
        }
        let mut follower = PathFollower::new(level, objective);
        for _ in 0..=MAX_MOVES {
            // The cells may fit one game that is won and another that goes on.
            let spent = follower.least_cost(Status::Unfinished);
            if let Some(cost) = follower.least_cost(Status::Won)
                && (spent.is_none() || !self.is_at_cell()?)
            {
                return self.no_worse(cost, least);
            }
            // A move may cost nothing, so a path that has spent the least cost may still win.
            if spent > Some(least) || spent == Some(least) && !self.is_at_cell()? {
                return wrong(format!("the path has spent its {objective} at {at}, short of the goal"));
            }
            let to = self.cell()?;
            if !follower.step_to(to, &self.budget)? {
                let from =
                    if level.rules().movers() == 1 { format!("from {at}") } else { "any walker".into() };
                return wrong(format!("no move leads {from} to {to}"));
            }
            at = to;
        }
        too_long()
    }

    fn no_worse(&self, found: u64, least: u64) -> Result<(), Halt> {
        if found <= least {
            return Ok(());
        }
        wrong(match self.objective {
            Objective::Cost => format!("the route wins at a cost of {found}, but {least} will do"),
            objective => format!("the route wins with {found} {objective}, but {least} will do"),
        })
    }

    fn cell(&mut self) -> Result<Position, Halt> {
        let word = self.word()?;
        match parse_cell(&word) {
            Some(cell) => Ok(cell),
            None => malformed(format!("expected a cell such as (1,2), found {}", quoted(&word))),
        }
    }

    /// Whether the next word is a cell. That word is left to be read.
    fn is_at_cell(&mut self) -> Result<bool, Halt> {
        let word = self.read(|byte| byte.is_ascii_whitespace())?;
        Ok(parse_cell(self.unread.insert(word)).is_some())
    }

    fn word(&mut self) -> Result<String, Halt> {
        self.read(|byte| byte.is_ascii_whitespace()).and_then(not_the_end)
    }

    fn line(&mut self) -> Result<String, Halt> {
        self.read(|byte| matches!(byte, b'\n' | b'\r')).and_then(not_the_end)
    }

    /// The text from after the next space up to a byte that `ends` it; empty at the end of the output.
    fn read(&mut self, ends: impl Fn(u8) -> bool) -> Result<String, Halt> {
        if let Some(word) = self.unread.take() {
            return Ok(word);
        }
        let mut text = Vec::new();
        for (count, byte) in self.output.by_ref().bytes().enumerate() {
            self.budget.work(1)?;
            match byte.map_err(|error| Error::io("read the output", &error))? {
                _ if count > MAX_BYTES => {
                    return malformed("the output is far longer than any answer".into());
                }
                byte if text.is_empty() && byte.is_ascii_whitespace() => {}
                byte if ends(byte) => break,
                byte if text.len() < 64 => text.push(byte),
                byte => self.budget.push(&mut text, byte)?,
            }
        }
        text.truncate(text.trim_ascii_end().len());
        // What is not text is no answer, and only its start is quoted.
        Ok(String::from_utf8(text).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).into_owned() + "\u{fffd}"
        }))
    }
}

/// A cell written as `(1,2)`.
fn parse_cell(word: &str) -> Option<Position> {
    word.strip_prefix('(')?.strip_suffix(')')?.replace(',', ":").parse().ok()
}

fn not_the_end(text: String) -> Result<String, Halt> {
    if text.is_empty() { malformed("the output ends before this answer does".into()) } else { Ok(text) }
}
