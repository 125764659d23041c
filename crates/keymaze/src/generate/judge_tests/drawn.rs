//! Random cases for any format, drawn from its legend and its constraints.

use crate::error::Error;
use crate::format::{Constraints, Description, Exits, Starts, field};
use crate::level::{Goal, Kind, Range, Tile};
use crate::rng::Rng;

/// Each tier's name, its number of files, and how far its sides reach into their range, in thousandths.
const TIERS: [(&str, usize, [usize; 2]); 4] = [
    ("smallest", 1, [0, 0]),
    ("small", 4, [0, 100]),
    ("medium", 4, [100, 500]),
    ("largest", 4, [1000, 1000]),
];

/// The sides of a small map reach at least this far, so that it has room for a puzzle.
const SMALL_SIDE: usize = 6;

const MAX_SIDE: u64 = 4096;
const MAX_CASES: usize = 40;

/// No file gets more cases than keep it to about this many cells.
const CELLS_PER_FILE: usize = 2_000_000;

/// The maps that are drawn for a case, before one is taken that is not solvable or unsolvable as wanted.
const TRIES: usize = 24;

/// The most copies of one gem, key or the like, where no constraint bounds them.
const USUAL_COPIES: usize = 2;

/// The most different keys, doors or the like that are drawn without constraints. More make a case slow to solve.
const USUAL_VARIETY: usize = 6;

type Test<'a> = &'a dyn Fn(&str) -> Result<bool, Error>;

struct Drawer<'a> {
    format: &'a Description,
    cells: Vec<(String, &'a Tile)>,
    /// The least and the most rows, and columns.
    sides: [[usize; 2]; 2],
}

/// The name and the input of each test. `is_solvable` takes the text of a file with one case.
pub(super) fn inputs(
    format: &Description,
    rng: &mut Rng,
    is_solvable: Test<'_>,
) -> Result<Vec<(&'static str, String)>, Error> {
    let drawer = Drawer::new(format)?;
    let cases = format.constraints.of(Constraints::CASES);
    let has_many = format.frame.count || format.last_line().is_some();
    let cases = cases.unwrap_or(Range { min: 1, max: if has_many { u64::MAX } else { 1 } });
    let (mut inputs, mut index) = (Vec::new(), 0);
    for (name, files, reach) in TIERS {
        let area: usize = drawer.sides.iter().map(|&side| along(side, reach[1])).product();
        let most = if reach[1] == 0 { 1 } else { MAX_CASES.min(CELLS_PER_FILE / area).max(1) };
        let count = (most as u64).clamp(cases.min, cases.max).max(1) as usize;
        if count.saturating_mul(area) > 50 * CELLS_PER_FILE {
            return Err(Error::too_large("a test would be past the limit of 100 million cells"));
        }
        for _ in 0..files {
            let drawn = (index..index + count)
                .map(|index| drawer.case(rng, reach, should_be_solvable(index), is_solvable));
            inputs.push((name, drawer.file(&drawn.collect::<Result<Vec<_>, _>>()?)));
            index += count;
        }
    }
    Ok(inputs)
}

/// The side that lies so many thousandths into its range.
fn along([least, most]: [usize; 2], thousandths: usize) -> usize {
    let side = least + (most - least) * thousandths / 1000;
    if thousandths == 0 { side } else { side.max(SMALL_SIDE.min(most)) }
}

fn between(rng: &mut Rng, least: usize, most: usize) -> usize {
    least + rng.below(most.saturating_sub(least).min(u32::MAX as usize - 1) + 1)
}

impl<'a> Drawer<'a> {
    fn new(format: &'a Description) -> Result<Self, Error> {
        let side = |name: &str| {
            let fixed = format.rows.filter(|_| name == field::ROWS).map(|rows| Range::exactly(rows as u64));
            match fixed.or(format.constraints.of(name)) {
                Some(range) if (1..=MAX_SIDE).contains(&range.max) => Ok([range.min.max(1) as usize, range.max as usize]),
                _ => Err(Error::new(format!("tests need a bound of at most {MAX_SIDE} on the {name} of a `{}` map", format.name))
                    .with_help("give it in a format file, as in:\n[constraints]\nrows = { max = 100 }\ncolumns = { max = 100 }")),
            }
        };
        Ok(Drawer { format, cells: format.spellings(), sides: [side(field::ROWS)?, side(field::COLUMNS)?] })
    }

