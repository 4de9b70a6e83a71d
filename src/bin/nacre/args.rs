//! Arguments that several commands share.

use std::path::Path;
use std::str::FromStr;

use encoding_rs::Encoding;

use super::{Error, Result, defaults};
use nacre::formats::{charset, move_list};
pub use nacre::game::clock::duration;
use nacre::game::{ParseError, Point, Rule, Size};
use nacre::store::save::{self, Kind, Output, Replace};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct GameArgs {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code
    #[arg(long, default_value_t = defaults::rule().unwrap_or_default())]
    pub rule: Rule,
    /// The board: N or WxH, each side from 5 to 26
    #[arg(long, default_value_t = defaults::size().unwrap_or_default())]
    pub size: Size,
}

/// Reads the name of a character set.
pub fn encoding(name: &str) -> Result<&'static Encoding, ParseError> {
    charset::named(name.as_bytes())
        .ok_or_else(|| ParseError::new(name, "a character set (such as gbk or windows-1251)"))
}

/// `--force`, which every command that writes a file takes.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Force {
    /// Let an output replace a game, a library or any other file, but never a book or an archive
    #[arg(long, help_heading = None)]
    force: bool,
}

impl Force {
    pub fn replace(self) -> Replace {
        if self.force { Replace::Forced } else { Replace::SameKind }
    }

    /// Checks an output. Call it before the work starts.
    pub fn output(self, path: &Path, kind: Kind, inputs: &[&Path]) -> Result<Output> {
        Ok(Output::new(path, kind, self.replace(), inputs)?)
    }

    /// Checks the outputs of optional flags, no two of which may name the same file.
    pub fn outputs<const N: usize>(
        self,
        flags: [(&str, Option<&Path>, Kind); N],
        inputs: &[&Path],
    ) -> Result<[Option<Output>; N]> {
        let mut outputs = [const { None }; N];
        for (place, &(flag, path, kind)) in flags.iter().enumerate() {
            let Some(path) = path else { continue };
            let is_same =
                |it: &&(_, Option<_>, _)| it.1.is_some_and(|it| save::is_same_file(it, path));
            if let Some((other, ..)) = flags[place + 1..].iter().find(is_same) {
                return Err(Error::in_file(path, format!("{flag} and {other} name the same file")));
            }
            outputs[place] = Some(self.output(path, kind, inputs)?);
        }
        Ok(outputs)
    }
}

/// Writes those of two texts that have an output. It tries both, even if one fails.
pub fn write_both(files: [(&Option<Output>, &dyn Fn() -> String); 2]) -> Result {
    let [one, other] = files
        .map(|(output, text)| output.as_ref().map_or(Ok(()), |it| it.write(text().as_bytes())));
    Ok(one.and(other)?)
}

/// The value of `--label`.
#[derive(Clone, Debug)]
pub struct Label {
    pub point: Point,
    pub text: String,
}

impl FromStr for Label {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        let refusal = || ParseError::new(label, "a label (POINT=TEXT, such as h8=A)");
        let (point, text) = label.split_once('=').ok_or_else(refusal)?;
        Ok(Self { point: point.parse()?, text: text.trim().to_owned() })
    }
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
