//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use encoding_rs::Encoding;

use super::{Error, Result};
use nacre::formats::{Format, charset, move_list};
pub use nacre::game::clock::duration;
use nacre::game::{ParseError, Point, Rule, Size};
use nacre::store::save;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct GameArgs {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// The board: N or WxH, each side from 5 to 26
    #[arg(long, default_value = "15")]
    pub size: Size,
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
    fn shards_are_numbered_from_one() {
        assert_eq!("3/3".parse(), Ok(Shard { number: 3, count: 3 }));
        for text in ["0/3", "4/3", "1/0", "1", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
