//! Sister games as move lists and as SGF.

mod list;
mod saved;
mod sgf;
#[cfg(test)]
mod tests;

pub(super) use list::read_saved_list;
pub use list::{parse_points, read_list, read_openings, write_list};
pub use saved::{MAX_STONES, Saved};
pub use sgf::{Header, write_sgf};
pub(super) use sgf::{game_of_root, read_sgf, rewrite_sgf};
