//! Every procedure, as a list of who does what. A player is named by the colour held at that step.

use std::fmt;

use self::Item::{Do, OneOf};
use self::Step::{Accept, Declare, Decline, Keep, Offer, Place, Propose, Swap};
use self::Zone::{Anywhere, Outside, Within};
use super::distance;
use crate::game::Color::{self, Black, White};
use crate::game::{Point, Size};

/// Where a stone may go. A number is the side of a square around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    /// Any empty point.
    Anywhere,
    /// Inside that square.
    Within(i32),
    /// Outside that square.
    Outside(i32),
}

/// Something that a player may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Put down the next move's stone, whichever colour it has.
    Place(Zone),
    /// Exchange colours, or stay.
    Swap,
    /// Say how many fifth moves will be offered.
    Declare,
    /// Show the fifth moves, one at a time.
    Offer,
    /// Choose one of them.
    Keep,
    /// Name one of the 26 openings to agree on.
    Propose,
    /// Agree to the proposed opening.
    Accept,
    /// Propose nothing, or turn a proposal down.
    Decline,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Item {
    Do(Color, Step),
    /// Ends a list. All the branches begin with the same player, whose action picks one.
    OneOf(&'static [Script]),
}

pub type Script = &'static [Item];

const LAST_MOVE: Item = Do(White, Place(Anywhere));
const OFFERS: Script = &[Do(Black, Offer), Do(White, Keep), LAST_MOVE];
const FOURTH_AND_OFFERS: Item = OneOf(&[&[Do(White, Place(Anywhere)), OneOf(&[OFFERS])]]);

/// That player places the move in the central square that goes with its number.
const fn central(player: Color, number: i32) -> Item {
    Do(player, Place(Within(2 * number - 1)))
}

pub const RIF: Script =
    &[central(Black, 1), central(Black, 2), central(Black, 3), Do(White, Swap), FOURTH_AND_OFFERS];

pub const CLASSIC: Script = &[OneOf(&[
    &[Do(White, Decline), BLACK_MAY_PROPOSE],
    &[
        Do(White, Propose),
        OneOf(&[&[Do(Black, Decline), BLACK_MAY_PROPOSE], &[Do(Black, Accept), FOURTH_AND_OFFERS]]),
    ],
])];
const BLACK_MAY_PROPOSE: Item = OneOf(&[
    &[Do(Black, Decline), UNAGREED],
    &[
        Do(Black, Propose),
        OneOf(&[&[Do(White, Decline), UNAGREED], &[Do(White, Accept), FOURTH_AND_OFFERS]]),
    ],
]);
const UNAGREED: Item = OneOf(&[&[
    central(Black, 1),
    central(White, 2),
    central(Black, 3),
    Do(White, Swap),
    FOURTH_AND_OFFERS,
]]);

pub const YAMAGUCHI: Script = &[
    central(Black, 1),
    central(Black, 2),
    central(Black, 3),
    Do(Black, Declare),
    Do(White, Swap),
    FOURTH_AND_OFFERS,
];

pub const SOOSORV: Script = &[
    central(Black, 1),
    central(Black, 2),
    central(Black, 3),
    Do(White, Swap),
    Do(White, Place(Anywhere)),
    Do(White, Declare),
    Do(Black, Swap),
    OneOf(&[OFFERS]),
];

const SWAPS_AROUND_THE_FIFTH: Script =
    &[Do(Black, Swap), central(Black, 5), Do(White, Swap), LAST_MOVE];

const fn four_moves_with_swaps(branches: &'static [Script]) -> [Item; 8] {
    [
        central(Black, 1),
        Do(White, Swap),
        central(White, 2),
        Do(Black, Swap),
        central(Black, 3),
        Do(White, Swap),
        central(White, 4),
        OneOf(branches),
    ]
}

pub const TARANNIKOV: Script = &four_moves_with_swaps(&[SWAPS_AROUND_THE_FIFTH]);
pub const TARAGUCHI: Script = &four_moves_with_swaps(&[SWAPS_AROUND_THE_FIFTH, OFFERS]);

pub const SAKATA: Script = &[
    central(Black, 1),
    central(Black, 2),
    central(Black, 3),
    central(White, 4),
    central(White, 5),
    Do(Black, Swap),
    LAST_MOVE,
];

const fn free(player: Color) -> Item {
    Do(player, Place(Anywhere))
}

pub const SWAP1: Script = &[free(Black), Do(White, Swap), LAST_MOVE];
pub const SWAP: Script = &[free(Black), free(Black), free(Black), Do(White, Swap), LAST_MOVE];
pub const SWAP2: Script = &[
    free(Black),
    free(Black),
    free(Black),
    OneOf(&[
        &[Do(White, Swap), LAST_MOVE],
        &[free(White), free(White), Do(Black, Swap), LAST_MOVE],
    ]),
];

pub const PRO: Script = &[central(Black, 1), free(White), Do(Black, Place(Outside(5)))];
pub const LONG_PRO: Script = &[central(Black, 1), free(White), Do(Black, Place(Outside(7)))];

/// One way for a script to go on: who does what, and the script from there.
#[derive(Clone, Copy)]
pub struct Branch {
    pub player: Color,
    pub step: Step,
    /// Begins with this step.
    pub script: Script,
}

pub fn branches(script: Script) -> Vec<Branch> {
    match script.first() {
        None => Vec::new(),
        Some(&Do(player, step)) => vec![Branch { player, step, script }],
        Some(OneOf(scripts)) => scripts.iter().flat_map(|script| branches(script)).collect(),
    }
}

/// The stones of the longest way through a script.
pub fn most_stones(script: Script) -> usize {
    let stones = |item: &Item| match item {
        Do(_, Place(_) | Keep) => 1,
        Do(_, Accept) => 3,
        Do(..) => 0,
        OneOf(scripts) => scripts.iter().map(|script| most_stones(script)).max().unwrap_or(0),
    };
    script.iter().map(stones).sum()
}

/// Whether any branch of the script holds such a step.
pub fn holds(script: Script, wanted: impl Fn(Step) -> bool + Copy) -> bool {
    script.iter().any(|item| match item {
        Do(_, step) => wanted(*step),
        OneOf(scripts) => scripts.iter().any(|script| holds(script, wanted)),
    })
}

impl Zone {
    /// Whether a stone may go on that point.
    pub fn contains(self, size: Size, point: Point) -> bool {
        let reach = distance(size.centre(), point);
        match self {
            Anywhere => true,
            Within(side) => reach <= side / 2,
            Outside(side) => reach > side / 2,
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Anywhere => write!(f, "anywhere"),
            Within(1) => write!(f, "on the centre"),
            Within(side) => write!(f, "in the central {side}x{side}"),
            Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}
