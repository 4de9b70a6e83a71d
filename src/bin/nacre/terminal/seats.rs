//! Which seats people take.

use std::str::FromStr;

use nacre::game::ParseError;
use nacre::game::sister::Color;

const ORDINALS: [&str; 3] = ["first", "second", "third"];

/// The value of `--as`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seats {
    All,
    Random,
    Named(Vec<Name>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Place(usize),
    /// Whoever has the colour now.
    Color(Color),
}

impl Seats {
    /// For each seat of a game with those colours, whether a person has it.
    pub fn people(&self, colors: &[Color], seed: u64) -> Result<Vec<bool>, String> {
        let seat = |name: &Name| {
            let (seat, word) = match *name {
                Name::Place(seat) => {
                    ((seat < colors.len()).then_some(seat), ORDINALS[seat].to_owned())
                }
                Name::Color(color) => {
                    (colors.iter().position(|&it| it == color), color.to_string())
                }
            };
            seat.ok_or_else(|| format!("this game has no {word} player"))
        };
        let taken = match self {
            Self::All => (0..colors.len()).collect(),
            Self::Random => vec![(seed % colors.len() as u64) as usize],
            Self::Named(names) => names.iter().map(seat).collect::<Result<_, _>>()?,
        };
        Ok((0..colors.len()).map(|seat| taken.contains(&seat)).collect())
    }
}

impl FromStr for Seats {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = |word: &str| {
            let place = ORDINALS.iter().position(|&ordinal| ordinal == word).map(Name::Place);
            let color = Color::ALL.into_iter().find(|&color| color.to_string() == word);
            place.or(color.map(Name::Color)).ok_or_else(|| {
                ParseError::new(
                    word,
                    "a seat (a colour, first, second, third, random, all or none)",
                )
            })
        };
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "all" | "both" => Self::All,
            "random" => Self::Random,
            "none" => Self::Named(Vec::new()),
            list => {
                Self::Named(list.split(',').map(str::trim).map(name).collect::<Result<_, _>>()?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_names_whoever_holds_it_and_an_ordinal_the_seat() {
        let swapped = [Color::White, Color::Black];
        let people = |text: &str| text.parse::<Seats>().unwrap().people(&swapped, 0);
        assert_eq!(people("Black"), Ok(vec![false, true]));
        assert_eq!(people("first"), Ok(vec![true, false]));
        assert_eq!(people("white, second"), people("all"));
        assert_eq!(people("red"), Err("this game has no red player".into()));
        assert_eq!(people("third"), Err("this game has no third player".into()));
    }
}
