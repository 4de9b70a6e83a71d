use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::common::shared_data;
use crate::run::{json, nacre, printed, refusal, text};

const TREE: &str = include_str!("../samples/tree.sgf");

fn folder_with(name: &str, content: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    folder
}

/// The output and the remarks of a conversion from standard input.
fn piped(input: impl Into<Vec<u8>>, flags: &str) -> (Vec<u8>, String) {
    let run = nacre(&format!("convert - - {flags}")).write_stdin(input).assert().success();
    let output = run.get_output().clone();
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_format_is_written_as_its_programs_expect() {
    for (format, expected) in [
        ("psq", &b"Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,6,0\r\n-1\r\n"[..]),
        ("rec", b"?\r\n?\r\n7,7,0\r\n8,5,0\r\n-1\r\n"),
        ("lib", b"\xffRenLib\xff\x03\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\0\x59\x40"),
        ("pos", b"\x02\x70\x53"),
        ("sav", b"15\n15\n2\n7 7\n5 8\n"),
        ("offset", b"0,0, 1,-2\n"),
        ("moves", b"h8 i10\n"),
        ("diagram", text("show h8i10").as_bytes()),
    ] {
        assert_eq!(piped("h8i10", &format!("--to {format}")).0, expected, "{format}");
    }
}

#[test]
fn the_extension_names_the_format_unless_a_flag_does() {
    let folder = folder_with("in.txt", "h8i10");
    for (command, start) in [("a.SGF", "(;FF[4]"), ("b.sgf --to sav", "15\n15\n")] {
        printed(nacre(&format!("convert in.txt {command} --rule 0")).current_dir(&folder));
        let written = fs::read_to_string(folder.path().join(&command[..5])).unwrap();
        assert!(written.starts_with(start), "{written}");
    }
    for (output, cause) in [
        ("out.doc", "out.doc: name its format with --to"),
        ("out.rif", "out.rif: rif is only read, not written"),
        ("absent/out.sgf", "absent/out.sgf: its folder does not exist"),
        ("out.sgf --out-encoding gbk", "out.sgf: sgf is always written in UTF-8"),
    ] {
        assert_eq!(refusal(nacre(&format!("convert in.txt {output}")).current_dir(&folder)), cause);
    }
}

#[test]
fn whatever_is_lost_is_named() {
    assert_eq!(piped(TREE, "--game 1 --to sgf").1, "");
    let lost = "warning: standard output: pos cannot hold the rule, passes (the game is cut at the \
        first), variations, names, the result, comments, labels, move times, marks and other SGF \
        properties\n";
    assert_eq!(piped(TREE, "--game 1 --to pos"), (b"\x03\x70\x61\x62".to_vec(), lost.into()));
    assert!(piped(TREE, "--to psq").1.contains("psq holds one game: this is the first of 2"));
    assert!(piped(TREE, "--game 1 --to lib").1.contains("its text is UTF-8"));
}

#[test]
fn a_library_can_be_written_in_a_code_page() {
    let (library, _) = piped(TREE, "--game 1 --to lib --out-encoding gbk");
    assert!(library.windows(5).any(|bytes| bytes == b"\xbb\xa8\xd4\xc2\0"));
    let remarks = piped(TREE, "--game 1 --to lib --out-encoding cp1251").1;
    assert!(remarks.contains("windows-1251 cannot hold some of the characters"), "{remarks}");
}

#[test]
fn games_merge_into_one_library() {
    let library = piped("h8h9i9\nh8i9\nh8h9g9", "--to lib").0;
    assert_eq!(library[20..], *b"\x78\0\x68\x80\x69\xc0\x67\x40\x69\x40");
}

#[test]
fn a_set_up_becomes_moves_where_it_can() {
    let uneven = "(;AB[aa][bb]PL[W];W[hh])";
    assert_eq!(piped(uneven, "--to moves").0, b"a15 pass b14 h8\n");
    assert_eq!(piped("(;AB[aa]AW[bb];B[hh])", "--to pos").0, b"\x03\0\x10\x70");
    for (input, cause) in
        [(uneven, "cannot be played as moves"), ("(;SZ[20];B[pp])", "p5 on 20x20")]
    {
        let run = nacre("convert - - --to pos --rule 0").write_stdin(input).assert().code(2);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(cause), "{input}");
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_written() {
    let mut run = nacre("convert - - --to moves");
    let run = run.write_stdin(include_str!("../samples/games.rif")).assert().code(1);
    let remarks = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(remarks.contains("game 2: move 3, h8: the point is taken"), "{remarks}");
    run.stdout("1. h8 h9 i9 g8 j8\n1. \n");
}

#[test]
fn no_output_replaces_its_input_and_a_failure_leaves_the_old_file() {
    let folder = folder_with("a.sgf", TREE);
    let path = |name| folder.path().join(name);
    fs::write(path("bad.sgf"), "(;B[hh]").unwrap();
    let mut commands = vec!["a.sgf a.sgf", "a.sgf ./a.sgf", "bad.sgf a.sgf"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.sgf", path("soft.sgf")).unwrap();
        fs::hard_link(path("a.sgf"), path("hard.sgf")).unwrap();
        commands.extend(["a.sgf soft.sgf", "hard.sgf a.sgf"]);
        let mut redirected = crate::run::process("convert - a.sgf");
        redirected.current_dir(&folder).stdin(fs::File::open(path("a.sgf")).unwrap());
        assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    }
    let files = || fs::read_dir(&folder).unwrap().count();
    let before = files();
    for command in commands {
        refusal(nacre(&format!("convert {command} --force")).current_dir(&folder));
        assert_eq!((fs::read_to_string(path("a.sgf")).unwrap().as_str(), files()), (TREE, before));
    }
}

#[test]
fn a_diagram_reads_back_as_the_same_position() {
    let mut games = vec!["g8a1i8c1h7e1h9g1h8 --rule renju".to_owned(), "h8 pass".to_owned()];
    for seed in 0..20 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let [width, height] = [(); 2].map(|()| random.random_range(5..=26));
        let row = |letter| (1..=height).map(move |row| format!("{letter}{row}"));
        let mut points: Vec<_> = ('a'..='z').take(width).flat_map(row).collect();
        points.shuffle(&mut random);
        let (moves, rule) = (points[..random.random_range(0..9)].concat(), [0, 1, 4, 9][width % 4]);
        games.push(format!("{moves} --size {width}x{height} --rule {rule}"));
    }
    for game in games {
        let drawn = text(&format!("show {game}"));
        let read = printed(nacre("show - --json").write_stdin(drawn));
        let read: serde_json::Value = serde_json::from_str(&read).unwrap();
        let shown = json(&format!("show {game}"));
        for key in ["rule", "size", "black", "white", "to_move", "result", "fouls"] {
            assert_eq!(read[key], shown[key], "{key} of {game}");
        }
    }
}

#[test]
fn real_libraries_keep_every_node_through_sgf_and_back() {
    let Some(games) = shared_data("games") else { return };
    let table = fs::read_to_string(games.join("expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().filter(|row| row.starts_with("lib/")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let columns: Vec<_> = row.split('\t').collect();
        let sgf = piped(fs::read(games.join(columns[0])).unwrap(), "--to sgf").0;
        let text = String::from_utf8(sgf.clone()).unwrap();
        let nodes = text.matches(";B[").count() + text.matches(";W[").count();
        assert_eq!(nodes.to_string(), columns[2], "{}", columns[0]);
        assert_eq!(text.contains("欢迎使用"), columns[0].ends_with("allrenjuopenings.lib"));
        assert!(piped(piped(sgf.clone(), "--to lib").0, "--to sgf").0 == sgf, "{}", columns[0]);
    }
}

#[test]
fn typed_moves_are_converted() {
    assert!(
        text("convert h8i9j8 --rule renju - --to sgf")
            .contains("RU[renju]\n;B[hh]\n;W[ig]\n;B[jh]")
    );
    assert_eq!(refusal(&mut nacre("convert h8h8 - --to sgf")), "move 2, h8: the point is taken");
}

#[test]
fn an_opening_rule_is_kept_or_named_as_lost() {
    let game = "(;RU[Taraguchi-10];B[hh])";
    assert!(String::from_utf8(piped(game, "--to sgf").0).unwrap().contains("OR[taraguchi-10]"));
    let lost = "warning: standard output: lib cannot hold the opening rule\n";
    assert_eq!(piped(game, "--to lib").1, lost);
}

#[test]
fn a_game_that_only_names_its_opening_rule_can_be_played_on() {
    let folder = folder_with("a.sgf", "(;RU[Taraguchi-10];B[hh];W[hg];B[ig];W[ek];B[kl];W[gg])");
    let mut play = nacre("play a.sgf --as all --save b.sgf");
    play.current_dir(&folder).write_stdin("a1\n").assert().success();
    assert!(fs::read_to_string(folder.path().join("b.sgf")).unwrap().contains("W[gg]\n;B[ao]"));
}
