//! The fast position. A window is *live* for a colour while it holds stones of that colour alone,
//! and for each colour and number of stones a bit set lists the live windows. Wins, threats,
//! evaluation and move ordering are all read from these sets.

use std::collections::HashMap;
use std::iter::successors;

use super::dormant::dormant_stones;
use super::windows::{Cell, Link, Windows, point_key};
use crate::engine::board::scramble;
use crate::game::sister::{Color, Game, Position, Rules, Turn};
use crate::game::{Point, Size};

/// A live window's colour and number of stones, as an index. Dead windows are class 0.
pub const fn class(color: Color, stones: usize) -> usize {
    8 * color as usize + stones
}

/// The class of empty windows. Its count and set hold only the changes since the empty board.
const EMPTY: usize = class(Color::White, 0);

pub const CLASSES: usize = 8 * Color::ALL.len();

/// A number for each class of window.
pub type Values = [i32; CLASSES];

/// Three bits for each colour's count of stones, and above them a bit for each empty cell.
#[derive(Clone, Copy)]
struct Content(u16);

impl Content {
    const COUNT_BITS: u32 = 9;
    const CLASS_OF_COUNTS: [u8; 1 << Self::COUNT_BITS] = {
        let mut classes = [0; 1 << Self::COUNT_BITS];
        let mut index = 0;
        while index < CLASSES {
            if index % 8 > 0 {
                classes[(index % 8) << (3 * (index / 8))] = index as u8;
            }
            index += 1;
        }
        classes[0] = EMPTY as u8;
        classes
    };

    const fn empty(run: usize) -> Self {
        Self(((1 << run) - 1) << Self::COUNT_BITS)
    }

    /// What a stone adds to a window's content, with wrapping.
    #[inline]
    const fn change(color: Color, link: Link) -> u16 {
        (1u16 << (3 * color as u32)).wrapping_sub(1 << (Self::COUNT_BITS + link.place))
    }

    #[inline]
    const fn class(self) -> usize {
        Self::CLASS_OF_COUNTS[self.0 as usize % (1 << Self::COUNT_BITS)] as usize
    }
}

/// A [`Turn`] in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub stone: Cell,
    pub second: Option<Cell>,
}

impl Play {
    pub const fn one(stone: Cell) -> Self {
        Self { stone, second: None }
    }

    pub const fn with_red(stone: Cell, red: Cell) -> Self {
        Self { stone, second: Some(red) }
    }

    /// Two stones of one colour, in a fixed order so that equal turns compare equal.
    pub fn pair(one: Cell, other: Cell) -> Self {
        Self { stone: one.min(other), second: Some(one.max(other)) }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        [self.stone].into_iter().chain(self.second)
    }
}

/// What a player may place in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    One,
    Pair,
    Red { optional: bool },
}

impl Hand {
    pub const fn stones(self) -> usize {
        if matches!(self, Self::One) { 1 } else { 2 }
    }
}

pub struct Board {
    rules: Rules,
    windows: Windows,
    contents: Vec<Content>,
    /// For each 64 windows, a word for each class.
    sets: Vec<[u64; CLASSES]>,
    counts: Values,
    taken: Vec<bool>,
    dormant: HashMap<Point, Color>,
    stones: [usize; 3],
    key: u64,
}

