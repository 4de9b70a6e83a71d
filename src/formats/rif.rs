//! RenjuNet's database, in XML.

use std::collections::HashMap;
use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::collector::Collector;
use super::limits::{MAX_NESTING, MAX_VALUES};
use super::{FormatError, facts, move_list, sgf, text};
use crate::game::procedure::{Course, Procedure};
use crate::game::{ByColor, Color, Rule, Size};
use crate::game::{GameResult, NodeId, Record};

/// An element's attributes, with the text of its children as further ones. Names are in lower case.
#[derive(Default)]
struct Fields(HashMap<String, String>);

/// The rules, players and tournaments that games refer to, by kind and id.
type Lists = HashMap<(&'static str, String), Fields>;

pub fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    // The lists may stand before the games or after them.
    let mut lists = Lists::new();
    for_each(text, &["rule", "player", "tournament"], |kind, fields| {
        lists.insert((kind, fields.get("id").to_owned()), fields);
        Ok(())
    })?;
    let size = games.size_or(Size::default());
    for_each(text, &["game"], |_, game| {
        // RenjuNet also keeps gomoku tournaments, which play for exactly five.
        let is_gomoku =
            game.linked("rule", "rule", "name", &lists).to_lowercase().contains("gomoku");
        let rule = if is_gomoku { Rule::Standard } else { Rule::Renju };
        let record = record(&game, size, &lists, games);
        games.add(record, Some(rule))
    })
}

fn record(
    game: &Fields,
    size: Size,
    lists: &Lists,
    games: &mut Collector,
) -> Result<Record, FormatError> {
    let moves = move_list::parse_on(game.get("move"), size)?;
    let mut record = Record::from_moves(Rule::Renju, size, moves);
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
    let notes = record.notes_mut(NodeId::ROOT);
    notes.add_comment(game.get("info"));
    let tournament = |field| game.linked("tournament", "tournament", field, lists);
    let facts = [
        ("EV", tournament("name")),
        ("DT", tournament("start")),
        ("RO", game.get("round")),
        ("SW", game.get("swap")),
    ];
    for (name, value) in facts.into_iter().filter(|(_, value)| !value.is_empty()) {
        notes.add(name, value);
    }
    if let Some(procedure) = Procedure::named_in(game.linked("rule", "rule", "name", lists)) {
        notes.add(Course::PROPERTY, procedure);
    }
    for word in text::words(game.get("alt")) {
        match move_list::parse_points(word) {
            Ok(offers) if offers.iter().all(|&offer| size.contains(offer)) => {
                offers.into_iter().for_each(|offer| notes.add("5A", sgf::point_name(offer, size)));
            }
            _ => games.warn(format_args!(
                "the offer \"{word:.20}\" is no point of the board, and was skipped"
            )),
        }
    }
    Ok(record)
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
    text: &str,
    kinds: &[&'static str],
    mut visit: impl FnMut(&'static str, Fields) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let fault = |at: u64, cause: &dyn Display| {
        let breaks = text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count();
        FormatError::at_line(breaks + 1, cause)
    };
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut open: Vec<String> = Vec::new();
    // The element being gathered, and how many are open outside it.
    let mut current: Option<(&'static str, Fields, usize)> = None;
    loop {
        let event = reader.read_event().map_err(|cause| fault(reader.error_position(), &cause))?;
        let here = |cause: String| fault(reader.buffer_position(), &cause);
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
                }
                open.push(name);
            }
            Event::End(_) => {
                open.pop();
                if let Some((kind, fields, _)) = current.take_if(|it| it.2 == open.len()) {
                    visit(kind, fields)?;
                }
            }
            Event::Eof => {
                let cut_short = |name| Err(here(format!("the file ends within <{name}>")));
                return open.pop().map_or(Ok(()), cut_short);
            }
            _ => {}
        }
    }
}
