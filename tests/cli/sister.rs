//! The sister games in `show`, `analyse` and `match`.

use serde_json::json;

use crate::run::{json, nacre, printed, refusal, strings, text};

const RED_GAME: &str = "(;GM[4]SZ[19]RU[red-advanced]XV[1]XN[3];B[jj];W[ji]XS[aa];B[kj])";

#[test]
fn each_game_has_its_size_notation_and_order_of_play() {
    for (rule, moves, size, to_move, red) in [
        ("red-basic", "a1 b1 c1 d1 e1 f1+g1", json!([19, 19]), "black", &["g1"][..]),
        ("red-advanced --reds 3", "j10 j11+k11", json!([19, 19]), "black", &["k11"]),
        ("three-player --size 25", "m13 y25 a1 a2 a3", json!([25, 25]), "red", &["a1"]),
        ("connect6", "j10 i9 k9 a1", json!([19, 19]), "black", &[]),
        ("unbounded", "-1,2 0,0 -5000,-70", json!(null), "white", &[]),
    ] {
        let shown = json(&format!("show {moves} --rule {rule}"));
        assert_eq!(strings(&shown["moves"]).join(" "), moves);
        assert_eq!((&shown["size"], &shown["to_move"]), (&size, &json!(to_move)), "{rule}");
        assert_eq!(strings(&shown["red"]), red);
    }
}

#[test]
fn a_duty_is_shown_and_enforced() {
    let position = "--rule three-player a1 a5 s19 b1 b5 s17 c1 c5 s15 d1 d5";
    let told = "red must block at e1, as black moves next and could make five";
    assert!(text(&format!("show {position}")).contains(told));
    let duty = json!({ "kind": "four", "against": "black", "points": ["e1"] });
    assert_eq!(json(&format!("show {position}"))["duty"], duty);
    assert_eq!(refusal(&mut nacre(&format!("show {position} e5"))), format!("move 12, e5: {told}"));
    assert_eq!(json(&format!("analyse {position} --nodes 99"))["best"], "e1");
    assert!(refusal(&mut nacre(&format!("analyse {position} --only e5"))).ends_with(told));
    assert_eq!(json("show --rule three-player --red a1a2a3a4a5")["result"], "red");
}

#[test]
fn the_view_follows_the_play_and_names_what_it_leaves_out() {
    let shown = text("show --rule unbounded 0,0 -1,2 700,-900 701,-900");
    assert!(shown.contains("\n-900 ") && shown.contains(" 701 "), "{shown}");
    assert!(shown.contains("Not shown  black: 0,0\n           white: -1,2\n"), "{shown}");
}

#[test]
fn analyse_gives_all_the_stones_that_are_left_to_place() {
    let turn = |position: &str| {
        let analysis = json(&format!("analyse {position} --nodes 500"));
        assert_eq!(analysis["best"], analysis["turn"][0]);
        let mut turn = strings(&analysis["turn"]);
        turn.sort_unstable();
        turn.join(" ")
    };
    assert_eq!(turn("--rule red-advanced --black h8i8j8k8 --white a1"), "g8 l8");
    assert_eq!(turn("--rule connect6 s19 a1 a2 s1 s2 a3 a4 j1 j2"), "a5 a6");
    assert_eq!(turn("--rule connect6 s19 a1 a2 s1 s2 a3 a4 j1 j2 a6"), "a5");
    assert_eq!(turn("--rule unbounded --black -1,0 --black=0,0;1,0;2,0 --white -2,0"), "3,0");
    assert!(text("analyse --rule red-advanced --black h8i8j8k8 --depth 1").contains("8+"));
}

