//! Every command and example in the manual and in `--help` is run, in a folder with the bundled levels.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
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

/// These are shown on the packages' pages, where a relative link leads nowhere.
const PACKAGE_PAGES: [&str; 4] = [
    "crates/keymaze/README.md",
    "crates/keymaze-cli/README.md",
    "crates/keymaze-py/README.md",
    "crates/keymaze-wasm/package/README.md",
];

fn pages() -> Vec<PathBuf> {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.chain(PACKAGE_PAGES.iter().chain(&["README.md"]).map(|page| repository().join(page))).collect()
}

fn text_of(page: impl AsRef<Path>) -> String {
    std::fs::read_to_string(repository().join(page)).unwrap()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn succeeds(folder: &Folder, line: &str) {
    let line = line.replace("cargo run --", "keymaze");
    if line.starts_with("keymaze studio") {
        let line = format!("exec {} --port 0 --no-open", line.replace(" --no-open", ""));
        let state = tempfile::tempdir().unwrap();
        let mut studio =
            folder.shell(&line).env("XDG_STATE_HOME", state.path()).stdout(Stdio::piped()).spawn().unwrap();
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
    for page in pages().iter().map(text_of) {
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
                // The library's own README is one of its documentation tests.
                "rust" => assert!(text_of(PACKAGE_PAGES[0]).contains(text)),
                // These are run by pytest and by Node's tests.
                "pycon" | "js" => {}
                other => panic!("nothing runs a block of `{other}`"),
            }
        }
    }
    assert!(count > 15);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "").replace(' ', "-")
    };
    for page in pages() {
        let text = text_of(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            assert!(!PACKAGE_PAGES.iter().any(|own| page.ends_with(own)), "{link} in {page:?}");
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{link} in {page:?}");
            let is_wanted = |line: &str| line.starts_with('#') && anchor(line) == wanted;
            assert!(wanted.is_empty() || text_of(target).lines().any(is_wanted), "{link} in {page:?}");
        }
    }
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
