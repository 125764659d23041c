//! Saving an edited level into its file changes only what was edited.

use keymaze::ReadOptions;
use keymaze_studio::Contents;
use serde_json::{Value, json};

use crate::ask;
use crate::random::Random;

fn level_in(name: &str, text: &str, index: usize) -> Value {
    let entry = json!(Contents::read(text.as_bytes(), name, &ReadOptions::default()).levels[index]);
    assert!(entry["error"].is_null(), "{entry} in {text}");
    entry["level"].clone()
}

/// The file once the fields of `edits` have replaced those of its level at `index`.
fn saved(name: &str, text: &str, index: usize, edits: Value) -> String {
    let mut level = level_in(name, text, index);
    edits.as_object().unwrap().iter().for_each(|(field, value)| level[field] = value.clone());
    let original = json!({"name": name, "text": text, "index": index});
    ask("export", json!({"level": level, "format": "toml", "original": original})).as_str().unwrap().into()
}

const COMMENTED: &str = "# The cellar\n\ntitle = 'One'  # for now\nmap = \"\"\"\n  T @ . X\n  T . O $\n\"\"\"\n\
    rules.ground = 'ice'\n\n[legend]  # ours\nT = 'wall'\nX = 'pit' # lava\nO = 'pit'\n\n[meta]\nmade = 2020-01-02\nseed = 0x7fffffffffffffff\n";

/// Files that spell the map `@.` over `.$` in every way that there is.
const SPELLINGS: [(&str, &str); 10] = [
    ("a.toml", "map = '''\n@.\n.$\n'''"),
    ("a.toml", "\u{feff}\r\nmap = \"\"\"\r\n\t@,.\r\n\r\n\t.,$\"\"\" # end\r\n"),
    ("a.toml", "map = \"@.\\n.$\"\nrules = { edge = 'wall' }\nexpect.moves = 2"),
    ("a.toml", "map = [\n  '@.', # top\n  '.$',\n]\n[legend]\n'a-c' = 'gem'"),
    ("a.toml", "map = [['@', '.'], ['.', '$']]"),
    ("a.toml", "```toml\nmap = ['＠．', '．＄']\n```\n"),
    ("a.json", "{\"map\":\"@.\\n.$\",\"rules\":null}"),
    (
        "a.json",
        "{\n  \"title\": \"x\",\n  \"map\": [\n    \"@ .\",\n    \". $\"\n  ],\n  \"legend\": {}\n}\n",
    ),
    ("a.json", "[{\"map\": [[\"@\", 7], [7, \"$\"]], \"legend\": {\"7\": \"ground\"}}]"),
    ("a.jsonl", "{\"map\":[\"@.\",\".$\"]}\n\n{\"map\":\"@$\"}\n"),
];

#[test]
fn an_unchanged_level_saves_byte_for_byte() {
    let understated = "version = 1\nmap = '@.'\nrules.edge = 'exit'";
    for (name, text) in SPELLINGS.into_iter().chain([("a.toml", COMMENTED), ("a.toml", understated)]) {
        assert_eq!(saved(name, text, 0, json!({})), text);
    }
}

#[test]
fn an_edit_changes_only_itself() {
    for (edits, old, new) in [
        (json!({"map": ["T@TX", "T.O$"]}), "@ . X", "@ T X"),
        (json!({"map": ["#@.!", "#*!$"]}), "T . O", "T * O"),
        (json!({"map": ["T@.X.", "T.O$.", "....."]}), "X\n  T . O $", "X .\n  T . O $ .\n  . . . . ."),
        (json!({"map": ["T@"]}), " . X\n  T . O $", ""),
        (json!({"title": "Two"}), "One", "Two"),
        (json!({"title": null}), "title = 'One'  # for now\n", ""),
        (
            json!({"rules": {"ground": "ice", "edge": "wrap", "goal": "exit"}}),
            "'ice'\n",
            "'ice'\nrules.edge = \"wrap\"\n",
        ),
        (json!({"expect": {"moves": {"min": 3}}}), "ffff\n", "ffff\n\n[expect]\nmoves = { min = 3 }\n"),
    ] {
        assert_eq!(saved("a.toml", COMMENTED, 0, edits), COMMENTED.replace(old, new));
    }
}

#[test]
fn a_new_tile_gains_an_entry_and_raises_the_version() {
    let edits = json!({"map": ["@h$"], "legend": {"h": "hole", "x": "pit"}});
    let expected = "version = 2 # least\nmap = '@h$'\n\n[legend]\nh = \"hole\"\n";
    assert_eq!(saved("a.toml", "version = 1 # least\nmap = '@.$'\n", 0, edits), expected);
}

