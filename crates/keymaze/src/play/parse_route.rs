//! Reading routes: strictly as they display, or else [loosely](super::loose_route).

use super::loose_route;
use super::route::{Move, Notation, Route, not_a_move};
use crate::error::Error;
use crate::level::{Direction, Rules};
use crate::limits::{Budget, Limits};
use crate::run_length::{self, is_move};

impl Route {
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
        let (mut moves, notation) = (Vec::new(), Notation::of(rules));
        let mut offset = 0;
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == '\u{feff}';
        while let Some(gap) = text[offset..].find(|c| !is_gap(c)) {
            offset += gap;
            let rest = &text[offset..];
            let word = match notation {
                Notation::Letters => &rest[..rest.ceil_char_boundary(1)],
                _ => rest.split(is_gap).next().unwrap_or(rest),
            };
            let Some(next) = parse_move(word, notation, rules) else {
                return Err(not_a_move(word, rules).at_offset(text, first_line, offset));
            };
            budget.work(1)?;
            budget.push(&mut moves, next)?;
            offset += word.len();
        }
        Ok(Route::new(moves, rules))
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
