use once_cell::sync::Lazy;

use super::Symmetry;
use crate::game::{Move, Point, Position, Size};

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
        if size.width() != size.height() || size.width() % 2 == 0 {
            return None;
        }
        let played = position.moves().first_chunk::<3>()?;
        let shift = (size.width() - Size::default().width()) / 2;
        Self::all().iter().find(|opening| {
            let shown = opening.moves.map(|point| point.step((1, 1), shift));
            Symmetry::all(size)
                .any(|symmetry| shown.map(|point| Move::Place(symmetry.apply(point))) == *played)
        })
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
