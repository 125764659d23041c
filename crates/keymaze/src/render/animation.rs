//! A route as a GIF. After the first frame, each holds only the box around the cells that changed.

use std::collections::BTreeSet;

use gif::{Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::Picture;
use super::raster::{Canvas, failed};
use super::scene::Scene;
use super::steps::count_steps;
use super::tiles::tile_svg;
use crate::error::Error;
use crate::level::{Ground, Kind, Position, Tile};
use crate::limits::{Budget, Stop};
use crate::play::{Board, Event, Play, Route, Status};

const MAX_PIXELS: usize = 8_000_000;
const MAX_FRAMES: usize = 300;

/// Delays, in hundredths of a second.
const OPENING: u16 = 80;
const STEP: u16 = 9;
const REST: u16 = 20;
const ENDING: u16 = 200;

type Colour = [u8; 3];

pub(super) fn gif(picture: &Picture, budget: &Budget) -> Result<Vec<u8>, Error> {
    let (level, mut play) = (picture.level, Play::new(picture.level));
    let steps = picture.route.map_or(Ok(0), |route| count_steps(level, route, budget))?;
    let mut film = Film::new(picture, play.board(), budget)?;
    let (stride, mut step) = (steps.div_ceil(MAX_FRAMES - 2).max(1), 0);
    for &next in picture.route.map_or(&[][..], Route::moves) {
        // A cell's frame is shot once the cell has acted: before the next is entered, or when the move ends.
        // A block's is shot at once, and shows the walker's last cell too.
        let (mut has_entered, mut is_shown, mut shot) = (false, true, Ok(()));
        let status = play.step_watched(next, |event, board| {
            let is_new = match event {
                Event::Entering { .. } => {
                    step += usize::from(std::mem::replace(&mut has_entered, true));
                    !std::mem::replace(&mut is_shown, false)
                }
                Event::BlockMoved { from, to } => {
                    film.pushed.extend(to.into_iter().chain([from]).map(|spot| level.grid.position(spot)));
                    (step, is_shown) = (step + 1, true);
                    true
                }
                _ => false,
            };
            if is_new && shot.is_ok() && step % stride == 0 {
                shot = film.shoot(board, STEP);
            }
        });
        shot?;
        step += 1;
        if status != Status::Unfinished || step == steps {
            break;
        }
        if step % stride == 0 {
            film.shoot(play.board(), if stride == 1 { REST } else { STEP })?;
        }
    }
    film.shoot(play.board(), ENDING)?;
    film.encoder.into_inner().map_err(failed)
}

struct Film<'a> {
    picture: &'a Picture<'a>,
    budget: &'a Budget,
    scene: Scene<'a>,
    canvas: Canvas<'a>,
    palette: Palette,
    encoder: Encoder<Vec<u8>>,
    /// The walkers, and the tiles that may change, as the last frame shows them.
    walkers: Vec<Option<Position>>,
    tiles: Vec<(Position, Option<Tile>)>,
    /// The cells that blocks have left or entered since then.
    pushed: BTreeSet<Position>,
}

impl<'a> Film<'a> {
    /// A film whose first frame is the level as it starts.
    fn new(picture: &'a Picture<'a>, start: Board<'_>, budget: &'a Budget) -> Result<Self, Error> {
        let (level, (width, height)) = (picture.level, picture.size()?);
        let (mut canvas, scene) = (Canvas::new(picture, MAX_PIXELS, budget)?, Scene::new(picture, budget)?);
        scene.draw(None, &mut |part| canvas.add(part))?;
        let palette = Palette::new(canvas.painted()?, budget)?;
        let mut encoder =
            Encoder::new(Vec::new(), width as u16, height as u16, palette.colours.as_flattened())
                .map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        let marked = level.grid.marks().iter().map(|mark| level.grid.position(mark.spot));
        let tiles = marked
            .map(|at| (at, level.tile(at).map(|tile| if tile.start { tile.uncovered() } else { tile })))
            .collect();
        let mut film = Film {
            picture,
            budget,
            scene,
            canvas,
            palette,
            encoder,
            walkers: start.positions(),
            tiles,
            pushed: BTreeSet::new(),
        };
        // A still picture shows every hazard live, and a film shows each as it is.
        film.repaint_changes(start)?;
        film.write((0, 0), (width, height), OPENING)?;
        Ok(film)
    }

