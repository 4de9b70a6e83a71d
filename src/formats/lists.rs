//! Files of move lists or of offsets: which lines are a title, and where each game ends.

use std::collections::HashSet;

use super::collector::Collector;
use super::limits::MAX_GAMES;
use super::lines::{self, Line};
use super::{FormatError, move_list, openings, text};
use crate::game::Record;
use crate::rules::{Move, Rule, Size};

/// A line of a file of move lists.
struct List {
    moves: Result<Vec<Move>, FormatError>,
    /// The move number that it begins with, if any, and whether that is White's half: `1...`.
    numbered: Option<(usize, bool)>,
}

impl List {
    fn begins_game(&self) -> bool {
        self.numbered == Some((1, false))
    }
}

pub fn read_moves(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let size = games.size_or(Size::default());
    let lines = below_title(text, games, |line| move_list::parse_on(line.text, size).is_ok())?;
    if lines.is_empty() {
        games.warn_of_file(Some("it is empty".to_owned()));
        return games.add(Ok(Record::new(Rule::default(), size)), None);
    }
    let list = |line: &Line| List {
        moves: move_list::parse_on(line.text, size).map_err(|cause| line.error(cause.cause)),
        numbered: move_number(line.text),
    };
    let lists: Vec<_> = lines.iter().map(list).collect();
    let line_by_line = match layout(&lists) {
        Layout::Running => false,
        Layout::GameEachLine => true,
        Layout::Unclear if games.is_picking() => true,
        Layout::Unclear => {
            let remark = "lines are read as one game (--game N takes line N alone)";
            games.warn_of_file(Some(format!("its {} {remark}", lists.len())));
            false
        }
    };
    for game in lists.chunk_by(|_, next| !line_by_line && !next.begins_game()) {
        let moves: Result<Vec<_>, _> = game.iter().map(|list| list.moves.clone()).collect();
        games.add(moves.map(|it| Record::from_moves(Rule::default(), size, it.concat())), None)?;
    }
    Ok(())
}

pub fn read_offsets(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let size = games.size_or(Size::default());
    let lines = below_title(text, games, |line| !line.numbers.is_empty())?;
    // Coordinates from a corner look the same, but for having no signs and no start at 0,0.
    let is_clear =
        |line: &Line| line.numbers.starts_with(&[0, 0]) || line.text.contains(['-', '−']);
    if !games.is_format_named() && !lines.iter().any(is_clear) {
        games.warn_of_file(Some("its numbers are read as offsets from the centre".to_owned()));
    }
    for line in lines {
        let moves = openings::parse_offsets(&text::plain_line(line.text), size);
        let record = moves.map(|moves| Record::from_moves(Rule::default(), size, moves));
        games.add(record.map_err(|cause| line.error(cause)), None)?;
    }
    Ok(())
}

/// A game a line. Where the lines could be taken for one game, each is numbered from 1.
pub fn write_moves(games: &[Record]) -> String {
    let lists: Vec<_> =
        games.iter().map(|game| List { moves: Ok(game.moves()), numbered: None }).collect();
    let is_clear = games.len() == 1
        || (layout(&lists) == Layout::GameEachLine
            && games.iter().all(|game| game.main_line().next().is_some()));
    let start = if is_clear { "" } else { "1. " };
    games.iter().map(|game| format!("{start}{}\n", move_list::write(game.moves()))).collect()
}

pub fn write_offsets(games: &[Record]) -> String {
    games.iter().map(|game| openings::write_offsets(game.points(), game.size) + "\n").collect()
}

#[derive(PartialEq, Eq)]
enum Layout {
    /// A game runs on until a line is numbered 1.
    Running,
    GameEachLine,
    Unclear,
}

fn layout(lists: &[List]) -> Layout {
    let moves = || lists.iter().flat_map(|list| &list.moves);
    let mut seen = HashSet::new();
    if lists.len() == 1 || lists[0].numbered.is_some() || moves().all(|line| line.len() == 1) {
        Layout::Running
    } else if moves().flatten().filter_map(|played| played.point()).all(|it| seen.insert(it)) {
        Layout::Unclear
    } else {
        Layout::GameEachLine
    }
}

fn move_number(line: &str) -> Option<(usize, bool)> {
    let line = text::plain_line(line);
    let (number, rest) = line.split_once(['.', ')', ':'])?;
    Some((number.trim().parse().ok()?, rest.starts_with('.')))
}

/// Skips the prose above the first line that `is_data`. A line that may be damaged data stays.
fn below_title<'a>(
    text: &'a str,
    games: &mut Collector,
    is_data: impl Fn(&Line) -> bool,
) -> Result<Vec<Line<'a>>, FormatError> {
    let mut lines: Vec<_> = lines::of(text).take(MAX_GAMES + 1).collect();
    if lines.len() > MAX_GAMES {
        return Err(FormatError::new(format!("there are more than {MAX_GAMES} lines")));
    }
    let first = lines.iter().position(is_data).unwrap_or(0);
    let title = lines[..first].iter().take_while(|line| is_prose(line.text)).count();
    if let Some(last) = lines.drain(..title).next_back() {
        games.warn_of_file(Some(format!(
            "the text down to line {} is taken as a title",
            last.number
        )));
    }
    Ok(lines)
}

/// Whether a line neither begins with a point or a pair of offsets, nor holds two points.
fn is_prose(line: &str) -> bool {
    let line = text::plain_line(line);
    let padded = format!(" {}", line.trim());
    let points = || {
        let is_point = |&(_, &[before, letter, digit]): &(usize, &[u8; 3])| {
            !before.is_ascii_alphabetic() && letter.is_ascii_alphabetic() && digit.is_ascii_digit()
        };
        padded.as_bytes().array_windows().enumerate().filter(is_point).map(|(at, _)| at)
    };
    let offsets = text::words(&line).filter(|word| word.parse::<i8>().is_ok()).count();
    points().next() != Some(0) && points().count() < 2 && 2 * offsets <= text::words(&line).count()
}
