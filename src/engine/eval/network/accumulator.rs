//! The NNUE accumulator: the features of every cell of one search's board. It is updated lazily,
//! when asked for a value or a policy, which many nodes never do.

use super::Network;
use super::head::{Totals, Units};
use super::pools::{self, Pool};
use super::shares;
use super::strips::Strips;
use super::sums::{self, Outputs, SumStack, Sums};
use super::trunk::Rows;
use super::windows::{Version, Windows};
use crate::engine::board::{Board, Cell, CellSet};
use crate::engine::eval::{Estimate, PatternEval, PolicyMode, terms};
use crate::engine::simd::{FEATURES, Features, Refresh, STRIP_FEATURES, Simd, Site, Strip};
use crate::game::{Color, Position};

/// The root, or a move that has been followed from it.
struct Step {
    cell: Cell,
    color: Color,
    /// How many versions of cells there were after it.
    versions: usize,
    /// Where its strips' sums begin.
    sums: usize,
    /// Of the cells' features.
    totals: [i16; FEATURES],
    /// The first layer, once it has been worked out.
    units: Option<Units>,
}

/// What a version of a cell comes to.
#[derive(Clone, Copy)]
struct Activations {
    features: Features,
    shares: [Strip; 4],
}

impl Activations {
    const ZERO: Self = Self { features: Features::ZERO, shares: [Strip([0; _]); 4] };
}

pub struct Accumulator<'a> {
    simd: Simd,
    network: &'a Network,
    tables: &'a PatternEval,
    windows: Windows,
    strips: Strips,
    path: Vec<Step>,
    /// For each version of a cell. It never shrinks.
    activations: Vec<Activations>,
    sums: SumStack,
    empty_pool: Pool,
}

