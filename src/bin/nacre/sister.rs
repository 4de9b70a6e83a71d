//! What the commands that know the sister games share: their positions, reports and engine.

use clap::value_parser;
use serde::Serialize;

use super::position::{self, PositionArgs};
use super::{Error, Result, output};
use nacre::draw::Figure;
use nacre::draw::terminal::Diagram;
use nacre::draw::terminal::sister::Summary;
use nacre::engine::sisters::Engine;

use nacre::formats::sister::{self as format, Saved};
use nacre::game::Record;
use nacre::game::sister::{AnyRule, Color, DutyKind, Game, Outcome, Position, Rules, Turn};
use nacre::game::{self, Move, Point, Rule, Size};
use nacre::lab::arena::{Entrant, Kind};

const RULES: &str = "freestyle, standard, renju, caro or caro-overline, or the rule's Gomocup code; \
                     or a sister game: red-basic, red-advanced, three-player, connect6 or unbounded \
                     [default: the file's, or $NACRE_RULE, or freestyle]";
const ONLY_SISTERS: &str = "--reds and --red belong to red-basic, red-advanced and three-player";

/// POSITION, in any game.
#[derive(Debug, clap::Args)]
#[command(mut_arg("rule", |rule| rule.value_parser(value_parser!(AnyRule)).help(RULES)))]
#[command(next_help_heading = "Position")]
pub struct AnyPositionArgs {
    #[command(flatten)]
    pub main: PositionArgs,
    /// The red stones in a game of red-advanced: 1, 3 or 5 [default: the file's, or 5]
    #[arg(long, value_name = "N")]
    reds: Option<usize>,
    /// Set up these red stones
    #[arg(long, value_name = "POINTS", conflicts_with = "words")]
    red: Vec<String>,
}

pub enum Loaded {
    Main(Record, game::Position),
    Sister(Saved),
}

impl AnyPositionArgs {
    /// `implied` is the rule if neither a flag nor the file names one.
    pub fn load(&self, implied: Option<Rule>) -> Result<Loaded> {
        let mut options = self.main.options_implying(implied);
        options.reds = self.reds;
        let mut file = self.main.read_first(&options)?;
        let saved = file.as_mut().and_then(|file| file.sister_games.pop());
        if let Some(saved) = saved.filter(|_| options.rule.is_none()) {
            return Ok(Loaded::Sister(saved));
        } else if let (None, Some(game)) = (&file, options.sister_game) {
            return Ok(Loaded::Sister(self.typed(game)?.into()));
        }
        let is_bad = file.as_ref().is_some_and(|file| file.games[0].is_err());
        if !is_bad && (self.reds.is_some() || !self.red.is_empty()) {
            return Err(Error::input(ONLY_SISTERS));
        }
        let (record, position) = self.main.game_of(file, &options)?;
        Ok(Loaded::Main(record, position))
    }

    fn typed(&self, game: Game) -> Result<Position> {
        let rules = Rules::new(game, self.main.file.size, self.reds).map_err(Error::input)?;
        if !self.main.words.is_empty() {
            return format::read_list(&self.main.list()?, rules, self.main.last_move)
                .map_err(Error::input);
        }
        let mut stones = Vec::new();
        for (color, uses) in
            Color::ALL.into_iter().zip([&self.main.black, &self.main.white, &self.red])
        {
            let points = position::points(&format!("--{color}"), uses, Some(game))?;
            stones.extend(points.into_iter().map(|point| (point, color)));
        }
        let count = |color| stones.iter().filter(|stone| stone.1 == color).count();
        let behind = game.seats().iter().copied().find(|&color| count(color) < count(Color::Black));
        let to_move = self.main.to_move.or(behind).unwrap_or(Color::Black);
        Position::set_up(rules, stones, to_move)
            .map_err(|cause| Error::Input(format!("in the set-up, {cause}")))
    }
}

pub fn engine(hash_bytes: Option<usize>) -> Result<Engine> {
    Engine::with_hash(hash_bytes)
        .map_err(|cause| Error::Failed(format!("no memory for the table: {cause}")))
}

