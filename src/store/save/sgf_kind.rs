//! Tells a proof or a review from a user's game, when Nacre wrote all three as SGF.

use std::path::Path;

use super::Kind;
use crate::analysis::review::words;
use crate::formats::sgf::{self, Event, Node, Reader};

/// All that Nacre puts in a proof below its root.
const PROOF_PROPERTIES: [&str; 5] = ["B", "W", "XI", "XR", "C"];
const PROOF_COMMENTS: [&str; 3] = ["black wins.", "white wins.", "Proved in another order."];

/// A proof that someone has added notes to is their work. So is a review that another program
/// has saved since, or that a game, a move or a comment has been added to.
pub(super) fn of_file(path: &Path) -> Kind {
    sgf::read_text(path).ok().and_then(|text| of_text(&text)).unwrap_or(Kind::UserWork)
}

fn of_text(text: &str) -> Option<Kind> {
    let mut reader = Reader::new(text);
    let (mut games, mut is_proof, mut is_review) = (0, true, true);
    // A review comments on the main line, which ends where the first variation does.
    let (mut at_root, mut is_reviewed) = (false, false);
    // What is left of the game's checksum. Reviews of Nacre 0.1.0 have none.
    let mut unread: Option<u32> = None;
    while let Some(event) = reader.next() {
        match event.ok()? {
            Event::Open if reader.depth() == 1 => {
                (games, at_root, is_reviewed) = (games + 1, true, true);
            }
            Event::Open => {}
            Event::Close => {
                is_reviewed = false;
                is_review &= reader.depth() > 0 || unread.is_none_or(|rest| rest == 0);
            }
            Event::Node(node) => {
                let is_move = node.get("B").or(node.get("W")).is_some();
                is_proof &= games == 1 && fits_proof(&node, at_root);
                is_review &= !(at_root || (is_reviewed && is_move)) || is_signed(&node);
                is_reviewed &= !node.get("C").is_some_and(|text| text.contains(words::STOPPED));
                if std::mem::take(&mut at_root) {
                    unread = node.get(words::CHECKSUM).and_then(|sum| sum.parse().ok());
                }
                for comment in node.values("C") {
                    unread =
                        unread.map(|rest| rest.wrapping_sub(words::comment_checksum(&comment)));
                }
            }
        }
        if !is_proof && !is_review {
            return None;
        }
    }
    (games > 0).then_some(if is_review { Kind::ReviewSgf } else { Kind::Proof })
}

fn fits_proof(node: &Node, is_root: bool) -> bool {
    let has_own_properties = match is_root {
        true => node.get("XP").is_some(),
        false => node.properties().all(|(name, _)| PROOF_PROPERTIES.contains(&name)),
    };
    has_own_properties && node.get("C").is_none_or(|text| PROOF_COMMENTS.contains(&&text[..]))
}

fn is_signed(node: &Node) -> bool {
    node.get("C").is_some_and(|text| text.lines().any(|line| line.starts_with(words::SIGNATURE)))
}
