//! The file in which a game is saved after every change.

use std::path::{Path, PathBuf};

use nacre::formats::{Format, text};
use nacre::store::save::{self, Cause, Kind, Output, Replace, SaveError};

/// Once a game has a file, it is written there after every change.
#[derive(Default)]
pub struct Autosave {
    file: Option<Output>,
    /// The name that later games are numbered from.
    series: Option<PathBuf>,
    /// Files that were read, and that must not be saved over.
    inputs: Vec<PathBuf>,
    /// The file that the game came from, if it holds this game and nothing more.
    own: Option<PathBuf>,
    /// The file that the last `save` was refused for. A second `save` replaces it.
    refused: Option<PathBuf>,
    /// Whether the file has the game as it now stands.
    is_current: bool,
}

impl Autosave {
    /// For a game from that file. `rewritten` is what saving it unchanged would give.
    pub fn resuming(input: &Path, rewritten: Option<&str>) -> Self {
        // A pipe cannot be read twice.
        let is_own = |new| {
            input.is_file() && text::read_file(input).is_ok_and(|old| is_same_game(&old, new))
        };
        if rewritten.is_some_and(is_own) {
            Self { own: Some(input.into()), ..Self::default() }
        } else {
            Self { inputs: vec![input.into()], ..Self::default() }
        }
    }

    /// Saves the game there from its next change on.
    pub fn start(&mut self, path: &Path, replace: Replace) -> Result<(), SaveError> {
        self.file = Some(self.output(path, replace)?);
        Ok(())
    }

    /// What a player might wrongly assume about where and how the game is saved.
    pub fn caution(&self) -> Option<String> {
        let Some(file) = self.path() else {
            let own = self.own.as_ref()?.display();
            return Some(format!("{own} stays as it is; type save to keep the game there"));
        };
        let misleads = Format::of_extension(file).is_some_and(|format| format != Format::Sgf);
        let name = file.display();
        misleads.then(|| format!("{name} will hold SGF; nacre convert writes the other formats"))
    }

    /// The file that has the game as it now stands.
    pub fn saved_in(&self) -> Option<&Path> {
        self.path().filter(|_| self.is_current)
    }

    /// Saves on request: in the file named, or else the game's own, or else a new one.
    pub fn save_as(&mut self, path: Option<PathBuf>, sgf: &str) -> Result<PathBuf, String> {
        let path = path.or_else(|| self.path().or(self.own.as_deref()).map(Path::to_owned));
        let path = path.unwrap_or_else(|| unused_name(Path::new("game.sgf")));
        let is_repeated = self.refused.take().as_ref() == Some(&path);
        let present = self.file.clone().filter(|file| save::is_same_file(file.path(), &path));
        let is_elsewhere = present.is_none();
        let file = match present {
            _ if is_repeated => self.output(&path, Replace::Forced),
            Some(file) => Ok(file),
            None => self.output(&path, Replace::SameKind),
        };
        match file.and_then(|file| file.write(sgf.as_bytes()).map(|()| file)) {
            Ok(file) => (self.file, self.is_current) = (Some(file), true),
            Err(error @ SaveError { cause: Cause::Occupied(_), .. }) => {
                self.refused = Some(path);
                return Err(failure(&error) + "; repeat the command to replace it");
            }
            Err(error) => return Err(failure(&error)),
        }
        self.series.take_if(|_| is_elsewhere);
        Ok(path)
    }

    /// Brings the file up to date, if there is one.
    pub fn update(&mut self, sgf: impl FnOnce() -> String) -> Result<(), String> {
        self.refused = None;
        let Some(file) = &self.file else { return Ok(()) };
        let written = file.write(sgf().as_bytes());
        self.is_current = written.is_ok();
        written.map_err(|error| failure(&error))
    }

    /// Leaves the file to the game that has ended, and takes a new name beside it.
    pub fn next_game(&mut self) -> Result<(), String> {
        let last = self.file.take().map(|file| file.path().to_owned());
        (self.series, self.is_current) = (self.series.take().or(last), false);
        self.inputs.extend(self.own.take());
        let Some(path) = self.series.as_deref().map(unused_name) else { return Ok(()) };
        self.start(&path, Replace::SameKind).map_err(|error| failure(&error))
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(Output::path)
    }

    fn output(&self, path: &Path, replace: Replace) -> Result<Output, SaveError> {
        let is_own = self.own.as_ref().is_some_and(|own| save::is_same_file(path, own));
        let inputs: Vec<_> = self.inputs.iter().map(PathBuf::as_path).collect();
        Output::new(path, Kind::UserWork, if is_own { Replace::Forced } else { replace }, &inputs)
    }
}

fn failure(error: &SaveError) -> String {
    format!("cannot save in {error}")
}

/// Whether two texts differ only in the version of Nacre that wrote them.
fn is_same_game(old: &str, new: &str) -> bool {
    fn around_version(text: &str) -> Option<(&str, &str)> {
        let (before, rest) = text.trim().split_once("AP[Nacre:")?;
        Some((before, rest.split_once(']')?.1))
    }
    around_version(old).is_some_and(|old| Some(old) == around_version(new))
}

/// The path itself, or else the first of `game-2.sgf`, `game-3.sgf` and so on that is free.
fn unused_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (2u32..).map(|number| path.with_file_name(format!("{stem}-{number}.sgf")));
    let mut names = [path.to_owned()].into_iter().chain(numbered);
    names.find(|name| !name.exists()).expect("a folder has only so many files")
}
