//! A table of puzzles, as a script writes it or a spreadsheet saves it.

use std::collections::HashMap;

use nacre::formats::{FormatError, move_list, text};
use nacre::game::{ByColor, Position, Rule, Size};
use nacre::game::{Replay, SetUp};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The columns that are read, as they are spelt once case and punctuation are gone.
const COLUMNS: [&str; 7] = ["id", "rule", "size", "tomove", "black", "white", "moves"];

type Cause = Box<dyn std::error::Error>;

pub struct Puzzle {
    /// From the column of that name, or else the number of its line.
    pub id: String,
    pub line: usize,
    pub position: Result<Position, String>,
}

/// Reads every row below the heading. A rule or a size that is given overrides the rows'.
pub fn read(
    text: &str,
    rule: Option<Rule>,
    size: Option<Size>,
) -> Result<Vec<Puzzle>, FormatError> {
    let mut lines = (1..).zip(text.lines());
    let heading = lines.find_map(|(number, line)| Heading::read(number, line).transpose());
    let no_heading = || FormatError::new("no line names the columns: black and white, or moves");
    let heading = heading.ok_or_else(no_heading)??;
    let puzzle = |(line, text): (usize, &str)| {
        let cells = cells(text, heading.separator);
        let is_blank = cells.iter().all(String::is_empty) || text.trim_start().starts_with("# ");
        // Files that were joined have the heading again.
        if is_blank || cells == heading.cells {
            return None;
        }
        let row = Row { heading: &heading, cells };
        let id = row.get("id").ok().flatten().filter(|id| !id.is_empty());
        let id = id.map_or_else(|| line.to_string(), str::to_owned);
        let position = match row.position(rule, size) {
            Ok(position) if position.outcome().is_some() => Err("the game is already over".into()),
            read => read.map_err(|it| it.to_string()),
        };
        Some(Puzzle { id, line, position })
    };
    Ok(lines.filter_map(puzzle).collect())
}

struct Heading {
    separator: char,
    cells: Vec<String>,
    columns: HashMap<&'static str, usize>,
}

impl Heading {
    /// The heading, if the line is one.
    fn read(number: usize, line: &str) -> Result<Option<Self>, FormatError> {
        for separator in SEPARATORS {
            let (cells, mut columns) = (cells(line, separator), HashMap::new());
            for (index, cell) in cells.iter().enumerate() {
                let name = cell.chars().map(text::to_plain).filter(|it| it.is_alphanumeric());
                let name = name.collect::<String>().to_lowercase();
                if let Some(column) = COLUMNS.into_iter().find(|&column| column == name)
                    && columns.insert(column, index).is_some()
                {
                    return Err(FormatError::at_line(number, format!("two columns are {name}")));
                }
            }
            let has = |column| columns.contains_key(column);
            if has("moves") || has("black") && has("white") {
                return Ok(Some(Self { separator, cells, columns }));
            }
        }
        Ok(None)
    }
}

struct Row<'a> {
    heading: &'a Heading,
    cells: Vec<String>,
}

impl Row<'_> {
    /// The row's cell, if the table has that column.
    fn get(&self, column: &str) -> Result<Option<&str>, Cause> {
        let Some(&index) = self.heading.columns.get(column) else { return Ok(None) };
        let missing = || format!("the row ends before its {} column", self.heading.cells[index]);
        Ok(Some(self.cells.get(index).ok_or_else(missing)?))
    }

    fn parse<T: std::str::FromStr<Err: Into<Cause>>>(
        &self,
        column: &str,
    ) -> Result<Option<T>, Cause> {
        let plain = |cell: &str| cell.chars().map(text::to_plain).collect::<String>();
        // Some programs save every number with a fraction.
        self.get(column)?
            .filter(|cell| !cell.is_empty())
            .map(|cell| plain(cell).trim_end_matches(".0").parse().map_err(Into::into))
            .transpose()
    }

    fn position(&self, rule: Option<Rule>, size: Option<Size>) -> Result<Position, Cause> {
        if self.cells.iter().skip(self.heading.cells.len()).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than the heading".into());
        }
        let rule = if rule.is_some() { rule } else { self.parse("rule")? }.unwrap_or_default();
        let size = if size.is_some() { size } else { self.parse("size")? }.unwrap_or_default();
        let stones = |column| -> Result<_, Cause> {
            Ok(move_list::parse_points(self.get(column)?.unwrap_or_default())?)
        };
        let SetUp { stones: ByColor([black, white]), to_move } =
            SetUp::by_count(ByColor([stones("black")?, stones("white")?]));
        let stated = self.parse("tomove")?;
        let moves = move_list::parse(self.get("moves")?.unwrap_or_default())?;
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

/// A cell that begins with a quote may hold separators, and quotes that are doubled.
fn cells(line: &str, separator: char) -> Vec<String> {
    let (mut cells, mut cell, mut quoted) = (Vec::new(), String::new(), false);
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if quoted && letters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if quoted || cell.trim().is_empty() => quoted = !quoted,
            _ if letter == separator && !quoted => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(letter),
        }
    }
    cells.into_iter().chain([cell]).map(|cell| cell.trim().to_owned()).collect()
}
