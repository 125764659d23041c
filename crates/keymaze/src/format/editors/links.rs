//! Links between objects, as names. A link pairs two portals, aims a warp, or ties an opener to its barriers.
//!
//! keymaze ties things by name, so each set of things that links and names tie together gets one name. That is exact
//! only where every opener of the set is tied to every barrier, and any other set is refused.

use std::collections::{BTreeMap, BTreeSet};

use super::mapping::Mapping;
use super::names::{are_partners, family, is_opened};
use super::scene::Links;
use super::stack::Piece;
use super::tile_fields::UNNAMED;
use crate::error::Error;
use crate::level::Kind;

/// The pieces of one family that have one name of their own.
#[derive(Default)]
struct Namesakes {
    members: Vec<usize>,
    barrier_count: usize,
}

impl Namesakes {
    /// Whether the name ties an opener to a barrier. One that does not may be a mere label.
    fn are_tied(&self) -> bool {
        (1..self.members.len()).contains(&self.barrier_count)
    }
}

struct Linker<'p, 'a> {
    pieces: &'p mut [Option<Piece<'a>>],
    mapping: &'p Mapping,
    /// For each piece, those that a link ties it to, in either direction.
    ties: BTreeMap<usize, BTreeSet<usize>>,
    /// By family and name.
    namesakes: BTreeMap<(Kind, String), Namesakes>,
    /// The warps that a link aims, or leads to.
    linked_warps: BTreeSet<usize>,
}

/// Names the linked pieces, and gives their indices.
pub(super) fn name_linked(
    pieces: &mut [Option<Piece<'_>>],
    mapping: &Mapping,
) -> Result<BTreeSet<usize>, Error> {
    let things = pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.as_ref()?.thing?)));
    let things: Vec<_> = things.collect();
    let ids: BTreeMap<&str, usize> =
        things.iter().filter_map(|(index, thing)| Some((thing.id.as_deref()?, *index))).collect();
    let (ties, namesakes, linked_warps) = Default::default();
    let mut linker = Linker { pieces, mapping, ties, namesakes, linked_warps };
    for &(from, thing) in &things {
        for (property, id) in each_link(&thing.possible_links) {
            if ids.get(id).is_some_and(|&to| linker.would_change(from, to, property)) {
                let fault =
                    format!("has `{property}` = {id}, which may be a link to that object or a number");
                let help = "keep the Tiled project with the map, name it in the mapping as `project`, or save the map as .tmx";
                return Err(linker.refusal(from, &fault, help));
            }
        }
        for (property, id) in each_link(&thing.links) {
            match ids.get(id).filter(|&&to| are_partners(linker.kind(from), linker.kind(to))) {
                Some(&to) => linker.link(from, to, property)?,
                None if mapping.reads(thing, property) => {
                    let fault = format!("links to nothing that it can act on, in `{property}`");
                    let help = "map the linked object to its other half; a link cannot lead to another level";
                    return Err(linker.refusal(from, &fault, help));
                }
                None => {}
            }
        }
    }
    linker.name_sets()?;
    Ok(linker.ties.into_keys().chain(linker.linked_warps).collect())
}

/// The property and the id of each.
fn each_link(links: &Links) -> impl Iterator<Item = (&str, &str)> {
    links.iter().flat_map(|(property, ids)| ids.iter().map(move |id| (property.as_str(), id.as_str())))
}

