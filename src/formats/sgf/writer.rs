//! SGF's syntax, written a node to a line.

use std::fmt::Display;

use super::values::{color_name, point_name};
use crate::game::{Color, Move, Size};

/// Builds a text in which every value is escaped. Calls can be chained.
#[derive(Debug, Default)]
pub struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    /// Begins a game or a variation.
    pub fn open(&mut self) -> &mut Self {
        self.text.push_str(if self.text.is_empty() { "(" } else { "\n(" });
        self.depth += 1;
        self
    }

    /// Ends a game or a variation.
    pub fn close(&mut self) -> &mut Self {
        self.depth -= 1;
        self.text.push_str(if self.depth == 0 { "\n)" } else { ")" });
        self
    }

    /// Begins a node.
    pub fn node(&mut self) -> &mut Self {
        self.text.push_str(if self.text.ends_with('(') { ";" } else { "\n;" });
        self
    }

    /// Begins a game, and its root node with what every file of Nacre's says first.
    pub fn root(&mut self, game_type: u32) -> &mut Self {
        self.open().node().property("FF", 4).property("GM", game_type).property("CA", "UTF-8");
        self.property("AP", concat!("Nacre:", env!("CARGO_PKG_VERSION")))
    }

    /// Writes `SZ`.
    pub fn size(&mut self, size: Size) -> &mut Self {
        match (size.width(), size.height()) {
            (width, height) if width == height => self.property("SZ", width),
            (width, height) => self.property("SZ", format_args!("{width}:{height}")),
        }
    }

    /// `B[hh]`, or `W[]` for a pass.
    pub fn play(&mut self, color: Color, played: Move, size: Size) -> &mut Self {
        let value = played.point().map(|point| point_name(point, size));
        self.property(color_name(color), value.unwrap_or_default())
    }

    /// A property with one value.
    pub fn property(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.values(name, [value])
    }

    /// A property with several values. With none, it is left out.
    pub fn values(&mut self, name: &str, values: impl IntoIterator<Item: Display>) -> &mut Self {
        let mut unwritten_name = name;
        for value in values {
            self.text.push_str(std::mem::take(&mut unwritten_name));
            self.text.push('[');
            for letter in value.to_string().chars() {
                if matches!(letter, ']' | '\\') {
                    self.text.push('\\');
                }
                self.text.push(letter);
            }
            self.text.push(']');
        }
        self
    }

    /// The text so far.
    pub fn finish(self) -> String {
        self.text + "\n"
    }
}
