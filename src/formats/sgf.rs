//! The Smart Game Format, FF[4].

use std::fmt::{self, Write};

use crate::rules::{ByColor, Color, Move, Position};

/// A game from the empty board, without variations. It displays as an SGF file.
pub struct Game<'a> {
    pub position: &'a Position,
    pub name: &'a str,
    pub players: ByColor<&'a str>,
    pub result: GameResult,
    /// A comment on the game as a whole.
    pub summary: &'a str,
    /// Comments on the moves, in order. An empty or missing one is left out.
    pub comments: &'a [String],
}

#[derive(Clone, Copy, Debug)]
pub enum GameResult {
    Win(Color),
    WinOnTime(Color),
    WinByForfeit(Color),
    Draw,
}

/// A property's value, escaped so that it stays text.
struct Text<'a>(&'a str);

impl fmt::Display for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        write!(f, "(;FF[4]GM[4]CA[UTF-8]AP[Nacre:{}]", env!("CARGO_PKG_VERSION"))?;
        match (size.width(), size.height()) {
            (width, height) if width == height => write!(f, "SZ[{width}]")?,
            (width, height) => write!(f, "SZ[{width}:{height}]")?,
        }
        writeln!(f, "RU[{}]", self.position.rule())?;
        let [black, white] = self.players.0.map(Text);
        writeln!(f, "GN[{}]PB[{black}]PW[{white}]RE[{}]", Text(self.name), self.result)?;
        writeln!(f, "C[{}]", Text(self.summary))?;
        let colors = Color::BOTH.into_iter().cycle();
        for (ply, (played, color)) in self.position.moves().iter().zip(colors).enumerate() {
            write!(f, ";{}[", initial(color))?;
            if let Move::Place(point) = *played {
                let (x, y) = size.coordinates_from_top(point);
                write!(f, "{}{}", char::from(b'a' + x as u8), char::from(b'a' + y as u8))?;
            }
            match self.comments.get(ply).filter(|comment| !comment.is_empty()) {
                Some(comment) => writeln!(f, "]C[{}]", Text(comment))?,
                None => writeln!(f, "]")?,
            }
        }
        writeln!(f, ")")
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win(color) => write!(f, "{}+", initial(color)),
            Self::WinOnTime(color) => write!(f, "{}+T", initial(color)),
            Self::WinByForfeit(color) => write!(f, "{}+F", initial(color)),
            Self::Draw => write!(f, "0"),
        }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for letter in self.0.chars() {
            if matches!(letter, ']' | '\\') {
                f.write_char('\\')?;
            }
            f.write_char(letter)?;
        }
        Ok(())
    }
}

fn initial(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Point, Rule};

    #[test]
    fn points_count_from_the_top_and_text_stays_text() {
        let mut position = Position::new(Rule::Caro, "20x15".parse().unwrap());
        for played in [Point::new(7, 8).into(), Move::Pass, Point::new(19, 0).into()] {
            position.play(played).unwrap();
        }
        let game = Game {
            position: &position,
            name: "Game 1",
            players: ByColor(["a]RE[W+", "花\\"]),
            result: GameResult::WinOnTime(Color::Black),
            summary: "late",
            comments: &[String::new(), "];B[aa".to_owned()],
        };
        let expected = r"SZ[20:15]RU[caro]
GN[Game 1]PB[a\]RE[W+]PW[花\\]RE[B+T]
C[late]
;B[hg]
;W[]C[\];B[aa]
;B[to]
)
";
        let text = game.to_string();
        assert!(text.starts_with("(;FF[4]GM[4]") && text.ends_with(expected), "{text}");
    }
}
