//! Reading a game file of any format.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use encoding_rs::Encoding;

use super::codec::Reader;
use super::collector::{Collector, Sink};
use super::error::FormatError;
use super::format::Format;
use super::limits::{HEAD_BYTES, MAX_PACKING_DEPTH, PIECE_BYTES};
use super::packed::{self, Unpacker};
use super::request::Request;
use super::sister::Saved;
use super::source::Source;
use super::{charset, pieces, pos, text};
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
    /// The board for move lists and pairs of numbers, which have none of their own.
    pub default_size: Option<Size>,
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
    let bytes = load(source, options.format)?;
    let mut reading = Reading::new(options, None);
    reading.file(&mut Unpacker::new(bytes.len() as u64), bytes, name, 0)?;
    reading.finish()
}

pub(super) struct Reading<'a> {
    named: Option<Format>,
    found: Option<Format>,
    games: Collector<'a>,
    /// The files in a `.zip` that are no games.
    skipped: Vec<String>,
}

impl<'a> Reading<'a> {
    pub fn new(options: &ReadOptions, sink: Option<Sink<'a>>) -> Self {
        let ReadOptions { encoding, rule, default_rule, sister_game, reds, size, .. } = *options;
        let ReadOptions { format: named, default_size, game, first_only, last_move, .. } = *options;
        let request = Request {
            encoding,
            rule,
            default_rule,
            sister_game,
            reds,
            size,
            default_size,
            game,
            first_only,
            last_move,
        };
        Self { named, found: None, games: Collector::new(request, sink), skipped: Vec::new() }
    }

    /// Gives a file's games to the sink, and returns the warnings.
    pub fn stream(mut self, mut file: &File, name: &Path) -> Result<Vec<String>, FormatError> {
        let (head, unpacker) = (file.head(HEAD_BYTES)?, &mut Unpacker::new(file.metadata()?.len()));
        let done = match packed::is_packed(&head) {
            true => self.unpack(unpacker, BufReader::new(file), packed::is_gzip(&head), name, 0),
            false => self.source(unpacker, &mut file, name, 0),
        };
        if !self.games.is_stopped() {
            done?;
        }
        Ok(self.finish()?.warnings)
    }

    fn finish(self) -> Result<GameFile, FormatError> {
        let Self { found, mut games, skipped, .. } = self;
        games.warn_of_file(skipped.first().map(|first| match skipped.len() - 1 {
            0 => format!("{first} holds no game, and was skipped"),
            more => format!("{first} and {more} more files hold no game, and were skipped"),
        }));
        let (count, games, sister_games, warnings) = games.finish()?;
        Ok(GameFile { format: found.unwrap_or(Format::Sgf), count, games, sister_games, warnings })
    }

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
        }
        self.unpack(unpacker, Cursor::new(&bytes), packed::is_gzip(&bytes), name, depth)
    }

    /// As [`Self::file`], but a long text whose games go to a sink is not held in memory.
    fn source(
        &mut self,
        unpacker: &mut Unpacker,
        source: &mut dyn Source,
        name: &Path,
        depth: usize,
    ) -> Result<(), FormatError> {
        if self.games.has_sink() {
            let head = source.head(2 * PIECE_BYTES)?;
            if head.len() < 2 * PIECE_BYTES {
                return self.file(unpacker, head, name, depth);
            } else if !packed::is_packed(&head) {
                let codec = self.begin(&head, name)?.codec();
                if codec.long.is_some() {
                    return pieces::read(source, codec, &mut self.games);
                }
            }
        }
        self.file(unpacker, load(source.open()?, self.named)?, name, depth)
    }

    fn unpack(
        &mut self,
        unpacker: &mut Unpacker,
        packed: impl BufRead + Seek,
        is_gzip: bool,
        name: &Path,
        depth: usize,
    ) -> Result<(), FormatError> {
        if is_gzip {
            let mut content = unpacker.gunzip(packed)?;
            return self.source(unpacker, &mut content, &name.with_extension(""), depth + 1);
        }
        let outer = self.games.member.take();
        unpacker.unzip(packed, |unpacker, member, mut content| {
            let name = Path::new(&member);
            if !Format::is_game_name(name)
                && content.head(2 * PIECE_BYTES).is_ok_and(|head| !Format::is_game(&head))
            {
                self.skipped.push(member);
                return Ok(());
            }
            self.games.member = Some(member.clone());
            let done = self.source(unpacker, &mut content, name, depth + 1);
            done.or_else(|fault| self.games.add(Err(fault), None))
        })?;
        self.games.member = outer;
        Ok(())
    }

    /// Settles the format of a file that is not packed.
    fn begin(&mut self, bytes: &[u8], name: &Path) -> Result<Format, FormatError> {
        let by_extension = Format::of_extension(name);
        let format = self.named.map_or_else(|| self.format_of(bytes, by_extension), Ok)?;
        self.found =
            Some(if self.found.is_none_or(|it| it == format) { format } else { Format::Sgf });
        self.games.is_format_named = self.named.or(by_extension) == Some(format);
        self.games.file_stem = name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(format)
    }

    fn plain_file(&mut self, bytes: Vec<u8>, name: &Path) -> Result<(), FormatError> {
        let (codec, games) = (self.begin(&bytes, name)?.codec(), &mut self.games);
        match codec.reader {
            Reader::Binary(_, read) => read(&bytes, games),
            Reader::Text(_, read) => {
                let (text, warning) =
                    charset::decode(&bytes, games.request.encoding, codec.encoding)?;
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
