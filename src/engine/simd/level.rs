//! Which vector instructions to use, decided when the program runs.

use once_cell::sync::Lazy;

use super::vector;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    /// Plain code, and whatever the compiler makes of it for the architecture's baseline.
    Scalar,
    /// The 128-bit vectors of the architecture's baseline.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

#[derive(Debug, thiserror::Error)]
#[error("NACRE_SIMD is {0:?}, which is not scalar, {baseline}, avx2 or avx512", baseline = vector::NAME)]
pub struct UnknownCap(String);

impl Simd {
    const NAMES: [&str; 4] = ["scalar", vector::NAME, "avx2", "avx512"];

    /// The widest that the processor has and `NACRE_SIMD` allows.
    pub fn chosen() -> Self {
        static CHOSEN: Lazy<Simd> = Lazy::new(|| {
            let allowed = Simd::cap().unwrap_or(Simd::NAMES.len());
            Simd::available().take(allowed).last().unwrap_or(Simd(Level::Scalar))
        });
        *CHOSEN
    }

    /// How many of the levels `NACRE_SIMD` allows.
    pub fn cap() -> Result<usize, UnknownCap> {
        let cap = std::env::var_os("NACRE_SIMD").unwrap_or_default();
        match cap.to_string_lossy().trim() {
            "" => Ok(Self::NAMES.len()),
            cap => Self::NAMES
                .iter()
                .position(|name| name.eq_ignore_ascii_case(cap))
                .map(|place| place + 1)
                .ok_or_else(|| UnknownCap(cap.into())),
        }
    }

    /// Narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Scalar, true),
            (Level::Baseline, true),
            #[cfg(target_arch = "x86_64")]
            (
                Level::Avx2,
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                Level::Avx512,
                is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl"),
            ),
        ];
        levels.into_iter().take_while(|&(_, found)| found).map(|(level, _)| Self(level))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.0 as usize]
    }

    #[inline(always)]
    pub(super) fn level(self) -> Level {
        self.0
    }

    /// Runs code that is compiled once for each level. Only what is inlined into it gains, so mark
    /// the closure, and all that it calls in its hot loops, `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, code: impl FnOnce(Self) -> T) -> T {
        #[inline(never)]
        fn scalar<T>(code: impl FnOnce(Simd) -> T) -> T {
            code(Simd(Level::Scalar))
        }
        #[inline(never)]
        fn baseline<T>(code: impl FnOnce(Simd) -> T) -> T {
            code(Simd(Level::Baseline))
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn avx2<T>(code: impl FnOnce(Simd) -> T) -> T {
            code(Simd(Level::Avx2))
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        fn avx512<T>(code: impl FnOnce(Simd) -> T) -> T {
            code(Simd(Level::Avx512))
        }
        match self.0 {
            Level::Scalar => scalar(code),
            Level::Baseline => baseline(code),
            // SAFETY: a `Simd` holds only a level that `available` found, with all those below it.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(code) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512(code) },
        }
    }
}
