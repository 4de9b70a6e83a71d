//! Game files of other programs and sites: bytes in, [`Record`](crate::game::Record)s out, and back.
//!
//! [`read`] and [`read_path`] tell the [`Format`] from the content, and unpack `.gz` and `.zip`.
//! [`for_each_game`] does the same for a file of more games than memory should hold.
//! A [`Target`] writes records, and names whatever its format cannot hold.
//!
//! ```
//! use std::path::Path;
//! use nacre::formats::{self, Format, ReadOptions, Target};
//!
//! let sgf = "(;GM[4]SZ[15]RU[renju]PB[Player A];B[hh];W[ig])";
//! let file = formats::read(sgf.as_bytes(), Path::new("game.sgf"), &ReadOptions::default())?;
//! let games: Vec<_> = file.games.into_iter().collect::<Result<_, _>>()?;
//!
//! let written = Target::new(Format::Moves).write(&games)?;
//! assert_eq!(written.bytes, b"h8 i9\n");
//! assert_eq!(written.warnings, ["moves cannot hold the rule, names"]);
//! # Ok::<(), formats::FormatError>(())
//! ```
//!
//! Files that are not games have modules of their own: [`proof`] and [`db`]. [`move_list`] reads
//! moves as people type them, and [`sister`] has the sister games.

// `CONTRIBUTING.md` has the steps for adding a format, and `sav.rs` is a short example.

mod bdt;
pub mod charset;
mod codec;
mod collector;
mod contest;
pub mod db;
mod diagram;
mod error;
mod export;
mod facts;
mod file;
mod format;
mod limits;
mod lines;
mod link;
mod lists;
mod losses;
pub mod move_list;
#[doc(hidden)]
pub mod openings;
mod packed;
mod pairs;
mod pdb;
mod pieces;
mod piskvork;
mod pos;
pub mod proof;
mod renlib;
mod request;
mod sav;
#[doc(hidden)]
pub mod sgf;
mod sgf_games;
pub mod sister;
mod source;
#[cfg(not(target_family = "wasm"))]
mod stream;
mod tagged;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod text;
mod winner;
mod xml;

#[doc(no_inline)]
pub use encoding_rs::Encoding;
pub use error::FormatError;
pub use export::{Export, Target};
pub use file::{GameFile, ReadOptions, read, read_path};
pub use format::Format;
#[cfg(not(target_family = "wasm"))]
pub use stream::for_each_game;
