//! An archive's games and next moves, in the terminal.

use std::fmt;

use super::table::{self, percent};
use super::{Diagram, Look, fact};
use crate::draw::Figure;
use crate::formats::move_list;
use crate::game::Position;
use crate::store::archive::{Explored, Found, FoundGame, NextMove, Tally, Winner};

/// A row for each game.
pub struct FoundView<'a>(pub &'a Found);

impl fmt::Display for FoundView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NEXT_MOVES: usize = 5;
        let Found { total, games } = self.0;
        let is_mixed = games.iter().any(|it| (it.rule, it.size) != (games[0].rule, games[0].size));
        let row = |game: &FoundGame| {
            let score = |winner| match winner {
                Winner::Black => "1-0",
                Winner::White => "0-1",
                Winner::Draw => "draw",
            };
            [
                game.id.to_string(),
                game.date.clone(),
                game.black.clone(),
                game.white.clone(),
                game.result.map_or("?", score).to_owned(),
                game.moves.len().to_string(),
                move_list::write(game.moves.iter().skip(game.reached_after).take(NEXT_MOVES)),
                if is_mixed { format!("{} {}", game.rule, game.size) } else { String::new() },
                game.event.clone(),
            ]
        };
        let titles = [">Id", "Date", "Black", "White", "Result", ">Moves", "Next", "Rule", "Event"];
        table::write(f, titles, games.iter().map(row))?;
        if games.len() as u64 == *total {
            return writeln!(f, "Found: games {total}");
        }
        writeln!(f, "Found: games {total}, shown {} (see --limit)", games.len())
    }
}

/// The board with the number of games on each move, and a row for each move.
pub struct ExploredView<'a> {
    /// The position that was asked about.
    pub position: &'a Position,
    /// The archive's answer.
    pub explored: &'a Explored,
    /// How to draw the board.
    pub look: Look,
}

impl fmt::Display for ExploredView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, explored: Explored { total, results, moves }, look } = *self;
        let counts =
            moves.iter().filter_map(|it| Some((it.played.point()?, short(it.tally.games))));
        writeln!(f, "{}", Diagram::of(Figure::new(position).marked(counts), look))?;
        let (rule, size, mover) = (position.rule(), position.size(), position.to_move());
        fact(f, "Position", format_args!("{rule}, {size}, {mover} to move"))?;
        let Tally { black_wins, draws, white_wins, .. } = results;
        let by_result = format!("black won {black_wins}, drawn {draws}, white won {white_wins}");
        fact(
            f,
            "Games",
            if *total == 0 { "none".to_owned() } else { format!("{total}: {by_result}") },
        )?;
        let row = |NextMove { played, tally, opening, book, .. }: &NextMove| {
            [
                played.to_string(),
                tally.games.to_string(),
                tally.black_wins.to_string(),
                tally.draws.to_string(),
                tally.white_wins.to_string(),
                percent(tally.for_player(mover).score()),
                opening.map(|it| format!("{} {}", it.code, it.name)).unwrap_or_default(),
                book.as_ref().map(|it| it.tag.clone()).unwrap_or_default(),
                book.as_ref().map(|it| it.comment.clone()).unwrap_or_default(),
            ]
        };
        if !moves.is_empty() {
            writeln!(f)?;
        }
        let score = format!(">Score for {mover}");
        let titles =
            ["Move", ">Games", ">Black", ">Draws", ">White", &score, "Opening", ">Book", "Comment"];
        table::write(f, titles, moves.iter().map(row))
    }
}

/// A count in four characters at most, which keeps the board narrow.
fn short(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        1000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}
