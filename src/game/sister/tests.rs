use super::*;
use crate::game::Point;

/// `j10`, or both stones of a turn as `j10+k11`.
pub fn turn(game: Game, text: &str) -> Turn {
    let mut points = text.split('+').map(|point| game.parse_point(point).unwrap());
    Turn { stone: points.next().unwrap(), second: points.next() }
}

pub fn points(game: Game, list: &str) -> Vec<Point> {
    list.split_whitespace().map(|point| game.parse_point(point).unwrap()).collect()
}

/// A set-up of black, white and red stones.
pub fn set_up(rules: impl Into<Rules>, stones: [&str; 3], to_move: Color) -> Position {
    let rules = rules.into();
    let of = |(list, color)| points(rules.game(), list).into_iter().map(move |at| (at, color));
    Position::set_up(rules, stones.into_iter().zip(Color::ALL).flat_map(of), to_move).unwrap()
}

fn played(rules: impl Into<Rules>, turns: &str) -> Position {
    let mut position = Position::new(rules.into());
    play(&mut position, turns);
    position
}

fn play(position: &mut Position, turns: &str) {
    for text in turns.split_whitespace() {
        position.play(turn(position.game(), text)).unwrap();
    }
}

fn refusal(position: &Position, text: &str) -> Fault {
    let mut tried = position.clone();
    let refusal = tried.play(turn(position.game(), text)).unwrap_err();
    assert_eq!(&tried, position, "a refusal changes nothing");
    refusal.fault
}

fn duty(position: &Position) -> Option<(DutyKind, String)> {
    position.duty().map(|duty| (duty.kind, position.game().write_points(duty.points).join(" ")))
}

fn small(game: Game, size: &str) -> Rules {
    Rules::new(game, size.parse().ok(), None).unwrap()
}

#[test]
fn a_game_takes_only_its_own_options() {
    let reds = |game, reds| Rules::new(game, None, reds).ok().map(Rules::reds);
    let totals = [None, Some(0), Some(1), Some(2), Some(3), Some(5), Some(7)];
    let advanced = [Some(5), None, Some(1), None, Some(3), Some(5), None];
    assert_eq!(totals.map(|total| reds(Game::RedAdvanced, total)), advanced);
    assert_eq!([None, Some(3)].map(|total| reds(Game::RedBasic, total)), [Some(1), None]);
    assert_eq!(reds(Game::ThreePlayer, Some(1)), None);
    assert!(Rules::new(Game::Unbounded, "19".parse().ok(), None).is_err());
    assert_eq!(small(Game::ThreePlayer, "25").to_string(), "three-player, 25x25");
    assert_eq!(" Connect6".parse(), Ok(AnyRule::Sister(Game::Connect6)));
}

#[test]
fn five_or_more_wins_with_no_fouls() {
    for game in [Game::RedBasic, Game::RedAdvanced, Game::ThreePlayer] {
        for (black, stone, wins) in [
            ("a1 b2 c3 d4", "e5", true),
            ("a9 b9 c9 e9 f9", "d9", true),
            ("i10 k10 j9 j11", "j10", false),
            ("g10 h10 i10 j7 j8 j9", "j10", false),
        ] {
            let mut position = set_up(game, [black, "", ""], Color::Black);
            play(&mut position, stone);
            assert_eq!(position.outcome(), wins.then_some(Outcome::Win(Color::Black)), "{black}");
        }
    }
}

#[test]
fn a_full_board_is_a_draw() {
    let mut position = Position::new(small(Game::Connect6, "5"));
    position.rules().size().unwrap().points().for_each(|point| position.place(point).unwrap());
    assert_eq!(position.outcome(), Some(Outcome::Draw));

    let mut position = Position::new(small(Game::ThreePlayer, "5"));
    // Each line of five crosses this pattern's stripes.
    let striped = |point: &Point| Color::ALL[((point.column() / 2 + point.row()) % 3) as usize];
    let stones = position.rules().size().unwrap().points().skip(1).map(|at| (at, striped(&at)));
    position = Position::set_up(position.rules(), stones, Color::Black).unwrap();
    play(&mut position, "a1");
    assert_eq!(position.outcome(), Some(Outcome::Draw));
}

