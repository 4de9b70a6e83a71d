//! `nacre solve` and `nacre verify`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{rows, shared_data};
use crate::run::{FULL_BOARD, json, nacre, printed, refusal, strings, text};

/// Black wins by threats, but not by fours.
const BY_THREATS: &str = "h8a1i8a3h9o1 --rule renju";

/// The JSON and the complaints of a run that ends with status 1.
fn failed(nacre: &mut assert_cmd::Command) -> (Value, String) {
    let run = nacre.arg("--json").assert().code(1).get_output().clone();
    (serde_json::from_slice(&run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

fn proof_of(position: &str, folder: &Path) -> String {
    let file = folder.join("proof.sgf");
    printed(nacre(&format!("solve {position} --proof")).arg(&file));
    fs::read_to_string(file).unwrap()
}

fn moves_that(result: &str, report: &Value) -> Vec<String> {
    let defences = report["defences"].as_array().unwrap().iter();
    let chosen = defences.filter(|defence| defence["result"] == result);
    chosen.map(|defence| defence["move"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_verdict_is_given_when_it_is_due() {
    let result = |flags| json(&format!("solve {BY_THREATS} {flags}"))["result"].clone();
    assert_eq!(result(""), "win");
    assert_eq!(result("--mode vcf"), "no-win");
    assert_eq!(result("--max-threats 1"), "no-win");
    assert_eq!(result("--nodes 1"), "unknown");
    let shortest = json("solve h8a1i8a3h9o1i9o3 --shortest");
    assert_eq!((&shortest["shortest"], strings(&shortest["line"]).len()), (&json!(true), 7));
    assert_eq!(json("solve")["result"], "no-win");
    assert_eq!(json(&format!("solve {FULL_BOARD}"))["result"], "no-win");
    assert_eq!(json(&format!("solve {FULL_BOARD} --defences"))["defences"], json!([]));
}

#[test]
fn a_win_by_foul_is_drawn_and_named() {
    let position = "--rule renju --black f8g8h9h10c3 --white d4e5f6 --to-move white --mode vcf";
    assert_eq!(json(&format!("solve {position}"))["line"], json!(["g7", "h8"]));
    let shown = text(&format!("solve {position}"));
    assert!(shown.contains("white wins by continuous fours (VCF)"), "{shown}");
    assert!(shown.contains("2 plies to black's forced foul at h8 (double-three)"), "{shown}");
}

#[test]
fn a_proof_is_verified_and_opens_as_a_game() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, size) in [("renju", "15"), ("caro", "26x12"), ("standard", "20")] {
        let position = format!("h8a1i8a3h9o1 --rule {rule} --size {size}");
        let proof = proof_of(&position, folder.path());
        let report: Value =
            serde_json::from_str(&printed(nacre("verify - --json").write_stdin(&*proof))).unwrap();
        assert_eq!((&report["valid"], &report["winner"]), (&json!(true), &json!("black")));
        assert_eq!((&report["rule"], &report["reason"]), (&json!(rule), &Value::Null));
        assert_eq!(strings(&report["black"]), ["h8", "h9", "i8"]);
        let game: Value =
            serde_json::from_str(&printed(nacre("show - --json").write_stdin(proof))).unwrap();
        assert_eq!(game["result"], "black");
        assert_eq!(game["moves"], json(&format!("solve {position}"))["line"]);
    }
}

/// The example of `docs/solving.md`, which version 1 must accept for good.
const STORED: &str = "(;FF[4]GM[4]XP[1]SZ[15]RU[freestyle]AB[fh][gh][hg][hf]PL[B]
;B[hh]
(;W[ih];B[hi];W[hj];B[he])
(;W[eh];B[hi];W[hj];B[he])
(;W[jh];B[hi];W[hj];B[he])
(;W[];B[ih];W[eh];B[jh]))";

#[test]
fn a_damaged_proof_gets_status_1_and_the_line_that_refutes_it() {
    printed(nacre("verify -").write_stdin(STORED));
    for (old, new, line) in [
        ("(;W[ih];B[hi];W[hj];B[he])", "", "h8 i8 i8"),
        ("freestyle", "renju", "h8"),
        ("PL[B]", "AW[ao][an][am]PL[B]", "h8 a4 i8 a5"),
        (";W[eh];B[jh]", ";W[eh]", "h8 pass i8 e8"),
        (";W[eh];B[jh]", ";B[jh]", "h8 pass i8 j8"),
        ("W[jh];B[hi];W[hj];B[he]", "W[jh]XR[7]", "h8 j8"),
    ] {
        let (report, _) = failed(nacre("verify -").write_stdin(STORED.replace(old, new)));
        assert_eq!((&report["valid"], &report["winner"]), (&json!(false), &Value::Null));
        assert!(
            report["reason"].as_str().unwrap().starts_with(&format!("after {line}:")),
            "{report}"
        );
    }
}

#[test]
fn a_file_that_is_no_proof_is_refused_with_the_cause() {
    for (old, new, cause) in [
        ("XP[1]", "XP[2]", "line 1: the proof is of version 2, and this Nacre reads version 1"),
        ("RU[freestyle]", "", "line 1: the root has no RU, which gives the rule"),
        (";B[hh]", ";AB[aa]B[hh]", "line 2: stones are set up after the root"),
        ("B[jh]))", "B[jh])", "line 6: the file ends before the game's closing parenthesis"),
        ("B[jh]))", "B[jh]))(;)", "line 6: a second game begins, and a proof is one"),
        (STORED, "h8i9", "it is not SGF"),
    ] {
        let complaint = refusal(nacre("verify -").write_stdin(STORED.replace(old, new)));
        assert_eq!(complaint, format!("standard input: {cause}"));
    }
}

#[test]
fn a_proof_replaces_neither_its_input_nor_anything_when_there_is_no_win() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    fs::write(&file, "h8a1i8a3h9o1").unwrap();
    let complaint = refusal(nacre("solve --rule renju").arg(&file).arg("--proof").arg(&file));
    assert!(complaint.ends_with("the output would replace its own input"), "{complaint}");
    printed(nacre("solve h8 --force --proof").arg(&file));
    assert_eq!(fs::read_to_string(file).unwrap(), "h8a1i8a3h9o1");
}

#[test]
fn defences_hold_lose_or_stay_unknown() {
    let report = json("solve h8h9i8i9j8 --defences --mode vcf --threads 2");
    assert_eq!(moves_that("holds", &report), ["g8", "k8"]);
    assert_eq!((moves_that("loses", &report).len(), &report["result"]), (218, &json!("win")));
    let hurried = json("solve h8h9i8i9j8 --defences --nodes 2 --threads 1");
    assert!(moves_that("holds", &hurried).is_empty());
    assert!(moves_that("unknown", &hurried).contains(&"g8".to_owned()));
    assert!(text("solve h8h9i8i9j8 --defences --mode vcf").contains("Holds !    g8 k8\n"));
}

#[test]
fn a_four_that_only_puts_off_a_win_by_threats_is_listed_apart() {
    let report =
        text("solve --black h8i8h9 --white a1a2a3o15 --to-move white --defences --nodes 3000000");
    assert!(report.contains("Fours 4    a4 a5") && !report.contains("Holds"), "{report}");
}

#[test]
fn a_finished_game_is_no_puzzle_and_a_blank_cell_takes_its_default() {
    assert_eq!(json("solve h8a1i8a3j8a5k8a7l8 --defences")["outcome"], "black");
    let table = "id,rule,size,moves\nblank,,,h8a1i8a3j8a5\nover,,,h8a1i8a3j8a5k8a7l8\n";
    let (report, complaints) = failed(nacre("solve --batch -").write_stdin(table));
    assert_eq!(results(&report), [("blank", Some("win")), ("over", None)]);
    assert!(complaints.contains("line 3 (over): the game is already over"), "{complaints}");
}

const TABLE: &str = "id\tsize\trule\tto_move\tblack\twhite\tanswer
three\t15\trenju\tblack\th8 i8 j8\ta1\t
../bad\t15\trenju\tblack\th8 h8\ta1\t
../none\t6\tcaro\twhite\tc3\td4\t
Three\t15\tstandard\twhite\t\th8 i8 j8\t
";

fn results(report: &Value) -> Vec<(&str, Option<&str>)> {
    let rows = report["rows"].as_array().unwrap().iter();
    rows.map(|row| (row["id"].as_str().unwrap(), row["result"].as_str())).collect()
}

#[test]
fn a_bad_row_is_named_and_the_rest_still_run_however_the_table_was_saved() {
    let quoted: String =
        TABLE.lines().map(|it| format!("\"{}\"\n", it.replace('\t', "\",\""))).collect();
    let titled = format!("\u{feff}Puzzles\n\n{}\t\t\n", TABLE.replace("to_move", "To move"));
    for (table, line) in [(TABLE.into(), 3), (quoted, 3), (titled.replace('\n', "\r\n"), 5)] {
        let (report, complaints) = failed(nacre("solve --batch - --threads 3").write_stdin(table));
        let (win, no_win) = (Some("win"), Some("no-win"));
        assert_eq!(
            results(&report),
            [("three", win), ("../bad", None), ("../none", no_win), ("Three", win)]
        );
        assert!(
            complaints.contains(&format!("line {line} (../bad): h8: the point is taken")),
            "{complaints}"
        );
    }
    let complaint = refusal(nacre("solve --batch -").write_stdin("h8i9"));
    assert_eq!(complaint, "standard input: no line names the columns: black and white, or moves");
}

/// The results and the warnings of a batch that succeeds.
fn solved(table: &str) -> (Value, String) {
    let mut solve = nacre("solve --batch - --mode vcf --json");
    let run = solve.write_stdin(table).assert().success().get_output().clone();
    (serde_json::from_slice(&run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn a_column_is_read_under_its_other_names_or_else_named() {
    let (report, warnings) = solved("Name;Rules;Side;black;white\na;renju;white;h8 i8 j8;a1 c1 o3");
    assert_eq!((results(&report), &*warnings), (vec![("a", Some("no-win"))], ""));
    assert_eq!(report["rows"][0]["rule"], "renju");
    let (_, warnings) = solved("id,name,rool,empty,moves,\na,b,renju,,h8,x\n");
    assert!(warnings.ends_with("not read: \"name\", \"rool\", column 6\n"), "{warnings}");
}

#[test]
fn a_quoted_cell_may_hold_line_breaks_and_separators() {
    for separator in [",", ", ", ";", "\t", "|"] {
        let table =
            "id/white/black\n\na/a1 c1 o3/\"h8,i8\nj8\"\n/\"\"/h8\n".replace('/', separator);
        assert_eq!(results(&solved(&table).0), [("a", Some("win")), ("5", Some("no-win"))]);
    }
}

#[test]
fn a_table_is_read_in_the_character_set_that_is_given() {
    let mut solve = nacre("solve --batch - --mode vcf --encoding windows-1251");
    assert!(printed(solve.write_stdin(&b"id,moves\n\xff,h8\n"[..])).contains("\nя   no-win"));
}

#[test]
fn a_table_in_doubt_is_refused() {
    for (table, cause) in [
        ("moves,note\nh8,\"open\nh9,\n", "line 2: a quote is opened and never closed"),
        ("side,colour,moves\n", "line 1: the columns \"side\" and \"colour\" mean the same"),
        ("id,moves\n\n", "there is no position below the heading"),
    ] {
        let complaint = refusal(nacre("solve --batch -").write_stdin(table));
        assert_eq!(complaint, format!("standard input: {cause}"));
    }
}

#[test]
fn a_batch_writes_a_proof_for_each_win_inside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let table =
        "id\tmoves\n../up\th8a1i8a3h9o1\nsame\th8a1i8a3j8o1\nSame\th8a1i8a3j8o2\nnone\th8\n";
    let shown = printed(nacre("solve --batch - --proof").arg(folder.path()).write_stdin(table));
    assert!(shown.contains("Total: 4 puzzles: 3 win, 1 no-win, 0 unknown, 0 failed"), "{shown}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    for name in ["___up.sgf", "same.sgf", "Same.4.sgf"] {
        printed(nacre("verify").arg(folder.path().join(name)));
    }
}

#[test]
fn every_public_win_by_fours_is_found() {
    let Some(path) = shared_data("puzzles/vcf.tsv") else { return };
    for (mode, nodes) in [("vcf", 1_000_000), ("vct", 8_000_000)] {
        let mut solve = nacre(&format!("solve --mode {mode} --nodes {nodes} --json --batch"));
        let report: Value =
            serde_json::from_slice(&solve.arg(&path).assert().success().get_output().stdout)
                .unwrap();
        let rows = report["rows"].as_array().unwrap().len();
        assert_eq!((&report["wins"], rows), (&json!(1149), 1149), "{mode}");
    }
}

#[test]
fn the_public_defences_to_a_forced_foul_hold() {
    /// After the first White still wins, by g12. The second is a foul, and nothing is threatened.
    const WRONG: [(&str, &str); 2] =
        [("contest7-025-defend", "g11"), ("contest7-154-defend", "f12")];
    let Some(path) = shared_data("puzzles/foul.tsv") else { return };
    // Most rows have no published answer.
    let mut checked = 0;
    for row in rows(&path).into_iter().filter(|row| row[0].contains("-defend")) {
        let [id, _, _, _, black, white, answer] = &row[..] else { panic!("{row:?}") };
        let mut command = nacre("solve --defences --mode vcf --rule renju --to-move black --json");
        let report = printed(command.args(["--black", black, "--white", white]));
        let holding = moves_that("holds", &serde_json::from_str(&report).unwrap());
        for point in answer.split_whitespace() {
            checked += 1;
            let holds = holding.contains(&point.to_owned());
            assert_eq!(holds, !WRONG.contains(&(id.as_str(), point)), "{id}: {point}, {holding:?}");
        }
    }
    assert!(checked > WRONG.len());
}