impl<'a> Accumulator<'a> {
    /// It follows a board that starts from this position.
    pub fn new(
        simd: Simd,
        network: &'a Network,
        tables: &'a PatternEval,
        position: &Position,
    ) -> Self {
        let (grid, trunk) = (position.grid(), &*network.trunk);
        let (mut windows, mut strips) = (Windows::empty(grid), Strips::empty(grid));
        let versions = windows.versions().len();
        let mut activations = Vec::with_capacity(versions + Windows::USUAL_PLIES * Windows::STAR);
        let mut sums = SumStack::with_room_for(Windows::USUAL_PLIES * strips.count());
        activations.resize(versions, Activations::ZERO);
        let mut refresh_all = |windows: &Windows, strips: &Strips| {
            simd.run(
                #[inline(always)]
                |simd| {
                    let (mut totals, sums) = ([0; FEATURES], sums.latest_mut());
                    sums[..strips.count() * STRIP_FEATURES].fill(0);
                    for (version, new) in windows.versions().iter().zip(&mut activations) {
                        let cell = (&Activations::ZERO, new);
                        refresh(simd, (trunk.rows(), strips), version, cell, (&mut totals, sums));
                    }
                    let outputs = Outputs { sums, thresholds: trunk.thresholds };
                    (totals, pools::of_strips(strips, outputs)[0])
                },
            )
        };
        let (empty_totals, empty_pool) = refresh_all(&windows, &strips);
        for color in Color::BOTH {
            for stone in position.stones(color).map(Cell::of) {
                windows.set_up(stone, color);
                strips.place(stone, color);
            }
        }
        let (totals, _) = refresh_all(&windows, &strips);
        let totals = std::array::from_fn(|lane| totals[lane].wrapping_sub(empty_totals[lane]));
        let mut path = Vec::with_capacity(Windows::USUAL_PLIES);
        path.push(Step {
            cell: Cell::default(),
            color: Color::Black,
            versions,
            sums: 0,
            totals,
            units: None,
        });
        Self { simd, network, tables, windows, strips, path, activations, sums, empty_pool }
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
                let (features, strips) = head.policy(simd, &units, mover as usize);
                let weights = Site { features: &features, strips };
                let (outputs, by_tables) = (self.outputs(), self.tables.move_scorer(board, mode));
                let (mut listed, mut len) = ([Cell::default(); Cell::COUNT], 0);
                cells.for_each(|cell| {
                    listed[len % Cell::COUNT] = cell;
                    len += 1;
                });
                for (four, first) in listed.as_chunks().0.iter().zip((0..len).step_by(4)) {
                    let [a, b, c, d] = *four;
                    let sites = [
                        self.site(board, a, outputs),
                        self.site(board, b, outputs),
                        self.site(board, c, outputs),
                        self.site(board, d, outputs),
                    ];
                    let dots = simd.dots(sites, weights);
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
    fn outputs(&self) -> Outputs<'_> {
        Outputs { sums: self.sums.latest(), thresholds: self.network.trunk.thresholds }
    }

    #[inline(always)]
    fn site(&self, board: &Board, cell: Cell, outputs: Outputs<'_>) -> Site<'_> {
        Site {
            features: &self.activations[self.windows.latest(cell)].features,
            strips: outputs.crossing(&self.strips.live(board, cell)),
        }
    }

    #[inline(always)]
    fn first_layer(&mut self, simd: Simd, board: &Board) -> Units {
        if let Some(units) = self.path[board.ply()].units {
            return units;
        }
        let strips = &pools::inputs(board, &self.strips, self.outputs(), &self.empty_pool);
        let (step, mover) = (&mut self.path[board.ply()], board.to_move());
        let (totals, head) = (Totals { cells: &step.totals, strips }, &self.network.heads[mover]);
        let (value, initiative) = (self.tables.value(board), terms::initiative(board));
        let units = head.first_layer(simd, totals, mover as usize, value, initiative);
        *step.units.insert(units)
    }

    /// Takes back the moves that the board has left, and makes those that it has made since.
    fn catch_up(&mut self, board: &Board) {
        let played = |ply: usize| board.recent_move(board.ply() - ply);
        let steps = self.path[1..].iter().zip(1..=board.ply());
        let shared = steps.take_while(|(step, ply)| Some(step.cell) == played(*ply)).count();
        for step in self.path.drain(shared + 1..).rev() {
            self.strips.take_back(step.cell, step.color);
        }
        self.windows.truncate(self.path[shared].versions);
        self.sums.start = self.path[shared].sums;
        for ply in shared + 1..=board.ply() {
            let is_movers = (board.ply() - ply) % 2 == 1;
            let color = if is_movers { board.to_move() } else { board.to_move().opponent() };
            self.make(played(ply).expect("a search makes no passes"), color);
        }
    }

    fn make(&mut self, stone: Cell, color: Color) {
        let Step { versions: old_len, totals, .. } = self.path[self.path.len() - 1];
        if self.activations.len() < old_len + Windows::STAR {
            self.activations.resize(old_len + Windows::STAR, Activations::ZERO);
        }
        self.sums.push(self.strips.count());
        let (start, sums, rows) =
            (self.sums.start, self.sums.latest_mut(), self.network.trunk.rows());
        let (old, new) = self.activations.split_at_mut(old_len);
        let (windows, strips, path) = (&mut self.windows, &mut self.strips, &mut self.path);
        self.simd.run(
            #[inline(always)]
            move |simd| {
                let view = color.opponent() as usize;
                for split in strips.place(stone, color) {
                    let mut moved = Strip::default();
                    for cell in split.cells() {
                        moved = moved + old[windows.latest(cell)].shares[split.line % 4];
                    }
                    sums::add(sums, split.from, view, &(Strip::default() - moved));
                    sums::add(sums, split.to, view, &moved);
                }
                windows.place(stone, color, |window| rows.prefetch(window));
                let versions = windows.versions();
                let mut totals = totals;
                for (version, new) in versions[old_len..].iter().zip(new) {
                    let old = &old[usize::from(version.replaces)];
                    refresh(simd, (rows, strips), version, (old, new), (&mut totals, sums));
                }
                let versions = versions.len();
                path.push(Step { cell: stone, color, versions, sums: start, totals, units: None });
            },
        );
    }
}

/// Works out a cell's new version, and puts it in the old one's place in the totals and the sums.
#[inline(always)]
fn refresh(
    simd: Simd,
    (rows, strips): (Rows<'_>, &Strips),
    version: &Version,
    (old, new): (&Activations, &mut Activations),
    (totals, sums): (&mut [i16; FEATURES], &mut Sums),
) {
    let [a, b, c, d] = version.windows();
    let [a, b, c, d] = [rows.of(a), rows.of(b), rows.of(c), rows.of(d)];
    let shares = shares::of_cell([&a.strips, &b.strips, &c.strips, &d.strips]);
    let rows = [&a.features, &b.features, &c.features, &d.features];
    simd.refresh(Refresh { rows, old: &old.features, new: &mut new.features }, totals);
    for (line, &[black, white]) in strips.through(version.cell).iter().enumerate() {
        let change = shares[line] - old.shares[line];
        sums::add(sums, black, 0, &change);
        sums::add(sums, white, 1, &change);
    }
    new.shares = shares;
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
