use super::{Color, Point, Size};

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    Of(Color),
    /// Out of play in a continuous game. Like the edge, it stops a run without boxing it.
    Dead,
}

/// Stones on a board, stored in the plainest way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    stones: Vec<Option<Stone>>,
}

impl Grid {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, stones: vec![None; size.area()] }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point; none off the board.
    pub fn get(&self, point: Point) -> Option<Stone> {
        self.stones[self.index(point)?]
    }

    /// Changes a point, which must lie on the board.
    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        let index = self.index(point).expect("callers check that the point is on the board");
        self.stones[index] = stone;
    }

    /// Whether the point is on the board and holds no stone.
    pub fn is_empty(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// Whether the point holds that player's stone.
    pub fn holds(&self, point: Point, color: Color) -> bool {
        self.get(point) == Some(Stone::Of(color))
    }

    /// Whether the point is on the board, and holds no dead stone.
    pub(crate) fn is_in_play(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point) != Some(Stone::Dead)
    }

    pub(crate) fn points_in_play(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_in_play(point))
    }

    /// The empty points, column by column.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty(point))
    }

    /// The stones, column by column.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// Asks a question with a stone tried on an empty point, and lifts the stone again.
    pub fn trying<T>(&mut self, point: Point, color: Color, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.set(point, Some(Stone::Of(color)));
        let answer = ask(self);
        self.set(point, None);
        answer
    }

    fn index(&self, point: Point) -> Option<usize> {
        let on_board = self.size.contains(point);
        on_board.then(|| (point.row() * self.size.width() + point.column()) as usize)
    }
}
