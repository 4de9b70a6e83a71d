//! What the page learns as it starts.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::MAX_MESSAGE_BYTES;
use super::context::{Answer, Options, json};
use super::game::Game;
use crate::formats::Format;
use crate::game::procedure::Procedure;
use crate::game::{CanonicalOpening, Rule, Size};

/// What tournaments play, besides each opening rule's plain form.
const NUMBERED: [&str; 2] = ["soosorv-8", "taraguchi-10"];

pub fn hello(options: &Options) -> Answer {
    let numbered = NUMBERED.map(|name| name.parse().expect("it is an opening rule"));
    let opening_rule = |it: Procedure| json!({ "name": it.to_string(), "rule": it.implied_rule() });
    let format = |it: &Format| json!({ "name": it.to_string(), "about": it.about() });
    // The page is not told where the files are.
    let name = |path: &Option<PathBuf>| {
        path.as_deref().and_then(Path::file_name).map(|name| name.display().to_string())
    };
    json(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "threads": options.threads.max(1),
        "max_message_bytes": MAX_MESSAGE_BYTES,
        "rules": Rule::ALL,
        "defaults": { "rule": options.default_rule, "size": options.default_size },
        "sides": [Size::MIN_SIDE, Size::MAX_SIDE],
        "opening_rules": Vec::from_iter(Procedure::ALL.into_iter().chain(numbered).map(opening_rule)),
        "openings": CanonicalOpening::all(),
        "formats": Vec::from_iter(Format::ALL.iter().filter(|it| it.is_writable()).map(format)),
        "book": name(&options.book),
        "archive": name(&options.archive),
    }))
}

/// The game that was given on the command line.
pub fn start(options: &Options) -> Answer {
    json(&options.start.as_ref().map(Game::of).transpose()?)
}
