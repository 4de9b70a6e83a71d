/// What a position seems to be worth for the side to move, and how far off that may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    pub value: i16,
    /// The swings: how far below the value a short search may well end, and how far above. They are
    /// small in a calm position, and zero from the tables, which cannot tell.
    pub fall: u8,
    pub rise: u8,
}

impl Estimate {
    /// One step of a swing, as a score.
    pub const SWING_STEP: i32 = 4;

    #[inline(always)]
    pub fn new(value: i32, [fall, rise]: [i32; 2]) -> Self {
        let steps = |swing: i32| (swing / Self::SWING_STEP).clamp(0, u8::MAX.into()) as u8;
        let value = value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { value, fall: steps(fall), rise: steps(rise) }
    }

    /// The fall and the rise together, as a score.
    #[inline]
    pub fn swings(self) -> i32 {
        (i32::from(self.rise) + i32::from(self.fall)) * Self::SWING_STEP
    }
}