    fn file(&self, cases: &[String]) -> String {
        let count = if self.format.frame.count { format!("{}\n", cases.len()) } else { String::new() };
        let last = self.format.last_line().map(|line| line + "\n").unwrap_or_default();
        count + &cases.join(if self.format.needs_gaps() { "\n" } else { "" }) + &last
    }

    /// Walls are thinned or thickened from one try to the next, towards the verdict that is wanted.
    fn case(
        &self,
        rng: &mut Rng,
        reach: [usize; 2],
        wants_solvable: bool,
        is_solvable: Test<'_>,
    ) -> Result<String, Error> {
        let (mut walls, mut drawn) =
            (between(rng, 15, 35), Err(Error::new("no map is large enough for its tiles")));
        let mut size = self.sides.map(|side| between(rng, along(side, reach[0]), along(side, reach[1])));
        for _ in 0..TRIES {
            let Some(case) = self.draw(rng, size, walls) else {
                size = [0, 1].map(|axis| (size[axis] + 1 + size[axis] / 4).min(self.sides[axis][1]));
                continue;
            };
            match is_solvable(&self.file(std::slice::from_ref(&case))) {
                Ok(verdict) if verdict == wants_solvable => return Ok(case),
                Ok(_) => drawn = Ok(case),
                Err(error) if error.stop().is_some() => return Err(error),
                Err(error) => drawn = drawn.or(Err(error)),
            }
            walls = if wants_solvable { walls.saturating_sub(2) } else { (walls + 3).min(90) };
        }
        drawn.map_err(|error| {
            Error::new(format!(
                "no random `{}` map keeps to its constraints: {}",
                self.format.name,
                error.message()
            ))
            .with_help("see whether `[constraints]` allows all the tiles that a map needs")
        })
    }

    /// How often a cell must occur, and may, in a map of `area` cells. Terrain with no bounds has none.
    fn bounds(&self, index: usize, area: usize) -> Option<[usize; 2]> {
        let (format, (cell, tile)) = (self.format, &self.cells[index]);
        let has = |name| format.number_names().any(|own| own == name);
        let earlier_of_kind = self.cells[..index].iter().filter(|(_, other)| other.kind == tile.kind).count();
        let is_drawn = |name| earlier_of_kind == 0 && !has(name) && format.start != Starts::Corner;
        let usual = match tile.kind {
            // The first sort of start has the walkers that the others leave.
            Kind::Start if is_drawn(field::START[0]) => {
                let of_others =
                    self.cells.iter().filter(|(_, other)| other.at_exit != tile.at_exit && other.is_start());
                Some([usize::from(format.rules.walkers).saturating_sub(of_others.count()).max(1); 2])
            }
            Kind::Start
                if self.cells[..index]
                    .iter()
                    .any(|(_, other)| other.is_start() && other.at_exit != tile.at_exit) =>
            {
                Some([1, 1])
            }
            Kind::Exit
                if is_drawn(field::EXIT[0])
                    && format.exit == Exits::Tile
                    && format.rules.goal == Goal::Exit =>
            {
                Some([1, 1])
            }
            Kind::Start | Kind::Exit => Some([0, 0]),
            Kind::Portal => Some([2 * usize::from(area > 2 * self.cells.len()); 2]),
            Kind::Ground | Kind::Wall | Kind::Pit | Kind::Arrow | Kind::OneWay => None,
            _ => Some([0, if earlier_of_kind < USUAL_VARIETY { USUAL_COPIES } else { 0 }]),
        };
        let Some(range) = format.constraints.tiles.0.get(cell) else { return usual };
        let least = usize::try_from(range.min).unwrap_or(usize::MAX);
        let most = if range.max == u64::MAX {
            usual.map_or(area / 4, |[_, most]| most)
        } else {
            range.max.min(area as u64 / 2) as usize
        };
        let least = least.max(usual.map_or(0, |[least, _]| least).min(most));
        Some([least, most.max(least)])
    }

