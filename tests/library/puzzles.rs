use nacre::{Engine, Outcome, Position, Request, Rule, Size, Solver, Task, Verdict};

use crate::common::{rows, shared_data, some};
use crate::{points, think, to_depth};

#[test]
fn the_public_wins_by_fours_are_found_and_played_out_to_the_five() {
    let Some(path) = shared_data("puzzles/vcf.tsv") else { return };
    let mut request = Request::default();
    // The search of fours gets a sixteenth of these. Most rows end within a thousand.
    request.nodes = Some(1_000_000);
    for row in some(rows(&path).into_iter().filter(|row| row[1] == "15")) {
        let [id, _, _, to_move, black, white, ..] = &row[..] else { panic!("{row:?}") };
        let winner = to_move.parse().unwrap();
        let mut position =
            Position::set_up(Rule::Renju, Size::default(), &points(black), &points(white), winner)
                .unwrap();
        let line = think(&position, &request).lines.remove(0);
        assert!(line.score.mate().is_some_and(|plies| plies > 0), "{id}: {line:?}");
        line.moves.iter().for_each(|&point| position.play(point).unwrap());
        assert_eq!(position.outcome(), Some(Outcome::Five(winner)), "{id}: {line:?}");
    }
}

/// The public VCT puzzles on 15x15, each with its name.
fn vct_puzzles() -> Vec<(String, Position)> {
    let Some(path) = shared_data("puzzles/vct.tsv") else { return Vec::new() };
    let puzzle = |row: &str| {
        let [id, "15", rule, to_move, black, white, ..] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (rule, to_move) = (rule.parse().unwrap(), to_move.parse().unwrap());
        let position =
            Position::set_up(rule, Size::default(), &points(black), &points(white), to_move);
        Some((id.to_owned(), position.unwrap()))
    };
    let puzzles: Vec<_> =
        std::fs::read_to_string(path).unwrap().lines().filter_map(puzzle).collect();
    assert!(puzzles.len() > 1000);
    puzzles
}

fn has_vct(solver: &mut Solver, position: &Position, nodes: u64) -> bool {
    let mut task = Task::default();
    task.nodes = Some(nodes);
    solver.solve(position, &task).verdict == Verdict::Win
}

#[test]
fn a_win_that_the_solver_proves_quickly_is_reported_and_carried_through() {
    let mut solver = Solver::new();
    for (index, (id, mut position)) in vct_puzzles().into_iter().enumerate() {
        if index % 50 != 0 && id != "white100-033" || !has_vct(&mut solver, &position, 5_000) {
            continue;
        }
        let (mut engine, winner) = (Engine::new(), position.to_move());
        let (mut request, mut most) = (Request::default().with_nodes(100_000), i32::MAX);
        while position.outcome().is_none() {
            let line = engine.think(&position, &request, |_| {}).lines.remove(0);
            let plies = line.score.mate().filter(|plies| (1..=most).contains(plies));
            most =
                plies.unwrap_or_else(|| panic!("{id}: {line:?} after {:?}", position.moves())) - 2;
            position.play(line.moves[0]).unwrap();
            if let Some(reply) = think(&position, &to_depth(2)).best() {
                position.play(reply).unwrap();
            }
            request.nodes = Some(2_000);
        }
        assert_eq!(position.outcome(), Some(Outcome::Five(winner)), "{id}");
    }
}

#[test]
fn the_chosen_move_allows_no_quick_vct_unless_it_is_known_to_lose() {
    let mut solver = Solver::new();
    for (id, mut position) in vct_puzzles().into_iter().step_by(40) {
        // The defender gets the move, and has to find one that stops the puzzle's win.
        position.play(nacre::Move::Pass).unwrap();
        let line = think(&position, &Request::default().with_nodes(40_000)).lines.remove(0);
        position.play(line.moves[0]).unwrap();
        assert!(
            line.score.mate().is_some() || !has_vct(&mut solver, &position, 300),
            "{id}: {line:?}"
        );
    }
}
