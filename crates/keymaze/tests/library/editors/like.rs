//! Levels written like another Tiled map.
#![cfg(feature = "images")]

use std::path::PathBuf;

use keymaze::{Error, Ground, Level, Limits, Range, TiledMap};
use serde_json::json;

use super::{folder, layer, map, open, options, picture};

/// A game's folder, with its map `maps/model.tmx` and an empty folder `maps/new`.
struct Game {
    folder: PathBuf,
    mapping: &'static str,
}

impl Game {
    fn new(name: &str, model: &str, others: &[(&str, &str)]) -> Game {
        let files = [others, &[("maps/model.tmx", model), ("maps/new/.keep", "")]].concat();
        Game { folder: folder(&format!("like-{name}"), &files), mapping: "" }
    }

    fn write_to(&self, level: &str, output: &str) -> Result<String, Error> {
        let (model, output) = (self.folder.join("maps/model.tmx"), self.folder.join(output));
        let map =
            TiledMap::like(&level.parse()?, &model, &self.mapping.parse()?, &output, &Limits::default())?;
        std::fs::write(output, &map.tmx).unwrap();
        Ok(map.tmx)
    }

    fn write(&self, level: &str) -> String {
        self.write_to(level, "maps/new/one.tmx").unwrap()
    }

    fn round_trip(&self, level: &str) -> Level {
        self.write(level);
        open(self.folder.join("maps/new/one.tmx"), &options(self.mapping)).unwrap()
    }

    #[track_caller]
    fn assert_refuses(&self, level: &str, cause: &str) {
        let report = self.write_to(level, "maps/new/one.tmx").unwrap_err().to_string();
        assert!(report.contains(cause), "{report}");
    }
}

/// A map of one row with `head` before its objects: these classes with their properties, a start and an exit.
/// Their ids count from 11.
fn model(head: &str, objects: &[(&str, &str)]) -> String {
    let all = objects.iter().chain(&[("start", ""), ("exit", "")]).enumerate().map(|(index, (class, properties))| {
        let (id, x) = (index + 11, 10 * index + 5);
        format!("<object id='{id}' type='{class}' x='{x}' y='5'><properties>{properties}</properties></object>")
    });
    map(
        objects.len() + 2,
        1,
        &format!("{head}<objectgroup name='things'>{}</objectgroup>", String::from_iter(all)),
    )
}

fn link(id: usize) -> String {
    format!("<property name='to' type='object' value='{id}'/>")
}

/// The targets of the links, in the order of the file. Objects are numbered in reading order.
fn targets(tmx: &str) -> Vec<usize> {
    let tree = roxmltree::Document::parse(tmx).unwrap();
    let links = tree.descendants().filter(|node| node.attribute("type") == Some("object"));
    links.map(|link| link.attribute("value").unwrap().parse().unwrap()).collect()
}

#[test]
fn links_tie_the_new_partners() {
    let in_class =
        format!("<property name='w' type='class'><properties>{}</properties></property>", link(12));
    for property in [link(12), in_class] {
        let game = Game::new("keys", &model("", &[("key", &property), ("door", "")]), &[]);
        assert_eq!(targets(&game.write("$AB@bac")), [3, 2, 0]);
        game.assert_refuses("@aAA$", "the key \"a\" at 1:2 needs a link to each door");
        game.assert_refuses("@aB$", "would not be tied to the same tiles");
    }
    let list = "<property name='to' type='list'><item type='object' value='12'/></property>";
    let game = Game::new("list", &model("", &[("key", list), ("door", "")]), &[]);
    assert_eq!(targets(&game.write("@aAbBA$")), [3, 6, 5]);

    let game = Game::new("gates", &model("", &[("switch", ""), ("gate", &link(11))]), &[]);
    assert_eq!(targets(&game.write("@=&=$")), [3, 3]);

    let game = Game::new("portals", &model("", &[("portal", &link(12)), ("portal", &link(11))]), &[]);
    assert_eq!(targets(&game.write("@1212$")), [4, 5, 2, 3]);

    let game = Game::new("warps", &model("", &[("warp", &link(12)), ("warp", "")]), &[]);
    let legend =
        json!({ "x": { "tile": "warp", "name": "x" }, "y": { "tile": "warp", "name": "y", "to": "x" } });
    assert_eq!(targets(&game.write(&json!({ "map": ["x@y$"], "legend": legend }).to_string())), [1]);
}

#[test]
fn any_other_link_follows_its_kind_or_is_cleared() {
    let head = format!("<properties>{}</properties>", link(14));
    let mut game = Game::new("other-links", &model(&head, &[("gem", &link(12)), ("Sign", "")]), &[]);
    game.mapping = "tiles = [{ when = { class = 'Sign' }, is = 'ignore' }]";
    assert_eq!(targets(&game.write("*$@")), [2, 4]);
    assert_eq!(targets(&game.write("*\n$\n@")), [2, 0]);
    game.assert_refuses("$@$", "`to` links to one exit, and could mean any of the level's 2");
}

