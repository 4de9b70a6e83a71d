//! The stones as the manager gave them. The protocol tells whose a stone is, not its colour, and
//! may change the rule at any time, so the position is worked out afresh for each request.

use super::frame::Field;
use super::frame::{Frame, Pair};
use super::settings::Terms;
use crate::game::{Color, Grid, Outcome, Point, Position, Rule, Stone, referee};

#[derive(Clone)]
pub struct GameState {
    pub frame: Frame,
    /// In the order given.
    stones: Vec<Placed>,
    own_turn: bool,
    /// Nothing was played since `yxboard`, whose "own" side may turn out to be the user's.
    just_set_up: bool,
}

#[derive(Clone, Copy)]
struct Placed {
    point: Point,
    field: Field,
    /// In a continuous game, the stone whose five or foul took this one out of play.
    killed_by: Option<Point>,
}

impl GameState {
    pub fn new(frame: Frame) -> Self {
        Self { frame, stones: Vec::new(), own_turn: true, just_set_up: false }
    }

    /// A `BOARD` list, with the engine to move.
    pub fn set_up(frame: Frame, stones: &[(Pair, Field)], terms: Terms) -> Result<Self, String> {
        let mut game = Self { just_set_up: true, ..Self::new(frame) };
        for (number, &(pair, field)) in (1..).zip(stones) {
            let point =
                game.empty_point(pair).map_err(|cause| format!("stone {number}, {cause}"))?;
            game.stones.push(Placed { point, field, killed_by: None });
        }
        game.position(terms)?;
        Ok(game)
    }

    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.stones.iter().map(|stone| stone.point)
    }

    /// The position, finished or not. A foul on the board has lapsed, or no one would be asking.
    pub fn position(&self, terms: Terms) -> Result<Position, String> {
        let own = self.own_color(terms);
        let mut grid = Grid::new(self.frame.size);
        for placed in &self.stones {
            let stone = match (placed.field, placed.killed_by) {
                (Field::Dead, _) | (_, Some(_)) => Stone::Dead,
                (Field::Own, None) => Stone::Of(own),
                (Field::Opponent, None) => Stone::Of(own.opponent()),
            };
            grid.set(placed.point, Some(stone));
        }
        if terms.continuous {
            bury_fives(&mut grid, terms.rule);
        }
        let to_move = if self.own_turn { own } else { own.opponent() };
        Position::from_stones(terms.rule, self.frame.size, grid.stones(), to_move)
            .map_err(|error| error.to_string())
    }

    /// The position, if there is a move to be made in it.
    pub fn open_position(&self, terms: Terms) -> Result<Position, String> {
        let position = self.position(terms)?;
        match position.outcome() {
            None => Ok(position),
            Some(Outcome::Five(color)) => Err(format!("the game is over: {color} has five")),
            Some(_) => Err("the game is over: the board is full".into()),
        }
    }

    /// The engine takes over the side that is to move.
    pub fn take_turn(&mut self) {
        if !self.own_turn {
            self.change_sides();
        }
    }

    pub fn play_opponent(&mut self, pair: Pair, terms: Terms) -> Result<(), String> {
        let point = self.playable_point(pair, terms)?;
        let last = self.stones.last().map(|stone| stone.field);
        if self.just_set_up && last == Some(Field::Opponent) {
            self.change_sides();
        }
        self.place(point, Field::Opponent, terms);
        Ok(())
    }

    pub fn play_own(&mut self, pair: Pair, terms: Terms) -> Result<(), String> {
        let point = self.playable_point(pair, terms)?;
        self.place(point, Field::Own, terms);
        Ok(())
    }

    pub fn take_back(&mut self, pair: Pair) -> Result<(), String> {
        let point = self.frame.point(pair)?;
        let index = self.points().position(|other| other == point);
        let index = index.ok_or_else(|| format!("{pair}: the point is empty"))?;
        self.own_turn = self.stones.remove(index).field == Field::Own;
        for stone in &mut self.stones {
            stone.killed_by.take_if(|killer| *killer == point);
        }
        Ok(())
    }

    fn empty_point(&self, pair: Pair) -> Result<Point, String> {
        let point = self.frame.point(pair)?;
        if self.points().any(|other| other == point) {
            return Err(format!("{pair}: the point is taken"));
        }
        Ok(point)
    }

    fn playable_point(&self, pair: Pair, terms: Terms) -> Result<Point, String> {
        self.open_position(terms).map_err(|cause| format!("{pair}: {cause}"))?;
        self.empty_point(pair)
    }

    fn place(&mut self, point: Point, field: Field, terms: Terms) {
        self.own_turn = field == Field::Own;
        let killed = if terms.continuous { self.killed_by(point, terms) } else { Vec::new() };
        self.stones.push(Placed { point, field, killed_by: None });
        for stone in self.stones.iter_mut().filter(|stone| killed.contains(&stone.point)) {
            stone.killed_by = Some(point);
        }
        self.own_turn = !self.own_turn;
        self.just_set_up = false;
    }

    /// The stones that this move takes out of a continuous game.
    fn killed_by(&self, point: Point, terms: Terms) -> Vec<Point> {
        let Ok(mut position) = self.position(terms) else { return Vec::new() };
        match position.play(point).map(|()| position.outcome()) {
            Ok(Some(Outcome::Five(color))) => {
                referee::five_stones(position.grid(), terms.rule, point, color)
            }
            Ok(Some(Outcome::Foul(_))) => vec![point],
            _ => Vec::new(),
        }
    }

    fn change_sides(&mut self) {
        self.own_turn = !self.own_turn;
        for stone in &mut self.stones {
            stone.field = match stone.field {
                Field::Own => Field::Opponent,
                Field::Opponent => Field::Own,
                Field::Dead => Field::Dead,
            };
        }
    }

    fn own_color(&self, terms: Terms) -> Color {
        let fields = || self.stones.iter().map(|stone| stone.field);
        let count = |field| fields().filter(|&other| other == field).count() as isize;
        let own_lead = count(Field::Own) - count(Field::Opponent);
        let mover_lead = if self.own_turn { own_lead } else { -own_lead };
        let own_is_black = match mover_lead {
            // Dead stones come without an owner, but each of them was a move.
            _ if terms.continuous => self.stones.len().is_multiple_of(2) == self.own_turn,
            0 => self.own_turn,
            -1 => !self.own_turn,
            // Someone passed or the stones were set up, and Black is whoever began.
            _ => fields().find(|&field| field != Field::Dead) == Some(Field::Own),
        };
        if own_is_black { Color::Black } else { Color::White }
    }
}

/// A death can leave a five that nobody made, as when it shortens an overline. That ends no game.
fn bury_fives(grid: &mut Grid, rule: Rule) {
    let five_through = |grid: &Grid, (point, stone)| match stone {
        Stone::Of(color) => referee::five_stones(grid, rule, point, color),
        Stone::Dead => Vec::new(),
    };
    loop {
        let fives: Vec<_> = grid.stones().flat_map(|stone| five_through(grid, stone)).collect();
        if fives.is_empty() {
            return;
        }
        fives.into_iter().for_each(|point| grid.set(point, Some(Stone::Dead)));
    }
}
