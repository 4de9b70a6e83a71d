use super::common;
use super::games::{SIZES, describe, for_each_position, random_game, table};
use crate::engine::board::*;
use crate::game::{Color, Grid, Point, Position, Rule, Size, referee};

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
fn every_foul_of_the_public_set_is_found() {
    let Some(path) = common::shared_data("fouls.tsv") else { return };
    let table = table(Rule::Renju);
    for row in common::rows(&path) {
        let points = |column: &str| -> Vec<Point> {
            column
                .split_whitespace()
                .map(|it| it.split(':').next().unwrap().parse().unwrap())
                .collect()
        };
        let [black, white, mut fouls] = [0, 1, 2].map(|column| points(&row[column]));
        let position = Position::set_up(Rule::Renju, Size::default(), &black, &white, Color::Black);
        let board = Board::new(&position.unwrap(), &table);
        fouls.sort();
        assert_eq!(
            sorted_points(board.empty.iter().filter(|&cell| board.is_foul(cell))),
            fouls,
            "{row:?}"
        );
    }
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
