//! `nacre book export`: the book, for another program.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueEnum;
use encoding_rs::Encoding;

use super::file::{BookFile, fault, warn};
use crate::position::PositionArgs;
use crate::{Error, Result, args, output};
use nacre::game::sister::AnyRule;
use nacre::game::{Rule, Size};
use nacre::store::book::{Book, BookError, ExportFormat, Scope};
use nacre::store::save;

const EXAMPLES: &str = "Examples:
  nacre book export rapfi-new.db
  nacre book export kagetsu.sgf --branch kagetsu i7
  nacre book export openings.lib --rule renju --out-encoding gbk --book renju.book";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write
    #[arg(value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    book: BookFile,
    /// The format to write [default: by FILE's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Kind>,
    /// Write only this position, the moves to it, and all that follows it
    #[arg(long, value_name = "POSITION", num_args = 1..)]
    branch: Vec<OsString>,
    /// Write only this rule's positions
    #[arg(long)]
    rule: Option<Rule>,
    /// Write only this board's positions
    #[arg(long)]
    size: Option<Size>,
    /// Write a db without LZ4 compression
    #[arg(long)]
    uncompressed: bool,
    /// The code page for the text in a lib [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    out_encoding: Option<&'static Encoding>,
    #[command(flatten)]
    force: args::Force,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    /// A Yixin or Rapfi database
    Db,
    /// A RenLib library
    #[value(alias = "renlib")]
    Lib,
    /// The Smart Game Format
    Sgf,
}

pub fn run(args: &Args) -> Result {
    let (path, encoding) = (&args.output, args.out_encoding);
    let by_extension = || Kind::from_str(path.extension()?.to_str()?, true).ok();
    let format = match args.to.or_else(by_extension) {
        _ if path == "-" => return Err(Error::input("a book is exported to a file: name one")),
        None => return Err(Error::in_file(path, "name its format with --to (db, lib or sgf)")),
        Some(Kind::Db | Kind::Sgf) if encoding.is_some_and(|it| it != encoding_rs::UTF_8) => {
            return Err(Error::in_file(path, "db and sgf are always written in UTF-8"));
        }
        Some(Kind::Db) => ExportFormat::Db { compressed: !args.uncompressed },
        Some(Kind::Lib) => ExportFormat::Lib { encoding },
        Some(Kind::Sgf) => ExportFormat::Sgf,
    };
    let mut scope = Scope::default();
    (scope.rule, scope.size) = (args.rule, args.size);
    let mut root = PositionArgs::default();
    (root.words, root.file.rule, root.file.size) =
        (args.branch.clone(), args.rule.map(AnyRule::Main), args.size);
    let inputs: Vec<_> = root.path().into_iter().chain([&*args.book.path]).collect();
    let file = args.force.output(path, save::Kind::UserWork, &inputs)?;
    let book = args.book.open()?;
    let book = if args.branch.is_empty() { book } else { branch(&book, &args.book, &root)? };
    let exported = book.export(&file, format, scope);
    let exported = exported.map_err(|cause| match cause {
        BookError::Damaged(_) | BookError::Changed => fault(&args.book.path, cause),
        _ => fault(path, cause),
    })?;
    warn(path, &exported.warnings);
    let positions = exported.positions;
    if args.json {
        return Ok(output::json(&exported)?);
    }
    Ok(output::print(format_args!("Written: positions {positions}\n"))?)
}

fn branch(book: &Book, file: &BookFile, root: &PositionArgs) -> Result<Book> {
    let position = root.load()?;
    let info = book.query(&position).map_err(file.fault())?;
    if info.entry.is_none() && info.moves.is_empty() {
        let (rule, size) = (position.rule(), position.size());
        let cause =
            format!("it has no such position under {rule} on {size} (see --rule and --size)");
        return Err(Error::in_file(&file.path, cause));
    }
    book.branch(&position).map_err(file.fault())
}
