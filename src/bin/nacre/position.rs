//! POSITION: a move list, a game file, or a set-up.

use std::ffi::OsString;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use encoding_rs::Encoding;

use super::args;
use super::{Error, Result, output};
use nacre::formats::{self, Format, FormatError, GameFile, ReadOptions, move_list, openings};
use nacre::game::sister::{self, AnyRule, Game};
use nacre::game::{ByColor, Color, Point, Position, Rule, Size};
use nacre::game::{Record, Replay, SetUp};

/// How to read a game file.
#[derive(Debug, clap::Args)]
pub struct FileArgs {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code [default: the
    /// file's, or freestyle]
    #[arg(long, value_parser = |text: &str| text.parse().map(AnyRule::Main))]
    pub rule: Option<AnyRule>,
    /// The board: N or WxH, each side from 5 to 26 [default: the file's, or 15]
    #[arg(long)]
    pub size: Option<Size>,
    /// The file's format [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    from: Option<Format>,
    /// Take game N of a file that holds several
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// The file's character set, such as gbk, shift-jis or windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    encoding: Option<&'static Encoding>,
}

impl FileArgs {
    pub fn options(&self) -> ReadOptions {
        let Self { rule, size, from: format, encoding, .. } = *self;
        let game = self.game.map(NonZeroUsize::get);
        let rule = if let Some(AnyRule::Main(rule)) = rule { Some(rule) } else { None };
        ReadOptions { format, encoding, rule, size, game, ..ReadOptions::default() }
    }
}

/// What messages call a file.
pub fn file_name(path: &Path) -> &Path {
    if path == "-" { Path::new("standard input") } else { path }
}

/// Reads a file or `-`, and prints its warnings.
pub fn read_file(path: &Path, options: &ReadOptions) -> Result<GameFile> {
    with_warnings(path, formats::read_path(path, options))
}

fn open(path: &Path) -> Result<impl Read> {
    formats::open(path).map_err(|cause| Error::in_file(file_name(path), cause))
}

fn with_warnings(path: &Path, file: Result<GameFile, FormatError>) -> Result<GameFile> {
    let name = file_name(path);
    let file = file.map_err(|cause| Error::in_file(name, cause))?;
    for warning in &file.warnings {
        output::warning(format_args!("{}: {warning}", name.display()));
    }
    Ok(file)
}

/// Reads the game asked for, or else the first, with a warning if there are more.
fn read_game(source: impl Read, path: &Path, options: &ReadOptions) -> Result<Record> {
    let first_only = ReadOptions { first_only: true, ..*options };
    let mut file = with_warnings(path, formats::read(source, path, &first_only))?;
    let name = file_name(path);
    if options.game.is_none() && file.count > 1 {
        let (name, count) = (name.display(), file.count);
        output::warning(format_args!("{name}: this is the first of {count} games (see --game)"));
    }
    file.games.swap_remove(0).map_err(|cause| Error::in_file(name, cause))
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Moves, black first (h8i9j8 or "1. h8 i9 2. j8"), a game file, or - for standard input
    #[arg(value_name = "POSITION", value_hint = clap::ValueHint::FilePath)]
    pub words: Vec<OsString>,
    #[command(flatten)]
    pub file: FileArgs,
    /// Stop after move N
    #[arg(long = "move", value_name = "N", requires = "words")]
    pub last_move: Option<usize>,
    /// Set up these black stones, instead of giving moves
    #[arg(long, value_name = "POINTS", conflicts_with = "words")]
    pub(super) black: Vec<String>,
    /// Set up these white stones
    #[arg(long, value_name = "POINTS", conflicts_with = "words")]
    pub(super) white: Vec<String>,
    /// Who moves in a set-up: black or white [default: white if black has more stones]
    #[arg(long, value_name = "COLOUR", conflicts_with = "words")]
    pub(super) to_move: Option<sister::Color>,
}

impl PositionArgs {
    /// Reads the position, and warns of fouls that lapsed on the way to it.
    pub fn load(&self) -> Result<Position> {
        Ok(self.load_game(None)?.1)
    }

    /// Reads the whole record too. `default_rule` holds if neither a flag nor the file names one.
    pub fn load_game(&self, default_rule: Option<Rule>) -> Result<(Record, Position)> {
        self.load_from(self.path().map(open).transpose()?, default_rule)
    }

    /// As [`Self::load_game`], with the file at [`Self::path`] already open.
    pub(super) fn load_from(
        &self,
        source: Option<impl Read>,
        default_rule: Option<Rule>,
    ) -> Result<(Record, Position)> {
        let options =
            ReadOptions { default_rule, last_move: self.last_move, ..self.file.options() };
        let record = match source.zip(self.path()) {
            Some((source, path)) => read_game(source, path, &options)?,
            None => self.typed(&options)?,
        };
        let Replay { position, lapsed } = record.replay(record.end()).map_err(Error::input)?;
        lapsed.iter().for_each(output::warning);
        Ok((record, position))
    }

    /// The file that the position comes from, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        (word == "-" || names_a_file(word.as_ref())).then_some(word.as_ref())
    }

    pub(super) fn list(&self) -> Result<String> {
        let list = self.words.join(" ".as_ref()).into_string();
        list.map_err(|_| Error::input("the move list is not valid UTF-8"))
    }

    fn typed(&self, options: &ReadOptions) -> Result<Record> {
        let list = self.list()?;
        let size = options.size.unwrap_or_default();
        let moves = match options.format {
            Some(Format::Offset) => openings::parse_offsets(&list, size).map_err(Error::input)?,
            _ => move_list::parse_on(&list, size).map_err(Error::input)?,
        };
        let count = self.last_move.unwrap_or(moves.len());
        let moves = moves.get(..count).ok_or_else(|| {
            Error::Input(format!("--move {count}: the game ends at move {}", moves.len()))
        })?;
        let rule = options.rule.or(options.default_rule).unwrap_or_default();
        let mut record = Record::from_moves(rule, size, moves.iter().copied());
        let stones = [points("--black", &self.black, None)?, points("--white", &self.white, None)?];
        record.set_up = SetUp::by_count(ByColor(stones));
        record.set_up.to_move = match self.to_move {
            None => record.set_up.to_move,
            Some(sister::Color::Black) => Color::Black,
            Some(sister::Color::White) => Color::White,
            Some(sister::Color::Red) => {
                return Err(Error::input(
                    "--to-move: \"red\" is not a colour of this game (black or white)",
                ));
            }
        };
        Ok(record)
    }
}

/// The points of every use of a flag. A sister game may write them in its own way.
pub fn points(flag: &str, uses: &[String], game: Option<Game>) -> Result<Vec<Point>> {
    let list = uses.join("\n");
    let points = match game {
        Some(game) => formats::sister::parse_points(&list, game),
        None => move_list::parse_points(&list).map_err(FormatError::new),
    };
    points.map_err(|cause| Error::Input(format!("{flag}: {cause}")))
}

/// A word that reads as moves is moves, whatever files there are. Otherwise the shape of the word
/// decides whether the user hears of a missing file or of a bad move.
fn names_a_file(word: &Path) -> bool {
    if word.to_str().is_some_and(|list| !list.contains('#') && move_list::parse(list).is_ok()) {
        return false;
    }
    let extension = word.extension().and_then(|extension| extension.to_str());
    word.exists()
        || word.components().count() > 1
        || extension.is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic))
}
