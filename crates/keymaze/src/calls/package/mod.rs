//! The functions of the npm package. Each takes a file's bytes and options, and gives the command's JSON.

mod options;

use std::sync::Arc;

use serde_json::{Value, json};
use web_time::Instant;

use self::options::{Options, option_for};
use super::report::{self, Origin};
use super::typed;
use crate::analysis;
use crate::error::{Error, ErrorKind};
use crate::format::{Format, Reader, Resolver};
use crate::generate::{self, Generated};
use crate::level::{Level, Objective};
use crate::limits::{Budget, Limits, Stop};
use crate::mend::{self, MendOptions};
use crate::oracle::Advice;
use crate::play::{Play, Route, Status};
use crate::render::Picture;
use crate::search::{self, Verdict};

/// What a level takes, at most, as JSON values and then as their text.
const JSON_BYTES_PER_CELL: usize = 8;
const JSON_BYTES_PER_LEVEL: usize = 2048;

/// Calls the function with this `name`. The `resolver` gives any file that the `input` or the `options` name.
///
/// # Errors
/// The fields of an error for JavaScript to throw. Reaching a limit is an error for `read`, `generate` and `svg`;
/// the other functions answer with the status `limit`.
pub fn call(name: &str, input: &[u8], options: Value, resolver: Arc<dyn Resolver>) -> Result<Value, Value> {
    let answer = typed(options).and_then(|options: Options| {
        let call = Call { input, limits: options.limits()?, options, resolver, started: Instant::now() };
        match name {
            "read" => call.read_all(),
            "generate" => call.generate(),
            "svg" => call.svg(),
            _ => call.report(name),
        }
    });
    answer.map_err(|error| {
        let error = error.spell_settings(option_for);
        let mut fields = report::of_error(&error);
        fields["message"] = error.to_string().into();
        (fields["help"], fields["file"], fields["at"]) =
            (json!(error.help()), json!(error.file()), json!(error.cell()));
        fields
    })
}

struct Call<'a> {
    input: &'a [u8],
    options: Options,
    resolver: Arc<dyn Resolver>,
    limits: Limits,
    started: Instant,
}

/// A level, and the format of its file.
struct Opened {
    level: Level,
    format: Format,
}

