use std::collections::HashSet;

use super::table::{FIFTHS, FOURTHS, OpeningTable, Study};
use super::*;
use crate::engine::eval::Model;
use crate::engine::{Eval, Setup};
use crate::game::CanonicalOpening;
use crate::game::procedure::{Mirrors, Procedure};
use crate::game::{Rule, Size};

fn course(text: &str, rule: Rule) -> Course {
    Course::read(text, rule, Size::default()).unwrap()
}

fn decision(course: &Course, nodes: u64, seed: u64) -> Decision {
    let request = Request { nodes: Some(nodes), ..Request::default() };
    decide(&mut Engine::new(), course, &request, seed).unwrap()
}

fn chosen(text: &str, rule: Rule) -> String {
    Action::write_all(&decision(&course(text, rule), 30_000, 0).chosen.actions)
}

#[test]
fn every_procedure_is_played_legally_to_its_end_on_any_budget() {
    let engine = &mut Engine::new();
    for procedure in Procedure::ALL {
        for (size, nodes) in [("15", 1), ("15", 4_000), ("9", 1), ("11", 4_000)] {
            let mut course = Course::new(procedure, Rule::Renju, size.parse().unwrap()).unwrap();
            let request = Request { nodes: Some(nodes), ..Request::default() };
            while let Some(decision) = decide(engine, &course, &request, nodes) {
                let seat = course.seat_of(course.player().unwrap());
                for action in decision.chosen.actions {
                    assert_eq!(course.act_as(seat, action), Ok(()), "{course} on {size}");
                }
            }
            assert_eq!(course.player(), None, "{course}");
        }
    }
}

#[test]
fn the_better_colour_is_taken() {
    assert_eq!(chosen("swap2 h8 a15 i8", Rule::Standard), "swap");
    assert_eq!(chosen("swap2 a1 h8 o15", Rule::Standard), "stay");
    assert_eq!(chosen("swap2 a1 h8 o15 h9 a15", Rule::Standard), "swap");
    assert_eq!(chosen("swap1 h8", Rule::Freestyle), "swap");
    assert_eq!(chosen("rif h8 g8 g9", Rule::Renju), "swap");
    assert_eq!(chosen("yamaguchi h8 i9 f6 declare 12", Rule::Renju), "stay");
    assert_eq!(chosen("soosorv h8 h9 i9 stay a1 declare 2", Rule::Renju), "stay");
    assert_eq!(chosen("classic decline propose D4", Rule::Renju), "decline");
    assert_eq!(chosen("classic propose D4", Rule::Renju), "accept");
}

#[test]
fn the_worst_offer_is_kept() {
    assert_eq!(chosen("rif h8 h9 i9 stay g7 offer i8 a1", Rule::Renju), "keep a1");
}

#[test]
fn taraguchi_offers_when_many_fifth_moves_win() {
    let start = "taraguchi-2 h8 stay h9 stay i9 stay";
    assert!(chosen(&format!("{start} e5"), Rule::Renju).starts_with("offer"));
    let lost = "taraguchi-40 h8 stay i9 stay f6 stay i8";
    assert!(!chosen(lost, Rule::Renju).starts_with("offer"));
}

#[test]
fn offers_pass_the_strict_test_of_symmetry() {
    for four in ["h8 h9 i8 swap i9", "h8 h9 i9 stay i8", "h8 h9 h10 stay h7"] {
        let course = course(&format!("soosorv-16 {four} declare 16 stay"), Rule::Renju);
        let offers = decision(&course, 5_000, 0).chosen.actions;
        let mirrors = Mirrors::of_shape(course.position());
        assert_eq!(mirrors.distinct(offers, |it| it.point().unwrap()).len(), 16, "{four}");
    }
    let most = course("yamaguchi h8 h9 i9 declare 116 stay i8", Rule::Renju);
    assert_eq!(most.after(&decision(&most, 1, 0).chosen.actions).unwrap().steps(), [Step::Keep]);
}

