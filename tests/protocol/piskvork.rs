//! Dialogues as recorded from Piskvork itself.

use crate::brain::{Brain, assert_among};

/// What Piskvork sends before the first move of every game, with short clocks.
const SETTINGS: &str = "INFO max_memory 1048576000; INFO timeout_match 180000; \
    INFO timeout_turn 30; INFO game_type 0; INFO rule 4; INFO time_left 179930; \
    INFO folder C:\\ProgramData";

#[test]
fn a_person_plays_takes_back_and_starts_again() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("START 15"), "OK");
    brain.tell(SETTINGS);
    let first = brain.ask_move("TURN 7,7");
    let (x, y) = brain.ask_move("INFO time_left 179481; TURN 0,0");
    assert_eq!(brain.ask(&format!("TAKEBACK {x},{y}")), "OK");
    assert_eq!(brain.ask("TAKEBACK 0,0"), "OK");
    let second = brain.ask_move("INFO time_left 179024; TURN 0,0");
    assert!(![(7, 7), (0, 0), first].contains(&second));

    assert_eq!(brain.ask("RESTART"), "OK");
    brain.tell(SETTINGS);
    assert_among(brain.ask_move("BEGIN"), "h8");
    brain.send("END");
    assert!(brain.exit().is_empty());
}
