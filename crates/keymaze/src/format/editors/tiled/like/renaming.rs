//! How the game will tie the tiles of each of the level's names: by that name, by one of its own, or by links.

use std::collections::{BTreeMap, BTreeSet};

use super::stamps::{LINKED, Stamps, as_linked};
use crate::format::editors::names::{family, name_of};
use crate::format::editors::tile_fields::UNNAMED;
use crate::level::{Kind, Level, Tile};
use crate::limits::{Budget, Stop};

/// A family and a name. All warps are one group, since they lead from name to name.
type Group = (Kind, String);

fn group_of(tile: &Tile) -> Option<Group> {
    let name = if tile.kind == Kind::Warp { "" } else { name_of(tile)? };
    Some((family(tile.kind), name.into()))
}

fn renamed(tile: Tile, name: &str) -> Tile {
    match name {
        LINKED => as_linked(tile),
        UNNAMED if family(tile.kind) == Kind::SmallKey => Tile { name: None, ..tile },
        _ => tile.named(name),
    }
}

/// The new name of each group that cannot keep its own.
pub(super) struct Renaming(BTreeMap<Group, String>);

impl Renaming {
    pub fn new(level: &Level, stamps: &Stamps, budget: &Budget) -> Result<Renaming, Stop> {
        let mut groups: BTreeMap<Group, BTreeSet<Tile>> = BTreeMap::new();
        for mark in level.grid.marks() {
            budget.work(16)?;
            let tile = level.grid.tile(mark.spot);
            if let Some(group) = group_of(&tile) {
                groups.entry(group).or_default().insert(tile);
            }
        }
        let linked_families: BTreeSet<Kind> = stamps
            .tiles
            .iter()
            .filter(|tile| name_of(tile) == Some(LINKED))
            .map(|tile| family(tile.kind))
            .collect();
        // Where a game ties by links, its unnamed things are not tied to each other. Small keys always are.
        let ties_in_game = |(family, name): &Group| {
            name != UNNAMED || *family == Kind::SmallKey || !linked_families.contains(family)
        };
        let mut spare: Vec<Group> = stamps.tiles.iter().filter_map(group_of).collect();
        spare.retain(|group| group.1 != LINKED && ties_in_game(group) && !groups.contains_key(group));
        spare.retain(|(family, _)| *family != Kind::Warp);

        let mut new_names = BTreeMap::new();
        for (group, tiles) in &groups {
            budget.work(16 * (spare.len() + 2) * tiles.len())?;
            if ties_in_game(group) && tiles.iter().all(|tile| stamps.of(tile).is_ok()) {
                continue;
            }
            let can_draw =
                |name: &&str| tiles.iter().all(|tile| stamps.of(&renamed(tile.clone(), name)).is_ok());
            let spare_names = spare.iter().filter(|other| other.0 == group.0).map(|(_, name)| name.as_str());
            let new_name = [LINKED].into_iter().chain(spare_names).find(can_draw).map(String::from);
            if let Some(name) = new_name {
                spare.retain(|other| other.0 != group.0 || other.1 != name);
                new_names.insert(group.clone(), name);
            }
        }
        Ok(Renaming(new_names))
    }

    /// A tile of the level as the game would have it.
    pub fn apply(&self, tile: Tile) -> Tile {
        match group_of(&tile).and_then(|group| self.0.get(&group)) {
            Some(name) => renamed(tile, name),
            None => tile,
        }
    }
}
