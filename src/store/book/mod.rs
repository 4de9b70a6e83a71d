//! Stored analysis.
//!
//! A `key` names a position up to symmetry, and an `entry` is all that is known of it: what people
//! wrote, and one `opinion` from each source. `store` keeps entries in the SQLite file that `file`
//! opens. `page` reads a position with its moves, `answer` decides whether that spares a search,
//! and `edit` and `grow` add to it. `import` and `export` exchange it with other programs.

mod answer;
mod edit;
mod entry;
mod error;
pub mod export;
mod file;
pub mod grow;
pub mod import;
mod key;
mod opinion;
mod page;
mod store;
#[cfg(test)]
mod tests;
mod tree;
mod value_note;

pub use answer::{Answer, SharedBook};
pub use edit::Amendment;
pub use entry::Entry;
pub use error::BookError;
pub use opinion::{Fate, Opinion};
pub use page::{Known, Page};
pub use store::Book;

type Result<T = (), E = BookError> = std::result::Result<T, E>;

/// The book that is meant when none is named, in the current folder.
pub const DEFAULT_NAME: &str = "nacre.book";
