//! `keymaze studio`.

use std::io::Write;
use std::path::PathBuf;

use keymaze::frontend::{printable, printable_json};

use crate::args::ReadArgs;
use crate::outcome::Outcome;
use crate::report::{Exit, Failure};
use crate::settings::Settings;
use crate::studio::{self, Secret, Work, Workspace};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze studio levels
  keymaze studio levels/tiled/cellar.tmx --no-open")]
pub struct Args {
    /// A folder to browse and save in, or one file to follow
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The port on this machine; 0 for any free one [default: 4634 if it is free]
    #[arg(long)]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    read: ReadArgs,
}

/// A browser keeps unsaved work by address, so the same port is tried first each time.
const USUAL_PORT: u16 = 4634;

pub fn run(Args { path, port, no_open, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let workspace = Workspace::new(&path, read).map_err(|error| {
        Failure::usage(format!("cannot open {}: {error}", printable(&path.to_string_lossy())))
    })?;
    let listener =
        port.map_or_else(|| studio::listen(USUAL_PORT).or_else(|_| studio::listen(0)), studio::listen);
    let listener = listener
        .map_err(|error| Failure::usage(format!("cannot listen: {error}\nhelp: choose another --port")))?;
    let server = listener.local_addr()?;
    let secret = Secret::of_folder(&workspace.folder, server.port()).unwrap_or_else(|error| {
        note(&format!(
            "the studio's secret cannot be kept ({error}), so open tabs will not outlive a restart; \
             set XDG_STATE_HOME to a folder that you can write"
        ));
        Secret::random()
    });
    let address = secret.address(server);
    match settings.as_json {
        true => writeln!(std::io::stdout(), "{}", printable_json(&Outcome::Serving { address: &address }))?,
        false => writeln!(std::io::stdout(), "The studio is at {address} (Ctrl-C stops it)")?,
    }
    if !no_open && secret.page_leading_to(&address).and_then(open::that_detached).is_err() {
        note("no browser could be opened; visit that address yourself");
    }
    studio::serve(listener, workspace, Work::new(&settings.resources), secret)
        .map_err(|error| Failure::usage(format!("the studio stopped: {error}")))?;
    Ok(Exit::Success)
}

fn note(words: &str) {
    let _ = writeln!(std::io::stderr(), "note: {words}");
}
