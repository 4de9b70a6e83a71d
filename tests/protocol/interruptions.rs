//! Commands that arrive during a search, or during pondering.

use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::brain::{Brain, NO_CLOCK, QUIET, board, list, parse_pair};

/// An engine in the middle of a search that will not end by itself.
fn searching() -> Brain {
    let mut brain = Brain::unlimited();
    brain.send(&format!("INFO show_detail 1; {}", board("BOARD", QUIET)));
    brain.await_search();
    brain
}

/// An engine that has moved, and is free to think on.
fn pondering() -> Brain {
    let mut brain = Brain::playing(0);
    brain.ask_move(&format!("INFO pondering 1; INFO show_detail 3; {}", board("BOARD", QUIET)));
    brain
}

#[test]
fn stop_yields_one_move_even_behind_other_commands_and_none_when_idle() {
    let mut brain = searching();
    brain.ask_move("INFO rule 1; yxshowforbid; yxstop; yxstop");
    assert_eq!(brain.line(), "FORBID .");
    brain.tell("yxstop; STOP");
}

#[test]
fn a_new_position_ends_the_search_with_its_move_and_is_then_obeyed() {
    for command in ["start 15", "RESTART", "TAKEBACK 1,1"] {
        let mut brain = searching();
        brain.ask_move(command);
        assert_eq!(brain.line(), "OK");
    }
    let mut brain = searching();
    brain.ask_move(&board("BOARD", "a1h8b1i8c1j8d1o15"));
    assert_eq!(brain.reply(), "4,0");
}

#[test]
#[cfg(target_os = "linux")]
fn settings_and_database_queries_let_the_search_go_on() {
    let mut brain = searching();
    brain.send(&format!(
        "INFO time_left 99000000; INFO rule 1; {}",
        list("yxquerydatabaseallt", QUIET)
    ));
    brain.await_busy_threads(1);
    brain.ask_move("yxstop");
}

#[test]
fn the_engine_exits_in_mid_search_when_told_or_abandoned() {
    let mut told = searching();
    told.send("END");
    assert_eq!(told.exit().len(), 1);
    let mut abandoned = searching();
    abandoned.close_input();
    assert_eq!(abandoned.exit().len(), 1);
}

#[test]
fn a_flood_of_commands_cannot_bury_a_stop() {
    let mut brain = searching();
    brain.ask_move(&format!("{}yxstop", "INFO game_type 0; ".repeat(50_000)));
    brain.tell("yxstop");
}

#[test]
fn pondering_is_silent_and_gives_way_to_the_next_move_or_the_end() {
    let mut brain = pondering();
    thread::sleep(Duration::from_millis(100));
    brain.tell("INFO time_left 2147483647");
    brain.ask_move("TURN 14,14");
    brain.send("END");
    assert!(brain.exit().is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn pondering_runs_only_when_asked_for_and_only_while_the_game_lasts() {
    let mut unasked = Brain::playing(0);
    unasked.ask_move("TURN 7,7");
    unasked.await_busy_threads(0);
    for end in ["RESTART", "START 20", "yxstop", "INFO pondering 0", "yxquerydatabaseallt; done"] {
        let mut brain = pondering();
        brain.tell("INFO time_left 2147483647");
        brain.await_busy_threads(1);
        brain.send(end);
        brain.await_busy_threads(0);
    }
}

/// Each command of a storm, with the kind of each reply that it must get.
fn storm_commands() -> Vec<(String, &'static [&'static str])> {
    let mut commands: Vec<(String, &[&str])> = vec![
        ("start 15".into(), &["OK"]),
        ("start 15 15".into(), &["OK"]),
        ("yxshowforbid".into(), &["FORBID"]),
        ("ABOUT".into(), &["name="]),
        (list("yxblock", "d3f4"), &[]),
        (list("yxblockpath", "b2e2e3d4"), &[]),
        (list("yxquerydatabaseallt", QUIET), &[]),
        (list("yxquerydatabaseall", ""), &[]),
    ];
    for moves in ["", "h8", QUIET, "h8h9i8i9j8", "h8g6f6g5f7g4h7g3g2a1"] {
        commands.push((board("board", moves), &["move"]));
        commands.push((board("yxboard", moves), &[]));
    }
    for search in ["turn 14,14", "yxnbest 3", "yxsearchdefend", "yxbalanceone 0", "yxbalancetwo 0"]
    {
        commands.push((format!("{}; {search}", board("yxboard", QUIET)), &["move"]));
    }
    let silent = "yxstop, yxstop, yxstop, yxhashclear, yxshowhashusage, yxblockreset, yxswap2step1, \
        INFO timeout_turn 0, INFO timeout_turn 20, INFO time_left 5, INFO max_node 300, \
        INFO max_node -1, INFO rule 0, INFO rule 4, INFO thread_num 1, INFO thread_num 2, \
        INFO pondering 0, INFO pondering 1, INFO hash_size 1024, INFO hash_size 2048, \
        INFO strength 30, INFO strength 100, INFO show_detail 3, INFO caution_factor 5";
    commands.extend(silent.split(", ").chain([NO_CLOCK; 3]).map(|line| (line.into(), &[][..])));
    commands
}

#[test]
fn a_storm_of_commands_gets_exactly_one_move_a_search() {
    let commands = storm_commands();
    for seed in 0..8 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut brain = Brain::unlimited();
        if seed % 2 == 1 {
            brain.send("yxshowinfo");
        }
        let mut expected = Vec::new();
        for _ in 0..200 {
            let (command, replies) = commands.choose(&mut random).unwrap();
            brain.send(command);
            expected.extend_from_slice(replies);
            if random.random_ratio(1, 3) {
                thread::sleep(Duration::from_micros(random.random_range(0..6000)));
            }
        }
        brain.send("END");
        let replies = brain.exit();
        assert_eq!(replies.len(), expected.len(), "seed {seed}");
        for (reply, kind) in replies.iter().zip(expected) {
            let is_move = reply.split(' ').all(|point| parse_pair(point).is_some());
            let fits = if kind == "move" { is_move } else { reply.starts_with(kind) };
            assert!(fits, "seed {seed}: {reply:?} came in place of {kind}");
        }
    }
}
