//! Bad input gets one reply where one is due, and the last good position stays.

use crate::brain::{Brain, assert_among, board};

/// Checks that the fault gets this reply alone, in the middle of a game that then goes on.
#[track_caller]
fn assert_survives(fault: &[u8], expected: &str) {
    let mut brain = Brain::playing(0);
    brain.tell("yxboard; 0,0,1; 7,7,2; 1,0,1; 9,9,2; 2,0,1; 9,3,2; 3,0,1; DONE");
    brain.send_bytes(&[fault, b"\n"].concat());
    let reply = brain.line();
    assert!(reply.starts_with(expected) && reply.len() < 200, "{reply}");
    assert_among(brain.ask_move("TURN 14,14"), "e1");
}

#[test]
fn a_bad_command_is_refused_with_its_cause() {
    for (fault, expected) in [
        ("TURN 7,7", "ERROR 7,7: the point is taken"),
        ("TURN 15,0", "ERROR 15,0: the point is off the 15x15 board"),
        ("TURN 0,-2147483648", "ERROR 0,-2147483648: the point is off"),
        ("TURN h8", "ERROR \"h8\" is not a point"),
        ("TURN 1,2,3", "ERROR \"1,2,3\" is not a point"),
        ("TURN", "ERROR \"\" is not a point"),
        ("PLAY 7,7", "ERROR 7,7: the point is taken"),
        ("TAKEBACK 5,5", "ERROR 5,5: the point is empty"),
        ("START 4", "ERROR \"4\" is not a board size"),
        ("START 99999999999999999999", "ERROR \"99999999999999999999\" is not a board size"),
        ("RECTSTART 15,27", "ERROR \"15,27\" is not a board size"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR stone 2, 1,1: the point is taken"),
        ("BOARD\n1,1,4\n2,2,1\nDONE", "ERROR stone 1, \"1,1,4\" is not a point and a field"),
        ("BOARD\n1,1,1\n20,1,2\nDONE", "ERROR stone 2, 20,1: the point is off"),
        ("SWAP2BOARD\n7,7\nDONE", "ERROR this step takes 0, 3 or 5 stones, not 1"),
        ("SWAP2BOARD\n7,7\n0,0\n7,7\nDONE", "ERROR stone 3, 7,7: the point is taken"),
        ("SWAP2BOARD\n7,7,1\nDONE", "ERROR stone 1, \"7,7,1\" is not a point"),
        ("OPENING", "ERROR \"\" is not an opening rule"),
        ("OPENING rif h8 h10", "ERROR move 2, h10: the stone must go in the central 3x3"),
        ("yxsoosorvstep5 0\n7,7\nDONE", "MESSAGE no decision: this step takes 4 stones, not 1"),
        ("HELLO there", "UNKNOWN \"HELLO there\" is not a command"),
        ("DONE", "UNKNOWN "),
    ] {
        assert_survives(fault.as_bytes(), expected);
    }
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    assert_survives(b"\xff\xfe\x00\x1b[2J", "UNKNOWN ");
    assert_survives(b"TURN 1,\xc3", "ERROR ");
    assert_survives(b"HELLO\r7,7", r#"UNKNOWN "HELLO\r7,7""#);
}

#[test]
fn input_past_the_limits_is_refused() {
    let long = "x".repeat(3 << 20);
    assert_survives(long.as_bytes(), "ERROR the line is longer than 1 MB");
    let in_list = format!("BOARD\n{long}\nDONE");
    assert_survives(in_list.as_bytes(), "ERROR stone 1, the line is longer than 1 MB");
    let many = format!("BOARD\n{}DONE", "1,1,1\n".repeat(10_000));
    assert_survives(many.as_bytes(), "ERROR the list is longer than 676 points");
}

#[test]
fn a_list_without_its_end_does_not_swallow_the_next_command() {
    let mut brain = Brain::playing(0);
    assert_eq!(brain.ask("BOARD; 7,7,2; RESTART"), "ERROR the list does not end in DONE");
    assert_eq!(brain.reply(), "OK");
}

#[test]
fn a_bad_setting_is_mentioned_only_at_the_next_move_and_changes_nothing() {
    let mut brain = Brain::playing(4);
    brain.send_bytes(b"INFO folder \xe8\xe9\n");
    brain.send(&format!("INFO folder {}", "x".repeat(2 << 20)));
    brain.tell("INFO rule 99; INFO timeout_turn soon; INFO; INFO colour blue; INFO param.none 1");
    assert_ne!(brain.ask_move(&board("BOARD", "e8a1f8c1g8e1i8g1j8o15")), (7, 7));
    let complaints = brain.noted("MESSAGE ignored INFO");
    assert_eq!(complaints.len(), 4, "{complaints:?}");
    assert_eq!(complaints[1], r#" rule: "99" is not a rule code (0 to 15)"#);
}

#[test]
fn nothing_is_played_before_start() {
    let mut brain = Brain::launch();
    for command in ["BEGIN", "TURN 7,7", "BOARD; DONE", "RESTART", "TAKEBACK 7,7", "yxnbest 2"] {
        assert_eq!(brain.ask(command), "ERROR there is no board yet: send START first");
    }
}

#[test]
fn a_finished_game_takes_no_move_until_one_is_taken_back() {
    let mut brain = Brain::playing(0);
    let (x, y) = brain.ask_move(&board("BOARD", "h8h9i8i9j8j9k8k9"));
    assert_eq!(brain.ask("TURN 0,0"), "ERROR 0,0: the game is over: black has five");
    assert_eq!(brain.ask(&format!("TAKEBACK {x},{y}")), "OK");
    assert_eq!(brain.ask("PLAY 0,0"), "0,0");
    assert_eq!(brain.ask("TURN 6,8"), "ERROR the game is over: white has five");
}

#[test]
fn the_last_point_is_played_and_a_full_board_is_refused() {
    let stone =
        |cell: i32| format!("{},{},{}; ", cell % 5, cell / 5, 1 + (cell % 5 / 2 + cell / 5) % 2);
    let filled = |cells| format!("BOARD; {}DONE", (0..cells).map(stone).collect::<String>());
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("START 5"), "OK");
    assert_eq!(brain.ask(&filled(24)), "4,4");
    assert_eq!(brain.ask(&filled(25)), "ERROR the game is over: the board is full");
}

#[test]
fn a_lost_position_is_answered_without_any_limit() {
    assert_among(Brain::unlimited().ask_move(&board("BOARD", "h8a1i8c1j8e1k8")), "g8 l8");
}
