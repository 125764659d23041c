//! From a broken level to a mended one.

use crate::common::Folder;

const STUCK: &str = "#######\n#+.%@.#\n#.###+#\n##$...#\n#######";

#[test]
fn faults_are_explained_and_mended() {
    let folder = Folder::with(&[("stuck.txt", STUCK), ("skip.txt", "@aA$\n....")]);
    let commands = [
        "analyze stuck.txt",
        "mend stuck.txt --expect softlocks=0",
        "analyze skip.txt",
        "mend skip.txt --expect skips=0 --count 2",
        "mend skip.txt",
        "mend skip.txt --expect moves=1",
        "mend skip.txt --expect skips=0 --edits 0",
    ];
    let runs = commands.map(|command| (command, folder.run(command)));
    insta::assert_snapshot!(
        runs.map(|(command, run)| format!("$ {command}\n{}status {}\n", run.out, run.status)).join("\n")
    );
}

#[test]
fn an_unsolvable_level_shows_its_stops_and_slides() {
    let folder = Folder::with(&[("a.txt", "@...#.\n......\n.$....\n......")]);
    insta::assert_snapshot!(folder.run("solve a.txt --ground ice").out);
}

#[test]
fn the_fix_that_is_written_passes_the_check() {
    let folder = Folder::with(&[("stuck.txt", STUCK)]);
    assert_eq!(folder.run("check stuck.txt --expect softlocks=0").status, 1);
    assert_eq!(folder.run("mend stuck.txt --expect softlocks=0 --edits 3 -o mended.toml").status, 0);
    assert_eq!(folder.run("check mended.toml").status, 0);
    assert_eq!(folder.run("mend stuck.txt --expect softlocks=0 -o stuck.txt").status, 2);
    assert_eq!(folder.run("mend stuck.txt --expect moves=1 -o never.toml").status, 1);
    assert!(!folder.path("never.toml").exists());
}

#[test]
fn a_check_passes_over_what_the_mapping_calls_unsupported() {
    let map = r#"<map width="2" height="1" tilewidth="8" tileheight="8"><objectgroup><object type="Bat" x="0" y="0"/></objectgroup></map>"#;
    let folder = Folder::with(&[
        ("a.tmx", map),
        ("k.toml", "[[tiles]]\nwhen = { class = 'Bat' }\nis = 'unsupported'"),
    ]);
    let (checked, solved) =
        (folder.run("check a.tmx --mapping k.toml"), folder.run("solve a.tmx --mapping k.toml"));
    assert_eq!((checked.status, solved.status), (0, 2));
    assert!(
        checked.out.contains("`Bat`") && checked.out.ends_with("0 passed, 0 failed, 1 skipped\n"),
        "{}",
        checked.out
    );
}
