//! The tags of a tagged record, such as `[Size "19x19"]`. One that changes the game is obeyed or
//! refused, and the others are kept.

use crate::formats::collector::Collector;
use crate::formats::error::FormatError;
use crate::formats::facts::{self, RuleName};
use crate::game::sister::{AnyRule, Game};
use crate::game::{Point, Record, Rule, Size};

/// PlayOK's number for gomoku, in `GameType`.
const PLAYOK_GOMOKU: &str = "61";
const RULE_TAGS: [&str; 6] = ["variant", "rule", "rules", "ruleset", "ruletype", "openingrule"];
const SIZE_TAGS: [&str; 2] = ["size", "boardsize"];
/// These may name the rule or the size, or something harmless such as a table's number.
const VAGUE_TAGS: [&str; 5] = ["type", "variation", "mode", "board", "boardtype"];
const ONCE_A_GAME: [&str; 7] = ["event", "game", "site", "black", "white", "player1name", "result"];
/// A tag whose name holds one of these changes the game in a way that is not known.
const REFUSED: [&str; 16] = [
    "fen",
    "setup",
    "position",
    "coord",
    "origin",
    "notation",
    "first",
    "starting",
    "handicap",
    "swapped",
    "color",
    "colour",
    "width",
    "height",
    "winlength",
    "capture",
];
/// A tag whose name holds one of these changes nothing.
const HARMLESS: [&str; 14] = [
    "time",
    "rated",
    "section",
    "type",
    "termination",
    "annotator",
    "plycount",
    "opening",
    "link",
    "utc",
    "title",
    "gameid",
    "variation",
    "diff",
];
const FACTS: [(&str, &[&str]); 5] = [
    ("EV", &["event"]),
    ("PC", &["site"]),
    ("RO", &["round"]),
    ("BR", &["blackelo", "blackrating", "player1rating"]),
    ("WR", &["whiteelo", "whiterating", "player2rating"]),
];

/// Takes a tag off the front of a line: its name, its value, and the rest.
pub fn split(line: &str) -> Option<(&str, &str, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let inner = line.trim_start_matches([' ', '\t', '\u{a0}', '\u{feff}']).strip_prefix('[')?;
    let (name, rest) = inner.split_once(QUOTES)?;
    let is_name = name.starts_with(char::is_alphabetic) && !name.contains([']', '[']);
    let (end, closing) = rest.match_indices(QUOTES).find_map(|(at, quote)| {
        Some((at, rest[at + quote.len()..].trim_start().strip_prefix(']')?))
    })?;
    is_name.then_some((name.trim(), &rest[..end], closing))
}

struct Tag {
    /// The name in lower case, without spaces.
    key: String,
    name: String,
    value: String,
}

impl std::fmt::Display for Tag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "[{:.40} \"{:.40}\"]",
            self.name.escape_debug().to_string(),
            self.value.escape_debug().to_string()
        )
    }
}

/// How a record writes its points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coordinates {
    Usual,
    /// pente.org's columns, as on a Go board.
    WithoutI,
    /// Gomoku.Net's rows.
    FromTop,
}

impl Coordinates {
    pub fn point(self, written: Point, size: Size) -> Result<Point, FormatError> {
        const I: i32 = 8;
        Ok(match (self, written.column()) {
            (Self::WithoutI, I) => {
                return Err(FormatError::new(format!("{written}: pente.org has no column I")));
            }
            (Self::WithoutI, I..) => written.step((-1, 0), 1),
            (Self::FromTop, x) if size.contains(written) => size.point_from_top(x, written.row()),
            _ => written,
        })
    }
}

/// The tags that have not been dealt with yet.
#[derive(Default)]
pub struct Tags {
    tags: Vec<Tag>,
    is_pente_org: bool,
}

impl Tags {
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// Whether a tag that each game has once is here already.
    pub fn is_repeated(&self, name: &str) -> bool {
        let key = key(name);
        ONCE_A_GAME.contains(&&*key) && self.tags.iter().any(|tag| tag.key == key)
    }

    pub fn add(&mut self, name: &str, value: &str) {
        let key = key(name);
        let value = value.trim().replace("\\\"", "\"");
        self.is_pente_org |=
            (key == "site" && value.to_lowercase().contains("pente.org")) || key == "player1name";
        self.tags.push(Tag { key, name: name.to_owned(), value });
    }

    /// Removes the tags with any of those keys, and returns those that have a value.
    fn take(&mut self, keys: &[&str]) -> Vec<Tag> {
        let taken = self.tags.extract_if(.., |tag| keys.contains(&&*tag.key));
        taken.filter(|tag| !tag.value.trim_matches(['?', '-', '*', '.']).is_empty()).collect()
    }

    fn take_value(&mut self, keys: &[&str]) -> String {
        self.take(keys).pop().map(|tag| tag.value).unwrap_or_default()
    }

