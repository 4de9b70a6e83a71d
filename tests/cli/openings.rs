use std::collections::BTreeSet;

use nacre::Point;

use crate::common::shared_data;
use crate::run::{json, nacre, printed, refusal, strings, text};

const GENERATE: &str = "openings generate --nodes 2000 --hash 1";

fn generated(flags: &str) -> Vec<Vec<Point>> {
    let report = json(&format!("{GENERATE} {flags}"));
    let points = |moves| strings(moves).into_iter().map(|point| point.parse().unwrap()).collect();
    report["openings"].as_array().unwrap().iter().map(points).collect()
}

fn joined(opening: &[Point]) -> String {
    opening.iter().map(Point::to_string).collect()
}

fn advice(flags: &str) -> serde_json::Value {
    json(&format!("openings advise --nodes 20000 --opening-rule {flags}"))
}

#[test]
fn the_list_draws_each_opening_with_its_value() {
    let list = text("openings list");
    assert_eq!(list.matches("%)").count(), 26);
    assert!(list.lines().all(|line| line.len() <= 80));
    let hogetsu = text("openings list i7");
    let card = "I7 Hogetsu\n. . . . .\n. . . O .\n. . X . .\n. . . X .\n. . . . .\nh8 i9 i7\n+";
    assert!(hogetsu.starts_with(card), "{hogetsu}");
    let report = &json("openings list Hogetsu")["openings"][0];
    assert_eq!(report["score"], report["fourths"][0]["fifths"][0]["score"]);
}

#[test]
fn the_analysis_is_the_same_on_any_number_of_threads() {
    let alone = text("openings analyse --nodes 1000");
    assert_eq!(alone.lines().filter(|line| line.starts_with("  ")).count(), 26 * 8);
    assert_eq!(alone, text("openings analyse --nodes 1000 --threads 3"));
}

#[test]
fn advice_is_about_the_first_decision_that_is_open() {
    let opening = advice("yamaguchi");
    assert_eq!(
        [&opening["step"], &opening["rule"], &opening["place"][0]],
        ["place", "renju", "h8"]
    );
    assert!(opening["declare"].as_u64().unwrap() >= 1);
    let swap = advice("swap2 h8a1i8 --rule standard");
    assert_eq!([&swap["step"], &swap["branch"], &swap["take"]], ["swap", "swap", "black"]);
    assert!(swap["options"][0]["win_rate"].as_f64().unwrap() > 0.7);
    assert_eq!(advice("soosorv h8h9i9a1")["step"], "declare");
    assert_eq!(advice("soosorv h8h9i9a1 --offers 2")["take"], "black");
    assert_eq!(advice("taraguchi-2 h8h9i9e5 --step swap")["branch"], "offer");
    assert_eq!(advice("rif h8h9i9g7 --offered i8,a1")["keep"], "a1");
    assert!(
        text("openings advise h8 --opening-rule swap1 --nodes 9000").contains("Advice: take black")
    );
}

#[test]
fn a_step_picks_a_later_decision_or_one_branch() {
    assert_eq!(strings(&advice("taraguchi-10 h8h9i9g7 --step offer")["offers"]).len(), 10);
    assert_eq!(strings(&advice("swap2 h8a1i8 --step place")["place"]).len(), 2);
    assert_eq!(strings(&advice("sakata h8h9i9")["place"]).len(), 2);
    assert!(advice("soosorv-8 h8h9i9 --step place")["declare"].as_u64().unwrap() <= 8);
    assert_eq!(advice("classic --step propose")["step"], "propose");
}

#[test]
fn advice_takes_up_a_saved_game_where_it_stands() {
    let advise = |course: &str, flags: &str| {
        let mut run = nacre(&format!("openings advise - --nodes 20000 --json {flags}"));
        run.write_stdin(format!("(;RU[renju]OR[soosorv-8 {course}];B[hh];W[hg];B[ig];W[gi])"));
        run
    };
    for (course, flags, step) in [
        ("", "", "declare"),
        ("h8 h9 i9 swap g7 declare 2", "", "swap"),
        ("h8 h9 i9 swap g7 declare 2", "--step offer", "offer"),
        ("h8 h9 i9 swap g7 declare 2", "--move 3", "swap"),
        ("h8 h9 i9 swap g7 declare 2 stay", "--opening-rule soosyrv-8", "offer"),
        ("h8 h9 i9 swap g7 declare 2 stay offer g9 j10", "", "keep"),
    ] {
        let report = printed(&mut advise(course, flags));
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        assert_eq!(report["step"], step, "{course} {flags}");
        assert_eq!(report["offers"].as_array().map(Vec::len), (step == "offer").then_some(2));
    }
    for (course, flags, cause) in [
        ("", "--opening-rule rif", "it was begun under soosorv-8, not rif"),
        ("h8 i9", "", "the moves are not those of the opening, soosorv-8 h8 i9"),
    ] {
        assert_eq!(refusal(&mut advise(course, flags)), format!("standard input: {cause}"));
    }
    assert_eq!(refusal(&mut nacre("openings advise h8")), "name the procedure with --opening-rule");
}

#[test]
fn advice_on_what_cannot_happen_is_refused() {
    for (flags, cause) in [
        ("rif h8h10", "move 2, h10: the stone must go in the central 3x3"),
        ("rif h8h9h10h7 --offered g8,i8", "offer i8: it is symmetric to the offer g8"),
        ("rif h8h9h10h7 --offers 3", "the offers must number 2, not 3"),
        ("rif h8h9h10h7 --step keep", "--step keep and --offered go together"),
        ("rif h8h9h10h7 --step swap", "rif has no such decision after move 4"),
        ("soosorv h8h9h10h7 --step offer", "give the declared number of offers with --offers"),
        ("soosorv h8h9h10h7 --offers 5", "declare 5: the number of offers must be from 1 to 4"),
        ("soosorv h8h9i9 --offers 2", "--offers: the number of offers is still to be declared"),
        ("yamaguchi --offers 2", "--offers: the number of offers is still to be declared"),
        ("swap2 h8h9i9 --offers 2", "--offers: swap2 has no offers"),
        ("taraguchi h8h9i9g7f6 --offers 2", "the offers must number 5, not 2"),
        ("swap1 h8h9", "swap1 has no such decision after move 2"),
        ("swap h8 pass", "an opening has no passes and no set-up stones"),
    ] {
        assert_eq!(refusal(&mut nacre(&format!("openings advise --opening-rule {flags}"))), cause);
    }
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
    for game in ["--rule renju", "--size 20", "--rule caro --size 12x9", "--eval tables"] {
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
