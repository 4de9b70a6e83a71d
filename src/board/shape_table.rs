//! Look-up tables, computed from the definition of the shapes at first use.

use once_cell::sync::OnceCell;

use super::lines::{HEADINGS, Star};
use super::ray::{Ray, Window};
use super::shape::{Classifier, Shape};
use crate::rules::{Color, Rule};

/// What a stone in the middle of a window makes, and the cells around it that matter to that.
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

/// How one stone changes the shapes of the cells along one ray. Bytes 0 to 4 hold the old shape
/// XOR the new, nearest cell first; the last byte has a bit for each of them that is not zero.
pub type RayChange = [u8; 8];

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
    facts: Box<[LineFacts; Window::KEYS]>,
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
    pub fn facts(&self, window: Window) -> LineFacts {
        self.facts[window.key(self.walls)]
    }

    /// How a stone in the middle of the stars changes this player's shapes in each heading.
    #[inline(always)]
    pub fn changes(&self, own: &Star, blocked: &Star, by_own: bool) -> [RayChange; HEADINGS] {
        let ray = |heading: usize| Ray { own: own[heading], blocked: blocked[heading] };
        // Worked out for all the headings at once, so that it compiles to a few vector operations.
        let far: Star = std::array::from_fn(|heading| ray(heading).key(self.far_limit));
        let near: Star = std::array::from_fn(|heading| ray(heading).key(self.near_limit));
        let keys: Star = std::array::from_fn(|heading| far[heading] << 5 | near[heading ^ 4]);
        let table = if by_own { &self.after_own_stone } else { &self.after_enemy_stone };
        if self.walls {
            std::array::from_fn(|heading| {
                table[usize::from(keys[heading]) | self.wall_key(ray(heading), ray(heading ^ 4))]
            })
        } else {
            keys.map(|key| table[usize::from(key)])
        }
    }

    #[inline]
    fn wall_key(&self, far: Ray, near: Ray) -> usize {
        let at_walls = [far.ends_at_wall(self.far_limit), near.ends_at_wall(self.near_limit)];
        usize::from(at_walls[0]) << 16 | usize::from(at_walls[1]) << 17
    }

    fn new(rule: Rule) -> Self {
        let (walls, reach) = (rule.has_boxing(), Ray::reach(rule, Color::Black));
        let mut classifier = Classifier::new(rule, Color::Black);
        let mut table = Self {
            walls,
            far_limit: 1 << (2 * reach),
            near_limit: 1 << (reach - 1),
            facts: filled(LineFacts::default()),
            after_own_stone: filled([0; 8]),
            after_enemy_stone: filled([0; 8]),
        };
        for ahead in Ray::all(Ray::REACH, walls) {
            for behind in Ray::all(Ray::REACH, walls) {
                let window = Window { ahead, behind };
                table.facts[window.key(walls)] = learn(&mut classifier, window);
            }
        }
        for far in Ray::all(2 * reach, walls) {
            for near in Ray::all(reach - 1, walls) {
                let key = far.key(table.far_limit) << 5 | near.key(table.near_limit);
                let key = usize::from(key) | table.wall_key(far, near);
                [table.after_own_stone[key], table.after_enemy_stone[key]] =
                    table.changes_along(far, near, reach);
            }
        }
        table
    }

    /// What an own and an enemy stone, between `near` and `far`, do to the empty cells of `far`.
    fn changes_along(&self, far: Ray, near: Ray, reach: u32) -> [RayChange; 2] {
        let mut changes = [[0; 8]; 2];
        for place in (0..reach).filter(|place| far.room(reach) >> place & 1 != 0) {
            // Looking back, a cell sees the cells before it, the stone, and then the near ray.
            let passed = (far.own << (15 - place) << 1).reverse_bits();
            let steps = place + 1;
            let window = Window {
                ahead: Ray { own: far.own >> steps, blocked: far.blocked >> steps },
                behind: Ray { own: near.own << steps | passed, blocked: near.blocked << steps },
            };
            let stone = Window::bit(-(steps as i32));
            let after = [window.with_own(stone), window.with_enemy(stone)];
            for (change, after) in changes.iter_mut().zip(after) {
                let flipped = self.facts(window).shape as u8 ^ self.facts(after).shape as u8;
                change[place as usize] = flipped;
                change[7] |= u8::from(flipped != 0) << place;
            }
        }
        changes
    }
}

fn learn(classifier: &mut Classifier, window: Window) -> LineFacts {
    let shape = classifier.shape(window);
    LineFacts {
        shape,
        defences: classifier.breakers(window, |left| left.urgency() < shape.urgency()),
        four_points: classifier.makers(window, Shape::is_four),
        open_four_points: classifier.makers(window, |made| made == Shape::OpenFour),
    }
}

/// A large array, made on the heap without passing through the stack.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().ok().expect("the vector has N items")
}
