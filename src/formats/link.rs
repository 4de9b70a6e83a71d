//! Links that hold their moves. No link is ever fetched.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::codec::{Codec, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::facts::RuleName;
use super::{charset, move_list, tagged};
use crate::game::{ByColor, Move, ParseError, Record, Rule, SetUp, Size};

pub static CODEC: Codec = Codec::new(&["link"], Reader::Text(detect, read));

fn detect(text: &str) -> bool {
    links(text).next().is_some()
}

/// The links in a text, without their schemes.
fn links(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| letter.is_whitespace() || "<>\"'()".contains(letter));
    words.filter_map(|word| {
        let word = word.trim_end_matches(['.', ',', ';']);
        // Browsers hide the scheme.
        let is_bare = word.split_once('/').is_some_and(|(host, rest)| {
            host.trim_matches('.').contains('.') && rest.contains(['?', '#'])
        });
        word.split_once("://").map(|(_, link)| link).or(is_bare.then_some(word))
    })
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    for link in links(text).map(Link::new) {
        // PlayOK also puts a whole record into a link.
        match link.get("g").and_then(|game| game.strip_prefix("gm.")).map(decode_record) {
            Some(Ok(record)) => tagged::read(&record, games)?,
            Some(Err(fault)) => games.add(Err(fault), None)?,
            None => {
                let game = link.game(games);
                let rule = game.as_ref().ok().and_then(|game| game.1);
                games.add(game.map(|game| game.0), rule)?;
            }
        }
    }
    Ok(())
}

struct Link {
    host: String,
    parameters: Vec<(String, String)>,
    fragment: String,
}

impl Link {
    fn new(link: &str) -> Self {
        let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        // A link that was copied from a page's source.
        let link = link.replace("&amp;", "&");
        let (rest, fragment) = link.split_once('#').unwrap_or((&link, ""));
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (fragment, late_query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let pairs =
            query.split('&').chain(late_query.split('&')).filter_map(|it| it.split_once('='));
        Self {
            host: place.split('/').next().unwrap_or_default().to_lowercase(),
            parameters: pairs.map(|(name, value)| (name.to_lowercase(), decode(value))).collect(),
            fragment: decode(fragment),
        }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn game(&self, games: &Collector) -> Result<(Record, Option<Rule>), FormatError> {
        let size = games.size(self.get("size").map_or(Ok(Size::default()), str::parse));
        let size = size.map_err(FormatError::new)?;
        let playok = match self.get("g").and_then(|game| game.split_once(['+', ' '])) {
            Some((kind, _)) if !kind.eq_ignore_ascii_case("gm") => {
                let cause = format!("the link's game is \"{kind:.10}\", and gomoku is \"gm\"");
                return Err(FormatError::new(cause));
            }
            game => game.map(|(_, moves)| moves),
        };
        let gomocalc = self.host.contains("gomocalc").then(|| self.fragment.trim_matches('/'));
        let hex = self.get("mvs").or(self.get("mv")).filter(|_| self.host.contains("renjuportal"));
        // Nacre's board always gives its moves, even if there are none.
        let own = self.get("moves");
        let moves = match (hex, playok.or(self.get("init_steps")).or(own).or(gomocalc)) {
            (Some(digits), _) => digits.as_bytes().chunks(2).map(|it| hex_move(it, size)).collect(),
            (None, list) => move_list::parse_on(&list.unwrap_or_default().replace('+', " "), size),
        }?;
        if moves.is_empty() && own.is_none() {
            let cause = "the link holds no moves that Nacre knows, and is not fetched";
            return Err(FormatError::new(format!("{cause}: download the game, and give its file")));
        }
        let mut rule = hex.map(|_| Rule::Renju);
        if let Some(name) = self.get("rule") {
            match RuleName::parse(name) {
                Some(named) => rule = named.rule,
                None => games.unknown_rule(format_args!("rule={name:.40}"))?,
            }
        }
        let mut record = Record::from_moves(Rule::default(), size, moves);
        if own.is_some() {
            record.set_up = self.set_up().map_err(FormatError::new)?;
        }
        Ok((record, rule))
    }

    fn set_up(&self) -> Result<SetUp, ParseError> {
        let [black, white] = ["black", "white"].map(|name| {
            move_list::parse_points(&self.get(name).unwrap_or_default().replace('+', " "))
        });
        let mut set_up = SetUp::by_count(ByColor([black?, white?]));
        // In the order that every other reader gives.
        set_up.stones.0.iter_mut().for_each(|stones| stones.sort_unstable());
        set_up.to_move = self.get("to_move").map_or(Ok(set_up.to_move), str::parse)?;
        Ok(set_up)
    }
}

/// RenjuPortal's x, then y from the top, both from 0.
fn hex_move(digits: &[u8], size: Size) -> Result<Move, FormatError> {
    let line = |at: usize| Some(char::from(*digits.get(at)?).to_digit(16)? as i32);
    let expected = "a move (two hex digits, such as 77)";
    let fault = || FormatError::new(ParseError::new(&String::from_utf8_lossy(digits), expected));
    line(0).zip(line(1)).map(|(x, y)| size.point_from_top(x, y).into()).ok_or_else(fault)
}

fn decode_record(base64: &str) -> Result<String, FormatError> {
    let digits = base64.trim_end_matches('=').replace('-', "+").replace('_', "/");
    let bytes = STANDARD_NO_PAD.decode(digits);
    let bytes = bytes.map_err(|_| FormatError::new("the record in the link is damaged"))?;
    Ok(charset::decode(&bytes, None, None)?.0)
}
