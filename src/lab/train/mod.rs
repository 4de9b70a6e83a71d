//! What the engine learns from: level openings and its own games.

pub mod calibration;
pub mod game;
pub mod network;
pub mod openings;
pub mod selfplay;
pub mod shard;
pub mod tables;
pub mod targets;
pub mod tune;
