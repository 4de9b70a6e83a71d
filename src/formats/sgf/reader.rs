//! SGF's syntax, read as a stream of events with no meaning attached.

use std::borrow::Cow;
use std::fmt::Display;

use smallvec::SmallVec;

use crate::formats::error::FormatError;
use crate::formats::limits::{MAX_NESTING, MAX_NODES, MAX_VALUES};

/// A piece of an SGF text.
#[derive(Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// A game or a variation begins.
    Open,
    /// A node, with its properties.
    Node(Node<'a>),
    /// A game or a variation ends.
    Close,
}

/// One node's properties, in the order written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node<'a> {
    /// Names in capitals, with values that are still escaped.
    properties: SmallVec<[(Cow<'a, str>, &'a str); 2]>,
    /// The line of its `;`.
    pub line: usize,
}

impl<'a> Node<'a> {
    /// Every value, unescaped, with its property's name.
    pub fn properties(&self) -> impl Iterator<Item = (&str, Cow<'a, str>)> {
        self.properties.iter().map(|(name, value)| (&**name, unescape(value)))
    }

    /// One property's values.
    pub fn values(&self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        self.properties.iter().filter(move |(own, _)| own == name).map(|(_, value)| unescape(value))
    }

    /// A property's first value.
    pub fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        self.values(name).next()
    }

    /// An error that names this node's place.
    pub fn error(&self, cause: impl Display) -> FormatError {
        FormatError::at_line(self.line, cause)
    }
}

/// Yields the events of every game in a text, and nothing after an error. Each `Open` is followed
/// by its `Close` or by an error, and a node never follows a `Close`. Prose around games is skipped.
pub struct Reader<'a> {
    rest: &'a str,
    line: usize,
    depth: usize,
    nodes: usize,
    just_closed: bool,
}

impl<'a> Reader<'a> {
    /// Reads from the start of the text.
    pub fn new(text: &'a str) -> Self {
        Self::at_line(text, 1)
    }

    /// Reads a piece of a file, which begins on that line.
    pub(crate) fn at_line(text: &'a str, line: usize) -> Self {
        Self { rest: text, line, depth: 0, nodes: 0, just_closed: false }
    }

    /// How many parentheses are open after the last event: 1 in a game's trunk.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The length of the text after the last event.
    pub(crate) fn unread(&self) -> usize {
        self.rest.len()
    }

    /// An error that names the place reached.
    pub fn error(&self, cause: impl Display) -> FormatError {
        FormatError::at_line(self.line, cause)
    }

    fn event(&mut self) -> Result<Option<Event<'a>>, FormatError> {
        self.skip_space();
        if self.depth == 0 {
            self.skip_prose()?;
        }
        let Some(symbol) = self.rest.chars().next() else {
            let cut_short = self.error("the file ends before the game's closing parenthesis");
            return if self.depth == 0 { Ok(None) } else { Err(cut_short) };
        };
        self.take(symbol.len_utf8());
        let after_variation = std::mem::replace(&mut self.just_closed, symbol == ')');
        Ok(Some(match symbol {
            '(' if self.depth == MAX_NESTING => {
                return Err(self.error(format!("variations nest more than {MAX_NESTING} deep")));
            }
            '(' => {
                self.depth += 1;
                Event::Open
            }
            ')' => {
                self.depth -= 1;
                Event::Close
            }
            ';' if after_variation => return Err(self.error("a node follows a closed variation")),
            ';' => Event::Node(self.node()?),
            _ => return Err(self.error(format!("{symbol:?} stands outside any property"))),
        }))
    }

    /// Goes to the next game. Nodes or a `)` on the way mean that parentheses were lost, and that
    /// the games are not what they seem.
    fn skip_prose(&mut self) -> Result<(), FormatError> {
        let prose = &self.rest[..game_start(self.rest).unwrap_or(self.rest.len())];
        let begins_node = |&(at, _): &(usize, &str)| {
            let after = prose[at + 1..].trim_start();
            let value = after.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
            value.len() < after.len() && value.starts_with('[')
        };
        if self.just_closed && prose.starts_with(')') {
            return Err(self.error("a closing parenthesis has no opening one"));
        }
        if let Some((at, _)) = prose.match_indices(';').find(begins_node) {
            self.take(at);
            return Err(self.error("a node stands outside the game's parentheses"));
        }
        self.take(prose.len());
        Ok(())
    }

    fn node(&mut self) -> Result<Node<'a>, FormatError> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(self.error(format!("there are more than {MAX_NODES} nodes")));
        }
        let mut node = Node { properties: SmallVec::new(), line: self.line };
        loop {
            self.skip_space();
            let word = self.take(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
            if word.is_empty() {
                return Ok(node);
            }
            self.skip_space();
            if word.len() > MAX_NAME_LETTERS || !self.rest.starts_with('[') {
                return Err(self.error(format!("\"{word:.40}\" is not a property with a value")));
            }
            let name = property_name(word);
            while self.rest.starts_with('[') {
                if node.properties.len() == MAX_VALUES {
                    return Err(node.error(format!("a node has more than {MAX_VALUES} values")));
                }
                node.properties.push((name.clone(), self.value(word)?));
                self.skip_space();
            }
        }
    }

    fn value(&mut self, name: &str) -> Result<&'a str, FormatError> {
        let mut escaped = false;
        let closes = |byte: u8| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let end = self.rest.bytes().position(closes);
        let end = end.ok_or_else(|| self.error(format!("the value of {name} is never closed")))?;
        Ok(&self.take(end + 1)[1..end])
    }

    fn skip_space(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Event<'a>, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.event().inspect_err(|_| *self = Self::new("")).transpose()
    }
}

/// Far more than any name has.
const MAX_NAME_LETTERS: usize = 64;

/// Where the first `(;` is.
pub fn game_start(text: &str) -> Option<usize> {
    let mut openings = text.match_indices('(').map(|(at, _)| at);
    openings.find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// Old files spell names out, as in `AddBlack`, and then only the capitals count.
fn property_name(word: &str) -> Cow<'_, str> {
    if !word.bytes().any(|letter| letter.is_ascii_lowercase()) {
        word.into()
    } else if word.bytes().any(|letter| letter.is_ascii_uppercase()) {
        word.replace(|letter: char| letter.is_ascii_lowercase(), "").into()
    } else {
        word.to_ascii_uppercase().into()
    }
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let (mut text, mut letters) = (String::new(), value.chars());
    while let Some(letter) = letters.next() {
        // An escaped line break only folds a long line.
        text.extend(if letter == '\\' {
            letters.next().filter(|&it| it != '\n')
        } else {
            Some(letter)
        });
    }
    text.into()
}