impl Board {
    /// The position as it was when the turn began.
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let sides = rules.size().map_or(0, |size| size.width() << 8 | size.height());
        let mut board = Self {
            rules,
            windows: Windows::new(rules),
            contents: Vec::new(),
            sets: Vec::new(),
            counts: [0; CLASSES],
            taken: Vec::new(),
            dormant: dormant_stones(position),
            stones: [0; 3],
            key: !scramble((sides as u64) << 16 | (rules.reds() as u64) << 8 | rules.game() as u64),
        };
        board.cell(rules.centre());
        for (point, color) in position.stones().filter(|&(at, _)| Some(at) != position.begun()) {
            if board.dormant.contains_key(&point) {
                board.stones[color as usize] += 1;
                board.key ^= stone_key(point_key(point), color);
            } else {
                let cell = board.cell(point);
                board.put(cell, color);
            }
        }
        board
    }

    pub fn game(&self) -> Game {
        self.rules.game()
    }

    pub fn cell(&mut self, point: Point) -> Cell {
        let cell = self.windows.cell(point);
        self.grow();
        cell
    }

    pub fn point(&self, cell: Cell) -> Point {
        self.windows.sites[cell.index()].point
    }

    pub fn turn(&self, play: Play) -> Turn {
        Turn { stone: self.point(play.stone), second: play.second.map(|cell| self.point(cell)) }
    }

    /// For every known cell, whether it holds a stone.
    pub fn taken(&self) -> &[bool] {
        &self.taken
    }

    pub fn key(&self, mover: Color) -> u64 {
        self.key ^ scramble(!(mover as u64)).rotate_left(7)
    }

    /// The same for a turn on any board, however its cells are numbered.
    pub fn play_key(&self, play: Play) -> u64 {
        let key = |cell: Cell| self.windows.sites[cell.index()].key;
        let turned = if self.game().has_reds() { 1 } else { 0 };
        key(play.stone) ^ play.second.map_or(0, |cell| key(cell).rotate_left(turned))
    }

    pub fn empty_points(&self) -> usize {
        self.rules.size().map_or(usize::MAX, |size| size.area() - self.stones.iter().sum::<usize>())
    }

    pub fn holds_red(&self, color: Color) -> bool {
        let used = self.stones[Color::Red as usize];
        used < self.rules.reds() && used.is_multiple_of(2) == (color == Color::White)
    }

    #[inline]
    pub fn hand(&self, mover: Color) -> Hand {
        let own = self.stones[mover as usize];
        match self.game() {
            _ if self.empty_points() < 2 => Hand::One,
            Game::Connect6 if self.stones != [0; 3] => Hand::Pair,
            Game::RedAdvanced if self.holds_red(mover) => Hand::Red { optional: true },
            Game::RedBasic
                if self.holds_red(mover) && own + 1 == Position::RED_WITH_WHITE_STONE =>
            {
                Hand::Red { optional: false }
            }
            _ => Hand::One,
        }
    }

    pub fn count(&self, color: Color, stones: usize) -> i32 {
        self.counts[class(color, stones)]
    }

    /// Whether some window is live for that colour, or still empty.
    #[inline]
    pub fn has_room(&self, color: Color) -> bool {
        let run = self.game().run();
        let has_empty_window = |size: Size| {
            let starts = |side: i32| (side + 1 - run as i32).max(0);
            let (across, up) = (starts(size.width()), starts(size.height()));
            across * size.height() + up * size.width() + 2 * across * up + self.counts[EMPTY] > 0
        };
        (1..=run).any(|stones| self.count(color, stones) > 0)
            || self.rules.size().is_none_or(has_empty_window)
    }

    pub fn has_won(&self, color: Color) -> bool {
        self.count(color, self.game().run()) > 0
    }

    /// Calls back with the empty cells of each live window of a class.
    #[inline]
    pub fn each_window(&self, class: usize, mut visit: impl FnMut(Empties)) {
        if self.counts[class] == 0 {
            return;
        }
        for (index, words) in self.sets.iter().enumerate() {
            for bit in bits(words[class]) {
                let window = 64 * index + bit;
                let places = self.contents[window].0 >> Content::COUNT_BITS;
                visit(Empties { cells: &self.windows.cells[window], places });
            }
        }
    }

    /// The sum of the values of the windows through a cell.
    pub fn worth(&self, cell: Cell, values: &Values) -> i32 {
        let links = self.windows.sites[cell.index()].links.iter();
        links.map(|link| values[self.contents[link.window as usize].class()]).sum()
    }

    pub fn put(&mut self, cell: Cell, color: Color) {
        if !self.windows.is_complete(cell) {
            self.windows.complete(cell);
            self.grow();
        }
        self.stones[color as usize] += 1;
        self.flip(cell, color, u16::wrapping_add);
    }

    pub fn lift(&mut self, cell: Cell, color: Color) {
        self.stones[color as usize] -= 1;
        self.flip(cell, color, u16::wrapping_sub);
    }

    pub fn make(&mut self, mover: Color, play: Play) {
        self.put(play.stone, mover);
        if let Some(cell) = play.second {
            self.put(cell, self.second_color(mover));
        }
    }

    pub fn unmake(&mut self, mover: Color, play: Play) {
        if let Some(cell) = play.second {
            self.lift(cell, self.second_color(mover));
        }
        self.lift(play.stone, mover);
    }

    pub fn second_color(&self, mover: Color) -> Color {
        if self.game().has_reds() { Color::Red } else { mover }
    }

    #[inline]
    fn flip(&mut self, cell: Cell, color: Color, apply: impl Fn(u16, u16) -> u16) {
        let site = &self.windows.sites[cell.index()];
        self.taken[cell.index()] ^= true;
        self.key ^= stone_key(site.key, color);
        for &link in &site.links {
            let window = link.window as usize;
            let old = self.contents[window];
            let new = Content(apply(old.0, Content::change(color, link)));
            self.contents[window] = new;
            let (words, bit) = (&mut self.sets[window / 64], 1 << (window % 64));
            words[old.class()] ^= bit;
            words[new.class()] ^= bit;
            self.counts[old.class()] -= 1;
            self.counts[new.class()] += 1;
        }
    }

    fn grow(&mut self) {
        let (old_windows, old_cells) = (self.contents.len(), self.taken.len());
        let windows = self.windows.cells.len();
        self.contents.resize(windows, Content::empty(self.game().run()));
        self.sets.resize(windows.div_ceil(64), [0; CLASSES]);
        self.taken.resize(self.windows.sites.len(), false);
        if !self.dormant.is_empty() {
            self.add_dormant_stones(old_windows, old_cells);
        }
    }

    /// Fills in the dormant stones of the windows and cells from those numbers on.
    #[cold]
    fn add_dormant_stones(&mut self, first_window: usize, first_cell: usize) {
        for (taken, site) in self.taken.iter_mut().zip(&self.windows.sites).skip(first_cell) {
            *taken = self.dormant.contains_key(&site.point);
        }
        for window in first_window..self.contents.len() {
            let mut content = self.contents[window];
            for (place, &cell) in (0..).zip(&self.windows.cells[window][..self.game().run()]) {
                let stone = self.taken[cell.index()].then(|| self.dormant.get(&self.point(cell)));
                if let Some(&color) = stone.flatten() {
                    let link = Link { window: window as u32, place };
                    content.0 = content.0.wrapping_add(Content::change(color, link));
                }
            }
            self.contents[window] = content;
            self.sets[window / 64][content.class()] ^= 1 << (window % 64);
            self.counts[content.class()] += 1;
        }
    }
}

#[inline]
fn stone_key(point_key: u64, color: Color) -> u64 {
    point_key.rotate_left(21 * color as u32)
}

/// The empty cells of one window.
#[derive(Clone)]
pub struct Empties<'a> {
    cells: &'a [Cell],
    places: u16,
}

impl Iterator for Empties<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = *self.cells.get(self.places.trailing_zeros() as usize)?;
        self.places &= self.places - 1;
        Some(cell)
    }
}

#[inline]
fn bits(word: u64) -> impl Iterator<Item = usize> {
    let rest = |word: u64| (word != 0).then_some(word);
    successors(rest(word), move |word| rest(word & (word - 1)))
        .map(|word| word.trailing_zeros() as usize)
}
