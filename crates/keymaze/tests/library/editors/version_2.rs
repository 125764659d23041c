//! The tiles and rules of format version 2, as editors give them.

use keymaze::{Level, Position};
use serde_json::json;

use super::{assert_refused, layer, map, options, picture, read, tile, with_objects};

/// An object of one cell in the second row, with these properties.
fn object(class: &str, column: usize, properties: &[(&str, &str)]) -> String {
    let property = |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    let properties: String = properties.iter().map(property).collect();
    let place = format!(r#"x="{}" y="10" width="10" height="10""#, 10 * column);
    format!(r#"<object type="{class}" {place}><properties>{properties}</properties></object>"#)
}

fn entry(class: &str, is: &str) -> String {
    format!("[[tiles]]\nwhen = {{ class = '{class}' }}\nis = {is}\n")
}

#[test]
fn the_new_classes_need_no_entry_and_read_their_properties() {
    for (class, properties, expected) in [
        ("Block", &[][..], json!("block")),
        ("GemDoor", &[("Count", "2")], json!({"tile": "gem-door", "count": 2})),
        (
            "mirror",
            &[("slant", "/"), ("flips", "true")],
            json!({"tile": "mirror", "slant": "/", "flips": true}),
        ),
        ("warp", &[("name", "A"), ("to", "A")], json!({"tile": "warp", "name": "A", "to": "A"})),
        (
            "crumble",
            &[("into", "Wall"), ("holds", "false")],
            json!({"tile": "crumble", "into": "wall", "holds": false}),
        ),
        ("hazard", &[("pattern", "01")], json!({"tile": "hazard", "pattern": "01"})),
        ("hole", &[("deadly", "true")], json!({"tile": "hole", "deadly": true})),
        ("plate", &[("name", "b")], json!({"tile": "plate", "name": "b"})),
        ("lock", &[("name", "Cellar door"), ("cost", "5")], json!("lock")),
    ] {
        assert_eq!(
            json!(tile(&read(&with_objects(&object(class, 1, properties)), "").unwrap(), 1, 1)),
            expected
        );
    }
    assert_refused(read(&with_objects(&object("mirror", 1, &[])), ""), "no mapping entry");
    let walls = format!(r#"<objectgroup name="Walls">{}</objectgroup>"#, object("block", 1, &[]));
    assert_eq!(picture(&read(&map(2, 2, &(layer("1,0,0,0") + &walls)), "").unwrap()), "s./.w");
}

#[test]
fn an_entry_reads_any_attribute_from_a_property() {
    let mapping =
        entry("a", "{ tile = 'lock', name = { from = 'n' }, walls = { from = 'w' }, cost = { from = 'c' } }");
    let lock = |name, cost| {
        read(&with_objects(&object("a", 1, &[("n", name), ("w", "Left,Up"), ("c", cost)])), &mapping)
    };
    assert_eq!(
        json!(tile(&lock("Red", "3").unwrap(), 1, 1)),
        json!({"tile": "lock", "name": "Red", "walls": ["up", "left"], "cost": 3})
    );
    assert_eq!(tile(&lock("", "1").unwrap(), 1, 1).name, None);
    assert_refused(lock("", "dear"), "expected a `cost` from 0 to 65,535");
}

#[test]
fn a_block_or_the_start_stands_on_a_feature_that_bears_it() {
    let stack = |classes: &[&str]| {
        let objects: String = classes.iter().map(|class| object(class, 1, &[])).collect();
        let start = if classes.contains(&"start") { "" } else { "<object type='start' x='1' y='1'/>" };
        read(&map(4, 3, &format!("<objectgroup name='o'>{start}{objects}</objectgroup>")), "")
    };
    for (classes, expected) in [
        (&["block", "target"][..], json!({"tile": "target", "block": true})),
        (&["ice", "gem", "block"], json!({"tile": "gem", "ground": "ice", "block": true})),
        (&["block", "ice"], json!({"tile": "block", "ground": "ice"})),
        (&["start", "exit"], json!({"tile": "exit", "start": true})),
        (&["plate", "start"], json!({"tile": "plate", "name": "main", "start": true})),
    ] {
        assert_eq!(json!(tile(&stack(classes).unwrap(), 1, 1)), expected);
    }
    for classes in
        [&["block", "door"][..], &["gem", "start"], &["target", "block", "start"], &["block", "block"]]
    {
        assert_refused(stack(classes), "two features share the cell 2:2");
    }
    assert_refused(stack(&["block", "wall"]), "stands in a wall at 2:2");
    assert_refused(stack(&["block", "pit"]), "over a pit at 2:2");
}

#[test]
fn thin_walls_add_up_and_a_cost_lies_under_a_feature() {
    let mapping = entry("top", "{ tile = 'ground', walls = ['up'] }")
        + &entry("side", "{ tile = 'ground', walls = ['left'] }")
        + &entry("slush", "{ tile = 'ice', cost = 4 }");
    let objects = ["top", "slush", "side", "gem"].map(|class| object(class, 1, &[])).concat();
    assert_eq!(
        json!(tile(&read(&with_objects(&objects), &mapping).unwrap(), 1, 1)),
        json!({"tile": "gem", "ground": "ice", "walls": ["up", "left"], "cost": 4})
    );
}

#[test]
fn a_start_that_is_moved_leaves_its_thin_walls() {
    let mut options = options(&entry("spawn", "{ tile = 'start', walls = ['down'] }"));
    options.start = Some(Position::new(1, 1));
    let level = Level::parse_with(&with_objects(""), &options).unwrap();
    assert_eq!(json!(tile(&level, 0, 0)), json!({"tile": "ground", "walls": ["down"]}));
}

#[test]
fn mirrors_and_thin_walls_turn_with_their_tile() {
    let mapping = entry("Lava", "{ tile = 'mirror', slant = '/', walls = ['left'] }");
    let (across, down, diagonal) = (1u32 << 31, 1 << 30, 1 << 29);
    for (flips, slant, side) in [
        (0, "/", "left"),
        (across, "\\", "right"),
        (across | down, "/", "right"),
        (across | diagonal, "\\", "up"),
    ] {
        let level = read(&map(2, 1, &layer(&format!("1,{}", 8 | flips))), &mapping).unwrap();
        assert_eq!(json!(tile(&level, 0, 1)), json!({"tile": "mirror", "slant": slant, "walls": [side]}));
    }
}

#[test]
fn a_large_hazard_covers_its_cells() {
    let hazard = r#"<object type="hazard" x="10" y="10" width="30" height="20"/>"#;
    assert_eq!(picture(&read(&with_objects(hazard), "").unwrap()), "s.../.hhh/.hhh");
}

#[test]
fn properties_set_the_new_rules_and_figures() {
    let property = |(name, value)| format!(r#"<property name="keymaze.{name}" value="{value}"/>"#);
    let properties =
        [("push", "Kick"), ("grip", "true"), ("gems", "0"), ("pushes", "2")].map(property).concat();
    let text = map(2, 1, &format!("<properties>{properties}</properties>{}", layer("1,2")));
    let level = read(&text, "[expect]\ncost = 3").unwrap();
    let rules = json!(level.rules());
    assert_eq!(json!([rules["push"], rules["grip"], rules["gems"]]), json!(["kick", true, 0]));
    assert_eq!(json!(level.notes().expect), json!({"pushes": 2, "cost": 3}));
}
