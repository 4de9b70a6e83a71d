use std::panic;
use std::time::Duration;

use nacre::{Clock, Color, Engine, Event, Outcome, Position, Request, Rule, Size};

use crate::{played, points, think, to_depth};

const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];

#[test]
fn whole_games_are_legal_on_every_kind_of_board() {
    for (index, rule) in RULES.into_iter().enumerate() {
        for (width, height) in [(5, 5), (6, 11), (26, 5), (15, 15), (26, 26)] {
            let mut position = Position::new(rule, Size::new(width, height).unwrap());
            let (mut engine, mut request) = (Engine::new(), Request::default());
            engine.set_threads(1 + index % 3);
            request.nodes = Some(300);
            while let Some(point) = engine.think(&position, &request, |_| {}).best() {
                let before = position.clone();
                position.play(point).unwrap();
                if let Some(Outcome::Foul(_)) = position.outcome() {
                    let stones = before.moves().len() + before.fouls().count();
                    assert_eq!(
                        stones as i32,
                        width * height,
                        "a foul by choice: {:?}",
                        position.moves()
                    );
                }
            }
            assert!(position.outcome().is_some());
        }
    }
}

#[test]
fn no_win_counts_that_falls_after_the_draw() {
    // Black's open four makes a five with the ninth stone.
    let position = played(Rule::Renju, "h8 a1 i8 c1 j8 e1");
    for (draw_after, mate) in [(9, Some(3)), (8, None), (7, None)] {
        let mut request = to_depth(6);
        request.draw_after = Some(draw_after);
        let score = think(&position, &request).lines[0].score;
        assert_eq!(score.mate(), mate, "{draw_after}");
        assert!(mate.is_some() || score.value() == 0, "{draw_after}: {score:?}");
    }
}

#[test]
fn white_wins_by_forcing_a_foul() {
    let (black, white) = (points("f7 h7 f6 h8 g2"), points("g3 g4 g5"));
    let position =
        |rule| Position::set_up(rule, Size::default(), &black, &white, Color::White).unwrap();
    let analysis = think(&position(Rule::Renju), &to_depth(2));
    assert_eq!(analysis.lines[0].score.mate(), Some(3));
    assert_eq!(analysis.best(), Some(points("g6")[0]));
    assert!(
        think(&position(Rule::Standard), &to_depth(2)).lines[0]
            .score
            .mate()
            .is_none_or(|it| it < 0)
    );
}

#[test]
fn in_caro_a_four_can_be_stopped_by_boxing_it() {
    let (black, white) = (points("f8 g8 h8 i8"), points("d8"));
    let position =
        |rule| Position::set_up(rule, Size::default(), &black, &white, Color::White).unwrap();
    let analysis = think(&position(Rule::Caro), &to_depth(2));
    assert_eq!((analysis.best(), analysis.lines[0].score.mate()), (Some(points("j8")[0]), None));
    assert_eq!(think(&position(Rule::Standard), &to_depth(2)).lines[0].score.mate(), Some(-2));
}

#[test]
fn a_search_that_is_stopped_before_it_starts_still_blocks() {
    let position = played(Rule::Freestyle, "h8 h9 i8 i9 j8");
    let request = Request::default();
    request.control.stop();
    assert!(points("g8 k8").contains(&think(&position, &request).best().unwrap()));
}

#[test]
fn a_forced_move_is_played_at_once_but_with_more_than_a_static_score() {
    let mut request = Request::default();
    request.clock = Some(Clock::default());
    let analysis = think(&played(Rule::Freestyle, "h8 g8 i8 a1 j8 c1 k8"), &request);
    assert!(analysis.best() == Some(points("l8")[0]) && analysis.nodes < 3000, "{analysis:?}");

    // White's patterns are much the better, but Black never gives up the move.
    let moves = "b15 g14 f13 f9 f11 f12 e12 d13 e10 d9 g9 e11 d10 g10 h11 i10 h10 j11 f8 e7 g7 h6 \
                 h8 h9 g8 i8 i7 j6 j7 h7 f6 e5 c10 b10 g6 g5 e6 k10 h13 k12 l13 l11 j9 j10 c6 d6 \
                 d8 e8 e9 c11 h12";
    let analysis = think(&played(Rule::Freestyle, moves), &request);
    assert!(analysis.lines[0].score.mate().is_some_and(|plies| plies < 0), "{analysis:?}");
}