#[test]
fn paths_lead_from_the_new_folder_and_the_export_is_dropped() {
    let head = "<editorsettings><export target='one.json' format='json'/></editorsettings><properties>
        <property name='a' type='file' value='../music/a.ogg'/><property name='b' type='file' value=''/>
        <property name='c' type='file' value='res://c.ogg'/><property name='d' type='file' value='/d.ogg'/>
        <property name='e' type='list'><item type='file' value='new/e.ogg'/></property>
        <property name='f' type='class'><properties><property name='g' type='file' value='g.ogg'/></properties></property>
        <property name='h' value='h.ogg&#9;'/></properties>
        <tileset firstgid='50' source='more.tsx'/><imagelayer><image source='sky.png'/></imagelayer>";
    let text = model(head, &[]).replace("type='exit'", "template='exit.tx'");
    let others =
        [("maps/exit.tx", "<template><object type='exit'/></template>"), ("maps/art/more.tsx", "<tileset/>")];
    let mut game = Game::new("paths", &text, &others);
    game.mapping = "tileset_paths = ['art']";
    let tmx = game.write("@$");
    let paths = ["../../music/a.ogg", "", "res://c.ogg", "/d.ogg", "e.ogg", "../g.ogg", "h.ogg&#9;"];
    for path in paths.into_iter().chain(["../art/more.tsx", "../sky.png", "../exit.tx"]) {
        assert!(tmx.contains(&format!("=\"{path}\"")), "{path} in {tmx}");
    }
    assert!(!tmx.contains("export"), "{tmx}");
}

#[test]
fn the_project_gives_neither_its_rules_nor_its_figures() {
    let text = |name: &str, value: &str| json!({ "name": name, "type": "string", "value": value });
    let members = [text("keymaze_ground", "ice"), text("keymaze.moves", "9"), text("name", "Rink")];
    let project = json!({ "propertyTypes": [
        { "type": "class", "name": "Rink", "useAs": ["map"], "members": members },
        { "type": "class", "name": "arrow", "useAs": ["object"], "members": [text("direction", "right")] }] });
    let model = model("", &[("arrow", "")]).replace("<map ", "<map class='Rink' ");
    let game = Game::new("project", &model, &[("maps/game.tiled-project", &project.to_string())]);
    let level = game.round_trip("@>.$");
    assert_eq!((picture(&level).as_str(), level.rules().ground), ("sa.e", Ground::Floor));
    assert_eq!((level.notes().expect.moves, &level.notes().title), (None, &None));
    let outside = game.write_to("@>.$", "one.tmx").unwrap_err();
    assert!(outside.message().starts_with("outside the Tiled project"), "{outside}");
}

#[test]
fn a_rule_of_the_game_is_not_overridden() {
    let mut game = Game::new("rules", &model("", &[]), &[]);
    game.mapping = "rules = { ground = 'ice', push = 'kick' }";
    game.assert_refuses("@.$", "the level's rule `ground` is floor, but by the mapping the game's is ice");
    assert_eq!(game.round_trip("map = '@.$'\nrules.ground = 'ice'").rules().ground, Ground::Ice);
}

#[test]
fn par_and_the_title_are_the_levels_own() {
    let head = "<properties><property name='par' type='int' value='30'/><property name='name' value='Old'/></properties>";
    let mut game = Game::new("par", &model(head, &[("wall", "")]), &[]);
    game.mapping = "expect.moves = { property = 'par', offset = -1 }";
    assert_eq!(game.round_trip("@..$").notes().expect.moves, Some(Range::exactly(3)));
    assert!(game.write("title = 'New'\nmap = '@$'").contains(r#"name="name" value="New""#));
    game.assert_refuses("@#$", "the game's maps have their moves in `par`");
}

#[test]
fn isometric_objects_and_flips_keep_their_places() {
    let objects =
        "<objectgroup><object gid='2' x='20' y='20'/><object type='gem' x='5' y='15'/></objectgroup>";
    let text = map(2, 2, &(layer("1,0,0,0") + objects)).replacen("orthogonal", "isometric", 1);
    let game = Game::new("isometric", &text.replace("tilewidth=\"10", "tilewidth=\"20"), &[]);
    let level = "@v.*\n.<.$\n$^>.";
    assert_eq!(game.round_trip(level), level.parse().unwrap());
}

#[test]
fn a_layer_keeps_its_encoding() {
    let base64 = "<data encoding='base64'>AQAAAAIAAAA=</data>";
    let zlib = "<data encoding='base64' compression='zlib'>eJxjZGBgYAJiAAAYAAQ=</data>";
    for (data, kept) in [
        (base64, "\"base64\""),
        (zlib, "\"zlib\""),
        ("<data><tile gid='1'/><tile gid='2'/></data>", "<tile gid"),
    ] {
        let game = Game::new("encoding", &map(2, 1, &format!("<layer>{data}</layer>")), &[]);
        assert_eq!(picture(&game.round_trip("$#@")), "ews");
        assert!(game.write("$#@").contains(kept));
    }
}

#[test]
fn art_stays_where_the_size_allows_and_so_do_cells_that_are_unchanged() {
    let art = r#"<layer name="art"><data encoding="csv">21,22,23,24,25</data></layer>
        <objectgroup name="art"><object id="1" name="near" x="15" y="5"/><object id="2" name="far" x="45" y="5"/></objectgroup>"#;
    let walls = r#"<layer name="walls"><data encoding="csv">31,0,0,32,32</data></layer>"#;
    let mut game = Game::new("art", &map(5, 1, &[art, walls, &layer("0,1,2,0,0")].concat()), &[]);
    game.mapping = "[[tiles]]\nwhen = { layer = 'art' }\nis = 'ignore'";
    let tmx = game.write("#$@#");
    assert!(
        ["21,22,23,24\n", "31,0,0,32\n", "0,2,1,0\n", "near"].iter().all(|part| tmx.contains(part)),
        "{tmx}"
    );
    assert!(!tmx.contains("far"), "{tmx}");
}

#[test]
fn a_new_open_cell_gets_the_floor_that_the_game_draws() {
    let floor = r#"<layer name="floor"><data encoding="csv">0,21,21</data></layer>"#;
    let mut game = Game::new("floor", &map(3, 1, &[floor, &layer("3,1,2")].concat()), &[]);
    game.mapping = "[[tiles]]\nwhen = { layer = 'floor' }\nis = 'ignore'";
    assert!(game.write("#@.$#").contains("0,21,21,21,"));
}
