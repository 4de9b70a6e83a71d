use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::brute_force::BruteForce;
use super::{describe, solve, task};
use crate::engine::board::tests::games::for_each_fight;
use crate::engine::solve::{Attack, Defences, Solver, Task, Verdict};
use crate::game::{Color, Point, Position, Rule, Size, Stone};

/// A small board, more than half full, with no five to play at once.
fn crowded(rule: Rule, seed: u64) -> Position {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (width, height) = [(6, 6), (7, 6), (7, 7), (8, 5), (5, 5)][seed as usize % 5];
    let size = Size::new(width, height).unwrap();
    let attacker = Color::BOTH[seed as usize % 2];
    let position = Position::from_stones(rule, size, [], attacker).unwrap();
    let (referee, mut grid) = (BruteForce::new(&position), position.grid().clone());
    let mut points: Vec<_> = size.points().collect();
    points.shuffle(&mut rng);
    for &point in points.iter().take(size.area() * 6 / 11) {
        let color = if rng.random_ratio(1, 2) { attacker } else { attacker.opponent() };
        grid.set(point, Some(Stone::Of(color)));
        if referee.has_five(&mut grid, color) {
            grid.set(point, None);
        }
    }
    Position::from_stones(rule, size, grid.stones(), attacker).unwrap()
}

/// That many wins by fours, wins that need other threats, and failed attacks. The solver picks them
/// by its own verdict, among those that take it a few nodes but not more than brute force could
/// bear.
fn samples(solver: &mut Solver, rule: Rule, count: usize) -> Vec<Position> {
    let task = Task { nodes: Some(100), ..Task::default() };
    let mut samples = [const { Vec::new() }; 3];
    for position in (0..3000 * count as u64).map(|seed| crowded(rule, seed)) {
        let solution = solver.solve(&position, &task);
        let kind = match solution.kind {
            _ if solution.nodes < 12 || solution.verdict == Verdict::Unknown => continue,
            Some(Attack::Vcf) => 0,
            Some(Attack::Vct) => 1,
            None => 2,
        };
        if samples[kind].len() < count {
            samples[kind].push(position);
        }
        if samples.iter().all(|kind| kind.len() == count) {
            return samples.concat();
        }
    }
    panic!("{rule} has too few positions of some kind");
}

fn compare_with_brute_force(count: usize) {
    let mut solver = Solver::with_hash_size(1 << 20);
    for rule in Rule::ALL {
        for position in samples(&mut solver, rule, count) {
            let (mut brute, mut grid) = (BruteForce::new(&position), position.grid().clone());
            let mut compare = |attack, threats| {
                let solution = solve(&mut solver, &position, &task(attack, threats));
                let wins = brute.wins(&mut grid, attack, threats);
                let expected = if wins { Verdict::Win } else { Verdict::NoWin };
                let name = describe(&position);
                assert_eq!(solution.verdict, expected, "{name} {attack:?} {threats:?}");
                wins.then_some(solution.line.len() as u32)
            };
            if let Some(fours) = compare(Attack::Vcf, None).map(|plies| plies / 2) {
                assert!(compare(Attack::Vcf, Some(fours)).is_some());
                assert_eq!(compare(Attack::Vcf, Some(fours - 1)), None, "the line is a shortest");
            }
            if compare(Attack::Vct, None).is_some() {
                let fewest = (1..).find(|&threats| compare(Attack::Vct, Some(threats)).is_some());
                let task = Task { shortest: true, ..task(Attack::Vct, None) };
                let solution = solve(&mut solver, &position, &task);
                let mut end = position.clone();
                let mut is_threat = |&(ply, &point): &(usize, &Point)| {
                    let free = !brute.has_five(&mut end.grid().clone(), end.to_move().opponent());
                    end.play(point).unwrap();
                    ply % 2 == 0 && free && end.outcome().is_none()
                };
                let threats = solution.line.iter().enumerate().filter(&mut is_threat).count();
                assert!(solution.shortest && Some(threats as u32) <= fewest, "{solution:?}");
            }
        }
    }
}

#[test]
fn wins_and_no_wins_agree_with_brute_force() {
    compare_with_brute_force(2);
}

