//! The JSON forms of the game's small values.

use serde::{Serialize, Serializer};

use super::{Color, Foul, Move, Outcome, Point, Rule, Size};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        /// As it is displayed.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

as_text!(Color, Foul, Move, Point, Rule);

/// As `[width, height]`.
impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.width(), self.height()].serialize(serializer)
    }
}

/// As the winner's colour, or `draw`.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.winner() {
            Some(winner) => winner.serialize(serializer),
            None => serializer.serialize_str("draw"),
        }
    }
}
