//! Less typing: openings by name, and the rule and the size from the environment.

use serde_json::{Value, json};

use crate::run::{json, nacre, printed, refusal, strings};

/// The rule, the width and the moves that `show` reads.
fn read(shown: &Value) -> String {
    let (rule, moves) = (shown["rule"].as_str().unwrap(), strings(&shown["moves"]).join(" "));
    format!("{rule} {} {moves}", shown["size"][0])
}

#[test]
fn a_name_or_a_code_is_an_opening_of_renju_and_a_point_stays_a_point() {
    for (position, expected) in [
        ("kagetsu", "renju 15 h8 h9 i9"),
        ("KAGETSU, I7", "renju 15 h8 h9 i9 i7"),
        ("Kagetsu 4. i7 5. g7 --move 4", "renju 15 h8 h9 i9 i7"),
        ("D4", "renju 15 h8 h9 i9"),
        ("I13 i7g7", "renju 15 h8 i9 f6 i7 g7"),
        ("kagetsu --rule standard --size 19", "standard 19 j10 j11 k11"),
        ("d4", "freestyle 15 d4"),
        ("d4 i7", "freestyle 15 d4 i7"),
        ("D4 I7", "freestyle 15 d4 i7"),
        ("D4i7", "freestyle 15 d4 i7"),
        ("D4 --rule caro", "caro 15 d4"),
        ("I9 --size 17", "freestyle 17 i9"),
        ("D14", "freestyle 15 d14"),
    ] {
        assert_eq!(read(&json(&format!("show {position}"))), expected, "{position}");
    }
    let complaint = refusal(&mut nacre("show kagetsu --size 20"));
    assert_eq!(complaint, "\"kagetsu\" is not an opening of this board, which has no centre point");
    assert_eq!(refusal(&mut nacre("show kagetsu h8")), "move 4, h8: the point is taken");
    assert_eq!(json("review kagetsu i7 --nodes 9")["games"][0]["rule"], "renju");
}

#[test]
fn a_flag_comes_first_then_the_file_then_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), "(;RU[standard]SZ[9];B[ee])").unwrap();
    std::fs::write(folder.path().join("list.txt"), "h8 i9").unwrap();
    std::fs::write(folder.path().join("t.csv"), "rule,moves\n,h8\nstandard,h8\n").unwrap();
    let run = |command: &str| -> Value {
        let mut nacre = nacre(command);
        nacre.arg("--json").env("NACRE_RULE", "caro").env("NACRE_SIZE", "20").current_dir(&folder);
        serde_json::from_str(&printed(&mut nacre)).unwrap()
    };
    for (position, expected) in [
        ("h8", "caro 20 h8"),
        ("list.txt", "caro 20 h8 i9"),
        ("game.sgf", "standard 9 e5"),
        ("game.sgf --rule renju", "renju 9 e5"),
        ("h8 --size 11", "caro 11 h8"),
        ("kagetsu", "renju 15 h8 h9 i9"),
    ] {
        assert_eq!(read(&run(&format!("show {position}"))), expected, "{position}");
    }
    let rows = &run("analyse --batch t.csv --depth 1")["rows"];
    assert_eq!(
        json!([rows[0]["rule"], rows[1]["rule"], rows[1]["size"]]),
        json!(["caro", "standard", [20, 20]])
    );
    let advice = run("openings advise h8h9i9 --opening-rule rif --nodes 100");
    assert_eq!(json!([advice["rule"], advice["size"]]), json!(["renju", [15, 15]]));
}

#[test]
fn a_bad_variable_is_named_and_an_empty_one_is_none() {
    let complaint = refusal(nacre("show").env("NACRE_SIZE", "big"));
    assert!(complaint.starts_with("NACRE_SIZE: \"big\" is not a size"), "{complaint}");
    assert!(printed(nacre("show").env("NACRE_RULE", "")).contains("freestyle, 15x15"));
}
