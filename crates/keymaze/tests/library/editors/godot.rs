//! Scenes of Godot 3 and 4.

use std::path::PathBuf;

use keymaze::{Direction, Error, Goal, Level, Limits, MendOptions, Range, mend};

use super::{assert_refused, folder, open, options, picture, tile};

const MAPPING: &str = r#"
empty = "pit"
tiles = [
  { when = { layer = "Art" }, is = "ignore" },
  { when = { properties = { solid = true } }, is = "wall" },
  { when = { tile = "0/2:0" }, is = { tile = "arrow", direction = "right" } },
  { when = { tile = 7 }, is = "wall" },
  { when = { tile = "*", class = "Key" }, is = "key" },
  { when = { tile = "*" }, is = "ground" },
  { when = { class = "Crate" }, is = { tile = "block", name = { from = "colour" } } },
  { when = { properties = { tags = "goals" } }, is = "exit" },
]"#;

const TILE_SET: &str = r#"[gd_resource type="TileSet" format=3]
[ext_resource type="PackedScene" path="res://Key.tscn" id="1_k"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
1:0/0 = 0
1:0/0/custom_data_0 = true
2:0/0 = 0
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("1_k")
[resource]
tile_size = Vector2i(10, 10)
custom_data_layer_0/name = "solid"
custom_data_layer_0/type = 1
sources/0 = SubResource("atlas")
sources/1 = SubResource("scenes")
"#;

const THING: &str = r#"[gd_scene format=3]
[node name="Thing" type="Area2D"]
colour = &"red"
[node name="Sprite" type="Sprite2D" parent="." groups=["goals"]]
scale = Vector2(0.5, 0.5)
"#;

const HEAD: &str = r#"[gd_scene format=4]
[ext_resource type="TileSet" path="res://art/tiles.tres" id="tiles"]
[ext_resource type="PackedScene" path="res://Player.tscn" id="player"]
[ext_resource type="PackedScene" path="../Crate.tscn" id="crate"]
[ext_resource type="PackedScene" path="res://Other.tscn" id="other"]
[ext_resource type="PackedScene" path="res://Binary.scn" id="binary"]
[ext_resource type="PackedScene" path="res://Key.tscn" id="key"]
[ext_resource type="PackedScene" path="res://Door.tscn" id="door"]
"#;

const ROOT: &str = "[node name=\"Level\" type=\"Node2D\"]\n";

/// Its column, its row, its source, the column and the row in the atlas, and its alternative.
type Cell = [i16; 6];

fn floor(columns: std::ops::Range<i16>) -> Vec<Cell> {
    columns.map(|x| [x, 0, 0, 0, 0, 0]).collect()
}

fn joined(numbers: impl Iterator<Item = impl ToString>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

fn layer(name: &str, parent: &str, cells: &[Cell]) -> String {
    let bytes = joined([&0].into_iter().chain(cells.as_flattened()).flat_map(|word| word.to_le_bytes()));
    format!(
        "[node name=\"{name}\" type=\"TileMapLayer\" parent=\"{parent}\"]\ntile_set = ExtResource(\"tiles\")\ntile_map_data = PackedByteArray({bytes})\n"
    )
}

fn instance(name: &str, parent: &str, x: i32) -> String {
    let id = name.trim_end_matches(char::is_numeric).to_lowercase();
    format!(
        "[node name=\"{name}\" parent=\"{parent}\" instance=ExtResource(\"{id}\")]\nposition = Vector2({x}, 5)\n"
    )
}

/// A floor of four cells, with the player on the first.
fn plain() -> String {
    [ROOT, &layer("Floor", ".", &floor(0..4)), &instance("Player", ".", 5)].concat()
}

/// The path of `scene` in a new project.
fn project(name: &str, scene: &str, others: &[(&str, &str)]) -> PathBuf {
    let mut files = vec![("project.godot", ""), ("art/tiles.tres", TILE_SET), ("levels/one.tscn", scene)];
    files.extend(["Player.tscn", "Crate.tscn", "Key.tscn", "Door.tscn"].map(|name| (name, THING)));
    files.extend(others);
    folder(&format!("godot-{name}"), &files).join("levels/one.tscn")
}

fn read_with(name: &str, scene: &str, others: &[(&str, &str)]) -> Result<Level, Error> {
    open(project(name, scene, others), &options(MAPPING))
}

fn read(name: &str, nodes: &str) -> Result<Level, Error> {
    read_with(name, &[HEAD, nodes].concat(), &[])
}

#[test]
fn a_layer_has_custom_data_flips_scenes_and_cells_left_of_the_origin() {
    const TURNED_CLOCKWISE: i16 = 1 << 12 | 1 << 14;
    let cells =
        [[-2, 0, 0, 1, 0, 0], [-1, 0, 0, 0, 0, 0], [1, 0, 0, 2, 0, TURNED_CLOCKWISE], [2, 0, 1, 0, 0, 1]];
    let level =
        read("layer", &[ROOT, &layer("Floor", ".", &cells), &instance("Player", ".", -1)].concat()).unwrap();
    assert_eq!((picture(&level).as_str(), tile(&level, 0, 3).direction), ("wspak", Some(Direction::Down)));
}

#[test]
fn base64_and_the_layers_of_a_tile_map_give_the_same_cells() {
    let spellings = [
        "type=\"TileMapLayer\" parent=\".\"]\ntile_map_data = PackedByteArray(\"AAAAAAAAAAAAAAAAAAABAAAAAAABAAAAAAA=\")",
        "type=\"TileMap\" parent=\".\"]\nformat = 2\nlayer_0/tile_data = PackedInt32Array(0, 0, 0)\nlayer_1/tile_data = PackedInt32Array(1, 65536, 0)\nlayer_2/name = \"Art\"\nlayer_2/tile_data = PackedInt32Array(0, 65536, 0)",
    ];
    for spelling in spellings {
        let map = format!("[node name=\"Map\" {spelling}\ntile_set = ExtResource(\"tiles\")\n");
        assert_eq!(
            picture(&read("spellings", &[ROOT, &map, &instance("Player", ".", 0)].concat()).unwrap()),
            "sw"
        );
    }
}

#[test]
fn godot_3_has_two_packings_and_needs_no_tile_set() {
    let flipped_wall = 7 | 1 << 31;
    for data in [
        format!("format = 1\ntile_data = PoolIntArray( 65535, 0, 0, 0, {flipped_wall}, 0 )"),
        "tile_data = PoolIntArray( 65535, 0, 0, 7 )".into(),
    ] {
        let scene = format!(
            "[gd_scene format=2]\n; ＂a comment\n[node name=\"Ｍap\" type=\"TileMap\"]\n{data}\n__meta__ = {{\n\"keymaze_moves\": 3,\n\"note\": \"[a \\\"b\\\"\n]\"\n}}\n\
             [node name=\"P\" type=\"Position2D\" parent=\".\" instance_placeholder=\"res://Player.tscn\"]\nposition = Vector2( -64, 63.5 )"
        );
        let level = read_with("three", &scene, &[]).unwrap();
        assert_eq!((picture(&level).as_str(), level.notes().expect.moves), ("sw", Some(Range::exactly(3))));
    }
}

#[test]
fn an_instance_is_one_thing_with_its_own_properties_over_those_of_its_scene() {
    let nodes = [&plain(), &instance("Crate1", ".", 15), &instance("Crate2", ".", 25), "colour = \"blue\"\n"]
        .concat();
    let level = read("instances", &nodes).unwrap();
    assert_eq!(picture(&level), "sbb.");
    assert_eq!([1, 2].map(|column| tile(&level, 0, column).name.unwrap()), ["red", "blue"]);
}

#[test]
fn an_entry_for_the_tiles_of_a_tile_map_does_not_take_the_nodes_under_it() {
    let camera = "[node name=\"Camera\" type=\"Camera2D\" parent=\"Floor\"]\nposition = Vector2(35, 5)\n";
    let nodes = [&plain(), &instance("Crate", "Floor", 0).replace("(0,", "(19.9999,"), camera].concat();
    let mapping =
        "tiles = [{ when = { layer = 'Floor' }, is = 'ice' }, { when = { class = 'Crate' }, is = 'target' }]";
    let level = open(project("under", &[HEAD, &nodes].concat(), &[]), &options(mapping)).unwrap();
    assert_eq!((picture(&level).as_str(), level.rules().goal), ("s.t.", Goal::Collect));
}

#[test]
fn a_goal_may_be_an_exit_or_a_target_and_so_needs_an_entry() {
    let scene = [&HEAD.replace("Other", "Goal"), plain().as_str(), &instance("Other", ".", 25)].concat();
    assert_refused(read_with("goal", &scene, &[("Goal.tscn", THING)]), "class = \"Goal\"");
}

#[test]
fn offsets_add_up_but_not_through_a_plain_node() {
    let goal = |r#type: &str| {
        let nodes = format!(
            "[node name=\"A\" type=\"Node2D\" parent=\".\"]\nposition = Vector2(20, 0)\n[node name=\"B\" type=\"{type}\" parent=\"A\"]\n\
             [node name=\"Goal\" type=\"Marker2D\" parent=\"A/B\" groups=[\"goals\"]]\nposition = Vector2(10, 0)\n"
        );
        picture(&read("offsets", &(plain() + &nodes)).unwrap())
    };
    assert_eq!([goal("Node2D"), goal("Node")], ["s..e", "se.."]);
}

#[test]
fn an_inherited_scene_and_an_instanced_room_are_parts_of_the_level() {
    let other = [HEAD, &plain()].concat().replace("../", "");
    let inherits = format!(
        "{HEAD}[node name=\"One\" instance=ExtResource(\"other\")]\n[node name=\"Player\" parent=\".\"]\nposition = Vector2(35, 0)\n"
    );
    assert_eq!(picture(&read_with("inherits", &inherits, &[("Other.tscn", &other)]).unwrap()), "...s");

    let room = instance("Other", ".", 20).replace(", 5)", ", 0)");
    let has_room = [HEAD, ROOT, &layer("Hall", ".", &floor(0..1)), &room].concat();
    assert_eq!(picture(&read_with("room", &has_room, &[("Other.tscn", &other)]).unwrap()), ".ps...");
}

#[test]
fn a_path_to_a_node_is_a_link() {
    let nodes = [
        &[ROOT, &layer("Floor", ".", &floor(0..5)), &instance("Player", ".", 5)].concat(),
        &instance("Key1", ".", 15),
        "opens = NodePath(\"../Door2\")\n",
        &instance("Door1", ".", 25),
        &instance("Door2", ".", 35),
    ];
    let level = read("links", &nodes.concat()).unwrap();
    let [key, first, second] = [1, 2, 3].map(|column| tile(&level, 0, column).name);
    assert!(key == second && key != first, "{key:?} {first:?} {second:?}");
}

#[test]
fn what_has_no_exact_place_is_refused_by_name_unless_it_is_ignored() {
    let over = |name: &str, property: &str| {
        read("inexact", &[&plain(), &layer(name, ".", &floor(0..1)), property].concat())
    };
    for (property, cause) in [
        ("rotation = 1.5708", "`Top` has a rotation"),
        ("scale = Vector2(2, 2)", "`Top` has a scale"),
        ("skew = 0.1", "`Top` has a skew"),
        ("position = Vector2(5, 0)", "do not line up"),
    ] {
        assert_refused(over("Top", property), cause);
        assert_eq!(picture(&over("Art", property).unwrap()), "s...");
    }
    let turned = "[node name=\"Wheel\" type=\"Node2D\" parent=\".\"]\nrotation = 0.5\n";
    assert_refused(
        read("inexact", &[&plain(), turned, &instance("Crate", "Wheel", 15)].concat()),
        "`Wheel` has a rotation",
    );
    let hexagons = format!("{TILE_SET}tile_shape = 3");
    assert_refused(
        read_with("hexagons", &[HEAD, &plain()].concat(), &[("art/tiles.tres", &hexagons)]),
        "hexagons",
    );
}

#[test]
fn a_scene_that_cannot_be_put_together_is_refused() {
    assert_refused(
        read("broken", &(plain() + &instance("Binary", ".", 0))),
        "`res://Binary.scn`, which is binary",
    );
    assert_refused(
        read("broken", &(plain() + &instance("Other", ".", 0))),
        "cannot find the scene `res://Other.tscn`",
    );
    assert_refused(read("broken", &(plain() + &instance("Crate", "Gone", 0))), "the parent `Gone`");
    assert_refused(
        read("broken", &plain().replace("Array(0, 0, ", "Array(0, 0, 0, 0, ")),
        "tile data is damaged",
    );
    assert_refused(read("broken", &(plain() + "<<<<<<< HEAD\n")), "merge conflict");
    assert_refused(read("broken", &(plain() + "note = \"open")), "cut off");
    assert_refused(read("broken", ROOT), "scene has none");
    let looped = [HEAD, &plain(), &instance("Other", ".", 0)].concat();
    assert_refused(read_with("loop", &looped, &[("Other.tscn", &looped)]), "`Other.tscn` includes itself");
}

#[test]
fn scenes_that_multiply_each_other_end_at_the_memory_limit() {
    let scene = |depth: usize| {
        let head =
            format!("[gd_scene format=3]\n[ext_resource path=\"{}.tscn\" id=\"next\"]\n{ROOT}", depth + 1);
        if depth == 40 { head } else { [head, instance("Next1", ".", 0), instance("Next2", ".", 0)].concat() }
    };
    let files = Vec::from_iter((0..=40).map(|depth| (format!("{depth}.tscn"), scene(depth))));
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let mut options = options("");
    options.limits = Limits::default().with_memory(4 << 20);
    assert!(open(folder("godot-multiplied", &files).join("0.tscn"), &options).unwrap_err().stop().is_some());
}

#[test]
fn an_edit_has_the_editors_own_coordinates() {
    let cells = [[-3, 2, 0, 0, 0, 0], [-2, 2, 0, 1, 0, 0], [-1, 2, 0, 0, 0, 0]];
    let goal = "[node name=\"Goal\" type=\"Marker2D\" parent=\".\" groups=[\"goals\"]]\nposition = Vector2(-5, 25)\n";
    let player = instance("Player", ".", -25).replace(", 5)", ", 25)");
    let level = read("edit", &[ROOT, &layer("Floor", ".", &cells), &player, goal].concat()).unwrap();
    let fixes = mend(&level, MendOptions::default(), &Limits::default()).unwrap().fixes;
    assert_eq!(fixes[0].edits[0].in_editor, Some([-2, 2]));
}

/// The kind of a `Crate` with this script, under entries that test `value` and then one for any other crate.
fn kind_with_script(name: &str, file: &str, script: &str, entries: &str) -> Result<String, Error> {
    let scene = format!(
        "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://{file}\" id=\"s\"]\n[node name=\"Crate\" type=\"Area2D\"]\nscript = ExtResource(\"s\")\n"
    );
    let level = [HEAD, &plain(), &instance("Crate", ".", 15)].concat();
    let mapping = format!(
        r#"tiles = [
          {{ when = {{ tile = "*" }}, is = "ground" }},
          {{ when = {{ class = "Crate", properties = {{ value = [true, 0, 2, "a#b", "1,0"] }} }}, is = "gem" }},
          {entries}
          {{ when = {{ class = "Crate" }}, is = "wall" }},
        ]
        rules = {{ goal = "exit", edge = "exit" }}"#
    );
    let path = project(name, &level, &[("Crate.tscn", &scene), (file, script)]);
    Ok(tile(&open(path, &options(&mapping))?, 0, 1).kind.word().into())
}

