//! `keymaze generate --tests`: a folder of tests, or a whole problem package in the layout of Kattis's problemtools.

use std::io::Write;
use std::path::Path;

use keymaze::{Format, JudgeTest, Limits};
use serde_json::json;

use super::folder;
use crate::output;
use crate::report::{Exit, Failure, counted};

const STATEMENT: &str = "\\problemname{NAME}

Write the problem here.

\\section*{Input}

\\section*{Output}
";

pub fn write(
    problem: &str,
    home: &Path,
    is_package: bool,
    seed: u64,
    limits: &Limits,
) -> Result<Exit, Failure> {
    let format: Format = problem.parse()?;
    let tests = keymaze::judge_tests(&format, seed, limits)?;
    if is_package {
        write_package(problem, format.name(), &tests, home)?;
    } else {
        tests.iter().try_for_each(|test| write_test(test, home))?;
    }
    let _ = writeln!(std::io::stderr(), "wrote {}", counted(tests.len() as u64, "test"));
    Ok(Exit::Success)
}

fn write_file(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Failure> {
    folder::make(folder)?;
    output::write(&folder.join(name), bytes)
}

fn write_test(test: &JudgeTest, folder: &Path) -> Result<(), Failure> {
    write_file(folder, &format!("{}.in", test.name), test.input.as_bytes())?;
    write_file(folder, &format!("{}.ans", test.name), test.answer.as_bytes())
}

/// What a setter edits, the statement and `problem.yaml`, is written only where it is missing.
fn write_package(problem: &str, name: &str, tests: &[JudgeTest], home: &Path) -> Result<(), Failure> {
    for (index, test) in tests.iter().enumerate() {
        write_test(test, &home.join(if index == 0 { "data/sample" } else { "data/secret" }))?;
    }
    let title: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { ' ' }).collect();
    let config = format!("name: {}\nvalidation: custom\n", json!(title));
    for (folder, file, text) in [
        ("", "problem.yaml", config),
        ("problem_statement", "problem.en.tex", STATEMENT.replace("NAME", &title)),
    ] {
        if !home.join(folder).join(file).exists() {
            write_file(&home.join(folder), file, text.as_bytes())?;
        }
    }
    ["accepted", "wrong_answer"]
        .iter()
        .try_for_each(|verdict| folder::make(&home.join("submissions").join(verdict)))?;

    let description = match Format::names().any(|built_in| built_in == problem) {
        true => format!("extends = \"{problem}\"\n").into_bytes(),
        false => std::fs::read(problem)
            .map_err(|error| Failure::usage(format!("cannot read the format: {error}")))?,
    };
    for (folder, command, arguments) in
        [("input_validators", "validate", ""), ("output_validators", "grade", " \"$1\" \"$2\" \"$3\"")]
    {
        let folder = home.join(folder).join(command);
        let run =
            format!("exec keymaze {command} \"$(dirname \"$0\")/format.toml\" --protocol kattis{arguments}");
        write_file(&folder, "format.toml", &description)?;
        write_script(
            &folder,
            "build",
            "command -v keymaze >/dev/null || { echo 'keymaze must be on the PATH' >&2; exit 1; }",
        )?;
        write_script(&folder, "run", &run)?;
    }
    Ok(())
}

fn write_script(folder: &Path, name: &str, line: &str) -> Result<(), Failure> {
    write_file(folder, name, format!("#!/bin/sh\n{line}\n").as_bytes())?;
    #[cfg(unix)]
    std::fs::set_permissions(folder.join(name), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| Failure::usage(format!("cannot make the script `{name}` executable: {error}")))?;
    Ok(())
}
