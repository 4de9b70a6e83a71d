//! Where a path leads, and whether a file can be written there.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Checks that a file can be made or replaced at `path`, whatever it now holds.
#[doc(hidden)]
pub fn check_writable(path: &Path) -> io::Result<()> {
    let refuse = |reason| Err(io::Error::other(reason));
    if path == "-" {
        return refuse("this cannot be written to standard output");
    }
    let target = resolve(path);
    let old = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return refuse("it is a folder"),
        // Opening a pipe would wait for its reader, and closing it would end the reader's input.
        Ok(old) if !old.is_file() => return Ok(()),
        Ok(old) if old.permissions().readonly() => return refuse("it is read-only"),
        Ok(old) => Some(old),
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Err(error);
        }
        Err(_) if !folder_of(&target).is_dir() => return refuse("its folder does not exist"),
        Err(_) if !ends_in_file_name(path) => return refuse("it is not the name of a file"),
        Err(_) => None,
    };
    // Permissions, quotas and read-only mounts are too many to reason about, so try it.
    let draft = draft_beside(&target).map_err(|error| {
        io::Error::new(error.kind(), format!("its folder cannot be written: {error}"))
    })?;
    match old {
        Some(old) if !may_replace(&target, &old, &draft.as_file().metadata()?) => {
            refuse("it belongs to another user")
        }
        _ => Ok(()),
    }
}

/// Whether two paths lead to one file, which need not exist yet. An `input` of `-` is standard input.
#[doc(hidden)]
pub fn is_same_file(output: &Path, input: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;

        let input = if input == "-" { Path::new("/dev/stdin") } else { input };
        let identity = |path| fs::metadata(path).map(|file| (file.dev(), file.ino()));
        if let (Ok(one), Ok(other)) = (identity(output), identity(input)) {
            return one == other;
        }
    }
    input != "-" && resolve(output) == resolve(input)
}

/// The path with its links followed, even to a file that does not exist yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let last = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last();
    let last = last.expect("the path itself comes first");
    let in_real_folder = || Some(folder_of(&last).canonicalize().ok()?.join(last.file_name()?));
    last.canonicalize().ok().or_else(in_real_folder).unwrap_or(last)
}

/// An empty file in the same folder, which is removed when it is dropped.
pub(super) fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made as any other file is, and so not private as temporary files are.
    let draft = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path));
    // The draft's name would mean nothing to the user.
    draft.map_err(|error| error.kind().into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn ends_in_file_name(path: &Path) -> bool {
    let text = path.to_string_lossy();
    !matches!(text.rsplit(path::is_separator).next(), None | Some("" | "." | ".."))
}

/// Another user's file must be open to us for writing, and not in a sticky folder such as `/tmp`.
#[cfg(unix)]
fn may_replace(path: &Path, old: &Metadata, ours: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    const STICKY: u32 = 0o1000;
    let may_rename = |folder: Metadata| folder.mode() & STICKY == 0 || folder.uid() == ours.uid();
    [0, old.uid()].contains(&ours.uid())
        || (File::options().write(true).open(path).is_ok()
            && fs::metadata(folder_of(path)).is_ok_and(may_rename))
}

#[cfg(not(unix))]
fn may_replace(path: &Path, _: &Metadata, _: &Metadata) -> bool {
    File::options().write(true).open(path).is_ok()
}
