//! Files as other programs write them and as people save them.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251};

use super::*;
use crate::game::{Color, Rule};
use crate::game::{GameResult, NodeId};

/// `h8 i10 a1` on 15x15 in each text format, with the name that would fit.
const TEXTS: [(&str, &str); 9] = [
    ("sgf", "(;GM[4]SZ[15]\n;B[hh]\n;W[if]\n;B[ao])\n"),
    ("psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,6,15\n1,15,0\nA.zip\nB.zip\n-1\n"),
    ("rec", "A\nB\n7,7,0\n8,5,15\n0,14,0\n"),
    ("sav", "15\n15\n3\n7 7\n5 8\n14 0\n"),
    ("rif", "<database>\n<game id=\"1\">\n<move>h8 i10 a1</move>\n</game>\n</database>\n"),
    ("offset", "0,0, 1,-2, -7,7\n"),
    ("moves", "1. h8 i10\n2. a1\n"),
    ("moves", "h8\ni10\na1\n"),
    ("moves", "hhifao\n"),
];

#[test]
fn a_text_reads_the_same_however_it_is_saved_and_named() {
    let options = ReadOptions { size: Some(Default::default()), ..ReadOptions::default() };
    for (extension, clean) in TEXTS {
        let texts = [
            clean.to_owned(),
            clean.trim_end().to_uppercase(),
            clean.to_lowercase(),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            clean.replace('\n', "\r"),
            format!("\n \n{}", clean.replace('\n', " \n\n")),
            format!("Final round, board 1\n2024-05-01\n2 тур в клубе у реки\n\n{clean}"),
        ];
        for text in texts {
            let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.clone().into_bytes(), utf16] {
                for name in [extension, "txt", "sgf", "lib", "pos", "psq", "sav"] {
                    let file = read_as(&bytes, &format!("game.{name}"), options);
                    let lines = file.map(|file| main_lines(&file).concat());
                    assert_eq!(lines.as_deref(), Ok("h8 i10 a1"), "{text:?} as {name}");
                }
            }
        }
    }
}

#[test]
fn a_code_page_is_guessed_if_the_file_declares_none_that_fits() {
    for (page, comment) in [
        (GBK, "黑棋在这里有连续冲四的胜法，白棋必须先防守"),
        (BIG5, "黑棋在這裡有連續衝四的勝法，白棋必須先防守才能成功"),
        // The second bytes of 表 and 評 are `\` and `]`.
        (SHIFT_JIS, "この局面の評価は黒の勝ちです。四追いの表"),
        (WINDOWS_1251, "Чёрные выигрывают серией четвёрок, белым нужно защищаться"),
    ] {
        let bytes = page.encode(comment).0;
        for declared in ["", "CA[UTF-8]", "CA[ISO-8859-1]"] {
            let sgf = [b"(;", declared.as_bytes(), b"C[", &bytes, b"];B[hh])"].concat();
            assert_eq!(game(sgf).notes(NodeId::ROOT).comment, comment, "{declared}");
        }
        let padding = vec![0; 2 - bytes.len() % 2];
        let record = game(library(&[b"\x78\x48", &bytes[..], &padding].concat()));
        assert_eq!(record.notes(record.end()).comment, comment);
        let with_stray_line = game([b"(;C[", &bytes[..], b"];B[hh]C[\xf6 \xd6 ])"].concat());
        assert_eq!(with_stray_line.notes(NodeId::ROOT).comment, comment);
    }
}

