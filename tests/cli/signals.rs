//! Ctrl-C, TERM and HUP: a job prints and saves what it has, and its status says that it was cut short.

#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::run::{nacre, process};

const SIGNALS: [(&str, i32); 3] = [("INT", 130), ("TERM", 143), ("HUP", 129)];

/// Sends the signals once a line begins with `cue`. Returns the status and the rest of the output.
fn interrupt(command: &mut Command, cue: &str, signals: &[&str]) -> (Option<i32>, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    (&mut output).lines().map(Result::unwrap).find(|line| line.starts_with(cue)).unwrap();
    for signal in signals {
        let kill = format!("kill -{signal} {} && sleep 0.2", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
    let mut rest = String::new();
    output.read_to_string(&mut rest).unwrap();
    (child.wait().unwrap().code(), rest)
}

#[test]
fn a_search_ends_with_its_best_move_so_far() {
    for (signal, status) in SIGNALS {
        for (limit, status) in [("--time 10m", status), ("--infinite", 0)] {
            let mut analyse = process(&format!("analyse h8i9 {limit}"));
            let (code, rest) = interrupt(&mut analyse, "Depth", &[signal]);
            assert!(rest.lines().last().unwrap().starts_with("Best move"), "{signal}: {rest}");
            assert_eq!(code, Some(status), "{signal} {limit}");
        }
    }
}

#[test]
fn a_review_saves_the_games_that_are_done_and_can_be_redone() {
    for (signal, status) in SIGNALS {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("a.sgf"), "(;SZ[15]RU[freestyle]AB[aa][ba][ca][da]PL[B];B[ea])").unwrap();
        fs::write(path("b.sgf"), "(;SZ[15]RU[freestyle];B[hh];W[ig])").unwrap();
        let review = "review a.sgf b.sgf --threads 1 --sgf r.sgf --html r.html";
        let mut slow = process(&format!("{review} --move-time 9m"));
        let (code, _) = interrupt(slow.current_dir(&folder), "Verdict", &[signal]);
        assert_eq!(code, Some(status), "{signal}");
        assert_eq!(fs::read_to_string(path("r.sgf")).unwrap().matches("GM[4]").count(), 1);
        assert!(fs::read_to_string(path("r.html")).unwrap().contains("a.sgf"));
        nacre(&format!("{review} --nodes 9")).current_dir(&folder).assert().success();
    }
}

#[test]
fn a_batch_gives_its_totals() {
    for (signal, status) in SIGNALS {
        let folder = tempfile::tempdir().unwrap();
        let table = format!("id,moves\nwon,h8a1i8a3j8o1\n{}", "hard,h8a1i9o1\n".repeat(20_000));
        fs::write(folder.path().join("t.csv"), table).unwrap();
        let mut solve = process("solve --batch t.csv --shortest --time 9m --threads 1 --hash 1");
        let (code, rest) = interrupt(solve.current_dir(&folder), "won", &[signal]);
        assert_eq!(code, Some(status), "{signal}");
        assert!(rest.contains("Total: 20001 puzzles"), "{signal}");
    }
}

#[test]
fn a_person_may_leave_a_game_but_one_between_engines_is_cut_short() {
    for (seats, status) in [("all", 0), ("none", 143)] {
        let mut play = process(&format!("play h8i9 --as {seats} --level 10 --clock 100h"));
        let (code, rest) = interrupt(&mut play, "freestyle", &["TERM"]);
        assert!(rest.contains("Moves: h8 i9"), "{rest}");
        assert_eq!(code, Some(status), "{seats}");
    }
}

#[test]
fn under_nohup_a_job_outlives_its_terminal() {
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_nacre"), "analyse", "h8i9", "--time", "10m"]);
    assert_eq!(interrupt(&mut nohup, "Depth", &["HUP", "TERM"]).0, Some(143));
}

#[test]
fn a_fit_that_is_stopped_saves_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let selfplay = "train selfplay --size 9 --nodes 20 --games 100 --out games";
    nacre(selfplay).current_dir(&folder).assert().success();
    // The fit prints nothing until it ends, so try ever later until the signal finds it at work.
    let was_saved = |seconds| {
        let mut fit = process("train fit games --epochs 1000 --out w.bin");
        let mut fit = fit.current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
        let kill = format!("sleep {seconds} && kill -TERM {}", fit.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        fit.wait().unwrap().code() == Some(143) && folder.path().join("w.bin.checkpoint").exists()
    };
    assert!([1, 4, 16, 50].into_iter().any(was_saved));
    assert!(!folder.path().join("w.bin").exists());
}
