//! The manager's side of the Piskvork protocol, for one engine in one game.

use std::thread;
use std::time::{Duration, Instant};

use super::child::{Child, Silence, TICK};
use super::record::Reason;
use super::reply::{coordinates, is_word, split_word};
use super::supervisor::Supervisor;
use super::{ArenaError, Entrant, Settings, dialogue};
use crate::game::clock::Clock;
use crate::game::procedure::{Action, Course};
use crate::game::{Point, Position};

/// More output than this before one answer is a flood.
const MAX_BYTES: usize = 4 << 20;
const MAX_LINES: usize = 100_000;
/// Of an engine's words, this much is kept for the record.
const MAX_QUOTED_CHARS: usize = 300;
/// How long a move is awaited past its limit, to tell a late engine from a hung one.
const OVERTIME: Duration = Duration::from_secs(1);
/// `RESTART` is optional, and some engines meet what they do not know with silence.
const RESTART_TIME: Duration = Duration::from_secs(5);
/// The least time from an engine's move to the next command. Some engines drop a command that
/// comes sooner, as it does when the opponent's reply is forced.
const REST: Duration = Duration::from_millis(10);
/// Sent when there is no limit, since engines have defaults of their own.
const UNLIMITED_MOVE: Duration = Duration::from_secs(3600);
const UNLIMITED_TIME_LEFT: u128 = i32::MAX as u128;
/// How Nacre says that it plays on without a setting. A match would then measure the wrong thing.
const IGNORED_SETTING: &str = "ignored INFO";
/// The same for a search parameter that it has clamped.
const CLAMPED_SETTING: &str = "is out of range: using";
/// How Nacre names a key that it does not know.
const UNKNOWN_KEY: &str = "unknown INFO key ";

/// Why an engine gave no usable answer.
pub enum Failure {
    /// It loses the game; the text says what it did.
    Forfeit(Reason, String),
    /// No game can be played.
    Fatal(ArenaError),
    Stopped,
}

/// A move or a decision as an engine gave it, which may not be legal.
pub struct Answer<T> {
    pub choice: T,
    pub time: Duration,
    /// Its last `MESSAGE` before the move.
    pub message: Option<String>,
}

/// A process of its own for each game, so that no table can outlive one.
pub struct Player<'a> {
    settings: &'a Settings,
    entrant: &'a Entrant,
    supervisor: &'a Supervisor,
    child: Child<'a>,
    pub clock: Clock,
    /// When it last answered a request.
    moved: Option<Instant>,
    /// It has made an ordinary move, and so knows the board.
    is_playing: bool,
    heard: Heard,
}

/// What an engine has printed since the last request.
#[derive(Default)]
struct Heard {
    bytes: usize,
    lines: usize,
    message: Option<String>,
    /// The start of its standard error, where a crash is explained.
    stderr: String,
}

impl<'a> Player<'a> {
    /// Starts the engine and waits until it has acted on its settings.
    pub fn start(
        settings: &'a Settings,
        entrant: &'a Entrant,
        seed: u64,
        supervisor: &'a Supervisor,
    ) -> Result<Self, Failure> {
        let child = Child::spawn(&entrant.program, &entrant.arguments, supervisor);
        let child = child.map_err(|cause| {
            let (name, program) = (entrant.name.clone(), entrant.program.clone());
            Failure::Fatal(ArenaError::Launch { name, program, cause })
        })?;
        let (clock, heard) = (Clock::new(entrant.clock, entrant.move_time), Heard::default());
        let mut player = Self {
            settings,
            entrant,
            supervisor,
            child,
            clock,
            moved: None,
            is_playing: false,
            heard,
        };

        let start = match (settings.size.width(), settings.size.height()) {
            (width, height) if width == height => format!("START {width}\n"),
            (width, height) => format!("RECTSTART {width},{height}\n"),
        };
        match player.confirm(&start, settings.timeout)? {
            Some(reply) if is_word(&reply, "OK") => {}
            Some(reply) => return Err(player.refusal(&reply)),
            None => {
                let what = format!("did not answer START in {}", millis(settings.timeout));
                return Err(Failure::Forfeit(Reason::Hang, what));
            }
        }
        // `INFO` is never answered. The answer to the command after it shows that the engine has
        // allocated its table, which would otherwise be charged to its first move.
        player.confirm(
            &(player.info_lines(seed) + "RESTART\n"),
            RESTART_TIME.min(settings.timeout),
        )?;
        Ok(player)
    }

