//! The `nacre` command line, as users and scripts meet it.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod analyse;
mod bad_input;
mod bench;
mod conventions;
mod openings;
mod pitfalls;
mod positions;
mod run;
mod show;
mod train;
