//! Building a pack in a folder, and drawing its sheet.

use crate::common::Folder;

#[test]
fn a_pack_grows_tier_by_tier_and_nothing_is_lost_unsaid() {
    let folder = Folder::with(&[]);
    let count = || folder.path("pack").read_dir().unwrap().count();
    folder.run("generate --size 6x6 --count 3 -o pack");
    assert!(folder.run("generate --size 7x7 --count 2 -o pack --append").err.is_empty());
    assert!(folder.path("pack/level-5.toml").exists());
    assert!(folder.run("generate --size 7x7 --count 2 -o pack --append").err.contains("dropped 2 repeats"));
    assert_eq!(count(), 5);

    let said = folder.run("generate --size 8x8 --count 2 -o pack --force").err;
    assert!(said.contains("replaced 2 files") && said.contains("3 level files from before"), "{said}");

    let sheet = folder.run("render pack --sheet -o -").out;
    assert_eq!(sheet.matches("<svg").count(), 1 + 5);
    assert_eq!(folder.run("render pack --sheet -o sheet.png").status, 0);
}
