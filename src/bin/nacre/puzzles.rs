//! `nacre puzzles`: the forced wins in a player's games.

use std::path::PathBuf;

use clap::value_parser;
use rayon::prelude::*;
use serde::Serialize;

use super::game_list::{self, Failure, GameList, LoadedGame};
use super::position::PositionArgs;
use super::solve::Mode;
use super::{Error, Result, args, output, search, signals};
use nacre::analysis::puzzle::{self, Puzzle, PuzzleFinder, PuzzleOptions};
use nacre::draw::puzzle_sheet;
use nacre::draw::terminal::PuzzleList;
use nacre::formats::sgf;
use nacre::store::save::Kind;

const EXAMPLES: &str = "Examples:
  nacre puzzles my-games/ --html sheet.html --sgf problems.sgf
  nacre puzzles game.psq --mode vcf --max-difficulty 2";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_args = game_list::games_for_position)]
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
    position: PositionArgs,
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
    let list = GameList::load(&args.position, &Vec::from_iter(html.into_iter().chain(sgf)), Ok)?;
    let inputs: Vec<_> = list.files.iter().map(PathBuf::as_path).collect();
    let flags = [("--html", html, Kind::UserWork), ("--sgf", sgf, Kind::UserWork)];
    let [html, sgf] = args.force.outputs(flags, &inputs)?;
    search::on_threads(Some(args.threads), || {
        let (mut puzzles, games) = args.search(&list.games);
        puzzle::arrange(&mut puzzles);
        puzzles.truncate(args.limit.unwrap_or(usize::MAX));
        let problems = || puzzles.iter().map(|puzzle| sgf::write(&puzzle.problem())).collect();
        let saved = if puzzles.is_empty() {
            html.iter().chain(&sgf).for_each(|it| {
                output::warning(format_args!(
                    "{}: not written, as there is no puzzle",
                    it.path().display()
                ))
            });
            Ok(())
        } else {
            args::write_both([(&html, &|| puzzle_sheet(&puzzles)), (&sgf, &problems)])
        };
        let printed = if args.json {
            output::json(&Report { puzzles: &puzzles, games, failed: &list.failed })
        } else {
            output::print(PuzzleList { puzzles: &puzzles, games })
        };
        saved.and(printed.map_err(Error::from))
    })?;
    list.conclude("searched")
}

impl Args {
    /// The puzzles in the order of the games, and the number of games that no signal cut short.
    fn search(&self, games: &[LoadedGame]) -> (Vec<Puzzle>, usize) {
        let mut options = PuzzleOptions::default();
        (options.attack, options.nodes, options.missed_only) =
            (self.mode.into(), self.nodes, self.missed);
        (options.difficulty, options.control) =
            (self.min_difficulty..=self.max_difficulty, signals::control());
        let bar = output::progress(games.len() as u64, "games");
        let search = |finder: &mut PuzzleFinder, game: &LoadedGame| {
            if options.control.is_stopped() {
                return (Vec::new(), false);
            }
            let mut puzzles =
                finder.find(&game.record).expect("the games were played out as they were read");
            for puzzle in &mut puzzles {
                (puzzle.file, puzzle.game) = (game.file.clone(), game.number.map(|it| it as u64));
            }
            bar.inc(1);
            (puzzles, !options.control.is_stopped())
        };
        let found = games.par_iter().map_init(|| PuzzleFinder::new(options.clone()), search);
        let (puzzles, finished): (Vec<_>, Vec<_>) = found.unzip();
        bar.finish_and_clear();
        (puzzles.concat(), finished.into_iter().filter(|&it| it).count())
    }
}
