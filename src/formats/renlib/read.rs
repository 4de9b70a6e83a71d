//! A record from a RenLib library.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::Encoding;

use super::layout::*;
use crate::formats::charset;
use crate::formats::collector::Collector;
use crate::formats::error::FormatError;
use crate::formats::limits::{HEAD_BYTES, MAX_NESTING, MAX_NODES};
use crate::game::{Move, NodeId, Record, ReplayError, Rule, Size};

/// The oldest libraries have no header, and begin with h8.
const CENTRE: u8 = 0x78;

pub fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || (bytes.first() == Some(&CENTRE) && is_headerless(bytes))
}

/// The centre's byte is also the letter `x`, so the rest must be a tree and not text.
fn is_headerless(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let is_utf16 = head.chunks(2).all(|pair| matches!(pair, [0..=0x7f, 0]));
    let nodes = Nodes { bytes: head, at: 0 };
    let is_on_board =
        |raw: RawNode| raw.point == 0 || (!raw.point.is_multiple_of(16) && raw.point < 0xf0);
    (head.contains(&0) && !is_utf16) && nodes.map_while(Result::ok).all(is_on_board)
}

pub fn read(bytes: &[u8], games: &mut Collector) -> Result<(), FormatError> {
    let start = header_length(bytes)?;
    let encoding = survey(Nodes { bytes, at: start }, games)?;
    let size = games.size_or(Size::default());
    let mut record = Record::new(games.request.rule.unwrap_or(Rule::Renju), size);
    // The parents whose next children are still to come.
    let mut pending = Vec::new();
    let (mut parent, mut on_main_line) = (Some(NodeId::ROOT), true);
    for raw in (Nodes { bytes, at: start }) {
        let raw = raw?;
        let at = raw.at;
        let above =
            parent.ok_or_else(|| at_byte(at, "the tree has ended, but the file goes on"))?;
        let is_root = at == start && raw.point == 0 && raw.flags & HAS_SIBLING == 0;
        let node = match raw.played(size) {
            _ if is_root => above,
            Move::Place(_) if raw.flags & NO_MOVE != 0 => above,
            played if on_main_line => record.push(played),
            played => record.add(above, played),
        };
        raw.annotate(&mut record, above, node, encoding);
        if raw.flags & HAS_SIBLING != 0 {
            if pending.len() == MAX_NESTING {
                return Err(at_byte(at, format!("variations nest more than {MAX_NESTING} deep")));
            }
            pending.push(above);
        }
        let is_leaf = raw.flags & NO_CHILD != 0;
        parent = if is_leaf { pending.pop() } else { Some(node) };
        on_main_line &= !is_leaf || (node == above && parent == Some(above));
    }
    // RenLib saves a position as one line whose last move does not end the tree.
    if parent.is_some() && !on_main_line {
        games.warn("the file ends before the tree does, as if it were cut short");
    }
    // A library's first line is a variation like any other, and must not spoil the rest.
    if let Err(ReplayError::Move(number, _)) = record.position() {
        record.stop_after(number - 1);
    }
    games.add(Ok(record), Some(Rule::Renju))
}

fn header_length(bytes: &[u8]) -> Result<usize, FormatError> {
    match bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC)) {
        Some(&[major, minor, ..]) if major > MAJOR_VERSION => Err(FormatError::new(format!(
            "it is of RenLib's version {major}.{minor}, and only {MAJOR_VERSION} is known"
        ))),
        Some(_) => Ok(HEADER_BYTES),
        None if bytes.first() == Some(&CENTRE) => Ok(0),
        None => Err(FormatError::new("it does not begin with RenLib's header")),
    }
}

/// A first pass, which refuses too many nodes before any is built, and finds the code page.
fn survey(nodes: Nodes, games: &mut Collector) -> Result<&'static Encoding, FormatError> {
    let mut texts = Vec::new();
    for (count, raw) in nodes.enumerate() {
        let raw = raw?;
        let comment = if raw.flags & OLD_COMMENT == 0 { raw.comment } else { &[] };
        for text in [comment, raw.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend(text.iter().map(|&byte| byte.max(b'\n')).chain([b'\n']));
        }
        if count == MAX_NODES {
            return Err(at_byte(raw.at, format!("there are more than {MAX_NODES} nodes")));
        }
    }
    let (encoding, warning) = charset::choose(&texts, games.request.encoding, None);
    games.warn_of_file(warning);
    Ok(encoding)
}

