//! What the engine plays, judged by the plain referee.

use super::{random_game, think, within};
use crate::engine::Control;
use crate::engine::search::Request;
use crate::engine::sisters::{Engine, Greedy};
use crate::game::Point;
use crate::game::sister::tests::{points, set_up};
use crate::game::sister::{Color, Due, Game, Outcome, Position, Rules, Turn};

/// Stones are given as on a board, and on the unbounded one moved far away.
fn position(game: Game, stones: [&str; 3], to_move: Color) -> Position {
    let shift = if game == Game::Unbounded { (-700_000, 123_456) } else { (0, 0) };
    let of = |(list, color)| {
        points(Game::Connect6, list).into_iter().map(move |at| (at.step(shift, 1), color))
    };
    Position::set_up(game.into(), stones.into_iter().zip(Color::ALL).flat_map(of), to_move).unwrap()
}

fn after(position: &Position, turn: Turn) -> Position {
    let mut next = position.clone();
    next.play(turn).unwrap();
    next
}

/// The legal turns with every stone on one of those points.
fn turns(position: &Position, points: &[Point]) -> Vec<Position> {
    let mut ends = Vec::new();
    for &point in points {
        let mut next = position.clone();
        if next.place(point).is_ok() {
            if next.due() != Due::Stone {
                ends.extend(turns(&next, points));
            }
            ends.extend(next.end_turn().is_ok().then_some(next));
        }
    }
    ends
}

/// Plays out the engine's win against every defence that uses the points of its line, or any that a
/// duty allows, and against the greedy player's. Returns the plies of the longest.
fn cash(position: &Position, nodes: u64) -> usize {
    let (winner, line) = (position.to_move(), think(position, &within(nodes)).lines.remove(0));
    let told = position.game().write_moves(position.turns()).join(" ");
    let plies =
        line.score.mate().filter(|&plies| plies > 0).unwrap_or_else(|| panic!("{told}: {line:?}"));
    let mut ends = vec![after(position, line.turns[0])];
    if plies == 1 {
        assert_eq!(ends[0].outcome(), Some(Outcome::Win(winner)), "{told}");
        return 1;
    }
    let near: Vec<_> = line.turns[1..].iter().take(3).flat_map(|turn| turn.points()).collect();
    let opponents = position.game().seats().len() - 1;
    for _ in 0..opponents {
        let replies = |end: &Position| {
            let mut replies = turns(end, &end.duty().map_or(near.clone(), |duty| duty.points));
            replies.push(after(end, Greedy::new(0).turn(end).unwrap()));
            assert!(replies.iter().all(|reply| reply.outcome().is_none()), "{told}");
            replies
        };
        ends = ends.iter().flat_map(replies).collect();
    }
    1 + opponents + ends.iter().map(|end| cash(end, 1_000_000)).max().unwrap()
}

#[test]
fn it_takes_a_win_before_it_blocks_even_when_stopped_at_once() {
    let control = Control::new();
    control.stop();
    for game in Game::ALL {
        let start = position(game, ["a1 b1 c1 d1", "h8 i8 j8 k8", ""], Color::Black);
        let best =
            think(&start, &Request { control: control.clone(), ..within(1) }).best().unwrap();
        assert_eq!(after(&start, best).outcome(), Some(Outcome::Win(Color::Black)), "{game}");
    }
}

#[test]
fn it_stops_a_loss() {
    for game in Game::ALL {
        let start = position(game, ["a1 h8 i8 j8 j9", "b1 c1 d1 e1", ""], Color::Black);
        let next = after(&start, think(&start, &within(2000)).best().unwrap());
        assert_eq!(after(&next, Greedy::new(0).turn(&next).unwrap()).outcome(), None, "{game}");
    }
}

