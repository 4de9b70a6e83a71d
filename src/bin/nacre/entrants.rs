//! The engines of a match: `--engine CMD [KEY=VALUE...]`, and the flags that apply to them all.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

use super::args::duration;
use super::{Error, Result};
use nacre::game::ParseError;
use nacre::game::clock::GameClock;
use nacre::lab::arena::Entrant;

/// In megabytes.
pub const DEFAULT_MEMORY: u32 = 128;
const MAX_ENGINES: usize = 64;
const MAX_NAME_CHARS: usize = 100;
/// With the rest of a game's commands, this still fits a pipe's buffer.
const MAX_INFO_BYTES: usize = 16 << 10;
/// For an engine that is given no limit of any kind.
const DEFAULT_CLOCK: Duration = Duration::from_secs(5);
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct EntrantArgs {
    #[command(flatten)]
    engines: Engines,
    /// Each engine's time for a game [default with no other limit: 5s, and 0.5s a move]
    #[arg(long, value_name = "GAME[+INCREMENT]")]
    clock: Option<GameClock>,
    /// The most time for one move
    #[arg(long, value_name = "TIME", value_parser = duration)]
    move_time: Option<Duration>,
    /// The most nodes for one move
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    nodes: Option<u64>,
    /// The memory that each engine is told it may use
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEMORY, value_parser = count::<u32>)]
    memory: u32,
    /// An INFO line for every engine, such as thread_num=1
    #[arg(long, value_name = "KEY=VALUE")]
    info: Vec<String>,
}

/// The words after each `--engine`. Clap's derive would run them all together.
#[derive(Debug)]
struct Engines(Vec<Vec<String>>);

impl EntrantArgs {
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        if !(2..=MAX_ENGINES).contains(&self.engines.0.len()) {
            let rule = format!("a match takes from 2 to {MAX_ENGINES} engines");
            return Err(Error::input(rule + ", each after an --engine of its own"));
        }
        let (move_time, nodes, memory) = (self.move_time, self.nodes, self.memory);
        let mut common = Entrant { move_time, nodes, memory, ..Entrant::default() };
        common.clock = self.clock;
        for line in &self.info {
            let added = split(line).and_then(|(key, value)| add_info(&mut common, key, value));
            added.map_err(|cause| Error::input(format_args!("--info: {cause}")))?;
        }
        let mut entrants = Vec::new();
        for (number, words) in (1..).zip(&self.engines.0) {
            let at_engine = |cause| Error::input(format_args!("engine {number}: {cause}"));
            entrants.push(entrant(common.clone(), words).map_err(at_engine)?);
        }
        name_the_rest(&mut entrants)?;
        Ok(entrants)
    }
}

fn entrant(mut entrant: Entrant, words: &[String]) -> Result<Entrant, ParseError> {
    (entrant.program, entrant.arguments) = command(&words[0])?;
    for word in &words[1..] {
        let (key, value) = split(word)?;
        match key {
            "name" => entrant.name = name(value)?,
            "clock" => entrant.clock = Some(value.parse()?),
            "move-time" => entrant.move_time = Some(duration(value)?),
            "nodes" => entrant.nodes = Some(count(value)?),
            "memory" => entrant.memory = count(value)?,
            "pause" => entrant.pause = Some(duration(value)?),
            "opening" => {
                let known = [("own", false), ("random", true)].into_iter().find(|it| it.0 == value);
                let unknown = || ParseError::new(value, "a way to open (own or random)");
                entrant.opens_at_random = known.ok_or_else(unknown)?.1;
            }
            _ => {
                let known =
                    "a setting (name, clock, move-time, nodes, memory, pause, opening or info.KEY)";
                let key = key.strip_prefix("info.").ok_or_else(|| ParseError::new(key, known))?;
                add_info(&mut entrant, key, value)?;
            }
        }
    }
    if entrant.clock.is_none() && entrant.move_time.is_none() && entrant.nodes.is_none() {
        entrant.clock = Some(GameClock { game: DEFAULT_CLOCK, increment: Duration::ZERO });
        entrant.move_time = Some(DEFAULT_MOVE_TIME);
    }
    Ok(entrant)
}

