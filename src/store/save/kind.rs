//! What a file holds, told from its content and never from its extension.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::place::resolve;

/// Enough to reach the title of a review page.
const HEAD_BYTES: u64 = 1024;

/// What an output is, and what a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A PNG, a GIF or an SVG.
    Picture,
    /// A proof, as Nacre wrote it.
    Proof,
    /// A review as a web page.
    ReviewPage,
    /// Puzzles as a web page to print.
    PuzzleSheet,
    /// Games with a review's comments, as Nacre wrote them.
    ReviewSgf,
    /// A dump of the transposition table.
    HashDump,
    /// The weights of an evaluation.
    Weights,
    /// The analysis of the canonical openings.
    OpeningTable,
    /// A log of protocol dialogues.
    Log,
    /// A game, a library, a database, or anything else that Nacre could not make again.
    UserWork,
}

impl Kind {
    /// What a file holds. A missing or empty file holds nothing, and nor does a pipe or a device.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        let head = head(path)?;
        let text = String::from_utf8_lossy(&head);
        let is_log = |line: &str| line.contains(" # Nacre ") && line.contains(" launched at ");
        let is_page = |title| text.starts_with("<!doctype html>") && text.contains(title);
        Ok(Some(match &head[..] {
            [] => return Ok(None),
            [0x89, b'P', b'N', b'G', ..] => Self::Picture,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Picture,
            _ if is_svg(&text) => Self::Picture,
            _ if text.starts_with("NacreHsh") => Self::HashDump,
            _ if text.starts_with("NacreWts") => Self::Weights,
            _ if text.starts_with("nacre-openings ") => Self::OpeningTable,
            _ if is_page("<title>Nacre review<") => Self::ReviewPage,
            _ if is_page("<title>Nacre puzzles<") => Self::PuzzleSheet,
            _ if text.lines().next().is_some_and(is_log) => Self::Log,
            #[cfg(feature = "formats")]
            _ if text.starts_with("(;") && text.contains("AP[Nacre:") => {
                super::sgf_kind::of_file(path)
            }
            _ => Self::UserWork,
        }))
    }

    /// Whether writing this over `old` only redoes an output.
    pub(super) fn redoes(self, old: Self) -> bool {
        self == old && self != Self::UserWork
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Picture => "a picture",
            Self::Proof => "a proof",
            Self::ReviewPage => "a review page",
            Self::PuzzleSheet => "a puzzle sheet",
            Self::ReviewSgf => "reviewed games",
            Self::HashDump => "a hash dump",
            Self::Weights => "weights",
            Self::OpeningTable => "an opening table",
            Self::Log => "a protocol log",
            Self::UserWork => "a game or other work",
        })
    }
}

/// Whether a file is an SQLite database, or is or would become one of the files beside one.
pub(crate) fn belongs_to_sqlite(path: &Path) -> bool {
    const SUFFIXES: [&str; 3] = ["-wal", "-shm", "-journal"];
    /// A database, a write-ahead log in either byte order, its index, and a rollback journal.
    const MAGICS: [&[u8]; 5] = [
        b"SQLite format 3\0",
        b"\x37\x7f\x06\x82",
        b"\x37\x7f\x06\x83",
        &3_007_000u32.to_ne_bytes(),
        b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7",
    ];
    let is_sqlite = |path: &Path| {
        let has_beside = |suffix: &&str| {
            let mut name = path.as_os_str().to_owned();
            name.push(suffix);
            Path::new(&name).exists()
        };
        // An open book is known by the files beside it, and is not read: closing any handle of a
        // file drops all the locks that this process has on it.
        (path.is_file() && SUFFIXES.iter().any(has_beside))
            || head(path).is_ok_and(|head| MAGICS.iter().any(|magic| head.starts_with(magic)))
    };
    [path.to_owned(), resolve(path)].iter().any(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let database = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix));
        database.is_some_and(|name| is_sqlite(&path.with_file_name(name)))
    }) || is_sqlite(&resolve(path))
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// Whether the first element, after any XML declaration and comments, is `<svg`.
fn is_svg(text: &str) -> bool {
    let mut tags = text.split('<');
    tags.next().is_some_and(|before| before.trim_start_matches('\u{feff}').trim().is_empty())
        && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with("svg"))
}
