//! `nacre openings advise`: one decision under an opening rule.

mod course;

use super::limits::{self, Limits};
use crate::args::Points;
use crate::book::BookArgs;
use crate::position::PositionArgs;
use crate::search::EngineArgs;
use crate::{Result, output};
use nacre::analysis::opening::{self, Choice};
use nacre::draw::Figure;
use nacre::draw::terminal::{Diagram, points};
use nacre::game::procedure::{Action, Course, Procedure, Step};
use nacre::game::{CanonicalOpening, Color};

const EXAMPLES: &str = "Examples:
  nacre openings advise --opening-rule swap2 --rule standard
  nacre openings advise h8 i9 j7 i7 --opening-rule soosorv-8 --offers 5
  nacre openings advise h8 h9 i9 g7 --opening-rule rif --offered i8,i7
  nacre openings advise kagetsu --opening-rule soosorv-8 --book renju.book";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// rif, classic, yamaguchi, sakata, tarannikov, soosorv[-N], taraguchi[-N], swap, swap1, swap2,
    /// pro or long-pro [default: the saved game's]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<Procedure>,
    /// What to decide [default: the first decision that is open with these stones]
    #[arg(long, value_enum)]
    step: Option<Kind>,
    /// The number of fifth moves that was declared
    #[arg(long, value_name = "N")]
    offers: Option<usize>,
    /// The fifth moves that were offered, of which one is to be kept
    #[arg(long, value_name = "POINTS")]
    offered: Vec<Points>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    book: BookArgs,
    /// Picks among near-equal choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    /// Take a colour, or the other branch where the rule has one
    Swap,
    /// Place stones, and declare if that goes with them
    Place,
    /// Declare the number of offers, the stones being placed
    Declare,
    /// Offer fifth moves
    Offer,
    /// Keep one of the offers
    Keep,
    /// Propose an opening, under the classic rule
    Propose,
}

impl Kind {
    fn of(step: Step) -> Option<Self> {
        match step {
            Step::Swap => Some(Self::Swap),
            Step::Place(_) => Some(Self::Place),
            Step::Declare => Some(Self::Declare),
            Step::Offer => Some(Self::Offer),
            Step::Keep => Some(Self::Keep),
            Step::Propose => Some(Self::Propose),
            _ => None,
        }
    }
}

pub fn run(args: &Args) -> Result {
    let course = args.course()?;
    let position = course.position();
    let (request, book) = (args.limits.request(), args.book.open()?);
    let engine = &mut args.engine.engine(Some(position.rule()))?;
    if !args.json {
        let figure = Figure::new(position).numbered(position.moves(), 1);
        let diagram =
            Diagram::of(figure.marked(course.offers().map(|it| (it, '?'))), output::look());
        let (rule, size, name) = (position.rule(), position.size(), course.procedure());
        output::print(format_args!(
            "{diagram}\nUnder {name}, {rule} on {size}: {}.\n",
            course.due()
        ))?;
    }
    let known = book.as_ref().map(|book| book as _);
    let decision = opening::decide_with(engine, &course, &request, args.seed, known);
    let decision = decision.expect("a step is open");
    args.book.check(book.as_ref())?;

    if args.json {
        return Ok(output::json(&decision.json(&course))?);
    }
    let mut text = "\n Score  Win rate  Option\n".to_owned();
    for choice in decision.best_options() {
        let (score, rate) = (points(choice.score), choice.score.percent());
        text += &format!("{score:>6}  {rate:>8}  {}\n", describe(&course, choice));
    }
    let from_book = args.book.path().map(|_| decision.from_book);
    let sources = limits::sources(position, decision.from_table, from_book);
    if !sources.is_empty() {
        text += &format!("\n{sources}");
    }
    text += &format!("\nAdvice: {}\n", describe(&course, &decision.chosen));
    if let Some(point) = decision.next_move {
        text += &format!("White's best move is then {point}.\n");
    }
    Ok(output::print(text)?)
}

fn describe(course: &Course, choice: &Choice) -> String {
    let words = Action::write_all(&choice.actions);
    let take = choice.actions.iter().find_map(|action| match action {
        Action::Stay => course.player(),
        Action::Swap => course.player().map(Color::opponent),
        _ => None,
    });
    match (choice.actions[0], take) {
        (_, Some(color)) => format!("take {color} ({words})"),
        (Action::Place(_), _) => format!("place {words}"),
        (Action::Propose(index), _) => format!("{words} {}", CanonicalOpening::all()[index].name),
        _ => words,
    }
}
