//! Turns a grid into a level: places the starts and any implied exit as its format says.

use crate::error::{Error, ErrorKind, Setting};
use crate::format::description::{Description, Exits, Numbers, Starts, field};
use crate::format::exit::{ExitAt, add_exits, move_exits, open_border};
use crate::format::settings::Settings;
use crate::format::start::{finish_level, move_start, start_tiles};
use crate::format::tile_spec::unsupported_spelling;
use crate::level::{Cell, Expect, Goal, Grid, Kind, Level, MAX_WALKERS, Objective, Position, Range, Spot};

pub fn level(grid: Grid, format: &Description, settings: &Settings) -> Result<Level, Error> {
    level_with(grid, format, settings, &Numbers::default())
}

/// As [`level`], for a map with these numbers around it.
pub fn level_with(
    mut grid: Grid,
    format: &Description,
    settings: &Settings,
    numbers: &Numbers<'_>,
) -> Result<Level, Error> {
    if let Some(at) = settings.sought_cell {
        return Err(Error::new("this is the cell").at_cell(at));
    }
    refuse_unsupported(&grid)?;
    let [own_start, own_exit] =
        [field::START, field::EXIT].map(|names| coordinates(&grid, format, numbers, names));
    let mut starts = match (settings.start, own_start?) {
        (Some(start), _) => move_start(&mut grid, start)?,
        // A problem's start may lie in a wall, and then there is no way.
        (None, Some(spot)) if grid.cell(spot).kind() == Kind::Wall => vec![spot],
        (None, Some(spot)) => {
            let at = grid.position(spot);
            move_start(&mut grid, at)?
        }
        (None, None) => start_tiles(&grid),
    };
    let own_exit = own_exit?;
    starts.extend(settings.hidden_start.and_then(|start| grid.spot(start)));
    let mut rules = format.rules_for(|kind| grid.has(kind), settings);
    match format.start {
        Starts::Corner => {
            if starts.is_empty() {
                let corner = Position::new(0, 0);
                starts =
                    move_start(&mut grid, corner).unwrap_or_else(|_| grid.spot(corner).into_iter().collect());
            }
            if own_exit.is_none() && format.exit == Exits::Tile && rules.goal == Goal::Exit {
                add_corner_exit(&mut grid);
            }
        }
        Starts::Split if starts.len() == 1 => starts = split_start(&mut grid, starts[0])?,
        Starts::None if starts.is_empty() && !settings.start_optional => {
            return Err(Error::new(format!("a `{}` map does not say where the walker starts", format.name))
                .with_help("give the start's row and column")
                .with_setting(Setting::Start));
        }
        Starts::None if starts.is_empty() => starts.extend(grid.spots().next()),
        _ => {}
    }
    if matches!(format.start, Starts::Each | Starts::Split) && settings.rules.walkers.is_none() {
        rules.walkers = starts.len().clamp(1, MAX_WALKERS) as u8;
    }
    if let (true, Some(c)) =
        (starts.is_empty() && !settings.is_template, format.legend.character_for(Kind::Start))
    {
        return Err(Error::new(format!("the map has no start: expected one `{c}`"))
            .with_help("mark it in the map, or give its row and column")
            .with_setting(Setting::Start));
    }
    if let Some(exit) = own_exit.filter(|&exit| grid.cell(exit).kind() != Kind::Wall) {
        let at = ExitAt::Cell(grid.position(exit));
        move_exits(&mut grid, &[at], &starts, &rules)?;
    }
    if format.exit == Exits::Border {
        let border = open_border(&grid, &starts);
        add_exits(&mut grid, border);
    }
    let mut level = finish_level(grid, rules, starts, settings)?;
    level.notes_mut().minimize = Some(format.minimize).filter(|&objective| objective != Objective::Moves);
    for &(name, value) in numbers.0.iter().filter(|(name, _)| !field::OF_THE_MAP.contains(name)) {
        level.notes_mut().meta.get_or_insert_default().insert(name.into(), value.into());
    }
    level.notes_mut().expect = expected(&level, format, numbers)?;
    Ok(level)
}

