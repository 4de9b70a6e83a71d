//! The pools of the strips' outputs in floats, forwards and backwards: the plain twin of
//! `eval::network::pools`. The first pool is left to the trunk, which keeps it up to date.

use super::row::Row;
use super::trunk::Trunk;
use crate::engine::board::Board;
use crate::engine::eval::network::pools::{EXCESS, POOLS};
use crate::engine::eval::network::shares::STRIP_ONE;

const BAR: f32 = EXCESS as f32 / STRIP_ONE as f32;

/// Black's view comes before White's in each.
pub type Pools = [Row; POOLS];

#[inline(always)]
pub fn forward(trunk: &Trunk<'_>, board: &Board) -> Pools {
    let (mut excess, mut most) = (Row::ZERO, Row::ZERO);
    for strip in 0..trunk.strips.count() {
        let output = trunk.output(strip);
        excess += output.map(|lane| lane - BAR).max(Row::ZERO);
        most = most.max(output);
    }
    let mut pools = Pools::default();
    pools[..3].copy_from_slice(&[trunk.totals[2], excess, most]);
    let sides = [board.to_move(), board.to_move().opponent()];
    for ([total, most], color) in pools[3..].as_chunks_mut().0.iter_mut().zip(sides) {
        for cell in board.fours(color).iter() {
            let crossing = trunk.crossing(board, cell);
            (*total, *most) = (*total + crossing, most.max(crossing));
        }
    }
    pools
}

#[inline(always)]
pub fn backward(trunk: &mut Trunk<'_>, board: &Board, pools: &Pools, gradients: &Pools) {
    trunk.running[2] += gradients[0];
    let mut most = (pools[2], gradients[2]);
    for strip in 0..trunk.strips.count() {
        let output = trunk.output(strip);
        let excess = gradients[1].through(output.map(|lane| lane - BAR), f32::MAX);
        trunk.add_strip_gradient(strip, excess + claim(&mut most, output));
    }
    for (total, color) in [(3, board.to_move()), (5, board.to_move().opponent())] {
        let mut most = (pools[total + 1], gradients[total + 1]);
        for cell in board.fours(color).iter() {
            let gradient = gradients[total] + claim(&mut most, trunk.crossing(board, cell));
            trunk.add_crossing_gradient(board, cell, gradient);
        }
    }
}

/// The gradient of a maximum goes to the first row that reaches it.
#[inline(always)]
fn claim((most, gradient): &mut (Row, Row), row: Row) -> Row {
    let claimed = (row - *most).zip(*gradient, |lead, it| if lead >= 0.0 { it } else { 0.0 });
    *gradient -= claimed;
    claimed
}
