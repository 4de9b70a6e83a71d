//! What the commands that search share: the engine's resources, and Ctrl-C.

use clap::builder::RangedU64ValueParser;

use super::output;
use crate::engine::{Control, Engine};

const MEGABYTE: usize = 1 << 20;
const MAX_HASH_MEGABYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads())]
    pub threads: usize,
    /// The size of the transposition table [default: to suit the search]
    #[arg(long, value_name = "MB", value_parser = hash_megabytes())]
    hash: Option<usize>,
}

impl EngineArgs {
    pub fn hash_bytes(&self) -> Option<usize> {
        self.hash.map(bytes)
    }

    pub fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_threads(self.threads);
        engine.set_hash_size(self.hash_bytes());
        engine
    }
}

pub fn threads() -> RangedU64ValueParser<usize> {
    from_one_to(Engine::MAX_THREADS)
}

pub fn hash_megabytes() -> RangedU64ValueParser<usize> {
    from_one_to(MAX_HASH_MEGABYTES)
}

pub fn from_one_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

pub fn bytes(megabytes: usize) -> usize {
    megabytes.saturating_mul(MEGABYTE)
}

/// A control that Ctrl-C stops, in place of ending the program.
pub fn stopped_by_ctrl_c() -> Control {
    let control = Control::new();
    let handler = control.clone();
    if let Err(cause) = ctrlc::set_handler(move || handler.stop()) {
        output::warning(format_args!("Ctrl-C will give no result: {cause}"));
    }
    control
}
