//! A route as a line. It keeps to the right, and each further pass takes a lane of its own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::font::text;
use super::numbering::numbered_moves;
use super::pushes::Pushes;
use super::shapes::{Sink, UNIT, angle, placed};
use super::steps::count_steps;
use super::tiles::WALKERS;
use crate::error::Error;
use crate::level::{Cell, Direction, Edge, Kind, Level, Position, Spot};
use crate::limits::Budget;
use crate::play::{Board, Event, Game, Play, Route, Status};

/// How far to the right of the middle each pass in one direction runs.
const LANES: [f64; 3] = [3.5, 8.5, 13.0];

/// Where in a cell its first rests are numbered. A heat map takes the top for itself.
const CORNERS: [(f64, f64); 4] = [(25.5, 6.0), (25.5, 26.0), (6.5, 26.0), (6.5, 6.0)];

type Point = (f64, f64);

/// A place in half cells, and the way out of it.
type Step = ((isize, isize), Direction);

/// A straight stretch. Its ends are in half cells, since one that wraps ends on the map's rim.
#[derive(Clone, Copy)]
struct Run {
    walker: usize,
    from: (isize, isize),
    to: (isize, isize),
    heading: Direction,
    lane: usize,
    /// Whether it sets off from a mirror.
    is_reflected: bool,
}

/// The end of the move with this number, or where it failed.
struct Halt {
    walker: usize,
    at: Position,
    number: Option<usize>,
}

#[derive(Default)]
pub(super) struct Trail {
    runs: Vec<Run>,
    halts: Vec<Halt>,
    pushes: Pushes,
    free_lanes: FxHashMap<Step, usize>,
    /// The steps of the last run, whose lane may still change.
    last_steps: Vec<Step>,
}

impl Trail {
    pub fn new(level: &Level, route: &Route, budget: &Budget) -> Result<Trail, Error> {
        budget.charge(count_steps(level, route, budget)? * 4 * size_of::<Run>())?;
        let (mut trail, mut play) = (Trail::default(), Play::new(level));
        let (game, grid) = (Game::new(level), &level.grid);
        let numbered = numbered_moves(level, route);
        for (index, &next) in route.moves().iter().enumerate() {
            if next.walker >= level.rules().movers() {
                break;
            }
            // Each walker that has moved or kicked, with whether it has entered a cell.
            let mut movers = BTreeMap::new();
            let before = play.counts().cells;
            let status = play.step_watched(next, |event, board| match event {
                Event::Entering { spot, heading } => {
                    movers.insert(usize::from(board.moving), true);
                    trail.extend(level, board.moving.into(), board.at, heading, spot)
                }
                Event::BlockMoved { from, .. } => {
                    let to = game.ahead(from, board.heading);
                    let to = (grid.cell(to) != Cell::OUTSIDE).then(|| grid.position(to));
                    trail.pushes.step(grid.position(from), board.heading, to);
                    movers.entry(board.moving.into()).or_insert(false);
                }
                _ => {}
            });
            budget.work(level.starts.len() + (play.counts().cells - before) as usize)?;
            let (Board { at, heading, facts, .. }, positions) = (play.board(), play.positions());
            for (&walker, _) in movers.iter().filter(|&(_, &has_entered)| !has_entered) {
                trail.pushes.kick(positions[walker], next.direction);
            }
            if status == Status::Won && level.rules().edge == Edge::Exit && !game.goal_met(at, facts) {
                movers.insert(0, true);
                trail.extend(level, 0, at, heading, grid.stepped(at, heading, 1));
            }
            let failed = matches!(status, Status::Illegal | Status::Lost(_));
            let halt = |walker: usize| Halt {
                walker,
                at: positions[walker],
                number: (!failed).then_some(index + 1),
            };
            match status {
                Status::Illegal => trail.halts.push(halt(next.walker.into())),
                Status::Lost(_) => trail.halts.push(halt(play.last_mover.into())),
                _ if numbered.binary_search(&(index + 1)).is_ok() => {
                    trail.halts.extend(movers.into_keys().map(halt))
                }
                _ => {}
            }
            if failed {
                break;
            }
        }
        trail.pushes.finish(&play);
        Ok(trail)
    }

    /// Adds a step into the cell `entered`, which is one of the frame where the walker leaves the map.
    fn extend(&mut self, level: &Level, walker: usize, left: Spot, heading: Direction, entered: Spot) {
        let (grid, (down, right)) = (&level.grid, heading.offset());
        let middle = |spot: Spot| {
            let at = grid.position(spot);
            (2 * at.column as isize + 1, 2 * at.row as isize + 1)
        };
        let (from, is_reflected) = (middle(left), grid.cell(left).kind() == Kind::Mirror);
        let piece = Run { walker, from, to: (from.0 + right, from.1 + down), heading, lane: 0, is_reflected };
        if grid.cell(entered) == Cell::OUTSIDE {
            return self.add(piece);
        }
        let to = middle(entered);
        if grid.stepped(left, heading, 1) == entered {
            self.add(Run { to, ..piece });
        } else {
            self.add(piece);
            self.add(Run { from: (to.0 - right, to.1 - down), to, is_reflected: false, ..piece });
        }
    }

