//! Obeys commands in the order they came.

#[cfg_attr(not(feature = "book"), path = "no_database.rs")]
mod database;
mod decide;
mod think;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bars::Bars;
use super::command::{Command, HashCommand};
use super::frame::Field;
use super::frame::{Dialect, Frame, Pair};
use super::game::GameState;
use super::inbox::Inbox;
use super::output::Output;
use super::settings::{Setting, Settings, Terms};
use super::table_file;
use super::timing::Timing;
use crate::analysis::Handicap;
use crate::analysis::Level;
use crate::engine::Engine;
use crate::engine::eval::Model;
use crate::game::Size;

/// A pause this long means that the manager has sent all its settings.
const SETTLED: Duration = Duration::from_millis(20);
/// Complaints kept for the next search. The last says that there were more.
const MAX_HELD: usize = 32;
/// The largest table offered in Yixin-Board's settings, as a power of two in KB: 16 GB.
const MAX_HASH_POWER: u32 = 24;
const NO_BOARD: &str = "there is no board yet: send START first";

pub struct Session {
    inbox: Arc<Inbox>,
    output: Output,
    engine: Engine,
    settings: Settings,
    timing: Timing,
    bars: Bars,
    dialect: Dialect,
    /// The last `START` named two sides.
    two_sides: bool,
    game: Option<GameState>,
    /// Complaints about commands that take no reply, which wait until a `MESSAGE` is allowed.
    held: Vec<String>,
    /// Settings changed since the engine last got ready.
    unprepared: bool,
    /// The weights, the evaluation or the rule changed since the last request.
    weights_unchecked: bool,
    /// The game stands as the engine's last move left it.
    awaiting_opponent: bool,
    /// By Yixin-Board, at its last database query.
    stones_shown: usize,
    book: database::OpenDatabase,
    launched: Instant,
    last_move_at: Option<Instant>,
}

impl Session {
    pub fn new(inbox: Arc<Inbox>, output: Output, launched: Instant) -> Self {
        Self {
            inbox,
            output,
            engine: Engine::new(),
            settings: Settings::default(),
            timing: Timing::default(),
            bars: Bars::default(),
            dialect: Dialect::default(),
            two_sides: false,
            game: None,
            held: Vec::new(),
            unprepared: true,
            weights_unchecked: false,
            awaiting_opponent: false,
            stones_shown: 0,
            book: database::OpenDatabase::default(),
            launched,
            last_move_at: None,
        }
    }

    pub fn serve(mut self) {
        loop {
            if self.awaiting_opponent && self.settings.pondering {
                self.ponder();
            } else if self.unprepared && self.inbox.stays_empty(SETTLED) {
                self.prepare();
            }
            match self.inbox.take() {
                (Command::End | Command::EndOfInput, _) => return,
                (command, read_at) => {
                    if let Err(cause) = self.obey(command, read_at) {
                        self.output.error(cause);
                    }
                }
            }
        }
    }

    pub fn hold(&mut self, complaint: String) {
        let is_last = self.held.len() + 1 == MAX_HELD;
        if self.held.len() < MAX_HELD && !self.held.contains(&complaint) {
            self.held.push(if is_last { "ignored more input besides".into() } else { complaint });
        }
    }

