//! An analysis of any game with its moves written out, which is its JSON form.

use std::fmt::Display;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::search::{Analysis, Line, Score};
use super::{draw_rate, sisters};
use crate::game::{Position, Size, sister};

impl Analysis {
    /// What `nacre analyse --json` prints, given the position that was analysed.
    ///
    /// ```
    /// use nacre::{Engine, Position, Request, Rule, Size};
    ///
    /// let position = Position::new(Rule::Renju, Size::default());
    /// let analysis = Engine::new().think(&position, &Request::default().with_depth(1), |_| {});
    /// let json = serde_json::to_value(analysis.json(&position))?;
    /// assert_eq!(json["rule"], "renju");
    /// assert_eq!(json["best"], json["lines"][0]["pv"][0]);
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn json(&self, position: &Position) -> impl Serialize + use<> {
        AnalysisReport::new(position, self)
    }
}

impl sisters::Analysis {
    /// What `nacre analyse --json` prints, given the position that was analysed.
    pub fn json(&self, position: &sister::Position) -> impl Serialize + use<> {
        AnalysisReport::of_sister(position, self)
    }
}

/// The terminal draws an analysis from this too.
#[doc(hidden)]
#[derive(Default, Serialize)]
pub struct AnalysisReport {
    rule: &'static str,
    size: Option<Size>,
    pub(crate) to_move: String,
    /// None with three players.
    #[serde(skip)]
    pub(crate) opponent: Option<String>,
    result: Option<String>,
    best: Option<String>,
    turn: Vec<String>,
    pub(crate) lines: Vec<LineReport>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    #[serde(rename = "time_ms", serialize_with = "milliseconds")]
    pub(crate) time: Duration,
    from_book: bool,
    pub(crate) book: Option<BookCredit>,
}

#[derive(Serialize)]
pub(crate) struct BookCredit {
    pub source: String,
    pub proved: bool,
}

#[derive(Serialize)]
pub(crate) struct LineReport {
    /// From 1. Mirror images share a rank.
    pub rank: usize,
    r#move: String,
    /// The stones to place now.
    turn: Vec<String>,
    #[serde(flatten)]
    pub score: Score,
    /// None in a sister game.
    pub draw_rate: Option<f64>,
    /// The whole line as a move list, which begins with `turn_moves` moves for this turn.
    pub pv: Vec<String>,
    #[serde(skip)]
    pub turn_moves: usize,
}

impl LineReport {
    fn new(position: &Position, rank: usize, score: Score, moves: &[impl ToString]) -> Self {
        let pv: Vec<_> = moves.iter().map(ToString::to_string).collect();
        let draw_rate = Some(draw_rate(position, score));
        Self {
            rank,
            r#move: pv[0].clone(),
            turn: pv[..1].to_vec(),
            score,
            draw_rate,
            pv,
            turn_moves: 1,
        }
    }
}

impl AnalysisReport {
    /// A pass is a line like any other.
    pub fn new(position: &Position, analysis: &Analysis) -> Self {
        let line =
            |(line, rank): (&Line, _)| LineReport::new(position, rank, line.score, &line.moves);
        let pass = analysis
            .pass
            .iter()
            .map(|it| LineReport::new(position, 1, it.score, &analysis.best_line()));
        let lines = analysis.lines.iter().zip(analysis.ranks(position)).map(line).chain(pass);
        Self {
            rule: position.rule().name(),
            size: Some(position.size()),
            to_move: position.to_move().to_string(),
            opponent: Some(position.to_move().opponent().to_string()),
            result: position.outcome().map(|outcome| result(outcome.winner())),
            ..Self::of_lines(lines.collect(), analysis.depth, analysis.nodes, analysis.time)
        }
    }

    /// A stone of the turn that is already down is left out.
    pub fn of_sister(position: &sister::Position, analysis: &sisters::Analysis) -> Self {
        let (game, down) = (position.game(), usize::from(position.begun().is_some()));
        let line = |&sisters::Line { rank, score, ref turns }: &sisters::Line| {
            let turn = game.write_points(turns[0].points().skip(down));
            let pv = game.write_moves(turns).split_off(down);
            let turn_moves = game.write_moves(&turns[..1]).len() - down;
            LineReport {
                rank,
                r#move: turn.first().cloned().unwrap_or_default(),
                turn,
                score,
                draw_rate: None,
                pv,
                turn_moves,
            }
        };
        let lines = analysis.lines.iter().map(line).collect();
        Self {
            rule: game.name(),
            size: position.rules().size(),
            to_move: position.to_move().to_string(),
            opponent: (game.seats().len() == 2).then(|| game.after(position.to_move()).to_string()),
            result: position.outcome().map(|outcome| result(outcome.winner())),
            ..Self::of_lines(lines, analysis.depth, analysis.nodes, analysis.time)
        }
    }

    /// Says that it came from the book, and not from a search.
    pub fn credited_to(self, source: &str, proved: bool) -> Self {
        Self {
            from_book: true,
            book: Some(BookCredit { source: source.to_owned(), proved }),
            ..self
        }
    }

    fn of_lines(lines: Vec<LineReport>, depth: u32, nodes: u64, time: Duration) -> Self {
        let turn = lines.first().map(|line| line.turn.clone()).unwrap_or_default();
        Self { best: turn.first().cloned(), turn, lines, depth, nodes, time, ..Self::default() }
    }
}

fn result(winner: Option<impl Display>) -> String {
    winner.map_or_else(|| "draw".to_owned(), |winner| winner.to_string())
}

fn milliseconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_micros() as f64 / 1000.0)
}
