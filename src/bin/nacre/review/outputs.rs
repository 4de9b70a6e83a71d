//! A review takes long, so whatever output would be refused at its end is refused before it.

use std::fs;
use std::path::Path;

use crate::{Error, Result, args};
use nacre::formats::sgf::{self, Event, Reader};

pub fn check(html: Option<&Path>, sgf: Option<&Path>, inputs: &[&Path]) -> Result {
    args::check_outputs([("--html", html), ("--sgf", sgf)], inputs)?;
    args::check_drawing("--html", html)?;
    let has_content = |path| fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    // `--sgf *.sgf` names a game as the output.
    match sgf.filter(|&path| has_content(path) && !is_review(path)) {
        Some(path) => {
            Err(Error::in_file(path, "it is not an earlier review, so --sgf will not replace it"))
        }
        None => Ok(()),
    }
}

/// Whether Nacre was the last to write a file, and left its verdict on the first game.
fn is_review(path: &Path) -> bool {
    let Ok(text) = sgf::read_text(path) else { return false };
    let Some(Ok(Event::Node(root))) = Reader::new(&text).nth(1) else { return false };
    let is_signed =
        |name| root.get(name).is_some_and(|it| it.lines().any(|line| line.starts_with("Nacre:")));
    is_signed("AP") && is_signed("C")
}
