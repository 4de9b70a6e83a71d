//! A scratch folder to run matches in.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::mock::HARNESS_ARGUMENTS;

/// An engine that always goes for five, and one that never does.
pub const STRONG: &str = "skill=1";
pub const WEAK: &str = "skill=-1";

pub struct Lab(TempDir);

impl Lab {
    pub fn new() -> Self {
        let lab = Self(TempDir::new().unwrap());
        lab.write("alive", "");
        lab.write("openings.txt", "h8i9\ne5f7g6\nc4k11l10d9\n");
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The rows of a results file, by game.
    pub fn rows(&self, name: &str) -> Vec<Value> {
        let row = |line| serde_json::from_str::<Value>(line).unwrap();
        let mut rows: Vec<_> = self.read(name).lines().map(row).collect();
        rows.sort_by_key(|row| row["game"].as_u64());
        rows
    }

    pub fn nacre(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nacre"));
        command.current_dir(self.0.path()).args(words.split_whitespace());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// A match of mocks, each given as `OPTIONS; SETTINGS`. They are named a, b and so on unless
    /// their settings say otherwise. A node limit keeps a busy machine from deciding games.
    pub fn contest(&self, engines: &[&str], flags: &str) -> Command {
        let openings =
            if flags.contains("--opening-rule") { "" } else { "--openings openings.txt" };
        let mut command = self.nacre(&format!("match {openings} --nodes 1000 {flags}"));
        let program = env::current_exe().unwrap();
        let program = format!("\"{}\" {}", program.display(), HARNESS_ARGUMENTS.join(" "));
        for (engine, name) in engines.iter().zip('a'..) {
            let (options, settings) = engine.split_once(';').unwrap_or((engine, ""));
            command.arg("--engine").arg(format!("{program} alive=alive {options}"));
            command.arg(format!("name={name}")).args(settings.split_whitespace());
        }
        command
    }

    /// Plays a match that must end well and leave no process, and returns its JSON.
    pub fn play(&self, engines: &[&str], flags: &str) -> Value {
        let report = json(self.contest(engines, flags).arg("--json"));
        self.expect_no_process();
        report
    }

    pub fn expect_no_process(&self) {
        let alive = File::open(self.path("alive")).unwrap();
        wait_until("every engine has ended", || alive.try_lock().is_ok());
    }

    /// Starts a match, and returns once the file holds the text.
    pub fn start_until(&self, command: &mut Command, file: &str, text: &str) -> Child {
        let child = command.spawn().unwrap();
        wait_until(text, || {
            fs::read_to_string(self.path(file)).is_ok_and(|all| all.contains(text))
        });
        child
    }
}

pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn json(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(command.output().unwrap())).unwrap()
}

#[track_caller]
pub fn expect_refusal(mut command: Command, words: &str) {
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains(words), "{words:?} is not in {error:?}");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "{error}");
}

fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(30), "waited in vain for: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
