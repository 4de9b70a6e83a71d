//! The JSON form of a position.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{CanonicalOpening, Color, Foul, Move, Outcome, Point, Position, Rule, Size};
use super::{Threat, Threats};

impl Position {
    /// What `nacre show --json` prints, less a diagram's labels and marks.
    pub fn json(&self) -> impl Serialize + use<> {
        let [black, white] = Color::BOTH.map(|color| Threats::of(self, color));
        Report {
            rule: self.rule(),
            size: self.size(),
            moves: self.moves().to_vec(),
            black: self.stones(Color::Black).collect(),
            white: self.stones(Color::White).collect(),
            to_move: self.to_move(),
            result: self.outcome(),
            fouls: self.fouls().map(|(point, foul)| (point.to_string(), foul)).collect(),
            opening: CanonicalOpening::of(self),
            fours: ThreatReport::all([black.fours, white.fours]),
            threes: ThreatReport::all([black.threes, white.threes]),
        }
    }
}

#[derive(Serialize)]
struct Report {
    rule: Rule,
    size: Size,
    moves: Vec<Move>,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Color,
    result: Option<Outcome>,
    fouls: BTreeMap<String, Foul>,
    opening: Option<&'static CanonicalOpening>,
    fours: Vec<ThreatReport>,
    threes: Vec<ThreatReport>,
}

#[derive(Serialize)]
struct ThreatReport {
    color: Color,
    stones: Vec<Point>,
    points: Vec<Point>,
}

impl ThreatReport {
    fn all(threats: [Vec<Threat>; 2]) -> Vec<Self> {
        let of_side = |(color, threats): (Color, Vec<Threat>)| {
            threats.into_iter().map(move |Threat { stones, points }| Self { color, stones, points })
        };
        Color::BOTH.into_iter().zip(threats).flat_map(of_side).collect()
    }
}