#[test]
fn the_unbounded_board_has_runs_anywhere() {
    let far = "-2,900000000 0,0 -1,900000001 0,1 0,900000002 0,2 1,900000003 0,3";
    let mut position = played(Game::Unbounded, far);
    assert_eq!(refusal(&position, "0,0"), Fault::Taken);
    play(&mut position, "-3,899999999");
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
    assert_eq!(position.winning_stones().len(), 5);
    assert!(Game::Unbounded.parse_point("0,-2147483648").is_err());
}

#[test]
fn the_basic_red_stone_goes_with_move_six() {
    let mut position = played(Game::RedBasic, "j10 a1 k10");
    assert_eq!(refusal(&position, "a2+l10"), Fault::RedNotNow);
    play(&mut position, "a2 l10");
    assert_eq!(refusal(&position, "a3"), Fault::RedDue);
    assert_eq!(refusal(&position, "a3+a3"), Fault::Taken);
    play(&mut position, "a3+m10 i10");
    assert_eq!(refusal(&position, "a4+h10"), Fault::RedNotNow);
}

#[test]
fn advanced_red_stones_may_wait_but_keep_their_order() {
    for total in [1, 3, 5] {
        let mut position = played(Rules::new(Game::RedAdvanced, None, Some(total)).unwrap(), "");
        assert_eq!(refusal(&position, "j10+a1"), Fault::RedOf(Color::White));
        play(&mut position, "j10 j11");
        assert_eq!(refusal(&position, "j12+a1"), Fault::RedOf(Color::White));
        play(&mut position, "j12");
        for used in 1..=total {
            play(&mut position, &format!("c{used}+e{used}"));
        }
        assert_eq!((position.reds_left(), position.red_holder()), (0, None));
        assert_eq!(refusal(&position, "p1+p2"), Fault::NoRedLeft);
    }
    let position = played(Game::RedAdvanced, "j10 j11+a1 j12");
    assert_eq!(refusal(&position, "j13+a2"), Fault::RedOf(Color::Black));
}

#[test]
fn a_red_stone_is_part_of_no_five() {
    let mut position = set_up(Game::RedAdvanced, ["", "a1 b1 c1", ""], Color::White);
    play(&mut position, "d1+e1 s19 f1");
    assert_eq!(position.outcome(), None);
    let mut position = set_up(Game::RedAdvanced, ["", "", "a1 b1 c1 d1"], Color::White);
    play(&mut position, "s19+e1");
    assert_eq!(position.outcome(), None);
}

#[test]
fn no_stone_follows_a_winning_one() {
    let red = set_up(Game::RedAdvanced, ["", "a1 b1 c1 d1", ""], Color::White);
    assert_eq!(refusal(&red, "e1+j10"), Fault::GameOver);
    let mut six = set_up(Game::Connect6, ["a1 b1 c1 d1 e1", "", ""], Color::Black);
    assert_eq!(refusal(&six, "f1+j10"), Fault::GameOver);
    play(&mut six, "f1");
    assert_eq!(six.outcome(), Some(Outcome::Win(Color::Black)));
}

#[test]
fn connect6_has_one_stone_and_then_two_and_needs_six() {
    assert_eq!(refusal(&played(Game::Connect6, ""), "j10+k10"), Fault::OneStone);
    let mut position = played(Game::Connect6, "j10");
    assert_eq!(refusal(&position, "a1"), Fault::SecondStoneDue);
    assert_eq!(refusal(&position, "a1+a1"), Fault::Taken);
    assert_eq!(refusal(&position, "a1+t1"), Fault::OffBoard);
    play(&mut position, "a1+a2 k10+l10 a3+a4 m10+o10 a5+s1");
    assert_eq!(position.outcome(), None);
    play(&mut position, "p10+n10");
    assert_eq!(position.winning_stones().len(), 7);
}

#[test]
fn a_turn_can_be_played_stone_by_stone_and_taken_back() {
    for (game, due) in [(Game::Connect6, Due::SecondStone), (Game::RedAdvanced, Due::RedOrEnd)] {
        let before = played(game, "j10");
        let mut position = before.clone();
        position.place(points(game, "a1")[0]).unwrap();
        assert_eq!((position.to_move(), position.due()), (Color::White, due));
        assert_eq!(refusal(&position, "b1+c1"), Fault::Begun);
        play(&mut position, "a1+c1");
        assert_eq!(position, played(game, "j10 a1+c1"));
        position.undo();
        assert_eq!(position, before);
    }
}

