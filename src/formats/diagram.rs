//! The board as `show` prints it without colour, and the facts below it.

use super::collector::Collector;
use super::{FormatError, lines, text};
use crate::game::{ByColor, Color, Point, Rule, Size};
use crate::game::{Record, SetUp};

/// A line that begins with a row's number.
pub struct Row {
    number: i32,
    /// A word for each point. That of the last move begins with `[`.
    points: Vec<String>,
}

impl Row {
    pub fn parse(line: &str) -> Option<Self> {
        let line = text::plain_line(line).replace('[', " [").replace([']', '─'], " ");
        let mut words: Vec<_> = line.split_whitespace().map(str::to_owned).collect();
        let number = words.first()?.parse().ok()?;
        words.pop_if(|last| last.parse() == Ok(number));
        let points = words.get(1..)?.to_vec();
        // A symbol, and perhaps a move's number: so not a numbered move list.
        let is_point = |word: &&String| {
            let symbol = word.trim_start_matches('[').chars().next();
            symbol
                .is_some_and(|it| "XxOo.+*".contains(it) || !(it.is_ascii() || it.is_alphabetic()))
        };
        let is_row = points.len() >= Size::MIN_SIDE as usize
            && points.iter().filter(is_point).count() + 1 >= points.len()
            && points.iter().any(|word| word.chars().count() == 1);
        is_row.then_some(Self { number, points })
    }
}

struct Stone {
    point: Point,
    color: Color,
    /// The move's number, if it is written on the stone.
    number: Option<usize>,
    is_last: bool,
}

pub fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let mut lines = lines::of(text).map(|line| (Row::parse(line.text), line)).peekable();
    while let Some((top, line)) = lines.find_map(|(row, line)| Some((row?, line))) {
        let (width, height) = (top.points.len(), top.number);
        let size: Size = format!("{width}x{height}").parse().map_err(|cause| line.error(cause))?;
        let mut stones = read_row(&top).map_err(|cause| line.error(cause))?;
        for number in (1..height).rev() {
            let missing = || FormatError::new(format!("the diagram ends before row {number}"));
            let (row, line) = lines.next().ok_or_else(missing)?;
            let row = row.filter(|row| row.number == number && row.points.len() == width);
            let row = row.ok_or_else(|| format!("row {number} of {width} points should be here"));
            stones.extend(row.and_then(|row| read_row(&row)).map_err(|cause| line.error(cause))?);
        }
        let facts = std::iter::from_fn(|| lines.next_if(|(row, _)| row.is_none()));
        let facts = Facts(facts.map(|(_, line)| line.text.to_lowercase()).collect());
        if let Some(stated) = facts.size().filter(|&stated| stated != size) {
            return Err(line.error(format!("the diagram is {size}, but is said to be {stated}")));
        }
        let size = games.size_or(size);
        games.add(Ok(record(stones, size, &facts)), facts.rule())?;
    }
    Ok(())
}

fn read_row(row: &Row) -> Result<Vec<Stone>, String> {
    let mut stones = Vec::new();
    for (column, word) in (0..).zip(&row.points) {
        let point = Point::new(column, row.number - 1);
        let mut letters = word.trim_start_matches('[').chars();
        let color = match letters.next() {
            Some('X' | 'x') => Color::Black,
            Some('O' | 'o') => Color::White,
            Some('.' | '+' | '*' | '×' | '·' | '─'..='╋') => continue,
            Some('●') => {
                let advice = "print the board with NO_COLOR=1, or into a file";
                return Err(format!("a copy of the coloured board loses the colours: {advice}"));
            }
            _ => return Err(format!("{point}: \"{word:.40}\" is not X, O or an empty point")),
        };
        let (number, is_last) = (letters.as_str().parse().ok(), word.starts_with('['));
        stones.push(Stone { point, color, number, is_last });
    }
    Ok(stones)
}

/// Numbered stones are moves if they follow one another, and all else is a set-up.
fn record(mut stones: Vec<Stone>, size: Size, facts: &Facts) -> Record {
    // Only as a move does a foul end the game.
    let by_foul = facts.get("result").is_some_and(|result| result.contains("foul"));
    if let Some(last) = stones.iter_mut().find(|stone| by_foul && stone.is_last) {
        last.number.get_or_insert(1);
    }
    stones.sort_by_key(|stone| (stone.number, stone.point));
    let numbered = &stones[stones.partition_point(|stone| stone.number.is_none())..];
    let follow = |[one, next]: &[Stone; 2]| {
        one.color != next.color && one.number.and_then(|it| it.checked_add(1)) == next.number
    };
    let moves = if numbered.array_windows().all(follow) { numbered } else { &[] };
    let standing = &stones[..stones.len() - moves.len()];
    let of = |color| standing.iter().filter(|it| it.color == color).map(|it| it.point).collect();
    let set_up = SetUp::by_count(ByColor::from_fn(of));
    let after_last = stones.iter().find(|stone| stone.is_last).map(|last| last.color.opponent());
    let to_move = moves.first().map(|first| first.color).or(facts.mover()).or(after_last);
    let played = moves.iter().map(|stone| stone.point.into());
    let mut record = Record::from_moves(Rule::default(), size, played);
    record.set_up = SetUp { to_move: to_move.unwrap_or(set_up.to_move), ..set_up };
    record
}

/// The lines below a diagram, in lower case.
struct Facts(Vec<String>);

impl Facts {
    fn get(&self, label: &str) -> Option<&str> {
        self.0.iter().find_map(|line| line.strip_prefix(label))
    }

    fn rule(&self) -> Option<Rule> {
        text::words(self.get("rule")?).next()?.parse().ok()
    }

    fn size(&self) -> Option<Size> {
        text::words(self.get("rule")?).nth(1)?.parse().ok()
    }

    fn mover(&self) -> Option<Color> {
        text::words(self.get("to move")?).next()?.parse().ok()
    }
}
