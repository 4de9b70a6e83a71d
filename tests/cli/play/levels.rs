//! The levels, as opponents.

use std::collections::BTreeSet;

use super::sit;
use crate::run::{nacre, printed};

#[test]
fn a_seed_decides_a_game_and_the_low_levels_vary() {
    let game = |seed| sit(&format!("--as none --level 2 --seed {seed}"), "").moves().to_owned();
    assert_eq!(game(1), game(1));
    assert_eq!((1..=4).map(game).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn the_engine_finishes_a_game_under_every_rule() {
    for rule in ["freestyle", "standard", "renju", "caro", "caro-overline"] {
        let game = sit(&format!("--as none --level 3 --seed 1 --size 9 --rule {rule}"), "");
        assert!(game.status().ends_with("five in a row") || game.status().starts_with("Draw"));
    }
}

/// The higher levels take too long for a test.
#[test]
fn each_low_level_beats_the_one_two_below_it() {
    let brain = format!("'{}'", env!("CARGO_BIN_EXE_pbrain-nacre"));
    for level in 3..=5 {
        let mut command = nacre("match --games 12 --nodes 100000 --json");
        for level in [level, level - 2] {
            let settings = [format!("name=L{level}"), format!("info.level={level}")];
            command.args(["--engine", &brain, "pause=0"]).args(settings);
        }
        let report: serde_json::Value = serde_json::from_str(&printed(&mut command)).unwrap();
        let pair = &report["pairs"][0];
        assert_eq!(pair["first"], format!("L{level}"));
        assert!(pair["wins"].as_u64() > pair["losses"].as_u64(), "{pair}");
    }
}
