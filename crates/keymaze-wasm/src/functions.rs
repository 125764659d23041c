//! The functions of the npm package. Each takes a file's bytes and options, and gives the command's JSON.

use std::sync::Arc;

use keymaze::frontend::report::{self, Frame, NoAnswer, Origin};
use keymaze::frontend::{error, printable_json};
use keymaze::{
    Error, ErrorKind, Format, Generated, Level, Limits, MendOptions, Objective, Picture, Play, Reader,
    Resolver, Route, Stop, Verdict,
};
use serde::Serialize;
use serde_json::Value;
use web_time::Instant;

use crate::options::{Options, invalid};

/// What a level takes, at most, as JSON values and then as their text.
const JSON_BYTES_PER_CELL: usize = 8;
const JSON_BYTES_PER_LEVEL: usize = 2048;

/// Calls the function with this `name`. The `resolver` gives any file that the `input` or the `options` name.
///
/// Reaching a limit is an error for `read`, `generate` and `svg`; the other functions answer with the status `limit`.
pub fn call(name: &str, input: &[u8], options: &str, resolver: Arc<dyn Resolver>) -> Result<String, Error> {
    let options = Options::parse(options)?;
    let call = Call { input, limits: options.limits()?, options, resolver, started: Instant::now() };
    match name {
        "read" => call.read_all(),
        "generate" => call.generate(),
        "svg" => call.svg(),
        _ => call.report(name),
    }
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
        let mut options = self.options.reading.clone().options(Some(Arc::clone(&self.resolver)))?;
        (options.limits, options.is_template) = (self.limits.clone(), is_template);
        Reader::new(self.input, self.options.name(), &options)
    }

    /// The level that the options choose, or else the only one.
    fn open(&self, is_template: bool) -> Result<Opened, Error> {
        let mut reader = self.reader(is_template)?;
        let number = self.options.index();
        let missing = || invalid(&format!("there is no level {number} in {}", self.options.name()));
        let level =
            std::iter::from_fn(|| reader.next_pending()).nth(number - 1).ok_or_else(missing)?.finish()?;
        if self.options.level.is_none() && reader.next().transpose()?.is_some() {
            let help = "choose one, as in `level: 1`, or get them all from `read`";
            return Err(error(ErrorKind::Invalid, "expected one level, but there are several", Some(help)));
        }
        Ok(Opened { level, format: reader.format().clone() })
    }

    fn read_all(&self) -> Result<String, Error> {
        let (mut levels, mut bytes) = (Vec::new(), 0_usize);
        for level in self.reader(false)? {
            let level = level?;
            let cells = level.width() * level.height();
            bytes = cells.saturating_mul(JSON_BYTES_PER_CELL).saturating_add(bytes + JSON_BYTES_PER_LEVEL);
            if !self.limits.allows(bytes) {
                return Err(Stop::Memory.into());
            }
            if self.left().timeout().is_some_and(|left| left.is_zero()) {
                return Err(Stop::Time.into());
            }
            levels.push(native(&level)?);
        }
        Ok(printable_json(&levels))
    }

    fn generate(&self) -> Result<String, Error> {
        let template =
            (!self.input.is_empty()).then(|| self.open(true)).transpose()?.map(|opened| opened.level);
        let mut request = self.options.request.clone();
        if (request.width, request.height) == (0, 0) {
            (request.width, request.height) =
                template.as_ref().map_or((10, 10), |own| (own.width(), own.height()));
        }
        request.rules =
            template.as_ref().map_or(request.rules, |own| *own.rules()).with(&self.options.reading.rules);
        request.template = template;
        match keymaze::generate(&request, self.options.seed, self.options.number.unwrap_or(1), &self.left())?
        {
            Generated::Level(level) => Ok(printable_json(&native(&level)?)),
            Generated::Missed(how_close) => Err(error(
                ErrorKind::Stopped(Stop::Effort),
                &format!("no such level was found: {how_close}"),
                Some("ask for less, or allow more `effort`"),
            )),
        }
    }

    fn svg(&self) -> Result<String, Error> {
        let level = self.open(false)?.level;
        let picture = self.options.cell.into_iter().fold(Picture::new(&level), Picture::with_cell_size);
        // A map that cannot be drawn is refused before it is solved.
        picture.size()?;
        let route = match &self.options.route {
            Some(text) => Some(Route::parse(text, level.rules())?),
            None => match keymaze::solve(&level, self.objective(&level), &self.left())? {
                Verdict::Limit(partial) => return Err(partial.stop.into()),
                verdict => verdict.solution().map(|best| best.route),
            },
        };
        Ok(printable_json(&route.iter().fold(picture, Picture::with_route).with_limits(&self.left()).svg()?))
    }

    fn objective(&self, level: &Level) -> Objective {
        self.options.minimize.unwrap_or(level.objective())
    }

    fn report(&self, name: &str) -> Result<String, Error> {
        let mut origin =
            Origin { source: self.options.name().into(), index: self.options.index(), format: None };
        let Opened { mut level, format } = match self.open(false) {
            Ok(opened) => opened,
            Err(error) => return as_limit(&origin, None, error),
        };
        origin.format = Some(format);
        level.notes_mut().expect = level.notes().expect.overridden_by(&self.options.expect);
        self.answer(name, &origin, &level).or_else(|error| as_limit(&origin, Some(&level), error))
    }

    fn answer(&self, name: &str, origin: &Origin, level: &Level) -> Result<String, Error> {
        let (options, limits) = (&self.options, &self.left());
        Ok(match name {
            "solve" => {
                let verdict = keymaze::solve_with_ties(
                    level,
                    self.objective(level),
                    self.options.ties.unwrap_or_default(),
                    limits,
                )?;
                framed(origin, level, report::Verdict::new(level, &verdict))
            }
            "analyze" => framed(origin, level, report::Analysis::from(&keymaze::analyze(level, limits)?)),
            "check" => framed(origin, level, report::Check::from(&keymaze::check(level, limits)?[..])),
            "mend" => {
                let mut reach = MendOptions::default();
                reach.edits = options.edits.unwrap_or(reach.edits);
                reach.count = options.count.unwrap_or(reach.count);
                reach.keep = options.keep.iter().map(|region| region.parse()).collect::<Result<_, _>>()?;
                (reach.only, reach.open_border) = (options.only, options.open_border);
                framed(origin, level, report::Mending::from(&keymaze::mend(level, reach, limits)?))
            }
            "replay" => {
                let text = options.route.as_ref().or(level.notes().solution.as_ref());
                let text =
                    text.ok_or_else(|| invalid("expected a route to play, as the level has no `solution`"))?;
                let played = Play::new(level).follow(&Route::parse(text, level.rules())?, limits)?;
                framed(origin, level, report::Replay::new(level, &played))
            }
            "hint" => {
                let route = Route::parse(options.route.as_deref().unwrap_or_default(), level.rules())?;
                framed(origin, level, report::Hint::after(level, &route, limits)?.0)
            }
            _ => return Err(invalid("there is no such function")),
        })
    }
}

fn framed(origin: &Origin, level: &Level, result: impl Serialize) -> String {
    printable_json(&Frame::new(origin, Some(level), result))
}

/// The result with the status `limit`, where a limit is the cause of the error.
fn as_limit(origin: &Origin, level: Option<&Level>, error: Error) -> Result<String, Error> {
    match error.stop() {
        Some(_) => Ok(printable_json(&Frame::new(origin, level, NoAnswer::new(&error)))),
        None => Err(error),
    }
}

fn native(level: &Level) -> Result<Value, Error> {
    serde_json::to_value(level).map_err(|error| invalid(&error.to_string()))
}
