//! Games and openings in files, one module a format.

mod collector;
mod error;
mod file;
mod format;
pub mod limits;
pub mod move_list;
pub mod openings;
pub mod proof;
pub mod save;
pub mod sgf;
pub mod text;

pub use error::FormatError;
pub use file::{GameFile, ReadOptions, read, read_path};
pub use format::Format;
