//! Pooling of the strips' outputs, which is how the head learns what is near what.
//!
//! A total cannot tell one strong line from many weak ones, so there is max pooling too. An attack
//! goes on from a four to the lines that cross there, so the strips through the cells that make a
//! four are pooled by themselves.

use super::head::UNIT_ONE;
use super::shares::STRIP_ONE;
use super::strips::Strips;
use super::sums::{CHUNK, Outputs};
use crate::engine::board::Board;
use crate::engine::simd::{STRIP_FEATURES, Strip};
use crate::game::Color;

/// Over all the strips: the total, the total of what exceeds [`EXCESS`], and the maximum. Then over
/// the mover's fours and over the opponent's: the total and the maximum of each cell's four strips.
pub const POOLS: usize = 7;
/// What an output of 1.0 counts for as an input of the head, in each pool.
pub const POOL_SCALES: [f32; POOLS] = [0.125, 0.25, 1.0, 0.25, 0.5, 0.25, 0.5];
pub const EXCESS: u8 = 8;

/// It wraps, but no game comes near that.
pub type Pool = [i16; STRIP_FEATURES];

/// The pools as inputs of the head, with the mover's view first in each. `empty` is the first pool
/// of the empty board, which is left out so that the board's size does not matter.
#[inline(always)]
pub fn inputs(board: &Board, strips: &Strips, outputs: Outputs<'_>, empty: &Pool) -> [Pool; POOLS] {
    let [mut total, excess, most] = of_strips(strips, outputs);
    for (total, &empty) in total.iter_mut().zip(empty) {
        *total = total.wrapping_sub(empty);
    }
    let mover = board.to_move();
    let [own_total, own_most] = of_fours(board, mover, strips, outputs);
    let [enemy_total, enemy_most] = of_fours(board, mover.opponent(), strips, outputs);
    let mut pools = [total, excess, most, own_total, own_most, enemy_total, enemy_most];
    for (pool, scale) in pools.iter_mut().zip(POOL_SCALES) {
        let views: [[i16; STRIP_FEATURES / 2]; 2] = bytemuck::cast(*pool);
        *pool = bytemuck::cast([views[mover as usize], views[mover.opponent() as usize]]);
        for lane in pool {
            *lane = lane.wrapping_mul((scale * (UNIT_ONE / STRIP_ONE) as f32) as i16);
        }
    }
    pools
}

/// The first three pools.
#[inline(always)]
pub fn of_strips(strips: &Strips, outputs: Outputs<'_>) -> [Pool; 3] {
    let chunks =
        &outputs.sums.as_chunks().0.as_chunks::<CHUNK>().0[..strips.count().div_ceil(CHUNK)];
    let (mut total, mut excess, mut most) = ([0; _], [0; _], Strip::default());
    for chunk in chunks {
        let (mut some_total, mut some_excess) = (Strip::default(), Strip::default());
        for &sum in chunk {
            let output = outputs.of(Strip(sum));
            some_total = some_total + output;
            some_excess = some_excess + output.zip(Strip([EXCESS; _]), u8::saturating_sub);
            most = most.zip(output, u8::max);
        }
        (total, excess) = (plus(total, some_total), plus(excess, some_excess));
    }
    [total, excess, plus([0; _], most)]
}

#[inline(always)]
fn of_fours(board: &Board, color: Color, strips: &Strips, outputs: Outputs<'_>) -> [Pool; 2] {
    let (mut total, mut most) = ([0; _], Strip::default());
    for cell in board.fours(color).iter() {
        let crossing = outputs.crossing(&strips.live(board, cell));
        (total, most) = (plus(total, crossing), most.zip(crossing, u8::max));
    }
    [total, plus([0; _], most)]
}

#[inline(always)]
fn plus(mut pool: Pool, bytes: Strip) -> Pool {
    for (lane, sum) in pool.iter_mut().enumerate() {
        *sum = sum.wrapping_add(bytes.0[lane].into());
    }
    pool
}
