use std::panic;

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
fn a_forced_move_is_played_without_thought() {
    let mut request = Request::default();
    request.clock = Some(Clock::default());
    let analysis = think(&played(Rule::Freestyle, "h8 g8 i8 a1 j8 c1 k8"), &request);
    assert_eq!((analysis.best(), analysis.depth), (Some(points("l8")[0]), 1));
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
        "h8 i9 f6 g9 f9 f8 h10 h7 e7 g7 g6 i7 j7 i8 i6 h6 e9 k9",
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
