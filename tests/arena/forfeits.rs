//! Each way in which an engine can misbehave.

use serde_json::json;

use crate::lab::{Lab, STRONG, WEAK, expect_refusal};

/// The faulty engine, which has a child process of its own, must lose both games to one that
/// cannot win on the board. Returns the first game's SGF.
#[track_caller]
fn expect_forfeits(engine: &str, flags: &str, reason: &str, detail: &str) -> String {
    let lab = Lab::new();
    let flags = format!("--games 2 --concurrency 2 --out m {flags}");
    let report = lab.play(&[WEAK, &format!("helper=1 {engine}")], &flags);
    for row in lab.rows("m/results.jsonl") {
        assert_eq!(row["reason"], reason, "{row}");
        let text = row["detail"].as_str().unwrap();
        assert!(text.starts_with("b ") && text.contains(detail), "{row}");
    }
    assert_eq!(report["engines"][0]["points"], 2.0);
    assert_eq!(report["engines"][0]["forfeits"], 0);
    assert_eq!(report["engines"][1]["forfeits"], 2);
    assert_eq!(report["engines"][1]["forfeit_reasons"], json!({ reason: 2 }));
    lab.read("m/games/00001.sgf")
}

#[test]
fn a_crash_forfeits_and_its_last_words_are_kept() {
    let sgf = expect_forfeits("fault=crash", "", "crash", "3 after printing \"out of  luck\"");
    assert!(sgf.contains("RE[B+F]"), "{sgf}");
    assert_eq!(sgf.matches("\n;").count(), 5, "{sgf}");
}

#[test]
fn a_crash_at_the_start_forfeits_with_either_colour() {
    expect_forfeits("start=exit", "", "crash", ": 4");
}

#[test]
fn a_hang_forfeits_however_much_is_said_meanwhile() {
    expect_forfeits("fault=hang; move-time=1", "", "hang", "gave no move in 2100 ms");
    expect_forfeits("fault=chatter; move-time=1", "", "hang", "gave no move in 2100 ms");
}

#[test]
fn a_hang_forfeits_where_no_clock_runs() {
    expect_forfeits("fault=hang", "--timeout 3", "hang", "gave no move in 3000 ms");
}

#[test]
fn silence_at_the_start_forfeits() {
    expect_forfeits("start=sleep", "--timeout 3", "hang", "did not answer START");
}

#[test]
fn a_flood_forfeits() {
    for fault in ["flood", "endless-line", "stderr-flood"] {
        expect_forfeits(&format!("fault={fault}"), "", "flood", "without answering");
    }
}

#[test]
fn an_illegal_move_forfeits() {
    expect_forfeits("fault=taken", "", "illegal", "the point is taken");
    for point in ["15,0", "-1,-1", "0,-2147483648"] {
        let detail = format!("played {point}, which is off the board");
        expect_forfeits(&format!("fault={point}"), "", "illegal", &detail);
    }
}

#[test]
fn an_error_in_place_of_a_move_forfeits() {
    expect_forfeits("'fault=ERROR no idea'", "", "error", "answered \"ERROR no idea\"");
}

#[test]
fn a_late_move_forfeits() {
    let sgf = expect_forfeits("think=60; move-time=20ms", "--grace 30ms", "time", "where 50 ms");
    assert!(sgf.contains("RE[B+T]"), "{sgf}");
}

#[test]
fn the_game_clock_runs_out_although_each_move_is_within_the_grace() {
    expect_forfeits("think=60 skill=-1; clock=100ms", "--grace 100ms", "time", "was allowed");
}

#[test]
fn increments_the_pause_and_the_start_cost_no_time() {
    let lab = Lab::new();
    lab.write("openings.txt", "h8a1i8c1j8e1\n");
    // Two moves win. Each wait alone would take more than the clock holds.
    let slow = "skill=1 allocate=1600; clock=1500ms pause=1600ms";
    let report = lab.play(&[slow, WEAK], "--games 1 --grace 0");
    assert_eq!(report["pairs"][0]["wins"], 1);

    let spending = "skill=1 think=800; clock=1500ms+10s";
    let report = lab.play(&[spending, WEAK], "--games 1 --grace 0");
    assert_eq!(report["pairs"][0]["wins"], 1);
}

#[test]
fn no_command_follows_hard_on_an_engines_own_move() {
    for engine in ["skill=1 deaf=10", "skill=1 deaf=50; pause=50ms"] {
        let report = Lab::new().play(&[engine, "skill=-1; pause=0"], "--games 2");
        assert_eq!(report["pairs"][0]["wins"], 2, "{engine}");
    }
}

#[test]
fn an_engine_that_will_not_exit_is_killed_and_keeps_its_result() {
    let report = Lab::new().play(&["skill=1 stay=1 helper=1", WEAK], "--games 2");
    assert_eq!(
        (&report["pairs"][0]["wins"], &report["engines"][0]["forfeits"]),
        (&json!(2), &json!(0))
    );
}

#[test]
fn an_engine_that_cannot_play_at_all_ends_the_match() {
    let lab = Lab::new();
    let refusing = lab.contest(&[STRONG, "start=refuse"], "--out m");
    expect_refusal(refusing, "engine b refuses the board or a setting with \"ERROR too small\"");
    assert!(!lab.path("m/match.json").exists(), "the folder is free for a corrected command");
    let absent = lab.contest(&[STRONG], "--engine ./pbrain-absent");
    expect_refusal(absent, "engine absent: ./pbrain-absent cannot be started");
    lab.expect_no_process();
}
