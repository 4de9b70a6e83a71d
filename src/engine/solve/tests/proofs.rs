use super::{describe, solve, task};
use crate::engine::board::tests::games::for_each_fight;
use crate::engine::solve::{Attack, NodeId, Proof, Sequel, Solver, Task};
use crate::game::{Color, Move, Point, Position, Rule, Size, Stone, referee};

fn points(list: &str) -> Vec<Point> {
    list.split_whitespace().map(|point| point.parse().unwrap()).collect()
}

/// Black's proof, from lines of moves that branch where they differ.
fn proof(rule: Rule, black: &str, white: &str, lines: &[&str]) -> Proof {
    let (black, white) = (points(black), points(white));
    let position = Position::set_up(rule, Size::default(), &black, &white, Color::Black);
    let mut proof = Proof::new(position.unwrap());
    for line in lines {
        line.split(' ').fold(NodeId::ROOT, |node, word| {
            let played = word.parse().map_or(Move::Pass, Move::Place);
            let known = proof.children(node).iter().find(|&&it| proof.played(it) == played);
            known.copied().unwrap_or_else(|| proof.add(node, played))
        });
    }
    proof
}

fn reason(proof: &Proof) -> String {
    proof.verify().map_or_else(|it| it.to_string(), |()| "valid".into())
}

/// Two threes at h8, and an answer to each stone that touches the row's open four.
const DOUBLE_THREE: (&str, [&str; 4]) =
    ("f8 g8 h9 h10", ["h8 pass i8 e8 j8", "h8 i8 h7 h6 h11", "h8 e8 h7 h6 h11", "h8 j8 h7 h6 h11"]);

#[test]
fn a_missing_defence_is_named() {
    let (black, lines) = DOUBLE_THREE;
    let check = |lines| reason(&proof(Rule::Freestyle, black, "", lines));
    assert_eq!(check(&lines), "valid");
    assert_eq!(check(&lines[..3]), "after h8 j8 i8 e8 j8: the point is taken or off the board");
    assert_eq!(check(&lines[1..]), "after h8 a1: the proof has no answer to this defence");
}

#[test]
fn a_foul_by_the_attacker_is_named() {
    let (black, lines) = DOUBLE_THREE;
    let expected = "after h8: the attacker's move is a foul (double-three)";
    assert_eq!(reason(&proof(Rule::Renju, black, "", &lines)), expected);
}

#[test]
fn an_overlooked_counter_four_is_named() {
    let (black, lines) = DOUBLE_THREE;
    let expected = "after h8 a4 i8 a5: the defender makes a five";
    assert_eq!(reason(&proof(Rule::Freestyle, black, "a1 a2 a3", &lines)), expected);
}

#[test]
fn a_line_must_end_with_the_game() {
    let check = |line| reason(&proof(Rule::Freestyle, "f8 g8 h8", "", &[line]));
    assert_eq!(check("i8 e8 j8"), "valid");
    assert_eq!(check("i8 e8"), "after i8 e8: the line ends before the game is won");
    assert_eq!(check("i8"), "after i8: the line ends before the game is won");
    assert_eq!(check("i8 e8 j8 a1"), "after i8 e8 j8: the line goes on after the game is won");
    assert_eq!(check("pass"), "after pass: the attacker passes");
    assert_eq!(check("z26"), "after z26: the point is taken or off the board");
}

#[test]
fn the_rule_decides_what_a_five_is() {
    let check = |rule, black, white, line| reason(&proof(rule, black, white, &[line]));
    let ends_early = "after h8: the line ends before the game is won";
    assert_eq!(check(Rule::Freestyle, "e8 f8 g8 i8 j8", "", "h8"), "valid");
    assert_eq!(check(Rule::Standard, "e8 f8 g8 i8 j8", "", "h8"), ends_early);
    // In caro this four is no open one: e8 leaves a five that is boxed.
    assert_eq!(check(Rule::Standard, "f8 g8 h8", "k8", "i8 j8 e8"), "valid");
    let expected = "after i8 e8: the proof has no answer to this defence";
    assert_eq!(check(Rule::Caro, "f8 g8 h8", "k8", "i8 j8 e8"), expected);
}

