//! `nacre analyse --batch`: a table of positions, in parallel.

use std::path::Path;

use serde::Serialize;

use super::Args;
use crate::batch::{self, Batch};
use crate::{Error, Result, output};
use nacre::draw::terminal::solution::counted;
use nacre::draw::terminal::{BatchRows, printable};
use nacre::engine::{Analysis, AnalysisReport, Engine};
use nacre::game::MoveError;

#[derive(Serialize)]
struct Row {
    id: String,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Analysed(Box<AnalysisReport>),
    /// A row that could not be read has no best move.
    Unread {
        best: (),
        error: String,
    },
}

#[derive(Default, Serialize)]
struct Totals {
    rows: Vec<Row>,
    errors: usize,
}

/// What became of a row.
enum Work {
    Searched(Analysis),
    FromBook(AnalysisReport),
    /// A signal came before its turn, or the row is bad.
    Skipped,
}

pub fn run(args: &Args, path: &Path) -> Result {
    if let Some(game) = args.position.main.file.options().sister_game {
        return Err(Error::Input(format!("--batch takes no positions of {game}")));
    }
    let batch = Batch::read(path, &args.position.main.file, args.json)?;
    let rule = if let [only] = batch.rules()[..] { Some(only) } else { None };
    let setup = args.engine.setup(rule)?;
    let engines = (0..args.engine.threads.min(batch.items.len())).map(|_| setup.engine()).collect();
    let (request, book) = (args.request(None, |_| Ok::<_, MoveError>(()))?, args.book.open()?);
    let work = |engine: &mut Engine, place: usize| {
        let Ok(position) = &batch.items[place].position else { return Work::Skipped };
        if request.control.is_stopped() {
            return Work::Skipped;
        }
        // So that a row's answer does not depend on the rows that its thread did before.
        engine.clear();
        match super::from_book(book.as_ref(), position, &request) {
            Some(report) => Work::FromBook(report),
            None => Work::Searched(engine.think(position, &request, |_| {})),
        }
    };
    let mut totals = Totals::default();
    batch.print("id", BatchRows::HEADING)?;
    batch.run(engines, &request.control, work, |item, work| {
        let outcome = match (&item.position, work) {
            (Err(cause), _) => {
                batch.complain(item, cause);
                totals.errors += 1;
                Outcome::Unread { best: (), error: cause.clone() }
            }
            (_, Work::Skipped) => return Ok(()),
            (_, Work::FromBook(report)) => Outcome::Analysed(report.into()),
            (Ok(position), Work::Searched(analysis)) => {
                args.book
                    .save(book.as_ref(), |it| it.save_analysis(position, &request, &analysis))?;
                Outcome::Analysed(AnalysisReport::new(position, &analysis).into())
            }
        };
        let text = match &outcome {
            Outcome::Analysed(report) => BatchRows(report).to_string(),
            Outcome::Unread { .. } => "error".to_owned(),
        };
        let mut id = &item.id[..];
        text.lines().try_for_each(|line| batch.print(std::mem::take(&mut id), line))?;
        totals.rows.push(Row { id: item.id.clone(), outcome });
        Ok(())
    })?;
    if args.json {
        output::json(&totals)?;
    } else {
        let done = counted(totals.rows.len() - totals.errors, "position", "positions");
        let saved = args.book.target().map(|path| format!(", saved in {}", path.display()));
        let saved = printable(&saved.unwrap_or_default());
        output::print(format_args!("\nTotal: {done}{saved}; {} failed\n", totals.errors))?;
    }
    args.book.check(book.as_ref())?;
    batch::conclude(totals.errors)
}
