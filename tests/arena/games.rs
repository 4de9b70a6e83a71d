//! What engines are told, and how their games are judged.

use serde_json::json;

use crate::lab::{Lab, STRONG, WEAK, expect_refusal, stdout};

#[test]
fn an_engine_hears_its_own_settings_and_then_the_game() {
    let lab = Lab::new();
    lab.write("openings.txt", "0,0, 1,-1, -7,7\n");
    let own = "log=b script=3,3; clock=100+2 move-time=40 nodes=7 memory=64 info.level=3";
    let flags = "--games 1 --rule caro --draw-after 6 --info level=9 --info thread_num=1";
    lab.play(&["log=a script=4,5", own], flags);

    let heard = lab.read("b");
    let (first, rest) = heard.split_once("DONE\nINFO time_left ").unwrap();
    let expected = "START 15\nINFO rule 9\nINFO timeout_match 100000\nINFO timeout_turn 40000\n\
        INFO time_increment 2000\nINFO max_node 7\nINFO max_memory 67108864\nINFO game_type 1\n\
        INFO level 3\nINFO thread_num 1\nRESTART\n\
        INFO time_left 100000\nBOARD\n7,7,2\n8,6,1\n0,14,2\n";
    assert_eq!(first, expected);
    assert!(rest.ends_with("\nTURN 4,5\nEND\n"), "{rest}");

    let expected = "START 15\nINFO rule 9\nINFO timeout_match 0\nINFO timeout_turn 3600000\n\
        INFO max_node 1000\nINFO max_memory 134217728\nINFO game_type 1\n\
        INFO level 9\nINFO thread_num 1\nRESTART\n\
        INFO time_left 2147483647\nBOARD\n7,7,1\n8,6,2\n0,14,1\n3,3,2\nDONE\nEND\n";
    assert_eq!(lab.read("a"), expected);
}

#[test]
fn a_round_robin_plays_each_opening_with_both_colours_in_new_processes() {
    let lab = Lab::new();
    let flags = "--games 12 --concurrency 3 --draw-after 20 --out m";
    let report = lab.play(&["skill=1 log=a", WEAK, "skill=-1 plain=1"], flags);
    let fixture = |row: &serde_json::Value| {
        let text = |key: &str| row[key].as_str().unwrap().to_owned();
        format!("{}{} {}", text("black"), text("white"), &text("moves")[..4])
    };
    let fixtures: Vec<_> = lab.rows("m/results.jsonl").iter().map(fixture).collect();
    let seats = ["ab", "ba", "ac", "ca", "bc", "cb"];
    let expected = ["h8i9", "e5f7"].map(|opening| seats.map(|seats| format!("{seats} {opening}")));
    assert_eq!(fixtures, expected.concat());
    assert_eq!([0, 1, 2].map(|at| &report["engines"][at]["points"]), [8.0, 2.0, 2.0]);
    assert_eq!(report["pairs"][2]["draws"], 4);
    assert_eq!(lab.read("a").matches("START 15").count(), 8);
    assert_eq!(lab.read("a").matches("END").count(), 8);
}

#[test]
fn openings_that_come_round_again_are_mirrored() {
    let lab = Lab::new();
    lab.write("openings.txt", "b1\n");
    lab.play(&[WEAK, WEAK], "--games 10 --size 7x5 --draw-after 1 --concurrency 2 --out m");
    let starts: Vec<_> =
        lab.rows("m/results.jsonl").iter().map(|row| row["moves"].clone()).collect();
    assert_eq!(starts, ["b1", "b1", "f1", "f1", "b5", "b5", "f5", "f5", "b1", "b1"]);
}

#[test]
fn a_warning_says_when_the_starts_first_repeat() {
    let lab = Lab::new();
    for (openings, last) in [("b1\n", 8), ("d3\n", 2), ("b1\nc1\nb1\n", 4), ("b1\nf1\n", 4)] {
        lab.write("openings.txt", openings);
        let run = lab.contest(&[WEAK, WEAK], "--games 10 --size 7x5 --draw-after 1").output();
        let warning = String::from_utf8(run.unwrap().stderr).unwrap();
        assert!(warning.contains(&format!("repeat after game {last},")), "{openings}: {warning}");
    }
}

#[test]
fn the_referee_judges_by_the_rule_in_force() {
    // Black's h8 makes six.
    for (rule, result, reason) in [
        ("freestyle", "black", "five"),
        ("standard", "draw", "move-limit"),
        ("renju", "white", "foul"),
        ("caro", "draw", "move-limit"),
        ("caro-overline", "black", "five"),
    ] {
        let lab = Lab::new();
        lab.write("openings.txt", "e8a1f8c1g8e1i8g1j8o15\n");
        let flags = format!("--games 1 --rule {rule} --draw-after 11 --out m");
        let report = lab.play(&["script=7,7", WEAK], &flags);
        let row = &lab.rows("m/results.jsonl")[0];
        assert_eq!([&row["result"], &row["reason"], &report["rule"]], [result, reason, rule]);
        assert_eq!(report["engines"][0]["forfeits"], 0);
    }
}