#[test]
fn a_pointer_must_lead_to_a_proof_of_the_same_position() {
    let (black, lines) = DOUBLE_THREE;
    let whole = proof(Rule::Freestyle, black, "", &lines);
    let [_, first, second, ..] = *whole.children(whole.children(NodeId::ROOT)[0]) else { panic!() };
    for other in [first, second, NodeId::ROOT] {
        let mut proof = whole.clone();
        proof.set_sequel(first, Sequel::SameAs(other));
        assert!(reason(&proof).starts_with("after h8 i8: the proof points to"), "{other:?}");
    }
}

fn moves_after(proof: &Proof, node: NodeId) -> &[NodeId] {
    match *proof.sequel(node) {
        Sequel::SameAs(other) => proof.children(other),
        Sequel::Moves(_) => proof.children(node),
    }
}

/// The checker's plain twin: a game that is played out, against every reply at every turn. It
/// follows the listed move, or else the line of the last pass, and always takes a five.
fn plays_out(proof: &Proof, game: &mut Position, node: NodeId) -> bool {
    let attacker = game.to_move();
    let has_five = |game: &Position| {
        let mut grid = game.grid().clone();
        game.grid().empty_points().any(|point| {
            grid.trying(point, attacker, |grid| {
                referee::is_five(grid, game.rule(), point, attacker)
            })
        })
    };
    if has_five(game) {
        return true;
    }
    let [attack] = *moves_after(proof, node) else { return false };
    if game.play(proof.played(attack)).is_err() {
        return false;
    }
    let listed =
        |played| moves_after(proof, attack).iter().copied().find(|&it| proof.played(it) == played);
    let replies: Vec<_> = game.grid().empty_points().map(Move::from).chain([Move::Pass]).collect();
    let wins = replies.into_iter().all(|reply| {
        let Ok(()) = game.play(reply) else { return false };
        let wins = match (game.outcome(), listed(reply).or(listed(Move::Pass))) {
            (Some(outcome), _) => outcome.winner() == Some(attacker),
            (None, Some(next)) => plays_out(proof, game, next),
            (None, None) => has_five(game),
        };
        game.undo();
        wins
    });
    game.undo();
    wins
}

fn copy(from: &Proof, node: NodeId, to: &mut Proof, parent: NodeId) {
    for &child in moves_after(from, node) {
        let added = to.add(parent, from.played(child));
        copy(from, child, to, added);
    }
}

#[test]
fn a_proof_that_is_accepted_with_one_more_defending_stone_still_wins_when_played_out() {
    let (mut solver, mut verdicts) = (Solver::with_hash_size(1 << 20), [[0; 2]; Rule::ALL.len()]);
    let task = Task { nodes: Some(500), ..task(Attack::Vct, Some(3)) };
    for_each_fight(4, |position, _| {
        let verdicts = &mut verdicts[position.rule() as usize];
        if verdicts[1] >= 4 {
            return;
        }
        let solution = solve(&mut solver, position, &task);
        let Some(whole) = solution.proof.filter(|it| (10..40).contains(&it.moves())) else {
            return;
        };
        let (rule, size, attacker) = (position.rule(), position.size(), position.to_move());
        // Beside the first move, a stone is most likely to matter.
        for way in [(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)] {
            let extra = (solution.line[0].step(way, 2), Stone::Of(attacker.opponent()));
            let stones = position.grid().stones().chain([extra]);
            let Ok(mut other) = Position::from_stones(rule, size, stones, attacker) else {
                continue;
            };
            let mut proof = Proof::new(other.clone());
            copy(&whole, NodeId::ROOT, &mut proof, NodeId::ROOT);
            let valid = proof.verify().is_ok();
            assert!(!valid || plays_out(&proof, &mut other, NodeId::ROOT), "{}", describe(&other));
            verdicts[usize::from(valid)] += 1;
        }
    });
    let total = |valid: usize| verdicts.iter().map(|it| it[valid]).sum::<u32>();
    assert!(total(0) > 0 && total(1) > 0, "{verdicts:?}");
}
