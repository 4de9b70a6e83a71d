//! Changes to one position, or to all that follow it. Each is on the disk when it returns.

use std::collections::HashSet;

use super::key::{Forms, Key};
use super::opinion::{OWN, PERSON};
use super::store::Batch;
use super::{Book, Entry, Opinion, Result};
use crate::engine::search::Analysis;
use crate::formats::db::{Bound, NO_MARK, Value};
use crate::game::{Point, Position};

/// The parts of a value that a person sets. The rest stay as they are shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Amendment {
    pub mark: Option<i8>,
    pub score: Option<i16>,
    pub depth: Option<i16>,
}

impl Book {
    pub fn set_comment(&self, position: &Position, comment: &str) -> Result {
        self.edit(position, |entry| comment.clone_into(&mut entry.comment))
    }

    /// An empty label clears the point. Points that are alike by symmetry share their label.
    pub fn set_label(&self, position: &Position, point: Point, label: &str) -> Result {
        let forms = Forms::of(position);
        self.edit(position, |entry| {
            for turn in forms.turns() {
                entry.labels.remove(&turn.apply(point));
            }
            entry.add_label(forms.turn().apply(point), label);
        })
    }

    /// A person's value is shown in place of any engine's, but not of a proof.
    pub fn amend(&self, position: &Position, amendment: Amendment) -> Result {
        let change = |entry: &mut Entry| {
            let shown = |entry: &Entry| entry.best().map_or(Value::NONE, |best| best.value);
            let old = shown(entry);
            let is_valued = amendment.score.is_some() || amendment.depth.is_some();
            let value = Value {
                mark: amendment.mark.map_or(old.mark, |mark| if mark > 0 { mark } else { NO_MARK }),
                score: amendment.score.unwrap_or(old.score),
                depth: amendment.depth.unwrap_or(old.depth),
                bound: if is_valued { Bound::Exact } else { old.bound },
            };
            // Taking an edit back must let later searches show again.
            entry.opinions.retain(|opinion| opinion.source != PERSON);
            if value != shown(entry) {
                entry.add(Opinion::new(PERSON, value));
            }
        };
        self.writing(|| {
            let key = Key::of(position);
            let before = self.get(&key)?.unwrap_or_default();
            self.edit(position, change)?;
            if self.get(&key)? == Some(before) { Ok(()) } else { self.retract(key) }
        })
    }

    /// Keeps the result of a search that was free to choose any move.
    pub fn record(&self, position: &Position, analysis: &Analysis) -> Result {
        let Some(best) = analysis.lines.first().filter(|_| analysis.depth > 0) else {
            return Ok(());
        };
        let forms = Forms::of(position);
        self.writing(|| {
            self.update(&forms.key(), |it| {
                it.add_found(Opinion::found(best.score, analysis.depth))
            })?;
            for line in &analysis.lines {
                let opinion = Opinion::found(-line.score.seen_after(1), analysis.depth - 1);
                self.update(&forms.after(line.moves[0].into()), |it| it.add_found(opinion))?;
            }
            Ok(())
        })
    }

    pub fn delete(&self, position: &Position) -> Result {
        self.writing(|| {
            self.remove(&Key::of(position))?;
            self.retract(Key::of(position))?;
            let mut before = position.clone();
            before.undo().map_or(Ok(()), |_| self.reopen(&Key::of(&before)))
        })
    }

    /// Deletes the moves that are chosen, each with all that follows it, and counts the positions.
    /// With `throughout`, it goes on choosing among the answers to the moves that stay.
    pub fn delete_moves(
        &self,
        position: &Position,
        is_chosen: impl Fn(&Entry) -> bool,
        throughout: bool,
    ) -> Result<usize> {
        self.writing(|| {
            let (mut pending, mut kept) = (vec![(Key::of(position), false)], HashSet::new());
            let mut count = 0;
            while let Some((key, is_deleted)) = pending.pop() {
                for known in self.known_stones(&key.layout()?.forms())? {
                    if !is_deleted && !is_chosen(&known.entry) {
                        if throughout && kept.insert(known.key.clone()) {
                            pending.push((known.key, false));
                        }
                    } else if self.remove(&known.key)? {
                        if !is_deleted {
                            self.retract(known.key.clone())?;
                        }
                        self.reopen(&key)?;
                        count += 1;
                        pending.push((known.key, true));
                    }
                }
            }
            Ok(count)
        })
    }

    /// A copy of a position and of all that follows it.
    pub fn branch(&self, position: &Position) -> Result<Batch> {
        self.reading(|| {
            let (batch, root) = (Batch::new()?, Key::of(position));
            batch.add(&root, &self.get(&root)?.unwrap_or_default())?;
            let (mut pending, mut seen) = (vec![root], HashSet::new());
            while let Some(key) = pending.pop() {
                for known in self.known_stones(&key.layout()?.forms())? {
                    if seen.insert(known.key.clone()) {
                        batch.add(&known.key, &known.entry)?;
                        pending.push(known.key);
                    }
                }
            }
            Ok(batch)
        })
    }

    /// Enters the positions that led here too, so that this one can be found from the start.
    pub(super) fn edit(&self, position: &Position, change: impl FnOnce(&mut Entry)) -> Result {
        self.writing(|| {
            let mut before = position.clone();
            while before.undo().is_some() {
                self.update(&Key::of(&before), |_| {})?;
            }
            self.update(&Key::of(position), change).map(drop)
        })
    }

    /// Withdraws the results that were backed up through a position which a person has changed.
    /// No estimate would ever replace them.
    fn retract(&self, changed: Key) -> Result {
        let mut pending = vec![changed];
        while let Some(key) = pending.pop() {
            for before in key.layout()?.earlier() {
                let own = self.get(&before)?.and_then(|entry| entry.own().cloned());
                let Some(own) = own.filter(|own| own.rest.is_some() && !own.proved) else {
                    continue;
                };
                if own.fate().is_some() {
                    self.update(&before, |entry| entry.opinions.retain(|it| it.source != OWN))?;
                    pending.push(before);
                } else {
                    self.reopen(&before)?;
                }
            }
        }
        Ok(())
    }

    /// A position that has lost a move is no longer ranked.
    fn reopen(&self, key: &Key) -> Result {
        if self.get(key)?.is_some() {
            self.update(key, |entry| entry.opinions.iter_mut().for_each(|it| it.rest = None))?;
        }
        Ok(())
    }
}
