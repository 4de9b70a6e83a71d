//! `nacre puzzles`: the forced wins in a player's games.

mod source;

use std::path::PathBuf;

use clap::value_parser;
use rayon::prelude::*;
use serde::Serialize;

use super::game_list::{self, Failure};
use super::solve::Mode;
use super::{Error, Result, args, output, search, signals};
use nacre::analysis::puzzle::{self, Puzzle, PuzzleFinder, PuzzleOptions};
use nacre::draw::puzzle_sheet;
use nacre::draw::terminal::PuzzleList;
use nacre::formats::sgf;
use nacre::store::save::Kind;
use source::{Source, SourceArgs, SourceGame};

/// How many games are in memory at once. Threads fall idle at the end of each lot.
const GAMES_AT_ONCE: usize = 1024;

const EXAMPLES: &str = "Examples:
  nacre puzzles my-games/ --html sheet.html --sgf problems.sgf
  nacre puzzles game.psq --mode vcf --max-difficulty 2
  nacre puzzles --archive club.archive --player \"Player A\" --own --missed";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_args = game_list::games_for_position)]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "words" => arg.required(false).conflicts_with("FilterArgs"),
    "from" | "game" | "encoding" => arg.requires("words"),
    _ => arg,
})]
pub struct Args {
    /// Write a sheet to print, with the answers on the last page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the puzzles as SGF problems
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    force: args::Force,
    /// Take only the wins that were missed
    #[arg(long)]
    missed: bool,
    /// Take no puzzle that is easier than this, from 1 to 5
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = difficulty())]
    min_difficulty: u8,
    /// Take a harder win from further along, where it has become this easy
    #[arg(long, value_name = "N", default_value_t = Puzzle::HARDEST, value_parser = difficulty())]
    max_difficulty: u8,
    /// Keep only the first N puzzles
    #[arg(long, value_name = "N", value_parser = search::from_one_to(usize::MAX))]
    limit: Option<usize>,
    /// The kind of win to look for
    #[arg(long, value_enum, ignore_case = true, default_value_t = Mode::Vct)]
    mode: Mode,
    /// Give each search this many nodes; more finds longer wins
    #[arg(long, value_name = "N", default_value_t = PuzzleOptions::USUAL_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Games searched at once
    #[arg(long, value_name = "N", default_value = search::cores(), value_parser = search::threads())]
    threads: usize,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
}

fn difficulty() -> impl clap::builder::TypedValueParser<Value = u8> {
    value_parser!(u8).range(1..=Puzzle::HARDEST.into())
}

#[derive(Serialize)]
struct Report<'a> {
    puzzles: &'a [Puzzle],
    /// How many games were searched to their end.
    games: usize,
    failed: &'a [Failure],
}

pub fn run(args: &Args) -> Result {
    if args.min_difficulty > args.max_difficulty {
        return Err(Error::input("--min-difficulty is above --max-difficulty"));
    }
    let (html, sgf) = (args.html.as_deref(), args.sgf.as_deref());
    let source = args.source.open(&Vec::from_iter(html.into_iter().chain(sgf)))?;
    let flags = [("--html", html, Kind::PuzzleSheet), ("--sgf", sgf, Kind::UserWork)];
    let [html, sgf] = args.force.outputs(flags, &source.inputs())?;
    let (mut puzzles, games) = args.search(&source)?;
    puzzle::arrange(&mut puzzles);
    puzzles.truncate(args.limit.unwrap_or(usize::MAX));
    let problems = || puzzles.iter().map(|puzzle| sgf::write(&puzzle.problem())).collect();
    let saved = if puzzles.is_empty() {
        for path in html.iter().chain(&sgf).map(|output| output.path().display()) {
            output::warning(format_args!("{path}: not written, as there is no puzzle"));
        }
        Ok(())
    } else {
        args::write_both([(&html, &|| puzzle_sheet(&puzzles)), (&sgf, &problems)])
    };
    let printed = if args.json {
        output::json(&Report { puzzles: &puzzles, games, failed: source.failed() })
    } else {
        output::print(PuzzleList { puzzles: &puzzles, games })
    };
    saved.and(printed.map_err(Error::from)).and(source.conclude())
}

impl Args {
    fn options(&self) -> PuzzleOptions {
        let mut options = PuzzleOptions::default();
        (options.attack, options.nodes) = (self.mode.into(), self.nodes);
        options.difficulty = self.min_difficulty..=self.max_difficulty;
        (options.missed_only, options.control) = (self.missed, signals::control());
        options
    }

    /// The puzzles in the order of the games, and the number of games that no signal cut short.
    fn search(&self, source: &Source) -> Result<(Vec<Puzzle>, usize)> {
        let (options, bar) = (self.options(), output::progress(source.len() as u64, "games"));
        let is_running = || !options.control.is_stopped();
        let search = |finder: &mut PuzzleFinder, game: &SourceGame| {
            finder.options.side = game.side;
            let mut puzzles = is_running().then(|| finder.find(&game.record))?.ok()?;
            for puzzle in &mut puzzles {
                (puzzle.file, puzzle.game) = (game.file.clone(), game.number);
            }
            bar.inc(is_running().into());
            Some(puzzles)
        };
        let mut puzzles = Vec::new();
        for first in (0..source.len()).step_by(GAMES_AT_ONCE).take_while(|_| is_running()) {
            let places = (first..source.len()).take(GAMES_AT_ONCE);
            let games: Vec<_> = places.map(|place| source.game(place)).collect::<Result<_>>()?;
            search::on_threads(Some(self.threads), || {
                let found =
                    games.par_iter().map_init(|| PuzzleFinder::new(options.clone()), search);
                puzzles.par_extend(found.flatten().flatten());
                Ok(())
            })?;
        }
        let finished = bar.position() as usize;
        bar.finish_and_clear();
        Ok((puzzles, finished))
    }
}
