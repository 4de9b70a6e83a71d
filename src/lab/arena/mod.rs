//! Matches: engines as child processes, refereed games between them, and what the results say
//! about their strength.

mod builds;
mod child;
mod contest;
mod dialogue;
mod folder;
mod game;
mod manifest;
mod piskvork;
mod record;
mod reply;
mod run;
mod schedule;
mod settings;
mod sister;
mod sprt;
mod standings;
mod supervisor;
mod tally;
mod watchdog;

use std::io;
use std::path::{Path, PathBuf};

use crate::game::procedure::Procedure;
pub use contest::{Contest, League};
pub use folder::read_folders;
pub use record::Row;
pub use run::{Event, Run};
pub use settings::{Entrant, Settings};
pub use sister::{Kind, SisterMatch};
pub use sprt::{Sprt, Verdict};
pub use standings::{Pairing, Standing, Standings};
pub use tally::{Estimate, Tally};

/// Why a match cannot go on. What an engine does wrong in a game is no error, but a forfeit.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("engine {name}: {program} cannot be started: {cause}")]
    Launch { name: String, program: String, cause: io::Error },
    #[error("engine {name} refuses the board or a setting with {reply:?}")]
    Refused { name: String, reply: String },
    #[error("engine {name} does not know the INFO key {key:?}")]
    UnknownKey { name: String, key: String },
    #[error("engine {name} does not play {procedure}: it answers {reply:?}")]
    NoProcedure { name: String, procedure: Procedure, reply: String },
    #[error("engine {name} has a fault, as it played {cause}")]
    Illegal { name: String, cause: String },
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
}

impl ArenaError {
    fn file(path: &Path, problem: impl ToString) -> Self {
        Self::File { path: path.to_owned(), problem: problem.to_string() }
    }
}
