use serde_json::json;

use crate::run::{FULL_BOARD, json, ranked_moves, strings, text};

#[test]
fn the_board_is_followed_by_a_row_a_depth_and_the_best_move() {
    let printed = text("analyse h8i9 --rule renju --depth 4");
    let search = printed.strip_prefix(&text("show h8i9 --rule renju")).unwrap();
    let rows = search.lines().skip(2).take_while(|row| !row.is_empty());
    let depths: Vec<_> = rows.map(|row| row.split_whitespace().next().unwrap()).collect();
    assert_eq!(depths, ["1", "2", "3", "4"]);
    let best = &json("analyze h8i9 --rule renju --depth 4")["best"];
    assert!(search.ends_with(&format!("Best move  {}\n", best.as_str().unwrap())), "{search}");
}

#[test]
fn the_verdict_names_the_winner() {
    let verdict = |moves| {
        let printed = text(&format!("analyse {moves} --depth 4"));
        printed.lines().find_map(|line| line.strip_prefix("Verdict    ")).unwrap().to_owned()
    };
    assert_eq!(verdict("h8a1i8c1j8e1"), "black wins by force, within 3 plies");
    assert_eq!(verdict("h8a1i8c1j8e1k8"), "black wins by force, within 2 plies");
    assert_eq!(verdict("h8a1i8c1j8e1k8g8"), "black wins at once");
    assert_eq!(
        verdict("g8a1i8c1h7e1h9g1 --rule renju --only h8"),
        "white wins, as the move is a foul (with the moves allowed)"
    );
}

#[test]
fn people_see_the_draw_rate_that_the_json_gives() {
    let command = "analyse h8i9k8 --rule caro --depth 4 --lines 2";
    let (printed, analysis) = (text(command), json(command));
    let percent = |rank: usize, key| 100.0 * analysis["lines"][rank][key].as_f64().unwrap();
    let fact = |name: &str| printed.lines().find(|line| line.starts_with(name)).unwrap();
    for rank in 0..2 {
        let draws = format!(" {}% draws", percent(rank, "draw_rate").round());
        assert!(fact(&format!("Line {}", rank + 1)).contains(&draws), "{printed}");
    }
    let draws = percent(0, "draw_rate");
    assert!(draws > 10.0, "caro is often drawn");
    let (wins, draws) = ((percent(0, "win_rate") - draws / 2.0).round(), draws.round());
    let forecast = format!(" {wins}% wins, {draws}% draws, {}% losses", 100.0 - wins - draws);
    assert!(fact("Forecast").ends_with(&forecast), "{printed}");
}

#[test]
fn json_ranks_distinct_playable_lines_with_matching_scores_and_win_rates() {
    let analysis = json("analyse k10l11 --size 20x15 --rule caro --depth 5 --lines 4");
    assert_eq!((&analysis["rule"], &analysis["size"]), (&json!("caro"), &json!([20, 15])));
    assert_eq!((&analysis["to_move"], &analysis["depth"]), (&json!("black"), &json!(5)));
    assert!(analysis["nodes"].as_u64().unwrap() > 0 && analysis["time_ms"].is_f64());
    let lines = analysis["lines"].as_array().unwrap();
    assert_eq!(analysis["best"], lines[0]["move"]);
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    for line in lines {
        let (score, rate) = (line["score"].as_f64().unwrap(), line["win_rate"].as_f64().unwrap());
        assert!((200.0 * (rate / (1.0 - rate)).ln() - score).abs() < 0.5, "{line}");
        assert_eq!((&line["move"], &line["mate"]), (&line["pv"][0], &json!(null)));
        let continued = format!("show k10l11{} --size 20x15", strings(&line["pv"]).concat());
        assert_eq!(json(&continued)["result"], json!(null));
    }
    let mut moves = ranked_moves(&analysis);
    moves.sort();
    moves.dedup();
    assert_eq!(moves.len(), 4);
}

#[test]
fn only_and_exclude_choose_the_moves_to_rank() {
    let analysis =
        json("analyse h8i9 --only a1,g9,G9 --only o15,h9 --exclude h9 --lines 9 --depth 3");
    let mut moves = ranked_moves(&analysis);
    assert_eq!(moves[0], "g9");
    moves.sort();
    assert_eq!(moves, ["a1", "g9", "o15"]);
}

#[test]
fn a_node_limit_gives_the_same_answer_every_time() {
    let [first, second] = [(); 2].map(|()| json("analyse h8i9j8 --nodes 20000 --hash 1"));
    assert_eq!((&first["lines"], &first["nodes"]), (&second["lines"], &second["nodes"]));
    assert!((10_000..30_000).contains(&first["nodes"].as_u64().unwrap()), "{first}");
}

#[test]
fn every_rule_size_and_limit_gives_a_playable_move() {
    for (game, limit) in [
        ("--size 5", "--depth 3"),
        ("z26 --size 26 --rule standard", "--nodes 1"),
        ("a1b2 --size 5x26 --rule caro-overline", "--time 0"),
        ("h8 pass --rule renju", "--time 50ms --threads 2"),
    ] {
        let analysis = json(&format!("analyse {game} {limit}"));
        let best = analysis["best"].as_str().unwrap();
        let after = json(&format!("show {game} {best}"));
        assert_eq!(strings(&after["moves"]).last(), Some(&best));
    }
}

#[test]
fn a_finished_game_has_a_result_and_no_best_move() {
    for (game, result) in [("h8h9i8i9j8j9k8k9l8", "black"), (FULL_BOARD, "draw")] {
        let analysis = json(&format!("analyse {game} --infinite"));
        assert_eq!((&analysis["best"], &analysis["lines"]), (&json!(null), &json!([])));
        assert_eq!(analysis["result"], result);
        assert_eq!(text(&format!("analyse {game} --infinite")), text(&format!("show {game}")));
    }
}
