//! The file in which a game is kept.

use std::fs;
use std::path::{Path, PathBuf};

use nacre::formats::{Format, text};
use nacre::store::save;

/// Once a game has a file, it is written there after every change.
#[derive(Default)]
pub struct Keeper {
    file: Option<PathBuf>,
    /// The name that later games are numbered from.
    series: Option<PathBuf>,
    /// Files that the sitting reads, and that must not be saved over.
    inputs: Vec<PathBuf>,
    /// The file that the game came from, if it holds this game and nothing more.
    own: Option<PathBuf>,
    /// Another's file that the last command was refused for. A second time, it is replaced.
    contested: Option<PathBuf>,
    /// Whether the file has the game as it now stands.
    current: bool,
}

impl Keeper {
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

    pub fn protect(&mut self, input: &Path) {
        self.inputs.push(input.into());
    }

    /// Keeps the game there from its next change on. That may be the engine's first move, so
    /// there would be no time to heed a warning about another's file.
    pub fn adopt(&mut self, path: &Path) -> Result<(), String> {
        save::check(path, &self.inputs()).map_err(|why| fault(path, &why))?;
        if self.holds_another(path) {
            return Err(format!(
                "{} exists; give it as the position to take that game up, or choose another name",
                path.display()
            ));
        }
        self.file = Some(path.into());
        Ok(())
    }

    /// What a player might wrongly assume about where and how the game is kept.
    pub fn caution(&self) -> Option<String> {
        let Some(file) = &self.file else {
            let own = self.own.as_ref()?.display();
            return Some(format!("{own} stays as it is; type save to keep the game there"));
        };
        let misleads = Format::of_extension(file).is_some_and(|format| format != Format::Sgf);
        let name = file.display();
        misleads.then(|| format!("{name} will hold SGF; nacre convert writes the other formats"))
    }

    /// The file that has the game as it now stands.
    pub fn saved_in(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.current)
    }

    /// Saves on request: in the file named, or else the game's own, or else a new one.
    pub fn save_as(&mut self, path: Option<PathBuf>, sgf: &str) -> Result<PathBuf, String> {
        let named = path.as_ref().is_some_and(|path| Some(path) != self.file.as_ref());
        let own = || self.file.clone().or_else(|| self.own.clone());
        let path = path.or_else(own).unwrap_or_else(|| unused_name(Path::new("game.sgf")));
        save::check(&path, &self.inputs()).map_err(|why| fault(&path, &why))?;
        if named
            && self.holds_another(&path)
            && self.contested.replace(path.clone()).as_ref() != Some(&path)
        {
            return Err(format!("{} exists; repeat the command to replace it", path.display()));
        }
        self.write(&path, sgf)?;
        self.series.take_if(|_| named);
        (self.file, self.contested, self.current) = (Some(path.clone()), None, true);
        Ok(path)
    }

    /// Brings the file up to date, if there is one.
    pub fn update(&mut self, sgf: impl FnOnce() -> String) -> Result<(), String> {
        self.contested = None;
        let Some(path) = &self.file else { return Ok(()) };
        let written = self.write(path, &sgf());
        self.current = written.is_ok();
        written
    }

    /// Leaves the file to the game that has ended, and takes a new name beside it.
    pub fn turn_page(&mut self) {
        self.series = self.series.take().or(self.file.take());
        (self.file, self.current) = (self.series.as_deref().map(unused_name), false);
        self.inputs.extend(self.own.take());
    }

    fn inputs(&self) -> Vec<&Path> {
        self.inputs.iter().map(PathBuf::as_path).collect()
    }

    fn write(&self, path: &Path, sgf: &str) -> Result<(), String> {
        save::write(path, sgf.as_bytes(), &self.inputs()).map_err(|why| fault(path, &why))
    }

    fn holds_another(&self, path: &Path) -> bool {
        let place = fs::canonicalize(path).ok();
        let mut ours = self.file.iter().chain(&self.own);
        fs::metadata(path).is_ok_and(|file| file.len() > 0)
            && !ours.any(|own| fs::canonicalize(own).ok() == place)
    }
}

fn fault(path: &Path, cause: &std::io::Error) -> String {
    format!("cannot save in {}: {cause}", path.display())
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
