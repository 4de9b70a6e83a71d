//! `nacre play`: through a pipe in line mode, and on the screen through a pseudo-terminal.

mod levels;
mod lines;
mod openings;
#[cfg(unix)]
mod pty;
mod saving;
#[cfg(unix)]
mod screen;
mod sisters;

use std::path::Path;

use crate::run::nacre;

/// What a sitting in line mode printed.
struct Sitting {
    out: String,
    complaints: Vec<String>,
}

impl Sitting {
    /// The moves that stood at the end.
    fn moves(&self) -> &str {
        self.out.lines().find_map(|line| line.strip_prefix("Moves: ")).unwrap_or_default()
    }

    /// The result, or whose turn it was at the end.
    fn status(&self) -> &str {
        self.out.lines().rfind(|line| !line.starts_with("Saved in")).unwrap()
    }

    #[track_caller]
    fn said(&self, text: &str) -> &Self {
        assert!(self.out.contains(text), "no {text:?} in\n{}{:?}", self.out, self.complaints);
        self
    }
}

/// Plays a script whose lines are set apart by semicolons.
fn sit(flags: &str, script: &str) -> Sitting {
    sit_in(tempfile::tempdir().unwrap().path(), flags, script)
}

fn sit_in(folder: &Path, flags: &str, script: &str) -> Sitting {
    let mut command = nacre(&format!("play {flags}"));
    let run = command.current_dir(folder).write_stdin(script.replace(';', "\n")).assert().success();
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    let complaints = text(&run.get_output().stderr).lines().map(str::to_owned).collect();
    Sitting { out: text(&run.get_output().stdout), complaints }
}

/// Black is to move, and h8 is a double three.
const FORK: &str = "--rule renju g8a1i8c1h7e1h9o15";
