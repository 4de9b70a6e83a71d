//! Tags, then numbered moves and a score, as in chess's PGN. PlayOK, pente.org and Gomoku.Net write
//! such records, each with its own tags and coordinates.

mod moves;
mod tags;

use super::codec::{Codec, Long, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::limits::MAX_LINE_BYTES;
use super::sister::Saved;
use super::{facts, lines, sgf};
use crate::game::sister::{AnyRule, Game};
use crate::game::{GameResult, Move, NodeId, Record, Rule};
use moves::Body;
use tags::Tags;

pub static CODEC: Codec = Codec {
    is_library: true,
    long: Some(Long::Cut(last_start)),
    ..Codec::new(&["tagged", "pgn", "gomoku"], Reader::Text(detect, read))
};

/// Without tags, a choice of colour shows that the moves are PlayOK's.
pub fn detect(text: &str) -> bool {
    text.lines().any(|line| {
        let mut body = Body::default();
        let is_numbered = line.trim_start().starts_with("1.");
        tags::split(line).is_some() || (is_numbered && body.add(line).is_ok() && body.has_choice())
    })
}

/// The last tag that follows a line of moves.
fn last_start(text: &str) -> Option<usize> {
    let has_moves = |line| {
        let mut body = Body::default();
        body.add(line).is_ok() && !body.is_empty()
    };
    let mut pairs = lines::upwards(text).zip(lines::upwards(text).skip(1));
    let pair =
        pairs.find(|&((_, line), (_, above))| tags::split(line).is_some() && has_moves(above));
    pair.map(|((start, _), _)| start)
}

#[derive(Default)]
struct Draft {
    tags: Tags,
    body: Body,
    /// The first line that was not understood.
    fault: Option<FormatError>,
}

pub fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let mut draft = Draft::default();
    for (number, mut line) in (games.lines_above + 1..).zip(text.lines()) {
        if line.len() > MAX_LINE_BYTES {
            return Err(FormatError::at_line(number, "it is longer than 1 MB"));
        }
        while let Some((name, value, rest)) = tags::split(line) {
            // A game may have no moves, as after a forfeit.
            if !draft.body.is_empty() || draft.tags.is_repeated(name) {
                std::mem::take(&mut draft).finish(games)?;
            }
            draft.tags.add(name, value);
            line = rest;
        }
        let mut own = Body::default();
        let is_sound = own.add(line).is_ok();
        if is_sound && own.begins_game(&draft.body) {
            std::mem::take(&mut draft).finish(games)?;
        }
        // A title above a game, or a remark after its score.
        let is_between =
            draft.body.score.is_some() || (draft.tags.is_empty() && draft.body.is_empty());
        if !is_sound && is_between && own.is_empty() && !line.trim_start().starts_with('[') {
            continue;
        }
        if let Err(cause) = draft.body.add(line) {
            draft.fault.get_or_insert(FormatError::at_line(number, cause));
        }
    }
    if draft.tags.is_empty() && draft.body.is_empty() && draft.fault.is_none() {
        return Ok(());
    }
    draft.finish(games)
}

impl Draft {
    fn finish(self, games: &mut Collector) -> Result<(), FormatError> {
        match self.record(games) {
            Ok((record, Some(AnyRule::Sister(_)))) => {
                games.add_sister(Saved::connect6(&record, &games.request))
            }
            Ok((record, Some(AnyRule::Main(rule)))) => games.add(Ok(record), Some(rule)),
            other => games.add(other.map(|(record, _)| record), None),
        }
    }

    fn record(mut self, games: &mut Collector) -> Result<(Record, Option<AnyRule>), FormatError> {
        // The tags go first, as another game's moves make no sense.
        let mut record = Record::new(Rule::default(), Default::default());
        let (rule, coordinates) = self.tags.read_game(&mut record, games)?;
        self.fault.map_or(Ok(()), Err)?;
        let played = self.body.played()?;
        for &written in &played.moves {
            let point = written.point().map(|point| coordinates.point(point, record.size));
            record.push(point.transpose()?.map_or(Move::Pass, Move::Place));
        }
        let size = record.size;
        for offer in played.offers.into_iter().filter(|&offer| size.contains(offer)) {
            facts::set(&mut record, "5A", &sgf::point_name(offer, size));
        }
        self.tags.read_facts(&mut record, games);
        let score = self.body.score.and_then(facts::parse_result);
        if record.result.zip(score).is_some_and(|(tag, score)| tag.winner() != score.winner()) {
            games.warn("the score after the moves differs from the Result tag, which is kept");
        }
        record.result = record.result.or(score);
        if let (Some(GameResult::Win(winner)), Some(reason)) = (record.result, &self.body.ending) {
            record.result = Some(facts::won_by(winner, reason));
        }
        if played.seats_swapped {
            swap_sides(&mut record);
        }
        let asked =
            games.request.sister_game.filter(|&game| game == Game::Connect6 && rule.is_none());
        let renju = played.is_renju.then_some(AnyRule::Main(Rule::Renju));
        Ok((record, rule.or(asked.map(AnyRule::Sister)).or(renju)))
    }
}

/// The tags name the seats, and the second seat took Black.
fn swap_sides(record: &mut Record) {
    record.players.0.reverse();
    record.result = record.result.map(|result| match result {
        GameResult::Win(winner) => GameResult::Win(winner.opponent()),
        GameResult::WinByResignation(winner) => GameResult::WinByResignation(winner.opponent()),
        GameResult::WinOnTime(winner) => GameResult::WinOnTime(winner.opponent()),
        GameResult::WinByForfeit(winner) => GameResult::WinByForfeit(winner.opponent()),
        GameResult::Draw => GameResult::Draw,
    });
    for (name, _) in &mut record.notes_mut(NodeId::ROOT).properties {
        match name.as_str() {
            "BR" => *name = "WR".into(),
            "WR" => *name = "BR".into(),
            _ => {}
        }
    }
}
