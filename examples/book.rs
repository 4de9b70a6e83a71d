//! Adds ten searches of a renju position to a book, and lists the moves that the book then knows.
//!
//!     cargo run --release --example book -- renju.book h8i9

use std::error::Error;

use nacre::formats::move_list;
use nacre::game::Replay;
use nacre::store::book::{Book, GrowOptions};
use nacre::{Engine, Request, Rule, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [path, moves] = &words[..] else { return Err("name a book and give the moves".into()) };
    let position = Replay::new(Rule::Renju, Size::default(), &move_list::parse(moves)?)?.position;

    let mut book = Book::open_to_write(path.as_ref())?;
    let mut options = GrowOptions::new(Request::default().with_nodes(50_000));
    options.searches = Some(10);
    book.grow(&position, &options, &mut [Engine::new()], |_| {})?;

    for known in book.query(&position)?.moves {
        println!("{:4} {:4} {}", known.played, known.tag(), known.entry.comment);
    }
    Ok(())
}
