use nacre::engine::eval::Eval;
use nacre::engine::{Setup, bench};

use crate::run::{json, nacre, printed, refusal, text};

/// The figures of the last line, `N nodes N nps`.
fn totals(printed: &str) -> (u64, u64) {
    let words: Vec<_> = printed.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", nps, "nps"] = words[..] else { panic!("no totals in {printed}") };
    (nodes.parse().unwrap(), nps.parse().unwrap())
}

#[test]
fn the_signature_is_the_same_in_text_in_json_and_in_the_library() {
    let report = json("bench --depth 4");
    assert!(report["nps"].as_u64().unwrap() > 0 && report["moves_per_s"].as_u64().unwrap() > 0);
    assert!(report["simd"].is_string());
    let (nodes, _) = totals(&text("bench --depth 4"));
    assert_eq!(report["nodes"], nodes);
    let in_library = |eval| {
        let setup = Setup { eval, model: None, hash_bytes: Some(bench::HASH_BYTES) };
        bench::run(&mut setup.engine(), Some(4), |_, _| {}).nodes
    };
    assert_eq!(in_library(Eval::Network), nodes);
    assert_eq!(in_library(Eval::Tables), totals(&text("bench --depth 4 --eval tables")).0);
    assert!(totals(&text("bench --depth 2")).0 < nodes);
}

#[test]
fn every_instruction_set_gives_the_same_search() {
    const BASELINE: &str = if cfg!(target_arch = "aarch64") { "neon" } else { "sse2" };
    let reports = ["scalar", BASELINE, "avx2", "AVX512"].map(|cap| {
        let report = printed(nacre("bench --depth 7 --json").env("NACRE_SIMD", cap));
        serde_json::from_str::<serde_json::Value>(&report).unwrap()
    });
    assert!(reports.iter().all(|report| report["nodes"] == reports[0]["nodes"]));
    assert_eq!(reports[0]["simd"], "scalar");
    assert_eq!(reports[1]["simd"], BASELINE);
    assert_ne!(reports[2]["simd"], "avx512");
    assert_eq!(
        refusal(nacre("bench").env("NACRE_SIMD", "avx")),
        format!("NACRE_SIMD is \"avx\", which is not scalar, {BASELINE}, avx2 or avx512")
    );
}

/// In the first, White's one block is k8. In the second, g8 and k8 both win.
const SUITE: &str = "id,moves,best\nblock,h8 g8 i8 a1 j8 c1 l8,k8\nother win,h8 a1 i8 c1 j8 e1,o15\nmissed,h8 i9,a1\n";

#[test]
fn a_suite_counts_the_answers_and_the_wins_that_are_found() {
    let run =
        |flags| printed(nacre(&format!("bench --suite - --nodes 3000 {flags}")).write_stdin(SUITE));
    let report: serde_json::Value = serde_json::from_str(&run("--json")).unwrap();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| &row["found"]).collect::<Vec<_>>(), [true, true, false]);
    let nodes = [0, 1, 2].map(|row| rows[row]["nodes"].as_f64().unwrap().max(1.0));
    assert!(nodes[0] < 100.0 && nodes[2] >= 3000.0, "{nodes:?}");
    let mean = nodes.iter().product::<f64>().cbrt().round();
    assert_eq!(report["mean_nodes"].as_f64(), Some(mean));
    assert!(run("").contains(&format!("Found 2 of 3, in a mean of {mean} nodes")));
}

#[test]
fn a_suite_with_a_bad_row_is_refused_by_its_line() {
    for (suite, cause) in [
        ("moves,best\nh8,i9\nh8 i9,h8", "line 3: the answer h8 cannot be played"),
        ("moves,best\nh8,", "line 2: it has no answer in a column named best"),
    ] {
        let refused = refusal(nacre("bench --suite -").write_stdin(suite));
        assert_eq!(refused, format!("standard input: {cause}"));
    }
}

#[test]
fn a_suite_made_from_games_is_missed_by_a_short_search_and_found_by_a_long_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| printed(nacre(command).current_dir(&folder));
    run("train selfplay --size 11 --nodes 100 --games 240 --out games");
    let suite = run("train suite games --positions 3 --nodes 25600");
    std::fs::write(folder.path().join("suite.tsv"), suite).unwrap();
    assert!(run("bench --suite suite.tsv --nodes 100").contains("Found 0 of 3"));
    assert!(run("bench --suite suite.tsv --nodes 50000").contains("Found 3 of 3"));
}

#[test]
fn the_committed_suite_is_too_hard_for_a_short_search() {
    let suite = include_str!("../../benches/suite.tsv");
    let report = printed(nacre("bench --suite - --nodes 5000 --json").write_stdin(suite));
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let [positions, found] = ["positions", "found"].map(|key| report[key].as_u64().unwrap());
    assert_eq!(positions, suite.lines().count() as u64 - 1);
    assert!(2 * found < positions, "{found} of {positions}");
}
