//! Links between objects.

use serde_json::json;

use super::{picture, read, tile, with_objects};

/// An object in the cell with this index, counted from the second row, whose property `target` links to `links`.
/// A name may follow its class, as in `key red`.
fn object(id: usize, class: &str, index: usize, links: &[usize]) -> String {
    let items: String = links.iter().map(|id| format!(r#"<item type="object" value="{id}"/>"#)).collect();
    let property = match links {
        [] => String::new(),
        [id] => format!(r#"<property name="target" type="object" value="{id}"/>"#),
        _ => format!(r#"<property name="target" type="list">{items}</property>"#),
    };
    let (class, name) = class.split_once(' ').unwrap_or((class, ""));
    let (x, y) = (index % 4 * 10 + 5, index / 4 * 10 + 15);
    format!(
        r#"<object id="{id}" type="{class}" name="{name}" x="{x}" y="{y}"><properties>{property}</properties></object>"#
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
    assert!(sets(&uneven, "").unwrap_err().contains("shares a barrier with another opener"));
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
fn a_key_opens_by_its_name_and_by_its_link() {
    let both = [("key red", &[2][..]), ("door", &[]), ("door red", &[]), ("door", &[])];
    assert_eq!(sets(&both, "").unwrap(), [0, 0, 0, 3]);
    let second_key = [("key", &[2][..]), ("door blue", &[]), ("key blue", &[])];
    assert_eq!(sets(&second_key, "").unwrap(), [0, 0, 0]);
    let labels = [("key Key", &[2][..]), ("door Door", &[]), ("key Key", &[4]), ("door Door", &[])];
    assert_eq!(sets(&labels, "").unwrap(), [0, 0, 2, 2]);

    let uneven = [("key red", &[2][..]), ("door", &[]), ("door red", &[]), ("key red", &[])];
    assert!(sets(&uneven, "").unwrap_err().contains("(object 4) shares a barrier"));

    let red_keys = "tiles = [{ when = { class = 'key' }, is = { tile = 'key', name = 'red' } }]";
    assert_eq!(sets(&[("key", &[2]), ("door", &[]), ("key", &[])], red_keys).unwrap(), [0, 0, 2]);
}

#[test]
fn a_warp_leads_to_one_place() {
    let two_links = [("warp", &[2, 3][..]), ("warp", &[]), ("warp", &[])];
    assert!(sets(&two_links, "").unwrap_err().contains("but links to another in `target`"));

    let aimed = object(1, "warp", 0, &[2]).replace("<property ", "<property name='to' type='object' value='3'/><property name='back' type='object' value='2'/><property ");
    let level =
        read(&with_objects(&(aimed + &object(2, "warp a", 1, &[]) + &object(3, "warp b", 2, &[]))), "");
    assert_eq!(tile(&level.unwrap(), 1, 0).to.as_deref(), Some("b"));
}
