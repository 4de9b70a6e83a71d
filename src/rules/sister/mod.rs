//! The plain referees of the sister games.
