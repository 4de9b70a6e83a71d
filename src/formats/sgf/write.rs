//! A record as SGF.

use super::values::{color_name, point_name, result_name};
use super::writer::Writer;
use crate::game::{Color, NodeId, Notes, Record, SetUp, Size};

/// `GM` for gomoku and renju.
const GAME_TYPE: u32 = 4;

/// Writes everything that a record holds. Several such texts in a row are a file of several games.
pub fn write(record: &Record) -> String {
    let mut out = Writer::default();
    out.root(GAME_TYPE);
    write_game(out, record)
}

/// As [`write()`], without the properties that describe a file. Equal games so give equal texts,
/// whichever release writes them.
pub(crate) fn write_bare(record: &Record) -> String {
    let mut out = Writer::default();
    out.open().node().property("GM", GAME_TYPE);
    write_game(out, record)
}

fn write_game(mut out: Writer, record: &Record) -> String {
    write_root(&mut out, record);
    // The numbers of the moves that begin the open variations.
    let mut open = Vec::new();
    for (node, number) in record.walk() {
        let parent = record.parent(node).unwrap_or(NodeId::ROOT);
        while open.pop_if(|first| *first >= number).is_some() {
            out.close();
        }
        if parent == record.end() && record.children(parent).next() == Some(node) {
            // An empty first variation keeps what follows the game out of its main line.
            out.open().node().close();
        }
        if parent == record.end() || record.children(parent).nth(1).is_some() {
            out.open();
            open.push(number);
        }
        out.node().play(record.mover(number), record.played(node), record.size);
        write_notes(&mut out, record.notes(node), record.size);
    }
    for _ in 0..=open.len() {
        out.close();
    }
    out.finish()
}

fn write_root(out: &mut Writer, record: &Record) {
    out.size(record.size).property("RU", record.rule);
    let [black, white] = &record.players.0;
    for (name, text) in [("GN", &record.name), ("PB", black), ("PW", white)] {
        out.values(name, Some(text).filter(|text| !text.is_empty()));
    }
    out.values("RE", record.result.map(result_name));
    if record.set_up != SetUp::default() {
        for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
            let stones = record.set_up.stones[color].iter();
            out.values(name, stones.map(|&stone| point_name(stone, record.size)));
        }
        out.property("PL", color_name(record.set_up.to_move));
    }
    write_notes(out, record.notes(NodeId::ROOT), record.size);
}

fn write_notes(out: &mut Writer, notes: &Notes, size: Size) {
    for property in notes.properties.chunk_by(|one, other| one.0 == other.0) {
        out.values(&property[0].0, property.iter().map(|(_, value)| value));
    }
    let labels = notes.labels.iter();
    out.values("LB", labels.map(|(point, text)| format!("{}:{text}", point_name(*point, size))));
    out.values("C", Some(&notes.comment).filter(|comment| !comment.is_empty()));
}
