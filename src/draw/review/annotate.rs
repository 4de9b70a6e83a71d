//! A review as comments and variations, added to those that the record has.

use super::Reviewed;
use super::words::{percent, side};
use crate::analysis::review::{Finding, Verdict};
use crate::formats::move_list;
use crate::game::Move;
use crate::game::{NodeId, Notes, Record};
use crate::store::save::REVIEW_SIGNATURE as SIGNATURE;

/// SGF allows a move one of these: bad, doubtful, interesting, good.
const JUDGEMENTS: [&str; 4] = ["BM", "DO", "IT", "TE"];

pub fn annotated(game: &Reviewed<'_>) -> Record {
    let mut record = game.record.clone();
    let nodes: Vec<_> = game.nodes().collect();
    sign(record.notes_mut(NodeId::ROOT), &game.summary());
    for (finding, pair) in game.review.findings.iter().zip(nodes.windows(2)) {
        let Finding { mover, played, best, verdict, .. } = finding;
        let (own, rate) = (side(*mover), percent(played.score));
        let mut lines = vec![format!("{}, {rate} for {own}.", verdict.name())];
        lines.extend(game.remark(finding));
        if game.review.forced_win().is_some_and(|win| win.number == finding.number) {
            lines.push("The forced win begins here.".to_owned());
        }
        lines.push(format!("Best line: {}", move_list::write(&best.line)));
        sign(record.notes_mut(pair[1]), &lines.join(" "));
        if verdict.is_fault() {
            judge(record.notes_mut(pair[1]), *verdict);
            let first = child(&mut record, pair[0], best.line[0]);
            best.line[1..].iter().fold(first, |node, &next| child(&mut record, node, next));
            // Where every point is a foul, the best of them may be the one played.
            if first != pair[1] {
                let text = format!("the best move, {} for {own}.", percent(best.score));
                sign(record.notes_mut(first), &text);
            }
        }
    }
    record
}

/// The node that a move leads to, which is added if the record lacks it.
fn child(record: &mut Record, parent: NodeId, played: Move) -> NodeId {
    let known = record.children(parent).find(|&child| record.played(child) == played);
    known.unwrap_or_else(|| record.add(parent, played))
}

/// A comment without what an earlier review added.
pub(super) fn own_comment(notes: &Notes) -> String {
    let lines = notes.comment.lines().filter(|line| !line.starts_with(SIGNATURE));
    lines.collect::<Vec<_>>().join("\n")
}

fn sign(notes: &mut Notes, text: &str) {
    notes.comment = own_comment(notes);
    notes.add_comment(&format!("{SIGNATURE}{text}"));
}

fn judge(notes: &mut Notes, verdict: Verdict) {
    if JUDGEMENTS.iter().all(|name| notes.get(name).is_none()) {
        match verdict {
            Verdict::Inaccuracy => notes.add("DO", ""),
            Verdict::Mistake => notes.add("BM", 1),
            _ => notes.add("BM", 2),
        }
    }
}
