//! Turns lines into commands.

use std::path::PathBuf;

use super::command::{Bar, Command, HashCommand, Study, Task};
use super::database::{Database, PositionCommand, Transfer};
use super::dialogue::Question;
use super::frame::Field;
use super::frame::{Pair, numbers};
use super::lines::Line;
use super::settings::Setting;
use crate::game::{Color, ParseError, Size};

/// No list need name more points than the largest board has.
const MAX_LIST: usize = (Size::MAX_SIDE * Size::MAX_SIDE) as usize;
const MAX_PATH_BYTES: usize = 4096;
/// The most that Yixin-Board sends as a comment.
const MAX_COMMENT_BYTES: usize = 1 << 16;

/// Keys that managers and boards send to every engine, and that ask nothing of Nacre.
const UNUSED_KEYS: [&str; 5] = ["folder", "evaluate", "vcthread", "nbestsym", "thread_split_depth"];

/// Delivers each command as soon as its last line is read, until the lines end.
pub fn commands(lines: impl Iterator<Item = Line>, deliver: impl FnMut(Command)) {
    let mut parser = Parser { lines, put_back: None, deliver };
    while let Some(line) = parser.next_line() {
        if let Some(command) = parser.command(&line) {
            (parser.deliver)(command);
        }
    }
}

struct Parser<L, D> {
    lines: L,
    put_back: Option<Line>,
    deliver: D,
}

impl<L: Iterator<Item = Line>, D: FnMut(Command)> Parser<L, D> {
    fn next_line(&mut self) -> Option<Line> {
        self.put_back.take().or_else(|| self.lines.next())
    }

    /// The command that begins on this line; none if it asks nothing of Nacre.
    fn command(&mut self, line: &Line) -> Option<Command> {
        let (word, rest) = first_word(&line.text);
        if let Err(cause) = line.whole() {
            return Some(match word.as_str() {
                "info" => Command::BadSetting(format!("ignored INFO: {cause}")),
                _ => Command::Refused(cause),
            });
        }
        let refused = |error: ParseError| Command::Refused(error.to_string());
        Some(match word.as_str() {
            "start" | "rectstart" => start(rest, word == "start").unwrap_or_else(refused),
            "restart" => Command::Restart,
            "begin" => Command::Think(Ok(Task::Begin)),
            "turn" => Command::Think(pair(rest).map(Task::Turn)),
            "board" => Command::Think(self.list(stone).map(Task::Board)),
            "takeback" => rest.parse().map_or_else(refused, Command::Takeback),
            "play" => rest.parse().map_or_else(refused, Command::Play),
            "info" => return info(rest),
            "about" => Command::About,
            "end" => Command::End,
            "stop" | "yxstop" => Command::Stop,
            "swap2board" => self
                .list(pair)
                .map(Question::Swap2Board)
                .map_or_else(Command::Refused, Command::Decide),
            "opening" => Command::Decide(Question::Course(rest.to_owned())),
            _ if word.starts_with("yx") => self
                .yixin_command(&word, rest)
                .unwrap_or_else(|cause| Command::Ignored(format!("ignored {word}: {cause}"))),
            _ => unknown(&line.text),
        })
    }

