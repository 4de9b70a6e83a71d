//! Analysis that is kept: `--save`, `book note`, `--branch`, and advice from the book.

use serde_json::{Value, json};

use super::Desk;
use crate::run::{ranked_moves, strings};

const BOOK: &str = "--book nacre.book";

fn moves(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap()).collect()
}

#[test]
fn a_saved_analysis_answers_the_same_question_with_its_lines() {
    let desk = Desk::new();
    let search = "analyse kagetsu i7 --lines 3 --depth 6";
    let found = desk.json(&format!("{search} --save"));
    let kept = desk.json(&format!("{search} {BOOK}"));
    assert_eq!((&found["from_book"], &kept["from_book"]), (&json!(false), &json!(true)));
    assert_eq!(kept["lines"][0]["score"], found["lines"][0]["score"]);
    let [found_line, kept_line] = [&found, &kept].map(|it| strings(&it["lines"][0]["pv"]));
    assert!(kept_line.len() > 2 && found_line[..3] == kept_line[..3], "{kept_line:?}");
    // The line's later positions had no search of their own.
    let later = format!("analyse kagetsu i7 {} --nodes 100 {BOOK}", found_line[..2].join(" "));
    assert_eq!(desk.json(&later)["from_book"], false);
    assert_eq!(desk.json(&format!("analyse kagetsu i7 --depth 7 {BOOK}"))["from_book"], false);
}

#[test]
fn a_restricted_search_gives_its_position_no_value_and_a_foul_is_not_kept() {
    let desk = Desk::new();
    desk.json("analyse kagetsu i7 --only a1 --depth 4 --save");
    let page = desk.json("book query kagetsu i7");
    assert_eq!((&page["score"], moves(&page["moves"])), (&json!(null), vec!["a1"]));
    desk.json("analyse g8a1i8c1h7e1h9g1 --rule renju --only h8 --depth 2 --save");
    assert_eq!(desk.json("book query g8a1i8c1h7e1h9g1 --rule renju")["moves"], json!([]));
}

#[test]
fn a_deeper_search_outranks_a_move_that_a_shallow_one_overrated() {
    let desk = Desk::new();
    desk.write("old.sgf", format!(
        "(;RU[renju];B[hh];W[hg];B[ig];W[ii];B[aa]C[[value -2000, depth 4, exact, mark none, by Nacre {}\\]])",
        env!("CARGO_PKG_VERSION")
    ));
    desk.text("book import old.sgf");
    assert_eq!(desk.known("kagetsu i7", "a15")["score"], 2000);
    let found = desk.json("analyse kagetsu i7 --depth 7 --save");
    assert_eq!(desk.json("book query kagetsu i7")["moves"][0]["move"], found["best"]);
}

#[test]
fn a_saved_review_keeps_the_game_its_values_and_the_better_move() {
    let desk = Desk::new();
    let review = "review h8 h9 i8 i9 j8 a1 k8 g8 l8 --nodes 2000 --threads 1";
    let first = desk.json(&format!("{review} --save"));
    let error = &first["games"][0]["moves"][5];
    assert_eq!((&error["move"], &error["verdict"]), (&json!("a1"), &json!("blunder")));
    assert_eq!(desk.known("h8h9i8i9j8", "a1")["result"], "loss");
    assert_eq!(desk.json("book query h8h9i8i9j8")["moves"][0]["move"], error["best"]);
    let again = desk.json(&format!("{review} {BOOK}"));
    assert_eq!(again["games"][0]["moves"][5]["verdict"], "blunder");
    assert_eq!(again["games"][0]["moves"][6]["from_book"], true);
}

#[test]
fn a_batch_gives_each_row_what_analyse_gives_and_can_be_saved() {
    let desk = Desk::new();
    desk.write("t.tsv", "id\tmoves\n=one\tkagetsu i7\nbad\th8 h8\ntwo\th8 i9 c3\n");
    let limits = "--depth 4 --lines 2";
    let run = desk.nacre(&format!("analyse --batch t.tsv {limits} --save --json")).assert().code(1);
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(
        json!(rows.iter().map(|row| &row["id"]).collect::<Vec<_>>()),
        json!(["=one", "bad", "two"])
    );
    assert_eq!(rows[1]["error"], "move 2, h8: the point is taken");
    for (row, position) in [(&rows[0], "kagetsu i7"), (&rows[2], "h8 i9 c3")] {
        let alone = desk.json(&format!("analyse {position} {limits}"));
        assert_eq!((&row["lines"], &row["rule"]), (&alone["lines"], &alone["rule"]));
        assert_eq!(desk.known(position, ranked_moves(row)[0])["score"], row["lines"][0]["score"]);
    }
}

