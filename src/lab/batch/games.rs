//! Many games, stepped together.

use std::process;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::action;
use super::planes::Planes;
use super::position::FastPosition;
use crate::engine::board::scramble;
use crate::game::{Color, MoveError, Position, Rule, Size};

/// The games that one thread takes at a time. Fewer would not pay for waking it.
const SHARE: usize = 128;

/// Why a call was refused. No game has changed. Games are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BatchError {
    #[error("there are {given} values for {games} games")]
    Length { given: usize, games: usize },
    #[error("game {0}: the board has no action {1}")]
    NoSuchAction(usize, usize),
    #[error("game {0}, {1}")]
    Move(usize, MoveError),
    #[error("game {game}: {count} moves cannot be taken back, as {played} were played")]
    Undo { game: usize, count: usize, played: usize },
    #[error("the batch holds games of {0} on {1}")]
    OtherGame(Rule, Size),
}

/// Games of one rule and size. Every result is the same on any number of threads.
///
/// ```
/// use nacre::lab::batch::Batch;
/// use nacre::{Position, Rule, Size};
///
/// let mut batch = Batch::new(&Position::new(Rule::Renju, Size::default()), 4, 1, 0);
/// while !batch.games().iter().all(|game| game.is_over()) {
///     let actions = batch.random_actions();
///     batch.step(&actions)?;
/// }
/// assert!(batch.games()[0].plain().outcome().is_some());
/// # Ok::<(), nacre::lab::batch::BatchError>(())
/// ```
pub struct Batch {
    rule: Rule,
    size: Size,
    games: Vec<FastPosition>,
    /// How many moves each game had when it was set.
    starts: Vec<usize>,
    rngs: Vec<Xoshiro256PlusPlus>,
    workers: Workers,
}

impl Batch {
    /// Each game takes up to 300 kB, so the largest batch takes up to 2.5 GB.
    pub const MAX_GAMES: usize = 1 << 13;

    /// That many copies of a position. The seed is for [`Self::random_actions`].
    pub fn new(start: &Position, games: usize, threads: usize, seed: u64) -> Self {
        let rng = |game| Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ game as u64);
        let mut batch = Self {
            rule: start.rule(),
            size: start.size(),
            games: vec![start.clone().into(); games],
            starts: vec![start.moves().len(); games],
            rngs: (0..games).map(rng).collect(),
            workers: Workers::new(threads.min(games.div_ceil(SHARE))),
        };
        if start.rule().has_fouls(Color::Black) {
            // Every mask will need the boards, so they are made now and not in the first step.
            batch.change(&vec![(); games], |game, ()| _ = game.board());
        }
        batch
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn games(&self) -> &[FastPosition] {
        &self.games
    }

    /// Gives a game a new start. Panics if there is no such game.
    pub fn set(&mut self, game: usize, start: &Position) -> Result<(), BatchError> {
        if (start.rule(), start.size()) != (self.rule, self.size) {
            return Err(BatchError::OtherGame(self.rule, self.size));
        }
        (self.games[game], self.starts[game]) = (start.clone().into(), start.moves().len());
        Ok(())
    }

    /// Plays an action in each game. A game that has none waits, and so does one that is over.
    pub fn step(&mut self, actions: &[Option<usize>]) -> Result<(), BatchError> {
        self.check_length(actions)?;
        let mut moves = Vec::with_capacity(actions.len());
        for (index, (game, action)) in self.games.iter().zip(actions).enumerate() {
            let checked = action.filter(|_| !game.is_over()).map(|action| {
                let played = action::to_move(self.size, action);
                let played = played.ok_or(BatchError::NoSuchAction(index, action))?;
                match played.point().filter(|_| !game.is_free(action)) {
                    Some(point) => Err(BatchError::Move(index, MoveError::Taken(point))),
                    None => Ok(played),
                }
            });
            moves.push(checked.transpose()?);
        }
        self.change(&moves, |game, played| {
            if let Some(played) = played {
                game.play(played).expect("the move was checked");
            }
        });
        Ok(())
    }