#[test]
fn it_finds_wins_several_turns_deep() {
    let two_threes = ["h8 i8 j9 j10", "a1 a19 s1 s19", ""];
    for (game, stones, to_move, least) in [
        (Game::Unbounded, two_threes, Color::Black, 5),
        (Game::RedBasic, [two_threes[0], two_threes[1], "c3"], Color::Black, 5),
        (Game::RedAdvanced, [two_threes[1], two_threes[0], ""], Color::White, 5),
        // The first open four draws the red stone.
        (Game::RedAdvanced, ["c3 d3 e3 m12 m13 m14", "a19 s1", ""], Color::Black, 5),
        (Game::Connect6, ["h8 i8 j10 j11 l10 m11", "a1 a19 s1 s19", ""], Color::Black, 5),
        (Game::ThreePlayer, ["e5 f5 g5 h6 h8 i9 j9 k9", "a1", "s19"], Color::Black, 7),
    ] {
        assert!(cash(&position(game, stones, to_move), 1_000_000) >= least, "{game}: {stones:?}");
    }
}

#[test]
fn the_wins_that_it_claims_in_play_can_be_cashed() {
    let first_claim = |mut position: Position| loop {
        let line = think(&position, &within(300)).lines.pop()?;
        if line.score.mate().is_some_and(|plies| (4..=10).contains(&plies)) {
            return Some(position);
        }
        position.play(line.turns[0]).unwrap();
    };
    for game in Game::ALL {
        let starts = (0..).map(|seed| random_game(game, 2 * seed).swap_remove(6));
        let won = starts.filter_map(first_claim);
        won.take(3).for_each(|position| assert!(cash(&position, 300) >= 3));
    }
}

#[test]
fn a_red_stone_stops_an_open_four() {
    let start = position(Game::RedAdvanced, ["h8 i8 j8 k8", "a1 c1", ""], Color::White);
    let line = think(&start, &within(2000)).lines.remove(0);
    let mut blocks = Game::RedAdvanced.write_points(line.turns[0].points());
    blocks.sort();
    assert_eq!((blocks.join(" ").as_str(), line.score.mate()), ("g8 l8", None));
}

#[test]
fn an_open_four_wins_only_against_an_empty_hand() {
    let mate = |reds| {
        let rules = Rules::new(Game::RedAdvanced, None, Some(1)).unwrap();
        let start = set_up(rules, ["h8 i8 j8", "a1 s1", reds], Color::Black);
        think(&start, &Request { depth: Some(1), ..within(100_000) }).lines[0].score.mate()
    };
    assert_eq!([mate("a19"), mate("")], [Some(3), None]);
}

#[test]
fn every_line_is_legal_even_in_the_middle_of_a_turn() {
    let mut engine = Engine::new();
    for (game, seed) in Game::ALL.into_iter().flat_map(|game| (0..4).map(move |seed| (game, seed)))
    {
        for (index, mut position) in random_game(game, seed).into_iter().enumerate() {
            if let Some(turn) = Greedy::new(0).turn(&position).filter(|_| index % 3 == 0) {
                position.place(turn.stone).unwrap();
            }
            let request = Request { lines: 3, ..within(200) };
            let analysis = engine.think(&position, &request, |_| {});
            assert_eq!(analysis.lines.is_empty(), position.outcome().is_some());
            for line in analysis.lines {
                line.turns.into_iter().fold(position.clone(), |so_far, turn| after(&so_far, turn));
            }
        }
    }
}

#[test]
fn only_and_exclude_bind_the_first_turn() {
    for game in Game::ALL {
        let start = position(game, ["h8 i8", "h9", ""], Color::White);
        let free: Vec<_> = think(&start, &within(500)).best().unwrap().points().collect();
        let other =
            think(&start, &Request { exclude: free.clone(), ..within(500) }).best().unwrap();
        assert!(other.points().all(|point| !free.contains(&point)), "{game}");
        let far = start.rules().centre().step((8, 8), 1);
        let named = think(&start, &Request { only: vec![far], ..within(500) }).best().unwrap();
        assert!(named.points().any(|point| point == far), "{game}");
    }
}

#[test]
fn a_threat_far_from_the_play_is_seen() {
    let stones = ["0,0 1,1 5000,-9000 5001,-9000 5002,-9000", "0,1 2,0 -70,3 900,900", ""];
    let best = think(&set_up(Game::Unbounded, stones, Color::White), &within(5000)).best().unwrap();
    assert!(points(Game::Unbounded, "4999,-9000 5003,-9000").contains(&best.stone));
}
