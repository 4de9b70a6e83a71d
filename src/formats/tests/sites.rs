//! Records as sites, contests and old boards write them.

use encoding_rs::GBK;

use super::*;
use crate::formats::{Format, sgf, sister};
use crate::game::{Color, NodeId, Rule};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../tests/samples/", $name))
    };
}

/// Each game in a line: its board, its moves, the names, the result, the date and the event.
fn summaries(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let summary = |game: &Record| {
        let fact = |name| game.notes(NodeId::ROOT).get(name).unwrap_or_default().to_owned();
        let result = game.result.map(sgf::result_name).unwrap_or_default();
        let board = format!("{} {}", game.rule, game.size.width());
        let [black, white] = game.players.0.clone();
        [board, move_list::write(game.moves()), black, white, result, fact("DT"), fact("EV")]
            .join("|")
    };
    let games = file(bytes).games;
    games.iter().map(|game| game.as_ref().map_or_else(ToString::to_string, summary)).collect()
}

#[test]
fn tagged_records_follow_each_sites_conventions() {
    let expected = [
        "freestyle 19|h8 h9 i10 s19 a1|Seat 2|Seat 1|W+|2025-03-04|",
        "standard 19|j10 h9 s19|Seat 1|Seat 2|W+R|2025-03-04|Club cup",
        "renju 13|g7 a13|||W+||",
        "renju 15|h8 h9 i10 g9 g7 a1|Seat 2|Seat 1|0||",
    ];
    assert_eq!(summaries(sample!("games.tagged")), expected);
    let games = file(sample!("games.tagged")).games;
    let fact = |game: usize, name| games[game].as_ref().unwrap().notes(NodeId::ROOT).get(name);
    assert_eq!((fact(0, "WR"), fact(3, "5A")), (Some("1500"), Some("jh")));
}

#[test]
fn the_seat_of_the_last_stone_has_its_colour() {
    for (moves, black) in [
        ("1. h8 i9 2. j8 white 3. -- i8", "A"),
        ("1. h8 i9 2. j8 black", "B"),
        ("1. h8 i9 2. j8 a1 3. b2 -- 4. white -- 5. c3 d4", "B"),
        ("1. h8 i9 2. j8 a1 3. b2 -- 4. black c3", "A"),
        ("1. h8 i9 2. j8 a1 3. b2 -- 4. c3", "B"),
    ] {
        let record = game(format!("[Black \"A\"] [White \"B\"] {moves}"));
        assert_eq!(record.players[Color::Black], black, "{moves}");
    }
}

#[test]
fn a_tag_that_changes_the_game_is_refused_by_name() {
    for tag in [
        "[Game \"Keryo-Pente\"]",
        "[Game \"Othello\"]",
        "[GameType \"26,W,8,8\"]",
        "[Variant \"Omok\"]",
        "[Size \"huge\"]",
        "[FEN \"15/15\"]",
        "[Coordinates \"top-left\"]",
        "[FirstPlayer \"White\"]",
    ] {
        assert!(refusal(format!("{tag}\n1. h8 i9"), "").starts_with(tag), "{tag}");
    }
    assert!(refusal("(;RU[Pente];B[hh])", "").contains("RU[Pente]"));
    assert!(refusal("(;EV[hex.ch.1]SO[littlegolem.net];W[hh])", "").contains("EV[hex.ch.1]"));
    let told = ReadOptions { rule: Some(Rule::Caro), ..ReadOptions::default() };
    for text in ["[Variant \"Omok\"]\nh8", "(;RU[Omok];B[hh])"] {
        assert_eq!(main_lines(&read_as(text.as_bytes(), "", told).unwrap()), ["h8"]);
    }
    assert!(file("[Komi \"3\"]\nh8").warnings[0].contains("[Komi \"3\"] is not known"));
}

#[test]
fn contest_records_are_read_in_both_encodings() {
    let text = sample!("games.contest");
    for bytes in [text.as_bytes(), &GBK.encode(text).0] {
        let expected = [
            "freestyle 15|h8 h9 i10|Team A|Team B|W+|2025-03-04|Club cup",
            "freestyle 15|a15|||0|2025-03-04|",
        ];
        assert_eq!(summaries(bytes)[..2], expected);
        let [six] = &file(bytes).sister_games[..] else { panic!() };
        assert_eq!(sister::write_list(&six.position), "j10 s19 a1 k9");
        assert_eq!((six.get("PW"), six.get("RE")), (Some("Team B"), Some("B+")));
    }
    assert_eq!(refusal("{[C5][][];B(H,8);B(H,9)}", ""), "move 2: it is not black's turn");
    assert!(refusal("{[AM][][];B(H,8)}", "").starts_with("[AM] is neither"));
}

#[test]
fn little_golem_names_connect6_in_the_event() {
    let file = file("(;FF[4]EV[connect6.mc.1]PB[A];B[j10];W[i8s19];B[a1b1];W[resign];)");
    assert_eq!(sister::write_list(&file.sister_games[0].position), "j10 i8 s19 a1 b1");
}

#[test]
fn renjuoffline_has_children_for_attributes() {
    let expected = [
        "renju 15|h8 h9 i10|Player A|Player B|W+R|2001-09-09|",
        "game 2: \"--\" stands among its moves, and may or may not be a pass",
    ];
    assert_eq!(summaries(sample!("games.xml")), expected);
    assert!(refusal("<shop><game><move>e2e4</move></game></shop>", "").contains("not a game of"));
    assert_eq!(refusal("<?xml version='1.0'?><a/>", ""), "it is not a game file");
}

