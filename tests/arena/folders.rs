//! Matches on disk: resuming, shards and merging.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::lab::{Lab, WEAK, expect_refusal, json, stdout};

/// Both win some games.
const RIVALS: [&str; 2] = ["seed=1", "seed=2"];

/// The rows of some results files, less their times.
fn games(lab: &Lab, files: &[&str]) -> Vec<Value> {
    let mut rows: Vec<_> = files.iter().flat_map(|file| lab.rows(file)).collect();
    rows.sort_by_key(|row| row["game"].as_u64());
    for row in &mut rows {
        row.as_object_mut().unwrap().retain(|key, _| !key.ends_with("_ms"));
    }
    rows
}

/// The command that played the stored match, with two games more.
fn lengthen_version_1(lab: &Lab, folder: &str) -> Command {
    lab.write("stored.txt", "e5f6\nd4e6f5\n");
    lab.nacre(&format!(
        "match --engine pbrain-nacre name=deep nodes=3000 \
         --engine pbrain-nacre name=shallow nodes=20 info.eval=tables \
         --rule renju --size 11 --openings stored.txt --games 6 --out {folder} --json"
    ))
}

#[test]
fn a_killed_match_resumes_and_ends_as_an_unbroken_one() {
    let lab = Lab::new();
    let engines = ["seed=1 think=5", "seed=2"];
    let whole = lab.play(&engines, "--games 12 --concurrency 2 --out whole");
    for game in [2, 6] {
        let mut command = lab.contest(&engines, "--games 12 --concurrency 2 --out m");
        let mut runner =
            lab.start_until(&mut command, "m/results.jsonl", &format!("\"game\":{game},"));
        runner.kill().unwrap();
        runner.wait().unwrap();
        lab.expect_no_process();
    }
    let kept = lab.read("m/results.jsonl");
    let resumed = json(&mut lab.contest(&engines, "--games 12 --out m --json"));
    assert_eq!(resumed, whole);
    assert!(lab.read("m/results.jsonl").starts_with(&kept));
    assert_eq!(games(&lab, &["m/results.jsonl"]), games(&lab, &["whole/results.jsonl"]));
    assert_eq!(lab.path("m/games").read_dir().unwrap().count(), 12);
}

#[test]
fn a_row_cut_short_is_played_again_and_no_other() {
    let lab = Lab::new();
    let engines = ["seed=1 log=log; name=花", "seed=2"];
    let whole = lab.play(&engines, "--games 2 --out m");
    let (rows, expected) = (lab.read("m/results.jsonl"), games(&lab, &["m/results.jsonl"]));
    let first = rows.find('\n').unwrap();
    let within_a_letter = rows.rfind('花').unwrap() + 1;
    for (cut, replayed) in
        [(0, 2), (9, 2), (first, 1), (first + 1, 1), (within_a_letter, 1), (rows.len() - 1, 0)]
    {
        std::fs::write(lab.path("m/results.jsonl"), &rows.as_bytes()[..cut]).unwrap();
        lab.write("log", "");
        assert_eq!(json(&mut lab.nacre("standings m --json"))["games"], 2 - replayed);
        assert_eq!(lab.play(&engines, "--games 2 --out m"), whole);
        assert_eq!(lab.read("log").matches("START 15").count(), replayed, "cut at {cut}");
        assert_eq!(games(&lab, &["m/results.jsonl"]), expected, "cut at {cut}");
    }
}

#[test]
fn merged_shards_equal_one_whole_run() {
    let lab = Lab::new();
    let flags = "--games 14 --sprt 0,10";
    let whole = lab.play(&RIVALS, &format!("{flags} --concurrency 2 --out whole"));
    assert!(whole["pairs"][0]["wins"] != 0 && whole["pairs"][0]["losses"] != 0, "{whole}");

    // Two start at once in one folder, and the third has its own.
    let shards = [(1, "both"), (2, "both"), (3, "third")].map(|(shard, out)| {
        lab.contest(&RIVALS, &format!("{flags} --shard {shard}/3 --out {out}")).spawn().unwrap()
    });
    let reports = shards.map(|shard| stdout(shard.wait_with_output().unwrap()));
    for (report, games) in reports.iter().zip([6, 4, 4]) {
        assert!(report.starts_with(&format!("freestyle 15x15: {games} games")), "{report}");
    }
    let files =
        ["both/results-1-of-3.jsonl", "both/results-2-of-3.jsonl", "third/results-3-of-3.jsonl"];
    assert_eq!(games(&lab, &files), games(&lab, &["whole/results.jsonl"]));
    for folders in ["whole", "third both", "both third third whole"] {
        assert_eq!(
            json(&mut lab.nacre(&format!("standings {folders} --json"))),
            whole,
            "{folders}"
        );
    }
}

#[test]
fn a_match_can_be_lengthened() {
    let lab = Lab::new();
    lab.play(&RIVALS, "--games 3 --out m");
    assert_eq!(lab.play(&RIVALS, "--games 6 --out m"), lab.play(&RIVALS, "--games 6"));
}

#[test]
fn a_folder_of_version_1_opens_whole_and_goes_on() {
    let lab = Lab::new();
    let rows = include_str!("../stored/version-1.match/results.jsonl");
    lab.write("m/match.json", include_str!("../stored/version-1.match/match.json"));
    lab.write("m/results.jsonl", rows);
    let report = json(&mut lab.nacre("standings m --json"));
    assert_eq!(report["pairs"][0]["pentanomial"], serde_json::json!([0, 0, 1, 0, 1]));

    let mut longer = lengthen_version_1(&lab, "m");
    longer.env("PATH", Path::new(env!("CARGO_BIN_EXE_pbrain-nacre")).parent().unwrap());
    assert_eq!(json(&mut longer)["games"], 6);
    assert!(lab.read("m/results.jsonl").starts_with(rows));
}

