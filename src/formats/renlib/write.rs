//! A record as a RenLib library.

use super::layout::*;
use crate::formats::codec::Output;
use crate::formats::error::FormatError;
use crate::formats::pos;
use crate::game::{Move, NodeId, Notes, Record};

pub fn write(library: &Record, output: &mut Output) -> Result<Vec<u8>, FormatError> {
    let points = library.walk().filter_map(|(node, _)| library.played(node).point());
    pos::check_reach("lib", library.size, points)?;
    let mut bytes = [MAGIC, &[MAJOR_VERSION, 0]].concat();
    bytes.resize(HEADER_BYTES, 0xff);
    // RenLib leaves the root out. Here it stays if it has more to say, or a pass would pass for it.
    let first = library.children(NodeId::ROOT).next();
    let needs_root = first.is_none_or(|first| library.played(first) == Move::Pass)
        || own_flags(library.notes(NodeId::ROOT)) != 0;
    let root = needs_root.then_some(NodeId::ROOT);
    for node in root.into_iter().chain(library.walk().map(|(node, _)| node)) {
        let point = library.played(node).point();
        let place = point.map(|point| library.size.coordinates_from_top(point));
        let labels = library.parent(node).map_or(&[][..], |parent| &library.notes(parent).labels);
        let label = labels.iter().find(|label| Some(label.0) == point).map(|label| &label.1);
        let notes = library.notes(node);
        let flags = own_flags(notes)
            | flag(HAS_SIBLING, library.next_sibling(node).is_some())
            | flag(NO_CHILD, library.children(node).next().is_none())
            | flag(EXTENDED, label.is_some());
        bytes.extend([place.map_or(0, |(x, y)| (16 * y + x + 1) as u8), flags]);
        if label.is_some() {
            bytes.extend([0, LABEL]);
        }
        let comment = (flags & COMMENT != 0)
            .then(|| notes.comment.replacen('\n', TITLE_END, 1).replace('\n', "\r\n"));
        for text in comment.iter().chain(label) {
            bytes.extend(output.encode(&text.replace('\0', " ")));
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
    }
    Ok(bytes)
}

fn own_flags(notes: &Notes) -> u8 {
    let marks = MARKS.iter().map(|&(mark, name)| flag(mark, notes.get(name).is_some()));
    marks.sum::<u8>() | flag(COMMENT, !notes.comment.is_empty())
}

fn flag(flag: u8, is_set: bool) -> u8 {
    if is_set { flag } else { 0 }
}