#[test]
fn renjunets_category_gives_the_rule_and_only_a_whole_name_the_opening_rule() {
    for (name, category, rule, procedure) in [
        ("Gomoku - Swap 2", 2, Rule::Standard, Some("swap2")),
        ("Gomoku swap, then Yamaguchi", 1, Rule::Renju, None),
        ("Double Tarannikov", 1, Rule::Renju, None),
        ("Swap", 1, Rule::Renju, None),
        ("Pro", 2, Rule::Standard, Some("pro")),
        ("Soosõrv-8", 1, Rule::Renju, Some("soosorv-8")),
    ] {
        let record = game(format!(
            "<database><rule id='1' name='{name}' category='{category}'/>
            <game rule='1'><move>h8</move></game></database>"
        ));
        assert_eq!(
            (record.rule, record.notes(NodeId::ROOT).get("OR")),
            (rule, procedure),
            "{name}"
        );
    }
}

#[test]
fn showrenju_and_gorenjer_keep_their_facts() {
    let expected =
        ["renju 15|h8 h9 i10 pass|Player A|Player B|W+||Club night", "renju 15|h8 a15|||0||"];
    assert_eq!(summaries(sample!("games.bdt")), expected);
    let expected = [
        "renju 15|h8 h9 i10|Player A|Player B||2025-03-04|",
        "game 2: it is a puzzle, whose layout is not known",
    ];
    assert_eq!(summaries(include_bytes!("../../../tests/samples/games.pdb")), expected);
}

#[test]
fn a_link_gives_the_moves_in_it() {
    assert_eq!(main_lines(&file(sample!("games.link"))), ["h8 h9 i10"; 5]);
    for link in ["https://gomocalc.com/#/", "https://example.com/?mvs=7776"] {
        assert!(refusal(link, "").contains("holds no moves"), "{link}");
    }
    assert_eq!(main_lines(&file("https://example.com/games\nh8 i9")), ["h8 i9"]);
}

#[test]
fn pairs_are_read_only_when_asked_for() {
    let named = ReadOptions { format: Some(Format::Pairs), ..ReadOptions::default() };
    for (text, games) in
        [(sample!("games.pairs"), &["h8 h9 i10", "a1 d12"][..]), ("7,7\n7,6", &["h8 h9"])]
    {
        assert!(refusal(text, "").contains("--from pairs"));
        assert_eq!(main_lines(&read_as(text.as_bytes(), "", named).unwrap()), games);
    }
    assert!(main_lines(&read_as(b"NaN,7\n7,6", "", named).unwrap())[0].starts_with("line 1: "));
}

#[test]
fn a_judges_league_needs_no_end_code() {
    assert_eq!(game("Piskvorky 15x15, 11:11, 0\n8,8,0\n1,Renju").rule, Rule::Renju);
}

#[test]
fn a_text_record_reads_the_same_however_it_is_saved() {
    for clean in [
        sample!("games.tagged"),
        sample!("games.contest"),
        sample!("games.bdt"),
        sample!("games.xml"),
    ] {
        let lower = |bytes: &[u8]| summaries(bytes).join("\n").to_lowercase();
        for text in [
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.replace('\n', "\r"),
            format!("Club games\n\n{clean}"),
        ] {
            let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert_eq!(lower(text.as_bytes()), lower(clean.as_bytes()), "{text}");
            assert_eq!(lower(&utf16), lower(clean.as_bytes()), "{text}");
        }
    }
}

#[test]
fn old_and_unfinished_libraries_open() {
    for (bytes, line, warnings) in [
        (b"\x78\0\x68\0\x59\x40".to_vec(), "h8 h9 i10", 0),
        (b"\x03\x70\xf0\x71".to_vec(), "h8 pass i8", 1),
        (library(b"\0\0\x78\x80\x68\0"), "h8 h9", 0),
        (library(b"\x78\0\x68\x40\r\n"), "h8 h9", 0),
        (library(b"\x78\0\x68\xc0"), "h8 h9", 1),
    ] {
        let file = file(bytes);
        assert_eq!((main_lines(&file), file.warnings.len()), (vec![line.to_owned()], warnings));
    }
    let record = game(library(b"\x78\x20Tv\xfd\0\x68\x40"));
    let comment = &record.notes(record.main_line().next().unwrap()).comment;
    assert_eq!((tree(&record), &**comment), ("1.h8 2.h9".into(), "Två"));
}

#[test]
fn a_diagram_says_when_its_colours_are_in_doubt() {
    let board = |row| format!("5 . . . . .\n4 . . . . .\n3 {row}\n2 . . . . .\n1 . . . . .\n");
    let black = |text: String| move_list::write(&game(text).set_up.stones[Color::Black]);
    assert_eq!(black(board("o x o . .")), "a3 c3");
    assert!(refusal(board("o x . . ."), "").contains("X=Black or O=Black"));
    assert_eq!(black(format!("O=Black\n{}", board("o x . . ."))), "a3");
    assert_eq!(black(format!("X=Black\n{}", board("o x . . ."))), "b3");
    assert_eq!(black("-----\n-----\noxo--\n-----\n-----".into()), "a3 c3");
    let listed = |list| file(format!("X=Black\n{}{list}", board("O X X . .")));
    assert_eq!(main_lines(&listed("1 C3  2 A3\n3 B3")), ["c3 a3 b3"]);
    assert!(listed("1 C3  2 A4").warnings[0].contains("do not give its stones"));
}
