//! `nacre solve --batch`: a table of puzzles, in parallel.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::{io, thread};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::puzzles::{self, Puzzle, PuzzleFile};

use super::{Args, save_proof};
use crate::position::file_name;
use crate::{Error, Result, output};
use nacre::draw::terminal::printable;
use nacre::draw::terminal::solution::counted;
use nacre::engine::solve::{SolutionReport, Solver, Task};
use nacre::formats::{move_list, text};
use nacre::game::Rule;
use nacre::store::save::{self, Kind, Output};

/// The longest id that the others are lined up with, and the most of one that names a file.
const ID_LETTERS: usize = 48;

#[derive(Serialize)]
struct Row {
    id: String,
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Solved(SolutionReport),
    /// A row that could not be read has a null result.
    Unread {
        result: (),
    },
}

#[derive(Default, Serialize)]
struct Totals {
    rows: Vec<Row>,
    wins: usize,
    no_wins: usize,
    unknown: usize,
    errors: usize,
    nodes: u64,
    time_ms: f64,
}

pub fn run(args: &Args, path: &Path) -> Result {
    let (name, puzzles) = (file_name(path), read(args, path)?);
    let is_used =
        |&rule: &Rule| puzzles.iter().flat_map(|it| &it.position).any(|it| it.rule() == rule);
    let rules: Vec<_> = Rule::ALL.into_iter().filter(is_used).collect();
    let solvers = args.solvers(&rules, args.engine.threads.min(puzzles.len()))?;
    let proofs = args
        .proof
        .as_deref()
        .map(|folder| proof_files(args, folder, path, &puzzles))
        .transpose()?;
    let batch = Batch { puzzles: &puzzles, proofs, task: args.task(), next: 0.into() };

    let width = puzzles.iter().map(|it| it.id.width()).max().unwrap_or(0).clamp(2, ID_LETTERS);
    let bar = output::progress(puzzles.len() as u64, "puzzles");
    let print = |text: String| if args.json { Ok(()) } else { bar.suspend(|| output::print(text)) };
    let mut totals = Totals::default();
    print(format!("{:width$}  result   plies {:>11} {:>10}  line\n", "id", "nodes", "ms"))?;
    let printed = batch.solve(
        solvers,
        || bar.inc(1),
        |puzzle, row| {
            if let Some(cause) = &row.error {
                let (name, Puzzle { id, line, .. }) = (name.display(), puzzle);
                bar.suspend(|| {
                    output::error(format_args!("{name}: line {line} ({id:.48}): {cause}"))
                });
            }
            print(row.text(width))?;
            totals.add(row);
            Ok(())
        },
    );
    bar.finish_and_clear();
    printed?;
    if args.json { output::json(&totals) } else { output::print(totals.text()) }?;
    match totals.errors {
        0 => Ok(()),
        errors => Err(Error::Failed(format!("{} failed", counted(errors, "row", "rows")))),
    }
}

/// Reads the table, and names what it leaves out.
fn read(args: &Args, path: &Path) -> Result<Vec<Puzzle>> {
    let (name, options) = (file_name(path), args.position.file.options());
    let text = text::read_path(path, options.encoding);
    let (text, doubt) = text.map_err(|cause| Error::in_file(name, cause))?;
    let file = puzzles::read(&text, options.rule, options.size);
    let PuzzleFile { puzzles, unread_columns } = file.map_err(|it| Error::in_file(name, it))?;
    let unread = (!unread_columns.is_empty())
        .then(|| format!("these columns are not read: {}", unread_columns.join(", ")));
    for warning in doubt.into_iter().chain(unread) {
        output::warning(format_args!("{}: {warning}", name.display()));
    }
    Ok(puzzles)
}

