//! The batch and its fast positions, against the plain referee.

use nacre::lab::batch::{Batch, BatchError, FastPosition, Planes, action};
use nacre::lab::batch::{Label, LabelError, labelled_game};
use nacre::{Color, Move, MoveError, Outcome, Point, Position, Rule, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::played;

fn moves(size: Size) -> impl Iterator<Item = Move> {
    (0..action::count(size)).map(move |at| action::to_move(size, at).unwrap())
}

fn points(size: Size) -> impl Iterator<Item = Point> {
    moves(size).filter_map(Move::point)
}

fn plain_mask(position: &Position) -> Vec<bool> {
    let is_foul = |at| position.to_move() == Color::Black && position.foul_at(at).is_some();
    let is_legal = |played: Move| match played.point() {
        Some(at) => position.outcome().is_none() && position.stone_at(at).is_none() && !is_foul(at),
        None => position.must_pass(),
    };
    moves(position.size()).map(is_legal).collect()
}

fn plain_planes(position: &Position) -> Vec<u8> {
    let mover = position.to_move();
    let planes: [&dyn Fn(Point) -> bool; 5] = [
        &|at| position.stone_at(at) == Some(mover),
        &|at| position.stone_at(at) == Some(mover.opponent()),
        &|_| mover == Color::Black,
        &|at| position.foul_at(at).is_some(),
        &|at| position.moves().last() == Some(&at.into()),
    ];
    planes.iter().flat_map(|plane| points(position.size()).map(plane)).map(u8::from).collect()
}

fn makes_five(position: &Position, at: Point) -> bool {
    let mut after = position.clone();
    after.play(at).is_ok() && matches!(after.outcome(), Some(Outcome::Five(_)))
}

fn planes(fast: &mut FastPosition, which: Planes) -> Vec<u8> {
    // Whatever was there must be overwritten.
    let mut planes = vec![7; which.count() * fast.plain().size().area()];
    fast.write_planes(which, &mut planes);
    planes
}

fn mask(fast: &mut FastPosition, write: fn(&mut FastPosition, &mut [bool])) -> Vec<bool> {
    let mut mask = vec![true; action::count(fast.plain().size())];
    write(fast, &mut mask);
    mask
}

fn compare(fast: &mut FastPosition, plain: &Position, rng: &mut impl Rng) {
    let (size, legal) = (plain.size(), plain_mask(plain));
    assert_eq!(fast.plain(), plain);
    // The engine's board is still behind here, and in step further down.
    assert_eq!(fast.random_action(rng).map(|at| legal[at]), (!fast.is_over()).then_some(true));
    assert_eq!(mask(fast, FastPosition::write_mask), legal, "{plain:?}");
    assert_eq!(planes(fast, Planes::Basic), plain_planes(plain), "{plain:?}");
    assert_eq!(fast.random_action(rng).map(|at| legal[at]), (!fast.is_over()).then_some(true));

    let all = planes(fast, Planes::WithThreats);
    assert_eq!(
        all,
        planes(&mut FastPosition::from(plain.clone()), Planes::WithThreats),
        "{plain:?}"
    );
    let candidates = mask(fast, FastPosition::write_candidates);
    assert!(candidates.iter().zip(&legal).all(|(&candidate, &legal)| legal || !candidate));
    assert_eq!(candidates.contains(&true), !fast.is_over());
    if !fast.is_over() {
        let fives: Vec<_> = points(size).map(|at| u8::from(makes_five(plain, at))).collect();
        assert_eq!(all[10 * size.area()..11 * size.area()], fives, "{plain:?}");
        assert!(fast.has_quick_win() || !fives.contains(&1));
    }
}

#[test]
fn a_fast_position_agrees_with_the_referee() {
    let (mut fives, mut fouls, mut draws) = (0, 0, 0);
    for seed in 0..120 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let rule = if seed % 2 == 0 { Rule::Renju } else { *Rule::ALL.choose(rng).unwrap() };
        let size = ["5", "7x9", "9", "26x6", "11"].choose(rng).unwrap().parse().unwrap();
        let mut plain = Position::new(rule, size);
        let mut fast = FastPosition::from(plain.clone());
        while plain.outcome().is_none() {
            let (column, row) = (0..=size.width(), 0..size.height());
            let anywhere = Point::new(rng.random_range(column), rng.random_range(row)).into();
            match rng.random_range(0..40) {
                0 => fast = FastPosition::from(plain.clone()),
                1..4 => assert_eq!(fast.undo(), plain.undo()),
                4 => assert_eq!(fast.play(Move::Pass), plain.play(Move::Pass)),
                _ => assert_eq!(fast.play(anywhere), plain.play(anywhere)),
            }
            if plain.outcome().is_some() || rng.random_ratio(2, 3) {
                compare(&mut fast, &plain, rng);
            }
        }
        assert_eq!(fast.play(Move::Pass), Err(MoveError::GameOver(Move::Pass)));
        match plain.outcome() {
            Some(Outcome::Five(_)) => fives += 1,
            Some(Outcome::Foul(_)) => fouls += 1,
            _ => draws += 1,
        }
    }
    assert!(fives.min(fouls).min(draws) >= 5, "{fives} fives, {fouls} fouls, {draws} draws");
}

