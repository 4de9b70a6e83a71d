//! Faults that other engines have shipped.

use crate::brain::{Brain, QUIET, assert_among, assert_not_among, board, list, pairs};

#[test]
fn black_moves_promptly_when_the_only_block_is_a_foul() {
    let mut brain = Brain::unlimited();
    let played =
        brain.ask_move(&format!("INFO rule 4; {}", board("BOARD", "h8g6f6g5f7g4h7g3g2a1")));
    assert_not_among(played, "g7");
    assert!(brain.summary("ev").starts_with("-M"));
}

#[test]
fn the_other_moves_get_a_real_search_when_the_wins_are_blocked() {
    let moves = "h8h7i9k7i8f9g7f6i10i11g10f10h10f8f7k11h9f11f12g11h11h12e9k6";
    let mut brain = Brain::playing(0);
    brain.ask_move(&board("BOARD", moves));
    assert!(brain.summary("ev").starts_with("+M"));
    brain.tell(&list("yxblock", "j10g8i7"));
    assert_not_among(brain.ask_move(&board("BOARD", moves)), "j10 g8 i7 a1 a15 o1 o15");
}

#[test]
fn the_side_to_move_wins_first_with_its_own_fours() {
    let moves = "h13h11j13i13i12j11i10i11g11k11l11j12l10h10g9j10i14j9j8k12g12";
    let mut brain = Brain::playing(0);
    brain.ask_move(&board("BOARD", moves));
    assert!(brain.summary("ev").starts_with("+M"));
}

#[test]
fn idle_fours_do_not_eat_the_depth() {
    let forty =
        "h2h5h4f6i6f5i5i4j6k7g6h6j5f4f3h8i2g2g3f2j4j3k5k2l1h7h9l6e3h3g7g5j8j7f8g10e9f9e10e11";
    for more in ["", "e8d8e7e6d7d5e5c11g9h10", "e8d8e7e6d7d5e5c11g9h10c4c5i10j11d9f7c10f11b11a12"] {
        let mut brain = Brain::playing(0);
        let position = board("yxboard", &format!("{forty}{more}"));
        brain.ask_move(&format!("INFO max_node 200000; {position}; yxnbest 1"));
        let depth: u32 = brain.summary("depth").split('-').next().unwrap().parse().unwrap();
        assert!(depth >= 7 || brain.summary("ev").contains('M'), "{:?}", brain.notes);
    }
}

#[test]
fn an_open_three_is_blocked_at_every_depth() {
    let mut brain = Brain::unlimited();
    for depth in 1..=6 {
        brain.send(&format!("yxhashclear; INFO max_depth {depth}"));
        assert_among(brain.ask_move(&board("BOARD", "h8h9i8i9j8")), "g8 k8");
    }
}

#[test]
fn three_and_two_join_into_a_win_only_where_six_counts() {
    assert_among(Brain::playing(0).ask_move(&board("BOARD", "e8a1f8c1g8e1i8g1j8")), "h8");
    let six = board("BOARD", "e8a1f8c1g8e1i8g1j8o15");
    assert_among(Brain::playing(0).ask_move(&six), "h8");
    let mut standard = Brain::playing(1);
    standard.ask_move(&six);
    assert_ne!(standard.summary("ev"), "+M1");
    standard.ask_move(&board("BOARD", "e8a1f8c1g8e1i8g1j8o15h8"));
}

#[test]
fn a_ready_win_is_played_and_a_record_past_it_is_refused() {
    let mut brain = Brain::unlimited();
    assert_among(brain.ask_move(&board("BOARD", "h8h9i8i9j8j9k8k9")), "g8 l8");
    assert!(brain.ask(&board("BOARD", "h8h9i8i9j8j9k8k9l8l9")).starts_with("ERROR "));
}

#[test]
fn false_threes_are_not_forbidden() {
    for (moves, fouls) in [
        ("f8g3i8a1h9c1h10e1g4a15g5c15g6e15g7g15", "h7"),
        ("f8a1i8c1h9e1h10a15g6c15g7e15f9o1e10o15", "e9 f10 f11 g8 g9 g10 h7"),
    ] {
        let reply = Brain::playing(4).ask(&format!("{}; yxshowforbid", board("yxboard", moves)));
        let digits = reply.strip_prefix("FORBID ").unwrap().strip_suffix('.').unwrap();
        let number = |at: usize| digits[at..at + 2].parse::<i32>().unwrap();
        let listed = (0..digits.len()).step_by(4).map(|at| (number(at), number(at + 2)));
        let mut listed: Vec<_> = listed.collect();
        listed.sort_unstable();
        assert_eq!(listed, pairs(fouls));
    }
}

#[test]
fn the_engine_can_move_first() {
    for request in ["BEGIN", "BOARD; DONE"] {
        assert_eq!(Brain::playing(0).ask(request), "7,7");
    }
}

#[test]
fn the_rule_applies_whether_it_comes_before_or_after_start() {
    for settings in ["INFO rule 4; START 15", "START 15; INFO rule 4"] {
        let mut brain = Brain::launch();
        assert_eq!(brain.ask(&format!("INFO max_depth 3; {settings}")), "OK");
        assert_not_among(brain.ask_move(&board("BOARD", "e8a1f8c1g8e1i8g1j8o15")), "h8");
    }
}

#[test]
fn stone_counts_need_not_fit_alternate_play() {
    let played = Brain::playing(0).ask_move("BOARD; 7,7,1; 8,7,1; 9,7,1; 10,7,1; 0,0,2; DONE");
    assert_among(played, "g8 l8");
}

#[test]
fn the_yixin_dialect_is_understood_and_its_threads_search() {
    let mut brain = Brain::unlimited();
    assert_eq!(
        brain.ask("INFO thread_num 2; INFO caution_factor 4; INFO vcthread 1; start 15 15"),
        "OK"
    );
    brain.tell(&board("yxboard", QUIET));
    brain.send("yxnbest 1");
    brain.await_search();
    #[cfg(target_os = "linux")]
    brain.await_busy_threads(2);
    brain.ask_move("yxstop");
}
