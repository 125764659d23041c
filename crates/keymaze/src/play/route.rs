//! Routes, and how they are written.

use std::fmt;

use crate::error::Error;
use crate::level::{Direction, Level, Rules};

/// One move: who goes, and which way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The walker, from 0 in the reading order of the starts. It is 0 in a tilt, which moves them all.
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

    /// Whether `level` has this walker and this direction.
    #[inline(always)]
    pub(super) fn exists_in(self, level: &Level) -> bool {
        self.walker < level.rules().movers() && (self.direction as u8) < level.rules().directions
    }
}

/// A move by the first walker.
impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Move::new(0, direction)
    }
}

/// A list of moves. It displays as `RRLD`; with 8 directions as `DR DR D`; with walkers that move one at a time as `1:U 3:L`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    moves: Vec<Move>,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    Letters,
    Words,
    Walkers,
}

impl Notation {
    pub fn of(rules: &Rules) -> Notation {
        match (rules.movers(), rules.directions) {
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
