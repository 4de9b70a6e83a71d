use std::fmt;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::Shape;
use super::cell::Axis;

/// The shapes that a stone would make on its four lines, at four bits each. A cell that is taken
/// has the default pattern: dead on every line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pattern(pub(super) u16);

impl Pattern {
    pub const COUNT: usize = 1 << 16;
    /// How many patterns differ in more than the order of their lines.
    pub const COMBINATIONS: usize = 19 * 18 * 17 * 16 / 24;

    pub fn new(shapes: [Shape; 4]) -> Self {
        Self(shapes.iter().rev().fold(0, |bits, &shape| bits << 4 | shape as u16))
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|index| Self(index as u16))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub(super) fn shape(self, axis: Axis) -> Shape {
        Shape::ALL[self.index() >> (4 * axis as usize) & 15]
    }

    #[inline]
    pub fn shapes(self) -> [Shape; 4] {
        Axis::ALL.map(|axis| self.shape(axis))
    }

    /// Such a line has its top bit set, and three more bits that carry when they are raised.
    #[inline]
    pub(super) fn has_four_or_more(self) -> bool {
        ((self.0 & 0x7777) + 0x1111 * (16 - Shape::Four as u16)) & self.0 & 0x8888 != 0
    }

    /// Whether some line has that shape or a later one. Raised, it carries into the next four bits.
    #[inline]
    pub fn reaches(self, shape: Shape) -> bool {
        let spread = u32::from(self.0 & 0x0f0f) | u32::from(self.0 & 0xf0f0) << 12;
        (spread + 0x0101_0101 * (16 - shape as u32)) & 0x1010_1010 != 0
    }

    /// A number below [`Self::COMBINATIONS`] that is the same for any order of the lines.
    pub fn combination(self) -> usize {
        let order = |a: usize, b: usize| (a.min(b), a.max(b));
        let [a, b, c, d] = self.shapes().map(|shape| shape as usize);
        let ((a, b), (c, d)) = (order(a, b), order(c, d));
        let ((a, c), (b, d)) = (order(a, c), order(b, d));
        let (b, c) = order(b, c);
        // The combinatorial number system, for choices with repetition.
        a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24
    }

    /// One pattern for each combination, in the order of their numbers, its shapes ascending.
    pub fn combinations() -> &'static [Self] {
        static SORTED: Lazy<Vec<Pattern>> =
            Lazy::new(|| Pattern::all().filter(|it| it.shapes().is_sorted()).collect());
        &SORTED
    }

    /// A table by pattern, which needs no sorting to look up, of a value for each combination.
    pub fn table<T: Copy>(value: impl Fn(usize) -> T) -> Arc<[T; Self::COUNT]> {
        static COMBINATIONS: Lazy<Vec<u16>> =
            Lazy::new(|| Pattern::all().map(|it| it.combination() as u16).collect());
        let values: Vec<_> = (0..Self::COMBINATIONS).map(value).collect();
        let table: Arc<[T]> = COMBINATIONS.iter().map(|&it| values[usize::from(it)]).collect();
        table.try_into().ok().expect("there is a value for each pattern")
    }

    /// Copies a table by pattern, which is too large to pass through the stack.
    pub fn replicate<T: Copy>(table: &[T; Self::COUNT]) -> Arc<[T; Self::COUNT]> {
        Arc::<[T]>::from(table.as_slice()).try_into().ok().expect("it has the same length")
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shapes().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combinations_are_numbered_in_order_whatever_the_order_of_the_lines() {
        let combinations = Pattern::combinations();
        assert_eq!(combinations.len(), Pattern::COMBINATIONS);
        for pattern in Pattern::all() {
            let mut shapes = pattern.shapes();
            shapes.sort();
            assert_eq!(pattern.has_four_or_more(), shapes[3] >= Shape::Four);
            assert!(Shape::ALL.iter().all(|&it| pattern.reaches(it) == (shapes[3] >= it)));
            assert_eq!(combinations[pattern.combination()], Pattern::new(shapes));
        }
    }
}
