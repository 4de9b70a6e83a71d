//! GoRenjer's `.pdb`: a Palm database with a renju game in each record. Numbers are big-endian.

use encoding_rs::Encoding;

use super::codec::{Codec, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::{charset, facts};
use crate::game::{ByColor, NodeId, Record, Rule, Size};

pub static CODEC: Codec = Codec::new(&["pdb", "gorenjer"], Reader::Binary(detect, read));

const MAGIC_AT: usize = 60;
const MAGIC: &[u8] = b"DATA5Ren";
/// The number of records. Eight bytes follow for each, of which four give its place in the file.
const COUNT_AT: usize = 76;
const PUZZLE: u16 = 0x4000;
/// Black's, then White's.
const COLOR_CODES: [u8; 2] = [2, 1];

struct Entry<'a> {
    flags: u16,
    /// 16x + y from the top-left, and the colour.
    moves: &'a [[u8; 2]],
    /// The title, Black, White, a comment and the date.
    texts: [&'a [u8]; 5],
}

fn detect(bytes: &[u8]) -> bool {
    bytes.get(MAGIC_AT..).is_some_and(|rest| rest.starts_with(MAGIC))
}

fn read(bytes: &[u8], games: &mut Collector) -> Result<(), FormatError> {
    let places = Some(bytes).filter(|bytes| detect(bytes)).and_then(places);
    let places = places.ok_or_else(|| FormatError::new("it lacks GoRenjer's header"))?;
    let ends = places.iter().copied().skip(1).chain([bytes.len()]);
    // Records that overlap could make a small file slow to read.
    if !places.is_sorted() {
        return Err(FormatError::new("its records are out of order"));
    }
    let entries: Vec<_> =
        places.iter().zip(ends).map(|(&at, end)| entry(bytes.get(at..end)?)).collect();
    let texts: Vec<_> = entries.iter().flatten().flat_map(|entry| entry.texts).collect();
    let (encoding, warning) = charset::choose(&texts.join(&b'\n'), games.request.encoding, None);
    games.warn_of_file(warning);
    let size = games.size_or(Size::default());
    for entry in entries {
        let game =
            entry.ok_or("the record is cut short").and_then(|it| record(&it, size, encoding));
        games.add(game.map_err(FormatError::new), Some(Rule::Renju))?;
    }
    Ok(())
}

fn places(bytes: &[u8]) -> Option<Vec<usize>> {
    let (count, rest) = bytes.get(COUNT_AT..)?.split_first_chunk()?;
    let list = rest.as_chunks::<8>().0.get(..u16::from_be_bytes(*count).into())?;
    Some(list.iter().map(|&[a, b, c, d, ..]| u32::from_be_bytes([a, b, c, d]) as usize).collect())
}

fn entry(bytes: &[u8]) -> Option<Entry<'_>> {
    let (&[high, low, _shown, count, _first, _], rest) = bytes.split_first_chunk()?;
    let (moves, rest) = rest.split_at_checked(2 * usize::from(count))?;
    let mut texts = rest.split(|&byte| byte == 0);
    let texts = std::array::from_fn(|_| texts.next().unwrap_or_default());
    Some(Entry { flags: u16::from_be_bytes([high, low]), moves: moves.as_chunks().0, texts })
}

fn record(entry: &Entry, size: Size, encoding: &'static Encoding) -> Result<Record, &'static str> {
    if entry.flags & PUZZLE != 0 {
        return Err("it is a puzzle, whose layout is not known");
    } else if entry.moves.iter().zip(COLOR_CODES.iter().cycle()).any(|(it, &due)| it[1] != due) {
        return Err("its colours do not alternate from black");
    }
    let place = |&[at, _]: &[u8; 2]| size.point_from_top((at / 16).into(), (at % 16).into()).into();
    let mut record = Record::from_moves(Rule::Renju, size, entry.moves.iter().map(place));
    let decode = |text| charset::with_plain_line_ends(encoding.decode_without_bom_handling(text).0);
    let [title, black, white, comment, date] = entry.texts.map(decode);
    (record.name, record.players) = (title, ByColor([black, white]));
    record.notes_mut(NodeId::ROOT).add_comment(&comment);
    facts::set_date(&mut record, &date);
    Ok(record)
}