#[test]
fn a_saved_game_names_its_own_rule() {
    let shown = printed(nacre("show - --move 2 --json").write_stdin(RED_GAME));
    assert_eq!(shown, text("show --rule red-advanced --reds 3 j10 j11+a19 --json"));
    let listed = printed(nacre("show - --rule connect6 --json").write_stdin("j10\r\ni9 k9\r\n"));
    assert_eq!(listed, text("show --rule connect6 j10i9k9 --json"));
    assert!(refusal(nacre("review -").write_stdin(RED_GAME)).contains("a game of red-advanced"));
}

#[test]
fn options_of_another_game_are_refused() {
    for (command, told) in [
        ("show --rule unbounded --size 19", "has no size"),
        ("show --rule red-advanced --reds 2", "1, 3 or 5"),
        ("show --reds 3", "belong to red-basic"),
        ("show --rule connect6 --to-move red", "red is not a player"),
        ("show --rule connect6 --red a1", "no red stones"),
        ("show --rule unbounded h8", "move 1: \"h8\" is not a point"),
        ("analyse --rule connect6 --eval network", "has no network"),
        ("review h8 --rule connect6", "is not a rule"),
    ] {
        assert!(refusal(&mut nacre(command)).contains(told), "{command}");
    }
}

#[test]
fn the_engine_beats_the_greedy_player_in_every_game() {
    for rule in ["red-basic", "red-advanced", "three-player", "connect6", "unbounded"] {
        let played = json(&format!(
            "match --rule {rule} --engine self --engine greedy --nodes 3000 --games 6"
        ));
        assert_eq!((&played["games"], &played["engines"][0]["name"]), (&json!(6), &json!("self")));
        assert!(played["engines"][0]["points"].as_f64().unwrap() >= 4.0, "{played}");
    }
}

#[test]
fn three_rounds_turn_the_seats_and_are_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let engines = "--engine self name=A --engine self name=B nodes=20 --engine greedy name=C";
    let command = format!("match --rule three-player {engines} --nodes 100 --size 13 --json --out");
    let played = printed(nacre(&command).arg(folder.path()));
    let rows = std::fs::read_to_string(folder.path().join("results.jsonl")).unwrap();
    let mut wins = 0.0;
    for (row, order) in rows.lines().zip(["ABC", "BCA", "CAB"]) {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        assert_eq!(
            ["black", "white", "red"].map(|seat| row[seat].as_str().unwrap()).concat(),
            order
        );
        let game = folder.path().join(format!("games/0000{}.sgf", row["game"]));
        let shown: serde_json::Value =
            serde_json::from_str(&printed(nacre("show --json").arg(game))).unwrap();
        assert_eq!(shown["result"], row["result"]);
        assert_eq!(strings(&shown["moves"]).join(" "), row["moves"]);
        wins += f64::from(u8::from(row[row["result"].as_str().unwrap()] == "A"));
    }
    let standings: serde_json::Value = serde_json::from_str(&played).unwrap();
    assert_eq!(
        (&standings["games"], &standings["engines"][0]["points"]),
        (&json!(3), &json!(wins))
    );
    assert_eq!(printed(nacre(&command).arg(folder.path())), played);
    assert_eq!(printed(nacre("standings --json").arg(folder.path())), played);
}

#[test]
fn a_match_takes_openings_from_a_file_and_only_players_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("openings.txt");
    let command =
        "match --rule unbounded --engine greedy --engine greedy --games 2 --json --openings";
    std::fs::write(&file, "# Black wins at once\r\n0,0 9,9 1,0 -9,9 2,0 9,-9 3,0 -9,-9\r\n")
        .unwrap();
    assert!(printed(nacre(command).arg(&file)).contains(r#""pentanomial":[0,0,1,0,0]"#));
    std::fs::write(&file, "0,0\n0,0 0,0\n").unwrap();
    assert!(
        refusal(nacre(command).arg(&file)).ends_with("line 2: move 2, 0,0: the point is taken")
    );
    let other = refusal(&mut nacre("match --rule connect6 --engine self --engine pbrain-nacre"));
    assert!(other.starts_with("engine 2: the sister games are played by --engine self"));
}
