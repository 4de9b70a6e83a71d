//! A review as comments and variations, added to those that the record has.

use super::words::{CHECKSUM, SIGNATURE, comment_checksum, own_comment, side};
use super::{MoveReview, Review, Verdict};
use crate::game::{Move, NodeId, Notes, Record};

/// SGF allows a move one of these: bad, doubtful, interesting, good.
const JUDGEMENTS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review {
    /// The record with this review added as comments and variations, in place of an earlier one's comments.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        let nodes: Vec<_> = self.nodes().collect();
        sign(record.notes_mut(NodeId::ROOT), &self.summary());
        for (reviewed, pair) in self.moves.iter().zip(nodes.windows(2)) {
            let MoveReview { mover, played, best, verdict, .. } = reviewed;
            let (own, rate) = (side(*mover), played.score.percent());
            let mut lines = vec![format!("{}, {rate} for {own}.", verdict.name())];
            lines.extend(self.remark(reviewed));
            if self.forced_win().is_some_and(|win| win.number == reviewed.number) {
                lines.push("The forced win begins here.".to_owned());
            }
            let line: Vec<_> = best.line.iter().map(Move::to_string).collect();
            lines.push(format!("Best line: {}", line.join(" ")));
            sign(record.notes_mut(pair[1]), &lines.join(" "));
            if verdict.is_fault() {
                mark_fault(record.notes_mut(pair[1]), *verdict);
                let first = record.find_or_add(pair[0], best.line[0]);
                best.line[1..].iter().fold(first, |node, &next| record.find_or_add(node, next));
                // Where every point is a foul, the best of them may be the one played.
                if first != pair[1] {
                    let text = format!("the best move, {} for {own}.", best.score.percent());
                    sign(record.notes_mut(first), &text);
                }
            }
        }
        add_checksum(&mut record);
        record
    }
}

fn add_checksum(record: &mut Record) {
    let nodes = record.walk().map(|(node, _)| node).chain([NodeId::ROOT]);
    let sum =
        nodes.map(|node| comment_checksum(&record.notes(node).comment)).fold(0, u32::wrapping_add);
    let root = record.notes_mut(NodeId::ROOT);
    root.properties.retain(|(name, _)| name != CHECKSUM);
    root.add(CHECKSUM, sum);
}

fn sign(notes: &mut Notes, text: &str) {
    notes.comment = own_comment(notes);
    notes.add_comment(&format!("{SIGNATURE}{text}"));
}

fn mark_fault(notes: &mut Notes, verdict: Verdict) {
    if JUDGEMENTS.iter().all(|name| notes.get(name).is_none()) {
        match verdict {
            Verdict::Inaccuracy => notes.add("DO", ""),
            Verdict::Mistake => notes.add("BM", 1),
            _ => notes.add("BM", 2),
        }
    }
}