    /// Takes back that many moves of each game.
    pub fn undo(&mut self, counts: &[usize]) -> Result<(), BatchError> {
        self.check_length(counts)?;
        for (game, (played, &count)) in self.played().zip(counts).enumerate() {
            if count > played {
                return Err(BatchError::Undo { game, count, played });
            }
        }
        self.change(counts, |game, count| {
            for _ in 0..count {
                game.undo();
            }
        });
        Ok(())
    }

    /// Takes the chosen games back to their starts.
    pub fn reset(&mut self, chosen: &[bool]) -> Result<(), BatchError> {
        self.check_length(chosen)?;
        let counts = self.played().zip(chosen).map(|(played, &it)| if it { played } else { 0 });
        self.undo(&counts.collect::<Vec<_>>())
    }

    /// A legal action for each game that is not over, drawn evenly.
    pub fn random_actions(&mut self) -> Vec<Option<usize>> {
        let mut actions = vec![None; self.games.len()];
        let shares = self.games.chunks(SHARE).zip(self.rngs.chunks_mut(SHARE));
        self.workers.run(shares.zip(actions.chunks_mut(SHARE)), |((games, rngs), actions)| {
            for ((game, rng), action) in games.iter().zip(rngs).zip(actions) {
                *action = game.random_action(rng);
            }
        });
        actions
    }

    /// Each game's planes, one game after another.
    pub fn planes(&mut self, planes: Planes) -> Vec<u8> {
        self.gather(planes.count() * self.size.area(), |game, out| game.write_planes(planes, out))
    }

    /// Each game's legal actions.
    pub fn masks(&mut self) -> Vec<bool> {
        self.gather(action::count(self.size), FastPosition::write_mask)
    }

    /// The actions that a search need try in each game.
    pub fn candidates(&mut self) -> Vec<bool> {
        self.gather(action::count(self.size), FastPosition::write_candidates)
    }

    /// Whether each game's mover has a quick win.
    pub fn quick_wins(&mut self) -> Vec<bool> {
        self.gather(1, |game, out| out[0] = game.has_quick_win())
    }

    /// Each game's moves since its start.
    fn played(&self) -> impl Iterator<Item = usize> {
        self.games.iter().zip(&self.starts).map(|(game, start)| game.plain().moves().len() - start)
    }

    fn check_length<T>(&self, values: &[T]) -> Result<(), BatchError> {
        let (given, games) = (values.len(), self.games.len());
        if given == games { Ok(()) } else { Err(BatchError::Length { given, games }) }
    }

    fn change<T: Copy + Sync>(&mut self, values: &[T], work: impl Fn(&mut FastPosition, T) + Sync) {
        self.workers.run(
            self.games.chunks_mut(SHARE).zip(values.chunks(SHARE)),
            |(games, values)| {
                games.iter_mut().zip(values).for_each(|(game, &value)| work(game, value));
            },
        );
    }

    fn gather<T: Clone + Default + Send>(
        &mut self,
        each: usize,
        write: impl Fn(&mut FastPosition, &mut [T]) + Sync,
    ) -> Vec<T> {
        let mut all = vec![T::default(); self.games.len() * each];
        let shares = self.games.chunks_mut(SHARE).zip(all.chunks_mut(SHARE * each));
        self.workers.run(shares, |(games, out)| {
            games.iter_mut().zip(out.chunks_mut(each)).for_each(|(game, out)| write(game, out));
        });
        all
    }
}

struct Workers {
    /// None for one thread, or if the system refuses more.
    pool: Option<ThreadPool>,
    /// A forked copy of this process has none of the pool's threads, and would wait for ever.
    process: u32,
}

impl Workers {
    fn new(threads: usize) -> Self {
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        Self { pool: pool.flatten(), process: process::id() }
    }

    fn run<T: Send>(&self, shares: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let work = &work;
        match &self.pool {
            Some(pool) if self.process == process::id() => pool.in_place_scope(|scope| {
                shares.for_each(|share| scope.spawn(move |_| work(share)));
            }),
            _ => shares.for_each(work),
        }
    }
}
