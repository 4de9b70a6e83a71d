//! The root: which turns are considered, iterative deepening, and the lines that are reported.

use std::cmp::Reverse;

use super::board::Play;
use super::pvs::{is_likely_loss, is_unproven, unproven};
use super::ranking::{self, ALL, Ranked};
use super::search::{Plays, Search, Stopped};
use super::threats::Threats;
use super::{Analysis, Greedy, Line, duties};
use crate::rules::Point;
use crate::rules::sister::{Color, Game, Position};
use crate::search::{Score, Window};

const MAX_DEPTH: u32 = 60;
/// The root tries as many turns as a node this much deeper, and twice over.
const EXTRA_WIDTH: i32 = 2;
/// The root's own threat search gets this many nodes, and a quarter of all others.
const THREAT_NODES: u64 = 500;
const MOST_EFFORT: i32 = 60;
/// No iteration starts after this percentage of a move's share of the clock.
const LAST_START: u32 = 70;

struct Choice {
    /// The turn, and what is expected to follow.
    line: Plays,
    /// None until it is searched, and whenever it is only known not to be among the best.
    score: Option<Score>,
}

pub struct Root<'a> {
    search: Search<'a>,
    mover: Color,
    begun: Option<Point>,
    /// Best first.
    choices: Vec<Choice>,
    /// Whether a loss with every choice is a loss with every turn that the request allows.
    complete: bool,
    depth: u32,
    threat_effort: i32,
    threat_nodes: u64,
}

impl<'a> Root<'a> {
    pub fn new(search: Search<'a>, position: &Position) -> Self {
        let mut root = Self {
            search,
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

    fn wanted(&self) -> usize {
        self.search.request.lines.max(1)
    }

    fn threats(&self) -> Threats {
        Threats::of(&self.search.board, self.search.board.game().after(self.mover))
    }

    /// A turn must keep a stone that is already down, take one of the `only` points if there are
    /// any, and take none that is excluded.
    fn allows(&self, play: Play) -> bool {
        let (request, turn) = (self.search.request, self.search.board.turn(play));
        let new = || turn.points().filter(|&point| Some(point) != self.begun);
        let keeps = |begun| begun == turn.stone || (self.is_pair() && Some(begun) == turn.second);
        self.begun.is_none_or(keeps)
            && (request.only.is_empty() || new().any(|point| request.only.contains(&point)))
            && !new().any(|point| request.exclude.contains(&point))
    }

    fn is_pair(&self) -> bool {
        self.search.board.game() == Game::Connect6
    }

    fn list_choices(&mut self, position: &Position) {
        let (mover, threats, request) = (self.mover, self.threats(), self.search.request);
        let board = &mut self.search.board;
        let win = Threats::of(board, mover).win();
        let stones = board.hand(mover).stones();
        let named = self.begun.map_or(request.only.clone(), |begun| vec![begun]);
        let named = named.into_iter().filter(|&at| position.is_empty(at) || Some(at) == self.begun);
        let named: Vec<_> = named.map(|point| board.cell(point)).collect();
        let duty = (board.game() == Game::ThreePlayer).then(|| duties::duty(board, mover));
        let effort = self.search.effort(0);
        let urgent = match duty {
            None if win.is_none() => self.search.urgent_cells(mover, &threats, effort).ok(),
            _ => None,
        };
        let urgent = urgent.unwrap_or_default();
        let mut chooser = self.search.chooser(mover, &urgent);
        let mut turns = match &duty {
            Some(duty) => chooser.dutiful(duty, ALL),
            None => chooser.turns(&threats, ALL),
        };
        turns.extend(win.map(|play| (i32::MAX, play)));
        self.complete = duty.is_some() || self.begun.is_some() || threats.need() + 1 >= stones;
        let is_legal = |cell| duty.as_ref().is_none_or(|it| it.is_empty() || it.contains(&cell));
        for cell in named {
            let more = self.search.chooser(mover, &urgent).beginning_with((0, cell), ALL);
            let wins = Threats::of(&self.search.board, mover).0.iter().any(|gap| gap.holds(cell));
            turns.extend(more.into_iter().filter(|_| wins || is_legal(cell)));
        }
        turns.retain(|&mut (_, play)| self.allows(play));
        if turns.is_empty() && duty.as_ref().is_none_or(|duty| duty.is_empty()) {
            turns = self.last_resort();
        }
        ranking::sort(&mut turns);
        let choice = |(_, play)| Choice { line: Plays::from_slice(&[play]), score: None };
        self.choices = turns.into_iter().map(choice).collect();
        // Even a search that is stopped at once must not miss a win, or leave one.
        let mut choices = std::mem::take(&mut self.choices);
        choices.iter_mut().for_each(|choice| choice.score = self.outright(choice.line[0]));
        choices.sort_by_key(|choice| Reverse(choice.score.unwrap_or(Score::DRAW)));
        self.choices = choices;
    }

    /// Any allowed turns, for a player who cannot block or may not play the likely cells.
    fn last_resort(&mut self) -> Ranked<Play> {
        let (mover, request) = (self.mover, self.search.request);
        let count = request.exclude.len() + self.wanted() + 1;
        let mut chooser = self.search.chooser(mover, &[]);
        let mut cells = chooser.cells(mover, count);
        cells.retain(|&mut (_, cell)| !request.exclude.contains(&chooser.board.point(cell)));
        let mut turns: Ranked<_> =
            cells.into_iter().flat_map(|first| chooser.beginning_with(first, count)).collect();
        turns.retain(|&mut (_, play)| self.allows(play));
        turns
    }

    /// The score of a turn that wins, or that lets the next player win.
    fn outright(&mut self, play: Play) -> Option<Score> {
        let board = &mut self.search.board;
        board.make(self.mover, play);
        let loses = Threats::of(board, board.game().after(self.mover)).win().is_some();
        let wins = board.has_won(self.mover);
        board.unmake(self.mover, play);
        wins.then_some(Score::win_in(1)).or(loses.then_some(Score::loss_in(2)))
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
        while self.threat_effort < MOST_EFFORT.min(self.search.sight)
            && self.threat_nodes < THREAT_NODES + self.search.nodes / 4
            && !self.choices[0].score.is_some_and(Score::is_win)
            && Threats::of(&self.search.board, mover).win().is_none()
        {
            self.threat_effort += 1;
            let (before, effort) = (self.search.nodes, self.threat_effort);
            let end = match self.has_three_players() {
                true => self.search.besiege(mover, mover, effort)?,
                false => self.search.force(mover, &threats, effort)?,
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
                    Game::ThreePlayer => search.judge_of_three(mover, depth),
                    _ => search.judge(mover, window, depth, rank),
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
        if let Some(begun) = self.begun.filter(|&begun| begun != turns[0].stone) {
            turns[0].second = Some(std::mem::replace(&mut turns[0].stone, begun));
        }
        Line { score, turns }
    }
}
