//! The turns that the root chooses from.

use std::cmp::Reverse;

use super::board::Play;
use super::duties;
use super::ranking::{self, ALL, Ranked};
use super::root::{Choice, Root};
use super::search::Plays;
use super::threats::{Gap, Threats};
use crate::engine::search::Score;
use crate::game::sister::{Game, Position, Turn};

/// On the unbounded board, only so many of the likeliest turns are chosen from.
const MOST_UNBOUNDED_CHOICES: usize = 1000;

impl Root<'_> {
    /// A turn must keep a stone that is already down, take one of the `only` points if there are
    /// any, and take none that is excluded.
    pub fn allows(&self, play: Play) -> bool {
        self.allows_turn(self.search.board.turn(play))
    }

    pub fn allows_turn(&self, turn: Turn) -> bool {
        let request = self.search.request;
        let new = || turn.points().filter(|&point| Some(point) != self.begun);
        let keeps = |begun| begun == turn.stone || (self.is_pair() && Some(begun) == turn.second);
        self.begun.is_none_or(keeps)
            && (request.only.is_empty() || new().any(|point| request.only.contains(&point)))
            && !new().any(|point| request.exclude.contains(&point))
    }

    fn is_pair(&self) -> bool {
        self.search.board.game() == Game::Connect6
    }

    pub fn list_choices(&mut self, position: &Position) {
        let (mover, threats, request) = (self.mover, self.threats(), self.search.request);
        let board = &mut self.search.board;
        let win = Threats::of(board, mover).win();
        let stones = board.hand(mover).stones();
        let named = self.begun.map_or(request.only.clone(), |begun| vec![begun]);
        let named = named.into_iter().filter(|&at| position.is_empty(at) || Some(at) == self.begun);
        let named: Vec<_> = named.map(|point| board.cell(point)).collect();
        let duty = (board.game() == Game::ThreePlayer).then(|| duties::duty(board, mover));
        let (effort, care) = (self.search.effort(0), self.search.care());
        let urgent = match duty {
            None if win.is_none() => self.search.urgent_cells(mover, &threats, effort, care).ok(),
            _ => None,
        };
        // A point that was asked for must be listed as a second stone, however idle.
        let mut urgent = urgent.unwrap_or_default();
        urgent.extend(
            request
                .only
                .iter()
                .filter(|&&at| position.is_empty(at))
                .map(|&at| self.search.board.cell(at)),
        );
        let mut generator = self.search.generator(mover, &urgent);
        let mut turns = match &duty {
            Some(duty) => generator.dutiful(duty, ALL),
            None => generator.turns(&threats, ALL),
        };
        turns.extend(win.map(|play| (i32::MAX, play)));
        self.complete = duty.is_some() || self.begun.is_some() || threats.need() + 1 >= stones;
        let is_legal = |cell| duty.as_ref().is_none_or(|it| it.is_empty() || it.contains(&cell));
        for cell in named {
            let more = self.search.generator(mover, &urgent).beginning_with((0, cell), ALL);
            let wins = Threats::of(&self.search.board, mover).0.iter().any(|gap| gap.holds(cell));
            turns.extend(more.into_iter().filter(|_| wins || is_legal(cell)));
        }
        self.keep_allowed(&mut turns);
        if turns.is_empty() && duty.as_ref().is_none_or(|duty| duty.is_empty()) {
            turns = self.last_resort();
        }
        ranking::sort(&mut turns);
        if position.game() == Game::Unbounded && turns.len() > MOST_UNBOUNDED_CHOICES {
            turns.truncate(MOST_UNBOUNDED_CHOICES);
            self.complete = false;
        }
        // What the last turn's search planned for this one, be it a sequence of threats or not.
        let key = self.search.board.key(mover);
        let planned = [!key, key].into_iter().find_map(|key| self.search.table.get(key, 0)?.best);
        self.search.promote(&mut turns, planned);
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
        let mut generator = self.search.generator(mover, &[]);
        let mut cells = generator.cells(mover, count);
        cells.retain(|&mut (_, cell)| !request.exclude.contains(&generator.board.point(cell)));
        let mut turns: Ranked<_> =
            cells.into_iter().flat_map(|first| generator.beginning_with(first, count)).collect();
        self.keep_allowed(&mut turns);
        turns
    }

    /// No stone follows a winning one, so a turn that holds such a stone is cut down to it.
    fn keep_allowed(&self, turns: &mut Ranked<Play>) {
        let own = Threats::of(&self.search.board, self.mover);
        let own_stones = if self.is_pair() { 2 } else { 1 };
        for (_, play) in turns.iter_mut().filter(|_| self.begun.is_none()) {
            let winner =
                play.cells().take(own_stones).find(|&cell| own.0.contains(&Gap([cell; 2])));
            *play = winner.map_or(*play, Play::one);
        }
        turns.retain(|&mut (_, play)| self.allows(play));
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
}
