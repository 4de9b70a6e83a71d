//! A sister game's main line in SGF. `RU` names the game, each move is a node, and private
//! properties hold what SGF has no word for.

use std::error::Error;

use super::saved::{Saved, check_room, play_move, whole_moves};
use crate::formats::error::FormatError;
use crate::formats::request::Request;
use crate::formats::sgf::{self, Event, Node, Reader, Writer};
use crate::formats::{facts, move_list};
use crate::game::sister::{AnyRule, Color, Game, Outcome, Position, Rules, Turn};
use crate::game::{GameResult, Point};

const VERSION: u32 = 1;
const VERSION_NAME: &str = "XV";
const REDS: &str = "XN";
// By colour: a move, a set-up, a player's name, and a colour as a value.
const MOVE: [&str; 3] = ["B", "W", "XS"];
const ADD: [&str; 3] = ["AB", "AW", "XA"];
const PLAYER: [&str; 3] = ["PB", "PW", "XT"];
const LETTER: [&str; 3] = ["B", "W", "R"];

const GOMOKU: u32 = 4;
const CONNECT6: u32 = 511;

/// What a file says of a game, beside its rules and moves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Header {
    /// The players, in the order of their seats.
    pub names: Vec<String>,
    /// How a game ended that did not end on the board.
    pub result: Option<GameResult>,
    /// More properties for the first node.
    pub extra: Vec<(String, String)>,
}

/// A game as SGF, which reading gives back whole.
pub fn write_sgf(position: &Position, header: &Header) -> String {
    let (rules, game) = (position.rules(), position.game());
    let name = |point| {
        rules.size().map_or_else(|| game.write_point(point), |size| sgf::point_name(point, size))
    };
    let mut start = position.clone();
    while start.undo().is_some() {}
    let mut writer = Writer::default();
    writer.root(if game == Game::Connect6 { CONNECT6 } else { GOMOKU });
    if let Some(size) = rules.size() {
        writer.size(size);
    }
    writer.property("RU", game).property(VERSION_NAME, VERSION);
    writer.values(REDS, game.has_reds().then_some(rules.reds()));
    for (property, name) in PLAYER.iter().zip(&header.names) {
        writer.values(property, Some(name).filter(|name| !name.is_empty()));
    }
    let result = |outcome| match outcome {
        Outcome::Win(winner) => format!("{}+", LETTER[winner as usize]),
        Outcome::Draw => "0".to_owned(),
    };
    writer.values("RE", position.outcome().map(result).or(header.result.map(sgf::result_name)));
    for (property, value) in &header.extra {
        writer.property(property, value);
    }
    for color in Color::ALL {
        writer.values(ADD[color as usize], start.stones_of(color).map(name));
    }
    writer
        .values("PL", (start != Position::new(rules)).then_some(LETTER[start.to_move() as usize]));
    for &turn in whole_moves(position) {
        for (point, color) in turn.points().filter_map(|point| Some((point, position.get(point)?)))
        {
            if point == turn.stone || !game.has_reds() {
                writer.node();
            }
            writer.property(MOVE[color as usize], name(point));
        }
    }
    writer.close();
    writer.finish()
}

/// A game that was read, with the facts that its file gave.
pub fn rewrite_sgf(saved: &Saved) -> String {
    const REWRITTEN: [&str; 10] =
        ["FF", "GM", "CA", "AP", "SZ", "RU", "PL", "AE", VERSION_NAME, REDS];
    let result = saved.get(facts::RESULT).and_then(facts::parse_result);
    let has_result = result.is_some() || saved.position.outcome().is_some();
    let is_extra = |(name, _): &&(String, String)| {
        let is_rewritten =
            REWRITTEN.iter().chain(&MOVE).chain(&ADD).chain(&PLAYER).any(|it| it == name);
        !(is_rewritten || (name == facts::RESULT && has_result))
    };
    let names = PLAYER.map(|name| saved.get(name).unwrap_or_default().to_owned()).into();
    let extra = saved.root.iter().filter(is_extra).cloned().collect();
    write_sgf(&saved.position, &Header { names, result, extra })
}

pub fn game_of_root(root: &Node) -> Option<Game> {
    // Little Golem names the game only in the event.
    let is_event = || root.get("EV").is_some_and(|it| it.to_lowercase().starts_with("connect6"));
    match (root.get("RU").and_then(|name| name.parse().ok()), root.get("GM")) {
        (Some(AnyRule::Sister(game)), _) => Some(game),
        (_, Some(game)) => (game.trim().parse() == Ok(CONNECT6)).then_some(Game::Connect6),
        (_, None) => is_event().then_some(Game::Connect6),
    }
}

/// Reads a game's main line. The outer error spoils the file, and the inner one only this game.
pub fn read_sgf<'a>(
    root: Node<'a>,
    reader: &mut Reader<'a>,
    request: &Request,
) -> Result<Result<Saved, FormatError>, FormatError> {
    let mut nodes = vec![root];
    while let Some(event) = reader.next().transpose()?.filter(|event| *event != Event::Close) {
        if let Event::Node(node) = event {
            check_room(nodes.len())?;
            nodes.push(node);
        }
    }
    let root = nodes[0].properties().map(|(name, value)| (name.to_owned(), value.into_owned()));
    let rules = rules(&nodes[0], request).map_err(|cause| nodes[0].error(cause));
    let position = rules.and_then(|rules| replay(&nodes, rules, request));
    Ok(position.map(|position| Saved { position, root: root.collect() }))
}

