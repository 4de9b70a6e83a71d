//! `nacre convert`: a game file, in another format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::position::{self, FileArgs};
use super::{Error, Result, args, output};
use crate::formats::{Export, Format, ReadOptions, Target, save};
use crate::game::Record;
use crate::render::{Diagram, Look, Summary};
use crate::rules::Position;

const EXAMPLES: &str = "\
Examples:
  nacre convert game.psq game.sgf --rule renju
  nacre convert openings.lib openings.sgf --encoding gbk
  nacre convert renjunet.rif - --game 120 --to moves";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game file, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// The code page for the text in a lib, psq or rec file [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    out_encoding: Option<&'static Encoding>,
    /// Stop after move N; the later moves become a variation
    #[arg(long = "move", value_name = "N")]
    last_move: Option<usize>,
    #[command(flatten, next_help_heading = "Input")]
    file: FileArgs,
}

pub fn run(args: &Args) -> Result {
    let (path, inputs) = (args.output.as_path(), [args.input.as_path()]);
    let to_file = path != "-";
    let name = if to_file { path } else { Path::new("standard output") };
    let format = args.to.or_else(|| Format::of_extension(path));
    let format = format.ok_or_else(|| Error::in_file(name, "name its format with --to"))?;
    let target = Target { format, encoding: args.out_encoding, draw };
    target.check().map_err(|cause| Error::in_file(name, cause))?;
    if to_file {
        save::check(path, &inputs).map_err(|cause| Error::in_file(name, cause))?;
    }
    let (games, bad) = read_games(args)?;
    let written = target.write(&games).map_err(|cause| Error::in_file(name, cause));
    let Export { bytes, warnings } = written?;
    for warning in warnings {
        output::warning(format_args!("{}: {warning}", name.display()));
    }
    if to_file {
        save::write(path, &bytes, &inputs).map_err(|cause| Error::in_file(name, cause))?;
    } else {
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())?;
    }
    match bad {
        0 => Ok(()),
        _ => Err(Error::Failed(format!("{bad} of {} games were left out", bad + games.len()))),
    }
}

/// The sound games, of which there is at least one, and the number of the others.
fn read_games(args: &Args) -> Result<(Vec<Record>, usize)> {
    let options = ReadOptions { last_move: args.last_move, ..args.file.options() };
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for game in position::read_file(&args.input, &options)?.games {
        match game {
            Ok(game) => games.push(game),
            Err(cause) => faults.push(Error::in_file(position::file_name(&args.input), cause)),
        }
    }
    if games.is_empty() {
        return Err(faults.swap_remove(0));
    }
    faults.iter().for_each(output::error);
    Ok((games, faults.len()))
}

fn draw(position: &Position) -> String {
    let look = Look::Plain;
    let text = format!("{}\n{}", Diagram::new(position, look), Summary::new(position, look));
    anstream::adapter::strip_str(&text).to_string()
}
