//! Moves between zones, and the restrictions that a question puts on them.

use crate::level::{Held, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Game};
use crate::state::{NarrowPacker, PackedMoves, State, Step, Successors, Trips, Zones, every_thing};

/// Which routes a search is about. The default allows all.
#[derive(Clone, Copy, Default)]
pub(super) struct Restrictions<'r> {
    /// Things that no move may take.
    pub avoided: Held,
    /// A thing that the goal needs, and that a move may take only if no other such thing is then left.
    pub taken_last: Held,
    /// The sorted spots of tiles that no move may use.
    pub unused: &'r [Spot],
    /// Whether play goes on where it would have been won.
    pub ignores_goal: bool,
}

/// Where a move leads.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Rest(State),
    Won,
    /// It loses, is illegal, or breaks a restriction.
    Nowhere,
}

pub(super) struct ZoneMoves<'a> {
    pub game: Game<'a>,
    pub budget: &'a Budget,
    pub zones: Zones<'a>,
    pub trips: Trips,
    without_goal: PackedMoves<'a, NarrowPacker>,
}

impl<'a> ZoneMoves<'a> {
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(ZoneMoves {
            game,
            budget,
            zones: Zones::new(game, budget)?,
            trips: Trips::new(game.grid.bytes().len()),
            without_goal: PackedMoves::new(
                game.without_goal(),
                NarrowPacker::new(&every_thing(&game)),
                budget,
            )?,
        })
    }

    pub fn start(&self) -> State {
        State { at: self.game.start(), facts: 0 }
    }

    /// Makes `step` with `facts`. Any listener hears of each listed tile that it enters.
    #[inline(always)]
    pub fn follow(
        &mut self,
        facts: Held,
        step: Step,
        restrictions: &Restrictions<'_>,
        mut on_entering: Option<&mut dyn FnMut(Spot)>,
    ) -> Result<Arrival, Stop> {
        let (at, direction) = match step {
            Step::Cross(crossing) => self.zones.crossing(crossing),
            Step::To(at) => return Ok(Arrival::Rest(State { at, facts })),
            Step::Nowhere => return Ok(Arrival::Nowhere),
        };
        let moves = if restrictions.ignores_goal { &mut self.without_goal } else { &mut self.zones.moves };
        let mut is_barred = false;
        let (outcome, to) = if on_entering.is_none() && restrictions.unused.is_empty() {
            moves.play(State { at, facts }, direction)?
        } else {
            moves.play_watched(State { at, facts }, direction, &mut |event| {
                if let (Event::Entering { spot, .. }, Some(listener)) = (event, &mut on_entering) {
                    listener(spot);
                }
                is_barred |=
                    event.tile_used().is_some_and(|spot| restrictions.unused.binary_search(&spot).is_ok());
            })?
        };
        let taken = to.facts & !facts;
        is_barred |= taken & restrictions.avoided != 0;
        is_barred |=
            taken & restrictions.taken_last != 0 && self.game.things.required.as_held() & !to.facts != 0;
        Ok(match outcome.end {
            End::Rest if !is_barred => Arrival::Rest(to),
            End::Won if !is_barred => Arrival::Won,
            _ => Arrival::Nowhere,
        })
    }
}
