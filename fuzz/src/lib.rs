//! What each fuzz target does with its bytes. Any panic is a finding.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use keymaze::{
    Error, Format, Grader, Level, Limits, Objective, ReadOptions, Reader, Resolver, Route, Verdict, Writer,
};
use keymaze_studio::{Contents, Listed, Save};
use serde_json::{Value, json};

fn limits() -> Limits {
    Limits::default().with_memory(32 << 20).with_timeout(Duration::from_millis(20))
}

fn options(format: Option<&str>) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.format, options.limits) = (format.map(|name| name.parse().unwrap()), limits());
    // No file lies under this root, so no input makes the reader open one.
    options.root = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml/none").into());
    options
}

/// A text file: by detection, in the format that its length picks, and in each layout that is not plain rows.
pub fn text(data: &[u8]) {
    read(data, "input", &options(None));
    read(data, "input", &options(Format::names().nth(data.len() % Format::names().count())));
    ["sokoban", "inertia", "lattice"].iter().for_each(|name| read(data, "input", &options(Some(name))));
}

/// A format file, and after its first form feed an input in that format.
pub fn formats(data: &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == b'\x0c');
    let (description, input) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let path = std::env::temp_dir().join(format!("keymaze-fuzz-{}.toml", std::process::id()));
    std::fs::write(&path, description).unwrap();
    let opened = Format::open(&path).map_err(inspect);
    std::fs::remove_file(path).unwrap();
    let (Ok(format), mut options) = (opened, options(None)) else { return };
    let _ = keymaze::validate(&format, input, &limits()).map_err(inspect);
    (options.format, options.start_optional) = (Some(format.clone()), true);
    let levels = Reader::new(input, "input", &options).map_err(inspect).into_iter().flatten();
    for level in levels.take(20).filter_map(|level| level.map_err(inspect).ok()) {
        let Ok(answer) = keymaze::judge(&format, &level, format.objective(), &limits()).map_err(inspect)
        else {
            continue;
        };
        let grade = Grader::new(&format, answer.as_bytes()).grade(&level, &limits());
        assert!(matches!(grade, Ok(keymaze::Grade::Accepted) | Err(_)), "{answer:?} gets {grade:?}");
    }
}

/// A native level, as TOML and as JSON.
pub fn native(data: &[u8]) {
    ["input.toml", "input.json"].iter().for_each(|name| read(data, name, &options(None)));
}

/// A Tiled or LDtk file, and a mapping after its first form feed.
pub fn editors(data: &[u8]) {
    let (mut parts, mut options) = (data.splitn(2, |&byte| byte == 12), options(None));
    let (file, mapping) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    options.mapping = String::from_utf8_lossy(mapping).parse().map_err(inspect).ok();
    read(file, "input", &options);
}

/// A Godot scene, and after its first form feed the one file that it finds under any name.
pub fn godot(data: &[u8]) {
    #[derive(Debug)]
    struct AnyFile(Vec<u8>);

    impl Resolver for AnyFile {
        fn read(&self, _: &Path) -> Option<Vec<u8>> {
            Some(self.0.clone())
        }
    }

    let (mut parts, mut options) = (data.splitn(2, |&byte| byte == 12), options(None));
    let (scene, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    options.resolver = Some(Arc::new(AnyFile(other.into())));
    read(scene, "input.tscn", &options);
    let mapping = "tiles = [{ when = { class = 'Player' }, is = 'start' }, { when = { class = 'Key' }, is = 'key' },
        { when = { tile = '*1' }, is = 'wall' }, { when = { tile = '*' }, is = 'ground' }, { when = {}, is = 'ignore' }]";
    options.mapping = Some(mapping.parse().unwrap());
    read(scene, "input.tscn", &options);
}

/// A route, and a contestant's output for each kind of judge.
pub fn routes(data: &[u8]) {
    for (name, text) in [
        ("pluto", "2 3\nSaA\n..T"),
        ("binary-8", "000\n000"),
        ("vault", "a@A@b"),
        ("key-task", "1 3\n*.X"),
        ("pokemon-ice", "2 1\n_M"),
        ("sokoban", "######\n#@ $.#\n######"),
        ("inertia", "3x2:Sgbwms"),
    ] {
        let (format, mut options) = (name.parse().unwrap(), options(Some(name)));
        options.start_optional = true;
        let level = Level::parse_with(text, &options).unwrap();
        if let Ok(route) = Route::parse(&String::from_utf8_lossy(data), level.rules()).map_err(inspect) {
            assert_eq!(Route::parse(&route.to_string(), level.rules()).unwrap(), route);
            assert!(keymaze::replay(&level, &route).counts.moves <= route.len() as u64);
            if let Some(lurd) = keymaze::frontend::lurd(&level, &route) {
                assert_eq!(Route::parse(&lurd, level.rules()).unwrap(), route);
            }
        }
        for mut grader in [Grader::new(&format, data), Grader::of_jury(&format, data)] {
            let _ = grader.grade(&level, &limits()).and_then(|_| grader.finish()).map_err(inspect);
        }
    }
}

/// A native file that the studio opens and saves: as it is, and with a new title and its rows upside down.
pub fn saves(data: &[u8]) {
    let open = |data: &[u8], name| Contents::read(data, name, &options(None));
    for name in ["input.toml", "input.json"] {
        let Contents { levels, text: Some(text), .. } = open(data, name) else { continue };
        let index = levels.iter().take(3).rposition(|entry| matches!(entry, Listed::Read { .. }));
        let Some(index) = index else { continue };
        let save = |level: &Value| {
            let save: Save = serde_json::from_value(json!({"level": level})).unwrap();
            save.within(name, &text, index, &Limits::default())
        };
        let mut level = json!(levels[index])["level"].take();
        assert_eq!(save(&level).unwrap(), text);
        level["title"] = "New".into();
        level["map"].as_array_mut().unwrap().reverse();
        let Ok(saved) = save(&level) else { continue };
        let back = open(saved.as_bytes(), name).levels;
        assert_eq!(
            (back.len(), &json!(back[index])["level"]["title"]),
            (levels.len(), &level["title"]),
            "{saved}"
        );
    }
}

fn read(data: &[u8], name: &str, options: &ReadOptions) {
    let levels = Reader::new(data, name, options).map_err(inspect).into_iter().flatten();
    levels.take(20).filter_map(|level| level.map_err(inspect).ok()).for_each(|level| round_trip(&level));
}

/// No report may hold a character that could drive a terminal.
fn inspect(error: Error) {
    assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
}

fn par(level: &Level) -> Option<Option<u64>> {
    match keymaze::solve(level, Objective::Moves, &limits()).unwrap() {
        Verdict::Limit(_) => None,
        verdict => Some(verdict.solution().map(|best| best.counts.moves)),
    }
}

/// Whatever a format agrees to write must read back with the same par.
fn round_trip(level: &Level) {
    let Some(expected) = Some(level).filter(|level| level.width() * level.height() < 400).and_then(par)
    else {
        return;
    };
    let back: Level = serde_json::from_value(json!(level)).unwrap();
    assert!(back == *level, "{}", json!(level));
    for name in Format::names() {
        if let Ok(text) = Writer::new(&name.parse().unwrap()).level(level) {
            let back = Level::parse_with(&text, &options(Some(name))).unwrap();
            assert!(par(&back).is_none_or(|found| found == expected), "{name}: {text}");
        }
    }
}
