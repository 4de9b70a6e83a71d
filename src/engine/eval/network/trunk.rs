//! The weights below the heads, which all the rules share.

use super::VIEW;
use super::strips::{STRIP_RANGE, STRIP_VIEW, StripRow, StripWeights};
use super::window::Window;
use crate::engine::simd::{self, Features, Strip};

/// A window's weights for a cell's own features.
pub type LineRow = [i8; VIEW];
/// Two rows must add up within a byte.
pub const LINE_RANGE: std::ops::RangeInclusive<i8> = -64..=63;

/// The trunk as it is stored. It has rows for each of [`Window::distinct`], as the owner of the
/// window's own stones sees it.
#[derive(Clone, PartialEq, Eq)]
pub struct TrunkRows {
    pub lines: Vec<LineRow>,
    pub strips: Vec<StripRow>,
    /// Not negative.
    pub thresholds: [i8; STRIP_VIEW],
}

impl TrunkRows {
    pub fn is_in_range(&self) -> bool {
        self.lines.as_flattened().iter().all(|weight| LINE_RANGE.contains(weight))
            && self.strips.as_flattened().as_flattened().iter().all(|it| STRIP_RANGE.contains(it))
            && self.thresholds.iter().all(|&threshold| threshold >= 0)
    }
}

/// All the weights of a window, for Black's view and then White's, in two neighbouring cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub struct WindowWeights {
    pub features: Features,
    pub strips: StripWeights,
}

/// The trunk, laid out for play.
#[derive(Clone)]
pub struct Trunk {
    /// By window, a place in `weights`. Mirror images share one, which halves what the cache holds.
    places: Box<[u16; 1 << u16::BITS]>,
    weights: Box<[WindowWeights; Window::DISTINCT]>,
    pub thresholds: Strip,
}

impl Trunk {
    pub fn new(rows: &TrunkRows) -> Self {
        let (views, mut places) = (Window::views(), vec![0; 1 << u16::BITS]);
        places.iter_mut().zip(views).for_each(|(place, [black, _])| *place = *black);
        let weights = |window: Window| {
            let views = views[usize::from(window.number())].map(usize::from);
            WindowWeights {
                features: Features(bytemuck::cast(views.map(|view| rows.lines[view]))),
                strips: StripWeights::new(views.map(|view| rows.strips[view])),
            }
        };
        let mut all = Vec::with_capacity(Window::DISTINCT);
        all.extend(Window::distinct().map(weights));
        Self {
            places: places.try_into().expect("it has that length"),
            weights: all.try_into().ok().expect("it has that length"),
            thresholds: Strip(bytemuck::cast([rows.thresholds; 2])),
        }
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
