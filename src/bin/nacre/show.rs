//! `nacre show`: a position, as the referee sees it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::value_parser;
use serde::Serialize;

use super::sister::{self, AnyPositionArgs, Loaded};
use super::{Result, args, output};
use nacre::draw::terminal::{Annotations, Diagram, Summary};
use nacre::draw::{self, Figure, PictureStyle};
use nacre::formats::sister::Saved;
use nacre::game::{CanonicalOpening, Color, Move, Outcome, Point, Position, Size};
use nacre::game::{Threat, Threats};
use nacre::store::save::Kind;

const DEFAULT_SCALE: u8 = 2;

const EXAMPLES: &str = "Examples:
  nacre show h8 h9 i9 j10 --rule renju
  nacre show game.psq --move 20 --png diagram.png
  nacre show game.sgf --svg figure.svg --style print --number-from 21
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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Diagrams")]
struct PictureArgs {
    /// Write the diagram as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write the diagram as PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// How the picture looks [default: wood]
    #[arg(long, value_enum)]
    style: Option<PictureStyle>,
    /// Number the stones from move N on [default: 1]
    #[arg(long, value_name = "N")]
    number_from: Option<NonZeroUsize>,
    /// Number no stones
    #[arg(long, conflicts_with = "number_from")]
    no_numbers: bool,
    /// The PNG has N times 40 pixels from line to line [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
    #[command(flatten)]
    force: args::Force,
}

impl PictureArgs {
    /// Writes the files that were asked for. `moves` are the stones in the order of their numbers.
    fn save(&self, figure: Figure, moves: &[Move], input: Option<&Path>) -> Result {
        let flags = [("--svg", &self.svg), ("--png", &self.png)];
        let flags = flags.map(|(flag, path)| (flag, path.as_deref(), Kind::Picture));
        let [svg, png] = self.force.outputs(flags, input.as_slice())?;
        self.warn_of_unused_flags();
        let (first, style) =
            (self.number_from.map_or(1, NonZeroUsize::get), self.style.unwrap_or_default());
        let numbered = moves.get(first - 1..).filter(|_| !self.no_numbers);
        let figure = figure.numbered(numbered.unwrap_or_default(), first);
        if let Some(svg) = svg {
            svg.write(draw::svg(&figure, style).as_bytes())?;
        }
        if let Some(png) = png {
            png.write(&draw::png(&figure, style, self.scale.unwrap_or(DEFAULT_SCALE)))?;
        }
        Ok(())
    }

    fn warn_of_unused_flags(&self) {
        let is_styled = self.style.is_some() || self.number_from.is_some() || self.no_numbers;
        if is_styled && self.svg.is_none() && self.png.is_none() {
            output::warning("--style, --number-from and --no-numbers need --svg or --png");
        }
        if self.scale.is_some() && self.png.is_none() {
            output::warning("--scale needs --png");
        }
    }
}

pub fn run(args: &Args) -> Result {
    let input = args.position.main.path();
    match args.position.load(None)? {
        Loaded::Main(record, position) => {
            let figure = Figure::new(&position).annotated(&record, record.end());
            args.pictures.save(figure.clone(), position.moves(), input)?;
            if args.json {
                return Ok(output::json(&Report::new(&position, &figure))?);
            }
            draw(&position)?;
            Ok(output::print(format_args!("{}", Annotations(&figure)))?)
        }
        Loaded::Sister(Saved { position, .. }) => {
            let (figure, moves) = sister::numbered_figure(&position);
            args.pictures.save(figure, &moves, input)?;
            if args.json {
                Ok(output::json(&sister::Report::new(&position))?)
            } else {
                sister::draw(&position)
            }
        }
    }
}

pub fn draw(position: &Position) -> Result {
    let look = output::look();
    let (diagram, summary) = (Diagram::new(position, look), Summary::new(position, look));
    Ok(output::print(format_args!("{diagram}\n{summary}"))?)
}

#[derive(Serialize)]
struct Report {
    rule: &'static str,
    size: Size,
    moves: Vec<String>,
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
    result: Option<Outcome>,
    fouls: BTreeMap<String, String>,
    opening: Option<&'static CanonicalOpening>,
    fours: Vec<ThreatReport>,
    threes: Vec<ThreatReport>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, &'static str>,
}

#[derive(Serialize)]
struct ThreatReport {
    color: Color,
    stones: Vec<Point>,
    points: Vec<Point>,
}

impl ThreatReport {
    fn all(threats: [Vec<Threat>; 2]) -> Vec<Self> {
        let of_side = |(color, threats): (Color, Vec<Threat>)| {
            threats.into_iter().map(move |Threat { stones, points }| Self { color, stones, points })
        };
        Color::BOTH.into_iter().zip(threats).flat_map(of_side).collect()
    }
}

impl Report {
    fn new(position: &Position, figure: &Figure) -> Self {
        let fouls = position.fouls().map(|(point, foul)| (point.to_string(), foul.to_string()));
        let [black, white] = Color::BOTH.map(|color| Threats::of(position, color));
        Self {
            rule: position.rule().name(),
            size: position.size(),
            moves: output::names(position.moves()),
            black: output::names(position.stones(Color::Black)),
            white: output::names(position.stones(Color::White)),
            to_move: position.to_move().to_string(),
            result: position.outcome(),
            fouls: fouls.collect(),
            opening: CanonicalOpening::of(position),
            fours: ThreatReport::all([black.fours, white.fours]),
            threes: ThreatReport::all([black.threes, white.threes]),
            labels: figure.labels.iter().map(|(at, text)| (at.to_string(), text.clone())).collect(),
            marks: figure.marks.iter().map(|(at, mark)| (at.to_string(), mark.name())).collect(),
        }
    }
}
