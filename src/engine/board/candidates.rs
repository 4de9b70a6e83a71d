use super::{Board, CellSet};

/// How far from the stones moves are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Breadth {
    /// Two cells in any direction.
    Narrow,
    /// Two cells in any direction, and three along a line.
    #[default]
    Usual,
    /// Three cells in any direction, and four along a line.
    Wide,
    /// The whole board.
    Whole,
}

impl Board {
    /// The empty cells near a stone; if there are none, all the empty cells.
    pub fn candidates(&self, breadth: Breadth) -> CellSet {
        let mut near = match breadth {
            Breadth::Narrow => self.around_stones::<2, 2>(),
            Breadth::Usual => self.around_stones::<2, 3>(),
            Breadth::Wide => self.around_stones::<3, 4>(),
            Breadth::Whole => return self.empty.clone(),
        };
        near &= &self.empty;
        if near.is_empty() { self.empty.clone() } else { near }
    }

    /// Spreads the stones over a square of one radius, and along their lines to another. Done when
    /// asked for, in a few vector operations, since most nodes never ask.
    fn around_stones<const SQUARE: usize, const LINE: usize>(&self) -> CellSet {
        const MARGIN: usize = 4;
        let sideways = |row: u32, steps: usize| row << steps | row >> steps;
        let spread =
            |row: u32, radius| (0..=radius).fold(0, |all, steps| all | sideways(row, steps));
        let (mut stones, mut squares) = ([0; 32 + 2 * MARGIN], [0; 32 + 2 * MARGIN]);
        for row in 0..32 {
            stones[row + MARGIN] = self.in_play.rows[row] & !self.empty.rows[row];
            squares[row + MARGIN] = spread(stones[row + MARGIN], SQUARE);
        }
        let rows = std::array::from_fn(|row| {
            let row = row + MARGIN;
            let mut near = spread(stones[row], LINE);
            for steps in 1..=SQUARE {
                near |= squares[row - steps] | squares[row + steps];
            }
            for steps in SQUARE + 1..=LINE {
                let far = stones[row - steps] | stones[row + steps];
                near |= far | sideways(far, steps);
            }
            near
        });
        CellSet { rows }
    }
}
