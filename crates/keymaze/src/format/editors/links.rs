//! Links between objects, as names. A link pairs two portals, aims a warp, or ties an opener to its barriers.
//!
//! keymaze ties things by name, so each set of linked things gets a name of its own. That is exact only where every
//! opener of the set is linked to every barrier, and any other set is refused.

use std::collections::{BTreeMap, BTreeSet};

use super::mapping::Mapping;
use super::stack::Piece;
use super::tile_fields::UNNAMED;
use crate::error::Error;
use crate::level::Kind;

/// Whether things of the first kind open those of the second.
fn opens(opener: Kind, barrier: Kind) -> bool {
    use Kind::{Door, Gate, Hazard, Key, Lock, Plate, SmallKey, Switch};
    matches!((opener, barrier), (Key, Door | Hazard) | (SmallKey, Lock) | (Switch | Plate, Gate))
}

struct Linker<'p, 'a> {
    pieces: &'p mut [Option<Piece<'a>>],
    mapping: &'p Mapping,
    /// For each piece, those that a link ties it to, in either direction.
    ties: BTreeMap<usize, BTreeSet<usize>>,
}

/// Names the linked pieces. There is a piece, or `None`, for each thing of the scene, and `ids` has the index of each id.
pub(super) fn name_linked(
    pieces: &mut [Option<Piece<'_>>],
    ids: &BTreeMap<&str, usize>,
    mapping: &Mapping,
) -> Result<(), Error> {
    let mut linker = Linker { pieces, mapping, ties: BTreeMap::new() };
    for from in 0..linker.pieces.len() {
        let Some(thing) = linker.pieces[from].as_ref().and_then(|piece| piece.thing) else { continue };
        for (property, id) in
            thing.links.iter().flat_map(|(property, ids)| ids.iter().map(move |id| (property, id)))
        {
            let to = ids.get(id.as_str()).copied().filter(|&to| linker.pieces[to].is_some());
            if !to.is_some_and(|to| linker.link(from, to)) && mapping.reads(thing, property) {
                let error = Error::new(format!(
                    "{} links to nothing that it can act on, in `{property}`",
                    linker.piece(from).name()
                ));
                return Err(error.with_help(
                    "map the linked object to its other half; a link cannot lead to another level",
                ));
            }
        }
    }
    let mut left: BTreeSet<usize> = linker.ties.keys().copied().collect();
    while let Some(first) = left.pop_first() {
        let (mut set, mut next) = (vec![first], 0);
        while let Some(member) = set.get(next) {
            set.extend(linker.ties[member].iter().filter(|other| left.remove(other)));
            next += 1;
        }
        linker.name_set(&set)?;
    }
    Ok(())
}

impl<'a> Linker<'_, 'a> {
    fn piece(&self, index: usize) -> &Piece<'a> {
        self.pieces[index].as_ref().expect("only pieces are linked")
    }

    fn takes_a_name(&self, index: usize) -> bool {
        let piece = self.piece(index);
        piece.thing.is_some_and(|thing| self.mapping.names_by_link(thing, piece.tile.kind))
    }

    fn own_name(&self, index: usize) -> Option<&str> {
        self.piece(index).tile.name.as_deref().filter(|&name| name != UNNAMED)
    }

    fn rename(&mut self, index: usize, name: &str) {
        self.pieces[index].iter_mut().for_each(|piece| piece.tile.name = Some(name.into()));
    }

    fn new_name(&self, index: usize) -> String {
        let id = self.piece(index).thing.and_then(|thing| thing.id.as_deref());
        format!("link {}", id.map_or(index.to_string(), String::from))
    }

    /// Takes in a link, and says whether it means anything between these two.
    fn link(&mut self, from: usize, to: usize) -> bool {
        let (first, second) = (self.piece(from).tile.kind, self.piece(to).tile.kind);
        if (first, second) == (Kind::Warp, Kind::Warp) {
            if self.piece(from).tile.to.is_none() {
                let name = self.own_name(to).map_or_else(|| self.new_name(to), String::from);
                self.rename(to, &name);
                self.pieces[from].iter_mut().for_each(|piece| piece.tile.to = Some(name.clone()));
            }
            return true;
        }
        let fits =
            (first, second) == (Kind::Portal, Kind::Portal) || opens(first, second) || opens(second, first);
        let share_a_name = self.own_name(from).is_some() && self.own_name(from) == self.own_name(to);
        if fits && !share_a_name && (self.takes_a_name(from) || self.takes_a_name(to)) {
            self.ties.entry(from).or_default().insert(to);
            self.ties.entry(to).or_default().insert(from);
        }
        fits
    }

    fn name_set(&mut self, set: &[usize]) -> Result<(), Error> {
        let refuse = |index: usize, fault: &str| {
            Err(Error::new(format!("{} {fault}", self.piece(index).name())).with_help(
                "link each key, switch or plate to the same barriers as the others that it shares one with",
            ))
        };
        let is_barrier = |index: &&usize| {
            matches!(self.piece(**index).tile.kind, Kind::Door | Kind::Hazard | Kind::Lock | Kind::Gate)
        };
        let barriers = set.iter().filter(is_barrier).count();
        if let Some(&opener) =
            set.iter().find(|index| barriers > 0 && !is_barrier(index) && self.ties[index].len() < barriers)
        {
            return refuse(
                opener,
                "shares a barrier with another opener, but is not linked to all of that one's barriers",
            );
        }
        let fixed: BTreeSet<&str> = set
            .iter()
            .filter(|&&index| !self.takes_a_name(index))
            .filter_map(|&index| self.own_name(index))
            .collect();
        if fixed.len() > 1 {
            return refuse(set[0], "is linked to things that the mapping gives different names");
        }
        let name = fixed.first().map_or_else(|| self.new_name(set[0]), |&name| name.into());
        set.iter().for_each(|&index| self.rename(index, &name));
        Ok(())
    }
}
