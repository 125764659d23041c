//! Test data for a judge, within the problem's constraints.

mod classic;
mod drawn;

use crate::contest::answer::Answer;
use crate::contest::{judge_case, strict_description, validate};
use crate::error::Error;
use crate::format::{Format, Print, ReadOptions, Reader};
use crate::level::Level;
use crate::limits::Limits;
use crate::rng::Rng;

/// One input file and its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgeTest {
    /// A name for the files, such as `01-edge-cases`.
    pub name: String,
    /// The input.
    pub input: String,
    /// What the judge expects.
    pub answer: String,
}

/// A set of tests for a format with constraints, from the smallest maps to the largest. One random case in four
/// is unsolvable, if the format allows it. `swipe-bo` and `pluto` also get edge cases and worst cases of their own.
///
/// # Errors
/// For a format whose constraints do not bound its maps or cannot be met, and where a limit comes first.
pub fn judge_tests(format: &Format, seed: u64, limits: &Limits) -> Result<Vec<JudgeTest>, Error> {
    let (description, rng) = (strict_description(format)?, &mut Rng::new(seed, 0));
    let options =
        ReadOptions { format: Some(format.clone()), start_optional: true, ..ReadOptions::default() };
    let is_solvable = |input: &str| {
        let level = Level::parse_with(input, &options)?;
        let is_table = description.judge.print == Print::Table;
        Ok(is_table || Answer::of(description, &level, 1, format.objective(), limits)?.best.is_some())
    };
    let classic =
        if format.is_built_in() { classic::inputs(format.name(), rng, &is_solvable)? } else { None };
    let inputs = classic.map_or_else(|| drawn::inputs(description, rng, &is_solvable), Ok)?;
    let test = |(index, (name, input)): (usize, (&str, String))| {
        validate(format, input.as_bytes(), limits)?;
        let answers = Reader::new(input.as_bytes(), name, &options)?
            .zip(1..)
            .map(|(level, case)| judge_case(format, &level?, case, format.objective(), limits));
        Ok(JudgeTest {
            name: format!("{:02}-{name}", index + 1),
            answer: answers.collect::<Result<_, _>>()?,
            input,
        })
    };
    inputs.into_iter().enumerate().map(test).collect()
}
