//! `nacre convert`: a game file, in another format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::position::{self, PositionArgs};
use super::{Error, Result, args, output};
use nacre::draw::terminal::{Diagram, Look, Summary};
use nacre::formats::{Export, Format, Target};
use nacre::game::Position;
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
        .help("A game file, - for standard input, or a link or moves as one word, such as h8i9j8")),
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
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = position::format_names(Format::is_writable))]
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
    let mut target = Target::new(format);
    (target.encoding, target.draw) = (args.out_encoding, draw);
    target.check().map_err(|cause| Error::in_file(name, cause))?;
    let file = to_file.then(|| args.force.output(path, Kind::UserWork, &inputs)).transpose()?;
    let (Export { bytes, warnings, .. }, sound, bad) = convert(&args.input, target, name)?;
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
        _ => Err(Error::Failed(format!("{bad} of {} games were left out", bad + sound))),
    }
}

/// Writes the sound games, of which there is at least one, and counts them and the others.
fn convert(input: &PositionArgs, target: Target, name: &Path) -> Result<(Export, usize, usize)> {
    let (options, in_output) = (input.options(), |cause| Error::in_file(name, cause));
    let Some(file) = input.read(&options)? else {
        let (record, _) = input.game_of(None, &options)?;
        return Ok((target.write(&[record]).map_err(in_output)?, 1, 0));
    };
    if file.sister_games.len() == file.games.len() && options.rule.is_none() {
        let export = target.write_sisters(&file.sister_games).map_err(in_output)?;
        return Ok((export, file.games.len(), 0));
    }
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for game in file.games {
        match game {
            Ok(game) => games.push(game),
            Err(cause) => faults.push(Error::in_file(input.name(), cause)),
        }
    }
    if games.is_empty() {
        return Err(faults.swap_remove(0));
    }
    faults.iter().for_each(output::error);
    Ok((target.write(&games).map_err(in_output)?, games.len(), faults.len()))
}

fn draw(position: &Position) -> String {
    let look = Look::Plain;
    let text = format!("{}\n{}", Diagram::new(position, look), Summary::new(position, look));
    anstream::adapter::strip_str(&text).to_string()
}