#[test]
fn a_property_that_a_scene_leaves_out_has_the_default_of_its_script() {
    for (script, kind) in [
        ("@export var value := true", "gem"),
        ("@export var value: bool = false # or true", "wall"),
        ("@export_range(0, 3)\nvar value: int = 2:\n\tset(new):\n\t\tvalue = new", "gem"),
        ("@export var value: int", "gem"),
        ("@export var value = \"a#b\"", "gem"),
        ("@export var value = Vector2i(1, 0)", "gem"),
        ("export(int, 0, 9) var value setget set_value", "gem"),
        ("export var value = 2 setget set_value", "gem"),
        ("@export var value = 'a#b'", "gem"),
        ("@export var value = \"\"\"a#b\"\"\"", "gem"),
        ("@export var value = [\n\"c\", # (\n'a#b',\n]", "gem"),
        ("@export_enum(\n\t\"var a\",\n\t\"b)\"\n) var value := \\\r\n\t2", "gem"),
        ("@export var other = 1; @export var value = 2", "gem"),
        ("export(bool) onready var value = true", "gem"),
        ("class Inner extends Pushable:\n\t@export var value = 2", "wall"),
        ("var help = \"\"\"\n@export var value = 2\n\"\"\"", "wall"),
        ("@export_group(\"Looks\")\nvar value = 2", "wall"),
        ("# @export var value = 2", "wall"),
        ("@export var other = 2\nvar value = 2", "wall"),
    ] {
        let found = kind_with_script("defaults", "crate.gd", &format!("extends Area2D\r\n{script}\r\n"), "");
        assert_eq!(found.unwrap(), kind, "{script}");
    }
}

