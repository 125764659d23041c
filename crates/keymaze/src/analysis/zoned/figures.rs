//! Every figure of an analysis from zones and trips, each worked out when it is first asked for.

use super::dijkstra::{Aim, Dijkstra, WIN};
use super::moves::{Restrictions, ZoneMoves};
use super::saturation::Saturation;
use super::table::ZoneTable;
use crate::analysis::SoftlockCell;
use crate::analysis::figures::FigureSource;
use crate::analysis::skips::{Skip, UsedTiles, skippables};
use crate::level::{Position, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Route};
use crate::space::Tie;

pub(in crate::analysis) struct ZoneFigures<'a> {
    search: Saturation<'a>,
    table: Option<ZoneTable>,
    /// The first best route, and how many there are.
    best: Option<(Route, u64)>,
}

impl<'a> ZoneFigures<'a> {
    /// The level is not won at the start.
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(ZoneFigures { search: Saturation::new(game, budget)?, table: None, best: None })
    }

    fn table(&mut self) -> Result<(&ZoneTable, &mut ZoneMoves<'a>), Stop> {
        let table = self.table.take().map_or_else(|| ZoneTable::new(&mut self.search.moves), Ok)?;
        Ok((self.table.insert(table), &mut self.search.moves))
    }

    fn best(&mut self) -> Result<&(Route, u64), Stop> {
        let best = self.best.take().map_or_else(|| self.shortest_win(&[], Tie::First), Ok)?;
        Ok(self.best.insert(best))
    }

    /// A shortest win that uses none of `unused`, and how many there are; or an empty route and 0.
    fn shortest_win(&mut self, unused: &[Spot], tie: Tie) -> Result<(Route, u64), Stop> {
        let rules = self.search.moves.game.rules;
        if self.search.can_win_without(unused)? {
            let (moves, restrictions) =
                (&mut self.search.moves, Restrictions { unused, ..Restrictions::default() });
            let mut search = Dijkstra::new(moves, moves.start(), restrictions, Aim::Win(tie))?;
            if let Some(win) = search.find(moves, |state, _| Ok(state == WIN))? {
                return Ok((Route::new(search.route(win, moves)?, rules), search.routes(win)));
            }
        }
        Ok((Route::new(Vec::new(), rules), 0))
    }
}

impl FigureSource for ZoneFigures<'_> {
    fn states(&mut self) -> Result<u64, Stop> {
        Ok(self.table()?.0.states)
    }

    fn softlocks(&mut self) -> Result<u64, Stop> {
        Ok(self.table()?.0.softlocks)
    }

    fn softlock_route(&mut self) -> Result<Option<Route>, Stop> {
        let (table, moves) = self.table()?;
        if table.softlocks == 0 {
            return Ok(None);
        }
        let mut search = Dijkstra::new(moves, moves.start(), Restrictions::default(), Aim::Zone)?;
        let nearest = search
            .find(moves, |state, moves| Ok(state != WIN && table.is_softlock(state, &mut moves.zones)?))?;
        nearest.map(|id| Ok(Route::new(search.route(id, moves)?, moves.game.rules))).transpose()
    }

    fn softlock_cells(&mut self) -> Result<Vec<SoftlockCell>, Stop> {
        let (table, moves) = self.table()?;
        table.softlock_cells(moves)
    }

    fn best_routes(&mut self) -> Result<u64, Stop> {
        Ok(self.best()?.1)
    }

    fn best_route(&mut self, tie: Tie) -> Result<Route, Stop> {
        Ok(if tie == Tie::First { self.best()?.0.clone() } else { self.shortest_win(&[], tie)?.0 })
    }

    fn skips(&mut self) -> Result<Vec<Skip>, Stop> {
        let ZoneMoves { game, budget, .. } = self.search.moves;
        let (best, mut skips) = (self.best_route(Tie::First)?, Vec::new());
        if best.is_empty() {
            return Ok(skips);
        }
        let used = UsedTiles::of(game, &best, budget)?;
        for spots in skippables(game.grid, budget)? {
            let route =
                if used.avoids(&spots) { best.clone() } else { self.shortest_win(&spots, Tie::First)?.0 };
            if !route.is_empty() {
                skips.push(Skip::new(game.grid, &spots, route, budget)?);
            }
        }
        Ok(skips)
    }

    fn unreachable(&mut self) -> Result<Vec<Position>, Stop> {
        self.search.unreachable()
    }
}
