//! Asking an engine for a decision under an opening rule. Swap2 goes by Gomocup's `SWAP2BOARD`, which
//! other engines know too, and all else by Nacre's `OPENING`.

use super::reply::{coordinates, is_word, split_word};
use crate::game::procedure::{Action, Course, Procedure};
use crate::game::{Color, ParseError};

pub fn request(course: &Course) -> String {
    if course.procedure() != Procedure::SWAP2 {
        return format!("OPENING {course}\n");
    }
    let position = course.position();
    let points = position.moves().iter().filter_map(|played| played.point());
    let pairs = points.map(|point| position.size().coordinates_from_top(point));
    format!("SWAP2BOARD\n{}DONE\n", pairs.map(|(x, y)| format!("{x},{y}\n")).collect::<String>())
}

/// What a line decides; none if it is no reply.
pub fn read(course: &Course, line: &str) -> Option<Result<Vec<Action>, ParseError>> {
    if course.procedure() != Procedure::SWAP2 {
        let actions = is_word(line, "OPENING").then(|| Action::read_all(split_word(line).1))?;
        return Some(actions.and_then(|actions| match actions[..] {
            [] => Err(ParseError::new(line, "a decision")),
            _ => Ok(actions),
        }));
    }
    let take = |color| if course.player() == Some(color) { Action::Stay } else { Action::Swap };
    let position = course.position();
    let place = |word| coordinates(word).map(|(x, y)| position.size().point_from_top(x, y));
    let points: Vec<_> = match is_word(line, "SWAP") {
        true => Vec::new(),
        false => line
            .split_whitespace()
            .map(place)
            .collect::<Option<_>>()
            .filter(|it: &Vec<_>| !it.is_empty())?,
    };
    Some(match (position.moves().len(), &points[..]) {
        (3 | 5, []) => Ok(vec![take(Color::Black)]),
        (3 | 5, &[point]) => Ok(vec![take(Color::White), Action::Place(point)]),
        (0, [_, _, _]) | (3, [_, _]) => Ok(points.into_iter().map(Action::Place).collect()),
        _ => Err(ParseError::new(line, "a reply to this SWAP2BOARD")),
    })
}
