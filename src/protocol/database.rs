//! Yixin-Board's requests about its database.

use std::path::PathBuf;

use super::frame::{Pair, numbers};
use crate::game::ParseError;

#[derive(Debug, PartialEq)]
pub enum Database {
    /// About the position after these moves.
    At(Vec<Pair>, PositionCommand),
    File(Transfer, PathBuf),
    Save,
    Check,
}

/// A command that a list of moves follows.
#[derive(Debug, PartialEq)]
pub enum PositionCommand {
    ListMoves { with_comment: bool },
    QueryValue,
    QueryComment,
    EditValue { mark: Option<i8>, score: Option<i16>, depth: Option<i16> },
    SetComment(String),
    SetLabel(Pair, String),
    Delete,
    DeleteMoves { filter: Filter, recursive: bool },
}

/// Which moves to delete, by their result for the player who makes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    All,
    Wins,
    Losses,
    Decided,
    Undecided,
    /// Decided, with no count of plies.
    Uncounted,
    Within(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    Open,
    Import,
    /// All positions, or those of the board's rule and size.
    Text {
        all: bool,
    },
    Library,
    Branch,
}

impl Database {
    /// The bytes that it holds beyond its own.
    pub fn weight(&self) -> usize {
        match self {
            Self::At(
                moves,
                PositionCommand::SetComment(text) | PositionCommand::SetLabel(_, text),
            ) => size_of_val(&moves[..]) + text.len(),
            Self::At(moves, _) => size_of_val(&moves[..]),
            Self::File(_, path) => path.as_os_str().len(),
            Self::Save | Self::Check => 0,
        }
    }
}

impl Transfer {
    /// The commands that a file's name follows.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "yxsetdatabase" => Self::Open,
            "yxtxttodb" | "yxlibtodb" | "yxdbmerge" => Self::Import,
            "yxdbtotxt" | "yxdbtotxtall" => Self::Text { all: word.ends_with("all") },
            "yxdbtolib" => Self::Library,
            "yxdbsplit" => Self::Branch,
            _ => return None,
        })
    }
}

impl PositionCommand {
    /// The commands of one line that a list of moves follows.
    pub fn parse(word: &str, rest: &str) -> Option<Result<Self, ParseError>> {
        Some(match word {
            "yxquerydatabaseall" => Ok(Self::ListMoves { with_comment: false }),
            "yxquerydatabaseallt" => Ok(Self::ListMoves { with_comment: true }),
            "yxquerydatabaseone" => Ok(Self::QueryValue),
            "yxquerydatabasetext" => Ok(Self::QueryComment),
            "yxdeletedatabaseone" => Ok(Self::Delete),
            "yxedittvddatabase" => value_edit(rest).ok_or_else(|| {
                ParseError::new(rest, "a mask, a label, a value within 30000 and a depth to 8191")
            }),
            "yxeditlabeldatabase" => {
                let (point, label) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                point.parse().map(|point| Self::SetLabel(point, label.trim().to_owned()))
            }
            "yxdeletedatabaseall" => deletion(&rest.to_ascii_lowercase()).ok_or_else(|| {
                ParseError::new(rest, "a filter (w, l, wl, nonwl, wlnostep or wlinstep N)")
            }),
            _ => return None,
        })
    }
}

fn value_edit(text: &str) -> Option<PositionCommand> {
    let [mask, mark, score, depth] = numbers(text)?;
    let part = |bit: i32, number: i32, range: std::ops::RangeInclusive<i32>| match mask & bit {
        0 => Some(None),
        _ => range.contains(&number).then_some(Some(number as i16)),
    };
    let mark = part(1, mark, -128..=127)?.map(|mark| match mark as u8 {
        letter @ (b'W' | b'L' | b'D' | b'X') => letter.to_ascii_lowercase() as i8,
        _ => mark as i8,
    });
    let (score, depth) = (part(2, score, -30_000..=30_000)?, part(4, depth, -8191..=8191)?);
    Some(PositionCommand::EditValue { mark, score, depth })
}

fn deletion(text: &str) -> Option<PositionCommand> {
    let (word, number) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let kind = word.strip_suffix("recursive");
    let filter = match (kind.unwrap_or(word), number.trim()) {
        ("", "") => Filter::All,
        ("w", "") => Filter::Wins,
        ("l", "") => Filter::Losses,
        ("wl", "") => Filter::Decided,
        ("nonwl", "") => Filter::Undecided,
        ("wlnostep", "") => Filter::Uncounted,
        ("wlinstep", plies) => Filter::Within(plies.parse().ok()?),
        _ => return None,
    };
    Some(PositionCommand::DeleteMoves { filter, recursive: kind.is_some() })
}
