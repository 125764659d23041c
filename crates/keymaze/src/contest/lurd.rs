//! The notation in which Sokoban programs exchange routes.

use crate::level::Level;
use crate::play::{Play, Route};

/// `route` in LURD notation: small letters, with a capital for each move that pushes a block. `None` for a
/// level without blocks, and for one with diagonal moves, which the notation lacks.
///
/// [`Route::parse`] reads it back, since letter case does not matter there.
///
/// ```
/// use keymaze::frontend::lurd;
/// use keymaze::{Level, Route};
///
/// let level: Level = "@.0.\n##$#".parse()?;
/// assert_eq!(lurd(&level, &Route::parse("RRD", level.rules())?).as_deref(), Some("rRd"));
/// # Ok::<(), keymaze::Error>(())
/// ```
pub fn lurd(level: &Level, route: &Route) -> Option<String> {
    if level.grid.blocks().is_empty() || level.rules().directions != 4 {
        return None;
    }
    let (mut play, mut text) = (Play::new(level), String::with_capacity(route.len()));
    for &next in route.moves() {
        let before = play.counts().pushes;
        play.step(next);
        let has_pushed = play.counts().pushes != before;
        text.extend(
            next.direction.letters().chars().map(|c| if has_pushed { c } else { c.to_ascii_lowercase() }),
        );
    }
    Some(text)
}
