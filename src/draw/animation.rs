//! Figures in a row, as an animated GIF.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;

use super::Figure;
use super::picture::{PictureStyle, pixels};

/// The palette's last entry is for the pixels that a frame leaves as they were.
const UNCHANGED: u8 = u8::MAX;
/// The last frame stays this many times as long, before the game begins again.
const LAST_FRAME: u32 = 5;
/// In a GIF's hundredths of a second. Browsers slow a shorter frame down.
const SHORTEST_DELAY: u128 = 2;

/// Shows the figures in turn, each for `frame_time`, and then again. All are drawn with the last
/// one's part of the board. `scale` is as for [`png`](super::png).
///
/// # Panics
///
/// If there is no figure.
pub fn gif(figures: &[Figure], style: PictureStyle, scale: u8, frame_time: Duration) -> Vec<u8> {
    let last = figures.last().expect("an animation has a figure");
    let draw = |figure: &Figure| {
        let framed =
            Figure { frame: last.frame.clone(), crop: last.crop.clone(), ..figure.clone() };
        pixels(&framed, style, scale)
    };
    // A cross may show in no other frame, and its red is wanted in the palette.
    let fouls = figures.iter().flat_map(|figure| figure.fouls.iter().copied()).collect();
    let sample = draw(&Figure { fouls, ..last.clone() });
    let (width, height) = (sample.width() as usize, sample.height() as usize);
    let mut palette = Palette::of(&sample);
    let encoder = Encoder::new(Vec::new(), width as u16, height as u16, &palette.colours());
    let mut encoder = encoder.expect("memory takes any write");
    encoder.set_repeat(Repeat::Infinite).expect("memory takes any write");
    let mut shown = vec![UNCHANGED; width * height];
    for (number, figure) in (1..).zip(figures) {
        let next = palette.indices(&draw(figure));
        let time = frame_time.saturating_mul(if number == figures.len() { LAST_FRAME } else { 1 });
        let delay = (time.as_millis() / 10).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        let frame = Frame { delay, ..difference(&shown, &next, width) };
        encoder.write_frame(&frame).expect("the frame lies within the picture");
        shown = next;
    }
    encoder.into_inner().expect("memory takes any write")
}

/// The least rectangle that turns one picture into the next.
fn difference(shown: &[u8], next: &[u8], width: usize) -> Frame<'static> {
    let changed = || (0..next.len()).filter(|&at| shown[at] != next[at]);
    let span = |line: &dyn Fn(usize) -> usize| {
        changed().map(line).min().unwrap_or(0)..changed().map(line).max().unwrap_or(0) + 1
    };
    let (columns, rows) = (span(&|at| at % width), span(&|at| at / width));
    let places =
        rows.clone().flat_map(|row| columns.clone().map(move |column| row * width + column));
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: places.map(|at| if shown[at] == next[at] { UNCHANGED } else { next[at] }).collect(),
        ..Frame::default()
    }
}

/// One set of colours for all frames, so that nothing flickers.
struct Palette {
    quantizer: NeuQuant,
    known: HashMap<[u8; 4], u8>,
}

impl Palette {
    fn of(picture: &Pixmap) -> Self {
        const SAMPLES: usize = 100_000;
        // By area alone the wood would take nearly every entry, so half the samples count each
        // colour once.
        let by_area = opaque(picture).step_by(picture.pixels().len().div_ceil(SAMPLES));
        let distinct: BTreeSet<_> = opaque(picture).collect();
        let samples = by_area.chain(distinct.iter().copied().cycle().take(SAMPLES));
        let quantizer = NeuQuant::new(1, UNCHANGED.into(), &samples.flatten().collect::<Vec<_>>());
        Self { quantizer, known: HashMap::new() }
    }

    fn colours(&self) -> Vec<u8> {
        [self.quantizer.color_map_rgb(), vec![0; 3]].concat()
    }

    fn indices(&mut self, picture: &Pixmap) -> Vec<u8> {
        let mut last = None;
        let index = |colour: [u8; 4]| match last {
            Some((before, index)) if before == colour => index,
            _ => {
                let nearest = || self.quantizer.index_of(&colour) as u8;
                last.insert((colour, *self.known.entry(colour).or_insert_with(nearest))).1
            }
        };
        opaque(picture).map(index).collect()
    }
}

/// The pixels as they look on white, which shows at the board's round corners.
fn opaque(picture: &Pixmap) -> impl Iterator<Item = [u8; 4]> {
    picture.pixels().iter().map(|pixel| {
        let white = u8::MAX - pixel.alpha();
        [pixel.red() + white, pixel.green() + white, pixel.blue() + white, u8::MAX]
    })
}
