//! Time, depth, nodes and memory. An engine that missed a time limit here would think for days.

use crate::brain::{Brain, QUIET, board};

const DAYS: &str = "INFO timeout_turn 1000000000; INFO timeout_match 2000000000";

#[test]
fn each_clock_alone_ends_the_search() {
    for limit in [
        "timeout_turn 0",
        "timeout_turn 100",
        "timeout_match 500",
        "time_left 500",
        "time_left -20",
        "max_depth 3",
        "max_node 1",
    ] {
        let mut brain = Brain::launch();
        assert_eq!(brain.ask(&format!("START 20; {DAYS}; INFO hash_size 4096")), "OK");
        brain.ask_move(&format!("INFO {limit}; {}", board("BOARD", QUIET)));
        assert_eq!(brain.noted("MESSAGE ignored"), [""; 0]);
    }
}

#[test]
fn extreme_values_are_taken_in_stride() {
    let mut brain = Brain::playing(0);
    for key in
        ["timeout_turn", "timeout_match", "time_left", "time_increment", "max_depth", "max_memory"]
    {
        brain.tell(&format!("INFO {key} {}", i64::MAX));
    }
    brain.ask_move(&format!("INFO hash_size 1; {}", board("BOARD", QUIET)));
    assert_ne!(brain.summary("n"), "0");
    brain.ask_move(&format!("INFO time_left {}; INFO max_memory 1; TURN 14,14", i64::MIN));
}

#[test]
fn depth_or_nodes_alone_give_the_same_search_every_time() {
    for limit in ["max_depth 7", "max_node 20000"] {
        let search = || {
            let mut brain = Brain::launch();
            let settings = "INFO timeout_match 0; INFO time_left 2147483647";
            assert_eq!(brain.ask(&format!("START 15; {settings}; INFO {limit}")), "OK");
            let played = brain.ask_move(&board("BOARD", QUIET));
            (played, ["depth", "ev", "n"].map(|key| brain.summary(key).to_owned()))
        };
        assert_eq!(search(), search());
    }
}

#[test]
fn the_time_keys_apply_to_a_running_search() {
    for change in ["timeout_turn 0", "timeout_turn 50", "time_left 100"] {
        let mut brain = Brain::launch();
        assert_eq!(brain.ask(&format!("START 15; {DAYS}; INFO hash_size 4096")), "OK");
        brain.send(&format!("INFO show_detail 1; {}", board("BOARD", QUIET)));
        brain.await_search();
        brain.ask_move(&format!("INFO {change}"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn peak_memory_stays_under_the_limit() {
    // The larger has room for a helper's own copy of the evaluation.
    for (megabytes, threads) in [(32, 1), (52, 2)] {
        let mut brain = Brain::launch();
        let limits = format!("INFO max_memory {}; INFO thread_num {threads}", megabytes << 20);
        assert_eq!(brain.ask(&format!("START 15; {limits}; INFO timeout_turn 300")), "OK");
        let rules = ["rule 0", "rule 1", "rule 4", "rule 8"];
        let teams =
            ["hash_size 1048576", "thread_num 4", "rule 9", "thread_num 99", "thread_num 1"];
        for setting in rules.into_iter().chain(teams) {
            brain.ask_move(&format!("INFO {setting}; {}", board("BOARD", QUIET)));
            let peak = brain.status("VmHWM");
            assert!(peak < megabytes << 10, "{peak} KB of {megabytes} MB after {setting}");
        }
    }
}

#[test]
fn a_setting_that_cannot_be_obeyed_is_named_before_the_next_move() {
    let mut brain = Brain::playing(0);
    brain.send(
        "INFO levl 1\nINFO thread_num 9999\nINFO max_memory 1000\nINFO param.aspiration 9999",
    );
    brain.send("INFO folder here\nINFO nbestsym 1");
    brain.ask_move("BEGIN");
    let notes = brain.noted("MESSAGE ").join("\n");
    for named in ["unknown INFO key levl", "thread_num 9999 is cut", "max_memory", "using 100"] {
        assert!(notes.contains(named), "{notes}");
    }
    assert!(!notes.contains("folder") && !notes.contains("nbestsym"), "{notes}");
}
