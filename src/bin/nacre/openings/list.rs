//! `nacre openings list`: the 26 openings, and Nacre's analysis of them.

use crate::{Result, output};
use nacre::analysis::opening::table::{OpeningTable, Study};
use nacre::draw::Figure;
use nacre::draw::terminal::{Diagram, Look, points};
use nacre::engine::Score;
use nacre::formats::move_list;
use nacre::game::CanonicalOpening;
use nacre::game::Size;
use nacre::game::procedure::find_opening;

/// The diagrams stand side by side within 80 columns.
const CARDS_IN_A_ROW: usize = 5;
const CARD_WIDTH: usize = 16;
/// A card shows the central 5x5.
const REACH: i32 = 2;
const SHOWN_OFFERS: [usize; 4] = [2, 5, 8, 10];

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  nacre openings list\n  nacre openings list kagetsu")]
pub struct Args {
    /// Show this one, by code or name, with its main fourth moves and their fifth moves
    #[arg(value_name = "OPENING", value_parser = find_opening)]
    opening: Option<usize>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

type Entry = (&'static CanonicalOpening, &'static Study);

pub fn run(args: &Args) -> Result {
    let table = OpeningTable::embedded();
    let all: Vec<Entry> = CanonicalOpening::all().iter().zip(&table.studies).collect();
    let entries = args.opening.map_or(&all[..], |index| &all[index..=index]);
    if args.json {
        return Ok(output::json(&table.json(args.opening))?);
    }
    let text = match entries {
        [entry] => details(entry),
        // The direct openings, then the indirect.
        _ => {
            all.chunks(all.len() / 2).flat_map(|it| it.chunks(CARDS_IN_A_ROW)).map(cards).collect()
        }
    };
    Ok(output::print(format_args!(
        "{text}From a stored table, in which each ranking of fifth moves had {} nodes.\n\
         Scores and win rates are Black's, under renju on 15x15.\n",
        table.nodes
    ))?)
}

fn cards(entries: &[Entry]) -> String {
    let cards: Vec<_> = entries.iter().map(card).collect();
    let line = |row: usize| {
        let line: String = cards.iter().map(|card| card[row].as_str()).collect();
        line.trim_end().to_owned() + "\n"
    };
    (0..cards[0].len()).map(line).collect::<String>() + "\n"
}

/// Lines that are all as wide as a card.
fn card((opening, study): &Entry) -> Vec<String> {
    let figure = Figure::new(&Study::position(opening));
    let look = output::look();
    let (diagram, centre) = (Diagram::of(figure, look), Size::default().centre());
    let row = |up| {
        let point = |right| {
            let (symbol, style) = diagram.crossing(centre.step((right, up), 1));
            if look == Look::Plain { symbol + " " } else { format!("{style}{symbol} {style:#}") }
        };
        let drawn = 2 * (2 * REACH as usize + 1);
        (-REACH..=REACH).map(point).collect::<String>() + &" ".repeat(CARD_WIDTH - drawn)
    };
    let padded = |text: String| format!("{text:CARD_WIDTH$}");
    let mut lines = vec![padded(format!("{} {}", opening.code, opening.name))];
    lines.extend((-REACH..=REACH).rev().map(row));
    lines.extend([move_list::write(opening.moves), value(study.value(1))].map(padded));
    lines
}

fn details(entry: &Entry) -> String {
    let (_, study) = entry;
    let mut text = cards(std::slice::from_ref(entry));
    for offers in SHOWN_OFFERS {
        text += &format!("With {offers:>2} offers  {}\n", value(study.value(offers)));
    }
    text += "\nFourth  Fifth moves, best first\n";
    for (fourth, fifths) in &study.0 {
        let names: String = fifths.iter().map(|(point, _)| format!("{point:>6}")).collect();
        let scores: String = fifths.iter().map(|it| format!("{:>6}", points(it.1))).collect();
        text += &format!("{fourth:<6}{names}\n{:6}{scores}\n", "");
    }
    text + "\n"
}

fn value(score: Score) -> String {
    format!("{} ({})", points(score), score.percent())
}
