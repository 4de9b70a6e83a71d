//! Records from SGF. A node without a move lends its notes to a neighbour, so that a record's
//! nodes are all moves.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::codec::{self, Codec};
use super::collector::Collector;
use super::error::FormatError;
use super::facts::{self, RuleName};
use super::limits::MAX_NODES;
use super::losses::Capacity;
use super::sgf::{self, Event, Node, Reader, parse_color, parse_move, parse_point, parse_points};
use super::sister;
use crate::game::procedure::Course;
use crate::game::{
    ByColor, Color, GameResult, Move, NodeId, Notes, ParseError, Point, Record, Rule, SetUp, Size,
};

pub static CODEC: Codec = Codec {
    is_library: true,
    long: Some(codec::Long::Cut(last_start)),
    writer: Some(codec::Writer {
        capacity: Capacity { features: None, many_games: true, ..Capacity::of(&[]) },
        write: |games, _| Ok(games.iter().map(sgf::write).collect::<String>().into()),
    }),
    ..Codec::new(&["sgf"], codec::Reader::Text(|text| sgf::game_start(text).is_some(), read))
};

/// Gomoku and renju; Go, under which renju is often filed; and two numbers that some programs use.
const GAME_TYPES: [&str; 4] = ["4", "1", "5", "11"];
/// How Little Golem's events begin for the other games whose moves are points.
const OTHER_EVENTS: [&str; 8] =
    ["hex.", "twixt.", "go9.", "go13.", "go19.", "reversi.", "havannah.", "dots."];
/// A problem in a collection has no more nodes above its own set-up.
const MAX_SHARED_NODES: usize = 32;

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    if text.bytes().filter(|&byte| byte == b';').count() > MAX_NODES {
        // Too many nodes are refused before memory is spent on them.
        Reader::new(text).try_for_each(|event| event.map(drop))?;
    }
    let starts: Vec<_> = root_starts(text).skip(1).collect();
    let (mut start, mut line) = (0, games.lines_above + 1);
    if starts.is_empty() || Reader::new(text).all(|event| event.is_ok()) {
        return read_games(Reader::at_line(text, line), games);
    }
    // After a slip in the syntax, parentheses cannot be trusted to part the games, but roots can.
    for end in starts.into_iter().chain([text.len()]) {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        match Reader::at_line(piece, line).find_map(Result::err) {
            Some(fault) => games.add(Err(fault), None)?,
            None => read_games(Reader::at_line(piece, line), games)?,
        }
        line += piece.matches('\n').count();
    }
    Ok(())
}

/// The last game's start. A slip in the first game's syntax leaves only the roots to go by.
fn last_start(text: &str) -> Option<usize> {
    let (mut reader, mut starts) = (Reader::new(text), Vec::new());
    while let Some(Ok(event)) = reader.next() {
        if event == Event::Open && reader.depth() == 1 {
            starts.push(text.len() - reader.unread() - 1);
        }
    }
    starts.into_iter().skip(1).last().or_else(|| root_starts(text).skip(1).last())
}

/// Where a parenthesis is followed by a node with a property that only a root has.
fn root_starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('(').map(|(at, _)| at).filter(|&at| {
        let node = text[at + 1..].trim_start().strip_prefix(';');
        let node = node.and_then(|rest| rest.split([';', '(']).next()).unwrap_or_default();
        ["GM[", "FF[", "SZ["].iter().any(|name| node.contains(name))
    })
}

fn read_games(mut reader: Reader, games: &mut Collector) -> Result<(), FormatError> {
    // A game begins with an opening parenthesis and its root.
    while let (Some(_), Some(Event::Node(root))) =
        (reader.next().transpose()?, reader.next().transpose()?)
    {
        if games.request.sister_game.or(sister::game_of_root(&root)).is_some() {
            let saved = sister::read_sgf(root, &mut reader, &games.request)?;
            games.add_sister(saved)?;
        } else {
            read_tree(root, &mut reader, games)?;
        }
        // What is left of a game is passed over, as the next may be sound.
        while reader.depth() > 0 {
            reader.next().transpose()?;
        }
    }
    Ok(())
}

/// Reads one game, or several if its variations begin with set-ups of their own, as those of a
/// collection of problems do.
fn read_tree(root: Node, reader: &mut Reader, games: &mut Collector) -> Result<(), FormatError> {
    let mut tree = match Tree::new(&root, games) {
        Ok(tree) => tree,
        Err(fault) => return games.add(Err(fault), None),
    };
    // The nodes between the root and the line's first move, with the variations open at each.
    let mut shared: Vec<(usize, Node)> = Vec::new();
    while let Some(event) = reader.next().transpose()? {
        let depth = tree.forks.len();
        match event {
            Event::Open => tree.open(),
            Event::Close if depth == 0 => break,
            Event::Close => {
                tree.close();
                while shared.pop_if(|(at, _)| *at >= depth).is_some() {}
            }
            Event::Node(node) => {
                if tree.is_left_by(&node) && shared.len() < MAX_SHARED_NODES {
                    std::mem::replace(&mut tree, Tree::new(&root, games)?).finish(games)?;
                    for (depth, node) in &shared {
                        tree.descend_to(*depth);
                        tree.take(node, games);
                    }
                    tree.descend_to(depth);
                }
                tree.take(&node, games);
                if tree.at.moves == 0 && shared.len() < MAX_SHARED_NODES {
                    shared.push((depth, node));
                }
            }
        }
    }
    tree.finish(games)
}

