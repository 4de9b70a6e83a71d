//! Feature factorization. Most patterns are too rare to fit alone, so each weight is its starting
//! value plus parts that similar patterns share: one for each line, each pair of lines and its
//! threat, and a remainder of its own.

use std::collections::HashMap;

use crate::engine::board::{Pattern, Threat};
use crate::engine::eval::terms::{THREAT_KINDS, Term};
use crate::game::{Color, Rule};

/// What similar features have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Line(u8),
    Pair(u8, u8),
    Threat(u8),
    Remainder(usize),
}

/// Which of a pattern's weights a part belongs to. Those that are much alike share parts too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    Worth { on_move: Option<bool> },
    Initiative,
    Move { by_owner: bool, mode: Option<u8> },
    Nearness,
}

pub struct Factorizer {
    /// Pairs of a weight's index and one of its parts.
    links: Vec<(u32, u32)>,
    /// How large each part is expected to be, in log-odds. The fit holds it to that.
    pub spreads: Vec<f32>,
}

impl Factorizer {
    /// The parts of the terms that pass the test.
    pub fn new(rule: Rule, wanted: impl Fn(Term) -> bool) -> Self {
        let patterns = Pattern::combinations();
        let mut numbers = HashMap::new();
        let mut parts = Self { links: Vec::new(), spreads: Vec::new() };
        for (index, (color, term)) in
            Term::all(rule).enumerate().filter(|(_, (_, term))| wanted(*term))
        {
            let of_pattern = |combination| {
                pattern_features(patterns[combination], combination, rule.has_fouls(color))
            };
            let (families, features) = match term {
                Term::Worth { combination: 0, .. } => continue,
                Term::Worth { combination, on_move } => (
                    [None, Some(on_move)].map(|on_move| Family::Worth { on_move }).to_vec(),
                    of_pattern(combination),
                ),
                Term::Move { combination, by_owner, mode } => (
                    [None, Some(mode as u8)].map(|mode| Family::Move { by_owner, mode }).to_vec(),
                    of_pattern(combination),
                ),
                Term::Initiative(held) => (vec![Family::Initiative], initiative_features(held)),
                Term::Nearness { .. } => (vec![Family::Nearness], vec![Feature::Remainder(index)]),
            };
            for (family, &feature) in
                families.into_iter().flat_map(|family| features.iter().map(move |it| (family, it)))
            {
                let number =
                    *numbers.entry((color == Color::Black, family, feature)).or_insert_with(|| {
                        parts.spreads.push(spread(family, feature));
                        parts.spreads.len() as u32 - 1
                    });
                parts.links.push((index as u32, number));
            }
        }
        parts
    }

    /// Adds to each weight the sum of its parts.
    pub fn fold(&self, parts: &[f32], weights: &mut [f32]) {
        self.links
            .iter()
            .for_each(|&(weight, part)| weights[weight as usize] += parts[part as usize]);
    }

    /// For each part, the sum over the weights that it is in.
    pub fn gather(&self, by_weight: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; self.spreads.len()];
        self.links
            .iter()
            .for_each(|&(weight, part)| sums[part as usize] += by_weight[weight as usize]);
        sums
    }
}

fn pattern_features(pattern: Pattern, combination: usize, has_fouls: bool) -> Vec<Feature> {
    let lines = pattern.shapes().map(|shape| shape as u8);
    let threat = Feature::Threat(Threat::of(pattern, has_fouls) as u8);
    [lines_and_pairs(&lines), vec![threat, Feature::Remainder(combination)]].concat()
}

/// Each kind of threat that is held counts as a line does in a pattern.
fn initiative_features(held: usize) -> Vec<Feature> {
    let kinds: Vec<_> = (0..2 * THREAT_KINDS as u8).filter(|kind| held >> kind & 1 != 0).collect();
    [lines_and_pairs(&kinds), vec![Feature::Threat(0), Feature::Remainder(held)]].concat()
}

fn lines_and_pairs(lines: &[u8]) -> Vec<Feature> {
    let pairs =
        (0..lines.len()).flat_map(|a| (0..a).map(move |b| Feature::Pair(lines[b], lines[a])));
    lines.iter().map(|&line| Feature::Line(line)).chain(pairs).collect()
}

fn spread(family: Family, feature: Feature) -> f32 {
    let of_family = match family {
        Family::Worth { .. } => 0.1,
        Family::Initiative => 0.25,
        Family::Move { .. } => 1.0,
        Family::Nearness => 3.0,
    };
    of_family
        * match feature {
            Feature::Line(_) | Feature::Threat(_) => 1.0,
            Feature::Pair(..) => 0.25,
            Feature::Remainder(_) => 0.15,
        }
}
