//! Writing records in any format.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::iter;

use encoding_rs::{Encoding, UTF_8};

use super::codec::{Output, Writer};
use super::error::FormatError;
use super::format::Format;
use super::losses::{Capacity, Feature};
use super::{diagram, sister};
use crate::game::{ByColor, Color, Move, NodeId, Notes, Position, Record};

/// What to write.
///
/// ```
/// use nacre::formats::{Format, Target, move_list};
/// use nacre::game::{Record, Rule, Size};
///
/// let game = Record::from_moves(Rule::Freestyle, Size::default(), move_list::parse("h8 i9")?);
/// let written = Target::new(Format::Sav).write(&[game])?;
/// assert_eq!(written.bytes, b"15\n15\n2\n7 7\n6 8\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The format of the file.
    pub format: Format,
    /// For the formats that Windows programs read in their own code page. The default is UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Draws a position for [`Format::Diagram`].
    #[doc(hidden)]
    pub draw: fn(&Position) -> String,
}

/// A written file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What it could not hold. The caller names the file.
    pub warnings: Vec<String>,
}

impl Target {
    /// That format, in UTF-8 and with plain diagrams.
    pub fn new(format: Format) -> Self {
        Self { format, encoding: None, draw: diagram::draw }
    }

    /// Refuses a format that is only read, or an encoding that the format cannot have.
    pub fn check(&self) -> Result<(), FormatError> {
        self.writer().map(drop)
    }

    /// Whether one file of the format holds several games, apart or merged into a tree.
    pub(crate) fn holds_several(&self) -> bool {
        self.writer()
            .is_ok_and(|it| it.capacity.many_games || it.capacity.holds(Feature::Variations))
    }

    /// Writes one game or more, whose lines can all be played.
    pub fn write(&self, games: &[Record]) -> Result<Export, FormatError> {
        let (format, Writer { capacity, write }) = (self.format, self.writer()?);
        let is_merged = capacity.holds(Feature::Variations) && !capacity.many_games;
        let (mut games, mut warnings) = (games, Vec::new());
        match games.len() {
            0 => return Err(FormatError::new("there is no game to write")),
            count @ 2.. if is_merged => {
                warnings.push(format!("{count} games are merged into one tree"));
            }
            count @ 2.. if !capacity.many_games => {
                let advice = "(see --game)";
                warnings.push(format!(
                    "{format} holds one game: this is the first of {count} {advice}"
                ));
                games = &games[..1];
            }
            _ => {}
        }
        let lost: BTreeSet<_> = games.iter().flat_map(|game| capacity.losses(game)).collect();
        if !lost.is_empty() {
            let names: Vec<_> = lost.into_iter().map(Feature::name).collect();
            warnings.push(format!("{format} cannot hold {}", names.join(", ")));
        }
        let games = if capacity.holds(Feature::SetUp) {
            Cow::Borrowed(games)
        } else if is_merged {
            vec![self.library(games, &capacity)?].into()
        } else {
            games.iter().map(|game| self.line(game, &capacity)).collect::<Result<_, _>>()?
        };
        let mut output = Output { encoding: self.encoding, draw: self.draw, warning: None };
        let bytes = write(&games, &mut output)?;
        warnings.extend(output.warning);
        Ok(Export { bytes, warnings })
    }

    /// Writes games of sister rules, which only SGF holds whole.
    pub fn write_sisters(&self, games: &[sister::Saved]) -> Result<Export, FormatError> {
        self.check()?;
        let (text, warning): (String, _) = match (self.format, games) {
            (Format::Sgf, _) => (games.iter().map(sister::rewrite_sgf).collect(), None),
            (Format::Moves, [game]) => (
                sister::write_list(&game.position) + "\n",
                Some("moves holds only the order of a sister game's moves".to_owned()),
            ),
            _ => return Err(FormatError::new("sister games are written as sgf, or one as moves")),
        };
        Ok(Export { bytes: text.into(), warnings: Vec::from_iter(warning) })
    }

    fn writer(&self) -> Result<Writer, FormatError> {
        let format = self.format;
        let page = self.encoding.filter(|&encoding| encoding != UTF_8);
        Err(FormatError::new(match (format.codec().writer, page) {
            (None, _) => format!("{format} is only read, not written"),
            (Some(writer), Some(_)) if !writer.capacity.code_page => {
                format!("{format} is always written in UTF-8")
            }
            (_, Some(page)) if !page.is_ascii_compatible() => {
                format!("{format} cannot be written in {}", page.name())
            }
            (Some(writer), _) => return Ok(writer),
        }))
    }

    /// The main line as a game from the empty board.
    fn line(&self, game: &Record, capacity: &Capacity) -> Result<Record, FormatError> {
        let mut line = Record::from_moves(game.rule, game.size, self.opening(game, capacity)?);
        line.players = game.players.clone();
        for node in game.main_line() {
            let added = line.push(game.played(node));
            if let Some(time) = game.notes(node).get(Notes::MOVE_TIME) {
                line.notes_mut(added).add(Notes::MOVE_TIME, time);
            }
        }
        Ok(line)
    }

    fn library(&self, games: &[Record], capacity: &Capacity) -> Result<Record, FormatError> {
        let mut library = Record::new(games[0].rule, games[0].size);
        for game in games {
            if game.size != library.size {
                return Err(FormatError::new("one library cannot hold boards of different sizes"));
            }
            merge(&mut library, &self.opening(game, capacity)?, game);
        }
        Ok(library)
    }

    /// Moves that lead to a game's set-up. A side that has run out of stones passes.
    fn opening(&self, game: &Record, capacity: &Capacity) -> Result<Vec<Move>, FormatError> {
        let mut stones = ByColor::from_fn(|color| game.set_up.stones[color].iter());
        let (mut moves, mut mover) = (Vec::new(), Color::Black);
        while stones.0.iter().any(|left| left.len() > 0) || mover != game.set_up.to_move {
            moves.push(stones[mover].next().map_or(Move::Pass, |&stone| stone.into()));
            mover = mover.opponent();
        }
        // The stones may make a five before the last is down, and a pass may meet another.
        let trial = Record::from_moves(game.rule, game.size, moves.iter().copied());
        let mut first_moves = game.children(NodeId::ROOT).map(|node| game.played(node));
        let passes_twice =
            moves.last() == Some(&Move::Pass) && first_moves.any(|it| it == Move::Pass);
        let needs_pass = moves.contains(&Move::Pass) && !capacity.holds(Feature::Passes);
        if needs_pass || passes_twice || trial.position().is_err() {
            let format = self.format;
            return Err(FormatError::new(format!(
                "{format} cannot hold set-up stones, and these cannot be played as moves"
            )));
        }
        Ok(moves)
    }
}

/// Adds a record's tree to a library, after the moves that stand for its set-up. Lines that begin
/// alike are joined.
fn merge(library: &mut Record, opening: &[Move], record: &Record) {
    let start =
        opening.iter().fold(NodeId::ROOT, |node, &played| library.find_or_add(node, played));
    // The library's nodes along the line being copied.
    let mut line = vec![start];
    for (node, number) in iter::once((NodeId::ROOT, 0)).chain(record.walk()) {
        if number > 0 {
            line.truncate(number);
            line.push(library.find_or_add(line[number - 1], record.played(node)));
        }
        if *record.notes(node) != Notes::default() {
            library.notes_mut(line[number]).append(record.notes(node).clone());
        }
    }
}
