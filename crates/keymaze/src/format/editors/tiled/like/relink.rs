//! Where the links of the new map lead.
//!
//! A link that tied two partners in the model, such as a key and a door, ties the copy to its partners in the level.
//! A link to art that is kept stays. Any other leads to the one new object of its old target's kind, and is cleared where there is none.

use std::collections::{BTreeMap, VecDeque};

use super::plan::{NewObject, Plan};
use crate::error::Error;
use crate::format::editors::names::{are_partners, name_of};
use crate::level::{Kind, Tile};

/// What Tiled writes for a link that is not set.
const NO_OBJECT: usize = 0;

/// Gives new targets to the links of one object, or to those of the map and its layers.
pub(super) struct Relinker<'a> {
    plan: &'a Plan,
    /// The object that has the links, and the id of its original.
    owner: Option<(&'a NewObject, Option<&'a str>)>,
    /// For each kind of partner that the original links to, the copy's partners that have no link yet.
    waiting: BTreeMap<Kind, VecDeque<usize>>,
}

impl<'a> Relinker<'a> {
    pub fn new(plan: &'a Plan, owner: Option<(&'a NewObject, Option<&'a str>)>) -> Self {
        Relinker { plan, owner, waiting: BTreeMap::new() }
    }

    fn tile(&self) -> Option<&'a Tile> {
        self.owner?.0.tile.as_ref()
    }

    /// The kind of the model's object with this id, if it is a partner of the owner.
    pub fn partner_kind(&self, old_id: &str) -> Option<Kind> {
        let (own, kind) = (self.tile()?.kind, *self.plan.old_kinds.get(old_id)?);
        are_partners(own, kind).then_some(kind)
    }

    /// The partners of this kind that still need a link.
    pub fn waiting(&mut self, kind: Kind) -> Result<&mut VecDeque<usize>, Error> {
        if let Some((object, _)) = self.owner.filter(|_| !self.waiting.contains_key(&kind)) {
            self.waiting.insert(kind, partners(self.plan, object, kind)?);
        }
        Ok(self.waiting.entry(kind).or_default())
    }

    /// The id to write in `property`, in place of `old_id`.
    pub fn new_target(&mut self, old_id: &str, property: &str) -> Result<usize, Error> {
        if let Some(kind) = self.partner_kind(old_id) {
            return Ok(self.waiting(kind)?.pop_front().unwrap_or(NO_OBJECT));
        }
        if let Some((object, _)) = self.owner.filter(|&(_, own_id)| own_id == Some(old_id)) {
            return Ok(object.id);
        }
        let Some(kind) = self.plan.old_kinds.get(old_id) else {
            return Ok(self.plan.kept_ids.get(old_id).copied().unwrap_or(NO_OBJECT));
        };
        match self.plan.ids_by_kind.get(kind).map_or(&[][..], Vec::as_slice) {
            [] => Ok(NO_OBJECT),
            [only] => Ok(*only),
            several => Err(Error::unsupported(format!(
                "the property `{property}` links to one {}, and could mean any of the level's {}",
                Tile::new(*kind),
                several.len()
            ))
            .with_help("clear that link in this map, or take after another")),
        }
    }

    /// Refuses an object that has more partners than links.
    pub fn finish(self) -> Result<(), Error> {
        let left = self.waiting.iter().find(|(_, partners)| !partners.is_empty());
        let (Some((kind, _)), Some((object, _)), Some(tile)) = (left, self.owner, self.tile()) else {
            return Ok(());
        };
        let (at, partner) = (object.at, Tile::new(*kind));
        let message = format!(
            "the {tile} at {at} needs a link to each {partner} of its name, but the game's has too few"
        );
        Err(Error::unsupported(message)
            .with_help("give each a name of its own in the level, or make the link a list in this map"))
    }
}

/// The ids of the object's partners of one kind.
fn partners(plan: &Plan, object: &NewObject, kind: Kind) -> Result<VecDeque<usize>, Error> {
    let Some(tile) = &object.tile else { return Ok(VecDeque::new()) };
    let name = if kind == Kind::Warp { tile.to.as_deref() } else { name_of(tile) };
    let ids = name.and_then(|name| plan.ids_by_name.get(&(kind, name.into()))).into_iter().flatten();
    // A warp may lead to itself, and a portal may not.
    let ids: Option<_> = ids.copied().filter(|&id| kind == Kind::Warp || id != Some(object.id)).collect();
    ids.ok_or_else(|| {
        let (at, partner) = (object.at, Tile::new(kind));
        Error::unsupported(format!(
            "the {tile} at {at} cannot link to its {partner}, which would be in a tile layer"
        ))
        .with_help("take after a map that has both only as objects")
    })
}
