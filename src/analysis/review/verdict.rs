use super::Continuation;
use crate::engine::Score;

/// The least win rate that each grade of error gives away.
pub(super) const INACCURACY: f64 = 0.10;
const MISTAKE: f64 = 0.20;
const BLUNDER: f64 = 0.30;
/// The win rate of a game that is as good as won.
pub(crate) const WINNING: f64 = 0.85;
/// The worth of a position whose likely moves all lose, while the rest are untried.
pub(super) const NEARLY_LOST: Score = Score(-1000);
/// The loss that follows from leaving an open three alone.
const OVERSIGHT: Score = Score::loss_in(4);
/// A win of more plies is too long for anybody to be expected to see it.
const LONGEST_PLAIN_WIN: i32 = 13;

/// How good a move was. An error that allows a forced win is one grade worse than its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No better move was found.
    Best,
    /// It gave away little or nothing that mattered.
    Good,
    /// It cost 10 points of win rate or more.
    Inaccuracy,
    /// It cost 20 points or more.
    Mistake,
    /// It cost 30 points or more.
    Blunder,
    /// It let a forced win go.
    MissedWin,
    /// It was forbidden.
    Foul,
}

impl Verdict {
    /// The verdicts that blame a move.
    const FAULTS: [Self; 5] =
        [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin, Self::Foul];

    /// Its name in lower case, such as `missed-win`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed-win",
            Self::Foul => "foul",
        }
    }

    /// Whether it is anything worse than [`Self::Good`].
    pub fn is_fault(self) -> bool {
        Self::FAULTS.contains(&self)
    }

    /// Judges a legal move. `wins_later`: the mover has a forced win at their next turn.
    pub(super) fn of(played: &Continuation, best: &Continuation, wins_later: bool) -> Self {
        if played.first() == best.first() {
            return Self::Best;
        }
        let rate = played.score.win_rate();
        match best.score.mate() {
            Some(1) => Self::MissedWin,
            Some(plies @ 2..) => {
                // The move may well win too, by a way that the search was too short to prove.
                let is_excused = rate >= WINNING && (wins_later || plies > LONGEST_PLAIN_WIN);
                if played.score.is_win() || is_excused { Self::Good } else { Self::MissedWin }
            }
            _ if played.score <= OVERSIGHT && best.score > NEARLY_LOST => Self::Blunder,
            _ if (-best.score).win_rate() >= WINNING => Self::Good,
            _ => Self::costing(best.score.win_rate() - rate, played.score.is_loss()),
        }
    }

    /// To allow a forced win is a grade worse than its cost alone would make it.
    fn costing(cost: f64, loses: bool) -> Self {
        let grade = [INACCURACY, MISTAKE, BLUNDER].into_iter().filter(|&at| cost >= at).count();
        match (grade, loses) {
            (0, _) => Self::Good,
            (1, false) => Self::Inaccuracy,
            (1, true) | (2, false) => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}
