//! Playing a whole route that nobody watches, by the same moves as [`Play`](super::Play) makes.

use std::convert::Infallible;

use super::event::ignore_events;
use super::facts::Facts;
use super::game::{Game, Walker};
use super::outcome::{End, Progress, Tally};
use super::route::Move;
use super::score::{Counts, KeysTaken, Score};
use crate::level::{Cell, Contents, Direction, Feature, Held, Kind, Level};
use crate::limits::{Budget, Stop};

/// The moves between two looks at the clock. A shorter route is not given up for the moment that it takes.
const BATCH: usize = 1 << 16;

const BARE: Cell = Cell::plain(Kind::Ground, None);

/// The levels in which a step onto bare floor changes no fact, and depends on none past the first 64 things.
const BARE_STEPS: Contents = Contents::VERSION_3.without(&[
    Feature::SolidWalkers,
    Feature::Blocks,
    Feature::Phases,
    Feature::Over64Things,
]);

/// Makes `moves` until one ends the game or is illegal. Returns what the last came to, and the counts.
pub(crate) fn play_through(level: &Level, moves: &[Move], budget: &Budget) -> Result<(End, Counts), Stop> {
    let game = Game::new(level);
    if game.contents.needs_wide_facts() {
        play_from(level, game.starting_facts(), moves, budget)
    } else {
        play_from(level, game.starting_facts().as_held(), moves, budget)
    }
}

fn play_from(
    level: &Level,
    facts: impl Facts,
    moves: &[Move],
    budget: &Budget,
) -> Result<(End, Counts), Stop> {
    let (game, mut score, mut keys_taken) = (Game::new(level), Score::default(), KeysTaken::default());
    let mut end = if game.is_won_at_start() { End::Won } else { End::Rest };
    let mut first_walker = Walker { at: game.start(), heading: Direction::Up, facts };
    for (index, mut batch) in moves.chunks(BATCH).enumerate() {
        if index > 0 {
            budget.work(batch.len())?;
        }
        while end == End::Rest
            && let Some((next, rest)) = batch.split_first()
        {
            if !next.exists_in(level) {
                return Ok((End::Illegal, score.counts(&game, &keys_taken)));
            }
            let Ok(outcome) = game.take_turn_by(&mut first_walker, *next, |_, walker| {
                let (progress, tally) = cross_bare_ice(&game, walker);
                Ok::<_, Infallible>(
                    game.play_on(walker, progress, tally, |event, _| keys_taken.note(&game, event)),
                )
            });
            score.add_move(next.direction, outcome.tally);
            (end, batch) = (outcome.end, rest);
            if end == End::Rest && BARE_STEPS.covers(game.contents) {
                first_walker.in_place_of_first(next.walker, |mover| {
                    let mut narrow =
                        Walker { at: mover.at, heading: mover.heading, facts: mover.facts.as_held() };
                    end = cross_bare_floor(level, next.walker, &mut narrow, &mut batch, &mut score);
                    mover.at = narrow.at;
                });
            }
        }
    }
    Ok((end, score.counts(&game, &keys_taken)))
}

/// Begins a move, and takes it over any bare ice that lies straight ahead. As on bare floor, the compiler knows the cell.
#[inline(always)]
fn cross_bare_ice(game: &Game<'_>, walker: &mut Walker<impl Facts>) -> (Progress, Tally) {
    let (grid, mut tally, mut progress) = (game.grid, Tally::default(), game.begin(walker, ignore_events));
    if game.level.is_slippery(BARE)
        && BARE_STEPS.covers(game.contents)
        && !grid.has_thin_walls()
        && !grid.has_costs()
    {
        let mut narrow = Walker { at: walker.at, heading: walker.heading, facts: walker.facts.as_held() };
        while progress == Progress::Sliding
            && let ahead = grid.stepped(narrow.at, narrow.heading, 1)
            && grid.cell(ahead) == BARE
        {
            progress = game.advance_to(ahead, BARE, &mut narrow, &mut tally, ignore_events);
        }
        walker.at = narrow.at;
    }
    (progress, tally)
}

/// Makes the moves at the front of `moves` for as long as they are steps of `walker` onto bare floor. Such a
/// move does not slide. It is made by the same rules as any other, but here the compiler knows the cell, and
/// drops those that cannot apply.
#[inline(never)]
fn cross_bare_floor(
    level: &Level,
    walker: u8,
    mover: &mut Walker<Held>,
    moves: &mut &[Move],
    score: &mut Score,
) -> End {
    let (game, grid) = (Game::new(level), &level.grid);
    if !game.can_leave(mover.at) || level.is_slippery(BARE) || grid.has_thin_walls() || grid.has_costs() {
        return End::Rest;
    }
    let (mut end, mut left, mut total) = (End::Rest, *moves, *score);
    while end == End::Rest
        && let Some((next, rest)) = left.split_first()
        && next.walker == walker
        && (next.direction as u8) < level.rules().directions
        && let ahead = grid.stepped(mover.at, next.direction, 1)
        && grid.cell(ahead) == BARE
    {
        mover.heading = next.direction;
        let mut tally = Tally::default();
        let progress = game.advance_to(ahead, BARE, mover, &mut tally, ignore_events);
        end = game.conclude(mover, progress, tally, ignore_events).end;
        total.add_move(next.direction, tally);
        left = rest;
    }
    (*moves, *score) = (left, total);
    end
}
