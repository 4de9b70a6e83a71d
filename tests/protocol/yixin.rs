//! Dialogues in the order in which the two Yixin-Boards hold them.

use crate::brain::{Brain, NO_CLOCK, QUIET, assert_among, board, list};

/// Black may not play at g8, which is 6,7 on the wire.
const DOUBLE_THREE: &str = "g7a1g9c1f8e1h8o15";

fn opened(show_detail: u8, start: &str) -> Brain {
    let mut brain = Brain::launch();
    let reply = brain.ask(&format!(
        "info show_detail {show_detail}; yxshowinfo; {start}; INFO max_node 5000; {NO_CLOCK}; \
         INFO time_left 100000000; INFO max_depth 225; INFO time_increment 0; \
         INFO caution_factor 1; INFO thread_num 1; INFO hash_size 4096; INFO pondering 0; \
         INFO vcthread 0; INFO rule 0; yxquerydatabaseall; done; info usedatabase 1"
    ));
    assert_eq!(reply, "OK");
    assert_eq!(brain.noted("MESSAGE INFO MAX_THREAD_NUM ").len(), 1);
    assert_eq!(brain.noted("MESSAGE INFO MAX_HASH_SIZE ").len(), 1);
    assert!(brain.ask("ABOUT").starts_with("name="));
    brain
}

fn old_board() -> Brain {
    opened(1, "START 15 15")
}

pub fn new_board() -> Brain {
    opened(3, "START 15")
}

fn searching(mut brain: Brain) -> Brain {
    brain.send(&format!("INFO max_node -1; {}", board("board", QUIET)));
    brain.send(&list("yxquerydatabaseall", QUIET));
    while !brain.line().starts_with("MESSAGE depth") {}
    brain
}

#[test]
fn points_are_row_first_and_text_matches_the_screen() {
    let mut brain = opened(1, "start 20 10");
    assert_eq!(brain.ask("board; 0,16,1; 0,17,1; 0,18,1; 0,19,1; 9,0,2; done"), "0,15");
    assert_eq!(brain.summary("pv"), "p10");
    assert_eq!(brain.noted("MESSAGE REALTIME PV ").pop(), Some("p10"));
    assert_eq!(brain.noted("MESSAGE REALTIME BEST ").pop(), Some("0,15"));
}

#[test]
fn the_old_board_gets_no_line_that_it_would_take_for_a_move() {
    let mut brain = old_board();
    brain.ask_move(&format!("{}; yxnbest 5", board("yxboard", QUIET)));
    assert!(brain.notes.iter().all(|note| note.starts_with("MESSAGE ")));
}

#[test]
fn each_board_gets_two_balancing_moves_in_a_form_that_it_plays() {
    let request = format!("{}; yxbalancetwo 0", board("yxboard", QUIET));
    let mut old = old_board();
    let (row, column) = old.ask_move(&request);
    let first = old.noted("MESSAGE SWAP2 MOVE1 ")[0].replace(' ', ",");
    assert_eq!(new_board().ask(&request), format!("{first} {row},{column}"));
}

#[test]
fn a_stopped_search_leaves_no_marks_on_the_position_that_follows() {
    let mut brain = searching(new_board());
    brain.ask_move("yxstop");
    let is_block = |note: &&String| note.starts_with("INFO PV DONE");
    let is_depth = |note: &&String| note.starts_with("MESSAGE depth");
    // Each depth draws its block and then writes its text. The summary is text alone.
    let drawn = brain.notes.iter().filter(is_block).count();
    assert!(drawn < brain.notes.iter().filter(is_depth).count());
}

#[test]
fn a_database_query_is_answered_so_that_the_board_redraws() {
    let mut brain = new_board();
    brain.send(&list("yxquerydatabaseallt", QUIET));
    assert_eq!([brain.line(), brain.line()], ["MESSAGE DATABASE REFRESH", "MESSAGE DATABASE DONE"]);
}

#[test]
fn the_log_is_spared_the_losing_moves_among_the_defences() {
    let mut brain = new_board();
    brain.ask_move(&format!("{}; yxsearchdefend", board("yxboard", "h8h9i8i9j8")));
    assert!(brain.noted("INFO EVAL -M").len() > 20);
    assert!(brain.noted("MESSAGE depth").iter().all(|line| !line.contains("-M")));
}