    /// The text of one case with walls on about `walls` percent of its cells, unless its tiles do not fit.
    fn draw(&self, rng: &mut Rng, [height, width]: [usize; 2], walls: usize) -> Option<String> {
        let width = if self.format.header.has(field::SIZE) { height } else { width };
        let area = height * width;
        let bounds: Vec<_> = (0..self.cells.len()).map(|index| self.bounds(index, area)).collect();
        let unbounded = |wanted: &dyn Fn(Kind) -> bool| -> Vec<usize> {
            (0..bounds.len())
                .filter(|&index| bounds[index].is_none() && wanted(self.cells[index].1.kind))
                .collect()
        };
        let (ground, solid) =
            (unbounded(&|kind| kind == Kind::Ground), unbounded(&|kind| kind == Kind::Wall));
        let (other, any) =
            (unbounded(&|kind| !matches!(kind, Kind::Ground | Kind::Wall)), unbounded(&|_| true));
        let terrain = |_| {
            let choices = match rng.below(100) {
                roll if roll < walls => &solid,
                roll if roll < walls + walls / 4 => &other,
                _ => &ground,
            };
            rng.pick(choices).or_else(|| rng.pick(&ground)).or_else(|| rng.pick(&any))
        };
        let mut map: Vec<usize> = (0..area).map(terrain).collect::<Option<_>>()?;

        let border =
            self.cells.iter().position(|(cell, _)| Some(cell) == self.format.constraints.border.as_ref());
        let is_outermost = |cell: usize| {
            [0, height - 1].contains(&(cell / width)) || [0, width - 1].contains(&(cell % width))
        };
        let mut free = Vec::new();
        for (cell, drawn) in map.iter_mut().enumerate() {
            match border.filter(|_| is_outermost(cell)) {
                Some(border) => *drawn = border,
                None => free.push(cell),
            }
        }
        let pieces = || bounds.iter().enumerate().filter_map(|(index, bounds)| Some((index, (*bounds)?)));
        for (index, [least, _]) in pieces() {
            (0..least).try_for_each(|_| rng.take(&mut free).map(|cell| map[cell] = index))?;
        }
        for (index, [least, most]) in pieces() {
            let more = between(rng, 0, most - least).max(between(rng, 0, most - least)).min(free.len() / 4);
            (0..more).try_for_each(|_| rng.take(&mut free).map(|cell| map[cell] = index))?;
        }
        free.retain(|&cell| self.cells[map[cell]].1.kind == Kind::Ground);
        let ends = [(); 2].map(|()| rng.pick(&free).unwrap_or(0));
        Some(self.spell(rng, &map, width, ends))
    }

    /// `ends` are the cells for any coordinates of a start and an exit.
    fn spell(&self, rng: &mut Rng, map: &[usize], width: usize, ends: [usize; 2]) -> String {
        let (format, height) = (self.format, map.len() / width);
        let mut number = |name: &str| {
            let coordinates = [field::START, field::EXIT].into_iter().zip(ends);
            let mut coordinates =
                coordinates.flat_map(|(names, cell)| names.into_iter().zip([cell / width, cell % width]));
            let range = format.constraints.of(name).unwrap_or(Range { min: 0, max: u64::MAX });
            match coordinates.find(|&(own, _)| own == name) {
                Some((_, index)) => index + format.coordinates_from,
                None if name == field::COLUMNS => width,
                None if field::OF_THE_MAP.contains(&name) => height,
                // A limit far above a route's length would never change an answer.
                None => between(
                    rng,
                    range.min as usize,
                    range.max.min(range.min.saturating_add((height + width) as u64)) as usize,
                ),
            }
        };
        let separator = format.strict_separator().map(String::from).unwrap_or_default();
        let row = |row: &[usize]| {
            row.iter().map(|&index| self.cells[index].0.as_str()).collect::<Vec<_>>().join(&separator) + "\n"
        };
        format.header.spell(&mut number)
            + &map.chunks(width).map(row).collect::<String>()
            + &format.footer.spell(&mut number)
    }
}

/// Whether the random case with this index is to be solvable. Left to chance, nearly all would go one way.
pub(super) fn should_be_solvable(index: usize) -> bool {
    index % 4 != 3
}