    fn yixin_command(&mut self, word: &str, rest: &str) -> Result<Command, String> {
        let study = |study: Result<Study, String>| Command::Think(study.map(Task::Analyse));
        let barred = !word.ends_with("undo");
        Ok(match word {
            "yxshowinfo" => Command::ShowInfo,
            "yxshowforbid" => Command::ShowFouls,
            "yxboard" => Command::SetUp(self.list(stone)?),
            "yxnbest" => study(number(rest, 1).map(|n| Study::BestLines(n.max(1) as usize))),
            "yxsearchdefend" => study(Ok(Study::Defences)),
            "yxbalanceone" => study(number(rest, 0).map(Study::BalanceOne)),
            "yxbalancetwo" => study(number(rest, 0).map(Study::BalanceTwo)),
            "yxblock" | "yxblockundo" => {
                Command::Bar(Bar::Points { points: self.list(pair)?, barred })
            }
            "yxblockpath" | "yxblockpathundo" => {
                Command::Bar(Bar::Path { path: self.list(pair)?, barred })
            }
            "yxblockreset" => Command::Bar(Bar::ResetPoints),
            "yxblockpathreset" => Command::Bar(Bar::ResetPaths),
            "yxforbid" => Command::Bar(forbid(rest).map_err(|error| error.to_string())?),
            "yxhashclear" => Command::Hash(HashCommand::Clear),
            "yxshowhashusage" => Command::Hash(HashCommand::Usage),
            "yxhashdump" => Command::Hash(HashCommand::Dump(self.path()?)),
            "yxhashload" => Command::Hash(HashCommand::Load(self.path()?)),
            "yxswap2step1" | "yxswap2step2" | "yxswap2step3" => {
                Command::Decide(Question::Swap2Step(last_digit(word)))
            }
            "yxsoosorvstep1" | "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep4"
            | "yxsoosorvstep5" | "yxsoosorvstep6" => {
                let step = last_digit(word);
                let stones = if step == 1 { Vec::new() } else { self.list(pair)? };
                let count =
                    || rest.parse().map_err(|_| ParseError::new(rest, "a number of offers"));
                let offers = matches!(step, 4 | 5).then(count).transpose();
                let offers = offers.map_err(|error| error.to_string())?;
                Command::Decide(Question::SoosorvStep { step, offers, stones })
            }
            _ => self.database_command(word, rest)?,
        })
    }

    /// A malformed one is still read to its end.
    fn database_command(&mut self, word: &str, rest: &str) -> Result<Command, String> {
        if let Some(transfer) = Transfer::named(word) {
            return Ok(Command::Database(Database::File(transfer, self.path()?)));
        }
        let command = match (word, PositionCommand::parse(word, rest)) {
            (_, Some(command)) => command.map_err(|error| error.to_string()),
            ("yxedittextdatabase", _) => self.comment(rest).map(PositionCommand::SetComment),
            ("yxsavedatabase", _) => return Ok(Command::Database(Database::Save)),
            ("yxdbcheck" | "yxdbfix", _) => return Ok(Command::Database(Database::Check)),
            _ => return Ok(self.swallow(word)),
        };
        let moves = self.list(pair);
        let (command, moves) = (command?, moves?);
        if matches!(command, PositionCommand::ListMoves { .. }) {
            (self.deliver)(Command::Showing(moves.len()));
        }
        Ok(Command::Database(Database::At(moves, command)))
    }

    /// Reads past a Yixin command that Nacre does not offer, with all the lines that belong to it.
    fn swallow(&mut self, word: &str) -> Command {
        match word {
            "yxdbtopos" => drop(self.next_line()),
            _ if word.contains("database") => drop(self.list(|_| Ok(()))),
            "yxdraw" | "yxresign" | "yxprintfeature" => {}
            _ => return unknown(word),
        }
        Command::Unsupported(word.escape_debug().to_string())
    }

    /// The entries up to `DONE`. A bad one spoils the list, which is still read to its end.
    fn list<T>(&mut self, entry: fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
        let mut list = Ok(Vec::new());
        while let Some(line) = self.next_line() {
            let (word, _) = first_word(&line.text);
            match word.as_str() {
                "done" => return list,
                "info" | "stop" | "yxstop" => {
                    if let Some(command) = self.command(&line) {
                        (self.deliver)(command);
                    }
                }
                // A lost `DONE` must not leave the engine deaf.
                _ if begins_command(&word) => {
                    self.put_back = Some(line);
                    break;
                }
                _ => {
                    list = list.and_then(|entries| extended(entries, line.whole().and_then(entry)))
                }
            }
        }
        Err("the list does not end in DONE".into())
    }

    /// A quoted text, whose lines may look like commands. The list that follows begins right after
    /// the closing quote.
    fn comment(&mut self, rest: &str) -> Result<String, String> {
        let mut part = rest.strip_prefix('"').ok_or("the comment is not in quotes")?.to_owned();
        let mut comment = String::new();
        while comment.len() <= MAX_COMMENT_BYTES {
            if let Some(after) = unquote(&part, &mut comment) {
                let line = Line { text: after.trim().into(), too_long: false, gap: String::new() };
                self.put_back = Some(line).filter(|line| !line.text.is_empty());
                return Ok(comment.replace("\r\n", "\n"));
            }
            let line = self.next_line().ok_or("the comment has no closing quote")?;
            part = line.gap + &line.text;
        }
        Err(format!("the comment is longer than {MAX_COMMENT_BYTES} bytes"))
    }

