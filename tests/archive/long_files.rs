//! A long file that is read a piece at a time gives what it gives when it is read whole.

use std::io::{Cursor, Write};
use std::ops::ControlFlow;

use flate2::Compression;
use flate2::write::GzEncoder;
use nacre::formats::{self, ReadOptions};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::Desk;

/// With their padding, these are four pieces.
const GAMES: usize = 2500;
/// This one plays onto a stone.
const BAD: usize = 2000;

/// In the template, `№` is the number of the game, `¶` is padding, and `«sound|bad»` is a choice.
fn text(template: &str) -> String {
    let (before, rest) = template.split_once("«").unwrap();
    let ((sound, bad), after) =
        rest.split_once("»").map(|it| (it.0.split_once('|').unwrap(), it.1)).unwrap();
    let padding = "pad ".repeat(200);
    let game = |number: usize| {
        let game = [before, if number == BAD { bad } else { sound }, after].concat();
        game.replace('№', &number.to_string()).replace('¶', &padding)
    };
    (1..=GAMES).map(game).collect()
}

#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, faults: usize) {
    let (desk, options) = (Desk::new(), ReadOptions::default());
    let path = desk.write(name, bytes);
    let (mut games, mut places) = (Vec::new(), Vec::new());
    let warnings = formats::for_each_game(&path, &options, |game, bytes_read| {
        games.push(game);
        places.push(bytes_read);
        ControlFlow::Continue(())
    });
    let whole = formats::read_path(&path, &options).unwrap();
    assert_eq!((games.len(), whole.games.len()), (GAMES, GAMES), "{name}");
    assert_eq!(games.iter().filter(|game| game.is_err()).count(), faults, "{name}");
    assert_eq!(games.iter().zip(&whole.games).find(|(one, other)| one != other), None, "{name}");
    assert_eq!(warnings.unwrap(), whole.warnings, "{name}");
    let is_packed = name.ends_with("gz") || name.ends_with("zip");
    assert!(is_packed || places[0] < places[GAMES - 1], "{name} was read whole");
}

const SGF: &str = "(;GM[4]RU[renju]PB[Игрок №]C[¶ (;GM[4\\])]\n;B[hh]«;W[ig]|;W[ig]x»)\n";

#[test]
fn every_format_of_many_games_is_cut_between_them() {
    check("a.sgf", text("(;GM[4]PB[№]C[¶]\n;B[hh]«;W[ig])|;W[ig]»\n"), 1);
    check("bare.sgf", text("(;C[№ ¶];B[hh](;W[«ig|hh»])(;W[aa]))"), 1);
    check("lines.txt", text("h8 i9 «j8|xx» # ¶\n"), 1);
    check("scores.txt", text("h8 i9 # ¶\n«j8|xx» g7\n1-0\n"), 1);
    check("titles.txt", text("Round number № of the cup\n\n1. h8 i9 # ¶\n2. «j8|h8» g7\n"), 1);
    check("a.renju", text("black h8 i9 «j8|xx» # ¶\n"), 1);
    check("a.bdt", text("Cup №=[A,B,+,8889«9A|XX»,,,¶]\n"), 1);
    check("a.pgn", text("[Event \"¶\"]\n[Black \"№\"]\n\n1. h8 i9\n2. «j8|xx» 1-0\n\n"), 1);
    check("contest.txt", text("{[C5][A№][B][先手胜][2024.1.2][¶];B(H,8);«W|B»(I,9)}\n"), 1);
    let games =
        text("<game black=\"1\" bresult=\"1\"><move>h8 «i9|h8»</move><info>¶</info></game>\n");
    check("a.rif", format!("<database>\n{games}<player id=\"1\" name=\"Jõe\"/></database>"), 1);
}

#[test]
fn encodings_line_ends_and_packing_make_no_difference() {
    let sgf = text(&SGF.replace(" (;GM[4\\])", ""));
    check("quoting.sgf", text(&SGF.replace("[ig]x", "[hh]")), 1);
    check("windows.sgf", format!("\u{feff}{}", sgf.replace('\n', "\r\n")), 1);
    check("utf-16.sgf", sgf.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), 1);
    // Only the last piece shows that this is not UTF-8.
    let late =
        sgf.replacen("Игрок", "Player", GAMES - 50).replace("Игрок", "Первый игрок нашего клуба");
    check("late.sgf", encoding_rs::WINDOWS_1251.encode(&late).0, 1);

    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(sgf.as_bytes()).unwrap();
    check("a.sgf.gz", gzip.finish().unwrap(), 1);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("a.sgf", SimpleFileOptions::default()).unwrap();
    zip.write_all(sgf.as_bytes()).unwrap();
    check("a.zip", zip.finish().unwrap().into_inner(), 1);
}

#[test]
fn reading_stops_when_it_is_asked_to() {
    let (desk, mut seen) = (Desk::new(), 0);
    let path = desk.write("a.sgf", text("(;GM[4]RU[renju]C[¶];B[«hh|hh»])"));
    let warnings = formats::for_each_game(&path, &ReadOptions::default(), |_, _| {
        seen += 1;
        if seen == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((seen, warnings), (3, Ok(Vec::new())));
}
