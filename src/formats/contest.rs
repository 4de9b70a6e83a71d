//! Records of the Chinese computer games contest:
//! `{[C5][first player][second player][result][date and place][event];B(H,8);W(I,9)}`.

use encoding_rs::GBK_INIT;

use super::codec::{Codec, Long, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::sister::Saved;
use super::{facts, text};
use crate::game::{Color, ParseError, Point, Record, Rule, Size};

pub static CODEC: Codec = Codec {
    encoding: Some(&GBK_INIT),
    long: Some(Long::Cut(|text| text.rfind('{'))),
    ..Codec::new(&["contest"], Reader::Text(detect, read))
};

const CONNECT6_SIDE: i32 = 19;

fn detect(text: &str) -> bool {
    records(text).next().is_some()
}

/// Each record's kind, and its text from there to the next record.
fn records(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('{').skip(1).filter_map(|record| {
        let (kind, rest) = record.trim_start().strip_prefix('[')?.split_once(']')?;
        let is_kind = kind.len() < 8 && kind.bytes().all(|letter| letter.is_ascii_alphanumeric());
        let is_ours = ["C5", "C6"].iter().any(|ours| kind.eq_ignore_ascii_case(ours));
        let has_fields = rest.trim_start().starts_with(['[', ';', '}']);
        (is_ours || (is_kind && has_fields)).then_some((kind, rest))
    })
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    for (kind, body) in records(text) {
        match &*kind.to_uppercase() {
            "C5" => games.add(record(body, games.size_or(Size::default()), 1), None)?,
            "C6" => {
                let size =
                    Size::new(CONNECT6_SIDE, CONNECT6_SIDE).expect("19 is within the limits");
                let record = record(body, size, 2);
                games.add_sister(record.and_then(|it| Saved::connect6(&it, &games.request)))?;
            }
            _ => {
                let cause = format!("[{kind}] is neither five in a row, [C5], nor Connect6, [C6]");
                games.add(Err(FormatError::new(cause)), None)?;
            }
        }
    }
    Ok(())
}

/// After Black's first stone, each turn has `stones_a_turn`.
fn record(body: &str, size: Size, stones_a_turn: usize) -> Result<Record, FormatError> {
    let (body, _) =
        body.rsplit_once('}').ok_or_else(|| FormatError::new("its closing brace is missing"))?;
    let (header, stones) = body.split_at(header_length(body));
    let after_fields = header.split_once("];").map_or("", |(_, rest)| rest.trim());
    if stones.is_empty() && !after_fields.is_empty() && !after_fields.starts_with('[') {
        return Err(FormatError::new(ParseError::new(after_fields, "stones (such as B(H,8))")));
    }
    let mut record = Record::new(Rule::default(), size);
    read_header(header, &mut record);
    let stones: String = stones.chars().map(text::to_plain).collect();
    let mut count = 0_usize;
    for word in stones.to_uppercase().split_inclusive([')', ']']) {
        let word = word.trim_matches(|it: char| it.is_whitespace() || ";,".contains(it));
        if word.starts_with("MARK[") {
            record.notes_mut(record.end()).add_comment(word);
        } else if !word.is_empty() {
            let at_move = |cause| FormatError::new(format!("move {}: {cause}", count + 1));
            let (color, point) = stone(word).ok_or_else(|| {
                at_move(ParseError::new(word, "a stone (such as B(H,8))").to_string())
            })?;
            if color != Color::BOTH[count.div_ceil(stones_a_turn) % 2] {
                return Err(at_move(format!("it is not {color}'s turn")));
            }
            record.push(point.into());
            count += 1;
        }
    }
    Ok(record)
}

/// The header ends at the letter before the first parenthesis that stands outside a field.
fn header_length(body: &str) -> usize {
    let mut in_field = false;
    let first = body.find(|letter| {
        in_field = letter == '[' || (in_field && letter != ']');
        !in_field && text::to_plain(letter) == '('
    });
    first.map_or(body.len(), |at| {
        body[..at].trim_end().trim_end_matches(|it: char| it.is_ascii_alphabetic()).len()
    })
}

fn stone(word: &str) -> Option<(Color, Point)> {
    let (color, point) = word.strip_suffix(')')?.split_once('(')?;
    Some((color.parse().ok()?, text::words(point).collect::<String>().parse().ok()?))
}

/// Writers leave fields out, or their brackets, so the result and the date are told by their form.
fn read_header(header: &str, record: &mut Record) {
    let is_separator = |letter: char| letter.is_whitespace() || ";,；".contains(letter);
    let fields = header.split(['[', ']']).enumerate().filter_map(|(index, field)| {
        let field = field.trim_matches(is_separator);
        (index % 2 == 1 || !field.is_empty()).then_some(field)
    });
    let (mut names, mut has_result, mut event) = (0, false, None);
    for field in fields {
        // A team may be called `B` or `Black`, but not 先手胜.
        let is_result = facts::parse_result(field).is_some() && (names == 2 || !field.is_ascii());
        let date = facts::split_date(field);
        if names < 2 && !is_result && date.is_none() {
            record.players.0[names] = field.to_owned();
            names += 1;
            continue;
        }
        match date {
            Some((date, rest)) => {
                facts::set(record, "DT", &date);
                let is_time = |it: char| it.is_ascii_digit() || ":： ".contains(it);
                let place = rest.trim_start_matches(is_time);
                facts::remark(record, "Time", &rest[..rest.len() - place.len()]);
                facts::set(record, "PC", place);
            }
            None if !has_result || (is_result && record.result.is_none()) => {
                facts::set_result(record, field)
            }
            // The event comes last, after a date that may be only a year.
            None => {
                if let Some(earlier) = event.replace(field) {
                    facts::remark(record, "Date and place", earlier);
                }
            }
        }
        (names, has_result) = (2, true);
    }
    facts::set(record, "EV", event.unwrap_or_default());
}
