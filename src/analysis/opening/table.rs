//! Nacre's analysis of the 26 openings under renju on 15x15, and the file that holds it.

use std::fmt;

use once_cell::sync::Lazy;

use crate::engine::board::scramble;
use crate::engine::{Engine, Score};
use crate::game::{CanonicalOpening, Symmetry};
use crate::game::{Move, Point, Position, Rule, Size};

/// The main fourth moves of an opening.
pub const FOURTHS: usize = 8;
/// The fifth moves that are ranked after each fourth.
pub const FIFTHS: usize = 12;
/// The search for the main fourth moves gets the nodes of this many rankings.
pub(super) const SCREENING: u64 = 4;
/// The fourth move that decides an opening's value gets a search for the best fifth alone, with the
/// nodes of this many rankings.
pub(super) const DEEP: u64 = 8;
/// About what an opening takes in all, in rankings. Two deep searches are usual.
pub(super) const STUDY: u64 = SCREENING + 2 * FOURTHS as u64 + 2 * DEEP;
const EVALUATION: &str = "evaluation ";
const HEADER: &str = "nacre-openings 1 nodes ";

static EMBEDDED: Lazy<OpeningTable> = Lazy::new(|| {
    let text = include_str!("../../../openings/renju26-analysis.txt");
    OpeningTable::read(text).expect("the embedded analysis is well formed")
});

/// Moves with their scores for the side that makes them, best first.
pub type Ranking = Vec<(Point, Score)>;

/// The values of the 26 openings, with their main fourth and fifth moves.
#[derive(Debug, PartialEq, Eq)]
pub struct OpeningTable {
    /// The unit of its searches: the fifth moves after one fourth get twice this in all.
    pub nodes: u64,
    /// The [`Self::fingerprint`] of the engine that made it.
    pub evaluation: u64,
    /// In the order of [`CanonicalOpening::all`].
    pub studies: Vec<Study>,
}

/// An opening's main fourth moves, White's best first, each with its fifth moves. Scores are
/// Black's.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Study(pub Vec<(Point, Ranking)>);

impl Study {
    /// The position after an opening's three moves.
    pub fn position(opening: &CanonicalOpening) -> Position {
        let mut position = Position::new(Rule::Renju, Size::default());
        opening.moves.iter().for_each(|&point| position.play(point).expect("it is an opening"));
        position
    }

    /// Black's score if that many fifth moves must be offered, from 1 to [`FIFTHS`].
    pub fn value(&self, offers: usize) -> Score {
        self.0.iter().map(|(_, fifths)| fifths[offers - 1].1).min().unwrap_or_default()
    }
}

impl OpeningTable {
    /// A hash of what an engine makes of the 26 openings before any search. It tells a table that
    /// was made with other weights.
    pub fn fingerprint(engine: &Engine) -> u64 {
        let value = |opening| engine.static_value(&Study::position(opening)) as u64;
        CanonicalOpening::all().iter().fold(0, |hash, opening| scramble(hash ^ value(opening)))
    }

    /// The table that is built into the program.
    pub fn embedded() -> &'static Self {
        &EMBEDDED
    }

    /// The embedded table, if it was made for this game and with this engine's evaluation.
    pub(super) fn embedded_for(position: &Position, engine: &Engine) -> Option<&'static Self> {
        let fits = position.rule() == Rule::Renju && position.size() == Size::default();
        (fits && engine.has_default_evaluation(Rule::Renju)).then(Self::embedded)
    }

    /// The nodes that went into what the table says of a position with that many stones. A decision
    /// that may search more does so instead.
    pub fn nodes_behind(&self, stones: usize) -> u64 {
        let study = STUDY * self.nodes;
        match stones {
            ..3 => study * self.studies.len() as u64,
            3 => study,
            _ => self.nodes,
        }
    }

    pub(super) fn fourths(&self, position: &Position) -> Option<Vec<Point>> {
        let (study, symmetry) = self.matches(position).next()?;
        Some(study.0.iter().map(|&(fourth, _)| symmetry.apply(fourth)).collect())
    }

    pub(super) fn fifths(&self, position: &Position) -> Option<Ranking> {
        let played = position.moves().get(3)?.point()?;
        self.matches(position).find_map(|(study, symmetry)| {
            let (_, fifths) = study.0.iter().find(|it| symmetry.apply(it.0) == played)?;
            Some(fifths.iter().map(|&(point, score)| (symmetry.apply(point), score)).collect())
        })
    }

    /// The study of a game's opening, with each symmetry that takes it onto the game.
    fn matches(&self, position: &Position) -> impl Iterator<Item = (&Study, Symmetry)> {
        CanonicalOpening::all().iter().zip(&self.studies).flat_map(move |(opening, study)| {
            let fits = move |symmetry: &Symmetry| {
                position
                    .moves()
                    .starts_with(&opening.moves.map(|it| Move::Place(symmetry.apply(it))))
            };
            Symmetry::all(position.size()).filter(fits).map(move |symmetry| (study, symmetry))
        })
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let nodes = lines.next()?.strip_prefix(HEADER)?.parse().ok()?;
        let evaluation = u64::from_str_radix(lines.next()?.strip_prefix(EVALUATION)?, 16).ok()?;
        let mut studies = Vec::new();
        for line in lines {
            let Some((fourth, fifths)) = line.split_once(':') else {
                studies.push(Study::default());
                continue;
            };
            let fifth = |text: &str| {
                let (point, score) = text.trim().split_once(' ')?;
                Some((point.parse().ok()?, Score(score.parse().ok()?)))
            };
            let fifths = fifths.split(',').map(fifth).collect::<Option<_>>()?;
            studies.last_mut()?.0.push((fourth.parse().ok()?, fifths));
        }
        Some(Self { nodes, evaluation, studies })
    }
}

impl fmt::Display for OpeningTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{}", self.nodes)?;
        writeln!(f, "{EVALUATION}{:016x}", self.evaluation)?;
        writeln!(f, "# Made by `nacre openings analyse`; docs/openings.md has the command.")?;
        writeln!(
            f,
            "# Each opening and its value, then each main fourth move and its fifth moves."
        )?;
        writeln!(f, "# Scores are Black's, and 200 times the log-odds of winning.")?;
        for (opening, study) in CanonicalOpening::all().iter().zip(&self.studies) {
            writeln!(f, "\n{} {} {:+}", opening.code, opening.name, study.value(1).value())?;
            for (fourth, fifths) in &study.0 {
                let fifth =
                    |(point, score): &(Point, Score)| format!("{point} {:+}", score.value());
                writeln!(
                    f,
                    "  {fourth}: {}",
                    fifths.iter().map(fifth).collect::<Vec<_>>().join(", ")
                )?;
            }
        }
        Ok(())
    }
}
