//! The things that a state tracks, such as gems and switches, and the number that each is given.
//!
//! Things are numbered by kind and then by name. So every set that a rule asks about (the gems, the
//! keys of one door, all that the goal needs) is a range of numbers.

use std::ops::Range;

use super::gems::Gems;
use super::grid::{Grid, Mark, Spot};
use super::kind::Kind;
use super::rules::{Goal, Rules};
use crate::error::Error;

/// The most things that a level may track.
pub(crate) const MAX_THINGS: usize = 1024;

/// A set of things among the first 64, with a bit for each.
pub(crate) type Held = u64;

/// Things with consecutive numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ThingRange {
    start: u16,
    end: u16,
}

impl ThingRange {
    fn new(numbers: Range<usize>) -> Self {
        ThingRange { start: numbers.start as u16, end: numbers.end as u16 }
    }

    pub fn numbers(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn len(self) -> usize {
        self.numbers().len()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Its bits in the word with this index, where each word holds 64 things.
    #[inline(always)]
    pub fn mask(self, word: usize) -> u64 {
        let from = |number: u16| u64::MAX.unbounded_shl(u32::from(number).saturating_sub(64 * word as u32));
        from(self.start) & !from(self.end)
    }

    /// Those of its things that are among the first 64.
    #[inline(always)]
    pub fn as_held(self) -> Held {
        self.mask(0)
    }
}

/// Whether coloured keys of one name are one thing, or one thing each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyTracking {
    ByName,
    ByTile,
}

impl KeyTracking {
    pub fn for_goal(goal: Goal) -> Self {
        if goal == Goal::Collect { KeyTracking::ByTile } else { KeyTracking::ByName }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Things {
    /// The first tile of each thing.
    spots: Vec<Spot>,
    /// See [`Things::of_mark`].
    of_marks: Vec<ThingRange>,
    pub gems: ThingRange,
    pub keys: ThingRange,
    pub small_keys: ThingRange,
    pub locks: ThingRange,
    /// For each name, its small keys and its locks.
    small_keys_and_locks: Vec<[ThingRange; 2]>,
    /// What the goal needs every one of.
    pub required: ThingRange,
    /// How many gems the goal needs, where it leaves a choice among them; else 0.
    pub gem_quota: u32,
    /// The coloured keys and the small keys.
    pub all_keys: ThingRange,
    /// Whether any door, lock or gate can open or close.
    pub has_changing_barriers: bool,
}

/// What things are sorted by: the kind, the name, and the first tile.
type Identity = (Kind, u32, Spot);

// The ranges that span two kinds rely on this order.
const _: () = assert!(Kind::Gem as u8 + 1 == Kind::Key as u8 && (Kind::Key as u8) < Kind::SmallKey as u8);

impl Things {
    pub fn new(grid: &Grid, rules: &Rules, tracking: KeyTracking) -> Result<Things, Error> {
        let things = sorted_things(grid, tracking)?;
        let between = |first: Identity, last: Identity| {
            ThingRange::new(
                things.partition_point(|&thing| thing < first)
                    ..things.partition_point(|&thing| thing <= last),
            )
        };
        let of_kinds = |first: Kind, last: Kind| between((first, 0, 0), (last, u32::MAX, Spot::MAX));
        let named = |kind: Kind, name: u32| between((kind, name, 0), (kind, name, Spot::MAX));
        let of_mark = |&Mark { spot, name, .. }: &Mark| match grid.cell(spot).kind() {
            Kind::Door | Kind::Hazard => named(Kind::Key, name),
            Kind::GemDoor => of_kinds(Kind::Gem, Kind::Gem),
            Kind::Key if tracking == KeyTracking::ByName => named(Kind::Key, name),
            Kind::Switch | Kind::Gate => named(Kind::Switch, name),
            kind => between((kind, name, spot), (kind, name, spot)),
        };
        let of_marks: Vec<ThingRange> = grid.marks().iter().map(of_mark).collect();
        let can_change = |(mark, things): (&Mark, &ThingRange)| {
            grid.cell(mark.spot).kind().is_barrier() && !things.is_empty()
        };
        let [gems, keys, small_keys, locks] =
            [Kind::Gem, Kind::Key, Kind::SmallKey, Kind::Lock].map(|kind| of_kinds(kind, kind));
        let (first_required, gem_quota) = match rules.gems {
            Gems::Count(count) if usize::from(count) < gems.len() => (gems.end, count.into()),
            _ => (gems.start, 0),
        };
        let small_key_names = if small_keys.is_empty() { 0 } else { grid.names().len() as u32 };
        Ok(Things {
            spots: things.iter().map(|&(.., spot)| spot).collect(),
            has_changing_barriers: grid.marks().iter().zip(&of_marks).any(can_change),
            of_marks,
            gems,
            keys,
            small_keys,
            locks,
            small_keys_and_locks: (0..small_key_names)
                .map(|name| [named(Kind::SmallKey, name), named(Kind::Lock, name)])
                .collect(),
            required: ThingRange {
                start: first_required,
                end: if rules.goal == Goal::Collect { keys.end } else { gems.end },
            },
            gem_quota,
            all_keys: of_kinds(Kind::Key, Kind::SmallKey),
        })
    }

    pub fn all(&self) -> ThingRange {
        ThingRange::new(0..self.spots.len())
    }

    /// The first tile of the thing with this number.
    pub fn spot(&self, thing: usize) -> Spot {
        self.spots[thing]
    }

    /// Whether each number stands for the same tile in both. Equal levels may number their names differently.
    pub fn are_numbered_as(&self, other: &Things) -> bool {
        self.spots == other.spots
    }

    /// The first spot in reading order of a thing that the goal needs and that `is_missed`.
    pub fn first_missed(&self, is_missed: impl Fn(usize) -> bool) -> Option<Spot> {
        self.required.numbers().filter(|&thing| is_missed(thing)).map(|thing| self.spot(thing)).min()
    }

    /// For the grid's mark with this index: the keys of a door or hazard, the switch of a gate, the
    /// gems for a gem door, or else the thing that the tile itself is.
    #[inline]
    pub fn of_mark(&self, mark: usize) -> ThingRange {
        self.of_marks[mark]
    }

    /// The small keys and the locks with this name.
    pub fn small_keys_and_locks(&self, name: usize) -> [ThingRange; 2] {
        self.small_keys_and_locks.get(name).copied().unwrap_or_default()
    }

    pub fn heap_size(&self) -> usize {
        size_of_val(self.of_marks.as_slice())
    }
}

fn sorted_things(grid: &Grid, tracking: KeyTracking) -> Result<Vec<Identity>, Error> {
    // Without a small key, a lock is shut for good and needs no tracking.
    let locks_can_open = grid.has(Kind::SmallKey);
    let (mut things, mut names_met) = (Vec::new(), vec![0u32; grid.names().len()]);
    for &Mark { spot, name, .. } in grid.marks() {
        let kind = grid.cell(spot).kind();
        let is_by_name = kind == Kind::Switch || kind == Kind::Key && tracking == KeyTracking::ByName;
        let kinds_met = &mut names_met[name as usize];
        let is_repeat = is_by_name && *kinds_met & 1 << kind as u32 != 0;
        *kinds_met |= 1 << kind as u32;
        if grid.cell(spot).is_tracked() && !is_repeat && (kind != Kind::Lock || locks_can_open) {
            if things.len() == MAX_THINGS {
                return Err(too_many(grid, spot));
            }
            things.push((kind, name, spot));
        }
    }
    things.sort_unstable();
    Ok(things)
}

fn too_many(grid: &Grid, spot: Spot) -> Error {
    let (tile, at) = (grid.tile(spot), grid.position(spot));
    let message = format!("the {tile} at {at} is past the limit of 1,024 things that a state can track");
    Error::too_large(message).at_cell(at).with_help(
        "gems, small keys, locks, crumbling cells, flipping mirrors, holes, switch names and key names count; \
         with the goal `collect`, or when minimizing keys, every key tile does",
    )
}
