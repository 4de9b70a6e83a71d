//! A game's date, which may lack its day or its month.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::game::ParseError;

/// A year, a month or a day, read from `2024`, `2024-05` or `2024-05-19`.
///
/// ```
/// let date: nacre::store::archive::Date = "2024.5".parse()?;
/// assert_eq!(date.to_string(), "2024-05");
/// # Ok::<(), nacre::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(
    /// The digits `YYYYMMDD`, with zeros for what is not known.
    pub(super) u32,
);

impl Date {
    /// As much as is sure of what a record says. Of `03/04/2025` that is only the year.
    pub(super) fn of_record(text: &str) -> Option<Self> {
        // SGF lists more days or months after commas: `2024-05,06` is May and June.
        let first = text.split(',').next().filter(|it| it.contains('-'));
        first.and_then(Self::in_text).or_else(|| Self::in_text(text))
    }

    fn in_text(text: &str) -> Option<Self> {
        let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        let numbers: Vec<_> = numbers.collect();
        if let Some(date) = numbers.get(..3).and_then(Self::from_parts) {
            return Some(date);
        }
        let place = numbers.iter().position(|&number| Self::from_parts(&[number]).is_some())?;
        let (year, named) = (numbers[place], named_month(text));
        let of_day = |month: &str, day: &str| Self::from_parts(&[year, month, day]);
        let of_month = |month: &str| Self::from_parts(&[year, month]);
        let date = match (named.as_deref(), &numbers[..place], &numbers[place + 1..]) {
            (Some(month), &[day], _) | (Some(month), &[], &[day]) => {
                of_day(month, day).or_else(|| of_month(month))
            }
            (Some(month), ..) | (None, &[], &[month, ..]) => of_month(month),
            (None, &[one, other], _) if one == other => of_day(one, other),
            (None, &[one, other], _) => of_day(one, other).xor(of_day(other, one)),
            _ => None,
        };
        date.or_else(|| Self::from_parts(&[year]))
    }

    /// The numbers of its first and last days. The last may be past the end of the month.
    pub(super) fn days(self) -> RangeInclusive<u32> {
        match (self.0 / 100 % 100, self.0 % 100) {
            (0, _) => self.0 + 101..=self.0 + 1231,
            (_, 0) => self.0 + 1..=self.0 + 31,
            _ => self.0..=self.0,
        }
    }

    fn from_parts(parts: &[&str]) -> Option<Self> {
        if let [digits] = parts
            && digits.len() == 8
        {
            return Self::from_parts(&[digits.get(..4)?, digits.get(4..6)?, digits.get(6..)?]);
        }
        let year = parts.first()?.parse().ok().filter(|year| (1000..=9999).contains(year))?;
        let part = |place| parts.get(place).map_or(Some(0), |it: &&str| it.parse::<u8>().ok());
        let (month, day) = (part(1)?, part(2)?);
        let days = time::Month::try_from(month).map_or(0, |month| month.length(year));
        let is_real = match parts.len() {
            1 => true,
            2 => days > 0,
            count => count == 3 && (1..=days).contains(&day),
        };
        is_real.then(|| Self(year as u32 * 10_000 + u32::from(month) * 100 + u32::from(day)))
    }
}

/// The number of the first month that is named in English, in full or cut short.
fn named_month(text: &str) -> Option<String> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let text = text.to_lowercase();
    let mut words = text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() >= 3);
    let place = words.find_map(|word| MONTHS.split(' ').position(|name| name.starts_with(word)))?;
    Some((place + 1).to_string())
}

impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts: Vec<_> = text.trim().split(['-', '.', '/']).collect();
        Self::from_parts(&parts)
            .ok_or_else(|| ParseError::new(text, "a date (such as 2024, 2024-05 or 2024-05-19)"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 / 10_000)?;
        let mut known = [self.0 / 100 % 100, self.0 % 100].into_iter().filter(|&part| part > 0);
        known.try_for_each(|part| write!(f, "-{part:02}"))
    }
}
