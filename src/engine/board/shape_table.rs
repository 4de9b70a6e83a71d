//! Look-up tables, computed from the definition of the shapes at first use.

use once_cell::sync::OnceCell;

use super::lines::HEADINGS;
use super::ray::{Ray, Span};
use super::shape::{Classifier, Shape};
use crate::engine::simd::{Flips, RayKeys};
use crate::game::{Color, Rule};

/// What a stone in the middle of a span makes, and the cells around it that matter to that.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineFacts {
    pub shape: Shape,
    /// Where an enemy stone would lower the shape's urgency.
    pub defences: u16,
    /// Where a second own stone would make a four of any kind.
    pub four_points: u16,
    /// Where a second own stone would make an open four.
    pub open_four_points: u16,
}

/// How one stone changes the shapes along one ray: a byte for each of the nearest four cells. It has
/// the old shape XOR the new, the flags below, and part of the change to the fifth cell. [`Flips`]
/// says where the bits of a change stand.
pub type RayChange = u32;

/// The cell's shape was a four or more and is no longer, or the other way round.
const CROSSES_FOUR: u8 = 0x80;
/// On the fourth cell: the same is true of the fifth.
const FIFTH_CROSSES_FOUR: u8 = 0x08;

/// The cells on a ray see up to ten cells along it, and up to four the other way. Their two keys
/// take 16 bits, and caro's walls two more.
const CHANGE_KEYS: usize = 1 << 18;

/// Most of it is never written or read, so it takes far less memory and cache than its size.
type ChangeTable = Box<[RayChange; CHANGE_KEYS]>;

/// The tables for one player under one rule.
pub struct ShapeTable {
    walls: bool,
    far_limit: u16,
    near_limit: u16,
    facts: Box<[LineFacts; Span::KEYS]>,
    after_own_stone: ChangeTable,
    after_enemy_stone: ChangeTable,
}

impl ShapeTable {
    pub fn get(rule: Rule, color: Color) -> &'static Self {
        static TABLES: [OnceCell<ShapeTable>; Rule::ALL.len()] = [const { OnceCell::new() }; _];
        // Both colours share a table, and so its place in the cache, unless their rules differ.
        let rule =
            if (rule, color) == (Rule::Renju, Color::White) { Rule::Freestyle } else { rule };
        TABLES[rule as usize].get_or_init(|| Self::new(rule))
    }

    #[inline]
    pub fn facts(&self, span: Span) -> LineFacts {
        self.facts[span.key(self.walls)]
    }

    /// Whether a stone can change the fifth cell of a ray: an own one by spoiling an exact five, and
    /// an enemy one by boxing it.
    #[inline]
    pub fn reaches_fifth(&self, by_own: bool) -> bool {
        self.walls || by_own && self.near_limit == 1 << (Ray::REACH - 1)
    }

    /// The far and the near limit of the keys that [`Self::changes`] takes.
    #[inline]
    pub fn limits(&self) -> [u16; 2] {
        [self.far_limit, self.near_limit]
    }

    /// How a stone changes this player's shapes in each heading.
    #[inline(always)]
    pub fn changes<const WALLS: bool>(
        &self,
        keys: &RayKeys,
        by_own: bool,
    ) -> [RayChange; HEADINGS] {
        let table = if by_own { &self.after_own_stone } else { &self.after_enemy_stone };
        let mut changes = [0; HEADINGS];
        for (heading, change) in changes.iter_mut().enumerate() {
            let walls = if WALLS { keys.walls[heading] % 4 } else { 0 };
            *change = table[usize::from(walls) << 16 | usize::from(keys.stones[heading])];
        }
        changes
    }

    /// The index that [`Self::changes`] would come to for these rays.
    fn change_key(&self, far: Ray, near: Ray) -> usize {
        let wall = |ray: Ray, limit| usize::from(ray.ends_at_wall(limit));
        let walls = wall(far, self.far_limit) | wall(near, self.near_limit) << 1;
        walls << 16 | usize::from(far.key(self.far_limit) << 5 | near.key(self.near_limit))
    }

    fn new(rule: Rule) -> Self {
        let (walls, reach) = (rule.has_boxing(), Ray::reach(rule, Color::Black));
        let mut classifier = Classifier::new(rule, Color::Black);
        let mut table = Self {
            walls,
            far_limit: 1 << (2 * reach),
            near_limit: 1 << (reach - 1),
            facts: filled(LineFacts::default()),
            after_own_stone: filled(0),
            after_enemy_stone: filled(0),
        };
        for ahead in Ray::all(Ray::REACH, walls) {
            for behind in Ray::all(Ray::REACH, walls) {
                let span = Span { ahead, behind };
                table.facts[span.key(walls)] = learn(&mut classifier, span);
            }
        }
        for far in Ray::all(2 * reach, walls) {
            for near in Ray::all(reach - 1, walls) {
                let key = table.change_key(far, near);
                [table.after_own_stone[key], table.after_enemy_stone[key]] =
                    table.changes_along(far, near, reach);
            }
        }
        table
    }

    /// What an own and an enemy stone, between `near` and `far`, do to the empty cells of `far`.
    fn changes_along(&self, far: Ray, near: Ray, reach: u32) -> [RayChange; 2] {
        let mut changes = [[0; 4]; 2];
        for place in (0..reach).filter(|place| far.room(reach) >> place & 1 != 0) {
            // Looking back, a cell sees the cells before it, the stone, and then the near ray.
            let passed = (far.own << (15 - place) << 1).reverse_bits();
            let steps = place + 1;
            let span = Span {
                ahead: Ray { own: far.own >> steps, blocked: far.blocked >> steps },
                behind: Ray { own: near.own << steps | passed, blocked: near.blocked << steps },
            };
            let stone = Span::bit(-(steps as i32));
            let after = [span.with_own(stone), span.with_enemy(stone)];
            for (change, after) in changes.iter_mut().zip(after) {
                let (old, new) = (self.facts(span).shape, self.facts(after).shape);
                let flip = old as u8 ^ new as u8;
                let crosses = u8::from((old < Shape::Four) != (new < Shape::Four));
                let bit = |bit: usize| flip >> bit & 1;
                if let Some(byte) = change.get_mut(place as usize) {
                    *byte = crosses * CROSSES_FOUR;
                    (0..4).for_each(|it| *byte |= bit(it) << Flips::NEAR_BITS[it]);
                } else {
                    for (it, (byte, at)) in Flips::FIFTH_BITS.into_iter().enumerate() {
                        change[byte] |= bit(it) << at;
                    }
                    change[3] |= crosses * FIFTH_CROSSES_FOUR;
                }
            }
        }
        changes.map(RayChange::from_le_bytes)
    }
}

fn learn(classifier: &mut Classifier, span: Span) -> LineFacts {
    let shape = classifier.shape(span);
    LineFacts {
        shape,
        defences: classifier.breakers(span, |left| left.urgency() < shape.urgency()),
        four_points: classifier.makers(span, Shape::is_four),
        open_four_points: classifier.makers(span, |made| made == Shape::OpenFour),
    }
}

/// A large array, made on the heap without passing through the stack.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().ok().expect("the vector has N items")
}
