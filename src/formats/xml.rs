//! The XML databases of RenjuNet and RenjuOffline.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::codec::{self, Codec};
use super::collector::Collector;
use super::error::FormatError;
use super::facts::{self, RuleName};
use super::limits::{MAX_LINE_BYTES, MAX_NESTING, MAX_VALUES};
use super::source::Source;
use super::{move_list, sgf, text};
use crate::game::{ByColor, Color, GameResult, NodeId, Record, Rule, Size};

pub static CODEC: Codec = Codec {
    is_library: true,
    long: Some(codec::Long::Stream(read)),
    ..Codec::new(
        &["rif", "xml"],
        codec::Reader::Text(detect, |text, games| read(&mut text.as_bytes(), games)),
    )
};

/// An element's attributes, with the text of its children as further ones. Names are in lower case.
#[derive(Default)]
struct Fields(HashMap<String, String>);

/// The rules, players and tournaments that games refer to, by kind and id.
type Lists = HashMap<(&'static str, String), Fields>;

/// XML and SGF may quote each other, so the one that begins first counts.
fn detect(text: &str) -> bool {
    let above_sgf = &text[..sgf::game_start(text).unwrap_or(text.len())];
    has_element(above_sgf, "database") || has_element(above_sgf, "game")
}

fn has_element(text: &str, name: &str) -> bool {
    text.split('<').skip(1).any(|tag| {
        tag.split_at_checked(name.len()).is_some_and(|(own, rest)| {
            own.eq_ignore_ascii_case(name) && rest.starts_with(['>', ' ', '\t', '\n'])
        })
    })
}

fn read(text: &mut dyn Source, games: &mut Collector) -> Result<(), FormatError> {
    let is_renjunet =
        has_element(&String::from_utf8_lossy(&text.head(MAX_LINE_BYTES)?), "database");
    // RenjuNet's lists may stand before the games or after them.
    let mut lists = Lists::new();
    for_each(text, &["rule", "player", "tournament"], |kind, fields| {
        lists.insert((kind, fields.get("id").to_owned()), fields);
        Ok(())
    })?;
    let size = games.size_or(Size::default());
    for_each(text, &["game"], |_, game| {
        let has = |name| game.0.contains_key(name);
        let record = if has("board") && has("black") {
            renjuoffline(&game, size, games)
        } else if has("bresult") || (is_renjunet && has("move")) {
            renjunet(&game, size, &lists, games)
        } else {
            Err(FormatError::new("its <game> is not a game of RenjuNet or RenjuOffline"))
        };
        let rule = record.as_ref().ok().map(|record| record.rule);
        games.add(record, rule)
    })
}

fn renjunet(
    game: &Fields,
    size: Size,
    lists: &Lists,
    games: &mut Collector,
) -> Result<Record, FormatError> {
    let rule_name = game.linked("rule", "rule", "name", lists);
    let rule = match game.linked("rule", "rule", "category", lists) {
        "1" => Rule::Renju,
        "2" => Rule::Standard,
        "" => rule_by_name(rule_name),
        other => {
            games.unknown_rule(format_args!("\"{rule_name:.40}\", of category {other:.10},"))?;
            Rule::Renju
        }
    };
    let mut record = record(game.get("move"), rule, rule_name, size)?;
    record.players = ByColor(["black", "white"].map(|side| {
        let names = ["name", "surname"].map(|part| game.linked(side, "player", part, lists));
        names.join(" ").trim().to_owned()
    }));
    let points = game.get("bresult");
    match points.replace(',', ".").parse() {
        Ok(1.0) => record.result = Some(GameResult::Win(Color::Black)),
        Ok(0.0) => record.result = Some(GameResult::Win(Color::White)),
        Ok(0.5) => record.result = Some(GameResult::Draw),
        _ => facts::set_result(&mut record, points),
    }
    record.notes_mut(NodeId::ROOT).add_comment(game.get("info"));
    let tournament = |field| game.linked("tournament", "tournament", field, lists);
    facts::set(&mut record, "EV", tournament("name"));
    let start = Some(tournament("start")).filter(|start| facts::split_date(start).is_some());
    facts::set_date(&mut record, start.unwrap_or(tournament("year")));
    facts::set(&mut record, "RO", game.get("round"));
    facts::remark(&mut record, "Id", game.get("id"));
    // A dash says that nobody swapped.
    if !game.get("swap").is_empty() {
        record.notes_mut(NodeId::ROOT).add("SW", game.get("swap"));
    }
    add_offers(&mut record, game.get("alt"), games);
    Ok(record)
}

fn renjuoffline(game: &Fields, size: Size, games: &mut Collector) -> Result<Record, FormatError> {
    let rule_name = game.get("rule");
    if ["pente", "connect", "caro"].iter().any(|it| rule_name.to_lowercase().contains(it)) {
        games.unknown_rule(format_args!("\"{rule_name:.40}\""))?;
    }
    let stated = Some(game.get("size")).filter(|it| !it.is_empty()).map_or(Ok(size), str::parse);
    let size = games.size(stated).map_err(FormatError::new)?;
    let mut record = record(game.get("board"), rule_by_name(rule_name), rule_name, size)?;
    record.players = ByColor(["black", "white"].map(|side| game.get(side).to_owned()));
    facts::set_result(&mut record, game.get("winner"));
    if let Some(GameResult::Win(winner)) = record.result {
        record.result = Some(facts::won_by(winner, game.get("winby")));
    } else if game.get("winby").eq_ignore_ascii_case("draw") {
        record.result = Some(GameResult::Draw);
    }
    let seconds = game.get("creation_time").parse().ok().filter(|&seconds| seconds > 0);
    if let Some(time) = seconds.and_then(|it| time::UtcDateTime::from_unix_timestamp(it).ok()) {
        let (day, (hour, minute, second)) = (time.date(), time.as_hms());
        facts::set_date(&mut record, &format!("{day} {hour:02}:{minute:02}:{second:02} UTC"));
    }
    facts::remark(&mut record, "Id", game.get("id"));
    add_offers(&mut record, game.get("alt5"), games);
    Ok(record)
}

/// Both sites also keep gomoku games, which play for exactly five.
fn rule_by_name(name: &str) -> Rule {
    if name.to_lowercase().contains("gomoku") { Rule::Standard } else { Rule::Renju }
}

fn record(moves: &str, rule: Rule, rule_name: &str, size: Size) -> Result<Record, FormatError> {
    if moves.trim_end_matches(['-', ' ']).contains("--") {
        return Err(FormatError::new(
            "\"--\" stands among its moves, and may or may not be a pass",
        ));
    }
    let mut record = Record::from_moves(rule, size, move_list::parse_on(moves, size)?);
    let named = RuleName::parse(rule_name).unwrap_or_default();
    match named.procedure {
        Some(it) if it.implied_rule().is_some() == (rule == Rule::Renju) => {
            named.note_procedure(&mut record);
        }
        _ => facts::remark(&mut record, "Rule", rule_name),
    }
    Ok(record)
}

fn add_offers(record: &mut Record, list: &str, games: &mut Collector) {
    let size = record.size;
    for word in text::words(list) {
        match move_list::parse_points(word) {
            Ok(offers) if offers.iter().all(|&offer| size.contains(offer)) => {
                for offer in offers {
                    record.notes_mut(NodeId::ROOT).add("5A", sgf::point_name(offer, size));
                }
            }
            _ => games.warn(format_args!(
                "the offer \"{word:.20}\" is no point of the board, and was skipped"
            )),
        }
    }
}

impl Fields {
    fn of(element: &BytesStart) -> Result<Self, String> {
        let mut fields = Self::default();
        for attribute in element.attributes().with_checks(false).take(MAX_VALUES) {
            let attribute = attribute.map_err(|cause| cause.to_string())?;
            // A bare ampersand in a name is no reason to lose a database.
            let value = attribute.normalized_value(XmlVersion::Explicit1_0);
            let value = value.unwrap_or_else(|_| attribute.value.clone());
            fields.0.insert(attribute.key.0.to_lowercase(), value.into_owned());
        }
        Ok(fields)
    }

    fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }

    /// A field of the list entry whose id is this element's `link`.
    fn linked<'a>(&self, link: &str, kind: &'static str, field: &str, lists: &'a Lists) -> &'a str {
        lists.get(&(kind, self.get(link).to_owned())).map_or("", |entry| entry.get(field))
    }
}

