//! The messages, without a page.

use std::sync::Mutex;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use nacre::formats::{self, ReadOptions};
use nacre::messages::{Options, Session};
use nacre::{Control, Record};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Black wins in three plies.
const OPEN_THREE: &str = "h8 a1 i8 a3 j8 a5";

struct Page(Session);

impl Page {
    fn new() -> Self {
        Self::with(Options::default())
    }

    fn with(options: Options) -> Self {
        Self(Session::new(Options { hash_bytes: Some(1 << 20), ..options }))
    }

    fn with_book_in(folder: &TempDir) -> Self {
        Self::with(Options { book: Some(folder.path().join("my.book")), ..Options::default() })
    }

    fn send(&mut self, message: &Value) -> Value {
        self.send_under(message, &Control::new())
    }

    fn send_under(&mut self, message: &Value, control: &Control) -> Value {
        let last = Mutex::new(String::new());
        self.0.answer(&message.to_string(), control, &|it| *last.lock().unwrap() = it);
        serde_json::from_str(&last.into_inner().unwrap()).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, message: Value) -> Value {
        let mut reply = self.send(&message);
        assert!(reply["error"].is_null(), "{message}: {reply}");
        reply["result"].take()
    }
}

pub fn line(rule: &str, moves: &str) -> Value {
    let start =
        json!({"rule": rule, "size": [15, 15], "black": [], "white": [], "to_move": "black"});
    json!({"start": start, "moves": Vec::from_iter(moves.split_whitespace())})
}

