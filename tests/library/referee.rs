use nacre::{Color, Foul, Move, MoveError, Outcome, Point, Position, Rule, Size};

use crate::{played, points};

/// Sets a line down from the left edge, and plays Black or White (`X`) at its star.
fn outcome(rule: Rule, mover: Color, line: &str) -> Option<Outcome> {
    let marked =
        |mark| line.match_indices(mark).map(|(at, _)| Point::new(at as i32, 7)).collect::<Vec<_>>();
    let (black, white) = if mover == Color::Black { ('X', 'O') } else { ('O', 'X') };
    let mut position =
        Position::set_up(rule, Size::default(), &marked(black), &marked(white), mover).unwrap();
    position.play(marked('*')[0]).unwrap();
    position.outcome()
}

#[test]
fn each_rule_has_its_own_fives() {
    use Rule::*;
    for (line, winners) in [
        (".XX*XX.", &[Freestyle, Standard, Renju, Caro, CaroOverline][..]),
        ("XX*XXO", &[Freestyle, Standard, Renju, Caro, CaroOverline]),
        ("OXX*XX.O", &[Freestyle, Standard, Renju, Caro, CaroOverline]),
        ("OXX*XXO", &[Freestyle, Standard, Renju]),
        (".XXX*XX.", &[Freestyle, Renju, CaroOverline]),
        ("OXXX*XXO", &[Freestyle, Renju, CaroOverline]),
        (".XX*X.X", &[]),
    ] {
        for rule in [Freestyle, Standard, Renju, Caro, CaroOverline] {
            let expected = winners.contains(&rule).then_some(Outcome::Five(Color::White));
            assert_eq!(outcome(rule, Color::White, line), expected, "{rule} {line}");
        }
    }
}

#[test]
fn one_line_can_hold_a_foul() {
    for (line, foul) in [
        (".XXX*XX.", Some(Foul::Overline)),
        (".X.X*X.X.", Some(Foul::DoubleFour)),
        (".XX.*X.XX.", Some(Foul::DoubleFour)),
        (".XXX.*.XXX.", Some(Foul::DoubleFour)),
        (".XX*X.", None),
        ("OXXX*.XX", None),
    ] {
        assert_eq!(outcome(Rule::Renju, Color::Black, line), foul.map(Outcome::Foul), "{line}");
    }
}

#[test]
fn a_three_is_real_only_if_it_can_legally_become_an_open_four() {
    for (black, white, is_foul) in [
        ("g8 i8 h7 h9", "", true),
        ("g8 i8 h7 h9 d8 l8", "", false),
        ("g8 i8 h7 h9", "e8 k8", false),
        ("f8 i8 h9 h10 g7 g6 g5", "g4", false),
        ("f8 i8 h9 h10 g7 g6 f9 e10", "", false),
        ("f8 i8 h9 h10 g7 g6 f9 e10", "g5", true),
        ("f8 i8 h9 h10 g7 g6 g5 g4", "g3", false),
    ] {
        let position = Position::set_up(
            Rule::Renju,
            Size::default(),
            &points(black),
            &points(white),
            Color::Black,
        );
        let foul = position.unwrap().foul_at(points("h8")[0]);
        assert_eq!(foul, is_foul.then_some(Foul::DoubleThree), "{black} / {white}");
    }
}

#[test]
fn a_refused_move_changes_nothing_and_undo_reopens_the_game() {
    let mut position = played(Rule::Freestyle, "h8 h9 i8 i9 j8 j9 k8 k9");
    let before = position.clone();
    let [taken, outside, five] = points("h8 p1 l8")[..] else { unreachable!() };
    assert_eq!(position.play(taken), Err(MoveError::Taken(taken)));
    assert_eq!(position.play(outside), Err(MoveError::OffBoard(outside)));
    position.play(five).unwrap();
    assert_eq!(position.play(Move::Pass), Err(MoveError::GameOver(Move::Pass)));
    assert_eq!(position.undo(), Some(five.into()));
    assert_eq!(position, before);
}
