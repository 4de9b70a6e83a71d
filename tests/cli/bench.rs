use crate::run::{json, nacre, printed, refusal, text};

/// The figures of the last line, `N nodes N nps`.
fn totals(printed: &str) -> (u64, u64) {
    let words: Vec<_> = printed.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", nps, "nps"] = words[..] else { panic!("no totals in {printed}") };
    (nodes.parse().unwrap(), nps.parse().unwrap())
}

#[test]
fn the_signature_is_the_same_in_text_and_in_json() {
    let report = json("bench --depth 4");
    assert!(report["nps"].as_u64().unwrap() > 0 && report["moves_per_s"].as_u64().unwrap() > 0);
    assert!(report["simd"].is_string());
    let (nodes, _) = totals(&text("bench --depth 4"));
    assert_eq!(report["nodes"], nodes);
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

/// A change in play changes this number, and its commit gives the new one with a match result.
#[test]
fn the_signature_is_that_of_this_search() {
    assert_eq!(totals(&text("bench")).0, 3_252_569);
    assert_eq!(totals(&text("bench --eval tables")).0, 3_032_331);
}
