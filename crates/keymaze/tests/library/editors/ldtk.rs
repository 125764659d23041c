//! LDtk's levels, layers and entities.

use keymaze::{Direction, Range, Reader};
use serde_json::{Value, json};

use super::{assert_refused, folder, options, picture, read, tile};

fn ldtk_level(name: &str, values: &[u8]) -> Value {
    json!({ "identifier": name, "fieldInstances": [{ "__identifier": "keymaze_moves", "__value": 7 }],
        "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__gridSize": 4, "entityInstances": [
            { "__identifier": "Player", "__pivot": [0.5, 1], "px": [4, 8], "width": 8, "height": 8 },
            { "__identifier": "Door", "px": [8, 0], "width": 8, "height": 16,
              "fieldInstances": [{ "__identifier": "Name", "__value": "red" }] }] },
        { "__identifier": "Signs", "__type": "Tiles", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
          "gridTiles": [{ "px": [0, 8], "t": 5, "f": 1 }] },
        { "__identifier": "Land", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
          "layerDefUid": 1, "intGridCsv": values, "autoLayerTiles": [{ "px": [0, 0], "t": 1 }] }] })
}

#[test]
fn each_ldtk_level_stands_alone() {
    let project = json!({
        "defs": { "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "Wall" }, { "value": 2 }] }] },
        "worlds": [{ "levels": [ldtk_level("A", &[0, 0, 1, 0, 0, 2]), ldtk_level("B", &[0])] },
                   { "levels": [{ "identifier": "C", "layerInstances": null, "externalRelPath": "p/C.ldtkl" }] }] });
    let files = [("p.ldtk", &*project.to_string()), ("p/C.ldtkl", &ldtk_level("C", &[0; 6]).to_string())];
    let options = options(
        "tiles = [{ when = { value = 2 }, is = 'pit' }, { when = { tile = 5 }, is = { tile = 'oneway', direction = 'right' } }]",
    );
    let mut levels = Reader::open(folder("ldtk", &files).join("p.ldtk"), &options).unwrap();
    let first = levels.next().unwrap().unwrap();
    assert_eq!(picture(&first), "sdw/odp");
    assert_eq!(tile(&first, 1, 0).direction, Some(Direction::Left));
    assert_eq!(tile(&first, 1, 1).name.as_deref(), Some("red"));
    assert_eq!(first.notes().expect.moves, Some(Range::exactly(7)));
    assert_refused(levels.next().unwrap(), "in the level `B`: expected 6 values");
    let last = levels.next().unwrap().unwrap();
    assert_eq!((picture(&last).as_str(), last.notes().title.as_deref()), ("sd./od.", Some("C")));
}

#[test]
fn an_ldtk_level_keeps_the_grid_of_its_main_layer() {
    let mut level = ldtk_level("A", &[0, 0, 1, 0, 0, 1]);
    let layers = level["layerInstances"].as_array_mut().unwrap();
    layers[1] = json!({ "__identifier": "Moss", "__type": "IntGrid", "__gridSize": 4, "__cWid": 6, "__cHei": 4,
        "intGridCsv": vec![1; 24] });
    layers.iter_mut().for_each(|layer| layer["__pxTotalOffsetX"] = json!(4));
    let project = json!({ "defs": {}, "levels": [level] }).to_string();
    let mapping =
        "tiles = [{ when = { layer = 'Moss' }, is = 'ignore' }, { when = { value = 1 }, is = 'wall' }]";
    assert_eq!(picture(&read(&project, mapping).unwrap()), "sdw/.dw");
}

#[test]
fn a_large_ldtk_entity_covers_its_cells() {
    let mut level = ldtk_level("A", &[0; 6]);
    level["layerInstances"][1]["gridTiles"] = json!([]);
    for (class, expected) in [("Pit", "sp./.p."), ("Exit", "se./.e.")] {
        level["layerInstances"][0]["entityInstances"][1]["__identifier"] = json!(class);
        assert_eq!(
            picture(&read(&json!({ "defs": {}, "levels": [level] }).to_string(), "").unwrap()),
            expected
        );
    }
}

#[test]
fn a_value_named_walls_is_a_wall_and_hides_no_start() {
    let project = |values: &[u8]| {
        let mut level = ldtk_level("A", values);
        level["layerInstances"][1]["gridTiles"] = json!([]);
        let layers = json!([{ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "walls" }] }]);
        json!({ "defs": { "layers": layers }, "levels": [level] }).to_string()
    };
    assert_eq!(picture(&read(&project(&[0, 0, 1, 1, 0, 0]), "").unwrap()), "sdw/wd.");
    let cause = "the start on layer `Things` is covered by the wall on layer `Land` at 1:1";
    assert_refused(read(&project(&[1, 0, 0, 0, 0, 0]), ""), cause);
}