/// How far a line of play has been read.
#[derive(Clone, Copy)]
struct Cursor {
    node: NodeId,
    moves: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Main,
    Side,
    Skipped,
}

struct Tree {
    record: Record,
    rule: Option<Rule>,
    /// What spoilt the main line.
    fault: Option<FormatError>,
    at: Cursor,
    /// Where each open variation left its parent.
    forks: Vec<Cursor>,
    /// Notes at the head of a variation, which wait for its first move.
    waiting: Option<Notes>,
    stones: BTreeMap<Point, Color>,
    first_mover: Option<Color>,
    /// How many variations were open at the last set-up.
    set_up_depth: usize,
    /// Whether those have closed, so that what follows starts from other stones.
    has_left_set_up: bool,
}

impl Tree {
    fn new(root: &Node, games: &Collector) -> Result<Self, FormatError> {
        if let Some(game) = other_game(root) {
            return Err(root.error(format!("{game} is not gomoku or renju")));
        }
        let rule_name = root.get("RU").unwrap_or_default();
        let named = RuleName::parse(&rule_name);
        if named.is_none() {
            games.unknown_rule(format_args!("RU[{rule_name:.40}]")).map_err(|it| root.error(it))?;
        }
        let named = named.unwrap_or_default();
        let stated = root.get("SZ").map_or(Ok(Size::default()), |size| sgf::parse_size(&size));
        let size = games.size(stated).map_err(|cause| root.error(cause))?;
        let mut tree = Self {
            record: Record::new(Rule::default(), size),
            rule: named.rule,
            fault: None,
            at: Cursor { node: NodeId::ROOT, moves: 0, kind: Kind::Main },
            forks: Vec::new(),
            waiting: None,
            stones: BTreeMap::new(),
            first_mover: None,
            set_up_depth: 0,
            has_left_set_up: false,
        };
        if root.get(Course::PROPERTY).is_none() {
            named.note_procedure(&mut tree.record);
        }
        tree.node(root)?;
        Ok(tree)
    }

    /// Whether a node starts from other stones than the main line does.
    fn is_left_by(&self, node: &Node) -> bool {
        let sets_up =
            || ["AB", "AW", "AE"].iter().any(|name| node.values(name).any(|it| !it.is_empty()));
        let has_move = || node.get("B").or(node.get("W")).is_some();
        self.at.moves == 0
            && self.at.kind == Kind::Side
            && (sets_up() || (self.has_left_set_up && has_move()))
    }

    fn descend_to(&mut self, depth: usize) {
        while self.forks.len() < depth {
            self.open();
        }
    }

    /// A fault spoils the game if it is on the main line, and otherwise only its variation.
    fn take(&mut self, node: &Node, games: &mut Collector) {
        if self.at.kind == Kind::Skipped {
            return;
        }
        let Err(fault) = self.node(node) else { return };
        let is_needed = games.request.last_move.is_none_or(|last| self.at.moves < last);
        if self.at.kind == Kind::Main && is_needed {
            self.fault = Some(fault);
        } else if self.fault.is_none() {
            games.warn(format_args!("a variation was skipped: {fault}"));
        }
        self.at.kind = Kind::Skipped;
    }

    fn open(&mut self) {
        self.settle_waiting();
        self.forks.push(self.at);
        self.waiting = Some(Notes::default());
    }

    fn close(&mut self) {
        self.settle_waiting();
        self.at = self.forks.pop().expect("the reader pairs the parentheses");
        if self.at.kind == Kind::Main {
            self.at.kind = Kind::Side;
        }
        self.has_left_set_up |= self.forks.len() < self.set_up_depth;
    }

    fn settle_waiting(&mut self) {
        if let Some(notes) = self.waiting.take().filter(|notes| *notes != Notes::default()) {
            self.record.notes_mut(self.at.node).append(notes);
        }
    }

    fn node(&mut self, node: &Node) -> Result<(), FormatError> {
        if self.has_left_set_up {
            // Notes wait for the set-up that they belong to.
            let is_note = !self.is_left_by(node);
            return if is_note { Ok(()) } else { Err(node.error("it starts from another set-up")) };
        }
        let (mut notes, mut turns) = (Notes::default(), SmallVec::<[_; 1]>::new());
        for (name, value) in node.properties() {
            let read = match name {
                // Little Golem's way to give the result.
                "B" | "W" if value.eq_ignore_ascii_case("resign") => self.resign(name),
                // Some programs leave out the semicolons between moves.
                "B" | "W" => self.turn(name, &value).map(|turn| turns.push(turn)),
                "AB" | "AW" | "AE" => self.set_up(name, &value),
                _ => self.note(name, &value, &mut notes).map_err(Into::into),
            };
            read.map_err(|cause| node.error(cause))?;
        }
        if notes != Notes::default() {
            self.waiting.get_or_insert_default().append(notes);
        }
        for (color, played) in turns {
            self.play(color, played).map_err(|cause| node.error(cause))?;
        }
        let heads_variation = self.forks.last().is_some_and(|fork| fork.node == self.at.node);
        if !heads_variation {
            self.settle_waiting();
        }
        Ok(())
    }