#[test]
fn renju_is_drawn_at_200_stones_and_other_rules_on_a_full_board() {
    // Pairs of stones, shifted from row to row, make no three in any direction.
    let points = (0..15).flat_map(|y| (0..14).map(move |x| (x, y)));
    let (black, white): (Vec<_>, Vec<_>) = points.partition(|(x, y)| (x / 2 + y) % 2 == 0);
    let name = |&(x, y): &(u8, u8)| format!("{}{}", char::from(b'a' + x), y + 1);
    let opening: String =
        black.iter().zip(&white).take(99).map(|(b, w)| name(b) + &name(w)).collect();
    let lab = Lab::new();
    lab.write("openings.txt", &opening);
    lab.play(&["script=14,0", "script=14,14"], "--games 1 --rule renju --out m");
    assert_eq!(lab.rows("m/results.jsonl")[0]["detail"], "drawn after 200 moves");

    lab.write("openings.txt", "c3\n");
    lab.play(&[WEAK, WEAK], "--games 1 --size 5 --out full");
    assert_eq!(lab.rows("full/results.jsonl")[0]["reason"], "full-board");
}

#[test]
fn a_game_is_saved_with_times_and_messages_and_names_stay_text() {
    let lab = Lab::new();
    lab.write("openings.txt", "h8a1i8c1j8e1k8g1\n");
    let name = r#"=1+1,"花]RE[W+\"#;
    lab.play(&[&format!("script=11,7 think=30; name={name}"), WEAK], "--games 1 --out m");
    let row = &lab.rows("m/results.jsonl")[0];
    assert_eq!([&row["black"], &row["moves"]], [name, "h8a1i8c1j8e1k8g1l8"]);
    let time = row["black_ms"].as_u64().unwrap();
    assert!(time >= 30);
    let sgf = lab.read("m/games/00001.sgf");
    assert!(sgf.contains(r#"PB[=1+1,"花\]RE[W+\\]PW[b]RE[B+]"#), "{sgf}");
    let end = format!(";W[go]C[opening]\n;B[lh]C[{time} ms: move [1\\]]\n)\n");
    assert!(sgf.ends_with(&end), "{sgf}");
}

#[test]
fn a_test_stops_the_match_as_soon_as_it_is_decided() {
    // A pair won outright adds ln(0.8490 / 0.5) = 0.529 to the ratio, so the sixth passes 2.944.
    let lab = Lab::new();
    let report = lab.play(&[STRONG, WEAK], "--sprt 0,300 --out m");
    assert_eq!([&report["games"], &report["sprt"]["verdict"]], [&json!(12), &json!("H1")]);
    assert_eq!(lab.play(&[STRONG, WEAK], "--sprt 0,300 --out m"), report);
    let text = stdout(lab.contest(&[WEAK, STRONG], "--sprt -300,0").output().unwrap());
    assert!(text.contains("12 games") && text.contains("H0 accepted"), "{text}");
}

#[test]
fn a_setting_that_nacre_cannot_follow_ends_the_match() {
    let (lab, brain) = (Lab::new(), env!("CARGO_BIN_EXE_pbrain-nacre"));
    for command in [
        "train selfplay --size 7 --nodes 9 --games 1 --eval tables --out games",
        "train fit games --eval tables --steps 1 --out tables.bin",
    ] {
        stdout(lab.nacre(command).output().unwrap());
    }
    for (settings, words) in [
        ("info.weights=tables.bin --rule renju", "the weights are for freestyle, not renju"),
        ("info.eval=network info.weights=tables.bin", "the weights have no network"),
        ("info.param.aspration=9", "is not a search parameter"),
        ("info.param.aspiration=999", "is out of range"),
        ("info.weights=missing.bin", "ignored INFO weights missing.bin"),
        ("info.eval=table", "is not an evaluation"),
    ] {
        let mut command = lab.nacre("match --games 1 --nodes 100");
        command.args(["--engine", brain, "--engine", brain]).args(settings.split(' '));
        expect_refusal(command, words);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let lab = Lab::new();
    let long = format!("; info.note={}", "x".repeat(17_000));
    for (engines, flags, words) in [
        (&[""][..], "", "from 2 to 64 engines"),
        (&["", "; name=a"], "", "two engines are named \"a\""),
        (&["", "; name=\u{1b}[2J"], "", "engine 2: \"\\u{1b}[2J\" is not a name"),
        (&["", "; depth=3"], "", "engine 2: \"depth\" is not a setting"),
        (&["; fast", ""], "", "engine 1: \"fast\" is not KEY=VALUE"),
        (&["; nodes=0", ""], "", "engine 1: \"0\" is not a whole number above zero"),
        (&["; clock=soon", ""], "", "engine 1: \"soon\" is not a clock"),
        (&[&long, ""], "", "16 KB"),
        (&["", ""], "--info =1", "--info: \"\" is not an INFO key"),
        (&["", ""], "--sprt 5,0", "the smaller first"),
        (&["", ""], "--sprt nan,1", "the smaller first"),
        (&["", "", ""], "--sprt 0,5", "two engines"),
        (&["", ""], "--games 0", "--games"),
        (&["", ""], "--size 5", "openings.txt: line 1: move 1, h8: the point is off the board"),
    ] {
        expect_refusal(lab.contest(engines, &format!("{flags} --out m")), words);
        assert!(!lab.path("m").exists(), "{words}");
    }
    let mut two_lines = lab.contest(&["", ""], "");
    two_lines.arg("info.level=1\nEND");
    expect_refusal(two_lines, "is not an INFO value");
}
