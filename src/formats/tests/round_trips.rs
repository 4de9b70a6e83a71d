//! Seeded random records, written and read back with no hint of their format.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::read_as;
use crate::formats::{Format, ReadOptions, Target};
use crate::game::Notes;
use crate::game::{ByColor, Color, Move, Position, Rule, Size};
use crate::game::{GameResult, NodeId, Record, SetUp};

const SEEDS: u64 = 150;

struct Maker(Xoshiro256PlusPlus);

impl Maker {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn board(&mut self, size: Option<Size>) -> Position {
        let [width, height] = [(); 2].map(|()| self.0.random_range(5..=26));
        let size = size.or(Size::new(width, height)).unwrap();
        Position::new(*Rule::ALL.choose(&mut self.0).unwrap(), size)
    }

    /// Plays on for up to `most` moves, and returns them.
    fn play(&mut self, position: &mut Position, most: usize, passes: f64) -> Vec<Move> {
        let before = position.moves().len();
        for _ in 0..self.0.random_range(1..=most) {
            let point = position.grid().empty_points().choose(&mut self.0);
            let point = point.filter(|_| !self.0.random_bool(passes));
            position.lapse_foul();
            let _ = position.play(point.map_or(Move::Pass, Move::Place));
        }
        position.moves()[before..].to_vec()
    }

    fn game(&mut self, size: Option<Size>, passes: f64) -> Record {
        let mut position = self.board(size);
        self.play(&mut position, 150, passes);
        Record::from_position(&position)
    }

    fn text(&mut self) -> String {
        let pieces = ["]", "\\", "(;B[aa]", ":", "\n", " ", "花月", "Ход", "<b>"];
        let inner: String = (0..4).map(|_| *pieces.choose(&mut self.0).unwrap()).collect();
        format!("a{inner}z")
    }

    /// Adds variations that each begin with a new move, and have a comment and a label.
    fn branch(&mut self, record: &mut Record) {
        for _ in 0..self.0.random_range(0..12) {
            let nodes = record.walk().map(|(node, _)| node).chain([NodeId::ROOT]);
            let node = nodes.choose(&mut self.0).unwrap();
            let line = self.play(&mut record.replay(node).unwrap().position, 6, 0.05);
            let Some(&first) = line.first() else { continue };
            if record.children(node).all(|child| record.played(child) != first) {
                let end = line.into_iter().fold(node, |node, played| record.add(node, played));
                record.notes_mut(end).comment = self.text();
                let label = first.point().map(|point| (point, self.text()));
                record.notes_mut(node).labels.extend(label);
            }
        }
    }
}

fn assert_round_trip(games: &[Record], format: Format, options: ReadOptions, seed: u64) {
    let bytes = Target::new(format).write(games).unwrap().bytes;
    let context = format!("{format}, seed {seed}:\n{}", String::from_utf8_lossy(&bytes));
    let file = read_as(&bytes, "", options).unwrap_or_else(|error| panic!("{error}, {context}"));
    let read: Result<Vec<_>, _> = file.games.into_iter().collect();
    assert!(read.as_deref() == Ok(games), "{:?}, {context}", read.err());
}

fn told_rule(game: &Record) -> ReadOptions {
    ReadOptions { rule: Some(game.rule), ..ReadOptions::default() }
}

#[test]
fn sgf_holds_everything() {
    for seed in 0..SEEDS {
        let mut maker = Maker::new(seed);
        let games = [0, 1].map(|has_set_up| {
            let mut position = maker.board(None);
            if has_set_up == 1 {
                maker.play(&mut position, 7, 0.3);
            }
            let mut record = Record::new(position.rule(), position.size());
            record.set_up = SetUp::of(&position);
            for played in maker.play(&mut record.start().unwrap(), 40, 0.05) {
                record.push(played);
            }
            maker.branch(&mut record);
            (record.name, record.players) = (maker.text(), ByColor::from_fn(|_| maker.text()));
            let results = [GameResult::Draw, GameResult::WinByResignation(Color::White)];
            record.result = results.get(seed as usize % 3).copied();
            for node in [NodeId::ROOT, record.end()] {
                record.notes_mut(node).add("5A", maker.text());
                record.notes_mut(node).add("5A", "hh");
            }
            record
        });
        assert_round_trip(&games, Format::Sgf, ReadOptions::default(), seed);
    }
}

#[test]
fn a_library_holds_a_tree_with_comments_labels_and_marks() {
    for seed in 0..SEEDS {
        let mut maker = Maker::new(seed);
        let mut record = maker.game(Some(Size::default()), 0.05);
        maker.branch(&mut record);
        // A library's main line runs on to a leaf.
        if record.children(record.end()).next().is_none() {
            record.notes_mut(record.end()).add("HO", 1);
            assert_round_trip(std::slice::from_ref(&record), Format::Lib, told_rule(&record), seed);
        }
    }
}

#[test]
fn piskvork_holds_names_and_times() {
    for seed in 0..SEEDS {
        for (format, size) in [(Format::Psq, None), (Format::Rec, Size::new(20, 20))] {
            let mut record = Maker::new(seed).game(size, 0.0);
            let names = ["", "Piskvorky", "A1", "花月 (2)", "5 stars"];
            record.players.0 = [seed % 5, seed / 5 % 5].map(|at| names[at as usize].to_owned());
            record.notes_mut(record.end()).add(Notes::MOVE_TIME, seed + 1);
            assert_round_trip(std::slice::from_ref(&record), format, told_rule(&record), seed);
        }
    }
}

#[test]
fn positions_and_saved_games_hold_moves() {
    for seed in 0..SEEDS {
        for (format, size) in [(Format::Pos, Some(Size::default())), (Format::Sav, None)] {
            let record = Maker::new(seed).game(size, 0.0);
            assert_round_trip(std::slice::from_ref(&record), format, told_rule(&record), seed);
        }
    }
}

#[test]
fn lists_hold_several_games() {
    for seed in 0..SEEDS {
        for (format, passes) in [(Format::Moves, 0.05), (Format::Offset, 0.0)] {
            let mut maker = Maker::new(seed);
            let board = maker.board(None);
            let game = |_| {
                let mut position = board.clone();
                maker.play(&mut position, [3, 30][seed as usize % 2], passes);
                Record::from_position(&position)
            };
            let games: Vec<_> = (0..=seed % 3).map(game).collect();
            // Offsets with no sign could be coordinates.
            let written = Target::new(format).write(&games).unwrap().bytes;
            let is_clear = format == Format::Moves || written.contains(&b'-');
            let (size, named) = (Some(board.size()), (!is_clear).then_some(format));
            let options = ReadOptions { size, format: named, ..told_rule(&games[0]) };
            assert_round_trip(&games, format, options, seed);
        }
    }
}

#[test]
fn a_diagram_holds_the_stones_and_the_side_to_move() {
    for seed in 0..SEEDS {
        let mut maker = Maker::new(seed);
        let mut position = maker.board(None);
        maker.play(&mut position, 8, 0.2);
        let mut record = Record::new(position.rule(), position.size());
        record.set_up = SetUp::of(&position);
        assert_round_trip(&[record], Format::Diagram, ReadOptions::default(), seed);
    }
}
