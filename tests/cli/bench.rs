use crate::run::{json, text};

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

/// A change in play changes this number, and its commit gives the new one with a match result.
#[test]
fn the_signature_is_that_of_this_search() {
    assert_eq!(totals(&text("bench")).0, 6_216_716);
}
