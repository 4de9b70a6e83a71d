//! Move numbers, which show when a move or a line has been dropped from a list.

/// A move number, such as `12.`.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: usize,
    /// Written `12...`, for the second move of a pair.
    pub is_reply: bool,
    /// How many moves stand before it.
    pub at: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("move number {} {fault}", number.value)]
pub struct Misnumbered {
    pub number: Number,
    fault: String,
}

impl Number {
    /// Takes `12.`, `12...`, `12)` or `12:` off the front of a word.
    pub fn split(word: &str, at: usize) -> Option<(Self, &str)> {
        let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
        let value = word[..word.len() - after_digits.len()].parse().ok()?;
        let rest = after_digits.trim_start_matches(['.', ')', ':']);
        let number = Self { value, is_reply: after_digits.starts_with(".."), at };
        (rest.len() < after_digits.len()).then_some((number, rest))
    }
}

/// Numbers must run on by one, with one move to each or two to each. The last may have fewer, and
/// a `1.` that stands alone only marks the start of a game.
pub fn check(numbers: &[Number], moves: usize) -> Result<(), Misnumbered> {
    let mut numbers = numbers.to_vec();
    numbers
        .dedup_by(|next, last| next.is_reply && (next.value, next.at) == (last.value, last.at + 1));
    let refuse = |number, fault| Err(Misnumbered { number, fault });
    let (first, last, each) = match numbers[..] {
        [] | [Number { value: 1, at: 0, .. }] => return Ok(()),
        [only] => (only, only, if only.at + 1 == only.value { 1 } else { 2 }),
        [first, second, ..] => (first, numbers[numbers.len() - 1], second.at - first.at),
    };
    let uneven = |count| format!("has {}, but number {} has {each}", counted(count), first.value);
    for &[number, next] in numbers.array_windows() {
        let count = next.at - number.at;
        if number.value.checked_add(1) != Some(next.value) {
            return refuse(next, format!("follows number {}", number.value));
        } else if !(1..=2).contains(&count) {
            return refuse(number, format!("has {}, not one or two", counted(count)));
        } else if count != each {
            return refuse(number, uneven(count));
        }
    }
    if first.value.checked_sub(1).and_then(|before| before.checked_mul(each)) != Some(first.at) {
        return refuse(first, format!("has {} before it", counted(first.at)));
    }
    match moves - last.at {
        count if count <= each => Ok(()),
        count if numbers.len() == 1 => refuse(last, format!("has {}", counted(count))),
        count => refuse(last, uneven(count)),
    }
}

fn counted(moves: usize) -> String {
    if moves == 1 { "1 move".to_owned() } else { format!("{moves} moves") }
}
