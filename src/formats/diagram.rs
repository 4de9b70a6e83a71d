//! A board drawn in text, as `nacre show`, RenLib and others print it, and the lines below it.

use super::codec::{Codec, Reader, Writer};
use super::collector::Collector;
use super::error::FormatError;
use super::losses::{Capacity, Feature};
use super::{lines, move_list, text};
use crate::game::{ByColor, Color, Point, Position, Record, Rule, SetUp, Size};

pub static CODEC: Codec = Codec {
    writer: Some(Writer {
        capacity: Capacity {
            many_games: true,
            ..Capacity::of(&[Feature::Rule, Feature::Size, Feature::SetUp, Feature::Passes])
        },
        write: |games, output| {
            let drawn = games.iter().map(|game| game.position().map(|it| (output.draw)(&it)));
            Ok(drawn.collect::<Result<Vec<_>, _>>().map_err(FormatError::new)?.join("\n").into())
        },
    }),
    ..Codec::new(&["diagram", "board"], Reader::Text(detect, read))
};

fn detect(text: &str) -> bool {
    with_row_numbers(text).lines().any(|line| Row::parse(line).is_some())
}

/// Numbers the rows of each square that is only symbols, with or without spaces between them.
fn with_row_numbers(text: &str) -> String {
    let width = |line: &str| {
        let mut symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
        symbols.try_fold(0, |count, symbol| ".-+xoXO".contains(symbol).then_some(count + 1))
    };
    let lines: Vec<_> = text.lines().map(|line| (width(line), line)).collect();
    let mut numbered = String::new();
    for rows in lines.chunk_by(|one, next| one.0 == next.0) {
        let is_square = rows[0].0 == Some(rows.len()) && rows.len() >= Size::MIN_SIDE as usize;
        for (above, (_, row)) in rows.iter().enumerate() {
            if is_square {
                numbered += &(rows.len() - above).to_string();
                numbered.extend(row.replace('-', ".").chars().flat_map(|symbol| [' ', symbol]));
            } else {
                numbered += row;
            }
            numbered.push('\n');
        }
    }
    numbered
}

/// The least that reads back as the same stones, rule and side to move.
pub fn draw(position: &Position) -> String {
    let (size, grid) = (position.size(), position.grid());
    let symbol = |point| match Color::BOTH.map(|color| grid.holds(point, color)) {
        [true, _] => " X",
        [_, true] => " O",
        _ => " .",
    };
    let row = |row| {
        let points: String = (0..size.width()).map(|x| symbol(Point::new(x, row))).collect();
        format!("{0:>3}{points} {0}\n", row + 1)
    };
    let rows: String = (0..size.height()).rev().map(row).collect();
    format!("{rows}\nRule       {}, {size}\nTo move    {}\n", position.rule(), position.to_move())
}

/// A line that begins with a row's number.
struct Row {
    number: i32,
    /// Whether the number ends the line too.
    is_numbered_twice: bool,
    /// A word for each point. That of the last move begins with `[`.
    points: Vec<String>,
}

impl Row {
    fn parse(line: &str) -> Option<Self> {
        let line = text::plain_line(line).replace('[', " [").replace([']', '─'], " ");
        let mut words: Vec<_> = line.split_whitespace().map(str::to_owned).collect();
        let number = words.first()?.parse().ok()?;
        let is_numbered_twice = words.pop_if(|last| last.parse() == Ok(number)).is_some();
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
        is_row.then_some(Self { number, is_numbered_twice, points })
    }
}

struct Stone {
    point: Point,
    color: Color,
    /// The move's number, if it is written on the stone.
    number: Option<usize>,
    is_last: bool,
    is_capital: bool,
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let text = &with_row_numbers(text);
    let legend = text.lines().find_map(legend);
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
        let is_usual = top.is_numbered_twice
            || facts.rule().is_some()
            || stones.iter().any(|it| it.number.is_some());
        let color_of_x = match legend.or(is_usual.then_some(Color::Black)) {
            Some(color) => color,
            None => guess_color_of_x(&stones, games).map_err(|cause| line.error(cause))?,
        };
        if color_of_x == Color::White {
            stones.iter_mut().for_each(|stone| stone.color = stone.color.opponent());
        }
        let drawn = record(stones, games.size_or(size), &facts);
        let record = with_listed_moves(drawn, &facts, games);
        games.add(Ok(record), facts.rule())?;
    }
    Ok(())
}

/// The colour of X, from words such as `X=Black` or `black: o`.
fn legend(line: &str) -> Option<Color> {
    let line = text::plain_line(line).to_lowercase();
    let words: Vec<_> = line
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty() && *it != "is")
        .collect();
    words.array_windows().find_map(|pair| match *pair {
        ["x", "black"] | ["black", "x"] | ["o", "white"] | ["white", "o"] => Some(Color::Black),
        ["x", "white"] | ["white", "x"] | ["o", "black"] | ["black", "o"] => Some(Color::White),
        _ => None,
    })
}

/// Most programs write X for Black, but quintet writes a small o.
fn guess_color_of_x(stones: &[Stone], games: &mut Collector) -> Result<Color, String> {
    const ADVICE: &str = "a line X=Black or O=Black above the diagram settles it";
    let [crosses, rings] =
        Color::BOTH.map(|color| stones.iter().filter(|it| it.color == color).count());
    let (color, black) = match () {
        () if stones.is_empty() => return Ok(Color::Black),
        () if rings == crosses + 1 => (Color::White, "O, which has one stone more,"),
        () if stones.iter().any(|stone| stone.is_capital) => (Color::Black, "X"),
        () => return Err(format!("either x or o may be black: {ADVICE}")),
    };
    games.warn(format_args!("{black} is taken as black: {ADVICE}"));
    Ok(color)
}

/// RenLib lists the moves below the board, and they give the order if they give those stones.
fn with_listed_moves(drawn: Record, facts: &Facts, games: &mut Collector) -> Record {
    let is_list = |line: &&String| move_list::scan_on(line, drawn.size).is_ok();
    let list: Vec<_> = facts.0.iter().filter(is_list).map(String::as_str).collect();
    let stones = |record: &Record| {
        let mut stones = record.set_up.stones.clone();
        for (number, played) in (1..).zip(record.moves()) {
            stones[record.mover(number)].extend(played.point());
        }
        stones.0.iter_mut().for_each(|points| points.sort());
        stones
    };
    match move_list::parse_game(&list.join("\n"), drawn.size) {
        Ok(listed) if listed.main_line().next().is_none() => return drawn,
        Ok(listed) if stones(&listed) == stones(&drawn) => return listed,
        _ => games.warn("the moves below the diagram do not give its stones, and were skipped"),
    }
    drawn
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
        let is_capital = word.contains(['X', 'O']);
        stones.push(Stone { point, color, number, is_last, is_capital });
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
