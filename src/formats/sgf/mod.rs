//! The Smart Game Format, FF[4]: its syntax, which proofs and sister games share, and records in it.

mod read;
mod reader;
mod values;
mod write;
mod writer;

use std::path::Path;

use super::codec::{self, Codec};
use super::error::FormatError;
use super::losses::Capacity;
use super::{charset, text};
pub(super) use reader::game_start;
pub use reader::{Event, Node, Reader};
pub use values::{
    color_name, parse_color, parse_move, parse_point, parse_points, parse_size, point_name,
    result_name,
};
pub use write::write;
pub use writer::Writer;

pub(super) static CODEC: Codec = Codec {
    is_library: true,
    writer: Some(codec::Writer {
        capacity: Capacity { features: None, many_games: true, ..Capacity::of(&[]) },
        write: |games, _| Ok(games.iter().map(write).collect::<String>().into()),
    }),
    ..Codec::new(&["sgf"], codec::Reader::Text(|text| game_start(text).is_some(), read::read))
};

/// The text of an SGF file, or of standard input if the path is `-`, for a [`Reader`].
pub fn read_text(path: &Path) -> Result<String, FormatError> {
    Ok(charset::decode(&text::read_library(text::open(path)?)?, None, None)?.0)
}
