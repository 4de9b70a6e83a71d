//! The evaluation by pattern tables, which needs no network.

use std::sync::Arc;

use super::Weights;
use super::terms::{self, INITIATIVES, NEAR, PolicyMode, Term, WORTH_PER_SCORE};
use crate::engine::board::{Board, Cell, Pattern, PatternTable, Worth};
use crate::game::{ByColor, Color, Point, Position, Rule};

/// The score of playing on each pattern: by policy mode, and for the opponent and for its owner.
type MoveScores = [[Arc<[i16; Pattern::COUNT]>; 2]; 2];

/// Scores by the difference between two cells' indices, plus [`Cell::COUNT`].
type NearnessScores = [i16; 2 * Cell::COUNT];

/// The pattern-table evaluation: one rule's weights, laid out for quick look-up.
pub struct PatternEval {
    patterns: PatternTable,
    initiatives: ByColor<[i16; INITIATIVES]>,
    moves: ByColor<MoveScores>,
    /// By policy mode, and then by how many moves back.
    nearness: ByColor<Arc<[[NearnessScores; 2]; 2]>>,
}

impl PatternEval {
    pub fn new(weights: &Weights) -> Arc<Self> {
        let rule = weights.rule();
        let patterns = PatternTable::new(rule, |color, combination| {
            let worth = |on_move| weights.get(color, Term::Worth { combination, on_move }).into();
            Worth { on_move: worth(true), waiting: worth(false) }
        });
        let initiatives = ByColor::from_fn(|color| {
            std::array::from_fn(|held| weights.get(color, Term::Initiative(held)))
        });
        let moves = rule.for_each_side(|color| {
            PolicyMode::BOTH.map(|mode| {
                [false, true].map(|by_owner| {
                    Pattern::table(|combination| {
                        weights.get(color, Term::Move { combination, by_owner, mode })
                    })
                })
            })
        });
        let nearness = rule.for_each_side(|color| {
            Arc::new(PolicyMode::BOTH.map(|mode| {
                [0, 1].map(|back| {
                    nearness_scores(|distance| {
                        weights.get(color, Term::Nearness { distance, back, mode })
                    })
                })
            }))
        });
        Arc::new(Self { patterns, initiatives, moves, nearness })
    }

    /// A copy that shares none of the large tables.
    pub fn replicate(&self) -> Self {
        let moves = self.rule().for_each_side(|color| {
            self.moves[color]
                .each_ref()
                .map(|pair| pair.each_ref().map(|it| Pattern::replicate(it)))
        });
        let nearness = self.nearness.clone();
        Self { patterns: self.patterns.replicate(), moves, nearness, ..*self }
    }

    pub fn rule(&self) -> Rule {
        self.patterns.rule()
    }

    /// A board that keeps this evaluation's sums.
    pub fn board(&self, position: &Position) -> Board {
        Board::new(position, &self.patterns)
    }

    /// The score for the side to move.
    #[inline]
    pub fn value(&self, board: &Board) -> i32 {
        let mover = board.to_move();
        let worth = board.worth(mover).on_move - board.worth(mover.opponent()).waiting;
        worth / WORTH_PER_SCORE
            + i32::from(self.initiatives[mover][terms::initiative(board) % INITIATIVES])
    }

    /// Scores moves for the side to move; the higher, the more likely to be best.
    #[inline(always)]
    pub fn move_scorer(&self, board: &Board, mode: PolicyMode) -> impl Fn(Cell) -> i32 {
        let mover = board.to_move();
        let on_patterns = |owner| &*self.moves[owner][mode as usize][usize::from(owner == mover)];
        let (black, white) = (on_patterns(Color::Black), on_patterns(Color::White));
        let near = |back: usize| {
            // The last cell is far from every cell of every board.
            let from = board.recent_move(back).map_or(Cell::COUNT - 1, Cell::index);
            let scores = &self.nearness[mover][mode as usize][back][Cell::COUNT - from..];
            scores.first_chunk::<{ Cell::COUNT }>().expect("it is twice as long")
        };
        let (last, own_last) = (near(0), near(1));
        move |cell| {
            i32::from(black[board.pattern(Color::Black, cell).index()])
                + i32::from(white[board.pattern(Color::White, cell).index()])
                + i32::from(last[cell.index()])
                + i32::from(own_last[cell.index()])
        }
    }
}

fn nearness_scores(score: impl Fn(usize) -> i16) -> NearnessScores {
    let mut scores = [score(0); _];
    let middle = Point::new(NEAR, NEAR);
    for way in (-NEAR..=NEAR).flat_map(|right| (-NEAR..=NEAR).map(move |up| (right, up))) {
        let difference =
            Cell::COUNT + Cell::of(middle.step(way, 1)).index() - Cell::of(middle).index();
        scores[difference] = score(terms::distance(way));
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::scramble;
    use crate::engine::board::tests::games::random_game;
    use crate::game::Size;

    #[test]
    fn look_ups_add_up_the_same_terms_as_the_plain_lists() {
        for rule in [Rule::Standard, Rule::Renju] {
            let weights = Weights::from_fn(rule, |color, term| {
                scramble(term.index(rule, color) as u64) as i32 % 999
            });
            let weight = |(color, term)| i32::from(weights.get(color, term));
            let pattern_eval = PatternEval::new(&weights);
            for position in (0..6).flat_map(|seed| {
                random_game(rule, Size::new(26, 26 - 4 * seed).unwrap(), seed as u64)
            }) {
                let board = pattern_eval.board(&position);
                let (mut worth, mut initiative) = (0, 0);
                for (color, term) in terms::of_value(&board) {
                    match term {
                        Term::Worth { on_move: true, .. } => worth += weight((color, term)),
                        Term::Worth { on_move: false, .. } => worth -= weight((color, term)),
                        _ => initiative += weight((color, term)),
                    }
                }
                assert_eq!(pattern_eval.value(&board), worth / WORTH_PER_SCORE + initiative);
                for mode in PolicyMode::BOTH {
                    let score = pattern_eval.move_scorer(&board, mode);
                    for cell in board.empty_cells().iter() {
                        let plain: i32 =
                            terms::of_move(&board, cell, mode).map(weight).iter().sum();
                        assert_eq!(score(cell), plain, "{cell:?} after {:?}", position.moves());
                    }
                }
            }
        }
    }
}
