//! The NNUE accumulator: the features of every cell of one search's board. It is updated lazily,
//! when asked for a value or a policy, which many nodes never do.

use super::head::Units;
use super::windows::Windows;
use super::{Network, VIEW};
use crate::engine::board::{Board, Cell, CellSet};
use crate::engine::eval::{Estimate, PatternEval, PolicyMode, terms};
use crate::engine::simd::{FEATURES, Features, Refresh, Simd};
use crate::game::{Color, Position};

/// The sum of the features over the board, less that over the empty board, so that size does not
/// matter. It wraps, but no game comes near that.
type Totals = [i16; FEATURES];

/// The root, or a move that has been followed from it.
struct Step {
    cell: Cell,
    /// How many versions of cells there were after it.
    versions: usize,
    totals: Totals,
    /// The first layer, once it has been worked out.
    units: Option<Units>,
}

pub struct Accumulator<'a> {
    simd: Simd,
    network: &'a Network,
    tables: &'a PatternEval,
    windows: Windows,
    /// For each version of a cell. It never shrinks.
    features: Vec<Features>,
    path: Vec<Step>,
}

impl<'a> Accumulator<'a> {
    /// It follows a board that starts from this position.
    pub fn new(
        simd: Simd,
        network: &'a Network,
        tables: &'a PatternEval,
        position: &Position,
    ) -> Self {
        let mut windows = Windows::empty(position.grid());
        let versions = windows.versions().len();
        let (mut features, mut totals) = (vec![Features::ZERO; versions], [0; FEATURES]);
        let mut refresh_all = |windows: &Windows, totals: &mut Totals| {
            simd.run(
                #[inline(always)]
                |simd| {
                    for (version, new) in windows.versions().iter().zip(&mut features) {
                        let rows = network.rows(version.windows());
                        simd.refresh(Refresh { rows, old: &{ *new }, new }, totals);
                    }
                },
            );
        };
        refresh_all(&windows, &mut [0; FEATURES]);
        for color in Color::BOTH {
            position.stones(color).for_each(|point| windows.set_up(Cell::of(point), color));
        }
        refresh_all(&windows, &mut totals);
        let root = Step { cell: Cell::default(), versions, totals, units: None };
        Self { simd, network, tables, windows, features, path: vec![root] }
    }

    pub fn estimate(&mut self, board: &Board) -> Estimate {
        self.catch_up(board);
        self.simd.run(
            #[inline(always)]
            |simd| {
                let units = self.first_layer(simd, board);
                self.network.heads[board.to_move()].estimate(simd, &units, self.tables.value(board))
            },
        )
    }

    /// As [`super::head::Head::draw_output`]. The search never asks for it.
    pub fn draw_output(&mut self, board: &Board) -> i32 {
        self.catch_up(board);
        let units = self.first_layer(self.simd, board);
        self.network.heads[board.to_move()].draw_output(self.simd, &units)
    }

