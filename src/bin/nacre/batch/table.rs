//! A table of positions, as a script writes it or a spreadsheet saves it.

use std::collections::HashMap;

use crate::defaults;
use crate::position::named_opening;
use nacre::formats::{FormatError, move_list, text};
use nacre::game::{ByColor, Position, Rule, Size};
use nacre::game::{Replay, SetUp};

const SEPARATORS: [u8; 4] = *b"\t;,|";

/// The columns that are read and their other names, without case and punctuation.
const COLUMNS: [(&str, &[&str]); 7] = [
    ("id", &["name", "puzzle"]),
    ("rule", &["rules", "ruleset"]),
    ("size", &["boardsize"]),
    ("tomove", &["side", "sidetomove", "toplay", "color", "colour"]),
    ("black", &["blackstones"]),
    ("white", &["whitestones"]),
    ("moves", &["movelist"]),
];

/// A line added after the text. If it is not read as a row of its own, a quote was left open.
const END_MARK: &str = "\u{4}";

type Cause = Box<dyn std::error::Error>;

pub struct Item {
    /// From the column of that name, or else the number of its line.
    pub id: String,
    pub line: usize,
    pub position: Result<Position, String>,
    /// Of the columns that were asked for.
    pub cells: Vec<String>,
}

pub struct Table {
    /// At least one.
    pub items: Vec<Item>,
    /// The headings of the other columns that hold anything.
    pub unread_columns: Vec<String>,
}

/// Reads every row below the heading. A rule or a size that is given overrides the rows'.
pub fn read(
    text: &str,
    rule: Option<Rule>,
    size: Option<Size>,
    columns: &[&'static str],
) -> Result<Table, FormatError> {
    // The right separator is the one that gives the earliest heading.
    let below_heading = SEPARATORS.into_iter().filter_map(|separator| {
        let mut rows = rows(text, separator);
        rows.drain(..rows.iter().position(Row::is_heading)?);
        Some(rows)
    });
    let mut rows = below_heading
        .min_by_key(|rows| rows[0].line)
        .ok_or_else(|| FormatError::new("no line names the columns: black and white, or moves"))?;
    if let Some(last) = rows.pop().filter(|last| last.cells != [END_MARK]) {
        return Err(FormatError::at_line(last.line, "a quote is opened and never closed"));
    }
    let heading = Heading::new(rows.remove(0), columns)?;
    // Files that were joined have the heading again.
    rows.retain(|row| !row.is_blank() && row.cells != heading.names);
    if rows.is_empty() {
        return Err(FormatError::new("there is no position below the heading"));
    }
    let item = |row: &Row| {
        let id = heading.cell(row, "id").ok().filter(|id| !id.is_empty());
        let id = id.map_or_else(|| row.line.to_string(), str::to_owned);
        let position = match heading.position(row, rule, size) {
            Ok(position) if position.outcome().is_some() => Err("the game is already over".into()),
            read => read.map_err(|it| it.to_string()),
        };
        let cell = |column: &&str| heading.cell(row, column).unwrap_or_default().to_owned();
        Item { id, line: row.line, position, cells: columns.iter().map(cell).collect() }
    };
    Ok(Table { items: rows.iter().map(item).collect(), unread_columns: heading.unread(&rows) })
}

struct Row {
    /// The line on which it begins.
    line: usize,
    cells: Vec<String>,
}

fn rows(text: &str, separator: u8) -> Vec<Row> {
    // People type a space after a separator, and CSV then takes a quote for part of the cell.
    let mark = char::from(separator);
    let text = text.replace(&format!("{mark} \""), &format!("{mark}\"")) + "\n" + END_MARK;
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        let start = record.position().expect("a record that was read has a place");
        // That place is above any empty lines.
        let empty = text[start.byte() as usize..].bytes().take_while(|&it| it == b'\n').count();
        Row { line: start.line() as usize + empty, cells: record.iter().map(Into::into).collect() }
    };
    let records = reader.from_reader(text.as_bytes()).into_records();
    records.map(|record| row(record.expect("text in memory can be read"))).collect()
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty) || self.cells[0].starts_with("# ")
    }

    fn is_heading(&self) -> bool {
        let has = |column| !self.places_of(column).is_empty();
        has("moves") || has("black") && has("white")
    }

    /// The cells that name a column. Its other names count only if its own is absent.
    fn places_of(&self, column: &str) -> Vec<usize> {
        let places = |names: &[&str]| -> Vec<_> {
            let is_named = |&index: &usize| names.contains(&&*bare_name(&self.cells[index]));
            (0..self.cells.len()).filter(is_named).collect()
        };
        let aliases = COLUMNS.iter().find(|it| it.0 == column).map_or(&[][..], |it| it.1);
        Some(places(&[column])).filter(|own| !own.is_empty()).unwrap_or_else(|| places(aliases))
    }
}

