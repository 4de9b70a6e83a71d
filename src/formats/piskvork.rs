//! Piskvork's two formats: `.psq`, and the `.rec` that it shares with Gomotur.

use std::fmt::Write;
use std::iter::Peekable;

use super::codec::{Codec, Reader, Writer};
use super::collector::Collector;
use super::error::FormatError;
use super::lines::{self, Line};
use super::losses::{Capacity, Feature};
use super::{facts, sgf, text};
use crate::game::Notes;
use crate::game::{ByColor, Color, GameResult, NodeId, Record, Rule, Size};

pub static PSQ: Codec = Codec {
    writer: Some(Writer {
        capacity: Capacity {
            code_page: true,
            ..Capacity::of(&[Feature::Order, Feature::Names, Feature::Times, Feature::Size])
        },
        write: |games, output| Ok(output.encode(&write_psq(&games[0]))),
    }),
    ..Codec::new(&["psq", "piskvork"], Reader::Text(is_psq, read_psq))
};

pub static REC: Codec = Codec {
    writer: Some(Writer {
        capacity: Capacity {
            code_page: true,
            side: REC_SIDE,
            ..Capacity::of(&[Feature::Order, Feature::Names, Feature::Times])
        },
        write: |games, output| Ok(output.encode(&write_rec(&games[0]))),
    }),
    ..Codec::new(&["rec"], Reader::Text(is_rec, read_rec))
};

const REC_SIDE: i32 = 20;
/// Normal, out of time, not known, and another error.
const END_CODES: [i32; 4] = [0, 15, -1, -2];
const UNKNOWN_NAME: &str = "?";
/// Put before a name that would be read back as a move.
const NAME_MARK: char = '_';

/// A player's name may be anything, but the header comes before it.
fn is_psq(text: &str) -> bool {
    let above_sgf = &text[..sgf::game_start(text).unwrap_or(text.len())];
    let mut above_xml = above_sgf.lines().take_while(|line| !line.starts_with("<database"));
    above_xml.any(|line| psq_header(line).is_some())
}

fn is_rec(text: &str) -> bool {
    matches!(lines::shape(text), (2.., counts) if counts.first() == Some(&3))
}

/// The size as written, and whether the second player began: `Piskvorky 15x15, 11:11, 0`.
fn psq_header(line: &str) -> Option<(String, bool)> {
    let line = text::plain_line(line).to_lowercase();
    match text::words(&line).collect::<Vec<_>>()[..] {
        [title, size, ref rest @ ..]
            if size.contains('x')
                && size.starts_with(|digit: char| digit.is_ascii_digit())
                && (title == "piskvorky" || matches!(rest, [codes, _] if codes.contains(':'))) =>
        {
            Some((size.to_owned(), rest.get(1) == Some(&"1")))
        }
        _ => None,
    }
}

fn read_psq(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let mut lines = lines::of(text).peekable();
    let header = lines.find_map(|line| psq_header(line.text).map(|header| (line, header)));
    let (line, (size, second_began)) = header.ok_or_else(|| {
        FormatError::new("its first line, such as \"Piskvorky 15x15, 11:11, 0\", is missing")
    })?;
    let size = games.size(size.parse()).map_err(|cause| line.error(cause))?;
    let mut record = read_moves(&mut lines, 1, size, games)?;
    let names: Vec<_> = std::iter::from_fn(|| lines.next_if(is_name)).take(2).collect();
    if let Some(line) =
        names.first().filter(|it| is_figures(it.text) || lines.peek().is_some_and(is_move))
    {
        return Err(line.is_not(A_MOVE));
    }
    set_players(&mut record, &names, second_began);
    let has_end_code = lines.next_if(is_end_code).is_some();
    let league = lines.next_if(|line| if has_end_code { !is_move(line) } else { is_league(line) });
    let league = league.and_then(|line| Some(line.text.split_once(',')?.1.trim()));
    expect_end(lines)?;
    if let Some(league) = league {
        record.result = judged_result(&games.file_stem);
        facts::set(&mut record, "EV", league);
        if let Some((round, _)) = record.result.and(games.file_stem.split_once('_')) {
            facts::set(&mut record, "RO", round);
        }
        record = without_forfeiting_move(record, games);
    }
    games.add(Ok(record), league.and_then(|league| league_rule(&league.to_lowercase())))
}

