//! Nacre is a five-in-a-row engine for gomoku, renju and caro.
//!
//! # Find a move
//!
//! Build a [`Position`] under a [`Rule`], and ask an [`Engine`] to think about it. The position is
//! also the referee: it knows the fouls, and how the game ended.
//!
//! ```
//! use nacre::{Engine, Point, Position, Request, Rule, Size};
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! for point in ["h8", "i9", "j8"] {
//!     position.play(point.parse::<Point>()?)?;
//! }
//!
//! let request = Request::default().with_nodes(10_000).with_lines(3);
//! let analysis = Engine::new().think(&position, &request, |_| {});
//! for line in &analysis.lines {
//!     println!("{} wins {:.0}%", line.moves[0], 100.0 * line.score.win_rate());
//! }
//! position.play(analysis.best().expect("the game is not over"))?;
//! assert_eq!(position.outcome(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] limits the search by time, depth or nodes. A [`Score`] is always for the side to
//! move. With one thread and no time limit, the same calls give the same answers on every machine.
//!
//! # Prove a win
//!
//! A [`Solver`] looks for a forced win. Its [`Proof`] answers every defence, and is checked by the
//! rules alone.
//!
//! ```
//! use nacre::{Point, Position, Rule, Size, Solver, Task, Verdict};
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! for point in ["h8", "a1", "i8", "a3", "h9", "o1"] {
//!     position.play(point.parse::<Point>()?)?;
//! }
//!
//! let mut task = Task::default();
//! task.proof = true;
//! let solution = Solver::new().solve(&position, &task);
//! assert_eq!(solution.verdict, Verdict::Win);
//! solution.proof.expect("it was asked for").verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Types that may gain fields, such as [`Task`], are made with `default()` or `new()` and then
//! changed.
//!
//! # Read, review and draw a game
//!
//! [`formats`] reads other programs' files into [`Record`]s, and writes them back. A
//! [`Reviewer`](analysis::review::Reviewer) judges every move of a record, and [`draw`] makes
//! diagrams.
//!
//! ```
//! use nacre::Request;
//! use nacre::analysis::review::Reviewer;
//! use nacre::draw::{self, Figure, PictureStyle};
//! use nacre::formats::{self, Format, ReadOptions, Target};
//!
//! // `formats::read_path` reads a file. Both tell the format from the content.
//! let text = "h8 h9 i8 i9 j8 j9 k8 k9 a1 l9";
//! let mut file = formats::read(text.as_bytes(), "".as_ref(), &ReadOptions::default())?;
//! let game = file.games.remove(0)?;
//!
//! let review = Reviewer::new(Request::default().with_nodes(2_000)).review(&game)?;
//! for fault in review.moves.iter().filter(|it| it.verdict.is_fault()) {
//!     println!("Move {}: {} was better", fault.number, fault.best.line[0]);
//! }
//!
//! let sgf = Target::new(Format::Sgf).write(&[review.annotated()])?.bytes;
//! let svg = draw::svg(&Figure::new(review.last_position()), PictureStyle::Wood);
//! let json = serde_json::to_value(&review)?;
//! assert_eq!(json["moves"][8]["verdict"], "missed-win");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where things are
//!
//! | Module | For | Cargo feature |
//! |---|---|---|
//! | [`game`] | Rules, positions, records, opening rules and the sister games | |
//! | [`engine`] | The search, the solver and its proofs | |
//! | [`analysis`] | Reviews, puzzles, opening advice and playing levels | |
//! | [`formats`] | Game files, move lists, proofs and `.db` files | `formats` |
//! | [`store`] | The book of analysis, the archive of games, and writing files safely | `book`, `archive` |
//! | [`draw`] | Diagrams as SVG, PNG and GIF, and reviews and puzzles as web pages | `diagrams` |
//!
//! With the `serde` feature, results serialise to the JSON that the command line prints. A review
//! and a book query implement `Serialize`. A result that needs its position has a method instead,
//! such as [`Analysis::json`].
//!
//! The default feature, `cli`, builds the `nacre` program and turns on all the others. A library
//! user can leave it out:
//!
//! ```toml
//! [dependencies.nacre]
//! path = "../nacre"
//! default-features = false
//! features = ["formats", "serde"]
//! ```
//!
//! All but [`store`] also builds for `wasm32-unknown-unknown`, where the engine has one thread. The
//! `examples` folder has whole programs. What these pages show stays compatible; hidden items serve
//! Nacre's own programs, and may change in any release.

// What only the command line calls is checked for dead code in the default build.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(feature = "diagrams")]
pub mod draw;
pub mod engine;
#[cfg(feature = "formats")]
pub mod formats;
pub mod game;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "board")]
#[doc(hidden)]
pub mod messages;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod play;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod protocol;
#[cfg(not(target_family = "wasm"))]
pub mod store;

#[doc(hidden)]
pub use engine::kernels::Kernels;
pub use engine::solve::{Attack, Proof, Refutation, Solution, Solver, Task, Verdict};
pub use engine::{Analysis, Clock, Control, Engine, Event, Line, Pass, Request, Score};
pub use game::{
    Color, Foul, Move, MoveError, Outcome, ParseError, Point, Position, Record, Rule, Size,
};
