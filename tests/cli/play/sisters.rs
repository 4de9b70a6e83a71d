//! The sister games.

use super::{sit, sit_in};

#[test]
fn the_basic_red_stone_must_go_with_move_six() {
    let game = sit("--as all --rule red-basic", "a1;j10+k11;j10;b1;j11;c1;j12;no-red;d1;e1");
    game.said("Player B (white) to place the red stone");
    assert_eq!(game.moves(), "a1 j10 b1 j11 c1 j12+d1 e1");
    assert!(game.complaints[0].ends_with("the red stone goes with move 6"));
    assert!(game.complaints[1].ends_with("white must add the red stone to this move"));
}

#[test]
fn an_advanced_red_stone_is_placed_only_on_request_and_in_turn() {
    let script = "a1;b2;c3;d4+e5;f6;g7+h8;g7;red;i9;j10;red;k11;no-red";
    let game = sit("--as all --rule red-advanced --reds 3", script);
    assert_eq!(game.moves(), "a1 b2 c3 d4+e5 f6 g7 i9+j10 k11");
    assert_eq!(game.complaints, ["error: line 6: h8: the next red stone is black's"]);
}

#[test]
fn a_blocking_duty_is_explained_and_enforced() {
    let game =
        sit("--as all --rule three-player", "a1;a10;s19;b1;c10;s17;c1;e10;s15;d1;g10;s13;e1");
    let duty = "red must block at e1, as black moves next and could make five";
    game.said(&format!("Player C (red) to move: {duty}"));
    assert_eq!(game.complaints, [format!("error: line 12: s13: {duty}")]);
    assert_eq!(game.status(), "Player A (black) to move");
}

#[test]
fn a_match_of_three_is_three_rounds_in_rotation() {
    let game = sit("--as all --rule three-player", "resign;new;resign;new;resign");
    game.said("Player A (black) resigned").said("Player B (black) resigned");
    game.said("After round 2 of 3").said("Player C (black) resigned").said("The match is tied");
}

#[test]
fn a_turn_of_connect6_is_typed_whole_or_a_stone_at_a_time() {
    let game = sit("--as all --rule connect6", "j10;a1 a2;k10;l10;a3 a3;a3 a4;m10;undo");
    game.said("Player A (black) to place the second stone");
    assert_eq!(game.moves(), "j10 a1 a2 k10 l10 a3 a4");
    assert_eq!(game.complaints, ["error: line 5: a3: the point is taken"]);
}

#[test]
fn the_unbounded_board_takes_stones_any_distance_apart() {
    let script = "-1000000,5;0,0;-999999,5;0,2;-999998,5;0,4;-999997,5;0,6;-999996,5";
    assert_eq!(
        sit("--as all --rule unbounded", script).status(),
        "Player A (black) won: five in a row"
    );
}

#[test]
fn each_game_is_played_against_the_engine_saved_and_resumed() {
    for (rule, first, second) in [
        ("red-basic", "j10", "a3"),
        ("red-advanced", "j10", "a3"),
        ("three-player", "j10", "a3"),
        ("connect6", "j10", "a1 a3"),
        ("unbounded", "0,0", "-40,7"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let sit = |flags: &str, script: &str| sit_in(folder.path(), flags, script);
        let before = sit(
            &format!("--rule {rule} --level 2 --seed 1 --save g.sgf"),
            &format!("{first};hint"),
        );
        before.said("Hint: ");
        let after = sit("g.sgf --save g.sgf", second);
        after.said(rule).said("at level 2");
        assert!(
            after.moves().starts_with(&format!("{} {second} ", before.moves())),
            "{}",
            after.out
        );
        assert!(after.complaints.is_empty(), "{:?}", after.complaints);
    }
}

#[test]
fn the_lowest_level_varies_with_the_seed() {
    for rule in ["connect6", "red-advanced", "three-player"] {
        let flags = |seed| format!("--rule {rule} --level 1 --seed {seed} --as black j10");
        let reply = |seed| sit(&flags(seed), "").moves().to_owned();
        let first = reply(0);
        assert!((1..8).any(|seed| reply(seed) != first), "{rule}");
    }
}
