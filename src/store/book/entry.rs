//! All that is known of one position.

use std::collections::{BTreeMap, btree_map};

use super::line::{EnteredLine, LineId};
use super::text;
use super::value::{OWN, PERSON, StoredValue};
use crate::formats::db::Value;
use crate::game::{Move, Point, Symmetry};

/// The source of a person's value from another book, where this one has its own.
const OTHER_PERSON: &str = "another person";

/// All that the book knows of one position. An empty entry still says that it is in the book.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// One for each source, in the order of their names.
    pub values: Vec<StoredValue>,
    /// What people wrote about the position.
    pub comment: String,
    /// With the board turned as the key has it.
    pub(super) labels: BTreeMap<Point, String>,
    pub(super) lines: BTreeMap<LineId, EnteredLine>,
}

impl Entry {
    /// The value that is shown and used: a proof, then a person's, then a result, then the deepest.
    ///
    /// A mark says nothing of depth, so it is put on that value and never hides it.
    pub fn best(&self) -> Option<StoredValue> {
        let mut best = self.values.iter().max_by_key(|it| it.rank())?.clone();
        if best.proved {
            return Some(best);
        }
        let Value { mark, .. } = best.value;
        if best.source == PERSON && best.value == (Value { mark, ..Value::NONE }) {
            let others = self.values.iter().filter(|it| it.source != PERSON);
            let numbers = others.max_by_key(|it| it.rank()).map_or(best.value, |it| it.value);
            best.value = Value { mark, ..numbers };
        }
        let is_unmarked = best.mark().is_none() && best.result().is_none();
        let marked = self.values.iter().find(|it| is_unmarked && it.mark().is_some());
        if let Some(marked) = self.person().or(marked).filter(|it| it.mark().is_some()) {
            best.value.mark = marked.value.mark;
        }
        Some(best)
    }

    /// Whether the move that leads here is marked `x`, never to be played.
    pub fn is_barred(&self) -> bool {
        self.advice().is_some_and(|it| it.mark() == Some('x'))
    }

    /// Whether the move that leads here is marked `!`, always to be played.
    pub fn is_forced(&self) -> bool {
        self.advice().is_some_and(|it| it.mark() == Some('!'))
    }

    /// The one value that a `.db` file has room for: the best, with any `x` or `!`.
    pub(super) fn db_value(&self) -> Value {
        let best = self.best().map_or(Value::NONE, |best| best.value);
        Value { mark: self.advice().map_or(best.mark, |it| it.value.mark), ..best }
    }

    /// The value that bars or forces the move, whatever it is worth. A person has the last word.
    fn advice(&self) -> Option<&StoredValue> {
        let advises = |it: &&StoredValue| matches!(it.mark(), Some('x' | '!'));
        self.person().or_else(|| self.values.iter().find(advises)).filter(advises)
    }

    pub(super) fn person(&self) -> Option<&StoredValue> {
        self.value_by(PERSON)
    }

    pub(super) fn own(&self) -> Option<&StoredValue> {
        self.value_by(OWN)
    }

    /// The best of the values that any version of Nacre found.
    pub(super) fn best_by_nacre(&self) -> Option<&StoredValue> {
        self.values.iter().filter(|it| it.is_by_nacre()).max_by_key(|it| it.rank())
    }

    fn value_by(&self, source: &str) -> Option<&StoredValue> {
        self.place_of(source).ok().map(|index| &self.values[index])
    }

    fn place_of(&self, source: &str) -> Result<usize, usize> {
        self.values.binary_search_by(|old| old.source.as_str().cmp(source))
    }

    pub(super) fn add(&mut self, value: StoredValue) {
        match self.place_of(&value.source) {
            Ok(index) => self.values[index].revise(value),
            Err(index) => self.values.insert(index, value),
        }
    }

