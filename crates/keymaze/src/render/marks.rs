//! What a picture points out: where play can go, the fatal moves, and single cells.

use super::shapes::{Sink, UNIT, disc, placed, turned};
use crate::analysis::{FatalMove, Reach};
use crate::error::Error;
use crate::level::Position;

const REACHED: &str = "#1c64d1";
const ALARM: &str = "#d9261c";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks<'a> {
    pub reach: Option<&'a Reach>,
    pub fatal_moves: &'a [FatalMove],
    pub rings: &'a [Position],
}

impl Marks<'_> {
    /// What lies on the ground.
    pub fn under_objects(&self, sink: &mut Sink) -> Result<(), Error> {
        let Some(reach) = self.reach else { return Ok(()) };
        for steps in reach.steps.chunks(256) {
            // Each step is drawn as two halves, so that one round the edge breaks there.
            let halves = steps.iter().flat_map(|&(from, way, to)| [(from, way), (to, way.opposite())]);
            let lines: String = halves
                .map(|(cell, way)| {
                    let ((down, right), half) = (way.offset(), UNIT / 2);
                    format!(
                        "M{} {}l{} {}",
                        cell.column * UNIT + half,
                        cell.row * UNIT + half,
                        right * half as isize,
                        down * half as isize
                    )
                })
                .collect();
            sink(&format!("<path fill='none' stroke='#7fa8e8' stroke-width='3' d='{lines}'/>"))?;
        }
        reach.rests.iter().try_for_each(|&stop| sink(&placed(stop, &disc(REACHED, 3.5))))
    }

    pub fn over_objects(&self, sink: &mut Sink) -> Result<(), Error> {
        for fatal in self.fatal_moves {
            let (fill, line) = if fatal.is_always_fatal { (ALARM, "#fff") } else { ("#fff", ALARM) };
            let arrow = format!(
                "<path fill='{fill}' stroke='{line}' stroke-width='1.5' stroke-linejoin='round' d='M26 9l11 7-11 7z'/>"
            );
            sink(&placed(fatal.from, &turned(&arrow, fatal.direction)))?;
        }
        let ring = |colour: &str, width: f64| {
            format!(
                "<rect width='32' height='32' rx='7' fill='none' stroke='{colour}' stroke-width='{width}'/>"
            )
        };
        self.rings.iter().try_for_each(|&cell| sink(&placed(cell, &(ring("#fff", 5.5) + &ring(ALARM, 3.0)))))
    }
}
