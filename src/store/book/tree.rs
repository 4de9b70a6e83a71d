//! From positions back to trees of moves.
//!
//! The lines that were entered come first, as they were entered. Every other position, such as one
//! from a search or a `.db` file, then hangs under a position that leads to it.

use std::collections::HashMap;

use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::{Forms, Key, Layout};
use super::line::{Cursor, EnteredLine, LineId, SHAPES};
use super::storage::Book;
use super::value::StoredValue;
use super::{result_label, value_note};
use crate::game::{Move, NodeId, Point, Record, Symmetry};

/// Records that grow as positions are added. Call [`Self::add_starts`] for every position, and then
/// [`Self::add`] for every position in the order of the keys.
pub struct Trees<'a> {
    book: &'a Book,
    /// A library's `W` and `L` labels are values, and need no note.
    is_library: bool,
    records: Vec<Record>,
    placed: HashMap<Key, Placed>,
}

/// Where a position stands in the records.
#[derive(Default)]
struct Placed {
    /// The first gets the values, and the moves that were not entered.
    places: Vec<Place>,
    /// The first place of each position whose move to this one is shown.
    parents: Vec<(usize, NodeId)>,
    is_over: bool,
}

#[derive(Clone, Copy)]
struct Place {
    record: usize,
    node: NodeId,
    /// Turns the board from the key's way to the record's.
    turn: Symmetry,
    has_text: bool,
}

impl Place {
    fn id(self) -> (usize, NodeId) {
        (self.record, self.node)
    }
}

impl<'a> Trees<'a> {
    pub fn new(book: &'a Book, is_library: bool) -> Self {
        Self { book, is_library, records: Vec::new(), placed: HashMap::new() }
    }

    /// Begins a record for each way up that a game was entered from this position.
    pub fn add_starts(&mut self, layout: &Layout, entry: &Entry) -> Result {
        for (&id, line) in entry.lines.iter().filter(|it| it.1.begins_game()) {
            let place = self.begin(layout, turn_of(line, layout)?.inverse());
            self.follow(id, line, layout, place)?;
        }
        Ok(())
    }

    /// Adds a position with its notes, and says whether a game can hold it.
    pub fn add(&mut self, key: Key, layout: &Layout, entry: &Entry) -> Result<bool> {
        let Ok(position) = layout.position() else { return Ok(false) };
        let is_over = position.outcome().is_some();
        let is_placed = self.placed.contains_key(&key);
        // A value counts for every move that leads to it, entered or not.
        let is_valued = entry.values.iter().any(|it| it.source != result_label::SOURCE);
        let attached =
            (is_valued || !is_placed).then(|| self.attach(&key, layout, is_over)).flatten();
        if !is_placed {
            // A line that the start no longer reaches still says how the position goes on.
            let line = entry.lines.iter().max_by_key(|(_, it)| (it.is_start, it.next.len()));
            let turn =
                line.map_or_else(|| Ok(layout.forms().turn()), |it| turn_of(it.1, layout))?;
            let place = attached.unwrap_or_else(|| self.begin(layout, turn.inverse()));
            match line {
                Some((&id, line)) => self.follow(id, line, layout, place)?,
                None => self.placed.entry(key.clone()).or_default().places.push(place),
            }
        }
        self.placed.entry(key.clone()).or_default().is_over = is_over;
        self.write_notes(&key, layout, entry);
        Ok(true)
    }

    pub fn into_records(mut self) -> Vec<Record> {
        self.records.iter_mut().for_each(Record::follow_first_moves);
        self.records
    }

    fn begin(&mut self, layout: &Layout, turn: Symmetry) -> Place {
        let mut record = Record::new(layout.rule, layout.size);
        record.set_up = layout.turned(turn).set_up;
        self.records.push(record);
        Place { record: self.records.len() - 1, node: NodeId::ROOT, turn, has_text: false }
    }

    /// Puts a line's end at a place, and under it all that was entered after it.
    fn follow(&mut self, id: LineId, line: &EnteredLine, layout: &Layout, at: Place) -> Result {
        let to_key = turn_of(line, layout)?;
        let to_record = to_key.then(at.turn);
        let is_upright = to_record.apply(Point::new(1, 0)) == Point::new(1, 0);
        // Each line, with the move to it, the node before it, and that position's first place.
        let mut pending = vec![(Cursor::resume(id, layout.turned(to_key.inverse())), None)];
        while let Some((cursor, step)) = pending.pop() {
            let forms = cursor.layout.forms();
            let key = forms.key();
            // The position may have been deleted since.
            let line = self.book.get(&key)?.and_then(|mut entry| entry.lines.remove(&cursor.id));
            let Some(line) = line else { continue };
            let (record, placed) =
                (&mut self.records[at.record], self.placed.entry(key).or_default());
            let node = step.map_or(at.node, |(played, before, parent)| {
                placed.parents.push(parent);
                record.add(before, turned(played, to_record))
            });
            let turn = forms.turn().inverse().then(to_record);
            placed.places.push(Place { record: at.record, node, turn, has_text: line.has_text });
            for mark in line.marks {
                if is_upright || !SHAPES.contains(&mark.0.as_str()) {
                    record.notes_mut(node).properties.push(mark);
                }
            }
            let first = placed.places[0].id();
            let next = line.next.into_iter().rev();
            pending.extend(next.map(|played| (cursor.after(played), Some((played, node, first)))));
        }
        Ok(())
    }

