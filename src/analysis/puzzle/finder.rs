//! Which positions of a game become puzzles, and how hard they are.

use std::ops::RangeInclusive;

use super::Puzzle;
use super::first_move::{prove, win};
use crate::analysis::review::WINNING;
use crate::engine::solve::{Attack, Solution, Solver, Task};
use crate::engine::{Control, Engine, Request};
use crate::game::referee::LINES;
use crate::game::{
    ByColor, Color, GameResult, Outcome, Point, Position, Record, ReplayError, Threats,
};

const SOLVER_BYTES: usize = 32 << 20;
/// A shorter win, such as an open four, is a puzzle only if it was missed.
const FEWEST_PLIES: usize = 5;
/// The most effort of each difficulty but the last. A four takes 1, and any other attacking move 2.
const MOST_EFFORT: [usize; Puzzle::HARDEST as usize - 1] = [3, 6, 10, 15];

/// Which puzzles are wanted. The default is all of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PuzzleOptions {
    /// The kind of win.
    pub attack: Attack,
    /// The limit of each search. With the same limit, a game gives the same puzzles everywhere.
    pub nodes: u64,
    /// A win that is too hard at its start becomes a puzzle further along.
    pub difficulty: RangeInclusive<u8>,
    /// Only this side's wins.
    pub side: Option<Color>,
    /// Only the wins that were let go.
    pub missed_only: bool,
    /// Keep a clone of this to stop the search from another thread.
    pub control: Control,
}

impl PuzzleOptions {
    /// The default of [`Self::nodes`]. A win that needs more is beyond most people.
    pub const USUAL_NODES: u64 = 20_000;
}

impl Default for PuzzleOptions {
    fn default() -> Self {
        Self {
            attack: Attack::Vct,
            nodes: Self::USUAL_NODES,
            difficulty: 1..=Puzzle::HARDEST,
            side: None,
            missed_only: false,
            control: Control::new(),
        }
    }
}

/// Finds puzzles in games, on the calling thread.
pub struct PuzzleFinder {
    /// What is wanted. It may be changed between games.
    pub options: PuzzleOptions,
    solver: Solver,
    engine: Engine,
}

impl PuzzleFinder {
    /// A finder of such puzzles.
    pub fn new(options: PuzzleOptions) -> Self {
        Self { options, solver: Solver::with_hash_size(SOLVER_BYTES), engine: Engine::new() }
    }

    /// The puzzles of a record's main line, in the game's order: each missed win, and the start of
    /// each other one. If it is stopped, it gives those that it has finished.
    pub fn find(&mut self, record: &Record) -> Result<Vec<Puzzle>, ReplayError> {
        let (positions, task) = (record.positions()?, self.task());
        let solve = |position: &Position| {
            let is_wanted = self.options.side.is_none_or(|side| side == position.to_move());
            is_wanted.then(|| win(&mut self.solver, position, &task)).flatten()
        };
        let wins: Vec<_> = positions.iter().map(solve).collect();
        let outcome = positions.last().and_then(Position::outcome);
        let winner = outcome.map_or(record.result.and_then(GameResult::winner), Outcome::winner);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        // The last puzzle from the win that each side holds.
        let mut latest = ByColor::<Option<usize>>::default();
        for (index, (position, found)) in positions.iter().zip(&wins).enumerate() {
            let (mover, next) = (position.to_move(), positions.get(index + 1));
            let Some(found) = found else {
                latest[mover] = None;
                continue;
            };
            let missed = match next {
                Some(next) => {
                    let wins_later = wins.get(index + 2).is_some_and(Option::is_some);
                    let ends_soon = positions.len() - index <= 2 * found.line.len();
                    let is_won = wins_later || (ends_soon && winner == Some(mover));
                    self.is_missed(position, next, found, is_won)
                }
                None => record.result.is_some() && winner != Some(mover),
            };
            let last = latest[mover].map(|place| &puzzles[place]);
            let is_wanted = missed || (last.is_none() && !self.options.missed_only);
            let repeats =
                |first| last.is_some_and(|it| it.missed && it.solutions().any(|it| it == first));
            let puzzle =
                (is_wanted && !repeats(found.line[0])).then(|| self.puzzle(position, next, missed));
            let puzzle = puzzle.flatten().filter(|it| !it.solutions().any(repeats));
            if self.options.control.is_stopped() {
                break;
            } else if let Some(puzzle) = puzzle {
                latest[mover] = Some(puzzles.len());
                puzzles.push(Puzzle { players: record.players.clone(), ..puzzle });
            }
        }
        Ok(puzzles)
    }

    /// A line that begins with this move, if the move is a threat that is proved to win.
    pub fn winning_line(&mut self, position: &Position, first: Point) -> Option<Vec<Point>> {
        let task = self.task();
        prove(&mut self.solver, position, first, &task)
    }

    fn task(&self) -> Task {
        let PuzzleOptions { attack, nodes, ref control, .. } = self.options;
        Task { attack, nodes: Some(nodes), control: control.clone(), ..Task::default() }
    }

