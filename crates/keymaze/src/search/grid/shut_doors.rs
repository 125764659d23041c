//! What lies out of reach on floor with keys and doors, and which door is to blame.
//!
//! Steps can be taken back and doors only ever open. So a walker that takes every key that it can
//! reach gets everywhere that any route does, and the level can be won exactly where that is enough.
//!
//! Unlike a [`Reachability`](crate::graph::Reachability), it needs no waypoints. It takes a byte a cell, in place of 32 and
//! the edges, and so serves any number of doors and keys.

use crate::graph::bfs::{self, Flow};
use crate::graph::visited::{self, FREE};
use crate::level::{Contents, Feature, Goal, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game};
use crate::search::unsolvable::Unsolvable;

pub(in crate::search) const HANDLES: Contents = Contents::KEYS_ON_FLOOR.with(&[Feature::Over64Things]);

/// `proof` again, with the door that is in the way if there is one and the limits allow the search for it.
pub(in crate::search) fn with_door(game: Game<'_>, proof: Unsolvable, budget: &Budget) -> Unsolvable {
    if game.grid.has(Kind::Door) && HANDLES.covers(game.contents) {
        out_of_reach(game, budget).ok().flatten().unwrap_or(proof)
    } else {
        proof
    }
}

/// The proof that the level cannot be won, if it cannot.
pub(in crate::search) fn out_of_reach(game: Game<'_>, budget: &Budget) -> Result<Option<Unsolvable>, Stop> {
    budget.scoped(|| {
        let mut visited = visited::with_open_doors(&game, budget)?;
        let shut_doors = visit_all_in_reach(&game, &mut visited, budget)?;
        let is_missed = |&spot: &Spot| visited[spot as usize] == FREE;
        let exits = || game.grid.marks_of(Kind::Exit).map(|exit| exit.spot);
        Ok(if let Some(item) = game.things.first_missed(|thing| is_missed(&game.things.spot(thing))) {
            let door = door_in_the_way(&game, &mut visited, shut_doors, [item], budget)?;
            Some(Unsolvable::ItemUnreachable { item, door })
        } else if game.rules.goal == Goal::Exit && exits().all(|exit| is_missed(&exit)) {
            Some(Unsolvable::ExitUnreachable {
                door: door_in_the_way(&game, &mut visited, shut_doors, exits(), budget)?,
            })
        } else {
            None
        })
    })
}

/// Returns the doors that were met and never opened.
fn visit_all_in_reach(game: &Game<'_>, visited: &mut [u8], budget: &Budget) -> Result<Vec<Spot>, Stop> {
    let (mut sources, mut shut_doors, mut facts) =
        (game.level.starts.clone(), Vec::new(), game.starting_facts());
    let doors = game.grid.marks_of(Kind::Door).count();
    budget.reserve(&mut shut_doors, doors)?;
    budget.reserve(&mut sources, doors)?;
    while let Some(source) = sources.pop() {
        bfs::search(game, visited, source, budget, |spot, _| {
            match game.grid.cell(spot).kind() {
                Kind::Key => facts.add(game.things_at(spot)),
                Kind::Door if !game.is_open(spot, source, &facts) => {
                    shut_doors.push(spot);
                    return Flow::Blocked;
                }
                _ => {}
            }
            Flow::Onward
        })?;
        if sources.is_empty() {
            budget.work(8 * shut_doors.len())?;
            sources.extend(shut_doors.extract_if(.., |&mut door| game.is_open(door, source, &facts)));
        }
    }
    Ok(shut_doors)
}

/// One of `shut_doors` that lies on a way to one of `targets`: a search back from them meets it.
fn door_in_the_way(
    game: &Game<'_>,
    visited: &mut [u8],
    mut shut_doors: Vec<Spot>,
    targets: impl IntoIterator<Item = Spot>,
    budget: &Budget,
) -> Result<Option<Spot>, Stop> {
    shut_doors.sort_unstable();
    shut_doors.iter().for_each(|&door| visited[door as usize] = FREE);
    let mut blamed = None;
    for target in targets.into_iter().take_while(|_| !shut_doors.is_empty()) {
        if blamed.is_none() && visited[target as usize] == FREE {
            bfs::search(game, visited, target, budget, |spot, _| {
                blamed = shut_doors.binary_search(&spot).ok().map(|_| spot);
                if blamed.is_some() { Flow::Halt } else { Flow::Onward }
            })?;
        }
    }
    Ok(blamed)
}
