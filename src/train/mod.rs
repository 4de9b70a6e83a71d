//! What the engine learns from: level openings and its own games.

pub mod openings;
