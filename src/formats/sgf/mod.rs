//! The Smart Game Format, FF[4]: its syntax, which proofs and sister games share, and records in it.

mod read;
mod reader;
mod values;
mod write;
mod writer;

use std::fmt;

pub(super) use read::read;
pub(super) use reader::game_start;
pub use reader::{Event, Node, Reader};
pub use values::{
    color_name, parse_color, parse_move, parse_point, parse_points, parse_size, point_name,
};
pub use write::write;
pub use writer::Writer;

pub use super::file::read_sgf_text as read_text;
pub use crate::game::GameResult;
use crate::game::{NodeId, Record};
use crate::rules::{ByColor, Position};

/// A game from the empty board, without variations. It displays as an SGF file.
pub struct Game<'a> {
    pub position: &'a Position,
    pub name: &'a str,
    pub players: ByColor<&'a str>,
    pub result: GameResult,
    /// A comment on the game as a whole.
    pub summary: &'a str,
    /// Comments on the moves, in order. An empty or missing one is left out.
    pub comments: &'a [String],
}

impl fmt::Display for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut record = Record::from_position(self.position);
        record.name = self.name.to_owned();
        record.players = ByColor(self.players.0.map(str::to_owned));
        record.result = Some(self.result);
        record.notes_mut(NodeId::ROOT).add_comment(self.summary);
        for (node, comment) in record.main_line().zip(self.comments).collect::<Vec<_>>() {
            record.notes_mut(node).add_comment(comment);
        }
        f.write_str(&write(&record))
    }
}
