//! What decides the games of a match.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Sprt;
use crate::game::clock::GameClock;
use crate::game::procedure::Procedure;
use crate::game::{Position, Rule, Size};

/// The terms of a match. How many games are played, where, and how many at once is no part of
/// them, so those may change when a match resumes.
#[derive(Clone, Debug)]
pub struct Settings {
    pub rule: Rule,
    pub size: Size,
    /// Two or more, with different names.
    pub entrants: Vec<Entrant>,
    /// One or more, none of them finished or holding a pass.
    pub openings: Vec<Position>,
    /// It fits the board, and the only opening is then the empty one.
    pub procedure: Option<Procedure>,
    /// The number of stones, the opening's included, at which a game is drawn.
    pub draw_after: Option<usize>,
    /// How far an engine may overstep its move time or its clock.
    pub grace: Duration,
    /// The longest wait for an answer that no clock limits.
    pub timeout: Duration,
    pub sprt: Option<Sprt>,
}

/// An engine, and the terms that it plays on.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub clock: Option<GameClock>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    /// Megabytes. The engine is told, and trusted.
    pub memory: u32,
    /// A wait before each of its turns, off the clock, in place of the usual short rest.
    pub pause: Option<Duration>,
    /// Its part in the procedure is played for it, by chance.
    pub opens_at_random: bool,
    /// Further `INFO` lines.
    pub info: BTreeMap<String, String>,
}
