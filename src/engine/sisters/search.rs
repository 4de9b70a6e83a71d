//! What every part of a search shares: the board, the limits, and the lines found.

use smallvec::SmallVec;

use super::attacks::Attacks;
use super::board::{Board, Play};
use super::params::Params;
use super::ranking::{Ranked, Ranker};
use super::turns::TurnGenerator;
use super::windows::Cell;
use crate::engine::board;
use crate::engine::search::{Request, Stage, TimeManager, TranspositionTable};
use crate::game::sister::{Color, Position};

/// No line is followed further.
pub const MAX_PLY: usize = 100;
const NODES_BETWEEN_LOOKS: u64 = 16;
/// The first iteration may have this many nodes under any limit but zero, so that turns get scores.
const FIRST_NODES: u64 = 2_000;

/// A limit was reached. It travels as an error, so that no partial result is stored.
pub struct Stopped;

pub type Plays = SmallVec<[Play; 16]>;

pub struct Search<'a> {
    pub board: Board,
    pub ranker: Ranker,
    pub attacks: Attacks,
    pub params: Params,
    pub table: &'a TranspositionTable,
    pub request: &'a Request,
    pub timer: TimeManager,
    pub nodes: u64,
    pub node_limit: Option<u64>,
    /// Turns since the root.
    pub ply: usize,
    /// The best line from each ply of the current path.
    pub lines: Vec<Plays>,
    /// The most effort that a threat search gets.
    pub max_effort: i32,
    /// Whether a node whose likely turns all lose goes on to try every other.
    pub thorough: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        position: &Position,
        request: &'a Request,
        table: &'a TranspositionTable,
        max_effort: i32,
    ) -> Self {
        let stones = position.stones().len();
        let plies_left = position.rules().size().map_or(usize::MAX, |size| size.area() - stones);
        Self {
            timer: TimeManager::new(request, Stage { stones, plies_left }),
            board: Board::new(position),
            ranker: Ranker::default(),
            attacks: Attacks::default(),
            params: Params::of(position.game()),
            table,
            request,
            nodes: 0,
            node_limit: request
                .nodes
                .map(|nodes| if nodes > 0 { nodes.max(FIRST_NODES) } else { 0 }),
            ply: 0,
            lines: vec![Plays::new(); MAX_PLY + 3],
            max_effort,
            thorough: false,
        }
    }

    pub fn generator<'b>(&'b mut self, mover: Color, urgent: &'b [Cell]) -> TurnGenerator<'b> {
        TurnGenerator {
            board: &mut self.board,
            ranker: &mut self.ranker,
            params: &self.params,
            mover,
            urgent,
        }
    }

    /// Asks a question of the position after a turn.
    #[inline]
    pub fn after<T>(
        &mut self,
        mover: Color,
        play: Play,
        ask: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.count_node()?;
        self.board.make(mover, play);
        self.ply += 1;
        self.lines[self.ply].clear();
        let answer = ask(self);
        self.ply -= 1;
        self.board.unmake(mover, play);
        answer
    }

    /// Makes the line from here that turn, and then the line that was found after it.
    pub fn keep_line(&mut self, play: Play) {
        let (line, rest) = self.lines[self.ply..].split_at_mut(1);
        line[0].clear();
        line[0].push(play);
        line[0].extend_from_slice(&rest[0]);
    }

    /// The table has room for one cell, so it gets a hash of the turn, which only orders turns.
    pub fn hint(&self, play: Play) -> board::Cell {
        board::Cell::from_bits((self.board.play_key(play) % (board::Cell::COUNT as u64 - 1)) as u32)
    }

    /// Puts first the turns that fit a hint from the table.
    pub fn promote(&self, turns: &mut Ranked<Play>, hint: Option<board::Cell>) {
        if let Some(hint) = hint {
            turns.sort_by_key(|&(_, play)| self.hint(play) != hint);
        }
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Stopped> {
        if self.node_limit.is_some_and(|limit| self.nodes >= limit) {
            return Err(Stopped);
        }
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            if let Some(clock) = self.request.control.take_new_clock() {
                self.timer.set_clock(clock);
            }
            if self.request.control.is_stopped() || self.timer.is_out_of_time() {
                return Err(Stopped);
            }
        }
        self.nodes += 1;
        Ok(())
    }
}
