//! Routes, and how they are written.

use std::fmt;

use super::loose_route;
use crate::error::Error;
use crate::level::{Direction, Level, Rules};
use crate::limits::{Budget, Limits};
use crate::run_length::{self, is_move};

/// One move: who goes, and which way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The walker, from 0 in the reading order of the starts.
    pub walker: u8,
    /// The direction chosen.
    pub direction: Direction,
}

impl Move {
    /// A move by the given walker, counted from 0.
    pub fn new(walker: u8, direction: Direction) -> Self {
        Move { walker, direction }
    }

    /// The move as a route under these rules spells it: `R`, `DL` or `2:U`.
    pub fn text(self, rules: &Rules) -> String {
        Route::new(vec![self], rules).to_string()
    }

    /// The move with this index among [`Rules::actions`], under rules with so many `directions`.
    #[inline]
    pub(crate) fn of_action(action: usize, directions: u8) -> Move {
        let directions = usize::from(directions).clamp(1, Direction::ALL.len());
        Move::new((action / directions) as u8, Direction::ALL[action % directions])
    }

    /// Whether `level` has this walker and this direction.
    #[inline(always)]
    pub(super) fn exists_in(self, level: &Level) -> bool {
        usize::from(self.walker) < level.starts.len() && (self.direction as u8) < level.rules().directions
    }
}

impl Rules {
    /// Every move that a player may try, walker by walker. A move's index here is its *action*.
    ///
    /// ```
    /// use keymaze::{Direction, Rules};
    ///
    /// assert_eq!(Rules::default().actions().nth(2), Some(Direction::Left.into()));
    /// ```
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        let directions = self.directions;
        let actions = 0..self.walkers.saturating_mul(directions.min(8));
        actions.map(move |action| Move::of_action(action.into(), directions))
    }
}

/// A move by the first walker.
impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Move::new(0, direction)
    }
}

/// A list of moves. It displays as `RRLD`; with 8 directions as `DR DR D`; with several walkers as `1:U 3:L`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    moves: Vec<Move>,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Notation {
    Letters,
    Words,
    Walkers,
}

impl Notation {
    fn of(rules: &Rules) -> Notation {
        match (rules.walkers, rules.directions) {
            (1, 4) => Notation::Letters,
            (1, _) => Notation::Words,
            _ => Notation::Walkers,
        }
    }
}

impl Route {
    /// A route of these moves, written as suits a level with these rules.
    pub fn new(moves: Vec<Move>, rules: &Rules) -> Self {
        Route { moves, notation: Notation::of(rules) }
    }

    /// Reads a route for a level with these rules: as it displays, in either letter case, or as people and
    /// language models write one.
    ///
    /// ```
    /// use keymaze::{Route, Rules};
    ///
    /// for text in ["RRU", "right, right, up", "['R', 'R', 'U']", "R -> R -> U", "→→↑", "R2 U", "2R U"] {
    ///     assert_eq!(Route::parse(text, &Rules::default())?.to_string(), "RRU");
    /// }
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    ///
    /// # Errors
    /// Where the text holds anything but moves, counts and punctuation, or could mean two routes.
    pub fn parse(text: &str, rules: &Rules) -> Result<Route, Error> {
        Route::parse_within(text, 1, rules, &Budget::new(&Limits::default()))
    }

    pub(crate) fn parse_within(
        text: &str,
        first_line: usize,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<Route, Error> {
        match budget.scoped(|| Route::parse_strictly(text, first_line, rules, budget)) {
            Err(error) if error.stop().is_none() => {
                let written_out = is_run_length_lurd(text)
                    .then(|| run_length::expand(text, run_length::MAX_MOVES))
                    .flatten();
                let text = written_out.as_deref().unwrap_or(text);
                Ok(Route::new(loose_route::read(text, first_line, rules, budget)?, rules))
            }
            strict => strict,
        }
    }

    /// Reads only what a route displays as, in either letter case, with any spaces and commas between moves.
    pub(crate) fn parse_strictly(
        text: &str,
        first_line: usize,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<Route, Error> {
        let mut route = Route::new(Vec::new(), rules);
        let mut offset = 0;
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == '\u{feff}';
        while let Some(gap) = text[offset..].find(|c| !is_gap(c)) {
            offset += gap;
            let rest = &text[offset..];
            let word = match route.notation {
                Notation::Letters => &rest[..rest.ceil_char_boundary(1)],
                _ => rest.split(is_gap).next().unwrap_or(rest),
            };
            let Some(next) = parse_move(word, route.notation, rules) else {
                return Err(not_a_move(word, rules).at_offset(text, first_line, offset));
            };
            budget.work(1)?;
            budget.push(&mut route.moves, next)?;
            offset += word.len();
        }
        Ok(route)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether it has no moves.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }
}

/// Whether it is a route as Sokoban's programs shorten it, with each count before its move or its group. Only their
/// notation has groups, or mixes small letters and capitals.
fn is_run_length_lurd(text: &str) -> bool {
    let counted = || text.split(|c: char| c.is_ascii_digit()).skip(1).filter(|rest| !rest.is_empty());
    let has_both_cases = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    text.chars().all(|c| is_move(c) || c.is_ascii_digit() || c.is_whitespace() || "()".contains(c))
        && counted().all(|rest| rest.starts_with(|c| is_move(c) || c == '('))
        && (has_both_cases || counted().any(|rest| rest.starts_with('(')))
}

fn parse_move(word: &str, notation: Notation, rules: &Rules) -> Option<Move> {
    let (walker, letters) = match notation {
        Notation::Walkers => {
            let (number, letters) = word.split_once(':')?;
            (number.parse::<u8>().ok()?.checked_sub(1).filter(|&walker| walker < rules.walkers)?, letters)
        }
        _ => (0, word),
    };
    let direction = Direction::ALL.into_iter().find(|way| way.letters().eq_ignore_ascii_case(letters))?;
    (direction.is_straight() || rules.directions == 8).then_some(Move { walker, direction })
}

pub(super) fn not_a_move(word: &str, rules: &Rules) -> Error {
    let expected = match Notation::of(rules) {
        Notation::Letters => "U, D, L or R".into(),
        Notation::Words => "U, D, L, R, UL, UR, DL or DR, with spaces between moves".into(),
        Notation::Walkers => {
            format!("a walker from 1 to {} and its direction, as in `1:U 2:L`", rules.walkers)
        }
    };
    Error::new(format!("`{}` is not a move: expected {expected}", &word[..word.floor_char_boundary(20)]))
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.moves.len());
        for step in &self.moves {
            if self.notation != Notation::Letters && !text.is_empty() {
                text.push(' ');
            }
            if self.notation == Notation::Walkers {
                text += &format!("{}:", u16::from(step.walker) + 1);
            }
            text.push_str(step.direction.letters());
        }
        out.write_str(&text)
    }
}