fn refuse_unsupported(grid: &Grid) -> Result<(), Error> {
    for portal in grid.has(Kind::Portal).then(|| grid.marks_of(Kind::Portal)).into_iter().flatten() {
        if let Some(spelling) = unsupported_spelling(&grid.tile(portal.spot)) {
            let at = grid.position(portal.spot);
            let message = format!("it has `{spelling}` at {at}, which the legend calls unsupported");
            let error = Error::of_kind(ErrorKind::MarkedUnsupported, message).at_cell(at);
            return Err(error.with_help("say which tile that is, or \"ground\" if it has no effect on play"));
        }
    }
    Ok(())
}

/// The figures of the format's `[expect]`, and the level's limit as the most of its objective.
fn expected(level: &Level, format: &Description, numbers: &Numbers<'_>) -> Result<Expect, Error> {
    let mut expect = format
        .expect
        .figures(&Expect::default(), |name| numbers.get(name).map(|number| number.to_string()))?;
    let limit = numbers.get(field::LIMIT).map(|limit| limit as u64).or(format.judge.limit);
    if let Some((limit, own)) = limit.zip(expect.of_objective(format.minimize)) {
        let most = i128::from(limit) - i128::from(format.judge.strict_limit) - format.judge.added_to(level);
        let Range { min, max } = own.unwrap_or(Range { min: 0, max: u64::MAX });
        let max = most.clamp(0, max.into()) as u64;
        if min > max {
            let message = format!(
                "the level declares {min} {}, which its limit of {limit} does not allow",
                format.minimize
            );
            return Err(Error::new(message).with_help("correct one of them"));
        }
        *own = Some(Range { min, max });
    }
    Ok(expect)
}

/// The cell whose row and column are the numbers with these names, if the format has them.
fn coordinates(
    grid: &Grid,
    format: &Description,
    numbers: &Numbers<'_>,
    names: [&str; 2],
) -> Result<Option<Spot>, Error> {
    let [Some(row), Some(column)] = names.map(|name| numbers.get(name)) else { return Ok(None) };
    let first = format.coordinates_from;
    let at = row.checked_sub(first).zip(column.checked_sub(first));
    let outside = || {
        Error::new(format!(
            "`{}` and `{}` are {row} and {column}, which lies outside the map",
            names[0], names[1]
        ))
        .with_help(format!(
            "rows and columns count from {first} here; the format's `coordinates_from` sets that"
        ))
    };
    at.and_then(|(row, column)| grid.spot(Position::new(row, column))).map(Some).ok_or_else(outside)
}

/// Makes the bottom right cell the exit, unless there is one already or that cell is a wall.
fn add_corner_exit(grid: &mut Grid) {
    if let Some(corner) = grid.spot(Position::new(grid.height() - 1, grid.width() - 1))
        && !grid.has(Kind::Exit)
        && grid.cell(corner).kind() != Kind::Wall
    {
        grid.replace(corner, Cell::plain(Kind::Exit, grid.cell(corner).ground()));
    }
}

/// Walls in a start, and puts one on each of its diagonal neighbours.
fn split_start(grid: &mut Grid, start: Spot) -> Result<Vec<Spot>, Error> {
    let neighbours = grid.steps().map(|step| start.wrapping_add(step));
    if neighbours.iter().any(|&spot| grid.cell(spot).kind() != Kind::Ground) {
        let at = grid.position(start);
        return Err(Error::new(format!(
            "cannot split the start at {at}: expected floor on all 8 cells around it"
        ))
        .at_cell(at)
        .with_help("clear those cells, or write the four starts into the map"));
    }
    let (straight, diagonal) = neighbours.split_at(4);
    straight.iter().chain([&start]).for_each(|&spot| grid.replace(spot, Cell::plain(Kind::Wall, None)));
    diagonal.iter().for_each(|&spot| grid.replace(spot, Cell::plain(Kind::Start, None)));
    Ok(diagonal.to_vec())
}
