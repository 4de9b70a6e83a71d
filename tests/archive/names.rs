//! Names match as people type them, and stay text wherever they go.

use nacre::formats::sgf;
use nacre::game::{ByColor, NodeId};
use nacre::store::archive::{ArchiveError, Filter};
use nacre::{Move, Point, Record, Rule, Size};
use serde_json::{Value, json};

use crate::desk::{Desk, column};
use crate::run::printed;

fn desk_of(names: &[&str]) -> Desk {
    let game = |name: &&str| {
        let mut record =
            Record::from_moves(Rule::Renju, Size::default(), [Move::Place(Point::new(7, 7))]);
        record.players = ByColor([name.to_string(), "Opponent".into()]);
        record.notes_mut(NodeId::ROOT).add("EV", name);
        sgf::write(&record)
    };
    Desk::with(&names.iter().map(game).collect::<String>())
}

#[test]
fn case_accents_and_order_do_not_matter() {
    let names =
        ["Plâyer Øne", "Player Two", "Player Two Junior", "Ёлка Игрок", "選手甲", "ENGINE.MK24"];
    let archive = desk_of(&names);
    let archive = archive.archive();
    for (typed, place) in [
        ("ONE, player", 0),
        ("pla\u{302}yer øne", 0),
        ("one", 0),
        ("two  player", 1),
        ("jun", 2),
        ("игрок елка", 3),
        ("選手 甲", 4),
        ("ｅｎｇｉｎｅ", 5),
    ] {
        assert_eq!(archive.player_named(typed).unwrap(), names[place], "{typed}");
    }
    for typed in ["player p", "layer", "%", "Pl_yer One", ","] {
        assert!(
            matches!(archive.player_named(typed), Err(ArchiveError::UnknownPlayer(_))),
            "{typed}"
        );
    }
    let mut filter = Filter::default();
    filter.against = Some("two".into());
    let several = archive.find(None, &filter, 1).unwrap_err().to_string();
    assert_eq!(several, r#""two" fits 2 players: "Player Two", "Player Two Junior""#);
}

#[test]
fn a_removed_player_makes_no_name_ambiguous() {
    let desk = desk_of(&["Player One", "Player Two"]);
    assert!(desk.refusal("games player player").contains("fits 2 players"));
    desk.json("games remove --id 1");
    assert_eq!(desk.json("games player player")["name"], "Player Two");
    assert_eq!(desk.refusal("games player one"), "no player's name fits \"one\"");
}

#[test]
fn names_stay_text_in_sql_csv_html_and_the_terminal() {
    let names = [
        "'); DROP TABLE games; --",
        "100%",
        "say \"a,b\";=1",
        "</script><b>bold</b>",
        "=1+1",
        "@SUM(A1)",
        "a]b\\\u{1b}[2J",
    ];
    let desk = desk_of(&names);
    for name in names {
        for flag in ["--player", "--event"] {
            let found = printed(desk.nacre("games find --json").arg(format!("{flag}={name}")));
            let found: Value = serde_json::from_str(&found).unwrap();
            assert_eq!(column(&found["games"], "black"), json!([name]), "{flag}");
        }
    }
    assert_eq!(desk.json("games find --event %")["total"], 1);
    assert!(!printed(desk.nacre("games find").env("CLICOLOR_FORCE", "1")).contains("\u{1b}[2J"));

    desk.json("games export list.csv");
    let table = desk.read("list.csv");
    let rows: Vec<_> =
        csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), names.len());
    for (row, name) in rows.iter().zip(names) {
        let cell = if name.starts_with(['=', '@']) { format!("'{name}") } else { name.to_owned() };
        assert_eq!([&row[1], &row[5]], [&cell; 2]);
    }

    desk.json("games export one.sgf --id 4");
    desk.nacre("review one.sgf --nodes 9 --threads 1 --html page.html").assert().success();
    let page = String::from_utf8(desk.read("page.html")).unwrap();
    assert!(page.contains("bold") && !page.contains("<b>bold"));
}