    fn shoot(&mut self, board: Board<'_>, delay: u16) -> Result<(), Error> {
        let before = std::mem::replace(&mut self.walkers, board.positions());
        let mut changed: Vec<Position> = before.iter().chain(&self.walkers).copied().flatten().collect();
        changed.extend(std::mem::take(&mut self.pushed));
        changed.iter().try_for_each(|&at| self.repaint(board, at))?;
        changed.extend(self.repaint_changes(board)?);
        // A frame needs a pixel, even once every walker has left.
        changed.extend(changed.is_empty().then_some(Position::new(0, 0)));
        let (cell, margin) = (self.picture.cell_size, self.picture.margin());
        let (mut first, mut last) = ((usize::MAX, usize::MAX), (0, 0));
        for at in changed {
            let (x, y) = (margin + at.column * cell, margin + at.row * cell);
            (first, last) = ((first.0.min(x), first.1.min(y)), (last.0.max(x + cell), last.1.max(y + cell)));
        }
        self.write(first, last, delay)
    }

    /// Paints the tiles that are no longer as they were shown, and says where they are.
    fn repaint_changes(&mut self, board: Board<'_>) -> Result<Vec<Position>, Error> {
        let mut changed = Vec::new();
        for (at, shown) in &mut self.tiles {
            self.budget.work(1)?;
            if std::mem::replace(shown, board.tile(*at)) != *shown {
                changed.push(*at);
            }
        }
        changed.iter().try_for_each(|&at| self.repaint(board, at))?;
        Ok(changed)
    }

    fn repaint(&mut self, board: Board<'_>, at: Position) -> Result<(), Error> {
        board.tile(at).map_or(Ok(()), |tile| self.canvas.add(&self.scene.cell(at, &tile, &self.walkers)))
    }

    /// Adds a frame of the pixels from `first` up to `last`.
    fn write(&mut self, first: (usize, usize), last: (usize, usize), delay: u16) -> Result<(), Error> {
        let pixmap = self.canvas.painted()?;
        let rows = pixmap.data().as_chunks::<4>().0.chunks(pixmap.width() as usize);
        let mut indices = Vec::new();
        for row in rows.take(last.1).skip(first.1) {
            self.budget.work(last.0 - first.0)?;
            indices.extend(row[first.0..last.0].iter().map(|&[r, g, b, _]| self.palette.index([r, g, b])));
        }
        let frame =
            Frame::from_indexed_pixels((last.0 - first.0) as u16, (last.1 - first.1) as u16, indices, None);
        let before = self.encoder.get_ref().len();
        self.encoder
            .write_frame(&Frame { left: first.0 as u16, top: first.1 as u16, delay, ..frame })
            .map_err(failed)?;
        Ok(self.budget.charge(2 * (self.encoder.get_ref().len() - before))?)
    }
}

/// One set of colours for all frames, so that nothing flickers.
struct Palette {
    colours: Vec<Colour>,
    nearest: FxHashMap<Colour, u8>,
}

impl Palette {
    /// The commonest colours of `pixmap`, and for what turns up later, a coarse cube and the [`late_colours`].
    fn new(pixmap: &Pixmap, budget: &Budget) -> Result<Palette, Stop> {
        let mut counts = FxHashMap::<Colour, usize>::default();
        for &[r, g, b, _] in pixmap.data().as_chunks::<4>().0 {
            budget.work(1)?;
            *counts.entry([r, g, b]).or_default() += 1;
        }
        let mut common: Vec<_> = counts.into_iter().map(|(colour, count)| (count, colour)).collect();
        common.sort_unstable();
        let cube = (0..64).map(|index: u8| [index / 16, index / 4 % 4, index % 4].map(|level| level * 85));
        let colours = cube
            .chain(late_colours())
            .chain(common.into_iter().rev().map(|(_, colour)| colour))
            .take(256)
            .collect();
        Ok(Palette { colours, nearest: FxHashMap::default() })
    }

    fn index(&mut self, colour: Colour) -> u8 {
        let gap = |other: Colour| {
            (0..3).map(|part| u32::from(colour[part].abs_diff(other[part])).pow(2)).sum::<u32>()
        };
        *self.nearest.entry(colour).or_insert_with(|| {
            (0..self.colours.len()).min_by_key(|&index| gap(self.colours[index])).unwrap_or(0) as u8
        })
    }
}

/// The colours of what a game can bring into sight: rubble, a harmless hazard, and a block off its feature.
fn late_colours() -> BTreeSet<Colour> {
    let tiles = [Kind::Pit, Kind::Wall, Kind::Block]
        .map(Tile::new)
        .into_iter()
        .chain([Tile::new(Kind::Hazard).opened()]);
    let drawings: String = tiles.map(|tile| tile_svg(&tile, Ground::Floor)).collect();
    let numbers = drawings.split('#').filter_map(|rest| u32::from_str_radix(rest.get(..6)?, 16).ok());
    numbers.map(u32::to_be_bytes).map(|[_, r, g, b]| [r, g, b]).collect()
}