/// The Judge also writes down the move onto a stone by which an engine forfeits.
fn without_forfeiting_move(record: Record, games: &mut Collector) -> Record {
    let moves = record.moves();
    let (Some((last, before)), loser) = (moves.split_last(), record.mover(moves.len())) else {
        return record;
    };
    if !before.contains(last) || record.result != Some(GameResult::Win(loser.opponent())) {
        return record;
    }
    let mut game = Record::new(record.rule, record.size);
    *game.notes_mut(NodeId::ROOT) = record.notes(NodeId::ROOT).clone();
    for node in record.main_line().take(before.len()) {
        let added = game.push(record.played(node));
        *game.notes_mut(added) = record.notes(node).clone();
    }
    game.notes_mut(game.end()).add_comment(&format!("Then {loser} played {last}, which is taken."));
    (game.players, game.result) =
        (record.players, Some(GameResult::WinByForfeit(loser.opponent())));
    games.warn("its last move is onto a stone, and is kept as a comment and a forfeit");
    game
}

fn read_rec(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let mut lines = lines::of(text).peekable();
    let above: Vec<_> =
        std::iter::from_fn(|| lines.next_if(|line| !is_move(line) && !is_end_code(line))).collect();
    if let Some(line) = above.iter().find(|line| is_like_a_move(line.text)) {
        return Err(line.is_not(A_MOVE));
    }
    let names = above.last_chunk::<2>();
    let names = names.ok_or_else(|| FormatError::new("two names must stand above the moves"))?;
    let size = games.size_or(Size::new(REC_SIDE, REC_SIDE).expect("20 is within the limits"));
    let mut record = read_moves(&mut lines, 0, size, games)?;
    // Gomotur, which writes no end code, keeps the names in one order through a match.
    let by_gomotur = lines.next_if(is_end_code).is_none();
    set_players(&mut record, names, by_gomotur && is_even_game(&games.file_stem));
    if let Some(line) = lines.next() {
        return Err(line.is_not(A_MOVE));
    }
    games.add(Ok(record), None)
}

fn write_psq(record: &Record) -> String {
    let named = record.players != ByColor::default();
    let names = if named { write_names(record) } else { String::new() };
    format!("Piskvorky {}, 0:0, 0\r\n{}{names}-1\r\n", record.size, write_moves(record, 1))
}

fn write_rec(record: &Record) -> String {
    format!("{}{}-1\r\n", write_names(record), write_moves(record, 0))
}

const A_MOVE: &str = "a move (such as 8,8,0)";

fn is_move(line: &Line) -> bool {
    matches!(line.numbers.len(), 2 | 3)
}

fn is_end_code(line: &Line) -> bool {
    matches!(line.numbers[..], [code] if END_CODES.contains(&code))
}

fn is_league(line: &Line) -> bool {
    let fields = line.text.split_once(',');
    fields.is_some_and(|(code, name)| {
        code.len() == 1 && league_rule(&name.trim().to_lowercase()).is_some()
    })
}

fn is_name(line: &Line) -> bool {
    line.numbers.is_empty() && !is_like_a_move(line.text)
}

/// Whether a line is more likely a damaged move, such as `l0,10,12`, than a name.
fn is_like_a_move(text: &str) -> bool {
    let is_number = |field: &str| field.trim().parse::<i32>().is_ok();
    let letters = |field: &str| field.matches(char::is_alphabetic).count();
    let fields: Vec<_> = text.split([',', ';', '，']).collect();
    let is_like = match fields[..] {
        [_] => text.split_whitespace().count() == 3 && letters(text) < 2,
        _ => {
            is_number(fields[0])
                || fields.iter().filter(|field| is_number(field)).count() > 1
                || fields.iter().all(|field| letters(field) <= 2)
        }
    };
    is_like && text.contains(|digit: char| digit.is_ascii_digit()) && !text.starts_with(NAME_MARK)
}