/// A file's name as it stands, or else a program and its arguments, quoted as in a shell.
fn command(text: &str) -> Result<(String, Vec<String>), ParseError> {
    if Path::new(text).is_file() {
        // The system looks for a bare name on the PATH only.
        let is_bare = Path::new(text).parent() == Some(Path::new(""));
        return Ok((if is_bare { format!("./{text}") } else { text.to_owned() }, Vec::new()));
    }
    // On Windows a backslash parts folders, and escapes nothing.
    let words = shlex::split(&if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() });
    let mut words = words.unwrap_or_default().into_iter();
    let program = words.next().ok_or_else(|| ParseError::new(text, "a command"))?;
    Ok((program, words.collect()))
}

fn split(setting: &str) -> Result<(&str, &str), ParseError> {
    let expected = "KEY=VALUE (a command with arguments goes in quotes)";
    let (key, value) = setting.split_once('=').ok_or_else(|| ParseError::new(setting, expected))?;
    Ok((key.trim(), value.trim()))
}

fn name(text: &str) -> Result<String, ParseError> {
    let fits = (1..=MAX_NAME_CHARS).contains(&text.chars().count());
    let name = (fits && !text.contains(char::is_control)).then(|| text.to_owned());
    name.ok_or_else(|| ParseError::new(text, "a name of 1 to 100 printable characters"))
}

fn count<T: FromStr + Default + PartialEq>(text: &str) -> Result<T, ParseError> {
    let number = text.trim().parse().ok().filter(|number| *number != T::default());
    number.ok_or_else(|| ParseError::new(text, "a whole number above zero"))
}

fn add_info(entrant: &mut Entrant, key: &str, value: &str) -> Result<(), ParseError> {
    if key.is_empty() || key.contains(|letter: char| letter.is_whitespace() || letter.is_control())
    {
        return Err(ParseError::new(key, "an INFO key, which is one word"));
    } else if value.is_empty() || value.contains(char::is_control) {
        return Err(ParseError::new(value, "an INFO value, which is one line of text"));
    }
    entrant.info.insert(key.to_owned(), value.to_owned());
    let bytes = entrant.info.iter().map(|(key, value)| "INFO  \n".len() + key.len() + value.len());
    if bytes.sum::<usize>() > MAX_INFO_BYTES {
        return Err(ParseError::new(value, "within the 16 KB that INFO lines may take in all"));
    }
    Ok(())
}

/// An engine without a name is called after its file: `nacre`, then `nacre-2`.
fn name_the_rest(entrants: &mut [Entrant]) -> Result {
    for at in 0..entrants.len() {
        let uses = |name: &str| entrants.iter().filter(|entrant| entrant.name == name).count();
        let Entrant { name: given, program, .. } = &entrants[at];
        if given.is_empty() {
            let file = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
            let stem = file.trim_start_matches("pbrain-").trim_end_matches(".exe");
            let stem = name(stem).unwrap_or_else(|_| "engine".to_owned());
            let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}-{n}")));
            entrants[at].name = names.find(|name| uses(name) == 0).expect("numbers never run out");
        } else if uses(given) > 1 {
            return Err(Error::input(format_args!("two engines are named {given:?}")));
        }
    }
    Ok(())
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let help = "A Piskvork engine, then any settings of its own: name, clock, move-time, \
                    nodes, memory, pause, opening (own or random), info.KEY. Give two or more";
        let engine = Arg::new("engine").long("engine").value_names(["CMD", "KEY=VALUE"]).help(help);
        command.arg(engine.num_args(1..).action(ArgAction::Append).required(true))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(uses.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
