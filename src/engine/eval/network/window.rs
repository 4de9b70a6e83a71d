//! Nine cells of a line, as a number.

use once_cell::sync::Lazy;

/// Cells seen on each side of the middle.
pub const REACH: usize = 4;

/// What stands on a cell: nothing (0), a stone of the viewer (1), or one of the opponent (2). On
/// the board, the viewer is Black.
pub type Digit = u16;
/// The middle of a window on a diagonal, when nothing stands there. Diagonals cross the other lines
/// in other ways than rows and columns do, and so have weights of their own.
pub const EMPTY_DIAGONAL: Digit = 3;

/// The cells on one side of a middle, as far as a wall or [`REACH`]. Its number is that of all the
/// shorter rays, plus its digits in base three with the nearest lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ray(pub u16);

impl Ray {
    pub const COUNT: u16 = Self::empty(REACH + 1).0;

    pub const fn empty(len: usize) -> Self {
        Self(3_u16.pow(len as u32) / 2)
    }

    pub fn new(digits: impl IntoIterator<Item = Digit>) -> Self {
        let places = digits.into_iter().zip(0..);
        Self(places.map(|(digit, place)| (digit + 1) * 3_u16.pow(place)).sum())
    }

    /// Nearest first.
    pub fn digits(self) -> impl Iterator<Item = Digit> + Clone {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest.checked_sub(1)? / 3));
        rests.map_while(|rest| Some(rest.checked_sub(1)? % 3))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub middle: Digit,
    pub ahead: Ray,
    pub behind: Ray,
}

impl Window {
    /// What one more in each field adds to a window's number.
    pub const PER_MIDDLE: u16 = Ray::COUNT * Ray::COUNT;
    pub const PER_AHEAD: u16 = Ray::COUNT;
    /// How many of [`Self::distinct`] have each middle.
    pub const PAIRS: usize = Ray::COUNT as usize * (Ray::COUNT as usize + 1) / 2;
    pub const DISTINCT: usize = 4 * Self::PAIRS;

    pub fn number(self) -> u16 {
        self.middle * Self::PER_MIDDLE + self.ahead.0 * Self::PER_AHEAD + self.behind.0
    }

    pub fn stones(self) -> usize {
        let digits = self.behind.digits().chain([self.middle]).chain(self.ahead.digits());
        digits.filter(|digit| matches!(digit, 1 | 2)).count()
    }

    /// One of each window and its mirror image, which share their weights. That gives the network
    /// all eight symmetries of the board. Weight files depend on the order.
    pub fn distinct() -> impl Iterator<Item = Self> {
        Self::all().filter(|window| window.behind <= window.ahead)
    }

    /// For each of [`Self::distinct`], whether the viewer has room for a five through the middle.
    pub fn rooms() -> &'static [bool] {
        static ROOMS: Lazy<Vec<bool>> = Lazy::new(|| {
            let room = |ray| Ray(ray).digits().take_while(|&digit| digit != 2).count();
            let rays: Vec<_> = (0..Ray::COUNT).map(room).collect();
            let has_room = |Window { middle, ahead, behind }| {
                middle != 2 && rays[usize::from(ahead.0)] + rays[usize::from(behind.0)] >= REACH
            };
            Window::distinct().map(has_room).collect()
        });
        &ROOMS
    }

    /// For each window's number, its place in [`Self::distinct`] as Black sees it and as White does.
    pub fn views() -> &'static [[u16; 2]] {
        static VIEWS: Lazy<Vec<[u16; 2]>> = Lazy::new(|| {
            let swap = |digit: Digit| [0, 2, 1, EMPTY_DIAGONAL][usize::from(digit)];
            let rays: Vec<_> =
                (0..Ray::COUNT).map(|ray| Ray::new(Ray(ray).digits().map(swap))).collect();
            let views = |Window { middle, ahead, behind }| {
                let swapped = |ray: Ray| rays[usize::from(ray.0)];
                [place(middle, ahead, behind), place(swap(middle), swapped(ahead), swapped(behind))]
            };
            Window::all().map(views).collect()
        });
        &VIEWS
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..4 * Self::PER_MIDDLE).map(|number| Self {
            middle: number / Self::PER_MIDDLE,
            ahead: Ray(number / Self::PER_AHEAD % Ray::COUNT),
            behind: Ray(number % Ray::COUNT),
        })
    }
}

fn place(middle: Digit, one: Ray, other: Ray) -> u16 {
    let (low, high) = (one.min(other).0, one.max(other).0);
    middle * Window::PAIRS as u16 + high * (high + 1) / 2 + low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_has_the_place_of_itself_or_its_mirror_image() {
        let distinct: Vec<_> = Window::distinct().collect();
        assert_eq!((distinct.len(), Ray::COUNT), (Window::DISTINCT, 121));
        for (number, window) in Window::all().enumerate() {
            assert_eq!(usize::from(window.number()), number);
            assert_eq!(Ray::new(window.ahead.digits()), window.ahead);
            let mirrored = Window { ahead: window.behind, behind: window.ahead, ..window };
            let [black, white] = Window::views()[number].map(usize::from);
            assert!([window, mirrored].contains(&distinct[black]));
            assert_eq!(
                usize::from(Window::views()[usize::from(distinct[white].number())][1]),
                black
            );
        }
        assert!(Ray::empty(3).digits().eq([0; 3]));
    }
}
