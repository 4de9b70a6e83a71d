//! Best lines, defences, balance, blocks, the handicap and the hash table.

use std::collections::BTreeSet;
use std::fs;

use crate::brain::{Brain, QUIET, assert_among, assert_not_among, board, list, pairs, parse_pair};

/// White must block at g8 or k8.
const OPEN_THREE: &str = "h8h9i8i9j8";

fn analysing(moves: &str, depth: u32) -> Brain {
    let mut brain = Brain::unlimited();
    brain.tell(&format!("INFO max_depth {depth}; INFO show_detail 3; {}", board("yxboard", moves)));
    brain
}

/// The values of a key in the last round of `INFO` blocks.
fn last_round<'a>(brain: &'a Brain, key: &str) -> Vec<&'a str> {
    let lines: usize = brain.noted("INFO NUMPV ").last().unwrap().parse().unwrap();
    let values = brain.noted(&format!("INFO {key} "));
    values[values.len() - lines..].to_vec()
}

fn score(brain: &Brain) -> i32 {
    brain.summary("ev").parse().unwrap()
}

#[test]
fn five_best_lines_differ_and_the_first_is_played() {
    let mut brain = analysing(QUIET, 5);
    let (row, column) = brain.ask_move("yxnbest 5");
    let lines = last_round(&brain, "BESTLINE");
    let firsts: Vec<_> = lines.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(firsts.iter().collect::<BTreeSet<_>>().len(), 5);
    assert_eq!(parse_pair(firsts[0]), Some((row, column)));
    assert_eq!(brain.noted("MESSAGE REALTIME BEST ").last(), Some(&firsts[0]));
    let rates = last_round(&brain, "WINRATE").into_iter().map(|rate| rate.parse::<f64>().unwrap());
    assert!(rates.rev().is_sorted());
    assert_eq!(brain.ask(&format!("TAKEBACK {row},{column}")), "OK");
}

#[test]
fn the_defences_to_an_open_three_are_named() {
    let mut brain = analysing(OPEN_THREE, 4);
    assert_among(brain.ask_move("yxsearchdefend"), "g8 k8");
    let named = brain.noted("MESSAGE no loss found after ")[0].split(' ');
    let named: BTreeSet<_> = named.map(|pair| parse_pair(pair).unwrap()).collect();
    assert_eq!(named, pairs("g8 k8").into_iter().collect());

    brain.ask_move(&format!("{}; yxsearchdefend", board("yxboard", "h8a1i8c1j8e1k8")));
    assert_eq!(brain.noted("MESSAGE every move loses").len(), 1);
    assert_eq!(last_round(&brain, "EVAL")[0], "-M2");
    assert!(!brain.noted("MESSAGE REALTIME LOSE ").is_empty());
}

#[test]
fn one_balancing_move_gives_up_a_lead() {
    let ahead = "h8a1i9o1";
    let mut best = analysing(ahead, 4);
    best.ask_move("yxnbest 1");
    let mut even = analysing(ahead, 4);
    even.ask_move("yxbalanceone 0");
    assert!(score(&even).abs() < score(&best), "{} against {}", score(&even), score(&best));
}

#[test]
fn two_balancing_moves_are_both_played_and_come_near_the_target() {
    let mut best = analysing("h8h9i10", 4);
    best.ask_move("yxnbest 1");
    for target in [score(&best) - 50, score(&best) + 50] {
        let mut brain = analysing("h8h9i10", 4);
        let reply = brain.ask(&format!("yxbalancetwo {target}"));
        assert!((score(&brain) - target).abs() <= 25, "{} for {target}", score(&brain));
        let (first, second) = reply.split_once(' ').unwrap();
        assert_eq!(brain.ask(&format!("TAKEBACK {second}")), "OK");
        assert_eq!(brain.ask(&format!("TAKEBACK {first}")), "OK");
    }
}

#[test]
fn blocked_points_outlast_start_until_they_are_freed() {
    let mut brain = Brain::playing(0);
    let position = board("BOARD", OPEN_THREE);
    brain.tell(&list("yxblock", "g8k8z26"));
    assert_eq!(brain.ask("start 15"), "OK");
    assert_not_among(brain.ask_move(&position), "g8 k8");
    assert_among(brain.ask_move(&format!("{}; {position}", list("yxblockundo", "k8"))), "k8");
    assert_among(
        brain.ask_move(&format!("yxblockreset; {}; {position}", list("yxblock", "k8"))),
        "g8",
    );
}

