//! The room of a Sokoban level, with its targets: a cave, carved by a brush on a random walk.

use super::canvas::Canvas;
use super::request::Request;
use crate::level::Goal;
use crate::rng::Rng;

/// The walk is given up after so many steps for each cell.
const MAX_STEPS_PER_CELL: usize = 64;

/// Its cells are those of the canvas. Symmetry or a change may leave the floor in several parts.
#[derive(Clone)]
pub(super) struct Cave {
    pub is_floor: Vec<bool>,
    pub targets: Vec<usize>,
    pub exit: Option<usize>,
}

impl Cave {
    /// It has at most `most_floor` cells of floor, where the request leaves the walls open.
    pub fn new(request: &Request, canvas: &Canvas, most_floor: usize, rng: &mut Rng) -> Option<Cave> {
        let mut cave =
            Cave { is_floor: carve(request, canvas, most_floor, rng)?, targets: Vec::new(), exit: None };
        // Targets that lie together are far from the rest of the room. Each cave has its own leaning to that.
        let (centre, draws) = (cave.bare_cell(rng)?, 1 + rng.below(6));
        let width = canvas.width;
        let apart =
            |cell: &usize| (cell / width).abs_diff(centre / width) + (cell % width).abs_diff(centre % width);
        for _ in 0..request.blocks {
            cave.targets.push((0..draws).filter_map(|_| cave.bare_cell(rng)).min_by_key(apart)?);
        }
        if request.rules.goal == Goal::Exit {
            cave.exit = Some(cave.bare_cell(rng)?);
        }
        Some(cave)
    }

    /// The same cave with a target moved, or a wall and its mirror images.
    pub fn changed(&self, canvas: &Canvas, rng: &mut Rng) -> Option<Cave> {
        let (mut cave, cell) = (self.clone(), self.bare_cell(rng)?);
        if rng.below(2) == 0 {
            cave.targets[rng.below(self.targets.len())] = cell;
            return Some(cave);
        }
        let is_beside_floor =
            |&wall: &usize| canvas.neighbours(wall).into_iter().flatten().any(|next| self.is_floor[next]);
        let walls = (0..self.is_floor.len()).filter(|&cell| !self.is_floor[cell]).filter(is_beside_floor);
        let wall = rng.pick(&Vec::from_iter(walls.filter(|&wall| canvas.is_free[wall])))?;
        let (filled, dug) = (canvas.orbit(cell), canvas.orbit(wall));
        filled.iter().for_each(|&image| cave.is_floor[image] = false);
        dug.iter().for_each(|&image| cave.is_floor[image] = true);
        let is_allowed =
            filled.iter().all(|&image| self.is_bare(image)) && dug.iter().all(|&image| canvas.is_free[image]);
        (is_allowed && filled.len() == dug.len()).then_some(cave)
    }

    pub fn floor_count(&self) -> usize {
        self.is_floor.iter().filter(|&&is_floor| is_floor).count()
    }

    fn is_bare(&self, cell: usize) -> bool {
        self.is_floor[cell] && !self.targets.contains(&cell) && self.exit != Some(cell)
    }

    fn bare_cell(&self, rng: &mut Rng) -> Option<usize> {
        let cells = self.is_floor.len();
        (0..8 * cells).map(|_| rng.below(cells)).find(|&cell| self.is_bare(cell))
    }
}

/// For each cell of the canvas, whether it is floor; or `None` where the walk cannot carve as much as is asked for.
fn carve(request: &Request, canvas: &Canvas, most_floor: usize, rng: &mut Rng) -> Option<Vec<bool>> {
    let free = Vec::from_iter((0..canvas.tiles.len()).filter(|&cell| canvas.is_free[cell]));
    let wanted = match request.walls {
        Some(walls) => free.len() - walls,
        None => (free.len() * (42 + rng.below(27)) / 100)
            .min(most_floor)
            .max(2 * canvas.cells_for_pieces(request) + 4)
            .min(free.len()),
    };
    let (mut is_floor, mut carved) = (vec![false; canvas.tiles.len()], 0);
    let (mut at, mut way) = (rng.pick(&free)?, rng.below(4));
    let beside = |cell: usize, way: usize| canvas.neighbours(cell)[way].filter(|&next| canvas.is_free[next]);
    for _ in 0..MAX_STEPS_PER_CELL * free.len() {
        // The brush covers the walk's cell and up to three more of a square, each joined to the one before.
        let (up_or_down, left_or_right) = (rng.below(2), 2 + rng.below(2));
        let turns = if rng.below(2) == 0 { [up_or_down, left_or_right] } else { [left_or_right, up_or_down] };
        let mut turns = turns.into_iter().chain([turns[0] ^ 1]);
        let brush = std::iter::successors(Some(at), |&cell| beside(cell, turns.next()?));
        for cell in brush.take(1 + rng.below(4)) {
            let orbit = canvas.orbit(cell);
            if !is_floor[cell]
                && carved + orbit.len() <= wanted
                && orbit.iter().all(|&image| canvas.is_free[image])
            {
                orbit.iter().for_each(|&image| is_floor[image] = true);
                carved += orbit.len();
            }
        }
        if carved == wanted {
            return Some(is_floor);
        }
        if beside(at, way).is_none() || rng.below(3) == 0 {
            way = rng.below(4);
        }
        at = beside(at, way).unwrap_or(at);
    }
    request.walls.is_none().then_some(is_floor)
}
