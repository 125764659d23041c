//! Routes as people and language models write them: in words or arrows, in brackets, with counts.
//!
//! A text that could mean two routes is refused.

mod tokens;

use std::cmp::Ordering;

use self::tokens::{Gap, Meaning, Token, Tokens};
use super::route::{Move, not_a_move};
use crate::error::Error;
use crate::level::{Direction, Rules};
use crate::limits::Budget;

/// The most moves that the counts of one route may add up to.
const MAX_COUNTED_MOVES: u64 = 1 << 20;

pub(super) fn read(
    text: &str,
    first_line: usize,
    rules: &Rules,
    budget: &Budget,
) -> Result<Vec<Move>, Error> {
    let source = Source { text, first_line, rules };
    let mut tokens = Vec::new();
    for token in Tokens::new(text, rules) {
        budget.work(16)?;
        budget.push(&mut tokens, token.map_err(|offset| source.not_a_move(offset))?)?;
    }
    source.drop_arrows_between_words(&mut tokens)?;
    let counts = source.counts(&tokens, budget)?;
    let mut moves = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let walker = index.checked_sub(1).and_then(|before| tokens[before].walker());
        match (token.direction(), walker) {
            (Some(direction), _) if walker.is_some() || rules.movers() == 1 => {
                budget.reserve(&mut moves, counts[index] as usize)?;
                moves.extend(std::iter::repeat_n(
                    Move::new(walker.unwrap_or(0), direction),
                    counts[index] as usize,
                ));
            }
            (None, None) if token.walker().is_none() || index + 1 < tokens.len() => {}
            _ => return Err(source.not_a_move(token.offset)),
        }
    }
    Ok(moves)
}

impl Token {
    fn direction(&self) -> Option<Direction> {
        match self.meaning {
            Meaning::Word(direction) | Meaning::Arrow(direction) => Some(direction),
            _ => None,
        }
    }

    fn walker(&self) -> Option<u8> {
        if let Meaning::Walker(walker) = self.meaning { Some(walker) } else { None }
    }
}

/// The side of a count on which its move stands.
#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

struct Source<'a> {
    text: &'a str,
    first_line: usize,
    rules: &'a Rules,
}