#[test]
fn an_opening_leaves_no_good_swap_and_varies_with_the_seed() {
    let (start, mut seen) = (course("swap", Rule::Standard), HashSet::new());
    for seed in 0..3 {
        let actions = decision(&start, 150_000, seed).chosen.actions;
        let reply = decision(&start.after(&actions).unwrap(), 10_000, 0);
        assert!(reply.chosen.score.win_rate() < 0.75, "{actions:?}: {reply:?}");
        assert!(reply.next_move.is_some());
        seen.insert(Action::write_all(&actions));
    }
    assert_eq!(seen.len(), 3);
    assert_eq!(decision(&start, 10_000, 7), decision(&start, 10_000, 7));
}

#[test]
fn early_renju_choices_come_from_the_table() {
    for text in ["rif", "yamaguchi", "classic", "rif h8 g7 f9", "soosorv-8 h8 g7 f9 stay"] {
        let decision = decision(&course(text, Rule::Renju), 1_000_000, 0);
        assert_eq!((decision.nodes, decision.from_table), (0, true), "{text}");
    }
}

#[test]
fn the_table_yields_to_a_longer_search_and_to_another_evaluation() {
    let table = OpeningTable::embedded();
    let fourth = table.studies[0].0[0].0;
    let offers = format!("rif h8 h9 h10 stay {fourth}");
    for (text, stones) in [("rif", 0), ("rif h8 i9 f6", 3), (&offers, 4)] {
        let from_table = |nodes, eval| {
            // Stopped at once: the size of the budget decides, not its use.
            let request = Request::default().with_nodes(nodes);
            request.control.stop();
            let engine = &mut Setup { eval, hash_bytes: Some(1 << 20), model: None }.engine();
            decide(engine, &course(text, Rule::Renju), &request, 0).unwrap().from_table
        };
        let nodes = table.nodes_behind(stones);
        assert!(from_table(nodes, Eval::Network), "{text}");
        assert!(!from_table(nodes + 1, Eval::Network), "{text}");
        assert!(!from_table(nodes, Eval::Tables), "{text}");
    }
}

#[test]
fn the_table_was_made_with_the_embedded_network() {
    let advice = "the weights have changed: make the table again, as docs/openings.md says";
    assert_eq!(
        OpeningTable::embedded().evaluation,
        OpeningTable::fingerprint(&Engine::new()),
        "{advice}"
    );
    let by_tables = Setup { eval: Eval::Tables, ..Setup::default() }.engine();
    assert_ne!(OpeningTable::fingerprint(&by_tables), OpeningTable::fingerprint(&Engine::new()));
}

#[test]
fn another_calibration_needs_another_table() {
    let mut rules = Model::embedded().rules().to_vec();
    rules.iter_mut().for_each(|it| it.calibration = Default::default());
    let model = Some(Model::new(Model::embedded().trunk().cloned(), rules).into());
    let uncalibrated = Setup { model, ..Setup::default() }.engine();
    assert_ne!(OpeningTable::fingerprint(&uncalibrated), OpeningTable::fingerprint(&Engine::new()));
}

#[test]
fn the_table_is_whole_and_agrees_with_theory() {
    let table = OpeningTable::embedded();
    assert_eq!(OpeningTable::read(&table.to_string()).as_ref(), Some(table));
    for study in &table.studies {
        assert_eq!(study.0.len(), FOURTHS);
        assert!(study.0.iter().all(|(_, fifths)| fifths.len() == FIFTHS));
    }
    let mut ranked: Vec<_> = CanonicalOpening::all().iter().zip(&table.studies).collect();
    ranked.sort_by_key(|(_, study)| Reverse(study.value(1)));
    let codes: Vec<_> = ranked.iter().map(|(opening, _)| opening.code).collect();
    assert!(["D4", "I7"].iter().all(|code| codes[..6].contains(code)), "{codes:?}");
    assert!(["D13", "I13"].iter().all(|code| codes[24..].contains(code)), "{codes:?}");
}

#[test]
fn a_study_does_not_depend_on_what_the_engine_did_before() {
    let (engine, openings) = (&mut Engine::new(), CanonicalOpening::all());
    let first = Study::new(engine, &openings[0], 2_000);
    assert!(first.0.iter().all(|(_, fifths)| fifths.is_sorted_by_key(|it| Reverse(it.1))));
    Study::new(engine, &openings[1], 2_000);
    assert_eq!(Study::new(engine, &openings[0], 2_000), first);
}
