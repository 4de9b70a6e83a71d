//! Reading a game file of any format.

use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;

use super::codec::Reader;
use super::collector::Collector;
use super::error::FormatError;
use super::format::Format;
use super::limits::{HEAD_BYTES, MAX_PACKING_DEPTH};
use super::packed::{self, Unpacker};
use super::request::Request;
use super::sister::Saved;
use super::{charset, pos, text};
use crate::game::sister::Game;
use crate::game::{Record, Rule, Size};

/// What the user says about a file. Whatever is given overrides the file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Without it the content decides, and the extension only where the content cannot.
    pub format: Option<Format>,
    /// The encoding of the file's text.
    pub encoding: Option<&'static Encoding>,
    /// The rule of every game.
    pub rule: Option<Rule>,
    /// The rule for a file that names none.
    pub default_rule: Option<Rule>,
    /// Reads the moves as this sister game.
    pub sister_game: Option<Game>,
    /// The number of red stones in a game of red-advanced.
    pub reds: Option<usize>,
    /// The board of every game.
    pub size: Option<Size>,
    /// Keeps only this game, counted from 1.
    pub game: Option<usize>,
    /// Without `game`, keeps only the first.
    pub first_only: bool,
    /// Ends the main line after this move.
    pub last_move: Option<usize>,
}

/// The games of a file, and what reading them had to assume.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameFile {
    /// The format that was read. A `.zip` of mixed formats gives SGF, which holds them all.
    pub format: Format,
    /// How many games the file holds.
    pub count: usize,
    /// The games asked for, of which there is at least one. Every line of a record can be played.
    pub games: Vec<Result<Record, FormatError>>,
    /// The sound games of sister rules, such as Connect6. A record cannot hold them, so each is
    /// also an error in `games`.
    pub sister_games: Vec<Saved>,
    /// What was assumed or skipped. The caller names the file.
    pub warnings: Vec<String>,
}

/// Reads a file, or standard input if the path is `-`.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<GameFile, FormatError> {
    read(text::open(path)?, path, options)
}

/// Reads games from bytes, which may be packed as `.gz` or `.zip`. The name helps only where the
/// content leaves doubt, and may be empty.
///
/// ```
/// use nacre::formats::{self, ReadOptions, move_list};
///
/// let link = "https://www.gomocalc.com/#/h8i9j8";
/// let mut file = formats::read(link.as_bytes(), "".as_ref(), &ReadOptions::default())?;
/// assert_eq!(move_list::write(file.games.remove(0)?.moves()), "h8 i9 j8");
/// # Ok::<(), formats::FormatError>(())
/// ```
pub fn read(
    source: impl Read,
    name: &Path,
    options: &ReadOptions,
) -> Result<GameFile, FormatError> {
    let ReadOptions { encoding, rule, default_rule, sister_game, reds, size, .. } = *options;
    let ReadOptions { format: named, game, first_only, last_move, .. } = *options;
    let request = Request {
        encoding,
        rule,
        default_rule,
        sister_game,
        reds,
        size,
        game,
        first_only,
        last_move,
    };
    let bytes = load(source, named)?;
    let mut reading =
        Reading { named, found: None, games: Collector::new(request), skipped: vec![] };
    reading.file(&mut Unpacker::new(bytes.len()), bytes, name, 0)?;
    let Reading { found, mut games, skipped, .. } = reading;
    games.warn_of_file(skipped.first().map(|first| match skipped.len() - 1 {
        0 => format!("{first} holds no game, and was skipped"),
        more => format!("{first} and {more} more files hold no game, and were skipped"),
    }));
    let (count, games, sister_games, warnings) = games.finish()?;
    Ok(GameFile { format: found.unwrap_or(Format::Sgf), count, games, sister_games, warnings })
}

struct Reading {
    named: Option<Format>,
    found: Option<Format>,
    games: Collector,
    /// The files in a `.zip` that are no games.
    skipped: Vec<String>,
}

