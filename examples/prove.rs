//! Proves a win in renju, checks the proof as its reader would, and prints the win as a diagram.
//!
//!     cargo run --release --example prove -- h8a1i8a3h9o1 > win.svg

use std::error::Error;
use std::time::Duration;

use nacre::draw::{self, Figure, PictureStyle};
use nacre::formats::{move_list, proof};
use nacre::game::Replay;
use nacre::{Rule, Size, Solver, Task};

fn main() -> Result<(), Box<dyn Error>> {
    let moves = move_list::parse(&std::env::args().nth(1).ok_or("give the moves")?)?;
    let position = Replay::new(Rule::Renju, Size::default(), &moves)?.position;

    let mut task = Task::default();
    task.time = Some(Duration::from_secs(10));
    task.proof = true;
    let solution = Solver::new().solve(&position, &task);
    let sgf = proof::write(&solution.proof.ok_or("no win was proved")?);

    // Whoever gets the SGF can check it with no trust in the solver.
    let received = proof::read(&sgf)?;
    received.verify()?;
    eprintln!("{} wins: {}", position.to_move(), move_list::write(&solution.line));
    eprintln!("The proof has {} moves, and is valid.", received.moves());

    print!("{}", draw::svg(&Figure::after_line(&position, &solution.line), PictureStyle::Wood));
    Ok(())
}
