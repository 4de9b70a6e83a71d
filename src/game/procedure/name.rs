use std::fmt;
use std::str::FromStr;

use super::script::{self, Item, Script};
use super::{Step, Zone};
use crate::game::{ParseError, Rule, Size};

/// An opening rule, read from a name such as `rif` or `soosorv-8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Procedure {
    name: &'static str,
    pub(super) script: Script,
    pub(super) is_renju: bool,
    offers: Offers,
}

/// How many fifth moves are offered, or may be declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Offers {
    Fixed(usize),
    /// The `N` of the name, and what it is when the name has none.
    Named {
        count: usize,
        plain: usize,
    },
    /// As many as the board has room for.
    Unlimited,
}

impl Procedure {
    /// Swap2, the usual rule of gomoku tournaments.
    pub const SWAP2: Self = Self::gomoku("swap2", script::SWAP2);
    /// Soosorv with up to four offers. [`Self::with_count`] gives Soosorv-8.
    pub const SOOSORV: Self = Self::renju("soosorv", script::SOOSORV, Offers::named(4));

    /// Every opening rule.
    #[doc(hidden)]
    pub const ALL: [Self; 12] = [
        Self::renju("rif", script::RIF, Offers::Fixed(2)),
        Self::renju("classic", script::CLASSIC, Offers::Fixed(2)),
        Self::renju("yamaguchi", script::YAMAGUCHI, Offers::Unlimited),
        Self::renju("sakata", script::SAKATA, Offers::Fixed(0)),
        Self::renju("tarannikov", script::TARANNIKOV, Offers::Fixed(0)),
        Self::SOOSORV,
        Self::renju("taraguchi", script::TARAGUCHI, Offers::named(5)),
        Self::gomoku("swap", script::SWAP),
        Self::gomoku("swap1", script::SWAP1),
        Self::SWAP2,
        Self::gomoku("pro", script::PRO),
        Self::gomoku("long-pro", script::LONG_PRO),
    ];

    const fn renju(name: &'static str, script: Script, offers: Offers) -> Self {
        Self { name, script, is_renju: true, offers }
    }

    const fn gomoku(name: &'static str, script: Script) -> Self {
        Self { name, script, is_renju: false, offers: Offers::Fixed(0) }
    }

    /// Soosorv-N or Taraguchi-N for another N. No other procedure has one.
    pub fn with_count(self, count: usize) -> Option<Self> {
        let Offers::Named { plain, .. } = self.offers else { return None };
        (count > 0).then_some(Self { offers: Offers::Named { count, plain }, ..self })
    }

    /// The procedure that another program's words name, as in `Gomoku - Swap 2` or `Soosyrv-8`.
    pub(crate) fn named_in(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words =
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
        let words: Vec<_> = words.collect();
        let at = |index: usize| {
            let pair = &words[index..words.len().min(index + 2)];
            [pair.join("-"), pair.concat(), pair[0].to_owned()]
                .iter()
                .find_map(|it| it.parse().ok())
        };
        let is_gomoku = words.contains(&"gomoku") && !words.contains(&"renju");
        (0..words.len()).filter_map(at).find(|found: &Self| !(found.is_renju && is_gomoku))
    }

    /// The rule that goes with it, unless the user names another.
    pub fn implied_rule(self) -> Option<Rule> {
        self.is_renju.then_some(Rule::Renju)
    }

    /// The number of offers, or the most that may be declared.
    pub fn most_offers(self, size: Size) -> usize {
        match self.offers {
            Offers::Fixed(count) | Offers::Named { count, .. } => count,
            Offers::Unlimited => room_for_offers(size),
        }
    }

    /// The most moves that it may govern.
    pub(crate) fn most_moves(self) -> usize {
        script::most_stones(self.script) - usize::from(self.ends_with_free_move())
    }

    /// Whether its last step is already an ordinary move of the game.
    pub(super) fn ends_with_free_move(self) -> bool {
        !matches!(self.script.last(), Some(Item::Do(_, Step::Place(Zone::Outside(_)))))
    }
}

/// With the first stone on the centre, four stones have one mirror at most. It pairs off all the
/// empty points but those on its axis.
pub(super) fn room_for_offers(size: Size) -> usize {
    (size.area() + size.width() as usize) / 2 - 4
}

impl Offers {
    const fn named(plain: usize) -> Self {
        Self::Named { count: plain, plain }
    }
}

impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offers {
            Offers::Named { count, plain } if count != plain => write!(f, "{}-{count}", self.name),
            _ => f.write_str(self.name),
        }
    }
}

impl FromStr for Procedure {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let word = text.trim().to_lowercase().replace("soosyrv", "soosorv").replace('õ', "o");
        let named = |procedure: Self| match word.strip_prefix(procedure.name)? {
            "" => Some(procedure),
            rest => procedure.with_count(rest.strip_prefix('-').unwrap_or(rest).parse().ok()?),
        };
        Self::ALL.into_iter().find_map(named).ok_or_else(|| {
            let expected = "an opening rule (rif, classic, yamaguchi, sakata, tarannikov, \
                soosorv, soosorv-N, taraguchi, taraguchi-N, swap, swap1, swap2, pro or long-pro)";
            ParseError::new(text, expected)
        })
    }
}
