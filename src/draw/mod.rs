//! Diagrams as SVG, PNG and GIF, and reviews and puzzles as web pages.
//!
//! Make a [`Figure`] of a position, add numbers or labels to it, and give it to [`svg`] or [`png`].
//! [`gif()`] shows several in turn.
//!
//! ```
//! use nacre::draw::{self, Figure, PictureStyle};
//! use nacre::{Point, Position, Rule, Size};
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! for point in ["h8", "i9", "j8"] {
//!     position.play(point.parse::<Point>()?)?;
//! }
//! let figure = Figure::new(&position).numbered(position.moves(), 1);
//! assert!(draw::png(&figure, PictureStyle::Wood, 1).starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod figure;
mod picture;
mod review;
mod sheet;
mod sister;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod terminal;

pub use animation::gif;
pub use figure::{Figure, Frame, Mark, StoneColor};
pub use picture::{PictureStyle, png, svg};
pub use review::review_page;
pub use sheet::puzzle_sheet;
