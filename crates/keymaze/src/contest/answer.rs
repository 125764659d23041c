//! One case of a problem: its best route, the value that is printed for it, and the judge's lines.

use crate::error::Error;
use crate::format::{Description, Template, field};
use crate::level::{Level, Objective, Ties};
use crate::limits::Limits;
use crate::search::{Solution, solve_with_ties};

pub(crate) struct Answer<'a> {
    level: &'a Level,
    case: usize,
    /// `None` where there is no route, or none within the case's limit.
    pub best: Option<Solution>,
    value: i128,
}

/// A number from the level's header or footer.
fn number(level: &Level, name: &str) -> Option<u64> {
    level.notes().meta.as_ref()?.get(name)?.as_u64()
}

impl<'a> Answer<'a> {
    pub fn of(
        format: &Description,
        level: &'a Level,
        case: usize,
        objective: Objective,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if objective == Objective::None {
            return Err(Error::unsupported(
                "a judge's answer is the least of something, and `none` minimizes nothing",
            )
            .with_help("minimize moves, keys, cells, turns, pushes or cost"));
        }
        let ties = if format.judge.solved.around_route().is_some() { Ties::Moves } else { Ties::Any };
        let best = solve_with_ties(level, objective, ties, limits)?.proved(objective)?;
        let value =
            format.judge.added_to(level) + best.as_ref().map_or(0, |best| best.counts.of(objective).into());
        let has_own_limit = format.number_names().any(|name| name == field::LIMIT);
        let limit = number(level, field::LIMIT).filter(|_| has_own_limit).or(format.judge.limit);
        let is_within = |limit: u64| value + i128::from(format.judge.strict_limit) <= limit.into();
        Ok(Answer { level, case, best: best.filter(|_| limit.is_none_or(is_within)), value })
    }

    pub fn fill(&self, template: &Template) -> Result<String, Error> {
        template.fill(|name| match name {
            Template::CASE => Ok(self.case.to_string()),
            Template::VALUE => Ok(self.value.to_string()),
            Template::ROUTE => Ok(self.best.as_ref().map(|best| best.route.to_string()).unwrap_or_default()),
            _ => number(self.level, name).map(|number| number.to_string()).ok_or_else(|| {
                Error::new(format!("the judge prints `{name}`, which this level lacks"))
                    .with_help("read it in the problem's own format, or give it that number in its `meta`")
            }),
        })
    }
}
