//! POSITION: a move list, a game file, a link or other pasted text, or a set-up.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::{Error, Result, output};
use super::{args, defaults};
use nacre::formats::{self, Format, FormatError, GameFile, ReadOptions, move_list};
use nacre::game::sister::{self, AnyRule, Game};
use nacre::game::{ByColor, CanonicalOpening, Color, ParseError, Point, Position, Rule, Size};
use nacre::game::{Record, Replay, SetUp};

/// How to read a game file.
#[derive(Debug, Default, clap::Args)]
pub struct FileArgs {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code [default: the
    /// file's, or $NACRE_RULE, or freestyle]
    #[arg(long, value_parser = |text: &str| text.parse().map(AnyRule::Main))]
    pub rule: Option<AnyRule>,
    /// The board: N or WxH, each side from 5 to 26 [default: the file's, or $NACRE_SIZE, or 15]
    #[arg(long)]
    pub size: Option<Size>,
    /// The file's format [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_names(|_| true))]
    from: Option<Format>,
    /// Take game N of a file that holds several
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// The file's encoding, such as gbk, shift-jis or windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    encoding: Option<&'static Encoding>,
}

impl FileArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.format, options.encoding, options.size) = (self.from, self.encoding, self.size);
        (options.default_rule, options.default_size) = (defaults::rule(), defaults::size());
        options.game = self.game.map(NonZeroUsize::get);
        match self.rule {
            Some(AnyRule::Main(rule)) => options.rule = Some(rule),
            Some(AnyRule::Sister(game)) => options.sister_game = Some(game),
            None => {}
        }
        options
    }
}

/// Reads a format's name. The help lists the formats that are `shown`.
pub fn format_names(shown: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let value = |&format: &Format| {
        let (name, aliases) = (format.names()[0], &format.names()[1..]);
        PossibleValue::new(name).aliases(aliases).help(format.about()).hide(!shown(format))
    };
    PossibleValuesParser::new(Format::ALL.iter().map(value)).try_map(|name| name.parse::<Format>())
}

/// What messages call a file.
pub fn file_name(path: &Path) -> &Path {
    if path == "-" { Path::new("standard input") } else { path }
}

/// Reads a file or `-`, and prints its warnings.
pub fn read_file(path: &Path, options: &ReadOptions) -> Result<GameFile> {
    with_warnings(file_name(path), formats::read_path(path, options))
}

