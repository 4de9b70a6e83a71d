//! `nacre show`: a position, as the referee sees it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::pictures::PictureArgs;
use super::sister::{self, AnyPositionArgs, Loaded};
use super::{Error, Result, output};
use nacre::draw::Figure;
use nacre::draw::terminal::{Annotations, Diagram, Summary};
use nacre::formats::sister::Saved;
use nacre::game::{NodeId, Position, Record};

const EXAMPLES: &str = "Examples:
  nacre show h8 h9 i9 j10 --rule renju
  nacre show game.psq --move 20 --png diagram.png
  nacre show game.sgf --svg figure.svg --style print --number-from 21
  nacre show kagetsu i7 --letters g9,j10 --mark i7 --crop --png fifths.png
  nacre show game.sgf --gif game.gif
  nacre show --rule red-advanced j10 j11+k10";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: AnyPositionArgs,
    #[command(flatten)]
    pictures: PictureArgs,
}

pub fn run(args: &Args) -> Result {
    let (input, pictures) = (args.position.main.path(), &args.pictures);
    let figure = match args.position.load(None)? {
        Loaded::Main(record, position) => {
            let figure =
                pictures.annotate(Figure::new(&position).annotated(&record, record.end()))?;
            pictures.save(figure.clone(), position.moves(), || earlier_figures(&record), input)?;
            if args.json {
                return Ok(output::json(&Report::new(position.json(), &figure))?);
            }
            draw(&position)?;
            figure
        }
        Loaded::Sister(Saved { position, .. }) => {
            let (figure, moves) = sister::numbered_figure(&position);
            let figure = pictures.annotate(figure)?;
            pictures.save(
                figure.clone(),
                &moves,
                || Ok(sister::earlier_figures(&position)),
                input,
            )?;
            if args.json {
                return Ok(output::json(&Report::new(sister::Report::new(&position), &figure))?);
            }
            sister::draw(&position)?;
            figure
        }
    };
    Ok(output::print(Annotations(&figure))?)
}

pub fn draw(position: &Position) -> Result {
    let look = output::look();
    let (diagram, summary) = (Diagram::new(position, look), Summary::new(position, look));
    Ok(output::print(format_args!("{diagram}\n{summary}"))?)
}

/// The figure before each move, with the number of moves made by then.
fn earlier_figures(record: &Record) -> Result<Vec<(usize, Figure)>> {
    let mut positions = record.positions().map_err(Error::input)?;
    positions.pop();
    let nodes = [NodeId::ROOT].into_iter().chain(record.main_line());
    let figures =
        positions.iter().zip(nodes).map(|(it, node)| Figure::new(it).annotated(record, node));
    Ok(figures.enumerate().collect())
}

/// A position's JSON, and what its diagram adds.
#[derive(Serialize)]
struct Report<P> {
    #[serde(flatten)]
    position: P,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, &'static str>,
}

impl<P> Report<P> {
    fn new(position: P, figure: &Figure) -> Self {
        Self {
            position,
            labels: figure.labels.iter().map(|(at, text)| (at.to_string(), text.clone())).collect(),
            marks: figure.marks.iter().map(|(at, mark)| (at.to_string(), mark.name())).collect(),
        }
    }
}
