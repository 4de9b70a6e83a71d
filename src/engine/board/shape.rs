//! The shapes on one line, and their definition.

use super::ray::Span;
use crate::game::{Color, Rule};

/// What a stone would make on one line. Each is defined by what one more stone can make of it.
/// The examples show the stones after the move, with `O` for the enemy's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// No five can ever include the stone.
    #[default]
    Dead,
    /// `OX....`
    ClosedOne,
    /// `.X....`
    One,
    /// `OXX...`
    ClosedTwo,
    /// Two points make it a three: `.X..X.`
    NarrowTwo,
    /// Three points make it a three: `..X.X..`
    Two,
    /// Four or more make it a three: `...XX...`
    WideTwo,
    /// `OXXX..`
    ClosedThree,
    /// Three or more points make it a four, but none an open one: `X..XX.XO`
    WideClosedThree,
    /// One point makes it an open four: `.XX.X.`
    NarrowThree,
    /// Two or more do: `..XXX..`
    Three,
    /// A four that one stone stops: `OXXXX.`
    Four,
    /// A four that no one stone stops: `.XXXX.`, and where it is no foul, `X.XXX.X`.
    OpenFour,
    /// Black's foul in renju: `X.XXX.X`
    DoubleFour,
    /// Black's foul in renju. Elsewhere an overline is a five or dead.
    Overline,
    /// A run that wins.
    Five,
}

impl Shape {
    pub const ALL: [Self; 16] = {
        use Shape::*;
        [
            Dead,
            ClosedOne,
            One,
            ClosedTwo,
            NarrowTwo,
            Two,
            WideTwo,
            ClosedThree,
            WideClosedThree,
            NarrowThree,
            Three,
            Four,
            OpenFour,
            DoubleFour,
            Overline,
            Five,
        ]
    };

    pub const fn is_two(self) -> bool {
        matches!(self, Self::NarrowTwo | Self::Two | Self::WideTwo)
    }

    pub const fn is_closed_three(self) -> bool {
        matches!(self, Self::ClosedThree | Self::WideClosedThree)
    }

    pub const fn is_three(self) -> bool {
        matches!(self, Self::NarrowThree | Self::Three)
    }

    pub const fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour | Self::DoubleFour)
    }

    /// How hard the shape presses the opponent. A defence is a stone that lowers this.
    pub const fn urgency(self) -> u8 {
        match self {
            Self::Five => 4,
            Self::OpenFour | Self::DoubleFour => 3,
            Self::Four => 2,
            Self::NarrowThree | Self::Three => 1,
            _ => 0,
        }
    }
}

/// Works out shapes for one player under one rule, and remembers them.
pub struct Classifier {
    rule: Rule,
    color: Color,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    pub fn new(rule: Rule, color: Color) -> Self {
        Self { rule, color, known: vec![None; Span::KEYS] }
    }

    /// The shape that a stone in the middle of the span makes.
    pub fn shape(&mut self, span: Span) -> Shape {
        let key = span.key(self.rule.has_boxing());
        self.known[key].unwrap_or_else(|| {
            let shape = self.define(span);
            self.known[key] = Some(shape);
            shape
        })
    }

    /// The cells where one more own stone gives a shape that passes the test.
    pub fn makers(&mut self, span: Span, test: impl Fn(Shape) -> bool) -> u16 {
        select(span.room(), |bit| test(self.shape(span.with_own(bit))))
    }

    /// The cells where an enemy stone leaves a shape that passes the test.
    pub fn breakers(&mut self, span: Span, test: impl Fn(Shape) -> bool) -> u16 {
        select(span.room(), |bit| test(self.shape(span.with_enemy(bit))))
    }

    fn define(&mut self, span: Span) -> Shape {
        let has_fouls = self.rule.has_fouls(self.color);
        let (length, boxed) = span.run();
        if self.rule.run_wins(self.color, length, boxed) {
            return Shape::Five;
        }
        if length > 5 {
            return if has_fouls { Shape::Overline } else { Shape::Dead };
        }
        if self.makers(span, |shape| shape == Shape::Five) != 0 {
            return match self.breakers(span, |shape| !shape.is_four()) {
                0 if has_fouls && length != 4 => Shape::DoubleFour,
                0 => Shape::OpenFour,
                _ => Shape::Four,
            };
        }
        let mut points = |test: fn(Shape) -> bool| self.makers(span, test).count_ones();
        match (points(|shape| shape == Shape::OpenFour), points(Shape::is_four)) {
            (2.., _) => return Shape::Three,
            (1, _) => return Shape::NarrowThree,
            (0, 3..) => return Shape::WideClosedThree,
            (0, 1..) => return Shape::ClosedThree,
            (0, 0) => {}
        }
        match points(Shape::is_three) {
            4.. => Shape::WideTwo,
            3 => Shape::Two,
            1.. => Shape::NarrowTwo,
            0 if points(Shape::is_closed_three) > 0 => Shape::ClosedTwo,
            0 if points(Shape::is_two) > 0 => Shape::One,
            0 if points(|shape| shape == Shape::ClosedTwo) > 0 => Shape::ClosedOne,
            0 => Shape::Dead,
        }
    }
}

fn select(mask: u16, mut test: impl FnMut(u16) -> bool) -> u16 {
    (0..u16::BITS).map(|place| 1 << place).filter(|&bit| mask & bit != 0 && test(bit)).sum()
}