#[test]
fn different_matches_merge_by_engine_name() {
    let lab = Lab::new();
    lab.play(&["skill=1", WEAK], "--games 2 --out one");
    lab.play(&["skill=-1; name=b", "skill=1; name=a"], "--games 2 --rule standard --out two");
    let report = json(&mut lab.nacre("standings one two --json"));
    assert_eq!(report["pairs"][0]["first"], "a");
    assert_eq!(report["pairs"][0]["pentanomial"], serde_json::json!([0, 0, 0, 0, 2]));
    assert_eq!(report["rule"], Value::Null);
}

#[test]
fn other_settings_are_refused_by_name_and_nothing_is_lost() {
    let lab = Lab::new();
    lab.play(&RIVALS, "--games 2 --out m");
    let saved = || [lab.read("m/match.json"), lab.read("m/results.jsonl")];
    let before = saved();
    for (second, flags, words) in [
        ("seed=2", "--rule renju", "played with rule \"freestyle\", not \"renju\""),
        ("seed=2", "--size 20", "size \"15x15\", not \"20x20\""),
        ("seed=2", "--draw-after 50", "draw-after unset, not 50"),
        ("seed=2", "--grace 1", "grace 0.1, not 1.0"),
        ("seed=2", "--sprt 0,5", "sprt unset"),
        ("seed=2", "--move-time 1", "a's move-time unset, not 1.0"),
        ("seed=2; nodes=5", "", "b's nodes 1000, not 5"),
        ("seed=2; info.level=1", "", "b's info.level unset, not \"1\""),
        ("seed=2; name=c", "", "the engines [\"a\", \"b\"], not [\"a\", \"c\"]"),
        ("seed=3", "", "b's command"),
    ] {
        expect_refusal(lab.contest(&["seed=1", second], &format!("--out m {flags}")), words);
    }
    lab.write("openings.txt", "h8\n");
    expect_refusal(lab.contest(&RIVALS, "--out m"), "played with other openings");
    assert_eq!(saved(), before);
}

#[test]
fn what_is_not_a_sound_match_folder_is_refused() {
    let lab = Lab::new();
    expect_refusal(lab.nacre("standings nowhere"), "nowhere: no match is there");
    expect_refusal(lab.contest(&RIVALS, "--out openings.txt"), "it is a file, not a folder");
    lab.write("foreign/games/00001.sgf", "mine");
    expect_refusal(
        lab.contest(&RIVALS, "--out foreign"),
        "holds games or results, but no match.json",
    );

    lab.play(&RIVALS, "--games 2 --out m");
    let (terms, rows) = (lab.read("m/match.json"), lab.read("m/results.jsonl"));
    for (file, text, words) in [
        ("match.json", terms.replace("\"version\": 1", "\"version\": 2"), "has version 2"),
        ("match.json", terms.replace("nacre-match", "other"), "does not describe a Nacre match"),
        ("match.json", terms[..60].to_owned(), "match.json: the file is damaged"),
        ("results.jsonl", format!("{rows}oops\n"), "results.jsonl: line 3 is not a game"),
        ("results.jsonl", rows.replace("\"game\":1", "\"game\":0"), "line 1 is not a game"),
        ("results.jsonl", rows.replace("\"b\"", "\"c\""), "line 1 is not a game"),
        ("results.jsonl", rows.replace('\n', "\r"), "trailing characters at column"),
        ("results.jsonl", " ".repeat(100_000), "line 1 is not a game"),
    ] {
        lab.write("m/match.json", &terms);
        lab.write(&format!("m/{file}"), &text);
        expect_refusal(lab.nacre("standings m"), words);
        expect_refusal(lab.contest(&RIVALS, "--out m"), words);
        assert_eq!(lab.read(&format!("m/{file}")), text);
    }
}

#[test]
fn a_match_that_could_not_begin_leaves_its_folder_free_and_one_with_games_stays() {
    let lab = Lab::new();
    let mistyped = || lab.nacre("match --engine ./nope --engine ./nor --nodes 9 --out m");
    expect_refusal(mistyped(), "./no");
    lab.play(&RIVALS, "--games 2 --out m");
    expect_refusal(mistyped(), "use another folder");

    lab.write("old/match.json", include_str!("../stored/version-1.match/match.json"));
    lab.write("old/results.jsonl", include_str!("../stored/version-1.match/results.jsonl"));
    let mut unfound = lengthen_version_1(&lab, "old");
    unfound.env("PATH", lab.path("nowhere"));
    expect_refusal(unfound, "pbrain-nacre");
    assert_eq!(json(&mut lab.nacre("standings old --json"))["games"], 4);
}

#[test]
fn a_shard_cannot_be_played_twice_at_once() {
    let lab = Lab::new();
    let engines = ["fault=hang log=log", WEAK];
    let mut runner = lab.start_until(&mut lab.contest(&engines, "--out m"), "log", "START");
    expect_refusal(lab.contest(&engines, "--out m"), "another match is writing to it");
    assert_eq!(json(&mut lab.nacre("standings m --json"))["games"], 0);
    runner.kill().unwrap();
    runner.wait().unwrap();
}
