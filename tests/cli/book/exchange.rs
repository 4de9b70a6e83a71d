//! Import and export.

use serde_json::json;

use super::{Desk, database, record};
use crate::common::shared_data;

const NO_MARK: u8 = 0xff;
/// The stones h8, j8 and i9, as the file has them.
const THREE: [[u8; 2]; 3] = [[7, 7], [9, 7], [8, 8]];

/// What the stored book of every version says.
fn check_stored_book(desk: &Desk) {
    let page = desk.json("book query h8 h9 i9 --rule renju");
    assert_eq!(page["comment"], "花月, «Кагэцу»\nA sure win for Black.");
    assert_eq!(page["labels"], json!({"g7": "A"}));
    let imported = desk.known("h8 i9", "j8");
    let shown = ["score", "depth", "bound", "source"].map(|key| imported[key].clone());
    assert_eq!(shown, [json!(120), json!(18), json!("exact"), json!("Yixin database")]);
    assert_eq!(desk.known("h8", "a1")["source"], "a person");
    let won = desk.json("book query h8 a1 i8 a3 j8 a5");
    assert_eq!((&won["mate"], &won["proved"]), (&json!(3), &json!(true)));
    assert_eq!(won["source"], "Nacre 0.1.0");
}

#[test]
fn a_book_of_version_1_is_read_as_it_is_and_upgraded_whole_by_the_first_write() {
    let desk = Desk::with_first_book();
    let before = desk.read("nacre.book");
    check_stored_book(&desk);
    desk.json("book export before.sgf");
    assert!(desk.read("nacre.book") == before);
    desk.json("book import before.sgf");
    assert_eq!((before[63], desk.read("nacre.book")[63]), (1, 2));
    check_stored_book(&desk);
    desk.json("book export after.sgf");
    assert!(desk.read("before.sgf") == desk.read("after.sgf"));
    assert_eq!(desk.json("book grow h8 i9 --searches 1 --nodes 500")["searches"], 1);
}

#[test]
fn the_book_of_version_2_still_says_what_it_said() {
    let desk = Desk::new();
    desk.write("nacre.book", include_bytes!("../../stored/version-2.book"));
    check_stored_book(&desk);
    desk.json("book export out.sgf --rule standard");
    let sgf = String::from_utf8(desk.read("out.sgf")).unwrap().replace('\n', "");
    assert!(sgf.contains(";B[hh](;W[ig]HO[1]TR[jh]C[Main line.];B[jh])(;W[gh]SP[1])"), "{sgf}");
    let answer = desk.json("analyse h8 a1 --rule caro --book nacre.book --nodes 4000");
    assert_eq!(answer["from_book"], true);
}

#[test]
fn a_library_comes_back_with_its_marks_and_its_result_labels_are_values() {
    let desk = Desk::new();
    let tree = ";B[hh];W[ig]HO[1]C[Note.]LB[jh:W9][jf:L][ii:A](;B[jh]SP[1])(;B[jf])(;B[ii])";
    desk.write("in.sgf", format!("(;GM[4]SZ[15]RU[renju]{tree})"));
    desk.nacre("convert in.sgf in.lib").assert().success();
    desk.text("book import in.lib");
    let tags = |book: &str| {
        ["j8", "j10", "i7"]
            .map(|at| desk.known(&format!("h8 i9 --rule renju {book}"), at)["tag"].clone())
    };
    assert_eq!(tags(""), ["w7", "l*", ""]);
    desk.text("book export out.lib");
    assert!(desk.read("out.lib") == desk.read("in.lib"));
    desk.text("book import in.sgf --book letters.book");
    assert_eq!(tags("--book letters.book"), ["", "", ""]);
}

#[test]
fn what_a_book_or_a_database_cannot_hold_is_named() {
    let desk = Desk::new();
    let warnings = |command| String::from_utf8(desk.nacre(command).unwrap().stderr).unwrap();
    desk.write("in.sgf", "(;GM[4]SZ[15]RU[renju]PB[Player A]RE[B+];B[hh]BL[30]TE[1])");
    let said = warnings("book import in.sgf");
    assert!(["names", "results", "BL"].iter().all(|it| said.contains(it)), "{said}");
    assert!(!said.contains("TE"), "{said}");
    assert!(warnings("book export out.db").contains("db cannot hold marks"));
}

#[test]
fn an_old_export_hides_no_deeper_value() {
    let desk = Desk::new();
    let grow = "book grow h8 i9 j8 --rule renju --threads 1 --eval tables";
    desk.json(&format!("{grow} --searches 1 --nodes 300"));
    desk.json("book export old.db");
    desk.json(&format!("{grow} --searches 4 --nodes 10000"));
    let shown = || {
        let info = desk.json("book query h8 i9 j8 --rule renju");
        let all = info["moves"].as_array().unwrap().iter().chain([&info]);
        all.map(|it| ["move", "score", "depth", "source"].map(|key| it[key].clone()))
            .collect::<Vec<_>>()
    };
    let before = shown();
    assert_ne!(desk.json("book import old.db")["changed"], 0);
    assert_eq!(shown(), before);
}

