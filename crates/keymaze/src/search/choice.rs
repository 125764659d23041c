//! Which solver a level gets: the first that handles it exactly, and suits it. A level that would get a search of its
//! states is first [trimmed](super::trim), after which a faster solver may take it.

use super::blocks::sokoban;
use super::general::{self, blind, counted_things};
use super::grid::{bucket_dijkstra, maze};
use super::ice::slide_tour;
use super::incumbent::Incumbent;
use super::refutation::refute;
use super::trim::Trimmed;
use super::unsolvable::Answer;
use super::{compact_bfs, keys, mixed, robots, tours};
use crate::graph::Playfield;
use crate::level::{Contents, Feature, KeyTracking, Kind, Objective, Things};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::stats::Solver;

/// Before any graph of the whole map is built, a blind search gets a state for this many cells, in case a win lies near
/// the start.
const CELLS_PER_STATE_OF_FIRST_TRY: usize = 128;

/// The states that a blind search visits in the time that trimming and surveying a small level take.
const STATES_BEFORE_TRIMMING: usize = 512;

pub(super) struct Choice<'a> {
    pub objective: Objective,
    /// No other solver is asked.
    pub forced: Option<Solver>,
    pub budget: &'a Budget,
    pub incumbent: &'a mut Incumbent,
}

impl Choice<'_> {
    /// The answer of the first solver that does not decline.
    pub fn answer(&mut self, game: Game<'_>) -> Result<Option<Answer>, Stop> {
        let is_forced = self.forced.is_some_and(|forced| forced != Solver::General);
        let answer = self.first_answer(game, |solver| is_forced || !solver.visits_every_state(&game))?;
        if answer.is_some() || is_forced {
            return Ok(answer);
        }
        if let Some(answer) = self.first_try(game, STATES_BEFORE_TRIMMING)? {
            return Ok(Some(answer));
        }
        let trimmed = self.budget.scoped(|| {
            let field = Playfield::new(game, self.budget)?;
            Ok(match refute(game, &field, self.budget)? {
                Some(proof) => Err(proof),
                None => Ok(Trimmed::new(&field, counted_things(&game, self.objective), self.budget)?),
            })
        });
        match trimmed {
            Ok(Ok(trimmed)) => self.answer_for_trimmed(game, &trimmed),
            Ok(Err(proof)) => {
                self.budget.note_solver(Solver::General);
                Ok(Some(Err(proof)))
            }
            Err(Stop::Memory) => self.first_answer(game, |_| true),
            Err(stop) => Err(stop),
        }
    }

    fn answer_for_trimmed(&mut self, original: Game<'_>, trimmed: &Trimmed) -> Result<Option<Answer>, Stop> {
        let level = &trimmed.level;
        self.budget.charge(level.heap_size())?;
        let key_tiles = Things::new(&level.grid, level.rules(), KeyTracking::ByTile).ok();
        let key_tiles = key_tiles.as_ref().filter(|_| self.objective == Objective::Keys);
        let game = key_tiles.map_or(Game::new(level), |things| Game::tracking(level, things));
        let answer = self.first_answer(game, |_| true)?;
        Ok(answer
            .map(|answer| answer.map_err(|proof| proof.moved(|spot| trimmed.spot_in(original.grid, spot)))))
    }

    fn first_answer(
        &mut self,
        game: Game<'_>,
        is_asked: impl Fn(Solver) -> bool,
    ) -> Result<Option<Answer>, Stop> {
        let objective = self.objective;
        for solver in
            Solver::ALL.into_iter().filter(|&solver| is_asked(solver) && solver.handles(&game, objective))
        {
            if !self.forced.map_or_else(|| solver.suits(&game, objective), |forced| forced == solver) {
                continue;
            }
            if solver == Solver::Mixed
                && let Some(answer) = self.first_try(game, 0)?
            {
                return Ok(Some(answer));
            }
            if let Some(answer) = solver.run(game, objective, self.budget, self.incumbent).transpose() {
                self.budget.note_solver(solver);
                return answer.map(Some);
            }
        }
        Ok(None)
    }

    /// The answer of a short blind search, which gets at least so many `states`.
    fn first_try(&mut self, game: Game<'_>, states: usize) -> Result<Option<Answer>, Stop> {
        if self.forced.is_some() {
            return Ok(None);
        }
        let states = states.max(game.grid.bytes().len() / CELLS_PER_STATE_OF_FIRST_TRY);
        let answer = blind::solve(game, self.objective, states, self.budget, self.incumbent).transpose();
        answer.inspect(|_| self.budget.note_solver(Solver::General)).transpose()
    }
}

