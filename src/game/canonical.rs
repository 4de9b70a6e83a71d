use once_cell::sync::Lazy;

use super::Symmetry;
use crate::game::{Move, ParseError, Point, Position, Size};

/// One of renju's 26 named openings.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CanonicalOpening {
    /// `D1` to `D13` for the direct openings, `I1` to `I13` for the indirect.
    pub code: &'static str,
    /// Its Japanese name, in Latin letters.
    pub name: &'static str,
    /// As customarily shown on 15x15.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub moves: [Point; 3],
}

static ALL: Lazy<Vec<CanonicalOpening>> = Lazy::new(|| {
    let lines = include_str!("../../openings/renju26.txt").lines();
    lines
        .filter(|line| !line.starts_with('#'))
        .map(|line| CanonicalOpening::parse(line).expect("the embedded list is well formed"))
        .collect()
});

impl CanonicalOpening {
    /// All 26.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The opening that a game began with, in any symmetry. Only a square board with a middle
    /// point has them.
    pub fn of(position: &Position) -> Option<&'static Self> {
        let size = position.size();
        let played = position.moves().first_chunk::<3>()?;
        Self::all().iter().find(|opening| {
            opening.moves_on(size).is_some_and(|shown| {
                Symmetry::all(size)
                    .any(|turn| shown.map(|it| Move::Place(turn.apply(it))) == *played)
            })
        })
    }

    /// A move list with the moves of the opening that its first word names, or nothing if it names
    /// none. Such a list is a game of renju, unless the user says otherwise.
    ///
    /// A code is also a point. It is taken as a code only on 15x15, in capitals, and where no other
    /// point has a capital.
    ///
    /// ```
    /// use nacre::game::{CanonicalOpening, Size};
    ///
    /// let expand = |list| CanonicalOpening::expand(list, Size::default());
    /// assert_eq!(expand("kagetsu")?.as_deref(), Some("h8 h9 i9"));
    /// assert_eq!(expand("D4 i7")?.as_deref(), Some("h8 h9 i9 i7"));
    /// assert_eq!((expand("d4")?, expand("D4 I7")?), (None, None));
    /// # Ok::<(), nacre::ParseError>(())
    /// ```
    pub fn expand(list: &str, size: Size) -> Result<Option<String>, ParseError> {
        let list = list.trim_start();
        let (word, rest) =
            list.split_at(list.find(|it: char| !it.is_alphanumeric()).unwrap_or(list.len()));
        let stands_apart =
            rest.chars().next().is_none_or(|it| it.is_whitespace() || ",;".contains(it));
        let has_capital_point = rest
            .as_bytes()
            .windows(2)
            .any(|it| it[0].is_ascii_uppercase() && it[1].is_ascii_digit());
        let may_be_code = size == Size::default() && !has_capital_point;
        let is_named =
            |it: &&Self| word.eq_ignore_ascii_case(it.name) || (may_be_code && word == it.code);
        let Some(opening) = Self::all().iter().find(is_named).filter(|_| stands_apart) else {
            return Ok(None);
        };
        let refusal =
            || ParseError::new(word, "an opening of this board, which has no centre point");
        let [first, second, third] = opening.moves_on(size).ok_or_else(refusal)?;
        Ok(Some(format!("{first} {second} {third}{rest}")))
    }

    /// Its moves about the centre of a board, if that is square and has a middle point.
    fn moves_on(&self, size: Size) -> Option<[Point; 3]> {
        let shift = (size.width() - Size::default().width()) / 2;
        let has_centre = size.width() == size.height() && size.width() % 2 == 1;
        has_centre.then(|| self.moves.map(|point| point.step((1, 1), shift)))
    }

    fn parse(line: &'static str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [first, second, third, "#", code, name] = words[..] else { return None };
        let moves = [first.parse().ok()?, second.parse().ok()?, third.parse().ok()?];
        Some(Self { code, name, moves })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::Rule;

    #[test]
    fn every_start_within_the_central_squares_has_a_name_and_no_other_does() {
        for size in ["15", "19", "7"].map(|side| side.parse::<Size>().unwrap()) {
            let centre = size.centre();
            let distance = |point: Point| {
                (point.column() - centre.column()).abs().max((point.row() - centre.row()).abs())
            };
            let near = || size.points().filter(|&point| distance(point) <= 3);
            let mut codes = BTreeSet::new();
            for (second, third) in near().flat_map(|one| near().map(move |other| (one, other))) {
                let mut position = Position::new(Rule::Renju, size);
                if [centre, second, third].iter().all(|&point| position.play(point).is_ok()) {
                    let opening = CanonicalOpening::of(&position);
                    let canonical = distance(second) == 1 && distance(third) <= 2;
                    assert_eq!(opening.is_some(), canonical, "{size}: {second} {third}");
                    codes.extend(opening.map(|opening| opening.code));
                }
            }
            assert_eq!(codes.len(), 26);
        }
    }
}
