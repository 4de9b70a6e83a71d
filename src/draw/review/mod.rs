//! A review, for the terminal, for scripts, as a page and as a commented record.

mod annotate;
mod page;
mod report;
mod table;
mod words;

pub use annotate::annotated;
pub use page::page;
pub use report::Report;
pub use table::Printout;

use crate::analysis::review::Review;
use crate::game::{NodeId, Record};

/// A game, where it came from, and what was found in it.
pub struct Reviewed<'a> {
    /// None for moves that were typed.
    pub file: Option<&'a str>,
    /// Its place in a file of several, from 1.
    pub number: Option<usize>,
    pub record: &'a Record,
    pub review: Review,
}

impl Reviewed<'_> {
    /// The record's node for each of the review's positions.
    fn nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::once(NodeId::ROOT).chain(self.record.main_line())
    }

    /// The title, event and date, as far as they are known.
    fn details(&self) -> Vec<&str> {
        let notes = self.record.notes(NodeId::ROOT);
        let known = [Some(&self.record.name[..]), notes.get("EV"), notes.get("DT")];
        known.into_iter().flatten().filter(|text| !text.trim().is_empty()).collect()
    }
}