#[test]
fn every_comment_of_many_games_is_kept_once() {
    let desk = Desk::new();
    let import = |numbers: std::ops::Range<u32>| {
        let games = numbers.map(|it| format!("(;GM[4]SZ[15]RU[renju]C[Club\nGame {it}];B[hh])\n"));
        desk.write("many.sgf", games.collect::<String>());
        desk.json("book import many.sgf");
    };
    import(0..3000);
    import(1000..4000);
    let all: Vec<_> = (0..4000).map(|it| format!("Club\nGame {it}")).collect();
    assert!(desk.json("book query --rule renju")["comment"] == all.join("\n"));
}

#[test]
fn a_database_is_read_in_any_orientation_and_code_page() {
    let desk = Desk::new();
    let text = b"@BTXT@A6A\n00B\0\x08\xbb\xa8\xd4\xc2\x08two";
    let records = [
        record(&THREE, NO_MARK, -120, 18, text),
        vec![0, 0],
        record(&[[7, 7], [9, 7], [8, 8], [0, 0]], b'W', -29_996, 5, b""),
        record(&[[7, 7], [0xff, 0xff]], NO_MARK, 30, 2, b""),
    ];
    desk.write("in.db", database(&records));
    assert_eq!(desk.json("book import in.db --encoding gbk")["new"], 3);
    let page = desk.json("book query h8 g9 h10");
    assert_eq!((&page["score"], &page["comment"]), (&json!(-120), &json!("花月\ntwo")));
    assert_eq!(page["labels"], json!({"i11": "A", "o1": "B"}));
    let win = desk.known("h8 g9 h10", "o1");
    assert_eq!(
        (&win["mate"], &win["tag"], &win["proved"]),
        (&json!(5), &json!("w5"), &json!(false))
    );
    assert_eq!(desk.known("h8", "pass")["score"], -30);
    assert!(
        desk.text("book query h8 g9 h10").contains("o1    w5       +M5     5  by Yixin database")
    );
}

#[test]
fn an_export_comes_back_as_it_went_and_adds_nothing_to_its_own_book() {
    let desk = Desk::with_first_book();
    let db_of = |book: &str, rule: &str| {
        desk.json(&format!(
            "book export plain.db --force --uncompressed --rule {rule} --book {book}"
        ));
        desk.read("plain.db")
    };
    for (file, rule) in [("a.db", "freestyle"), ("b.sgf", "freestyle"), ("c.lib", "renju")] {
        let written = desk.json(&format!("book export {file} --rule {rule}"));
        let read = desk.json(&format!("book import {file} --book {file}.book"));
        assert_eq!(read["new"], written["positions"], "{file}");
        assert_eq!(db_of(&format!("{file}.book"), rule), db_of("nacre.book", rule), "{file}");
        let again = desk.json(&format!("book import {file}"));
        assert_eq!((&again["new"], &again["changed"]), (&json!(0), &json!(0)), "{file}");
    }
    assert!(desk.read("a.db").starts_with(b"\x04\x22\x4d\x18"));
    assert!(desk.refusal("book export all.lib").contains("choose with --rule"));
}

#[test]
fn importing_a_book_merges_it() {
    let desk = Desk::with_first_book();
    desk.write("in.db", database(&[record(&THREE, NO_MARK, 77, 17, b"shallower")]));
    desk.json("book import in.db --book other.book");
    desk.json("book import nacre.book --book other.book");
    let merged = desk.known("h8 i9 --book other.book", "j8");
    assert_eq!((&merged["score"], &merged["comment"]), (&json!(120), &json!("shallower")));
    assert_eq!(desk.json("book query h8 a1 i8 a3 j8 a5 --book other.book")["proved"], true);
    assert!(desk.refusal("book import nacre.book").contains("into itself"));
}

#[test]
fn a_real_library_keeps_every_position_through_the_book() {
    let Some(library) = shared_data("games/lib/111127.lib") else { return };
    let desk = Desk::new();
    desk.write("in.lib", std::fs::read(library).unwrap());
    let count = desk.json("book import in.lib")["new"].clone();
    assert!(count.as_u64().unwrap() > 26);
    desk.json("book export out.lib");
    assert_eq!(desk.json("book import out.lib --book again.book")["new"], count);
    desk.json("book export one.db");
    desk.json("book export two.db --book again.book");
    assert!(desk.read("one.db") == desk.read("two.db"));
}
