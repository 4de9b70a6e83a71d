//! The session's decisions under an opening rule.

use std::time::{Duration, Instant, SystemTime};

use super::think::is_bounded;
use super::{SETTLED, Session};
use crate::analysis::opening;
use crate::engine::Request;
use crate::game::procedure::{Action, Course};
use crate::protocol::dialogue::Question;
use crate::protocol::frame::Dialect;
use crate::protocol::frame::Field;
use crate::protocol::game::GameState;
use crate::protocol::inbox::{Purpose, RunningSearch};

/// Yixin-Board cannot stop most steps of its dialogues, so none may go on for ever.
const UNTIMED_STEP: Duration = Duration::from_secs(5);

impl Session {
    pub(super) fn decide(&mut self, question: &Question, read_at: Instant) {
        self.begin_request();
        match self.decision(question, read_at) {
            Ok(Some(reply)) => return self.output.send(reply),
            Ok(None) => {}
            Err(cause) if question.is_yixin() => {
                self.output.message(format_args!("no decision: {cause}"))
            }
            Err(cause) => self.output.error(cause),
        }
        if question.holds_board() {
            self.release_board();
        }
    }

    /// The reply; none if the board has gone on to another position, where it would place stones.
    fn decision(
        &mut self,
        question: &Question,
        read_at: Instant,
    ) -> Result<Option<String>, String> {
        let rule = self.terms().rule;
        let course = question.course(self.game()?, rule)?;
        let (started, stones) = (self.clock_start(read_at), course.position().moves().len());
        let request = self.opening_request(question, &course, started);
        let seed = self.next_seed(&request);
        let purpose = if question.is_yixin() { Purpose::BoardStep } else { Purpose::Analysis };
        let watch = RunningSearch { control: request.control.clone(), purpose, stones };
        let decide = || opening::decide(&mut self.engine, &course, &request, seed);
        let decision = self.inbox.watching(watch, decide).ok_or("the opening is over")?;
        if question.is_yixin() && request.control.is_stopped() {
            // An undo begins with `yxstop`, as the Stop button does. What follows tells them apart.
            std::thread::sleep(SETTLED);
            if self.inbox.leaves(question, stones) {
                return Ok(None);
            }
        }
        let (actions, frame) = (question.actions(&course, &decision), self.game()?.frame);
        self.follow(&course, &actions)?;
        let (score, nodes) = (decision.chosen.score.value(), decision.nodes);
        let millis = started.elapsed().as_millis();
        if decision.from_table {
            self.output.message("the values are from Nacre's table of the 26 openings");
        }
        self.output.message(format_args!("opening ev {score} n {nodes} tm {millis}"));
        self.timing.charge(started.elapsed());
        self.unprepared = false;
        self.last_move_at = Some(Instant::now());
        Ok(Some(question.reply(frame, &course, &actions)))
    }

    fn opening_request(&self, question: &Question, course: &Course, started: Instant) -> Request {
        let request = self.settings.request(course.position());
        let clock = self.timing.clock(is_bounded(&request));
        let mut request = Request { started: Some(started), clock: Some(clock), ..request };
        if question.is_yixin() && request.longest_time().is_none() {
            request.time = Some(UNTIMED_STEP);
        }
        self.settings.level.map_or_else(|| request.clone(), |level| level.limit(&request))
    }

    /// Games differ from one to the next, unless a seed or a node limit asks for them to repeat.
    fn next_seed(&mut self, request: &Request) -> u64 {
        let repeats = self.dialect == Dialect::Gomocup && is_bounded(request);
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let seed = self.settings.seed.unwrap_or_else(|| if repeats { 0 } else { now() });
        self.settings.seed = Some(seed.wrapping_add(1));
        seed
    }

    /// Puts the stones on the session's own board, as `yxboard` would, so that `TURN` can follow.
    fn follow(&mut self, course: &Course, actions: &[Action]) -> Result<(), String> {
        let course = course.after(actions).map_err(|refusal| refusal.to_string())?;
        let (moves, frame) = (course.position().moves(), self.game()?.frame);
        let field = |index| [Field::Own, Field::Opponent][(moves.len() - index) % 2];
        let points = moves.iter().filter_map(|played| played.point()).enumerate();
        let stones: Vec<_> = points.map(|(index, it)| (frame.pair(it), field(index))).collect();
        self.game = Some(GameState::set_up(frame, &stones, self.terms())?);
        Ok(())
    }
}
