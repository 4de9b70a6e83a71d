//! `nacre book note`: a person's comment and labels.

use super::file::BookFile;
use super::query;
use crate::args::Label;
use crate::position::PositionArgs;
use crate::{Error, Result, output};
use nacre::game::MoveError;
use nacre::store::book::Note;

const EXAMPLES: &str = "Examples:
  nacre book note kagetsu i7 --comment \"Their favourite fourth\" --label g9=A --label j10=B
  nacre book note kagetsu i7 --comment \"\" --replace --label g9=      remove them";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("note").required(true).multiple(true).args(["comment", "label"]))]
pub struct Args {
    /// Add this to the position's comment
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    /// Replace the position's comment, instead of adding to it
    #[arg(long, requires = "comment")]
    replace: bool,
    /// Put this text on a point, in place of any other; with no text, remove the label
    #[arg(long, value_name = "POINT=TEXT")]
    label: Vec<Label>,
    #[command(flatten)]
    book: BookFile,
    /// Print one JSON object instead, as `book query` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result {
    let position = args.position.load()?;
    let mut note = Note::default();
    (note.comment, note.replaces_comment) =
        (args.comment.clone().unwrap_or_default(), args.replace);
    note.labels = args.label.iter().map(|label| (label.point, label.text.clone())).collect();
    if args.comment.is_some() && note.comment.is_empty() && !args.replace {
        return Err(Error::input("--comment is empty: to remove the comment, add --replace"));
    } else if let Some(label) = args.label.iter().find(|it| !position.size().contains(it.point)) {
        return Err(Error::Input(format!("--label {}", MoveError::OffBoard(label.point))));
    }
    let book = args.book.open_to_write()?;
    let info = book.add_note(&position, &note).and_then(|()| book.query(&position));
    let info = info.map_err(args.book.fault())?;
    if args.json { Ok(output::json(&info)?) } else { query::draw(&info) }
}
