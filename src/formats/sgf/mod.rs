//! The Smart Game Format, `FF[4]`: its syntax, which proofs and sister games share, and writing a
//! record in it.

mod reader;
mod values;
mod write;
mod writer;

use std::path::Path;

use super::error::FormatError;
use super::{charset, text};
pub(super) use reader::game_start;
pub use reader::{Event, Node, Reader};
pub use values::{
    color_name, parse_color, parse_move, parse_point, parse_points, parse_size, point_name,
    result_name,
};
pub use write::write;
pub(crate) use write::write_bare;
pub use writer::Writer;

/// The text of an SGF file, or of standard input if the path is `-`, for a [`Reader`].
pub fn read_text(path: &Path) -> Result<String, FormatError> {
    Ok(charset::decode(&text::read_library(text::open(path)?)?, None, None)?.0)
}
