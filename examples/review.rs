//! Reviews every game of a file, lists the errors, and writes a page on which to step through them.
//!
//!     cargo run --release --example review -- game.sgf review.html

use std::error::Error;
use std::path::PathBuf;

use nacre::Request;
use nacre::analysis::review::Reviewer;
use nacre::draw;
use nacre::formats::{self, ReadOptions};
use nacre::store::save::{Kind, Output, Replace};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [games, page] = &paths[..] else { return Err("name a game file and a page".into()) };
    // This refuses at once to replace anything but an earlier review.
    let page = Output::new(page, Kind::ReviewPage, Replace::SameKind, &[games])?;

    let reviewer = Reviewer::new(Request::default().with_nodes(100_000));
    let mut reviews = Vec::new();
    for game in formats::read_path(games, &ReadOptions::default())?.games {
        let review = reviewer.review(&game?)?;
        for fault in review.moves.iter().filter(|it| it.verdict.is_fault()) {
            let remark = review.remark(fault).unwrap_or_default();
            println!("{}. {}: {remark}", fault.number, fault.played.line[0]);
        }
        println!("{}", review.summary());
        reviews.push(review);
    }
    Ok(page.write(draw::review_page(&reviews).as_bytes())?)
}
