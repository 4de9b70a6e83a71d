//! What a player sees from a cell in one direction.

use crate::game::{Color, Rule};

/// The cells in one direction as one player sees them; bit 0 is the nearest. A wall (the edge or
/// a dead stone) has its bit set in both masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    pub own: u16,
    pub blocked: u16,
}

impl Ray {
    /// An exact five depends on the cell just past its end, five steps away at most.
    pub const REACH: u32 = 5;

    /// How far away a stone can matter to that player under that rule.
    pub fn reach(rule: Rule, color: Color) -> u32 {
        let any_run_of_five_wins = rule.run_wins(color, 5, true) && rule.run_wins(color, 6, true);
        if any_run_of_five_wins { Self::REACH - 1 } else { Self::REACH }
    }

    /// The bit of the first blocker, or `limit` if that comes sooner.
    #[inline]
    fn end(self, limit: u16) -> u16 {
        let blocked = self.blocked | limit;
        blocked & blocked.wrapping_neg()
    }

    /// The own stones short of the end, under a bit that marks the end. Nothing beyond a blocker
    /// matters, so five cells have 63 keys where they have 1,024 contents.
    #[inline]
    pub fn key(self, limit: u16) -> u16 {
        let end = self.end(limit);
        end | (self.own & (end - 1))
    }

    /// Only caro needs to know, since a wall boxes no five.
    #[inline]
    pub fn ends_at_wall(self, limit: u16) -> bool {
        self.own & self.end(limit) & !limit != 0
    }

    /// One ray for each key of that many cells, and if `walls`, one more for each that can end at
    /// a wall.
    pub fn all(cells: u32, walls: bool) -> impl Iterator<Item = Self> + Clone {
        (1..2u16 << cells).flat_map(move |key| {
            let end = 1 << key.ilog2();
            let at_stone = Self { own: key ^ end, blocked: end };
            let at_wall = (walls && key.ilog2() < cells).then_some(Self { own: key, blocked: end });
            [Some(at_stone), at_wall].into_iter().flatten()
        })
    }

    /// The empty cells short of the first blocker, within `cells` steps.
    pub fn room(self, cells: u32) -> u16 {
        (self.end(1 << cells) - 1) & !self.own
    }

    pub fn with_own(self, bit: u16) -> Self {
        Self { own: self.own | bit, ..self }
    }

    pub fn with_enemy(self, bit: u16) -> Self {
        Self { blocked: self.blocked | bit, ..self }
    }
}

/// Both rays of one line through a cell. In its masks, bits 0 to 4 are the cells ahead, nearest
/// first, and bits 5 to 9 those behind.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub ahead: Ray,
    pub behind: Ray,
}

impl Span {
    pub const KEYS: usize = 1 << 14;
    const LIMIT: u16 = 1 << Ray::REACH;

    #[inline]
    pub fn key(self, walls: bool) -> usize {
        let key = |ray: Ray| {
            ray.key(Self::LIMIT) | u16::from(walls && ray.ends_at_wall(Self::LIMIT)) << 6
        };
        usize::from(key(self.ahead) << 7 | key(self.behind)) % Self::KEYS
    }

    /// The cells where one more stone could matter.
    pub fn room(self) -> u16 {
        self.ahead.room(Ray::REACH) | self.behind.room(Ray::REACH) << Ray::REACH
    }

    /// The empty cells that touch the run of a stone in the middle.
    pub fn ends(self) -> u16 {
        let end = |ray: Ray| ray.room(Ray::REACH) & ray.room(Ray::REACH).wrapping_neg();
        end(self.ahead) | end(self.behind) << Ray::REACH
    }

    /// The bit of the cell that many steps ahead; none for a cell out of reach.
    pub fn bit(steps: i32) -> u16 {
        match steps {
            1..=5 => 1 << (steps - 1),
            -5..=-1 => Self::LIMIT << (-steps - 1),
            _ => 0,
        }
    }

    /// The steps ahead of each cell in a mask.
    #[inline]
    pub fn steps(mut mask: u16) -> impl Iterator<Item = i16> {
        std::iter::from_fn(move || {
            let bit = (mask != 0).then(|| mask.trailing_zeros() as i16)?;
            mask &= mask - 1;
            Some(if bit < 5 { bit + 1 } else { 4 - bit })
        })
    }

    pub fn with_own(self, mask: u16) -> Self {
        self.with(mask, Ray::with_own)
    }

    pub fn with_enemy(self, mask: u16) -> Self {
        self.with(mask, Ray::with_enemy)
    }

    fn with(self, mask: u16, add: impl Fn(Ray, u16) -> Ray) -> Self {
        Self {
            ahead: add(self.ahead, mask % Self::LIMIT),
            behind: add(self.behind, mask / Self::LIMIT),
        }
    }

    /// The length of the run that a stone in the middle is part of, and whether it is boxed.
    pub fn run(self) -> (usize, bool) {
        let side = |ray: Ray| {
            let stones = (ray.own & !ray.blocked).trailing_ones().min(Ray::REACH);
            (stones as usize, (ray.blocked & !ray.own) >> stones & 1 != 0)
        };
        let (ahead, behind) = (side(self.ahead), side(self.behind));
        (ahead.0 + 1 + behind.0, ahead.1 && behind.1)
    }
}
