//! What all formats have in common once their syntax is read: choosing among the games, settling
//! the rule, and holding the moves to it.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::error::FormatError;
use super::limits::MAX_GAMES;
use super::request::Request;
use super::sister::Saved;
use super::{facts, move_list};
use crate::game::procedure::{Course, Procedure};
use crate::game::{Color, MoveError, NodeId, Outcome, Position, Record, ReplayError, Rule, Size};

/// More would bury the result.
const MAX_WARNINGS: usize = 10;

/// The number of games, those asked for, the sister games among them, and the warnings.
type Collected = (usize, Vec<Result<Record, FormatError>>, Vec<Saved>, Vec<String>);

/// Takes each game as soon as it is read.
pub type Sink<'a> = &'a mut dyn FnMut(Result<Record, FormatError>) -> ControlFlow<()>;

#[derive(Default)]
pub struct Collector<'a> {
    pub request: Request,
    /// Whether the user or the extension named the format being read.
    pub is_format_named: bool,
    /// The name of the file being read, without its extension.
    pub file_stem: String,
    /// That file's place in a `.zip`.
    pub member: Option<String>,
    /// The lines of that file above the piece being read.
    pub lines_above: usize,
    /// With a sink, no game is kept.
    sink: Option<Sink<'a>>,
    is_stopped: bool,
    games: Vec<Result<Record, FormatError>>,
    sister_games: Vec<Saved>,
    /// Of the games that have ended, wanted or not.
    count: usize,
    /// With the number of the game that each is about, unless it is about the file.
    warnings: Vec<(Option<usize>, String)>,
    unshown_warnings: usize,
    assumed: Vec<Rule>,
    /// An opening rule that was named where the rule was not.
    lone_procedure: Option<Procedure>,
}

impl<'a> Collector<'a> {
    pub fn new(request: Request, sink: Option<Sink<'a>>) -> Self {
        Self { request, sink, ..Self::default() }
    }

    pub fn has_sink(&self) -> bool {
        self.sink.is_some()
    }

    /// Whether the sink wants no more games. [`Self::add`] then fails, which ends any reader.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// The size asked for, or else what the file makes of it.
    pub fn size<E>(&self, stated: Result<Size, E>) -> Result<Size, E> {
        self.request.size.map_or(stated, Ok)
    }

    pub fn size_or(&self, implied: Size) -> Size {
        self.request.size.unwrap_or(implied)
    }

    /// The size for a format that says nothing of it.
    pub fn unstated_size(&self) -> Size {
        self.size_or(self.request.default_size.unwrap_or_default())
    }

    /// Refuses a rule that the file names and Nacre does not know, unless the user names another.
    pub fn unknown_rule(&self, name: impl Display) -> Result<(), FormatError> {
        let refusal =
            || FormatError::new(format!("{name} is no rule that Nacre knows (see --rule)"));
        self.request.rule.map(drop).ok_or_else(refusal)
    }

    pub fn warn_of_file(&mut self, warning: Option<String>) {
        match warning {
            Some(warning) if self.member.is_some() || self.lines_above > 0 => self.warn(warning),
            _ => self.warnings.extend(warning.map(|warning| (None, warning))),
        }
    }

    /// Warns of something in the game being read.
    pub fn warn(&mut self, warning: impl Display) {
        if self.wants_this_game() && self.warnings.len() < MAX_WARNINGS {
            self.warnings.push((Some(self.count + 1), self.in_member(warning)));
        } else if self.wants_this_game() {
            self.unshown_warnings += 1;
        }
    }

    /// Ends a game. The record's own rule is ignored: `stated` is the file's, if it has one.
    pub fn add(
        &mut self,
        game: Result<Record, FormatError>,
        stated: Option<Rule>,
    ) -> Result<(), FormatError> {
        if self.is_stopped {
            return Err(FormatError::new("reading was stopped"));
        } else if self.count == MAX_GAMES && !self.has_sink() {
            return Err(FormatError::new(format!("there are more than {MAX_GAMES} games")));
        }
        if self.wants_this_game() {
            let game = game.and_then(|record| self.check(record, stated));
            let game = game.map_err(|fault| FormatError::new(self.in_member(fault)));
            if let Some(sink) = &mut self.sink {
                let numbered =
                    |fault| FormatError::new(format!("game {}: {fault}", self.count + 1));
                self.is_stopped = sink(game.map_err(numbered)).is_break();
            } else {
                self.games.push(game);
            }
        }
        self.count += 1;
        Ok(())
    }

    /// Ends a sister game.
    pub fn add_sister(&mut self, game: Result<Saved, FormatError>) -> Result<(), FormatError> {
        let refusal = game.and_then(|saved| {
            let name = saved.position.game();
            if self.wants_this_game() && !self.has_sink() {
                self.check_words(saved.get(facts::RESULT).filter(|&it| it != "R+"));
                self.sister_games.push(saved);
            }
            let cause = "for show, analyse, play and convert with that rule";
            Err(FormatError::new(format!("this is a game of {name}, {cause}")))
        });
        self.add(refusal, None)
    }