impl Call<'_> {
    fn left(&self) -> Limits {
        self.limits.after(self.started.elapsed())
    }

    fn reader(&self, is_template: bool) -> Result<Reader<'_>, Error> {
        let mut options = self.options.for_reading(&self.resolver, &self.limits)?;
        options.is_template = is_template;
        Reader::new(self.input, self.options.name(), &options)
    }

    /// The level that the options choose, or else the only one.
    fn open(&self, is_template: bool) -> Result<Opened, Error> {
        let mut reader = self.reader(is_template)?;
        let number = self.options.level.map_or(1, usize::from);
        let missing = || Error::new(format!("there is no level {number}")).in_file(self.options.name());
        let level =
            std::iter::from_fn(|| reader.next_pending()).nth(number - 1).ok_or_else(missing)?.finish()?;
        if self.options.level.is_none() && reader.next().transpose()?.is_some() {
            return Err(Error::new("expected one level, but there are several")
                .with_help("choose one, as in `level: 1`, or get them all from `read`"));
        }
        Ok(Opened { level, format: reader.format().clone() })
    }

    fn read_all(&self) -> Result<Value, Error> {
        let (budget, mut levels) = (Budget::new(&self.limits), Vec::new());
        for level in self.reader(false)? {
            let level = level?;
            let cells = level.width() * level.height();
            budget.work(cells)?;
            budget.charge(cells.saturating_mul(JSON_BYTES_PER_CELL).saturating_add(JSON_BYTES_PER_LEVEL))?;
            levels.push(native(&level)?);
        }
        Ok(levels.into())
    }

    fn generate(&self) -> Result<Value, Error> {
        let template =
            (!self.input.is_empty()).then(|| self.open(true)).transpose()?.map(|opened| opened.level);
        let mut request = self.options.request.clone();
        if (request.width, request.height) == (0, 0) {
            (request.width, request.height) =
                template.as_ref().map_or((10, 10), |own| (own.width(), own.height()));
        }
        request.rules = template.as_ref().map_or(request.rules, |own| *own.rules()).with(&self.options.rules);
        request.template = template;
        match generate::generate(&request, self.options.seed, self.options.number.unwrap_or(1), &self.left())?
        {
            Generated::Level(level) => native(&level),
            Generated::Missed(how_close) => Err(Error::of_kind(
                ErrorKind::Stopped(Stop::Effort),
                format!("no such level was found: {how_close}"),
            )
            .with_help("ask for less, or allow more `effort`")),
        }
    }

    fn svg(&self) -> Result<Value, Error> {
        let level = self.open(false)?.level;
        let picture = self.options.cell.into_iter().fold(Picture::new(&level), Picture::with_cell_size);
        // A map that cannot be drawn is refused before it is solved.
        picture.size()?;
        let route = match &self.options.route {
            Some(text) => Some(Route::parse(text, level.rules())?),
            None => match search::solve(&level, self.objective(&level), &self.left())? {
                Verdict::Limit(partial) => return Err(partial.stop.into()),
                verdict => verdict.solution().map(|best| best.route),
            },
        };
        Ok(route.iter().fold(picture, Picture::with_route).with_limits(&self.left()).svg()?.into())
    }

    fn objective(&self, level: &Level) -> Objective {
        self.options.minimize.unwrap_or(level.objective())
    }

    fn report(&self, name: &str) -> Result<Value, Error> {
        let or_limit = |error: Error| error.stop().map(|_| report::of_error(&error)).ok_or(error);
        let index = self.options.level.map_or(1, usize::from);
        let mut origin = Origin { source: self.options.name().into(), index, format: None };
        let Opened { mut level, format } = match self.open(false) {
            Ok(opened) => opened,
            Err(error) => return Ok(report::framed(&origin, None, or_limit(error)?)),
        };
        level.notes_mut().expect = level.notes().expect.overridden_by(&self.options.expect);
        let fields = self.fields(name, &level).or_else(or_limit)?;
        origin.format = Some(format);
        Ok(report::framed(&origin, Some(&level), fields))
    }

    fn fields(&self, name: &str, level: &Level) -> Result<Value, Error> {
        let (options, limits) = (&self.options, &self.left());
        Ok(match name {
            "solve" => report::of_verdict(level, &search::solve(level, self.objective(level), limits)?),
            "analyze" => json!(analysis::analyze(level, limits)?),
            "check" => report::of_check(&analysis::check(level, limits)?),
            "mend" => {
                let usual = MendOptions::default();
                let (edits, count) =
                    (options.edits.unwrap_or(usual.edits), options.count.unwrap_or(usual.count));
                json!(mend::mend(level, MendOptions { edits, count }, limits)?)
            }
            "replay" => {
                let text = options.route.as_ref().or(level.notes().solution.as_ref());
                let text = text
                    .ok_or_else(|| Error::new("expected a route to play, as the level has no `solution`"))?;
                let mut played = Play::new(level).follow(&Route::parse(text, level.rules())?, limits)?;
                played.counts = played.counts.showing(level.objective());
                json!(played)
            }
            "hint" => {
                let route = Route::parse(options.route.as_deref().unwrap_or_default(), level.rules())?;
                let mut play = Play::new(level);
                let played = play.follow(&route, limits)?;
                let advice = match played.status {
                    Status::Illegal => Advice::default(),
                    _ => play.advice(&self.left())?,
                };
                report::of_hint(level, &played, &advice)
            }
            _ => return Err(Error::new("there is no such function")),
        })
    }
}

fn native(level: &Level) -> Result<Value, Error> {
    serde_json::to_value(level).map_err(|error| Error::new(error.to_string()))
}