impl Reading {
    /// `depth` counts the packed files that these bytes came out of.
    fn file(
        &mut self,
        unpacker: &mut Unpacker,
        bytes: Vec<u8>,
        name: &Path,
        depth: usize,
    ) -> Result<(), FormatError> {
        if !packed::is_packed(&bytes) {
            return self.plain_file(bytes, name);
        } else if depth == MAX_PACKING_DEPTH {
            return Err(FormatError::new(format!("it is packed more than {depth} times over")));
        } else if packed::is_gzip(&bytes) {
            let content = load(unpacker.gunzip(&bytes)?, self.named)?;
            return self.file(unpacker, content, &name.with_extension(""), depth + 1);
        }
        let outer = self.games.member.take();
        for (member, content) in unpacker.unzip(&bytes)? {
            let name = Path::new(&member);
            // Any text may end in `.txt` or `.xml`.
            let is_named = Format::of_extension(name)
                .is_some_and(|format| ![Format::Moves, Format::Rif].contains(&format));
            if !is_named && content.as_ref().is_ok_and(|content| !Format::is_game(content)) {
                self.skipped.push(member);
                continue;
            }
            self.games.member = Some(member.clone());
            let content = content.and_then(|content| load(&content[..], self.named));
            if let Err(fault) = content.and_then(|it| self.file(unpacker, it, name, depth + 1)) {
                self.games.add(Err(fault), None)?;
            }
        }
        self.games.member = outer;
        Ok(())
    }

    fn plain_file(&mut self, bytes: Vec<u8>, name: &Path) -> Result<(), FormatError> {
        let by_extension = Format::of_extension(name);
        let format = self.named.map_or_else(|| self.format_of(&bytes, by_extension), Ok)?;
        self.found =
            Some(if self.found.is_none_or(|it| it == format) { format } else { Format::Sgf });
        let games = &mut self.games;
        games.is_format_named = self.named.or(by_extension) == Some(format);
        games.file_stem = name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match format.codec().reader {
            Reader::Binary(_, read) => read(&bytes, games),
            Reader::Text(_, read) => {
                let (text, warning) =
                    charset::decode(&bytes, games.request.encoding, format.codec().encoding)?;
                drop(bytes);
                games.warn_of_file(warning);
                read(&text, games)
            }
        }
    }

    fn format_of(&self, bytes: &[u8], by_extension: Option<Format>) -> Result<Format, FormatError> {
        use Format::{Contest, Moves, Offset, Pairs, Pos, Psq, Rec, Sav, Sgf, Tagged};

        Ok(match (Format::detect(bytes), by_extension) {
            _ if packed::is_tar(bytes) => {
                return Err(FormatError::new("it is a tar archive: unpack it first"));
            }
            (Some(format @ (Sgf | Contest | Tagged)), _) => format,
            // The unbounded board's points are pairs of numbers.
            _ if self.games.request.sister_game.is_some() => Moves,
            (Some(Pairs), Some(format @ (Psq | Rec | Sav | Offset))) => format,
            (_, Some(Pos)) if pos::fits(bytes) => Pos,
            (Some(format), _) => format,
            (None, Some(format)) if format != Moves => format,
            (None, _) => match text::head(bytes) {
                text if text.contains('\0') || text.trim_start().starts_with('<') => {
                    return Err(FormatError::new("it is not a game file"));
                }
                _ => Moves,
            },
        })
    }
}

/// Reads within the limits of the kind of file that the first bytes show.
fn load(mut source: impl Read, format: Option<Format>) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut bytes).map_err(FormatError::new)?;
    if bytes.len() < HEAD_BYTES {
        return Ok(bytes);
    }
    let is_library =
        format.or_else(|| Format::detect(&bytes)).is_some_and(|it| it.codec().is_library);
    if !is_library && !packed::is_packed(&bytes) {
        return text::read_within_limits(bytes.chain(source)).map_err(FormatError::new);
    }
    text::read_library(bytes.chain(source))
}