#[test]
fn black_passes_when_only_fouls_are_left() {
    let rows = ["XXX.XX", "OOXOOX", "XOOXXO", "OXXOOX", "OOXXOO"];
    let size = Size::new(6, 5).unwrap();
    let stones = |mark| {
        let is_marked =
            |at: &Point| rows[at.row() as usize].as_bytes()[at.column() as usize] == mark;
        size.points().filter(is_marked).collect::<Vec<_>>()
    };
    let plain = Position::set_up(Rule::Renju, size, &stones(b'X'), &stones(b'O'), Color::Black);
    let (plain, rng) = (plain.unwrap(), &mut Xoshiro256PlusPlus::seed_from_u64(0));
    assert!(plain.must_pass());
    compare(&mut FastPosition::from(plain.clone()), &plain, rng);
}

#[test]
fn threats_have_a_plane_each() {
    let position = played(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k9 o15 k10 a4");
    let (mut fast, size) = (FastPosition::from(position.clone()), position.size());
    let all = planes(&mut fast, Planes::WithThreats);
    let planes_at = |point: &str| {
        let at = action::of_move(size, point.parse::<Point>().unwrap().into()).unwrap();
        (5..17).filter(|plane| all[plane * size.area() + at] == 1).collect::<Vec<_>>()
    };
    for (point, plane) in [("k11", 5), ("l10", 5), ("f8", 7), ("g8", 9), ("a5", 16)] {
        assert_eq!(planes_at(point), [plane], "{point}");
    }
    let blocks = moves(size).zip(mask(&mut fast, FastPosition::write_candidates));
    let blocks: Vec<_> = blocks.filter(|it| it.1).map(|it| it.0.to_string()).collect();
    assert_eq!(blocks, ["a5"]);
}

#[test]
fn a_batch_plays_the_same_games_on_any_number_of_threads() {
    let start = Position::new(Rule::Renju, Size::new(9, 7).unwrap());
    let [mut one, mut three] = [1, 3].map(|threads| Batch::new(&start, 300, threads, 5));
    for _ in 0..40 {
        let actions = one.random_actions();
        assert_eq!(three.random_actions(), actions);
        assert_eq!((one.step(&actions), three.step(&actions)), (Ok(()), Ok(())));
    }
    let plain: Vec<_> = one.games().iter().map(|game| game.plain().clone()).collect();
    assert_ne!(plain[0], plain[1]);
    assert_eq!(three.masks(), plain.iter().flat_map(plain_mask).collect::<Vec<_>>());
    assert_eq!(
        three.planes(Planes::Basic),
        plain.iter().flat_map(plain_planes).collect::<Vec<_>>()
    );

    let chosen: Vec<_> = (0..300).map(|game| game % 3 == 0).collect();
    three.reset(&chosen).unwrap();
    for ((game, plain), is_chosen) in three.games().iter().zip(&plain).zip(chosen) {
        assert_eq!(game.plain(), if is_chosen { &start } else { plain });
    }
}

#[test]
fn a_refused_call_changes_no_game() {
    let start = played(Rule::Renju, "a1");
    let mut batch = Batch::new(&start, 2, 1, 0);
    let taken = MoveError::Taken(Point::new(0, 0));
    assert_eq!(batch.step(&[Some(1), Some(0)]), Err(BatchError::Move(1, taken)));
    assert_eq!(batch.step(&[Some(1), Some(226)]), Err(BatchError::NoSuchAction(1, 226)));
    assert_eq!(batch.step(&[Some(1)]), Err(BatchError::Length { given: 1, games: 2 }));
    assert!(batch.set(0, &played(Rule::Caro, "")).is_err());
    batch.step(&[Some(1), None]).unwrap();
    assert_eq!(batch.undo(&[1, 1]), Err(BatchError::Undo { game: 1, count: 1, played: 0 }));
    batch.undo(&[1, 0]).unwrap();
    assert!(batch.games().iter().all(|game| *game.plain() == start));
}

#[test]
fn labels_become_scores_and_shares() {
    let end = played(Rule::Freestyle, "a1 b1 c1 d1");
    let mut policy = vec![0.0; 226];
    (policy[2], policy[16], policy[225]) = (0.6, 0.2, 0.2);
    let labels = [0.731, 0.0].map(|win_rate| Label { win_rate, policy: &policy });
    let game = labelled_game(7, &end, &labels).unwrap();
    let turns = game.turns.iter().map(|turn| (turn.score.map(|it| it.value()), turn.random));
    let expected = [(None, true), (None, true), (Some(200), false), (Some(-29_999), true)];
    assert_eq!(turns.collect::<Vec<_>>(), expected);
    assert_eq!(game.shares_at(2), [(Point::new(2, 0), 39_321), (Point::new(1, 1), 13_107)]);
    assert_eq!((game.number, game.winner), (7, None));

    let unsound = [Label { win_rate: f32::NAN, policy: &policy }];
    assert_eq!(labelled_game(0, &end, &unsound), Err(LabelError::Range(4)));
}
