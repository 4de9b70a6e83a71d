//! The search's margins, in one struct that a tuner can set.

use crate::engine::eval::Eval;
use crate::game::ParseError;

/// A margin as a tuner sees it.
#[doc(hidden)]
pub struct Tunable {
    pub name: &'static str,
    pub least: i32,
    pub most: i32,
    field: fn(&mut Params) -> &mut i32,
}

impl Tunable {
    pub fn named(name: &str) -> Result<&'static Self, ParseError> {
        let tunable = Params::TUNABLES.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        tunable.ok_or_else(|| ParseError::new(name, "a search parameter"))
    }

    /// A value out of range is taken as the nearest in range.
    pub fn set(&self, params: &mut Params, value: i32) {
        *(self.field)(params) = value.clamp(self.least, self.most);
    }
}

/// Each margin has a value for the tables, one for the network, and a range.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $tables:literal, $network:literal in $least:literal ..= $most:literal;)*) => {
        /// Depths are in sixteenths of a ply, gaps in move score, and margins in score.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[doc(hidden)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Params {
            pub const TUNABLES: &[Tunable] = &[$(Tunable {
                name: stringify!($name),
                least: $least,
                most: $most,
                field: |params| &mut params.$name,
            },)*];

            pub fn suiting(eval: Eval) -> Self {
                match eval {
                    Eval::Tables => Self { $($name: $tables,)* },
                    Eval::Network => Self { $($name: $network,)* },
                }
            }

            /// Each margin's name and value, in the order of [`Self::TUNABLES`].
            pub fn values(&self) -> impl Iterator<Item = (&'static str, i32)> {
                [$((stringify!($name), self.$name),)*].into_iter()
            }
        }
    };
}

