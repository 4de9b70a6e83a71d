//! Writing a file whole or not at all, and never over the input that it was made from.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes beside the file and renames, so that a failure leaves an older file whole. `inputs` are
/// the files that must not be replaced; `-` among them is standard input.
pub fn write(path: &Path, bytes: &[u8], inputs: &[&Path]) -> io::Result<()> {
    write_with(path, inputs, |file| file.write_all(bytes))
}

/// As [`write`], for content that comes a piece at a time.
pub fn write_with(
    path: &Path,
    inputs: &[&Path],
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    check(path, inputs)?;
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, and not replaced.
        return fill(&File::create(path)?);
    }
    // A link stays a link to the new content.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Made as any other file is, and so not private as temporary files are.
    let draft = tempfile::Builder::new().make_in(folder_of(&path), |path| File::create_new(path));
    // The draft's name would mean nothing to the user.
    let draft = draft.map_err(|error| error.kind())?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Refuses what [`write`] would, as far as can be told beforehand. A long job asks first.
pub fn check(path: &Path, inputs: &[&Path]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let refusal = match old {
        _ if path == "-" => "this cannot be written to standard output",
        None if !folder_of(path).is_dir() => "its folder does not exist",
        Some(old) if old.is_dir() => "it is a folder",
        Some(old) if old.is_file() && inputs.iter().any(|input| is_same_file(path, input)) => {
            "the output would replace its own input"
        }
        Some(old) if old.permissions().readonly() => "it is read-only",
        _ => return Ok(()),
    };
    Err(io::Error::other(refusal))
}

/// Makes a folder unless it is there. For a file in its place the system only says "File exists".
pub fn make_folder(path: &Path) -> io::Result<()> {
    if path.is_file() {
        return Err(io::Error::other("it is a file, not a folder"));
    }
    fs::create_dir_all(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
pub fn is_same_file(output: &Path, input: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let input = if input == "-" { Path::new("/dev/stdin") } else { input };
    let identity = |path| fs::metadata(path).map(|file| (file.dev(), file.ino()));
    matches!((identity(output), identity(input)), (Ok(one), Ok(other)) if one == other)
}

#[cfg(not(unix))]
pub fn is_same_file(output: &Path, input: &Path) -> bool {
    matches!((output.canonicalize(), input.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
