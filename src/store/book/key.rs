//! One name for a position, however it was reached and whichever way the board is turned.

use super::error::{BookError, Result};
use crate::game::{ByColor, Color, Move, Point, Position, Rule, Size};
use crate::game::{SetUp, Symmetry};

/// A stone's column and row.
type Coordinates = [u8; 2];

/// Stands between the two players' stones, and says who moves.
const TURN: ByColor<u8> = ByColor([0xfe, 0xff]);

/// The rule's code, width, height, the number of stones in two bytes, Black's stones, [`TURN`] and
/// White's stones, in the least of the symmetric forms. Keys sort as a `.db` file's records do, so
/// a position comes after those that lead to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(Vec<u8>);

/// A position without its history, which need not be one that play can reach.
#[derive(Clone, Debug)]
pub struct Layout {
    pub rule: Rule,
    pub size: Size,
    pub set_up: SetUp,
}

/// A position in each of its symmetric forms, the given one first.
pub struct Forms {
    rule: Rule,
    size: Size,
    to_move: Color,
    images: Vec<(Symmetry, ByColor<Vec<Coordinates>>)>,
}

impl Key {
    pub fn of(position: &Position) -> Self {
        Forms::of(position).key()
    }

    /// Unchecked until [`Self::layout`] reads it.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Bytes that sort after every key of this rule and size, and before those of the next.
    pub fn end_of_rule_and_size(&self) -> Vec<u8> {
        self.0.iter().take(3).copied().chain([u8::MAX; 3]).collect()
    }

    /// The position, turned as the key has it.
    pub fn layout(&self) -> Result<Layout> {
        let parse = || {
            let (&[rule, width, height, _, _], stones) = self.0.split_first_chunk::<5>()?;
            let (rule, size) = (Rule::from_code(rule)?, Size::new(width.into(), height.into())?);
            let turn = stones.iter().position(|byte| TURN.0.contains(byte))?;
            let to_move = Color::BOTH.into_iter().find(|&color| TURN[color] == stones[turn])?;
            let points = |bytes: &[u8]| {
                let (pairs, rest) = bytes.as_chunks::<2>();
                let points: Vec<_> = pairs.iter().copied().map(point).collect();
                (rest.is_empty() && points.iter().all(|&at| size.contains(at))).then_some(points)
            };
            let stones = ByColor([points(&stones[..turn])?, points(&stones[turn + 1..])?]);
            Some(Layout { rule, size, set_up: SetUp { stones, to_move } })
        };
        parse().ok_or_else(|| BookError::damaged("a key names no position"))
    }
}

impl Layout {
    pub fn of(position: &Position) -> Self {
        Self { rule: position.rule(), size: position.size(), set_up: SetUp::of(position) }
    }

    /// The position after a move, which is not checked.
    pub fn after(&self, played: Move) -> Self {
        let mut next = self.clone();
        next.set_up.stones[self.set_up.to_move].extend(played.point());
        next.set_up.to_move = self.set_up.to_move.opponent();
        next
    }

    pub fn turned(&self, turn: Symmetry) -> Self {
        let mut turned = self.clone();
        for stones in &mut turned.set_up.stones.0 {
            stones.iter_mut().for_each(|stone| *stone = turn.apply(*stone));
            stones.sort_unstable();
        }
        turned
    }

    /// The positions that one stone turns into this.
    pub fn parents(&self) -> impl Iterator<Item = Key> {
        let mover = self.set_up.to_move.opponent();
        (0..self.set_up.stones[mover].len()).map(move |index| {
            let mut before = self.clone();
            before.set_up.stones[mover].swap_remove(index);
            before.set_up.to_move = mover;
            before.forms().key()
        })
    }

    pub fn forms(&self) -> Forms {
        let image = |symmetry: Symmetry| {
            let stones = ByColor::from_fn(|color| {
                let stones = self.set_up.stones[color].iter();
                let mut pairs: Vec<_> =
                    stones.map(|&stone| coordinates(symmetry.apply(stone))).collect();
                pairs.sort_unstable();
                pairs
            });
            (symmetry, stones)
        };
        let images = Symmetry::all(self.size).map(image).collect();
        Forms { rule: self.rule, size: self.size, to_move: self.set_up.to_move, images }
    }

    pub fn position(&self) -> Result<Position> {
        let SetUp { stones: ByColor([black, white]), to_move } = &self.set_up;
        Position::set_up(self.rule, self.size, black, white, *to_move).map_err(BookError::damaged)
    }
}

impl Forms {
    pub fn of(position: &Position) -> Self {
        Layout::of(position).forms()
    }

    pub fn key(&self) -> Key {
        self.least(None, self.to_move)
    }

    /// The key of the position that a move leads to.
    pub fn after(&self, played: Move) -> Key {
        self.least(played.point(), self.to_move.opponent())
    }

    /// The ways to turn the position into its key's. A symmetric position has several.
    pub fn turns(&self) -> impl Iterator<Item = Symmetry> {
        let least = self.images.iter().map(|(_, stones)| &stones.0).min();
        self.images.iter().filter(move |(_, stones)| Some(&stones.0) == least).map(|image| image.0)
    }

    /// The first of [`Self::turns`].
    pub fn turn(&self) -> Symmetry {
        self.images[usize::from(self.turn_number())].0
    }

    /// The place of [`Self::turn`] in [`Symmetry::all`].
    pub fn turn_number(&self) -> u8 {
        let numbers = 0..self.images.len();
        numbers.min_by_key(|&number| &self.images[number].1.0).unwrap_or(0) as u8
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        let stones = &self.images[0].1.0;
        let is_empty = move |at| stones.iter().all(|pairs| pairs.binary_search(&at).is_err());
        self.size.points().filter(move |&point| is_empty(coordinates(point)))
    }

    fn least(&self, added: Option<Point>, to_move: Color) -> Key {
        let count = self.images[0].1.0.iter().map(Vec::len).sum::<usize>() + added.iter().len();
        let [high, low] = (count as u16).to_be_bytes();
        let head = [self.rule.code(), self.size.width() as u8, self.size.height() as u8, high, low];
        let room = || Vec::with_capacity(head.len() + 2 * count + 1);
        let (mut least, mut bytes) = (room(), room());
        for (symmetry, stones) in &self.images {
            bytes.clear();
            bytes.extend(head);
            for color in Color::BOTH {
                let pairs = &stones[color];
                let new = added.filter(|_| color == self.to_move);
                let new = new.map(|point| coordinates(symmetry.apply(point)));
                let place = new.map_or(0, |new| pairs.partition_point(|&old| old < new));
                for part in [&pairs[..place], new.as_slice(), &pairs[place..]] {
                    bytes.extend_from_slice(part.as_flattened());
                }
                bytes.extend((color == Color::Black).then_some(TURN[to_move]));
            }
            if least.is_empty() || bytes < least {
                std::mem::swap(&mut least, &mut bytes);
            }
        }
        Key(least)
    }
}

fn coordinates(point: Point) -> Coordinates {
    [point.column() as u8, point.row() as u8]
}

fn point([column, row]: Coordinates) -> Point {
    Point::new(column.into(), row.into())
}
