//! Which tiles act on each other where they share a name.

use super::tile_fields::UNNAMED;
use crate::level::{Kind, Tile};

/// The kind that stands for all those whose names this one shares.
pub(super) fn family(kind: Kind) -> Kind {
    match kind {
        Kind::Door | Kind::Hazard => Kind::Key,
        Kind::Lock => Kind::SmallKey,
        Kind::Gate | Kind::Plate => Kind::Switch,
        _ => kind,
    }
}

/// Whether the openers of its family act on it.
pub(super) fn is_opened(kind: Kind) -> bool {
    matches!(kind, Kind::Door | Kind::Hazard | Kind::Lock | Kind::Gate)
}

/// Whether the two are an opener and its barrier, in either order, or two portals or two warps.
pub(super) fn are_partners(first: Kind, second: Kind) -> bool {
    let is_passage = matches!(first, Kind::Portal | Kind::Warp);
    family(first) == family(second) && (is_passage || is_opened(first) != is_opened(second))
}

/// The name by which a tile finds its partners.
pub(super) fn name_of(tile: &Tile) -> Option<&str> {
    tile.name.as_deref().or((family(tile.kind) == Kind::SmallKey).then_some(UNNAMED))
}
