//! A level without what play can never reach or use, so that it may get a faster solver.
//!
//! It has the same routes, at the same costs. A cell that nothing ever enters is a wall to all that face it. A tile that
//! always does what bare ground does is bare ground, as is one that changes only what nothing asks for. The map is then
//! cut down to the cells that are left and a wall around them.

use crate::graph::Playfield;
use crate::level::{Edge, Gems, Grid, HeadStart, Kind, Level, Position, Rules, Spot, ThingRange, Tile};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, WideFacts};

pub(super) struct Trimmed {
    pub level: Level,
    /// Where its first cell is in the original.
    corner: Position,
}

impl Trimmed {
    /// For a level in which all that the goal needs is in reach. It keeps the keys that are `counted`.
    pub fn new(field: &Playfield<'_>, counted: ThingRange, budget: &Budget) -> Result<Trimmed, Stop> {
        let (original, grid) = (field.game.level, field.game.grid);
        budget.charge(original.heap_size())?;
        let uses = Uses::new(field, counted);
        let (mut first, mut last) = (grid.position(original.starts[0]), grid.position(original.starts[0]));
        for spot in grid.spots() {
            budget.work(4)?;
            if uses.is_kept(spot) {
                let Position { row, column } = grid.position(spot);
                first = Position::new(first.row.min(row), first.column.min(column));
                last = Position::new(last.row.max(row), last.column.max(column));
            }
        }
        let corner = Position::new(first.row.saturating_sub(1), first.column.saturating_sub(1));
        let width = grid.width().min(last.column + 2) - corner.column;
        let height = grid.height().min(last.row + 2) - corner.row;
        let tile_at = |at: Position| {
            let spot = grid.spot(Position::new(corner.row + at.row, corner.column + at.column));
            spot.map_or(Tile::new(Kind::Wall), |spot| uses.tile(spot))
        };
        // Only memory can fail, since the level stays valid.
        let trimmed = Grid::from_tiles(width, height, tile_at).map_err(|_| Stop::Memory)?;
        let moved = |spots: &[Spot]| -> Vec<Spot> {
            let positions = spots.iter().map(|&spot| grid.position(spot));
            positions
                .filter_map(|at| trimmed.spot(Position::new(at.row - corner.row, at.column - corner.column)))
                .collect()
        };
        let changed = Vec::from_iter(
            original.head_start.changed.iter().copied().filter(|&spot| uses.is_remembered(spot)),
        );
        let (starts, changed) = (moved(&original.starts), moved(&changed));
        let rules = Rules {
            edge: if field.meets_edge { original.rules().edge } else { Edge::Wall },
            ..*original.rules()
        };
        let level = Level::with_walkers(trimmed, rules, starts, original.at_exit.clone())
            .map_err(|_| Stop::Memory)?;
        Ok(Trimmed { level: level.with_head_start(HeadStart { changed, ..original.head_start }), corner })
    }

    /// The spot of the `original` for one of its own.
    pub fn spot_in(&self, original: &Grid, spot: Spot) -> Spot {
        let Position { row, column } = self.level.grid.position(spot);
        original.spot(Position::new(self.corner.row + row, self.corner.column + column)).unwrap_or(spot)
    }
}

/// What is of use in a level.
struct Uses<'a> {
    field: &'a Playfield<'a>,
    /// The things that the goal, the objective or a tile in play asks for.
    asked: WideFacts,
    /// For each name, whether its plates can all be pressed, and whether a gate of that name is in play.
    can_be_pressed: Vec<bool>,
    has_gate: Vec<bool>,
    has_jumps: bool,
}

impl<'a> Uses<'a> {
    fn new(field: &'a Playfield<'a>, counted: ThingRange) -> Self {
        let (game, grid, things) = (&field.game, field.game.grid, field.game.things);
        let can_be_pressed = |name: usize| {
            let plates = game.level.wiring.plates(name);
            !plates.is_empty() && plates.iter().all(|&plate| is_entered(field, plate))
        };
        let mut uses = Uses {
            field,
            asked: WideFacts::empty(things),
            can_be_pressed: (0..grid.names().len()).map(can_be_pressed).collect(),
            has_gate: vec![false; grid.names().len()],
            has_jumps: false,
        };
        let quota = if game.rules.gems == Gems::All { ThingRange::default() } else { things.gems };
        [things.required, quota, counted].into_iter().for_each(|range| uses.asked.add(range));
        for (index, mark) in grid.marks().iter().enumerate().filter(|(_, mark)| is_entered(field, mark.spot))
        {
            let name = mark.name as usize;
            match grid.cell(mark.spot).kind() {
                Kind::Lock => uses.asked.add(things.small_keys_and_locks(name)[0]),
                Kind::Portal | Kind::Warp => uses.has_jumps = true,
                kind if kind.is_pickup() || kind == Kind::Switch => {}
                Kind::Gate if !uses.can_move(mark.spot) && !game.level.starts.contains(&mark.spot) => {}
                kind => {
                    uses.asked.add(things.of_mark(index));
                    uses.has_gate[name] |= kind == Kind::Gate;
                }
            }
        }
        uses
    }

