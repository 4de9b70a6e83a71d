//! The archive, through the library and through `nacre games`.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "these tests use a part")]
#[path = "../cli/run.rs"]
mod run;

mod commands;
mod desk;
mod long_files;
mod names;
mod plain_scan;
mod player;
mod safety;
