//! Games and openings as text, one file a format.

pub mod move_list;
pub mod openings;
pub mod proof;
pub mod sgf;
pub mod text;