#[test]
fn a_note_adds_to_the_comment_unless_it_is_to_replace_it() {
    let desk = Desk::new();
    let note = |flags: &str| desk.json(&format!("book note kagetsu {flags}"));
    note("--comment 'one';--%<b> --label g9=A --label j10=x=y");
    note("--comment two --label g9=B");
    // The same position, mirrored.
    let page = desk.json("book query h8 h9 g9 --rule renju");
    assert_eq!(page["comment"], "'one';--%<b>\ntwo");
    assert_eq!(page["labels"], json!({"i9": "B", "f10": "x=y"}));
    let page = note("--comment three --replace --label g9=");
    assert_eq!((&page["comment"], &page["labels"]), (&json!("three"), &json!({"j10": "x=y"})));
    let before = desk.read("nacre.book");
    for (flags, complaint) in [
        ("--comment four --label z9=A", "--label z9: the point is off the board"),
        ("--comment=", "--comment is empty: to remove the comment, add --replace"),
    ] {
        assert_eq!(desk.refusal(&format!("book note kagetsu {flags}")), complaint);
    }
    assert!(desk.read("nacre.book") == before);
}

#[test]
fn a_branch_is_the_way_to_a_position_and_what_follows_it() {
    let desk = Desk::new();
    for (position, comment) in
        [("kagetsu i7 g7", "inside"), ("kagetsu g7", "beside"), ("hogetsu", "apart")]
    {
        desk.json(&format!("book note {position} --comment {comment}"));
    }
    assert_eq!(desk.json("book export o.sgf --branch kagetsu i7")["positions"], 6);
    let written = String::from_utf8(desk.read("o.sgf")).unwrap().replace('\n', "");
    assert!(written.ends_with(";B[hh];W[hg];B[ig];W[ii];B[gi]C[inside])"), "{written}");
    let complaint = desk.refusal("book export p.sgf --branch h8h9");
    assert!(complaint.starts_with("nacre.book: it has no such position under freestyle"));
}

#[test]
fn advice_takes_the_book_s_results_in_place_of_the_table_s_and_the_search_s() {
    let desk = Desk::new();
    // The table has Kagetsu with i7 and has no fourth move at c3.
    for (fourth, point) in [("i7", "ii"), ("c3", "cm")] {
        let value = "[value -29995, depth 5, exact, mark w, by Other\\]";
        desk.write("w.sgf", format!("(;RU[renju];B[hh];W[hg];B[ig];W[{point}];B[kk]C[{value}])"));
        desk.text("book import w.sgf");
        let ask = format!("openings advise kagetsu {fourth} --opening-rule rif --nodes 3000");
        let [alone, advised] = ["", BOOK].map(|book| desk.json(&format!("{ask} {book}")));
        assert_eq!((&alone["from_book"], &advised["from_book"]), (&json!(false), &json!(true)));
        assert!(!strings(&alone["offers"]).contains(&"k5") && advised["offers"][0] == "k5");
        let kept = desk.json(&format!("{ask} --offered k5,a1 {BOOK}"));
        assert_eq!((&kept["keep"], &kept["options"][1]["win_rate"]), (&json!("a1"), &json!(0.0)));
    }
}

#[test]
fn an_estimate_counts_in_advice_only_if_it_had_as_much_search() {
    let desk = Desk::new();
    desk.json("analyse kagetsu c3 --nodes 1000 --save");
    let from_book = |nodes| {
        desk.json(&format!("openings fifths kagetsu c3 --count 1 --nodes {nodes} {BOOK}"))["from_book"].clone()
    };
    assert_eq!((from_book(500), from_book(20_000)), (json!(true), json!(false)));
}

#[test]
fn fifth_moves_are_ranked_after_any_fourth_with_mirror_images_as_one() {
    let desk = Desk::new();
    let ranked = desk.json("openings fifths h8 h9 h10 h2 --count 6 --nodes 4000");
    assert_eq!((&ranked["rule"], &ranked["from_table"]), (&json!("renju"), &json!(false)));
    let fifths = ranked["fifths"].as_array().unwrap();
    assert!(fifths.len() == 6 && fifths.is_sorted_by_key(|it| -it["score"].as_i64().unwrap()));
    for (fifth, point) in fifths.iter().zip(moves(&ranked["fifths"])) {
        let image = format!("{}{}", char::from(2 * b'h' - point.as_bytes()[0]), &point[1..]);
        let others = Vec::from_iter(Some(image.as_str()).filter(|&it| it != point));
        assert_eq!(strings(&fifth["mirrors"]), others);
        assert!(others.iter().all(|it| !moves(&ranked["fifths"]).contains(it)));
    }
    assert_eq!(desk.refusal("openings fifths kagetsu"), "give four moves, such as kagetsu i7");
}
