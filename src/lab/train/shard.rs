//! A file of self-play games, as `docs/training.md` specifies it. Games are stored as moves and
//! scores, so they outlive any change of the evaluation's terms.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use super::game::{Entry, SelfPlayGame};
use crate::engine::board::checksum;
use crate::game::{Color, Rule, Size};

pub const EXTENSION: &str = "games";
const MAGIC: &[u8; 8] = b"NacreGms";
const VERSION: u8 = 2;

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
    #[error("its games were played with other settings or weights; use another seed or folder")]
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
    /// How many moves of a position get a score, and so a share of its policy.
    pub lines: u8,
    /// One search in this many starts a branch, or none if it is zero.
    pub branches: u8,
    /// A checksum of the weights that played.
    pub weights: u64,
}

impl Header {
    const BYTES: usize = 43;
    /// Version 1 ends before the lines and the branches.
    const VERSION_1_BYTES: usize = 41;

    fn to_bytes(self) -> Vec<u8> {
        let small = [VERSION, self.rule.code(), self.size.width() as u8, self.size.height() as u8];
        let large = [self.seed, self.nodes, self.weights].map(u64::to_le_bytes);
        let last = [self.lines, self.branches];
        with_checksum([&MAGIC[..], &small, &[self.slips], large.as_flattened(), &last].concat())
    }

    /// The header, and how many bytes it took.
    fn read(mut file: impl Read) -> Result<(Self, usize), ShardError> {
        let mut bytes = read_up_to(&mut file, MAGIC.len() + 1)?;
        let len = match *bytes.strip_prefix(MAGIC).ok_or(ShardError::Foreign)? {
            [1] => Self::VERSION_1_BYTES,
            [VERSION] => Self::BYTES,
            [version] if version > VERSION => return Err(ShardError::Newer(version)),
            _ => return Err(ShardError::Header),
        };
        bytes.extend(read_up_to(file, len - bytes.len())?);
        let body = without_checksum(&bytes).filter(|_| bytes.len() == len);
        let header = body.and_then(|body| Self::from_fields(&body[MAGIC.len() + 1..]));
        Ok((header.ok_or(ShardError::Header)?, len))
    }

    fn from_fields(fields: &[u8]) -> Option<Self> {
        let (&[rule, width, height, slips], rest) = fields.split_first_chunk()?;
        let (&[seed, nodes, weights], last) = rest.as_chunks() else { return None };
        let [seed, nodes, weights] = [seed, nodes, weights].map(u64::from_le_bytes);
        let [lines, branches] = last.try_into().unwrap_or([1, 0]);
        let (rule, size) = (Rule::from_code(rule)?, Size::new(width.into(), height.into())?);
        Some(Self { rule, size, seed, nodes, slips, lines, branches, weights })
    }
}

/// A game's count of entries twice, once inverted, so that a damaged count is not taken for a cut.
const COUNT_BYTES: usize = 4;

pub fn game_bytes(game: &SelfPlayGame) -> Vec<u8> {
    let entries = game.entries();
    let count = entries.len() as u16;
    let mut bytes = [count, !count].map(u16::to_le_bytes).concat();
    bytes.extend(game.number.to_le_bytes());
    bytes.push(game.winner.map_or(0, |color| color as u8 + 1));
    bytes.extend(entries.as_flattened());
    with_checksum(bytes)
}

fn stored_len(entries: usize) -> usize {
    COUNT_BYTES + 5 + size_of::<Entry>() * entries + 4
}

fn game_of(bytes: &[u8]) -> Option<SelfPlayGame> {
    let (number, rest) = without_checksum(bytes)?.get(COUNT_BYTES..)?.split_first_chunk()?;
    let (&winner, entries) = rest.split_first()?;
    let winner = winner.checked_sub(1).and_then(|index| Color::BOTH.get(usize::from(index)));
    SelfPlayGame::from_entries(u32::from_le_bytes(*number), winner.copied(), entries.as_chunks().0)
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
    read_counting(file).map(|(header, games, _)| (header, games))
}