/// Roomier positions, where fouls, boxes and counter-fours abound but brute force cannot go.
fn prove_fights(games: u64) {
    let (mut solver, mut wins) = (Solver::with_hash_size(1 << 20), 0);
    let task = Task { nodes: Some(3000), ..task(Attack::Vct, None) };
    for_each_fight(games, |position, _| {
        wins += u64::from(solve(&mut solver, position, &task).kind == Some(Attack::Vct));
    });
    assert!(wins > 5 * games, "{wins}");
}

#[test]
fn every_win_in_a_fight_is_proved() {
    prove_fights(3);
}

#[test]
#[ignore = "slow"]
fn every_win_in_many_fights_is_proved() {
    prove_fights(40);
}

#[test]
#[ignore = "slow"]
fn many_wins_and_no_wins_agree_with_brute_force() {
    compare_with_brute_force(30);
}

#[test]
fn defences_are_the_moves_after_which_there_is_no_win() {
    let mut solvers = [(); 2].map(|()| Solver::with_hash_size(1 << 20));
    let mut verdicts = Vec::new();
    for passed in Rule::ALL.map(|rule| samples(&mut solvers[0], rule, 1)).concat() {
        let rule = passed.rule();
        let (stones, defender) = (passed.grid().stones(), passed.to_move().opponent());
        let position = Position::from_stones(rule, passed.size(), stones, defender).unwrap();
        for task in [task(Attack::Vcf, None), task(Attack::Vct, None)] {
            let found = Defences::find(&mut solvers, &position, &task);
            assert_eq!(found.moves.is_empty(), found.threat.verdict == Verdict::NoWin);
            for defence in found.moves {
                let mut after = position.clone();
                after.play(defence.point).unwrap();
                let verdict =
                    solvers[0].solve(&after, &Task { proof: false, ..task.clone() }).verdict;
                assert_eq!(defence.verdict, verdict, "{}", describe(&after));
                verdicts.push(verdict);
            }
        }
    }
    assert!(verdicts.contains(&Verdict::Win) && verdicts.contains(&Verdict::NoWin));
}

fn played(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    moves.split(' ').for_each(|it| position.play(it.parse::<Point>().unwrap()).unwrap());
    position
}

#[test]
fn a_limit_gives_unknown_and_never_no_win() {
    let position = played(Rule::Renju, "h8 a1 i8 a3 h9 o1");
    let stopped = Task::default();
    stopped.control.stop();
    let mut solver = Solver::new();
    let no_time = Task { time: Some(Duration::ZERO), ..Task::default() };
    for task in [Task { nodes: Some(1), ..Task::default() }, stopped, no_time] {
        assert_eq!(solver.solve(&position, &task).verdict, Verdict::Unknown, "{task:?}");
    }
}

#[test]
fn a_table_that_overflows_still_gives_a_proof_and_the_same_one_each_time() {
    let position = played(Rule::Standard, "h8 a1 i8 a3 j10 o1");
    let (mut solver, task) = (Solver::with_hash_size(0), task(Attack::Vct, None));
    let [first, second] = [(); 2].map(|()| solve(&mut solver, &position, &task));
    assert_eq!(first.verdict, Verdict::Win);
    assert_eq!((first.nodes, first.proof), (second.nodes, second.proof));
}

#[test]
fn a_probe_in_slices_wins_within_the_plies_that_it_names() {
    use crate::engine::board::tests::tactics::move_wins;
    use crate::engine::eval::PatternEval;
    use crate::engine::solve::{Answer, Probe, ProbeMemory};

    let (mut memory, mut long_wins) = (ProbeMemory::new(1 << 16), 0);
    for_each_fight(4, |position, board| {
        if board.quick_win().is_some() {
            return;
        }
        let tables = PatternEval::embedded(position.rule());
        let mut probe = Probe::new(&mut memory, position, &tables);
        // The opponent's attacks share the table, and must not be taken for the mover's.
        if let Some(cell) = board.empty_cells().iter().find(|&cell| board.is_legal(cell)) {
            probe.attack_after(cell, 50);
        }
        let answer = (0..8).map(|_| probe.attack(50)).find(|&it| it != Answer::Unknown);
        if let Some(win) = answer.and_then(Answer::win).filter(|win| win.plies <= 7) {
            assert!(move_wins(board, win.cell, win.plies), "{win:?} {}", describe(position));
            long_wins += usize::from(win.plies == 7);
        }
    });
    assert!(long_wins > 10, "{long_wins}");
}