fn review_message(moves: &str) -> Value {
    let header =
        json!({"start": line("freestyle", "")["start"], "name": "", "black": "", "white": ""});
    let played =
        moves.split(' ').enumerate().map(|(parent, it)| json!({"parent": parent, "move": it}));
    let nodes = Vec::from_iter([json!({})].into_iter().chain(played));
    json!({"review": {"game": {"header": header, "nodes": nodes}, "time_ms": 1}})
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

fn record(bytes: &[u8]) -> Record {
    formats::read(bytes, "".as_ref(), &ReadOptions::default()).unwrap().games.remove(0).unwrap()
}

#[test]
fn a_game_comes_back_from_the_page_whole() {
    let mut page = Page::new();
    for sgf in [
        include_str!("../samples/tree.sgf"),
        include_str!("../stored/version-1.saved/soosorv-8.sgf"),
        include_str!("../stored/version-1.saved/resigned.sgf"),
        "(;GM[4]SZ[9:7]RU[caro]RE[W+T]AB[aa]PL[W];W[bb]XX[1]TR[cc]MA[aa]LB[dd:x];B[](;)(;W[ee]C[a]))",
    ] {
        let game = page
            .ask(json!({"read": {"base64": STANDARD.encode(sgf), "name": "", "game": 1}}))["game"]
            .take();
        let written = page.ask(json!({"write": {"game": game, "format": "sgf"}}));
        let bytes = STANDARD.decode(written["base64"].as_str().unwrap()).unwrap();
        let (mut back, original) = (record(&bytes), record(sgf.as_bytes()));
        // Shapes move to the end of a node's properties.
        for (node, _) in original.walk() {
            let order = &original.notes(node).properties;
            back.notes_mut(node)
                .properties
                .sort_by_key(|it| order.iter().position(|other| other == it));
        }
        assert_eq!(back, original, "{sgf}");
    }
}

#[test]
fn a_bad_message_gets_an_error_that_names_the_cause() {
    let mut page = Page::new();
    let header = json!({"start": line("renju", "")["start"], "name": "", "black": "", "white": ""});
    let write =
        |node| json!({"write": {"game": {"header": header, "nodes": [{}, node]}, "format": "sgf"}});
    for (message, cause) in [
        (json!({"open": "game.sgf"}), "unknown variant `open`"),
        (json!({"view": line("go", "")}), "is not a rule"),
        (json!({"view": line("renju", "h8 h8")}), "move 2, h8: the point is taken"),
        (json!({"view": line("renju", "h999")}), "off the board"),
        (json!({"follow": {"defences": []}}), "there is no proof"),
        (json!({"book": {"line": line("renju", "")}}), "there is no book"),
        (json!({"judge": {"line": line("renju", ""), "time_ms": 1}}), "no moves"),
        (write(json!({"parent": 1, "move": "h8"})), "before its parent"),
        (write(json!({"move": "h8", "labels": [["z99", ""]]})), "off the board"),
        (write(json!({"move": "h8", "properties": [["]", ""]]})), "not the name of a property"),
    ] {
        let reply = page.send(&message);
        assert!(reply["error"].as_str().is_some_and(|it| it.contains(cause)), "{message}: {reply}");
    }
}

#[test]
fn a_proof_beats_any_defences() {
    let (mut page, mut random) = (Page::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    for (rule, moves, winner) in [
        ("freestyle", "h8 a1 i8 a3 h9 o1", "black"),
        ("renju", "h8 a1 i8 a3 h9 o1", "black"),
        ("renju", "a1 h8 b1 i8 c1 h9 o15", "white"),
        ("caro", "h8 a1 i8 a3 h9 o1 j10 o3", "black"),
    ] {
        let solved = page.ask(json!({"solve": {"line": line(rule, moves), "fours_only": false}}));
        assert_eq!(solved["solution"]["result"], "win", "{rule} {moves}");
        for _ in 0..40 {
            let mut defences = Vec::<String>::new();
            let outcome = loop {
                let reached = page.ask(json!({"follow": {"defences": defences}}));
                let all = format!("{moves} {}", words(&reached["moves"]).join(" "));
                let outcome = page.ask(json!({"view": line(rule, &all)}))["outcome"].take();
                if !outcome.is_null() {
                    break outcome;
                }
                let near =
                    nacre::Point::new(random.random_range(4..12), random.random_range(4..12));
                let listed =
                    words(&reached["defences"]).choose(&mut random).map(|it| it.to_string());
                let tried = listed.filter(|_| random.random_bool(0.7)).unwrap_or(near.to_string());
                defences.push(if all.split(' ').any(|it| it == tried) {
                    "pass".into()
                } else {
                    tried
                });
            };
            assert_eq!(outcome["winner"], winner, "{rule} {moves}: {defences:?}");
        }
    }
}

/// A person who takes any step that the page is offered must get through every opening rule.
#[test]
fn every_opening_rule_is_played_through_from_either_seat() {
    let (mut page, mut random) = (Page::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let hello = page.ask(json!({"hello": {}}));
    assert_eq!(hello["opening_rules"].as_array().unwrap().len(), 14);
    for rule in hello["opening_rules"].as_array().unwrap() {
        for people in [[true, false], [false, true]] {
            let line = line(rule["rule"].as_str().unwrap_or("standard"), "");
            let terms =
                json!({"line": line, "people": people, "level": 1, "opening_rule": rule["name"]});
            let mut game = page.ask(json!({"begin": terms}));
            while let Some(steps) = game["opening"]["steps"].as_array() {
                let step = steps.choose(&mut random).unwrap();
                let mut open = [words(&step["points"]), words(&step["words"])].concat();
                open.truncate(if step["name"] == "declare" { 4 } else { usize::MAX });
                let command = match people[game["actor"].as_u64().unwrap() as usize] {
                    true => json!({"act": open.choose(&mut random).unwrap()}),
                    false => json!("think"),
                };
                let play =
                    json!({"saved": game["saved"], "spent_ms": 0, "seed": 1, "command": command});
                game = page.ask(json!({"play": play}));
            }
            assert!(game["actor"].is_u64() && !words(&game["line"]["moves"]).is_empty(), "{game}");
        }
    }
}

#[test]
fn the_clock_counts_the_pages_time() {
    let mut page = Page::new();
    let terms =
        json!({"line": line("renju", ""), "people": [true, false], "level": 10, "clock": "1h+10s"});
    let saved = page.ask(json!({"begin": terms}))["saved"].take();
    let mut after = |spent_ms: u32| {
        page.ask(json!({"play": {"saved": saved, "spent_ms": spent_ms, "seed": 0, "command": {"act": "h8"}}}))
    };
    let left = after(600_000)["seats"][0]["left_ms"].as_u64().unwrap();
    assert!((3_000_001..=3_010_000).contains(&left), "{left}");
    assert_eq!(after(3_600_000)["header"]["result"], json!({"winner": "white", "by": "time"}));
}

#[test]
fn analysis_goes_into_the_book_with_its_whole_line() {
    let folder = TempDir::new().unwrap();
    let mut page = Page::with_book_in(&folder);
    let edit = json!({"line": line("freestyle", OPEN_THREE), "edit": {"analyse": 1000}});
    let best = page.ask(json!({"book": edit}))["moves"][0]["move"].take();
    let next = line("freestyle", &format!("{OPEN_THREE} {}", best.as_str().unwrap()));
    let known = page.ask(json!({"book": {"line": next}}));
    assert!(known["moves"][0]["mate"].is_i64(), "{known}");
}

#[test]
fn a_stopped_analysis_keeps_what_it_found() {
    let folder = TempDir::new().unwrap();
    let (mut page, control, line) =
        (Page::with_book_in(&folder), Control::new(), line("renju", "h8 i9"));
    // No stop cuts the first iteration short.
    control.stop();
    page.send_under(&json!({"book": {"line": line, "edit": {"analyse": 3_600_000}}}), &control);
    let known = page.ask(json!({"book": {"line": line}}));
    assert!(known["depth"] == 1 && known["win_rate"].is_f64(), "{known}");
    assert!(!known["moves"].as_array().unwrap().is_empty(), "{known}");
}

#[test]
fn a_review_takes_what_the_book_knows() {
    let folder = TempDir::new().unwrap();
    let mut page = Page::with_book_in(&folder);
    let review = review_message(&format!("{OPEN_THREE} k8"));
    assert_eq!(page.ask(review.clone())["moves"][6]["from_book"], false);
    page.ask(json!({"book": {"line": line("freestyle", OPEN_THREE), "edit": {"analyse": 1000}}}));
    assert_eq!(page.ask(review)["moves"][6]["from_book"], true);
}

#[test]
fn a_review_has_the_threads_that_were_given() {
    for threads in [1, 3] {
        let (mut page, counts) =
            (Page::with(Options { threads, ..Options::default() }), Mutex::new(Vec::new()));
        // News comes from the threads that search.
        let note = |_| counts.lock().unwrap().push(rayon::current_num_threads());
        page.0.answer(&review_message("h8 i9").to_string(), &Control::new(), &note);
        assert_eq!(counts.into_inner().unwrap()[..3], [threads; 3]);
    }
}