    fn can_move(&self, gate: Spot) -> bool {
        let game = &self.field.game;
        self.can_be_pressed[game.grid.name_at(gate)] || game.is_changed(gate, &self.field.changing)
    }

    /// Whether the tile has changed before the start, in a way that still matters.
    fn is_remembered(&self, spot: Spot) -> bool {
        let game = &self.field.game;
        game.level.head_start.changed.binary_search(&spot).is_ok()
            && self.asked.has_any(match game.grid.cell(spot).kind() {
                Kind::Lock => game.things.small_keys_and_locks(game.grid.name_at(spot))[0],
                _ => game.things_at(spot),
            })
    }

    /// Portals and warps refer to each other, so they all stay or all go.
    fn is_kept(&self, spot: Spot) -> bool {
        let kind = self.field.game.grid.cell(spot).kind();
        let minds_its_block =
            kind == Kind::Plate || kind == Kind::Target && self.field.game.grid.name_at(spot) != 0;
        is_entered(self.field, spot) && (minds_its_block || !self.field.at(spot).is_jammed())
            || self.has_jumps && matches!(kind, Kind::Portal | Kind::Warp)
            || self.is_remembered(spot)
    }

    fn tile(&self, spot: Spot) -> Tile {
        let (field, game) = (self.field, &self.field.game);
        if !self.is_kept(spot) {
            return Tile::new(Kind::Wall);
        }
        let tile = game.grid.tile(spot);
        if !tile.kind.is_listed() {
            return tile;
        }
        let (name, things) = (game.grid.name_at(spot), game.things_at(spot));
        // A format may put a start on any tile, even one that could not be entered.
        let is_start = game.level.starts.contains(&spot);
        let bare = if is_start { Kind::Start } else { Kind::Ground };
        let kind = match tile.kind {
            Kind::Plate if !(self.can_be_pressed[name] && self.has_gate[name]) => bare,
            Kind::Gem | Kind::Key | Kind::SmallKey | Kind::Switch if !self.asked.has_any(things) => bare,
            Kind::Hazard if tile.pattern.as_ref().is_some_and(|pattern| !pattern.contains('1')) => bare,
            Kind::Gate if !is_start && !self.can_move(spot) => bare,
            Kind::Hole if tile.deadly && !is_start && !field.at(spot).block_enters => Kind::Pit,
            _ => return tile,
        };
        let simpler = tile.replaced_by(kind);
        if tile.block { simpler.with_block(tile.block_name) } else { simpler }
    }
}

fn is_entered(field: &Playfield<'_>, spot: Spot) -> bool {
    field.at(spot).walker_enters || field.at(spot).block_enters
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::play::{End, Game, ignore_events};
    use crate::search::refutation::refute;
    use crate::seeded::{levels, rest_of_a_game};

    #[test]
    fn random_moves_come_to_the_same() {
        let (budget, mut simpler) = (&Budget::new(&Limits::default()), 0);
        for (mut random, level, written) in levels(0, 1200) {
            let level = rest_of_a_game(&level, &mut random).unwrap_or(level);
            let (game, field) = (Game::new(&level), Playfield::new(Game::new(&level), budget).unwrap());
            if game.is_won_at_start() {
                continue;
            }
            let trimmed = refute(game, &field, budget)
                .unwrap()
                .is_none()
                .then(|| Trimmed::new(&field, ThingRange::default(), budget).unwrap());
            let small = trimmed.as_ref().map_or(game.without_goal(), |trimmed| Game::new(&trimmed.level));
            simpler += u32::from(small.contents != game.contents);
            let mut states = (game.starting_state(), small.starting_state());
            for _ in 0..200 {
                let next = random.pick(&Vec::from_iter(game.rules.actions()));
                let (outcome, to) = states.0.after(&game, next, ignore_events);
                let (small_outcome, small_to) = states.1.after(&small, next, ignore_events);
                let is_lost = |end: End| matches!(end, End::Lost(_));
                assert!(
                    outcome == small_outcome || is_lost(outcome.end) && is_lost(small_outcome.end),
                    "{outcome:?}, {small_outcome:?}: {written}"
                );
                if outcome.end == End::Rest {
                    states = (to, small_to);
                }
            }
        }
        assert!(simpler > 200, "only {simpler} levels became simpler");
    }
}