/// Checks the engines of a match. With three players, the second of two takes the third seat too.
pub fn seated(game: Game, mut entrants: Vec<Entrant>) -> Result<Vec<Entrant>> {
    for (number, entrant) in (1..).zip(&entrants) {
        Kind::of(entrant).map_err(|cause| Error::Input(format!("engine {number}: {cause}")))?;
    }
    match &entrants[..] {
        [first, second] if game == Game::ThreePlayer => {
            let mut names = (2..).map(|number| format!("{}-{number}", second.name));
            let name = names.find(|name| *name != first.name).expect("numbers never run out");
            entrants.push(Entrant { name, ..second.clone() });
        }
        [_, _, _, _, ..] if game == Game::ThreePlayer => {
            return Err(Error::input("three-player has seats for three engines"));
        }
        _ => {}
    }
    Ok(entrants)
}

pub fn draw(position: &Position) -> Result {
    let look = output::look();
    let (diagram, summary) = (Diagram::of(position.into(), look), Summary { position, look });
    Ok(output::print(format_args!("{diagram}\n{summary}"))?)
}

/// A figure, and the moves in the order of their numbers. One outside the view counts as a pass.
pub fn numbered_figure(position: &Position) -> (Figure, Vec<Move>) {
    let figure = Figure::from(position);
    let stones = position.turns().iter().flat_map(|&turn| numbered_stones(position, turn));
    let moves =
        stones.map(|at| if figure.frame.contains(at) { at.into() } else { Move::Pass }).collect();
    (figure, moves)
}

/// The figure before each turn, in the view of the last, with the number of moves made by then.
pub fn earlier_figures(position: &Position) -> Vec<(usize, Figure)> {
    let (turns, end) = (position.turns(), Figure::from(position));
    let before = |place: usize| {
        let (past, future) = turns.split_at(place);
        let mut figure = end.clone();
        figure
            .stones
            .retain(|&stone, _| future.iter().all(|turn| turn.points().all(|it| it != stone)));
        figure.last = past.last().into_iter().flat_map(|turn| turn.points()).collect();
        figure.five.clear();
        (past.iter().flat_map(|&turn| numbered_stones(position, turn)).count(), figure)
    };
    (0..turns.len()).map(before).collect()
}

/// A red stone has no number.
fn numbered_stones(position: &Position, turn: Turn) -> impl Iterator<Item = Point> + use<> {
    turn.points().take(if position.game().has_reds() { 1 } else { 2 })
}

/// The `result` key of a finished game.
fn result(outcome: Outcome) -> String {
    outcome.winner().map_or_else(|| "draw".to_owned(), |winner| winner.to_string())
}

/// What `show --json` prints. `fouls` and `opening` are there for scripts that expect them.
#[derive(Serialize)]
pub struct Report {
    rule: &'static str,
    size: Option<Size>,
    moves: Vec<String>,
    turns: Vec<Vec<String>>,
    black: Vec<String>,
    white: Vec<String>,
    red: Vec<String>,
    to_move: String,
    result: Option<String>,
    fouls: serde_json::Map<String, serde_json::Value>,
    opening: (),
    reds_left: usize,
    red_holder: Option<String>,
    duty: Option<DutyReport>,
}

#[derive(Serialize)]
struct DutyReport {
    kind: &'static str,
    against: String,
    points: Vec<String>,
}

impl Report {
    pub fn new(position: &Position) -> Self {
        let game = position.game();
        let [black, white, red] =
            Color::ALL.map(|color| game.write_points(position.stones_of(color)));
        let duty = position.duty().map(|duty| DutyReport {
            kind: match duty.kind {
                DutyKind::Four => "four",
                DutyKind::OpenFour => "open-four",
                DutyKind::Fork => "fork",
            },
            against: duty.against.to_string(),
            points: game.write_points(duty.points),
        });
        Self {
            rule: game.name(),
            size: position.rules().size(),
            moves: game.write_moves(position.turns()),
            turns: position.turns().iter().map(|turn| game.write_points(turn.points())).collect(),
            black,
            white,
            red,
            to_move: position.to_move().to_string(),
            result: position.outcome().map(result),
            fouls: serde_json::Map::new(),
            opening: (),
            reds_left: position.reds_left(),
            red_holder: position.red_holder().map(|holder| holder.to_string()),
            duty,
        }
    }
}
