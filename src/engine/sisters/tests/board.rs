//! The fast board against the plain referee.

use std::collections::BTreeSet;

use super::random_game;
use crate::engine::sisters::attacks::{Attacks, WINNING};
use crate::engine::sisters::board::{Board, Hand, Play, class};
use crate::engine::sisters::duties::duty;
use crate::engine::sisters::threats::{Threats, least_stones};
use crate::game::Point;
use crate::game::referee::LINES;
use crate::game::sister::{Color, Due, Game, Outcome, Position};

fn positions(game: Game, games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(move |seed| random_game(game, seed))
}

/// The empty points of each window that holds stones of that colour and of no other.
fn live_windows(position: &Position, color: Color) -> Vec<Vec<Point>> {
    let run = position.game().run() as i32;
    let through =
        |stone: Point| LINES.map(|line| (0..run).map(move |back| (stone.step(line, -back), line)));
    let starts: BTreeSet<_> = position.stones_of(color).flat_map(through).flatten().collect();
    let windows =
        starts.into_iter().map(|(start, line)| (0..run).map(move |at| start.step(line, at)));
    let is_free = |point| position.is_empty(point) || position.get(point) == Some(color);
    let live = windows.filter(|window| window.clone().all(is_free));
    sorted(live.map(|window| sorted(window.filter(|&point| position.is_empty(point)))))
}

fn sorted<T: Ord>(things: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut things: Vec<_> = things.into_iter().collect();
    things.sort();
    things
}

fn shown(position: &Position) -> String {
    format!("{}: {}", position.rules(), position.game().write_moves(position.turns()).join(" "))
}

#[test]
fn windows_wins_and_hands_agree_with_the_referee_through_moves_and_undoing() {
    for (game, seed) in Game::ALL.into_iter().flat_map(|game| (0..6).map(move |seed| (game, seed)))
    {
        let positions = random_game(game, seed);
        let mut board = Board::new(&positions[0]);
        let mut plays = Vec::new();
        for pair in positions.windows(2) {
            let turn = *pair[1].turns().last().unwrap();
            let play = Play {
                stone: board.cell(turn.stone),
                second: turn.second.map(|at| board.cell(at)),
            };
            let mut begun = pair[0].clone();
            begun.place(turn.stone).unwrap();
            let hand = match begun.due() {
                Due::Stone => Hand::One,
                Due::SecondStone => Hand::Pair,
                due => Hand::Red { optional: due == Due::RedOrEnd },
            };
            assert!(
                board.hand(pair[0].to_move()) == hand || begun.outcome().is_some(),
                "{}",
                shown(&begun)
            );
            board.make(pair[0].to_move(), play);
            plays.push(play);
            compare(&board, &pair[1]);
        }
        for (position, play) in positions.iter().zip(plays).rev() {
            board.unmake(position.to_move(), play);
            compare(&board, position);
        }
    }
}

fn compare(board: &Board, position: &Position) {
    for &color in position.game().seats() {
        let mut windows = Vec::new();
        for stones in 1..=position.game().run() {
            let before = windows.len();
            board.each_window(class(color, stones), |empties| {
                windows.push(sorted(empties.map(|cell| board.point(cell))));
            });
            assert_eq!(board.count(color, stones) as usize, windows.len() - before);
        }
        assert_eq!(sorted(windows), live_windows(position, color), "{}", shown(position));
        assert_eq!(board.has_won(color), position.outcome() == Some(Outcome::Win(color)));
        assert_eq!(board.holds_red(color), position.red_holder() == Some(color));
    }
    assert_eq!(board.key(Color::Black), Board::new(position).key(Color::Black));
}

#[test]
fn threats_count_for_the_fewest_stones_that_block_them() {
    let mut needs = BTreeSet::new();
    for position in positions(Game::Connect6, 60).filter(|position| position.outcome().is_none()) {
        let attacker = position.game().after(position.to_move());
        let mut gaps = live_windows(&position, attacker);
        gaps.retain(|gap| gap.len() <= 2);
        let stop = |block: &BTreeSet<Point>| {
            gaps.iter().all(|gap| gap.iter().any(|at| block.contains(at)))
        };
        let cells = gaps.concat();
        let pairs =
            cells.iter().flat_map(|&one| cells.iter().map(move |&other| [one, other].into()));
        let mut blocks: BTreeSet<BTreeSet<Point>> = pairs.chain([[].into()]).filter(stop).collect();
        blocks.retain(|block| block.len() < 2 || !block.iter().any(|&one| stop(&[one].into())));

        let board = Board::new(&position);
        let threats = Threats::of(&board, attacker);
        let found = threats
            .blocks()
            .into_iter()
            .map(|block| block.into_iter().flatten().map(|cell| board.point(cell)).collect());
        assert_eq!(found.collect::<BTreeSet<_>>(), blocks, "{}", shown(&position));
        assert_eq!(threats.need(), blocks.iter().map(BTreeSet::len).min().unwrap_or(3));
        needs.insert(threats.need());
    }
    assert_eq!(needs.len(), 4, "the games hold every count");
}

