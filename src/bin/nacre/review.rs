//! `nacre review`: where games were won and lost.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use rayon::prelude::*;
use serde::Serialize;

use super::book::SavingBookArgs;
use super::game_list::{self, Failure, GameList, LoadedGame};
use super::position::PositionArgs;
use super::search::{self, EngineArgs};
use super::{Error, Result, args, output, signals};
use nacre::analysis::review::{Progress, Review, ReviewError, Reviewer};
use nacre::draw::review_page;
use nacre::draw::terminal::ReviewView;
use nacre::engine::Request;
use nacre::formats::sgf;
use nacre::game::procedure::{Course, Refusal};
use nacre::game::{NodeId, Record};
use nacre::store::book::SharedBook;
use nacre::store::save::Kind;

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "Examples:
  nacre review game.psq --html review.html
  nacre review tournament/ --brief --move-time 200ms --sgf reviewed.sgf
  nacre review game.psq --book renju.book --save
  nacre review h8i9j8i8i7k9h6g5h7h9 --rule renju";

#[derive(Debug, clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_args = game_list::games_for_position,
    mut_arg("threads", |threads| threads
        .default_value(search::cores())
        .help("Positions searched at once"))
)]
pub struct Args {
    /// Search each position for this long [default: 1s, if there is no node limit]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    move_time: Option<Duration>,
    /// Search each position for this many nodes, which gives the same review on every machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Blame none of the first N moves [default: those of a given opening, if the file shows one]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    #[command(flatten)]
    book: SavingBookArgs,
    /// Write one page, on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the games with the findings as comments and variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    force: args::Force,
    /// Print only the errors and the verdict of each game
    #[arg(long, conflicts_with = "json")]
    brief: bool,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Serialize)]
struct BatchReport<'a> {
    games: &'a [Review],
    failed: &'a [Failure],
}

pub fn run(args: &Args) -> Result {
    let (html, sgf) = (args.html.as_deref(), args.sgf.as_deref());
    let batch =
        GameList::load(&args.position, &Vec::from_iter(html.into_iter().chain(sgf)), reviewable)?;
    let inputs: Vec<_> = batch.files.iter().map(PathBuf::as_path).chain(args.book.path()).collect();
    let flags = [("--html", html, Kind::ReviewPage), ("--sgf", sgf, Kind::ReviewSgf)];
    let [html, sgf] = args.force.outputs(flags, &inputs)?;
    let book = args.book.open()?;
    let reviewer = args.reviewer(&batch.games, book.clone())?;
    search::on_threads(Some(args.engine.threads), || {
        let mut kept = Ok(());
        let (reviewed, printed) = args.review_all(&reviewer, &batch.games, |review| {
            if kept.is_ok() {
                kept = args.book.save(book.as_ref(), |book| book.save_review(review));
            }
        });
        let finished = reviewed.iter().filter(|game| !game.was_stopped).count();
        if printed.is_ok() && finished < batch.games.len() {
            output::warning("the review was stopped short");
        }
        let records = || reviewed.iter().map(|game| sgf::write(&game.annotated())).collect();
        let files = [(&html, &(|| review_page(&reviewed)) as _), (&sgf, &records as _)];
        let saved = if reviewed.is_empty() { Ok(()) } else { args::write_both(files) }.and(kept);
        if args.json {
            let printed = output::json(&BatchReport { games: &reviewed, failed: &batch.failed });
            return saved.and(printed.map_err(Error::from));
        }
        saved.and(printed)
    })?;
    args.book.check(book.as_ref())?;
    batch.conclude("reviewed")
}

fn reviewable(record: Record) -> Result<Record, String> {
    if record.main_line().next().is_none() {
        return Err(ReviewError::NoMoves.to_string());
    }
    // A course with a word that is not known, such as a later version may write.
    let text = record.notes(NodeId::ROOT).get(Course::PROPERTY);
    match text.map(|text| Course::read(text, record.rule, record.size)) {
        Some(Err(Refusal::Text(cause))) => Err(format!("{}: {cause}", Course::PROPERTY)),
        _ => Ok(record),
    }
}

impl Args {
    fn reviewer(&self, games: &[LoadedGame], book: Option<SharedBook>) -> Result<Reviewer> {
        let first_rule = games[0].record.rule;
        let rule = games.iter().all(|game| game.record.rule == first_rule).then_some(first_rule);

        let request = Request::default()
            .with_time(self.move_time.or(self.nodes.is_none().then_some(DEFAULT_MOVE_TIME)))
            .with_nodes(self.nodes)
            .with_control(signals::control());
        let reviewer = Reviewer::new(request).with_setup(self.engine.setup(rule)?);
        Ok(match book {
            Some(book) => reviewer.with_known_values(book),
            None => reviewer,
        })
    }

    /// Keeps and prints the games as they are done. If printing fails, it goes on only for the sake of a file.
    fn review_all(
        &self,
        reviewer: &Reviewer,
        games: &[LoadedGame],
        mut keep: impl FnMut(&Review),
    ) -> (Vec<Review>, Result) {
        let positions = games.iter().map(|game| game.record.main_line().count() as u64 + 1).sum();
        let bar = output::progress(positions, "positions");
        let report = |progress| match progress {
            Progress::Added(count) => bar.inc_length(count as u64),
            Progress::Searched => bar.inc(1),
            _ => {}
        };
        // The games were checked as they were read, so only a stop leaves one without a review.
        let review = |game: &LoadedGame| {
            let mut review = reviewer.review_with(&game.record, self.opening, report).ok()?;
            (review.file, review.number) = (game.file.clone(), game.number);
            Some(review)
        };
        let (mut reviewed, mut printed) = (Vec::new(), Ok(()));
        // One game's last few searches would leave most threads idle.
        for some in games.chunks(self.engine.threads) {
            for game in some.par_iter().filter_map(review).collect::<Vec<_>>() {
                keep(&game);
                if !self.json && printed.is_ok() {
                    let table =
                        ReviewView { review: &game, look: output::look(), brief: self.brief };
                    let gap = if reviewed.is_empty() { "" } else { "\n" };
                    printed = bar.suspend(|| output::print(format_args!("{gap}{table}")));
                }
                reviewed.push(game);
            }
            if printed.is_err()
                && self.html.is_none()
                && self.sgf.is_none()
                && self.book.target().is_none()
            {
                break;
            }
        }
        bar.finish_and_clear();
        (reviewed, printed.map_err(Error::from))
    }
}
