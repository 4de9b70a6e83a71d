//! The `nacre` command line, as users and scripts meet it.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod analyse;
mod bad_input;
mod bench;
mod book;
mod connect6;
mod conventions;
mod convert;
mod defaults;
mod diagrams;
mod openings;
mod pitfalls;
mod play;
mod positions;
mod puzzles;
mod results;
mod review;
mod run;
mod show;
mod signals;
mod sister;
mod solve;
mod stored;
mod train;
