//! The rules of a sitting, in line mode.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{FORK, sit};
use crate::run::{FULL_BOARD, nacre, printed, process, refusal};

#[test]
fn two_people_play_to_a_five_and_no_further() {
    let game = sit("--as all", "h8;h9;i8;i9;j8;j9;k8;k9;l8;a1");
    assert_eq!(game.status(), "Player A (black) won: five in a row");
    assert_eq!(game.complaints, ["error: line 10: the game is over"]);
}

#[test]
fn a_bad_line_is_named_and_the_game_goes_on() {
    let game = sit("--as all", "h8;h8;z99;hello\u{1b}[2J;i9 j9;swap;i9");
    assert_eq!(game.moves(), "h8 i9");
    let expected = [
        "line 2: h8: the point is taken",
        "line 3: z99: the point is off the board",
        r#"line 4: "hello\u{1b}[2j" is neither a point (such as h8) nor a command (try help)"#,
        "line 5: j9: that is more than one turn",
        "line 6: swap: that cannot be done now",
    ];
    assert_eq!(game.complaints, expected.map(|line| format!("error: {line}")));
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let play = |script: Vec<u8>| printed(nacre("play --as all").write_stdin(script));
    let messy = "\u{feff}# my game\r\n1. H8\r\n\r\n  I9 \r\nUNDO\r\nj10";
    let clean = play("h8\ni9\nundo\nj10\n".into());
    assert_eq!(play(messy.into()), clean);
    assert_eq!(play(messy.replace('\n', "").into()), clean);
    assert_eq!(play(messy.encode_utf16().flat_map(u16::to_le_bytes).collect()), clean);
    assert_eq!(play(messy.encode_utf16().flat_map(u16::to_be_bytes).collect()), clean);
}

#[test]
fn an_endless_line_is_refused() {
    let complaint = "error: standard input: line 1 is longer than 8192 bytes\n";
    nacre("play").write_stdin("h".repeat(20_000)).assert().code(2).stderr(complaint);
}

#[test]
fn undo_goes_back_to_the_persons_own_turn() {
    assert_eq!(sit("--as all", "h8;i9;undo").moves(), "h8");
    assert_eq!(sit("--level 1", "h8;a1;undo").moves().split(' ').count(), 2);
    assert_eq!(sit("--level 1 h8i9j8k9", "undo").moves(), "h8 i9");
    let game = sit("--level 1 --as white", "undo");
    assert_eq!(game.moves(), "h8");
    assert_eq!(game.complaints, ["error: line 1: there is no move of yours to take back"]);
    assert_eq!(sit("--as all", "h8;resign;undo").status(), "Player B (white) to move");
}

#[test]
fn a_hint_finds_the_win_and_plays_nothing() {
    let game = sit("--level 1 a1h8b1j8c1l8d1o15", "hint");
    game.said("Hint: e1, which wins by force");
    assert_eq!(game.status(), "You (black) to move");
}

#[test]
fn a_game_ends_by_passes_a_full_board_resignation_or_agreement() {
    assert_eq!(sit("--as all", "h8;pass;pass").status(), "Draw: both players passed");
    assert_eq!(sit("--as all", "pass;h8;pass").status(), "Player B (white) to move");
    let almost_full = format!("{FULL_BOARD} --move 24 --as all");
    assert_eq!(sit(&almost_full, "e5").status(), "Draw: the board is full");
    assert_eq!(sit("--level 1", "h8;resign").status(), "Nacre (white) won: black resigned");
    assert_eq!(sit("--as all", "h8;draw;accept").status(), "Draw: agreed");
    assert_eq!(sit("--as all", "draw;decline").status(), "Player A (black) to move");
    assert_eq!(sit("--as all", "draw;h8;accept").status(), "Player B (white) to move");
}

#[test]
fn nacre_takes_a_draw_only_when_it_does_not_stand_better() {
    let black_is_winning = "h8a1i8c1j8e1";
    assert_eq!(sit(black_is_winning, "draw").status(), "Draw: agreed");
    sit(&format!("{black_is_winning}k8"), "draw").said("Nacre declined the draw");
}

#[test]
fn a_foul_is_marked_and_refused() {
    let game = sit(FORK, "h8");
    game.said("X * X");
    assert_eq!(
        game.complaints,
        ["error: line 1: h8: the point is forbidden to black (double-three)"]
    );
}

#[test]
fn a_foul_that_is_allowed_loses_only_if_it_is_claimed_at_once() {
    let two = &format!("{FORK} --fouls claim --as all");
    let lost = "Player B (white) won: black played a foul (double-three)";
    sit(two, "").said("X + X");
    assert_eq!(sit(two, "h8;claim").status(), lost);
    let lapsed = sit(two, "h8;a15;c15;claim");
    lapsed.said("played a15, so the foul at h8 (double-three) lapsed");
    assert_eq!(lapsed.complaints, ["error: line 4: claim: c15 is not a foul"]);
    assert_eq!(sit(two, "h8;a15;undo;claim").status(), lost);
    sit(&format!("{FORK} --fouls claim"), "h8").said("Nacre (white) claimed the foul at h8");
}

#[test]
fn colours_are_chosen_or_drawn() {
    assert_eq!(sit("--level 1 --as second", "").status(), "You (white) to move");
    let drawn = |seed| sit(&format!("--level 1 --as random --seed {seed}"), "").status().to_owned();
    assert_eq!([0, 1].map(drawn), ["You (black) to move", "You (white) to move"]);
    assert_eq!(refusal(&mut nacre("play --as red")), "--as: this game has no red player");
    assert!(refusal(&mut nacre("play --level 11")).contains("a level from 1 to 10"));
}

#[test]
fn the_next_game_changes_the_seats_and_keeps_the_score() {
    let game = sit("--level 1", "new;resign;new;resign");
    game.said("Nacre (black) played h8").said("Games won: Nacre 2, You 0");
    assert_eq!(game.complaints, ["error: line 1: this game is not over; resign it first"]);
}

#[test]
fn each_move_earns_its_increment() {
    sit("--as all --clock 10m+1h", "h8;i9").said("Player A (black) to move, with 1:");
}

#[test]
fn time_runs_out_while_nothing_is_typed() {
    for limit in ["--clock 0.2+1h", "--move-time 0.2 --clock 1h"] {
        let mut command = process(&format!("play {limit}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let end = lines.take(4).last().unwrap();
        assert_eq!(end, "Nacre (white) won: black ran out of time [new]", "{limit}");
        assert!(child.wait_with_output().unwrap().status.success());
    }
}

#[test]
fn an_offer_of_a_draw_is_the_opponents_to_answer() {
    let sitting = sit("--as all", "h8;draw;draw;resign");
    assert!(sitting.complaints[0].contains("a draw is on offer"));
    assert_eq!(sitting.status(), "Player B (white) won: black resigned");
}

#[test]
fn undoing_moves_earns_no_time() {
    let sitting = sit("--as all --clock 9h+1h", "h8;undo;h8;undo");
    let last = sitting.out.lines().rfind(|line| line.ends_with("left")).unwrap();
    assert!(last.contains("with 9:00:00") || last.contains("with 8:5"), "{last}");
}
