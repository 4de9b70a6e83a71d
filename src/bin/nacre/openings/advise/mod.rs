//! `nacre openings advise`: one decision under an opening rule.

mod course;

use std::time::Duration;

use clap::value_parser;

use crate::args::{self, Points};
use crate::position::PositionArgs;
use crate::search::EngineArgs;
use crate::{Result, output, signals};
use nacre::analysis::opening::table::OpeningTable;
use nacre::analysis::opening::{self, Choice};
use nacre::draw::Figure;
use nacre::draw::terminal::{Diagram, points};
use nacre::engine::Request;
use nacre::game::procedure::{Action, Course, Procedure, Step};
use nacre::game::{CanonicalOpening, Color};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

const EXAMPLES: &str = "Examples:
  nacre openings advise --opening-rule swap2 --rule standard
  nacre openings advise h8 i9 j7 i7 --opening-rule soosorv-8 --offers 5
  nacre openings advise h8 h9 i9 g7 --opening-rule rif --offered i8,i7";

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
    /// Think for this long: 0.5, 500ms, 10s, 2m [default: 5s, if there is no other limit]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    time: Option<Duration>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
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
    let request = Request::default()
        .with_time(args.time.or(args.nodes.is_none().then_some(DEFAULT_TIME)))
        .with_nodes(args.nodes)
        .with_control(signals::control());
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
    let decision = opening::decide(engine, &course, &request, args.seed).expect("a step is open");

    if args.json {
        return Ok(output::json(&decision.json(&course))?);
    }
    let mut text = "\n Score  Win rate  Option\n".to_owned();
    for choice in decision.best_options() {
        let (score, rate) = (points(choice.score), choice.score.percent());
        text += &format!("{score:>6}  {rate:>8}  {}\n", describe(&course, choice));
    }
    if decision.from_table {
        let nodes = OpeningTable::embedded().nodes_behind(position.moves().len());
        text += &format!(
            "\nThese values are from the table of the 26 openings, which had {nodes} nodes for them.\n\
             With more --time or --nodes than that, Nacre searches instead.\n"
        );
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
