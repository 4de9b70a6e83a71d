//! The weighing, on scores that are given and not searched for.

use super::weigh::PlayedGame;
use super::*;
use crate::game::{Point, Rule, Size};

const GAME: &str = "h8 h9 i9 j10 g7 f6";
const ELSEWHERE: &str = "a1";

fn moves(list: &str) -> Vec<Move> {
    list.split(' ').map(|point| point.parse::<Point>().unwrap().into()).collect()
}

fn rate(win_rate: f64) -> Score {
    Score((200.0 * (win_rate / (1.0 - win_rate)).ln()) as i32)
}

/// Reviews as much of the game as there are searches for, each a score and a line.
fn review(opening: usize, searches: &[(Score, &str)]) -> Review {
    let mut positions = vec![Position::new(Rule::Freestyle, Size::default())];
    for &played in &moves(GAME)[..searches.len() - 1] {
        positions.push(positions.last().unwrap().clone());
        positions.last_mut().unwrap().play(played).unwrap();
    }
    let rival = |&(score, line)| Continuation { score, line: moves(line) };
    PlayedGame { positions: &positions, opening }
        .weigh(&searches.iter().map(rival).collect::<Vec<_>>(), &[])
}

fn verdicts(review: &Review) -> Vec<&str> {
    review.moves.iter().map(|reviewed| reviewed.verdict.name()).collect()
}

#[test]
fn a_verdict_follows_from_the_mover_s_score_before_and_after() {
    let (win, loss) = (Score::win_in, Score::loss_in);
    for (before, after, expected) in [
        (rate(0.5), rate(0.6), "best"),
        (rate(0.5), rate(0.45), "good"),
        (rate(0.5), rate(0.35), "inaccuracy"),
        (rate(0.5), rate(0.25), "mistake"),
        (rate(0.5), rate(0.15), "blunder"),
        (rate(0.25), loss(9), "blunder"),
        (rate(0.18), loss(9), "mistake"),
        (rate(0.12), loss(9), "good"),
        (rate(0.05), loss(3), "blunder"),
        (rate(0.001), loss(3), "good"),
        (loss(20), loss(1), "good"),
        (win(5), win(20), "good"),
        (win(5), rate(0.95), "missed-win"),
        (win(25), rate(0.95), "good"),
        (win(25), rate(0.7), "missed-win"),
        (win(1), win(2), "missed-win"),
    ] {
        let searches = [(before, ELSEWHERE), (-after, ELSEWHERE)];
        assert_eq!(verdicts(&review(0, &searches)), [expected], "{before:?} to {after:?}");
        assert!(!review(1, &searches).moves[0].verdict.is_fault());
    }
}

#[test]
fn a_win_that_the_player_saw_first_is_the_fault_of_the_move_before() {
    let level = (rate(0.5), ELSEWHERE);
    let review = review(0, &[level, level, level, (Score::loss_in(8), "j10 g7")]);
    assert_eq!(verdicts(&review), ["best", "blunder", "best"]);
    assert_eq!(review.turning_point().unwrap().number, 2);
    let win = review.forced_win().unwrap();
    assert_eq!((win.winner, win.number, win.continuation.score.mate()), (Color::Black, 3, Some(9)));
    assert_eq!(win.continuation.line, moves("i9 j10 g7"));
}

#[test]
fn a_proof_outlasts_searches_that_do_not_find_it_again() {
    let (bad, good) = ((rate(0.3), ELSEWHERE), (rate(0.7), ELSEWHERE));
    let review = review(0, &[(Score::win_in(9), "h8 h9 i9 a2"), bad, good, bad, good]);
    let mates: Vec<_> = review.moves.iter().map(|it| it.played.score.mate()).collect();
    assert_eq!(mates, [9, -8, 7, -6].map(Some));
    assert_eq!(review.forced_win().unwrap().number, 1);
    assert!(review.turning_point().is_none());
}

#[test]
fn a_win_that_was_let_slip_is_not_the_one_that_decided() {
    let (win, level) = ((Score::win_in(5), ELSEWHERE), (rate(0.5), ELSEWHERE));
    let review = review(0, &[win, level, level, level, win]);
    assert_eq!(verdicts(&review), ["missed-win", "best", "best", "blunder"]);
    assert_eq!(review.forced_win().unwrap().number, 5);
}

#[test]
fn the_mirror_image_of_the_best_move_is_the_best_move() {
    let review = review(0, &[(rate(0.5), "h8"), (rate(0.6), "g8 g7"), (rate(0.7), ELSEWHERE)]);
    assert_eq!(verdicts(&review), ["best", "best"]);
}