    /// Obeys the tags that change the game, and gives the record its size and opening rule.
    pub fn read_game(
        &mut self,
        record: &mut Record,
        games: &Collector,
    ) -> Result<(Option<AnyRule>, Coordinates), FormatError> {
        let has = |key| self.tags.iter().any(|tag| tag.key == key);
        let coordinates = match () {
            () if self.is_pente_org => Coordinates::WithoutI,
            () if has("game") && has("size") && has("variant") && !has("site") => {
                Coordinates::FromTop
            }
            () => Coordinates::Usual,
        };
        let (mut rule, mut size) = (None, None);
        for tag in self.take(&["game", "gametype"]) {
            let (kind, details) = tag.value.split_once([',', ';']).unwrap_or((&tag.value, ""));
            if kind.trim().parse::<u32>().is_err() {
                rule = self.named_game(&tag)?.or(rule);
            } else if tag.key == "gametype" {
                if kind.trim() != PLAYOK_GOMOKU {
                    games.unknown_rule(&tag)?;
                }
                size = text_size(details, &tag);
            }
        }
        for tag in self.tags.iter().filter(|tag| VAGUE_TAGS.contains(&&*tag.key)) {
            let value = tag.value.to_lowercase();
            if value.starts_with(|it: char| it.is_ascii_digit()) {
                size = value.contains('x').then(|| text_size(&value, tag)).flatten().or(size);
            } else if ["renju", "freestyle", "caro"].iter().any(|name| value.contains(name)) {
                rule = self.named_game(tag)?.or(rule);
            }
        }
        for tag in self.take(&RULE_TAGS) {
            let Some(named) = RuleName::parse(&tag.value) else {
                games.unknown_rule(&tag)?;
                continue;
            };
            rule = named.rule.map(AnyRule::Main).or(rule);
            named.note_procedure(record);
        }
        for tag in self.take(&SIZE_TAGS) {
            size = text_size(&tag.value, &tag);
        }
        let is_wide = self.is_pente_org || rule == Some(AnyRule::Sister(Game::Connect6));
        let usual = Size::new(19, 19).filter(|_| is_wide).unwrap_or_default();
        record.size = games.size(size.unwrap_or(Ok(usual)))?;
        let is_refused = |tag: &&Tag| {
            let is_off = ["0", "no", "n", "false"].contains(&&*tag.value.to_lowercase());
            REFUSED.iter().any(|part| tag.key.contains(part))
                && !is_off
                && !facts::is_unknown(&tag.value)
        };
        match self.tags.iter().find(is_refused) {
            Some(tag) => Err(FormatError::new(format!(
                "{tag} changes the game in a way that Nacre does not know"
            ))),
            None => Ok((rule, coordinates)),
        }
    }

    fn named_game(&self, tag: &Tag) -> Result<Option<AnyRule>, FormatError> {
        let name = tag.value.to_lowercase().replace("speed", "").replace("turn-based", "");
        let cause = match RuleName::parse(&name) {
            _ if name.replace([' ', '-'], "") == "connect6" => {
                return Ok(Some(AnyRule::Sister(Game::Connect6)));
            }
            _ if name.contains("pente") => "Pente has captures, which Nacre lacks",
            None => "it is no game that Nacre knows",
            Some(RuleName { rule: Some(Rule::Renju), .. }) if self.is_pente_org => {
                "how pente.org writes renju's points is not known"
            }
            Some(named) => {
                let usual = self.is_pente_org.then_some(Rule::Standard);
                return Ok(named.rule.or(usual).map(AnyRule::Main));
            }
        };
        Err(FormatError::new(format!("{tag}: {cause}")))
    }

    /// Gives the record the names, the result and the rest. The first player counts as Black.
    pub fn read_facts(&mut self, record: &mut Record, games: &mut Collector) {
        // pente.org calls the first player white.
        let colors = if self.is_pente_org { ["white", "black"] } else { ["black", "white"] };
        for (seat, color) in colors.into_iter().enumerate() {
            let (long, short) = (format!("player{}name", seat + 1), format!("player{}", seat + 1));
            record.players.0[seat] = self.take_value(&[color, &long, &short]);
        }
        facts::set_result(record, &self.take_value(&["result"]));
        let date = self.take_value(&["date"]);
        match date.split('/').collect::<Vec<_>>()[..] {
            [month, day, year] if self.is_pente_org && year.len() == 4 => {
                facts::set_date(record, &format!("{year}-{month}-{day}"));
            }
            _ => facts::set_date(record, &date),
        }
        for (property, keys) in FACTS {
            facts::set(record, property, &self.take_value(keys));
        }
        for tag in self.tags.drain(..) {
            if !HARMLESS.iter().chain(&REFUSED).any(|part| tag.key.contains(part)) {
                games.warn(format_args!("the tag {tag} is not known, and is only kept as text"));
            }
            facts::remark(record, &tag.name, &tag.value);
        }
    }
}

fn key(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// The size that a tag gives, if it gives one.
fn text_size(words: &str, tag: &Tag) -> Option<Result<Size, FormatError>> {
    let size = words.split([',', ';']).next().filter(|size| !size.trim().is_empty())?;
    Some(size.parse().map_err(|cause| FormatError::new(format!("{tag}: {cause}"))))
}
