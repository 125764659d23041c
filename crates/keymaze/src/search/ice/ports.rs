//! The moves that do more than cross bare ice to a wall, and the pickups and exits that they pass.
//!
//! A *port* is a way to pass over a pickup or an exit: its cell and the heading there. The rest of a
//! move after a port is the same wherever the move began, so each port is followed once.

use rustc_hash::FxHashMap;

use crate::level::{Direction, Held, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Progress, Tally, Walker, ignore_events};
use crate::space::Slider;

/// Where a move that loses ends: a spot on the frame.
pub(super) const LOST: Spot = 0;

pub(super) struct Port {
    pub spot: Spot,
    /// The next port that the same move passes.
    pub next: Option<usize>,
    /// Where the move ends.
    pub end: Spot,
}

/// The end of a move.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub at: Spot,
    /// The walker's last heading, unless the move has passed a port.
    pub heading: Option<Direction>,
}

pub(super) struct Ports<'a> {
    game: Game<'a>,
    pub slider: Slider<'a, Held>,
    known: FxHashMap<(Spot, Option<Direction>), usize>,
    pub list: Vec<Port>,
}

impl<'a> Ports<'a> {
    /// With ports on the sorted spots `marked`.
    pub fn new(game: Game<'a>, marked: Vec<Spot>, budget: &'a Budget) -> Result<Self, Stop> {
        let game = game.without_goal();
        Ok(Ports {
            game,
            slider: Slider::new(game, marked, budget)?,
            known: FxHashMap::default(),
            list: Vec::new(),
        })
    }

    /// Where a move ends, and the first port that it passes.
    #[inline(always)]
    pub fn follow(&mut self, at: Spot, direction: Direction) -> Result<(Rest, Option<usize>), Stop> {
        let mut walker = Walker { at, heading: direction, facts: 0 };
        let mut tally = Tally::default();
        let progress = self.slider.leg(&mut walker, &mut tally)?;
        if progress != Progress::Sliding {
            return Ok((
                Rest { at: self.end_of(walker, progress, tally), heading: Some(walker.heading) },
                None,
            ));
        }
        let first_port = self.port_ahead(walker)?;
        Ok((Rest { at: self.list[first_port].end, heading: None }, Some(first_port)))
    }

    #[inline(always)]
    fn end_of(&self, mut walker: Walker<Held>, progress: Progress, tally: Tally) -> Spot {
        let outcome = self.game.conclude(&mut walker, progress, tally, ignore_events);
        if matches!(outcome.end, End::Lost(_)) { LOST } else { walker.at }
    }

    /// The port of the marked cell that `walker` faces. New ports are followed to the end of their move.
    #[cold]
    fn port_ahead(&mut self, mut walker: Walker<Held>) -> Result<usize, Stop> {
        let (first_new, mut tally) = (self.list.len(), Tally::default());
        let (known, end) = loop {
            let progress = self.game.advance(&mut walker, &mut tally, ignore_events);
            let heading = (progress == Progress::Sliding).then_some(walker.heading);
            let index = *self.known.entry((walker.at, heading)).or_insert(self.list.len());
            // Meeting a port of this same move again means that it never ends: its end is still `LOST`.
            if let Some(port) = self.list.get(index) {
                break (Some(index), port.end);
            }
            self.list.push(Port { spot: walker.at, next: Some(index + 1), end: LOST });
            // What is held changes no move. Without it, moves share their checkpoints.
            walker.facts = 0;
            let progress =
                if heading.is_some() { self.slider.leg(&mut walker, &mut tally)? } else { progress };
            if progress != Progress::Sliding {
                break (None, self.end_of(walker, progress, tally));
            }
        };
        let new = &mut self.list[first_new..];
        new.iter_mut().for_each(|port| port.end = end);
        match new.last_mut() {
            Some(last) => last.next = known,
            None => return Ok(known.unwrap_or(first_new)),
        }
        Ok(first_new)
    }
}