    /// An error is the reply to a command that waits for one.
    fn obey(&mut self, command: Command, read_at: Instant) -> Result<(), String> {
        let terms = self.terms();
        match command {
            Command::Start { size, two_sides } => {
                self.two_sides = two_sides;
                self.start(size);
            }
            Command::Restart => {
                let size = self.game()?.frame.size;
                // A manager that waits for this answer keeps the preparation off the clock.
                if self.unprepared {
                    self.prepare();
                }
                self.start(size);
            }
            Command::Think(task) => self.think(task, read_at),
            Command::SetUp(stones) => match self.set_up(&stones) {
                Ok(game) => (self.game, self.awaiting_opponent) = (Some(game), false),
                Err(cause) => self.complain(format!("ignored yxboard: {cause}")),
            },
            Command::Takeback(pair) => {
                self.game()?.take_back(pair)?;
                self.awaiting_opponent = false;
                self.output.send("OK");
            }
            Command::Play(pair) => {
                self.game()?.play_own(pair, terms)?;
                self.output.send(pair);
            }
            Command::Info(setting) => self.set(setting),
            Command::About => self.output.send(concat!(
                r#"name="Nacre", version=""#,
                env!("CARGO_PKG_VERSION"),
                r#"", author="The Nacre developers""#
            )),
            Command::Stop | Command::End | Command::EndOfInput => self.awaiting_opponent = false,
            Command::ShowInfo => self.enter_yixin(),
            Command::ShowFouls => self.show_fouls(),
            Command::Bar(bar) => self.bars.change(bar).unwrap_or_else(|cause| self.complain(cause)),
            Command::Hash(request) => self.table(request),
            Command::Showing(stones) => self.note_shown(stones),
            Command::Database(request) => self.database(request),
            Command::Decide(question) => self.decide(&question, read_at),
            Command::Unsupported(name) => self.complain(format!("Nacre does not offer {name}")),
            Command::Refused(cause) => return Err(cause),
            Command::Ignored(complaint) => self.complain(complaint),
            Command::BadSetting(complaint) => self.hold(complaint),
            Command::Unknown(text) => match self.dialect {
                Dialect::Gomocup => self.output.send(format_args!("UNKNOWN {text}")),
                Dialect::Yixin => self.output.message(text),
            },
        }
        Ok(())
    }

    /// Yixin-Board shows a message at any time; other managers only during a search.
    fn complain(&mut self, complaint: String) {
        match self.dialect {
            Dialect::Gomocup => self.hold(complaint),
            Dialect::Yixin => self.output.message(complaint),
        }
    }

    /// Yixin-Board counts on a move for each request: without one it discards the next real move.
    /// It takes this for a move that ends the game.
    fn release_board(&self) {
        if self.dialect == Dialect::Yixin {
            self.output.send("-1,-1");
        }
    }

    fn terms(&self) -> Terms {
        self.settings.rule.terms(self.dialect)
    }

    fn game(&mut self) -> Result<&mut GameState, String> {
        self.game.as_mut().ok_or_else(|| NO_BOARD.into())
    }

    fn start(&mut self, size: Size) {
        self.game = Some(GameState::new(Frame { size, dialect: self.dialect }));
        self.timing.new_game();
        self.awaiting_opponent = false;
        self.output.send("OK");
    }

    fn set_up(&mut self, stones: &[(Pair, Field)]) -> Result<GameState, String> {
        let frame = Frame { size: self.game()?.frame.size, dialect: self.dialect };
        GameState::set_up(frame, stones, self.terms())
    }