    fn path(&mut self) -> Result<PathBuf, String> {
        let line = self.next_line().ok_or("no file name follows")?;
        if line.too_long || line.text.len() > MAX_PATH_BYTES {
            return Err(format!("the file name is longer than {MAX_PATH_BYTES} bytes"));
        }
        if line.text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("the file name is not UTF-8".into());
        }
        // Windows puts quotes around a path that is copied.
        Ok(line.text.trim_matches('"').into())
    }
}

/// The first word in lower case, cut to a length that no keyword reaches, and the rest.
fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.chars().take(40).map(|letter| letter.to_ascii_lowercase()).collect(), rest.trim())
}

fn last_digit(word: &str) -> usize {
    word.bytes().last().map_or(0, |digit| usize::from(digit - b'0'))
}

fn begins_command(word: &str) -> bool {
    const WORDS: [&str; 12] = [
        "start",
        "rectstart",
        "restart",
        "begin",
        "turn",
        "board",
        "swap2board",
        "opening",
        "takeback",
        "play",
        "about",
        "end",
    ];
    WORDS.contains(&word) || word.starts_with("yx")
}

fn extended<T>(mut entries: Vec<T>, entry: Result<T, String>) -> Result<Vec<T>, String> {
    if entries.len() == MAX_LIST {
        return Err(format!("the list is longer than {MAX_LIST} points"));
    }
    entries.push(entry.map_err(|cause| format!("stone {}, {cause}", entries.len() + 1))?);
    Ok(entries)
}

/// Copies text up to the first quote that no backslash escapes, and returns what follows that.
fn unquote<'a>(text: &'a str, copy: &mut String) -> Option<&'a str> {
    let mut letters = text.chars();
    loop {
        match letters.next()? {
            '"' => return Some(letters.as_str()),
            '\\' if letters.as_str().starts_with(['"', '\\']) => copy.extend(letters.next()),
            letter => copy.push(letter),
        }
    }
}

fn unknown(text: &str) -> Command {
    Command::Unknown(ParseError::new(text, "a command").to_string())
}

fn start(text: &str, plain: bool) -> Result<Command, ParseError> {
    let square = numbers(text).map(|[side]| [side, side]);
    let size =
        square.or_else(|| numbers(text)).and_then(|[width, height]| Size::new(width, height));
    // On finding "20" in the error, Piskvork offers that size instead.
    let expected = "a board size (each side from 5 to 26, such as 15 or 20)";
    let size = size.ok_or_else(|| ParseError::new(text, expected))?;
    Ok(Command::Start { size, two_sides: plain && square.is_none() })
}

fn info(text: &str) -> Option<Command> {
    let (key, value) = first_word(text);
    match Setting::parse(&key, value) {
        Ok(Some(setting)) => Some(Command::Info(setting)),
        Ok(None) if UNUSED_KEYS.contains(&key.as_str()) => None,
        Ok(None) => Some(Command::BadSetting(format!("unknown INFO key {}", key.escape_debug()))),
        Err(error) => {
            Some(Command::BadSetting(format!("ignored INFO {}: {error}", key.escape_debug())))
        }
    }
}

fn number(text: &str, default: i32) -> Result<i32, String> {
    if text.is_empty() {
        return Ok(default);
    }
    text.parse().map_err(|_| ParseError::new(text, "a whole number").to_string())
}

fn pair(text: &str) -> Result<Pair, String> {
    text.parse().map_err(|error: ParseError| error.to_string())
}

fn stone(text: &str) -> Result<(Pair, Field), String> {
    match numbers(text) {
        Some([first, second, 1]) => Ok((Pair(first, second), Field::Own)),
        Some([first, second, 2]) => Ok((Pair(first, second), Field::Opponent)),
        Some([first, second, 3]) => Ok((Pair(first, second), Field::Dead)),
        _ => Err(ParseError::new(text, "a point and a field of 1, 2 or 3").to_string()),
    }
}

fn forbid(text: &str) -> Result<Bar, ParseError> {
    let (action, rest) = first_word(text);
    match (action.as_str(), numbers(rest)) {
        ("add" | "del", Some([row, column, side @ (0 | 1)])) => Ok(Bar::ForColor {
            point: Pair(row, column),
            color: Color::BOTH[side as usize],
            barred: action == "add",
        }),
        _ => Err(ParseError::new(text, "add or del, a row, a column, and 0 or 1")),
    }
}
