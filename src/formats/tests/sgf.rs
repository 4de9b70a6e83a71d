use super::*;
use crate::formats::limits::{MAX_NESTING, MAX_VALUES};
use crate::formats::sgf::{self, Event, Reader};
use crate::game::{Color, Rule};
use crate::game::{GameResult, NodeId};

#[test]
fn points_count_from_the_top_and_text_stays_text() {
    let moves = move_list::parse("h9 pass t1").unwrap();
    let mut record = Record::from_moves(Rule::Caro, "20x15".parse().unwrap(), moves);
    record.players.0 = ["a]RE[W+", "花\\"].map(str::to_owned);
    record.result = Some(GameResult::WinOnTime(Color::Black));
    record.notes_mut(record.end()).add_comment("];B[aa");
    let expected = r"SZ[20:15]RU[caro]PB[a\]RE[W+]PW[花\\]RE[B+T]
;B[hg]
;W[]
;B[to]C[\];B[aa]
)
";
    let text = sgf::write(&record);
    assert!(text.starts_with("(;FF[4]GM[4]") && text.ends_with(expected), "{text}");
}

#[test]
fn the_reader_yields_values_unescaped_and_nodes_with_their_lines() {
    let events: Vec<_> = Reader::new("Title (1)\n(;A[x\\]\\\ny] [z]\n(;))").flatten().collect();
    let [
        Event::Open,
        Event::Node(root),
        Event::Open,
        Event::Node(empty),
        Event::Close,
        Event::Close,
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!(root.values("A").collect::<Vec<_>>(), ["x]y", "z"]);
    assert_eq!((root.line, empty.line, empty.properties().count()), (2, 4, 0));
}

#[test]
fn every_dialect_gives_the_same_game() {
    let clean = game("(;GM[4]SZ[15];B[hh];W[];B[ig])");
    for text in [
        "(;gm[4]sz[15];b[hh];w[tt];b[ig])",
        "(;GM[1];B[HH];W[TT];B[IG];)\n--- end; of it",
        "\n ( ; GaMe[5]\n; Black [hh]\n(;White[](;B[ig])))",
        "(;GM[4]B[hh]W[]B[ig])",
        "(;B[hh];W[]AE[];;B[ig])",
    ] {
        assert_eq!(game(text), clean, "{text}");
    }
}

#[test]
fn the_rule_is_read_from_its_many_names() {
    for (name, rule) in
        [("4", Rule::Renju), ("Soosyrv-8", Rule::Renju), ("Standard", Rule::Standard)]
    {
        let file = file(format!("(;RU[{name}])"));
        assert_eq!((file.games[0].as_ref().unwrap().rule, file.warnings.len()), (rule, 0));
    }
}

#[test]
fn a_set_up_is_followed_by_whoever_the_file_says() {
    for (rest, mover) in [
        ("", Color::White),
        ("PL[B]", Color::Black),
        (";B[hh]", Color::Black),
        ("PL[B];W[hh]", Color::White),
    ] {
        let set_up = game(format!("(;GM[4];AB[aa:bb]AW[oo];AE[ab]{rest})")).set_up;
        assert_eq!(set_up.stones.0.map(move_list::write), ["a15 b14 b15", "o1"]);
        assert_eq!(set_up.to_move, mover, "{rest}");
    }
}

#[test]
fn notes_without_a_move_go_to_the_nearest_move_of_their_line() {
    let record = game("(;C[a];C[b];B[hh];C[c](;C[d];W[hg]C[e])(;C[f]))");
    let nodes = [NodeId::ROOT].into_iter().chain(record.main_line());
    let comments: Vec<_> = nodes.map(|node| record.notes(node).comment.as_str()).collect();
    assert_eq!(comments, ["a\nb", "c\nf", "d\ne"]);
}

#[test]
fn an_empty_first_variation_ends_the_main_line() {
    let record = game("(;B[hh](;)(;W[hg]))");
    assert_eq!((record.moves().len(), tree(&record)), (1, "1.h8 2.h9".into()));
}

#[test]
fn a_bad_variation_is_cut_and_the_rest_is_kept() {
    let file = file(
        "(;RU[renju];B[hh](;W[hg])(;W[hh];B[aa])(;W[ig];W[aa](;B[bb]))\n(;W[zz])(;AB[cc])(;W[gg]))",
    );
    assert_eq!(tree(file.games[0].as_ref().unwrap()), "1.h8 2.h9 2.i9 2.g9");
    let expected = [
        "a variation was skipped: line 1: move 3, a15: it is not white's turn",
        "a variation was skipped: line 2: stones are set up after move 1",
        "a variation after h8 was skipped: move 2, h8: the point is taken",
        "a variation after h8 was skipped: move 2, 25,-11: the point is off the board",
    ];
    assert_eq!(file.warnings, expected);
}

#[test]
fn variations_with_their_own_set_ups_are_games() {
    let file =
        file("(;RU[renju]AW[oo](;AB[aa];W[hh])(;W[ii])(;AB[bb](;B[jj])(;C[c];AB[cc];W[kk])))");
    assert_eq!((main_lines(&file).join(" "), file.warnings.len()), ("h8 i7 j6 k5".into(), 0));
    let stones =
        |game: &Result<Record, _>| game.clone().unwrap().set_up.stones.0.map(move_list::write);
    let expected = [["a15", "o1"], ["", "o1"], ["b14", "o1"], ["b14 c13", "o1"]];
    assert_eq!(file.games.iter().map(stones).collect::<Vec<_>>(), expected);
}

#[test]
fn a_bad_game_does_not_spoil_the_next() {
    let file = file("(;B[hh];B[aa](;W[bb]))\n(;GM[511])\n(;GM[2])\n(;B[gg])");
    let expected = [
        "game 1: line 1: move 2, a15: it is not black's turn",
        "game 2: this is a game of connect6, for show, analyse, play and convert with that rule",
        "game 3: line 3: GM[2] is not gomoku or renju",
        "g9",
    ];
    assert_eq!(main_lines(&file), expected);
}

#[test]
fn a_long_chain_overflows_no_stack() {
    let nested = "(;W[aa](;B[bb]".repeat(MAX_NESTING / 2 - 1) + &")".repeat(MAX_NESTING - 2);
    for chain in [nested, format!("({})", ";W[aa];B[bb]".repeat(100_000))] {
        assert_eq!(tree(&game(format!("(;B[hh](;){chain})"))), "1.h8 2.a15 3.b14");
    }
    let moves = move_list::parse(&"h8 ".repeat(200_000)).unwrap();
    let long = Record::from_moves(Rule::Renju, Default::default(), moves);
    assert_eq!(sgf::write(&long.clone()).matches("[hh]").count(), 200_000);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let deep = refusal("(;".repeat(MAX_NESTING + 1), "");
    assert_eq!(deep, "line 1: variations nest more than 100000 deep");
    let wide = refusal(format!("(;TR{})", "[]".repeat(MAX_VALUES + 1)), "");
    assert_eq!(wide, "line 1: a node has more than 100000 values");
    let forks = refusal(library(&[0x78, 0x80].repeat(MAX_NESTING + 1)), "");
    assert_eq!(forks, "byte 200020: variations nest more than 100000 deep");
}

#[test]
fn an_opening_rule_is_kept() {
    for (root, rule, course) in [
        ("RU[Taraguchi-10]", Rule::Renju, "taraguchi-10"),
        ("RU[Standard, Swap2]", Rule::Standard, "swap2"),
        ("RU[RIF]OR[rif h8]", Rule::Renju, "rif h8"),
        ("OR[yamaguchi]", Rule::Renju, "yamaguchi"),
    ] {
        let record = game(format!("(;{root};B[hh])"));
        let kept: Vec<_> = record.notes(NodeId::ROOT).values("OR").collect();
        assert_eq!((record.rule, kept), (rule, vec![course]));
        assert_eq!(game(sgf::write(&record)), record);
    }
    let assumed = "it names only the opening rule swap2, so freestyle is assumed (see --rule)";
    assert_eq!(file("(;RU[Swap2])").warnings, [assumed]);
}

#[test]
fn a_later_player_property_does_not_change_the_written_game() {
    for text in ["(;;B[jj];PL[x])", "(;AB[hh]AW[aa](;)(;PL[W]))", "(;(;)(;PL[W]))"] {
        let read = game(text);
        assert_eq!(game(sgf::write(&read)).set_up, read.set_up, "{text}");
    }
}
