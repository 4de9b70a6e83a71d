//! `--batch`: a table of positions, worked through in parallel and reported in its order.

mod table;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use indicatif::ProgressBar;
use unicode_width::UnicodeWidthStr;

use crate::position::{FileArgs, file_name};
use crate::{Error, Result, output};
use nacre::draw::terminal::printable;
use nacre::draw::terminal::solution::counted;
use nacre::engine::Control;
use nacre::formats::text;
use nacre::game::Rule;
pub use table::Item;
use table::Table;

/// The longest id that the others are lined up with, and the most of one that names a file.
pub const ID_LETTERS: usize = 48;
/// The flags that give a single position.
pub const CONFLICTS: [&str; 7] =
    ["words", "black", "white", "to_move", "last_move", "from", "game"];

pub struct Batch<'a> {
    name: &'a Path,
    /// At least one.
    pub items: Vec<Item>,
    id_width: usize,
    bar: ProgressBar,
    /// No text is printed.
    is_json: bool,
}

impl<'a> Batch<'a> {
    /// Reads the table, and names what it leaves out.
    pub fn read(path: &'a Path, file: &FileArgs, is_json: bool) -> Result<Self> {
        Self::with_columns(path, file, is_json, &[])
    }

    /// The same, keeping each item's cells in some more columns.
    pub fn with_columns(
        path: &'a Path,
        file: &FileArgs,
        is_json: bool,
        columns: &[&'static str],
    ) -> Result<Self> {
        let (name, options) = (file_name(path), file.options());
        let text = text::read_path(path, options.encoding);
        let (text, doubt) = text.map_err(|cause| Error::in_file(name, cause))?;
        let table = table::read(&text, options.rule, options.size, columns);
        let Table { items, unread_columns } = table.map_err(|it| Error::in_file(name, it))?;
        let unread = (!unread_columns.is_empty())
            .then(|| format!("these columns are not read: {}", unread_columns.join(", ")));
        for warning in doubt.into_iter().chain(unread) {
            output::warning(format_args!("{}: {warning}", name.display()));
        }
        let id_width = items.iter().map(|it| it.id.width()).max().unwrap_or(0).clamp(2, ID_LETTERS);
        let bar = output::progress(items.len() as u64, "positions");
        Ok(Self { name, items, id_width, bar, is_json })
    }

    /// The rules of its positions.
    pub fn rules(&self) -> Vec<Rule> {
        let is_used = |&rule: &Rule| {
            self.items.iter().flat_map(|it| &it.position).any(|it| it.rule() == rule)
        };
        Rule::ALL.into_iter().filter(is_used).collect()
    }

    /// Prints a line of the results, with its id in a column.
    pub fn print(&self, id: &str, cells: &str) -> Result {
        let id = printable(id);
        let line = format!("{id}{}  {cells}", " ".repeat(self.id_width.saturating_sub(id.width())));
        let print = || output::print(format_args!("{}\n", line.trim_end()));
        Ok(if self.is_json { Ok(()) } else { self.bar.suspend(print) }?)
    }

    /// Names a row that failed.
    pub fn complain(&self, Item { id, line, .. }: &Item, cause: &str) {
        let name = self.name.display();
        self.bar.suspend(|| output::error(format_args!("{name}: line {line} ({id:.48}): {cause}")));
    }

    /// Gives each worker a thread, on which `job` takes the items by their places. The results go
    /// to `take` in the table's order. If that fails, `control` stops the jobs.
    pub fn run<W: Send, R: Send>(
        &self,
        workers: Vec<W>,
        control: &Control,
        job: impl Fn(&mut W, usize) -> R + Sync,
        mut take: impl FnMut(&Item, R) -> Result,
    ) -> Result {
        let (begun, job) = (&AtomicUsize::new(0), &job);
        let taken = thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for mut worker in workers {
                let sender = sender.clone();
                scope.spawn(move || {
                    let places = std::iter::repeat_with(|| begun.fetch_add(1, Relaxed));
                    let mut places = places.take_while(|&place| place < self.items.len());
                    places.try_for_each(|place| sender.send((place, job(&mut worker, place))).ok())
                });
            }
            drop(sender);
            let (mut early, mut next) = (BTreeMap::new(), 0);
            for (place, result) in results {
                self.bar.inc(1);
                early.insert(place, result);
                while let Some(result) = early.remove(&next) {
                    take(&self.items[next], result).inspect_err(|_| control.stop())?;
                    next += 1;
                }
            }
            Ok(())
        });
        self.bar.finish_and_clear();
        taken
    }
}

/// The exit status of a batch in which that many rows failed.
pub fn conclude(errors: usize) -> Result {
    match errors {
        0 => Ok(()),
        errors => Err(Error::Failed(format!("{} failed", counted(errors, "row", "rows")))),
    }
}
