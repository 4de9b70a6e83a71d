//! Checksums of the engines' programs and weights. Each game starts its engines anew, so without
//! them a rebuild would mix two engines' games under one name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{ArenaError, Entrant};
use crate::engine::board::checksum;
use crate::store::save::{Stamp, stamp};

/// Checksums in hexadecimal, under labels such as `new's program`.
pub(super) type Checksums = BTreeMap<String, String>;

/// The engines' files as they were when the run began.
pub(super) struct Builds(Vec<Build>);

struct Build {
    label: String,
    path: PathBuf,
    /// Spares reading a file that has not been touched.
    stamp: Stamp,
    checksum: String,
}

impl Builds {
    /// A file that cannot be read is left out. If it is needed, starting the engine will say so.
    pub fn of(entrants: &[Entrant]) -> Self {
        let files = entrants.iter().flat_map(|entrant| {
            let weights = entrant.info.get("weights").map(PathBuf::from);
            let build = |(what, path): (&str, Option<PathBuf>)| {
                let (label, path) = (format!("{}'s {what}", entrant.name), path?);
                Some(Build { label, stamp: stamp(&path)?, checksum: checksum_of(&path)?, path })
            };
            [("program", find_program(&entrant.program)), ("weights", weights)].map(build)
        });
        Self(files.flatten().collect())
    }

    pub fn checksums(&self) -> Checksums {
        self.0.iter().map(|build| (build.label.clone(), build.checksum.clone())).collect()
    }

    pub fn check_unchanged(&self) -> Result<(), ArenaError> {
        let has_changed = |build: &&Build| {
            stamp(&build.path) != Some(build.stamp)
                && checksum_of(&build.path).as_ref() != Some(&build.checksum)
        };
        self.0.iter().find(has_changed).map_or(Ok(()), |Build { label, path, .. }| {
            Err(ArenaError::file(path, format!("{label} changed during the match; play a copy")))
        })
    }
}

fn checksum_of(path: &Path) -> Option<String> {
    Some(format!("{:016x}", checksum(&fs::read(path).ok()?)))
}

/// The file that the system would run.
fn find_program(program: &str) -> Option<PathBuf> {
    let is_bare = Path::new(program).parent() == Some(Path::new(""));
    let folders = if is_bare { env::var_os("PATH")? } else { ".".into() };
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    let files = env::split_paths(&folders).flat_map(|it| names.clone().map(|name| it.join(name)));
    files.into_iter().find(|file| file.is_file())
}