    /// Adds what Nacre has just found. A forced result holds at any greater depth too.
    pub(super) fn add_found(&mut self, mut found: StoredValue) {
        if let Some(old) = self.own().filter(|_| found.result().is_some()) {
            found.value.depth = found.value.depth.max(old.value.depth);
        }
        self.add(found);
    }

    /// Notes that Nacre has searched the position itself, with that many nodes.
    pub(super) fn add_search(&mut self, nodes: u64) {
        if let Ok(index) = self.place_of(OWN) {
            self.values[index].nodes = self.values[index].nodes.max(nodes);
        }
    }

    pub(super) fn add_line(&mut self, id: LineId, line: EnteredLine) {
        match self.lines.entry(id) {
            btree_map::Entry::Occupied(old) => old.into_mut().merge(line),
            btree_map::Entry::Vacant(place) => drop(place.insert(line)),
        }
    }

    pub(super) fn begins_game(&self) -> bool {
        self.lines.values().any(EnteredLine::begins_game)
    }

    /// Whether a pass was entered here. The stones cannot tell who passed into whose turn.
    pub(super) fn has_pass(&self) -> bool {
        self.lines.values().any(|line| line.next.contains(&Move::Pass))
    }

    pub(super) fn add_label(&mut self, point: Point, label: &str) {
        if !label.is_empty() {
            let label = label.replace(['\n', '\r'], " ");
            text::join(self.labels.entry(point).or_default(), &[label], "/");
        }
    }

    /// Takes in other entries for the position. No text is lost, and doing it twice adds nothing.
    pub(super) fn merge(&mut self, others: Vec<Self>) {
        let before = self.values.clone();
        let (mut comments, mut labels) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for other in others {
            other.values.into_iter().for_each(|value| self.merge_value(value, &before));
            other.lines.into_iter().for_each(|(id, line)| self.add_line(id, line));
            for (point, label) in other.labels {
                labels.entry(point).or_default().push(label);
            }
            comments.push(other.comment);
        }
        text::join(&mut self.comment, &comments, "\n");
        for (point, labels) in labels {
            text::join(self.labels.entry(point).or_default(), &labels, "/");
        }
    }

    fn merge_value(&mut self, mut new: StoredValue, before: &[StoredValue]) {
        let is_person =
            |it: &StoredValue| it.source == PERSON || it.source.starts_with(OTHER_PERSON);
        if is_person(&new) {
            if self.values.iter().any(|old| is_person(old) && old.value == new.value) {
                return;
            }
            // People's values have no depth to choose by, so each is kept.
            let mut number = 0;
            while self.value_by(&new.source).is_some() {
                number += 1;
                new.source = match number {
                    1 => OTHER_PERSON.to_owned(),
                    _ => format!("{OTHER_PERSON} {number}"),
                };
            }
            return self.add(new);
        }
        // What was exported to a `.db` comes back under another name.
        let is_copy = |old: &StoredValue| old.source != new.source && old.value == new.value;
        if new.proved || new.rest.is_some() || !before.iter().any(is_copy) {
            self.add(new);
        }
    }

    /// Whether two entries have the same values, texts and marks, whatever lines lead to them.
    pub(super) fn has_same_content(&self, other: &Self) -> bool {
        fn marks(entry: &Entry) -> impl Iterator<Item = &(String, String)> {
            entry.lines.values().flat_map(|line| &line.marks)
        }
        (&self.values, &self.comment, &self.labels)
            == (&other.values, &other.comment, &other.labels)
            && marks(self).eq(marks(other))
    }

    /// The labels, on each board that one of these symmetries makes of the key's.
    pub(super) fn turned_labels(
        &self,
        turns: impl IntoIterator<Item = Symmetry>,
    ) -> BTreeMap<Point, String> {
        let mut labels = BTreeMap::new();
        for turn in turns {
            for (&point, label) in &self.labels {
                labels.entry(turn.apply(point)).or_insert_with(|| label.clone());
            }
        }
        labels
    }
}
