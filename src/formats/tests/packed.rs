//! Games in `.gz` and `.zip` files.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::formats::Format;
use crate::game::{Color, GameResult};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(name, SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

#[test]
fn a_packed_file_gives_the_games_of_the_plain_one() {
    let plain = include_bytes!("../../../tests/samples/tree.sgf");
    for packed in [gzip(plain), zip(&[("a", plain)]), zip(&[("a.gz", &gzip(plain))])] {
        let file = file(packed);
        assert_eq!((file.format, file.games), (Format::Sgf, super::file(plain).games));
    }
}

#[test]
fn a_bad_file_in_a_zip_costs_only_itself() {
    let psq = b"Piskvorky 15x15, 11:11, 0\n8,8,0\nA\nB\n-1\n1,Renju";
    let file = file(zip(&[
        ("README.txt", b"Games of the club: https://example.com/"),
        ("__MACOSX/._a.sgf", b"\0\x05"),
        ("a.sgf", b"(;B[hh]"),
        ("renju/0_1_2_2.psq", psq),
    ]));
    let cut_short = "game 1: a.sgf: line 1: the file ends before the game's closing parenthesis";
    assert_eq!(main_lines(&file), [cut_short, "h8"]);
    assert_eq!(file.games[1].as_ref().unwrap().result, Some(GameResult::Win(Color::White)));
    assert_eq!(file.warnings, ["README.txt holds no game, and was skipped"]);
}

#[test]
fn the_limits_hold_for_what_comes_out() {
    let megabyte = gzip(&[b'\n'; 1 << 20]);
    assert_eq!(refusal(megabyte.repeat(17), ""), "the text is longer than 16 MB");
    let bomb = [gzip(b"(;"), megabyte.repeat(100)].concat();
    assert!(refusal(bomb, "").starts_with("it unpacks to more than the limit"));
    assert_eq!(
        refusal(gzip(&gzip(&gzip(&gzip(b"h8")))), ""),
        "it is packed more than 3 times over"
    );
}

#[test]
fn a_zip_is_held_to_the_lengths_that_it_states() {
    let stating = |length: u32| {
        let mut bytes = zip(&[("a.txt", b"h8 i9")]);
        let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&length.to_le_bytes());
        refusal(bytes, "")
    };
    assert!(stating(3_000_000_000).starts_with("it unpacks to more than the limit"));
    assert!(stating(2).starts_with("a.txt: it cannot be unpacked"));
}

#[test]
fn a_packed_file_that_is_cut_short_is_refused() {
    for packed in [gzip(b"h8 i9 j10"), zip(&[("a.txt", b"h8 i9 j10")])] {
        assert!(refusal(&packed[..packed.len() - 6], "").starts_with("it cannot be unpacked"));
    }
}
