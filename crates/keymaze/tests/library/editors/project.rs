//! The classes and enums of a Tiled project.

use keymaze::{Direction, Error, ErrorKind, Kind, Level};
use serde_json::{Value, json};

use super::{assert_refused, folder, json_with_object, layer, map, open, options, tile, with_objects};

fn class(name: &str, usage: &str, members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": [usage], "members": members })
}

fn member(name: &str, r#type: &str, custom: &str, value: Value) -> Value {
    json!({ "name": name, "type": r#type, "propertyType": custom, "value": value })
}

fn project(types: &[Value]) -> String {
    json!({ "propertyTypes": types }).to_string()
}

/// Reads a map that lies beside `files`, in a folder of this name.
fn read_beside(name: &str, text: &str, files: &[(&str, &str)], mapping: &str) -> Result<Level, Error> {
    open(folder(name, &[files, &[("map", text)]].concat()).join("map"), &options(mapping))
}

fn read_in(name: &str, text: &str, types: &[Value], mapping: &str) -> Result<Level, Error> {
    read_beside(name, text, &[("game.tiled-project", &project(types))], mapping)
}

/// A mapping that makes a wall of whatever has these properties, and ignores any other crate.
fn wall_if(properties: &str) -> String {
    format!(
        "tiles = [{{ when = {{ properties = {{ {properties} }} }}, is = 'wall' }},
            {{ when = {{ class = 'Crate' }}, is = 'ignore' }}]"
    )
}

fn xml_with_object(class: &str, properties: &str) -> String {
    with_objects(&format!(
        "<object type='{class}' x='15' y='5'><properties>{properties}</properties></object>"
    ))
}

fn gate_class(usage: &str, is_open: bool) -> Value {
    class("gate", usage, json!([member("open", "bool", "", json!(is_open))]))
}

#[test]
fn the_members_of_a_property_have_their_defaults() {
    let skin = [member("hard", "bool", "", json!(true)), member("hue", "int", "", json!(1))];
    let body = [member("mass", "int", "", json!(1)), member("skin", "class", "Skin", json!({ "hue": 7 }))];
    let types = [
        class("Skin", "property", json!(skin)),
        class("Body", "property", json!(body)),
        class("Crate", "object", json!([member("body", "class", "Body", json!({ "mass": 3 }))])),
    ];
    let heavy = "<property name='body' type='class' propertytype='Body'>
        <properties><property name='mass' type='int' value='5'/></properties></property>";
    let heavy_in_json =
        json!({ "name": "body", "type": "class", "propertytype": "Body", "value": { "mass": 5 } });
    let listed = "<property name='body' type='list'><item type='class' propertytype='Body'/></property>";
    for (text, mass) in [
        (xml_with_object("Crate", ""), 3),
        (xml_with_object("Crate", heavy), 5),
        (json_with_object(json!({ "type": "Crate", "properties": [heavy_in_json] })), 5),
        (xml_with_object("Crate", "<property name='body' type='class' propertytype='Body'/>"), 1),
        (xml_with_object("Crate", listed), 1),
    ] {
        let mapping = wall_if(&format!("'body.mass' = {mass}, 'body.skin.hue' = 7, 'body.skin.hard' = true"));
        assert_eq!(
            tile(&read_in("members", &text, &types, &mapping).unwrap(), 0, 1).kind,
            Kind::Wall,
            "{text}"
        );
    }
}

#[test]
fn classes_that_hold_each_other_come_to_an_end() {
    let holding = |name: &str, inner: &str, count: usize| {
        let members = (0..count).map(|index| member(&format!("m{index}"), "class", inner, json!({})));
        class(name, "property", members.collect())
    };
    let text = xml_with_object("gem", "<property name='p' type='class' propertytype='C0'/>");
    assert_eq!(tile(&read_in("cycle", &text, &[holding("C0", "C0", 2)], "").unwrap(), 0, 1).kind, Kind::Gem);
    for (length, count) in [(40, 4), (5000, 1)] {
        let chain = (0..length).map(|index| holding(&format!("C{index}"), &format!("C{}", index + 1), count));
        let error = read_in("cycle", &text, &Vec::from_iter(chain), "").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn a_link_may_be_a_member_of_a_class() {
    let wiring =
        json!([{ "name": "wiring", "type": "class", "propertytype": "Wiring", "value": { "opens": 3 } }]);
    let objects = json!([{ "type": "start" }, { "id": 2, "type": "key", "x": 10, "properties": wiring },
        { "id": 3, "type": "door", "x": 20 }, { "id": 4, "type": "door", "x": 30 }]);
    let json = json!({ "width": 4, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": [{ "objects": objects }] });
    let xml = with_objects(
        "<object id='2' type='key' x='10'><properties><property name='wiring' type='class' propertytype='Wiring'>
         <properties><property name='opens' type='object' value='3'/></properties></property></properties></object>
         <object id='3' type='door' x='20'/><object id='4' type='door' x='30'/>",
    );
    let wiring_of = |r#type| [class("Wiring", "property", json!([member("opens", r#type, "", json!(0))]))];
    let opened = |level: Level| [2, 3].map(|column| tile(&level, 0, column).name == tile(&level, 0, 1).name);
    let mut older = json.clone();
    let key = &mut older["layers"][0]["objects"][1];
    (key["properties"], key["propertytypes"]) = (json!({ "opens": 3 }), json!({ "opens": "object" }));
    let json = json.to_string();
    for (text, types) in [(&xml, &[][..]), (&json, &wiring_of("object")), (&older.to_string(), &[])] {
        assert_eq!(opened(read_in("link", text, types, "").unwrap()), [true, false], "{text}");
    }
    assert_eq!(opened(read_in("link", &json, &wiring_of("int"), "").unwrap()), [true, true]);
    assert_refused(read_in("link", &json, &[], ""), "`wiring.opens` = 3, which may be a link");
}

#[test]
fn a_class_serves_only_what_it_is_for() {
    let layers = layer("1,3,0") + "<objectgroup><object type='gate' x='25' y='5'/></objectgroup>";
    let text = map(3, 1, &layers).replace("type=\"wall\"", "type=\"gate\"");
    let mut for_properties = gate_class("", true);
    for_properties.as_object_mut().unwrap().remove("useAs");
    for (types, expected) in [
        (vec![gate_class("tile", true)], [true, false]),
        (vec![gate_class("object", true)], [false, true]),
        (vec![gate_class("object", true), gate_class("tile", false)], [false, true]),
        (vec![gate_class("layer", true), gate_class("wangset", true), for_properties], [false, false]),
    ] {
        let level = read_in("usage", &text, &types, "").unwrap();
        assert_eq!([1, 2].map(|column| tile(&level, 0, column).open), expected, "{types:?}");
    }
}

#[test]
fn object_types_come_from_their_own_file() {
    let xml = "<objecttypes><objecttype name='gate'><property name='open' type='bool' default='true'/></objecttype></objecttypes>";
    let json = json!([{ "name": "gate", "properties": [{ "name": "open", "type": "bool", "value": true }] }]);
    let text = xml_with_object("gate", "");
    for (name, content) in [("types/all.xml", xml), ("types/all.json", &json.to_string())] {
        let project = json!({ "objectTypesFile": name, "propertyTypes": [gate_class("object", false)] });
        let files = [("game.tiled-project", &*project.to_string()), (name, content)];
        assert!(tile(&read_beside("object-types", &text, &files, "").unwrap(), 0, 1).open);
        assert_refused(
            read_beside("object-types", &text, &files[..1], ""),
            "cannot find the object types file",
        );
    }
}

#[test]
fn two_projects_must_agree() {
    let (open, closed) = (project(&[gate_class("object", true)]), project(&[gate_class("object", false)]));
    let more = project(&[gate_class("object", true), class("Crate", "object", json!([]))]);
    let read = |other: &str, mapping: &str| {
        let files = [("a.tiled-project", &*open), ("b.tiled-project", other)];
        read_beside("two-projects", &xml_with_object("gate", ""), &files, mapping)
    };
    assert!(tile(&read(&more, "").unwrap(), 0, 1).open);
    assert_refused(read(&closed, ""), "`a.tiled-project` and `b.tiled-project` make different levels");
    assert!(!tile(&read(&closed, "project = 'b.tiled-project'").unwrap(), 0, 1).open);
}

#[test]
fn an_enum_stored_as_a_number_is_read_by_name() {
    let sides = |name: &str, is_flags: bool| {
        let values = ["up", "down", "left", "right"];
        json!({ "type": "enum", "name": name, "storageType": "int", "values": values, "valuesAsFlags": is_flags })
    };
    let arrow = class("arrow", "object", json!([member("direction", "int", "Side", json!(1))]));
    let types = [sides("Side", false), sides("Sides", true), arrow];
    let read = |class: &str, property: &str, mapping: &str| {
        read_in("enums", &xml_with_object(class, property), &types, mapping).map(|level| tile(&level, 0, 1))
    };
    let left = "<property name='direction' type='int' propertytype='Side' value='2'/>";
    assert_eq!(read("arrow", left, "").unwrap().direction, Some(Direction::Left));
    assert_eq!(read("arrow", "", "").unwrap().direction, Some(Direction::Down));
    assert!(read("arrow", &left.replace('2', "4"), "").is_err());
    for (asked, expected) in [("'left'", Kind::Wall), ("2", Kind::Wall), ("1", Kind::Ground)] {
        assert_eq!(read("Crate", left, &wall_if(&format!("direction = {asked}"))).unwrap().kind, expected);
    }
    let fence =
        "tiles = [{ when = { class = 'Fence' }, is = { tile = 'ground', walls = { from = 'sides' } } }]";
    for (flags, expected) in [(9, &[Direction::Up, Direction::Right][..]), (0, &[])] {
        let property = format!("<property name='sides' type='int' propertytype='Sides' value='{flags}'/>");
        assert_eq!(read("Fence", &property, fence).unwrap().walls, expected);
    }
}