fn at_byte(at: usize, cause: impl Display) -> FormatError {
    FormatError::new(format!("byte {at}: {cause}"))
}

struct RawNode<'a> {
    /// Its place in the file.
    at: usize,
    /// 16y + x + 1, or 0 for none.
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl RawNode<'_> {
    fn played(&self, size: Size) -> Move {
        let place = |at: u8| size.point_from_top((at % 16).into(), (at / 16).into()).into();
        self.point.checked_sub(1).map_or(Move::Pass, place)
    }

    fn annotate(&self, record: &mut Record, parent: NodeId, node: NodeId, page: &'static Encoding) {
        let decode = |bytes| page.decode_without_bom_handling(bytes).0.into_owned();
        if !self.comment.is_empty() {
            let is_old = self.flags & OLD_COMMENT != 0;
            let comment = if is_old { old_text(self.comment) } else { decode(self.comment) };
            let comment = charset::with_plain_line_ends(Cow::Owned(comment));
            let comment = comment.strip_prefix(TITLE_END).unwrap_or(&comment);
            record.notes_mut(node).add_comment(&comment.replace(TITLE_END, "\n"));
        }
        for (_, name) in MARKS.iter().filter(|(flag, _)| self.flags & flag != 0) {
            record.notes_mut(node).add(name, 1);
        }
        // A move's label shows on its point before the move is made.
        let point = self.played(record.size).point().filter(|&point| record.size.contains(point));
        if let Some(point) = point.filter(|_| !self.label.is_empty()) {
            record.notes_mut(parent).labels.push((point, decode(self.label)));
        }
    }
}

struct Nodes<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Result<RawNode<'a>, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        // An editor or a transfer may have added a line end.
        let is_end = matches!(self.bytes[self.at..], [] | [b'\n' | b'\r' | 0x1a] | [b'\r', b'\n']);
        (!is_end).then(|| self.node().inspect_err(|_| self.at = self.bytes.len()))
    }
}

impl<'a> Nodes<'a> {
    fn node(&mut self) -> Result<RawNode<'a>, FormatError> {
        let at = self.at;
        let [point, flags] = self.pair()?;
        let has_label = flags & EXTENDED != 0 && self.pair()?[1] & LABEL != 0;
        let comment = match flags {
            _ if flags & OLD_COMMENT != 0 => self.text(|byte| !byte.is_ascii())?,
            _ if flags & COMMENT != 0 => self.text(|byte| byte == 0)?,
            _ => &[],
        };
        let label = if has_label { self.text(|byte| byte == 0)? } else { &[] };
        Ok(RawNode { at, point, flags, comment, label })
    }

    fn pair(&mut self) -> Result<[u8; 2], FormatError> {
        let pair = self.bytes[self.at..].first_chunk();
        let pair = pair.ok_or_else(|| at_byte(self.at, "the file ends within a node"))?;
        self.at += 2;
        Ok(*pair)
    }

    /// A text runs to its last byte, which is dropped if it is zero, and is padded to whole pairs.
    fn text(&mut self, is_last: fn(u8) -> bool) -> Result<&'a [u8], FormatError> {
        let start = self.at;
        while !self.pair()?.into_iter().any(is_last) {}
        let padded = &self.bytes[start..self.at];
        let text = padded.split_inclusive(|&byte| is_last(byte)).next().unwrap_or_default();
        Ok(text.strip_suffix(&[0]).unwrap_or(text))
    }
}

/// An old comment is in seven-bit Swedish, and its last letter has the eighth bit set.
fn old_text(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match char::from(byte & 0x7f) {
        '{' => 'ä',
        '|' => 'ö',
        '}' => 'å',
        '[' => 'Ä',
        '\\' => 'Ö',
        ']' => 'Å',
        other => other,
    };
    bytes.iter().map(letter).filter(|&letter| letter != '\0').collect()
}
