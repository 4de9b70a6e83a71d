//! From positions back to trees of moves.

use std::collections::HashMap;

use super::key::{Forms, Key, Layout};
use super::{Entry, value_note};
use crate::game::{Move, Point};
use crate::game::{NodeId, Record, Symmetry};

/// Records that grow as positions are added, each after those that lead to it. A position that no
/// known one leads to begins a record, as its set-up.
#[derive(Default)]
pub struct Forest {
    records: Vec<Record>,
    places: HashMap<Key, Place>,
}

/// Where a position's notes and moves are.
#[derive(Clone, Copy)]
struct Place {
    record: usize,
    node: NodeId,
    /// Turns the board from the key's way to the record's.
    turn: Symmetry,
}

impl Forest {
    /// Whether a game can hold the position.
    pub fn add(&mut self, key: Key, layout: &Layout, entry: &Entry) -> bool {
        let Ok(position) = layout.position() else { return false };
        let mover = layout.set_up.to_move.opponent();
        let mut first = None;
        let mut parents: Vec<Key> = Vec::new();
        let stones = layout.set_up.stones[mover].iter().copied().map(Move::Place);
        for played in stones.chain([Move::Pass]) {
            let mut before = layout.clone();
            before.set_up.to_move = mover;
            before.set_up.stones[mover].retain(|&stone| Some(stone) != played.point());
            let forms = before.forms();
            let parent = forms.key();
            if parents.contains(&parent) || (played == Move::Pass && first.is_some()) {
                continue;
            }
            // A transposition shows the move, but only the first goes on from it.
            let place = self.places.get(&parent).copied();
            let attached = place.map(|place| self.attach(place, &forms, played));
            first = first.or(attached);
            parents.push(parent);
        }
        let place = first.unwrap_or_else(|| self.begin(layout));
        let note = entry.summary().as_ref().map(value_note::write);
        if note.is_some() || !entry.comment.is_empty() || !entry.labels.is_empty() {
            let notes = self.records[place.record].notes_mut(place.node);
            notes.add_comment(&entry.comment);
            notes.add_comment(&note.unwrap_or_default());
            let labels = entry.labels_before([place.turn.inverse()]).into_iter();
            notes.labels.extend(labels.filter(|label| layout.size.contains(label.0)));
        }
        if position.outcome().is_none() {
            self.places.insert(key, place);
        }
        true
    }

    pub fn into_records(self) -> Vec<Record> {
        self.records
    }

    fn begin(&mut self, layout: &Layout) -> Place {
        let mut record = Record::new(layout.rule, layout.size);
        record.set_up = layout.set_up.clone();
        self.records.push(record);
        Place { record: self.records.len() - 1, node: NodeId::ROOT, turn: layout.forms().turn() }
    }

    /// Of the points that are alike by symmetry, each labelled one gets the move, or else any.
    fn attach(&mut self, parent: Place, before: &Forms, played: Move) -> Place {
        let record = &mut self.records[parent.record];
        let point_after = |turn: Symmetry| played.point().map(|point| turn.apply(point));
        let labelled: Vec<Point> = record.notes(parent.node).labels.iter().map(|it| it.0).collect();
        let mut turns: Vec<_> = before.turns().map(|turn| turn.then(parent.turn)).collect();
        let any = turns[0];
        turns.retain(|&turn| point_after(turn).is_some_and(|point| labelled.contains(&point)));
        turns.sort_by_key(|&turn| point_after(turn));
        turns.dedup_by_key(|turn| point_after(*turn));
        let mut add =
            |turn| record.add(parent.node, point_after(turn).map_or(Move::Pass, Move::Place));
        let turn = turns.first().copied().unwrap_or(any);
        let node = add(turn);
        for &twin in turns.iter().skip(1) {
            add(twin);
        }
        Place { record: parent.record, node, turn }
    }
}
