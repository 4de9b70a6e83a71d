//! `nacre match` and `nacre standings`, with mock engines.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod arithmetic;
mod folders;
mod forfeits;
mod games;
mod lab;
mod mock;
mod procedures;
mod processes;
mod settings;
