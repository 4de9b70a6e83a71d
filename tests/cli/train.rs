use std::fs;
use std::path::Path;

use crate::run::{nacre, printed, refusal};

fn run_in(folder: &Path, command: &str) -> String {
    printed(nacre(command).current_dir(folder))
}

/// What a fit printed, whose renju games were too few for any to be held out.
fn unchecked(fit: &mut assert_cmd::Command) -> String {
    let warning =
        "warning: renju: no game was held out, so the fit and its integers are unchecked\n";
    String::from_utf8(fit.assert().success().stderr(warning).get_output().stdout.clone()).unwrap()
}

const SELFPLAY: &str = "train selfplay --rule renju --size 9 --nodes 200 --first-guess --seed 5";

#[test]
fn shards_and_resumed_runs_fit_to_the_same_weights_as_one_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| run_in(folder.path(), command);
    run(&format!("{SELFPLAY} --games 12 --out whole --threads 1"));
    run(&format!("{SELFPLAY} --games 12 --out parts --shard 1/2"));
    run(&format!("{SELFPLAY} --games 6 --out parts --shard 2/2"));
    assert!(run(&format!("{SELFPLAY} --games 12 --out parts --shard 2/2")).starts_with("6 games"));

    let fit = |flags| unchecked(nacre(&format!("train fit {flags}")).current_dir(&folder));
    assert!(fit("whole --out whole.bin --epochs 2 --threads 1").starts_with("12 games"));
    fit("parts whole --out parts.bin --epochs 2 --threads 3");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("whole.bin") == read("parts.bin"));
}

#[test]
fn fitting_lowers_the_loss_on_games_it_has_not_seen_and_the_weights_play() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| run_in(folder.path(), command);
    run("train selfplay --size 11 --nodes 200 --first-guess --games 120 --out games");
    for fit in ["--eval tables --steps 60 --out new.bin", "--epochs 3 --out network.bin"] {
        let report = run(&format!("train fit games --first-guess {fit}"));
        let (before, after) =
            report.trim().rsplit_once("loss ").unwrap().1.split_once(" -> ").unwrap();
        assert!(after.parse::<f64>().unwrap() < before.parse().unwrap(), "{report}");
    }

    let lines = |flags| {
        let analysis = run(&format!("analyse h8i9 --depth 4 --json {flags}"));
        serde_json::from_str::<serde_json::Value>(&analysis).unwrap()["lines"].take()
    };
    assert_ne!(lines("--weights new.bin"), lines("--eval tables"));
    assert_ne!(lines("--weights network.bin"), lines("--weights network.bin --eval tables"));
    let refused = |flags| refusal(nacre(&format!("analyse {flags}")).current_dir(&folder));
    assert_eq!(
        refused("--rule renju --weights new.bin"),
        "new.bin: the weights are for freestyle, not renju"
    );
    assert_eq!(
        refused("--eval network --weights new.bin"),
        "new.bin: it has pattern tables, but no network"
    );
    nacre("train selfplay --rule caro --size 7 --nodes 50 --games 1 --weights network.bin --out c")
        .current_dir(&folder)
        .assert()
        .success()
        .stderr("warning: the weights are not for caro, so tables alone play\n");
    let mut damaged = fs::read(folder.path().join("network.bin")).unwrap();
    damaged[100_000] ^= 1;
    fs::write(folder.path().join("damaged.bin"), damaged).unwrap();
    assert_eq!(refused("--weights damaged.bin"), "damaged.bin: it is damaged or cut short");
}

#[test]
fn calibration_judges_only_clean_games_of_the_weights_and_scales_them() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| run_in(folder.path(), command);
    run("train selfplay --size 11 --nodes 100 --games 2 --seed 2 --out games");
    assert_eq!(
        refusal(nacre("train calibrate games").current_dir(&folder)),
        "the games have slips; play some with --slips 0"
    );
    run("train selfplay --size 11 --nodes 100 --games 8 --slips 0 --out games");
    assert!(run("train calibrate games").starts_with("freestyle: 8 games\n  forecast 0.5"));
    assert!(run("train calibrate games --out scaled.bin").starts_with("freestyle: 4 games"));
    assert_eq!(
        refusal(nacre("train calibrate games --weights scaled.bin").current_dir(&folder)),
        "none of the games was played by these weights"
    );
}

