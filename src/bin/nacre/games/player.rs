//! `nacre games player`: a report on one player.

use super::file::ArchiveFile;
use super::filter::FilterArgs;
use crate::{Result, output};
use nacre::draw::terminal::player::PlayerView;
use nacre::game::{Rule, Size};

const EXAMPLES: &str = "Examples:
  nacre games player Player A
  nacre games player \"Player A\" --as black --since 2023 --opening-rule taraguchi";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("player", |player| player.hide(true).conflicts_with("name")))]
pub struct Args {
    /// The player; a part of the name is enough if it fits nobody else
    #[arg(value_name = "NAME", required = true)]
    name: Vec<String>,
    #[command(flatten)]
    archive: ArchiveFile,
    /// Show this many rows of each table for each colour; --json has them all
    #[arg(long, value_name = "N", default_value_t = 12)]
    limit: usize,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
    /// Only games under this rule [default: every rule]
    #[arg(long, help_heading = "Filters")]
    rule: Option<Rule>,
    /// Only games on this board: N or WxH
    #[arg(long, help_heading = "Filters")]
    size: Option<Size>,
}

pub fn run(args: &Args) -> Result {
    let archive = args.archive.open()?;
    let mut filter = args.filter.for_named_player(&archive);
    (filter.rule, filter.size) = (args.rule, args.size);
    let report = archive.player(&args.name.join(" "), &filter).map_err(args.archive.fault())?;
    let view = PlayerView { report: &report, limit: args.limit };
    Ok(if args.json { output::json(&report) } else { output::print(view) }?)
}