#[test]
fn a_short_text_is_in_the_declared_code_page_unless_a_flag_overrules() {
    let name = |bytes: &[u8], encoding| {
        let file = read_as(bytes, "", ReadOptions { encoding, ..ReadOptions::default() });
        file.unwrap().games.remove(0).unwrap().name
    };
    assert_eq!(name(b"(;CA[GB2312]GN[\xc7\xf0])", None), "丘");
    assert_eq!(name(b"(;CA[GB2312]GN[\xc7\xf0])", Some(WINDOWS_1251)), "Зр");
    assert_eq!(name("(;CA[GB2312]GN[丘])".as_bytes(), None), "丘");
    assert_eq!(name(b"(;CA[UTF-8]GN[\xc3\xb5];C[cut \xc3])", None), "õ");
    assert_eq!(name(b"(;GN[\xd6\xb1])", Some(GBK)), "直");
}

#[test]
fn the_assumed_rule_is_named_and_fits_the_game() {
    for (moves, rule) in [("h8", "freestyle"), ("a1h8b1h9c1j8e1j9f1l8d1l9", "standard")] {
        let warning = format!("it names no rule, so {rule} is assumed (see --rule)");
        assert_eq!(file(moves).warnings, [warning]);
    }
}

#[test]
fn piskvork_names_go_to_the_right_colours() {
    let psq = |first| format!("Piskvorky 15x15, 0:7, {first}\n8,8,0\nA.zip\nB.EXE\n-1\n1,Renju");
    for (text, name, players) in [
        (psq(0), "", ["A", "B"]),
        (psq(1), "", ["B", "A"]),
        ("A\nB\n1,1,0".into(), "0111AABB01.rec", ["A", "B"]),
        ("A\nB\n1,1,0".into(), "0111AABB02.rec", ["B", "A"]),
        ("A\nB\n1,1,0\n0".into(), "0111AABB02.rec", ["A", "B"]),
    ] {
        let file = read_as(text.as_bytes(), name, ReadOptions::default()).unwrap();
        assert_eq!(file.games[0].as_ref().unwrap().players.0, players, "{name}: {text}");
    }
    let mut judged = read_as(psq(0).as_bytes(), "0_0_13_2.psq", ReadOptions::default()).unwrap();
    let judged = judged.games.remove(0).unwrap();
    assert_eq!((judged.rule, judged.result), (Rule::Renju, Some(GameResult::Win(Color::White))));
}

#[test]
fn a_library_is_read_with_or_without_a_root() {
    let nodes = b"\x78\x18Title\x08a\r\nb\0\0\x68\x81\0\x01c3\0\0\x69\x40\x69\x40";
    let record = game(library(nodes));
    assert_eq!(game(library(&[b"\0\0", &nodes[..]].concat())), record);
    assert_eq!((tree(&record), record.rule), ("1.h8 2.h9 3.i9 2.i9".into(), Rule::Renju));
    let notes = record.notes(record.main_line().next().unwrap());
    assert_eq!((&*notes.comment, notes.get("HO")), ("Title\na\nb", Some("1")));
    assert_eq!(notes.labels, [("h9".parse().unwrap(), "c3".into())]);
}

#[test]
fn a_bad_first_line_does_not_spoil_a_library() {
    let file = file(library(b"\x78\0\x78\xc0\x68\x40"));
    assert_eq!(
        (tree(file.games[0].as_ref().unwrap()), file.warnings.len()),
        ("1.h8 2.h9".into(), 1)
    );
}

#[test]
fn a_database_links_its_games_to_players_and_tournaments() {
    let file = file(include_bytes!("../../../tests/samples/games.rif"));
    assert_eq!(main_lines(&file), ["h8 h9 i9 g8 j8", "game 2: move 3, h8: the point is taken", ""]);
    let [Ok(first), _, Ok(third)] = &file.games[..] else { panic!() };
    assert_eq!(first.players.0, ["Engine A & B", "Движок <C>"]);
    assert_eq!((first.rule, first.result), (Rule::Renju, Some(GameResult::Draw)));
    let notes = first.notes(NodeId::ROOT);
    assert_eq!((&*notes.comment, notes.get("EV")), ("Agreed <early>", Some("Sample & test")));
    assert_eq!(notes.values("5A").collect::<Vec<_>>(), ["gi", "jf"]);
    assert_eq!((third.rule, third.result), (Rule::Standard, Some(GameResult::Win(Color::White))));
}

