//! What one source says that a position is worth, and which of two such sayings stands.

use crate::engine::search::Score;
use crate::formats::db::{Bound, NO_MARK, Value};
use crate::game::{Outcome, Position};

/// The source of whatever this program's searches find.
pub const OWN: &str = concat!("Nacre ", env!("CARGO_PKG_VERSION"));
/// The source of what was typed in.
pub const PERSON: &str = "";

/// A win whose length is not known: above every estimate, and below every counted win.
const WON: i32 = 29_000;
/// From here up, a stored value counts the plies to the end.
const COUNTED: i32 = 29_500;

/// How the game ends, for the player who has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Win,
    Loss,
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// An engine and its version, a kind of file, or [`PERSON`].
    pub source: String,
    pub value: Value,
    /// By the rules, or by a proof that the plain referee has checked. A search proves nothing.
    pub proved: bool,
    /// The most that any move is worth which the book lacks, once the moves have been ranked.
    pub rest: Option<Score>,
}

impl Fate {
    /// For the player who moved into a position with this score.
    pub fn of(score: Score) -> Option<Self> {
        (score.value().abs() >= WON).then(|| if score.value() < 0 { Self::Win } else { Self::Loss })
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        }
    }

    /// Its letter in a `.db` file.
    const fn mark(self) -> i8 {
        self.name().as_bytes()[0] as i8
    }
}

impl Opinion {
    pub fn new(source: &str, value: Value) -> Self {
        Self { source: source.to_owned(), value, proved: false, rest: None }
    }

    /// What a search of Nacre's found.
    pub fn found(score: Score, depth: u32) -> Self {
        let mark = Fate::of(score).map_or(NO_MARK, Fate::mark);
        let depth = depth.min(Value::MAX_DEPTH as u32) as i16;
        Self::new(OWN, Value { mark, score: score.value() as i16, depth, bound: Bound::Exact })
    }

    pub fn proof(score: Score) -> Self {
        Self { proved: true, ..Self::found(score, 0) }
    }

    /// What the rules say of a finished game.
    pub fn of_ending(position: &Position) -> Option<Self> {
        let winner = position.outcome().map(Outcome::winner)?;
        let mut opinion = Self::proof(match winner {
            None => Score::DRAW,
            Some(winner) if winner == position.to_move() => Score::win_in(0),
            Some(_) => Score::loss_in(0),
        });
        if winner.is_none() {
            opinion.value.mark = Fate::Draw.mark();
        }
        Some(opinion)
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

    pub fn is_barred(&self) -> bool {
        self.mark() == Some('x')
    }

    pub fn is_forced(&self) -> bool {
        self.mark() == Some('!')
    }

    pub fn fate(&self) -> Option<Fate> {
        let is_marked = |fate: &Fate| self.mark().is_some_and(|mark| fate.name().starts_with(mark));
        let marked = [Fate::Win, Fate::Loss, Fate::Draw].into_iter().find(is_marked);
        marked.or_else(|| self.counted().and_then(Fate::of))
    }

    /// For the side to move. A mark overrules the value.
    pub fn score(&self) -> Option<Score> {
        let Value { score, bound, .. } = self.value;
        let Some(fate) = self.fate() else {
            let estimate = Score(i32::from(score).clamp(1 - WON, WON - 1));
            return (bound != Bound::None || score != 0).then_some(estimate);
        };
        let counted = self.counted().filter(|&score| Fate::of(score) == Some(fate));
        Some(counted.unwrap_or(match fate {
            Fate::Win => Score(-WON),
            Fate::Loss => Score(WON),
            Fate::Draw => Score::DRAW,
        }))
    }

    /// The depth, if this is an estimate of Nacre's.
    pub(super) fn own_depth(&self) -> Option<i16> {
        (self.source == OWN && self.fate().is_none()).then_some(self.value.depth)
    }

    /// The score, unless it is only a bound.
    pub fn exact_score(&self) -> Option<Score> {
        self.score().filter(|_| self.fate().is_some() || self.value.bound == Bound::Exact)
    }

    /// What a board shows on the move that leads here: `w5`, `l*`, `63%`, or nothing.
    pub fn tag(&self) -> String {
        match (self.fate(), self.mark(), self.exact_score()) {
            (Some(fate @ (Fate::Win | Fate::Loss)), _, Some(score)) => {
                let plies = (-score).seen_after(-1).mate().map(|plies| plies.abs().to_string());
                format!("{}{}", &fate.name()[..1], plies.as_deref().unwrap_or("*"))
            }
            (Some(_), ..) => "d".into(),
            (None, Some(_), _) => char::from(self.value.mark as u8).into(),
            (None, None, Some(score)) => {
                format!("{}%", ((100.0 * (-score).win_rate()) as u32).min(99))
            }
            (None, None, None) => String::new(),
        }
    }

    /// Takes in a later opinion from the same source.
    pub(super) fn revise(&mut self, mut new: Self) {
        let rest = new.rest.or(self.rest);
        if self.gives_way_to(&new) {
            std::mem::swap(self, &mut new);
        }
        self.rest = rest;
        // A mark has no depth, and may be a person's.
        if !self.proved && self.mark().is_none() && self.fate().is_none() {
            let mark = new.mark().map(|_| new.value.mark).or(new.fate().map(Fate::mark));
            self.value.mark = mark.unwrap_or(self.value.mark);
        }
    }

    fn gives_way_to(&self, new: &Self) -> bool {
        let firmness = |it: &Self| (it.value.depth, it.value.bound == Bound::Exact);
        if self.proved || new.proved {
            return !self.proved;
        }
        let forgets = (self.fate().is_some() && new.fate().is_none())
            || (self.score().is_some() && new.score().is_none());
        self.source != PERSON && !forgets && firmness(new) >= firmness(self)
    }

    /// Among different sources, the greatest is shown. Depth has no part in it: engines count
    /// differently. Imported analysis took its owner years, so it comes before Nacre's estimates.
    pub(super) fn standing(&self) -> [bool; 8] {
        [
            self.proved,
            self.source == PERSON,
            self.fate().is_some(),
            self.mark().is_some(),
            self.exact_score().is_some(),
            self.score().is_some(),
            !self.source.starts_with("Nacre "),
            self.source == OWN,
        ]
    }

    fn counted(&self) -> Option<Score> {
        let most = Score::win_in(0).value();
        let score = i32::from(self.value.score).clamp(-most, most);
        (score.abs() >= COUNTED).then_some(Score(score))
    }
}
