use super::{Cell, CellSet, Pattern, Shape};

/// What a stone on a cell would amount to, all four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    Three,
    /// For Black in renju, a suspect: it is a foul unless one of the threes is false.
    DoubleThree,
    /// A four that builds nothing else.
    Four,
    /// A four with a closed three or a two on another line, so that more may follow.
    FourPlus,
    FourThree,
    /// An open four or two fours: it wins unless the opponent has a five.
    OpenFour,
    /// Black's four with two threes in renju: a foul unless one of them is false.
    SuspectFour,
    /// Black's overline or double four in renju.
    Foul,
    Five,
}

impl Threat {
    const ALL: [Self; 10] = {
        use Threat::*;
        [None, Three, DoubleThree, Four, FourPlus, FourThree, OpenFour, SuspectFour, Foul, Five]
    };

    /// Every threat that makes a four and may be legal.
    pub const FOURS: [Self; 5] =
        [Self::OpenFour, Self::FourThree, Self::SuspectFour, Self::FourPlus, Self::Four];

    pub fn of(pattern: Pattern, has_fouls: bool) -> Self {
        let shapes = pattern.shapes();
        let count = |test: fn(Shape) -> bool| shapes.into_iter().filter(|&it| test(it)).count();
        let (fours, threes) = (count(Shape::is_four), count(Shape::is_three));
        let foul_line = shapes.contains(&Shape::Overline) || shapes.contains(&Shape::DoubleFour);
        match (fours, threes) {
            _ if shapes.contains(&Shape::Five) => Self::Five,
            _ if has_fouls && (foul_line || fours > 1) => Self::Foul,
            (1, 2..) if has_fouls => Self::SuspectFour,
            _ if fours > 1 || shapes.contains(&Shape::OpenFour) => Self::OpenFour,
            (1, 1..) => Self::FourThree,
            (1, 0) if count(Shape::is_closed_three) + count(Shape::is_two) > 0 => Self::FourPlus,
            (1, 0) => Self::Four,
            (_, 2..) => Self::DoubleThree,
            (_, 1) => Self::Three,
            _ => Self::None,
        }
    }

    #[inline]
    pub(super) fn from_number(number: u8) -> Self {
        Self::ALL[usize::from(number).min(Self::ALL.len() - 1)]
    }

    #[inline]
    pub fn is_four(self) -> bool {
        (Self::Four..=Self::SuspectFour).contains(&self)
    }
}

/// How many cells hold each threat for one player, packed so as to stay in registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(u128);

impl Tally {
    const BITS: usize = 12;
    const MASK: u128 = (1 << Self::BITS) - 1;

    /// One cell of each threat, by its number. Cells with no threat are not counted.
    const ONE: [u128; 16] = {
        let mut ones = [0; 16];
        let mut threat = 1;
        while threat < Threat::ALL.len() {
            ones[threat] = 1 << (Self::BITS * threat);
            threat += 1;
        }
        ones
    };

    #[inline]
    pub fn count(self, threat: Threat) -> usize {
        (self.0 >> (Self::BITS * threat as usize) & Self::MASK) as usize
    }

    #[inline]
    pub fn has_any<const N: usize>(self, threats: [Threat; N]) -> bool {
        let fields = threats.iter().map(|&threat| Self::ONE[threat as usize] * Self::MASK);
        self.0 & fields.sum::<u128>() != 0
    }

    /// Moves a cell from one threat to another, given by their numbers.
    #[inline]
    pub fn shift(&mut self, from: u8, to: u8) {
        self.0 += Self::ONE[usize::from(to) % 16];
        self.0 -= Self::ONE[usize::from(from) % 16];
    }
}

/// A bitboard for each threat of one player. That of [`Threat::None`] means nothing: it only
/// spares the update a branch.
#[derive(Clone, Debug, Default)]
pub struct ThreatSets([CellSet; 16]);

impl ThreatSets {
    #[inline]
    pub fn get(&self, threat: Threat) -> &CellSet {
        &self.0[threat as usize]
    }

    /// Moves a cell between two threats, given by their numbers.
    #[inline]
    pub fn shift(&mut self, cell: Cell, from: u8, to: u8) {
        self.0[usize::from(from) % 16].toggle(cell);
        self.0[usize::from(to) % 16].toggle(cell);
    }
}
