//! The checker's board: a plain grid, on which the referee judges every stone.

use smallvec::SmallVec;

use crate::game::{ByColor, Color, Foul, Grid, Move, Point, Position, Rule, Stone, referee};

const HEADINGS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)];

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Pass,
    Stone,
    Five,
    Foul(Foul),
    /// The move is in the line, but cannot be taken back.
    NotEmpty,
}

pub struct PlainBoard {
    rule: Rule,
    grid: Grid,
    to_move: Color,
    line: Vec<Move>,
    /// Every point that has made a five for that player at some time in the line. A new one can
    /// only come at the end of the run that a new stone of the same colour is in.
    five_points: ByColor<Vec<Point>>,
    /// How many of them the mover had before each move.
    earlier: Vec<usize>,
}

impl PlainBoard {
    pub fn new(position: &Position) -> Self {
        let mut game = Self {
            rule: position.rule(),
            grid: position.grid().clone(),
            to_move: position.to_move(),
            line: Vec::new(),
            five_points: ByColor::default(),
            earlier: Vec::new(),
        };
        for color in Color::BOTH {
            let points = position.size().points();
            game.five_points[color] = points.filter(|&it| game.makes_five(it, color)).collect();
        }
        game
    }

    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Every empty point, and a pass.
    pub fn moves(&self) -> Vec<Move> {
        self.grid.empty_points().map(Move::from).chain([Move::Pass]).collect()
    }

    pub fn play(&mut self, played: Move) -> Effect {
        let color = self.to_move;
        self.to_move = color.opponent();
        self.line.push(played);
        self.earlier.push(self.five_points[color].len());
        let Some(point) = played.point() else { return Effect::Pass };
        if !self.grid.is_empty(point) {
            return Effect::NotEmpty;
        }
        self.grid.set(point, Some(Stone::Of(color)));
        if referee::is_five(&self.grid, self.rule, point, color) {
            return Effect::Five;
        }
        for heading in HEADINGS {
            let end = self.end_of_run(point, heading, color);
            if self.makes_five(end, color) {
                self.five_points[color].push(end);
            }
        }
        let has_fouls = self.rule.has_fouls(color);
        let foul = has_fouls.then(|| referee::foul(&mut self.grid, point)).flatten();
        foul.map_or(Effect::Stone, Effect::Foul)
    }

    pub fn undo(&mut self) {
        self.to_move = self.to_move.opponent();
        self.five_points[self.to_move].truncate(self.earlier.pop().unwrap_or(0));
        if let Some(Move::Place(point)) = self.line.pop() {
            self.grid.set(point, None);
        }
    }

    /// A point where that player would make a five now.
    pub fn five_point(&mut self, color: Color) -> Option<Point> {
        (0..self.five_points[color].len()).find_map(|index| {
            let point = self.five_points[color][index];
            self.makes_five(point, color).then_some(point)
        })
    }

    /// The only empty points where the mover could stop a five of the opponent's: its own point,
    /// and in caro the ends of its runs.
    pub fn near_five(&self, five: Point) -> SmallVec<[Point; 9]> {
        let headings = if self.rule.has_boxing() { &HEADINGS[..] } else { &[] };
        let ends = headings.iter().map(|&it| self.end_of_run(five, it, self.to_move.opponent()));
        std::iter::once(five).chain(ends).filter(|&point| self.grid.is_empty(point)).collect()
    }

    fn makes_five(&mut self, point: Point, color: Color) -> bool {
        let rule = self.rule;
        self.grid.is_empty(point)
            && self.grid.trying(point, color, |grid| referee::is_five(grid, rule, point, color))
    }

    /// The next point in that heading that holds no stone of that colour.
    fn end_of_run(&self, from: Point, heading: (i32, i32), color: Color) -> Point {
        let mut point = from.step(heading, 1);
        while self.grid.holds(point, color) {
            point = point.step(heading, 1);
        }
        point
    }
}
