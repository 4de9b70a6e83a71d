//! A match on disk: `match.json`, an SGF file a game, and a results file a shard.
//!
//! A game counts once its row is whole, and the row is written last. A kill at any moment
//! therefore loses only the games in play.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::builds::Checksums;
use super::manifest::Manifest;
use super::record::FinishedGame;
use super::{ArenaError, Contest, Row, Standings};
use crate::formats::text;
use crate::store::save;

const MANIFEST: &str = "match.json";
const GAMES: &str = "games";
const WHOLE_RESULTS: &str = "results.jsonl";
/// Many times the row of a game that fills the largest board.
const MAX_ROW_BYTES: u64 = 64 << 10;

/// A match folder, open for one shard to add to.
pub(super) struct Folder {
    path: PathBuf,
    manifest: Manifest,
    results_path: PathBuf,
    results: File,
    _lock: File,
}

impl Folder {
    /// Makes the folder, or checks that the match in it was played on these terms.
    pub fn open(
        path: &Path,
        contest: &dyn Contest,
        checksums: &Checksums,
        shard: (u64, u64),
    ) -> Result<Self, ArenaError> {
        let terms = Manifest::text_for(contest, checksums);
        create(path, &terms).map_err(at(path))?;
        let manifest = read_manifest(path)?;
        let asked = Manifest::parse(&terms).map_err(at(path))?;
        if let Some(difference) = manifest.difference(&asked).or(manifest.other_build(&asked)) {
            let problem = format!("its match was played with {difference}; use another folder");
            return Err(ArenaError::file(path, problem));
        }
        fs::create_dir_all(path.join(GAMES)).map_err(at(path))?;
        let results_path = path.join(match shard {
            (_, 1) => WHOLE_RESULTS.to_owned(),
            (shard, shards) => format!("results-{shard}-of-{shards}.jsonl"),
        });
        let _lock = lock(&results_path)?;
        let results = open_results(&results_path, &manifest)?;
        Ok(Self { path: path.to_owned(), manifest, results_path, results, _lock })
    }

    /// The games saved so far, by any shard.
    pub(super) fn rows(&self) -> Result<Vec<Row>, ArenaError> {
        read_rows(&self.path, &self.manifest)
    }

    /// Takes away a match that has no games and no shards, so that a corrected command may use the
    /// folder. What cannot be removed does no more harm than before.
    pub(super) fn give_up(self) {
        let whole = self.path.join(WHOLE_RESULTS);
        let is_unplayed = self.rows().is_ok_and(|rows| rows.is_empty())
            && results_files(&self.path).is_ok_and(|files| files == [whole.as_path()]);
        let path = self.path.clone();
        drop(self);
        if is_unplayed && fs::remove_dir(path.join(GAMES)).is_ok() {
            for file in [whole.with_extension("lock"), whole, path.join(MANIFEST)] {
                let _ = fs::remove_file(file);
            }
        }
    }

    pub(super) fn save(
        &mut self,
        FinishedGame { row, sgf }: &FinishedGame,
    ) -> Result<(), ArenaError> {
        let path = self.path.join(GAMES).join(format!("{:05}.sgf", row.game));
        // A fixed name, so that playing the game again clears up after a kill.
        let draft = path.with_extension("tmp");
        let write = || {
            write_durably(&mut File::create(&draft)?, sgf)?;
            fs::rename(&draft, &path)
        };
        write().map_err(at(&path))?;
        let line = serde_json::to_string(row).map_err(at(&self.results_path))? + "\n";
        write_durably(&mut self.results, &line).map_err(at(&self.results_path))
    }
}

/// Sums the games of several folders. The same moves under the same number and terms count once,
/// so a copied folder or an overlapping shard does no harm.
pub fn read_folders(paths: &[PathBuf]) -> Result<Standings, ArenaError> {
    let mut standings = Standings::default();
    let mut sources: Vec<Manifest> = Vec::new();
    let mut counted = HashSet::new();
    for path in paths {
        let manifest = read_manifest(path)?;
        standings.enter(manifest.league, manifest.names.iter().map(String::as_str));
        let known = sources.iter().position(|source| source.difference(&manifest).is_none());
        let source = known.unwrap_or(sources.len());
        for row in read_rows(path, &manifest)? {
            if counted.insert((source, row.game, row.moves.clone())) {
                standings.add(source, &row);
            }
        }
        sources.extend(known.is_none().then_some(manifest));
    }
    // A test is of one engine against another, in that order.
    let mut tests = sources.iter().map(|source| (source.sprt, &source.names));
    let first = tests.next();
    standings.sprt = first.filter(|&first| tests.all(|test| test == first)).and_then(|test| test.0);
    Ok(standings)
}

