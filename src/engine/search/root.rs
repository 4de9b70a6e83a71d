//! The root moves, and one iteration over them.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::node::{Node, Progress};
use super::order::ScoredMove;
use super::score::Window;
use super::vct::Effort;
use super::worker::{Stopped, Variation, Worker};
use super::{Event, PLY, Score};
use crate::engine::board::{ByCell, Cell, CellSet, Shape, Threat};
use crate::engine::eval::PolicyMode;

#[derive(Clone)]
pub struct RootMove {
    pub pick: ScoredMove,
    /// The allowed moves that are its mirror images. They share its search.
    pub mirrors: SmallVec<[Cell; 7]>,
    /// From the last search that put the move among the best.
    pub score: Score,
    pub variation: Variation,
    /// The move is a five or a foul, so there is nothing to search.
    pub ends_the_game: bool,
    /// The forced win or loss that it has been shown to lead to. It outlasts the table's memory.
    pub proven: Option<Score>,
    /// In the latest iteration.
    pub nodes: u64,
    /// What the solver has spent on looking for a VCT against it.
    pub check: Effort,
}

impl RootMove {
    pub fn new(pick: ScoredMove) -> Self {
        Self {
            pick,
            mirrors: SmallVec::new(),
            score: -Score::INFINITE,
            variation: Variation::from_slice(&[pick.cell]),
            ends_the_game: false,
            proven: None,
            nodes: 0,
            check: Effort::default(),
        }
    }

    /// The move and its mirror images.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.pick.cell).chain(self.mirrors.iter().copied())
    }

    pub fn is_lost(&self) -> bool {
        self.proven.is_some_and(Score::is_loss)
    }
}