    pub fn finish(self) -> Result<Collected, FormatError> {
        let Self { request, games, count, .. } = self;
        if count < request.game.unwrap_or(1) {
            return Err(FormatError::new(match request.game {
                Some(wanted) if count > 0 => format!("there is no game {wanted}, only {count}"),
                _ => "there is no game in it".to_owned(),
            }));
        }
        let placed = |number: Option<usize>, remark: &dyn Display| match number {
            Some(number) if count > 1 => format!("game {number}: {remark}"),
            _ => remark.to_string(),
        };
        let games = (request.game.unwrap_or(1)..).zip(games).map(|(number, game)| {
            game.map_err(|fault| FormatError::new(placed(Some(number), &fault)))
        });
        let mut warnings: Vec<_> = self.warnings.iter().map(|it| placed(it.0, &it.1)).collect();
        if self.unshown_warnings > 0 {
            warnings.push(format!("and {} more warnings", self.unshown_warnings));
        }
        let assumed = self.assumed.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(" or ");
        if !assumed.is_empty() {
            let named = match self.lone_procedure {
                Some(procedure) => format!("only the opening rule {procedure}"),
                None => "no rule".to_owned(),
            };
            warnings.push(format!("it names {named}, so {assumed} is assumed (see --rule)"));
        }
        Ok((count, games.collect(), self.sister_games, warnings))
    }

    fn in_member(&self, remark: impl Display) -> String {
        self.member.as_ref().map_or_else(|| remark.to_string(), |name| format!("{name}: {remark}"))
    }

    fn wants_this_game(&self) -> bool {
        let wanted = self.request.game.or(self.request.first_only.then_some(1));
        wanted.is_none_or(|wanted| wanted == self.count + 1)
    }

    fn check(&mut self, mut record: Record, stated: Option<Rule>) -> Result<Record, FormatError> {
        if let Some(game) = self.request.sister_game {
            return Err(FormatError::new(format!("it is not a game of {game}")));
        }
        self.request.check_length(record.main_line().count())?;
        let course = record.notes(NodeId::ROOT).get(Course::PROPERTY);
        let procedure = course.and_then(|text| text.split_whitespace().next()?.parse().ok());
        let stated = stated.or(procedure.and_then(Procedure::implied_rule));
        let settled = self.request.rule.or(stated).or(self.request.default_rule);
        record.rule = settled.unwrap_or_else(|| likely_rule(&mut record));
        self.check_words(record.notes(NodeId::ROOT).get(facts::RESULT));
        let end = record.position();
        if let Some(winner) = other_winner(&record, &end) {
            self.warn(format_args!("its result does not fit its moves, by which {winner} wins"));
        }
        if let Some(last) = self.request.last_move {
            record.stop_after(last);
        }
        // Most games have no variations, and so have just been checked whole.
        if end.is_err() || record.walk().count() > record.main_line().count() {
            let pruned = record.prune(|before, cause| {
                let line = move_list::write(before.moves());
                let line = if line.is_empty() { "the start" } else { &line };
                self.warn(format_args!("a variation after {line} was skipped: {cause}"));
            });
            pruned.map_err(FormatError::new)?;
        }
        if settled.is_none() && !self.assumed.contains(&record.rule) {
            self.assumed.push(record.rule);
            self.lone_procedure = self.lone_procedure.or(procedure);
        }
        Ok(record)
    }

    fn check_words(&mut self, result: Option<&str>) {
        let is_unread = |it: &&str| !facts::is_unknown(it) && facts::parse_result(it).is_none();
        if let Some(words) = result.filter(is_unread) {
            self.warn(format_args!("the result {:?} is not understood", format!("{words:.40}")));
        }
    }
}

/// Who makes five, if the record states another result.
fn other_winner(record: &Record, end: &Result<Position, ReplayError>) -> Option<Color> {
    let stated = record.result?.winner();
    let Outcome::Five(winner) = end.as_ref().ok()?.outcome()? else { return None };
    Some(winner).filter(|&winner| Some(winner) != stated)
}

/// The default rule, unless play goes on past what would be a five under it, or such a five loses.
fn likely_rule(record: &mut Record) -> Rule {
    let mut playable = None;
    for rule in Rule::ALL {
        record.rule = rule;
        let end = record.position();
        if !matches!(end, Err(ReplayError::Move(_, MoveError::GameOver(_)))) {
            if other_winner(record, &end).is_none() {
                return rule;
            }
            playable.get_or_insert(rule);
        }
    }
    playable.unwrap_or_default()
}
