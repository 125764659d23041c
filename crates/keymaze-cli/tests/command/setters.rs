//! A problem from its format file to its package.

use crate::common::{Folder, repository};

#[test]
fn each_bundled_format_answers_its_example() {
    for (name, example, flags, expected) in [
        ("obstacle-course", "obstacle-course.in", "", "Problem 1: 5\nProblem 2: 6\n"),
        ("sheep-frenzy", "sheep-frenzy.in", "", "8\nimpossible\n"),
        ("escape-wall-maria", "escape-wall-maria.in", "", "3\n"),
        ("cses-1193", "cses-1193.in", "", "YES\n7\nRDDRRUU\n"),
        ("boj-13460", "boj-13460.in", "", "2\n"),
        ("hdu-1429", "hdu-1429.in", "", "6\n-1\n"),
        ("leetcode-505", "leetcode-505.txt", "", "6\n"),
        ("leetcode-1926", "leetcode-1926.txt", "", "3\n"),
        ("glissade", "glissade.levels", "", "2\n1\n"),
        ("slider-game", "slider-game.txt", "--start 2:2", "3\n"),
    ] {
        let read = |path: String| std::fs::read_to_string(repository().join("levels").join(path)).unwrap();
        let folder = Folder::with(&[
            ("f.toml", &read(format!("formats/{name}.toml"))),
            ("input", &read(format!("contest/{example}"))),
        ]);
        assert_eq!(folder.run(&format!("judge f.toml input {flags}")).out, expected, "{name}");
        assert_eq!(folder.run("validate f.toml input").status == 0, example.ends_with(".in"), "{name}");
    }
}

#[test]
fn a_tray_is_drawn_with_its_border_and_with_both_marbles() {
    let description = std::fs::read_to_string(repository().join("levels/formats/boj-13460.toml")).unwrap();
    let folder = Folder::with(&[("f.toml", &description)]);
    let open = folder.pipe("validate f.toml", "3 5\n#####\n#RBO.\n#####\n");
    assert!(open.status == 1 && (open.out + &open.err).contains("3:5: expected `#` all round"));
    assert_eq!(folder.run("generate --tests f.toml -o data").status, 0);
    assert_eq!(folder.run("validate f.toml data/13-largest.in").status, 0);
    let made = folder.run("generate --size 7x7 --border --to f.toml --moves 5..8").out;
    assert_eq!(folder.pipe("validate f.toml", &made).status, 0, "{made}");
}

#[test]
fn validate_speaks_both_protocols() {
    let folder = Folder::with(&[("good", "1 2\nSE\n"), ("bad", "1 2\nse\n")]);
    let status = |rest: &str| folder.run(&format!("validate swipe-bo {rest}")).status;
    assert_eq!(
        ["good", "bad", "good --protocol kattis", "bad --protocol kattis", "missing"].map(status),
        [0, 1, 42, 43, 2]
    );
    let flags = "--testset tests --group 1 --testOverviewLogFileName log --testMarkupFileName markup";
    assert_eq!(["good", "bad"].map(|file| status(&format!("{file} {flags}"))), [0, 1]);
}

#[test]
#[cfg(unix)]
fn the_validators_of_a_package_run() {
    let description = "extends = 'maze'\nconstraints = { rows = { max = 6 }, columns = { max = 6 } }";
    let folder = Folder::with(&[("walk.toml", description), ("empty", ""), ("wrong", "99\n")]);
    assert_eq!(folder.run("generate --tests walk.toml --kattis -o walk").status, 0);
    let status =
        |line: &str| folder.shell(&format!("cd walk; {line}")).output().unwrap().status.code().unwrap();
    let grade = "output_validators/grade/run data/sample/*.in ../empty ..";
    assert_eq!(status("input_validators/validate/run < data/sample/01-smallest.in"), 42);
    assert_eq!(status(&format!("{grade} < data/sample/01-smallest.ans")), 42);
    assert_eq!(status(&format!("{grade} < ../wrong")), 43);
    assert_eq!(status(&format!("{grade} --timeout 0s < data/sample/01-smallest.ans")), 3);
    assert_eq!(status("input_validators/validate/run --no-such-flag < data/sample/01-smallest.in"), 2);
}

#[test]
fn a_package_has_its_name_in_any_script_and_a_uuid_of_its_own() {
    let description = "name = 'Лабиринт №1: 50%'\nextends = 'maze'\nconstraints = { rows = 2, columns = 2 }";
    let folder = Folder::with(&[("walk.toml", description)]);
    let configs = ["a", "b"].map(|home| {
        folder.run(&format!("generate --tests walk.toml --kattis -o {home}"));
        folder.read(&format!("{home}/problem.yaml"))
    });
    assert!(
        configs[0].starts_with("name: \"Лабиринт №1: 50%\"\nuuid: ") && configs[0] != configs[1],
        "{configs:?}"
    );
    assert!(folder.read("a/problem_statement/problem.en.tex").contains("{Лабиринт №1: 50\\%}"));
}

#[test]
fn a_guess_is_said_with_its_flag() {
    let folder = Folder::with(&[]);
    assert!(folder.pipe("solve", "2 3\nSK.\n..E").err.is_empty());
    assert!(folder.pipe("solve", "110\n011").out.contains("--tile 1=ground --tile 0=wall"));
    assert_eq!(folder.pipe("solve --tile 1=ground --tile 0=wall", "110\n011").status, 0);
    assert!(!folder.pipe("convert --to json -o missing/a.json", "@$").err.contains(".keymaze-"));
}
