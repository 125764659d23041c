//! The result of `analyze`.

use serde::Serialize;

use super::verdict::{Limit, Verdict};
use crate::analysis::{self, Cause, Difficulty};
use crate::level::Position;
use crate::play::Route;

/// Par, softlocks and shortcuts. A figure is absent where a limit came before it was known.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Analysis<'a> {
    #[serde(flatten)]
    verdict: Verdict<'a>,
    /// Only where the states were not counted. Null stands for unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "types", schemars(extend("nullable" = true)))]
    solvable: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    softlocks: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    softlock_free: Option<bool>,
    /// Null without a softlock, and empty in an unsolvable level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "types", schemars(extend("nullable" = true)))]
    softlock_route: Option<Option<&'a Route>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_solutions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_solutions_capped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skips: Option<Vec<Skip<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreachable: Option<&'a [Position]>,
    /// The names of the figures that are absent.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<&'static str>,
    cause: Option<String>,
    /// In bits.
    difficulty: Option<f64>,
}

/// Something that a winning route can do without.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Skip<'a> {
    tile: &'static str,
    name: Option<&'a str>,
    at: &'a [Position],
    route: &'a Route,
}

impl<'a> From<&'a analysis::Skip> for Skip<'a> {
    fn from(analysis::Skip { tile, positions, route }: &'a analysis::Skip) -> Self {
        Skip { tile: tile.kind.word(), name: tile.name.as_deref(), at: positions, route }
    }
}

impl<'a> From<&'a analysis::Analysis> for Analysis<'a> {
    fn from(analysis: &'a analysis::Analysis) -> Self {
        let figures = &analysis.figures;
        let known = [
            ("states", figures.states.is_some()),
            ("softlocks", figures.softlocks.is_some()),
            ("softlock_free", figures.softlock_free.is_some()),
            ("softlock_route", figures.softlock_free.is_some()),
            ("optimal_solutions", figures.optimal_solutions.is_some()),
            ("skips", figures.skips.is_some()),
            ("unreachable", figures.unreachable.is_some()),
        ];
        Analysis {
            verdict: verdict_of(analysis),
            solvable: analysis.limit.map(|_| figures.solvable),
            states: figures.states,
            softlocks: figures.softlocks,
            softlock_free: figures.softlock_free,
            softlock_route: figures.softlock_free.map(|_| figures.softlock_route.as_ref()),
            optimal_solutions: figures.optimal_solutions,
            optimal_solutions_capped: figures.states.map(|_| figures.optimal_solutions_capped),
            skips: figures.skips.as_ref().map(|skips| skips.iter().map(Skip::from).collect()),
            unreachable: figures.unreachable.as_deref(),
            missing: known.into_iter().filter_map(|(name, is_known)| (!is_known).then_some(name)).collect(),
            cause: analysis.cause.as_ref().map(Cause::to_string),
            difficulty: analysis.difficulty.map(Difficulty::bits),
        }
    }
}

/// A limit on the count makes the status `limit`, unless it is proved that no route wins.
fn verdict_of(analysis: &analysis::Analysis) -> Verdict<'_> {
    let verdict = Verdict::without_lurd(&analysis.verdict);
    let Some(stop) = analysis.limit else { return verdict };
    let reason = format!("{stop} before every state was visited");
    match verdict {
        Verdict::Solved { best, .. } => Verdict::Limit(Limit {
            best: Some(best),
            lower_bound: best.counts.moves,
            ..Limit::new(stop, reason)
        }),
        Verdict::Limit(limit) => Verdict::Limit(Limit { reason, ..limit }),
        Verdict::Unsolvable(_) => verdict,
    }
}
