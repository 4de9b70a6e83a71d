//! Scores, Elo and the sequential test on worked examples. The expected figures come from other
//! methods: statsmodels' cluster-robust variance and Wilson interval, and SciPy's general
//! constrained optimiser for the two likelihoods.

use serde_json::{Value, json};

use crate::lab::{Lab, json, stdout};

/// A folder whose pairs ended like this for the first engine: `W`, `D` or `L` on the board, `w` or
/// `l` by a forfeit.
fn saved(pairs: &[(&str, usize)]) -> Lab {
    let lab = Lab::new();
    let settings =
        json!({"rule": "renju", "size": "15", "engines": [{"name": "a"}, {"name": "b"}]});
    let terms = json!({"format": "nacre-match", "version": 1, "settings": settings});
    lab.write("m/match.json", &terms.to_string());
    let mut rows = Vec::new();
    let pairs = pairs.iter().flat_map(|&(pair, count)| std::iter::repeat_n(pair, count));
    for (pair, results) in pairs.enumerate() {
        for (own, result) in results.chars().enumerate() {
            let (winner, reason) = match result {
                'D' => ("draw", "move-limit"),
                'W' => (["black", "white"][own], "five"),
                'w' => (["black", "white"][own], "time"),
                'L' => (["white", "black"][own], "five"),
                _ => (["white", "black"][own], "crash"),
            };
            let (black, white) = [("a", "b"), ("b", "a")][own];
            let row = json!({
                "game": 2 * pair + own + 1, "opening": 1, "black": black, "white": white,
                "result": winner, "reason": reason, "detail": "", "moves": "",
                "black_ms": 0, "white_ms": 0,
            });
            rows.push(format!("{row}\n"));
        }
    }
    // Games end in any order, so partners need not be neighbours.
    rows.sort();
    lab.write("m/results.jsonl", &rows.concat());
    lab
}

#[track_caller]
fn expect_near(actual: &[&Value], expected: &[f64]) {
    let near =
        |(actual, expected): (&&Value, &f64)| (actual.as_f64().unwrap() - expected).abs() < 1e-4;
    assert!(actual.iter().zip(expected).all(near), "{actual:?} is not {expected:?}");
}

fn figures(pair: &Value) -> [&Value; 5] {
    let interval = &pair["score_interval"];
    [&pair["score"], &interval[0], &interval[1], &pair["elo"], &pair["elo_margin"]]
}

#[test]
fn elo_and_the_likelihood_ratio_match_worked_examples() {
    for (counts, bounds, estimate, llr, verdict) in [
        (
            [5, 12, 40, 25, 18],
            "0,10",
            [0.5975, 0.54442, 0.64839, 68.62881, 37.68162],
            1.60970,
            "undecided",
        ),
        (
            [120, 300, 900, 380, 160],
            "0,10",
            [0.52151, 0.51036, 0.53263, 14.95269, 7.75027],
            6.34004,
            "H1",
        ),
        (
            [150, 320, 900, 300, 130],
            "-5,5",
            [0.49167, 0.48033, 0.50302, -5.79113, 7.88730],
            -3.56998,
            "H0",
        ),
        (
            [10, 0, 70, 0, 20],
            "0,20",
            [0.55, 0.49696, 0.60193, 34.86007, 36.97148],
            1.38766,
            "undecided",
        ),
    ] {
        let pairs: Vec<_> = ["LL", "LD", "WL", "DW", "WW"].into_iter().zip(counts).collect();
        let report = json(&mut saved(&pairs).nacre(&format!("standings m --json --sprt {bounds}")));
        assert_eq!(report["pairs"][0]["pentanomial"], json!(counts));
        expect_near(&figures(&report["pairs"][0]), &estimate);
        expect_near(&[&report["sprt"]["llr"]], &[llr]);
        assert_eq!(report["sprt"]["verdict"], verdict);
    }
}

#[test]
fn the_opponents_forfeits_are_left_out_and_ones_own_are_losses() {
    let pairs =
        [("WW", 6), ("WL", 8), ("LL", 3), ("Ww", 2), ("wL", 3), ("ww", 1), ("lW", 1), ("D", 1)];
    let lab = saved(&pairs);
    let report = json(&mut lab.nacre("standings m --json"));
    let pair = &report["pairs"][0];
    expect_near(&figures(pair), &[0.62245, 0.48870, 0.73984, 86.85124, 94.70427]);
    let earned = figures(&pair["without_opponent_forfeits"]);
    expect_near(&earned, &[0.55952, 0.41405, 0.69544, 41.55845, 101.88017]);

    let expected = "\
renju 15x15: 49 games

Engine   Games   Points  Forfeits
a           49     30.5  1 crash
b           49     18.5  7 time

a against b: +30 =1 -18
  score 62.2% (95% interval 48.9% to 74.0%), Elo +86.9 ± 94.7
  without b's forfeits: +23 =1 -18
  score 56.0% (95% interval 41.4% to 69.5%), Elo +41.6 ± 101.9
";
    assert_eq!(stdout(lab.nacre("standings m").output().unwrap()), expected);
}

#[test]
fn pairs_that_all_end_alike_prove_little() {
    let report =
        |pair, count| json(&mut saved(&[(pair, count)]).nacre("standings m --json --sprt 0,10"));
    let swept = report("WW", 10);
    expect_near(&figures(&swept["pairs"][0])[..3], &[1.0, 0.72247, 1.0]);
    assert_eq!(figures(&swept["pairs"][0])[3..], [&Value::Null; 2]);
    assert_eq!(swept["sprt"]["verdict"], "undecided");

    let level = report("WL", 10);
    expect_near(&figures(&level["pairs"][0])[..4], &[0.5, 0.23659, 0.76341, 0.0]);
    assert_eq!(level["sprt"]["verdict"], "undecided");

    let empty = report("WW", 0);
    assert_eq!(figures(&empty["pairs"][0]), [&Value::Null; 5]);
    assert_eq!(empty["sprt"]["llr"], 0.0);
}
