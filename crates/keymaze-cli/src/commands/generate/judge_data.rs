//! `keymaze generate --tests`: a folder of tests, or a whole problem package in the layout of Kattis's problemtools.

use std::io::Write;
use std::path::Path;

use keymaze::frontend::{JudgeTest, printable, printable_json};
use keymaze::{Format, Limits};

use crate::output::{self, Output};
use crate::report::{Exit, Failure, counted};

const STATEMENT: &str = "\\problemname{NAME}

Write the problem here.

\\section*{Input}

\\section*{Output}
";

const BUILD_SCRIPT: &str =
    "#!/bin/sh\ncommand -v keymaze >/dev/null || { echo 'keymaze must be on the PATH' >&2; exit 1; }\n";

pub fn write(
    problem: &str,
    home: &Path,
    is_package: bool,
    seed: u64,
    mut output: Output,
    limits: &Limits,
) -> Result<Exit, Failure> {
    if output::is_stdout(home) {
        return Err(Failure::usage(
            "tests are many files, and cannot go to standard output\nhelp: give -o a folder",
        ));
    }
    let format: Format = problem.parse()?;
    let tests = keymaze::frontend::judge_tests(&format, seed, limits)?;
    let count = tests.len();
    for (index, JudgeTest { name, input, answer, .. }) in tests.into_iter().enumerate() {
        let folder = match (is_package, index) {
            (false, _) => home.into(),
            (true, 0) => home.join("data/sample"),
            (true, _) => home.join("data/secret"),
        };
        output.add(folder.join(format!("{name}.in")), input);
        output.add(folder.join(format!("{name}.ans")), answer);
    }
    if is_package {
        add_description(format.name(), home, &mut output);
        add_validators(problem, home, &mut output)?;
    }
    output.write()?;
    for verdict in ["accepted", "wrong_answer"].iter().filter(|_| is_package) {
        output::make_folder(&home.join("submissions").join(verdict))?;
    }
    let _ = writeln!(std::io::stderr(), "wrote {}", counted(count as u64, "test"));
    Ok(Exit::Success)
}

/// What a setter goes on to write, the statement and `problem.yaml`, is added only where it is missing.
fn add_description(name: &str, home: &Path, output: &mut Output) {
    let name = printable(name).replace(['-', '_'], " ");
    let config =
        format!("name: {}\nuuid: {}\nvalidation: custom\n", printable_json(&name), uuid::Uuid::new_v4());
    let statement = STATEMENT.replace("NAME", &name.chars().map(in_latex).collect::<String>());
    for (file, text) in [("problem.yaml", config), ("problem_statement/problem.en.tex", statement)] {
        if !home.join(file).exists() {
            output.add(home.join(file), text);
        }
    }
}

fn in_latex(c: char) -> String {
    match c {
        '\\' => "\\textbackslash{}".into(),
        '^' | '~' => format!("\\{c}{{}}"),
        '#' | '$' | '%' | '&' | '{' | '}' => format!("\\{c}"),
        _ => c.into(),
    }
}

fn add_validators(problem: &str, home: &Path, output: &mut Output) -> Result<(), Failure> {
    let description = match Format::names().any(|built_in| built_in == problem) {
        true => format!("extends = \"{problem}\"\n").into_bytes(),
        false => std::fs::read(problem)
            .map_err(|error| Failure::usage(format!("cannot read the format: {error}")))?,
    };
    for (folder, command) in [("input_validators", "validate"), ("output_validators", "grade")] {
        let folder = home.join(folder).join(command);
        // The arguments are the protocol's files, and then any flags that the package gives its validators.
        let run = format!(
            "#!/bin/sh\nexec keymaze {command} \"$(dirname \"$0\")/format.toml\" --protocol kattis \"$@\"\n"
        );
        output.add(folder.join("format.toml"), description.clone());
        output.add_script(folder.join("build"), BUILD_SCRIPT.into());
        output.add_script(folder.join("run"), run);
    }
    Ok(())
}
