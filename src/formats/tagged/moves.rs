//! The moves of a tagged record. PlayOK's two columns are seats, not colours: a slot may be empty,
//! or hold the colour that its seat chose.

use crate::formats::error::FormatError;
use crate::formats::move_list::{self, Number};
use crate::formats::text;
use crate::game::{Color, Move, ParseError, Point};

/// No opening rule offers a choice of colour after more stones.
const OPENING_STONES: usize = 5;
/// Words that say how a game ended.
const ENDINGS: [&str; 6] = ["resign", "resigns", "resigned", "forfeit", "time", "timeout"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Move(Move),
    Empty,
    Choice(Color),
}

#[derive(Default)]
pub struct Body {
    slots: Vec<Slot>,
    numbers: Vec<Number>,
    pub score: Option<&'static str>,
    pub ending: Option<String>,
    in_comment: bool,
}

/// What the slots come to.
pub struct Played {
    pub moves: Vec<Move>,
    /// The fifth moves that were offered and not kept.
    pub offers: Vec<Point>,
    pub is_renju: bool,
    /// Whether the second seat ended with Black.
    pub seats_swapped: bool,
}

impl Body {
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.numbers.is_empty() && self.score.is_none()
    }

    pub fn has_choice(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Choice(_)))
    }

    /// Whether these moves are another game than those `before`.
    pub fn begins_game(&self, before: &Self) -> bool {
        let is_first = self.numbers.first().is_some_and(|it| it.value == 1 && !it.is_reply);
        !before.in_comment
            && ((is_first && !before.slots.is_empty())
                || (before.score.is_some() && !self.slots.is_empty()))
    }

    pub fn add(&mut self, line: &str) -> Result<(), ParseError> {
        let mut line = text::plain_line(line);
        line.retain(|letter| {
            let was_in_comment = self.in_comment;
            self.in_comment = letter == '{' || (was_in_comment && letter != '}');
            !was_in_comment && !self.in_comment
        });
        text::words(&line).try_for_each(|word| self.add_word(&word.to_lowercase()))
    }

    fn add_word(&mut self, word: &str) -> Result<(), ParseError> {
        let at = self.slots.len();
        if let Some(score) = move_list::score(word).or((word == "?").then_some("*")) {
            self.score = Some(score);
            return Ok(());
        }
        let bare = word.parse().ok().map(|value| (Number { value, is_reply: false, at }, ""));
        let numbered = Number::split(word, at).or(bare);
        self.numbers.extend(numbered.map(|(number, _)| number));
        let stones = || self.slots.iter().filter(|slot| matches!(slot, Slot::Move(_))).count();
        match numbered.map_or(word, |(_, rest)| rest) {
            "--" | "-" => self.slots.push(Slot::Empty),
            name @ ("black" | "white")
                if at < 4 * OPENING_STONES && (1..=OPENING_STONES).contains(&stones()) =>
            {
                self.slots.push(Slot::Choice(name.parse()?));
            }
            ending if ENDINGS.contains(&ending) => self.ending = Some(ending.to_owned()),
            list => {
                let moves = move_list::parse(list).map_err(|fault| fault.cause)?;
                self.slots.extend(moves.into_iter().map(Slot::Move));
            }
        }
        Ok(())
    }

    pub fn played(&mut self) -> Result<Played, FormatError> {
        if self.in_comment {
            return Err(FormatError::new("a comment's { is never closed"));
        }
        move_list::check_numbers(&self.numbers, self.slots.len()).map_err(FormatError::new)?;
        // Old renju records give the first three stones a line each.
        let is_renju =
            matches!(self.slots[..], [Slot::Move(_), Slot::Empty, Slot::Move(_), Slot::Empty, ..]);
        let offers = if is_renju { self.take_offers()? } else { Vec::new() };
        let (mut moves, mut seats_swapped, mut has_chosen) = (Vec::new(), false, false);
        for (seat, slot) in Color::BOTH.into_iter().cycle().zip(&self.slots) {
            match *slot {
                Slot::Empty => {}
                Slot::Choice(color) => (seats_swapped, has_chosen) = (color != seat, true),
                Slot::Move(played) => {
                    // Past the opening, a seat plays only its own colour.
                    if has_chosen || moves.len() >= OPENING_STONES {
                        seats_swapped = Color::BOTH[moves.len() % 2] != seat;
                    }
                    moves.push(played);
                }
            }
        }
        Ok(Played { moves, offers, is_renju, seats_swapped })
    }

    /// Two fifth moves are listed, then the one that was kept. That takes the first one's slot.
    fn take_offers(&mut self) -> Result<Vec<Point>, FormatError> {
        let stones = self.slots.iter().enumerate().filter_map(|(at, slot)| match slot {
            Slot::Move(played) => Some((at, played.point()?)),
            _ => None,
        });
        match stones.skip(4).take(3).collect::<Vec<_>>()[..] {
            [(first, one), (second, other), (third, kept)] if kept == one || kept == other => {
                self.slots[first] = Slot::Move(kept.into());
                (self.slots[second], self.slots[third]) = (Slot::Empty, Slot::Empty);
                Ok(vec![if kept == one { other } else { one }])
            }
            [(first, one), (second, other)] if first % 2 == second % 2 => {
                (self.slots[first], self.slots[second]) = (Slot::Empty, Slot::Empty);
                Ok(vec![one, other])
            }
            [(first, _), (second, _), (_, kept)] if first % 2 == second % 2 => {
                Err(FormatError::new(format!("{kept} is not one of the two fifth moves offered")))
            }
            _ => Ok(Vec::new()),
        }
    }
}
