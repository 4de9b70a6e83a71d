use crate::game::{Point, Size};

/// A rotation or reflection that maps a board onto itself.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    size: Size,
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// No two symmetries take this point to the same place.
    const PROBE: Point = Point::new(1, 0);

    /// Eight on a square board and four on any other, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Self {
            size,
            mirror_columns: bits & 1 != 0,
            mirror_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Where it takes a point.
    pub fn apply(self, point: Point) -> Point {
        let mirror = |wanted, side: i32, at: i32| if wanted { side - 1 - at } else { at };
        let column = mirror(self.mirror_columns, self.size.width(), point.column());
        let row = mirror(self.mirror_rows, self.size.height(), point.row());
        if self.transpose { Point::new(row, column) } else { Point::new(column, row) }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        self.taking(self.apply(Self::PROBE), Self::PROBE)
    }

    /// This symmetry and then another, as one.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        self.taking(Self::PROBE, next.apply(self.apply(Self::PROBE)))
    }

    fn taking(self, from: Point, to: Point) -> Self {
        let found = Self::all(self.size).find(|symmetry| symmetry.apply(from) == to);
        found.expect("the symmetries of a board are a group")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn images(size: &str, point: &str) -> String {
        let point = point.parse().unwrap();
        let all = Symmetry::all(size.parse().unwrap());
        all.map(|symmetry| symmetry.apply(point).to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_square_has_eight_symmetries_and_a_rectangle_four() {
        assert_eq!(images("15", "b1"), "b1 n1 b15 n15 a2 a14 o2 o14");
        assert_eq!(images("20x5", "b1"), "b1 s1 b5 s5");
    }
}
