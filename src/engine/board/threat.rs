use super::{Pattern, Shape};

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
    /// Black's four with two threes in renju: a foul unless one of them is false. It has no count
    /// of its own, but is counted both as a four-three and as a double three.
    SuspectFour,
    /// Black's overline or double four in renju.
    Foul,
    Five,
}

impl Threat {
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

    /// The counts that a cell of this threat adds to.
    pub(super) fn counts_as(&self) -> &[Self] {
        match self {
            Self::None => &[],
            Self::SuspectFour => &[Self::FourThree, Self::DoubleThree],
            _ => std::slice::from_ref(self),
        }
    }

    #[inline]
    pub fn is_four(self) -> bool {
        (Self::Four..=Self::SuspectFour).contains(&self)
    }
}
