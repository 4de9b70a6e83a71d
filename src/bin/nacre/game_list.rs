//! GAME...: files, folders, or one game's moves.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::position::{self, PositionArgs};
use crate::{Error, Result, output};
use nacre::formats::{Format, ReadOptions, move_list};
use nacre::game::Record;
use nacre::store::save;

/// A record whose moves can all be played.
pub struct LoadedGame {
    pub file: Option<String>,
    /// Its place in a file of several, from 1.
    pub number: Option<usize>,
    pub record: Record,
}

#[derive(Serialize)]
pub struct Failure {
    file: String,
    error: String,
}

/// Lets a game through, or says why a command cannot use it.
type Check = fn(Record) -> Result<Record, String>;

/// Turns the argument POSITION of a command into GAME.
pub fn games_for_position(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "words" => arg
            .value_name("GAME")
            .required(true)
            .value_hint(clap::ValueHint::AnyPath)
            .help("Game files, folders of them, - for standard input, or one game's moves"),
        "black" | "white" | "to_move" => arg.hide(true),
        _ => arg,
    }
}

pub struct GameList {
    /// At least one.
    pub games: Vec<LoadedGame>,
    pub failed: Vec<Failure>,
    /// Every file that was read or tried, none of which an output may replace.
    pub files: Vec<PathBuf>,
    check: Check,
}

impl GameList {
    /// Reads everything, and names each file or game that cannot be used. The `outputs`
    /// of an earlier run are not games of a folder.
    pub fn load(args: &PositionArgs, outputs: &[&Path], check: Check) -> Result<Self> {
        let mut list = Self { games: Vec::new(), failed: Vec::new(), files: Vec::new(), check };
        if are_moves(args) {
            let record = check(args.load_game(None)?.0).map_err(Error::input)?;
            list.games.push(LoadedGame { file: None, number: None, record });
            return Ok(list);
        }
        let options = args.options();
        for path in args.words.iter().map(Path::new) {
            if path.is_dir() {
                list.add_folder(path, &options, outputs);
            } else {
                list.add_file(path, &options);
            }
        }
        if let ([], [only]) = (&list.games[..], &list.failed[..]) {
            return Err(Error::input(&only.error));
        }
        list.failed.iter().for_each(|failure| output::error(&failure.error));
        if list.games.is_empty() { Err(Error::input("there is no game to read")) } else { Ok(list) }
    }

    /// The exit status, which is 1 if a game could not be `done`.
    pub fn conclude(&self, done: &str) -> Result {
        let (failed, all) = (self.failed.len(), self.failed.len() + self.games.len());
        if failed == 0 {
            Ok(())
        } else {
            Err(Error::Failed(format!("{failed} of {all} could not be {done}")))
        }
    }

    fn add_folder(&mut self, folder: &Path, options: &ReadOptions, outputs: &[&Path]) {
        let entries = fs::read_dir(folder).and_then(|entries| {
            entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>()
        });
        let mut paths = match entries {
            Ok(paths) => paths,
            Err(cause) => return self.fail(folder, Error::in_file(folder, cause)),
        };
        paths.retain(|path| {
            !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
                && !outputs.iter().any(|output| save::is_same_file(output, path))
        });
        paths.sort();
        for path in paths {
            // A link to a folder may lead in a circle.
            if path.is_dir() && !path.is_symlink() {
                self.add_folder(&path, options, outputs);
            } else if let Some(reason) = reason_to_skip(&path, options) {
                output::warning(format_args!("{}: skipped, as {reason}", path.display()));
            } else {
                self.add_file(&path, options);
            }
        }
    }

    fn add_file(&mut self, path: &Path, options: &ReadOptions) {
        self.files.push(path.to_owned());
        let name = position::file_name(path);
        let file = match position::read_file(path, options) {
            Ok(file) => file,
            Err(error) => return self.fail(path, error),
        };
        for (number, record) in (options.game.unwrap_or(1)..).zip(file.games) {
            let number = (file.count > 1).then_some(number);
            let place = number.map(|number| format!("game {number}: ")).unwrap_or_default();
            match record.map(self.check) {
                Ok(Ok(record)) => {
                    self.games.push(LoadedGame {
                        file: Some(path.display().to_string()),
                        number,
                        record,
                    });
                }
                Ok(Err(cause)) => self.fail(path, Error::in_file(name, place + &cause)),
                Err(cause) => self.fail(path, Error::in_file(name, cause)),
            }
        }
    }

    fn fail(&mut self, path: &Path, error: Error) {
        self.failed.push(Failure { file: path.display().to_string(), error: error.to_string() });
    }
}

/// Why a file that was found in a folder is not taken for a game.
fn reason_to_skip(path: &Path, options: &ReadOptions) -> Option<&'static str> {
    let ends_in = |endings: [&str; 2]| {
        path.extension().is_some_and(|end| endings.iter().any(|it| end.eq_ignore_ascii_case(it)))
    };
    let has_format = options.format.or(Format::of_extension(path)).is_some();
    if !path.is_file() || !(has_format || ends_in(["gz", "zip"])) {
        Some("it is not named like a game file")
    } else if ends_in(["txt", "xml"]) && Format::is_game_file(path).is_ok_and(|is_game| !is_game) {
        Some("it holds no game")
    } else {
        None
    }
}

/// A folder called `r1` is a round of a tournament, though its name reads as a move.
fn are_moves(args: &PositionArgs) -> bool {
    let first = Path::new(&args.words[0]);
    if args.words.len() == 1 {
        args.path().is_none() && !first.is_dir()
    } else {
        first != "-"
            && !first.exists()
            && (!matches!(args.opening(), Ok(None))
                || first.to_str().is_some_and(|word| move_list::parse(word).is_ok()))
    }
}
