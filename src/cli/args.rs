//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use encoding_rs::Encoding;

use super::{Error, Result};
use crate::formats::{Format, charset, move_list, save};
use crate::game::clock::GameClock;
use crate::rules::{ParseError, Point, Rule, Size};

/// Longer than any job, and short enough that no sum of times can overflow.
const MAX_DURATION: Duration = Duration::from_secs(10_000 * 3600);

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct GameArgs {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// The board: N or WxH, each side from 5 to 26
    #[arg(long, default_value = "15")]
    pub size: Size,
}

/// Reads `0.5`, `500ms`, `10s`, `2m` or `1h`.
pub fn duration(text: &str) -> Result<Duration, ParseError> {
    let word = text.trim().to_ascii_lowercase();
    let number = word.trim_end_matches(char::is_alphabetic);
    let parse = || {
        let unit = match &word[number.len()..] {
            "ms" => 0.001,
            "" | "s" | "sec" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok()
    };
    match parse() {
        Some(time) if time <= MAX_DURATION => Ok(time),
        Some(_) => Err(ParseError::new(text, "a duration of 10000 hours or less")),
        None => Err(ParseError::new(text, "a duration (such as 0.5, 500ms, 10s or 2m)")),
    }
}

/// Reads the name of a character set.
pub fn encoding(name: &str) -> Result<&'static Encoding, ParseError> {
    charset::named(name.as_bytes())
        .ok_or_else(|| ParseError::new(name, "a character set (such as gbk or windows-1251)"))
}

/// Refuses a command's two output files if either cannot be written, or if they are one.
pub fn check_outputs(outputs: [(&str, Option<&Path>); 2], inputs: &[&Path]) -> Result {
    for path in outputs.iter().filter_map(|output| output.1) {
        save::check(path, inputs).map_err(|cause| Error::in_file(path, cause))?;
    }
    let [(flag, Some(one)), (other_flag, Some(other))] = outputs else { return Ok(()) };
    // Neither need exist yet.
    let place = |path: &Path| -> Option<PathBuf> {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    if save::is_same_file(one, other) || place(one).is_some_and(|it| Some(it) == place(other)) {
        return Err(Error::in_file(one, format!("{flag} and {other_flag} name the same file")));
    }
    Ok(())
}

/// Refuses to put a page or a picture where a game is, or seems meant: `--html *.psq` names one.
pub fn check_drawing(flag: &str, path: Option<&Path>) -> Result {
    let Some(path) = path else { return Ok(()) };
    let cause = if Format::of_extension(path).is_some() {
        "it is named like a game file"
    } else if path.is_file() && Format::is_game_file(path).is_ok_and(|is_game| is_game) {
        "it holds a game"
    } else {
        return Ok(());
    };
    Err(Error::in_file(path, format!("{cause}, and {flag} takes the file to write")))
}

/// The value of a flag that takes POINTS.
#[derive(Clone, Debug)]
pub struct Points(pub Vec<Point>);

impl Points {
    /// The points of every use of a flag.
    pub fn joined(uses: &[Self]) -> Vec<Point> {
        uses.iter().flat_map(|points| &points.0).copied().collect()
    }
}

impl FromStr for Points {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        move_list::parse_points(text).map(Self)
    }
}

/// `--clock GAME[+INCREMENT]`.
impl FromStr for GameClock {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (game, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (duration(game), duration(increment)) {
            (Ok(game), Ok(increment)) if !game.is_zero() => Ok(Self { game, increment }),
            _ => Err(ParseError::new(text, "a clock (such as 10s, or 2m+1s with an increment)")),
        }
    }
}

/// `--shard K/N`: one of N parts of a job that need no coordination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// K, from 1.
    pub number: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        parse().ok_or_else(|| ParseError::new(text, "a shard (K/N, with K from 1 to N)"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_a_unit_or_are_seconds() {
        for (text, millis) in
            [("0.5", 500), ("500ms", 500), ("10 S", 10_000), ("2m", 120_000), ("0", 0)]
        {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "s", "-1", "nan", "inf", "1e30", "10001h", "5 days", "1,5", "1é"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_may_have_an_increment() {
        let game = Duration::from_secs(120);
        assert_eq!("2m".parse(), Ok(GameClock { game, increment: Duration::ZERO }));
        assert_eq!(
            "120+0.1".parse(),
            Ok(GameClock { game, increment: Duration::from_millis(100) })
        );
        for text in ["0", "+1", "1+", "1+2+3"] {
            assert!(text.parse::<GameClock>().is_err(), "{text}");
        }
    }

    #[test]
    fn shards_are_numbered_from_one() {
        assert_eq!("3/3".parse(), Ok(Shard { number: 3, count: 3 }));
        for text in ["0/3", "4/3", "1/0", "1", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
