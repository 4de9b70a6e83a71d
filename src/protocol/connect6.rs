//! The text protocol of Connect6 engines, as Cloudict speaks it and ConnectMore sends it. A point
//! is two letters from `A` to `S`, the column and then the row from the bottom.

use std::io::{self, BufRead, Write};

use super::lines::Lines;
use crate::draw::Figure;
use crate::draw::terminal::{Diagram, Look};
use crate::engine::Request;
use crate::engine::sisters::Engine;
use crate::game::sister::{Color, Game, Position, Turn};
use crate::game::{ParseError, Point};

const COMMANDS: &str = "a command (name, new, black, white, next, move, depth, vcf, unvcf, print, \
                        exit or quit)";

type Reply = Result<Option<String>, Box<dyn std::error::Error>>;

pub struct Session {
    engine: Engine,
    request: Request,
    position: Position,
}

impl Session {
    /// The protocol has no clock, so every turn is searched within the request's limits.
    pub fn new(engine: Engine, request: Request) -> Self {
        Self { engine, request, position: Position::new(Game::Connect6.into()) }
    }

    /// Obeys commands until one says to leave, or they end. A refused one changes nothing.
    pub fn serve(
        &mut self,
        input: impl BufRead,
        mut output: impl Write,
        complain: impl Fn(&str),
    ) -> io::Result<()> {
        for line in Lines::new(input) {
            let text = line.text.to_ascii_lowercase();
            let (command, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
            if matches!(command, "exit" | "quit") {
                break;
            }
            match line.whole().map_err(Into::into).and_then(|_| self.obey(command, rest.trim())) {
                Ok(Some(reply)) => writeln!(output, "{reply}").and_then(|()| output.flush())?,
                Ok(None) => {}
                Err(cause) => complain(&format!("{:.40}: {cause}", line.text)),
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: &str, rest: &str) -> Reply {
        match command {
            "name" => return Ok(Some("name Nacre".to_owned())),
            "print" => return Ok(Some(self.diagram())),
            "next" => return self.play(),
            "new" => {
                self.position = Position::new(Game::Connect6.into());
                if rest == "black" {
                    return self.play();
                }
            }
            "move" => {
                let mut turn = parse_turn(rest)?;
                // Other engines name two stones even if the first wins.
                let mut begun = self.position.clone();
                begun.place(turn.stone)?;
                turn.second = turn.second.filter(|_| begun.outcome().is_none());
                self.position.play(turn)?;
                return if self.position.outcome().is_some() { Ok(None) } else { self.play() };
            }
            "black" => self.place(Color::Black, parse_turn(rest)?)?,
            "white" => self.place(Color::White, parse_turn(rest)?)?,
            "depth" => {
                let depth = rest.parse().ok().filter(|&depth| depth > 0);
                self.request.depth = Some(depth.ok_or("the depth is a number above zero")?);
            }
            "vcf" | "unvcf" => self.engine.set_threat_search(command == "vcf"),
            _ => return Err(ParseError::new(command, COMMANDS).into()),
        }
        Ok(None)
    }

    /// Any stones may be placed in any order. The other colour is then to move.
    fn place(&mut self, color: Color, turn: Turn) -> Result<(), Box<dyn std::error::Error>> {
        let stones = self.position.stones().chain(turn.points().map(|point| (point, color)));
        self.position =
            Position::set_up(self.position.rules(), stones, Game::Connect6.after(color))?;
        Ok(())
    }

    fn play(&mut self) -> Reply {
        let analysis = self.engine.think(&self.position, &self.request, |_| {});
        let turn = analysis.best().ok_or("the game is over")?;
        self.position.play(turn)?;
        let letters = turn.points().flat_map(|point| [point.column(), point.row()]);
        let letters: String = letters.map(|line| char::from(b'A' + line as u8)).collect();
        Ok(Some(format!("move {letters}")))
    }

    fn diagram(&self) -> String {
        let diagram = Diagram::of(Figure::from(&self.position), Look::Plain).to_string();
        anstream::adapter::strip_str(diagram.trim_end()).to_string()
    }
}

/// Reads `jkkj`, and a lone stone as `jj` or `jjjj`.
fn parse_turn(text: &str) -> Result<Turn, ParseError> {
    let point = |column: u8, row: u8| {
        let lines = [column, row].map(|letter| i32::from(letter) - i32::from(b'a'));
        lines.iter().all(|line| (0..19).contains(line)).then(|| Point::new(lines[0], lines[1]))
    };
    let parse = || match *text.replace(' ', "").as_bytes() {
        [column, row] => Some(point(column, row)?.into()),
        [column, row, second_column, second_row] => {
            let (stone, second) = (point(column, row)?, point(second_column, second_row)?);
            Some(Turn { stone, second: (second != stone).then_some(second) })
        }
        _ => None,
    };
    parse().ok_or_else(|| ParseError::new(text, "one or two points (such as JKKJ, from A to S)"))
}
