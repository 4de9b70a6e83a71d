//! Dialogues with `pbrain-nacre`, as managers and boards hold them.

mod analysis;
mod bad_input;
mod brain;
#[cfg(feature = "book")]
mod database;
mod files;
mod gomocup;
mod interruptions;
mod limits;
mod openings;
mod piskvork;
mod pitfalls;
mod yixin;
