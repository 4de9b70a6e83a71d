//! Summing a player's games into openings, weak lines, swaps and fifth moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::choices::Choices;
use super::key::{self, Hashes, Key};
use super::report::{FifthMove, PlayedLine, PlayerReport, Swaps};
use super::results::{PlayerTally, Winner};
use crate::game::{CanonicalOpening, Color, Move, Record, Rule, SetUp, Size};

/// An opening is the position after this many moves.
const OPENING_MOVES: usize = 3;
/// No line is followed further.
const LONGEST_LINE: usize = 16;
/// The weak lines that are given for each colour.
const WEAK_LINES: usize = 5;

/// The start of one of the player's games.
pub struct Played {
    color: Color,
    result: Option<Winner>,
    rule: Rule,
    size: Size,
    /// Empty if the game began from a set-up.
    moves: Vec<Move>,
    /// The position after each of those moves.
    keys: Vec<Key>,
    choices: Choices,
}

impl Played {
    pub fn new(record: &Record, color: Color, result: Option<Winner>) -> Self {
        let mut moves = record.moves();
        moves.truncate(if record.set_up == SetUp::default() { LONGEST_LINE } else { 0 });
        let (rule, size, choices) = (record.rule, record.size, Choices::of(record));
        Self { color, result, rule, size, keys: keys(rule, size, &moves), moves, choices }
    }

    /// A line of this game, with no result counted yet.
    fn line(&self, color: Color, moves: &[Move]) -> PlayedLine {
        let Self { rule, size, .. } = *self;
        let moves = key::in_customary_form(moves, size);
        let position = Record::from_moves(rule, size, moves.iter().copied()).position().ok();
        let opening = position.as_ref().and_then(CanonicalOpening::of);
        PlayedLine { color, rule, size, moves, opening, tally: PlayerTally::default() }
    }
}

fn keys(rule: Rule, size: Size, moves: &[Move]) -> Vec<Key> {
    let mut hashes = Hashes::at_start(&Record::new(rule, size));
    let after = |&played: &Move| {
        hashes.play(played);
        hashes.key()
    };
    moves.iter().map(after).collect()
}

fn tally<'a>(games: impl IntoIterator<Item = &'a Played>) -> PlayerTally {
    let mut tally = PlayerTally::default();
    games.into_iter().for_each(|game| tally.add(game.color, game.result));
    tally
}

pub fn report(name: String, games: &[Played]) -> PlayerReport {
    let sides =
        Color::BOTH.map(|color| games.iter().filter(|it| it.color == color).collect::<Vec<_>>());
    let [black, white] = sides.each_ref().map(|side| tally(side.iter().copied()));
    PlayerReport {
        name,
        tally: tally(games),
        black,
        white,
        openings: sides.iter().flat_map(|side| openings(side)).collect(),
        worst_lines: sides.iter().flat_map(|side| worst_lines(side)).collect(),
        swaps: swaps(games),
        fifth_moves: fifth_moves(games),
    }
}

/// The games of each position after that many moves.
fn by_position<'a>(
    games: &[&'a Played],
    moves: usize,
) -> impl Iterator<Item = Vec<&'a Played>> + use<'a> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &game in games.iter().filter(|game| game.keys.len() >= moves) {
        groups.entry(game.keys[moves - 1]).or_default().push(game);
    }
    groups.into_values()
}

fn line_of(group: &[&Played], moves: usize) -> PlayedLine {
    let first = group[0];
    PlayedLine {
        tally: tally(group.iter().copied()),
        ..first.line(first.color, &first.moves[..moves])
    }
}

fn openings(games: &[&Played]) -> Vec<PlayedLine> {
    let groups = by_position(games, OPENING_MOVES);
    let mut lines: Vec<_> = groups.map(|group| line_of(&group, OPENING_MOVES)).collect();
    lines.sort_by_key(|line| Reverse(line.tally.games));
    lines
}

/// Points lost against the average weigh a low score by its games, so one slip makes no weak line.
fn worst_lines(games: &[&Played]) -> Vec<PlayedLine> {
    let average = tally(games.iter().copied()).score().unwrap_or_default();
    let mut weak = Vec::new();
    for moves in OPENING_MOVES..=LONGEST_LINE {
        for group in by_position(games, moves) {
            let own = tally(group.iter().copied());
            let lost = (average - own.score().unwrap_or(1.0)) * own.with_result() as f64;
            if own.with_result() > 1 && own.wins < own.with_result() && lost >= 0.0 {
                weak.push((lost, moves, group));
            }
        }
    }
    // Of lines with the same games, the longest tells the most.
    weak.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.1.cmp(&one.1)));
    let mut chosen: Vec<(usize, Vec<&Played>)> = Vec::new();
    for (_, moves, group) in weak {
        let is_taken = |game: &&Played| {
            chosen.iter().any(|(moves, own)| game.keys.get(moves - 1) == own[0].keys.get(moves - 1))
        };
        if chosen.len() < WEAK_LINES && !group.iter().any(is_taken) {
            chosen.push((moves, group));
        }
    }
    chosen.iter().map(|(moves, group)| line_of(group, *moves)).collect()
}

fn swaps(games: &[Played]) -> Vec<Swaps> {
    let mut all = BTreeMap::new();
    for game in games {
        for (place, choice) in game.choices.swaps.iter().enumerate() {
            let key = game.keys.get(choice.after.wrapping_sub(1));
            let Some(&key) = key.filter(|_| choice.player == game.color) else { continue };
            let swaps_left = game.choices.swaps[place..].iter().filter(|it| it.is_swap).count();
            let held = if swaps_left % 2 == 0 { game.color } else { game.color.opponent() };
            let new = || Swaps {
                line: game.line(held, &game.moves[..choice.after]),
                swapped: 0,
                stayed: 0,
            };
            let swaps = all.entry((held as u8, key)).or_insert_with(new);
            swaps.line.tally.add(game.color, game.result);
            *if choice.is_swap { &mut swaps.swapped } else { &mut swaps.stayed } += 1;
        }
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_key(|swaps| (swaps.line.color as u8, Reverse(swaps.line.tally.games)));
    all
}

/// Those after the most played fourth moves come first.
fn fifth_moves(games: &[Played]) -> Vec<FifthMove> {
    let (mut all, mut fourths) = (BTreeMap::new(), HashMap::<_, u64>::new());
    for game in games.iter().filter(|game| game.rule == Rule::Renju && game.moves.len() >= 5) {
        let is_black = game.color == game.choices.black_at_fifth();
        let held = if is_black { Color::Black } else { Color::White };
        let fourth = (held as u8, game.keys[3]);
        *fourths.entry(fourth).or_default() += 1;
        let offers = game.choices.offers.iter().map(|&offer| Move::Place(offer));
        let mut seen = Vec::new();
        for fifth in offers.chain([game.moves[4]]).filter(|it| !game.moves[..4].contains(it)) {
            let line = [&game.moves[..4], &[fifth]].concat();
            let key = keys(game.rule, game.size, &line)[4];
            if seen.contains(&key) {
                continue;
            }
            seen.push(key);
            let new = || FifthMove { line: game.line(held, &line), offered: 0 };
            let fifth = all.entry((fourth, key)).or_insert_with(new);
            fifth.offered += 1;
            if key == game.keys[4] {
                fifth.line.tally.add(game.color, game.result);
            }
        }
    }
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|((fourth, _), it)| {
        (fourth.0, Reverse(fourths[fourth]), fourth.1, Reverse((it.line.tally.games, it.offered)))
    });
    all.into_iter().map(|(_, fifth)| fifth).collect()
}
