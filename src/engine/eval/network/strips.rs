//! Strip pooling, which is how cells meet. A strip is a whole row, column or diagonal of the board.
//!
//! An attack goes on when one stone makes a threat and also builds on another line, where a second
//! stone can do the same. So each cell gives each of its four strips a share, made from its window
//! along that strip and its three windows across it. A strip adds up its cells' shares, and what
//! passes a threshold is its output. The outputs' pools go to the head, and a move's score takes
//! in the outputs of its own four strips.

use crate::engine::board::{ByCell, Cell};
use crate::engine::simd::{STRIP_FEATURES, Strip};
use crate::game::Size;

/// Features of one colour's view.
pub const STRIP_VIEW: usize = STRIP_FEATURES / 2;
/// A weight, a share or an output of 1.0.
pub const STRIP_ONE: i32 = 16;
/// Four weights must add up within a byte.
pub const STRIP_RANGE: std::ops::RangeInclusive<i8> = -32..=31;
/// A sum is a byte, and wraps only if 18 cells of a strip give all that they can.
pub const MOST_SHARE: i8 = 15;
/// A move's four outputs must add up within a signed byte.
pub const MOST_OUTPUT: u8 = 31;

/// A window's weights for one view: for the strip that it lies along, and for the other three.
pub type StripRow = [[i8; STRIP_VIEW]; 2];

/// The same for both views, laid out for play.
#[derive(Clone, Copy, Default)]
pub struct StripWeights {
    /// Less `across`, so that the sum of all four of those can be shared.
    along: Strip,
    across: Strip,
}

impl StripWeights {
    pub fn new(views: [StripRow; 2]) -> Self {
        let [along, across] = [0, 1].map(|part| Strip(bytemuck::cast(views.map(|it| it[part]))));
        Self { along: along.zip(across, u8::wrapping_sub), across }
    }
}

/// Only the places of the board's own strips are in use.
pub type ByStrip = [Strip; Strips::MOST];

/// The strips of one size of board.
pub struct Strips {
    /// In the order of a cell's windows.
    through: ByCell<[u8; 4]>,
    count: usize,
}

impl Strips {
    /// A few more than the largest board has.
    pub const MOST: usize = 1 << u8::BITS;

    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width(), size.height());
        let (diagonals, mut through) = (width + height - 1, ByCell::default());
        for point in size.points() {
            let (x, y) = (point.column(), point.row());
            let (rising, falling) = (x - y + height - 1, x + y);
            let places = [y, height + x, height + width + rising, 2 * diagonals + 1 + falling];
            through[Cell::of(point)] = places.map(|place| place as u8);
        }
        Self { through, count: 3 * diagonals as usize + 1 }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn through(&self, cell: Cell) -> [usize; 4] {
        let [a, b, c, d] = self.through[cell];
        [a.into(), b.into(), c.into(), d.into()]
    }

    /// The sum of the outputs of the four strips through a cell.
    #[inline(always)]
    pub fn crossing(&self, cell: Cell, outputs: &ByStrip) -> Strip {
        let [a, b, c, d] = self.through(cell);
        (outputs[a] + outputs[b]) + (outputs[c] + outputs[d])
    }
}

/// What a cell with these four windows gives to each of its strips.
#[inline(always)]
pub fn shares([a, b, c, d]: [&StripWeights; 4]) -> [Strip; 4] {
    let across = (a.across + b.across) + (c.across + d.across);
    let clip = |sum: u8, _| sum.cast_signed().clamp(0, MOST_SHARE).cast_unsigned();
    let share = |it: &StripWeights| (across + it.along).zip(across, clip);
    [share(a), share(b), share(c), share(d)]
}

#[inline(always)]
pub fn output(sum: Strip, thresholds: Strip) -> Strip {
    sum.zip(thresholds, |sum, threshold| sum.saturating_sub(threshold).min(MOST_OUTPUT))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::referee::LINES;

    #[test]
    fn two_cells_share_a_strip_just_if_they_lie_on_one_line() {
        for (width, height) in [(5, 5), (15, 15), (7, 26), (26, 26)] {
            let size = Size::new(width, height).unwrap();
            let strips = Strips::new(size);
            let mut owners = vec![None; strips.count()];
            for point in size.points() {
                for ((right, up), strip) in LINES.into_iter().zip(strips.through(Cell::of(point))) {
                    let line = (right, up, point.column() * up - point.row() * right);
                    assert_eq!(*owners[strip].get_or_insert(line), line, "{size} {point}");
                }
            }
            assert!(owners.iter().all(Option::is_some), "{size}");
        }
    }
}
