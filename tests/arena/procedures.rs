//! Matches under an opening rule, between real engines.

use serde_json::json;

use crate::lab::{Lab, expect_refusal, json};

fn contest(lab: &Lab, flags: &str, second: &str) -> std::process::Command {
    let mut command = lab.nacre(&format!("match --nodes 1500 --draw-after 30 --json {flags}"));
    for settings in ["name=a", second] {
        command.args(["--engine", env!("CARGO_BIN_EXE_pbrain-nacre"), "pause=0"]);
        command.args(settings.split(' '));
    }
    command
}

#[test]
fn a_saved_game_has_its_procedure_and_the_colours_that_the_swaps_left() {
    let mut exchanges = 0;
    for (name, rule) in [("soosorv-8", "renju"), ("swap2", "freestyle"), ("taraguchi", "renju")] {
        let lab = Lab::new();
        let flags = format!("--opening-rule {name} --games 4 --out m");
        let report = json(&mut contest(&lab, &flags, "name=b opening=random"));
        assert_eq!(report["rule"], rule);
        assert_eq!([0, 1].map(|at| &report["engines"][at]["forfeits"]), [0, 0]);
        let pairs = report["pairs"][0]["pentanomial"].as_array().unwrap();
        assert_eq!(pairs.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 2);
        for (number, row) in (1..).zip(lab.rows("m/results.jsonl")) {
            let course = row["course"].as_str().unwrap();
            let swaps = course.split(' ').filter(|&word| word == "swap").count();
            assert_eq!(row["first"], ["b", "a"][number % 2]);
            assert_eq!(row[["black", "white"][swaps % 2]], row["first"], "{course}");
            exchanges += swaps % 2;
            let sgf = lab.read(&format!("m/games/{number:05}.sgf"));
            assert!(course.starts_with(name) && sgf.contains(&format!("OR[{course}]")), "{sgf}");
            assert!(sgf.contains(&format!("PB[{}]", row["black"].as_str().unwrap())), "{sgf}");
        }
        expect_refusal(contest(&lab, &flags, "name=b"), "b's opening \"random\", not unset");
    }
    assert!(exchanges > 0);
}

#[test]
fn two_engines_open_each_game_differently() {
    let lab = Lab::new();
    json(&mut contest(&lab, "--opening-rule swap2 --games 3 --out m", "name=b"));
    let rows = lab.rows("m/results.jsonl");
    assert!(
        rows.iter().all(|row| ["five", "move-limit"].map(|it| json!(it)).contains(&row["reason"]))
    );
    assert_ne!(rows[0]["course"], rows[2]["course"]);
}

#[test]
fn terms_that_do_not_fit_are_refused() {
    let lab = Lab::new();
    expect_refusal(
        contest(&lab, "--opening-rule rif --size 20", "name=b"),
        "rif cannot be played on 20x20",
    );
    expect_refusal(
        contest(&lab, "--opening-rule rif --openings openings.txt", "name=b"),
        "cannot be used with",
    );
    expect_refusal(contest(&lab, "", "opening=random"), "needs an --opening-rule");
    expect_refusal(contest(&lab, "", "opening=wild"), "\"wild\" is not a way to open");
}

#[test]
fn an_engine_that_breaks_the_procedure_forfeits() {
    let lab = Lab::new();
    let flags = "--opening-rule rif --games 1 --out m";
    lab.play(&["decide=OPENING_h8_h9_i9_swap", ""], flags);
    let row = &lab.rows("m/results.jsonl")[0];
    let detail = "a broke the opening rule: swap: out of turn, as white is to swap or stay";
    assert_eq!([&row["reason"], &row["result"], &row["detail"]], ["illegal", "white", detail]);
    let ignorant = lab.contest(&["decide=UNKNOWN", ""], "--opening-rule rif");
    expect_refusal(ignorant, "engine a does not play rif");
}
