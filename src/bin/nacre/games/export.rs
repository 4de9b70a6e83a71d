//! `nacre games export`: games from the archive, for another program.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::query::QueryArgs;
use crate::{Error, Result, args, output};
use nacre::formats::{Format, Target};
use nacre::store::archive::{ArchiveError, ExportFormat, GameId};
use nacre::store::save::Kind;

const EXAMPLES: &str = "Examples:
  nacre games export losses.sgf --player \"Player A\" --as black --result white
  nacre games export line.lib h8 i9 j8 --rule renju
  nacre games export game.sgf --id 120
  nacre games export list.csv --event \"club cup\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write
    #[arg(value_name = "FILE")]
    output: PathBuf,
    /// The format to write: one that `convert` writes, or csv [default: by FILE's extension]
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Write only the games with these ids
    #[arg(long, value_name = "N", value_delimiter = ',')]
    id: Vec<GameId>,
    /// Write only this many games, the newest
    #[arg(long, value_name = "N", conflicts_with = "id")]
    limit: Option<usize>,
    /// The code page for the text in a lib, psq or rec file [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    out_encoding: Option<&'static Encoding>,
    #[command(flatten)]
    force: args::Force,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    query: QueryArgs,
}

pub fn run(args: &Args) -> Result {
    let (path, query) = (args.output.as_path(), &args.query);
    let inputs: Vec<_> = query.position.path().into_iter().chain([&*query.archive.path]).collect();
    let file = args.force.output(path, Kind::UserWork, &inputs)?;
    let format = format(args).map_err(|cause| Error::in_file(path, cause))?;
    let archive = query.archive.open()?;
    let (position, filter) = query.selection(&archive)?;
    let ids = archive.ids(position.as_ref(), &filter, args.limit.unwrap_or(usize::MAX));
    let mut ids = ids.map_err(query.archive.fault())?;
    if !args.id.is_empty() {
        args.id
            .iter()
            .try_for_each(|&id| archive.record(id).map(drop))
            .map_err(query.archive.fault())?;
        ids.retain(|id| args.id.contains(id));
    }
    if let Some(position) = position.filter(|_| ids.is_empty()) {
        query.warn_of_other_rules(&archive, &position, &filter)?;
    }
    let exported = archive.export(&file, format, &ids).map_err(|cause| match cause {
        ArchiveError::Format(_) | ArchiveError::Refused(_) => Error::in_file(path, cause),
        _ => query.archive.fault()(cause),
    })?;
    for warning in &exported.warnings {
        output::warning(format_args!("{}: {warning}", path.display()));
    }
    if args.json {
        return Ok(output::json(&exported)?);
    }
    Ok(output::print(format_args!("Written: games {}\n", exported.games))?)
}

fn format(args: &Args) -> Result<ExportFormat> {
    let extension = args.output.extension().and_then(|it| it.to_str());
    let name = args
        .to
        .as_deref()
        .or(extension)
        .ok_or_else(|| Error::input("name its format with --to"))?;
    if name.eq_ignore_ascii_case("csv") {
        let refusal = Error::input("csv is always written in UTF-8");
        return args.out_encoding.map_or(Ok(ExportFormat::Csv), |_| Err(refusal));
    }
    let format =
        name.parse::<Format>().map_err(|cause| Error::Input(format!("{cause}: see --to")))?;
    let mut target = Target::new(format);
    target.encoding = args.out_encoding;
    target.check().map_err(Error::input)?;
    Ok(ExportFormat::Games(target))
}