// name = value with the pattern tables, value with the network, in the range for tuning.
params! {
    /// Half the width of the first aspiration window.
    aspiration = 14, 28 in 5..=100;

    /// The depth that an answer to a three, and a four with its block, use up.
    defence_cost = 10, 4 in 2..=20;
    four_cost = 11, 14 in 4..=32;
    three_cost = 15, 16 in 6..=26;
    /// How much more any move uses up where the network has no swings at all.
    swing_extension = 0, 4 in -8..=12;
    /// How far past the horizon a threat is still answered.
    defence_horizon = 9, 21 in 0..=40;
    /// How many 64ths of its rise, less its fall, are added to a static value.
    swing_skew = 0, 10 in -16..=32;
    /// How many sixteenths of a static value are taken from the position before.
    smoothing = 3, 3 in 0..=8;
    /// What a static value gains if the move before it was 256 behind the likeliest.
    gap_value = 0, 26 in 0..=64;
    /// Correction history: how far a static value follows what searches found after the same last
    /// move, after the same one before it and after both, and how fast.
    correction_weight = 32, 61 in 0..=96;
    correction_pair_weight = 0, 18 in 0..=96;
    correction_rate = 32, 33 in 8..=96;

    /// Reverse futility pruning: how far above beta the static value must be to end the node. There
    /// is a base, and more for each ply.
    futility_base = -2, -16 in -100..=120;
    futility_per_ply = 33, 15 in 0..=120;
    futility_improving = 36, 27 in -40..=120;
    /// Extra margin when the opponent has a threat, or could make a four with a follow-up.
    futility_threatened = 130, 195 in -80..=300;
    futility_exposed = 61, 12 in -80..=200;
    /// How many sixteenths of the size of its correction are added to that.
    futility_corrected = 6, 14 in -8..=32;
    /// Fail-high reduction: the depth that a node loses if it has nearly that margin, and more for
    /// each ply beyond the third.
    fail_high_reduction = 0, 17 in -24..=72;
    fail_high_deep = 0, 5 in -4..=12;
    /// Razoring: how far below alpha it must be to search only for a VCF.
    razor_base = 69, -17 in -40..=300;
    razor_per_ply = 79, 50 in 0..=200;
    razor_threatened = 0, -26 in -200..=100;
    /// Scores outside the window are mostly overstated. These are how many sixteenths of the way
    /// back they are moved, after razoring and after a shallow node fails high.
    razor_blend = 0, 6 in 0..=16;
    fail_high_blend = 0, 4 in 0..=16;
    /// How many 64ths of the network's swings are added to those two margins: a base, and more for
    /// each ply.
    futility_fall_base = 0, 17 in -16..=48;
    futility_fall_per_ply = 0, 14 in 0..=36;
    razor_rise_base = 0, 16 in -16..=96;
    razor_rise_per_ply = 0, 29 in 0..=64;
    /// Internal iterative reduction (IIR): the depth that a node with no TT move loses.
    iir_reduction = 10, 11 in 0..=32;
    /// How many 64ths of its lead over the TT entry's depth are taken from a PV node.
    iir_stale_pv = 0, 42 in 0..=64;

    /// Late move pruning: how many moves are searched, in sixteenths. A base, more for each ply,
    /// and more again for each beyond the third.
    lmp_base = 28, 37 in 0..=128;
    lmp_per_ply = 31, 18 in 4..=80;
    lmp_deep = 0, 13 in -4..=60;
    lmp_improving = 27, 36 in -16..=64;
    /// For swings that are 256 more than usual.
    lmp_swing = 0, 13 in -16..=48;
    /// Policy pruning: how far behind the best policy score a move may be and still be searched.
    policy_gap_base = 230, 118 in 0..=400;
    policy_gap_per_ply = 40, 66 in 0..=100;
    policy_gap_defending = 0, -68 in -140..=200;
    policy_gap_pv = 0, 135 in -100..=300;
    /// For swings that are 256 more than usual.
    policy_gap_swing = 0, 18 in -60..=100;
    /// How many 64ths of the way from the value up to alpha are added to that.
    policy_gap_behind = 0, -4 in -48..=80;
    /// With less depth than this, only the moves within two cells of a stone are likely.
    narrow_depth = 0, 64 in 0..=128;

    /// How many first moves are searched even if quiet: a base, and sixteenths of the depth
    /// squared.
    root_base = 6, 5 in 2..=16;
    root_per_square = 8, 14 in 4..=20;

    /// Late move reductions (LMR) go by the logarithms of depth and rank, and by the policy gap.
    /// The `less` terms take some of the reduction back.
    lmr_base = -2, 7 in -24..=32;
    lmr_late = 53, 48 in 0..=160;
    lmr_gap = 29, 28 in 0..=100;
    lmr_cut_node = 20, 31 in -8..=48;
    lmr_not_improving = 2, -3 in -12..=32;
    lmr_after_alpha = 5, 10 in -8..=40;
    /// Once the likeliest moves have all lost, the others seldom need a deep search to do so.
    lmr_all_lose = 0, 20 in -16..=48;
    lmr_idle_four = 38, 37 in -8..=64;
    lmr_less_pv = 11, 23 in -8..=40;
    lmr_less_threat = 18, 25 in -24..=32;
    lmr_less_defence = -9, -5 in -24..=40;
    /// For a fall of 512, for a rise of 512, and for a depth of eight plies.
    lmr_less_fall = 0, 15 in -16..=64;
    lmr_less_rise = 0, 16 in -16..=64;
    lmr_less_deep = 0, 29 in -24..=48;

    /// Singular extension: the TT move is extended if no other comes within a margin of it, for
    /// each ply. If one does, and the TT score would fail high, it gets the negative extension.
    singular_depth = 147, 126 in 48..=200;
    singular_margin = 10, 8 in 0..=32;
    singular_extension = 10, 11 in 0..=32;
    /// What is added to that if no other move comes even close.
    double_extension = 0, 12 in 0..=24;
    negative_extension = 12, 14 in 0..=32;

    /// The most that history adds to a move's score, and how fast it gets there, in 4096ths a ply.
    history_weight = 76, 53 in 0..=160;
    history_bonus = 57, 84 in 10..=200;
    /// The same for pattern history.
    pattern_weight = 0, 115 in -40..=240;
    pattern_bonus = 0, 130 in 0..=400;
    /// What is added for the killer move, the counter move, and the opponent's killer at the next
    /// ply. The four ranges together fit a history entry.
    killer_bonus = 67, 64 in 0..=140;
    counter_bonus = 38, 50 in 0..=100;
    reply_bonus = 35, 41 in 0..=100;
}
