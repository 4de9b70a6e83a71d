//! An analysis as rows of a batch's table.

use std::fmt;

use super::points;
use crate::engine::{AnalysisReport, LineReport};
use crate::formats::move_list;

/// One position of a batch: a row for each of its lines.
pub struct BatchRows<'a>(pub &'a AnalysisReport);

impl BatchRows<'_> {
    pub const HEADING: &'static str = "side   score  win rate  depth       nodes  line";
}

impl fmt::Display for BatchRows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let AnalysisReport { to_move, lines, depth, nodes, book, .. } = self.0;
        let nodes = if book.is_some() { "book".to_owned() } else { nodes.to_string() };
        for LineReport { score, pv, .. } in lines {
            let (points, rate, moves) = (points(*score), score.percent(), move_list::write(pv));
            writeln!(f, "{to_move} {points:>6}  {rate:>8}  {depth:>5} {nodes:>11}  {moves}")?;
        }
        Ok(())
    }
}