#[test]
fn fouls_are_listed_only_for_black_in_renju() {
    let mut brain = new_board();
    let mut fouls = |rule, moves: &str| {
        brain.ask(&format!("INFO rule {rule}; {}; yxshowforbid", board("yxboard", moves)))
    };
    assert_eq!(fouls(2, DOUBLE_THREE), "FORBID 0607.");
    assert_eq!(fouls(2, &format!("{DOUBLE_THREE}a15")), "FORBID .");
    assert_eq!(fouls(1, DOUBLE_THREE), "FORBID .");
    assert_eq!(fouls(2, "a1h8b1i8c1j8d1k8e1"), "FORBID .");
}

#[test]
fn fouls_after_the_engines_move_need_no_new_position() {
    let mut brain = new_board();
    let moves = "g7a1g9c1f8e1h8o15o1m15o2k15o3i15o4";
    assert_among(brain.ask_move(&format!("INFO rule 2; {}", board("board", moves))), "o5");
    assert_eq!(brain.ask("yxshowforbid"), "FORBID 0607.");
}

#[test]
fn a_turn_after_yxboard_is_by_the_side_marked_as_own() {
    let mut brain = new_board();
    brain.tell(&board("yxboard", "a1h8b1j8c1l8"));
    assert_among(brain.ask_move("turn 3,0"), "e1");
    assert_ne!(brain.summary("ev"), "+M1");
}

#[test]
fn undo_during_a_search_gets_the_one_move_that_the_board_discards() {
    let undone = format!("{}; yxshowforbid", board("yxboard", "b2e2"));
    for (brain, undo) in [
        (
            old_board(),
            format!("start 15 15; {undone}; {}; yxstop", list("yxquerydatabaseall", "b2e2")),
        ),
        (
            new_board(),
            format!("yxstop; start 15; {undone}; {}", list("yxquerydatabaseallt", "b2e2")),
        ),
    ] {
        let mut brain = searching(brain);
        brain.ask_move(&undo);
        assert_eq!([brain.reply(), brain.reply()], ["OK", "FORBID ."]);
        assert_eq!(brain.ask("start 15"), "OK");
    }
}

#[test]
fn a_new_game_that_shows_only_in_a_database_query_ends_the_search() {
    let mut brain = searching(new_board());
    brain.ask_move("yxquerydatabaseallt; done");
    assert_eq!(brain.ask("yxstop; start 15"), "OK");
}

#[test]
#[cfg(target_os = "linux")]
fn pondering_outlasts_the_queries_around_a_move_but_not_an_undo() {
    let mut brain = new_board();
    let before = list("yxquerydatabaseallt", QUIET);
    let (row, column) = brain.ask_move(&format!("INFO pondering 1; {}", board("board", QUIET)));
    let after = before.replace("done", &format!("{row},{column}; done"));
    assert_eq!(brain.ask(&format!("{before}; {after}; yxshowforbid")), "FORBID .");
    brain.await_busy_threads(1);
    brain.send(&before);
    brain.await_busy_threads(0);
}

#[test]
fn a_search_that_cannot_be_made_still_releases_the_board() {
    let mut brain = new_board();
    let reply = brain.ask(&format!("{}; yxnbest 3", board("yxboard", "a1h8b1i8c1j8d1k8e1")));
    assert_eq!(reply, "ERROR the game is over: black has five");
    assert_eq!(brain.line(), "-1,-1");
}

#[test]
fn commands_that_are_not_offered_are_swallowed_whole() {
    let mut brain = new_board();
    brain.tell(&board("yxboard", "a1h8b1j8c1l8d1o15"));
    let lists = ["yxsetbestmovedatabase", "yxclearbestmovedatabase"].map(|it| list(it, "h8h9"));
    let others = ["yxdbtopos; end game.db", "yxdraw", "yxresign", "hello"].map(str::to_owned);
    let commands = lists.into_iter().chain(others);
    for command in commands {
        assert!(brain.ask(&format!("{command}; ABOUT")).starts_with("name="), "{command}");
        assert_eq!(brain.notes.len(), 1, "{command}: {:?}", brain.notes);
    }
    assert_among(brain.ask_move("yxnbest 1"), "e1");
}
