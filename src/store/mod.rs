//! What Nacre keeps on disk: the book, the archive of games, and the one safe way to write a file.

#[cfg(feature = "archive")]
pub mod archive;
#[cfg(feature = "book")]
pub mod book;
pub mod save;
#[cfg(feature = "book")]
mod sqlite;

#[cfg(feature = "book")]
pub use sqlite::DatabaseError;
