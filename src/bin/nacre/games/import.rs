//! `nacre games import`: the games of files and folders, saved a batch at a time.

use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::file::ArchiveFile;
use crate::position::FileArgs;
use crate::{Error, Result, output, signals};
use nacre::store::archive::{Archive, ImportProgress, Imported};

const EXAMPLES: &str = "Examples:
  nacre games import renjunet.rif
  nacre games import results/ club.zip --rule renju --archive club.archive";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Game files, folders of them, or - for standard input
    #[arg(value_name = "FILE_OR_FOLDER", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    archive: ArchiveFile,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Game files")]
    file: FileArgs,
}

pub fn run(args: &Args) -> Result {
    Archive::check_inputs(&args.inputs).map_err(args.archive.fault())?;
    let archive = args.archive.open_to_write()?;
    let mut reporter = Reporter::new(args.json);
    let imported = archive.import(&args.inputs, &args.file.options(), |progress| {
        reporter.show(progress);
        // Not before the first game, so that Ctrl-C still ends a wait for standard input.
        if signals::control().is_stopped() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    reporter.bar.finish_and_clear();
    let imported = imported.map_err(args.archive.fault())?;
    reporter.name_failures(&imported);
    imported.warnings.iter().for_each(output::warning);
    if args.json {
        output::json(&imported)?;
    } else {
        output::print(format_args!("{}\n", saved(&imported)))?;
    }
    match (imported.failed.len(), imported.added + imported.duplicates) {
        (0, 1..) => Ok(()),
        (_, 0) => Err(Error::input("no game could be read")),
        (failed, _) => {
            Err(Error::Failed(format!("{failed} of the games or files could not be read")))
        }
    }
}

fn saved(Imported { added, duplicates, failed, .. }: &Imported) -> String {
    format!("Saved: added {added}, duplicates {duplicates}, failed {}", failed.len())
}

/// Shows each batch that is saved: on the bar, or as a line where there is no terminal.
struct Reporter {
    bar: ProgressBar,
    prints_lines: bool,
    games_shown: u64,
    failures_shown: usize,
}

impl Reporter {
    fn new(is_json: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left  {msg}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is sound"));
        Self { prints_lines: bar.is_hidden() && !is_json, bar, games_shown: 0, failures_shown: 0 }
    }

    fn show(&mut self, progress: &ImportProgress) {
        self.bar.set_length(progress.bytes);
        self.bar.set_position(progress.bytes_read);
        self.name_failures(progress.saved);
        let games = progress.saved.added + progress.saved.duplicates;
        if std::mem::replace(&mut self.games_shown, games) < games {
            self.bar.set_message(saved(progress.saved));
            if self.prints_lines {
                // A closed pipe is no reason to stop an import. The last line reports it.
                let _ = output::print(format_args!("{}\n", saved(progress.saved)));
            }
        }
    }

    fn name_failures(&mut self, imported: &Imported) {
        for failure in &imported.failed[self.failures_shown..] {
            self.bar.suspend(|| output::error(failure));
        }
        self.failures_shown = imported.failed.len();
    }
}
