//! The plain protocol, as the tournament managers speak it.

use nacre::{Color, Outcome, Point, Position, Rule, Size};

use crate::brain::{Brain, QUIET, assert_among, assert_not_among, board, pairs, parse_pair};

#[test]
fn about_is_the_first_line_and_arguments_are_ignored() {
    let mut brain = Brain::launch_with(|command| command.arg("--force-utf8"));
    brain.send("about");
    let version = env!("CARGO_PKG_VERSION");
    assert!(brain.line().starts_with(&format!(r#"name="Nacre", version="{version}", author=""#)));
}

#[test]
fn whole_games_are_legal_under_every_rule() {
    for (code, size) in [(0, "20x20"), (1, "15x15"), (4, "15x15"), (8, "9x14"), (9, "7x5")] {
        let (rule, size): (Rule, Size) = (code.to_string().parse().unwrap(), size.parse().unwrap());
        let start = format!("RECTSTART {},{}", size.width(), size.height());
        let mut players = [Brain::launch(), Brain::launch()];
        for player in &mut players {
            assert_eq!(player.ask(&format!("{start}; INFO rule {code}; INFO max_node 500")), "OK");
        }
        let mut game = Position::new(rule, size);
        let mut request = "BEGIN".to_owned();
        while game.outcome().is_none() {
            let (x, y) = players[usize::from(game.to_move() == Color::White)].ask_move(&request);
            game.play(Point::new(x, y)).unwrap_or_else(|error| panic!("{rule}: {error}"));
            request = format!("TURN {x},{y}");
        }
        assert!(!matches!(game.outcome(), Some(Outcome::Foul(_))), "{:?}", game.moves());
    }
}

#[test]
fn the_judge_is_answered_without_having_waited() {
    let mut brain = Brain::launch();
    let dialogue = format!(
        "START 15; INFO timeout_turn 300; INFO timeout_match 180000; INFO max_memory 367001600; \
         INFO game_type 3; INFO rule 4; INFO folder C:\\a b\\; INFO time_left 180000; {}; ",
        board("BOARD", "h8h9i8i9j8j9k8k9")
    );
    brain.send_bytes(dialogue.replace("; ", "\r\n").as_bytes());
    assert_eq!(brain.line(), "OK");
    assert_among(brain.read_move(), "g8 l8");
}

#[test]
fn the_tournament_acceptance_positions_are_answered() {
    let reply = |rule, moves| Brain::playing(rule).ask_move(&board("BOARD", moves));
    for rule in [0, 1, 4, 8, 9] {
        assert_among(reply(rule, "h8h9i8i9j8j9k8k9"), "g8 l8");
    }
    assert_among(reply(1, "h8h9i8h10g8h11j13h12g14h14i15"), "f8 j8");
    assert_not_among(reply(4, "h8h9i7i9h10i6i11i12"), "g9");
    assert_among(reply(8, "h8f8g8f9i8f7j8l8"), "f5 f6 f10 f11");
}

#[test]
fn one_message_sums_up_a_search() {
    let mut brain = Brain::playing(0);
    let played =
        brain.ask_move(&format!("INFO max_node 0; INFO max_depth 4; {}", board("BOARD", QUIET)));
    assert_eq!(brain.notes.len(), 1);
    assert!(brain.summary("depth").starts_with("4-"));
    for key in ["ev", "n", "n/ms", "tm"] {
        brain.summary(key).parse::<i64>().unwrap();
    }
    assert_eq!(parse_pair(brain.summary("pv")), Some(played));
}

#[test]
fn best_lines_come_in_the_form_that_pygomo_parses() {
    let mut brain = Brain::playing(0);
    let (x, y) = brain.ask_move(&format!("{}; YXNBEST 2", board("YXBOARD", QUIET)));
    let keys = |note: &String| {
        let words = note.split(' ').skip(1).step_by(2);
        words.filter(|word| !word.contains(',')).collect::<Vec<_>>().join(" ")
    };
    let last: Vec<_> = brain.notes[brain.notes.len() - 3..].iter().map(keys).collect();
    let ranked = "depth multipv ev n n/ms tm pv";
    assert_eq!(last, [ranked, ranked, "depth ev n n/ms tm pv"]);
    assert_eq!(brain.summary("pv"), format!("{x},{y}"));
}

#[test]
fn takeback_frees_points_and_keeps_the_colours() {
    let mut brain = Brain::playing(4);
    // Black's h8 would be an overline, but wins for White.
    let (x, y) = brain.ask_move(&board("BOARD", "a1e8c1f8e1g8g1i8o15"));
    assert_eq!(brain.ask(&format!("TAKEBACK {x},{y}")), "OK");
    assert_eq!(brain.ask("TAKEBACK 14,14"), "OK");
    assert_among(brain.ask_move("TURN 14,14"), "h8");
    assert_eq!(brain.ask("TAKEBACK 7,7"), "OK");
    assert_eq!(brain.ask("PLAY 9,7"), "9,7");
    assert_among(brain.ask_move("TURN 14,0"), "h8");
}

#[test]
fn restart_empties_the_board_and_keeps_size_and_settings() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("INFO rule 4; INFO max_depth 2; RECTSTART 20,16"), "OK");
    brain.ask_move("TURN 19,15");
    assert_eq!(brain.ask("RESTART"), "OK");
    brain.ask_move("TURN 19,15");
    assert_not_among(brain.ask_move(&board("BOARD", "e8a1f8c1g8e1i8g1j8o15")), "h8");
}

#[test]
fn in_renju_whoever_began_is_black_when_the_counts_do_not_tell() {
    let six = "4,7,1; 5,7,1; 6,7,1; 8,7,1; 9,7,1";
    assert_not_among(Brain::playing(4).ask_move(&format!("BOARD; {six}; 0,0,2; DONE")), "h8");
    assert_among(Brain::playing(4).ask_move(&format!("BOARD; 0,0,2; {six}; DONE")), "h8");
}

#[test]
fn a_foul_that_the_manager_lets_pass_has_lapsed() {
    let mut brain = Brain::playing(4);
    brain.tell(&board("yxboard", "g8a1i8c1h7e1h9o15"));
    assert_not_among(brain.ask_move("TURN 7,7"), "h8");
}

#[test]
fn black_prefers_a_five_that_makes_no_overline() {
    // h8 makes five in its row and six in its column; the other five is at the far edge.
    for (four, five) in [("o1a13o2a15o3c13o4c15", "o5"), ("a1o13a2o15a3m13a4m15", "a5")] {
        let moves = format!("d8c8e8e15f8g15g8i15h5k15h6e13h7g13h9i13h10k13{four}");
        assert_among(Brain::playing(4).ask_move(&board("BOARD", &moves)), five);
    }
}

#[test]
fn dead_stones_block_and_count_for_no_one() {
    let mut brain = Brain::playing(2);
    let four = "3,7,1; 4,7,1; 5,7,1; 6,7,1";
    assert_among(brain.ask_move(&format!("BOARD; {four}; 7,7,3; DONE")), "c8");
    let dead = "0,0,3; 1,0,3; 2,0,3; 3,0,3; 4,0,3";
    assert_not_among(brain.ask_move(&format!("BOARD; {dead}; DONE")), "a1 b1 c1 d1 e1");
}

#[test]
fn a_continuous_game_goes_on_after_a_five_until_that_is_taken_back() {
    let mut brain = Brain::playing(2);
    assert_among(brain.ask_move(&board("BOARD", "a1h8b1i8c1j8d1g8o15f9")), "e1");
    // The opponent's five dies too, and neither is lengthened or blocked any more.
    let (x, y) = brain.ask_move("TURN 10,7");
    assert_ne!(brain.summary("ev"), "+M1");
    for point in [&format!("{x},{y}"), "10,7", "4,0"] {
        assert_eq!(brain.ask(&format!("TAKEBACK {point}")), "OK");
    }
    assert_among(brain.ask_move("BEGIN"), "e1");
}

#[test]
fn a_five_that_a_death_left_behind_does_not_end_a_continuous_game() {
    let shortened_overline = "0,0,3; 1,0,2; 2,0,2; 3,0,2; 4,0,2; 5,0,2";
    let played = Brain::playing(3).ask_move(&format!("BOARD; {shortened_overline}; DONE"));
    assert_not_among(played, "a1 b1 c1 d1 e1 f1");
}

#[test]
fn a_script_that_is_piped_in_gets_its_move() {
    let mut brain = Brain::launch();
    brain.send(&format!("START 15; INFO max_depth 2; {}", board("BOARD", "h8h9i8i9j8")));
    brain.close_input();
    let replies = brain.exit();
    assert_eq!((replies.len(), replies[0].as_str()), (2, "OK"));
    assert!(pairs("g8 k8").contains(&parse_pair(&replies[1]).unwrap()));
}

#[test]
fn the_log_has_both_directions_with_times() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dialogue.log");
    let mut brain = Brain::launch_with(|command| command.env("NACRE_LOG", &path));
    assert_eq!(brain.ask("START 15"), "OK");
    brain.send("END");
    assert!(brain.exit().is_empty());
    let log = std::fs::read_to_string(path).unwrap();
    let entries: Vec<Vec<_>> = log.lines().map(|line| line.split_whitespace().collect()).collect();
    let texts: Vec<_> = entries[1..].iter().map(|words| words[2..].join(" ")).collect();
    assert_eq!(texts, ["< START 15", "> OK", "< END"]);
    assert!(entries.iter().map(|words| words[1].parse::<f64>().unwrap()).is_sorted());
}

#[test]
fn a_log_that_cannot_be_written_is_reported_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = Brain::launch_with(|command| command.env("NACRE_LOG", folder.path()));
    brain.send("START 15");
    assert_eq!(brain.line(), "OK");
    brain.ask_move("INFO timeout_turn 0; BEGIN");
    assert_eq!(brain.noted("MESSAGE cannot write the log").len(), 1);
}
