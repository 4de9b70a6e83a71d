//! What the manager is told about a search, apart from its move.

use std::time::{Duration, Instant};

use super::frame::{Dialect, Frame};
use super::output::Output;
use super::settings::Detail;
use crate::engine::{Analysis, Event, Line, Score};
use crate::game::Point;

/// The first depths pass faster than a board can draw them, or anyone read.
const QUIET_START: Duration = Duration::from_millis(50);
/// Boards redraw for each mark, so moves are marked in progress only once the search is slow.
const QUIET_PROGRESS: Duration = Duration::from_millis(500);
/// Lines written out at each depth. The last report has no such limit.
const RUNNING_LINES: usize = 8;
/// Moves shown of a line, which keeps it well within the boards' unchecked buffers.
const SHOWN_MOVES: usize = 24;

pub struct Report<'a> {
    output: &'a Output,
    frame: Frame,
    detail: Detail,
    /// Someone is watching, and gets text at each depth.
    live: bool,
    began: Instant,
    has_drawn: bool,
    marked_lost: Vec<Point>,
}

impl<'a> Report<'a> {
    pub fn new(output: &'a Output, frame: Frame, detail: Detail, live: bool) -> Self {
        Self {
            output,
            frame,
            detail,
            live,
            began: Instant::now(),
            has_drawn: false,
            marked_lost: Vec::new(),
        }
    }

    pub fn event(&mut self, event: Event<'_>) {
        if !self.live && self.detail == Detail::default() {
            return;
        }
        let elapsed = self.began.elapsed();
        match event {
            Event::Depth(analysis) if elapsed >= QUIET_START => {
                self.draw(analysis);
                if self.live {
                    self.write_lines(analysis, RUNNING_LINES);
                }
            }
            Event::NewBest(point) if elapsed >= QUIET_START => self.mark("BEST", point),
            Event::MoveStarted(point) if elapsed >= QUIET_PROGRESS => self.mark("POS", point),
            Event::MoveFinished(point) if elapsed >= QUIET_PROGRESS => self.mark("DONE", point),
            Event::MoveLoses(point) => self.mark_lost(point),
            _ => {}
        }
    }

    /// The last word is on the line that is played, which is where clients look for the score.
    pub fn finish(&mut self, analysis: &Analysis, stopped: bool) {
        // After a stop the board may be showing another position, where marks would be left behind.
        if !(stopped && self.has_drawn) {
            self.draw(analysis);
        }
        if self.live && analysis.lines.len() > 1 {
            self.write_lines(analysis, usize::MAX);
        }
        if self.frame.dialect == Dialect::Yixin {
            let (nodes, seconds) = (analysis.nodes, analysis.time.as_secs_f64());
            let speed = nodes_per_ms(analysis);
            self.output.message(format_args!("{nodes} nodes in {seconds:.2} s, {speed} n/ms"));
        }
        if let Some(best) = analysis.lines.first() {
            self.write_line(analysis, None, best);
        }
    }

    /// Names the moves that were not found to lose.
    pub fn defences(&self, analysis: &Analysis) {
        let holding = analysis.lines.iter().filter(|line| !is_lost(line));
        let points: Vec<_> = holding.map(|line| line.moves[0]).collect();
        if points.is_empty() {
            self.output.message("every move loses");
        } else {
            self.output.message(format_args!("no loss found after {}", self.frame.labels(&points)));
        }
    }

    fn write_lines(&self, analysis: &Analysis, most: usize) {
        let several = analysis.lines.len() > 1;
        // Against a threat nearly every move loses, and would bury the few that hold.
        let is_long = analysis.lines.len() > RUNNING_LINES;
        let tells = |&(rank, line): &(usize, &Line)| rank == 1 || !(is_long && is_lost(line));
        for (rank, line) in (1..).zip(&analysis.lines).filter(tells).take(most) {
            self.write_line(analysis, several.then_some(rank), line);
        }
    }

    fn write_line(&self, analysis: &Analysis, rank: Option<usize>, line: &Line) {
        let Analysis { depth, nodes, time, .. } = analysis;
        let (score, moves) = (score_text(line.score), self.frame.labels(shown(line)));
        self.output.message(match self.frame.dialect {
            // The form that client libraries parse. They expect a range of depths: its end is the
            // reach of this line.
            Dialect::Gomocup => {
                let reach = line.moves.len().max(*depth as usize);
                let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
                let (speed, millis) = (nodes_per_ms(analysis), time.as_millis());
                let effort = format!("n {nodes} n/ms {speed} tm {millis}");
                format!("depth {depth}-{reach}{rank} ev {score} {effort} pv {moves}")
            }
            // The board's log is narrow, and a player reads it for the moves.
            Dialect::Yixin => {
                let rank = rank.map(|rank| format!(" ({rank})")).unwrap_or_default();
                format!("depth {depth}{rank} ev {score} pv {moves}")
            }
        });
    }

    /// Brings the marks and labels on the board up to date.
    fn draw(&mut self, analysis: &Analysis) {
        let Some(best) = analysis.lines.first() else { return };
        self.has_drawn = true;
        if self.detail.marks {
            self.output.message("REALTIME REFRESH");
            for line in analysis.lines.iter().filter(|line| is_lost(line)) {
                self.mark_lost(line.moves[0]);
            }
            self.output.message(format_args!("REALTIME VAL {}", best.score.value()));
            self.output.message(format_args!("REALTIME PV {}", self.frame.labels(shown(best))));
            // Last, since the old board redraws on this and not on `REFRESH`.
            self.mark("BEST", best.moves[0]);
        }
        if self.detail.blocks {
            for (index, line) in analysis.lines.iter().enumerate() {
                self.output.send(format_args!(
                    "INFO PV {index}\nINFO NUMPV {}\nINFO DEPTH {}\nINFO EVAL {}\n\
                     INFO WINRATE {:.4}\nINFO BESTLINE {}\nINFO PV DONE",
                    analysis.lines.len(),
                    analysis.depth,
                    score_text(line.score),
                    line.score.win_rate(),
                    self.frame.pairs(shown(line)),
                ));
            }
        }
    }

    fn mark(&self, mark: &str, point: Point) {
        if self.detail.marks {
            self.output.message(format_args!("REALTIME {mark} {}", self.frame.pair(point)));
        }
    }

    fn mark_lost(&mut self, point: Point) {
        if !self.marked_lost.contains(&point) {
            self.marked_lost.push(point);
            self.mark("LOSE", point);
        }
    }
}

fn is_lost(line: &Line) -> bool {
    line.score.mate().is_some() && line.score.value() < 0
}

fn nodes_per_ms(analysis: &Analysis) -> u128 {
    u128::from(analysis.nodes) * 1000 / analysis.time.as_micros().max(1)
}

fn shown(line: &Line) -> &[Point] {
    &line.moves[..line.moves.len().min(SHOWN_MOVES)]
}

fn score_text(score: Score) -> String {
    match score.mate() {
        Some(plies) if plies > 0 => format!("+M{plies}"),
        Some(plies) => format!("-M{}", -plies),
        None => score.value().to_string(),
    }
}
