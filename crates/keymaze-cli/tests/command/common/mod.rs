//! Running the command in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Once};

use serde_json::Value;
use signal_hook::consts::SIGINT;
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keymaze"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// A line for Bash, with the command on its path.
    pub fn shell(&self, line: &str) -> Command {
        let_children_hear_ctrl_c();
        let (mut shell, binary) = (Command::new("bash"), Path::new(env!("CARGO_BIN_EXE_keymaze")));
        let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
        shell.args(["-c", line]).current_dir(self.0.path()).env("PATH", path).env_remove("CLICOLOR_FORCE");
        shell
    }

    pub fn run(&self, line: &str) -> Run {
        self.pipe(line, "")
    }

    pub fn pipe(&self, line: &str, input: &str) -> Run {
        Run::of(&mut self.command(line), input)
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Run {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().expect("no signal"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Each command line with all that it prints and its exit status, for a snapshot.
pub fn transcript(folder: &Folder, lines: &[&str]) -> String {
    let entry = |line: &&str| {
        let Run { status, out, err } = folder.run(line);
        let err: String = err.lines().map(|line| format!("stderr> {line}\n")).collect();
        format!("$ keymaze {line}\n{out}{err}[exit {status}]\n")
    };
    lines.iter().map(entry).collect::<Vec<_>>().join("\n")
}

/// A test run in the background ignores SIGINT, and its children would inherit that. With a handler installed here,
/// they start with the default action instead.
fn let_children_hear_ctrl_c() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    });
}
