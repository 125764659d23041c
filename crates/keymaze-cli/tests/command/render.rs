//! `keymaze render`, and the pictures behind it.

use std::collections::HashSet;
use std::time::Duration;

use crate::common::{Folder, repository};
use keymaze::{Direction, Ground, Kind, Level, Limits, Picture, Play, Position, Stop, tile_svg};

/// The level of docs/pictures/tiles.svg.
const EVERY_TILE: &str = r#"version = 2
title = "Every tile"
map = '''
#.~!@$*<^>v
rRbB11%+&=-
0:pPhHkKgGw
/\fWX?cCzZy
;,t39Tq....
'''

[legend]
r = { tile = "key", name = "red" }
R = { tile = "door", name = "red" }
b = { tile = "key", name = "blue" }
B = { tile = "door", name = "blue" }
">" = { tile = "oneway", direction = "right" }
v = { tile = "oneway", direction = "down" }
p = { tile = "target", block = true }
P = "plate"
h = "hole"
H = { tile = "hole", deadly = true }
k = { tile = "small-key", name = "green" }
K = { tile = "lock", name = "green" }
g = "gem-door"
G = { tile = "gem-door", count = 2 }
w = { tile = "gem", block = true }
f = { tile = "mirror", slant = "/", flips = true }
W = { tile = "warp", name = "cyan", to = "yellow" }
X = { tile = "warp", name = "yellow" }
c = { tile = "crumble", into = "wall" }
C = { tile = "crumble", holds = false }
z = "hazard"
Z = { tile = "hazard", pattern = "110" }
y = { tile = "hazard", name = "red" }
";" = { tile = "ground", walls = ["down"] }
"," = { tile = "ground", walls = ["down", "right"] }
t = { tile = "ground", cost = 0 }
3 = { tile = "ground", cost = 3 }
9 = { tile = "ground", cost = 25 }
T = { tile = "gem", cost = 5 }
q = { tile = "plate", name = "blue", block = true }
"#;

/// The picture that `render` writes for `map` with these options.
fn render(map: &str, name: &str, options: &str) -> Vec<u8> {
    let folder = Folder::with(&[("level", map)]);
    let run = folder.run(&format!("render level -o {name} {options}"));
    assert_eq!(run.status, 0, "{}", run.err);
    std::fs::read(folder.path(name)).unwrap()
}

fn svg(map: &str, options: &str) -> String {
    String::from_utf8(render(map, "out.svg", options)).unwrap()
}

/// The left side and the width of each frame of a GIF.
fn frames(gif: &[u8]) -> Vec<(u16, u16)> {
    assert!(gif.starts_with(b"GIF89a"));
    let word = |at: usize| u16::from_le_bytes([gif[at], gif[at + 1]]);
    let (mut at, mut frames) = (13 + (6 << (gif[10] & 7)), Vec::new());
    while gif[at] != b';' {
        if gif[at] == b',' {
            frames.push((word(at + 1), word(at + 5)));
            at += 9;
        }
        at += 2;
        while gif[at] != 0 {
            at += 1 + usize::from(gif[at]);
        }
        at += 1;
    }
    frames
}

#[test]
fn a_title_or_a_name_stays_text() {
    let level = "version = 1\ntitle = \"</title><script>&\\u001b\"\nmap = '@k$'\n\
                 [legend]\nk = { tile = 'key', name = \"'/><img>\" }\n";
    let svg = svg(level, "");
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;\u{fffd}</title>"));
    assert!(svg.contains("&lt;img&gt;") && !svg.contains("<img") && !svg.contains("<script"));
    assert!(render(level, "out.png", "").starts_with(b"\x89PNG"));
}

#[test]
fn a_png_has_the_size_that_is_reported() {
    let folder = Folder::with(&[("level", "@~~$")]);
    let report = &folder.run("render level -o out.PNG --cell 30 --json").json()[0];
    assert_eq!((&report["status"], &report["route"]), (&"rendered".into(), &"R".into()));
    assert_eq!((&report["width"], &report["height"]), (&140.into(), &50.into()));
    assert_eq!(std::fs::read(folder.path("out.PNG")).unwrap()[16..24], [0, 0, 0, 140, 0, 0, 0, 50]);
}

#[test]
fn a_gif_has_a_frame_for_each_cell_and_opens_a_door_with_its_key() {
    let gif = render("@a~A$", "out.gif", "--cell 30");
    assert_eq!(frames(&gif), [(0, 170), (10, 120), (40, 60), (70, 60), (100, 60)]);
}

#[test]
fn a_block_slides_through_a_gif_a_cell_at_a_time() {
    let gif = render("@0~~:", "out.gif", "--cell 30 --goal collect --push kick");
    assert_eq!(frames(&gif), [(0, 170), (10, 90), (10, 120), (10, 150), (10, 30)]);
}

#[test]
fn a_route_shows_its_kicks_and_its_way_off_the_map() {
    let kicks = svg("@0~~:", "--goal collect --push kick");
    assert_eq!((kicks.matches("M23 16l5-2").count(), kicks.matches("M5 5h22v22H5z").count()), (1, 1));
    // The arrow, not the move, decides by which side the walker leaves the corner.
    assert!(svg("#####\n#@~~v", "--edge exit --route R").contains("L140.5 64.0"));
    assert!(svg("@0", "--format map --edge deadly --route R").contains("M16 16l17 0"));
}

