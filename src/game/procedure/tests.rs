use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::game::Replay;
use crate::game::{Color, Move, Point, Position, Rule, Size};

fn read(text: &str) -> Result<Course, Refusal> {
    Course::read(text, Rule::Renju, Size::default())
}

fn points(list: &str) -> Vec<Point> {
    list.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn position(list: &str) -> Position {
    let moves: Vec<_> = points(list).into_iter().map(Move::Place).collect();
    Replay::new(Rule::Renju, Size::default(), &moves).unwrap().position
}

/// Each course is followed by who takes each action, and by who ends with Black.
#[test]
fn every_branch_of_every_procedure_can_be_played() {
    let courses = [
        ("rif h8 h9 i9 stay a1 offer g7 o15 keep o15 b2", "AAABBAABB", 'A'),
        ("rif h8 i9 f6 swap i8 offer g7 i7 keep g7 e5", "AAABABBAA", 'B'),
        ("classic decline decline h8 h9 i9 swap g7 offer i7 i8 keep i7 j6", "BAABABABBAA", 'B'),
        ("classic propose D13 accept g7 offer i7 i8 keep i7 k5", "BABAABB", 'A'),
        ("classic decline propose D4 accept g7 offer i7 i8 keep i7 k5", "BABBAABB", 'A'),
        (
            "classic propose I13 decline propose I7 decline h8 g7 j8 stay a1 offer a2 a3 keep a3 a2",
            "BAABABABBAABB",
            'A',
        ),
        ("yamaguchi h8 h9 i9 declare 3 swap g7 offer a1 a2 a3 keep a2 a1", "AAAABABBBAA", 'B'),
        ("yamaguchi h8 h9 i9 declare 1 stay g7 offer a1 keep a1 a2", "AAAABBABB", 'A'),
        ("sakata h8 h9 i9 e5 d4 stay a1", "AAABBAB", 'A'),
        ("sakata h8 h9 i9 k11 l12 swap a1", "AAABBAA", 'B'),
        ("tarannikov h8 stay g7 stay f6 stay e5 stay d4 stay a1", "ABBAABBAABB", 'A'),
        ("tarannikov h8 swap g7 swap f6 swap e5 swap d4 swap a1", "ABABABABABA", 'B'),
        ("soosorv h8 h9 i9 stay a1 declare 2 stay offer a2 a3 keep a3 a2", "AAABBBAAABB", 'A'),
        ("soosorv h8 h9 i9 stay a1 declare 1 swap offer a2 keep a2 a3", "AAABBBABAA", 'B'),
        ("soosorv h8 h9 i9 swap a1 declare 1 stay offer a2 keep a2 a3", "AAABAABBAA", 'B'),
        (
            "soosorv-8 h8 h9 i9 swap a1 declare 5 swap offer a2 a3 a4 a5 a6 keep a2 a3",
            "AAABAABAAAAABB",
            'A',
        ),
        ("taraguchi h8 stay h9 stay i9 stay k5 swap l4 stay a1", "ABBAABBABAA", 'B'),
        ("taraguchi h8 swap h9 stay i9 stay k5 stay l4 swap a1", "ABABBAABBAB", 'A'),
        (
            "taraguchi h8 stay h9 stay i9 stay k5 offer a1 a2 a3 a4 a5 keep a4 a1",
            "ABBAABBAAAAABB",
            'A',
        ),
        ("taraguchi-2 h8 stay h9 swap i9 stay k5 offer a1 a2 keep a2 a1", "ABBABAABBAA", 'B'),
        ("swap1 b2 stay h8", "ABB", 'A'),
        ("swap1 b2 swap h8", "ABA", 'B'),
        ("swap a1 o15 h8 stay h9", "AAABB", 'A'),
        ("swap a1 o15 h8 swap h9", "AAABA", 'B'),
        ("swap2 a1 o15 h8 stay h9", "AAABB", 'A'),
        ("swap2 a1 o15 h8 swap h9", "AAABA", 'B'),
        ("swap2 a1 o15 h8 h9 c3 stay c4", "AAABBAB", 'A'),
        ("swap2 a1 o15 h8 h9 c3 swap c4", "AAABBAA", 'B'),
        ("pro h8 a1 k8", "ABA", 'A'),
        ("long-pro h8 h9 l8", "ABA", 'A'),
    ];
    let seat = |letter| if letter == 'A' { Seat::First } else { Seat::Second };
    for (text, actors, black) in courses {
        let whole = read(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        assert_eq!(whole.to_string(), text);
        assert_eq!((whole.player(), whole.seat_of(Color::Black)), (None, seat(black)), "{text}");
        assert_eq!(whole.actions().len(), actors.len(), "{text}");
        let mut course = Course::new(whole.procedure(), Rule::Renju, Size::default()).unwrap();
        for (&action, actor) in whole.actions().iter().zip(actors.chars()) {
            let other = seat(if actor == 'A' { 'B' } else { 'A' });
            assert!(course.act_as(other, action).is_err(), "{text}: {action}");
            assert_eq!(course.act_as(seat(actor), action), Ok(()), "{text}");
        }
    }
    let agreed = read("classic propose yusei accept g7 offer i7 i8 keep i8").unwrap();
    assert_eq!(agreed.position(), &position("h8 h9 j6 g7 i8"));
}

#[test]
fn every_refusal_says_why() {
    let cases = [
        ("rif h9", "move 1, h9: the stone must go on the centre"),
        ("rif h8 h10", "move 2, h10: the stone must go in the central 3x3"),
        ("rif h8 h9 k8", "move 3, k8: the stone must go in the central 5x5"),
        ("rif h8 h8", "move 2, h8: the point is taken"),
        ("rif h8 swap", "swap: out of turn, as black is to place move 2 in the central 3x3"),
        ("rif h8 h9 h10 h7", "h7: out of turn, as white is to swap or stay"),
        ("rif h8 h9 h10 stay p1", "move 4, p1: the point is off the board"),
        ("rif h8 h9 h10 stay h7 swap", "as black is to offer fifth move 1 of 2"),
        ("rif h8 h9 h10 stay h7 offer g8 i8", "offer i8: it is symmetric to the offer g8"),
        ("rif h8 h9 h10 stay h7 offer g8 g8", "offer g8: the point is already offered"),
        ("rif h8 h9 h10 stay h7 offer h7", "move 5, h7: the point is taken"),
        ("rif h8 h9 h10 stay h7 offer g8 keep g8", "as black is to offer fifth move 2 of 2"),
        ("rif h8 h9 h10 stay h7 offer g8 g9 g7", "as white is to keep one of the offers"),
        ("rif h8 h9 h10 stay h7 offer g8 g9 keep i8", "keep i8: the point was not offered"),
        ("classic accept", "as white is to decline, or propose an opening"),
        ("classic propose D14", "\"D14\" is not one of the 26 openings (such as D4 or Kagetsu)"),
        ("classic propose D1 accept swap", "as white is to place move 4 anywhere"),
        ("classic propose D1 accept h7 offer g8 i8", "symmetric to the offer g8"),
        ("classic decline decline h8 f8", "move 2, f8: the stone must go in the central 3x3"),
        ("yamaguchi h8 h9 h5", "in the central 5x5"),
        ("yamaguchi h8 h9 i9 swap", "as black is to declare from 1 to 116 offers"),
        ("yamaguchi h8 h9 i9 declare 0", "the number of offers must be from 1 to 116"),
        ("yamaguchi h8 i9 j10 declare 2 stay g7 offer h9 i8", "symmetric to the offer h9"),
        ("sakata h8 h9 i9 swap", "as white is to place move 4 in the central 7x7"),
        ("sakata h8 h9 i9 d8", "move 4, d8: the stone must go in the central 7x7"),
        ("sakata h8 h9 i9 e8 c8", "move 5, c8: the stone must go in the central 9x9"),
        ("tarannikov h8 swap swap", "as white is to place move 2 in the central 3x3"),
        ("tarannikov h8 stay h9 stay i9 stay e8 offer a1", "as black is to swap or stay"),
        ("tarannikov h8 stay h9 stay i9 stay e8 stay c8", "in the central 9x9"),
        ("soosorv h8 j8", "in the central 3x3"),
        ("soosorv h8 h9 i9 stay a1 swap", "as white is to declare from 1 to 4 offers"),
        ("soosorv h8 h9 i9 stay a1 declare 5", "must be from 1 to 4"),
        ("soosorv-8 h8 h9 i9 stay a1 declare 9", "must be from 1 to 8"),
        // The mirror exchanges the two white stones.
        ("soosorv h8 g9 h6 stay i9 declare 2 stay offer g7 i7", "symmetric to the offer g7"),
        ("taraguchi h8 stay h9 stay i9 stay d8", "in the central 7x7"),
        ("taraguchi h8 stay h9 stay i9 stay e8 swap offer a1", "move 5 in the central 9x9"),
        ("taraguchi h8 stay h9 stay i9 stay e8 offer a1 swap", "offer fifth move 2 of 5"),
        ("taraguchi-10 h8 stay h9 stay h7 stay h6 offer a1 o1", "symmetric to the offer a1"),
        ("taraguchi-1 h8 stay h9 stay i9 stay e8 offer a1 keep a1 swap", "place move 6 anywhere"),
        ("swap1 swap", "as black is to place move 1 anywhere"),
        ("swap1 a1 swap a2 swap", "swap: out of turn, as the opening is over"),
        ("swap a1 swap", "as black is to place move 2 anywhere"),
        ("swap a1 a2 a3 a4", "as white is to swap or stay"),
        ("swap2 a1 a2 a3 a4 swap", "as white is to place move 5 anywhere"),
        ("swap2 a1 a2 a3 a4 a5 a6", "as black is to swap or stay"),
        ("pro a1", "on the centre"),
        ("pro h8 swap", "as white is to place move 2 anywhere"),
        ("pro h8 h9 j10", "move 3, j10: the stone must go outside the central 5x5"),
        ("long-pro h8 h9 k8", "move 3, k8: the stone must go outside the central 7x7"),
        ("pro h8 pass", "\"pass\" is not a point or a step of an opening"),
        ("taraguchi-117", "it needs more different fifth moves than there may be"),
    ];
    for (text, reason) in cases {
        let refusal = read(text).expect_err(text).to_string();
        assert!(refusal.ends_with(reason), "{text}: {refusal}");
    }
    for name in ["soosorv-0", "rif-2", "swap3", "taraguchi-", ""] {
        assert!(name.parse::<Procedure>().is_err(), "{name}");
    }
    for (name, size) in [("rif", "20"), ("sakata", "15x17"), ("tarannikov", "7"), ("pro", "8x20")] {
        let refusal = Course::read(name, Rule::Renju, size.parse().unwrap());
        assert!(matches!(refusal, Err(Refusal::Board { .. })), "{name}");
    }
}

#[test]
fn a_shape_may_have_a_mirror_that_the_board_lacks() {
    let (square, [one, other]) = (position("h8 h9 i8 i9"), ["g7", "j7"].map(|it| points(it)[0]));
    assert!(Mirrors::of_shape(&square).pair(one, other));
    assert!(!Mirrors::of_board(&square).pair(one, other));
    assert!(read("rif h8 h9 i8 stay i9 offer g7 j7").is_ok());
}

#[test]
fn random_play_always_reaches_the_end_and_reads_back() {
    let size = "9".parse().unwrap();
    for (procedure, seed) in Procedure::ALL.iter().flat_map(|it| (0..20).map(move |n| (*it, n))) {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut course = Course::new(procedure, Rule::Renju, size).unwrap();
        while let Some(action) = course.random_action(random) {
            course.act(action).unwrap();
        }
        assert_eq!(course.player(), None, "{course}");
        let again = Course::read(&course.to_string(), Rule::Renju, size).unwrap();
        assert_eq!(again.position(), course.position(), "{course}");
    }
}

#[test]
fn the_most_offers_can_be_made_in_the_most_symmetric_position() {
    let mut course = read("yamaguchi h8 h9 h10 declare 116 stay h7").unwrap();
    while course.steps() == [Step::Offer] {
        course.act(course.legal_actions(Step::Offer)[0]).unwrap();
    }
    assert_eq!(course.legal_actions(Step::Offer), []);
}

#[test]
fn the_stones_alone_lead_to_a_decision() {
    let due = |name: &str, list, declared, offered, wanted: &dyn Fn(Step) -> bool| {
        Course::reach(name.parse().unwrap(), &position(list), declared, &points(offered), wanted)
            .map_or_else(|cause| cause.to_string(), |course| course.due())
    };
    let (any, four) = (&|_| true, "h8 h9 i9 g7");
    let (offer, keep) = (&|step| step == Step::Offer, &|step| step == Step::Keep);
    assert_eq!(due("swap2", "a1 a2 a3 a4 a5", None, "", any), "black is to swap or stay");
    assert_eq!(due("rif", "h8 h9 i9 g7 a1", None, "", any), "white is to place move 6 anywhere");
    assert_eq!(due("taraguchi", four, None, "", offer), "black is to offer fifth move 1 of 5");
    assert_eq!(due("soosorv", four, Some(3), "", offer), "black is to offer fifth move 1 of 3");
    assert_eq!(due("soosorv", four, None, "", offer), Refusal::Undeclared.to_string());
    assert_eq!(due("classic", four, None, "a1 a2", keep), "white is to keep one of the offers");
    assert_eq!(due("rif", four, None, "a1", keep), "the offers must number 2, not 1");
    assert_eq!(due("sakata", four, None, "", offer), "sakata has no such decision after move 4");
    assert_eq!(due("rif", "h8 a1", None, "", any), read("rif h8 a1").unwrap_err().to_string());
}

#[test]
fn a_procedure_is_found_in_other_programs_words() {
    for (text, name) in [
        ("Soosyrv-8", Some("soosorv-8")),
        ("Renju (Soosõrv 8)", Some("soosorv-8")),
        ("Taraguchi10", Some("taraguchi-10")),
        ("Gomoku - Swap 2", Some("swap2")),
        ("Gomoku long pro", Some("long-pro")),
        ("Classic gomoku", None),
        ("Professional", None),
    ] {
        assert_eq!(Procedure::named_in(text).map(|it| it.to_string()).as_deref(), name, "{text}");
    }
    assert_eq!("soosyrv".parse(), Ok(Procedure::SOOSORV));
}

#[test]
fn a_procedure_governs_the_moves_before_the_first_free_one() {
    assert_eq!(Procedure::ALL.map(Procedure::most_moves), [5, 5, 5, 5, 5, 5, 5, 3, 1, 5, 3, 3]);
    for (course, moves) in [("swap1 h8 stay a1", 1), ("swap h8 h9", 2), ("pro h8 h9 a1", 3)] {
        assert_eq!(read(course).unwrap().governed_moves(), moves, "{course}");
    }
}
