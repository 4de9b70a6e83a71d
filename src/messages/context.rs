//! What every answer has at hand.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::engine::{Control, Engine, Request};
use crate::game::{Record, Rule, Size};

/// An error is shown to the user as it is.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
/// A result as JSON text.
pub type Answer = Result<String>;

pub fn json(result: &impl Serialize) -> Answer {
    Ok(serde_json::to_string(result)?)
}

/// What the program decides, and the page cannot change.
#[derive(Clone, Default)]
pub struct Options {
    pub threads: usize,
    /// None to suit each search.
    pub hash_bytes: Option<usize>,
    /// The game that was given on the command line.
    pub start: Option<Record>,
    /// For new boards, and for files that name none.
    pub default_rule: Option<Rule>,
    pub default_size: Option<Size>,
    pub book: Option<PathBuf>,
    pub archive: Option<PathBuf>,
}

impl Options {
    pub(super) fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_threads(self.threads);
        engine.set_hash_size(self.hash_bytes);
        engine
    }
}

pub struct Context<'a> {
    pub options: &'a Options,
    pub control: &'a Control,
    pub send: &'a (dyn Fn(String) + Sync),
}

impl Context<'_> {
    /// Tells the page how the work goes.
    pub fn tell(&self, news: &impl Serialize) {
        (self.send)(serde_json::json!({ "news": news }).to_string());
    }

    /// A search that the page can stop.
    pub fn request(&self, time_ms: Option<u32>) -> Request {
        Request::default().with_time(time_ms.map(millis)).with_control(self.control.clone())
    }
}

/// Each message opens the book or the archive anew. That reads the file's header, and closing the
/// handle would drop the locks of any other connection in this process, so they take turns.
#[cfg(feature = "book")]
pub fn take_turn() -> std::sync::MutexGuard<'static, ()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

pub fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}
