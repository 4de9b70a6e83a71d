//! `nacre convert`: a game file, in another format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::position::{self, PositionArgs};
use super::{Error, Result, args, output};
use nacre::draw::{Diagram, Look, Summary};
use nacre::formats::{Export, Format, ReadOptions, Target};
use nacre::game::Position;
use nacre::game::Record;
use nacre::store::save::Kind;

const EXAMPLES: &str = "\
Examples:
  nacre convert game.psq game.sgf --rule renju
  nacre convert openings.lib openings.sgf --encoding gbk
  nacre convert h8i9j8 game.sgf
  nacre convert renjunet.rif - --game 120 --to moves";

#[derive(Debug, clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("words", |words| words
        .value_name("IN")
        .index(1)
        .required(true)
        .num_args(1)
        .action(clap::ArgAction::Set)
        .help_heading(None)
        .help("A game file, - for standard input, or moves as one word, such as h8i9j8")),
    mut_arg("last_move", |last| last.help("Stop after move N; a file's later moves become a variation")),
    mut_arg("black", |black| black.hide(true)),
    mut_arg("white", |white| white.hide(true)),
    mut_arg("to_move", |to_move| to_move.hide(true))
)]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT", index = 2)]
    output: PathBuf,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// The code page for the text in a lib, psq or rec file [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    out_encoding: Option<&'static Encoding>,
    #[command(flatten)]
    force: args::Force,
    #[command(flatten)]
    input: PositionArgs,
}

pub fn run(args: &Args) -> Result {
    let (path, inputs) = (args.output.as_path(), Vec::from_iter(args.input.path()));
    let to_file = path != "-";
    let name = if to_file { path } else { Path::new("standard output") };
    let format = args.to.or_else(|| Format::of_extension(path));
    let format = format.ok_or_else(|| Error::in_file(name, "name its format with --to"))?;
    let target = Target { format, encoding: args.out_encoding, draw };
    target.check().map_err(|cause| Error::in_file(name, cause))?;
    let file = to_file.then(|| args.force.output(path, Kind::UserWork, &inputs)).transpose()?;
    let (games, bad) = read_games(&args.input)?;
    let written = target.write(&games).map_err(|cause| Error::in_file(name, cause));
    let Export { bytes, warnings } = written?;
    for warning in warnings {
        output::warning(format_args!("{}: {warning}", name.display()));
    }
    if let Some(file) = file {
        file.write(&bytes)?;
    } else {
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())?;
    }
    match bad {
        0 => Ok(()),
        _ => Err(Error::Failed(format!("{bad} of {} games were left out", bad + games.len()))),
    }
}

/// The sound games, of which there is at least one, and the number of the others.
fn read_games(input: &PositionArgs) -> Result<(Vec<Record>, usize)> {
    let Some(path) = input.path() else { return Ok((vec![input.load_game(None)?.0], 0)) };
    let options = ReadOptions { last_move: input.last_move, ..input.file.options() };
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for game in position::read_file(path, &options)?.games {
        match game {
            Ok(game) => games.push(game),
            Err(cause) => faults.push(Error::in_file(position::file_name(path), cause)),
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
