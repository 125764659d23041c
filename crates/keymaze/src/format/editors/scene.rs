//! What an editor placed where, before a mapping says what any of it is. Lengths are in cells.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::Value;

use super::unstated::Unstated;
use crate::error::Error;
use crate::level::{Direction, Tile};
use crate::limits::{Budget, Limits, Stop};

/// The most bytes that one scene may take, whatever the limits allow.
const MAX_BYTES: usize = 1 << 31;

/// Absorbs the rounding of rotations and of divisions by a cell's size.
const SLACK: f64 = 1e-6;

pub(super) type Properties = BTreeMap<String, Value>;

/// For each property that links to other objects, their ids. One that is not set has none.
pub(super) type Links = BTreeMap<String, Vec<String>>;

/// Right, then down.
pub(super) type Point = [f64; 2];

/// A value as a mapping compares it, so that `3`, `3.0` and `"3"` are alike.
pub(super) fn text(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) if value.is_f64() => number.to_string(),
        _ => value.to_string(),
    }
}

/// A property's text as the count, the truth value or the word that it spells.
pub(super) fn typed(text: &str) -> Value {
    let word = text.to_lowercase();
    match (word.trim().parse::<u64>(), word.trim().parse::<bool>()) {
        (Ok(count), _) => count.into(),
        (_, Ok(truth)) => truth.into(),
        _ => word.into(),
    }
}

/// The items of a list, or else the value alone.
pub(super) fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// An estimate of the memory that a value takes.
fn value_bytes(value: &Value) -> usize {
    text(value).len() + value.as_array().map_or(0, |items| size_of_val(items.as_slice()))
}

/// A property that is not empty text, by its name in any letter case.
pub(super) fn any_case<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    let named = properties.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
    named.map(|(_, value)| value).find(|&value| value != "")
}

/// Which tile of which tileset.
#[derive(Default)]
pub(super) struct TileName {
    pub tileset: String,
    pub id: String,
    /// Where a designer can see it.
    pub picture: Option<String>,
}

/// All that a mapping can ask about a tile, object, entity or IntGrid value.
#[derive(Default)]
pub(super) struct Thing {
    pub layer: String,
    /// The groups that hold its layer.
    pub groups: Vec<String>,
    /// The tile maps that it lies under. An entry that asks for nothing but one of them is meant for its tiles.
    pub tile_maps: Vec<String>,
    pub class: String,
    /// Whether its class is too doubtful a name to serve without an entry.
    pub needs_entry: bool,
    pub tile: Option<TileName>,
    pub value: Option<i64>,
    pub properties: Properties,
    pub unstated: Unstated,
    pub turn: Turn,
    /// `None` for a tile or a value in a grid layer, which fills its cell.
    pub outline: Option<Outline>,
    pub origin: Option<Origin>,
    /// What a link calls it.
    pub id: Option<String>,
    pub links: Links,
    /// Numbers that may be links, since the file does not give their type.
    pub possible_links: Links,
    /// For each property that is an enum stored as numbers, those numbers. `properties` has their names.
    pub enum_numbers: BTreeMap<String, Vec<u64>>,
}

impl Thing {
    pub fn is_among(&self, ids: &BTreeSet<&str>) -> bool {
        self.id.as_deref().is_some_and(|id| ids.contains(id))
    }

    /// Such as " on layer `walls`", for a message.
    pub fn on_layer(&self) -> String {
        if self.layer.is_empty() { String::new() } else { format!(" on layer `{}`", self.layer) }
    }

    /// An estimate of the memory that it takes.
    pub fn size(&self) -> usize {
        let names = [&self.layer, &self.class]
            .into_iter()
            .chain(&self.groups)
            .chain(&self.tile_maps)
            .chain(self.properties.keys());
        let names = names.chain(self.tile.iter().flat_map(|tile| tile.picture.iter().chain([&tile.tileset])));
        let links = self.links.iter().chain(&self.possible_links);
        let names = names.chain(links.flat_map(|(property, ids)| ids.iter().chain([property])));
        let names = names.chain(&self.id).chain(self.enum_numbers.keys()).chain(&self.unstated.unknown);
        let corners = if let Some(Outline::Polygon(corners)) = &self.outline { corners.len() } else { 0 };
        size_of::<Thing>()
            + size_of_val(self.unstated.of_engine.as_slice())
            + names.map(|name| name.len() + 128).sum::<usize>()
            + self.properties.values().map(value_bytes).sum::<usize>()
            + corners * size_of::<Point>()
    }
}

/// Where a Tiled map has a thing. Layers and objects count from 0, in the order of the file; groups are layers too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Tile { layer: usize, gid: u32 },
    Object { layer: usize, index: usize },
}

impl Origin {
    pub fn layer(self) -> usize {
        let (Origin::Tile { layer, .. } | Origin::Object { layer, .. }) = self;
        layer
    }
}

/// How a tile is flipped, in the order of these fields, and then rotated clockwise.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
    pub degrees: f64,
}

impl Turn {
    /// Where something that pointed in `direction` now points; `None` if askew.
    fn apply(self, direction: Direction) -> Option<Direction> {
        let (down, right) = direction.offset();
        let (down, right) = if self.diagonal { (right, down) } else { (down, right) };
        let mut offset =
            (if self.vertical { -down } else { down }, if self.horizontal { -right } else { right });
        for _ in 0..(self.degrees.rem_euclid(360.0) / 90.0) as u8 {
            offset = (offset.1, -offset.0);
        }
        Direction::ALL.into_iter().find(|turned| turned.offset() == offset && self.degrees % 90.0 == 0.0)
    }

