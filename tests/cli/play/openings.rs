//! Games under an opening rule.

use super::{sit, sit_in};
use crate::run::{nacre, refusal};

#[test]
fn two_people_go_through_soosorv_and_hear_why_a_step_is_refused() {
    let script = "a1;h8;pass;h9 h10;swap;h7;9;2;stay;g8;i8;j9;a1;j9;g9";
    let game = sit("--as all --opening-rule soosorv-8", script);
    game.said("renju, 15x15, soosorv-8").said("Player B (white) swapped, and took black");
    game.said("Player A (white) declared 2 offers").said("Player A (white) kept j9");
    assert_eq!((game.moves(), game.status()), ("h8 h9 h10 h7 j9 g9", "Player B (black) to move"));
    let reasons = ["must go", "nobody may pass", "from 1 to 8", "symmetric", "was not offered"];
    assert_eq!(game.complaints.len(), reasons.len(), "{:?}", game.complaints);
    for (complaint, reason) in game.complaints.iter().zip(reasons) {
        assert!(complaint.contains(reason), "{complaint}");
    }
}

#[test]
fn a_proposed_opening_may_be_accepted() {
    let game = sit("--as all --opening-rule classic", "propose kagetsu;accept");
    assert_eq!(game.moves(), "h8 h9 i9");
}

#[test]
fn the_engine_takes_either_seat_of_every_procedure() {
    let names =
        "rif classic yamaguchi sakata tarannikov soosorv taraguchi swap swap1 swap2 pro long-pro";
    for name in names.split(' ') {
        let game = sit(&format!("--as none --level 1 --seed 3 --opening-rule {name}"), "");
        assert!(game.status().ends_with("five in a row") || game.status().starts_with("Draw"));
    }
    let won_for_black = "h8 a1 i8";
    sit("--level 6 --opening-rule swap", won_for_black)
        .said("Nacre (white) swapped, and took black");
}

#[test]
fn a_game_is_saved_in_the_midst_of_its_opening_and_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let sit = |flags, script| sit_in(folder.path(), flags, script);
    sit("--as all --opening-rule rif --save g.sgf", "h8 h9 i9;swap;g7;g9");
    let resumed = sit("g.sgf --save g.sgf", "j10;keep g9;i8;a1");
    resumed.said("Player B (black) to offer fifth move 2 of 2");
    assert_eq!(resumed.moves(), "h8 h9 i9 g7 g9 i8 a1");
    assert_eq!(sit("g.sgf", "").status(), "Player A (white) to move");
    assert_eq!(
        sit("g.sgf", "undo;undo;undo").status(),
        "Player A (white) to keep one of the offers: g9 j10"
    );
    assert_eq!(sit("g.sgf --move 2", "").moves(), "h8 h9");

    let refusal = |flags| refusal(nacre(&format!("play {flags}")).current_dir(&folder));
    assert_eq!(refusal("g.sgf --opening-rule swap2"), "g.sgf: it was begun under rif, not swap2");
    assert!(refusal("h8 --opening-rule swap2").contains("needs the empty board"));
}
