//! `convert --to tiled`.

use crate::common::Folder;

const TILESET: &str = r#"<tileset name="game" tilewidth="8" tileheight="8" tilecount="4" columns="4">
<tile id="2" type="Spike"/><tile id="3"><properties><property name="belt" value="right"/></properties></tile></tileset>"#;
const MAP: &str = r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="game.tsx"/>
<layer name="grass" width="4" height="1"><data encoding="csv">1,1,1,1</data></layer>
<group name="solid"><layer name="rocks" width="4" height="1"><data encoding="csv">0,0,0,2</data></layer></group>
<objectgroup name="things"><object id="1" type="player" x="2" y="2"/><object id="2" type="goal" x="8" y="0" width="8" height="8"/>
<object id="3" type="key" name="red" x="16" y="0" width="8" height="8"/></objectgroup></map>"#;
const MAPPING: &str = "tiles = [
    { when = { class = 'Spike' }, is = 'pit' },
    { when = { properties = { belt = '*' } }, is = { tile = 'arrow', direction = { from = 'belt' } } },
    { when = { layer = 'rocks' }, is = 'wall' },
    { when = { layer = 'grass' }, is = 'ignore' },
]";

fn game(level: &str) -> Folder {
    let folder =
        Folder::with(&[("game.tsx", TILESET), ("first.tmx", MAP), ("k.toml", MAPPING), ("new.txt", level)]);
    std::fs::create_dir(folder.path("out")).unwrap();
    folder
}

#[test]
fn a_map_gets_its_picture_beside_it() {
    let folder = game("@aA$");
    assert_eq!(folder.run("convert new.txt --to tiled -o out/new.tmx").status, 0);
    assert!(folder.path("out/new.tiles.png").exists());
    assert_eq!(folder.run("convert out/new.tmx --to map").out, "@aA$\n");
}

#[test]
fn a_map_takes_after_one_of_the_games() {
    let folder = game("@v#\n!a$");
    let run = folder.run("convert new.txt --to tiled --mapping k.toml --like first.tmx -o out/new.tmx");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    insta::assert_snapshot!(std::fs::read_to_string(folder.path("out/new.tmx")).unwrap());
    assert!(folder.run("solve out/new.tmx --mapping k.toml").out.contains("Solved with 2 moves"));
}

#[test]
fn a_new_folder_is_made_only_for_a_map_that_is_written() {
    let command = "convert new.txt --to tiled --mapping k.toml --like first.tmx -o far/away/";
    let (refused, written) = (game("@*$"), game("@v#\n!a$"));
    assert_eq!((refused.run(command).status, refused.path("far").exists()), (2, false));
    assert_eq!(written.run(command).status, 0);
    assert!(written.run("solve far/away/new.tmx --mapping k.toml").out.contains("Solved with 2 moves"));
}

#[test]
fn a_tile_that_the_game_lacks_is_named() {
    let run = game("@*$").run("convert new.txt --to tiled --mapping k.toml --like first.tmx");
    assert!(run.status == 2 && run.err.contains("no gem to copy"), "{}", run.err);
}