fn replay(nodes: &[Node], rules: Rules, request: &Request) -> Result<Position, FormatError> {
    let has_move = |node: &Node| MOVE.iter().any(|name| node.get(name).is_some());
    let first_move = nodes.iter().position(has_move).unwrap_or(nodes.len());
    let (head, tail) = nodes.split_at((first_move + 1).min(nodes.len()));
    let mut position = set_up(head, rules)?;
    if let Some(node) = tail.iter().find(|node| ADD.iter().any(|name| node.get(name).is_some())) {
        return Err(node.error("stones are set up after the first move"));
    }
    let (mut number, mut has_spare) = (0, false);
    for node in &nodes[first_move..] {
        for (color, played) in moves(node, rules).map_err(|cause| node.error(cause))? {
            if Some(number) == request.last_move {
                return Ok(position);
            }
            // Other programs name both stones of a Connect6 turn, even if the first one wins.
            let ended_early = position.turns().last().is_some_and(|turn| turn.second.is_none());
            if rules.game() == Game::Connect6
                && position.outcome() == Some(Outcome::Win(color))
                && ended_early
                && !std::mem::replace(&mut has_spare, true)
            {
                continue;
            }
            number += 1;
            if color != position.to_move() && position.outcome().is_none() {
                return Err(node.error(format_args!("move {number}: it is not {color}'s turn")));
            }
            play_move(&mut position, number, played).map_err(|cause| node.error(cause))?;
        }
    }
    request.check_length(number).map(|()| position)
}

fn rules(root: &Node, request: &Request) -> Result<Rules, Box<dyn Error>> {
    let number = |name| {
        let parse = |value: &str| value.trim().parse().map_err(|_| format!("{name} is no number"));
        root.get(name).map(|value| parse(&value)).transpose()
    };
    if let Some(version) = number(VERSION_NAME)?.filter(|&version| version > VERSION as usize) {
        return Err(format!(
            "the game is in version {version} of the format, and needs a newer Nacre"
        )
        .into());
    }
    let stated = game_of_root(root);
    let game = request.sister_game.or(stated).ok_or("the game names no sister game as its rule")?;
    let size = root.get("SZ").filter(|_| request.size.is_none() && game != Game::Unbounded);
    let size = size.map(|size| sgf::parse_size(&size)).transpose()?;
    let reds = number(REDS)?.filter(|_| stated == Some(game));
    Ok(Rules::new(game, request.size.or(size), request.reds.or(reds))?)
}

/// The position before the first move, which the last of those nodes may hold.
fn set_up(nodes: &[Node], rules: Rules) -> Result<Position, FormatError> {
    let (mut stones, mut to_move) = (Vec::new(), Color::Black);
    for node in nodes {
        for color in Color::ALL {
            for value in node.values(ADD[color as usize]) {
                let points = match rules.size() {
                    Some(size) => sgf::parse_points(&value, size),
                    None => rules.game().parse_point(&value).map(|point| vec![point]),
                };
                stones.extend(
                    points.map_err(|cause| node.error(cause))?.into_iter().map(|at| (at, color)),
                );
                check_room(stones.len())?;
            }
        }
        let stated = node.get("PL").map(|value| value.parse()).transpose();
        let first = Color::ALL.into_iter().find(|&color| node.get(MOVE[color as usize]).is_some());
        let first = first.filter(|_| !stones.is_empty());
        to_move = first.or(stated.map_err(|cause| node.error(cause))?).unwrap_or(to_move);
    }
    Position::set_up(rules, stones, to_move)
        .map_err(|cause| FormatError::new(format_args!("in the set-up, {cause}")))
}

/// A node's moves. Other programs put both stones of a Connect6 turn in one.
fn moves(node: &Node, rules: Rules) -> Result<Vec<(Color, Turn)>, Box<dyn Error>> {
    let mut moves: Vec<(Color, Turn)> = Vec::new();
    for color in Color::ALL {
        for value in node.values(MOVE[color as usize]) {
            for point in points(value.trim(), rules)? {
                match moves.last_mut() {
                    _ if rules.game().seats().contains(&color) => moves.push((color, point.into())),
                    Some((_, played)) if played.second.is_none() => played.second = Some(point),
                    _ => return Err("a red stone stands without a move".into()),
                }
            }
        }
    }
    Ok(moves)
}

fn points(value: &str, rules: Rules) -> Result<Vec<Point>, Box<dyn Error>> {
    Ok(match (rules.size(), value.split_at_checked(2)) {
        _ if value.is_empty() => return Err("this game has no passes".into()),
        _ if value.eq_ignore_ascii_case("resign") => Vec::new(),
        (None, _) => vec![rules.game().parse_point(value)?],
        // Little Golem writes a turn as `i9k11`.
        _ if value.contains(|digit: char| digit.is_ascii_digit()) => {
            move_list::parse_points(value)?
        }
        (Some(size), Some((one, other))) if other.len() == 2 && rules.game() == Game::Connect6 => {
            // A lone stone may be written twice.
            let mut points = vec![sgf::parse_point(one, size)?, sgf::parse_point(other, size)?];
            points.dedup();
            points
        }
        (Some(size), _) => vec![sgf::parse_point(value, size)?],
    })
}
