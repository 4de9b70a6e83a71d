//! The ways to give a POSITION.

use std::fs;

use serde_json::json;

use crate::common::shared_data;
use crate::run::{json, nacre, printed, refusal, strings, text};

#[test]
fn moves_read_the_same_however_they_are_typed() {
    let clean = text("show h8i9j10");
    for list in ["h8 i9 j10", "H8,I9,J10", "1. h8 i9 2. j10", "hhigjf"] {
        assert_eq!(printed(nacre("show").arg(list)), clean, "{list} as one argument");
        assert_eq!(text(&format!("show {list}")), clean, "{list} as several");
    }
}

#[test]
fn files_and_standard_input_read_the_same_however_they_are_saved() {
    let clean = text("show h8i9j10");
    let folder = tempfile::tempdir().unwrap();
    let saved = "\u{feff}# A game\r\n\r\n 1. h8\ti9 \r\n2. j10";
    let utf16 = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.as_bytes().to_vec(), utf16] {
        for name in ["game", "my game.txt", "#1.txt"] {
            fs::write(folder.path().join(name), &bytes).unwrap();
            assert_eq!(
                printed(nacre("show --rule 0").arg(name).current_dir(&folder)),
                clean,
                "{name}"
            );
        }
        assert_eq!(printed(nacre("show - --rule 0").write_stdin(bytes)), clean);
    }
}

#[test]
fn a_file_named_like_a_move_needs_a_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g1"), "h8").unwrap();
    let run = nacre("show g1").current_dir(&folder).assert().success().stdout(text("show g1"));
    run.stderr("warning: g1 is read as moves: for the file, write ./g1\n");
    assert_eq!(printed(nacre("show ./g1 --rule 0").current_dir(&folder)), text("show h8"));
}

#[test]
fn nothing_is_the_empty_freestyle_board() {
    let shown = json("show");
    assert_eq!((&shown["rule"], &shown["size"]), (&json!("freestyle"), &json!([15, 15])));
    assert_eq!((&shown["moves"], &shown["to_move"]), (&json!([]), &json!("black")));
}

#[test]
fn an_empty_file_is_the_empty_board_with_a_warning() {
    let run = nacre("show - --rule 0").write_stdin("\r\n").assert().success();
    run.stdout(text("show")).stderr("warning: standard input: it is empty\n");
}

#[test]
fn a_game_can_be_cut_short() {
    assert_eq!(text("show h8i9j10 --move 2"), text("show h8i9"));
    assert_eq!(text("show h8i9j10 --move 0"), text("show"));
    assert_eq!(json("show h8h9i8i9j8j9k8k9l8l9 --move 9")["result"], "black");
}

#[test]
fn a_set_up_takes_any_stones_and_either_side_to_move() {
    let shown = json("show --black h8,z5 --black j8 --white a1 --to-move black --size 26x8");
    assert_eq!(strings(&shown["black"]), ["h8", "j8", "z5"]);
    assert_eq!((&shown["size"], &shown["to_move"]), (&json!([26, 8]), &json!("black")));
    assert_eq!(json("show --black h8")["to_move"], "white");
    assert_eq!(json("show --black h8 --white h9")["to_move"], "black");
}

#[test]
fn a_flag_overrides_the_file_and_the_file_the_default() {
    let sgf = "(;SZ[20]RU[caro];B[aa];W[bb];B[bb])";
    for (flags, like) in [
        ("--move 2", "a20b19 --rule caro --size 20"),
        ("--move 1 --rule renju --size 9", "a9 --rule renju --size 9"),
    ] {
        let mut run = nacre(&format!("show - {flags}"));
        run.write_stdin(sgf).assert().success().stdout(text(&format!("show {like}")));
    }
    assert_eq!(text("show 0,0,1,-1 --from offset"), text("show h8i9"));
}

#[test]
fn one_of_several_games_is_picked_by_its_number() {
    let run = |flags| nacre(&format!("show - --rule 0 {flags}")).write_stdin("h8i9\nh8h9").assert();
    run("--game 2").success().stdout(text("show h8h9")).stderr("");
    let warning = "warning: standard input: this is the first of 2 games (see --game)\n";
    run("").success().stdout(text("show h8i9")).stderr(warning);
    run("--game 3").code(2).stderr("error: standard input: there is no game 3, only 2\n");
}

#[test]
fn every_real_file_reads_as_expected() {
    let Some(games) = shared_data("games") else { return };
    let table = fs::read_to_string(games.join("expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(rows.len() > 100);
    for row in rows {
        let [file, size, _, line] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut run = nacre("show --json");
        match file.split_once(':') {
            // A move list does not give its size.
            Some((file, game)) => run.args([file, "--game", game, "--size", size]),
            None => run.arg(file),
        };
        let run = run.current_dir(&games).assert().success();
        let shown: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        assert_eq!(strings(&shown["moves"]).join(" "), line, "{file}");
        assert_eq!(shown["size"].to_string(), format!("[{size},{size}]"), "{file}");
    }
}

#[test]
fn a_link_or_a_record_can_be_pasted() {
    for pasted in [
        "https://www.gomocalc.com/#/h8i9j10",
        "(;GM[4]SZ[15]C[a/b.txt];B[hh];W[ig];B[jf])",
        "[Result \"1/2-1/2\"]\n1. h8 i9 2. j10 white",
        "h8_i9_j10",
    ] {
        assert_eq!(printed(nacre("show --rule 0").arg(pasted)), text("show h8i9j10"), "{pasted}");
    }
    let complaint = refusal(nacre("show").arg("https://www.playok.com/p/?g=gm1"));
    assert!(complaint.contains("holds no moves"), "{complaint}");
}

#[test]
fn the_flags_advised_for_pairs_of_numbers_work() {
    let complaint = refusal(&mut nacre("show 7,7 8,6"));
    assert!(complaint.contains("--from pairs") && !complaint.contains("offset"), "{complaint}");
    assert_eq!(text("show 7,7 8,6 --from pairs"), text("show h8i9"));
    assert!(refusal(&mut nacre("show 1,1 2,0")).contains("--from offset"));
    assert_eq!(text("show 1,1 2,0 --from offset"), text("show i7j8"));
}

#[test]
fn a_record_of_connect6_is_shown_and_converted_with_its_names() {
    let record = "{[C6][Team A][Team B][后手胜];B(J,10);W(K,9);W(L,8)}";
    let sgf = printed(nacre("convert - - --to sgf").write_stdin(record));
    assert!(sgf.contains("PB[Team A]PW[Team B]RE[W+]"), "{sgf}");
    for input in [record, &sgf] {
        let shown = printed(nacre("show -").write_stdin(input));
        assert_eq!(shown, text("show j10k9l8 --rule connect6"));
    }
}

#[test]
fn labels_and_marks_reach_the_diagrams() {
    let folder = tempfile::tempdir().unwrap();
    let sgf = "(;RU[renju];B[hh];W[ig]LB[jg:A<\u{1b}][hh:B]TR[ig]SQ[aa:ab][zz](;)(;B[gg]HO[1]))";
    let shown =
        printed(nacre("show - --svg a.svg --png a.png").current_dir(&folder).write_stdin(sgf));
    let marks = "Marks      a14: square, a15: square, g9: circle, i9: triangle\n";
    assert!(shown.ends_with(&format!("Labels     h8: B, j9: A< \n{marks}")), "{shown}");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    for (part, count) in
        [(">A&lt; <", 1), (">B<", 1), ("class=\"square\"", 2), ("class=\"triangle\"", 1)]
    {
        assert_eq!(svg.matches(part).count(), count, "{part}");
    }
}
