use std::collections::BTreeSet;

use nacre::Point;

use crate::common::shared_data;
use crate::run::{json, nacre, strings, text};

const GENERATE: &str = "openings generate --nodes 2000 --hash 1";

fn generated(flags: &str) -> Vec<Vec<Point>> {
    let report = json(&format!("{GENERATE} {flags}"));
    let points = |moves| strings(moves).into_iter().map(|point| point.parse().unwrap()).collect();
    report["openings"].as_array().unwrap().iter().map(points).collect()
}

fn joined(opening: &[Point]) -> String {
    opening.iter().map(Point::to_string).collect()
}

#[test]
fn the_list_has_a_line_for_each_of_26_openings() {
    let list = text("openings list");
    assert_eq!(list.lines().count(), 26);
    assert_eq!(list.lines().nth(19), Some("I7   Hogetsu    h8 i9 i7"));
}

#[test]
fn the_list_agrees_with_the_public_one() {
    let Some(path) = shared_data("openings/renju26.tsv") else { return };
    let list = json("openings list");
    let rows = list["openings"].as_array().unwrap().iter().map(|opening| {
        let [code, name] = ["code", "name"].map(|key| opening[key].as_str().unwrap());
        format!("{code}\t{name}\t{}", strings(&opening["moves"]).join(" "))
    });
    let table = std::fs::read_to_string(path).unwrap();
    assert_eq!(rows.collect::<Vec<_>>(), table.lines().skip(1).collect::<Vec<_>>());
}

#[test]
fn the_seed_decides_the_openings_and_the_threads_do_not() {
    let alone = generated("--count 8 --seed 7 --threads 1");
    assert_eq!(alone, generated("--count 12 --seed 7 --threads 3")[..8]);
    assert_ne!(alone, generated("--count 8 --seed 8 --threads 1"));
}

#[test]
fn generated_openings_are_legal_and_level() {
    for game in ["--rule renju", "--size 20", "--rule caro --size 12x9"] {
        for opening in generated(&format!("{game} --count 4 --stones 5-9")) {
            let moves = joined(&opening);
            let analysis = json(&format!("analyse {moves} {game} --nodes 2000 --hash 1"));
            let win_rate = analysis["lines"][0]["win_rate"].as_f64().unwrap();
            assert!((0.45..=0.55).contains(&win_rate), "{moves} {game}: {win_rate}");
        }
    }
}

#[test]
fn generated_openings_vary_in_length_and_place() {
    let openings = generated("--count 40 --stones 3-5");
    assert_eq!(openings.iter().map(Vec::len).collect::<BTreeSet<_>>(), [3, 4, 5].into());
    let from_centre = |point: &Point| (point.column() - 7).abs().max((point.row() - 7).abs());
    let reach = |opening: &Vec<Point>| opening.iter().map(from_centre).max().unwrap();
    assert!(openings.iter().any(|opening| reach(opening) == 7));
    assert!(openings.iter().any(|opening| reach(opening) <= 3));
}

#[test]
fn both_formats_give_the_same_openings() {
    let opening = generated("--count 1").remove(0);
    assert_eq!(text(&format!("{GENERATE} --count 1")), joined(&opening) + "\n");
    let offset = |point: &Point| format!("{},{}", point.column() - 7, 7 - point.row());
    let offsets: Vec<_> = opening.iter().map(offset).collect();
    assert_eq!(text(&format!("{GENERATE} --count 1 --format offset")), offsets.join(", ") + "\n");
}

#[test]
fn a_board_that_runs_out_of_openings_says_so() {
    // Under symmetry, 5x5 has six points.
    let run = nacre(&format!("{GENERATE} --size 5 --stones 1 --count 7")).assert().code(1);
    let found = String::from_utf8_lossy(&run.get_output().stdout).lines().count();
    assert!((1..=6).contains(&found));
    run.stderr(format!("error: only {found} of 7 level openings were found; try other --stones\n"));
}