    /// Asks for a move, and charges its time to the clock.
    pub fn think(&mut self, position: &Position) -> Result<Answer<Point>, Failure> {
        let (request, size) = (self.move_request(position), position.size());
        self.is_playing = true;
        self.answer(&request, |reply| {
            let (x, y) = coordinates(reply)?;
            let point = size.point_from_top(x, y);
            let off = || {
                Failure::Forfeit(Reason::Illegal, format!("played {x},{y}, which is off the board"))
            };
            Some(size.contains(point).then_some(point).ok_or_else(off))
        })
    }

    /// Asks for the next decision of a procedure, which is timed as a move is.
    pub fn decide(&mut self, course: &Course) -> Result<Answer<Vec<Action>>, Failure> {
        let name = &self.entrant.name;
        self.answer(&dialogue::request(course), |reply| {
            if is_word(reply, "UNKNOWN") {
                let (name, procedure, reply) = (name.clone(), course.procedure(), quoted(reply));
                return Some(Err(Failure::Fatal(ArenaError::NoProcedure {
                    name,
                    procedure,
                    reply,
                })));
            }
            let unreadable =
                |cause| Failure::Forfeit(Reason::Illegal, format!("answered amiss: {cause}"));
            Some(dialogue::read(course, reply)?.map_err(unreadable))
        })
    }

    /// Waits for the first line that `read` takes for a reply.
    fn answer<T>(
        &mut self,
        request: &str,
        read: impl Fn(&str) -> Option<Result<T, Failure>>,
    ) -> Result<Answer<T>, Failure> {
        self.pause()?;
        let allowed = self.clock.allowance(self.settings.grace);
        let patience = allowed.map_or(self.settings.timeout, |allowed| allowed + OVERTIME);
        // Some engines take 0 for no limit.
        let left = self.clock.left().map_or(UNLIMITED_TIME_LEFT, |left| left.as_millis().max(1));
        let asked = self.ask(&format!("INFO time_left {left}\n{request}"));
        let mut suggested = false;
        while let Some((reply, at)) = self.next_reply(asked + patience)? {
            // Whatever was printed before the request cannot be its answer.
            let Some(time) = at.checked_duration_since(asked) else { continue };
            if let Some(choice) = read(&reply) {
                self.moved = Some(at);
                self.clock.charge(time);
                if let Some(allowed) = allowed.filter(|&allowed| time > allowed) {
                    let (time, allowed) = (millis(time), millis(allowed));
                    let what = format!("took {time} where {allowed} was allowed, grace included");
                    return Err(Failure::Forfeit(Reason::Time, what));
                }
                return Ok(Answer { choice: choice?, time, message: self.heard.message.take() });
            } else if is_word(&reply, "ERROR") || is_word(&reply, "UNKNOWN") {
                let what = format!("answered {:?}", quoted(&reply));
                return Err(Failure::Forfeit(Reason::Error, what));
            } else if is_word(&reply, "SUGGEST") {
                // Only once, since an engine that never reads could be made to block the writer.
                if let Some((x, y)) = coordinates(split_word(&reply).1).filter(|_| !suggested) {
                    suggested = true;
                    self.child.send(&format!("PLAY {x},{y}\n"));
                }
            }
        }
        Err(Failure::Forfeit(Reason::Hang, format!("gave no move in {}", millis(patience))))
    }

    /// Lets the engine exit in good order before it is killed.
    pub fn end(mut self) {
        if self.pause().is_ok() {
            self.child.send("END\n");
            self.child.await_exit();
        }
    }

    fn info_lines(&self, seed: u64) -> String {
        let Entrant { clock, move_time, nodes, memory, .. } = *self.entrant;
        let turn = move_time.or(clock.map(|clock| clock.game + clock.increment));
        let increment = clock.map(|clock| clock.increment).filter(|time| !time.is_zero());
        let limits = [
            ("rule", Some(self.settings.rule.code().into())),
            ("timeout_match", Some(clock.map_or(0, |clock| clock.game.as_millis().max(1)))),
            ("timeout_turn", Some(turn.unwrap_or(UNLIMITED_MOVE).as_millis())),
            ("time_increment", increment.map(|time| time.as_millis())),
            ("max_node", nodes.map(u128::from)),
            ("max_memory", Some(u128::from(memory) << 20)),
            ("game_type", Some(1)),
            ("seed", self.settings.procedure.map(|_| seed.into())),
        ];
        let limits =
            limits.iter().filter_map(|&(key, value)| Some(format!("INFO {key} {}\n", value?)));
        let others = self.entrant.info.iter().map(|(key, value)| format!("INFO {key} {value}\n"));
        limits.chain(others).collect()
    }