#[test]
fn line_endings_and_full_width_signs_stay() {
    for (name, text, index) in [
        ("a.toml", "# Mine\rtitle = 'a'\rmap = '@.$'\r", 0),
        ("a.toml", "# 一，二\ntitle ＝ 'a'\nmap = '@.$'\n", 0),
        ("a.toml", "title\u{3000}= 'a！'\nmap = '@.$'\n", 0),
        ("a.json", "[{\"map\"：\"@$\"}，\r{\"map\": \"@.$\"}]", 1),
    ] {
        assert_eq!(saved(name, text, index, json!({"map": ["@#$"]})), text.replace("@.$", "@#$"));
    }
    let edits = json!({"title": "b！"});
    assert_eq!(saved("a.toml", "title = 'a'\nmap ＝ '@$'", 0, edits), "title = 'b！'\nmap = '@$'");
}

#[test]
fn comments_stay_beside_their_rows() {
    let listed = "map = [\n  '@.', # top\n  '.$', # bottom\n  # end\n]";
    let no_comma = "map = [\n  '@.', # top\n  '.$' # bottom\n]";
    for (text, rows, expected) in [
        (listed, json!(["@."]), "map = [\n  '@.', # top\n  # end\n]"),
        (
            listed,
            json!(["@.", ".$", ".."]),
            "map = [\n  '@.', # top\n  '.$', # bottom\n  \"..\",\n  # end\n]",
        ),
        (no_comma, json!(["@."]), "map = [\n  '@.' # top\n]"),
        (no_comma, json!(["@.", ".$", ".."]), "map = [\n  '@.', # top\n  '.$', # bottom\n  \"..\"\n]"),
        ("map = ['@.', # top\n  '.$']", json!(["@."]), "map = ['@.' # top\n]"),
    ] {
        assert_eq!(saved("a.toml", text, 0, json!({"map": rows})), expected);
    }
}

#[test]
fn a_layout_that_cannot_hold_an_edit_gives_way_in_a_copy() {
    let text = "map = '@a$'\n[legend]\na = 'gem'\n'a-c' = 'gem'\n";
    let copy = saved("a.toml", text, 0, json!({"legend": {"a": "pit"}}));
    assert_eq!(level_in("a.toml", &copy, 0)["legend"], json!({"a": "pit"}));
}

#[test]
fn a_bare_map_has_no_text_to_save_into() {
    assert_eq!(Contents::read(b"#####\n#@.$#\n#####\n", "a.txt", &ReadOptions::default()).text, None);
}

#[test]
fn one_of_many_levels_is_replaced() {
    let edits = || json!({"map": ["@#$"], "title": "b"});
    let list = r#"[{"map": "@.$"}, {"map": "@.$"}, {"map": "@.$"}]"#;
    let expected = r#"[{"map": "@.$"}, {"map": "@#$","title": "b"}, {"map": "@.$"}]"#;
    assert_eq!(saved("a.json", list, 1, edits()), expected);
    let lines = "{broken\r\n{\"map\":\"@.$\",\"meta\":{\"n\":1.50}}\r\n";
    let expected = "{broken\r\n{\"map\":\"@#$\",\"meta\":{\"n\":1.50},\"title\":\"b\"}\r\n";
    assert_eq!(saved("a.jsonl", lines, 1, edits()), expected);
}

#[test]
fn any_edit_of_any_spelling_reads_back() {
    let mut random = Random::new(17);
    let as_new_file = |level: Value| ask("export", json!({"level": level, "format": "svg"}));
    for (name, text) in SPELLINGS.into_iter().cycle().take(300) {
        let (width, height) = (1 + random.below(4), 1 + random.below(4));
        let mut cell = || char::from(b"@$.#\\'\"a0"[random.below(9)]);
        let map: Vec<String> = (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
        let edits = json!({
            "map": map,
            "title": (["it's \"\n", "", "x"].get(random.below(4))),
            "legend": {"'": "pit", "\"": {"tile": "key", "name": "red"}},
            "rules": {"edge": (["wall", "exit"][random.below(2)])},
            "expect": {"moves": random.below(3)},
        });
        let back = level_in(name, &saved(name, text, 0, edits.clone()), 0);
        assert_eq!((&back["title"], &back["expect"]), (&edits["title"], &edits["expect"]));
        assert_eq!(back["rules"]["edge"] == "exit", edits["rules"]["edge"] == "exit");
        assert_eq!(as_new_file(back), as_new_file(edits));
    }
}
