//! Deleting positions and lines.

use std::collections::HashSet;

use super::entry::Entry;
use super::error::Result;
use super::key::Key;
use super::storage::Book;
use crate::game::{Move, Position};

/// What [`Book::delete_moves`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deleted {
    /// The positions that were deleted.
    pub positions: usize,
    /// The chosen moves that stay, because another line reaches the same position.
    pub kept_moves: usize,
}

impl Book {
    /// Deletes one position. Those that follow it stay.
    pub fn delete(&self, position: &Position) -> Result {
        self.writing(|| {
            self.remove(&Key::of(position))?;
            self.retract(Key::of(position))?;
            let mut before = position.clone();
            before.undo().map_or(Ok(()), |_| self.unrank(&Key::of(&before)))
        })
    }

    /// Deletes the moves whose entries are chosen, with all that follows them. A position stays
    /// while any line that is kept reaches it. With `recursive`, it also chooses among the moves
    /// that follow those which were not chosen.
    pub fn delete_moves(
        &self,
        position: &Position,
        is_chosen: impl Fn(&Entry) -> bool,
        recursive: bool,
    ) -> Result<Deleted> {
        self.writing(|| {
            // The positions whose moves are filtered. All of them stay.
            let mut filtered = HashSet::from([Key::of(position)]);
            let (mut pending, mut chosen) = (vec![Key::of(position)], HashSet::new());
            while let Some(key) = pending.pop() {
                for known in self.moves_from(&key)? {
                    if is_chosen(&known.entry) {
                        chosen.insert(known.key);
                    } else if recursive && filtered.insert(known.key.clone()) {
                        pending.push(known.key);
                    }
                }
            }
            // A position that one parent keeps is looked at again if that parent goes.
            let (mut pending, mut deleted) = (Vec::from_iter(chosen.clone()), Deleted::default());
            while let Some(key) = pending.pop() {
                if filtered.contains(&key) || self.get(&key)?.is_none_or(|it| it.begins_game()) {
                    continue;
                }
                let parents = self.known_parents(&key)?;
                if parents.iter().all(|it| filtered.contains(it) && chosen.contains(&key)) {
                    pending.extend(self.moves_from(&key)?.into_iter().map(|known| known.key));
                    self.remove(&key)?;
                    deleted.positions += 1;
                    if !parents.is_empty() {
                        self.retract(key)?;
                    }
                    parents.iter().try_for_each(|parent| self.unrank(parent))?;
                }
            }
            for key in &chosen {
                deleted.kept_moves += usize::from(self.get(key)?.is_some());
            }
            Ok(deleted)
        })
    }

    /// The positions in the book from which one move leads here.
    fn known_parents(&self, key: &Key) -> Result<Vec<Key>> {
        let mut parents = self.parents_by_stone(key)?;
        let passer = key.layout()?.forms().after(Move::Pass);
        // After two passes each position is the other's parent, which must not keep both.
        if let Some(entry) = self.get(&passer)?.filter(Entry::has_pass)
            && (entry.begins_game() || !self.parents_by_stone(&passer)?.is_empty())
        {
            parents.push(passer);
        }
        Ok(parents)
    }

    fn parents_by_stone(&self, key: &Key) -> Result<Vec<Key>> {
        let mut parents = Vec::new();
        for parent in key.layout()?.parents() {
            parents.extend(self.get(&parent)?.map(|_| parent));
        }
        Ok(parents)
    }
}
