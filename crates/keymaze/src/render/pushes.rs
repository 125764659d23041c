//! What a route does to blocks: their tracks, its kicks, and where they are left.

use std::collections::BTreeSet;

use super::shapes::{Sink, placed, turned};
use super::tiles::WALKERS;
use crate::error::Error;
use crate::level::{Direction, Position};
use crate::play::Play;

const TRACK: &str =
    "fill='none' stroke='#8a5a1e' stroke-width='2' stroke-linecap='round' stroke-dasharray='.1 3.9'";

#[derive(Default)]
pub(super) struct Pushes {
    /// Each cell that a block crosses, with a side by which it comes or goes.
    tracks: BTreeSet<(Position, Direction)>,
    /// Each cell from which the walker kicks, with the direction.
    kicks: BTreeSet<(Position, Direction)>,
    /// The cells that have a block only at the end.
    ends: BTreeSet<Position>,
}

impl Pushes {
    /// A block's step. It has no new cell where it leaves the map.
    pub fn step(&mut self, from: Position, heading: Direction, to: Option<Position>) {
        self.tracks.insert((from, heading));
        self.tracks.extend(to.map(|to| (to, heading.opposite())));
    }

    pub fn kick(&mut self, from: Position, heading: Direction) {
        self.kicks.insert((from, heading));
    }

    /// Notes where the blocks stand once the route has been played.
    pub fn finish(&mut self, play: &Play<'_>) {
        let is_end = |&at: &Position| {
            [play.level().tile(at), play.tile(at)].map(|tile| tile.is_some_and(|tile| tile.has_block()))
                == [false, true]
        };
        self.ends = self.tracks.iter().map(|&(at, _)| at).filter(is_end).collect();
    }

    /// What goes under the objects.
    pub fn tracks(&self, sink: &mut Sink) -> Result<(), Error> {
        for &at in &self.ends {
            let outline = "<path d='M5 5h22v22H5z' fill='#d9a05b' fill-opacity='.45' stroke='#8a5a1e' \
                           stroke-width='1.2' stroke-dasharray='3.5 2'/>";
            sink(&placed(at, outline))?;
        }
        self.tracks.iter().try_for_each(|&(at, side)| {
            let (down, right) = side.offset();
            sink(&placed(at, &format!("<path d='M16 16l{} {}' {TRACK}/>", 17 * right, 17 * down)))
        })
    }

    /// What goes over them: a star between the walker and each block that it kicks.
    pub fn kicks(&self, sink: &mut Sink) -> Result<(), Error> {
        let star = format!(
            "<path d='M23 16l5-2-1-5 4 3 3-4v5l5 3-5 3v5l-3-4-4 3 1-5z' fill='#fff' stroke='{}' \
             stroke-width='1.4' stroke-linejoin='round'/>",
            WALKERS[0]
        );
        self.kicks.iter().try_for_each(|&(at, heading)| sink(&placed(at, &turned(&star, heading))))
    }
}