/// As `10.10.12` is, which may be a date in a title but is nobody's name.
fn is_figures(text: &str) -> bool {
    text.starts_with(|digit: char| digit.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

fn read_moves<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    origin: i32,
    size: Size,
    games: &mut Collector,
) -> Result<Record, FormatError> {
    let mut record = Record::new(Rule::default(), size);
    let mut timed = false;
    while let Some(line) = lines.next_if(is_move) {
        let [x, y] = [0, 1].map(|axis| line.numbers[axis].saturating_sub(origin));
        let node = record.push(line.place(x, y, size)?);
        let time = line.numbers.get(2);
        if let Some(time) = time.filter(|&&time| time > 0) {
            record.notes_mut(node).add(Notes::MOVE_TIME, time);
        }
        if timed && time.is_none() && lines.peek().is_none() {
            games.warn(line.error("the last move has no time, as if the file were cut short"));
        }
        timed = time.is_some();
    }
    Ok(record)
}

/// Remarks may follow a game, but more numbers mean that it was not read to its end.
fn expect_end<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<(), FormatError> {
    match lines.find(|line| !is_name(line)) {
        Some(line) if is_move(&line) => Err(line.error("a move follows the end of the game")),
        Some(line) => Err(line.is_not(A_MOVE)),
        None => Ok(()),
    }
}

fn set_players(record: &mut Record, names: &[Line], second_began: bool) {
    for (player, line) in record.players.0.iter_mut().zip(names) {
        let is_program = |(_, end): &(&str, &str)| ["zip", "exe"].contains(&&*end.to_lowercase());
        let name = line.text.rsplit_once('.').filter(is_program).map_or(line.text, |name| name.0);
        *player = if name == UNKNOWN_NAME { String::new() } else { name.to_owned() };
    }
    if second_began {
        record.players.0.reverse();
    }
}

/// GomocupJudge ends a file with a league, such as `Freestyle15_1`.
fn league_rule(league: &str) -> Option<Rule> {
    match league.split(|letter: char| !letter.is_alphabetic()).next()? {
        "fastgame" => Some(Rule::Freestyle),
        name => name.parse().ok(),
    }
}

/// Only the Judge's name for a file, `round_engineA_engineB_result`, gives the winner's colour.
fn judged_result(stem: &str) -> Option<GameResult> {
    let parts: Option<Vec<u32>> = stem.split('_').map(|part| part.parse().ok()).collect();
    match parts?[..] {
        [_, _, _, 0] => Some(GameResult::Draw),
        [_, _, _, 1] => Some(GameResult::Win(Color::Black)),
        [_, _, _, 2] => Some(GameResult::Win(Color::White)),
        _ => None,
    }
}

/// Gomotur's names for files are like `0111AIpi02`, and end with the game's number.
fn is_even_game(stem: &str) -> bool {
    let numbered = stem.len() == 10 && stem.bytes().take(4).all(|digit| digit.is_ascii_digit());
    numbered && stem.ends_with(['0', '2', '4', '6', '8'])
}

fn write_moves(record: &Record, origin: i32) -> String {
    let mut text = String::new();
    for node in record.main_line() {
        let Some(point) = record.played(node).point() else { break };
        let (x, y) = record.size.coordinates_from_top(point);
        let time =
            record.notes(node).get(Notes::MOVE_TIME).and_then(|time| time.parse::<i32>().ok());
        let _ = write!(text, "{},{},{}\r\n", x + origin, y + origin, time.unwrap_or(0));
    }
    text
}

fn write_names(record: &Record) -> String {
    let line = |name: &String| match name.replace(char::is_control, " ").trim() {
        "" => format!("{UNKNOWN_NAME}\r\n"),
        name if lines::numbers(name).is_some() || is_like_a_move(name) || is_figures(name) => {
            format!("{NAME_MARK}{name}\r\n")
        }
        name => format!("{name}\r\n"),
    };
    record.players.0.iter().map(line).collect()
}