    fn set(&mut self, setting: Setting) {
        self.unprepared |= !matches!(setting, Setting::Time(..));
        self.weights_unchecked |=
            matches!(setting, Setting::Weights(_) | Setting::Eval(_) | Setting::Rule(_));
        let settings = &mut self.settings;
        match setting {
            Setting::Time(key, millis) => self.timing.set(key, millis),
            Setting::Memory(bytes) => {
                self.engine.set_memory_limit(bytes);
                if bytes.is_some_and(|bytes| bytes < Engine::LEAST_MEMORY) {
                    let least = Engine::LEAST_MEMORY >> 20;
                    self.hold(format!("max_memory is too low: Nacre may need {least} MB"));
                }
            }
            Setting::HashSize(bytes) => self.engine.set_hash_size(bytes),
            Setting::Threads(threads) => {
                self.engine.set_threads(threads);
                let usable = Engine::usable_threads();
                if threads > usable {
                    self.hold(format!(
                        "thread_num {threads} is cut to {usable}, one for each core"
                    ));
                }
            }
            Setting::Param(name, value) => match self.engine.set_param(&name, value) {
                Ok(used) if used == value => {}
                Ok(used) => {
                    self.hold(format!("param.{name} {value} is out of range: using {used}"))
                }
                Err(error) => self.hold(format!("ignored INFO param: {error}")),
            },
            Setting::Eval(eval) => self.engine.set_eval(eval),
            Setting::Weights(None) => self.engine.set_model(None),
            Setting::Weights(Some(path)) => {
                match File::open(&path).map_err(Into::into).and_then(Model::read) {
                    Ok(model) => self.engine.set_model(Some(model.into())),
                    Err(error) => {
                        self.hold(format!("ignored INFO weights {}: {error}", path.display()))
                    }
                }
            }
            Setting::Rule(code) => settings.rule = code,
            Setting::Refereed(refereed) => settings.refereed = refereed,
            Setting::Depth(depth) => settings.depth = depth,
            Setting::StartDepth(depth) => settings.start_depth = Some(depth),
            Setting::Nodes(nodes) => settings.nodes = nodes,
            Setting::Caution(caution) => settings.caution = Some(caution),
            Setting::Level(level) => {
                settings.level = Some(level).filter(|&level| level < Level::FULL);
                settings.handicap = settings.level.map(|level| Handicap::new(level, 0));
            }
            Setting::Pondering(pondering) => settings.pondering = pondering,
            Setting::UsesBook(uses) => settings.uses_book = uses,
            Setting::BookIsReadOnly(is_read_only) => settings.book_is_read_only = is_read_only,
            Setting::Seed(seed) => settings.seed = Some(seed),
            Setting::Detail(detail) => settings.detail = detail,
        }
    }

    fn enter_yixin(&mut self) {
        self.dialect = Dialect::Yixin;
        // A game under way keeps its coordinates, or its stones would move.
        if let Some(game) = self.game.as_mut().filter(|game| game.stone_count() == 0) {
            game.frame.dialect = Dialect::Yixin;
        }
        let threads = Engine::usable_threads();
        self.output.message(format_args!("INFO MAX_THREAD_NUM {threads}"));
        self.output.message(format_args!("INFO MAX_HASH_SIZE {MAX_HASH_POWER}"));
    }

    /// The boards refuse a click on any point listed, so the list is empty unless Black is to move.
    fn show_fouls(&self) {
        let mut digits = String::new();
        if let Some(game) = &self.game
            && let Ok(position) = game.position(self.terms())
            && position.rule().has_fouls(position.to_move())
        {
            let pairs = position.fouls().map(|(point, _)| game.frame.pair(point));
            digits.extend(pairs.map(|Pair(first, second)| format!("{first:02}{second:02}")));
        }
        self.output.send(format_args!("FORBID {digits}."));
    }

    fn note_shown(&mut self, stones_shown: usize) {
        // The query that follows a request is read after the move, and lacks that one stone.
        let played = self.game.as_ref().map_or(0, GameState::stone_count);
        self.awaiting_opponent &= stones_shown >= self.stones_shown.max(played.saturating_sub(1));
        self.stones_shown = stones_shown;
    }

    fn table(&mut self, request: HashCommand) {
        let text = match request {
            HashCommand::Clear => return self.engine.clear(),
            HashCommand::Usage => {
                format!("the hash table is {:.1}% full", 100.0 * self.engine.table_usage())
            }
            HashCommand::Dump(path) => match table_file::dump(&self.engine, &path) {
                Ok(()) => format!("saved the hash table to {}", quoted(&path)),
                Err(error) => format!("cannot save the hash table to {}: {error}", quoted(&path)),
            },
            HashCommand::Load(path) => match table_file::load(&mut self.engine, &path) {
                Ok(()) => format!("loaded the hash table from {}", quoted(&path)),
                Err(error) => format!("cannot load the hash table from {}: {error}", quoted(&path)),
            },
        };
        self.output.message(text);
    }
}

/// A path that fits on one short line.
fn quoted(path: &Path) -> String {
    format!("\"{:.200}\"", path.to_string_lossy().replace(char::is_control, "?"))
}