#[test]
fn a_win_once_found_is_carried_through_with_no_time_left() {
    let by_fours = "f9 e11 b11 g10 e10 g8 g9 h9 f11 d9 f7 f8 h8 j10 i10 j7 f12 f13 d12 e12 d11 \
                    e13 k8 l8 j9 h11 b10 c12 k9 h13 g13 k7 m9 l9 l7 m6 i8 i7 g7 k11 l11 k10 i12 \
                    i9 l6 j5 k4 h5 h4 h12 h10 j4 j6 h14 h15 j3 e7 d7 f6 d8 d5 e5 f4 g4 g6 j2 j1 \
                    f3 i6 h6 f5 h7 i13 i11 i3 g5 k12 c8 e8 i5 k5 k2 l2 e2 d1 e3 e4 d3 g3 e9 f10 \
                    d10 d6 c9 c11 b5 a6";
    let by_threats = "j7 k8 l4 i8 j8 j6 j9 i9 i7 k7 k9 h6 j10 j11 l10 m11 i11 l8 m9";
    for (moves, nodes) in [(by_fours, 6000), (by_threats, 60_000)] {
        let (mut position, mut engine) = (played(Rule::Freestyle, moves), Engine::new());
        let (mut request, mut most) = (Request::default(), i32::MAX);
        request.nodes = Some(nodes);
        while position.outcome().is_none() {
            let line = engine.think(&position, &request, |_| {}).lines.remove(0);
            let plies = line.score.mate().filter(|plies| (1..=most).contains(plies));
            most = plies.unwrap_or_else(|| panic!("{line:?} after {:?}", position.moves())) - 2;
            position.play(line.moves[0]).unwrap();
            if let Some(reply) = think(&position, &to_depth(3)).best() {
                position.play(reply).unwrap();
            }
            request.nodes = Some(1);
        }
    }
}

#[test]
fn a_new_clock_holds_for_every_thread() {
    let (mut engine, mut request, mut hurried) = (Engine::new(), to_depth(9), Clock::default());
    engine.set_threads(3);
    hurried.move_limit = Some(Duration::ZERO);
    request.clock = Some(hurried);
    request.control.set_clock(Clock::default());
    assert_eq!(engine.think(&played(Rule::Freestyle, "h8 i9 j6"), &request, |_| {}).depth, 9);
}

#[test]
fn a_panic_in_the_search_still_yields_a_legal_move() {
    let position = played(Rule::Renju, "h8 i9 j10 i8 i7 g9");
    for (threads, depths_before) in [(1, 0), (1, 3), (3, 0), (3, 3)] {
        let (mut engine, mut depths, mut panicked) = (Engine::new(), 0, false);
        engine.set_threads(threads);
        let analysis = engine.think(&position, &Request::default(), |event| {
            depths += u32::from(matches!(event, Event::Depth(_)));
            if depths == depths_before {
                panicked = true;
                panic::resume_unwind(Box::new("a fault in the search"));
            }
        });
        assert!(panicked && analysis.depth >= depths_before);
        let mut next = position.clone();
        next.play(analysis.best().unwrap()).unwrap();
        assert_eq!(next.outcome(), None);
        assert_eq!(engine.think(&next, &to_depth(3), |_| {}).depth, 3);
    }
}

#[test]
fn the_search_allocates_only_to_report() {
    for rule in RULES {
        let (position, mut engine) = (played(rule, "h8 i9 j6 g9"), Engine::new());
        let mut request = Request::default();
        request.nodes = Some(60_000);
        engine.think(&position, &to_depth(2), |_| {});
        let mut analysis = None;
        let allocations = allocation_counter::measure(|| {
            analysis = Some(engine.think(&position, &request, |_| {}))
        });
        let allowed = 24 + 6 * u64::from(analysis.unwrap().depth);
        assert!(allocations.count_total <= allowed, "{rule}: {allocations:?}");
    }
}

#[test]
fn wherever_it_is_stopped_it_plays_no_move_that_it_knows_to_lose() {
    let mut rescues = 0;
    for moves in [
        "j7 k10 e10 h5 j9 e11 i6 e9 f7 j8 k7",
        "f10 f9 h12 e9 g9 e11 e12 d10 f12 g12 h10 f8 c11 e8 h11 h13",
        "h8 i9 f6 g9 f9 f8 h10 h7 e7 g7 g6 i7 j7 i8 i6 h6 e9 k9",
        "g9 f12 n13 f10 j5 n12 f8 h10 g11 g10",
    ] {
        let position = played(Rule::Freestyle, moves);
        for nodes in (1..60).map(|step| 15 * step * step) {
            let (mut request, mut lost, mut leader) = (Request::default(), Vec::new(), None);
            request.nodes = Some(nodes);
            let analysis = Engine::new().think(&position, &request, |event| match event {
                Event::MoveLoses(point) => lost.push(point),
                Event::Depth(analysis) => leader = analysis.best(),
                _ => {}
            });
            let knows_it_is_lost = analysis.lines[0].score.mate().is_some_and(|plies| plies < 0);
            assert!(
                knows_it_is_lost || !lost.contains(&analysis.best().unwrap()),
                "{moves} {nodes}"
            );
            rescues += usize::from(!knows_it_is_lost && lost.contains(&leader.unwrap()));
        }
    }
    assert!(rescues > 0, "no search was stopped just after its leader was refuted");
}
