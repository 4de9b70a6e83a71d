//! Game files in and out. They travel as bytes, so no message names a file on the disk.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::{Answer, Options, json};
use super::game::{Game, Header};
use super::line::Start;
use crate::formats::{self, Format, FormatError, ReadOptions, Target, move_list};
use crate::game::{CanonicalOpening, NodeId, Record, Rule};

/// The most games of one file that are listed to choose from.
const MAX_LISTED: usize = 10_000;

#[derive(Deserialize)]
pub struct Read {
    base64: String,
    /// Only its extension counts.
    name: String,
    /// Takes this game alone, counted from 1.
    game: Option<usize>,
    /// Overrides the file's rule.
    rule: Option<String>,
    /// The board on which the text was pasted. Its rule and size hold for bare moves.
    pasted_on: Option<Start>,
}

#[derive(Serialize)]
struct Contents {
    count: usize,
    /// The game, if there is only one to take.
    game: Option<Game>,
    /// Otherwise the choice.
    list: Vec<Value>,
    warnings: Vec<String>,
}

impl Read {
    pub fn answer(&self, given: &Options) -> Answer {
        let mut bytes = STANDARD.decode(&self.base64).map_err(|_| "the file is not in base64")?;
        let rule = self.rule.as_deref().map(str::parse).transpose()?;
        let mut options = ReadOptions { game: self.game, rule, ..ReadOptions::default() };
        (options.default_rule, options.default_size) = (given.default_rule, given.default_size);
        if let Some(start) = &self.pasted_on
            && Format::detect(&bytes).is_none_or(|format| format == Format::Moves)
        {
            let record = start.record()?;
            (options.default_rule, options.size) = (Some(record.rule), Some(record.size));
            let text = String::from_utf8_lossy(&bytes).into_owned();
            // Under another rule, a code such as `D4` is a point.
            let is_points = record.rule != Rule::Renju && move_list::parse(&text).is_ok();
            if !is_points && let Some(moves) = CanonicalOpening::expand(&text, record.size)? {
                (bytes, options.default_rule) = (moves.into(), Some(Rule::Renju));
            }
        }
        let file = formats::read(&bytes[..], Path::new(&self.name), &options)?;
        let (game, list) = match &file.games[..] {
            [only] => (Some(Game::of(only.as_ref().map_err(Clone::clone)?)?), Vec::new()),
            games => (None, games.iter().take(MAX_LISTED).map(entry).collect()),
        };
        json(&Contents { count: file.count, game, list, warnings: without_flags(&file.warnings) })
    }
}

fn entry(game: &Result<Record, FormatError>) -> Value {
    match game {
        Ok(record) => json!({
            "header": Header::of(record),
            "moves": record.main_line().count(),
            "date": record.notes(NodeId::ROOT).get("DT"),
        }),
        Err(cause) => json!({ "error": cause.to_string() }),
    }
}

/// The page has no flags to give.
fn without_flags(warnings: &[String]) -> Vec<String> {
    let plain = |text: &String| text.split(" (see --").next().unwrap_or_default().to_owned();
    warnings.iter().map(plain).collect()
}

#[derive(Deserialize)]
pub struct Write {
    game: Game,
    format: String,
}

impl Write {
    pub fn answer(&self) -> Answer {
        let export = Target::new(self.format.parse()?).write(&[self.game.record()?])?;
        let warnings = without_flags(&export.warnings);
        json(&json!({ "base64": STANDARD.encode(export.bytes), "warnings": warnings }))
    }
}