#[test]
fn lines_of_moves_are_one_game_or_several() {
    for (text, games, doubts) in [
        ("h8 i9 j10\nh8 h9", &["h8 i9 j10", "h8 h9"][..], 0),
        ("1. h8\n1... i9\n2. j10\n1. a1", &["h8 i9 j10", "a1"], 0),
        ("h8 i9 j10\na1 b2", &["h8 i9 j10 a1 b2"], 1),
    ] {
        let options = ReadOptions { rule: Some(Rule::Renju), ..ReadOptions::default() };
        let file = read_as(text.as_bytes(), "", options).unwrap();
        assert_eq!(main_lines(&file), games);
        assert_eq!(file.warnings.len(), doubts, "{text}");
    }
    let second = ReadOptions { game: Some(2), ..ReadOptions::default() };
    assert_eq!(main_lines(&read_as(b"h8 i9 j10\na1 b2", "", second).unwrap()), ["a1 b2"]);
}

#[test]
fn numbered_stones_in_a_diagram_are_moves() {
    let rows = "5 . . . . .\n4 . . . . .\n3 . . X3 . .\n2 . O2 . . .\n1 X . . . o\n";
    let record = game(rows);
    assert_eq!((tree(&record), record.set_up.to_move), ("1.b2 2.c3".into(), Color::White));
    assert_eq!(record.set_up.stones.0.map(move_list::write), ["a1", "e1"]);
}

#[test]
fn titles_headers_and_scores_are_not_moves() {
    for (text, games) in [
        ("D4 Kagetsu\nh8 h9 i9", &["h8 h9 i9"][..]),
        ("U15 final\n-----\n1. h8 h9\n2. i9", &["h8 h9 i9"]),
        ("[Event \"?\"]\n[Site \"A1 B2\"]\n\n1. h8 h9 2. i9 1-0", &["h8 h9 i9"]),
        ("1 h8\n2 h9\n3 i9\n0-1", &["h8 h9 i9"]),
        ("1 h8 h9 2 i9 j10 3 a1\n1 h8", &["h8 h9 i9 j10 a1", "h8"]),
        ("Game 1\nh8 h9\ni9\nGame 2\nh8 i9\nj8", &["h8 h9 i9", "h8 i9 j8"]),
        ("1. h8 h9 1-0\nBlack wins", &["h8 h9"]),
        ("h8 i9\nh8 h9\n1-0\n1-0", &["h8 i9", "h8 h9"]),
        ("1. h8 h9\nGame 2\n1. a1", &["h8 h9", "a1"]),
        ("[Round \"1\"]\nh8 h9 1-0\n\n[Round \"2\"]\na1 0-1", &["h8 h9", "a1"]),
    ] {
        assert_eq!(main_lines(&file(text)), games, "{text}");
    }
}

#[test]
fn a_repeated_point_that_splits_a_game_is_named() {
    let warnings = file("h8 i9\nj8 i7\n\nk9 j8\ng7 f6").warnings;
    assert_eq!(warnings[0], "line 4 repeats j8 from line 2, so 4 lines are read as a game each");
}

#[test]
fn a_database_keeps_its_opening_rules_and_names_a_bad_offer() {
    let file = file(
        r#"<database><rule id="1" name="Soosyrv-8"/>
        <game rule="1" alt="g7,,zz,z26"><move>h8</move></game></database>"#,
    );
    let notes = file.games[0].as_ref().unwrap().notes(NodeId::ROOT);
    assert_eq!(notes.get("OR"), Some("soosorv-8"));
    assert_eq!(notes.values("5A").collect::<Vec<_>>(), ["gi"]);
    let skipped = |word| format!("the offer \"{word}\" is no point of the board, and was skipped");
    assert_eq!(file.warnings, ["zz", "z26"].map(skipped));
}
