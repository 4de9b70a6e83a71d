//! `nacre play`: a game in the terminal.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use super::book::BookArgs;
use super::search::EngineArgs;
use super::sister::{self, AnyPositionArgs, Loaded};
use super::{Error, Result, args, output, position, signals};
use crate::terminal::{
    Arbiter, Autosave, EnginePlayer, EngineThread, Fouls, OpeningRuleGame, OrdinaryGame, Playable,
    Seats, Session, SisterGame, Terms, lines, screen,
};
use nacre::analysis::Level;
use nacre::game::clock::GameClock;
use nacre::game::procedure::{Course, Procedure};
use nacre::game::{NodeId, Record};
use nacre::game::{Position, Rule};
use nacre::store::book::SharedBook;

const EXAMPLES: &str = "\
Examples:
  nacre play
  nacre play --rule renju --as white --level 7 --clock 10m+5s --save game.sgf
  nacre play game.sgf --save game.sgf         take up a saved game
  nacre play --as all --opening-rule swap2    two people
  nacre play --rule three-player --as black,red";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The seats that people take: colours, first, second, third, random, all or none [default: the
    /// saved game's, or the side to move]
    #[arg(long = "as", value_name = "SEATS")]
    seats: Option<Seats>,
    /// How well Nacre plays, from 1 to 10 [default: the saved game's, or 4]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Begin with a tournament procedure, such as swap2, rif, soosorv-8 or taraguchi-10
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<Procedure>,
    /// What becomes of Black's fouls in renju [default: the saved game's, or refuse]
    #[arg(long, value_enum)]
    fouls: Option<Fouls>,
    /// Each player's time for the game, and what each move adds: 10m, 5m+3s
    #[arg(long, value_name = "GAME[+INCREMENT]")]
    clock: Option<GameClock>,
    /// The most that any player may take over a move
    #[arg(long, value_name = "DURATION", value_parser = some_time)]
    move_time: Option<Duration>,
    /// The most that Nacre thinks over a move; it does not bind people
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    think_time: Option<Duration>,
    /// Keep the game in this SGF file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: args::Force,
    #[command(flatten)]
    book: BookArgs,
    /// Decides drawn colours and Nacre's choices [default: new each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Read a move a line, as when there is no terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    position: AnyPositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

/// A game as it was given.
struct Given {
    game: Box<dyn Playable>,
    /// The terms that its file holds.
    terms: Option<Terms>,
    /// None for a sister game.
    rule: Option<Rule>,
}

pub fn run(args: &Args) -> Result {
    let book = args.book.open()?;
    let mut session = args.session(book.as_ref())?;
    let look = output::look();
    let is_watched = io::stdin().is_terminal();
    let on_screen = !args.plain && screen::is_available();
    // A person may leave at any time. A game between engines has an end to reach.
    let has_people = session.arbiter().people().next().is_some();
    let control = if has_people { signals::control_of_endless_job() } else { signals::control() };
    let played = if on_screen {
        signals::catch_quit();
        screen::run(&mut session, look, &control)
    } else {
        lines::run(&mut session, &lines::Console { look, draws: is_watched }, &control)
    };
    // First, so that the game is safe whatever has become of the terminal.
    let saved = session.finish().map_err(Error::Failed);
    let shown = played.and_then(|()| output::print(lines::final_report(&session, look)));
    saved?;
    args.book.check(book.as_ref())?;
    shown.map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => Error::Input(format!("standard input: {error}")),
        _ => error.into(),
    })
}

impl Args {
    fn session(&self, book: Option<&SharedBook>) -> Result<Session> {
        let Given { game, terms: saved, rule } = self.load()?;
        if rule.is_none() {
            self.book.refuse_for("a sister game")?;
        }
        let seats = game.colors().len();
        if saved.as_ref().is_some_and(|terms| !terms.fit(seats)) {
            let name = Terms::PROPERTY;
            return Err(self.in_file(format!("the property {name} is not for {seats} players")));
        }
        let rewritten = saved.clone().map(|terms| Arbiter::new(game.duplicate(), terms).sgf());
        let autosave =
            self.position.main.path().map(|path| Autosave::resuming(path, rewritten.as_deref()));
        let mut autosave = autosave.unwrap_or_default();
        if let Some(path) = &self.save {
            autosave.start(path, self.force.replace())?;
        }

        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let terms = self.terms(&*game, saved, seed)?;
        let player = |level| -> Result<EnginePlayer> {
            let (main, sister) =
                (self.engine.engine(rule)?, sister::engine(self.engine.hash_bytes())?);
            Ok(EnginePlayer::new(main, sister, level, seed))
        };
        let player = |level| player(level).map(|player| player.with_book(book.cloned()));
        let engine_thread = EngineThread::new(player(terms.level)?, player(Level::FULL)?);
        Ok(Session::new(Arbiter::new(game, terms), autosave, engine_thread, self.think_time))
    }