#[test]
fn a_blocks_steps_count_towards_the_limit_of_a_picture() {
    let folder = Folder::with(&[("ring", &format!("@0{}", "~".repeat(998)))]);
    let run = folder.run(&format!(
        "render ring --format map -o out.svg --edge wrap --push kick --route {}",
        "RL".repeat(130)
    ));
    assert!(run.status == 2 && run.err.contains("limit of 250000"), "{}", run.err);
}

#[test]
fn a_long_route_skips_frames() {
    let gif = render(&format!("@{}$", ".".repeat(1000)), "out.gif", "");
    assert!((150..=300).contains(&frames(&gif).len()));
}

#[test]
fn each_tile_looks_different_without_colour() {
    let level: Level = EVERY_TILE.parse().unwrap();
    let cells =
        (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Position::new(row, column)));
    let tiles: HashSet<_> = cells.filter_map(|at| level.tile(at)).collect();
    let shapes = |tile| {
        let svg = tile_svg(tile, Ground::Floor);
        let tags = svg.split('<').filter(|tag| !tag.starts_with("title"));
        tags.flat_map(|tag| tag.split('\'')).filter(|value| !value.starts_with('#')).collect::<String>()
    };
    assert_eq!(tiles.iter().map(|tile| tile.kind).collect::<HashSet<_>>().len(), Kind::all().count());
    assert_eq!(tiles.iter().map(shapes).collect::<HashSet<_>>().len(), tiles.len());
}

#[test]
fn tiles_change_as_the_game_goes() {
    let level: Level = "@a%+&=-aA+$".parse().unwrap();
    let mut play = Play::new(&level);
    (0..4).for_each(|_| _ = play.step(Direction::Right));
    let tile = |column| play.tile(Position::new(0, column)).unwrap();
    assert_eq!([1, 2, 7].map(|column| tile(column).kind), [Kind::Ground, Kind::Ground, Kind::Key]);
    assert_eq!([3, 5, 6, 8, 9].map(|column| tile(column).open), [true, true, false, true, false]);
}

#[test]
fn no_line_crosses_a_jump_or_a_wrap() {
    let jump = svg("@1##1$", "");
    assert!(jump.contains("M16.0 19.5L48.0 19.5L48.0 19.5") && jump.contains("M144.0 19.5L176.0 19.5"));
    let wrap = svg("@##$", "--edge wrap");
    assert!(wrap.contains("M16.0 12.5L0.0 12.5L0.0 12.5") && wrap.contains("M128.0 12.5L112.0 12.5"));
}

#[test]
fn a_walk_is_numbered_only_where_something_happens() {
    let numbers = |map| svg(map, "").matches("height='11' rx='5.5'").count();
    assert_eq!(numbers("@.##\n#..#\n##.$"), 1);
    assert_eq!(numbers("@.##\n#*.#\n##.$"), 2);
}

#[test]
fn heat_maps_shade_their_cells() {
    assert_eq!(svg("@..$", "--heat distance").matches("fill-opacity").count(), 4);
}

#[test]
fn each_fatal_move_gets_an_arrowhead() {
    let arrowheads = |map| svg(map, "--heat softlocks").matches("M26 9l11 7-11 7z").count();
    assert_eq!([arrowheads("#>.@.$\n###v##"), arrowheads("@..$")], [1, 0]);
}

#[test]
fn an_unsolvable_level_and_a_bad_route_are_drawn_with_a_note() {
    let folder = Folder::with(&[]);
    for (options, note) in [("", "unsolvable"), ("--route RR", "blocks the way")] {
        let run = folder.pipe(&format!("render -o - {options}"), "@.#$");
        assert!(run.status == 0 && run.out.starts_with("<svg") && run.err.contains(note), "{}", run.err);
    }
}

#[test]
fn refusals_say_why_and_write_nothing() {
    let square =
        |side: usize| format!("@${}\n", ".".repeat(side - 2)) + &(".".repeat(side) + "\n").repeat(side - 1);
    let two = "{\"version\":1,\"map\":\"@$\"}\n".repeat(2);
    let folder =
        Folder::with(&[("huge", &square(501)), ("big", &square(40)), ("in.svg", "@$"), ("two.jsonl", &two)]);
    for (line, reason) in [
        ("huge -o out.png", "250000 cells"),
        ("big -o out.png --cell 256", "32000000 pixels"),
        ("big -o out.jpg", ".svg, .png or .gif"),
        ("in.svg -o in.svg", "will not overwrite an input"),
        ("two.jsonl -o out.png", "--level"),
        ("big -o - --json", "standard output"),
    ] {
        let run = folder.run(&format!("render {line}"));
        assert!(run.status == 2 && run.err.contains(reason), "{line}: {}", run.err);
    }
    assert_eq!(folder.run("render big -o out.png --max-memory 2MB").status, 3);
    assert!(!folder.path("out.png").exists());
    assert_eq!(folder.read("in.svg"), "@$");
    assert_eq!(folder.run("render two.jsonl --level 2 -o out.png").status, 0);
}

#[test]
fn drawing_obeys_the_time_limit() {
    let level: Level = "@$".parse().unwrap();
    let picture = Picture::new(&level).with_limits(&Limits::default().with_timeout(Duration::ZERO));
    assert_eq!(picture.gif().unwrap_err().stop(), Some(Stop::Time));
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let read = |path| std::fs::read_to_string(repository().join(path)).unwrap().replace('\r', "");
    assert!(svg(EVERY_TILE, "--no-route") == read("docs/pictures/tiles.svg"));
    assert!(svg(&read("levels/cold-storage.toml"), "") == read("docs/pictures/cold-storage.svg"));
}