fn with_warnings(name: &Path, file: Result<GameFile, FormatError>) -> Result<GameFile> {
    let file = file.map_err(|cause| Error::in_file(name, cause))?;
    for warning in &file.warnings {
        output::warning(format_args!("{}: {warning}", name.display()));
    }
    Ok(file)
}

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Moves, black first (h8i9j8 or "1. h8 i9 2. j8"), an opening and any more moves (kagetsu i7),
    /// a game file, - for standard input, or a link or a record pasted in quotes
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

    /// Reads the whole record too. `implied` is the rule if neither a flag nor the file names one.
    pub fn load_game(&self, implied: Option<Rule>) -> Result<(Record, Position)> {
        let options = self.options_implying(implied);
        self.game_of(self.read_first(&options)?, &options)
    }

    pub(super) fn options(&self) -> ReadOptions {
        let mut options = self.file.options();
        options.last_move = self.last_move;
        options
    }

    /// A rule that the command implies, and its usual board, come before the environment's.
    pub(super) fn options_implying(&self, implied: Option<Rule>) -> ReadOptions {
        let mut options = self.options();
        if implied.is_some() {
            (options.default_rule, options.default_size) = (implied, None);
        }
        options
    }

    /// The typed moves, with those of the opening whose name they begin with, if they do.
    pub(super) fn opening(&self) -> Result<Option<String>> {
        let Ok(list) = self.list() else { return Ok(None) };
        named_opening(&list, self.file.options().rule, self.file.size).map_err(Error::input)
    }

    pub(super) fn is_set_up(&self) -> bool {
        !self.black.is_empty() || !self.white.is_empty() || self.to_move.is_some()
    }

    /// What messages call the file or the pasted text.
    pub(super) fn name(&self) -> &Path {
        self.path().map_or(Path::new("the text"), file_name)
    }

    /// Reads the file or the pasted text. A typed move list or a set-up gives nothing.
    pub(super) fn read(&self, options: &ReadOptions) -> Result<Option<GameFile>> {
        if let Some(path) = self.path() {
            return read_file(path, options).map(Some);
        } else if options.encoding.is_some() {
            output::warning("--encoding is ignored, as the position is not from a file");
        }
        let (text, mut options) = (self.list()?, *options);
        match options.format.or_else(|| Format::detect(text.as_bytes())) {
            _ if text.is_empty() || self.opening()?.is_some() => {
                return self.check_typed(&options).map(|()| None);
            }
            None | Some(Format::Moves) => return self.check_typed(&options).map(|()| None),
            // Typed numbers need no more warning of their rule than typed points do.
            Some(Format::Offset | Format::Pairs) => {
                options.default_rule = options.default_rule.or(Some(Rule::default()))
            }
            Some(_) => {}
        }
        options.encoding = None;
        with_warnings(self.name(), formats::read(text.as_bytes(), "".as_ref(), &options)).map(Some)
    }

    /// Reads the game asked for, or else the first, with a warning if there are more.
    pub(super) fn read_first(&self, options: &ReadOptions) -> Result<Option<GameFile>> {
        let mut options = *options;
        options.first_only = true;
        let file = self.read(&options)?;
        if let (Some(GameFile { count: count @ 2.., .. }), None) = (&file, options.game) {
            let name = self.name().display();
            output::warning(format_args!(
                "{name}: this is the first of {count} games (see --game)"
            ));
        }
        Ok(file)
    }

    /// The file's first game, or without a file the typed one.
    pub(super) fn game_of(
        &self,
        file: Option<GameFile>,
        options: &ReadOptions,
    ) -> Result<(Record, Position)> {
        let record = match file {
            Some(mut file) => {
                file.games.swap_remove(0).map_err(|it| Error::in_file(self.name(), it))?
            }
            None => self.typed(options)?,
        };
        let Replay { position, lapsed, .. } = record.replay(record.end()).map_err(Error::input)?;
        lapsed.iter().for_each(output::warning);
        Ok((record, position))
    }

    /// The file that the position comes from, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        let is_opening = !matches!(self.opening(), Ok(None));
        (word == "-" || (!is_opening && names_a_file(word.as_ref()))).then_some(word.as_ref())
    }

    pub(super) fn list(&self) -> Result<String> {
        let list = self.words.join(" ".as_ref()).into_string();
        list.map_err(|_| Error::input("the move list is not valid UTF-8"))
    }

    fn check_typed(&self, options: &ReadOptions) -> Result {
        if let [word] = &self.words[..]
            && Path::new(word).is_file()
        {
            let word = word.display();
            output::warning(format_args!("{word} is read as moves: for the file, write ./{word}"));
        }
        let refusal = |game| Error::Input(format!("--game {game}: typed moves are only one game"));
        options.game.filter(|&game| game > 1).map_or(Ok(()), |game| Err(refusal(game)))
    }

    fn typed(&self, options: &ReadOptions) -> Result<Record> {
        let (list, default_rule, default_size) = match self.opening()? {
            Some(list) => (list, Some(Rule::Renju), None),
            None => (self.list()?, options.default_rule, options.default_size),
        };
        let size = options.size.or(default_size).unwrap_or_default();
        let mut record = move_list::parse_game(&list, size).map_err(Error::input)?;
        if let Some(count) = self.last_move {
            let moves = record.moves();
            let moves = moves.get(..count).ok_or_else(|| {
                Error::Input(format!("--move {count}: the game ends at move {}", moves.len()))
            })?;
            record = Record::from_moves(record.rule, size, moves.iter().copied());
        }
        record.rule = options.rule.or(default_rule).unwrap_or_default();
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

/// As [`CanonicalOpening::expand`], given what the user says of the game. Under another rule than
/// renju, a code such as `D4` is a point.
pub fn named_opening(
    list: &str,
    rule: Option<Rule>,
    size: Option<Size>,
) -> Result<Option<String>, ParseError> {
    let is_points = rule.is_some_and(|rule| rule != Rule::Renju) && move_list::parse(list).is_ok();
    if is_points { Ok(None) } else { CanonicalOpening::expand(list, size.unwrap_or_default()) }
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
    let is_like_a_path = word.components().count() > 1
        || extension.is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic));
    let is_pasted = || Format::detect(word.as_os_str().as_encoded_bytes()).is_some();
    word.exists() || (is_like_a_path && !is_pasted())
}
