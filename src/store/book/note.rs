//! What a person writes about a position.

use super::error::{BookError, Result};
use super::storage::Book;
use super::text;
use crate::game::{MoveError, Point, Position};

/// A comment and labels for one position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Note {
    /// It goes below the position's comment, unless that holds it already.
    pub comment: String,
    /// The comment takes the place of the old one, and if it is empty, removes it.
    pub replaces_comment: bool,
    /// Each takes the place of its point's label. An empty one removes it.
    pub labels: Vec<(Point, String)>,
}

impl Book {
    /// Adds all of a note or none of it, with the moves that led to the position.
    pub fn add_note(&self, position: &Position, note: &Note) -> Result {
        if let Some(&(point, _)) = note.labels.iter().find(|it| !position.size().contains(it.0)) {
            return Err(BookError::Refused(MoveError::OffBoard(point).to_string()));
        }
        self.writing(|| {
            if note.replaces_comment {
                self.set_comment(position, &note.comment)?;
            } else if !note.comment.is_empty() {
                self.edit(position, |entry, line| {
                    text::join(&mut entry.comment, std::slice::from_ref(&note.comment), "\n");
                    line.has_text = true;
                })?;
            }
            note.labels
                .iter()
                .try_for_each(|(point, label)| self.set_label(position, *point, label))
        })
    }
}