#[test]
fn a_blocked_path_bars_its_last_move_in_that_position_alone() {
    let mut brain = Brain::playing(0);
    let (path, four) = ("a1h8b1j8c1l8d1o15e1", board("BOARD", "a1h8b1j8c1l8d1o15"));
    brain.tell(&list("yxblockpath", path));
    assert_not_among(brain.ask_move(&four), "e1");
    assert_not_among(brain.ask_move(&board("BOARD", "d1h8c1j8b1o15a1l8")), "e1");
    assert_among(brain.ask_move(&board("BOARD", "a1h8b1j8c1l8d1o14")), "e1");
    assert_among(brain.ask_move(&format!("{}; {four}", list("yxblockpathundo", path))), "e1");
    brain.tell(&format!("{}; yxblockpathreset", list("yxblockpath", path)));
    assert_among(brain.ask_move(&four), "e1");
}

#[test]
fn a_point_forbidden_by_hand_binds_one_side() {
    let mut brain = Brain::playing(0);
    let four = board("BOARD", "a1h8b1j8c1l8d1o15");
    assert_among(brain.ask_move(&format!("yxforbid add 4 0 1; {four}")), "e1");
    assert_not_among(brain.ask_move(&format!("yxforbid add 4 0 0; {four}")), "e1");
    assert_among(brain.ask_move(&format!("yxforbid del 4 0 0; {four}")), "e1");
}

#[test]
fn a_move_is_made_even_if_all_are_blocked() {
    let mut brain = Brain::playing(0);
    assert_eq!(brain.ask("START 5"), "OK");
    let all: String = (0..25).map(|cell| format!("{},{}; ", cell / 5, cell % 5)).collect();
    brain.ask_move(&format!("yxblock; {all}done; TURN 2,2"));
    assert_eq!(brain.noted("MESSAGE every move is blocked").len(), 1);
}

#[test]
fn a_weakened_engine_varies_its_moves_but_takes_a_win() {
    let mut brain = Brain::unlimited();
    brain.tell("INFO strength 0");
    let moves: BTreeSet<_> = (0..12).map(|_| brain.ask_move(&board("BOARD", QUIET))).collect();
    assert!(moves.len() > 1);
    for _ in 0..12 {
        assert_among(brain.ask_move(&board("BOARD", "a1h8b1j8c1l8d1o15")), "e1");
    }
}

#[test]
fn a_dumped_table_saves_another_process_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my table.hash");
    // TT moves undo some reductions, so any one search may grow.
    let nodes = |brain: &mut Brain| -> u64 {
        let search = |moves| {
            brain.ask_move(&format!("{}; yxnbest 1", board("yxboard", moves)));
            brain.summary("n").parse::<u64>().unwrap()
        };
        [QUIET, "h8i9", "h8i9j10", "d8i9f10"].map(search).iter().sum()
    };
    let mut first = analysing(QUIET, 8);
    let from_nothing = nodes(&mut first);
    first.send(&format!("yxhashdump; {}", path.display()));
    assert!(first.line().starts_with("MESSAGE saved"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let mut second = analysing(QUIET, 8);
    second.send(&format!("yxhashload; {}", path.display()));
    assert!(second.line().starts_with("MESSAGE loaded"));
    assert_eq!(second.ask("start 15"), "OK");
    assert!(nodes(&mut second) < from_nothing);
    second.send("yxhashclear; yxshowhashusage");
    assert_eq!(second.line(), "MESSAGE the hash table is 0.0% full");
    assert_eq!(nodes(&mut second), from_nothing);
}

#[test]
fn a_table_file_that_cannot_be_used_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (junk, absent) = (folder.path().join("junk"), folder.path().join("no/such"));
    fs::write(&junk, "not a table").unwrap();
    let mut brain = Brain::playing(0);
    for (command, path) in [("load", &junk), ("load", &absent), ("dump", &absent)] {
        brain.send(&format!("yxhash{command}; {}", path.display()));
        assert!(brain.line().starts_with("MESSAGE cannot "));
    }
    brain.ask_move("TURN 7,7");
}

#[test]
fn the_evaluation_is_the_network_unless_the_tables_are_asked_for() {
    let searched = |setting: &str| {
        let mut brain = Brain::playing(0);
        brain.ask_move(&format!("{setting}; {}", board("BOARD", QUIET)));
        assert_eq!(brain.notes.len(), 1, "{:?}", brain.notes);
        format!("{} {}", brain.summary("ev"), brain.notes[0].split(" pv ").nth(1).unwrap())
    };
    assert_eq!(searched("INFO eval tables; INFO eval Network"), searched(""));
    assert_ne!(searched("INFO eval tables"), searched(""));
}