#[test]
fn a_pair_that_wins_by_its_threats_is_found() {
    let mut wins = 0;
    for position in positions(Game::Connect6, 30).filter(|position| position.outcome().is_none()) {
        let (mut board, mover) = (Board::new(&position), position.to_move());
        if Threats::of(&board, mover).win().is_some() {
            continue;
        }
        let against = Threats::of(&board, position.game().after(mover));
        let mut cells = BTreeSet::new();
        for lack in [1, 2] {
            board.each_window(class(mover, least_stones(Game::Connect6) - lack), |it| {
                cells.extend(it)
            });
        }
        let attacks = Attacks::default().best(&board, mover, &against, 1000);
        let mut need = |play| {
            board.make(mover, play);
            let need = Threats::of(&board, mover).need();
            board.unmake(mover, play);
            need
        };
        for &(worth, play) in &attacks {
            assert_eq!(need(play), if worth == WINNING { 3 } else { 2 }, "{}", shown(&position));
        }
        let mut pairs =
            cells.iter().flat_map(|&one| cells.range(..one).map(move |&other| (one, other)));
        if pairs
            .any(|(one, other)| against.yield_to(one, other) && need(Play::pair(one, other)) == 3)
        {
            assert_eq!(attacks[0].0, WINNING, "{}", shown(&position));
            wins += 1;
        }
    }
    assert!(wins > 5, "{wins}");
}

#[test]
fn duties_agree_with_the_referee() {
    let mut kinds = BTreeSet::new();
    // Forks are rare in games, and common once one colour has taken over another's stones.
    let crowded = |position: Position| {
        let paint = |color| if color == Color::Red { color } else { Color::Black };
        let stones = position.stones().map(|(point, color)| (point, paint(color)));
        let crowded = Position::set_up(position.rules(), stones, Color::Red).ok();
        crowded.into_iter().chain([position])
    };
    for position in
        positions(Game::ThreePlayer, 30).flat_map(crowded).filter(|it| it.outcome().is_none())
    {
        let board = Board::new(&position);
        let found =
            sorted(duty(&board, position.to_move()).into_iter().map(|cell| board.point(cell)));
        let duty = position.duty();
        kinds.extend(duty.as_ref().map(|duty| duty.kind as usize));
        assert_eq!(found, duty.map(|duty| duty.points).unwrap_or_default(), "{}", shown(&position));
    }
    assert_eq!(kinds.len(), 3, "the games hold every duty");
}

#[test]
fn every_stone_near_the_origin_changes_the_key() {
    let mut board = Board::new(&Position::new(Game::Unbounded.into()));
    let mut keys = BTreeSet::from([board.key(Color::White)]);
    for (column, row) in (-3..=3).flat_map(|column| (-3..=3).map(move |row| (column, row))) {
        let play = Play::one(board.cell(Point::new(column, row)));
        board.make(Color::Black, play);
        assert!(keys.insert(board.key(Color::White)), "{column},{row}");
        board.unmake(Color::Black, play);
    }
}

#[test]
fn a_huge_position_sets_up_few_cells_and_misses_no_distant_stone() {
    use crate::game::sister::Rules;

    let grid =
        (0..9_000).map(|n| (Point::new(n % 100 * 7, n / 100 * 7), Color::ALL[n as usize % 2]));
    // White's open three lies far from the corner where the stones are set up.
    let three = [350, 351, 352].map(|x| (Point::new(x + 1, 353), Color::White));
    let rules = Rules::new(Game::Unbounded, None, None).unwrap();
    let position = Position::set_up(rules, grid.chain(three), Color::White).unwrap();
    let mut board = Board::new(&position);
    assert!(board.taken().len() < 20_000);
    assert_eq!(super::think(&position, &super::within(100)).lines[0].score.mate(), Some(3));

    // Black's dormant stone on 420,420 counts as soon as play comes near it.
    for x in 421..=424 {
        let cell = board.cell(Point::new(x, 420));
        board.put(cell, Color::Black);
    }
    assert!(board.has_won(Color::Black));
}
