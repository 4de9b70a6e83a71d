//! A folder with an archive in it.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use nacre::formats::{self, ReadOptions};
use nacre::game::Record;
use nacre::store::archive::{Archive, Filter, Imported};
use serde_json::Value;
use tempfile::TempDir;

use crate::run;

/// The games of the stored archive.
pub const CLUB: &str = include_str!("club.sgf");

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(games: &str) -> Self {
        let desk = Self::new();
        assert!(desk.import("games.sgf", games).failed.is_empty());
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn archive(&self) -> Archive {
        Archive::open_to_write(&self.path(Archive::DEFAULT_NAME)).unwrap()
    }

    pub fn sql(&self, statements: &str) {
        let db = rusqlite::Connection::open(self.path(Archive::DEFAULT_NAME)).unwrap();
        db.execute_batch(statements).unwrap();
    }

    pub fn import(&self, name: &str, content: impl AsRef<[u8]>) -> Imported {
        let (files, options) = ([self.write(name, content)], ReadOptions::default());
        self.archive().import(&files, &options, |_| ControlFlow::Continue(())).unwrap()
    }

    /// Every game, in the order of the ids.
    pub fn records(&self) -> Vec<Record> {
        let archive = self.archive();
        let mut ids = archive.ids(None, &Filter::default(), usize::MAX).unwrap();
        ids.sort_unstable();
        ids.into_iter().map(|id| archive.record(id).unwrap()).collect()
    }

    pub fn nacre(&self, command: &str) -> assert_cmd::Command {
        let mut nacre = run::nacre(command);
        nacre.current_dir(&self.0);
        nacre
    }

    pub fn text(&self, command: &str) -> String {
        run::printed(&mut self.nacre(command))
    }

    pub fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{command} --json"))).unwrap()
    }

    pub fn refusal(&self, command: &str) -> String {
        run::refusal(&mut self.nacre(command))
    }
}

/// The sound games of a file.
pub fn records(bytes: impl AsRef<[u8]>, name: &str) -> Vec<Record> {
    let file = formats::read(bytes.as_ref(), name.as_ref(), &ReadOptions::default());
    file.unwrap().games.into_iter().flatten().collect()
}

/// One key of each object in a list.
pub fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}
