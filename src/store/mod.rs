//! What Nacre keeps on disk: the book, and the one safe way to write a file.

#[cfg(feature = "book")]
pub mod book;
pub mod save;