    /// Lengthens the last run by `piece`, or begins another. A run has one lane, free all along it.
    fn add(&mut self, piece: Run) {
        let step = (piece.from, piece.heading);
        let last = self.runs.last();
        if !last.is_some_and(|last| last.leads_to(&piece) && last.heading == piece.heading) {
            let next_lane = last.map_or(0, |last| last.lane + 1);
            self.free_lanes.extend(self.last_steps.drain(..).map(|step| (step, next_lane)));
            self.runs.push(piece);
        }
        if let Some(run) = self.runs.last_mut() {
            (run.to, run.lane) = (piece.to, run.lane.max(self.free_lanes.get(&step).copied().unwrap_or(0)));
        }
        self.last_steps.push(step);
    }

    pub fn lines(&self, sink: &mut Sink) -> Result<(), Error> {
        self.pushes.tracks(sink)?;
        for (index, run) in self.runs.iter().enumerate() {
            let before = self.runs[..index].last().filter(|before| before.leads_to(run));
            let after = self.runs.get(index + 1).filter(|after| run.leads_to(after));
            let (start, end) = (run.point(run.from, before), run.point(run.to, after));
            let link = after.map_or(end, |after| after.point(after.from, Some(run)));
            let colour = WALKERS[run.walker % WALKERS.len()];
            let mut line = format!(
                "<path d='M{:.1} {:.1}L{:.1} {:.1}L{:.1} {:.1}' fill='none' stroke='{colour}' stroke-width='2.2' \
                 stroke-linecap='round' stroke-linejoin='round'/>",
                start.0, start.1, end.0, end.1, link.0, link.1
            );
            // A mark on every other side of a cell that the line crosses, where no object hides it.
            let (halves, (down, right)) =
                (run.from.0.abs_diff(run.to.0).max(run.from.1.abs_diff(run.to.1)), run.heading.offset());
            let first = run.from.0 % 2 * (run.from.1 % 2);
            for half in (first..=halves as isize).step_by(4) {
                let (x, y) = run.point((run.from.0 + half * right, run.from.1 + half * down), None);
                line += &format!(
                    "<path transform='translate({x:.1} {y:.1}) rotate({})' d='M4 0l-8 4v-8z' fill='{colour}'/>",
                    angle(run.heading)
                );
            }
            sink(&line)?;
        }
        Ok(())
    }

    pub fn numbers(&self, has_heat: bool, sink: &mut Sink) -> Result<(), Error> {
        self.pushes.kicks(sink)?;
        let corners = if has_heat { &CORNERS[1..3] } else { &CORNERS[..] };
        let mut visits = FxHashMap::<Position, usize>::default();
        for halt in &self.halts {
            let Some(number) = halt.number else {
                let cross =
                    |style| format!("<path d='M9 9l14 14M23 9L9 23' stroke-linecap='round' {style}/>");
                let drawing =
                    cross("stroke='#fff' stroke-width='6'") + &cross("stroke='#c4161c' stroke-width='3'");
                return sink(&placed(halt.at, &drawing));
            };
            let visit = visits.entry(halt.at).or_default();
            if let Some(&(x, y)) = corners.get(*visit) {
                let (label, colour) = (number.to_string(), WALKERS[halt.walker % WALKERS.len()]);
                let half = (3.0 + 2.0 * label.len() as f64).clamp(5.5, 9.0);
                let x = x.clamp(half, UNIT as f64 - half);
                let plate = format!(
                    "<rect x='{}' y='{}' width='{}' height='11' rx='5.5' fill='{colour}' stroke='#fff' stroke-width='.8'/>",
                    x - half,
                    y - 5.5,
                    2.0 * half
                );
                sink(&placed(halt.at, &(plate + &text(&label, (x, y), (2.0 * half - 4.5, 6.0), "#fff"))))?;
            }
            *visit += 1;
        }
        Ok(())
    }
}

impl Run {
    fn leads_to(&self, next: &Run) -> bool {
        (self.walker, self.to) == (next.walker, next.from)
    }

    /// From the middle of a cell to this run's lane.
    fn shift(&self) -> Point {
        let (sin, cos) = angle(self.heading).to_radians().sin_cos();
        let gap = LANES[self.lane % LANES.len()];
        let tenths = |length: f64| (length * 10.0).round() / 10.0;
        (tenths(-sin * gap), tenths(cos * gap))
    }

    /// The point of this run's lane at `place`, or where it meets that of a run at right angles.
    fn point(&self, place: (isize, isize), other: Option<&Run>) -> Point {
        let is_square = |other: &&Run| (angle(self.heading) - angle(other.heading)).abs() % 180.0 == 90.0;
        let (own, more) = (self.shift(), other.filter(is_square).map_or((0.0, 0.0), Run::shift));
        // In a left turn the lanes would meet behind a mirror, so each ends on its face.
        let ends_on_mirror = other.is_some_and(|other| {
            let (first, second) = if place == self.from { (other, self) } else { (self, other) };
            second.is_reflected && (angle(first.heading) - angle(second.heading)).rem_euclid(360.0) == 90.0
        });
        let (half, sign) = (UNIT as f64 / 2.0, if ends_on_mirror { -1.0 } else { 1.0 });
        (place.0 as f64 * half + own.0 + sign * more.0, place.1 as f64 * half + own.1 + sign * more.1)
    }
}