pub type Report<'r> = &'r mut dyn FnMut(Event<'_>);

impl Worker<'_> {
    /// The moves to choose from: the TT move of an earlier search, and then the likeliest first.
    pub fn root_moves(&mut self) -> Vec<RootMove> {
        let (board, mut unlisted) = (&self.board, self.root_cells());
        let (mode, mover) = (PolicyMode::facing(board.defences().as_ref()), board.to_move());
        let mut scores = ByCell::default();
        self.evaluator.score_moves(board, &unlisted, mode, |cell, score| scores[cell] = score);
        let score = |cell| -> i32 { scores[cell] };
        // Where all is lost, a block of one five is still the move that people expect.
        let rank = |cell| (board.threat(mover.opponent(), cell) == Threat::Five, score(cell));
        let mut cells: Vec<_> = unlisted.iter().collect();
        cells.sort_by_cached_key(|&cell| Reverse(rank(cell)));
        let pick = |&cell: &Cell| ScoredMove { cell, gap: (score(cells[0]) - score(cell)).max(0) };
        let symmetries: SmallVec<[_; 7]> = self.job.position.symmetries().collect();
        let mut take = |cell| {
            let is_new = unlisted.contains(cell);
            unlisted.set(cell, false);
            is_new
        };
        let root_move = |pick: ScoredMove| {
            if !take(pick.cell) {
                return None;
            }
            let images = symmetries.iter().map(|it| Cell::of(it.apply(pick.cell.point())));
            let mirrors = images.filter(|&image| take(image)).collect();
            let proven = if board.threat(mover, pick.cell) == Threat::Five {
                Some(Score::win_in(1))
            } else {
                (!board.is_legal(pick.cell)).then_some(Score::loss_in(1))
            };
            Some(RootMove {
                mirrors,
                ends_the_game: proven.is_some(),
                proven,
                ..RootMove::new(pick)
            })
        };
        let mut moves = Vec::with_capacity(cells.len());
        moves.extend(cells.iter().map(pick).filter_map(root_move));
        let tt_move = self.job.table.get(self.key(), 0).and_then(|entry| entry.best);
        if let Some(place) = moves.iter().position(|it| it.cells().any(|it| Some(it) == tt_move)) {
            moves[..=place].rotate_right(1);
        }
        moves
    }

    /// The first of ever wider sets that holds a legal move which the request allows.
    fn root_cells(&self) -> CellSet {
        let (board, request) = (&self.board, self.job.request);
        let allowed: CellSet =
            board.empty_cells().iter().filter(|cell| request.allows(cell.point())).collect();
        let legal: CellSet = allowed.iter().filter(|&cell| board.is_legal(cell)).collect();

        let narrowed =
            [self.urgent_cells().filter(|_| request.lines <= 1), Some(self.sensible_cells())];
        let narrowed =
            narrowed.into_iter().flatten().filter(|_| request.only.is_empty()).map(|mut cells| {
                cells &= &legal;
                cells
            });
        narrowed.chain([legal.clone()]).find(|cells| !cells.is_empty()).unwrap_or(allowed)
    }

    /// The fives, or else the only moves that do not lose at once, if there is a threat.
    fn urgent_cells(&self) -> Option<CellSet> {
        let (board, mover) = (&self.board, self.board.to_move());
        if board.has(mover, Threat::Five) {
            let fives: CellSet = board.cells(mover, Threat::Five).collect();
            // Some referees take a five for a foul if it also makes an overline.
            let is_clean =
                |&cell: &Cell| !board.pattern(mover, cell).shapes().contains(&Shape::Overline);
            let clean: CellSet = fives.iter().filter(is_clean).collect();
            Some(if clean.is_empty() { fives } else { clean })
        } else if board.must_block() {
            Some(board.blocks().into_iter().collect())
        } else {
            board.defences().filter(|it| it.plies <= self.plies_left()).map(|it| it.cells)
        }
    }

    fn sensible_cells(&self) -> CellSet {
        let size = self.job.position.size();
        if self.board.empty_count() < size.area() {
            let mut cells = self.board.candidates(self.job.request.breadth);
            cells |= &self.urgent_cells().unwrap_or_default();
            return cells;
        }
        let reach = if self.job.request.lines > 1 { 2 } else { 0 };
        let is_central = |&cell: &Cell| {
            let (right, up) = Cell::of(size.centre()).way_to(cell);
            right.abs().max(up.abs()) <= reach
        };
        self.board.empty_cells().iter().filter(is_central).collect()
    }

    /// Aspiration windows: brings the best of `moves` to the front with an exact score, starting
    /// from a window around its last one.
    pub fn aspiration_search(
        &mut self,
        moves: &mut [RootMove],
        is_first_line: bool,
        report: Report<'_>,
    ) -> Result<(), Stopped> {
        let guess = moves[0].score;
        let mut margin = self.job.params.aspiration + guess.0.abs() / 16;
        let mut window = Window::FULL;
        if self.iteration > 3 && !guess.is_decided() {
            window = Window { alpha: guess.plus(-margin), beta: guess.plus(margin) };
        }
        loop {
            let score = self.search_root(moves, window, is_first_line, report)?;
            margin *= 2;
            let wide_open = score.is_decided() || margin > 2000;
            if score <= window.alpha && window.alpha > Window::FULL.alpha {
                window.alpha = if wide_open { Window::FULL.alpha } else { score.plus(-margin) };
            } else if score >= window.beta && window.beta < Window::FULL.beta {
                window.beta = if wide_open { Window::FULL.beta } else { score.plus(margin) };
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        window: Window,
        is_first_line: bool,
        report: Report<'_>,
    ) -> Result<Score, Stopped> {
        let estimate = self.estimate();
        let value = self.value(estimate);
        self.frames[0].value = Some(value);
        let depth = self.iteration as i32 * PLY;
        let defences = self.board.defences();
        let node = Node {
            window,
            depth,
            loan: 0,
            cut_node: false,
            entry: None,
            estimate,
            value,
            improving: true,
            defences,
        };
        let mut progress = Progress { window, score: -Score::INFINITE, best: None, rank: 0 };
        for index in 0..moves.len() {
            let root_move = &mut moves[index];
            let (cell, nodes_before) = (root_move.pick.cell, self.nodes);
            if self.is_root_move_pruned(&node, &progress, cell) {
                continue;
            }
            report(Event::MoveStarted(cell.point()));
            let score = self.search_root_move(&node, &progress, root_move)?;
            report(Event::MoveFinished(cell.point()));
            if score.is_loss() {
                root_move.cells().for_each(|cell| report(Event::MoveLoses(cell.point())));
            }
            root_move.nodes += self.nodes - nodes_before;
            progress.rank += 1;
            progress.score = progress.score.max(score);
            if score > progress.window.alpha {
                root_move.score = score;
                (progress.window.alpha, progress.best) = (score, Some(cell));
                moves[..=index].rotate_right(1);
                if is_first_line && (index > 0 || !self.has_result) {
                    report(Event::NewBest(cell.point()));
                }
            }
            // Once the leader is lost, its old score is no measure for the others.
            if score >= window.beta || index == 0 && score.is_loss() && score <= window.alpha {
                break;
            }
        }
        Ok(progress.score)
    }

    /// Searches a move, and keeps its variation if it beats the best so far.
    fn search_root_move(
        &mut self,
        node: &Node,
        progress: &Progress,
        root_move: &mut RootMove,
    ) -> Result<Score, Stopped> {
        if let (true, Some(score)) = (root_move.ends_the_game, root_move.proven) {
            return Ok(score);
        }
        // The likeliest move may well have been overtaken, so the gap counts for less than usual.
        let pick = ScoredMove { gap: root_move.pick.gap.min(1000) / 2, ..root_move.pick };
        let (score, window) = (self.search_move::<true>(node, progress, pick, 0)?, progress.window);
        if let Some(proven) =
            root_move.proven.filter(|it| if it.is_win() { *it > score } else { *it < score })
        {
            return Ok(proven);
        }
        if score.is_win() && score > window.alpha || score.is_loss() && score < window.beta {
            root_move.proven = Some(score);
        }
        if score > window.alpha {
            if !score.is_decided()
                && let Some(loss) = self.refute_by_vct(root_move)
            {
                root_move.proven = Some(loss);
                root_move.variation.truncate(1);
                return Ok(loss);
            }
            self.set_variation(pick.cell);
            root_move.variation.clone_from(&self.frames[0].variation);
        }
        Ok(score)
    }

    /// The loss that a move comes to, if the solver finds a VCT against it.
    fn refute_by_vct(&mut self, root_move: &mut RootMove) -> Option<Score> {
        let cell = root_move.pick.cell;
        while self.vct.is_check_due(root_move.check, self.nodes) && self.check_limits().is_ok() {
            if let Some(win) = self.vct.check(self.job, cell, &mut root_move.check, &mut self.nodes)
                && win.plies < self.plies_left()
            {
                self.remember_refutation(cell, win);
                return Some(Score::loss_in(1 + win.plies));
            }
        }
        None
    }
}
