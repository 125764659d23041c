//! The layers of a picture, in order.

use rustc_hash::FxHashMap;

use super::badge::Badge;
use super::heat::Shading;
use super::tiles::{self, Base, INK};
use super::trail::Trail;
use super::{Picture, Sink, UNIT, placed};
use crate::error::Error;
use crate::level::{Edge, Level, Position, Tile};
use crate::limits::Budget;
use crate::play::Route;

/// The most cells whose bases share a path.
const CELLS_IN_A_PATH: usize = 256;

pub(super) struct Scene<'a> {
    level: &'a Level,
    budget: &'a Budget,
    badges: FxHashMap<&'a str, Badge>,
    unnamed: Badge,
    shading: Option<Shading<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(picture: &Picture<'a>, budget: &'a Budget) -> Result<Self, Error> {
        picture.size()?;
        let (level, shading) = (picture.level, picture.heat.map(Shading::new));
        Ok(Scene {
            level,
            budget,
            badges: Badge::of_each(level.grid.names()),
            unnamed: Badge::of(""),
            shading,
        })
    }

    /// The level as it starts, with `route` between the ground and the objects.
    pub fn draw(&self, route: Option<&Route>, sink: &mut Sink) -> Result<(), Error> {
        let sink = &mut |part: &str| {
            self.budget.work(part.len())?;
            sink(part)
        };
        let trail = route.map(|route| Trail::new(self.level, route, self.budget)).transpose()?;
        sink(&self.frame())?;
        for base in [Base::Floor, Base::Ice, Base::Wall] {
            let cells = self.cells().filter(|(_, tile)| self.base(tile) == base).map(|(at, _)| at);
            cells
                .collect::<Vec<_>>()
                .chunks(CELLS_IN_A_PATH)
                .try_for_each(|cells| sink(&base.draw(cells)))?;
        }
        self.layer(sink, |at, _| self.shading.as_ref()?.shade(at))?;
        trail.iter().try_for_each(|trail| trail.lines(sink))?;
        self.layer(sink, |_, tile| Some(self.object(tile)))?;
        for (index, &start) in self.level.starts().iter().enumerate() {
            sink(&placed(start, &tiles::walker(index, self.level.starts.len())))?;
        }
        self.layer(sink, |at, _| self.shading.as_ref()?.label(at))?;
        trail.iter().try_for_each(|trail| trail.stops(self.shading.is_some(), sink))
    }

    /// Every layer of one cell, to paint over what was there.
    #[cfg(feature = "images")]
    pub fn cell(&self, at: Position, tile: &Tile, walkers: &[Position]) -> String {
        let mut drawing = self.shading.as_ref().and_then(|shading| shading.shade(at)).unwrap_or_default();
        drawing += &self.object(tile);
        let here = (0..walkers.len()).filter(|&index| walkers[index] == at);
        drawing.extend(here.map(|index| tiles::walker(index, walkers.len())));
        drawing.extend(self.shading.as_ref().and_then(|shading| shading.label(at)));
        self.base(tile).draw(&[at]) + &placed(at, &drawing)
    }

    fn cells(&self) -> impl Iterator<Item = (Position, Tile)> {
        let grid = &self.level.grid;
        grid.spots().map(|spot| (grid.position(spot), grid.tile(spot)))
    }

    fn layer(&self, sink: &mut Sink, draw: impl Fn(Position, &Tile) -> Option<String>) -> Result<(), Error> {
        for (at, tile) in self.cells() {
            self.budget.work(1)?;
            if let Some(drawing) = draw(at, &tile).filter(|drawing| !drawing.is_empty()) {
                sink(&placed(at, &drawing))?;
            }
        }
        Ok(())
    }

    fn base(&self, tile: &Tile) -> Base {
        Base::of(tile, self.level.rules().ground)
    }

    fn object(&self, tile: &Tile) -> String {
        tiles::object(
            tile,
            tile.name.as_deref().and_then(|name| self.badges.get(name)).unwrap_or(&self.unnamed),
        )
    }

    /// What lies past the map: a solid rim, spikes where it is deadly, or chevrons where it wraps.
    fn frame(&self) -> String {
        let (width, height) = (self.level.width() * UNIT, self.level.height() * UNIT);
        let (paper, style, mark) = match self.level.rules().edge {
            Edge::Wall | Edge::Exit => (INK, "", ""),
            Edge::Deadly => ("#2b1518", "fill='#f4665f'", "m0-10l5.3 9 5.4-9 5.3 9 5.3-9 5.4 9 5.3-9z"),
            Edge::Wrap => ("#fff", "fill='none' stroke='#46516c' stroke-width='1.5'", "m11-3l5-5 5 5"),
        };
        let mut frame = format!("<path fill='{paper}' d='M-32-32H{}V{}H-32z'/>", width + UNIT, height + UNIT);
        let sides = [(0, 0, width), (width, 0, height), (width, height, width), (0, height, height)];
        for (turns, (x, y, length)) in sides.into_iter().enumerate().filter(|_| !mark.is_empty()) {
            let marks: String = (0..length).step_by(UNIT).map(|along| format!("M{along} 0{mark}")).collect();
            frame +=
                &format!("<path transform='translate({x} {y}) rotate({})' {style} d='{marks}'/>", 90 * turns);
        }
        frame
    }
}
