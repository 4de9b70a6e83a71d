//! Growing a book, and using it.

use serde_json::json;

use super::Desk;
use crate::run::printed;

const GROW: &str = "book grow h8 i9 --rule renju --nodes 2000 --eval tables";

#[test]
fn a_grown_book_answers_and_says_so() {
    let desk = Desk::new();
    let grown = desk.json(&format!("{GROW} --searches 8 --threads 2"));
    assert!(grown["searches"] == 8 && grown["new_positions"].as_u64().unwrap() >= 8, "{grown}");
    let (best, book) = (&grown["moves"][0], "--rule renju --book nacre.book");
    assert_eq!(desk.json("book query h8 g7 --rule renju")["moves"][0]["score"], best["score"]);

    let analysis = desk.json(&format!("analyse h8 i9 {book} --nodes 99"));
    assert_eq!((&analysis["from_book"], &analysis["best"]), (&json!(true), &best["move"]));
    assert!(desk.text(&format!("analyse h8 i9 {book} --nodes 99")).contains("From book"));
    for beyond in ["h8 a1", "h8 i9 --depth 60", "h8 i9 --only a1"] {
        let analysis = desk.json(&format!("analyse {beyond} {book} --nodes 99"));
        assert_eq!(analysis["from_book"], false, "{beyond}");
    }

    assert_eq!(desk.json(&format!("analyse h8 i9 {book} --time 0.2"))["from_book"], false);

    let review = desk.json(&format!("review h8 i9 a1 a2 {book} --nodes 500"));
    let moves = &review["games"][0]["moves"];
    assert_eq!((&moves[2]["from_book"], &moves[3]["from_book"]), (&json!(true), &json!(false)));
    assert!(desk.refusal(&format!("review h8 {book} --sgf nacre.book")).contains("its own input"));

    let game = printed(
        desk.nacre(&format!("play h8 i9 --as white --level 1 {book}")).write_stdin("quit\n"),
    );
    assert!(game.contains(&format!("played {}", best["move"].as_str().unwrap())), "{game}");
    assert!(game.contains("from the book"), "{game}");
}

#[test]
fn a_win_is_proved_and_ends_the_growing() {
    let desk = Desk::new();
    let grown = desk.json("book grow h8 a1 i8 a3 h9 o1 --nodes 20000 --searches 50 --eval tables");
    assert_eq!((&grown["settled"], &grown["proved"]), (&json!(true), &json!(true)), "{grown}");
    assert_eq!((&grown["result"], &grown["searches"]), (&json!("win"), &json!(1)));
    assert!(desk.refusal("book grow a1h8a2h9a3h10a4h11a5").contains("the game is over"));
}

#[test]
fn growing_leaves_the_texts_and_the_imported_values() {
    let desk = Desk::with_first_book();
    let texts = || {
        let page = desk.json("book query h8 h9 i9 --rule renju");
        [
            page["comment"].clone(),
            page["labels"].clone(),
            desk.known("h8 i9", "j8")["score"].clone(),
        ]
    };
    let before = texts();
    for position in ["h8 h9 i9 --rule renju", "h8 i9 j8"] {
        desk.json(&format!("book grow {position} --nodes 500 --searches 2 --eval tables"));
    }
    assert_eq!(texts(), before);
    assert_eq!(desk.known("h8 i9", "j8")["sources"].as_array().unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_growing_with_its_work_saved_and_a_status_that_says_so() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for (signal, limit, status) in
        [("-TERM", "--time 10m", 143), ("-HUP", "--time 10m", 129), ("-INT", "", 0)]
    {
        let desk = Desk::new();
        let mut growing = crate::run::process(&format!("{GROW} --threads 1 {limit}"));
        let mut child = growing.current_dir(desk.0.path()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.next().unwrap();
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert!(lines.filter(|line| line.contains("by Nacre")).count() > 0, "{signal}");
        assert_eq!(child.wait().unwrap().code(), Some(status), "{signal}");
        assert!(desk.json("book query h8 i9 --rule renju")["score"].is_i64());
    }
}
