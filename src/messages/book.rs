//! The book's moves and notes, and changes to them.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::context::{Answer, Context, Result, json, take_turn};
use super::line::{Line, parse_move, parse_point};
use crate::analysis::KnownValues;
use crate::engine::{Analysis, Engine, Request};
use crate::game::Position;
use crate::store::book::{Book, PositionInfo, SharedBook, ValueEdit};

/// A person is waiting, so another program's long import is reported and not waited out.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
pub struct Consult {
    line: Line,
    edit: Option<Edit>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    /// Adds the position and the moves that led to it.
    Add,
    /// Searches for that many milliseconds, and adds what was found.
    Analyse(u32),
    /// The comment that the page showed, and the new one.
    Comment(String, String),
    /// A point and its text.
    Label(String, String),
    /// A move and its mark, such as `!` or `x`. With none, it clears the mark.
    Mark(String, Option<char>),
    /// Takes out a move, and what only it leads to.
    Remove(String),
}

impl Consult {
    const LINES: usize = 5;

    pub fn answer(&self, engine: &mut Engine, context: &Context) -> Answer {
        let path = context.options.book.as_deref().ok_or("there is no book")?;
        let position = &self.line.position()?;
        let (request, analysis) = match self.edit {
            Some(Edit::Analyse(time_ms)) => {
                let request = context.request(Some(time_ms)).with_lines(Self::LINES);
                let analysis = engine.think(position, &request, |_| {});
                (request, analysis)
            }
            _ => Default::default(),
        };
        let _turn = take_turn();
        let Some(edit) = &self.edit else {
            return match path.exists() {
                true => json(&Book::open(path)?.query(position)?),
                false => json(&PositionInfo::unknown(position)),
            };
        };
        let after = |name: &str| -> Result<_> {
            let mut next = position.clone();
            next.play(parse_move(name, position.size())?)?;
            Ok(next)
        };
        let book = Book::open_with_timeout(path, PATIENCE)?;
        match edit {
            Edit::Add => book.add_line(position),
            Edit::Analyse(_) => book.save_analysis(position, &request, &analysis),
            Edit::Comment(seen, text) => book.revise_comment(position, seen, text),
            Edit::Label(point, text) => {
                book.set_label(position, parse_point(point, position.size())?, text)
            }
            Edit::Mark(name, mark) => {
                let mark = Some(mark.map_or(Ok(0), |it| i8::try_from(u32::from(it)))?);
                book.set_value(&after(name)?, ValueEdit { mark, ..ValueEdit::default() })
            }
            Edit::Remove(name) => book.delete(&after(name)?),
        }?;
        json(&book.query(position)?)
    }
}

/// A book that is opened for each question, so that a long review does not keep the turn.
/// A fault costs only a search, and the Book tab reports it.
pub struct BookFile(pub PathBuf);

impl KnownValues for BookFile {
    fn analysis(&self, position: &Position, request: &Request) -> Option<Analysis> {
        let _turn = take_turn();
        SharedBook::open(&self.0).ok()?.analysis(position, request)
    }
}
