//! A VCF that has been found, move by move.

use crate::engine::board::Cell;

/// One four of a plan. After it come the plans for each of its blocks, in the board's order; only
/// in caro is there more than one. A plan that is a five at once has no steps.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub four: Cell,
    /// How many steps the plan that begins here has.
    pub len: u32,
    /// How many of them its longest line has.
    pub fours: u16,
}

/// Splits off the first of several plans.
pub fn next_plan<'a>(plans: &mut &'a [Step]) -> &'a [Step] {
    plans.split_off(..plans[0].len as usize).expect("a plan is whole")
}
