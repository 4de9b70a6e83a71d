//! Files of move lists: which lines are a title, and where each game ends.

mod title;

use std::collections::HashMap;

use super::codec::{Codec, Long, Reader, Writer};
use super::collector::Collector;
use super::error::FormatError;
use super::lines::{self, Line};
use super::losses::{Capacity, Feature};
use super::move_list::{self, Listed, Number};
use super::{sister, tagged, text};
use crate::game::{Move, Point, Record, Rule, Size};
use title::has_a_word;
pub use title::{below_title, is_prose};

pub static CODEC: Codec = Codec {
    long: Some(Long::Cut(last_start)),
    writer: Some(Writer {
        capacity: Capacity { many_games: true, ..Capacity::of(&[Feature::Order, Feature::Passes]) },
        write: |games, _| Ok(write(games).into()),
    }),
    ..Codec::new(&["moves", "txt", "movelist"], Reader::Text(detect, read))
};

/// More repeated points than this are no slips of the hand.
const MOST_SLIPS: usize = 3;

/// A line of a file of move lists.
struct List<'a> {
    line: Line<'a>,
    listed: Result<Listed, FormatError>,
    /// The move number that it begins with.
    number: Option<Number>,
}

impl<'a> List<'a> {
    fn new(line: Line<'a>, size: Size) -> Self {
        let listed = move_list::scan_on(line.text, size).map_err(|cause| line.error(cause.cause));
        let number = match &listed {
            Ok(listed) => listed.numbers.first().copied().filter(|number| number.at == 0),
            Err(_) => Number::split(&text::plain_line(line.text), 0).map(|(number, _)| number),
        };
        Self { line, listed, number }
    }

    fn moves(&self) -> &[Move] {
        self.listed.as_ref().map_or(&[], |listed| &listed.moves)
    }

    fn begins_game(&self) -> bool {
        self.number.is_some_and(|number| number.value == 1 && !number.is_reply)
    }

    fn ends_game(&self) -> bool {
        self.listed.as_ref().is_ok_and(|listed| listed.score.is_some())
    }

    fn is_score(&self) -> bool {
        self.ends_game() && self.moves().is_empty()
    }

    fn is_words(&self) -> bool {
        let text = self.line.text;
        self.listed.is_err() && self.number.is_none() && is_prose(text) && has_a_word(text)
    }

    /// A rule drawn with dashes, say.
    fn is_blank(&self) -> bool {
        self.listed.is_ok() && self.moves().is_empty() && self.number.is_none() && !self.ends_game()
    }
}

fn detect(text: &str) -> bool {
    let has_moves =
        |line| move_list::scan_on(line, Size::default()).is_ok_and(|it| !it.moves.is_empty());
    text.lines().any(has_moves)
}

/// The last title, `1.` or line after a score. If more lines than any game has show none of them,
/// each line is a game.
fn last_start(text: &str) -> Option<usize> {
    const MOST_LINES: usize = 1000;
    let lists = lines::upwards(text).map(|(start, text)| {
        (start, List::new(Line { number: 0, text, numbers: Vec::new() }, Size::default()))
    });
    let lists: Vec<_> = lists.filter(|(_, list)| !list.is_blank()).take(MOST_LINES).collect();
    let marked = lists.array_windows().find(|[(_, list), (_, above)]| {
        let begins = above.ends_game() || list.begins_game() || list.is_words();
        begins && above.listed.is_ok() && !list.is_score()
    });
    marked.map(|[(start, _), _]| *start).or(lists.first().map(|(start, _)| *start))
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    if tagged::detect(text) {
        return tagged::read(text, games);
    } else if let Some(game) = games.request.sister_game {
        games.warn_of_file(text.trim().is_empty().then(|| "it is empty".to_owned()));
        return games.add_sister(sister::read_saved_list(text, game, &games.request));
    }
    let size = games.unstated_size();
    let has_moves = |line: &Line| {
        let listed = move_list::scan_on(line.text, size);
        listed.is_ok_and(|listed| !listed.moves.is_empty() || !listed.numbers.is_empty())
    };
    let (lines, is_titled) = below_title(text, games, has_moves)?;
    let lists = lines.into_iter().map(|line| List::new(line, size));
    let parts = parts(lists.filter(|list| !list.is_blank()).collect(), is_titled, games);
    if parts.is_empty() {
        games.warn_of_file(Some("it is empty".to_owned()));
        return games.add(Ok(Record::new(Rule::default(), size)), None);
    }
    for part in &parts {
        let is_bounded = parts.len() > 1 || part.last().is_some_and(List::ends_game);
        let line_by_line = is_a_game_a_line(part, is_bounded, games);
        for game in
            part.chunk_by(|_, next| next.is_score() || !(line_by_line || next.begins_game()))
        {
            games.add(joined(game, size), None)?;
        }
    }
    Ok(())
}

