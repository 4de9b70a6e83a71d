//! The archive: played games in one SQLite file, found by position, player, event and date.
//!
//! A game is kept whole. Its main line is found by any position that it passed through, whatever
//! the order of the moves and whichever way the board is turned.
//!
//! | To | Call |
//! |---|---|
//! | Open or make an archive | [`Archive::open`], [`Archive::open_to_write`] |
//! | Add games | [`Archive::import`] |
//! | List the games of a position or a [`Filter`] | [`Archive::find`] |
//! | See what was played next | [`Archive::explore`] |
//! | Study a player | [`Archive::player`] |
//! | Get games back whole | [`Archive::record`], [`Archive::for_each_game`], [`Archive::export`] |
//! | Take games out | [`Archive::remove_games`], [`Archive::remove_files`] |
//!
//! ```
//! use std::ops::ControlFlow;
//! use nacre::formats::ReadOptions;
//! use nacre::store::archive::{Archive, Filter};
//! use nacre::{Point, Position, Rule, Size};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (games, path) = (folder.path().join("games.sgf"), folder.path().join("my.archive"));
//! std::fs::write(&games, "(;RU[renju]PB[Player A]PW[Player B]RE[W+R];B[hh];W[gi])")?;
//! let archive = Archive::open_to_write(&path)?;
//! archive.import(&[games], &ReadOptions::default(), |_| ControlFlow::Continue(()))?;
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! position.play("h8".parse::<Point>()?)?;
//! let mut filter = Filter::default();
//! filter.player = Some("b, player".into());
//! let next = &archive.explore(&position, &filter)?.moves[0];
//! assert_eq!(next.played.to_string(), "i9"); // g7 is one of its mirror images
//! assert_eq!((next.tally.games, next.tally.white_wins), (1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod date;
mod error;
mod explore;
mod export;
mod facts;
mod filter;
mod find;
mod import;
mod index;
mod inputs;
mod key;
mod names;
mod player;
mod remove;
mod repertoire;
mod report;
mod results;
mod select;
mod storage;

pub use date::Date;
pub use error::ArchiveError;
pub use explore::{BookValue, Explored, NextMove};
pub use export::{ExportFormat, Exported};
pub use filter::Filter;
pub use find::{Found, FoundGame};
pub use import::{Failure, ImportProgress, Imported};
pub use remove::Removed;
pub use report::{FifthMove, PlayedLine, PlayerReport, Swaps};
pub use results::{PlayerTally, Tally, Winner};
pub use storage::{Archive, GameId};
