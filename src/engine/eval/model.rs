//! All that Nacre has learned: pattern tables for some rules, and perhaps a network on top of them.

use std::sync::Arc;

use once_cell::sync::{Lazy, OnceCell};

use super::network::Network;
use super::network::head::{Head, HeadRows};
use super::network::trunk::Trunk;
use super::{Calibration, PatternEval, Weights};
use crate::game::{Color, Rule};

/// A kind of evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Eval {
    /// A weight for each pattern
    Tables,
    /// A learned network on top of the tables
    #[default]
    Network,
}

/// Why weights cannot play as they were asked to.
#[derive(Debug, thiserror::Error)]
pub enum WeightsMismatch {
    #[error("the weights are for {has}, not {wanted}")]
    OtherRules { has: String, wanted: Rule },
    #[error("it has pattern tables, but no network")]
    NoNetwork,
}

/// The numbers for one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleWeights {
    pub tables: Weights,
    /// None without a network; else one, or in renju Black's and White's.
    pub heads: Vec<HeadRows>,
    /// For the network.
    pub calibration: Calibration,
}

/// The content of a weights file. What play needs is laid out when it is first asked for.
pub struct Model {
    /// None without a network.
    trunk: Option<Arc<Trunk>>,
    rules: Vec<RuleWeights>,
    pattern_evals: [OnceCell<Arc<PatternEval>>; Rule::ALL.len()],
    networks: [OnceCell<Network>; Rule::ALL.len()],
    pub(super) file_checksum: OnceCell<u64>,
}

impl Model {
    pub fn new(trunk: Option<Arc<Trunk>>, rules: Vec<RuleWeights>) -> Self {
        let (pattern_evals, networks, file_checksum) = Default::default();
        Self { trunk, rules, pattern_evals, networks, file_checksum }
    }

    pub fn of_tables(tables: impl IntoIterator<Item = Weights>) -> Self {
        let calibration = Calibration::default();
        let rules =
            tables.into_iter().map(|tables| RuleWeights { tables, heads: Vec::new(), calibration });
        Self::new(None, rules.collect())
    }

    /// What Nacre plays with unless it is given other weights. It has every rule.
    pub fn embedded() -> &'static Arc<Self> {
        static MODEL: Lazy<Arc<Model>> = Lazy::new(|| {
            Arc::new(Model::from_trusted_bytes(EMBEDDED).expect("a test reads the embedded file"))
        });
        &MODEL
    }

    pub fn trunk(&self) -> Option<&Arc<Trunk>> {
        self.trunk.as_ref()
    }

    pub fn rules(&self) -> &[RuleWeights] {
        &self.rules
    }

    pub fn get(&self, rule: Rule) -> Option<&RuleWeights> {
        self.rules.iter().find(|weights| weights.tables.rule() == rule)
    }

    pub fn has_network(&self) -> bool {
        self.trunk.is_some()
    }

    /// Checks for the rule and the evaluation, where each is given.
    pub fn check(&self, rule: Option<Rule>, eval: Option<Eval>) -> Result<(), WeightsMismatch> {
        if let Some(wanted) = rule.filter(|&rule| self.get(rule).is_none()) {
            let names: Vec<_> = self.rules.iter().map(|it| it.tables.rule().name()).collect();
            Err(WeightsMismatch::OtherRules { has: names.join(" and "), wanted })
        } else if eval == Some(Eval::Network) && !self.has_network() {
            Err(WeightsMismatch::NoNetwork)
        } else {
            Ok(())
        }
    }

    pub fn pattern_eval(&self, rule: Rule) -> Option<&Arc<PatternEval>> {
        let tables = &self.get(rule)?.tables;
        Some(self.pattern_evals[rule as usize].get_or_init(|| PatternEval::new(tables)))
    }

    pub fn network(&self, rule: Rule) -> Option<&Network> {
        let (trunk, RuleWeights { heads, calibration, .. }) = (self.trunk()?, self.get(rule)?);
        Some(self.networks[rule as usize].get_or_init(|| Network {
            trunk: trunk.clone(),
            heads: rule.for_each_side(|color| Arc::new(Head::new(&heads[side(rule, color)]))),
            calibration: *calibration,
        }))
    }
}

pub(super) const EMBEDDED: &[u8] = include_bytes!("../../../weights/nacre.bin");

/// Which of a rule's sets of weights a colour uses. Only renju has two.
pub fn side(rule: Rule, color: Color) -> usize {
    if rule.has_fouls(Color::Black) { color as usize } else { 0 }
}

pub fn sides(rule: Rule) -> usize {
    side(rule, Color::White) + 1
}

impl PatternEval {
    pub fn embedded(rule: Rule) -> Arc<Self> {
        Model::embedded().pattern_eval(rule).expect("every rule is embedded").clone()
    }
}
