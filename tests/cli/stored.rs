//! Files that a release wrote open whole. Books, shards and matches are tested with their kind.

use std::fs;
use std::path::{Path, PathBuf};

use nacre::engine::eval::Model;
use nacre::engine::eval::network::head::rows;
use serde_json::{Value, json};

use crate::run::{nacre, printed};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn json_of(command: &str, file: &Path) -> Value {
    serde_json::from_str(&printed(nacre(command).arg(file).arg("--json"))).unwrap()
}

/// A model's numbers in the order of a file of version 1, which lacks the diagonals' rows, the strips
/// and the draw output.
fn as_version_1(model: &Model) -> Vec<u8> {
    let rows = model.trunk().into_iter().flat_map(|trunk| trunk.stored_rows());
    let mut bytes: Vec<_> = rows.flat_map(|(line, _)| line.map(i8::cast_unsigned)).collect();
    let diagonals = bytes.split_off(bytes.len() / 4 * 3);
    assert!(bytes.starts_with(&diagonals));
    for weights in model.rules() {
        bytes.push(weights.tables.rule().code());
        let mut words = weights.tables.values().to_vec();
        for [layers @ .., _draw, singles] in &weights.heads {
            let middle = &layers[rows::OWN_THREATS.start..rows::STRIP_POLICY.start];
            words.extend([&layers[..66], middle, &layers[rows::OUTPUTS.start..]].concat().concat());
            words.extend([&singles[..3], &singles[4..], &[0]].concat());
        }
        bytes.extend(words.into_iter().flat_map(i16::to_le_bytes));
    }
    bytes
}

#[test]
fn weights_of_version_1_lose_no_number_and_play() {
    for eval in ["tables", "network"] {
        let file = stored(&format!("version-1-{eval}.weights"));
        let bytes = fs::read(&file).unwrap();
        let model = Model::read(&Model::read(&bytes[..]).unwrap().to_bytes()[..]).unwrap();
        assert!(as_version_1(&model) == bytes[10..bytes.len() - 8], "{eval}");
        let analyse = format!("analyse h8i9j8 --rule renju --depth 2 --eval {eval} --weights");
        assert!(json_of(&analyse, &file)["best"].is_string(), "{eval}");
    }
}

#[test]
fn weights_of_version_2_lose_no_number() {
    let [first, second] = [1, 2]
        .map(|version| fs::read(stored(&format!("version-{version}-tables.weights"))).unwrap());
    let model = Model::read(&second[..]).unwrap();
    assert!(as_version_1(&model) == first[10..first.len() - 8]);
    assert!(model.to_bytes() == second);
}

#[test]
fn a_proof_of_version_1_is_valid_with_all_its_moves() {
    let report = json_of("verify", &stored("version-1.proof.sgf"));
    assert_eq!((&report["valid"], &report["moves"]), (&json!(true), &json!(251)));
    assert_eq!((&report["rule"], &report["winner"]), (&json!("renju"), &json!("black")));
}

#[test]
fn saved_games_of_version_1_resume_where_they_stood_and_save_unchanged() {
    let games = [
        ("renju", "h8 i9 j8 pass g7", "Player B (white) to move"),
        ("resigned", "h8 i9", "Player B (white) won: black resigned"),
        ("swap2", "h8 h9 i9 j10 g7 f6", "Player B (black) to move"),
        ("soosorv-8", "h8 h9 i9 j10 g8 f7", "Player B (black) to move"),
        ("rif-unfinished", "h8 h9 i9 j10", "Player B (black) to offer fifth move 2 of 2"),
        ("red-basic", "j10 k10 j11 k11 a1 a2+j12 c3", "Player B (white) to move"),
        ("red-advanced", "j10 j11+k10 l12", "Player B (white) to move"),
        ("three-player", "j10 k10 l10 j11", "Player B (white) to move"),
        ("connect6", "j10 k10 k11 i9 h8 a1", "Player B (white) to place the second stone"),
        ("unbounded", "0,0 -1,2 40,-7", "Player B (white) to move"),
    ];
    assert_eq!(fs::read_dir(stored("version-1.saved")).unwrap().count(), games.len());
    // The version differs, and the clock of the player to move runs on.
    let lasting = |sgf: &str| {
        let (_, rest) = sgf.split_once("AP[").unwrap().1.split_once(']').unwrap();
        let parts = rest.split_once("left=36014979,");
        parts.map_or(rest.to_owned(), |(terms, rest)| {
            terms.to_owned() + rest.trim_start_matches(char::is_numeric)
        })
    };
    for (name, moves, status) in games {
        let folder = tempfile::tempdir().unwrap();
        let old = fs::read_to_string(stored(&format!("version-1.saved/{name}.sgf"))).unwrap();
        fs::write(folder.path().join("g.sgf"), &old).unwrap();
        let shown = printed(nacre("play g.sgf --save g.sgf").current_dir(&folder));
        assert!(shown.ends_with(&format!("Moves: {moves}\n{status}\nSaved in g.sgf\n")), "{shown}");
        let new = fs::read_to_string(folder.path().join("g.sgf")).unwrap();
        assert_eq!(lasting(&new), lasting(&old));
    }
}
