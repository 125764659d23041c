//! The cells of which any fix must edit at least one.
//!
//! Only an edit of a cell that a move [touches](super::touch) can change that move. Hence:
//!
//! | the level has | a fix must edit a cell touched by |
//! | --- | --- |
//! | no win, or none within the par expected | a move that is made in time to matter |
//! | a route that is too good, skips something, or is a `solution` that fails | that route |
//! | a softlock, where none is expected | the route to it, or any move from there on |
//! | any other fault | any move of any game |

use super::edit::{edited, is_editable};
use super::last_edit::LastEdit;
use super::touch::{Touch, touched};
use crate::analysis::{Finding, Requirement, Shortfall, check_within};
use crate::error::Error;
use crate::level::{Cell, Contents, Feature, Gems, Goal, Kind, Level, Range, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, Play, State, Walker};
use crate::space::WatchedExploration;

/// Past this much work on the states of one level, every cell is suspected instead.
const EFFORT: usize = 1 << 23;

pub(super) struct Suspect {
    pub spot: Spot,
    /// False where it is proved that the level still fails with this edit alone.
    pub may_suffice: bool,
}

/// Some states, and the touches of their moves, sorted by cell.
type Explored<F> = (WatchedExploration<F>, Vec<Touch>);

/// For a level that fails its check, in reading order.
pub(super) fn suspects(level: &Level, budget: &Budget) -> Result<Vec<Suspect>, Error> {
    let game = Game::new(level);
    if let Some(suspects) = budget.scoped(|| of_unreached_cells(&game, budget))? {
        Ok(suspects)
    } else if game.contents.needs_wide_facts() {
        with_facts(game, game.starting_facts(), budget)
    } else {
        with_facts(game, game.starting_facts().as_held(), budget)
    }
}

/// The suspects of a level in which a gem, or every exit, is out of reach; `None` for any other level.
///
/// It handles levels whose only pickups are gems that are all needed. Those change no move, so the search leaves them
/// out and has one state for each cell. No win is possible until an edit brings every gem and some exit into reach.
fn of_unreached_cells(game: &Game<'_>, budget: &Budget) -> Result<Option<Vec<Suspect>>, Error> {
    const HANDLES: Contents =
        Contents::FIXED_MOVES.with_tiles(&[Kind::Gem]).with(&[Feature::RequiredPickups]);
    let (level, grid) = (game.level, game.grid);
    let are_all_needed = (level.rules().goal, level.rules().gems) == (Goal::Exit, Gems::All);
    if !HANDLES.covers(game.contents)
        || !are_all_needed
        || !grid.has(Kind::Gem)
        || grid.cell(game.start()).kind() != Kind::Start
    {
        return Ok(None);
    }
    let spots_of = |kind| grid.marks_of(kind).map(|mark| mark.spot);
    let ground = |spot| (spot, Cell::plain(Kind::Ground, grid.cell(spot).ground()));
    let bare = level.with_cells(spots_of(Kind::Gem).chain(spots_of(Kind::Exit)).map(ground), budget)?;
    let bare_game = Game::new(&bare);
    let root = State { at: bare_game.start(), facts: bare_game.starting_facts().as_held() };
    let Some((search, touches)) = explore(&bare_game, root, budget)? else { return Ok(None) };

    let is_touched = |spot: &Spot| touches.binary_search_by_key(spot, |touch| touch.0).is_ok();
    let groups = spots_of(Kind::Gem).map(|gem| vec![gem]).chain([spots_of(Kind::Exit).collect()]);
    let sought: Vec<Vec<Spot>> = groups.filter(|group| !group.iter().any(is_touched)).collect();
    if sought.is_empty() {
        return Ok(None);
    }
    of_each_cell(level, &touches, LastEdit::new(bare, &search, u64::MAX, &sought), budget).map(Some)
}

fn of_each_cell<F: Facts>(
    level: &Level,
    touches: &[Touch],
    mut last_edit: LastEdit<'_, F>,
    budget: &Budget,
) -> Result<Vec<Suspect>, Error> {
    let mut suspects = Vec::new();
    for touches in touches.chunk_by(|first, second| first.0 == second.0) {
        let spot = touches[0].0;
        if is_editable(level, spot) {
            let may_suffice = last_edit.may_win(touches, budget)?;
            budget.push(&mut suspects, Suspect { spot, may_suffice })?;
        }
    }
    Ok(suspects)
}

