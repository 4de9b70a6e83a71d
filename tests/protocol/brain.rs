//! The engine as a child process, and the words to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only an engine that hangs is silent for this long, however loaded the machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The times with which Yixin-Board says "no clock": a search runs until it is stopped.
pub const NO_CLOCK: &str = "INFO timeout_match 100000000; INFO timeout_turn 2000000";

/// An even opening, which no search will solve.
pub const QUIET: &str = "b2e2e3";

/// Coordinates as they are on the wire.
pub type Pair = (i32, i32);

pub struct Brain {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
    /// The `MESSAGE` and `INFO` lines that came before the last reply.
    pub notes: Vec<String>,
}

impl Brain {
    pub fn launch() -> Self {
        Self::launch_with(|command| command)
    }

    pub fn launch_with(adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-nacre"));
        command.env_remove("NACRE_LOG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        adjust(&mut command);
        let mut child = command.spawn().unwrap();
        let (sender, output) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, output, notes: Vec::new() }
    }

    /// A 15x15 game under this rule code, with short searches.
    pub fn playing(rule: u8) -> Self {
        let mut brain = Self::launch();
        assert_eq!(brain.ask(&format!("START 15; INFO rule {rule}; INFO max_node 5000")), "OK");
        brain
    }

    /// A 15x15 game whose searches do not end by themselves.
    pub fn unlimited() -> Self {
        let mut brain = Self::launch();
        assert_eq!(brain.ask(&format!("START 15; {NO_CLOCK}; INFO hash_size 4096")), "OK");
        brain
    }

    /// Sends lines that are written with `; ` between them.
    pub fn send(&mut self, lines: &str) {
        self.send_bytes((lines.replace("; ", "\n") + "\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.output.recv_timeout(PATIENCE).expect("the engine answers")
    }

    /// The next line that is not a note.
    pub fn reply(&mut self) -> String {
        self.notes.clear();
        loop {
            let line = self.line();
            if !is_note(&line) {
                return line;
            }
            self.notes.push(line);
        }
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.reply()
    }

    pub fn ask_move(&mut self, lines: &str) -> Pair {
        self.send(lines);
        self.read_move()
    }

    pub fn read_move(&mut self) -> Pair {
        let reply = self.reply();
        parse_pair(&reply).unwrap_or_else(|| panic!("{reply:?} is not a move"))
    }

    /// Sends lines that must get no word in answer.
    pub fn tell(&mut self, lines: &str) {
        self.send(&format!("{lines}; ABOUT"));
        let line = self.line();
        assert!(line.starts_with("name="), "{lines:?} was answered with {line:?}");
    }

    /// Reads up to a note that shows a search to be under way.
    pub fn await_search(&mut self) {
        loop {
            let line = self.line();
            assert!(is_note(&line), "the search ended with {line:?}");
            if line.starts_with("MESSAGE depth") || line.starts_with("MESSAGE REALTIME BEST") {
                return;
            }
        }
    }

    /// What follows the prefix in each note that has it.
    pub fn noted(&self, prefix: &str) -> Vec<&str> {
        self.notes.iter().filter_map(|note| note.strip_prefix(prefix)).collect()
    }

    /// The word after this one in the last note, which sums up the search.
    pub fn summary(&self, key: &str) -> &str {
        let mut words = self.notes.last().expect("a search is summed up").split(' ');
        words.find(|&word| word == key).and_then(|_| words.next()).expect("the summary has the key")
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for a clean exit, and returns the replies that were still to be read.
    pub fn exit(mut self) -> Vec<String> {
        let mut replies = Vec::new();
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) if is_note(&line) => {}
                Ok(line) => replies.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine does not exit"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(errors, "");
        replies
    }

    /// A number from the kernel's account of the process, such as `VmHWM` in KB.
    #[cfg(target_os = "linux")]
    pub fn status(&self, key: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let value = status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
        value.unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// Waits until this many threads are at work, and have been for a few looks in a row.
    #[cfg(target_os = "linux")]
    pub fn await_busy_threads(&self, wanted: usize) {
        let busy = || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
            let stats = threads.map(|thread| std::fs::read_to_string(thread?.path().join("stat")));
            stats.flatten().filter(|stat| stat.contains(") R ")).count()
        };
        let (began, mut in_a_row) = (std::time::Instant::now(), 0);
        while in_a_row < 5 {
            assert!(began.elapsed() < PATIENCE, "{} threads are busy, not {wanted}", busy());
            thread::sleep(Duration::from_millis(10));
            in_a_row = if busy() == wanted { in_a_row + 1 } else { 0 };
        }
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn is_note(line: &str) -> bool {
    line.starts_with("MESSAGE ") || line.starts_with("INFO ")
}

/// A move, in the one form that every manager reads.
pub fn parse_pair(text: &str) -> Option<Pair> {
    let (first, second) = text.split_once(',')?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// A move list, with the letter as the first coordinate and the number, less one, as the second.
pub fn pairs(moves: &str) -> Vec<Pair> {
    let letters = moves.bytes().filter(u8::is_ascii_lowercase);
    let numbers = moves.split(char::is_alphabetic).skip(1);
    let pair = |(letter, number): (u8, &str)| {
        (i32::from(letter - b'a'), number.trim().parse::<i32>().unwrap() - 1)
    };
    letters.zip(numbers).map(pair).collect()
}

/// `BOARD` or `yxboard` with these moves, for the side that is to move after them.
pub fn board(command: &str, moves: &str) -> String {
    let moves = pairs(moves);
    let stones = moves.iter().enumerate().map(|(index, (first, second))| {
        format!("{first},{second},{}; ", 1 + (moves.len() - index) % 2)
    });
    format!("{command}; {}DONE", stones.collect::<String>())
}

/// A command followed by a list of bare points.
pub fn list(command: &str, moves: &str) -> String {
    let points = pairs(moves).into_iter().map(|(first, second)| format!("{first},{second}; "));
    format!("{command}; {}done", points.collect::<String>())
}

#[track_caller]
pub fn assert_among(played: Pair, moves: &str) {
    assert!(pairs(moves).contains(&played), "{played:?} is not among {moves}");
}

#[track_caller]
pub fn assert_not_among(played: Pair, moves: &str) {
    assert!(!pairs(moves).contains(&played), "{played:?} is among {moves}");
}
