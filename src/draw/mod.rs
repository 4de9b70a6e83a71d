//! Positions and results, drawn for people.

mod analysis;
pub mod board;
pub mod book;
mod figure;
mod picture;
pub mod review;
pub mod sister;
pub mod solution;
mod summary;
mod threats;

pub use analysis::{Conclusion, DepthHeading, DepthRows, Finding, Findings, points};
pub use board::{Diagram, Look};
pub use figure::{Figure, Frame, Paint};
pub use picture::{Finish, png, svg};
pub use summary::{OpeningReport, Summary};
pub use threats::{Threat, Threats};

use std::fmt;

use anstyle::Style;

const FAINT: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();

/// Writes one line of a list of facts, with the values in a column.
fn fact(f: &mut fmt::Formatter<'_>, label: &str, value: impl fmt::Display) -> fmt::Result {
    writeln!(f, "{FAINT}{label:<10}{FAINT:#} {value}")
}
