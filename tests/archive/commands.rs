//! Importing, finding, exporting and removing, as a user does.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use nacre::Color;
use nacre::formats::{move_list, sgf};
use nacre::game::{GameResult, NodeId};
use nacre::store::archive::Filter;
use serde_json::{Value, json};

use crate::common::some;
use crate::desk::{CLUB, Desk, column, records};
use crate::run::printed;

#[test]
fn every_sample_comes_back_whole_and_is_added_once() {
    let samples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"));
    for sample in some(samples.unwrap().map(Result::unwrap)) {
        let (name, bytes) =
            (sample.file_name().into_string().unwrap(), fs::read(sample.path()).unwrap());
        let (desk, mut expected) = (Desk::new(), records(&bytes, &name));
        let mut seen = HashSet::new();
        expected.retain(|game| seen.insert(sgf::write(game)));
        assert_eq!(desk.import(&name, &bytes).added, expected.len() as u64, "{name}");
        assert_eq!(desk.import(&name, &bytes).added, 0, "{name}");
        desk.json("games export all.sgf");
        assert_eq!(records(desk.read("all.sgf"), ""), expected, "{name}");
        assert_eq!(desk.import("again.sgf", desk.read("all.sgf")).added, 0, "{name}");
    }
}

#[test]
fn anything_tells_two_games_with_the_same_moves_apart() {
    let extras =
        ["", "PB[A]", "PB[a]", "PW[A]", "RO[2]", "DT[2024]", "RE[0]", "C[note]", "5A[aa]", ""];
    let games = extras.map(|extra| format!("(;RU[renju]{extra};B[hh];W[ig])"));
    let imported = Desk::new().import("games.sgf", games.concat());
    assert_eq!((imported.added, imported.duplicates), (9, 1));
}

#[test]
fn a_sites_id_the_time_of_day_and_the_judges_round_tell_games_apart() {
    for template in [
        "<database><game id='№' bresult='0.5'><move>h8 i9</move></game></database>",
        "<games><game><id>№</id><black>A</black><board>h8 i9</board></game></games>",
        "<games><game><creation_time>100000000№</creation_time><black>A</black>\
         <board>h8 i9</board></game></games>",
        "{[C5][A][B][先手胜][2025.3.4 09:3№][Club cup];B(H,8);W(H,9)}",
        "[Black \"A\"]\n[Date \"2025.03.04 09:3№\"]\n\n1. h8 i9",
    ] {
        let desk = Desk::new();
        let added = ["1", "2", "1"].map(|it| desk.import("game", template.replace('№', it)).added);
        assert_eq!(added, [1, 1, 0], "{template}");
    }
    let (desk, psq) = (Desk::new(), "Piskvorky 15x15, 11:11, 0\n8,8,0\nA\nB\n-1\n1,Renju");
    let names = ["0_1_2_2.psq", "1_1_2_2.psq", "copy/0_1_2_2.psq"];
    assert_eq!(names.map(|name| desk.import(name, psq).added), [1, 1, 0]);
}

#[test]
fn a_date_counts_as_far_as_it_is_sure() {
    let dates = [
        ("2024-05-19,20", "2024-05-19"),
        ("2024-05,06", "2024-05"),
        ("20240519", "2024-05-19"),
        ("2024.05.??", "2024-05"),
        ("19.05.2024", "2024-05-19"),
        ("5/19/2024 12:30", "2024-05-19"),
        ("05.05.2024", "2024-05-05"),
        ("03/04/2024", "2024"),
        ("May 19, 2024", "2024-05-19"),
        ("19-Sep-2024", "2024-09-19"),
        ("2024 June 5", "2024-06-05"),
        ("19-21 May 2024", "2024-05"),
        ("2023-2024", "2023"),
        ("last spring", ""),
    ];
    let desk = Desk::with(&dates.map(|(text, _)| format!("(;RU[renju]DT[{text}];B[hh])")).concat());
    let found = desk.archive().find(None, &Filter::default(), dates.len()).unwrap();
    assert_eq!(found.games.len(), dates.len());
    for game in found.games {
        let (text, expected) = dates[game.id as usize - 1];
        assert_eq!(game.date, expected, "{text}");
    }
}

#[test]
fn the_archives_rule_leaves_the_size_to_the_environment() {
    let desk = Desk::with("(;RU[caro]SZ[20];B[jj])");
    let found = printed(desk.nacre("games find j11 --json").env("NACRE_SIZE", "20"));
    assert_eq!(serde_json::from_str::<Value>(&found).unwrap()["total"], 1);
}

