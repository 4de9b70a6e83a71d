//! Tournament opening rules, such as Swap2 and Soosorv-8.
//!
//! A [`Procedure`] is the rule, and a [`Course`] is one game's way through it. The course says
//! which [`Step`]s are open, and takes or refuses each [`Action`].
//! [`decide`](crate::analysis::opening::decide) asks the engine what to do.
//!
//! ```
//! use nacre::game::procedure::{Action, Course, Procedure, Step};
//! use nacre::{Color, Rule, Size};
//!
//! let start = Course::new(Procedure::SWAP2, Rule::Standard, Size::default())?;
//! let mut course = start.after(&Action::read_all("h8 i9 j7")?)?;
//! assert_eq!(course.player(), Some(Color::White));
//! assert!(course.steps().contains(&Step::Swap));
//! course.act(Action::Swap)?;
//! assert_eq!(course.to_string(), "swap2 h8 i9 j7 swap");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
pub(crate) use shape::{Mirrors, distance};