    /// A flag overrides the file, and the file the default.
    fn terms(&self, game: &dyn Playable, saved: Option<Terms>, seed: u64) -> Result<Terms> {
        let mut terms = saved.unwrap_or_else(|| Terms::for_next_player(game));
        if let Some(seats) = &self.seats {
            let people = seats.people(&game.colors(), seed);
            terms.people = people.map_err(|cause| Error::Input(format!("--as: {cause}")))?;
        }
        if let Some(clock) = self.clock {
            (terms.clock, terms.left) = (Some(clock), Vec::new());
        }
        if self.position.main.last_move.is_some() {
            (terms.stop, terms.left) = (None, Vec::new());
        }
        terms.level = self.level.unwrap_or(terms.level);
        terms.fouls = self.fouls.unwrap_or(terms.fouls);
        terms.move_time = self.move_time.or(terms.move_time);
        Ok(terms)
    }

    fn load(&self) -> Result<Given> {
        let implied = self.opening_rule.and_then(Procedure::implied_rule);
        match self.position.load(implied)? {
            Loaded::Main(record, position) => self.main_game(&record, position),
            Loaded::Sister(_) if self.opening_rule.is_some() => {
                Err(Error::input("the sister games have no opening rules"))
            }
            Loaded::Sister(_) if self.fouls.is_some() => {
                Err(Error::input("the sister games have no fouls"))
            }
            Loaded::Sister(saved) => {
                self.engine.check_for(saved.position.game())?;
                let terms = self.saved_terms(saved.get(Terms::PROPERTY))?;
                Ok(Given { game: Box::new(SisterGame::new(saved.position)), terms, rule: None })
            }
        }
    }

    fn main_game(&self, record: &Record, position: Position) -> Result<Given> {
        let terms = self.saved_terms(record.notes(NodeId::ROOT).get(Terms::PROPERTY))?;
        let fouls = self.fouls.or(terms.as_ref().map(|terms| terms.fouls)).unwrap_or_default();
        if self.fouls.is_some() && record.rule != Rule::Renju {
            output::warning(format_args!("--fouls has no effect, as {} has no fouls", record.rule));
        }
        let course = self.course(record, &position)?;
        let decided = record.result.is_some() && self.position.main.last_move.is_none();
        if decided && terms.is_none() && position.outcome().is_none() {
            output::warning("the file gives this game a result; play goes on from its last move");
        }
        let game = OrdinaryGame::new(position, fouls, decided);
        let game: Box<dyn Playable> = match course {
            Some(course) => {
                Box::new(OpeningRuleGame::new(course, game).map_err(|it| self.in_file(it))?)
            }
            None => Box::new(game),
        };
        Ok(Given { game, terms, rule: Some(record.rule) })
    }

    fn saved_terms(&self, property: Option<&str>) -> Result<Option<Terms>> {
        property.map(str::parse).transpose().map_err(|cause: String| self.in_file(cause))
    }

    /// The opening procedure that the file records or the flag asks for, as far as it has come.
    fn course(&self, record: &Record, position: &Position) -> Result<Option<Course>> {
        let is_empty = *position == Position::new(record.rule, record.size);
        // A rule's name alone does not say who did what, so such a game goes on as any other.
        let is_course = |text: &&str| is_empty || text.parse::<Procedure>().is_err();
        let Some(text) = record.notes(NodeId::ROOT).get(Course::PROPERTY).filter(is_course) else {
            let Some(procedure) = self.opening_rule else { return Ok(None) };
            if !is_empty {
                return Err(Error::input(
                    "--opening-rule needs the empty board, or a game saved with it",
                ));
            }
            return Course::new(procedure, record.rule, record.size)
                .map(Some)
                .map_err(Error::input);
        };
        let mut course =
            Course::read(text, record.rule, record.size).map_err(|it| self.in_file(it))?;
        if let Some(asked) = self.opening_rule.filter(|&asked| asked != course.procedure()) {
            return Err(
                self.in_file(format!("it was begun under {}, not {asked}", course.procedure()))
            );
        }
        while self
            .position
            .main
            .last_move
            .is_some_and(|last| course.position().moves().len() > last)
            && let Some(earlier) = OpeningRuleGame::step_back(&course)
        {
            course = earlier;
        }
        Ok(Some(course))
    }

    fn in_file(&self, cause: impl std::fmt::Display) -> Error {
        match self.position.main.path() {
            Some(path) => Error::in_file(position::file_name(path), cause),
            None => Error::input(cause),
        }
    }
}

fn some_time(text: &str) -> Result<Duration, String> {
    let time = args::duration(text).map_err(|cause| cause.to_string())?;
    if time.is_zero() { Err("a move needs some time".into()) } else { Ok(time) }
}
