//! Which solver a level gets: the first that handles it exactly, and suits it.

use super::blocks::sokoban;
use super::grid::{bucket_dijkstra, maze};
use super::ice::slide_tour;
use super::incumbent::Incumbent;
use super::unsolvable::Answer;
use super::{compact_bfs, general, keys, mixed};
use crate::level::{Contents, Feature, Objective};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::stats::Solver;

/// Before the mixed solver builds its graph, the general one gets a state for this many cells, in case a win lies
/// near the start.
const CELLS_PER_STATE_OF_FIRST_TRY: usize = 128;

/// The answer of the first solver that does not decline. With a solver `forced`, no other is asked.
pub(super) fn answer(
    game: Game<'_>,
    objective: Objective,
    forced: Option<Solver>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let is_chosen = |solver: Solver| {
        solver.handles(&game, objective)
            && forced.map_or_else(|| solver.suits(&game, objective), |forced| forced == solver)
    };
    let mut ask = |solver: Solver, most_states: usize| {
        let answer = solver.run(game, objective, most_states, budget, incumbent).transpose();
        answer.inspect(|_| budget.note_solver(solver))
    };
    let first_answer = Solver::ALL.into_iter().filter(|&solver| is_chosen(solver)).find_map(|solver| {
        let first_try = (solver == Solver::Mixed && forced.is_none())
            .then(|| ask(Solver::General, game.grid.bytes().len() / CELLS_PER_STATE_OF_FIRST_TRY));
        first_try.flatten().or_else(|| ask(solver, usize::MAX))
    });
    first_answer.transpose()
}

impl Solver {
    /// Whether it is exact for the level.
    fn handles(self, game: &Game<'_>, objective: Objective) -> bool {
        use Objective::{Cost, Keys, Moves, Pushes};
        match (self, objective) {
            (Solver::Maze, Moves) => maze::HANDLES.covers(game.contents),
            (Solver::CostMaze, Cost) => bucket_dijkstra::HANDLES.covers(game.contents),
            (Solver::Sokoban, Moves | Pushes) => sokoban::handles(game),
            (Solver::CompactBfs, Moves) => compact_bfs::HANDLES.covers(game.contents),
            (Solver::FewKeys | Solver::KeyOrder, Moves | Keys) => keys::handles(game),
            (Solver::SlideTour, Moves) => slide_tour::handles(game),
            (Solver::Mixed, _) => mixed::handles(game, objective),
            (solver, _) => solver == Solver::General,
        }
    }

    /// Whether it is likely to be faster than those after it.
    fn suits(self, game: &Game<'_>, objective: Objective) -> bool {
        match self {
            Solver::CompactBfs => compact_bfs::suits(game),
            Solver::Mixed => mixed::suits(game, objective),
            _ => true,
        }
    }

    /// `None` where it finds on the way that the level is not for it, and declines. Only the general solver heeds
    /// `most_states`, past which it declines.
    fn run(
        self,
        game: Game<'_>,
        objective: Objective,
        most_states: usize,
        budget: &Budget,
        incumbent: &mut Incumbent,
    ) -> Result<Option<Answer>, Stop> {
        match self {
            Solver::Maze => maze::solve(game, budget, incumbent).map(Some),
            Solver::CostMaze => bucket_dijkstra::solve(game, budget, incumbent).map(Some),
            Solver::Sokoban => sokoban::solve(game, objective, budget, incumbent),
            Solver::CompactBfs => compact_bfs::solve(game, budget, incumbent).map(Some),
            Solver::FewKeys => keys::few_keys::solve(game, objective, budget),
            Solver::KeyOrder => keys::solve(game, objective, budget, incumbent).map(Some),
            Solver::SlideTour => slide_tour::solve(game, budget, incumbent).map(Some),
            Solver::Mixed => mixed::solve(game, objective, budget, incumbent),
            Solver::General => general::solve(game, objective, most_states, budget, incumbent),
        }
    }
}

/// The objective with the fastest solvers that has the same best routes as `objective`.
pub(super) fn simplest_objective(game: &Game<'_>, objective: Objective) -> Objective {
    let (things, has) = (game.things, |feature| game.contents.has(feature));
    let enters_one_cell_a_move = !game.level.has_slides() && !has(Feature::Kicks) && !has(Feature::ExitEdge);
    let takes_every_key = things.all_keys.numbers().all(|key| things.required.numbers().contains(&key));
    match objective {
        _ if !Contents::VERSION_2.covers(game.contents) => objective,
        Objective::Cost if !has(Feature::Costs) => simplest_objective(game, Objective::Cells),
        Objective::Cells if enters_one_cell_a_move => Objective::Moves,
        Objective::Keys if takes_every_key => Objective::Moves,
        Objective::Pushes if !has(Feature::Blocks) => Objective::Moves,
        _ => objective,
    }
}
