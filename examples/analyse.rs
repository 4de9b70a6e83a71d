//! Prints the three best moves at the end of a game file, and then the same as JSON.
//!
//!     cargo run --release --example analyse -- game.sgf

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use nacre::formats::{self, ReadOptions, move_list};
use nacre::{Engine, Request};

fn main() -> Result<(), Box<dyn Error>> {
    let path: PathBuf = std::env::args_os().nth(1).ok_or("name a game file")?.into();
    let mut file = formats::read_path(&path, &ReadOptions::default())?;
    for warning in &file.warnings {
        eprintln!("warning: {warning}");
    }
    let position = file.games.remove(0)?.position()?;

    let request = Request::default().with_time(Duration::from_secs(1)).with_lines(3);
    let analysis = Engine::new().think(&position, &request, |_| {});
    for line in &analysis.lines {
        println!("{:5.1}%  {}", 100.0 * line.score.win_rate(), move_list::write(&line.moves));
    }
    println!("{}", serde_json::to_string(&analysis.json(&position))?);
    Ok(())
}
