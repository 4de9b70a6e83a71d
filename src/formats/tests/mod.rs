mod damage;
mod misreads;
mod packed;
mod reading;
mod results;
mod round_trips;
mod sgf;
mod sites;

use std::path::Path;

use super::{GameFile, ReadOptions, move_list};
use crate::game::Record;

fn read_as(bytes: &[u8], name: &str, options: ReadOptions) -> Result<GameFile, String> {
    super::read(bytes, Path::new(name), &options).map_err(|error| error.to_string())
}

fn file(bytes: impl AsRef<[u8]>) -> GameFile {
    read_as(bytes.as_ref(), "", ReadOptions::default()).unwrap()
}

/// A file's only game.
fn game(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = file(bytes).games.try_into().unwrap();
    game.unwrap()
}

/// Each game's main line, or why it has none.
fn main_lines(file: &GameFile) -> Vec<String> {
    let line = |game: &Record| move_list::write(game.moves());
    file.games.iter().map(|game| game.as_ref().map_or_else(ToString::to_string, line)).collect()
}

/// Every move with its number, depth first.
fn tree(record: &Record) -> String {
    move_list::write(
        record.walk().map(|(node, number)| format!("{number}.{}", record.played(node))),
    )
}

/// Why a file or its first game is refused.
fn refusal(bytes: impl AsRef<[u8]>, name: &str) -> String {
    match read_as(bytes.as_ref(), name, ReadOptions::default()) {
        Ok(file) => file.games[0].as_ref().unwrap_err().to_string(),
        Err(refusal) => refusal,
    }
}

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x00", &[0xff; 10][..], nodes].concat()
}
