//! The levels, as opponents.

use std::collections::BTreeSet;

use super::sit;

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
