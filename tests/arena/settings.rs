//! A match measures what was asked for, or says why it cannot.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::lab::{Lab, expect_refusal, json};

fn between_nacres(lab: &Lab, first: &str, flags: &str) -> Command {
    let mut command = lab.nacre(&format!(
        "match --engine pbrain-nacre name=a {first} --engine pbrain-nacre name=b --nodes 20 \
         --draw-after 12 --openings openings.txt {flags}"
    ));
    command.env("PATH", Path::new(env!("CARGO_BIN_EXE_pbrain-nacre")).parent().unwrap());
    command
}

#[test]
fn a_key_that_nacre_does_not_know_is_named() {
    let lab = Lab::new();
    let complaint = "engine a does not know the INFO key \"levl\"";
    expect_refusal(between_nacres(&lab, "info.levl=1", "--games 2"), complaint);
    let run = between_nacres(&lab, "", "--games 2 --info levl=1").output().unwrap();
    assert!(run.status.success());
    assert_eq!(String::from_utf8_lossy(&run.stderr).matches(complaint).count(), 1, "{run:?}");
    let run = between_nacres(&lab, "info.level=1", "--games 2").output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn a_sister_game_names_the_settings_that_it_has_no_use_for() {
    let flags =
        "--engine greedy pause=1 --engine greedy --games 2 --grace 1 --timeout 1 --memory 9";
    let run = Lab::new().nacre(&format!("match --rule connect6 {flags}")).output().unwrap();
    let remarks = String::from_utf8_lossy(&run.stderr);
    for setting in ["pause", "--grace", "--timeout", "memory"] {
        assert!(remarks.contains(&format!("{setting} has no effect in connect6")), "{remarks}");
    }
}

#[test]
fn games_with_other_weights_do_not_join_a_match() {
    let lab = Lab::new();
    let install = |kind| {
        let stored =
            format!("{}/tests/stored/version-1-{kind}.weights", env!("CARGO_MANIFEST_DIR"));
        fs::copy(stored, lab.path("w")).unwrap();
    };
    let play =
        |flags| between_nacres(&lab, "info.weights=w", &format!("--rule renju --out m {flags}"));
    install("tables");
    let runner = lab.start_until(&mut play("--games 9999"), "m/results.jsonl", "\"game\":1,");
    fs::File::options().append(true).open(lab.path("w")).unwrap().set_len(0).unwrap();
    assert_eq!(runner.wait_with_output().unwrap().status.code(), Some(2));

    install("network");
    expect_refusal(play("--games 2"), "played with another build of a's weights");
    install("tables");
    assert!(json(&mut play("--games 2 --json"))["games"].as_u64() >= Some(2));
}

#[cfg(unix)]
#[test]
fn a_program_that_is_rebuilt_ends_the_match() {
    use std::os::unix::fs::PermissionsExt;

    let lab = Lab::new();
    let nacre = env!("CARGO_BIN_EXE_pbrain-nacre");
    lab.write("engine", &format!("#!/bin/sh\necho '#' >> \"$0\"\nexec '{nacre}'\n"));
    fs::set_permissions(lab.path("engine"), fs::Permissions::from_mode(0o755)).unwrap();
    let play = lab.nacre("match --engine ./engine name=a --engine ./engine --nodes 9 --games 2");
    expect_refusal(play, "a's program changed during the match");
}
