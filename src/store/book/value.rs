//! What one source says that a position is worth, and which of two values is kept or shown.

use crate::engine::Score;
use crate::formats::db::{Bound, NO_MARK, Value};
use crate::game::{Outcome, Position};

/// The source of whatever this program's searches find.
pub const OWN: &str = concat!("Nacre ", env!("CARGO_PKG_VERSION"));
/// The source of what was typed in.
pub const PERSON: &str = "";

/// A win whose length is not known: above every estimate, and below every counted win.
const WON: i32 = 29_000;
/// A stored win of unknown length, as Rapfi writes it. Any greater score counts plies to the end.
const UNCOUNTED: i32 = 29_500;

/// How the game ends, for the player who has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveResult {
    /// That player wins.
    Win,
    /// That player loses.
    Loss,
    /// Neither player wins.
    Draw,
}

/// What one source says that a position is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredValue {
    /// An engine and its version, or the name given to a file. It is empty for a person.
    pub source: String,
    /// The numbers, as a `.db` file has them. [`Self::score`] and [`Self::result`] read them.
    pub value: Value,
    /// By the rules, or by a proof that the plain referee has checked. A search proves nothing.
    pub proved: bool,
    /// The most that any move outside the book is worth, once the moves have been ranked.
    pub(super) rest: Option<Score>,
    /// The size of the longest search that has scored the position, or 0 if that is not known.
    pub(super) nodes: u64,
}

impl MoveResult {
    /// For the player who moved into a position with this score.
    pub(super) fn of(score: Score) -> Option<Self> {
        (score.value().abs() >= WON).then(|| if score.value() < 0 { Self::Win } else { Self::Loss })
    }

    /// `win`, `loss` or `draw`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        }
    }

    /// Its letter in a `.db` file.
    pub(super) const fn mark(self) -> i8 {
        self.name().as_bytes()[0] as i8
    }
}

impl StoredValue {
    pub(super) fn new(source: &str, value: Value) -> Self {
        Self { source: source.to_owned(), value, proved: false, rest: None, nodes: 0 }
    }

    /// What a search of Nacre's found.
    pub(super) fn found(score: Score, depth: u32, nodes: u64) -> Self {
        let mark = MoveResult::of(score).map_or(NO_MARK, MoveResult::mark);
        let depth = depth.min(Value::MAX_DEPTH as u32) as i16;
        let value = Value { mark, score: score.value() as i16, depth, bound: Bound::Exact };
        Self { nodes, ..Self::new(OWN, value) }
    }

    pub(super) fn proof(score: Score) -> Self {
        Self { proved: true, ..Self::found(score, 0, 0) }
    }

    /// What the rules say of a finished game.
    pub(super) fn of_ending(position: &Position) -> Option<Self> {
        let winner = position.outcome().map(Outcome::winner)?;
        let mut ending = Self::proof(match winner {
            None => Score::DRAW,
            Some(winner) if winner == position.to_move() => Score::win_in(0),
            Some(_) => Score::loss_in(0),
        });
        if winner.is_none() {
            ending.value.mark = MoveResult::Draw.mark();
        }
        Some(ending)
    }

    /// Whether this or another version of Nacre found it.
    pub(super) fn is_by_nacre(&self) -> bool {
        let version = self.source.strip_prefix("Nacre ");
        version.is_some_and(|it| it.starts_with(|first: char| first.is_ascii_digit()))
    }

    /// The source, as people read it.
    pub fn author(&self) -> &str {
        if self.source == PERSON { "a person" } else { &self.source }
    }

    /// The mark as a letter in lower case, if there is one.
    pub fn mark(&self) -> Option<char> {
        let letter = u8::try_from(self.value.mark).ok().filter(u8::is_ascii_graphic)?;
        Some(letter.to_ascii_lowercase().into())
    }