#[test]
fn with_two_fours_the_third_player_blocks_the_next() {
    let mut position = set_up(Game::ThreePlayer, ["a1 b1 c1 d1", "a5 b5 c5 d5", ""], Color::Red);
    assert_eq!(duty(&position), Some((DutyKind::Four, "e1".to_owned())));
    let told = refusal(&position, "e5").to_string();
    assert_eq!(told, "red must block at e1, as black moves next and could make five");
    play(&mut position, "e1");
    assert_eq!(duty(&position), Some((DutyKind::Four, "e5".to_owned())));
}

#[test]
fn an_open_four_is_blocked_by_both_opponents_and_a_four_by_the_last() {
    let mut position = set_up(Game::ThreePlayer, ["h8 i8 j8 k8", "a1 a2 a3", ""], Color::White);
    assert_eq!(duty(&position), Some((DutyKind::OpenFour, "g8 l8".to_owned())));
    assert!(matches!(refusal(&position, "a4"), Fault::Ignores(_)), "a four is no excuse");
    play(&mut position, "g8");
    assert_eq!(duty(&position), Some((DutyKind::Four, "l8".to_owned())));
    assert_eq!(duty(&set_up(Game::ThreePlayer, ["a1 b1 c1 d1", "", ""], Color::White)), None);
}

#[test]
fn a_fork_is_stopped_by_the_player_just_before() {
    let mut position = set_up(Game::ThreePlayer, ["h8 i8 j8 k9 k10 k11", "k12", ""], Color::White);
    assert_eq!(duty(&position), None);
    play(&mut position, "a1");
    assert_eq!(duty(&position), Some((DutyKind::Fork, "g8 k7 k8 l8".to_owned())));
    assert!(matches!(refusal(&position, "a2"), Fault::Ignores(_)));
}

#[test]
fn a_duty_that_no_move_meets_lapses() {
    let two_forks = "h8 i8 j8 k9 k10 k11 c15 d15 e15 f14 f13 f12";
    let mut position = set_up(Game::ThreePlayer, [two_forks, "", ""], Color::Red);
    assert_eq!(duty(&position), None);
    play(&mut position, "a1 k8 g8 l8 k7");
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
}

#[test]
fn a_five_comes_before_any_duty() {
    let mut position = set_up(Game::ThreePlayer, ["a1 b1 c1 d1", "", "a5 b5 c5 d5"], Color::Red);
    play(&mut position, "e5");
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::Red)));
}

#[test]
fn the_earlier_duty_binds() {
    let (open_four, fork) = ("c15 d15 e15 f15", "h8 i8 j8 k9 k10 k11");
    let four_first = set_up(Game::ThreePlayer, ["a1 b1 c1 d1", open_four, ""], Color::Red);
    assert_eq!(duty(&four_first), Some((DutyKind::Four, "e1".to_owned())));
    let fork_last = set_up(Game::ThreePlayer, [fork, open_four, ""], Color::Red);
    assert_eq!(duty(&fork_last), Some((DutyKind::OpenFour, "b15 g15".to_owned())));
}

#[test]
fn the_larger_board_is_played_to_its_corner() {
    let stones = ["u21 v22 w23 x24", "", ""];
    let mut position = set_up(small(Game::ThreePlayer, "25"), stones, Color::Black);
    assert_eq!(refusal(&position, "z25"), Fault::OffBoard);
    play(&mut position, "y25");
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
}

#[test]
fn a_colour_may_have_more_stones_than_a_set() {
    let rules = Rules::from(Game::RedAdvanced);
    let apart = |point: &Point| point.column() % 2 == 0 && point.row() % 2 == 0;
    let stones = rules.size().unwrap().points().filter(apart).map(|point| (point, Color::Black));
    let mut position = Position::set_up(rules, stones, Color::Black).unwrap();
    play(&mut position, "b1");
    assert_eq!(position.stones_of(Color::Black).count(), 101);
}
