//! Writing a `.db` file, a record at a time.

use std::io::{self, Write};

use lz4_flex::frame::{FrameEncoder, FrameInfo};

use super::item::*;
use crate::game::{ByColor, Color, Rule, SetUp, Size};

/// Rapfi refuses a whole file for one larger board.
const MAX_SIDE: i32 = 22;
const MAX_TEXT_BYTES: usize = u16::MAX as usize - VALUE_BYTES;

/// Writes the records of a file, with their text in UTF-8.
pub enum Writer<W: Write> {
    /// Without compression.
    Bare(W),
    /// Within an LZ4 frame.
    Compressed(Box<FrameEncoder<W>>),
}

/// Whether the format has a key for a position.
pub fn can_hold(rule: Rule, size: Size, set_up: &SetUp) -> bool {
    let stones: usize = set_up.stones.0.iter().map(Vec::len).sum();
    let passes = turns(set_up).0.iter().sum::<usize>() - stones;
    RULES.contains(&rule) && size.width().max(size.height()) <= MAX_SIDE && passes <= 1
}

/// How many turns each player has had.
fn turns(set_up: &SetUp) -> ByColor<usize> {
    let lead = usize::from(set_up.to_move == Color::White);
    let black = set_up.stones[Color::Black].len().max(set_up.stones[Color::White].len() + lead);
    ByColor([black, black - lead])
}

impl<W: Write> Writer<W> {
    /// Begins a file that will have that many items.
    pub fn new(file: W, items: u64, compressed: bool) -> io::Result<Self> {
        let count = u32::try_from(items + 1).map_err(|_| io::Error::other("too many positions"))?;
        let mut writer = if compressed {
            let frame = FrameInfo::new().content_checksum(true);
            Self::Compressed(Box::new(FrameEncoder::with_frame_info(frame, file)))
        } else {
            Self::Bare(file)
        };
        writer.put(&count.to_le_bytes())?;
        writer.put_record(&[0; 3], &[&[0; VALUE_BYTES][..], UTF8_NOTICE].concat())?;
        Ok(writer)
    }

    /// Writes an item that the format [can hold](can_hold), and says whether all its text fitted.
    pub fn write(&mut self, item: &Item) -> io::Result<bool> {
        let rule = RULES.iter().position(|&rule| rule == item.rule).expect("the caller has asked");
        let mut key = vec![rule as u8, item.size.width() as u8, item.size.height() as u8];
        for color in Color::BOTH {
            let stones = item.set_up.stones[color].iter();
            let spots = stones.map(|stone| [stone.column() as u8, stone.row() as u8]);
            key.extend(spots.chain([PASS]).take(turns(&item.set_up)[color]).flatten());
        }
        let (Value { mark, score, depth, bound }, text) = (item.value, text(item));
        let kept = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let mut body = Vec::new();
        if item.value != (Value { mark: 0, ..Value::NONE }) || !kept.is_empty() {
            // Rapfi takes a record with a mark of 0 for an empty one.
            body.push(if mark == 0 { NO_MARK } else { mark } as u8);
            body.extend(score.to_le_bytes());
            let depth = depth.clamp(-Value::MAX_DEPTH - 1, Value::MAX_DEPTH);
            body.extend((depth * 4 + bound as i16).to_le_bytes());
            body.extend(kept.bytes());
        }
        self.put_record(&key, &body)?;
        Ok(kept.len() == text.len())
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Bare(mut file) => file.flush(),
            Self::Compressed(frame) => frame.finish()?.flush(),
        }
    }

    fn put_record(&mut self, key: &[u8], body: &[u8]) -> io::Result<()> {
        [key, body].into_iter().try_for_each(|field| {
            self.put(&(field.len() as u16).to_le_bytes())?;
            self.put(field)
        })
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Bare(file) => file.write_all(bytes),
            Self::Compressed(frame) => frame.write_all(bytes),
        }
    }
}

fn text(Item { labels, comment, .. }: &Item) -> String {
    if labels.is_empty() && !comment.starts_with(LABELS_START) {
        return comment.clone();
    }
    let digit = |at: i32| char::from_digit(at as u32, 36).unwrap_or('0').to_ascii_uppercase();
    let labels = labels.iter().map(|(point, label)| {
        let label = label.replace(['\n', LABELS_END], " ");
        format!("{}{}{label}", digit(point.column()), digit(point.row()))
    });
    let mut text = LABELS_START.to_owned() + &labels.collect::<Vec<_>>().join("\n");
    if !comment.is_empty() {
        text.push(LABELS_END);
        text.push_str(comment);
    }
    text
}
