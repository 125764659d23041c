//! How the tiles of a level refer to each other, worked out once so that a move need not look.

use super::grid::{Grid, Mark, Spot};
use super::kind::Kind;
use super::tile::MAX_PERIOD;
use crate::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct Wiring {
    /// For each of the grid's marks, where it sends the walker, or 0. Empty without portals and warps.
    far_ends: Vec<Spot>,
    /// For each name, its plates. Empty without plates.
    plates: Vec<Vec<Spot>>,
    /// In reading order.
    pub targets: Vec<Spot>,
    /// Those of them that have a name, with its index.
    pub named_targets: Vec<(Spot, u32)>,
    /// The moves after which every hazard's pattern repeats.
    pub period: u16,
}

impl Wiring {
    /// Refuses a portal without a twin, a warp to nowhere, and patterns that take too long to repeat.
    pub fn new(grid: &Grid) -> Result<Wiring, Error> {
        let by_name = |kind: Kind| {
            let mut spots = vec![Vec::new(); if grid.has(kind) { grid.names().len() } else { 0 }];
            grid.marks_of(kind).for_each(|mark| spots[mark.name as usize].push(mark.spot));
            spots
        };
        let (portals, warps) = (by_name(Kind::Portal), by_name(Kind::Warp));
        let far_end = |&mark: &Mark| match (grid.cell(mark.spot).kind(), mark.destination()) {
            (Kind::Portal, _) => twin(grid, mark.spot, &portals[mark.name as usize]),
            (Kind::Warp, Some(name)) => landing(grid, mark.spot, &warps[name as usize]),
            _ => Ok(0),
        };
        let has_jumps = !portals.is_empty() || !warps.is_empty();
        Ok(Wiring {
            far_ends: grid.marks().iter().take_while(|_| has_jumps).map(far_end).collect::<Result<_, _>>()?,
            plates: by_name(Kind::Plate),
            targets: grid.marks_of(Kind::Target).map(|target| target.spot).collect(),
            named_targets: grid
                .marks_of(Kind::Target)
                .filter_map(|target| (target.name != 0).then_some((target.spot, target.name)))
                .collect(),
            period: grid
                .marks_of(Kind::Hazard)
                .try_fold(1, |period, hazard| with_pattern(grid, period, hazard))? as u16,
        })
    }

    /// Where the portal or warp that is the grid's mark with this index sends the walker.
    pub fn far_end(&self, mark: usize) -> Option<Spot> {
        self.far_ends.get(mark).copied().filter(|&spot| spot != 0)
    }

    pub fn plates(&self, name: usize) -> &[Spot] {
        self.plates.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn heap_size(&self) -> usize {
        let plates = self.plates.iter().map(|plates| size_of_val(plates) + size_of_val(plates.as_slice()));
        size_of::<Spot>() * (self.far_ends.len() + self.targets.len() + 2 * self.named_targets.len())
            + plates.sum::<usize>()
    }
}

fn twin(grid: &Grid, portal: Spot, namesakes: &[Spot]) -> Result<Spot, Error> {
    let problem = match *namesakes {
        [first, second] => return Ok(if first == portal { second } else { first }),
        [_] => "is unpaired: no other portal has its name".into(),
        _ => format!("is one of {} with that name", namesakes.len()),
    };
    Err(Error::new(format!("{} {problem}", grid.describe(portal)))
        .at_cell(grid.position(portal))
        .with_help("a level needs exactly two portals of each name"))
}

fn landing(grid: &Grid, warp: Spot, named: &[Spot]) -> Result<Spot, Error> {
    let problem = match *named {
        [only] => return Ok(only),
        [] => "no warp has that name".into(),
        _ => format!("{} warps have that name", named.len()),
    };
    let to = grid.tile(warp).to.unwrap_or_default();
    Err(Error::new(format!("{} leads to \"{to}\", but {problem}", grid.describe(warp)))
        .at_cell(grid.position(warp))
        .with_help("`to` must be the `name` of exactly one warp"))
}

/// The least multiple of `period` after which the pattern of `hazard` repeats too.
fn with_pattern(grid: &Grid, period: usize, hazard: Mark) -> Result<usize, Error> {
    let length = grid.pattern(hazard).len();
    (period..=MAX_PERIOD).step_by(period).find(|multiple| multiple % length == 0).ok_or_else(|| {
        let message = format!(
            "with {}, the patterns are past the limit of {MAX_PERIOD} moves before they all repeat",
            grid.describe(hazard.spot)
        );
        Error::too_large(message)
            .at_cell(grid.position(hazard.spot))
            .with_help("give the patterns lengths with a smaller common multiple")
    })
}
