//! Running the program. A command is given as one string, split at spaces.

use std::process::Output;
use std::time::Duration;

use serde_json::Value;

/// Only a hang takes this long, however loaded the machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn process(command: &str) -> std::process::Command {
    #[cfg(unix)]
    crate::common::let_children_hear_hup();
    let mut process = std::process::Command::new(env!("CARGO_BIN_EXE_nacre"));
    process.args(command.split_whitespace());
    process.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    process.env_remove("NACRE_RULE").env_remove("NACRE_SIZE");
    process
}

pub fn nacre(command: &str) -> assert_cmd::Command {
    let mut nacre = assert_cmd::Command::from_std(process(command));
    nacre.timeout(PATIENCE);
    nacre
}

/// What a run printed, having succeeded without a remark.
pub fn printed(nacre: &mut assert_cmd::Command) -> String {
    let run = nacre.assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn text(command: &str) -> String {
    printed(&mut nacre(command))
}

pub fn json(command: &str) -> Value {
    serde_json::from_str(&printed(nacre(command).arg("--json"))).unwrap()
}

/// The first line of the complaint of a run that ended with status 2 and no result.
pub fn refusal(nacre: &mut assert_cmd::Command) -> String {
    let Output { stderr, .. } = nacre.assert().code(2).stdout("").get_output().clone();
    let complaint = String::from_utf8(stderr).unwrap();
    complaint.lines().next().unwrap().strip_prefix("error: ").unwrap().to_owned()
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

/// The first move of each line of an analysis.
pub fn ranked_moves(analysis: &Value) -> Vec<&str> {
    analysis["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["move"].as_str().unwrap())
        .collect()
}

/// A drawn game that fills the 5x5 board.
pub const FULL_BOARD: &str = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5 --size 5";
