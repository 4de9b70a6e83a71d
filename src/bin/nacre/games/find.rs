//! `nacre games find`: a list of games.

use super::query::QueryArgs;
use crate::{Result, output};
use nacre::draw::terminal::archive::FoundView;

const EXAMPLES: &str = "Examples:
  nacre games find --player \"Player A\" --as white --since 2024
  nacre games find h8 i9 j8 --rule renju --result black --limit 50";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// List this many games, the newest first
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    query: QueryArgs,
}

pub fn run(Args { limit, json, query }: &Args) -> Result {
    let archive = query.archive.open()?;
    let (position, filter) = query.selection(&archive)?;
    let found = query.timed(|| archive.find(position.as_ref(), &filter, *limit))?;
    if let Some(position) = position.filter(|_| found.result.total == 0) {
        query.warn_of_other_rules(&archive, &position, &filter)?;
    }
    Ok(if *json { output::json(&found) } else { output::print(FoundView(&found.result)) }?)
}
