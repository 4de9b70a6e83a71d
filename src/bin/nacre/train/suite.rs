//! `nacre train suite`: finds positions for `nacre bench --suite` in self-play games.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::Run;
use super::games::GameFiles;
use crate::{Error, Result, output, signals};
use nacre::draw::terminal::points;
use nacre::engine::{Engine, Request};
use nacre::formats::move_list;
use nacre::game::Position;
use nacre::lab::suite;
use nacre::lab::train::targets::RunGame;

/// A game is mostly decided in the last plies that its own searches took to be open.
const LAST_OPEN_PLIES: usize = 6;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  nacre train suite games --positions 100 > suite.tsv")]
pub struct Args {
    #[command(flatten)]
    games: GameFiles,
    /// How many positions to find; each is from another game
    #[arg(long, value_name = "N", default_value_t = 50)]
    positions: usize,
    /// Nodes for the search that decides a position's answer
    #[arg(long, default_value_t = 8_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    pub run: Run,
}

impl Args {
    pub fn run(&self) -> Result {
        let (mut games, _) = self.games.read()?;
        games.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.run.seed));
        let long = Request::default().with_nodes(self.nodes).with_control(signals::control());
        let (progress, mut found) = (output::progress(self.positions as u64, "positions"), 0);
        output::print("rule\tsize\tmoves\tbest\tevidence\n")?;
        for games in games.chunks(16 * rayon::current_num_threads()) {
            if found == self.positions || long.control.is_stopped() {
                return Ok(());
            }
            let rows: Vec<_> =
                games.par_iter().with_max_len(1).flat_map(|it| row(it, &long)).collect();
            for row in rows.iter().take(self.positions - found) {
                progress.suspend(|| output::print(row))?;
                progress.inc(1);
                found += 1;
            }
        }
        if found < self.positions && !long.control.is_stopped() {
            return Err(Error::Failed(format!("the games hold only {found} such positions")));
        }
        Ok(())
    }
}

fn row((header, game): &RunGame, long: &Request) -> Option<String> {
    game.winner?;
    let end = 1 + game.turns.iter().rposition(|turn| turn.score.is_some_and(suite::is_open))?;
    let mut engine = Engine::new();
    (end.saturating_sub(LAST_OPEN_PLIES)..end).find_map(|ply| {
        game.turns[ply].score?;
        let moves = game.turns[..ply].iter().map(|turn| turn.point);
        let mut position = Position::new(header.rule, header.size);
        moves.clone().try_for_each(|point| position.play(point).map(drop)).ok()?;
        let [best, second] = suite::problem(&mut engine, &position, long)?;
        let (score, next) = (points(best.score), points(second.score));
        let (rule, size, moves) = (header.rule, header.size, move_list::write(moves));
        let evidence =
            format!("scores {score} in {} nodes, and {} {next}", long.nodes?, second.moves[0]);
        Some(format!("{rule}\t{size}\t{moves}\t{}\t{evidence}\n", best.moves[0]))
    })
}