#[test]
fn an_empty_answer_says_that_the_players_games_have_another_rule() {
    let desk = Desk::with("(;RU[renju]PB[A];B[hh])(;RU[freestyle]PB[B];B[hh])");
    let run = desk.nacre("games explore --player A").assert().success();
    run.stderr("warning: the filters leave only renju on 15x15 (see --rule and --size)\n");
}

#[test]
fn a_folder_is_read_whole_and_a_bad_game_costs_only_itself() {
    let desk = Desk::new();
    desk.write("in/deep/a.sgf", "(;RU[renju];B[hh])(;RU[renju];B[hh];W[hh])(;RU[renju];B[aa])");
    desk.write("in/b.psq", "no game at all");
    desk.write("in/notes.txt", "Bring a board.");
    desk.write("in/.hidden.sgf", "(;RU[renju];B[bb])");
    desk.write("in/empty.sgf", "(;RU[renju])");
    let run = desk.nacre("games import in --archive in/own.archive --json").assert().code(1);
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!((&report["added"], report["failed"].as_array().unwrap().len()), (&json!(2), 3));
    assert_eq!(report["failed"][1]["error"], "game 2: move 2, h8: the point is taken");
    let remarks = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(remarks.contains("a.sgf: game 2") && remarks.contains("notes.txt: it holds no game"));

    assert!(desk.refusal("games import in absent.sgf").starts_with("absent.sgf: "));
    assert!(desk.refusal("games remove --id 1").contains("there is no such archive"));
    assert!(!desk.path("nacre.archive").exists());
    let piped = desk.nacre("games import -").write_stdin(CLUB).assert().success();
    piped.stdout("Saved: added 5, duplicates 0, failed 0\n");
}

#[test]
fn the_judges_league_is_the_event_and_a_move_onto_a_stone_a_forfeit() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,5\n8,8,7\nA.zip\nB.zip\n-1\n2,Freestyle15_2\n";
    let game = &records(psq, "0_1_2_2.psq")[0];
    assert_eq!(
        (game.moves().len(), game.result),
        (2, Some(GameResult::WinByForfeit(Color::White)))
    );
    assert_eq!(game.notes(game.end()).comment, "Then black played h8, which is taken.");
    assert_eq!(game.notes(NodeId::ROOT).get("EV"), Some("Freestyle15_2"));
    // If the mover did not lose, the file is damaged.
    assert_eq!(records(psq, "0_1_2_1.psq"), []);
}

#[test]
fn two_dashes_are_a_pass_after_a_winner_and_are_not_skipped_in_a_move_list() {
    let expected = records("(;RU[renju]RE[B+];B[hh];W[];B[ih];W[];B[])", "");
    assert_eq!(records("black h8 -- i8 -- --", "a.renju"), expected);
    let refusal = move_list::parse("h8 i9 -- j8").unwrap_err().to_string();
    assert_eq!(refusal, "move 3: \"--\" is not a point (write a pass as pass)");
    assert_eq!(move_list::write(move_list::parse("h8 - i9 --").unwrap()), "h8 i9");
}

#[test]
fn a_link_of_the_board_may_have_a_set_up_and_no_moves() {
    let link =
        "https://example.org/#?rule=renju&size=9x9&black=b2+a1&white=c3&to_move=black&moves=";
    let sgf = "(;RU[renju]SZ[9]AB[ai][bh]AW[cg]PL[B])";
    assert_eq!(records(link, ""), records(sgf, ""));
    assert_eq!(records(format!("{link}d4+pass"), ""), records(sgf.replace(')', ";B[df];W[])"), ""));
}

#[test]
fn each_filter_finds_its_games_newest_first() {
    let desk = Desk::with(CLUB);
    for (flags, ids) in [
        ("", json!([3, 1, 2, 5, 4])),
        ("--limit 1", json!([3])),
        ("--rule renju", json!([3, 1, 2])),
        ("--size 20x15", json!([4])),
        ("--player a --as white", json!([2, 4])),
        ("--against a --as white", json!([3, 1])),
        ("--player b --against a --result black", json!([4])),
        ("--event CUP", json!([3, 1])),
        ("--since 2024-06-10", json!([3])),
        ("--since 2023-07 --until 2024-05", json!([1, 2])),
        ("--opening-rule taraguchi", json!([3])),
        ("--opening-rule soosorv-5", json!([])),
        ("kagetsu", json!([1, 2])),
        ("--black h8,i8 --white h9 --rule standard", json!([5])),
    ] {
        assert_eq!(
            column(&desk.json(&format!("games find {flags}"))["games"], "id"),
            ids,
            "{flags}"
        );
    }
    assert_eq!(desk.refusal("games find --as black"), "--as needs --player or --against");
    assert!(desk.refusal("games find --since 2023-02-29").contains("is not a date"));
    assert!(desk.refusal("games find --until 01/02/2024").contains("is not a date"));
}

