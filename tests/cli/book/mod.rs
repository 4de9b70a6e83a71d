//! `nacre book`, and `--book` on the other commands. Each test has a folder of its own.

mod exchange;
mod growing;
mod keeping;
mod safety;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{nacre, printed, refusal};

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the first version's book as `nacre.book`.
    fn with_first_book() -> Self {
        let desk = Self::new();
        desk.write("nacre.book", include_bytes!("../../stored/version-1.book"));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn nacre(&self, command: &str) -> assert_cmd::Command {
        let mut nacre = nacre(command);
        nacre.current_dir(self.0.path());
        nacre
    }

    fn text(&self, command: &str) -> String {
        printed(&mut self.nacre(command))
    }

    /// Warnings are allowed.
    fn json(&self, command: &str) -> Value {
        let run = self.nacre(command).arg("--json").assert().success();
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    }

    fn refusal(&self, command: &str) -> String {
        refusal(&mut self.nacre(command))
    }

    /// What the book says of one move.
    fn known(&self, position: &str, played: &str) -> Value {
        let page = self.json(&format!("book query {position}"));
        let found = page["moves"].as_array().unwrap().iter().find(|it| it["move"] == played);
        found.unwrap_or_else(|| panic!("no {played} in {page}")).clone()
    }
}

/// A record of a `.db` file for freestyle on 15x15. `stones` has Black's first.
fn record(stones: &[[u8; 2]], mark: u8, value: i16, depth: i16, text: &[u8]) -> Vec<u8> {
    let key = [&[0, 15, 15], stones.as_flattened()].concat();
    let body = [&[mark][..], &value.to_le_bytes(), &(depth * 4 + 3).to_le_bytes(), text].concat();
    [key, body].map(|part| [&(part.len() as u16).to_le_bytes()[..], &part].concat()).concat()
}

fn database(records: &[Vec<u8>]) -> Vec<u8> {
    [(records.len() as u32).to_le_bytes().to_vec(), records.concat()].concat()
}