fn with_facts<F: Facts>(game: Game<'_>, facts: F, budget: &Budget) -> Result<Vec<Suspect>, Error> {
    let level = game.level;
    let most_moves = level.notes().expect.moves.map_or(u64::MAX, |expected| expected.max);
    let mut explored = explore(&game, State { at: game.start(), facts }, budget)?;
    if let Some((search, touches)) = &mut explored
        && search.par.is_none_or(|par| u64::from(par) > most_moves)
        && !game.is_won_at_start()
    {
        touches.retain(|&(_, (from, _))| u64::from(search.found.moves_to(from)) < most_moves);
        let last_edit = LastEdit::new(edited(level, &[], budget)?, search, most_moves, &[]);
        return of_each_cell(level, touches, last_edit, budget);
    }
    let mut fewest = explored.map(|(_, touches)| Vec::from_iter(touches.into_iter().map(|touch| touch.0)));
    for shortfall in budget.scoped(|| check_within(level, budget))? {
        let touched = touched_by_witness(&game, &shortfall, budget)?;
        fewest = [fewest, touched].into_iter().flatten().map(distinct).min_by_key(Vec::len);
    }
    match fewest {
        Some(spots) => editable_among(level, spots, budget),
        None => editable_among(level, game.grid.spots(), budget),
    }
}

fn editable_among(
    level: &Level,
    spots: impl IntoIterator<Item = Spot>,
    budget: &Budget,
) -> Result<Vec<Suspect>, Error> {
    let mut suspects = Vec::new();
    for spot in spots {
        budget.work(4)?;
        if is_editable(level, spot) {
            budget.push(&mut suspects, Suspect { spot, may_suffice: true })?;
        }
    }
    Ok(suspects)
}

fn distinct(mut spots: Vec<Spot>) -> Vec<Spot> {
    spots.sort_unstable();
    spots.dedup();
    spots
}

/// Every state from `root` on, unless they are too many.
fn explore<F: Facts>(game: &Game<'_>, root: State<F>, budget: &Budget) -> Result<Option<Explored<F>>, Stop> {
    let (mut search, mut touches, mut is_kept) = (WatchedExploration::new(game), Vec::new(), Ok(()));
    let side_task = &budget.side_task(EFFORT);
    let ended = search.run(game, root, side_task, |next, event, walker| {
        touched(game, event, walker, |spot| {
            is_kept = is_kept.and_then(|()| side_task.push(&mut touches, (spot, next)))
        });
    });
    match ended.and(is_kept) {
        Ok(()) => {}
        Err(Stop::Cancelled) => return Err(Stop::Cancelled),
        Err(_) => return Ok(None),
    }
    // These outlive the side task.
    budget.charge(
        game.level.heap_size() + search.found.heap_size() + touches.capacity() * size_of::<Touch>(),
    )?;
    touches.sort_unstable();
    touches.dedup();
    Ok(Some((search, touches)))
}

/// The cells on which it depends that the route of `shortfall` shows a fault, if that route alone proves one.
fn touched_by_witness(
    game: &Game<'_>,
    shortfall: &Shortfall,
    budget: &Budget,
) -> Result<Option<Vec<Spot>>, Stop> {
    use Requirement::*;
    let is_proof = match (shortfall.field, &shortfall.expected, &shortfall.found) {
        (Solution, ..) => true,
        (Skips | Softlocks, Finding::Count(Range { max: 0, .. }), _) => true,
        (Moves | Keys | Cells | Turns | Pushes | Cost, Finding::Count(expected), Finding::Count(found)) => {
            found.max < expected.min
        }
        _ => false,
    };
    if !is_proof {
        return Ok(None);
    }
    let (mut play, mut spots) = (Play::new(game.level), Vec::new());
    for &next in shortfall.route.moves() {
        let before = spots.len();
        play.step_watched(next, |event, board| {
            let walker = Walker { at: board.at, heading: board.heading, facts: board.facts.clone() };
            touched(game, event, &walker, |spot| spots.push(spot));
        });
        let added = &spots[before..];
        budget.work(16 + added.len())?;
        budget.charge(2 * size_of_val(added))?;
    }
    if shortfall.field == Softlocks {
        let Some((_, touches)) = explore(game, play.current_state(), budget)? else { return Ok(None) };
        budget.reserve(&mut spots, touches.len())?;
        spots.extend(touches.into_iter().map(|touch| touch.0));
    }
    Ok(Some(spots))
}
