//! Plays the games of a match, several at a time.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use super::record::Record;
use super::schedule::pair_of;
use super::{ArenaError, Contest, Folder, Row, Standings, Verdict};

/// One sitting of a match, or of a shard of it.
pub struct Run<'a> {
    pub contest: &'a dyn Contest,
    /// Over all shards.
    pub games: u64,
    /// K of N, from 1.
    pub shard: (u64, u64),
    pub concurrency: usize,
    /// Set to give up the games in play. It is also set when the run ends.
    pub stop: &'a AtomicBool,
}

impl Run<'_> {
    /// How many games fall to this shard.
    pub fn share(&self) -> u64 {
        self.numbers().count() as u64
    }

    /// Plays what the folder lacks. `progress` is called at the start and with each new game.
    pub fn play(
        &self,
        mut folder: Option<Folder>,
        mut progress: impl FnMut(&Standings, Option<&Row>),
    ) -> Result<Standings, ArenaError> {
        let names = self.contest.entrants().iter().map(|entrant| entrant.name.as_str());
        let mut standings = Standings::default();
        standings.sprt = self.contest.sprt();
        standings.enter(self.contest.league(), names);
        let mut saved = HashSet::new();
        for row in folder.as_ref().map_or(Ok(Vec::new()), Folder::rows)? {
            if self.is_in_shard(row.game.get()) && saved.insert(row.game.get()) {
                standings.add(0, &row);
            }
        }
        progress(&standings, None);
        if self.is_decided(&standings) {
            return Ok(standings);
        }
        let missing = self.numbers().filter(|number| !saved.contains(number));
        let played = self.play_each(missing, |record| {
            folder.as_mut().map_or(Ok(()), |folder| folder.save(&record))?;
            standings.add(0, &record.row);
            progress(&standings, Some(&record.row));
            Ok(!self.is_decided(&standings))
        });
        if let (Err(_), Some(folder)) = (&played, folder) {
            folder.give_up();
        }
        played.map(|()| standings)
    }

    /// Hands over each game as it ends, for as long as `keep` asks for more.
    fn play_each(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        mut keep: impl FnMut(Record) -> Result<bool, ArenaError>,
    ) -> Result<(), ArenaError> {
        let numbers = Mutex::new(numbers);
        let next = || numbers.lock().ok()?.next().filter(|_| !self.stop.load(Ordering::Relaxed));
        let (sender, games) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.concurrency) {
                scope.spawn(move || {
                    while let Some(number) = next() {
                        match self.contest.play(number, self.stop).transpose() {
                            Some(game) => drop(sender.send(game)),
                            None => break,
                        }
                    }
                });
            }
            let mut more = games.iter().map(|game| keep(game?));
            let last = more.find(|more| !matches!(more, Ok(true)));
            self.stop.store(true, Ordering::Relaxed);
            drop(games);
            last.transpose().map(drop)
        })
    }

    fn numbers(&self) -> impl Iterator<Item = u64> + Send {
        (1..=self.games).filter(|&number| self.is_in_shard(number))
    }

    /// Pairs are dealt to the shards in turn.
    fn is_in_shard(&self, number: u64) -> bool {
        let (shard, shards) = self.shard;
        pair_of(number) % shards == shard - 1
    }

    /// A shard sees too little to end the test, so it plays all its games.
    pub fn is_decided(&self, standings: &Standings) -> bool {
        let decided = standings.test().is_some_and(|(.., verdict)| verdict != Verdict::Undecided);
        decided && self.shard.1 == 1
    }
}
