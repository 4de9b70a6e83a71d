use std::fmt;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::Shape;
use super::cell::Axis;

/// The shapes that a stone would make on its four lines. A cell that is taken has the default
/// pattern: dead on every line.
///
/// The shapes' four bits are interleaved (Morton order). The common patterns have only weak shapes,
/// and so lie together at the start of a table, where they share the cache well.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pattern(pub(super) u16);

impl Pattern {
    pub const COUNT: usize = 1 << 16;
    /// How many patterns differ in more than the order of their lines.
    pub const COMBINATIONS: usize = 19 * 18 * 17 * 16 / 24;

    pub fn new(shapes: [Shape; 4]) -> Self {
        let spread = |shape: Shape| {
            (0..4).fold(0, |bits, bit| bits | (shape as u16 & 1 << bit) << (3 * bit))
        };
        Self(shapes.into_iter().rev().fold(0, |bits, shape| bits << 1 | spread(shape)))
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
        // The product gathers every fourth bit into bits 12 to 15.
        Shape::ALL[((self.index() >> axis as usize & 0x1111) * 0x1248) >> 12 & 15]
    }

    #[inline(always)]
    pub fn is_dead(self, axis: Axis) -> bool {
        self.0 & 0x1111 << axis as u16 == 0
    }

    #[inline]
    pub fn shapes(self) -> [Shape; 4] {
        Axis::ALL.map(|axis| self.shape(axis))
    }

    /// Whether some line has that shape or a later one. It compares all four at once, from the lowest
    /// bit up.
    #[inline(always)]
    pub fn reaches(self, shape: Shape) -> bool {
        let lines = (0..4).fold(15, |lines, bit| {
            let plane = self.0 >> (4 * bit);
            if shape as u8 >> bit & 1 == 1 { lines & plane } else { lines | plane }
        });
        lines & 15 != 0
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
        static SORTED: Lazy<Vec<Pattern>> = Lazy::new(|| {
            let mut sorted: Vec<_> = Pattern::all().filter(|it| it.shapes().is_sorted()).collect();
            sorted.sort_by_cached_key(|it| it.combination());
            sorted
        });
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
            assert_eq!(Pattern::new(shapes), pattern);
            shapes.sort();
            assert!(Shape::ALL.iter().all(|&it| pattern.reaches(it) == (shapes[3] >= it)));
            assert_eq!(combinations[pattern.combination()], Pattern::new(shapes));
        }
    }
}