    /// Shows the move to a position in each position that leads to it, and returns the first place.
    fn attach(&mut self, key: &Key, layout: &Layout, is_over: bool) -> Option<Place> {
        let mover = layout.set_up.to_move.opponent();
        let mut parents = self.placed.get(key).map(|it| it.parents.clone()).unwrap_or_default();
        let mut first = None;
        let stones = layout.set_up.stones[mover].iter().copied().map(Move::Place);
        for played in stones.chain([Move::Pass]) {
            if played == Move::Pass && (is_over || first.is_some() || self.placed.contains_key(key))
            {
                break;
            }
            let mut before = layout.clone();
            before.set_up.to_move = mover;
            before.set_up.stones[mover].retain(|&stone| Some(stone) != played.point());
            let forms = before.forms();
            let parent = self.placed.get(&forms.key()).filter(|it| !it.is_over);
            let parent = parent.and_then(|it| it.places.first().copied());
            if let Some(parent) = parent.filter(|it| !parents.contains(&it.id())) {
                parents.push(parent.id());
                let place = self.add_move(parent, &forms, played);
                first.get_or_insert(place);
            }
        }
        first
    }

    /// Of the points that are alike by symmetry, each labelled one gets the move, or else any.
    fn add_move(&mut self, parent: Place, before: &Forms, played: Move) -> Place {
        let record = &mut self.records[parent.record];
        let point_after = |turn: Symmetry| turned(played, turn).point();
        let labelled: Vec<Point> = record.notes(parent.node).labels.iter().map(|it| it.0).collect();
        let mut turns: Vec<_> = before.turns().map(|turn| turn.then(parent.turn)).collect();
        let any = turns[0];
        turns.retain(|&turn| point_after(turn).is_some_and(|point| labelled.contains(&point)));
        turns.sort_by_key(|&turn| point_after(turn));
        turns.dedup_by_key(|turn| point_after(*turn));
        let turn = turns.first().copied().unwrap_or(any);
        let node = record.add(parent.node, turned(played, turn));
        for &twin in turns.iter().skip(1) {
            record.add(parent.node, turned(played, twin));
        }
        Place { record: parent.record, node, turn, has_text: false }
    }

    /// The texts go where they were entered, and the values to the first place, the best last.
    fn write_notes(&mut self, key: &Key, layout: &Layout, entry: &Entry) {
        let places = &self.placed[key].places;
        let Some(&first) = places.first() else { return };
        if !entry.comment.is_empty() || !entry.labels.is_empty() {
            let mut texted: Vec<_> = places.iter().copied().filter(|it| it.has_text).collect();
            texted.extend(texted.is_empty().then_some(first));
            for place in texted {
                let notes = self.records[place.record].notes_mut(place.node);
                notes.add_comment(&entry.comment);
                let labels = entry.turned_labels([place.turn]).into_iter();
                notes.labels.extend(labels.filter(|label| layout.size.contains(label.0)));
            }
        }
        let is_in_label = |value: &StoredValue| {
            places.iter().any(|place| {
                let record = &self.records[place.record];
                let number = record.moves_to(place.node).len();
                result_label::read(record, place.node, number).as_ref() == Some(value)
            })
        };
        let mut values: Vec<_> = entry.values.iter().collect();
        values.retain(|it| {
            !(self.is_library && it.source == result_label::SOURCE && is_in_label(it))
        });
        values.sort_by_key(|it| it.rank());
        for value in values {
            self.records[first.record].notes_mut(first.node).add_comment(&value_note::write(value));
        }
    }
}

fn turn_of(line: &EnteredLine, layout: &Layout) -> Result<Symmetry> {
    let turn = Symmetry::all(layout.size).nth(line.turn.into());
    turn.ok_or_else(|| BookError::damaged("a line is turned in a way that its board cannot be"))
}

fn turned(played: Move, turn: Symmetry) -> Move {
    played.point().map_or(Move::Pass, |point| turn.apply(point).into())
}
