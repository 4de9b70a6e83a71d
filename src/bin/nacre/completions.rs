//! `nacre completions`: a script for the user's shell.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Result, output};

const EXAMPLES: &str = "Examples:
  nacre completions bash > ~/.local/share/bash-completion/completions/nacre
  nacre completions fish > ~/.config/fish/completions/nacre.fish";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args) -> Result {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "nacre", &mut script);
    Ok(output::print(String::from_utf8_lossy(&script))?)
}
