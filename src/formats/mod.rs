//! Games and openings in files, one module a format.

pub mod charset;
mod collector;
pub mod db;
mod detect;
mod diagram;
mod error;
mod export;
mod facts;
mod file;
mod format;
pub mod limits;
mod lines;
mod lists;
mod losses;
pub mod move_list;
pub mod openings;
mod piskvork;
mod pos;
pub mod proof;
mod renlib;
mod rif;
mod sav;
pub mod sgf;
pub mod sister;
#[cfg(test)]
mod tests;
pub mod text;

pub use error::FormatError;
pub use export::{Export, Target};
pub use file::{GameFile, ReadOptions, open, read, read_path};
pub use format::Format;
pub use piskvork::MOVE_TIME;