fn at<E: ToString>(path: &Path) -> impl Fn(E) -> ArenaError {
    move |cause| ArenaError::file(path, cause)
}

fn write_durably(file: &mut File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    file.sync_data()
}

/// Writes the manifest unless there is one. Shards may race to do so; the first wins.
fn create(folder: &Path, terms: &str) -> io::Result<()> {
    save::make_folder(folder)?;
    // Looked for first, since another shard makes them only after the manifest.
    let holds_games = folder.join(GAMES).exists() || !results_files(folder)?.is_empty();
    if folder.join(MANIFEST).exists() {
        return Ok(());
    } else if holds_games {
        return Err(io::Error::other(format!("it holds games or results, but no {MANIFEST}")));
    }
    // Made as any other file is, and so not private as temporary files are.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write_durably(draft.as_file_mut(), terms)?;
    match draft.persist_noclobber(folder.join(MANIFEST)) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

fn read_manifest(folder: &Path) -> Result<Manifest, ArenaError> {
    let path = folder.join(MANIFEST);
    if !path.is_file() {
        return Err(ArenaError::file(
            folder,
            format!("no match is there, as it has no {MANIFEST}"),
        ));
    }
    Manifest::parse(&text::read_file(&path).map_err(at(&path))?).map_err(at(&path))
}

fn results_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("results") && name.ends_with(".jsonl") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read_rows(folder: &Path, manifest: &Manifest) -> Result<Vec<Row>, ArenaError> {
    let mut rows = Vec::new();
    for path in results_files(folder).map_err(at(folder))? {
        rows.extend(read_results(&path, manifest)?.0);
    }
    Ok(rows)
}

/// The whole rows of a file, and the bytes that they take up.
fn read_results(path: &Path, manifest: &Manifest) -> Result<(Vec<Row>, u64), ArenaError> {
    let mut file = BufReader::new(File::open(path).map_err(at(path))?);
    let (mut rows, mut whole_bytes) = (Vec::new(), 0);
    for number in 1.. {
        let mut line = Vec::new();
        file.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut line).map_err(at(path))?;
        let is_whole = line.ends_with(b"\n");
        let is_last = !is_whole && (line.len() as u64) < MAX_ROW_BYTES;
        let content = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let refusal =
            |cause| at(path)(format!("line {number} is not a game of this match: {cause}"));
        match serde_json::from_slice::<Row>(content) {
            Ok(row) if manifest.has_players_of(&row) => rows.push(row),
            Ok(_) => return Err(refusal("it has other players".to_owned())),
            // The end, or a row that a kill cut short. Nothing else may be dropped.
            Err(cause) if is_last && cause.is_eof() => break,
            Err(_) if is_whole && content.is_empty() => {}
            Err(cause) => return Err(refusal(cause.to_string().replace(" line 1 ", " "))),
        }
        whole_bytes += line.len() as u64;
    }
    Ok((rows, whole_bytes))
}

/// Keeps a shard from being played twice at once. The lock is a file of its own because on Windows
/// a locked file cannot be read.
fn lock(results: &Path) -> Result<File, ArenaError> {
    let path = results.with_extension("lock");
    let file =
        File::options().append(true).read(true).create(true).open(&path).map_err(at(&path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(at(results)("another match is writing to it")),
        // Some network file systems have no locks, which is no reason not to play.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Opens a results file at its end, which is made the end of a line.
fn open_results(path: &Path, manifest: &Manifest) -> Result<File, ArenaError> {
    let open =
        |path| File::options().read(true).write(true).create(true).truncate(false).open(path);
    let mut file = open(path).map_err(at(path))?;
    let (_, whole_bytes) = read_results(path, manifest)?;
    let mut mend = || {
        file.set_len(whole_bytes)?;
        let mut last = Vec::new();
        file.seek(io::SeekFrom::Start(whole_bytes.saturating_sub(1)))?;
        file.read_to_end(&mut last)?;
        if matches!(last[..], [] | [b'\n']) { Ok(()) } else { file.write_all(b"\n") }
    };
    mend().map_err(at(path))?;
    Ok(file)
}