/// Visits the elements of some kinds, and checks that the whole document is well formed.
fn for_each(
    text: &mut dyn Source,
    kinds: &[&'static str],
    mut visit: impl FnMut(&'static str, Fields) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let (at, cause) = match walk(BufReader::new(text.open()?), kinds, &mut visit) {
        Ok(visited) => return visited,
        Err(fault) => fault,
    };
    let above = BufReader::new(text.open()?.take(at)).bytes().map_while(Result::ok);
    Err(FormatError::at_line(above.filter(|&byte| byte == b'\n').count() + 1, cause))
}

/// The outer error is the byte at which the syntax is broken, and how. The inner one is the visitor's.
fn walk(
    text: impl BufRead,
    kinds: &[&'static str],
    mut visit: impl FnMut(&'static str, Fields) -> Result<(), FormatError>,
) -> Result<Result<(), FormatError>, (u64, String)> {
    let (mut reader, mut buffer) = (Reader::from_reader(text), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut open: Vec<String> = Vec::new();
    // The element being gathered, and how many are open outside it.
    let mut current: Option<(&'static str, Fields, usize)> = None;
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let event = event.map_err(|cause| (reader.error_position(), cause.to_string()))?;
        let here = |cause: String| (reader.buffer_position(), cause);
        let mut add_text = |text: &str| {
            if let (Some((_, fields, _)), Some(name)) = (&mut current, open.last()) {
                fields.0.entry(name.clone()).or_default().push_str(text);
            }
        };
        match event {
            Event::Text(text) => add_text(&text.xml10_content()),
            Event::CData(text) => add_text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let written = format!("&{};", name.xml10_content());
                add_text(&escape::unescape(&written).unwrap_or(written.as_str().into()));
            }
            Event::Start(_) if open.len() == MAX_NESTING => {
                return Err(here(format!("elements nest more than {MAX_NESTING} deep")));
            }
            Event::Start(element) => {
                let name = format!("{:.40}", element.name().0).to_lowercase();
                if let (None, Some(&kind)) = (&current, kinds.iter().find(|&&kind| kind == name)) {
                    current = Some((kind, Fields::of(&element).map_err(here)?, open.len()));
                } else if let Some((_, fields, _)) = &mut current {
                    fields.0.entry(name.clone()).or_default();
                }
                open.push(name);
            }
            Event::End(_) => {
                open.pop();
                if let Some((kind, fields, _)) = current.take_if(|it| it.2 == open.len())
                    && let Err(fault) = visit(kind, fields)
                {
                    return Ok(Err(fault));
                }
            }
            Event::Eof => {
                let cut_short = |name| Err(here(format!("the file ends within <{name}>")));
                return open.pop().map_or(Ok(Ok(())), cut_short);
            }
            _ => {}
        }
    }
}