impl<'a> Linker<'_, 'a> {
    fn piece(&self, index: usize) -> &Piece<'a> {
        self.pieces[index].as_ref().expect("only pieces are linked")
    }

    fn kind(&self, index: usize) -> Kind {
        self.piece(index).tile.kind
    }

    fn refusal(&self, index: usize, fault: &str, help: &str) -> Error {
        let piece = self.piece(index);
        let id = piece.thing.and_then(|thing| thing.id.as_ref()).map(|id| format!(" (object {id})"));
        Error::new(format!("{}{} {fault}", piece.name(), id.unwrap_or_default())).with_help(help)
    }

    fn takes_a_name(&self, index: usize) -> bool {
        let piece = self.piece(index);
        piece.thing.is_some_and(|thing| self.mapping.names_by_link(thing, piece.tile.kind))
    }

    fn own_name(&self, index: usize) -> Option<&str> {
        self.piece(index).tile.name.as_deref().filter(|&name| name != UNNAMED)
    }

    fn namesakes_of(&self, index: usize) -> Option<&Namesakes> {
        self.namesakes.get(&(family(self.kind(index)), self.own_name(index)?.into()))
    }

    fn rename(&mut self, index: usize, name: &str) {
        self.pieces[index].iter_mut().for_each(|piece| piece.tile.name = Some(name.into()));
    }

    fn new_name(&self, index: usize) -> String {
        let id = self.piece(index).thing.and_then(|thing| thing.id.as_deref());
        format!("link {}", id.map_or(index.to_string(), String::from))
    }

    /// Whether a link between these two says anything that their names do not.
    fn would_change(&self, from: usize, to: usize, property: &str) -> bool {
        if !are_partners(self.kind(from), self.kind(to)) {
            return false;
        }
        let is_target = |name: Option<&str>| name.is_some() && name == self.piece(to).tile.name.as_deref();
        match self.piece(from) {
            Piece { tile, thing: Some(thing) } if tile.kind == Kind::Warp => {
                self.mapping.aims_by_link(thing, property) && !is_target(tile.to.as_deref())
            }
            _ => !is_target(self.own_name(from)) && (self.takes_a_name(from) || self.takes_a_name(to)),
        }
    }

    /// Takes in a link between partners.
    fn link(&mut self, from: usize, to: usize, property: &str) -> Result<(), Error> {
        if !self.would_change(from, to, property) {
            return Ok(());
        }
        if self.kind(from) == Kind::Warp {
            return self.aim(from, to, property);
        }
        self.ties.entry(from).or_default().insert(to);
        self.ties.entry(to).or_default().insert(from);
        Ok(())
    }

    fn aim(&mut self, warp: usize, target: usize, property: &str) -> Result<(), Error> {
        if let Some(other) = &self.piece(warp).tile.to {
            let fault = format!("leads to the warp \"{other}\", but links to another in `{property}`");
            let help = "remove one of the two, or say in its entry which counts, as `to = { from = \"…\" }`";
            return Err(self.refusal(warp, &fault, help));
        }
        let name = self.own_name(target).map_or_else(|| self.new_name(target), String::from);
        self.rename(target, &name);
        self.pieces[warp].iter_mut().for_each(|piece| piece.tile.to = Some(name.clone()));
        self.linked_warps.extend([warp, target]);
        Ok(())
    }

    fn name_sets(&mut self) -> Result<(), Error> {
        for index in 0..self.pieces.len() {
            if let Some(name) = self.pieces[index].as_ref().and_then(|_| self.own_name(index)) {
                let kind = self.kind(index);
                let namesakes = self.namesakes.entry((family(kind), name.into())).or_default();
                namesakes.members.push(index);
                namesakes.barrier_count += usize::from(is_opened(kind));
            }
        }
        let (mut seen, mut named_sets) = (BTreeSet::new(), Vec::new());
        for &first in self.ties.keys() {
            if seen.insert(first) {
                let set = self.set_around(first, &mut seen);
                self.check_ties(&set)?;
                named_sets.push((self.name_for(&set), set));
            }
        }
        for (name, set) in named_sets {
            set.into_iter().for_each(|index| self.rename(index, &name));
        }
        Ok(())
    }

    /// All that links and names tie to `first`, by way of any others.
    fn set_around(&self, first: usize, seen: &mut BTreeSet<usize>) -> Vec<usize> {
        let (mut set, mut next, mut followed_names) = (vec![first], 0, BTreeSet::new());
        while let Some(&member) = set.get(next) {
            let namesakes = self.namesakes_of(member).filter(|namesakes| namesakes.are_tied());
            let namesakes = namesakes.filter(|_| followed_names.insert(self.own_name(member)));
            let by_name = namesakes.into_iter().flat_map(|namesakes| &namesakes.members);
            let by_link = self.ties.get(&member).into_iter().flatten();
            set.extend(by_link.chain(by_name).filter(|&&other| seen.insert(other)));
            next += 1;
        }
        set
    }

    /// Refuses a set in which some opener does not open every barrier.
    fn check_ties(&self, set: &[usize]) -> Result<(), Error> {
        let (barriers, openers): (Vec<usize>, Vec<usize>) =
            set.iter().partition(|&&index| is_opened(self.kind(index)));
        // Namesakes are never tied by a link, so no barrier counts twice.
        let opened_by = |opener: usize| {
            let by_name = self.namesakes_of(opener).map_or(0, |namesakes| namesakes.barrier_count);
            by_name + self.ties.get(&opener).map_or(0, BTreeSet::len)
        };
        let Some(opener) = openers.into_iter().find(|&opener| opened_by(opener) < barriers.len()) else {
            return Ok(());
        };
        Err(self.refusal(
            opener,
            "shares a barrier with another opener, but no link or name ties it to all of that one's barriers",
            "link each key, switch or plate to the same barriers as the others that it shares one with",
        ))
    }

    /// A name that counts within the set and that nothing outside it has, or else a new one.
    fn name_for(&self, set: &[usize]) -> String {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for name in set.iter().filter_map(|&index| self.own_name(index)) {
            *counts.entry(name).or_default() += 1;
        }
        let kept = set.iter().find_map(|&index| {
            let (name, namesakes) = (self.own_name(index)?, self.namesakes_of(index)?);
            let is_label = self.takes_a_name(index) && !namesakes.are_tied();
            (!is_label && counts[name] == namesakes.members.len()).then_some(name)
        });
        kept.map_or_else(|| self.new_name(set[0]), String::from)
    }
}
