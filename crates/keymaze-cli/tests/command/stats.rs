//! `--stats`.

use crate::common::Folder;

fn folder() -> Folder {
    Folder::with(&[("a.txt", "@..\n.#$"), ("b.in", "1 4\nSaAT\n")])
}

#[test]
fn stats_are_added_and_change_nothing_else() {
    let folder = folder();
    for line in
        ["solve a.txt", "analyze a.txt", "check a.txt", "hint a.txt", "mend a.txt", "judge pluto b.in"]
    {
        let (plain, told) = (folder.run(line), folder.run(&format!("{line} --stats")));
        assert_eq!((told.status, &told.out, plain.err.as_str()), (plain.status, &plain.out, ""), "{line}");
        assert!(told.err.starts_with("stats: ") && told.err.contains(" #1: solver "), "{line}: {}", told.err);

        let told = folder.run(&format!("{line} --stats --json"));
        let mut fields = told.json().remove(0);
        let stats = fields.as_object_mut().unwrap().shift_remove("stats").unwrap();
        assert_eq!((vec![fields], told.err.as_str()), (folder.run(&format!("{line} --json")).json(), ""));
        assert!(stats["solver"].is_string() && stats["seconds"].is_f64(), "{line}: {stats}");
        assert!(stats["states"].as_u64() > Some(0) && stats["memory"].as_u64() > Some(0), "{line}: {stats}");
    }
}

#[test]
fn the_solver_follows_from_the_level() {
    let solver = |flags| {
        folder().run(&format!("solve a.txt --stats --json {flags}")).json()[0]["stats"]["solver"].clone()
    };
    assert_eq!(solver(""), "maze");
    assert_ne!(solver("--ground ice"), "maze");
}

#[test]
fn a_limit_has_stats_too() {
    let run = folder().run("check a.txt --timeout 0 --stats --json");
    let fields = &run.json()[0];
    assert_eq!((run.status, fields["status"].as_str()), (3, Some("limit")));
    assert!(fields["stats"]["seconds"].is_f64(), "{fields}");
}
