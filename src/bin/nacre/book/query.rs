//! `nacre book query`: what the book knows of a position.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::Serialize;

use super::BookFile;
use crate::position::PositionArgs;
use crate::{Result, output};
use nacre::draw::book::BookPage;
use nacre::engine::Score;
use nacre::formats::db::Bound;
use nacre::game::Position;
use nacre::store::book::{Entry, Fate, Page};

const EXAMPLES: &str = "Examples:
  nacre book query h8 i9 --rule renju --book renju.book
  nacre book query game.sgf --move 6 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    book: BookFile,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result {
    #[derive(Serialize)]
    struct Timed<'a> {
        #[serde(flatten)]
        report: Report<'a>,
        time_ms: f64,
    }
    let (position, book) = (args.position.load()?, args.book.open()?);
    let started = Instant::now();
    let page = book.page(&position).map_err(args.book.fault())?;
    let time_ms = started.elapsed().as_micros() as f64 / 1000.0;
    let leagues = book.leagues().map_err(args.book.fault())?;
    if !leagues.is_empty() && !leagues.contains(&(position.rule(), position.size())) {
        let held: Vec<_> = leagues.iter().map(|(rule, size)| format!("{rule} on {size}")).collect();
        output::warning(format_args!(
            "the book has only {} (see --rule and --size)",
            held.join(", ")
        ));
    }
    if args.json {
        return Ok(output::json(&Timed { report: Report::new(&position, &page), time_ms })?);
    }
    draw(&position, &page)
}

pub fn draw(position: &Position, page: &Page) -> Result {
    Ok(output::print(BookPage { position, page, look: output::look() })?)
}

#[derive(Serialize)]
pub struct Report<'a> {
    rule: &'static str,
    size: [i32; 2],
    to_move: String,
    known: bool,
    #[serde(flatten)]
    worth: Worth<'a>,
    labels: BTreeMap<String, &'a str>,
    moves: Vec<MoveReport<'a>>,
}

#[derive(Serialize)]
struct MoveReport<'a> {
    r#move: String,
    tag: String,
    label: Option<&'a str>,
    #[serde(flatten)]
    worth: Worth<'a>,
}

/// An entry, for the side to move in the position that was asked about.
#[derive(Default, Serialize)]
struct Worth<'a> {
    score: Option<i32>,
    win_rate: Option<f64>,
    mate: Option<i32>,
    result: Option<&'static str>,
    depth: Option<i16>,
    bound: Option<&'static str>,
    proved: bool,
    source: Option<&'a str>,
    comment: &'a str,
    sources: Vec<Stored<'a>>,
}

/// An opinion as it is stored, for the side to move in its own position.
#[derive(Serialize)]
struct Stored<'a> {
    source: &'a str,
    mark: Option<char>,
    value: i16,
    depth: i16,
    bound: &'static str,
    proved: bool,
}

impl<'a> Report<'a> {
    pub fn new(position: &Position, page: &'a Page) -> Self {
        let moves = page.moves.iter().map(|known| MoveReport {
            r#move: known.played.to_string(),
            tag: known.tag(),
            label: known.played.point().and_then(|at| page.labels.get(&at)).map(String::as_str),
            worth: Worth::new(&known.entry, known.score(), true),
        });
        let own =
            |entry: &'a Entry| Worth::new(entry, entry.best().and_then(|it| it.score()), false);
        Self {
            rule: position.rule().name(),
            size: output::sides(position.size()),
            to_move: position.to_move().to_string(),
            known: page.entry.is_some(),
            worth: page.entry.as_ref().map(own).unwrap_or_default(),
            labels: page.labels.iter().map(|(at, label)| (at.to_string(), &label[..])).collect(),
            moves: moves.collect(),
        }
    }
}

impl<'a> Worth<'a> {
    /// A stored value is for the side to move, and a stored result for the other.
    fn new(entry: &'a Entry, score: Option<Score>, is_move: bool) -> Self {
        let best = entry.best();
        let result = best.and_then(|it| it.fate()).map(|fate| match fate {
            Fate::Win if !is_move => Fate::Loss,
            Fate::Loss if !is_move => Fate::Win,
            fate => fate,
        });
        let bound = best.map(|it| match it.value.bound {
            Bound::Upper if is_move => Bound::Lower,
            Bound::Lower if is_move => Bound::Upper,
            bound => bound,
        });
        let sources = entry.opinions.iter().map(|it| Stored {
            source: it.author(),
            mark: it.mark(),
            value: it.value.score,
            depth: it.value.depth,
            bound: it.value.bound.name(),
            proved: it.proved,
        });
        Self {
            score: score.map(Score::value),
            win_rate: score.map(Score::win_rate),
            mate: score.and_then(Score::mate),
            result: result.map(Fate::name),
            depth: best.map(|it| it.value.depth),
            bound: bound.map(Bound::name),
            proved: best.is_some_and(|it| it.proved),
            source: best.map(|it| it.author()),
            comment: &entry.comment,
            sources: sources.collect(),
        }
    }
}
