//! Keeping what a search or a review found.

use super::error::Result;
use super::key::Forms;
use super::query::for_mover;
use super::storage::Book;
use super::value::StoredValue;
use crate::analysis::review::Review;
use crate::engine::{Analysis, Line, Request, Score};
use crate::game::{Outcome, Position};

/// Beyond a line's first move, the share of the search is not known. Counting one node keeps such
/// a value from ever standing in for a search.
const NODES_FURTHER_ON: u64 = 1;

impl Book {
    /// Keeps a search's lines and their values, in one transaction. The position itself gets a
    /// value only if the request left the search free to choose any move, or a move wins.
    ///
    /// ```
    /// use nacre::store::book::Book;
    /// use nacre::{Engine, Point, Position, Request, Rule, Size};
    ///
    /// let mut position = Position::new(Rule::Renju, Size::default());
    /// position.play("c5".parse::<Point>()?)?;
    /// let (book, request) = (Book::temporary()?, Request::default().with_depth(5));
    /// let analysis = Engine::new().think(&position, &request, |_| {});
    /// book.save_analysis(&position, &request, &analysis)?;
    /// let answer = book.answer(&position, &request)?.expect("it was searched that deep");
    /// assert_eq!(answer.analysis.best(), analysis.best());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save_analysis(
        &self,
        position: &Position,
        request: &Request,
        analysis: &Analysis,
    ) -> Result {
        let Some(best) = analysis.score() else { return Ok(()) };
        let is_free = request.only.is_empty() && request.exclude.is_empty();
        self.writing(|| {
            if is_free || best.is_win() {
                self.save_value(position, best, analysis.depth, analysis.nodes)?;
            }
            for line in &analysis.lines {
                self.save_line(position, line, analysis)?;
            }
            self.lower_outranked(position, request, analysis)
        })
    }

    /// Keeps a reviewed game in one transaction: its moves, the value and the best move of each
    /// position, and the better line after each error.
    pub fn save_review(&self, review: &Review) -> Result {
        self.writing(|| {
            self.add_line(review.last_position())?;
            for (index, (position, search)) in
                review.positions.iter().zip(&review.searches).enumerate()
            {
                let Some(search) = search.as_ref().filter(|it| !it.lines.is_empty()) else {
                    continue;
                };
                let best = review.continuation(index);
                let is_error = review.moves.get(index).is_some_and(|it| it.verdict.is_fault());
                let mut line = if best.score.is_decided() {
                    // A result that the review traced from another position has no sure move here.
                    self.save_value(position, best.score, search.depth, search.nodes)?;
                    let is_same = search.lines[0].score.mate().map(i32::signum)
                        == best.score.mate().map(i32::signum);
                    let Some(line) = search.lines.first().filter(|_| is_same) else { continue };
                    line.clone()
                } else {
                    Line {
                        score: best.score,
                        moves: best.line.iter().map_while(|it| it.point()).collect(),
                    }
                };
                line.moves.truncate(if is_error { usize::MAX } else { 1 });
                if !line.moves.is_empty() {
                    let found = Analysis { lines: vec![line], ..search.clone() };
                    self.save_analysis(position, &Request::default(), &found)?;
                }
            }
            Ok(())
        })
    }

    /// Enters the position with its value. An estimate from no complete depth is left out.
    fn save_value(&self, position: &Position, score: Score, depth: u32, nodes: u64) -> Result {
        self.edit(position, |entry, _| {
            if depth > 0 || score.is_decided() {
                let found = || StoredValue::found(score, depth, nodes);
                entry.add_found(StoredValue::of_ending(position).unwrap_or_else(found));
                entry.add_search(nodes);
            }
        })
    }

    /// Each position along a line has the line's score, from a search that is a ply shallower.
    fn save_line(&self, position: &Position, line: &Line, search: &Analysis) -> Result {
        let (mut position, mut score) = (position.clone(), line.score);
        let (mut depth, mut nodes) = (search.depth, search.nodes);
        for &point in &line.moves {
            // The stones alone do not show that a foul was played, and it may lapse.
            if position.play(point).is_err() || matches!(position.outcome(), Some(Outcome::Foul(_)))
            {
                break;
            }
            (score, depth) = (-score.seen_after(1), depth.saturating_sub(1));
            self.save_value(&position, score, depth, nodes)?;
            nodes = NODES_FURTHER_ON;
            if depth <= 1 && !score.is_decided() {
                break;
            }
        }
        Ok(())
    }

    /// A move that a shallower search rated above the new lines would still be shown as the best.
    fn lower_outranked(
        &self,
        position: &Position,
        request: &Request,
        analysis: &Analysis,
    ) -> Result {
        let Some(last) = analysis.lines.last().filter(|it| !it.score.is_decided()) else {
            return Ok(());
        };
        let forms = Forms::of(position);
        let ranked: Vec<_> =
            analysis.lines.iter().map(|line| forms.after(line.moves[0].into())).collect();
        for known in self.query(position)?.moves {
            let was_weighed = known.played.point().is_some_and(|point| request.allows(point));
            let is_outranked = was_weighed && !ranked.contains(&known.key);
            let Some(old) = known.entry.best_by_nacre().filter(|_| is_outranked) else { continue };
            let depth = old.estimate_depth().map(|depth| depth.max(0) as u32);
            let is_above = old.exact_score().is_some_and(|it| for_mover(it) >= last.score);
            if let Some(depth) = depth.filter(|&depth| is_above && depth + 1 < analysis.depth) {
                let lowered = StoredValue::found(-last.score.plus(-1), depth, 0);
                self.update(&known.key, |entry| entry.add_found(lowered))?;
            }
        }
        Ok(())
    }
}