#[test]
fn the_newest_games_are_found_among_thousands() {
    let year = |id| if id % 3000 == 7 { 2025 } else { 2000 };
    let game = |id| format!("(;GM[4]RU[renju]DT[{}]RO[{id}])", year(id));
    let found = Desk::with(&(1..=9000).map(game).collect::<String>()).json("games find --limit 4");
    assert_eq!(column(&found["games"], "id"), json!([6007, 3007, 7, 9000]));
    assert_eq!(found["total"], 9000);
}

#[test]
fn results_are_turned_to_fit_the_position() {
    let desk = Desk::with(CLUB);
    let found = desk.json("games find h8 g8 g7 --rule renju --result draw");
    let expected = json!({
        "id": 2, "black": "O, Player", "white": "PLAYER A", "result": "draw", "date": "2023",
        "event": "Club league", "opening_rule": "rif", "rule": "renju", "size": [15, 15],
        "moves": ["h8", "g8", "g7", "f6", "h9", "o1"], "reached_after": 3,
    });
    assert_eq!(found["games"], json!([expected]));
    let next = desk.json("games explore h8 --rule renju");
    assert_eq!((&next["total"], column(&next["moves"], "move")), (&json!(3), json!(["h9", "i9"])));
    let counts = ["games", "black_wins", "draws", "white_wins"].map(|key| &next["moves"][0][key]);
    assert_eq!(json!(counts), json!([2, 1, 1, 0]));
}

#[test]
fn the_explorer_shows_the_book_and_needs_no_rule_in_an_archive_of_renju() {
    let desk = Desk::with("(;RU[renju]RE[B+R];B[hh];W[hg];B[gg]C[Sure to win.])");
    desk.nacre("book import games.sgf").assert().success();
    let shown = desk.text("games explore h8 h9");
    let row: Vec<_> = shown.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(row.join(" "), "i9 1 1 0 0 100% D4 Kagetsu Sure to win.");
    let run = desk.nacre("games explore h8 --rule caro").assert().success();
    run.stderr("warning: the archive has only renju on 15x15 (see --rule and --size)\n");
}

#[test]
fn an_export_writes_all_that_was_asked_for_or_nothing() {
    let desk = Desk::with(CLUB);
    assert_eq!(desk.json("games export cup.sgf --event cup")["games"], 2);
    assert_eq!(desk.refusal("games export a.psq"), "a.psq: psq holds one game, but 5 fit");
    assert_eq!(desk.refusal("games export a.sgf --since 2030"), "a.sgf: no game fits");
    assert!(desk.refusal("games export a.sgf --id 1,9").ends_with("no game with the id 9"));
    assert!(desk.refusal("games export cup.sgf").contains("--force"));
    assert!(!desk.path("a.psq").exists() && !desk.path("a.sgf").exists());
    desk.nacre("games export a.txt --id 2").assert().success();
    assert_eq!(desk.read("a.txt"), b"h8 h7 g7 f6 i8 a15\n");
}

#[test]
fn a_game_stays_while_any_of_its_files_does() {
    let desk = Desk::with(CLUB);
    desk.import("more/a.sgf", format!("{CLUB}(;RU[renju];B[aa])"));
    desk.import("more2/a.sgf", "(;RU[renju];B[bb])");
    fs::remove_dir_all(desk.path("more")).unwrap();
    assert_eq!(desk.refusal("games remove games.sgf other.sgf"), "no game came from other.sgf");
    assert!(desk.refusal("games remove --id 1,99").ends_with("no game with the id 99"));
    assert_eq!(desk.json("games remove more"), json!({"removed": 1, "kept": 5}));
    assert_eq!(desk.json("games remove ./games.sgf"), json!({"removed": 5, "kept": 0}));
    assert_eq!(desk.json("games remove --id 7")["removed"], 1);
    assert_eq!(desk.json("games explore --rule renju")["total"], 0);
    // An id is never given out again.
    desk.json("games import games.sgf");
    assert_eq!(column(&desk.json("games find --result draw")["games"], "id"), json!([9]));
}
