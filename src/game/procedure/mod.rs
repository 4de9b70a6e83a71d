//! Tournament opening rules. `script` describes each as data, and a [`Course`] is one game's way
//! through it.

mod action;
mod course;
mod name;
mod reach;
mod script;
mod shape;
#[cfg(test)]
mod tests;

pub use action::{Action, find_opening};
pub use course::{Course, Refusal, Seat};
pub use name::Procedure;
pub use script::{Step, Zone};
pub use shape::{Mirrors, distance};
