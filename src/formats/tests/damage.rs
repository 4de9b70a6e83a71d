//! A damaged file is refused with the cause and the place, and never read as another game.

use super::*;

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";

fn assert_refusals<const N: usize>(name: &str, cases: [(impl AsRef<[u8]>, &str); N]) {
    for (bytes, expected) in cases {
        assert_eq!(refusal(bytes, name), expected);
    }
}

#[test]
fn sgf() {
    assert_refusals(
        "game.sgf",
        [
            ("(;B[hh]\n;W[hg]", "line 2: the file ends before the game's closing parenthesis"),
            ("(;B[hh]\n;C[never\n)", "line 2: the value of C is never closed"),
            ("(;B[hh])\n;W[hg])", "line 2: a node stands outside the game's parentheses"),
            ("(;B[hh](;W[hg]))(;W[ig]))", "line 1: a closing parenthesis has no opening one"),
            (";B[hh](;W[hg])", "line 1: a node stands outside the game's parentheses"),
            ("(;B[hh](;W[hg]);B[aa])", "line 1: a node follows a closed variation"),
            ("(;B[hh][hg])", "line 1: move 2, h9: it is not black's turn"),
            ("(;B[hh;W[hg])", "line 1: \"hh;W[hg\" is not a point (such as hh)"),
            ("(;B[hh];Whg])", "line 1: \"Whg\" is not a property with a value"),
            ("(;B[hh];W[hh])", "move 2, h8: the point is taken"),
            ("(;B[hh];AW[aa])", "line 1: stones are set up after move 1"),
            ("(;AB[aa]AW[aa])", "line 1: a15 is set up in both colours"),
            ("(;SZ[52])", "line 1: \"52\" is not a size (N or WxH, each side from 5 to 26)"),
            ("", "there is no game in it"),
        ],
    );
}

#[test]
fn piskvork() {
    let not_a_move = |text| format!("line 3: \"{text}\" is not a move (such as 8,8,0)");
    for text in ["9,x,0", "9", "x,9,0", "9,9,0,0"] {
        assert_eq!(refusal(format!("{PSQ}{text}\n7,7,0\n"), ""), not_a_move(text));
    }
    for text in ["l0,10,12", "l0,l0", "x,9,0", "ten,10,12", "l0 10 12", "10.10.12", "10,1O,12"] {
        for end in ["", "-1", "A\nB\n-1"] {
            assert_eq!(refusal(format!("{PSQ}{text}\n{end}"), ""), not_a_move(text));
        }
    }
    assert_eq!(
        game(format!("{PSQ}Smith, 2 dan\nAI 1.0\n-1")).players.0,
        ["Smith, 2 dan", "AI 1.0"]
    );
    assert_refusals(
        "game.psq",
        [
            (format!("{PSQ}16,1,0"), "line 3: \"16,1,0\" is off the 15x15 board"),
            (format!("{PSQ}0\n9,9,0"), "line 4: a move follows the end of the game"),
            (format!("{PSQ}A\nB\n-1\n{PSQ}"), "line 7: a move follows the end of the game"),
            (
                "8,8,0\n9,9,0".into(),
                "its first line, such as \"Piskvorky 15x15, 11:11, 0\", is missing",
            ),
        ],
    );
    assert_refusals(
        "game.rec",
        [
            ("A\nB\n1,x,0\n2,2,0", "line 3: \"1,x,0\" is not a move (such as 8,8,0)"),
            ("A\nB\n1,1,0\nC\n2,2,0", "line 4: \"C\" is not a move (such as 8,8,0)"),
            ("A\n1,1,0", "two names must stand above the moves"),
        ],
    );
    assert!(file(format!("{PSQ}12,1")).warnings[0].contains("as if the file were cut short"));
}

#[test]
fn counted_moves() {
    assert_refusals(
        "game.sav",
        [
            ("15\n15\n2\n7 7\n", "its count of moves is 2, but it holds 1"),
            ("15\n15\n1\n7\n", "line 4: \"7\" is not a move (such as 7 7)"),
            ("15\n15\n", "it ends before the number of moves"),
        ],
    );
    assert_refusals(
        "game.pos",
        [
            (&b"\x03\x70\x71"[..], "its count of moves is 3, but it holds 2"),
            (b"\x02\x70\x70", "move 2, h8: the point is taken"),
        ],
    );
}

#[test]
fn renlib() {
    let mut newer = library(&[]);
    newer[8] = 4;
    assert_refusals(
        "game.lib",
        [
            (library(b"\x78\x48abc"), "byte 24: the file ends within a node"),
            (library(b"\x78\x40\x79\x40"), "byte 22: the tree has ended, but the file goes on"),
            (newer, "it is of RenLib's version 4.0, and only 3 is known"),
            (b"!<arch>".to_vec(), "it does not begin with RenLib's header"),
        ],
    );
}

#[test]
fn other_text() {
    assert_refusals(
        "",
        [
            ("<database>\n<game><move>h8", "line 2: the file ends within <move>"),
            ("hh8 i9 j10\nk11", "line 1: \"hh8\" is not a point (such as h8)"),
            ("h8 jj\nk11", "line 1: \"jj\" is not a point (such as h8)"),
            ("h8\npss\nk11", "line 2: \"pss\" is not a point (such as h8)"),
            ("Final\n1. h8 i9\nlater\n2. j8", "line 3: \"later\" is not a point (such as h8)"),
            ("1. h8 i9\n2. j8\n3. i7 k9", "line 2: move number 2 has 1 move, but number 1 has 2"),
            ("1 h8\n2 i9\n4 j8\n5 i7", "line 3: move number 4 follows number 2"),
            ("Moves: h8 i9\nk11", "line 1: \"Moves:\" is not a point (such as h8)"),
            ("0,0, 1,x\n1,1, 2,2", "game 1: line 1: \"x\" is not an offset from the centre"),
            ("5 . . . . .\n4 . . . .", "line 2: row 4 of 5 points should be here"),
            ("5 . . . . .", "the diagram ends before row 4"),
            ("5 . . R . .", "line 1: c5: \"R\" is not X, O or an empty point"),
            ("\x7fELF\x02\0\0\0", "it is not a game file"),
        ],
    );
    assert!(refusal("5 ┌─┬─●─┬─┐ 5", "").contains("NO_COLOR=1"));
}
