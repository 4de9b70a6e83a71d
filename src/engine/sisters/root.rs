//! The root: iterative deepening, and the lines that are reported.

use std::cmp::Reverse;

use super::mirrors::rank_with_images;
use super::pvs::{is_likely_loss, is_unproven, unproven};
use super::search::{Plays, Search, Stopped};
use super::threats::Threats;
use super::{Analysis, Greedy, Line};
use crate::engine::search::{Score, Window};
use crate::game::Point;
use crate::game::sister::{Color, Game, Position};

const MAX_DEPTH: u32 = 60;
/// The root tries as many turns as a node this much deeper, and twice over.
const EXTRA_WIDTH: i32 = 2;
/// The root's own threat search gets this many nodes, and a quarter of all others.
const THREAT_NODES: u64 = 500;

/// No iteration starts after this percentage of a move's share of the clock.
const LAST_START: u32 = 70;

pub struct Choice {
    /// The turn, and what is expected to follow.
    pub line: Plays,
    /// None until it is searched, and whenever it is only known not to be among the best.
    pub score: Option<Score>,
}

pub struct Root<'a> {
    pub search: Search<'a>,
    position: &'a Position,
    pub mover: Color,
    pub begun: Option<Point>,
    /// Best first.
    pub choices: Vec<Choice>,
    /// Whether a loss with every choice is a loss with every turn that the request allows.
    pub complete: bool,
    depth: u32,
    threat_effort: i32,
    threat_nodes: u64,
}

impl<'a> Root<'a> {
    pub fn new(search: Search<'a>, position: &'a Position) -> Self {
        let mut root = Self {
            search,
            position,
            mover: position.to_move(),
            begun: position.begun(),
            choices: Vec::new(),
            complete: false,
            depth: 0,
            threat_effort: 0,
            threat_nodes: 0,
        };
        if position.outcome().is_none() {
            root.list_choices(position);
        }
        root
    }

