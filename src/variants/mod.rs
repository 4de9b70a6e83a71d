//! The sister games.
