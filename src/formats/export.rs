//! Writing records in any format.

use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};

use super::losses::{self, Loss};
use super::{Format, FormatError, lists, piskvork, pos, renlib, sav, sgf};
use crate::game::{ByColor, Color, Move, Point, Position};
use crate::game::{NodeId, Record};

/// What to write.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub format: Format,
    /// For the formats that Windows programs read in their own code page.
    pub encoding: Option<&'static Encoding>,
    /// Makes a diagram.
    pub draw: fn(&Position) -> String,
}

#[derive(Debug)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// What could not be held. The caller names the file.
    pub warnings: Vec<String>,
}

impl Target {
    /// Refuses what no record could be written as.
    pub fn check(&self) -> Result<(), FormatError> {
        let format = self.format;
        Err(FormatError::new(match self.encoding.filter(|&encoding| encoding != UTF_8) {
            _ if format == Format::Rif => "RenjuNet's XML is only read, not written".to_owned(),
            Some(_) if !self.has_code_page() => format!("{format} is always written in UTF-8"),
            Some(page) if !page.is_ascii_compatible() => {
                format!("{format} cannot be written in {}", page.name())
            }
            _ => return Ok(()),
        }))
    }

    /// Writes one game or more, whose lines can all be played.
    pub fn write(&self, games: &[Record]) -> Result<Export, FormatError> {
        self.check()?;
        let format = self.format;
        let mut warnings = Vec::new();
        let holds_one = matches!(format, Format::Psq | Format::Rec | Format::Pos | Format::Sav);
        if holds_one && games.len() > 1 {
            let count = games.len();
            warnings.push(format!(
                "{format} holds one game: this is the first of {count} (see --game)"
            ));
        } else if format == Format::Lib && games.len() > 1 {
            warnings.push(format!("{} games are merged into one tree", games.len()));
        }
        let games = if holds_one { &games[..1] } else { games };
        let lost: BTreeSet<_> = games.iter().flat_map(|game| losses::of(game, format)).collect();
        if !lost.is_empty() {
            let names: Vec<_> = lost.into_iter().map(Loss::name).collect();
            warnings.push(format!("{format} cannot hold {}", names.join(", ")));
        }
        let mut doubt = None;
        let bytes = self.bytes(games, |text| {
            let (bytes, page, is_lossy) = self.encoding.unwrap_or(UTF_8).encode(text);
            if is_lossy {
                doubt = Some(format!("{} cannot hold some of the characters", page.name()));
            } else if self.encoding.is_none() && !text.is_ascii() {
                doubt = Some(
                    "its text is UTF-8, which old programs misread (see --out-encoding)".into(),
                );
            }
            bytes.into_owned()
        })?;
        warnings.extend(doubt);
        Ok(Export { bytes, warnings })
    }

    fn has_code_page(&self) -> bool {
        matches!(self.format, Format::Lib | Format::Psq | Format::Rec)
    }

    fn bytes(
        &self,
        games: &[Record],
        mut encode: impl FnMut(&str) -> Vec<u8>,
    ) -> Result<Vec<u8>, FormatError> {
        let lines = || games.iter().map(|game| self.line(game)).collect::<Result<Vec<_>, _>>();
        Ok(match self.format {
            Format::Sgf | Format::Rif => games.iter().map(sgf::write).collect::<String>().into(),
            Format::Lib => renlib::write(&self.library(games)?, encode),
            Format::Psq => encode(&piskvork::write_psq(&lines()?[0])),
            Format::Rec => encode(&piskvork::write_rec(&lines()?[0])),
            Format::Pos => pos::write(&lines()?[0]),
            Format::Sav => sav::write(&lines()?[0]).into(),
            Format::Moves => lists::write_moves(&lines()?).into(),
            Format::Offset if lines()?.iter().any(|line| line.points().next().is_none()) => {
                return Err(FormatError::new("offset cannot hold a game without stones"));
            }
            Format::Offset => lists::write_offsets(&lines()?).into(),
            Format::Diagram => {
                let drawn = games.iter().map(|game| game.position().map(|it| (self.draw)(&it)));
                drawn.collect::<Result<Vec<_>, _>>().map_err(FormatError::new)?.join("\n").into()
            }
        })
    }

    /// The main line as a game from the empty board.
    fn line(&self, game: &Record) -> Result<Record, FormatError> {
        let mut line = Record::from_moves(game.rule, game.size, self.opening(game)?);
        line.players = game.players.clone();
        for node in game.main_line() {
            let added = line.push(game.played(node));
            if let Some(time) = game.notes(node).get(piskvork::MOVE_TIME) {
                line.notes_mut(added).add(piskvork::MOVE_TIME, time);
            }
        }
        if self.format == Format::Pos {
            self.check_reach(&line, line.points())?;
        }
        Ok(line)
    }

    fn library(&self, games: &[Record]) -> Result<Record, FormatError> {
        let mut library = Record::new(games[0].rule, games[0].size);
        for game in games {
            if game.size != library.size {
                return Err(FormatError::new("one library cannot hold boards of different sizes"));
            }
            renlib::merge(&mut library, &self.opening(game)?, game);
        }
        let points = library.walk().filter_map(|(node, _)| library.played(node).point());
        self.check_reach(&library, points)?;
        Ok(library)
    }

    /// Moves that lead to a game's set-up. A side that has run out of stones passes.
    fn opening(&self, game: &Record) -> Result<Vec<Move>, FormatError> {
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
        let needs_pass = moves.contains(&Move::Pass) && !losses::holds_passes(self.format);
        if needs_pass || passes_twice || trial.position().is_err() {
            let format = self.format;
            return Err(FormatError::new(format!(
                "{format} cannot hold set-up stones, and these cannot be played as moves"
            )));
        }
        Ok(moves)
    }

    /// RenLib's two formats have a byte for a point.
    fn check_reach(
        &self,
        game: &Record,
        mut points: impl Iterator<Item = Point>,
    ) -> Result<(), FormatError> {
        let (format, size) = (self.format, game.size);
        let is_beyond = |&point: &Point| {
            let (x, y) = size.coordinates_from_top(point);
            x.max(y) >= pos::SIDE.into()
        };
        points.find(is_beyond).map_or(Ok(()), |point| {
            Err(FormatError::new(format!(
                "{format} is for 15x15, and cannot hold {point} on {size}"
            )))
        })
    }
}
