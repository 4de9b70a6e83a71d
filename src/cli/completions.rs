//! `nacre completions`: a script for the user's shell.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Result, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "nacre", &mut script);
    Ok(output::print(String::from_utf8_lossy(&script))?)
}
