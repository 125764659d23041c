//! Every command and example in the manual and in `--help` is run, in a folder with the bundled levels.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Folder, Run, repository};
use keymaze::{Level, Mapping};

/// These are run by `./test` or by `.ci/run`, and cannot run inside a test.
const RUN_ELSEWHERE: [&str; 2] = ["./test", "python crates/keymaze-py/examples/"];

fn with_levels() -> Folder {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(repository().join("levels"), folder.path("levels")).unwrap();
    folder
}

fn pages() -> Vec<String> {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.chain([repository().join("README.md")]).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn succeeds(folder: &Folder, line: &str) {
    let line = line.replace("cargo run --release --", "keymaze");
    if line.starts_with("keymaze studio") {
        let line = format!("exec {} --port 0 --no-open", line.replace(" --no-open", ""));
        let mut studio = folder.shell(&line).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(studio.stdout.take().unwrap()).lines().next();
        studio.kill().and_then(|()| studio.wait()).unwrap();
        assert!(greeting.unwrap().unwrap().contains("http://127.0.0.1:"), "{line}");
    } else if !RUN_ELSEWHERE.iter().any(|start| line.starts_with(start)) {
        let run = Run::of(&mut folder.shell(&line), "");
        assert_eq!(run.status, 0, "{line}\n{}", run.err);
    }
}

#[test]
fn the_manual_is_true() {
    let mut count = 0;
    for page in pages() {
        let folder = with_levels();
        for (language, text) in blocks(&page) {
            count += 1;
            match language {
                "console" => {
                    for entry in format!("\n{}", text.trim_end()).split("\n$ ").skip(1) {
                        let (line, shown) = entry.split_once('\n').unwrap_or((entry, ""));
                        let run = Run::of(&mut folder.shell(&format!("{line} 2>&1")), "");
                        assert_eq!(run.out.trim_end(), shown, "{line}");
                    }
                }
                "sh" => text.lines().for_each(|line| succeeds(&folder, line)),
                "toml" if text.contains("map =") => {
                    let level: Level = text.parse().unwrap();
                    assert_eq!(keymaze::check(&level, &Default::default()).unwrap(), []);
                }
                "toml" => drop(text.parse::<Mapping>().unwrap()),
                // These are run by pytest, by the library's documentation tests and by `npm test`.
                "pycon" | "rust" | "js" => {}
                other => panic!("nothing runs a block of `{other}`"),
            }
        }
    }
    assert!(count > 15);
}

#[test]
fn each_help_has_examples_that_work() {
    let folder = with_levels();
    let overview = folder.run("--help").out;
    let listed =
        overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    for command in commands.chain([""]) {
        let help = folder.run(&format!("{command} --help")).out;
        let examples = help.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
        let examples: Vec<_> = examples.take_while(|line| !line.is_empty()).map(str::trim).collect();
        assert!(!examples.is_empty(), "{command}");
        examples.iter().for_each(|line| succeeds(&folder, line));
    }
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let published = std::fs::read_to_string(repository().join("docs/level.schema.json")).unwrap();
    assert!(with_levels().run("schema").out == published, "run `keymaze schema > docs/level.schema.json`");
}
