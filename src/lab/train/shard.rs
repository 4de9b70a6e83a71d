//! A file of self-play games, as `docs/training.md` specifies it. Games are stored as moves and
//! scores, so they outlive any change of the evaluation's terms.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use crate::engine::board::checksum;
use crate::engine::search::Score;
use crate::game::{Color, Point, Rule, Size};

pub const EXTENSION: &str = "games";
const MAGIC: &[u8; 8] = b"NacreGms";
const VERSION: u8 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("it is not a file of Nacre's self-play games")]
    Foreign,
    #[error("it has format version {0}, which only a newer Nacre reads")]
    Newer(u8),
    #[error("its header is damaged")]
    Header,
    #[error("game {0} in it is damaged")]
    Damaged(usize),
    #[error("its games were played with other nodes, slips or weights; use another seed or folder")]
    OtherRun,
    #[error("another process is writing it")]
    InUse,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// All that decides the games of a run, apart from the program and the size of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub rule: Rule,
    pub size: Size,
    pub seed: u64,
    pub nodes: u64,
    /// One move in this many is a slip, or none if it is zero.
    pub slips: u8,
    /// A checksum of the weights that played.
    pub weights: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    /// Its place in the run, from 0.
    pub number: u32,
    pub winner: Option<Color>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub point: Point,
    /// What the search made of the position before the move; none in the opening.
    pub score: Option<Score>,
    /// Whether the move was made at random in place of the search's choice.
    pub random: bool,
}

impl Header {
    const BYTES: usize = 41;

    fn to_bytes(self) -> Vec<u8> {
        let small = [VERSION, self.rule.code(), self.size.width() as u8, self.size.height() as u8];
        let large = [self.seed, self.nodes, self.weights].map(u64::to_le_bytes);
        with_checksum([&MAGIC[..], &small, &[self.slips], large.as_flattened()].concat())
    }

    fn read(file: impl Read) -> Result<Self, ShardError> {
        let bytes = read_up_to(file, Self::BYTES)?;
        match *bytes.strip_prefix(MAGIC).ok_or(ShardError::Foreign)? {
            [version, ..] if version > VERSION => Err(ShardError::Newer(version)),
            [VERSION, rule, width, height, slips, ref large @ ..]
                if bytes.len() == Self::BYTES && without_checksum(&bytes).is_some() =>
            {
                let ([seed, nodes, weights], _) = large.as_chunks() else {
                    return Err(ShardError::Header);
                };
                let [seed, nodes, weights] = [*seed, *nodes, *weights].map(u64::from_le_bytes);
                let rule = Rule::from_code(rule).ok_or(ShardError::Header)?;
                let size = Size::new(width.into(), height.into()).ok_or(ShardError::Header)?;
                Ok(Self { rule, size, seed, nodes, slips, weights })
            }
            _ => Err(ShardError::Header),
        }
    }
}

impl SelfPlayGame {
    const NO_SCORE: i16 = i16::MIN;
    const RANDOM: u8 = 0x80;
    /// The number of turns twice, once inverted, so that a damaged count is not taken for a cut.
    const COUNT_BYTES: usize = 4;

    pub fn to_bytes(&self) -> Vec<u8> {
        let count = self.turns.len() as u16;
        let mut bytes = [count, !count].map(u16::to_le_bytes).concat();
        bytes.extend(self.number.to_le_bytes());
        bytes.push(self.winner.map_or(0, |color| color as u8 + 1));
        for turn in &self.turns {
            bytes.push(turn.point.column() as u8 | if turn.random { Self::RANDOM } else { 0 });
            bytes.push(turn.point.row() as u8);
            bytes.extend(
                turn.score.map_or(Self::NO_SCORE, |score| score.value() as i16).to_le_bytes(),
            );
        }
        with_checksum(bytes)
    }

    fn stored_len(turns: usize) -> usize {
        Self::COUNT_BYTES + 5 + 4 * turns + 4
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let body = without_checksum(bytes)?;
        let (number, rest) = body.get(Self::COUNT_BYTES..)?.split_first_chunk()?;
        let (&winner, turns) = rest.split_first()?;
        let turn = |&[column, row, low, high]: &[u8; 4]| Turn {
            point: Point::new((column & !Self::RANDOM).into(), row.into()),
            score: Some(i16::from_le_bytes([low, high]))
                .filter(|&it| it != Self::NO_SCORE)
                .map(|it| Score(it.into())),
            random: column & Self::RANDOM != 0,
        };
        Some(Self {
            number: u32::from_le_bytes(*number),
            winner: winner
                .checked_sub(1)
                .and_then(|index| Color::BOTH.get(usize::from(index)).copied()),
            turns: turns.as_chunks().0.iter().map(turn).collect(),
        })
    }
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend((checksum(&bytes) as u32).to_le_bytes());
    bytes
}

