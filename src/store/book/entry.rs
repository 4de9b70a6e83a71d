//! All that is known of one position.

use std::collections::BTreeMap;

use super::opinion::{OWN, Opinion, PERSON};
use crate::game::Point;
use crate::game::Symmetry;

/// The source of a person's value from another book, where this one has its own.
const OTHER_PERSON: &str = "another person";

/// An empty entry still says that the position is in the book.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// One for each source, in the order of their names.
    pub opinions: Vec<Opinion>,
    pub comment: String,
    /// With the board turned as the key has it.
    pub(super) labels: BTreeMap<Point, String>,
}

impl Entry {
    /// The opinion that is shown and used.
    pub fn best(&self) -> Option<&Opinion> {
        self.opinions.iter().max_by_key(|opinion| opinion.standing())
    }

    pub fn is_barred(&self) -> bool {
        self.advice().is_some_and(Opinion::is_barred)
    }

    pub fn is_forced(&self) -> bool {
        self.advice().is_some_and(Opinion::is_forced)
    }

    /// The one opinion that other programs' files have room for: the best, with any advice.
    pub(super) fn summary(&self) -> Option<Opinion> {
        let mut summary = self.best()?.clone();
        summary.value.mark = self.advice().unwrap_or(&summary).value.mark;
        Some(summary)
    }

    /// Who bars or forces the move, which holds whatever it is worth. A person has the last word.
    fn advice(&self) -> Option<&Opinion> {
        let advises = |it: &&Opinion| it.is_barred() || it.is_forced();
        self.person().or_else(|| self.opinions.iter().find(advises)).filter(advises)
    }

    /// The depth of the value that is shown, if that is an estimate of Nacre's.
    pub(super) fn own_depth(&self) -> Option<i16> {
        self.best().and_then(Opinion::own_depth)
    }

    fn person(&self) -> Option<&Opinion> {
        self.opinions.iter().find(|opinion| opinion.source == PERSON)
    }

    pub(super) fn own(&self) -> Option<&Opinion> {
        self.opinions.iter().find(|opinion| opinion.source == OWN)
    }

    pub(super) fn add(&mut self, opinion: Opinion) {
        match self.opinions.binary_search_by(|old| old.source.cmp(&opinion.source)) {
            Ok(index) => self.opinions[index].revise(opinion),
            Err(index) => self.opinions.insert(index, opinion),
        }
    }

    /// Adds what Nacre has just found. A forced result holds at any greater depth too.
    pub(super) fn add_found(&mut self, mut opinion: Opinion) {
        if let Some(old) = self.own().filter(|_| opinion.fate().is_some()) {
            opinion.value.depth = opinion.value.depth.max(old.value.depth);
        }
        self.add(opinion);
    }

    /// Takes in another entry for the position. No text is lost, and doing it twice adds nothing.
    pub(super) fn merge(&mut self, other: Self) {
        for mut opinion in other.opinions {
            if opinion.source == PERSON && self.person().is_some() {
                OTHER_PERSON.clone_into(&mut opinion.source);
            }
            // What was exported comes back under another name.
            let is_echo =
                |old: &Opinion| old.source != opinion.source && old.value == opinion.value;
            if opinion.proved || opinion.rest.is_some() || !self.opinions.iter().any(is_echo) {
                self.add(opinion);
            }
        }
        join(&mut self.comment, other.comment, '\n');
        other.labels.into_iter().for_each(|(point, label)| self.add_label(point, &label));
    }

    pub(super) fn add_label(&mut self, point: Point, label: &str) {
        if !label.is_empty() {
            join(self.labels.entry(point).or_default(), label.replace(['\n', '\r'], " "), '/');
        }
    }

    /// The labels of a position that these symmetries turn into its key's.
    pub(super) fn labels_before(
        &self,
        turns: impl IntoIterator<Item = Symmetry>,
    ) -> BTreeMap<Point, String> {
        let mut labels = BTreeMap::new();
        for back in turns.into_iter().map(Symmetry::inverse) {
            for (&point, label) in &self.labels {
                labels.entry(back.apply(point)).or_insert_with(|| label.clone());
            }
        }
        labels
    }
}

/// Keeps both texts, unless one is already a whole part of the other.
fn join(old: &mut String, new: String, between: char) {
    let holds = |whole: &str, part: &str| {
        part.is_empty()
            || format!("{between}{whole}{between}").contains(&format!("{between}{part}{between}"))
    };
    if holds(&new, old) {
        *old = new;
    } else if !holds(old, &new) {
        old.push(between);
        old.push_str(&new);
    }
}
