//! A figure as SVG, and that as PNG.

use std::collections::BTreeSet;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};
use serde::Serialize;

use super::figure::{Figure, Frame, StoneColor};
use crate::game::Point;

/// From one line to the next, as `diagram.svg` has it too.
const PITCH: i32 = 40;
/// Room beyond the outer lines for half a stone and the coordinates.
const MARGIN: i32 = 50;

/// How a picture looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum PictureStyle {
    /// Shaded stones on a wooden board
    #[default]
    Wood,
    /// Black ink on white paper
    Print,
}

/// A point with something on it.
#[derive(Serialize)]
struct Spot<'a> {
    x: i32,
    y: i32,
    color: Option<&'static str>,
    label: Option<&'a String>,
    mark: Option<&'static str>,
    is_foul: bool,
    is_ringed: bool,
}

/// Draws the figure, with a ring on the stones of its five, or else of its last move.
pub fn svg(figure: &Figure, style: PictureStyle) -> String {
    let (board, frame) = (&figure.frame, figure.crop.as_ref().unwrap_or(&figure.frame));
    let (left, bottom) = place(Point::new(frame.columns.start, frame.rows.start));
    let (right, top) = place(Point::new(frame.columns.end - 1, frame.rows.end - 1));
    // Lines that run on show that the board does.
    let [run_left, run_right, run_bottom, run_top] = [
        frame.columns.start > board.columns.start,
        frame.columns.end < board.columns.end,
        frame.rows.start > board.rows.start,
        frame.rows.end < board.rows.end,
    ]
    .map(|is_cut| if is_cut || board.unbounded { PITCH / 2 } else { 0 });
    let [x0, x1, y0, y1] = [left - run_left, right + run_right, top - run_top, bottom + run_bottom];
    let sides = [
        (run_left, [x0, y0, x0, y1]),
        (run_right, [x1, y0, x1, y1]),
        (run_top, [x0, y0, x1, y0]),
        (run_bottom, [x0, y1, x1, y1]),
    ];
    let edges: Vec<_> = sides.into_iter().filter(|side| side.0 == 0).map(|side| side.1).collect();
    let columns: Vec<_> =
        frame.columns.clone().map(|column| (column * PITCH, frame.column_name(column))).collect();
    let rows: Vec<_> = frame.rows.clone().map(|row| (-row * PITCH, frame.row_name(row))).collect();
    let stars: Vec<_> = frame.points().filter(|&point| board.is_star(point)).map(place).collect();
    let values = context! {
        wood => style == PictureStyle::Wood,
        left => left - MARGIN,
        top => top - MARGIN,
        width => right - left + 2 * MARGIN,
        height => bottom - top + 2 * MARGIN,
        grid => context! { left => x0, right => x1, top => y0, bottom => y1 },
        edges => Serde(edges),
        columns => Serde(columns),
        rows => Serde(rows),
        stars => Serde(stars),
        spots => Serde(spots(figure, frame)),
    };
    // The name's ending turns escaping on.
    let drawn =
        Environment::new().render_named_str("diagram.xml", include_str!("diagram.svg"), values);
    drawn.expect("the template is sound") + "\n"
}

fn place(point: Point) -> (i32, i32) {
    (point.column() * PITCH, -point.row() * PITCH)
}

fn spots<'a>(figure: &'a Figure, frame: &Frame) -> Vec<Spot<'a>> {
    let Figure { stones, labels, marks, fouls, five, last, .. } = figure;
    let points: BTreeSet<_> =
        stones.keys().chain(labels.keys()).chain(marks.keys()).chain(fouls).collect();
    let spot = |point: &Point| {
        let (x, y) = place(*point);
        let color = stones.get(point).map(|color| match color {
            StoneColor::Black => "black",
            StoneColor::White => "white",
            StoneColor::Red => "red",
        });
        let is_ringed = if five.is_empty() { last } else { five }.contains(point);
        let (label, mark) = (labels.get(point), marks.get(point).map(|mark| mark.name()));
        Spot { x, y, color, label, mark, is_foul: fouls.contains(point), is_ringed }
    };
    points.into_iter().filter(|&&point| frame.contains(point)).map(spot).collect()
}

/// Draws the figure at that many times the SVG's size, and at least at that size.
pub fn png(figure: &Figure, style: PictureStyle, scale: u8) -> Vec<u8> {
    pixels(figure, style, scale).encode_png().expect("memory takes any write")
}

pub(super) fn pixels(figure: &Figure, style: PictureStyle, scale: u8) -> Pixmap {
    let resolvers = usvg::Resolvers { font: &EmbeddedFont, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&svg(figure, style), &usvg::Options::default(), &resolvers);
    let (tree, scale) = (tree.expect("our own SVG is sound"), f32::from(scale.max(1)));
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| side * scale);
    let mut pixels = Pixmap::new(width as u32, height as u32).expect("a board has an area");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels
}

/// The one font of a PNG, whatever the system has.
struct EmbeddedFont;

impl FontResolver for EmbeddedFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    fn labelled(label: &str) -> Figure {
        Figure::empty(Size::new(5, 5).unwrap().into()).marked([(Point::new(1, 1), label)])
    }

    #[test]
    fn a_label_stays_text() {
        assert!(svg(&labelled("<a&"), PictureStyle::Print).contains(">&lt;a&amp;</text>"));
    }

    #[test]
    fn a_png_has_its_text_drawn() {
        let [one, two] = ["1", "2"].map(|label| png(&labelled(label), PictureStyle::Print, 1));
        assert!(one != two);
    }
}