#[test]
fn runs_that_differ_only_in_slips_both_count_and_an_empty_shard_does_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| run_in(folder.path(), command);
    run(&format!("{SELFPLAY} --games 2 --out slips"));
    run(&format!("{SELFPLAY} --games 2 --slips 0 --hash 1 --out clean"));
    fs::write(folder.path().join("clean/killed.games"), "").unwrap();
    assert!(run("train fit slips clean --eval tables --steps 1 --out w").starts_with("4 games"));
}

#[test]
fn wrong_files_are_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |command: &str| refusal(nacre(command).current_dir(&folder));
    fs::write(folder.path().join("notes.games"), "h8 i9").unwrap();
    assert_eq!(
        refused("train fit notes.games --out w"),
        "notes.games: it is not a file of Nacre's self-play games"
    );
    assert_eq!(
        refused("analyse --weights notes.games"),
        "notes.games: it is not a Nacre weights file"
    );
    assert_eq!(
        refused("train tune --out notes.games"),
        "notes.games: line 1: expected NAME = NUMBER"
    );
    assert_eq!(fs::read(folder.path().join("notes.games")).unwrap(), b"h8 i9");

    run_in(folder.path(), "train selfplay --size 7 --nodes 50 --games 1 --out games");
    assert!(
        refused("train selfplay --size 7 --nodes 60 --out games")
            .contains("other settings or weights")
    );
    assert!(refused("train fit games --out notes.games").starts_with("notes.games: it holds"));
    fs::write(folder.path().join("w.checkpoint"), "mine").unwrap();
    assert!(
        refused("train fit games --out w")
            .starts_with("w.checkpoint: it is damaged or from another run")
    );
    assert_eq!(fs::read(folder.path().join("w.checkpoint")).unwrap(), b"mine");
}

#[test]
fn tuning_moves_the_margins_and_keeps_them_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |flags: &str| {
        run_in(folder.path(), &format!("train tune --size 11 --nodes 150 --games 32 {flags}"))
    };
    let tuned = tune("--out margins.txt --threads 1");
    let saved = fs::read_to_string(folder.path().join("margins.txt")).unwrap();
    assert_eq!(saved, format!("games = 32\n{tuned}"));
    assert_eq!(tune("--out margins.txt --seed 2"), tuned, "a finished run plays no more");
    assert_eq!(tune("--threads 3"), tuned);
    assert_ne!(tune("--seed 2"), tuned);
}

#[cfg(unix)]
#[test]
fn a_generation_runs_from_the_committed_weights_and_keeps_them_unless_they_are_beaten() {
    let (folder, root) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let mut script = assert_cmd::Command::new(root.join("scripts/generation.sh"));
    script.arg(folder.path()).envs([
        ("NACRE", env!("CARGO_BIN_EXE_nacre")),
        ("BRAIN", env!("CARGO_BIN_EXE_pbrain-nacre")),
        ("LEAGUES", "renju:15"),
        ("GAMES", "2"),
        ("CLEAN_GAMES", "8"),
        ("NODES", "50"),
        ("EPOCHS", "1"),
        ("MATCH_GAMES", "2"),
        ("MATCH_NODES", "50"),
    ]);
    assert!(unchecked(&mut script).ends_with("Generation 1 kept the old weights\n"));
    assert!(printed(&mut script).contains("\n4 games\n"), "it learns from both generations");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("best.bin") == fs::read(root.join("weights/nacre.bin")).unwrap());
    assert!(read("best.bin") != read("2/new.bin"));
    let clean = run_in(folder.path(), "train calibrate 2/clean --weights 2/fitted.bin");
    assert!(clean.starts_with("renju: 10 games\n"), "two are on other boards: {clean}");
}
