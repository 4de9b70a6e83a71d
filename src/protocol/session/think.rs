//! The session's searches: game moves, analyses and pondering.

use std::time::{Duration, Instant};

use super::Session;
use crate::engine::eval::WeightsMismatch;
use crate::engine::{Analysis, Balance, Event, Request};
use crate::game::{Point, Position};
use crate::protocol::command::{Study, Task};
use crate::protocol::frame::{Dialect, Pair};
use crate::protocol::game::GameState;
use crate::protocol::inbox::{Purpose, RunningSearch};
use crate::protocol::report::Report;
use crate::protocol::settings::Detail;

/// A first request this soon after launch comes from a manager that did not wait for start-up,
/// and whose clock has been running all along.
const EAGER_MANAGER: Duration = Duration::from_millis(100);

impl Session {
    /// Answers a request for a move.
    pub(super) fn think(&mut self, task: Result<Task, String>, read_at: Instant) {
        self.begin_request();
        if let Err(cause) = task.and_then(|task| self.answer(task, read_at)) {
            self.output.error(cause);
            self.release_board();
        }
    }

    /// Every manager takes a `MESSAGE` while it waits for a reply.
    pub(super) fn begin_request(&mut self) {
        // Only now, since the settings may come in any order.
        if std::mem::take(&mut self.weights_unchecked)
            && let Err(mismatch) = self.engine.check_weights(self.terms().rule)
        {
            self.hold(match mismatch {
                WeightsMismatch::OtherRules { .. } => format!("ignored INFO weights: {mismatch}"),
                WeightsMismatch::NoNetwork => {
                    "ignored INFO eval: the weights have no network".into()
                }
            });
        }
        for complaint in self.held.drain(..) {
            self.output.message(complaint);
        }
        self.awaiting_opponent = false;
    }

    fn answer(&mut self, task: Task, read_at: Instant) -> Result<(), String> {
        let terms = self.terms();
        match &task {
            Task::Turn(pair) => self.game()?.play_opponent(*pair, terms)?,
            Task::Board(stones) => {
                let game = self.set_up(stones)?;
                game.open_position(terms)?;
                self.game = Some(game);
            }
            Task::Begin | Task::Analyse(_) => {}
        }
        let mut game = self.game()?.clone();
        game.take_turn();
        let position = game.open_position(terms)?;
        let started = self.clock_start(read_at);
        let request = Request {
            started: Some(started),
            only: self.last_resort(&position),
            exclude: self.barred_points(&game, &position),
            ..self.settings.request(&position)
        };
        let points = match task {
            Task::Analyse(study) => self.analyse(study, &game, &position, request),
            _ => self.choose_move(&game, &position, request),
        };
        // All accounts are closed before the reply, on which the process may be frozen.
        let reply = self.play(game, &points)?;
        if !matches!(task, Task::Analyse(_)) {
            self.timing.charge(started.elapsed());
            self.awaiting_opponent = true;
        }
        self.unprepared = false;
        self.last_move_at = Some(Instant::now());
        self.output.send(reply);
        Ok(())
    }

    pub(super) fn clock_start(&self, read_at: Instant) -> Instant {
        match self.last_move_at {
            // A request that waited behind another search gets its full time.
            Some(last_move_at) => read_at.max(last_move_at),
            None if read_at < self.launched + EAGER_MANAGER => self.launched,
            None => read_at,
        }
    }

    /// The protocol has no pass, so with only fouls left, one of them has to be played.
    fn last_resort(&self, position: &Position) -> Vec<Point> {
        if !position.must_pass() {
            return Vec::new();
        }
        self.output.message("every point is a foul, and the protocol has no pass");
        position.grid().empty_points().collect()
    }

    fn barred_points(&self, game: &GameState, position: &Position) -> Vec<Point> {
        let barred = self.bars.points(game, position.to_move());
        if barred.is_empty() || position.legal_points().any(|point| !barred.contains(&point)) {
            return barred;
        }
        self.output.message("every move is blocked, so the blocks are set aside");
        Vec::new()
    }