/// Also says where the last whole game ends.
fn read_counting(file: impl Read) -> Result<(Header, Vec<SelfPlayGame>, usize), ShardError> {
    let mut file = BufReader::new(file);
    let (header, mut end) = Header::read(&mut file)?;
    let mut games = Vec::new();
    loop {
        let damaged = ShardError::Damaged(games.len() + 1);
        let mut bytes = read_up_to(&mut file, COUNT_BYTES)?;
        let [low, high, not_low, not_high] = bytes[..] else { return Ok((header, games, end)) };
        if [low, high] != [!not_low, !not_high] {
            return Err(damaged);
        }
        let len = stored_len(u16::from_le_bytes([low, high]).into());
        bytes.extend(read_up_to(&mut file, len - COUNT_BYTES)?);
        if bytes.len() < len {
            return Ok((header, games, end));
        }
        games.push(game_of(&bytes).ok_or(damaged)?);
        end += len;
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
        let (found, games, end) = read_counting(&file)?;
        if found != header {
            return Err(ShardError::OtherRun);
        }
        // Windows cannot shorten a file through a handle that appends.
        File::options().write(true).open(path)?.set_len(end as u64)?;
        Ok((Self(file), games))
    }

    pub fn add(&mut self, game: &SelfPlayGame) -> io::Result<()> {
        self.0.write_all(&game_bytes(game))
    }
}

#[cfg(test)]
mod tests {
    use super::super::game::{Branch, Policy, Turn};
    use super::*;
    use crate::engine::Score;
    use crate::game::Point;

    fn sample() -> (Header, Vec<SelfPlayGame>, Vec<u8>) {
        let header = Header {
            rule: Rule::Renju,
            size: Size::new(26, 9).unwrap(),
            seed: 7,
            nodes: 500,
            slips: 30,
            lines: 1,
            branches: 0,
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
            .map(|(number, winner)| SelfPlayGame {
                number,
                winner,
                turns: turns.clone(),
                ..<_>::default()
            })
            .collect();
        let bytes = [header.to_bytes(), games.iter().flat_map(game_bytes).collect()].concat();
        (header, games, bytes)
    }

    #[test]
    fn a_file_of_version_1_opens_whole() {
        let (header, games, _) = sample();
        let stored = include_bytes!("../../../tests/stored/version-1.games");
        assert_eq!(read(&stored[..]).unwrap(), (header, games.clone()));

        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &stored[..stored.len() - 1]).unwrap();
        Writer::open(file.path(), header).unwrap().0.add(&games[2]).unwrap();
        assert_eq!(fs::read(&file).unwrap(), stored, "its run can go on");
    }

    #[test]
    fn a_file_of_version_2_opens_whole() {
        let (header, mut games, _) = sample();
        let header = Header { lines: 2, branches: 3, ..header };
        let (turns, point) = (games[0].turns.clone(), Point::new(25, 8));
        games[1].branches = [1, 2].map(|ply| Branch { ply, turns: turns.clone() }).into();
        games[1].policies = vec![Policy { ply: 1, shares: vec![(point, 700), (point, 300)] }];
        let bytes = [header.to_bytes(), games.iter().flat_map(game_bytes).collect()].concat();
        assert_eq!(bytes, include_bytes!("../../../tests/stored/version-2.games"));
        assert_eq!(read(&bytes[..]).unwrap(), (header, games));
    }

    #[test]
    fn a_cut_anywhere_loses_only_the_game_that_it_cuts() {
        let (header, games, bytes) = sample();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cut.games");
        for len in Header::BYTES..=bytes.len() {
            let whole = (len - Header::BYTES) / stored_len(3);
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
        assert!(matches!(with_flipped(8), ShardError::Newer(66)));
        assert!((9..Header::BYTES).all(|place| matches!(with_flipped(place), ShardError::Header)));
        for place in Header::BYTES..bytes.len() {
            let game = (place - Header::BYTES) / stored_len(3) + 1;
            assert!(matches!(with_flipped(place), ShardError::Damaged(number) if number == game));
        }
    }
}
