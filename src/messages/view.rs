//! What the rules say of a position.

use serde_json::json;

use super::context::{Answer, json};
use crate::game::{CanonicalOpening, Color, Outcome, Position, Threat, Threats};

pub fn view(position: &Position) -> Answer {
    let threats = Color::BOTH.into_iter().flat_map(|color| {
        let Threats { fours, threes } = Threats::of(position, color);
        let threat = move |kind, Threat { stones, points }| {
            json!({ "color": color, "kind": kind, "stones": stones, "points": points })
        };
        let fours = fours.into_iter().map(move |it| threat("four", it));
        fours.chain(threes.into_iter().map(move |it| threat("three", it)))
    });
    let outcome = position.outcome().map(|outcome| {
        let by = match outcome {
            Outcome::Five(_) => Some("five"),
            Outcome::Foul(_) => Some("foul"),
            Outcome::Draw => None,
        };
        json!({ "winner": outcome.winner(), "by": by })
    });
    json(&json!({
        "five": position.five(),
        "fouls": Vec::from_iter(position.fouls().filter(|_| outcome.is_none())),
        "outcome": outcome,
        "threats": Vec::from_iter(threats),
        "opening": CanonicalOpening::of(position),
    }))
}
