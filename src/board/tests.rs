//! The fast board against the plain referee, on seeded random games.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::{Color, Grid, Move, Point, Position, Rule, Size, Stone, referee};

const SIZES: [(i32, i32); 8] =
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
fn for_each_position(games: u64, mut check: impl FnMut(&Position, &mut Board)) {
    for rule in Rule::ALL {
        let table = table(rule);
        for seed in 0..games {
            let (width, height) = SIZES[seed as usize % SIZES.len()];
            let game = random_game(rule, Size::new(width, height).unwrap(), seed);
            let mut board = Board::new(&game[0], &table);
            for position in &game[1..] {
                match position.moves().last().unwrap().point() {
                    Some(point) => board.make(Cell::of(point)),
                    None => board.pass(),
                }
                check(position, &mut board);
            }
        }
    }
}

fn describe(position: &Position) -> String {
    format!(
        "{} {} {:?}",
        position.rule(),
        position.size(),
        position.moves().iter().map(Move::to_string).collect::<Vec<_>>()
    )
}

fn assert_same(board: &Board, recount: &Board, position: &Position) {
    use Threat::*;
    let summary = |board: &Board| {
        (
            board.key(),
            board.to_move(),
            board.empty_count(),
            board.empty.clone(),
            [0, 1].map(|back| board.recent_move(back)),
        )
    };
    assert_eq!(summary(board), summary(recount), "{}", describe(position));
    assert!(board.lines == recount.lines, "{}", describe(position));
    assert!(board.patterns == recount.patterns, "{}", describe(position));
    for color in Color::BOTH {
        let threats: Vec<_> =
            board.empty.iter().map(|cell| (cell, board.threat(color, cell))).collect();
        let strong = threats.iter().copied().filter(|&(_, threat)| threat >= Four);
        assert!(board.strong_cells(color).eq(strong), "{}", describe(position));
        for threat in [Three, DoubleThree, Four, FourPlus, FourThree, OpenFour, Foul, Five] {
            let count = threats.iter().filter(|(_, it)| it.counts_as().contains(&threat)).count();
            assert_eq!(board.count(color, threat), count, "{}", describe(position));
        }
    }
}

#[test]
fn making_and_undoing_agree_with_a_recount() {
    for_each_position(16, |position, board| {
        let recount = Board::new(position, &board.table);
        assert_same(board, &recount, position);
        for cell in board.candidates(Breadth::Narrow).iter().step_by(7) {
            let expected = board.key_after(cell);
            board.make(cell);
            assert_eq!(board.key(), expected);
            board.undo();
        }
        assert_same(board, &recount, position);
    });
}

#[test]
fn the_largest_worths_fit_on_the_largest_board() {
    let most = PatternTable::MAX_WORTH;
    let table = PatternTable::new(Rule::Freestyle, |_, _| Worth { on_move: most, waiting: -most });
    let board = Board::new(&Position::new(Rule::Freestyle, Size::new(26, 26).unwrap()), &table);
    assert_eq!(board.worth(Color::White), Worth { on_move: 676 * most, waiting: -676 * most });
}

/// Where a stone of that colour makes a five, by the referee.
fn plain_fives(grid: &mut Grid, rule: Rule, color: Color) -> Vec<Point> {
    let mut points: Vec<_> = grid.empty_points().collect();
    points.retain(|&point| {
        grid.trying(point, color, |grid| referee::is_five(grid, rule, point, color))
    });
    points
}

fn sorted_points(cells: impl Iterator<Item = Cell>) -> Vec<Point> {
    let mut points: Vec<_> = cells.map(Cell::point).collect();
    points.sort();
    points
}

#[test]
fn fives_and_their_blocks_agree_with_the_referee() {
    let mut blocks_seen = [0; 3];
    for_each_position(24, |position, board| {
        let (rule, mover, mut grid) =
            (position.rule(), position.to_move(), position.grid().clone());
        for color in Color::BOTH {
            let fives = sorted_points(board.cells(color, Threat::Five));
            assert_eq!(fives, plain_fives(&mut grid, rule, color), "{}", describe(position));
        }
        let threats = plain_fives(&mut grid, rule, mover.opponent());
        if !threats.is_empty() {
            let makes_five = |grid: &mut Grid, five| {
                let attacker = mover.opponent();
                grid.is_empty(five)
                    && grid
                        .trying(five, attacker, |grid| referee::is_five(grid, rule, five, attacker))
            };
            let stops = |&point: &Point| {
                grid.trying(point, mover, |grid| {
                    !threats.iter().any(|&five| makes_five(grid, five))
                })
            };
            let blocks: Vec<_> = position.legal_points().filter(stops).collect();
            assert_eq!(sorted_points(board.blocks().into_iter()), blocks, "{}", describe(position));
            blocks_seen[blocks.len()] += 1;
        }
    });
    assert!(blocks_seen.iter().all(|&seen| seen > 10), "{blocks_seen:?}");
}

