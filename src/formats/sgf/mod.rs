//! The Smart Game Format, FF[4]: its syntax, which proofs and sister games share, and records in it.

mod read;
mod reader;
mod values;
mod write;
mod writer;

pub(super) use read::read;
pub(super) use reader::game_start;
pub use reader::{Event, Node, Reader};
pub use values::{
    color_name, parse_color, parse_move, parse_point, parse_points, parse_size, point_name,
    result_name,
};
pub use write::write;
pub use writer::Writer;

pub use super::file::read_sgf_text as read_text;
