//! The terms that evaluation and move scores add up, and where each one's weight is kept.

use crate::engine::board::{Board, Cell, Defences, Pattern, Threat};
use crate::game::{Color, Rule};

/// A score is this many times the log-odds of winning.
pub const SCORE_PER_LOG_ODDS: i32 = 200;
/// Hundreds of cells add up, so their worths are kept in finer steps than a score.
pub const WORTH_PER_SCORE: i32 = 8;
/// A move that scores this much more than another is e times as likely to be best.
pub const MOVE_SCORE_PER_LOG_ODDS: i32 = 64;

/// Which set of policy weights scores the moves: the mover is free, or must stop a threat. Quite
/// different moves are good in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolicyMode {
    Free,
    Defending,
}

impl PolicyMode {
    pub const BOTH: [Self; 2] = [Self::Free, Self::Defending];

    #[inline]
    pub fn facing(defences: Option<&Defences>) -> Self {
        if defences.is_some() { Self::Defending } else { Self::Free }
    }
}

/// One weight. Each colour has its own in renju; elsewhere they share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// A pattern on an empty cell, for its owner.
    Worth { combination: usize, on_move: bool },
    /// Which threats each side has in hand, for the mover: see [`initiative`].
    Initiative(usize),
    /// Playing on one's own pattern, or for the opponent, playing on the owner's.
    Move { combination: usize, by_owner: bool, mode: PolicyMode },
    /// Playing at some [`distance`] from the opponent's last move (`back` 0) or one's own (1).
    Nearness { distance: usize, back: usize, mode: PolicyMode },
}

pub const THREAT_KINDS: usize = 6;
pub const INITIATIVES: usize = 1 << (2 * THREAT_KINDS);
/// Moves are told apart up to this many columns or rows from a recent one.
pub const NEAR: i32 = 5;
pub const DISTANCES: usize = (NEAR * (NEAR + 3) / 2) as usize + 1;

impl Term {
    const INITIATIVE_START: usize = 2 * Pattern::COMBINATIONS;
    const MOVE_START: usize = Self::INITIATIVE_START + INITIATIVES;
    const NEARNESS_START: usize = Self::MOVE_START + 4 * Pattern::COMBINATIONS;
    const PER_COLOR: usize = Self::NEARNESS_START + 4 * DISTANCES;

    /// How many weights a rule has.
    pub fn count(rule: Rule) -> usize {
        Self::PER_COLOR * if rule.has_fouls(Color::Black) { 2 } else { 1 }
    }

    /// The weight that stands for one unit of log-odds.
    pub fn per_log_odds(self) -> i32 {
        match self {
            Self::Worth { .. } => SCORE_PER_LOG_ODDS * WORTH_PER_SCORE,
            Self::Initiative(_) => SCORE_PER_LOG_ODDS,
            Self::Move { .. } | Self::Nearness { .. } => MOVE_SCORE_PER_LOG_ODDS,
        }
    }

    /// The place of this term's weight. Weight files depend on it.
    pub fn index(self, rule: Rule, color: Color) -> usize {
        let start = if color == Color::White { Self::count(rule) - Self::PER_COLOR } else { 0 };
        start
            + match self {
                Self::Worth { combination, on_move } => 2 * combination + usize::from(on_move),
                Self::Initiative(held) => Self::INITIATIVE_START + held,
                Self::Move { combination, by_owner, mode } => {
                    Self::MOVE_START + 4 * combination + 2 * mode as usize + usize::from(by_owner)
                }
                Self::Nearness { distance, back, mode } => {
                    Self::NEARNESS_START + 4 * distance + 2 * mode as usize + back
                }
            }
    }

    /// Every weight of a rule, in the order of their places.
    pub fn all(rule: Rule) -> impl Iterator<Item = (Color, Self)> {
        let pairs = || PolicyMode::BOTH.into_iter().flat_map(|it| [(it, false), (it, true)]);
        let worths = (0..Pattern::COMBINATIONS).flat_map(|combination| {
            [false, true].map(|on_move| Self::Worth { combination, on_move })
        });
        let moves = (0..Pattern::COMBINATIONS).flat_map(move |combination| {
            pairs().map(move |(mode, by_owner)| Self::Move { combination, by_owner, mode })
        });
        let nearness = (0..DISTANCES).flat_map(move |distance| {
            pairs().map(move |(mode, own)| Self::Nearness { distance, back: own.into(), mode })
        });
        let terms =
            worths.chain((0..INITIATIVES).map(Self::Initiative)).chain(moves).chain(nearness);
        let colors = Color::BOTH.into_iter().take(Self::count(rule) / Self::PER_COLOR);
        colors.flat_map(move |color| terms.clone().map(move |term| (color, term)))
    }
}

/// A bit for each kind of threat that the mover could make, and above them the opponent's.
#[inline]
pub fn initiative(board: &Board) -> usize {
    let held = |color| {
        use Threat::*;
        let kinds: [bool; THREAT_KINDS] = [
            board.has(color, Three),
            board.has(color, DoubleThree),
            board.has(color, Four),
            board.has(color, FourPlus),
            board.has(color, FourThree),
            // A mover with an open four has won already, which leaves the bit free for Black's fouls.
            board.has(color, if color == board.to_move() { Foul } else { OpenFour }),
        ];
        kinds.iter().rev().fold(0, |bits, &held| bits << 1 | usize::from(held))
    };
    held(board.to_move()) | held(board.to_move().opponent()) << THREAT_KINDS
}

/// A number for the way between two cells, the same under every symmetry; 0 if they are far apart.
pub fn distance((right, up): (i32, i32)) -> usize {
    let (short, long) = (right.abs().min(up.abs()), right.abs().max(up.abs()));
    if long > NEAR { 0 } else { (long * (long + 1) / 2 + short) as usize }
}

/// The terms of a position's value, each with the colour whose weight it takes. Those of the
/// waiting side count against the mover. This is the plain twin of [`super::PatternEval::value`].
pub fn of_value(board: &Board) -> impl Iterator<Item = (Color, Term)> {
    let worths = board.empty_cells().iter().flat_map(move |cell| {
        Color::BOTH.map(|color| {
            let combination = board.pattern(color, cell).combination();
            (color, Term::Worth { combination, on_move: color == board.to_move() })
        })
    });
    let counts = |(_, term): &(Color, Term)| !matches!(term, Term::Worth { combination: 0, .. });
    worths.filter(counts).chain([(board.to_move(), Term::Initiative(initiative(board)))])
}

/// The terms of a move's score: the plain twin of [`super::PatternEval::move_scorer`].
pub fn of_move(board: &Board, cell: Cell, mode: PolicyMode) -> [(Color, Term); 4] {
    let mover = board.to_move();
    let on_pattern = |owner| {
        let combination = board.pattern(owner, cell).combination();
        (owner, Term::Move { combination, by_owner: owner == mover, mode })
    };
    let near = |back| {
        let distance = board.recent_move(back).map_or(0, |recent| distance(recent.way_to(cell)));
        (mover, Term::Nearness { distance, back, mode })
    };
    [on_pattern(mover), on_pattern(mover.opponent()), near(0), near(1)]
}