impl Solver {
    /// Whether it is exact for the level.
    fn handles(self, game: &Game<'_>, objective: Objective) -> bool {
        use Objective::{Cost, Keys, Moves, Pushes};
        match (self, objective) {
            (Solver::Maze, Moves) => maze::HANDLES.covers(game.contents),
            (Solver::CostMaze, Cost) => bucket_dijkstra::HANDLES.covers(game.contents),
            (Solver::Sokoban | Solver::GuidedSokoban, Moves | Pushes) => sokoban::handles(game),
            (Solver::CompactBfs, Moves) => compact_bfs::HANDLES.covers(game.contents),
            (Solver::FewKeys | Solver::KeyOrder, Moves) => keys::handles(game),
            (Solver::FewKeys | Solver::KeyOrder, Keys) => keys::handles(game) && !game.has_several_walkers(),
            (Solver::LongTour, Moves) => tours::handles(game),
            (Solver::Robots, Moves) => robots::handles(game),
            (Solver::SlideTour, Moves) => slide_tour::handles(game),
            (Solver::Mixed, _) => mixed::handles(game, objective),
            (solver, _) => solver == Solver::General,
        }
    }

    /// Whether it may have to visit the level's states one by one, so that trimming the level first is worth the time.
    fn visits_every_state(self, game: &Game<'_>) -> bool {
        match self {
            Solver::CompactBfs => game.contents.has(Feature::Blocks),
            Solver::Mixed => game.grid.has(Kind::Crumble),
            solver => solver == Solver::General,
        }
    }

    /// Whether it is likely to be faster than those after it.
    fn suits(self, game: &Game<'_>, objective: Objective) -> bool {
        match self {
            Solver::GuidedSokoban => false,
            Solver::CompactBfs => compact_bfs::suits(game),
            Solver::LongTour => tours::suits(game),
            Solver::KeyOrder => keys::suits(game, objective),
            Solver::SlideTour => !keys::handles(game),
            Solver::Mixed => mixed::suits(game, objective),
            _ => true,
        }
    }

    /// `None` where it finds on the way that the level is not for it, and declines.
    fn run(
        self,
        game: Game<'_>,
        objective: Objective,
        budget: &Budget,
        incumbent: &mut Incumbent,
    ) -> Result<Option<Answer>, Stop> {
        match self {
            Solver::Maze => maze::solve(game, budget, incumbent).map(Some),
            Solver::CostMaze => bucket_dijkstra::solve(game, budget, incumbent).map(Some),
            Solver::Sokoban | Solver::GuidedSokoban => {
                sokoban::solve(game, objective, self != Solver::Sokoban, budget, incumbent)
            }
            Solver::CompactBfs => compact_bfs::solve(game, budget, incumbent).map(Some),
            Solver::LongTour => tours::solve(game, budget, incumbent),
            Solver::FewKeys => keys::few_keys::solve(game, objective, budget),
            Solver::KeyOrder => keys::solve(game, objective, budget, incumbent).map(Some),
            Solver::SlideTour => slide_tour::solve(game, budget, incumbent).map(Some),
            Solver::Mixed => mixed::solve(game, objective, budget, incumbent),
            Solver::Robots => robots::solve(game, budget, incumbent).map(Some),
            Solver::General => general::solve(game, objective, budget, incumbent).map(Some),
        }
    }
}

/// The objective with the fastest solvers that has the same best routes as `objective`.
pub(super) fn simplest_objective(game: &Game<'_>, objective: Objective) -> Objective {
    let (things, has) = (game.things, |feature| game.contents.has(feature));
    let enters_one_cell_a_move =
        !game.level.has_slides() && ![Feature::Kicks, Feature::ExitEdge, Feature::Tilts].into_iter().any(has);
    let takes_every_key = things.all_keys.numbers().all(|key| things.required.numbers().contains(&key));
    match objective {
        _ if !Contents::VERSION_3.covers(game.contents) => objective,
        Objective::Cost if !has(Feature::Costs) => simplest_objective(game, Objective::Cells),
        Objective::Cells if enters_one_cell_a_move => Objective::Moves,
        Objective::Keys if takes_every_key => Objective::Moves,
        Objective::Pushes if !has(Feature::Blocks) => Objective::Moves,
        _ => objective,
    }
}
