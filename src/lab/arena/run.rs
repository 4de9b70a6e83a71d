//! Plays the games of a match, several at a time.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::builds::Builds;
use super::folder::Folder;
use super::record::FinishedGame;
use super::schedule::pair_of;
use super::supervisor::Supervisor;
use super::{ArenaError, Contest, Row, Standings, Verdict};
use crate::engine::Control;

/// What a run reports as it goes.
pub enum Event<'a> {
    /// The standings: at the start, and then with each game that ends.
    Played(&'a Standings, Option<&'a Row>),
    /// Something that the user should know, and that does not end the match.
    Warning(&'a str),
}

/// One run of a match, or of a shard of it.
pub struct Run<'a> {
    pub contest: &'a dyn Contest,
    /// Over all shards.
    pub games: u64,
    /// K of N, from 1.
    pub shard: (u64, u64),
    pub concurrency: usize,
    /// Stop it to give up the games in play. It is also stopped when the run ends.
    pub control: Control,
}

impl Run<'_> {
    /// How many games fall to this shard.
    pub fn share(&self) -> u64 {
        self.numbers().count() as u64
    }

    /// Plays the match. With a folder, it saves each game there and plays only those that it lacks.
    pub fn play(
        &self,
        folder: Option<&Path>,
        mut report: impl FnMut(Event),
    ) -> Result<Standings, ArenaError> {
        let builds = Builds::of(self.contest.entrants());
        let open = |path| Folder::open(path, self.contest, &builds.checksums(), self.shard);
        let mut folder = folder.map(open).transpose()?;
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
        report(Event::Played(&standings, None));
        if self.is_decided(&standings) {
            return Ok(standings);
        }
        let missing = self.numbers().filter(|number| !saved.contains(number));
        let supervisor = Supervisor::new(self.control.clone());
        let played = self.play_each(missing, &supervisor, |record| {
            builds.check_unchanged()?;
            supervisor.take_warnings().iter().for_each(|text| report(Event::Warning(text)));
            folder.as_mut().map_or(Ok(()), |folder| folder.save(&record))?;
            standings.add(0, &record.row);
            report(Event::Played(&standings, Some(&record.row)));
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
        supervisor: &Supervisor,
        mut keep: impl FnMut(FinishedGame) -> Result<bool, ArenaError>,
    ) -> Result<(), ArenaError> {
        let numbers = Mutex::new(numbers);
        let next = || numbers.lock().ok()?.next().filter(|_| !self.control.is_stopped());
        let (sender, games) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.concurrency) {
                scope.spawn(move || {
                    while let Some(number) = next() {
                        match self.contest.play(number, supervisor).transpose() {
                            Some(game) => drop(sender.send(game)),
                            None => break,
                        }
                    }
                });
            }
            let mut more = games.iter().map(|game| keep(game?));
            let last = more.find(|more| !matches!(more, Ok(true)));
            self.control.stop();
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
