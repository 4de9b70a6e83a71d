//! The flags of `nacre show` that make diagrams: what is put on the board, and the files.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::{ValueEnum, value_parser};

use super::args::{self, Label, Points};
use super::{Error, Result, output};
use nacre::draw::{self, Figure, Mark, PictureStyle};
use nacre::game::{Move, MoveError, ParseError, Point};
use nacre::store::save::Kind;

const PNG_SCALE: u8 = 2;
const GIF_SCALE: u8 = 1;
const FRAME_TIME: Duration = Duration::from_millis(800);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Diagrams")]
pub struct PictureArgs {
    /// Write the diagram as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write the diagram as PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the game as an animated GIF, from the first numbered move on
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// How the picture looks [default: wood]
    #[arg(long, value_enum)]
    style: Option<PictureStyle>,
    /// Number the stones from move N on [default: 1]
    #[arg(long, value_name = "N")]
    number_from: Option<NonZeroUsize>,
    /// Number no stones
    #[arg(long, conflicts_with = "number_from")]
    no_numbers: bool,
    /// Leave out the crosses on Black's forbidden points
    #[arg(long)]
    no_fouls: bool,
    /// Put A, B, C and so on at these points
    #[arg(long, value_name = "POINTS")]
    letters: Vec<Points>,
    /// Put this text on a point
    #[arg(long, value_name = "POINT=TEXT")]
    label: Vec<Label>,
    /// Put a triangle, square, circle or cross on these points [default shape: triangle]
    #[arg(long, value_name = "POINTS[=SHAPE]")]
    mark: Vec<Marked>,
    /// Draw only the part between two corners, such as e5:k11, or with none, around the stones
    #[arg(long, value_name = "CORNER:CORNER")]
    crop: Option<Option<Corners>>,
    /// A PNG or GIF has N times 40 pixels from line to line [default: 2, or 1 for a GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
    /// How long the GIF shows each move [default: 0.8s]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    frame_time: Option<Duration>,
    #[command(flatten)]
    force: args::Force,
}

#[derive(Clone, Debug)]
struct Marked(Points, Mark);

impl FromStr for Marked {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (points, shape) = text.split_once('=').unwrap_or((text, Mark::Triangle.name()));
        let refusal = |_| ParseError::new(shape, "a shape (triangle, square, circle or cross)");
        Ok(Self(points.parse()?, Mark::from_str(shape.trim(), true).map_err(refusal)?))
    }
}

#[derive(Clone, Copy, Debug)]
struct Corners([Point; 2]);

impl FromStr for Corners {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let corners = text.replace(':', " ").parse().ok().and_then(|Points(it)| it.try_into().ok());
        corners.map(Self).ok_or_else(|| ParseError::new(text, "two corners (such as e5:k11)"))
    }
}

impl PictureArgs {
    /// The figure with the letters, labels and marks of the flags.
    pub fn annotate(&self, mut figure: Figure) -> Result<Figure> {
        let letters = Points::joined(&self.letters);
        if letters.len() > ('A'..='Z').count() {
            return Err(Error::input("--letters: there are more points than letters"));
        }
        let marks =
            || self.mark.iter().flat_map(|Marked(at, mark)| at.0.iter().map(|&at| (at, *mark)));
        let corners = self.crop.flatten().into_iter().flat_map(|it| it.0);
        let points = (letters.iter().map(|&point| ("--letters", point)))
            .chain(self.label.iter().map(|label| ("--label", label.point)))
            .chain(marks().map(|(point, _)| ("--mark", point)))
            .chain(corners.map(|point| ("--crop", point)));
        for (flag, point) in points {
            if figure.frame.unbounded {
                return Err(Error::Input(format!("{flag} takes no points of the unbounded board")));
            } else if !figure.frame.contains(point) {
                return Err(Error::Input(format!("{flag} {}", MoveError::OffBoard(point))));
            }
        }
        figure.marks.extend(marks());
        let labels = self.label.iter().map(|label| (label.point, &label.text));
        Ok(figure.marked(letters.into_iter().zip('A'..)).marked(labels))
    }

    /// Writes the files that were asked for. `moves` are the stones in the order of their numbers,
    /// and `earlier` gives the figure before each turn, with the number of moves made by then.
    pub fn save(
        &self,
        figure: Figure,
        moves: &[Move],
        earlier: impl FnOnce() -> Result<Vec<(usize, Figure)>>,
        input: Option<&Path>,
    ) -> Result {
        let flags = [("--svg", &self.svg), ("--png", &self.png), ("--gif", &self.gif)];
        let flags = flags.map(|(flag, path)| (flag, path.as_deref(), Kind::Picture));
        let [svg, png, gif] = self.force.outputs(flags, input.as_slice())?;
        self.warn_of_unused_flags();
        let (figure, style) = (self.finish(figure, moves), self.style.unwrap_or_default());
        let figure = match self.crop {
            Some(Some(Corners([corner, opposite]))) => figure.cropped(corner, opposite),
            Some(None) => figure.cropped_to_content(),
            None => figure,
        };
        if let Some(svg) = svg {
            svg.write(draw::svg(&figure, style).as_bytes())?;
        }
        if let Some(png) = png {
            png.write(&draw::png(&figure, style, self.scale.unwrap_or(PNG_SCALE)))?;
        }
        if let Some(gif) = gif {
            let shown = earlier()?.into_iter().filter(|(made, _)| made + 1 >= self.first_number());
            let frames = shown.map(|(made, figure)| self.finish(figure, &moves[..made]));
            let frames: Vec<_> = frames.chain([figure]).collect();
            let (scale, time) =
                (self.scale.unwrap_or(GIF_SCALE), self.frame_time.unwrap_or(FRAME_TIME));
            gif.write(&draw::gif(&frames, style, scale, time))?;
        }
        Ok(())
    }

    fn first_number(&self) -> usize {
        self.number_from.map_or(1, NonZeroUsize::get)
    }

    fn finish(&self, mut figure: Figure, moves: &[Move]) -> Figure {
        figure.fouls.retain(|_| !self.no_fouls);
        let numbered = moves.get(self.first_number() - 1..).filter(|_| !self.no_numbers);
        figure.numbered(numbered.unwrap_or_default(), self.first_number())
    }

    fn warn_of_unused_flags(&self) {
        let has_pixels = self.png.is_some() || self.gif.is_some();
        let has_picture = has_pixels || self.svg.is_some();
        for (flag, is_given, is_used, needs) in [
            ("--style", self.style.is_some(), has_picture, "--svg, --png or --gif"),
            ("--number-from", self.number_from.is_some(), has_picture, "--svg, --png or --gif"),
            ("--no-numbers", self.no_numbers, has_picture, "--svg, --png or --gif"),
            ("--no-fouls", self.no_fouls, has_picture, "--svg, --png or --gif"),
            ("--crop", self.crop.is_some(), has_picture, "--svg, --png or --gif"),
            ("--scale", self.scale.is_some(), has_pixels, "--png or --gif"),
            ("--frame-time", self.frame_time.is_some(), self.gif.is_some(), "--gif"),
        ] {
            if is_given && !is_used {
                output::warning(format_args!("{flag} needs {needs}"));
            }
        }
    }
}