fn bare_name(cell: &str) -> String {
    let letters = cell.chars().map(text::to_plain).filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

struct Heading {
    names: Vec<String>,
    columns: HashMap<&'static str, usize>,
}

impl Heading {
    fn new(row: Row, more: &[&'static str]) -> Result<Self, FormatError> {
        let mut columns = HashMap::new();
        for &column in COLUMNS.iter().map(|it| &it.0).chain(more) {
            match row.places_of(column)[..] {
                [] => {}
                [index] => drop(columns.insert(column, index)),
                [one, other, ..] => {
                    let (one, other) = (&row.cells[one], &row.cells[other]);
                    let clash = format!("the columns {one:?} and {other:?} mean the same");
                    return Err(FormatError::at_line(row.line, clash));
                }
            }
        }
        Ok(Self { names: row.cells, columns })
    }

    fn unread(&self, rows: &[Row]) -> Vec<String> {
        let is_unread = |&index: &usize| {
            !self.columns.values().any(|&read| read == index)
                && rows.iter().any(|row| row.cells.get(index).is_some_and(|it| !it.is_empty()))
        };
        let name = |index: usize| match &self.names[index][..] {
            "" => format!("column {}", index + 1),
            name => format!("{name:?}"),
        };
        (0..self.names.len()).filter(is_unread).map(name).collect()
    }

    /// A row's cell, which is empty if the table lacks the column.
    fn cell<'a>(&self, row: &'a Row, column: &str) -> Result<&'a str, Cause> {
        let Some(&index) = self.columns.get(column) else { return Ok("") };
        let missing = || format!("the row ends before its {} column", self.names[index]);
        Ok(row.cells.get(index).ok_or_else(missing)?)
    }

    fn parse<T: std::str::FromStr<Err: Into<Cause>>>(
        &self,
        row: &Row,
        column: &str,
    ) -> Result<Option<T>, Cause> {
        let cell: String = self.cell(row, column)?.chars().map(text::to_plain).collect();
        // Some programs save every number with a fraction.
        let parse = || cell.trim_end_matches(".0").parse().map_err(Into::into);
        (!cell.is_empty()).then(parse).transpose()
    }

    fn position(
        &self,
        row: &Row,
        rule: Option<Rule>,
        size: Option<Size>,
    ) -> Result<Position, Cause> {
        if row.cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than the heading".into());
        }
        let rule = if rule.is_some() { rule } else { self.parse(row, "rule")? };
        let size = if size.is_some() { size } else { self.parse(row, "size")? };
        let list = self.cell(row, "moves")?;
        let (moves, default_rule, default_size) = match named_opening(list, rule, size)? {
            Some(list) => (move_list::parse(&list)?, Some(Rule::Renju), None),
            None => (move_list::parse(list)?, defaults::rule(), defaults::size()),
        };
        let (rule, size) =
            (rule.or(default_rule).unwrap_or_default(), size.or(default_size).unwrap_or_default());
        let stones =
            |column| -> Result<_, Cause> { Ok(move_list::parse_points(self.cell(row, column)?)?) };
        let SetUp { stones: ByColor([black, white]), to_move } =
            SetUp::by_count(ByColor([stones("black")?, stones("white")?]));
        let stated = self.parse(row, "tomove")?;
        if moves.is_empty() {
            return Ok(Position::set_up(rule, size, &black, &white, stated.unwrap_or(to_move))?);
        }
        if !black.is_empty() || !white.is_empty() {
            return Err("the row has both moves and stones".into());
        }
        let position = Replay::new(rule, size, &moves)?.position;
        match stated.filter(|&color| color != position.to_move()) {
            Some(color) => Err(format!("after these moves it is not {color}'s turn").into()),
            None => Ok(position),
        }
    }
}