    /// The move of the game may win too, by a quiet way that has no proof. It is taken to if it
    /// leaves the player far ahead, and the game shows that the position `is_won` still.
    fn is_missed(
        &mut self,
        before: &Position,
        after: &Position,
        found: &Solution,
        is_won: bool,
    ) -> bool {
        let played = last_point(after);
        if let Some(outcome) = after.outcome() {
            return outcome.winner() != Some(before.to_move());
        } else if played == Some(found.line[0]) {
            return false;
        }
        let PuzzleOptions { nodes, ref control, .. } = self.options;
        let request = Request::default().with_nodes(nodes).with_control(control.clone());
        self.engine.clear();
        let score = -self.engine.think(after, &request, |_| {}).score().unwrap_or_default();
        let seems_to_win = score.is_win() || (is_won && score.win_rate() >= WINNING);
        found.line.len() == 1
            || (!seems_to_win && played.and_then(|it| self.winning_line(before, it)).is_none())
    }

    fn puzzle(
        &mut self,
        position: &Position,
        next: Option<&Position>,
        missed: bool,
    ) -> Option<Puzzle> {
        let task = Task { shortest: true, proof: true, ..self.task() };
        let Solution { line, proof, .. } = win(&mut self.solver, position, &task)?;
        let must_block = !Threats::of(position, position.to_move().opponent()).fours.is_empty();
        let fits = |line: &[Point], options: &PuzzleOptions| {
            let is_plain = (must_block && line.len() > 1) || (line.len() < FEWEST_PLIES && !missed);
            Some(grade(position, line)).filter(|it| !is_plain && options.difficulty.contains(&it.1))
        };
        // The other first moves take most of the time, and only seldom is one of them quicker.
        fits(&line, &self.options)?;
        proof?.verify().ok()?;
        let lines = self.all_lines(position, line, next.and_then(last_point));
        let (kind, difficulty) = fits(&lines[0], &self.options)?;
        Some(Puzzle {
            position: position.clone(),
            lines,
            kind,
            difficulty,
            missed,
            played: next.and_then(|next| next.moves().last().copied()),
            players: ByColor::default(),
            file: None,
            game: None,
        })
    }

    /// A proved line, and one for each other first move that wins, the shortest first.
    fn all_lines(
        &mut self,
        position: &Position,
        line: Vec<Point>,
        played: Option<Point>,
    ) -> Vec<Vec<Point>> {
        let by_fours = Task { attack: Attack::Vcf, ..self.task() };
        // With a VCF in hand every move is a threat, but few of them add to it.
        let has_vcf = win(&mut self.solver, position, &by_fours).is_some();
        let is_candidate = |&point: &Point| match line[..] {
            [first, ..] if point == first => false,
            [_] => makes_five(position, point),
            _ => !has_vcf || Some(point) == played || lines_up_three(position, point),
        };
        let others: Vec<_> = position.legal_points().filter(is_candidate).collect();
        // Of defences that last as long, this one shows the block that a player would choose.
        let natural = self.winning_line(position, line[0]).filter(|it| it.len() <= line.len());
        let mut lines = vec![natural.unwrap_or(line)];
        lines.extend(others.into_iter().filter_map(|point| self.winning_line(position, point)));
        lines.sort_by_key(Vec::len);
        lines
    }
}

fn last_point(position: &Position) -> Option<Point> {
    position.moves().last()?.point()
}

fn makes_five(position: &Position, point: Point) -> bool {
    let mut next = position.clone();
    next.play(point).is_ok() && next.outcome().is_some()
}

/// Whether the point shares room for a five with two of the mover's stones.
fn lines_up_three(position: &Position, point: Point) -> bool {
    let mover = position.to_move();
    let mut windows = LINES.into_iter().flat_map(|step| {
        (-4..=0).map(move |start| [0, 1, 2, 3, 4].map(|steps| point.step(step, start + steps)))
    });
    windows.any(|window| {
        let count =
            |color| window.iter().filter(|&&it| position.stone_at(it) == Some(color)).count();
        let fits = window.iter().all(|&it| position.size().contains(it));
        fits && count(mover) >= 2 && count(mover.opponent()) == 0
    })
}

/// The kind of a winning line, and its difficulty.
fn grade(position: &Position, line: &[Point]) -> (Attack, u8) {
    let (attacker, mut position, mut others) = (position.to_move(), position.clone(), 0);
    for &point in line {
        position.play(point).expect("the line was proved");
        let has_attacked = position.to_move() != attacker && position.outcome().is_none();
        others += usize::from(has_attacked && Threats::of(&position, attacker).fours.is_empty());
    }
    let effort = line.len().div_ceil(2) + others;
    let difficulty = 1 + MOST_EFFORT.iter().filter(|&&most| effort > most).count();
    (if others == 0 { Attack::Vcf } else { Attack::Vct }, difficulty as u8)
}