impl Source<'_> {
    /// In `R → U` the arrow is punctuation, and in `→ ↑` a move.
    fn drop_arrows_between_words(&self, tokens: &mut Vec<Token>) -> Result<(), Error> {
        if !tokens.iter().any(|token| matches!(token.meaning, Meaning::Word(_))) {
            return Ok(());
        }
        let is_arrow = |token: &Token| matches!(token.meaning, Meaning::Arrow(_));
        for index in 0..tokens.len() {
            if !is_arrow(&tokens[index]) {
                continue;
            }
            let joins = tokens[index].meaning == Meaning::Arrow(Direction::Right)
                && index > 0
                && tokens.get(index + 1).is_some_and(|next| !is_arrow(next));
            if !joins {
                return Err(self
                    .not_a_move(tokens[index].offset)
                    .with_help("write every move in letters, or every move as an arrow"));
            }
            tokens[index + 1].gap_before = Gap::Punctuation;
        }
        tokens.retain(|token| !is_arrow(token));
        Ok(())
    }

    /// For each token, how often it is played if it is a move.
    fn counts(&self, tokens: &[Token], budget: &Budget) -> Result<Vec<u32>, Error> {
        let (mut counts, mut is_counted) =
            (budget.filled(1, tokens.len())?, budget.filled(false, tokens.len())?);
        let is_number =
            |token: Option<&Token>| matches!(token.map(|token| token.meaning), Some(Meaning::Number(_)));
        // `3R2U` and `R3U2` show their habit at one end. `R3U2L` does not.
        let habit = match (is_number(tokens.first()), is_number(tokens.last())) {
            (true, false) => Some(Side::After),
            (false, true) => Some(Side::Before),
            _ => None,
        };
        let mut total = 0u64;
        for (index, token) in tokens.iter().enumerate() {
            match token.meaning {
                Meaning::Times if !is_number(tokens.get(index + 1)) && !is_number(tokens[..index].last()) => {
                    return Err(self.not_a_move(token.offset));
                }
                Meaning::Number(count) => {
                    let repeated =
                        repeated_move(tokens, index, habit).filter(|&repeated| !is_counted[repeated]);
                    let Some(repeated) = repeated.filter(|_| count > 0) else {
                        return Err(self.unclear_count(token));
                    };
                    total = total.saturating_add(count);
                    if total > MAX_COUNTED_MOVES {
                        let message = "the counts are past the limit of 1,048,576 moves in all";
                        let error = Error::too_large(message).with_help("write the moves out");
                        return Err(error.at_offset(self.text, self.first_line, token.offset));
                    }
                    (counts[repeated], is_counted[repeated]) = (count as u32, true);
                }
                _ => {}
            }
        }
        Ok(counts)
    }

    fn unclear_count(&self, count: &Token) -> Error {
        Error::new("expected a count of 1 or more that belongs to exactly one move")
            .with_help("put each count right after its move, with a space before the next, as in `R3 U L2`")
            .at_offset(self.text, self.first_line, count.offset)
    }

    /// Quotes the whole word that has this offset, unless only one of its letters is amiss.
    fn not_a_move(&self, offset: usize) -> Error {
        let is_letter = |c: char| c.is_alphanumeric() || c == ':';
        let (before, after) = self.text.split_at(offset);
        let (start, end) =
            (before.trim_end_matches(is_letter).len(), after.find(|c| !is_letter(c)).unwrap_or(after.len()));
        let word = &self.text[start..offset + end];
        let is_run_of_moves = (self.rules.movers(), self.rules.directions) == (1, 4)
            && word.chars().filter(|&c| !"UDLRudlr".contains(c)).nth(1).is_none();
        let (word, offset) = if end == 0 || is_run_of_moves {
            (&after[..after.ceil_char_boundary(1)], offset)
        } else {
            (word, start)
        };
        not_a_move(word, self.rules).at_offset(self.text, self.first_line, offset)
    }
}

/// The index of the move that the number with this index counts, where that is beyond doubt.
fn repeated_move(tokens: &[Token], number: usize, habit: Option<Side>) -> Option<usize> {
    // These take any index, so that they can be asked about the places beyond both ends.
    let is_times = |index: usize| tokens.get(index).is_some_and(|token| token.meaning == Meaning::Times);
    let is_move = |index: usize| tokens.get(index).is_some_and(|token| token.direction().is_some());
    let gap_before = |index: usize| {
        tokens.get(index).filter(|_| index > 0).map_or(Gap::Punctuation, |token| token.gap_before)
    };
    let is_run = |first: usize| is_move(first) && is_move(first + 1) && gap_before(first + 1) == Gap::Nothing;

    let (times_before, times_after) = (is_times(number.wrapping_sub(1)), is_times(number + 1));
    let side = match (times_before, times_after, gap_before(number).cmp(&gap_before(number + 1))) {
        (true, true, _) => None,
        (true, false, _) | (false, false, Ordering::Less) => Some(Side::Before),
        (false, true, _) | (false, false, Ordering::Greater) => Some(Side::After),
        (false, false, Ordering::Equal) => habit,
    };
    let distance = 1 + usize::from(times_before || times_after);
    let (index, gap, is_in_run) = match side? {
        Side::Before => {
            let index = number.checked_sub(distance)?;
            (index, gap_before(index + 1), index > 0 && is_run(index - 1))
        }
        Side::After => (number + distance, gap_before(number + distance), is_run(number + distance)),
    };
    // In `RU3` the count is that of `U`. In `RU 3` or `RUx3`, it might be meant for both.
    let is_attached = gap == Gap::Nothing && distance == 1;
    (is_move(index) && (is_attached || gap < Gap::Punctuation && !is_in_run)).then_some(index)
}
