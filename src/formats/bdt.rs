//! ShowRenju's `.bdt`, a game a line: `event=[black,white,result,moves,other fifth move,swap,comment]`.

use super::codec::{Codec, Long, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::{facts, lines};
use crate::game::{ByColor, Color, GameResult, Move, NodeId, ParseError, Record, Rule, Size};

pub static CODEC: Codec = Codec {
    is_library: true,
    long: Some(Long::Cut(lines::last_start)),
    ..Codec::new(&["bdt", "showrenju"], Reader::Text(detect, read))
};

const SIDE: u32 = 15;

fn detect(text: &str) -> bool {
    // `moves=[h8,i9,j8,i8]` is a move list.
    let has_result = |fields: &str| {
        let result = fields.split([',', ';', '\t']).nth(2);
        result.is_some_and(|result| result.trim().chars().count() < 2 && fields.contains(']'))
    };
    text.lines().filter_map(|line| line.split_once("=[")).any(|(_, fields)| has_result(fields))
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let size = games.size_or(Size::default());
    let (is_top, lines) = (games.lines_above == 0, (games.lines_above + 1..).zip(text.lines()));
    let lines = lines.filter(|(_, line)| line.contains(char::is_alphanumeric));
    for (number, line) in lines.skip_while(|(_, line)| is_top && !line.contains("=[")) {
        let game = record(line, size).map_err(|cause| FormatError::at_line(number, cause));
        games.add(game, Some(Rule::Renju))?;
    }
    Ok(())
}

fn record(line: &str, size: Size) -> Result<Record, ParseError> {
    let parts = line.split_once("=[").and_then(|(event, rest)| {
        let fields: Vec<_> = rest.rsplit_once(']')?.0.splitn(7, ',').map(str::trim).collect();
        Some((event, <[&str; 7]>::try_from(fields).ok()?))
    });
    let (event, [black, white, result, moves, offer, swap, comment]) = parts
        .ok_or_else(|| ParseError::new(line, "a game (seven fields with commas between them)"))?;
    let moves = moves.as_bytes().chunks(2).map(|digits| {
        let expected = "a move (two hex digits, such as 88)";
        read_move(digits, size)
            .ok_or_else(|| ParseError::new(&String::from_utf8_lossy(digits), expected))
    });
    let mut record = Record::from_moves(Rule::Renju, size, moves.collect::<Result<Vec<_>, _>>()?);
    record.players = ByColor([black, white].map(str::to_owned));
    match result {
        "+" => record.result = Some(GameResult::Win(Color::Black)),
        "-" => record.result = Some(GameResult::Win(Color::White)),
        "=" => record.result = Some(GameResult::Draw),
        other => facts::set(&mut record, facts::RESULT, other),
    }
    facts::set(&mut record, "EV", event.trim_matches([',', '"', ' ']));
    facts::set(&mut record, "SW", swap);
    // Programs differ on whether this point's column counts the letter I, so it stays text.
    facts::remark(&mut record, "Other fifth move", offer);
    record.notes_mut(NodeId::ROOT).add_comment(comment);
    Ok(record)
}

/// The column, then the row from the bottom, both from 1.
fn read_move(digits: &[u8], size: Size) -> Option<Move> {
    let &[column, row] = digits else { return None };
    match (char::from(column).to_digit(SIDE + 1)?, char::from(row).to_digit(SIDE + 1)?) {
        (0, 0) => Some(Move::Pass),
        (0, _) | (_, 0) => None,
        (column, row) => Some(size.point_from_top(column as i32 - 1, (SIDE - row) as i32).into()),
    }
}