    /// The forced result, by the mark or by an exact score. A score that is a bound decides nothing.
    pub fn result(&self) -> Option<MoveResult> {
        let Value { score, bound, .. } = self.value;
        let is_marked = |it: &MoveResult| self.mark().is_some_and(|mark| mark as i8 == it.mark());
        let marked =
            [MoveResult::Win, MoveResult::Loss, MoveResult::Draw].into_iter().find(is_marked);
        let is_decided = bound == Bound::Exact && i32::from(score).abs() >= UNCOUNTED;
        marked.or_else(|| MoveResult::of(Score(score.into())).filter(|_| is_decided))
    }

    /// The score for the side to move, which may be only a bound. A mark overrules the number.
    pub fn score(&self) -> Option<Score> {
        let (score, bound) = (i32::from(self.value.score), self.value.bound);
        let Some(result) = self.result() else {
            let is_blank = bound == Bound::None && score == 0;
            let is_estimate = bound == Bound::Exact || score.abs() < WON;
            return (is_estimate && !is_blank).then(|| Score(score.clamp(1 - WON, WON - 1)));
        };
        let most = Score::win_in(0).value();
        let counted = Score(score.clamp(-most, most));
        Some(match result {
            _ if score.abs() > UNCOUNTED && MoveResult::of(counted) == Some(result) => counted,
            MoveResult::Win => Score(-WON),
            MoveResult::Loss => Score(WON),
            MoveResult::Draw => Score::DRAW,
        })
    }

    /// The score, unless it is only a bound.
    pub fn exact_score(&self) -> Option<Score> {
        self.score().filter(|_| self.result().is_some() || self.value.bound == Bound::Exact)
    }

    /// What a board shows on the move that leads here: `w5`, `l*`, `63%`, or nothing.
    pub fn tag(&self) -> String {
        match (self.result(), self.mark(), self.exact_score()) {
            (Some(result @ (MoveResult::Win | MoveResult::Loss)), _, Some(score)) => {
                let plies = (-score).seen_after(-1).mate().map(|plies| plies.abs().to_string());
                format!("{}{}", &result.name()[..1], plies.as_deref().unwrap_or("*"))
            }
            (Some(_), ..) => "d".into(),
            (None, Some(_), _) => char::from(self.value.mark as u8).into(),
            (None, None, Some(score)) => {
                format!("{}%", ((100.0 * (-score).win_rate()) as u32).min(99))
            }
            (None, None, None) => String::new(),
        }
    }

    /// The depth, if this is an engine's estimate.
    pub(super) fn estimate_depth(&self) -> Option<i16> {
        let is_estimate = self.result().is_none() && self.score().is_some();
        (is_estimate && self.source != PERSON).then_some(self.value.depth)
    }

    /// Removes the mark, and with it any result. A mate score stays, but is no longer exact.
    pub(super) fn clear_mark(&mut self) {
        self.value.mark = NO_MARK;
        if i32::from(self.value.score).abs() >= WON {
            self.value.bound = Bound::None;
        }
    }

    /// Takes in a later value from the same source.
    pub(super) fn revise(&mut self, mut other: Self) {
        let rest = other.rest.or(self.rest);
        if self.is_replaced_by(&other) {
            std::mem::swap(self, &mut other);
            self.nodes = self.nodes.max(other.nodes);
        }
        self.rest = rest;
        // A mark has no depth, and may be a person's.
        if !self.proved && self.mark().is_none() && self.result().is_none() {
            let mark = other.mark().map(|_| other.value.mark);
            self.value.mark =
                mark.or(other.result().map(MoveResult::mark)).unwrap_or(self.value.mark);
        }
    }

    fn is_replaced_by(&self, new: &Self) -> bool {
        if self.proved || new.proved {
            return !self.proved;
        }
        let strength =
            |it: &Self| (it.score().is_some(), it.value.depth, it.value.bound == Bound::Exact);
        let loses_result = self.result().is_some() && new.result().is_none();
        self.source != PERSON && !loses_result && strength(new) >= strength(self)
    }

    /// Among different sources, the greatest is shown. Nacre's own wins a tie, since the other may
    /// be its older export.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let has_score = self.score().is_some();
        (
            self.proved,
            self.source == PERSON && has_score,
            self.result().is_some(),
            self.exact_score().is_some(),
            has_score,
            self.value.depth,
            self.source == OWN,
        )
    }
}
