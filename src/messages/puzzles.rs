//! Puzzles from the user's games, and the moves that are tried in them.

use serde::Deserialize;
use serde_json::json;

use super::context::{Answer, Context, json};
use super::game::Game;
use super::line::{Line, parse_point};
use crate::analysis::puzzle::{PuzzleFinder, PuzzleOptions, arrange};

#[derive(Deserialize)]
pub struct Find {
    games: Vec<Game>,
}

impl Find {
    pub fn answer(&self, context: &Context) -> Answer {
        let (mut finder, mut puzzles) = (finder(context), Vec::new());
        for (done, game) in (1..).zip(&self.games).take_while(|_| !context.control.is_stopped()) {
            puzzles.extend(finder.find(&game.record()?)?);
            context.tell(&json!({ "done": done, "total": self.games.len() }));
        }
        arrange(&mut puzzles);
        json(&puzzles)
    }
}

/// Gives the winning line that begins with the point, if one is proved.
#[derive(Deserialize)]
pub struct Attempt {
    line: Line,
    point: String,
}

impl Attempt {
    pub fn answer(&self, context: &Context) -> Answer {
        let position = self.line.position()?;
        json(&finder(context).winning_line(&position, parse_point(&self.point, position.size())?))
    }
}

fn finder(context: &Context) -> PuzzleFinder {
    PuzzleFinder::new(PuzzleOptions { control: context.control.clone(), ..Default::default() })
}