    fn move_request(&self, position: &Position) -> String {
        let points = position.moves().iter().filter_map(|played| played.point());
        let stones: Vec<_> = points.map(|at| position.size().coordinates_from_top(at)).collect();
        match stones.last() {
            None => "BEGIN\n".to_owned(),
            Some((x, y)) if self.is_playing => format!("TURN {x},{y}\n"),
            Some(_) => {
                let owner = |ply: usize| 1 + (stones.len() - ply) % 2;
                let line =
                    |(ply, (x, y)): (usize, &(i32, i32))| format!("{x},{y},{}\n", owner(ply));
                format!("BOARD\n{}DONE\n", stones.iter().enumerate().map(line).collect::<String>())
            }
        }
    }

    fn ask(&mut self, request: &str) -> Instant {
        self.heard = Heard::default();
        let asked = Instant::now();
        self.child.send(request);
        asked
    }

    /// Sends a set-up command, and returns its `OK` or `UNKNOWN` if one comes in time.
    fn confirm(&mut self, request: &str, patience: Duration) -> Result<Option<String>, Failure> {
        let deadline = self.ask(request) + patience;
        while let Some((reply, _)) = self.next_reply(deadline)? {
            if is_word(&reply, "ERROR") {
                return Err(self.refusal(&reply));
            } else if is_word(&reply, "OK") || is_word(&reply, "UNKNOWN") {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// An engine that refuses one game would refuse them all, so that ends the match.
    fn refusal(&self, reply: &str) -> Failure {
        let name = self.entrant.name.clone();
        Failure::Fatal(ArenaError::Refused { name, reply: quoted(reply) })
    }

    /// A key that every engine was sent may be meant for another. One of its own is a mistake.
    fn note_unknown_key(&self, key: &str) -> Result<(), Failure> {
        let has_key = |it: &Entrant| it.info.keys().any(|own| own.eq_ignore_ascii_case(key));
        let (name, key) = (self.entrant.name.clone(), quoted(key));
        let error = ArenaError::UnknownKey { name, key };
        if !self.settings.entrants.iter().all(has_key) {
            return Err(Failure::Fatal(error));
        }
        self.supervisor.warn(error.to_string());
        Ok(())
    }

    /// The next line that is no commentary, and when it came; none once the deadline has passed.
    fn next_reply(&mut self, deadline: Instant) -> Result<Option<(String, Instant)>, Failure> {
        loop {
            let line = match self.child.next_line(deadline) {
                Ok(line) => line,
                Err(Silence::Deadline) => return Ok(None),
                Err(Silence::Ended) => return Err(self.crash()),
                Err(Silence::Stopped) => return Err(Failure::Stopped),
            };
            let heard = &mut self.heard;
            heard.bytes += line.bytes;
            heard.lines += 1;
            if heard.bytes > MAX_BYTES || heard.lines > MAX_LINES {
                let what = format!("printed over {} MB or {MAX_LINES} lines", MAX_BYTES >> 20);
                return Err(Failure::Forfeit(Reason::Flood, what + " without answering"));
            } else if line.from_stderr {
                heard.stderr = quoted(format!("{} {}", heard.stderr, line.text).trim());
            } else if is_word(&line.text, "MESSAGE") {
                let message = split_word(&line.text).1;
                if message.starts_with(IGNORED_SETTING) || message.contains(CLAMPED_SETTING) {
                    return Err(self.refusal(message));
                } else if let Some(key) = message.strip_prefix(UNKNOWN_KEY) {
                    self.note_unknown_key(key)?;
                } else {
                    heard.message = Some(quoted(message));
                }
            } else {
                return Ok(Some((line.text, line.at)));
            }
        }
    }

    fn crash(&mut self) -> Failure {
        let mut what = match self.child.await_exit() {
            Some(status) => format!("ended with {status}"),
            None => "closed its output".to_owned(),
        };
        if !self.heard.stderr.is_empty() {
            what += &format!(" after printing {:?}", self.heard.stderr);
        }
        // A batch system that cancels a job signals the engines too, and may reach them first.
        match self.wait(2 * TICK) {
            Ok(()) => Failure::Forfeit(Reason::Crash, what),
            Err(stopped) => stopped,
        }
    }

    fn pause(&self) -> Result<(), Failure> {
        let rest = self.moved.map(|moved| REST.saturating_sub(moved.elapsed()));
        self.wait(self.entrant.pause.or(rest).unwrap_or_default())
    }

    fn wait(&self, time: Duration) -> Result<(), Failure> {
        let end = Instant::now() + time;
        while !self.supervisor.control.is_stopped() {
            match end.checked_duration_since(Instant::now()) {
                Some(left) => thread::sleep(left.min(TICK)),
                None => return Ok(()),
            }
        }
        Err(Failure::Stopped)
    }
}

/// An engine's words, cut short and safe to print.
fn quoted(text: &str) -> String {
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().take(MAX_QUOTED_CHARS).map(printable).collect()
}

fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}
