//! The turns that leave the opponent no choice but to block with every stone.

use smallvec::SmallVec;

use super::board::{Board, CLASSES, Hand, Play, Values, class};
use super::ranking::{self, Ranked};
use super::threats::{Gap, Threats, least_stones};
use super::windows::Cell;
use crate::rules::sister::Color;

/// What a stone brings towards the next attack, in a window that lacks one, two or three stones of
/// being a threat. The threat that it makes is blocked at once, and brings nothing.
const SUPPLY: [i32; 3] = [0, 4, 1];
/// The rank of a turn that makes more threats than the opponent can block.
pub const WINNING: i32 = 1 << 20;
/// A stone that forces by itself is tried with this many partners.
const PARTNERS: usize = 4;

/// Each cell where one stone makes a threat, with that threat, in the order of the cells.
pub struct Singles(SmallVec<[(Cell, Gap); 64]>);

impl Singles {
    pub fn of(board: &Board, color: Color) -> Self {
        let mut singles = SmallVec::new();
        board.each_window(class(color, least_stones(board.game()) - 1), |empties| {
            let cells: SmallVec<[Cell; 3]> = empties.collect();
            for &stone in &cells {
                singles.push((stone, Gap::of(cells.iter().copied().filter(|&cell| cell != stone))));
            }
        });
        singles.sort_unstable();
        singles.dedup();
        Self(singles)
    }

    /// Each cell with all the threats that it makes.
    pub fn groups(&self) -> impl Iterator<Item = (Cell, &[(Cell, Gap)])> {
        self.0.chunk_by(|one, other| one.0 == other.0).map(|group| (group[0].0, group))
    }

    fn gaps(&self, stone: Cell) -> impl Iterator<Item = Gap> {
        let start = self.0.partition_point(|&(cell, _)| cell < stone);
        self.0[start..].iter().take_while(move |(cell, _)| *cell == stone).map(|&(_, gap)| gap)
    }

    fn need(&self, stone: Cell) -> usize {
        Threats(self.gaps(stone).collect()).need()
    }
}

pub fn supply(board: &Board, color: Color) -> Values {
    let mut values = [0; CLASSES];
    for (lack, value) in (1..).zip(SUPPLY) {
        values[class(color, least_stones(board.game()) - lack)] = value;
    }
    values
}

/// The attacks that also block the opponent's threats, likeliest first. A red stone may spoil its
/// own attack, so whoever plays one counts the threats again.
pub fn attacks(board: &Board, mover: Color, against: &Threats) -> Ranked<Play> {
    let singles = Singles::of(board, mover);
    let blockers = board.hand(board.game().after(mover)).stones();
    let supply = supply(board, mover);
    let mut attacks = Ranked::new();
    let mut offer = |play: Play, need: usize| {
        if need >= blockers {
            let worth: i32 = play.cells().map(|cell| board.worth(cell, &supply)).sum();
            attacks.push((if need > blockers { WINNING } else { worth }, play));
        }
    };
    match board.hand(mover) {
        Hand::Pair => offer_pairs(board, mover, against, &singles, offer),
        Hand::Red { optional: false } => {}
        hand => {
            for (stone, _) in singles.groups() {
                match against.first_open(stone) {
                    None => offer(Play::one(stone), singles.need(stone)),
                    // The red stone passes to the opponent, who may then block one threat more.
                    Some(Gap([red, _])) if hand != Hand::One && against.yield_to(stone, red) => {
                        offer(Play::with_red(stone, red), singles.need(stone).min(blockers));
                    }
                    Some(_) => {}
                }
            }
        }
    }
    ranking::sort(&mut attacks);
    attacks
}

fn offer_pairs(
    board: &Board,
    mover: Color,
    against: &Threats,
    singles: &Singles,
    mut offer: impl FnMut(Play, usize),
) {
    let doubles = doubles(board, mover, against);
    let mut consider = |one: Cell, other: Cell, joint: &[(Play, Gap)]| {
        if one == other || !against.yield_to(one, other) {
            return;
        }
        let mut threats = Threats(joint.iter().map(|&(_, gap)| gap).collect());
        for (stone, partner) in [(one, other), (other, one)] {
            let left = |gap: Gap| Gap::of(gap.cells().filter(|&cell| cell != partner));
            threats.0.extend(singles.gaps(stone).map(left));
        }
        if threats.0.len() > 1 {
            offer(Play::pair(one, other), threats.need());
        }
    };
    for joint in doubles.chunk_by(|one, other| one.0 == other.0) {
        let Play { stone, second } = joint[0].0;
        consider(stone, second.unwrap_or(stone), joint);
    }
    let mut partners = None;
    for (index, (stone, _)) in singles.groups().enumerate() {
        singles.groups().take(index).for_each(|(other, _)| consider(stone, other, &[]));
        if singles.need(stone) < 2 {
            continue;
        }
        match against.first_open(stone) {
            Some(gap) => gap.cells().for_each(|block| consider(stone, block, &[])),
            None => {
                let partners = partners.get_or_insert_with(|| best_partners(board, mover));
                partners.iter().for_each(|&(_, other)| consider(stone, other, &[]));
            }
        }
    }
}

/// Each pair that makes a threat of a window with neither stone to spare, with that threat.
fn doubles(board: &Board, mover: Color, against: &Threats) -> SmallVec<[(Play, Gap); 256]> {
    const SPLITS: [[usize; 4]; 6] =
        [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];
    let mut doubles = SmallVec::new();
    board.each_window(class(mover, least_stones(board.game()) - 2), |mut empties| {
        let cells: [Cell; 4] = std::array::from_fn(|_| empties.next().unwrap_or_default());
        for [one, other, gap @ ..] in SPLITS.map(|split| split.map(|place| cells[place])) {
            if against.yield_to(one, other) {
                doubles.push((Play::pair(one, other), Gap(gap)));
            }
        }
    });
    doubles.sort_unstable_by_key(|&(play, _)| play);
    doubles
}

/// The cells that do most for later attacks.
fn best_partners(board: &Board, mover: Color) -> Ranked<Cell> {
    let supply = supply(board, mover);
    let mut cells = SmallVec::<[Cell; 128]>::new();
    board
        .each_window(class(mover, least_stones(board.game()) - 2), |empties| cells.extend(empties));
    cells.sort_unstable();
    cells.dedup();
    let mut partners = cells.into_iter().map(|cell| (board.worth(cell, &supply), cell)).collect();
    ranking::sort(&mut partners);
    partners.truncate(PARTNERS);
    partners
}
