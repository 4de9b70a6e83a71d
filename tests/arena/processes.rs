//! Nothing that a match started outlives it, however it ends.

#![cfg(unix)]

use std::process::{Child, Command};

use crate::lab::{Lab, WEAK};

fn signal(runner: &Child, name: &str) {
    let kill = format!("kill -{name} {}", runner.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_ends_every_process_forfeits_nothing_and_shows_in_the_status() {
    crate::common::let_children_hear_hup();
    for (name, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let lab = Lab::new();
        let engines = ["fault=hang helper=1 log=log", WEAK];
        let mut command = lab.contest(&engines, "--concurrency 2 --out m --json");
        let runner = lab.start_until(&mut command, "log", "TURN");
        signal(&runner, name);
        let run = runner.wait_with_output().unwrap();
        assert_eq!(run.status.code(), Some(status), "{name}");
        assert!(String::from_utf8_lossy(&run.stdout).contains("\"games\":0"), "{run:?}");
        assert_eq!(lab.read("m/results.jsonl"), "");
        lab.expect_no_process();
    }
}

#[test]
fn the_engines_own_children_end_when_the_runner_is_killed() {
    let detached = cfg!(target_os = "linux").then_some("detached");
    for helper in ["1", "without-environment"].into_iter().chain(detached) {
        let lab = Lab::new();
        let engine = format!("fault=hang helper={helper} log=log");
        let mut runner = lab.start_until(&mut lab.contest(&[&engine, WEAK], ""), "log", "TURN");
        signal(&runner, "KILL");
        runner.wait().unwrap();
        lab.expect_no_process();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_left_its_process_group_ends_with_the_match() {
    let report = Lab::new().play(&["skill=1 helper=detached", WEAK], "--games 2");
    assert_eq!(report["pairs"][0]["wins"], 2);
}
