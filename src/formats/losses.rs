//! What a record has that a format cannot hold.

use std::collections::BTreeSet;
use std::iter;

use super::{Format, piskvork, renlib};
use crate::game::procedure::Course;
use crate::game::{ByColor, Move, Rule, Size};
use crate::game::{NodeId, Record, SetUp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Rule,
    OpeningRule,
    Size,
    SetUp,
    Order,
    Passes,
    Variations,
    End,
    Names,
    Result,
    Comments,
    Labels,
    Times,
    Properties,
}

impl Loss {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule => "the rule",
            Self::OpeningRule => "the opening rule",
            Self::Size => "the board's size",
            Self::SetUp => "set-up stones (they are written as moves)",
            Self::Order => "the order of the moves",
            Self::Passes => "passes (the game is cut at the first)",
            Self::Variations => "variations",
            Self::End => "where the game ends and its analysis begins",
            Self::Names => "names",
            Self::Result => "the result",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::Times => "move times",
            Self::Properties => "marks and other SGF properties",
        }
    }
}

pub fn holds_passes(format: Format) -> bool {
    matches!(format, Format::Sgf | Format::Lib | Format::Moves | Format::Diagram)
}

/// A rule or a size is not lost if reading the file would assume it.
pub fn of(record: &Record, format: Format) -> BTreeSet<Loss> {
    if format == Format::Sgf {
        return BTreeSet::new();
    }
    let (rule, size) = match format {
        Format::Diagram => (record.rule, record.size),
        Format::Lib => (Rule::Renju, Size::default()),
        Format::Psq | Format::Sav => (Rule::default(), record.size),
        Format::Rec => (Rule::default(), piskvork::rec_size()),
        _ => (Rule::default(), Size::default()),
    };
    let (is_tree, is_diagram) = (format == Format::Lib, format == Format::Diagram);
    let is_piskvork = matches!(format, Format::Psq | Format::Rec);
    let moves = record.moves();
    let has_players = record.players != ByColor::default();
    let of_game = [
        (Loss::Rule, record.rule != rule),
        (Loss::OpeningRule, record.notes(NodeId::ROOT).get(Course::PROPERTY).is_some()),
        (Loss::Size, record.size != size),
        (Loss::SetUp, !is_diagram && record.set_up != SetUp::default()),
        (Loss::Order, is_diagram && !moves.is_empty()),
        (Loss::Passes, !holds_passes(format) && moves.contains(&Move::Pass)),
        (Loss::Variations, !is_tree && record.walk().nth(moves.len()).is_some()),
        (Loss::End, is_tree && record.children(record.end()).next().is_some()),
        (Loss::Names, !record.name.is_empty() || (has_players && !is_piskvork)),
        (Loss::Result, record.result.is_some()),
    ];
    let of_node = |node| {
        let notes = record.notes(node);
        let is_on_move = |point| record.children(node).any(|it| record.played(it) == point);
        let is_held = |&(point, _): &(_, String)| is_tree && is_on_move(Move::Place(point));
        let names = || notes.properties.iter().map(|(name, _)| name.as_str());
        let is_time = |name: &str| name == piskvork::MOVE_TIME;
        let is_mark = |name| is_tree && renlib::MARKS.iter().any(|mark| mark.1 == name);
        [
            (Loss::Comments, !is_tree && !notes.comment.is_empty()),
            (Loss::Labels, !notes.labels.iter().all(is_held)),
            (Loss::Times, !is_piskvork && names().any(is_time)),
            (
                Loss::Properties,
                names().any(|name| !is_time(name) && !is_mark(name) && name != Course::PROPERTY),
            ),
        ]
    };
    let nodes = iter::once(NodeId::ROOT).chain(record.walk().map(|(node, _)| node));
    let mut lost = BTreeSet::new();
    let found = of_game.into_iter().chain(nodes.flat_map(of_node));
    lost.extend(found.filter_map(|(loss, is_lost)| is_lost.then_some(loss)));
    lost
}
