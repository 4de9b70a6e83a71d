//! Iterative deepening, and when to stop it.

use std::cmp::Reverse;

use super::dead::DrawBounds;
use super::order::ScoredMove;
use super::root::{Report, RootMove};
use super::trend::Trend;
use super::vcf::{OutOfNodes, Scope, VcfSearch};
use super::worker::{Stopped, Variation, Worker};
use super::{Analysis, Event, Line, Score};
use crate::engine::board::{Cell, CellSet, Threat, Win};

const MAX_DEPTH: u32 = 100;
/// However short the time, the first iteration finishes this many lines.
const SURE_LINES: usize = 16;
/// A forced move is searched for under a millisecond, so that its score is worth showing.
const FORCED_MOVE_NODES: u64 = 512;

/// What one thread has found.
#[derive(Clone, Default)]
pub struct ThreadResult {
    pub analysis: Analysis,
    /// The first moves that it has shown to lose.
    pub lost: CellSet,
}

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached.
    pub fn deepen(&mut self, report: Report<'_>) -> ThreadResult {
        let (request, rank) = (self.job.request, self.rank);
        let mut moves = self.root_moves();
        let wanted = request.lines.max(1).min(moves.len());
        let last = request.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let swings = self.job.network.is_some().then(|| self.estimate().swings());
        let (mut trend, mut analysis) = (Trend::new(swings), Analysis::default());
        let mut vcf_is_open = rank == 0;
        self.known_wins().for_each(|win| lead_with(&mut moves, win));
        // The limits wait for the first iteration, so it is always shallow.
        let second = if self.is_forced(&moves) { 2 } else { request.start_depth.min(last).max(2) };
        let depths = std::iter::once(1).chain(second..=last);
        for depth in depths.take_while(|_| wanted > 0) {
            self.iteration = depth;
            moves.iter_mut().for_each(|it| it.nodes = 0);
            let leader = (moves[0].pick.cell, moves[0].score);
            vcf_is_open = vcf_is_open && self.search_root_vcf(&mut moves).is_err();
            self.search_root_vct(&mut moves);
            if let Err(finished) = self.iterate(&mut moves, wanted, report) {
                if analysis.lines.is_empty() && finished == 0 {
                    analysis.lines = self.lines(&[self.best_guess(&moves)]);
                } else if analysis.lines.is_empty() {
                    analysis.lines = self.lines(&moves[..finished]);
                } else if let Some(best) = (wanted == 1).then(|| salvage(&moves, leader)).flatten()
                {
                    analysis.lines = self.lines(&[best]);
                } else if wanted > 1 {
                    self.add_proofs(&mut analysis.lines, &moves);
                }
                break;
            }
            self.has_result = true;
            trend.follow(&moves[..wanted]);
            let lines = self.lines(&moves[..wanted]);
            let (nodes, time) = (self.total_nodes(), self.timer.elapsed());
            analysis = Analysis { lines, depth, nodes, time, ..Analysis::default() };
            report(Event::Depth(&analysis));
            if self.check_limits().is_err() || rank == 0 && self.has_thought_enough(&moves, &trend)
            {
                break;
            }
        }
        analysis.nodes = self.total_nodes();
        analysis.time = self.timer.elapsed();
        analysis.current_line = std::mem::take(&mut self.current_line);
        let lost = moves.iter().filter(|it| it.is_lost()).flat_map(RootMove::cells).collect();
        ThreadResult { analysis, lost }
    }

    /// If it is stopped, it says how many lines it had finished.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        wanted: usize,
        report: Report<'_>,
    ) -> Result<(), usize> {
        for line in 0..wanted {
            self.has_result |= line == SURE_LINES;
            self.aspiration_search(&mut moves[line..], line == 0, report)
                .map_err(|Stopped| line)?;
        }
        moves[..wanted].sort_by_key(|root_move| Reverse(root_move.score));
        Ok(())
    }

    /// A line for each move and each of its mirror images, up to the number that was asked for.
    fn lines(&mut self, moves: &[RootMove]) -> Vec<Line> {
        let (position, wanted) = (self.job.position, self.job.request.lines.max(1));
        let mut lines = Vec::with_capacity(moves.len());
        for root_move in moves {
            let mut cells = root_move.variation.clone();
            if !root_move.ends_the_game {
                self.play_out(&mut cells, root_move.score);
            }
            for first in root_move.cells().take(wanted - lines.len()) {
                let symmetry = position.symmetry_between(cells[0].point(), first.point());
                let symmetry = symmetry.expect("the moves are mirror images");
                let moves = cells.iter().map(|cell| symmetry.apply(cell.point())).collect();
                lines.push(Line { score: self.job.reported(root_move.score), moves });
            }
        }
        lines
    }

    /// Brings the last iteration's lines up to date with what a stopped one has proved.
    fn add_proofs(&mut self, lines: &mut Vec<Line>, moves: &[RootMove]) {
        let is_line_of =
            |line: &Line, it: &RootMove| it.cells().any(|it| it.point() == line.moves[0]);
        for root_move in moves {
            let listed = lines.iter().find(|line| is_line_of(line, root_move));
            let is_news =
                |proven: &Score| listed.map_or(proven.is_win(), |it| !it.score.is_decided());
            // With no other move known to hold, a loss would pass for the position's.
            let has_others =
                lines.iter().any(|it| !is_line_of(it, root_move) && !it.score.is_loss());
            if let Some(score) =
                root_move.proven.filter(is_news).filter(|it| it.is_win() || has_others)
            {
                let mut proved = RootMove { score, ..root_move.clone() };
                if root_move.score != score {
                    proved.variation.truncate(1);
                }
                lines.retain(|line| !is_line_of(line, root_move));
                lines.extend(self.lines(&[proved]));
            }
        }
        lines.sort_by_key(|line| Reverse(line.score));
        lines.truncate(self.job.request.lines);
    }

    /// The move to give when not even the first iteration has finished.
    fn best_guess(&self, moves: &[RootMove]) -> RootMove {
        let best = moves.iter().find(|it| !it.is_lost()).unwrap_or(&moves[0]);
        let value = DrawBounds::of(&self.board).clamp(self.frames[0].value.unwrap_or_default());
        RootMove { score: best.proven.unwrap_or(value), ..best.clone() }
    }

    fn is_forced(&self, moves: &[RootMove]) -> bool {
        self.timer.is_playing() && moves.len() == 1
    }

    fn has_thought_enough(&self, moves: &[RootMove], trend: &Trend) -> bool {
        let playing = self.timer.is_playing();
        // A few more iterations often find a quicker win.
        let is_settled = moves[0].score.mate().is_some_and(|plies| {
            let enough = if playing || self.job.request.nodes.is_some() { 3 } else { 8 };
            trend.decided > 0 && (plies.abs() <= 3 || trend.decided >= enough)
        });
        is_settled
            || self.is_forced(moves) && self.nodes >= FORCED_MOVE_NODES
            || self.timer.has_used(trend.patience(moves))
    }

    /// Wins from here that earlier searches found. One that is short of time would not find them
    /// again, and would break off an attack halfway.
    fn known_wins(&self) -> impl Iterator<Item = Win> {
        let by_vcf = self.memory.vcf.get(self.board.key(), self.plies_left()).flatten();
        let entry = self.job.table.get(self.key(), 0).filter(|entry| entry.is_proven_win());
        let by_search = entry
            .and_then(|entry| Some(Win { cell: entry.best?, plies: entry.score.mate()? as usize }));
        by_vcf.into_iter().chain(by_search)
    }

    /// Gives the solver what is due to it for the mover's own VCT, and leads with a win.
    fn search_root_vct(&mut self, moves: &mut Vec<RootMove>) {
        if self.board.has(self.board.to_move(), Threat::Five) {
            return;
        }
        // An old win is taken up at once, or a short search would break off the attack halfway.
        while self.vct.has_old_win(&self.board)
            || !moves[0].score.is_decided()
                && self.vct.is_attack_due(moves[0].score, self.nodes)
                && self.check_limits().is_ok()
        {
            let found = self.vct.attack(self.job, moves[0].score, &mut self.nodes);
            let Some((score, line)) = found else { continue };
            let win = Win { cell: line[0], plies: score.mate().unwrap_or_default() as usize };
            if win.plies > self.plies_left() || !self.job.request.allows(win.cell.point()) {
                return;
            }
            // The solver tries threats that lie further from the stones than the candidates do.
            if !moves.iter().flat_map(RootMove::cells).any(|cell| cell == win.cell) {
                moves.push(RootMove::new(ScoredMove { cell: win.cell, gap: 0 }));
            }
            lead_with(moves, win);
            if (moves[0].pick.cell, moves[0].score) == (win.cell, score) {
                moves[0].variation = line.into();
            }
        }
    }

    /// Goes on with the complete VCF search, for a small part of the nodes so far. Once it
    /// finds a win it looks for a shorter one. It is done when it returns `Ok`.
    fn search_root_vcf(&mut self, moves: &mut [RootMove]) -> Result<(), OutOfNodes> {
        /// Small enough to look at the clock between slices.
        const SLICE: u64 = 2048;
        let cells: CellSet =
            moves.iter().filter(|it| !it.ends_the_game).map(|it| it.pick.cell).collect();
        let mut slices = 1 + self.nodes / (16 * SLICE);
        while slices > 0 && self.check_limits().is_ok() {
            let shortest =
                moves.iter().filter_map(|it| it.proven?.mate()).filter(|&plies| plies > 0).min();
            let plies = shortest.map_or(self.plies_left(), |plies| plies as usize - 1);
            let scope = Scope::Complete(&mut self.memory.vcf);
            let mut vcf = VcfSearch { board: &mut self.board, scope, nodes_left: SLICE };
            let result = vcf.find_from(&cells, plies);
            self.nodes += SLICE - vcf.nodes_left;
            match result {
                Ok(None) => return Ok(()),
                Ok(Some(win)) => lead_with(moves, win),
                Err(OutOfNodes) => slices -= 1,
            }
        }
        Err(OutOfNodes)
    }
}

