//! What a manager can ask.

use std::path::PathBuf;

use super::database::Database;
use super::dialogue::Question;
use super::frame::{Field, Pair};
use super::settings::Setting;
use crate::game::{Color, Size};

/// One request, with any lines that belong to it.
#[derive(Debug, PartialEq)]
pub enum Command {
    Start {
        size: Size,
        /// Written `start w h`, as the old Yixin-Board does.
        two_sides: bool,
    },
    Restart,
    /// A request that is answered with a move, even if it is malformed and the board is waiting.
    Think(Result<Task, String>),
    /// `yxboard`: a position, and no search.
    SetUp(Vec<(Pair, Field)>),
    Takeback(Pair),
    Play(Pair),
    Info(Setting),
    About,
    Stop,
    End,
    EndOfInput,
    ShowInfo,
    ShowFouls,
    Bar(Bar),
    Hash(HashCommand),
    /// How many stones Yixin-Board is showing, as the database query that follows tells.
    Showing(usize),
    Database(Database),
    /// A request for a decision under an opening rule.
    Decide(Question),
    /// A Yixin command that Nacre does not offer, by name.
    Unsupported(String),
    /// A known command that is malformed, and waits for a reply.
    Refused(String),
    /// The same, where no reply is due.
    Ignored(String),
    /// An `INFO` line with a bad value.
    BadSetting(String),
    Unknown(String),
}

/// A search to be made.
#[derive(Debug, PartialEq)]
pub enum Task {
    Begin,
    Turn(Pair),
    Board(Vec<(Pair, Field)>),
    Analyse(Study),
}

/// A search outside the game's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Study {
    BestLines(usize),
    Defences,
    /// The move that brings the score nearest to this.
    BalanceOne(i32),
    /// The same for a move and its answer.
    BalanceTwo(i32),
}

/// A change to the moves that the user has barred.
#[derive(Debug, PartialEq)]
pub enum Bar {
    Points { points: Vec<Pair>, barred: bool },
    ResetPoints,
    Path { path: Vec<Pair>, barred: bool },
    ResetPaths,
    ForColor { point: Pair, color: Color, barred: bool },
}

/// A request about the transposition table.
#[derive(Debug, PartialEq)]
pub enum HashCommand {
    Clear,
    Usage,
    Dump(PathBuf),
    Load(PathBuf),
}

impl Command {
    /// Roughly the bytes that the command holds while it waits.
    pub fn weight(&self) -> usize {
        /// Covers the command itself and any short text in it.
        const BASE: usize = 256;
        BASE + match self {
            Self::Think(Ok(Task::Board(stones))) | Self::SetUp(stones) => size_of_val(&stones[..]),
            Self::Bar(Bar::Points { points: list, .. } | Bar::Path { path: list, .. })
            | Self::Decide(
                Question::Swap2Board(list) | Question::SoosorvStep { stones: list, .. },
            ) => size_of_val(&list[..]),
            Self::Hash(HashCommand::Dump(path) | HashCommand::Load(path)) => path.as_os_str().len(),
            Self::Database(request) => request.weight(),
            Self::Decide(Question::Course(text)) => text.len(),
            _ => 0,
        }
    }
}
