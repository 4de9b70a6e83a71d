//! A player's results, repertoire and weak lines.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::choices::Choices;
use super::error::{ArchiveError, Result};
use super::filter::{Filter, Matcher};
use super::key::{self, Hashes, Key};
use super::results::{PlayerTally, Winner};
use super::storage::Archive;
use super::{index, names};
use crate::game::{CanonicalOpening, Color, Move, Record, Rule, SetUp, Size};

/// An opening is the position after this many moves.
const OPENING_MOVES: usize = 3;
/// No line is followed further.
const LONGEST_LINE: usize = 16;
/// The weak lines that are given for each colour.
const WEAK_LINES: usize = 5;

/// All that the archive says of a player. It serialises as `nacre games player --json` prints it.
/// Each list has Black's part and then White's.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PlayerReport {
    /// The name, as the archive first met it.
    pub name: String,
    /// The results with both colours. A game against oneself counts with each.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: PlayerTally,
    /// The results with Black.
    pub black: PlayerTally,
    /// The results with White.
    pub white: PlayerTally,
    /// The positions after three moves, the most played first.
    pub openings: Vec<PlayedLine>,
    /// The lines of two games or more that lose the most points against the player's average with
    /// that colour, the worst first. No two of them share a game.
    pub worst_lines: Vec<PlayedLine>,
    /// The chances to swap, the most frequent first.
    pub swaps: Vec<Swaps>,
    /// The fifth moves of renju games: those offered as Black, and those kept as White.
    pub fifth_moves: Vec<FifthMove>,
}

/// A position from a player's games with one colour.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PlayedLine {
    /// The player's colour.
    pub color: Color,
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// One way to the position, turned as renju's diagrams show it.
    pub moves: Vec<Move>,
    /// The named opening that those moves begin with.
    pub opening: Option<&'static CanonicalOpening>,
    /// The player's results from there.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: PlayerTally,
}

/// What a player did with the chance to swap in one position.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Swaps {
    /// The position, and the results. Its colour is the one held before the choice.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub line: PlayedLine,
    /// How often the player swapped.
    pub swapped: u64,
    /// How often the player stayed.
    pub stayed: u64,
}

/// A fifth move in a player's games.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FifthMove {
    /// The five moves, and the results of the games in which the fifth was played. Its colour is
    /// the one held at that move.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub line: PlayedLine,
    /// How often it was offered or played.
    pub offered: u64,
}

impl Archive {
    /// The whole name of the one player whom a text fits, as [`Filter`] matches names.
    pub fn player_named(&self, text: &str) -> Result<String> {
        let found = self.read(|db| names::player(db, text))?;
        Ok(found.ok_or_else(|| ArchiveError::UnknownPlayer(text.to_owned()))?.1)
    }

    /// A report on a player's games that pass the filter. The name stands in for the filter's own.
    pub fn player(&self, name: &str, filter: &Filter) -> Result<PlayerReport> {
        let filter = Filter { player: Some(name.to_owned()), ..filter.clone() };
        self.read(|db| {
            let (name, matcher) = (self.player_named(name)?, Matcher::new(db, &filter)?);
            let mut found = Vec::new();
            index::scan(db, |id, game| {
                let colors = Color::BOTH.into_iter().filter(|&color| matcher.plays(game, color));
                found.extend(
                    colors.filter(|_| matcher.matches(game)).map(|it| (id, it, game.result)),
                );
            })?;
            let game = |(id, color, result)| Ok(Played::new(&self.record(id)?, color, result));
            Ok(report(name, &found.into_iter().map(game).collect::<Result<Vec<_>>>()?))
        })
    }
}

/// The start of one of the player's games.
struct Played {
    color: Color,
    result: Option<Winner>,
    rule: Rule,
    size: Size,
    /// None if the game began from a set-up.
    moves: Vec<Move>,
    /// The position after each of those moves.
    keys: Vec<Key>,
    choices: Choices,
}

impl Played {
    fn new(record: &Record, color: Color, result: Option<Winner>) -> Self {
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

fn report(name: String, games: &[Played]) -> PlayerReport {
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
