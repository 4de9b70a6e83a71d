//! `nacre verify`: checking a proof.

use std::path::PathBuf;

use super::position::file_name;
use super::{Error, Result, output};
use nacre::draw::terminal::solution::ProofView;
use nacre::formats::{proof, sgf};

const EXAMPLE: &str = "\
Example:
  nacre solve h8a1i8a3h9o1 --rule renju --proof win.sgf
  nacre verify win.sgf

The exit status is 0 for a valid proof, 1 for a rejected one, and 2 for a file that is no proof.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// A proof from `nacre solve --proof`, or - for standard input
    #[arg(value_name = "PROOF.sgf")]
    file: PathBuf,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let name = file_name(&args.file);
    let text = sgf::read_text(&args.file).map_err(|cause| Error::in_file(name, cause))?;
    let proof = proof::read(&text).map_err(|cause| Error::in_file(name, cause))?;
    let refutation = proof.verify().err();
    let (proof, refutation) = (&proof, refutation.as_ref());
    let printed = if args.json {
        output::json(&proof.json(refutation))
    } else {
        output::print(ProofView { proof, refutation, look: output::look() })
    };
    // A closed pipe must not turn a rejection into a success.
    match refutation {
        Some(_) => Err(Error::Failed(format!("{}: the proof is rejected", name.display()))),
        None => Ok(printed?),
    }
}