/// Puts a winning move first, unless it is not among the moves or the first wins as quickly.
fn lead_with(moves: &mut [RootMove], win: Win) {
    let score = Score::win_in(win.plies);
    let place =
        moves.iter().position(|it| !it.ends_the_game && it.cells().any(|it| it == win.cell));
    if let Some(place) = place.filter(|_| moves[0].proven < Some(score)) {
        moves[..=place].rotate_right(1);
        let leader = &mut moves[0];
        // The tables hold the rest of the win for this image alone.
        if let Some(mirror) = leader.mirrors.iter_mut().find(|it| **it == win.cell) {
            std::mem::swap(mirror, &mut leader.pick.cell);
        }
        (leader.score, leader.proven) = (score, Some(score));
        leader.variation = Variation::from_slice(&[win.cell]);
    }
}

/// What a stopped iteration has to add to the last, whose `leader` was that move with that score:
/// a better move or score; if the leader has been shown to lose, a move that has not; and if all
/// have, the loss.
fn salvage(moves: &[RootMove], leader: (Cell, Score)) -> Option<RootMove> {
    let Some(best) = moves.iter().find(|it| !it.is_lost()) else {
        let longest = moves.iter().max_by_key(|it| it.proven).filter(|_| !leader.1.is_loss())?;
        let (score, variation) = (longest.proven?, longest.variation[..1].into());
        return Some(RootMove { score, variation, ..longest.clone() });
    };
    if best.pick.cell != moves[0].pick.cell {
        // Its own score is stale, or was never exact.
        return (!leader.1.is_decided()).then(|| RootMove { score: leader.1, ..best.clone() });
    }
    // A loss is certain only once every move has been tried.
    (leader != (best.pick.cell, best.score) && !best.score.is_loss()).then(|| best.clone())
}
