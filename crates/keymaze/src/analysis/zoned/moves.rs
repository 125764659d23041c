//! Moves between zones, and the restrictions that a question puts on them.

use crate::graph::{Leg, Trips, Zones};
use crate::level::{Held, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Event, Game};
use crate::space::{LevelSpace, PackedState, Successor, every_thing};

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

pub(super) struct ZoneMoves<'a> {
    pub game: Game<'a>,
    pub budget: &'a Budget,
    pub zones: Zones<'a>,
    pub trips: Trips,
    /// Their packed facts are the things themselves.
    pub space: LevelSpace<'a>,
    without_goal: LevelSpace<'a>,
}

impl<'a> ZoneMoves<'a> {
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(ZoneMoves {
            game,
            budget,
            zones: Zones::new(game, budget)?,
            trips: Trips::default(),
            space: LevelSpace::new(game, every_thing(&game), budget)?,
            without_goal: LevelSpace::new(game.without_goal(), every_thing(&game), budget)?,
        })
    }

    pub fn start(&self) -> PackedState {
        PackedState { at: self.game.start(), facts: 0 }
    }

    /// Makes the move of `leg` with `facts`. One that breaks a restriction is illegal. Any listener hears of each listed tile that it enters.
    #[inline(always)]
    pub fn follow(
        &mut self,
        facts: Held,
        leg: Leg,
        restrictions: &Restrictions<'_>,
        mut on_entering: Option<&mut dyn FnMut(Spot)>,
    ) -> Result<Successor<PackedState>, Stop> {
        let (at, direction) = match leg {
            Leg::Port(port) => self.zones.move_to(port),
            Leg::To(at) => return Ok(Successor::State(PackedState { at, facts })),
            Leg::Nowhere => return Ok(Successor::Illegal),
        };
        let space = if restrictions.ignores_goal { &mut self.without_goal } else { &mut self.space };
        let mut is_barred = false;
        let (outcome, to) = if on_entering.is_none() && restrictions.unused.is_empty() {
            space.play(PackedState { at, facts }, direction.into())?
        } else {
            space.play_watched(PackedState { at, facts }, direction.into(), &mut |event| {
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
        if is_barred { Ok(Successor::Illegal) } else { Successor::of_move(outcome.end, to) }
    }
}