    pub fn deepen(mut self, mut report: impl FnMut(&Analysis)) -> Analysis {
        let last = self.search.request.depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH));
        while !self.choices.is_empty() && self.iterate().is_ok() {
            self.depth += 1;
            self.search.node_limit = self.search.request.nodes;
            report(&self.analysis());
            let timer = &self.search.timer;
            let mut open = self.choices.iter().filter(|it| !it.score.is_some_and(Score::is_loss));
            let is_forced = timer.is_playing() && open.nth(1).is_none();
            if self.depth >= last || self.is_decided() || is_forced || timer.has_used(LAST_START) {
                break;
            }
        }
        self.analysis()
    }

    fn has_three_players(&self) -> bool {
        self.search.board.game() == Game::ThreePlayer
    }

    pub fn wanted(&self) -> usize {
        self.search.request.lines.max(1)
    }

    pub fn threats(&self) -> Threats {
        Threats::of(&self.search.board, self.search.board.game().after(self.mover))
    }

    fn is_decided(&self) -> bool {
        let decided = |choice: &Choice| choice.score.is_some_and(Score::is_decided);
        let wins = self.choices.iter().take_while(|choice| choice.score.is_some_and(Score::is_win));
        wins.count() >= self.wanted() || self.choices.iter().all(decided)
    }

    fn iterate(&mut self) -> Result<(), Stopped> {
        self.seek_forced_win()?;
        self.search.thorough = false;
        if !self.is_decided() {
            self.rank_choices()?;
        }
        if !self.has_three_players() && self.choices[0].score.is_some_and(is_unproven) {
            self.search.thorough = true;
            self.rank_choices()?;
        }
        Ok(())
    }

    /// Raises the effort of the threat search for as long as its share of the nodes lasts.
    fn seek_forced_win(&mut self) -> Result<(), Stopped> {
        let (mover, threats) = (self.mover, self.threats());
        while self.threat_effort < self.search.max_effort
            && self.threat_nodes < THREAT_NODES + self.search.nodes / 4
            && !self.choices[0].score.is_some_and(Score::is_win)
            && Threats::of(&self.search.board, mover).win().is_none()
        {
            self.threat_effort += 1;
            let (before, effort) = (self.search.nodes, self.threat_effort);
            let end = match self.has_three_players() {
                true => self.search.threat_search_of_three(mover, mover, effort)?,
                false => self.search.threat_search(mover, &threats, effort)?,
            };
            self.threat_nodes += self.search.nodes - before;
            let line = std::mem::take(&mut self.search.lines[0]);
            if let Some(end) = end.filter(|_| self.allows(line[0])) {
                self.choices.retain(|choice| choice.line[0] != line[0]);
                self.choices.insert(0, Choice { line, score: Some(Score::win_in(end)) });
            }
        }
        Ok(())
    }

    /// Searches the likely choices one ply deeper. Those before `index` are always in their new
    /// order, so the search may stop at any time.
    fn rank_choices(&mut self) -> Result<(), Stopped> {
        let (mover, depth, wanted) = (self.mover, self.depth as i32, self.wanted());
        let width = 2 * self.search.width(depth + EXTRA_WIDTH) + wanted;
        for index in 0..self.choices.len() {
            let bar = self.choices.get(wanted - 1).filter(|_| index >= wanted);
            let alpha = bar.and_then(|choice| choice.score).unwrap_or(Window::FULL.alpha);
            if index >= width && !is_likely_loss(alpha) {
                break;
            }
            let choice = &mut self.choices[index];
            if !choice.score.is_some_and(Score::is_decided) {
                let (play, window) = (choice.line[0], Window { alpha, ..Window::FULL });
                let rank = if index < wanted { 0 } else { index.div_ceil(2) };
                let score = self.search.after(mover, play, |search| match search.board.game() {
                    Game::ThreePlayer => search.search_turn_of_three(mover, depth),
                    _ => search.search_turn(mover, window, depth, rank),
                })?;
                self.search.keep_line(play);
                choice.line = std::mem::take(&mut self.search.lines[0]);
                let is_known = score > alpha
                    || score.is_loss()
                    || self.search.board.game() == Game::ThreePlayer;
                choice.score = is_known.then_some(score);
            }
            // A lost turn goes behind even those that have no score.
            let key = |choice: &Choice| Reverse(choice.score.unwrap_or(Score::DRAW.min(alpha)));
            let own = key(&self.choices[index]);
            if self.choices[index].score.is_some() {
                let place = self.choices[..index].iter().position(|other| key(other) > own);
                self.choices[place.unwrap_or(index)..=index].rotate_right(1);
            }
        }
        self.choices.sort_by_key(|choice| choice.score.is_some_and(Score::is_loss));
        Ok(())
    }

    fn analysis(&mut self) -> Analysis {
        // A search that was stopped may just have found that its first choice loses.
        self.choices.sort_by_key(|choice| choice.score.is_some_and(Score::is_loss));
        let shown = self.choices.iter().enumerate().take(self.wanted());
        let shown = shown.filter(|(rank, choice)| *rank == 0 || choice.score.is_some());
        let shown: Vec<_> = shown.map(|(_, choice)| (choice.line.clone(), choice.score)).collect();
        let mut lines: Vec<_> =
            shown.into_iter().map(|(line, score)| self.line(line, score)).collect();
        lines.sort_by_key(|line| Reverse(line.score));
        if !self.complete && lines.first().is_some_and(|line| line.score.is_loss()) {
            lines.iter_mut().for_each(|line| line.score = unproven(line.score));
        }
        if self.wanted() > 1 {
            let allows = |turn| self.allows_turn(turn);
            lines = rank_with_images(self.position, &lines, self.wanted(), allows);
        }
        Analysis {
            lines,
            depth: self.depth,
            nodes: self.search.nodes,
            time: self.search.timer.elapsed(),
        }
    }

    /// A search stops where a win has become plain, so the last turns of one are added here.
    fn line(&mut self, mut plays: Plays, score: Option<Score>) -> Line {
        let score = score.unwrap_or_else(|| match self.has_three_players() {
            true => self.search.evaluate_of_three(self.mover),
            false => self.search.evaluate(self.mover),
        });
        let board = &mut self.search.board;
        let game = board.game();
        let movers = std::iter::successors(Some(self.mover), |&color| Some(game.after(color)));
        let length = score.mate().map_or(0, |plies| plies.unsigned_abs() as usize);
        let length = if length <= plays.len() + 2 { length.max(plays.len()) } else { plays.len() };
        let mut made = Vec::new();
        for (ply, mover) in movers.enumerate().take(length) {
            if ply == plays.len() {
                plays.extend(Greedy::new(0).play(board, mover));
            }
            let Some(&play) = plays.get(ply) else { break };
            board.make(mover, play);
            made.push((mover, play));
            if board.has_won(mover) {
                break;
            }
        }
        made.iter().rev().for_each(|&(mover, play)| board.unmake(mover, play));
        let mut turns: Vec<_> = made.into_iter().map(|(_, play)| board.turn(play)).collect();
        // A stone that is down, or that was asked for, is named first.
        let only = &self.search.request.only;
        let asked = turns[0].points().find(|at| game == Game::Connect6 && only.contains(at));
        if let Some(first) = self.begun.or(asked).filter(|&first| first != turns[0].stone) {
            turns[0].second = Some(std::mem::replace(&mut turns[0].stone, first));
        }
        Line { rank: 1, score, turns }
    }
}
