//! The NNUE accumulator: the features of every cell of one search's board. It is updated lazily,
//! when asked for a value or a policy, which many nodes never do.

use super::Network;
use super::head::{Totals, Units};
use super::pools::{self, Pool};
use super::strips::{self, ByStrip, Strips};
use super::trunk::Rows;
use super::windows::{Version, Windows};
use crate::engine::board::{Board, Cell, CellSet};
use crate::engine::eval::{Estimate, PatternEval, PolicyMode, terms};
use crate::engine::simd::{FEATURES, Features, Refresh, Simd, Site, Strip};
use crate::game::{Color, Position};

/// The root, or a move that has been followed from it.
struct Step {
    cell: Cell,
    /// How many versions of cells there were after it.
    versions: usize,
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
    /// What each strip's cells have given it, for each step in turn. After the last, there is room for
    /// a whole [`ByStrip`].
    sums: Vec<Strip>,
    empty_pool: Pool,
    outputs: ByStrip,
    /// The step that the outputs are of.
    outputs_ply: Option<usize>,
}

impl<'a> Accumulator<'a> {
    /// It follows a board that starts from this position.
    pub fn new(
        simd: Simd,
        network: &'a Network,
        tables: &'a PatternEval,
        position: &Position,
    ) -> Self {
        let (mut windows, strips) = (Windows::empty(position.grid()), Strips::new(position.size()));
        let (versions, trunk) = (windows.versions().len(), &*network.trunk);
        let (mut activations, mut sums) =
            (vec![Activations::ZERO; versions], [Strip::default(); Strips::MOST]);
        let mut refresh_all = |windows: &Windows| {
            simd.run(
                #[inline(always)]
                |simd| {
                    let mut totals = [0; FEATURES];
                    for (&version, new) in windows.versions().iter().zip(&mut activations) {
                        let (old, totals) = (*new, (&mut totals, &mut sums));
                        refresh(simd, (trunk.rows(), &strips), version, (&old, new), totals);
                    }
                    let outputs = sums.map(|sum| strips::output(sum, trunk.thresholds));
                    (totals, pools::of_strips(&outputs[..strips.count()])[0])
                },
            )
        };
        let (_, empty_pool) = refresh_all(&windows);
        for color in Color::BOTH {
            position.stones(color).for_each(|point| windows.set_up(Cell::of(point), color));
        }
        let (totals, _) = refresh_all(&windows);
        let mut path = Vec::with_capacity(Windows::USUAL_PLIES);
        path.push(Step { cell: Cell::default(), versions, totals, units: None });
        let (outputs, mut sums) = (sums, Vec::with_capacity(Windows::USUAL_PLIES * strips.count()));
        sums.extend(outputs);
        activations.reserve(Windows::USUAL_PLIES * Windows::STAR);
        Self {
            simd,
            network,
            tables,
            windows,
            strips,
            path,
            activations,
            sums,
            empty_pool,
            outputs,
            outputs_ply: None,
        }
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
                self.update_outputs(board.ply());
                let by_tables = self.tables.move_scorer(board, mode);
                let (mut listed, mut len) = ([Cell::default(); Cell::COUNT], 0);
                cells.for_each(|cell| {
                    listed[len % Cell::COUNT] = cell;
                    len += 1;
                });
                for (four, first) in listed.as_chunks().0.iter().zip((0..len).step_by(4)) {
                    let [a, b, c, d] = *four;
                    let sites = [self.site(a), self.site(b), self.site(c), self.site(d)];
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
    fn site(&self, cell: Cell) -> Site<'_> {
        Site {
            features: &self.activations[self.windows.latest(cell)].features,
            strips: self.strips.crossing(cell, &self.outputs),
        }
    }

    #[inline(always)]
    fn update_outputs(&mut self, ply: usize) {
        if self.outputs_ply.replace(ply) != Some(ply) {
            let (count, thresholds) = (self.strips.count(), self.network.trunk.thresholds);
            for (output, &sum) in self.outputs.iter_mut().zip(&self.sums[ply * count..][..count]) {
                *output = strips::output(sum, thresholds);
            }
        }
    }

    #[inline(always)]
    fn first_layer(&mut self, simd: Simd, board: &Board) -> Units {
        if let Some(units) = self.path[board.ply()].units {
            return units;
        }
        self.update_outputs(board.ply());
        let strips = &pools::inputs(board, &self.strips, &self.outputs, &self.empty_pool);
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
        self.outputs_ply = None;
        let rows = self.network.trunk.rows();
        self.windows.place(cell, color, |window| rows.prefetch(window));
        let versions = self.windows.versions();
        if self.activations.len() < versions.len() {
            self.activations.resize(versions.len(), Activations::ZERO);
        }
        let (count, start) = (self.strips.count(), self.path.len() * self.strips.count());
        if self.sums.len() < start + Strips::MOST {
            self.sums.resize(start + Strips::MOST, Strip::default());
        }
        self.sums.copy_within(start - count..start, start);
        let sums = self.sums[start..].first_chunk_mut().expect("there is room for them");
        let (old, new) = self.activations.split_at_mut(old_len);
        let (layout, path) = ((rows, &self.strips), &mut self.path);
        self.simd.run(
            #[inline(always)]
            move |simd| {
                let mut totals = totals;
                for (&version, new) in versions[old_len..].iter().zip(new) {
                    let old = &old[usize::from(version.replaces)];
                    refresh(simd, layout, version, (old, new), (&mut totals, sums));
                }
                path.push(Step { cell, versions: versions.len(), totals, units: None });
            },
        );
    }
}

/// Works out a cell's new version, and puts it in the old one's place in the totals and the sums.
#[inline(always)]
fn refresh(
    simd: Simd,
    (rows, strips): (Rows<'_>, &Strips),
    version: Version,
    (old, new): (&Activations, &mut Activations),
    (totals, sums): (&mut [i16; FEATURES], &mut ByStrip),
) {
    let [a, b, c, d] = version.windows();
    let [a, b, c, d] = [rows.of(a), rows.of(b), rows.of(c), rows.of(d)];
    let shares = strips::shares([&a.strips, &b.strips, &c.strips, &d.strips]);
    let rows = [&a.features, &b.features, &c.features, &d.features];
    simd.refresh(Refresh { rows, old: &old.features, new: &mut new.features }, totals);
    for (line, strip) in strips.through(version.cell).into_iter().enumerate() {
        sums[strip] = sums[strip] + shares[line].zip(old.shares[line], u8::wrapping_sub);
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
