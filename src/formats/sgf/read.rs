//! Records from SGF. A node without a move lends its notes to a neighbour, so that a record's
//! nodes are all moves.

use std::collections::BTreeMap;

use super::values::{self, parse_color, parse_move, parse_point, parse_points};
use super::{Event, Node, Reader};
use crate::formats::collector::Collector;
use crate::formats::limits::MAX_NODES;
use crate::formats::{FormatError, facts};
use crate::game::procedure::{Course, Procedure};
use crate::game::{ByColor, Color, Move, ParseError, Point, Rule, Size};
use crate::game::{NodeId, Notes, Record, SetUp};

/// Go, under which renju is often filed; gomoku and renju; and one site's number for renju.
const GAME_TYPES: [&str; 3] = ["1", "4", "5"];

pub fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    if text.bytes().filter(|&byte| byte == b';').count() > MAX_NODES {
        // Too many nodes are refused before memory is spent on them.
        Reader::new(text).try_for_each(|event| event.map(drop))?;
    }
    let mut reader = Reader::new(text);
    // A game begins with an opening parenthesis and its root.
    while let (Some(_), Some(Event::Node(root))) =
        (reader.next().transpose()?, reader.next().transpose()?)
    {
        let rule = root.get("RU").and_then(|name| values::parse_rule(&name));
        let game = Tree::read(&root, &mut reader, games);
        // What is left of a bad game is passed over, as the next may be sound.
        while reader.depth() > 0 {
            reader.next().transpose()?;
        }
        games.add(game?, rule)?;
    }
    Ok(())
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
    /// The outer error spoils the file, and the inner one only this game.
    fn read(
        root: &Node,
        reader: &mut Reader,
        games: &mut Collector,
    ) -> Result<Result<Record, FormatError>, FormatError> {
        let mut tree = match Self::new(root, games) {
            Ok(tree) => tree,
            Err(fault) => return Ok(Err(fault)),
        };
        while let Some(event) = reader.next().transpose()? {
            match event {
                Event::Open => tree.open(),
                Event::Close if reader.depth() == 0 => break,
                Event::Close => tree.close(),
                Event::Node(_) if tree.at.kind == Kind::Skipped => {}
                Event::Node(node) => match tree.node(&node) {
                    Ok(()) => {}
                    Err(fault) if tree.at.kind == Kind::Main && games.needs(tree.at.moves + 1) => {
                        return Ok(Err(fault));
                    }
                    Err(fault) => {
                        games.warn(format_args!("a variation was skipped: {fault}"));
                        tree.at.kind = Kind::Skipped;
                    }
                },
            }
        }
        Ok(Ok(tree.finish()))
    }

    fn new(root: &Node, games: &Collector) -> Result<Self, FormatError> {
        if let Some(game) = crate::formats::sister::game_of_root(root) {
            let cause =
                format!("this is a game of {game}, for show, analyse and play with that rule");
            return Err(root.error(cause));
        }
        if let Some(game) = root.get("GM").filter(|game| !GAME_TYPES.contains(&game.trim())) {
            return Err(root.error(format!("GM[{game:.20}] is not gomoku or renju")));
        }
        let stated = root.get("SZ").map_or(Ok(Size::default()), |size| values::parse_size(&size));
        let size = games.size(stated).map_err(|cause| root.error(cause))?;
        let mut tree = Self {
            record: Record::new(Rule::default(), size),
            at: Cursor { node: NodeId::ROOT, moves: 0, kind: Kind::Main },
            forks: Vec::new(),
            waiting: None,
            stones: BTreeMap::new(),
            first_mover: None,
            set_up_depth: 0,
            has_left_set_up: false,
        };
        let named = root.get("RU").and_then(|rule| Procedure::named_in(&rule));
        if let Some(procedure) = named.filter(|_| root.get(Course::PROPERTY).is_none()) {
            tree.record.notes_mut(NodeId::ROOT).add(Course::PROPERTY, procedure);
        }
        tree.node(root)?;
        Ok(tree)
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
            return Err(node.error("it starts from another set-up"));
        }
        let (mut notes, mut turn) = (Notes::default(), None);
        for (name, value) in node.properties() {
            let read = match name {
                "B" | "W" if turn.is_some() => Err("a node holds two moves".into()),
                "B" | "W" => self.turn(name, &value).map(|read| turn = Some(read)),
                "AB" | "AW" | "AE" => self.set_up(name, &value),
                _ => self.note(name, &value, &mut notes).map_err(Into::into),
            };
            read.map_err(|cause| node.error(cause))?;
        }
        if notes != Notes::default() {
            self.waiting.get_or_insert_default().append(notes);
        }
        if let Some((color, played)) = turn {
            self.play(color, played).map_err(|cause| node.error(cause))?;
        }
        let heads_variation = self.forks.last().is_some_and(|fork| fork.node == self.at.node);
        if !heads_variation {
            self.settle_waiting();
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

    fn finish(mut self) -> Record {
        let stones = &self.stones;
        let of =
            |color| stones.iter().filter(|stone| *stone.1 == color).map(|stone| *stone.0).collect();
        let by_count = SetUp::by_count(ByColor::from_fn(of));
        let to_move = self.first_mover.unwrap_or(by_count.to_move);
        self.record.set_up = SetUp { to_move, ..by_count };
        self.record
    }
}

type Cause = Box<dyn std::error::Error>;
