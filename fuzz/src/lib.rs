//! What the fuzz targets check. Nacre's readers are private, so its sources are compiled in here,
//! which also spares building the rest of the command line.

#![allow(dead_code, unused_imports)]

#[path = "../../src"]
mod sources {
    pub mod board;
    pub mod eval;
    pub mod formats;
    pub mod game;
    pub mod rules;
    pub mod search;
    pub mod solve;
    pub mod sys;
}

use std::path::Path;

use clap::ValueEnum;
pub use formats::Format;
use formats::sister::{self, Header, Wanted};
use formats::{ReadOptions, Target, db, proof};
use game::{Record, SetUp};
use rules::sister::Game;
use sources::{board, eval, formats, game, rules, search, solve, sys};

/// Reads bytes as a format, or as whatever they seem to be. A game that is accepted must be
/// playable, and must come back from SGF and from one more format.
pub fn read_games(bytes: &[u8], format: Option<Format>) {
    let options = ReadOptions { format, ..ReadOptions::default() };
    let Ok(file) = formats::read(bytes, Path::new(""), &options) else { return };
    let Some(game) = file.games.into_iter().flatten().next_back() else { return };
    game.position().expect("the main line can be played");

    let (copy, _) = copy_through(&game, Format::Sgf).expect("SGF holds any game");
    let tree =
        |game: &Record| game.walk().map(|(node, n)| (n, game.played(node))).collect::<Vec<_>>();
    assert_eq!(
        (tree(&copy), copy.moves(), &copy.set_up),
        (tree(&game), game.moves(), &game.set_up)
    );

    let others = Format::value_variants();
    let other = others[bytes.len() % others.len()];
    if other != Format::Diagram
        && let Some((copy, warnings)) = copy_through(&game, other)
        && game.set_up == SetUp::default()
        && !warnings.iter().any(|warning| warning.contains("passes") || warning.contains("ends"))
    {
        assert_eq!(copy.moves(), game.moves(), "through {other}");
    }
}

/// Reads bytes as a `.db` file. Each record that is accepted must come back from being written.
pub fn read_database(bytes: &[u8]) {
    let reader = || db::Reader::new(bytes);
    let Ok((encoding, _)) = reader().and_then(|it| it.choose_encoding(None)) else { return };
    let mut reader = reader().expect("it was opened before");
    while let Ok(Some(item)) = reader.next_item(encoding) {
        if db::can_hold(item.rule, item.size, &item.set_up) {
            let mut copy = Vec::new();
            let mut writer = db::Writer::new(&mut copy, 1, false).unwrap();
            let is_whole = writer.write(&item).unwrap();
            writer.finish().unwrap();
            let read = db::Reader::new(&copy[..]).unwrap().next_item(encoding_rs::UTF_8);
            let read = read.unwrap().expect("one record was written");
            assert_eq!((&read.set_up, read.value.score), (&item.set_up, item.value.score));
            assert!(!is_whole || (read.labels, read.comment) == (item.labels, item.comment));
        }
    }
}

/// Reads text as a proof. If the checker accepts it, it must accept a written copy too.
pub fn read_proof(text: &str) {
    let Ok(read) = proof::read(text) else { return };
    if read.verify().is_ok() {
        let copy = proof::read(&proof::write(&read)).expect("a written proof can be read");
        assert!(copy.verify().is_ok() && copy.position() == read.position());
    }
}

/// Reads text as a sister game, which its length picks. One that is accepted must come back from SGF.
pub fn read_sister(text: &str) {
    let game = Some(Game::ALL[text.len() % Game::ALL.len()]);
    let Ok(read) = sister::read(text, Wanted { game, ..Wanted::default() }) else { return };
    let written = sister::write_sgf(&read.position, &Header::default());
    let copy = sister::read(&written, Wanted::default()).expect("a written game can be read");
    assert_eq!(sister::write_list(&copy.position), sister::write_list(&read.position));
}

/// A game as it reads back, with the writer's warnings, unless the format refuses it.
fn copy_through(game: &Record, format: Format) -> Option<(Record, Vec<String>)> {
    let target = Target { format, encoding: None, draw: |_| String::new() };
    let written = target.write(std::slice::from_ref(game)).ok()?;
    let (format, rule, size) = (Some(format), Some(game.rule), Some(game.size));
    let options = ReadOptions { format, rule, size, ..ReadOptions::default() };
    let mut file = formats::read(&written.bytes[..], Path::new(""), &options).unwrap();
    Some((file.games.remove(0).unwrap(), written.warnings))
}
