//! The turns that leave the opponent no choice but to block with every stone.

use std::ops::Range;

use smallvec::SmallVec;

use super::board::{Board, CLASSES, Hand, Play, Values, class};
use super::ranking::{Best, Ranked, Ranker};
use super::threats::{Gap, Threats, least_stones};
use super::windows::Cell;
use crate::game::sister::Color;

/// What a stone brings towards the next attack, in a window that lacks two or three stones of being
/// a threat. A threat that it makes is blocked at once, and brings nothing.
const SUPPLY: [i32; 2] = [4, 1];
/// The rank of a turn that makes more threats than the opponent can block.
pub const WINNING: i32 = 1 << 20;
/// A stone that forces by itself is tried with this many partners.
const PARTNERS: usize = 4;

pub fn supply(board: &Board, color: Color) -> Values {
    let mut values = [0; CLASSES];
    for (lack, value) in (2..).zip(SUPPLY) {
        values[class(color, least_stones(board.game()) - lack)] = value;
    }
    values
}

/// Each cell where one stone makes a threat, with that threat, in the order of the cells.
pub struct Singles(SmallVec<[(Cell, Gap); 32]>);

impl Singles {
    pub fn of(board: &Board, color: Color) -> Self {
        let mut singles = SmallVec::new();
        board.each_window(class(color, least_stones(board.game()) - 1), |empties| {
            for stone in empties.clone() {
                singles.push((stone, Gap::of(empties.clone().filter(|&cell| cell != stone))));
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
}

fn need(group: &[(Cell, Gap)]) -> usize {
    if group.len() == 1 { 1 } else { Threats(group.iter().map(|&(_, gap)| gap).collect()).need() }
}

/// A cell where one stone makes threats.
#[derive(Clone, Default)]
struct ThreatCell {
    cell: Cell,
    /// Its threats among the [`Singles`].
    gaps: Range<usize>,
    need: usize,
    /// A bit for the cell and for each of its gaps' cells. Those that share no bit do not meet.
    span: u128,
}

/// Lists attacks, with buffers that last from one node to the next.
#[derive(Default)]
pub struct Attacks {
    ranker: Ranker,
    threat_cells: Vec<ThreatCell>,
    /// Each pair that makes a threat with neither stone to spare, with that threat.
    doubles: Vec<(u64, Gap)>,
}

impl Attacks {
    /// The likeliest attacks that also block the opponent's threats. A red stone may spoil its own
    /// attack, so whoever plays one counts the threats again.
    pub fn best(
        &mut self,
        board: &Board,
        mover: Color,
        against: &Threats,
        count: usize,
    ) -> Ranked<Play> {
        let singles = Singles::of(board, mover);
        let hand = board.hand(mover);
        let mut best = Best::new(count);
        if hand == Hand::Pair {
            self.offer_pairs(board, mover, against, &singles, &mut best);
        } else if hand != (Hand::Red { optional: false }) {
            let blockers = board.hand(board.game().after(mover)).stones();
            let supply = supply(board, mover);
            for (stone, group) in singles.groups() {
                let need = need(group);
                let worth = || board.worth(stone, &supply);
                match against.first_open(stone) {
                    _ if need < blockers => {}
                    None => best
                        .offer(if need > blockers { WINNING } else { worth() }, Play::one(stone)),
                    Some(Gap([red, _])) if hand != Hand::One && against.yield_to(stone, red) => {
                        best.offer(worth(), Play::with_red(stone, red));
                    }
                    Some(_) => {}
                }
            }
        }
        best.ranked
    }

    fn offer_pairs(
        &mut self,
        board: &Board,
        mover: Color,
        against: &Threats,
        singles: &Singles,
        best: &mut Best<Play>,
    ) {
        self.find_threat_cells(singles);
        self.find_doubles(board, mover, against);
        let Self { ranker, threat_cells, doubles } = self;
        ranker.weigh(board, &supply(board, mover));
        let threat_cell =
            |cell| match threat_cells.binary_search_by_key(&cell, |threat_cell| threat_cell.cell) {
                Ok(index) => threat_cells[index].clone(),
                Err(_) => ThreatCell { cell, span: bit(cell), ..ThreatCell::default() },
            };
        let mut offer = |one: &ThreatCell, other: &ThreatCell, joint: &[(u64, Gap)]| {
            let need = if joint.is_empty() && one.span & other.span == 0 {
                one.need + other.need
            } else {
                joint_need(singles, one, other, joint)
            };
            let spent = 2 * SUPPLY[0] * joint.len() as i32;
            let worth = ranker.worth(one.cell) + ranker.worth(other.cell) - spent;
            if need > 1 {
                best.offer(
                    if need > 2 { WINNING } else { worth },
                    Play::pair(one.cell, other.cell),
                );
            }
        };
        let any_threat_cell =
            threat_cells.iter().fold(0, |bits, threat_cell| bits | bit(threat_cell.cell));
        for joint in doubles.chunk_by(|one, other| one.0 == other.0) {
            let (one, other) = (Cell((joint[0].0 >> 32) as u32), Cell(joint[0].0 as u32));
            if joint.len() > 1 || any_threat_cell & (bit(one) | bit(other)) != 0 {
                offer(&threat_cell(one), &threat_cell(other), joint);
            }
        }
        let mut partners = None;
        for (index, one) in threat_cells.iter().enumerate() {
            let open = against.first_open(one.cell);
            let mut try_with = |other: &ThreatCell| {
                let pair = pair_key(one.cell, other.cell);
                if one.cell != other.cell
                    && against.yield_to(one.cell, other.cell)
                    && (one.span & other.span == 0
                        || doubles.binary_search_by_key(&pair, |double| double.0).is_err())
                {
                    offer(one, other, &[]);
                }
            };
            threat_cells[..index].iter().for_each(&mut try_with);
            match open {
                _ if one.need < 2 => {}
                Some(gap) => gap.cells().for_each(|block| try_with(&threat_cell(block))),
                None => {
                    let partners = partners.get_or_insert_with(|| ranker.best(board, PARTNERS));
                    partners.iter().for_each(|&(_, other)| try_with(&threat_cell(other)));
                }
            }
        }
    }

    fn find_threat_cells(&mut self, singles: &Singles) {
        self.threat_cells.clear();
        let mut start = 0;
        for (cell, group) in singles.groups() {
            let span =
                group.iter().fold(bit(cell), |span, (_, gap)| span | bit(gap.0[0]) | bit(gap.0[1]));
            self.threat_cells.push(ThreatCell {
                cell,
                gaps: start..start + group.len(),
                need: need(group),
                span,
            });
            start += group.len();
        }
    }

    fn find_doubles(&mut self, board: &Board, mover: Color, against: &Threats) {
        self.doubles.clear();
        board.each_window(class(mover, least_stones(board.game()) - 2), |mut empties| {
            let [a, b, c, d] = std::array::from_fn(|_| empties.next().unwrap_or_default());
            for (one, other) in [([a, b], [c, d]), ([a, c], [b, d]), ([a, d], [b, c])] {
                for (pair, gap) in [(one, other), (other, one)] {
                    if against.yield_to(pair[0], pair[1]) {
                        self.doubles.push((pair_key(pair[0], pair[1]), Gap(gap)));
                    }
                }
            }
        });
        self.doubles.sort_unstable_by_key(|double| double.0);
    }
}

/// The stones that it takes to block two that may share a window or a gap.
fn joint_need(
    singles: &Singles,
    one: &ThreatCell,
    other: &ThreatCell,
    joint: &[(u64, Gap)],
) -> usize {
    let mut threats = Threats::default();
    joint.iter().for_each(|&(_, gap)| threats.0.push(gap));
    for (threat_cell, partner) in [(one, other.cell), (other, one.cell)] {
        for (_, gap) in &singles.0[threat_cell.gaps.clone()] {
            threats.0.push(gap.without(partner));
        }
    }
    threats.need()
}

fn pair_key(one: Cell, other: Cell) -> u64 {
    u64::from(one.min(other).0) << 32 | u64::from(one.max(other).0)
}

fn bit(cell: Cell) -> u128 {
    1 << (cell.0 % u128::BITS)
}
