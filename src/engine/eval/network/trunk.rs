//! The weights below the heads, which all the rules share.

use bytemuck::cast;

use super::VIEW;
use super::shares::{NO_ROOM, STRIP_RANGE, STRIP_VIEW, StripRow, StripWeights};
use super::window::Window;
use crate::engine::simd::{self, Features, Strip};

/// A window's weights for a cell's own features.
pub type LineRow = [i8; VIEW];
/// Two rows must add up within a byte.
pub const LINE_RANGE: std::ops::RangeInclusive<i8> = -64..=63;

/// All the weights of a window, for Black's view and then White's, in two neighbouring cache lines.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(128))]
pub struct WindowWeights {
    pub features: Features,
    pub strips: StripWeights,
}

/// The trunk, laid out for play. It is stored and trained as a row for each of [`Window::distinct`],
/// as the owner of the window's own stones sees it.
#[derive(Clone, PartialEq, Eq)]
pub struct Trunk {
    /// By window, a place in `weights`. Mirror images share one, which halves what the cache holds.
    places: Box<[u16; 1 << u16::BITS]>,
    weights: Box<[WindowWeights; Window::DISTINCT]>,
    /// Not negative.
    pub thresholds: Strip,
}

impl Trunk {
    pub fn new(row: impl Fn(usize) -> (LineRow, StripRow), thresholds: [i8; STRIP_VIEW]) -> Self {
        let (views, rooms) = (Window::views(), Window::rooms());
        let mut places = vec![0; 1 << u16::BITS];
        places.iter_mut().zip(views).for_each(|(place, [black, _])| *place = *black);
        let view = |place: u16| {
            let (line, [along, across]) = row(place.into());
            (line, [if rooms[usize::from(place)] { along } else { [NO_ROOM; _] }, across])
        };
        let weights = |window: Window| {
            let [black, white] = views[usize::from(window.number())].map(view);
            WindowWeights {
                features: Features(cast([black.0, white.0])),
                strips: StripWeights::new([black.1, white.1]),
            }
        };
        let mut all = Vec::with_capacity(Window::DISTINCT);
        all.extend(Window::distinct().map(weights));
        Self {
            places: places.try_into().expect("it has that length"),
            weights: all.try_into().ok().expect("it has that length"),
            thresholds: Strip(cast([thresholds; 2])),
        }
    }

    /// The rows that it was made from.
    pub fn stored_rows(&self) -> impl Iterator<Item = (LineRow, StripRow)> {
        let blacks = |it: &WindowWeights| (it.features.0.as_chunks().0[0], it.strips.blacks());
        self.weights.iter().map(blacks)
    }

    pub fn stored_thresholds(&self) -> [i8; STRIP_VIEW] {
        cast::<_, [_; 2]>(self.thresholds.0)[0]
    }

    pub fn is_in_range(&self) -> bool {
        let fits = |row: [i8; STRIP_VIEW]| row.iter().all(|weight| STRIP_RANGE.contains(weight));
        let mut rows = self.stored_rows().zip(Window::rooms());
        rows.all(|((line, [along, across]), &has_room)| {
            line.iter().all(|it| LINE_RANGE.contains(it))
                && fits(across)
                && (fits(along) || !has_room)
        }) && self.stored_thresholds().iter().all(|&threshold| threshold >= 0)
    }

    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        Rows { places: &self.places, weights: &self.weights }
    }
}

/// A trunk's weights by window. As a value, its addresses stay in registers through a loop.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    places: &'a [u16; 1 << u16::BITS],
    weights: &'a [WindowWeights; Window::DISTINCT],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn of(self, window: usize) -> &'a WindowWeights {
        &self.weights[usize::from(self.places[window])]
    }

    #[inline(always)]
    pub fn prefetch(self, window: usize) {
        simd::prefetch(&self.of(window).features);
        simd::prefetch(&self.of(window).strips);
    }
}