#[test]
fn fouls_agree_with_the_referee() {
    let (table, mut false_suspects) = (table(Rule::Renju), 0);
    for seed in 0..160 {
        let (width, height) = SIZES[seed as usize % SIZES.len()];
        for position in
            random_game(Rule::Renju, Size::new(width, height).unwrap(), seed).iter().step_by(3)
        {
            let board = Board::new(position, &table);
            let fouls = sorted_points(board.empty.iter().filter(|&cell| board.is_foul(cell)));
            let expected: Vec<_> = position.fouls().map(|(point, _)| point).collect();
            assert_eq!(fouls, expected, "{}", describe(position));
            let suspects = board.cells(Color::Black, Threat::DoubleThree);
            false_suspects += suspects.filter(|&cell| !board.is_foul(cell)).count();
        }
    }
    assert!(false_suspects > 20, "{false_suspects}");
}

#[test]
fn candidates_are_the_cells_near_a_stone() {
    for_each_position(8, |position, board| {
        let stones: Vec<_> =
            Color::BOTH.into_iter().flat_map(|color| position.stones(color)).collect();
        for (breadth, square, line) in
            [(Breadth::Narrow, 2, 2), (Breadth::Usual, 2, 3), (Breadth::Wide, 3, 4)]
        {
            let near = |cell: &Cell| {
                stones.iter().any(|&stone| {
                    let (right, up) = cell.way_to(Cell::of(stone));
                    let in_line = right == 0 || up == 0 || right.abs() == up.abs();
                    right.abs().max(up.abs()) <= if in_line { line } else { square }
                })
            };
            let expected: CellSet = board.empty.iter().filter(near).collect();
            if !expected.is_empty() {
                assert_eq!(board.candidates(breadth), expected, "{}", describe(position));
            }
        }
    });
}

/// Whether the side to move wins within that many plies against every legal reply. It trusts only
/// the board's fives and fouls, which the tests above hold to the referee.
fn wins_by_force(board: &mut Board, plies: usize) -> bool {
    let mover = board.to_move();
    if board.has(mover, Threat::Five) {
        return true;
    }
    // Leaving out attacks can only make this test fail.
    let least = if plies >= 5 { Threat::DoubleThree } else { Threat::Four };
    let attacks: Vec<_> =
        board.empty.iter().filter(|&cell| board.threat(mover, cell) >= least).collect();
    plies >= 3 && attacks.into_iter().any(|cell| move_wins(board, cell, plies))
}

fn move_wins(board: &mut Board, cell: Cell, plies: usize) -> bool {
    if !board.is_legal(cell) {
        return false;
    }
    board.make(cell);
    let replies = board.empty.clone();
    let wins = !board.has(board.to_move(), Threat::Five)
        && !replies.is_empty()
        && replies.iter().all(|reply| move_loses(board, reply, plies - 1));
    board.undo();
    wins
}

fn move_loses(board: &mut Board, cell: Cell, plies: usize) -> bool {
    if !board.is_legal(cell) {
        return true;
    }
    board.make(cell);
    let loses = (1..plies).step_by(2).any(|plies| wins_by_force(board, plies));
    board.undo();
    loses
}

/// Follows short games in which each side makes threats and answers fours, as in real play.
fn for_each_fight(games: u64, mut check: impl FnMut(&Position, &mut Board)) {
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

#[test]
fn every_quick_win_wins() {
    let mut wins_in_five = 0;
    for_each_fight(25, |position, board| {
        if let Some(win) = board.quick_win().filter(|win| win.plies > 1) {
            assert!(move_wins(board, win.cell, win.plies), "{win:?} {}", describe(position));
            wins_in_five += usize::from(win.plies == 5);
        }
    });
    assert!(wins_in_five > 100, "{wins_in_five}");
}

#[test]
fn every_move_that_the_defences_leave_out_loses() {
    let mut threats_seen = [0; 7];
    for_each_fight(25, |position, board| {
        let Some(defences) = board.defences() else { return };
        if board.has(board.to_move(), Threat::Five) {
            return;
        }
        threats_seen[defences.plies] += 1;
        for cell in board.empty.clone().iter().filter(|&cell| !defences.cells.contains(cell)) {
            assert!(move_loses(board, cell, defences.plies), "{cell:?} {}", describe(position));
        }
    });
    assert!(threats_seen[4] > 100 && threats_seen[6] > 100, "{threats_seen:?}");
}
