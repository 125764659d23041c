//! Sokoban to order: carve a [`Cave`], play backwards in it by [`pulls`], and have the ordinary solver give the true
//! figures. Where a few new caves fall short, the best of them is changed a tile at a time.

use super::canvas::Canvas;
use super::cave::Cave;
use super::proof;
use super::pulls::{self, Beam, Start};
use super::request::Request;
use crate::error::Error;
use crate::level::{Grid, Kind, Level, Objective, Range, Tile};
use crate::limits::{Budget, Stop};
use crate::rng::Rng;
use crate::search::best_within;

/// Of each round of steps, the first few carve new caves, and the others change the best one.
const STEPS_PER_ROUND: u64 = 250;
const NEW_CAVES_PER_ROUND: u64 = 6;

/// The beam doubles after so many steps, from its first width to its greatest. A wide one reaches more pushes.
const STEPS_PER_WIDTH: u64 = 16;
const FIRST_WIDTH: usize = 6;
const MAX_DOUBLINGS: u64 = 5;

/// The work, a fraction of a second of it, after which a level counts as too hard to prove.
const PROOF_EFFORT: usize = 1 << 21;

/// The fewest pushes and the fewest moves of a level, each 0 where it is of no interest.
#[derive(Clone, Copy, Default)]
struct Length {
    pushes: u64,
    moves: u64,
}

impl Length {
    /// Each level draws its own aim, so that a series covers the ranges that are asked for.
    fn aim(request: &Request, rng: &mut Rng) -> Length {
        let usual = usual_pushes(request);
        let mut draw = |Range { min, max }: Range, usual: u64| {
            let least = if min > 1 { min } else { (usual.min(max) / 2).max(1) };
            let greatest = max.min(least.saturating_add(least / 2).max(usual));
            least + rng.below((greatest - least).min(1 << 16) as usize + 1) as u64
        };
        Length {
            pushes: request.pushes.map_or(0, |range| draw(range, usual)),
            moves: request.moves.map_or(0, |range| draw(range, 3 * usual)),
        }
        // A level mostly comes out a little longer than its aim.
        .lowered(request)
    }

    /// A little nearer to the least that the request allows.
    fn lowered(self, request: &Request) -> Length {
        let lower = |aim: u64, range: Option<Range>| {
            range.map_or(0, |range| (aim - aim.div_ceil(16)).max(range.min).max(1))
        };
        Length { pushes: lower(self.pushes, request.pushes), moves: lower(self.moves, request.moves) }
    }

    /// What is lacking of the `aim`, with a push worth three moves.
    fn shortfall(self, aim: Length) -> u64 {
        aim.pushes
            .saturating_sub(self.pushes)
            .saturating_mul(3)
            .saturating_add(aim.moves.saturating_sub(self.moves))
    }
}

/// About as many as Boxoban has for its size.
fn usual_pushes(request: &Request) -> u64 {
    (request.blocks * (request.width + request.height)).div_ceil(6) as u64
}

/// Leaves a level that it has proved in `found`. Gives how close it came, for the caller to report where there is none.
pub(super) fn search(
    request: &Request,
    rng: &mut Rng,
    budget: &Budget,
    found: &mut Option<Level>,
) -> Result<String, Error> {
    let (canvas, mut aim) = (&Canvas::new(request)?, Length::aim(request, rng));
    let (mut best, mut closest): (Option<(Cave, Length)>, Length) = (None, Length::default());
    let mut most_floor = usize::MAX;
    for step in 0..request.steps() {
        budget.work(16 * canvas.tiles.len())?;
        if step > 0 && step.is_multiple_of(STEPS_PER_WIDTH) {
            aim = aim.lowered(request);
        }
        best.take_if(|_| step.is_multiple_of(STEPS_PER_ROUND));
        let cave = match best.as_ref().filter(|_| step % STEPS_PER_ROUND >= NEW_CAVES_PER_ROUND) {
            Some((cave, _)) => cave.changed(canvas, rng),
            None => Cave::new(request, canvas, most_floor, rng),
        };
        let Some(cave) = cave else { continue };
        let starts = pulls::starts(&cave, canvas.width, beam(request, aim, step), rng, budget)?;
        let (level, length) = match longest_allowed(request, &cave, &starts, aim, budget) {
            Ok(Some(longest)) => longest,
            Ok(None) => continue,
            // It is too hard to prove. A tighter room has far fewer states.
            Err(error) if error.stop() == Some(Stop::Effort) => {
                (best, most_floor) = (None, cave.floor_count() * 7 / 8);
                continue;
            }
            Err(error) => return Err(error),
        };
        if length.shortfall(aim) == 0 {
            *found = Some(level);
            break;
        }
        closest = std::cmp::min_by_key(closest, length, |length| length.shortfall(aim));
        if best.as_ref().is_none_or(|(_, before)| length.shortfall(aim) <= before.shortfall(aim)) {
            best = Some((cave, length));
        }
    }
    let figures =
        [(closest.pushes, "pushes"), (closest.moves, "moves")].into_iter().filter(|&(count, _)| count > 0);
    Ok(match Vec::from_iter(figures.map(|(count, unit)| format!("{count} {unit}"))).join(" and ") {
        figures if figures.is_empty() => format!("in {} steps no room had a level at all", request.steps()),
        figures => format!("the closest in {} steps took {figures}", request.steps()),
    })
}

