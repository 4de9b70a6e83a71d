//! The files that an import reads, and the names under which the archive remembers them.

use std::path::{self, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::formats::Format;
use crate::store::save;

pub enum Input {
    /// A file to read as games, and its length.
    Games(PathBuf, u64),
    /// A file in a folder that holds something else.
    Other(PathBuf),
    Unreadable(PathBuf, String),
}

/// The files at a path. Those of a folder come in the order of their names, less the hidden ones.
pub fn under(path: &Path) -> Box<dyn Iterator<Item = Input> + '_> {
    if path == "-" || !path.is_dir() {
        // Reading an open archive as a file would drop this program's locks on it.
        return Box::new(std::iter::once(match save::belongs_to_sqlite(path) {
            true => Input::Unreadable(path.to_owned(), "it is a database, not a game file".into()),
            false => games(path.to_owned()),
        }));
    }
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    Box::new(entries.filter_entry(is_shown).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_file() => in_folder(entry.into_path()),
        Ok(_) => None,
        // A link back to a folder above holds nothing new.
        Err(error) => {
            let cause = error.io_error()?.to_string();
            Some(Input::Unreadable(error.path().unwrap_or(path).to_owned(), cause))
        }
    }))
}

fn in_folder(path: PathBuf) -> Option<Input> {
    if save::belongs_to_sqlite(&path) {
        return None;
    }
    let is_games = Format::is_game_name(&path) || Format::is_game_file(&path).unwrap_or(true);
    Some(if is_games { games(path) } else { Input::Other(path) })
}

fn games(path: PathBuf) -> Input {
    let length = path.metadata().map_or(0, |file| file.len());
    Input::Games(path, length)
}

/// One name for a path from any folder, even after the file has been deleted.
pub fn full_name(path: &Path) -> String {
    let resolved = || {
        let path = path::absolute(path).ok().filter(|_| path != "-")?;
        path.ancestors().find_map(|above| {
            let mut real = above.canonicalize().ok()?;
            real.extend(path.strip_prefix(above).ok()?);
            Some(real)
        })
    };
    resolved().as_deref().unwrap_or(path).to_string_lossy().into_owned()
}