/// Cuts the lines at each score and each further title. Words amid the moves are a title only if
/// something else shows that a game may begin there, and are otherwise left to be refused.
fn parts<'a>(lists: Vec<List<'a>>, is_titled: bool, games: &mut Collector) -> Vec<Vec<List<'a>>> {
    let (mut parts, mut part) = (Vec::new(), Vec::new());
    let mut words: Vec<List> = Vec::new();
    let mut doubtful = None;
    for list in lists {
        if list.is_words() {
            words.push(list);
            continue;
        }
        let may_begin =
            list.number.is_none() && (is_titled || part.is_empty() && !parts.is_empty());
        if let Some(last) = words.last().filter(|_| list.begins_game() || may_begin) {
            // Numbers settle it, but without them the words may be a damaged move.
            if list.number.is_none() {
                doubtful.get_or_insert(last.line.number);
            }
            words.clear();
            parts.push(std::mem::take(&mut part));
        }
        let ends_game = list.ends_game();
        part.append(&mut words);
        part.push(list);
        if ends_game {
            parts.push(std::mem::take(&mut part));
        }
    }
    // Words after the last score are a remark.
    if !part.is_empty() || parts.is_empty() {
        part.append(&mut words);
    }
    parts.push(part);
    parts.retain(|part| !part.iter().all(List::is_score));
    games.warn_of_file(
        doubtful.map(|line| format!("titles, from line {line} on, are taken to begin new games")),
    );
    parts
}

/// `is_bounded` says that titles or a score mark these lines off.
fn is_a_game_a_line(lists: &[List], is_bounded: bool, games: &mut Collector) -> bool {
    if lists[0].number.is_some() {
        return false;
    }
    let sound: Vec<_> = lists.iter().filter(|it| it.listed.is_ok() && !it.is_score()).collect();
    let count = lists.len();
    let (line_by_line, doubt) = match layout(&sound.iter().map(|it| it.moves()).collect::<Vec<_>>())
    {
        _ if count == 1 => (false, None),
        Layout::MoveEachLine => (false, None),
        Layout::GameEachLine => (true, None),
        Layout::Repeats { point, lines } => {
            let [first, again] = lines.map(|index| sound[index].line.number);
            let cause = format!("line {again} repeats {point} from line {first}");
            (true, Some(format!("{cause}, so {count} lines are read as a game each")))
        }
        Layout::Unclear if is_bounded => (false, None),
        Layout::Unclear => {
            let remark = "lines are read as one game (--game N takes line N alone)";
            (games.request.game.is_some(), Some(format!("its {count} {remark}")))
        }
    };
    games.warn_of_file(doubt.filter(|_| games.request.game.is_none()));
    line_by_line
}

/// The game on some lines, if its moves fit their numbers.
fn joined(lists: &[List], size: Size) -> Result<Record, FormatError> {
    let mut whole = Listed::default();
    let mut line_of = HashMap::new();
    for list in lists {
        let before = whole.numbers.len();
        whole.append(list.listed.as_ref().map_err(Clone::clone)?);
        line_of.extend(whole.numbers[before..].iter().map(|it| ((it.value, it.at), &list.line)));
    }
    whole.record(size).map_err(|fault| line_of[&(fault.number.value, fault.number.at)].error(fault))
}

/// A game a line. Where the lines could be taken for one game, each is numbered from 1.
fn write(games: &[Record]) -> String {
    let lists: Vec<_> = games.iter().map(Record::moves).collect();
    let lines: Vec<_> = lists.iter().map(Vec::as_slice).collect();
    let is_clear = games.len() == 1
        || (layout(&lines) == Layout::GameEachLine && lines.iter().all(|line| !line.is_empty()));
    let start = if is_clear { "" } else { "1. " };
    games.iter().map(|game| format!("{start}{}\n", move_list::write(game.moves()))).collect()
}

/// What lines without move numbers seem to be.
#[derive(PartialEq, Eq)]
enum Layout {
    MoveEachLine,
    GameEachLine,
    /// A game each, unless that point on the second of those lines is mistyped.
    Repeats {
        point: Point,
        lines: [usize; 2],
    },
    Unclear,
}

fn layout(lines: &[&[Move]]) -> Layout {
    if lines.iter().all(|line| line.len() == 1) {
        return Layout::MoveEachLine;
    }
    let mut first_lines = HashMap::new();
    let points = lines.iter().enumerate().flat_map(|(index, line)| {
        line.iter().filter_map(move |played| Some((played.point()?, index)))
    });
    let mut repeats = points.filter_map(|(point, index)| {
        let first = *first_lines.entry(point).or_insert(index);
        (first != index).then_some(Layout::Repeats { point, lines: [first, index] })
    });
    let Some(repeat) = repeats.next() else { return Layout::Unclear };
    let begin_alike = lines.iter().all(|line| line.first() == lines[0].first());
    if begin_alike || repeats.nth(MOST_SLIPS - 1).is_some() { Layout::GameEachLine } else { repeat }
}
