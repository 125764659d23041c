//! Which moves of a route are worth a number. The line alone shows a plain walk over floor.

use rustc_hash::FxHashSet;

use crate::level::{Level, Spot};
use crate::play::{Event, Move, Play, Route, Status};

/// What one move has done.
#[derive(Default)]
struct Effects {
    cells: usize,
    was_stopped: bool,
    has_pushed: bool,
    /// Whether it has flipped a switch, jumped, or taken or opened a thing for the first time.
    has_used_tile: bool,
}

impl Effects {
    fn note(&mut self, event: Event, used: &mut FxHashSet<Spot>) {
        match event {
            Event::Entering { .. } => self.cells += 1,
            Event::Blocked(_) | Event::Walled | Event::Trapped => self.was_stopped = true,
            Event::BlockMoved { .. } => self.has_pushed = true,
            Event::Took(spot) | Event::Passed(spot) => self.has_used_tile |= used.insert(spot),
            Event::Flipped(_) | Event::Teleported { .. } => self.has_used_tile = true,
        }
    }

    fn are_worth_a_number(&self, own: Move, next: Option<Move>) -> bool {
        let Some(next) = next.filter(|next| next.walker == own.walker) else { return true };
        let is_plain_step = self.cells == 1 && !self.was_stopped;
        let ends_push = self.has_pushed && next != own;
        !is_plain_step || self.has_used_tile || ends_push || next.direction == own.direction.opposite()
    }
}

/// The numbers, from 1 and in order, of the moves that slide, kick, end a push, use a tile, come before a turn back,
/// or are a walker's last in a row. `route` must be known to be short enough to draw.
pub fn numbered_moves(level: &Level, route: &Route) -> Vec<usize> {
    let (mut play, moves) = (Play::new(level), route.moves());
    let mut used = FxHashSet::default();
    let mut numbers = Vec::new();
    for (index, &own) in moves.iter().enumerate() {
        let mut effects = Effects::default();
        let status = play.step_watched(own, |event, _| effects.note(event, &mut used));
        if status == Status::Won || effects.are_worth_a_number(own, moves.get(index + 1).copied()) {
            numbers.push(index + 1);
        }
        if status != Status::Unfinished {
            break;
        }
    }
    numbers
}
