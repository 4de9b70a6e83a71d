//! The results of many games, summed by engine and by pairing.

use std::collections::{BTreeMap, HashMap};

use super::record::Winner;
use super::schedule::pair_of;
use super::{League, Row, Sprt, Tally, Verdict};
use crate::game::{ByColor, Color};

/// Engines are known by their names, and keep the order in which they were entered.
#[derive(Debug, Default)]
pub struct Standings {
    /// The rules and sizes that the games were played under.
    pub leagues: Vec<League>,
    games: u64,
    pub engines: Vec<Standing>,
    pub pairings: BTreeMap<(usize, usize), Pairing>,
    pub sprt: Option<Sprt>,
    /// Games that wait for their partner, by source, pair and who began as Black.
    unpaired: HashMap<(usize, u64, usize), Vec<GameScore>>,
}

#[derive(Debug, Default)]
pub struct Standing {
    pub name: String,
    pub games: u64,
    pub points: f64,
    /// How many for each reason.
    pub forfeits: BTreeMap<String, u64>,
}

/// The results of the earlier of two engines against the later.
#[derive(Debug, Default)]
pub struct Pairing {
    pub all: Tally,
    /// Leaves out the games that the later engine forfeited: they show nothing of the earlier
    /// one's strength, whereas its own forfeits are its own fault.
    pub earned: Tally,
}

impl Pairing {
    /// The games that the later engine forfeited.
    pub fn left_out(&self) -> u64 {
        self.all.count() - self.earned.count()
    }
}

/// A game as the earlier of its engines sees it.
#[derive(Clone, Copy, Debug)]
struct GameScore {
    half_points: usize,
    earned: bool,
}

impl Standings {
    /// Enters a match's league and engines, so that they are listed even without a game.
    pub fn enter<'a>(&mut self, league: League, names: impl Iterator<Item = &'a str>) {
        if !self.leagues.contains(&league) {
            self.leagues.push(league);
        }
        let places: Vec<_> = names.map(|name| self.place(name)).collect();
        for &first in &places {
            for &second in places.iter().filter(|&&second| first < second) {
                self.pairings.entry((first, second)).or_default();
            }
        }
    }

    /// Counts a game. Only games of one `source`, played on the same terms, make a pair.
    pub(super) fn add(&mut self, source: usize, row: &Row) {
        self.games += 1;
        if let Some(red) = &row.red {
            return self.add_round([&row.black, &row.white, red], row.result);
        }
        let places = ByColor::from_fn(|color| self.place(row.names()[color]));
        for color in Color::BOTH {
            let engine = &mut self.engines[places[color]];
            engine.games += 1;
            engine.points += row.half_points(color) as f64 / 2.0;
            if row.is_forfeit_by(color) {
                *engine.forfeits.entry(row.reason.to_string()).or_default() += 1;
            }
        }
        let ByColor([black, white]) = places;
        let first = if black < white { Color::Black } else { Color::White };
        let earned = !row.is_forfeit_by(first.opponent());
        let game = GameScore { half_points: row.half_points(first), earned };

        let pair = pair_of(row.game.get());
        let (opener, other) = (places[row.opener()], places[row.opener().opponent()]);
        let partner = self.unpaired.get_mut(&(source, pair, other)).and_then(Vec::pop);
        if partner.is_none() {
            self.unpaired.entry((source, pair, opener)).or_default().push(game);
        }
        let pairing = self.pairings.entry((black.min(white), black.max(white))).or_default();
        pairing.all.add(game.half_points, partner.map(|partner| partner.half_points));
        if earned {
            let partner = partner.filter(|partner| partner.earned);
            pairing.earned.add(game.half_points, partner.map(|partner| partner.half_points));
        }
    }

    /// A round of three players has one point, for its winner. Two who both lose it have drawn.
    fn add_round(&mut self, names: [&str; 3], result: Winner) {
        let winners = [Winner::Black, Winner::White, Winner::Red];
        let mut seats = [0, 1, 2].map(|seat| (self.place(names[seat]), winners[seat] == result));
        seats.sort_unstable();
        for (seat, &(first, won)) in seats.iter().enumerate() {
            self.engines[first].games += 1;
            self.engines[first].points += f64::from(u8::from(won));
            for &(second, lost) in &seats[seat + 1..] {
                let pairing = self.pairings.entry((first, second)).or_default();
                for tally in [&mut pairing.all, &mut pairing.earned] {
                    tally.add(1 + usize::from(won) - usize::from(lost), None);
                }
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The results of the first engine, if there are just two.
    pub fn duel(&self) -> Option<&Pairing> {
        self.pairings.get(&(0, 1)).filter(|_| self.engines.len() == 2)
    }

    /// The test, its log-likelihood ratio and its verdict, if there is one to make.
    pub fn test(&self) -> Option<(Sprt, f64, Verdict)> {
        let (sprt, pairs) = (self.sprt?, self.duel()?.all.pairs);
        Some((sprt, sprt.llr(pairs), sprt.verdict(pairs)))
    }

    fn place(&mut self, name: &str) -> usize {
        self.engines.iter().position(|engine| engine.name == name).unwrap_or_else(|| {
            self.engines.push(Standing { name: name.to_owned(), ..Standing::default() });
            self.engines.len() - 1
        })
    }
}
