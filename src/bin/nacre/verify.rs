//! `nacre verify`: checking a proof.

use std::path::PathBuf;

use serde::Serialize;

use super::position::file_name;
use super::{Error, Result, output};
use nacre::draw::terminal::solution::ProofView;
use nacre::engine::solve::{Proof, Refutation};
use nacre::formats::{proof, sgf};
use nacre::game::{Color, Size};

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
        output::json(&Report::new(proof, refutation))
    } else {
        output::print(ProofView { proof, refutation, look: output::look() })
    };
    // A closed pipe must not turn a rejection into a success.
    match refutation {
        Some(_) => Err(Error::Failed(format!("{}: the proof is rejected", name.display()))),
        None => Ok(printed?),
    }
}

#[derive(Serialize)]
struct Report {
    valid: bool,
    reason: Option<String>,
    /// The moves that refute it.
    line: Vec<String>,
    rule: &'static str,
    size: Size,
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
    winner: Option<String>,
    moves: usize,
}

impl Report {
    fn new(proof: &Proof, refutation: Option<&Refutation>) -> Self {
        let position = proof.position();
        Self {
            valid: refutation.is_none(),
            reason: refutation.map(Refutation::to_string),
            line: output::names(refutation.map_or(&[][..], Refutation::line)),
            rule: position.rule().name(),
            size: position.size(),
            black: output::names(position.stones(Color::Black)),
            white: output::names(position.stones(Color::White)),
            to_move: position.to_move().to_string(),
            winner: refutation.is_none().then(|| position.to_move().to_string()),
            moves: proof.moves(),
        }
    }
}
