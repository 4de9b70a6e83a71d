//! The book: analysis, comments and lines that are kept from one day to the next, in one SQLite file.
//!
//! A position has one [`Entry`], whatever the order of its moves and whichever way the board is
//! turned. The entry holds a comment, labels, and one [`StoredValue`] from each source.
//!
//! | To | Call |
//! |---|---|
//! | Open or make a book | [`Book::open`], [`Book::open_to_write`] |
//! | See what it knows of a position | [`Book::query`], [`Book::answer`] |
//! | Add another program's file | [`Import::read`], then [`Book::import`] |
//! | Write a file for another program | [`Book::export`] |
//! | Add Nacre's analysis | [`Book::grow`], [`Book::save_analysis`], [`Book::save_review`] |
//! | Edit it | [`Book::add_note`], [`Book::set_comment`], [`Book::set_label`], [`Book::set_value`], [`Book::delete`] |
//!
//! ```
//! use nacre::store::book::{Book, Import, ImportOptions};
//! use nacre::{Point, Position, Rule, Size};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (game, path) = (folder.path().join("game.sgf"), folder.path().join("my.book"));
//! std::fs::write(&game, "(;GM[4]SZ[15]RU[renju];B[hh];W[ig]C[Indirect.])")?;
//! let book = Book::open_to_write(&path)?;
//! book.import(&Import::read(&game, &ImportOptions::default())?)?;
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! position.play("h8".parse::<Point>()?)?;
//! let moves = book.query(&position)?.moves;
//! assert_eq!(moves.len(), 4); // i9 and its three mirror images
//! assert_eq!(moves[0].entry.comment, "Indirect.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod delete;
mod edit;
mod entry;
mod error;
mod export;
mod file;
mod findings;
mod grow;
mod import;
#[cfg(feature = "serde")]
mod json;
mod key;
mod line;
mod note;
mod query;
mod result_label;
mod row;
mod storage;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod value;
mod value_note;

pub use answer::{Answer, SharedBook};
pub use delete::Deleted;
pub use edit::ValueEdit;
pub use entry::Entry;
pub use error::BookError;
pub use export::{ExportFormat, Exported, Scope};
pub use grow::{GrowOptions, GrowProgress};
pub(crate) use import::is_db;
pub use import::{Import, ImportOptions};
pub use note::Note;
pub use query::{BookMove, PositionInfo};
pub use storage::{Book, Changes};
pub use value::{MoveResult, StoredValue};
