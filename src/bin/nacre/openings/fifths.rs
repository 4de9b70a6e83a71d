//! `nacre openings fifths`: the best fifth moves after any fourth.

use super::limits::Limits;
use crate::book::BookArgs;
use crate::position::PositionArgs;
use crate::search::{self, EngineArgs};
use crate::{Error, Result, output};
use nacre::analysis::opening::table::FIFTHS;
use nacre::analysis::opening::{self, Fifth};
use nacre::draw::Figure;
use nacre::draw::terminal::{Diagram, points};
use nacre::formats::move_list;
use nacre::game::Rule;

/// As many as there are letters to mark them with.
const MOST: usize = 26;

const EXAMPLES: &str = "Examples:
  nacre openings fifths kagetsu i7
  nacre openings fifths h8 i9 j7 k9 --count 8 --time 1m --book renju.book";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rank this many
    #[arg(long, value_name = "N", default_value_t = FIFTHS, value_parser = search::from_one_to(MOST))]
    count: usize,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    book: BookArgs,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result {
    let (_, position) = args.position.load_game(Some(Rule::Renju))?;
    let (engine, book) = (&mut args.engine.engine(Some(position.rule()))?, args.book.open()?);
    let (request, known) = (args.limits.request(), book.as_ref().map(|book| book as _));
    let fifths = opening::rank_fifths(engine, &position, args.count, &request, known);
    let fifths = fifths.ok_or_else(|| Error::input("give four moves, such as kagetsu i7"))?;
    args.book.check(book.as_ref())?;
    if args.json {
        return Ok(output::json(&fifths.json(&position))?);
    }
    let lettered = || ('A'..).zip(&fifths.moves);
    let figure = Figure::new(&position).numbered(position.moves(), 1);
    let figure = figure.marked(lettered().map(|(letter, fifth)| (fifth.point, letter)));
    let mut text = format!(
        "{}\nRank  Move   Score  Win rate  Mirror images\n",
        Diagram::of(figure, output::look())
    );
    for (rank, (letter, Fifth { point, mirrors, score, .. })) in (1..).zip(lettered()) {
        let (value, rate, mirrors) = (points(*score), score.percent(), move_list::write(mirrors));
        text +=
            format!("{rank:>4}  {letter} {point:<3} {value:>6}  {rate:>8}  {mirrors}").trim_end();
        text += "\n";
    }
    text += "\nScores and win rates are Black's.\n";
    text += &super::limits::sources(
        &position,
        fifths.from_table,
        args.book.path().map(|_| fifths.from_book),
    );
    Ok(output::print(text)?)
}
