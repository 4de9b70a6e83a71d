//! The words of an engine's reply.

pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

pub fn is_word(line: &str, word: &str) -> bool {
    split_word(line).0.eq_ignore_ascii_case(word)
}

pub fn coordinates(text: &str) -> Option<(i32, i32)> {
    let (x, y) = text.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}
