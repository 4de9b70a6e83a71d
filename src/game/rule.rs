use std::fmt;
use std::str::FromStr;

use super::{ByColor, Color, ParseError};

/// What wins. It is read from its name or its Gomocup code.
///
/// ```
/// use nacre::Rule;
/// assert_eq!("renju".parse(), Ok(Rule::Renju));
/// assert_eq!("9".parse(), Ok(Rule::Caro));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for Black, who has fouls; five or more for White.
    Renju,
    /// Exactly five, unless enemy stones touch both ends.
    Caro,
    /// As caro, but six or more always wins.
    CaroOverline,
}

impl Rule {
    /// Every rule.
    #[doc(hidden)]
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroOverline];

    /// The value of the protocol's `INFO rule`.
    pub const fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.code() == code)
    }

    /// Its name, as `--rule` takes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroOverline => "caro-overline",
        }
    }

    /// Whether some moves are forbidden to that player.
    pub fn has_fouls(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }

    pub(crate) fn has_boxing(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }

    /// A value for each colour, made once and shared unless the rule treats them differently.
    pub(crate) fn for_each_side<T: Clone>(self, mut make: impl FnMut(Color) -> T) -> ByColor<T> {
        let black = make(Color::Black);
        let white = if self.has_fouls(Color::Black) { make(Color::White) } else { black.clone() };
        ByColor([black, white])
    }

    /// Whether an unbroken run wins. It is `boxed` when enemy stones touch both of its ends.
    pub(crate) fn run_wins(self, color: Color, length: usize, boxed: bool) -> bool {
        match self {
            Self::Freestyle => length >= 5,
            Self::Standard => length == 5,
            Self::Renju => length == 5 || (length > 5 && color == Color::White),
            Self::Caro => length == 5 && !boxed,
            Self::CaroOverline => length > 5 || (length == 5 && !boxed),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let word = text.trim();
        let named =
            |rule: &Self| word.eq_ignore_ascii_case(rule.name()) || word.parse() == Ok(rule.code());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            ParseError::new(text, "a rule (freestyle, standard, renju, caro or caro-overline)")
        })
    }
}
