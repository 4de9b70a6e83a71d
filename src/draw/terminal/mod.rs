//! Positions and results as text, with a terminal's styles.

mod analysis;
pub mod archive;
mod batch;
pub mod board;
pub mod book;
mod facts;
pub mod player;
mod puzzles;
mod review;
pub mod sister;
pub mod solution;
mod summary;
mod table;

pub use analysis::{Conclusion, DepthHeading, DepthRows, points};
pub use batch::BatchRows;
pub use board::{Diagram, Look};
pub use facts::{Annotations, printable};
pub use puzzles::PuzzleList;
pub use review::ReviewView;
pub use summary::Summary;

use facts::{FAINT, STRONG, fact};
