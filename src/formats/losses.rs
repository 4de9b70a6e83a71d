//! What a record has that a format cannot hold.

use std::collections::BTreeSet;
use std::iter;

use crate::game::Notes;
use crate::game::procedure::Course;
use crate::game::{ByColor, Move, NodeId, Record, Rule, SetUp, Size};

/// The SGF properties for RenLib's mark on a move, and for the position that a library opens at.
pub const MARKS: [&str; 2] = ["HO", "SP"];

/// Something that a record may have, in the order in which losses are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Rule,
    OpeningRule,
    Size,
    SetUp,
    Order,
    Passes,
    /// With RenLib's marks, and labels on the points of the next moves.
    Variations,
    End,
    Names,
    Result,
    Comments,
    Labels,
    Times,
    Properties,
}

impl Feature {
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

/// What a format can hold.
#[derive(Clone, Copy)]
pub struct Capacity {
    /// None stands for everything.
    pub features: Option<&'static [Feature]>,
    pub many_games: bool,
    /// Whether its text may be in a Windows code page.
    pub code_page: bool,
    /// The rule and the board's side that reading assumes, so that they are not lost.
    pub rule: Rule,
    pub side: i32,
}

impl Capacity {
    /// One game with those features, on 15x15.
    pub const fn of(features: &'static [Feature]) -> Self {
        let features = Some(features);
        Self { features, many_games: false, code_page: false, rule: Rule::Freestyle, side: 15 }
    }

    pub fn holds(&self, feature: Feature) -> bool {
        self.features.is_none_or(|features| features.contains(&feature))
    }

    pub fn losses(&self, record: &Record) -> BTreeSet<Feature> {
        if self.features.is_none() {
            return BTreeSet::new();
        }
        let (is_tree, moves) = (self.holds(Feature::Variations), record.moves());
        let of_game = [
            (Feature::Rule, record.rule != self.rule),
            (Feature::OpeningRule, record.notes(NodeId::ROOT).get(Course::PROPERTY).is_some()),
            (Feature::Size, Some(record.size) != Size::new(self.side, self.side)),
            (Feature::SetUp, record.set_up != SetUp::default()),
            (Feature::Order, !moves.is_empty()),
            (Feature::Passes, moves.contains(&Move::Pass)),
            (Feature::Variations, record.walk().nth(moves.len()).is_some()),
            (Feature::End, is_tree && record.children(record.end()).next().is_some()),
            (Feature::Names, record.players != ByColor::default()),
            (Feature::Result, record.result.is_some()),
        ];
        let of_node = |node| {
            let notes = record.notes(node);
            let is_on_move = |point| record.children(node).any(|it| record.played(it) == point);
            let is_held = |&(point, _): &(_, String)| is_tree && is_on_move(Move::Place(point));
            let names = || notes.properties.iter().map(|(name, _)| name.as_str());
            let is_other = |name| {
                let is_mark = is_tree && MARKS.contains(&name);
                !is_mark && name != Notes::MOVE_TIME && name != Course::PROPERTY
            };
            [
                (Feature::Comments, !notes.comment.is_empty()),
                (Feature::Labels, !notes.labels.iter().all(is_held)),
                (Feature::Times, notes.get(Notes::MOVE_TIME).is_some()),
                (Feature::Properties, names().any(is_other)),
            ]
        };
        let nodes = iter::once(NodeId::ROOT).chain(record.walk().map(|(node, _)| node));
        let found = of_game.into_iter().chain(nodes.flat_map(of_node));
        let lost = found.filter_map(|(it, has)| (has && !self.holds(it)).then_some(it));
        // Only SGF has a place for the game's title.
        let mut losses = BTreeSet::from_iter((!record.name.is_empty()).then_some(Feature::Names));
        losses.extend(lost);
        losses
    }
}