    fn choose_move(
        &mut self,
        game: &GameState,
        position: &Position,
        request: Request,
    ) -> Vec<Point> {
        let bounded = is_bounded(&request);
        let request = Request { clock: Some(self.timing.clock(bounded)), ..request };
        let watch = watch(&request, game, Purpose::Move { timing: self.timing, bounded });
        let live = self.dialect == Dialect::Yixin;
        let mut report = Report::new(&self.output, game.frame, self.settings.detail, live);
        let analysis = self.inbox.watching(watch, || match &mut self.settings.handicap {
            Some(handicap) => handicap.think(&mut self.engine, position, &request),
            None => self.engine.think(position, &request, |event| report.event(event)),
        });
        report.finish(&analysis, request.control.is_stopped());
        self.remember(position, &request, &analysis);
        first_moves(&analysis, 1)
    }

    fn analyse(
        &mut self,
        study: Study,
        game: &GameState,
        position: &Position,
        request: Request,
    ) -> Vec<Point> {
        let (lines, balance) = match study {
            Study::BestLines(lines) => (lines, None),
            Study::Defences => (usize::MAX, None),
            Study::BalanceOne(target) => (1, Some(Balance { moves: 1, target })),
            Study::BalanceTwo(target) => (1, Some(Balance { moves: 2, target })),
        };
        let time = self.timing.analysis_time(is_bounded(&request));
        let request = Request { time, lines, ..request };
        let mut report = Report::new(&self.output, game.frame, self.settings.detail, true);
        let analysis = self.inbox.watching(watch(&request, game, Purpose::Analysis), || {
            let report = |event: Event<'_>| report.event(event);
            match balance {
                Some(balance) => balance.think(&mut self.engine, position, &request, report),
                None => self.engine.think(position, &request, report),
            }
        });
        if study == Study::Defences {
            report.defences(&analysis);
        }
        report.finish(&analysis, request.control.is_stopped());
        if matches!(study, Study::BestLines(_) | Study::Defences) {
            self.remember(position, &request, &analysis);
        }
        first_moves(&analysis, balance.map_or(1, |balance| balance.moves))
    }

    /// Plays the points for alternate sides, and returns the reply that names them.
    fn play(&mut self, mut game: GameState, points: &[Point]) -> Result<String, String> {
        if points.is_empty() {
            return Err("no point is left to play".into());
        }
        for &point in points {
            game.take_turn();
            game.play_own(game.frame.pair(point), self.terms())?;
        }
        let frame = self.game.insert(game).frame;
        Ok(match *points {
            // The old board reads one point of a reply, and may answer it with a new request. This
            // message has it place a stone and do nothing more.
            [first, second] if self.is_old_board() => {
                let Pair(row, column) = frame.pair(first);
                format!("MESSAGE SWAP2 MOVE1 {row} {column}\n{}", frame.pair(second))
            }
            _ => frame.pairs(points),
        })
    }

    /// The two boards differ in how they begin.
    fn is_old_board(&self) -> bool {
        let marks_alone = Detail { marks: true, blocks: false };
        self.dialect == Dialect::Yixin && self.two_sides && self.settings.detail == marks_alone
    }

    /// Searches the opponent's position until any command comes. What it finds stays in the table.
    pub(super) fn ponder(&mut self) {
        let Some(game) = &self.game else { return };
        let Ok(position) = game.open_position(self.terms()) else { return };
        if self.settings.handicap.is_some() || !self.inbox.stays_empty(Duration::ZERO) {
            return;
        }
        let request = Request { depth: None, nodes: None, ..self.settings.request(&position) };
        let watch = watch(&request, game, Purpose::Ponder);
        self.inbox.watching(watch, || self.engine.think(&position, &request, |_| {}));
        // A search that ended by itself has nothing more to find.
        self.awaiting_opponent = request.control.is_stopped();
    }

    /// Uses a pause to build tables and start threads, which would else be paid for on the clock.
    pub(super) fn prepare(&mut self) {
        // The least search: whether the manager paused must not decide the hash table's size.
        self.engine.prepare(self.terms().rule, &Request { nodes: Some(1), ..Request::default() });
        self.prepare_book();
        self.unprepared = false;
    }
}

pub(super) fn is_bounded(request: &Request) -> bool {
    request.depth.is_some() || request.nodes.is_some()
}

fn watch(request: &Request, game: &GameState, purpose: Purpose) -> RunningSearch {
    RunningSearch { control: request.control.clone(), purpose, stones: game.stone_count() }
}

fn first_moves(analysis: &Analysis, count: usize) -> Vec<Point> {
    analysis.lines.iter().take(1).flat_map(|line| &line.moves).take(count).copied().collect()
}
