//! Decisions under opening rules: `SWAP2BOARD`, Yixin-Board's dialogues, and `OPENING`.

use std::collections::HashSet;

use crate::brain::{Brain, Pair, board, list, parse_pair};
use crate::yixin::new_board;

const BLACK_AHEAD: &str = "h8a1i8";
const WHITE_AHEAD: &str = "a1h8o15";
const BLACK_STILL_AHEAD: &str = "h8a1i8o15h9";
const WHITE_STILL_AHEAD: &str = "a1h8o15h9a15";
const KAGETSU: &str = "h8h9i9";

fn points(reply: &str) -> HashSet<Pair> {
    reply.split(' ').map(|word| parse_pair(word).expect(reply)).collect()
}

/// What a step has the board do, without the dialogue's name.
fn step(brain: &mut Brain, name: &str, request: &str) -> Vec<String> {
    assert!(brain.ask(&format!("{request}; ABOUT")).starts_with("name="), "{request}");
    brain.noted(&format!("MESSAGE {name} ")).into_iter().map(str::to_owned).collect()
}

fn first_words(lines: &[String]) -> Vec<&str> {
    lines.iter().map(|line| line.split(' ').next().unwrap()).collect()
}

#[test]
fn swap2board_takes_the_better_colour() {
    let mut brain = Brain::playing(1);
    for moves in [BLACK_AHEAD, BLACK_STILL_AHEAD] {
        assert_eq!(brain.ask(&list("SWAP2BOARD", moves)), "SWAP");
    }
    for moves in [WHITE_AHEAD, WHITE_STILL_AHEAD] {
        let (x, y) = brain.ask_move(&list("SWAP2BOARD", moves));
        assert!((4..=10).contains(&x) && (4..=10).contains(&y), "{x},{y}");
        assert_eq!(
            brain.ask(&format!("TURN {x},{y}")),
            format!("ERROR {x},{y}: the point is taken")
        );
        brain.ask_move("TURN 14,1");
    }
}

#[test]
fn a_swap2_opening_repeats_with_its_seed_and_varies_without() {
    let mut brain = Brain::playing(1);
    let first = brain.ask("SWAP2BOARD; DONE");
    assert_eq!(points(&first).len(), 3);
    assert_ne!(brain.ask("SWAP2BOARD; DONE"), first);
    assert_eq!(Brain::playing(1).ask("SWAP2BOARD; DONE"), first);
    assert_ne!(Brain::playing(1).ask("INFO seed 7; SWAP2BOARD; DONE"), first);
}

#[test]
fn a_decision_can_be_stopped_and_needs_no_time() {
    assert_eq!(points(&Brain::unlimited().ask("SWAP2BOARD; DONE; yxstop")).len(), 3);
    let mut brain = Brain::unlimited();
    assert_eq!(
        brain.ask(&format!("INFO timeout_turn 0; {}", list("SWAP2BOARD", BLACK_AHEAD))),
        "SWAP"
    );
}

#[test]
fn the_swap2_dialogue_is_held_from_both_seats() {
    let brain = &mut new_board();
    brain.tell(&board("yxboard", KAGETSU));
    assert_eq!(first_words(&step(brain, "SWAP2", "yxswap2step1")), ["MOVE1", "MOVE2", "MOVE3"]);
    for (moves, number, reply) in [
        (BLACK_AHEAD, 2, "SWAP1 YES"),
        (WHITE_AHEAD, 2, "SWAP1 NO"),
        (BLACK_STILL_AHEAD, 3, "SWAP2 YES"),
        (WHITE_STILL_AHEAD, 3, "SWAP2 NO"),
    ] {
        let request = format!("{}; yxswap2step{number}", board("yxboard", moves));
        assert_eq!(step(brain, "SWAP2", &request), [reply]);
    }
    assert_eq!(brain.ask(&format!("{}; yxswap2step3", board("yxboard", KAGETSU))), "-1,-1");
    assert_eq!(brain.notes, ["MESSAGE no decision: this step takes 5 stones, not 3"]);
}

#[test]
fn the_soosorv_dialogue_is_held_from_both_seats() {
    let brain = &mut new_board();
    brain.tell("INFO rule 2");
    let mut ask = |request: &str| step(brain, "SOOSORV", request);
    let opening = ask("yxsoosorvstep1");
    assert_eq!(
        (&*opening[0], first_words(&opening)),
        ("MOVE1 7 7", vec!["MOVE1", "MOVE2", "MOVE3"])
    );
    assert_eq!(first_words(&ask(&list("yxsoosorvstep2", KAGETSU))), ["SWAP1"]);
    let fourth = ask(&list("yxsoosorvstep3", KAGETSU)).remove(0);
    let ["MOVE4", _, _, count] = fourth.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{fourth}")
    };
    assert!((1..=8).contains(&count.parse().unwrap()));
    assert_eq!(ask(&list("yxsoosorvstep4 2", "h8h9i9a1")), ["SWAP2 NO"]);
    assert_eq!(ask(&list("yxsoosorvstep4 8", "h8i9f6i8")), ["SWAP2 YES"]);
    let offers = ask(&list("yxsoosorvstep5 8", "h8h9i9g7"));
    assert_eq!([&offers[0], &offers[9]], ["MOVE5 REFRESH", "MOVE5 DONE"]);
    assert_eq!(offers.iter().collect::<HashSet<_>>().len(), 10);
    assert_eq!(ask(&list("yxsoosorvstep6", "h8h9i9g7i8a2i7")), ["MOVE5C 0 1"]);
    // The board does not check offers for symmetry.
    assert_eq!(ask(&list("yxsoosorvstep6", "h8h9h10h7g8i8")), ["MOVE5C 6 7"]);
}

#[test]
fn a_step_outlasts_the_boards_queries_but_not_an_undo() {
    let mut brain = new_board();
    brain.tell("INFO rule 2; INFO max_node 100000");
    let (four, three) = ("h8h9i9a1", KAGETSU);
    let request =
        |shown| format!("{}; {}", list("yxsoosorvstep4 2", four), board("yxboard", shown));
    assert_eq!(step(&mut brain, "SOOSORV", &request(four)), ["SWAP2 NO"]);
    assert!(brain.noted("MESSAGE opening ")[0].split(' ').nth(3).unwrap().len() >= 5);
    brain.tell("INFO max_node 0");
    assert_eq!(step(&mut brain, "SOOSORV", &request(three)), [""; 0]);
    let undone =
        format!("{}; yxswap2step2; yxstop; {}", board("yxboard", three), board("yxboard", "h8h9"));
    assert_eq!(brain.ask(&undone), "-1,-1");
    assert_eq!(brain.noted("MESSAGE SWAP2"), [""; 0]);
}

#[test]
fn the_extension_plays_a_procedure_to_its_end() {
    let mut brain = Brain::playing(4);
    for name in ["soosorv-8", "classic", "taraguchi-10", "long-pro"] {
        let mut request = format!("OPENING {name}");
        let end = loop {
            let reply = brain.ask(&request);
            let Some(actions) = reply.strip_prefix("OPENING") else { break reply };
            request += actions;
        };
        assert_eq!(end, "ERROR the opening is over", "{request}");
    }
    assert_eq!(brain.ask("opening RIF H8 H9 I9"), "OPENING swap");
}