/// None if the bytes are damaged.
fn without_checksum(bytes: &[u8]) -> Option<&[u8]> {
    let (body, sum) = bytes.split_last_chunk()?;
    (u32::from_le_bytes(*sum) == checksum(body) as u32).then_some(body)
}

fn read_up_to(file: impl Read, len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(len);
    file.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The whole games of a shard. A last one that was cut short is left out.
pub fn read(file: impl Read) -> Result<(Header, Vec<SelfPlayGame>), ShardError> {
    let mut file = BufReader::new(file);
    let header = Header::read(&mut file)?;
    let mut games = Vec::new();
    loop {
        let damaged = ShardError::Damaged(games.len() + 1);
        let mut bytes = read_up_to(&mut file, SelfPlayGame::COUNT_BYTES)?;
        let [low, high, not_low, not_high] = bytes[..] else { return Ok((header, games)) };
        if [low, high] != [!not_low, !not_high] {
            return Err(damaged);
        }
        let len = SelfPlayGame::stored_len(u16::from_le_bytes([low, high]).into());
        bytes.extend(read_up_to(&mut file, len - SelfPlayGame::COUNT_BYTES)?);
        if bytes.len() < len {
            return Ok((header, games));
        }
        games.push(SelfPlayGame::from_bytes(&bytes).ok_or(damaged)?);
    }
}

/// Adds games to a shard, each in one write.
pub struct Writer(File);

impl Writer {
    /// Starts a shard, or goes on with one of the same run, whose games it returns.
    pub fn open(path: &Path, header: Header) -> Result<(Self, Vec<SelfPlayGame>), ShardError> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        // Any other error means a file system without locks, which is no reason not to play.
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(ShardError::InUse);
        }
        if file.metadata()?.len() == 0 {
            file.write_all(&header.to_bytes())?;
            return Ok((Self(file), Vec::new()));
        }
        let (found, games) = read(&file)?;
        if found != header {
            return Err(ShardError::OtherRun);
        }
        let whole: usize =
            games.iter().map(|game| SelfPlayGame::stored_len(game.turns.len())).sum();
        // Windows cannot shorten a file through a handle that appends.
        File::options().write(true).open(path)?.set_len((Header::BYTES + whole) as u64)?;
        Ok((Self(file), games))
    }

    pub fn add(&mut self, game: &SelfPlayGame) -> io::Result<()> {
        self.0.write_all(&game.to_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Header, Vec<SelfPlayGame>, Vec<u8>) {
        let header = Header {
            rule: Rule::Renju,
            size: Size::new(26, 9).unwrap(),
            seed: 7,
            nodes: 500,
            slips: 30,
            weights: 9,
        };
        let turn = |column, score, random| Turn { point: Point::new(column, 8), score, random };
        let turns = vec![
            turn(25, None, true),
            turn(3, Some(Score(-77)), false),
            turn(0, Some(Score::win_in(5)), true),
        ];
        let winners = [Some(Color::White), None, Some(Color::Black)];
        let games: Vec<_> = (0..)
            .zip(winners)
            .map(|(number, winner)| SelfPlayGame { number, winner, turns: turns.clone() })
            .collect();
        let bytes =
            [header.to_bytes(), games.iter().flat_map(SelfPlayGame::to_bytes).collect()].concat();
        (header, games, bytes)
    }

    #[test]
    fn a_file_of_version_1_opens_whole() {
        let (header, games, _) = sample();
        let stored = include_bytes!("../../../tests/stored/version-1.games");
        assert_eq!(read(&stored[..]).unwrap(), (header, games));
    }

    #[test]
    fn a_cut_anywhere_loses_only_the_game_that_it_cuts() {
        let (header, games, bytes) = sample();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cut.games");
        for len in Header::BYTES..=bytes.len() {
            let whole = (len - Header::BYTES) / SelfPlayGame::stored_len(3);
            fs::write(&path, &bytes[..len]).unwrap();
            let (mut writer, kept) = Writer::open(&path, header).unwrap();
            assert_eq!(kept, games[..whole]);
            games[whole..].iter().for_each(|game| writer.add(game).unwrap());
            drop(writer);
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }

    #[test]
    fn damage_is_refused_and_never_taken_for_a_cut() {
        let (_, _, bytes) = sample();
        let with_flipped = |place: usize| {
            let mut bytes = bytes.clone();
            bytes[place] ^= 0x40;
            read(&bytes[..]).unwrap_err()
        };
        assert!(matches!(with_flipped(0), ShardError::Foreign));
        assert!(matches!(with_flipped(8), ShardError::Newer(65)));
        assert!((9..Header::BYTES).all(|place| matches!(with_flipped(place), ShardError::Header)));
        for place in Header::BYTES..bytes.len() {
            let game = (place - Header::BYTES) / SelfPlayGame::stored_len(3) + 1;
            assert!(matches!(with_flipped(place), ShardError::Damaged(number) if number == game));
        }
    }
}