    /// Gives `take` each of the cells with its score; the higher, the more likely to be best.
    #[inline(always)]
    pub fn score_moves(
        &mut self,
        board: &Board,
        cells: &CellSet,
        mode: PolicyMode,
        mut take: impl FnMut(Cell, i32),
    ) {
        self.catch_up(board);
        self.simd.run(
            #[inline(always)]
            |simd| {
                let (units, mover) = (self.first_layer(simd, board), board.to_move());
                let head = &*self.network.heads[mover];
                let weights = head.policy(simd, &units, mover as usize);
                let by_tables = self.tables.move_scorer(board, mode);
                let (mut listed, mut len) = ([Cell::default(); Cell::COUNT], 0);
                cells.for_each(|cell| {
                    listed[len % Cell::COUNT] = cell;
                    len += 1;
                });
                let features = |cell| &self.features[self.windows.latest(cell)];
                for (four, first) in listed.as_chunks().0.iter().zip((0..len).step_by(4)) {
                    let [a, b, c, d] = *four;
                    let cells = [features(a), features(b), features(c), features(d)];
                    let dots = simd.dots(cells, &weights);
                    for place in 0..4 {
                        if first + place < len {
                            take(four[place], head.move_score(by_tables(four[place]), dots[place]));
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn first_layer(&mut self, simd: Simd, board: &Board) -> Units {
        let (step, mover) = (&mut self.path[board.ply()], board.to_move());
        if let Some(units) = step.units {
            return units;
        }
        let views = step.totals.as_chunks::<VIEW>().0;
        let totals = [&views[mover as usize], &views[mover.opponent() as usize]];
        let (value, initiative) = (self.tables.value(board), terms::initiative(board));
        *step.units.insert(self.network.heads[mover].first_layer(simd, totals, value, initiative))
    }

    /// Takes back the moves that the board has left, and makes those that it has made since.
    fn catch_up(&mut self, board: &Board) {
        let played = |ply: usize| board.recent_move(board.ply() - ply);
        let steps = self.path[1..].iter().zip(1..=board.ply());
        let shared = steps.take_while(|(step, ply)| Some(step.cell) == played(*ply)).count();
        self.path.truncate(shared + 1);
        self.windows.truncate(self.path[shared].versions);
        for ply in shared + 1..=board.ply() {
            let is_movers = (board.ply() - ply) % 2 == 1;
            let color = if is_movers { board.to_move() } else { board.to_move().opponent() };
            self.make(played(ply).expect("a search makes no passes"), color);
        }
    }

    fn make(&mut self, cell: Cell, color: Color) {
        let Step { versions: old_len, totals, .. } = self.path[self.path.len() - 1];
        self.windows.place(cell, color);
        let versions = self.windows.versions();
        if self.features.len() < versions.len() {
            self.features.resize(versions.len(), Features::ZERO);
        }
        let (old, new) = self.features.split_at_mut(old_len);
        let (network, path) = (self.network, &mut self.path);
        self.simd.run(
            #[inline(always)]
            move |simd| {
                let mut totals = totals;
                for (version, new) in versions[old_len..].iter().zip(new) {
                    let rows = network.rows(version.windows());
                    let old = &old[usize::from(version.replaces)];
                    simd.refresh(Refresh { rows, old, new }, &mut totals);
                }
                path.push(Step { cell, versions: versions.len(), totals, units: None });
            },
        );
    }
}

impl Network {
    #[inline(always)]
    fn rows(&self, [a, b, c, d]: [usize; 4]) -> [&Features; 4] {
        let lines = &*self.lines;
        [&lines[a], &lines[b], &lines[c], &lines[d]]
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use super::super::windows::read;
    use super::*;
    use crate::engine::board::tests::games::random_game;
    use crate::engine::eval::Model;
    use crate::game::{Rule, Size};

    fn outputs(accumulator: &mut Accumulator<'_>, board: &Board) -> (Estimate, Vec<(Cell, i32)>) {
        let mut scores = Vec::new();
        let take = |cell, score| scores.push((cell, score));
        accumulator.score_moves(board, board.empty_cells(), PolicyMode::Free, take);
        (accumulator.estimate(board), scores)
    }

    #[test]
    fn following_a_board_on_any_level_gives_what_plain_code_makes_of_it_from_scratch() {
        let plain = Simd::available().next().unwrap();
        let games = Rule::ALL.into_iter().zip([(15, 15), (5, 26), (15, 15), (20, 7), (6, 6)]);
        for ((rule, (width, height)), simd) in
            games.zip(Simd::available().collect::<Vec<_>>().into_iter().cycle())
        {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(rule as u64);
            let (network, tables) =
                (Model::embedded().network(rule).unwrap(), PatternEval::embedded(rule));
            let game = random_game(rule, Size::new(width, height).unwrap(), 1);
            let mut path = vec![game.into_iter().take(6).next_back().unwrap()];
            let mut board = tables.board(&path[0]);
            let mut follower = Accumulator::new(simd, network, &tables, &path[0]);
            for _ in 0..150 {
                let mut next = path[board.ply()].clone();
                let point = next.legal_points().choose(&mut rng).filter(|_| rng.random_ratio(3, 5));
                if let Some(point) =
                    point.filter(|&it| next.play(it).is_ok() && next.outcome().is_none())
                {
                    board.make(Cell::of(point));
                    path.push(next);
                } else if board.ply() > 0 {
                    board.undo();
                    path.pop();
                }
                if rng.random_ratio(1, 3) {
                    let now = &path[board.ply()];
                    let mut fresh = Accumulator::new(plain, network, &tables, now);
                    assert_eq!(
                        outputs(&mut follower, &board),
                        outputs(&mut fresh, &tables.board(now))
                    );
                    for point in now.grid().empty_points().chain(now.stones(Color::Black)) {
                        let latest = follower.windows.latest(Cell::of(point));
                        assert_eq!(
                            follower.windows.versions()[latest].windows(),
                            read(now.grid(), point)
                        );
                    }
                }
            }
        }
    }
}
