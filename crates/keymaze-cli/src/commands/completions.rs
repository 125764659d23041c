//! `keymaze completions`.

use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(keymaze completions bash)
  keymaze completions fish > keymaze.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn script(args: &Args, mut command: clap::Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "keymaze", &mut script);
    script
}
