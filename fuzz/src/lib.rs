//! What the fuzz targets check.

use std::io::{Cursor, Write};
use std::path::Path;

pub use nacre::formats::Format;
use nacre::formats::sister::{self, Header};
use nacre::formats::{self, ReadOptions, Target, db, proof};
use nacre::game::sister::Game;
use nacre::game::{Record, SetUp};

/// Reads bytes as a format, or as whatever they seem to be. A game that is accepted must be
/// playable, and must come back from SGF and from one more format.
pub fn read_games(bytes: &[u8], format: Option<Format>) {
    let mut options = ReadOptions::default();
    options.format = format;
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

    let others = Format::ALL;
    let other = others[bytes.len() % others.len()];
    if other != Format::Diagram
        && let Some((copy, warnings)) = copy_through(&game, other)
        && game.set_up == SetUp::default()
        && !warnings.iter().any(|warning| warning.contains("passes") || warning.contains("ends"))
    {
        assert_eq!(copy.moves(), game.moves(), "through {other}");
    }
}

/// Reads bytes that may be a damaged `.gz` or `.zip`. Then packs them in both ways, which must not
/// change their games.
pub fn read_packed(bytes: &[u8]) {
    let games = |bytes: &[u8], name| {
        let file = formats::read(bytes, Path::new(name), &ReadOptions::default());
        Some(file.ok()?.games.into_iter().flatten().collect::<Vec<_>>())
    };
    let Some(plain) = games(bytes, "game.sgf") else { return };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("game.sgf", stored).unwrap();
    zip.write_all(bytes).unwrap();
    // One more layer may pass the limit on packed files within packed files.
    if !bytes.starts_with(b"PK") && !bytes.starts_with(b"\x1f\x8b") {
        assert!(games(&gzip.finish().unwrap(), "game.sgf.gz").as_ref() == Some(&plain));
        assert!(games(&zip.finish().unwrap().into_inner(), "games.zip") == Some(plain));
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
    let first = |text: &str, sister_game| {
        let mut options = ReadOptions::default();
        options.sister_game = sister_game;
        formats::read(text.as_bytes(), Path::new(""), &options).ok()?.sister_games.pop()
    };
    let Some(read) = first(text, Some(Game::ALL[text.len() % Game::ALL.len()])) else { return };
    let written = sister::write_sgf(&read.position, &Header::default());
    let copy = first(&written, None).expect("a written game can be read");
    assert_eq!(sister::write_list(&copy.position), sister::write_list(&read.position));
}

/// A game as it reads back, with the writer's warnings, unless the format refuses it.
fn copy_through(game: &Record, format: Format) -> Option<(Record, Vec<String>)> {
    let written = Target::new(format).write(std::slice::from_ref(game)).ok()?;
    let mut options = ReadOptions::default();
    (options.format, options.rule, options.size) = (Some(format), Some(game.rule), Some(game.size));
    let mut file = formats::read(&written.bytes[..], Path::new(""), &options).unwrap();
    Some((file.games.remove(0).unwrap(), written.warnings))
}
