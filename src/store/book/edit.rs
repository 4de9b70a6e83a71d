//! Changes to one position. Each is on the disk when it returns.

use super::entry::Entry;
use super::error::Result;
use super::key::{Forms, Key, Layout};
use super::line::{Cursor, EnteredLine};
use super::storage::Book;
use super::text;
use super::value::{PERSON, StoredValue};
use crate::engine::Analysis;
use crate::formats::db::{Bound, NO_MARK, Value};
use crate::game::{Move, Point, Position};

/// The parts of a value that a person sets. The rest stay as they are shown.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ValueEdit {
    /// A character code, as in [`Value::mark`]. Zero or less clears every source's mark.
    pub mark: Option<i8>,
    /// The score for the side to move.
    pub score: Option<i16>,
    /// The depth.
    pub depth: Option<i16>,
}

impl Book {
    /// Adds a position, and the moves that led to it.
    pub fn add_line(&self, position: &Position) -> Result {
        self.edit(position, |_, _| {})
    }

    /// Whether a position is in the book, with all those that led to it.
    pub fn has_line(&self, position: &Position) -> Result<bool> {
        self.reading_with_retries(|| {
            for (cursor, _) in path_to(position) {
                if self.get(&cursor.layout.forms().key())?.is_none() {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Replaces a position's comment.
    pub fn set_comment(&self, position: &Position, comment: &str) -> Result {
        self.edit(position, |entry, line| {
            comment.clone_into(&mut entry.comment);
            line.has_text = !comment.is_empty();
        })
    }

    /// Replaces the comment that an editor last saw. If it has changed since, both texts are kept.
    #[doc(hidden)]
    pub fn revise_comment(&self, position: &Position, seen: &str, comment: &str) -> Result {
        self.edit(position, |entry, line| {
            if entry.comment == seen {
                entry.comment.clear();
            }
            text::join(&mut entry.comment, &[comment.to_owned()], "\n");
            line.has_text = !entry.comment.is_empty();
        })
    }

    /// Labels a point, or with no text clears it. Points that are alike by symmetry share a label.
    pub fn set_label(&self, position: &Position, point: Point, label: &str) -> Result {
        let forms = Forms::of(position);
        self.edit(position, |entry, line| {
            for turn in forms.turns() {
                entry.labels.remove(&turn.apply(point));
            }
            entry.add_label(forms.turn().apply(point), label);
            line.has_text = !label.is_empty();
        })
    }

    /// Sets a person's value, which is shown in place of any engine's, but not of a proof.
    pub fn set_value(&self, position: &Position, edit: ValueEdit) -> Result {
        self.writing(|| {
            let mut is_changed = false;
            self.edit(position, |entry, _| {
                let before = entry.values.clone();
                edit.apply(entry);
                is_changed = entry.values != before;
            })?;
            if is_changed { self.retract(Key::of(position)) } else { Ok(()) }
        })
    }

    /// Keeps the result of a search that was free to choose any move, with only the first move of
    /// each line. [`Self::save_analysis`] keeps whole lines.
    pub fn add_analysis(&self, position: &Position, analysis: &Analysis) -> Result {
        let Some(best) = analysis.lines.first().filter(|_| analysis.depth > 0) else {
            return Ok(());
        };
        let (forms, depth, nodes) = (Forms::of(position), analysis.depth, analysis.nodes);
        self.writing(|| {
            self.edit(position, |it, _| {
                it.add_found(StoredValue::found(best.score, depth, nodes))
            })?;
            for line in &analysis.lines {
                let Some(&first) = line.moves.first() else { continue };
                let found = StoredValue::found(-line.score.seen_after(1), depth - 1, nodes);
                self.update(&forms.after(first.into()), |it| it.add_found(found))?;
            }
            Ok(())
        })
    }

    /// Changes a position's entry. The positions that led to it are entered too, so that it can be
    /// found from the start, and is exported as it was played.
    pub(super) fn edit(
        &self,
        position: &Position,
        change: impl FnOnce(&mut Entry, &mut EnteredLine),
    ) -> Result {
        let mut change = Some(change);
        self.writing(|| {
            for (cursor, next) in path_to(position) {
                let forms = cursor.layout.forms();
                let mut line = EnteredLine { next: Vec::from_iter(next), ..cursor.line(&forms) };
                self.update(&forms.key(), |entry| {
                    if let Some(change) = change.take_if(|_| next.is_none()) {
                        change(entry, &mut line);
                    }
                    entry.add_line(cursor.id, line);
                })?;
            }
            Ok(())
        })
    }

    /// Withdraws the results that were backed up through a position which a person has changed.
    /// No estimate would ever replace them.
    pub(super) fn retract(&self, changed: Key) -> Result {
        let is_backed_up = |it: &StoredValue| it.rest.is_some() && !it.proved;
        let is_stale = |it: &StoredValue| is_backed_up(it) && it.result().is_some();
        let mut pending = vec![changed];
        while let Some(key) = pending.pop() {
            for parent in key.layout()?.parents() {
                let values = self.get(&parent)?.unwrap_or_default().values;
                if values.iter().any(is_stale) {
                    self.update(&parent, |entry| entry.values.retain(|it| !is_stale(it)))?;
                    pending.push(parent.clone());
                }
                if values.iter().any(is_backed_up) {
                    self.unrank(&parent)?;
                }
            }
        }
        Ok(())
    }

    /// Makes `grow` rank a position's moves again, because one of them has changed or gone.
    pub(super) fn unrank(&self, key: &Key) -> Result {
        if self.get(key)?.is_some() {
            self.update(key, |entry| entry.values.iter_mut().for_each(|it| it.rest = None))?;
        }
        Ok(())
    }
}

impl ValueEdit {
    fn apply(self, entry: &mut Entry) {
        let shown = |entry: &Entry| entry.best().map_or(Value::NONE, |best| best.value);
        if self.mark.is_some_and(|mark| mark <= 0) {
            entry.values.iter_mut().filter(|it| !it.proved).for_each(StoredValue::clear_mark);
        }
        // A mark alone copies no score, which would then hide every later and deeper one.
        let old = match (self.score, self.depth) {
            (None, None) => entry.person().map_or(Value::NONE, |it| it.value),
            _ => Value { bound: Bound::Exact, ..shown(entry) },
        };
        let value = Value {
            mark: self.mark.map_or(old.mark, |mark| if mark > 0 { mark } else { NO_MARK }),
            score: self.score.unwrap_or(old.score),
            depth: self.depth.unwrap_or(old.depth),
            bound: old.bound,
        };
        // Taking an edit back must let later searches show again.
        entry.values.retain(|it| it.source != PERSON && it.value != Value::NONE);
        if value != Value::NONE && value != shown(entry) {
            entry.add(StoredValue::new(PERSON, value));
        }
    }
}

/// Each position from a game's start to its end, with the move that follows it.
pub(super) fn path_to(position: &Position) -> Vec<(Cursor, Option<Move>)> {
    let mut start = position.clone();
    while start.undo().is_some() {}
    let (mut cursor, mut path) = (Cursor::start(Layout::of(&start)), Vec::new());
    for &played in position.moves() {
        let next = cursor.after(played);
        path.push((std::mem::replace(&mut cursor, next), Some(played)));
    }
    path.push((cursor, None));
    path
}
