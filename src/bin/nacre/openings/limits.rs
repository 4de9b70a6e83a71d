//! How long a question about an opening is thought over, and what may answer in place of a search.

use std::time::Duration;

use clap::value_parser;

use crate::{args, signals};
use nacre::analysis::opening::table::OpeningTable;
use nacre::engine::Request;
use nacre::game::Position;

const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, clap::Args)]
pub struct Limits {
    /// Think for this long: 0.5, 500ms, 10s, 2m [default: 5s, if there is no other limit]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    time: Option<Duration>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl Limits {
    pub fn request(&self) -> Request {
        Request::default()
            .with_time(self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME)))
            .with_nodes(self.nodes)
            .with_control(signals::control())
    }
}

/// Lines on the values that were not searched now. `from_book` is none if no book was named.
pub fn sources(position: &Position, from_table: bool, from_book: Option<bool>) -> String {
    let mut text = match from_book {
        Some(true) => "The book's values are used where it has them.\n",
        Some(false) => {
            "The book has no value here from as much search as this. A smaller --time or --nodes\n\
             lets shallower ones count.\n"
        }
        None => "",
    }
    .to_owned();
    if from_table {
        let which = if from_book == Some(true) { "The other" } else { "These" };
        let nodes = OpeningTable::embedded().nodes_behind(position.moves().len());
        text += &format!(
            "{which} values are from the table of the 26 openings, which had {nodes} nodes for them.\n\
             With more --time or --nodes than that, Nacre searches instead.\n"
        );
    }
    text
}