fn beam(request: &Request, aim: Length, step: u64) -> Beam {
    let pulls = match aim.pushes.max(aim.moves.div_ceil(2)) {
        0 => usual_pushes(request),
        // Some pulls turn out to be needless.
        least => least.saturating_add(least / 6).min(1 << 12),
    };
    // Each block that starts off its target is allowed a pull, and two of the pushes and moves that may be needed.
    let blocks_moved =
        request.pushes.iter().chain(&request.moves).map(|range| range.max / 2).fold(pulls, u64::min);
    Beam {
        width: FIRST_WIDTH << (step / STEPS_PER_WIDTH).min(MAX_DOUBLINGS),
        pulls,
        // Blocks start off the targets, unless the level is to be too short for that, or no round has managed it.
        most_placed: request
            .blocks
            .saturating_sub(blocks_moved as usize)
            .max((step / STEPS_PER_ROUND) as usize),
    }
}

/// The level of the last start that is not too long for the request, as far as bisection finds it.
fn longest_allowed(
    request: &Request,
    cave: &Cave,
    starts: &[Start],
    aim: Length,
    budget: &Budget,
) -> Result<Option<(Level, Length)>, Error> {
    let (mut untried, mut index, mut longest) = (0..starts.len(), starts.len().wrapping_sub(1), None);
    while !untried.is_empty() {
        match measure(request, level(request, cave, &starts[index])?, aim, &budget.with_effort(PROOF_EFFORT))?
        {
            Some((level, length)) if length.shortfall(aim) == 0 => return Ok(Some((level, length))),
            Some(short) => (untried.start, longest) = (index + 1, Some(short)),
            None => untried.end = index,
        }
        index = untried.start.midpoint(untried.end);
    }
    Ok(longest)
}

/// The level with its figures noted, unless it is too long for the request. Par is left out where the pushes fall short.
fn measure(
    request: &Request,
    mut level: Level,
    aim: Length,
    budget: &Budget,
) -> Result<Option<(Level, Length)>, Error> {
    let mut length = Length::default();
    if let Some(range) = request.pushes {
        let Some(pushes) = proof::fewest_pushes(&level, budget)?.filter(|&pushes| pushes <= range.max) else {
            return Ok(None);
        };
        (length.pushes, level.notes_mut().expect.pushes) = (pushes, Some(Range::exactly(pushes)));
        if pushes < aim.pushes {
            return Ok(Some((level, length)));
        }
    }
    let best = best_within(&level, Objective::Moves, budget)?.map(|best| best.route);
    let allowed = 1..=request.moves.map_or(u64::MAX, |range| range.max);
    let Some(best) = best.filter(|best| allowed.contains(&(best.len() as u64))) else { return Ok(None) };
    Ok(Some((proof::with_solution(level, &best), Length { moves: best.len() as u64, ..length })))
}

fn level(request: &Request, cave: &Cave, start: &Start) -> Result<Level, Error> {
    let tile = |cell: usize| match (cave.targets.contains(&cell), start.blocks.contains(&cell)) {
        (true, block) => Tile { block, ..Tile::new(Kind::Target) },
        (false, true) => Tile::new(Kind::Block),
        _ if start.walker == cell => Tile::new(Kind::Start),
        _ if cave.exit == Some(cell) => Tile::new(Kind::Exit),
        _ => Tile::new(if cave.is_floor[cell] { Kind::Ground } else { Kind::Wall }),
    };
    let (width, tiles) = (request.width, Vec::from_iter((0..cave.is_floor.len()).map(tile)));
    Level::new(
        Grid::from_tiles(width, request.height, |at| &tiles[at.row * width + at.column])?,
        request.rules,
    )
}
