//! The error for text that cannot be parsed.

/// Text that does not name what was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    /// Enough to recognise the text, however long it was.
    const QUOTED_CHARS: usize = 40;

    /// An error that reads "`text` is not `expected`".
    #[doc(hidden)]
    pub fn new(text: &str, expected: &'static str) -> Self {
        let text = text.chars().take(Self::QUOTED_CHARS).collect();
        Self { text, expected }
    }
}
