//! The search and the solver.
//!
//! An [`Engine`] finds the best moves of a position: give it a [`Request`], and get an
//! [`Analysis`]. [`solve`] proves forced wins, and [`sisters`] plays the related games. Nothing
//! here reads a file or prints.
//!
//! A search reports each depth as it goes, and any thread can stop it through a [`Control`]:
//!
//! ```
//! use nacre::engine::{Control, Engine, Event, Request};
//! use nacre::{Point, Position, Rule, Size};
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! for point in ["h8", "i9", "j8"] {
//!     position.play(point.parse::<Point>()?)?;
//! }
//! let control = Control::new();
//! let request = Request::default().with_lines(2).with_control(control.clone());
//! let analysis = Engine::new().think(&position, &request, |event| {
//!     if let Event::Depth(so_far) = event
//!         && so_far.depth >= 4
//!     {
//!         control.stop();
//!     }
//! });
//! assert_eq!(analysis.lines.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "serde")]
mod analysis_report;
mod balance;
#[doc(hidden)]
pub mod bench;
pub(crate) mod board;
mod clock;
mod control;
pub(crate) mod draws;
#[doc(hidden)]
pub mod eval;
mod interface;
#[doc(hidden)]
pub mod kernels;
mod memory;
pub(crate) mod search;
mod setup;
pub(crate) mod simd;
pub mod sisters;
pub mod solve;

#[cfg(feature = "serde")]
pub use analysis_report::AnalysisReport;
#[cfg(feature = "cli")]
pub(crate) use analysis_report::LineReport;
pub(crate) use balance::Balance;
pub(crate) use board::Breadth;
pub use board::checksum;
pub use clock::Clock;
pub(crate) use clock::Instant;
pub use control::Control;
pub use draws::draw_rate;
pub(crate) use eval::Eval;
pub use interface::Engine;
pub use search::{Analysis, Event, Line, Params, Pass, Request, Score, Tunable};
pub use setup::Setup;
pub use simd::{Simd, release_freed_memory};