#[test]
fn a_default_that_only_the_game_knows_needs_an_entry_of_its_own() {
    let entry = r#"{ when = { class = "Crate", properties = { value = "default" } }, is = "pit" },"#;
    for (file, script) in [
        ("crate.gd", "@export var value = Colours.RED"),
        ("crate.gd", "@export var value: Colour"),
        ("crate.gd", "@export var value = 1 + 1"),
        ("crate.gd", "@export var value = 2 \\\n\t+ 1"),
        ("crate.gd", "@export var value = [RED]"),
        ("crate.gd", "extends\"res://pushable.gd\""),
        ("crate.gd", "class_name Crate extends Pushable"),
        ("crate.gd", "extends \"res://pushable.gd\""),
        ("Crate.cs", "[Export] public int value = 2;"),
    ] {
        let refusal = kind_with_script("unknown-defaults", file, script, "").unwrap_err().to_string();
        assert!(refusal.contains("its `value` is left at a default"), "{script}: {refusal}");
        assert_eq!(kind_with_script("unknown-defaults", file, script, entry).unwrap(), "pit", "{script}");
    }
}

#[test]
fn a_tile_takes_no_field_from_a_default_that_only_the_game_knows() {
    let entry = r#"{ when = { class = "Crate" }, is = { tile = "key", name = { from = "colour" } } },"#;
    let refusal =
        kind_with_script("unknown-field", "crate.gd", "@export var colour = RED", entry).unwrap_err();
    assert!(refusal.to_string().contains("its `colour` is left at a default"), "{refusal}");

    let gate = "[gd_scene format=3]\n[sub_resource type=\"GDScript\" id=\"s\"]\nscript/source = \"@export var open = OPEN\"\n[node name=\"Gate\" type=\"Node2D\"]\nscript = SubResource(\"s\")\n";
    let level = [HEAD, &plain(), &instance("Crate", ".", 15)].concat().replace("Crate.tscn", "Gate.tscn");
    let path = project("unknown-field-built-in", &level, &[("Gate.tscn", gate)]);
    let refusal = open(path, &options(r#"tiles = [{ when = { tile = "*" }, is = "ground" }]"#)).unwrap_err();
    assert!(refusal.to_string().contains("its `open` is left at a default"), "{refusal}");
}

#[test]
fn a_property_of_the_engine_has_its_default_on_the_nodes_that_have_it() {
    for (condition, kind) in [
        ("visible = true", "pit"),
        ("visible = false", "wall"),
        ("collision_layer = 1", "pit"),
        ("frame = 0", "wall"),
    ] {
        let entry =
            format!(r#"{{ when = {{ class = "Crate", properties = {{ {condition} }} }}, is = "pit" }},"#);
        let found = kind_with_script("engine-defaults", "crate.gd", "extends CollisionObject2D", &entry);
        assert_eq!(found.unwrap(), kind, "{condition}");
    }
}