    /// `tile` with its direction, slant and thin walls turned; `None` if it has one and is askew.
    pub fn apply_to(self, mut tile: Tile) -> Option<Tile> {
        for direction in tile.direction.iter_mut().chain(&mut tile.walls) {
            *direction = self.apply(*direction)?;
        }
        tile.walls.sort_unstable();
        if let Some(slant) = &mut tile.slant
            && matches!(self.apply(Direction::UpRight)?, Direction::UpLeft | Direction::DownRight)
        {
            *slant = slant.flipped();
        }
        Some(tile)
    }
}

/// The shape of an object.
pub(super) enum Outline {
    /// Its whole area.
    Box,
    Polygon(Vec<Point>),
    /// Its centre and its two half axes.
    Ellipse([Point; 3]),
    /// A shape whose inside is not defined, by name.
    Other(&'static str),
}

impl Outline {
    /// Whether it holds a point of its area.
    pub fn contains(&self, [x, y]: Point) -> bool {
        match self {
            Outline::Box | Outline::Other(_) => true,
            Outline::Polygon(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = sides.filter(|(a, b)| {
                    (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
                });
                crossed.count() % 2 == 1
            }
            Outline::Ellipse([centre, u, v]) => {
                let (x, y) = (x - centre[0], y - centre[1]);
                (x * v[1] - y * v[0]).hypot(y * u[0] - x * u[1]) <= (u[0] * v[1] - u[1] * v[0]).abs()
            }
        }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub corner: Point,
    pub size: Point,
}

impl Area {
    pub fn around(points: &[Point]) -> Area {
        let end = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
        };
        let (corner, far) = (end(f64::min), end(f64::max));
        Area { corner, size: [far[0] - corner[0], far[1] - corner[1]] }
    }

    pub fn is_large(&self) -> bool {
        self.size.iter().any(|&length| length > 1.0 + SLACK)
    }

    pub fn is_small(&self) -> bool {
        self.size.iter().any(|&length| length < 1.0 - SLACK)
    }

    /// The columns and rows whose centres it holds if it `spreads`, or else those of its own centre.
    pub fn cells(&self, spreads: bool) -> [Range<i64>; 2] {
        let whole = |number: f64| number.clamp(-1e15, 1e15) as i64;
        [0, 1].map(|axis| {
            let (from, length) = (self.corner[axis], self.size[axis]);
            if spreads && length > 1.0 + SLACK {
                whole((from - 0.5 - SLACK).ceil())..whole((from + length - 0.5 - SLACK).ceil())
            } else {
                let centre = whole((from + length / 2.0 + SLACK).floor());
                centre..centre + 1
            }
        })
    }
}

pub(super) struct Scene {
    /// Columns and rows; `None` for a map that is as large as what it holds.
    pub size: Option<[usize; 2]>,
    /// What `[[place]]` may call this level. The first is its title, if `is_titled`.
    pub names: Vec<String>,
    pub is_titled: bool,
    pub properties: Properties,
    pub things: Vec<Thing>,
    /// An index into `things`, and where it lies; from the bottom layer up.
    pub placed: Vec<(usize, Area)>,
    pub budget: Budget,
    /// Whether the budget's memory is [`MAX_BYTES`], because the caller allows more.
    is_capped: bool,
}

impl Scene {
    pub fn new(size: Option<[usize; 2]>, properties: Properties, limits: &Limits) -> Scene {
        let (names, things, placed) = (Vec::new(), Vec::new(), Vec::new());
        let is_capped = limits.allows(MAX_BYTES);
        let budget =
            Budget::new(&if is_capped { limits.clone().with_memory(MAX_BYTES) } else { limits.clone() });
        Scene { size, names, is_titled: false, properties, things, placed, budget, is_capped }
    }

    /// The ids that links lead to.
    pub fn linked_ids(&self) -> BTreeSet<&str> {
        self.things.iter().flat_map(|thing| thing.links.values().flatten()).map(String::as_str).collect()
    }

    /// Charges the budget for `bytes` of memory, and for the time to fill them.
    pub fn charge(&self, bytes: usize) -> Result<(), Error> {
        match self.budget.charge(bytes) {
            Err(_) if self.is_capped || bytes > MAX_BYTES => {
                Err(Error::too_large("the level is past the limit of 2 GiB for reading an editor's file")
                    .with_help("split it, or write it in a text format"))
            }
            charged => Ok(charged.and_then(|()| self.budget.work(bytes / 64))?),
        }
    }

    /// Adds a thing that can then be placed, by the index returned.
    pub fn add(&mut self, thing: Thing) -> Result<usize, Error> {
        self.charge(2 * thing.size())?;
        self.things.push(thing);
        Ok(self.things.len() - 1)
    }

    pub fn place(&mut self, thing: usize, area: Area) -> Result<(), Error> {
        self.charge(2 * size_of::<(usize, Area)>())?;
        self.placed.try_reserve(1).map_err(|_| Stop::Memory)?;
        self.placed.push((thing, area));
        Ok(())
    }
}
