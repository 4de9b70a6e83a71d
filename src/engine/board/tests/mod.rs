//! The fast board against the plain referee, on seeded random games.

#[path = "../../../../tests/common/mod.rs"]
mod common;
pub mod games;
mod state;
pub mod tactics;
