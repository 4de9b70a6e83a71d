//! A child process that is spoken to in lines, and leaves nothing behind.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::supervisor::Supervisor;

/// How often a wait looks up to see whether the match was stopped or the process has died.
pub const TICK: Duration = Duration::from_millis(100);
/// A longer line arrives in pieces.
const MAX_LINE_BYTES: u64 = 16 << 10;
/// Beyond this many unread lines, the process blocks until its turn comes.
const MAX_QUEUED_LINES: usize = 256;
/// The time that a process has to exit by itself, as under the Gomocup judge.
const EXIT_TIME: Duration = Duration::from_millis(500);

/// A line of output.
pub struct Line {
    pub text: String,
    /// What it took up before it was trimmed.
    pub bytes: usize,
    /// Taken as it was read, so that an engine does not pay for the referee's delays.
    pub at: Instant,
    pub from_stderr: bool,
}

/// Why no line came.
pub enum Silence {
    Deadline,
    Ended,
    Stopped,
}

/// Dropping it kills the process and its descendants.
pub struct Child<'a> {
    process: Box<dyn ChildWrapper>,
    lines: Receiver<Line>,
    supervisor: &'a Supervisor,
}

impl<'a> Child<'a> {
    pub fn spawn(
        program: &str,
        arguments: &[String],
        supervisor: &'a Supervisor,
    ) -> io::Result<Self> {
        let tag = supervisor.with_watchdog(|watchdog| watchdog.tag())?;
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).env(&tag, "1");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // This ends the engine even if the runner and its watchdog are killed together.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(signal_hook::consts::SIGKILL)?);
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);

        let (sender, lines) = mpsc::sync_channel(MAX_QUEUED_LINES);
        let mut child = Self { process: command.spawn()?, lines, supervisor };
        supervisor.with_watchdog(|watchdog| watchdog.watch(child.process.id()))?;
        forward(child.process.stdout().take().expect("it is piped"), false, sender.clone())?;
        forward(child.process.stderr().take().expect("it is piped"), true, sender)?;
        Ok(child)
    }

    /// Writes to the process. All that is said in a game fits a pipe's buffer, so this does not
    /// block; and a failure shows soon enough, as a missing answer.
    pub fn send(&mut self, text: &str) {
        if let Some(input) = self.process.stdin() {
            let _ = input.write_all(text.as_bytes());
        }
    }

    pub fn next_line(&mut self, deadline: Instant) -> Result<Line, Silence> {
        // A descendant may hold the pipes open after the process itself has died.
        let mut exited = false;
        loop {
            if self.supervisor.control.is_stopped() {
                return Err(Silence::Stopped);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(TICK)) {
                Ok(line) if line.at <= deadline => return Ok(line),
                Ok(_) => return Err(Silence::Deadline),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(_) if exited => return Err(Silence::Ended),
                Err(_) => exited = self.exit_status().is_some(),
            }
            if left.is_zero() && !exited {
                return Err(Silence::Deadline);
            }
        }
    }

    /// Gives the process a moment to exit, and tells how it did.
    pub fn await_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + EXIT_TIME;
        let mut nap = Duration::from_millis(1);
        while self.exit_status().is_none() && Instant::now() < deadline {
            thread::sleep(nap);
            nap = (nap * 3 / 2).min(TICK);
        }
        self.exit_status()
    }

    /// Of the process itself, whatever its descendants do.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.process.inner_mut().try_wait().ok()?
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        // Both fail only if nothing is left to kill. The second reaches a process that has left
        // its group.
        let _ = self.process.start_kill();
        let _ = self.process.inner_mut().kill();
        let _ = self.supervisor.with_watchdog(|watchdog| watchdog.forget(self.process.id()));
    }
}

/// Starts a thread that passes lines on until the pipe or the channel closes.
fn forward(
    pipe: impl Read + Send + 'static,
    from_stderr: bool,
    sender: SyncSender<Line>,
) -> io::Result<()> {
    let mut pipe = BufReader::new(pipe);
    let pass_on = move || {
        let mut line = Vec::new();
        while let Ok(bytes @ 1..) = pipe.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)
        {
            let at = Instant::now();
            let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into();
            if sender.send(Line { text, bytes, at, from_stderr }).is_err() {
                break;
            }
            line.clear();
        }
    };
    thread::Builder::new().spawn(pass_on).map(drop)
}
