//! Results go to standard output and remarks to standard error, in colour on a terminal only.
//! `println!` would panic on a closed pipe, so commands write through these.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use nacre::draw::terminal::{Look, printable};

/// Prints text as it is, less its styles where they are not wanted.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.to_string().as_bytes())?;
    out.flush()
}

/// Prints one object on one line.
pub fn json(object: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(object)?)
}

/// Points or moves as JSON gives them.
pub fn names(moves: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

/// A bar on standard error, which shows on a terminal only.
pub fn progress(len: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left");
    let bar = ProgressBar::new(len).with_style(style.expect("the template is sound"));
    bar.set_prefix(unit.to_owned());
    bar
}

pub fn look() -> Look {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Look::Plain } else { Look::Wood }
}

pub fn warning(message: impl Display) {
    remark("warning", AnsiColor::Yellow, message);
}

pub fn error(message: impl Display) {
    remark("error", AnsiColor::Red, message);
}

fn remark(kind: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    let message = printable(&message.to_string());
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}
