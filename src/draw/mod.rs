//! Positions and results, drawn for people.

mod analysis;
pub mod board;
pub mod book;
mod facts;
mod figure;
mod picture;
pub mod review;
pub mod sister;
pub mod solution;
mod summary;
mod threats;

pub use analysis::{Conclusion, DepthHeading, DepthRows, Finding, Findings, points};
pub use board::{Diagram, Look};
pub use facts::Annotations;
pub use figure::{Figure, Frame, Mark, Paint};
pub use picture::{Finish, png, svg};
pub use summary::{OpeningReport, Summary};
pub use threats::{Threat, Threats};

use facts::{FAINT, STRONG, fact};
