//! What all formats have in common once their syntax is read: choosing among the games, settling
//! the rule, and holding the moves to it.

use std::fmt::Display;
use std::path::Path;

use encoding_rs::Encoding;

use super::limits::MAX_GAMES;
use super::{Format, FormatError, GameFile, ReadOptions, facts, move_list};
use crate::game::procedure::{Course, Procedure};
use crate::game::{Color, MoveError, Outcome, Rule, Size};
use crate::game::{NodeId, Record, ReplayError};

/// More would bury the result.
const MAX_WARNINGS: usize = 10;

pub struct Collector<'a> {
    name: &'a Path,
    options: &'a ReadOptions,
    games: Vec<Result<Record, FormatError>>,
    /// Of the games that have ended, wanted or not.
    count: usize,
    file_warnings: Vec<String>,
    /// With the number of the game that each is about.
    warnings: Vec<(usize, String)>,
    unshown_warnings: usize,
    assumed: Vec<Rule>,
    /// An opening rule that was named where the rule was not.
    lone_procedure: Option<Procedure>,
}

impl<'a> Collector<'a> {
    pub fn new(name: &'a Path, options: &'a ReadOptions) -> Self {
        let (games, count, file_warnings, warnings, unshown_warnings, assumed) = Default::default();
        Self {
            name,
            options,
            games,
            count,
            file_warnings,
            warnings,
            unshown_warnings,
            assumed,
            lone_procedure: None,
        }
    }

    pub fn file_stem(&self) -> &str {
        self.name.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.options.encoding
    }

    pub fn is_format_named(&self) -> bool {
        self.options.format.is_some()
    }

    /// Whether the user has asked for a game by its number.
    pub fn is_picking(&self) -> bool {
        self.options.game.is_some()
    }

    /// The rule asked for, or else the format's.
    pub fn rule(&self, implied: Rule) -> Rule {
        self.options.rule.unwrap_or(implied)
    }

    /// The size asked for, or else what the file makes of it.
    pub fn size<E>(&self, stated: Result<Size, E>) -> Result<Size, E> {
        self.options.size.map_or(stated, Ok)
    }

    pub fn size_or(&self, implied: Size) -> Size {
        self.options.size.unwrap_or(implied)
    }

    /// Whether a fault at that move of the main line spoils the game.
    pub fn needs(&self, move_number: usize) -> bool {
        self.options.last_move.is_none_or(|last| move_number <= last)
    }

    pub fn warn_of_file(&mut self, warning: Option<String>) {
        self.file_warnings.extend(warning);
    }

    /// Warns of something in the game being read.
    pub fn warn(&mut self, warning: impl Display) {
        if self.wants_this_game() && self.warnings.len() < MAX_WARNINGS {
            self.warnings.push((self.count + 1, warning.to_string()));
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
        if self.count == MAX_GAMES {
            return Err(FormatError::new(format!("there are more than {MAX_GAMES} games")));
        }
        if self.wants_this_game() {
            let game = game.and_then(|record| self.check(record, stated));
            self.games.push(game);
        }
        self.count += 1;
        Ok(())
    }

    pub fn finish(self, format: Format) -> Result<GameFile, FormatError> {
        let Self { options, games, count, .. } = self;
        if games.is_empty() {
            return Err(FormatError::new(match options.game {
                Some(wanted) if count > 0 => format!("there is no game {wanted}, only {count}"),
                _ => "there is no game in it".to_owned(),
            }));
        }
        let placed = |number: usize, remark: &dyn Display| match count {
            1 => remark.to_string(),
            _ => format!("game {number}: {remark}"),
        };
        let numbered = (options.game.unwrap_or(1)..).zip(games);
        let games = numbered
            .map(|(number, game)| game.map_err(|fault| FormatError::new(placed(number, &fault))))
            .collect();
        let assumed = self.assumed.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(" or ");
        let mut warnings = self.file_warnings;
        warnings.extend(self.warnings.iter().map(|(number, warning)| placed(*number, warning)));
        if self.unshown_warnings > 0 {
            warnings.push(format!("and {} more warnings", self.unshown_warnings));
        }
        if !assumed.is_empty() {
            let named = match self.lone_procedure {
                Some(procedure) => format!("only the opening rule {procedure}"),
                None => "no rule".to_owned(),
            };
            warnings.push(format!("it names {named}, so {assumed} is assumed (see --rule)"));
        }
        Ok(GameFile { format, count, games, warnings })
    }

    fn wants_this_game(&self) -> bool {
        let wanted = self.options.game.or(self.options.first_only.then_some(1));
        wanted.is_none_or(|wanted| wanted == self.count + 1)
    }

    fn check(&mut self, mut record: Record, stated: Option<Rule>) -> Result<Record, FormatError> {
        if let Some(last) = self.options.last_move {
            let length = record.main_line().count();
            if last > length {
                return Err(FormatError::new(format!(
                    "--move {last}: the game ends at move {length}"
                )));
            }
        }
        let course = record.notes(NodeId::ROOT).get(Course::PROPERTY);
        let procedure = course.and_then(|text| text.split_whitespace().next()?.parse().ok());
        let stated = stated.or(procedure.and_then(Procedure::implied_rule));
        let settled = self.options.rule.or(stated).or(self.options.default_rule);
        record.rule = settled.unwrap_or_else(|| likely_rule(&mut record));
        self.check_result(&record);
        if let Some(last) = self.options.last_move {
            record.stop_after(last);
        }
        let pruned = record.prune(|before, cause| {
            let line = move_list::write(before.moves());
            let line = if line.is_empty() { "the start" } else { &line };
            self.warn(format_args!("a variation after {line} was skipped: {cause}"));
        });
        pruned.map_err(FormatError::new)?;
        if settled.is_none() && !self.assumed.contains(&record.rule) {
            self.assumed.push(record.rule);
            self.lone_procedure = self.lone_procedure.or(procedure);
        }
        Ok(record)
    }

    fn check_result(&mut self, record: &Record) {
        let unread = record.notes(NodeId::ROOT).get(facts::RESULT);
        if let Some(words) = unread.filter(|words| !facts::is_unknown(words)) {
            self.warn(format_args!("the result {:?} is not understood", format!("{words:.40}")));
        } else if let Some(winner) = other_winner(record) {
            self.warn(format_args!("its result does not fit its moves, by which {winner} wins"));
        }
    }
}

/// Who makes five, if the record states another result.
fn other_winner(record: &Record) -> Option<Color> {
    let stated = record.result?.winner();
    let Outcome::Five(winner) = record.position().ok()?.outcome()? else { return None };
    Some(winner).filter(|&winner| Some(winner) != stated)
}

/// The default rule, unless play goes on past what would be a five under it, or such a five loses.
fn likely_rule(record: &mut Record) -> Rule {
    let mut first = |fits: fn(&Record) -> bool| {
        Rule::ALL.into_iter().find(|&rule| {
            record.rule = rule;
            let is_over =
                matches!(record.position(), Err(ReplayError::Move(_, MoveError::GameOver(_))));
            !is_over && fits(record)
        })
    };
    first(|record| other_winner(record).is_none()).or_else(|| first(|_| true)).unwrap_or_default()
}