    fn resign(&mut self, loser: &str) -> Result<(), Cause> {
        if self.at.kind == Kind::Main {
            let winner = parse_color(loser)?.opponent();
            self.record.result.get_or_insert(GameResult::WinByResignation(winner));
        }
        Ok(())
    }

    fn turn(&self, name: &str, value: &str) -> Result<(Color, Move), Cause> {
        Ok((parse_color(name)?, parse_move(value, self.record.size)?))
    }

    fn play(&mut self, color: Color, played: Move) -> Result<(), Cause> {
        let Cursor { node, moves, kind } = self.at;
        // The first move says who begins, whatever `PL` said.
        if self.record.children(NodeId::ROOT).next().is_none() {
            (self.first_mover, self.record.set_up.to_move) = (Some(color), color);
        }
        if color != self.record.mover(moves + 1) {
            return Err(format!("move {}, {played}: it is not {color}'s turn", moves + 1).into());
        }
        let node = match kind {
            Kind::Main => self.record.push(played),
            _ => self.record.add(node, played),
        };
        self.at = Cursor { node, moves: moves + 1, kind };
        Ok(())
    }

    fn set_up(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        for point in parse_points(value, self.record.size)? {
            if self.at.moves > 0 {
                return Err(format!("stones are set up after move {}", self.at.moves).into());
            } else if self.at.kind != Kind::Main {
                return Err("it starts from another set-up".into());
            }
            self.set_up_depth = self.forks.len();
            let Ok(color) = parse_color(&name[1..]) else {
                self.stones.remove(&point);
                continue;
            };
            if self.stones.insert(point, color) == Some(color.opponent()) {
                return Err(format!("{point} is set up in both colours").into());
            }
        }
        Ok(())
    }

    fn note(&mut self, name: &str, value: &str, notes: &mut Notes) -> Result<(), ParseError> {
        let size = self.record.size;
        let on_main_line = self.at.kind == Kind::Main;
        let record = &mut self.record;
        match name {
            "C" => notes.add_comment(value),
            "LB" => {
                let (point, text) = value.split_once(':').unwrap_or((value, ""));
                match parse_point(point, size) {
                    Ok(point) if size.contains(point) => notes.labels.push((point, text.into())),
                    _ => notes.add(name, value),
                }
            }
            "PL" if on_main_line && self.at.moves == 0 => {
                self.first_mover = Some(parse_color(value)?)
            }
            // Colours alternate, and as a note it could land where it would be obeyed.
            "PL" => {}
            "GN" if on_main_line => record.name = value.trim().to_owned(),
            "PB" | "PW" if on_main_line => {
                record.players[parse_color(&name[1..])?] = value.trim().to_owned();
            }
            "RE" if on_main_line && let Some(result) = facts::parse_result(value) => {
                record.result = Some(result);
            }
            // These describe the file, and are written anew.
            "FF" | "GM" | "CA" | "AP" | "SZ" | "RU" => {}
            _ => notes.add(name, value),
        }
        Ok(())
    }

    fn finish(mut self, games: &mut Collector) -> Result<(), FormatError> {
        let stones = &self.stones;
        let of =
            |color| stones.iter().filter(|stone| *stone.1 == color).map(|stone| *stone.0).collect();
        let by_count = SetUp::by_count(ByColor::from_fn(of));
        let to_move = self.first_mover.unwrap_or(by_count.to_move);
        self.record.set_up = SetUp { to_move, ..by_count };
        games.add(self.fault.map_or(Ok(self.record), Err), self.rule)
    }
}

/// The property by which a root says that it is of another game.
fn other_game(root: &Node) -> Option<String> {
    let says = |name, word| root.get(name).is_some_and(|value| value.to_lowercase().contains(word));
    let name = match root.get("GM") {
        Some(game) if !GAME_TYPES.contains(&game.trim()) => "GM",
        // Hex is the rightful owner of `GM[11]`.
        Some(game) if game.trim() == "11" && says("AP", "hex") => "AP",
        // Little Golem names the game only in the event.
        _ if says("SO", "littlegolem") && says("EV", ".") && !says("EV", "gomoku") => "EV",
        None if root
            .get("EV")
            .is_some_and(|it| OTHER_EVENTS.iter().any(|name| it.starts_with(name))) =>
        {
            "EV"
        }
        _ => return None,
    };
    Some(format!("{name}[{:.40}]", root.get(name)?))
}

type Cause = Box<dyn std::error::Error>;
