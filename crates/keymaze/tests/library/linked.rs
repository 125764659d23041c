//! What editors say beside a thing's own class: links, layers and groups, projects, tags, and the map's projection.
#![cfg(feature = "editors")]

use keymaze::{Direction, Kind, Reader};
use serde_json::json;

use crate::editors::{layer, map, options, picture, read, tile, with_objects};

/// An object in the top row, with a property `target` that links to `links`.
fn object(id: usize, class: &str, column: usize, links: &[usize]) -> String {
    let items: String = links.iter().map(|id| format!(r#"<item type="object" value="{id}"/>"#)).collect();
    let property = match links {
        [] => String::new(),
        [id] => format!(r#"<property name="target" type="object" value="{id}"/>"#),
        _ => format!(r#"<property name="target" type="list">{items}</property>"#),
    };
    let (x, y) = (column % 4 * 10 + 5, column / 4 * 10 + 15);
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="{y}"><properties>{property}</properties></object>"#
    )
}

/// For each object, the first that has its name.
fn sets(objects: &[(&str, &[usize])], mapping: &str) -> Result<Vec<usize>, String> {
    let all: String = objects
        .iter()
        .enumerate()
        .map(|(index, (class, links))| object(index + 1, class, index, links))
        .collect();
    let level = read(&with_objects(&all), mapping).map_err(|error| error.to_string())?;
    let names: Vec<_> = (0..objects.len()).map(|index| tile(&level, 1 + index / 4, index % 4).name).collect();
    Ok(names.iter().map(|name| names.iter().position(|first| first == name).unwrap()).collect())
}

#[test]
fn links_pair_portals_and_tie_openers_to_barriers() {
    let portals = [("portal", &[3][..]), ("portal", &[4]), ("portal", &[]), ("portal", &[2])];
    let by_entry =
        "[[tiles]]\nwhen = { class = 'portal' }\nis = { tile = 'portal', name = { from = 'target' } }";
    for mapping in ["", by_entry] {
        assert_eq!(sets(&portals, mapping).unwrap(), [0, 1, 0, 1]);
    }
    let mixed =
        [("key", &[2, 3][..]), ("door", &[]), ("door", &[]), ("door", &[]), ("plate", &[]), ("gate", &[5])];
    assert_eq!(sets(&mixed, "").unwrap(), [0, 0, 0, 3, 4, 4]);

    let uneven = [("key", &[3, 4][..]), ("key", &[3]), ("door", &[]), ("door", &[])];
    assert!(sets(&uneven, "").unwrap_err().contains("only some of the barriers"));
    assert!(sets(&[("portal", &[9]), ("portal", &[8])], by_entry).unwrap_err().contains("links to nothing"));
}

#[test]
fn a_link_aims_a_warp() {
    let level = read(&with_objects(&(object(1, "warp", 0, &[2]) + &object(2, "warp", 1, &[]))), "").unwrap();
    assert_eq!((tile(&level, 1, 0).to, tile(&level, 1, 1).to), (tile(&level, 1, 1).name, None));
}

#[test]
fn ldtk_has_references_and_tags() {
    let entity = |class: &str, x: u32, target: Option<u32>| {
        let reference = target.map(|x| json!({"entityIid": format!("at-{x}")}));
        json!({"__identifier": class, "iid": format!("at-{x}"), "__tags": [class.to_lowercase()], "px": [8 * x, 0], "width": 8, "height": 8,
            "fieldInstances": [{"__identifier": "opens", "__type": "EntityRef", "__value": reference}]})
    };
    let entities = [
        entity("Player", 0, None),
        entity("Key", 1, Some(3)),
        entity("Door", 2, None),
        entity("Door", 3, None),
        entity("Rock", 4, None),
    ];
    let layer =
        json!({"__type": "Entities", "__cWid": 5, "__cHei": 1, "__gridSize": 8, "entityInstances": entities});
    let project = json!({"defs": {}, "levels": [{"identifier": "A", "layerInstances": [layer]}]}).to_string();
    let level = read(&project, "[[tiles]]\nwhen = { properties = { tags = 'rock' } }\nis = 'wall'").unwrap();
    assert_eq!(picture(&level), "skddw");
    assert!(
        tile(&level, 0, 1).name == tile(&level, 0, 3).name
            && tile(&level, 0, 1).name != tile(&level, 0, 2).name
    );
}

#[test]
fn a_thing_takes_after_its_layer_and_groups() {
    let body = r#"<group><properties><property name="deadly" value="yes"/></properties>
        <objectgroup><object gid="0" x="15" y="5"/></objectgroup></group>
        <objectgroup class="gem"><object x="25" y="5"/><object type="player" x="5" y="5"/></objectgroup>"#;
    let mapping = "[[tiles]]\nwhen = { properties = { deadly = 'yes' } }\nis = 'pit'";
    assert_eq!(picture(&read(&map(3, 1, body), mapping).unwrap()), "spg");
}

#[test]
fn a_class_has_the_defaults_of_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let members = json!([{"name": "direction", "type": "string", "value": "down"}]);
    let project = json!({"propertyTypes": [{"type": "class", "name": "arrow", "members": members}]});
    std::fs::write(folder.path().join("game.tiled-project"), project.to_string()).unwrap();
    let path = folder.path().join("maps/a.tmx");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    let objects = r#"<objectgroup><object type="arrow" x="25" y="5"/></objectgroup>"#;
    std::fs::write(&path, map(3, 1, &(layer("1,4,0") + objects))).unwrap();
    let level = Reader::open(path, &options("")).unwrap().next().unwrap().unwrap();
    assert_eq!(
        [1, 2].map(|column| tile(&level, 0, column).direction),
        [Direction::Right, Direction::Down].map(Some)
    );
}

#[test]
fn an_isometric_map_is_a_square_grid() {
    // Objects count in tile heights, and a tile object stands on the near corner of its cell.
    let objects = r#"<objectgroup offsety="-20"><object type="wall" x="0" y="10" width="20" height="10"/>
        <object gid="2" x="30" y="20" width="20" height="40"/></objectgroup>"#;
    let text = map(3, 2, &(layer("1,2147483652,0,0,0,0") + objects));
    let level = read(
        &text.replacen("orthogonal", "isometric", 1).replacen("tilewidth=\"10", "tilewidth=\"20", 1),
        "",
    )
    .unwrap();
    assert_eq!((picture(&level).as_str(), tile(&level, 0, 1).kind), ("sa./wwe", Kind::Arrow));
    assert_eq!(tile(&level, 0, 1).direction, Some(Direction::Down));
}

#[test]
fn xml_that_is_cut_off_is_blamed_where_it_ends() {
    let error = read("<map width=\"1\">\n<layer>\n<data>1,", "").unwrap_err();
    assert!(error.line() == Some(3) && error.message().contains("cut off"), "{error}");
}
