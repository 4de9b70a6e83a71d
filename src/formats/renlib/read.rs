use std::fmt::Display;

use encoding_rs::Encoding;

use super::*;
use crate::formats::collector::Collector;
use crate::formats::limits::{MAX_NESTING, MAX_NODES};
use crate::formats::{FormatError, charset, text};
use crate::game::{Move, Rule, Size};
use crate::game::{NodeId, Record, ReplayError};

pub fn read(bytes: &[u8], games: &mut Collector) -> Result<(), FormatError> {
    check_header(bytes)?;
    let encoding = survey(bytes, games)?;
    let size = games.size_or(Size::default());
    let mut record = Record::new(games.rule(Rule::Renju), size);
    // The parents whose next children are still to come.
    let mut pending = Vec::new();
    let (mut parent, mut on_main_line) = (Some(NodeId::ROOT), true);
    let mut nodes = Nodes { bytes, at: HEADER_BYTES };
    while nodes.at < bytes.len() {
        let at = nodes.at;
        let raw = nodes.next()?;
        let above =
            parent.ok_or_else(|| at_byte(at, "the tree has ended, but the file goes on"))?;
        let is_root = at == HEADER_BYTES && raw.point == 0 && raw.flags & HAS_SIBLING == 0;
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
    if parent.is_some() && bytes.len() > HEADER_BYTES {
        return Err(at_byte(bytes.len(), "the file ends before the tree does"));
    }
    // A library's first line is a variation like any other, and must not spoil the rest.
    if let Err(ReplayError::Move(number, _)) = record.position() {
        record.stop_after(number - 1);
    }
    games.add(Ok(record), Some(Rule::Renju))
}

fn check_header(bytes: &[u8]) -> Result<(), FormatError> {
    match bytes.get(..HEADER_BYTES).and_then(|header| header.strip_prefix(MAGIC)) {
        Some(&[major, minor, ..]) if major > MAJOR_VERSION => Err(FormatError::new(format!(
            "it is of RenLib's version {major}.{minor}, and only {MAJOR_VERSION} is known"
        ))),
        Some(_) => Ok(()),
        None => Err(FormatError::new("it does not begin with RenLib's header")),
    }
}

/// A first pass, which refuses too many nodes before any is built, and finds the code page.
fn survey(bytes: &[u8], games: &mut Collector) -> Result<&'static Encoding, FormatError> {
    let (mut nodes, mut count) = (Nodes { bytes, at: HEADER_BYTES }, 0);
    let mut texts = Vec::new();
    while nodes.at < bytes.len() {
        let raw = nodes.next()?;
        for text in [raw.comment, raw.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend(text.iter().map(|&byte| byte.max(b'\n')).chain([b'\n']));
        }
        count += 1;
        if count > MAX_NODES {
            return Err(at_byte(nodes.at, format!("there are more than {MAX_NODES} nodes")));
        }
    }
    let (encoding, warning) = charset::choose(&texts, games.encoding(), None);
    games.warn_of_file(warning);
    Ok(encoding)
}

fn at_byte(at: usize, cause: impl Display) -> FormatError {
    FormatError::new(format!("byte {at}: {cause}"))
}

struct RawNode<'a> {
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
            let comment = text::with_plain_line_ends(decode(self.comment));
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

impl<'a> Nodes<'a> {
    fn next(&mut self) -> Result<RawNode<'a>, FormatError> {
        let [point, flags] = self.pair()?;
        let has_label = flags & EXTENDED != 0 && self.pair()?[1] & LABEL != 0;
        let comment = if flags & (COMMENT | OLD_COMMENT) != 0 { self.text()? } else { &[] };
        let label = if has_label { self.text()? } else { &[] };
        Ok(RawNode { point, flags, comment, label })
    }

    fn pair(&mut self) -> Result<[u8; 2], FormatError> {
        let pair = self.bytes[self.at..].first_chunk();
        let pair = pair.ok_or_else(|| at_byte(self.at, "the file ends within a node"))?;
        self.at += 2;
        Ok(*pair)
    }

    /// A text ends with a zero, and is padded to whole pairs.
    fn text(&mut self) -> Result<&'a [u8], FormatError> {
        let start = self.at;
        while !self.pair()?.contains(&0) {}
        Ok(self.bytes[start..self.at].split(|&byte| byte == 0).next().unwrap_or_default())
    }
}