/// A file for each puzzle, named after its id in letters that every system takes, and no two alike.
fn proof_files(
    args: &Args,
    folder: &Path,
    input: &Path,
    puzzles: &[Puzzle],
) -> Result<Vec<Output>> {
    save::make_folder(folder).map_err(|cause| Error::in_file(folder, cause))?;
    let mut taken = HashSet::new();
    let file = |puzzle: &Puzzle| {
        let safe =
            |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
        let name: String = puzzle.id.chars().take(ID_LETTERS).map(safe).collect();
        let is_first = taken.insert(name.to_lowercase());
        folder.join(if is_first {
            format!("{name}.sgf")
        } else {
            format!("{name}.{}.sgf", puzzle.line)
        })
    };
    puzzles.iter().map(file).map(|path| args.force.output(&path, Kind::Proof, &[input])).collect()
}

struct Batch<'a> {
    puzzles: &'a [Puzzle],
    proofs: Option<Vec<Output>>,
    task: Task,
    next: AtomicUsize,
}

impl Batch<'_> {
    /// Gives each solver a thread, and hands the rows over in the file's order.
    fn solve(
        &self,
        solvers: Vec<Solver>,
        tick: impl Fn(),
        mut take: impl FnMut(&Puzzle, Row) -> io::Result<()>,
    ) -> io::Result<()> {
        thread::scope(|scope| {
            let (sender, rows) = mpsc::channel();
            for mut solver in solvers {
                let sender = sender.clone();
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
                    let mut indices = indices.take_while(|&index| index < self.puzzles.len());
                    indices.try_for_each(|it| sender.send((it, self.row(&mut solver, it))).ok())
                });
            }
            drop(sender);
            let (mut early, mut next) = (BTreeMap::new(), 0);
            for (index, row) in rows {
                tick();
                early.insert(index, row);
                while let Some(row) = early.remove(&next) {
                    take(&self.puzzles[next], row).inspect_err(|_| self.task.control.stop())?;
                    next += 1;
                }
            }
            Ok(())
        })
    }

    fn row(&self, solver: &mut Solver, index: usize) -> Row {
        let Puzzle { id, position, .. } = &self.puzzles[index];
        let (outcome, error) = match position {
            Ok(position) => {
                let solution = solver.solve(position, &self.task);
                let save = |files: &[Output]| save_proof(&solution, &files[index]);
                let error = self.proofs.as_deref().and_then(|files| save(files).err());
                let report = SolutionReport::new(position, &self.task, &solution);
                (Outcome::Solved(report), error.map(|cause| cause.to_string()))
            }
            Err(cause) => (Outcome::Unread { result: () }, Some(cause.clone())),
        };
        Row { id: id.clone(), outcome, error }
    }
}

impl Row {
    fn text(&self, width: usize) -> String {
        let id = printable(&self.id);
        let id = format!("{id}{}", " ".repeat(width.saturating_sub(id.width())));
        let Outcome::Solved(SolutionReport { result, kind, line, nodes, time_ms, .. }) =
            &self.outcome
        else {
            return format!("{id}  error\n");
        };
        let result = kind.map_or(result.to_string(), |kind| format!("{result} {kind}"));
        let plies = if line.is_empty() { String::new() } else { line.len().to_string() };
        let text = format!(
            "{id}  {result:8} {plies:>5} {nodes:>11} {time_ms:>10.2}  {}",
            move_list::write(line)
        );
        format!("{}\n", text.trim_end())
    }
}

impl Totals {
    fn add(&mut self, row: Row) {
        self.errors += usize::from(row.error.is_some());
        if let Outcome::Solved(report) = &row.outcome {
            *match report.result {
                "win" => &mut self.wins,
                "no-win" => &mut self.no_wins,
                _ => &mut self.unknown,
            } += 1;
            self.nodes += report.nodes;
            self.time_ms += report.time_ms;
        }
        self.rows.push(row);
    }

    fn text(&self) -> String {
        let Self { rows, wins, no_wins, unknown, errors, nodes, time_ms } = self;
        let (puzzles, seconds) = (counted(rows.len(), "puzzle", "puzzles"), time_ms / 1000.0);
        let results = format!("{wins} win, {no_wins} no-win, {unknown} unknown, {errors} failed");
        format!("\nTotal: {puzzles}: {results}; {nodes} nodes in {seconds:.2} s\n")
    }
}
