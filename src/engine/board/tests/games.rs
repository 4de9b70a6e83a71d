//! Positions to test on.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::engine::board::*;
use crate::game::{Color, Move, Position, Rule, Size, Stone};

pub const SIZES: [(i32, i32); 8] =
    [(15, 15), (5, 5), (6, 9), (20, 20), (26, 7), (7, 7), (5, 26), (26, 26)];

/// Arbitrary worths of both signs, up to the limit.
pub fn table(rule: Rule) -> PatternTable {
    let limit = PatternTable::MAX_WORTH;
    PatternTable::new(rule, |_, combination| {
        let worth = |salt| scramble(combination as u64 * 2 + salt) as i32 % limit;
        Worth { on_move: worth(0), waiting: worth(1) }
    })
}

/// The positions of a game that nobody wins. Its moves crowd together and favour their own lines,
/// so that threats and fouls abound. Some games have passes, and some dead stones.
pub fn random_game(rule: Rule, size: Size, seed: u64) -> Vec<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let dead = size.points().sample(&mut rng, if seed % 5 == 4 { size.area() / 20 } else { 0 });
    let dead = dead.into_iter().map(|point| (point, Stone::Dead));
    let mut position = Position::from_stones(rule, size, dead, Color::Black).unwrap();
    let focus = size.points().choose(&mut rng).unwrap();
    let mut positions = Vec::new();
    for _ in 0..250 {
        let own: Vec<_> = position.stones(position.to_move()).collect();
        let (from, reach) = own.choose(&mut rng).map_or((focus, 3), |&stone| (stone, 2));
        let point = from.step(
            (rng.random_range(-1..=1), rng.random_range(-1..=1)),
            rng.random_range(1..=reach),
        );
        let pass = seed % 3 == 2 && rng.random_ratio(1, 8);
        let mut next = position.clone();
        if next.play(if pass { Move::Pass } else { point.into() }).is_err() {
            continue;
        }
        next.lapse_foul();
        if next.outcome().is_none() && positions.len() < 70 {
            position = next;
            positions.push(position.clone());
        }
    }
    positions
}

/// Follows random games of every rule and many sizes on one board each.
pub fn for_each_position(games: u64, mut check: impl FnMut(&Position, &mut Board)) {
    for rule in Rule::ALL {
        let table = table(rule);
        for seed in 0..games {
            let (width, height) = SIZES[seed as usize % SIZES.len()];
            let game = random_game(rule, Size::new(width, height).unwrap(), seed);
            let mut board = Board::new(&game[0], &table);
            for position in &game[1..] {
                match position.moves().last().unwrap().point() {
                    Some(point) => board.make(Cell::of(point)),
                    None => board = Board::new(position, &table),
                }
                check(position, &mut board);
            }
        }
    }
}

pub fn describe(position: &Position) -> String {
    format!(
        "{} {} {:?}",
        position.rule(),
        position.size(),
        position.moves().iter().map(Move::to_string).collect::<Vec<_>>()
    )
}

/// Follows short games in which each side makes threats and answers fours, as in real play.
pub fn for_each_fight(games: u64, mut check: impl FnMut(&Position, &mut Board)) {
    for rule in Rule::ALL {
        let table = table(rule);
        for seed in 0..if rule == Rule::Renju { 3 * games } else { games } {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut position = Position::new(rule, Size::new(9 + seed as i32 % 3, 9).unwrap());
            let mut board = Board::new(&position, &table);
            while position.outcome().is_none() {
                let (mover, opponent) = (board.to_move(), board.to_move().opponent());
                let mut moves: Vec<_> = if board.has(opponent, Threat::Five) {
                    board.blocks().to_vec()
                } else {
                    check(&position, &mut board);
                    let defences = board
                        .defences()
                        .filter(|defences| defences.plies == 4 && rng.random_ratio(9, 10));
                    defences
                        .map_or_else(|| board.candidates(Breadth::Narrow), |it| it.cells)
                        .iter()
                        .collect()
                };
                moves.retain(|&cell| {
                    board.is_legal(cell) && board.threat(mover, cell) < Threat::FourThree
                });
                let strength = |cell: &&Cell| {
                    board
                        .pattern(mover, **cell)
                        .shapes()
                        .map(|it| (it as u8).min(7))
                        .iter()
                        .sum::<u8>()
                };
                let Some(&cell) = moves.sample(&mut rng, 3).max_by_key(strength) else { break };
                position.play(cell.point()).unwrap();
                board.make(cell);
            }
        }
    }
}
