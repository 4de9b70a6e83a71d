//! The search's claims against plain searches, on seeded games.

use std::sync::Arc;

use super::move_picker::MovePicker;
use super::node::Node;
use super::selectivity::FULL_WIDTH_DEPTH;
use super::worker::{Shared, ThreadData, Worker};
use super::{
    Bound, Entry, Job, PLY, Params, Replica, Request, Scope, Score, ThreadPool, TranspositionTable,
    VcfSearch, VcfTable, Window,
};
use crate::engine::board::tests::games::{describe, for_each_fight, random_game};
use crate::engine::board::tests::tactics::move_wins;
use crate::engine::board::{Board, Cell, Threat};
use crate::engine::eval::{Eval, Model, PatternEval};
use crate::game::{Color, Outcome, Point, Position, Rule, Size};

/// Whether the mover wins by fours, by trying every move of both sides.
fn plain_vcf(board: &mut Board, plies: usize) -> bool {
    let mover = board.to_move();
    let cells = board.empty_cells().clone();
    let after = |board: &mut Board, cell, ask: &dyn Fn(&mut Board) -> bool| {
        board.make(cell);
        let answer = ask(board);
        board.undo();
        answer
    };
    let loses = |board: &mut Board| {
        let mut replies = cells.iter();
        board.has(mover, Threat::Five)
            && !board.has(mover.opponent(), Threat::Five)
            && replies.all(|reply| {
                !board.is_empty(reply)
                    || !board.is_legal(reply)
                    || after(board, reply, &|board| plain_vcf(board, plies - 2))
            })
    };
    board.has(mover, Threat::Five)
        || plies >= 3 && cells.iter().any(|cell| board.is_legal(cell) && after(board, cell, &loses))
}

#[test]
fn the_complete_vcf_search_agrees_with_a_plain_one() {
    let (mut known, mut long_wins, mut positions) = (VcfTable::default(), 0, 0);
    for_each_fight(8, |position, board| {
        positions += 1;
        if positions % 3 != 0 || board.quick_win().is_some() {
            return;
        }
        let scope = Scope::Complete(&mut known);
        let found = VcfSearch { board, scope, nodes_left: u64::MAX }.find(9).unwrap();
        match found {
            // It may end in a double three, which is no four.
            Some(win) => assert!(
                plain_vcf(board, win.plies) || move_wins(board, win.cell, win.plies),
                "{}",
                describe(position)
            ),
            None => assert!(!plain_vcf(board, 9), "{}", describe(position)),
        }
        long_wins += usize::from(found.is_some_and(|win| win.plies > 5));
    });
    assert!(long_wins > 10, "{long_wins}");
}

#[test]
fn short_wins_hold_against_every_reply_and_every_winning_line_is_legal() {
    let (wins, played_out) = check_claimed_wins(&TranspositionTable::new(1 << 20).unwrap());
    assert!(played_out * 100 >= wins * 97, "{played_out} of {wins} played out");
}

#[test]
fn claimed_wins_are_true_though_most_short_keys_clash() {
    check_claimed_wins(&TranspositionTable {
        short_key_mask: 1,
        ..TranspositionTable::new(0).unwrap()
    });
}

/// Returns how many wins were claimed, and how many of their lines end in the five.
fn check_claimed_wins(table: &TranspositionTable) -> (usize, usize) {
    let (mut pool, params) = (ThreadPool::new(1, 0, 0), &Params::suiting(Eval::Network));
    let request = &Request { depth: Some(5), ..Request::default() };
    let (mut checked, mut wins, mut played_out) = (0, 0, 0);
    for_each_fight(6, |position, board| {
        let pattern_eval = &PatternEval::embedded(position.rule());
        let network = Model::embedded().network(position.rule());
        let job = Job { position, request, pattern_eval, network, params, table };
        let analysis = pool.search(job, |_| {});
        let line = &analysis.lines[0];
        let Some(plies @ 3..) = line.score.mate() else { return };
        if plies <= 7 {
            assert!(
                move_wins(board, Cell::of(line.moves[0]), plies as usize),
                "{line:?} {}",
                describe(position)
            );
            checked += usize::from(plies == 7);
        }
        let mut end = position.clone();
        line.moves.iter().for_each(|&point| end.play(point).unwrap());
        assert!(line.moves.len() <= plies as usize, "{line:?} {}", describe(position));
        assert!(end.outcome().is_none_or(|it| it == Outcome::Five(position.to_move())), "{line:?}");
        wins += 1;
        played_out += usize::from(end.outcome().is_some());
    });
    assert!(checked > 20, "{checked} checked");
    (wins, played_out)
}

/// Lends a worker that stands at the position, and knows nothing yet.
fn with_worker(position: &Position, eval: Eval, check: impl FnOnce(&mut Worker<'_>)) {
    let (params, table) = (&Params::suiting(eval), &TranspositionTable::new(0).unwrap());
    let (request, pattern_eval) = (&Request::default(), &PatternEval::embedded(position.rule()));
    let network = Model::embedded().network(position.rule()).filter(|_| eval == Eval::Network);
    let job = Job { position, request, pattern_eval, network, params, table };
    check(&mut Worker::new(job, 0, &Shared::default(), &mut ThreadData::default()));
}

#[test]
fn with_enough_depth_no_node_and_no_move_is_pruned() {
    for rule in Rule::ALL {
        with_worker(&random_game(rule, Size::default(), 1)[30], Eval::Network, |worker| {
            let candidates = worker.board.candidates(worker.job.request.breadth);
            let legal = candidates.iter().filter(|&cell| worker.board.is_legal(cell)).count();
            for (depth, is_pruned) in [(FULL_WIDTH_DEPTH - 1, true), (FULL_WIDTH_DEPTH, false)] {
                let mut node = Node { depth, value: Score(6000), ..plain_node(worker) };
                assert_eq!(worker.prune_node(&mut node).is_some(), is_pruned);
                let mut moves = MovePicker::new(None, false);
                let tried = std::iter::from_fn(|| moves.next::<false>(worker, &node, false));
                assert_eq!(tried.count() < legal, is_pruned, "{rule}");
            }
        });
    }
}

#[test]
fn a_proof_in_the_table_counts_at_the_horizon() {
    with_worker(&random_game(Rule::Freestyle, Size::default(), 1)[2], Eval::Tables, |worker| {
        let score = Score::win_in(21);
        assert!(worker.is_horizon(0) && !worker.is_horizon(1));
        let entry = Entry { best: None, score, bound: Bound::Lower, depth: 0 };
        worker.job.table.put(worker.key(), 0, entry);
        assert_eq!(worker.search::<true>(Window::FULL, 0, false).ok(), Some(score));
    });
}

#[test]
fn the_root_begins_with_the_move_that_an_earlier_search_left_in_the_table() {
    let cells = |worker: &mut Worker<'_>| -> Vec<_> {
        worker.root_moves().iter().map(|it| it.pick.cell).collect()
    };
    with_worker(&random_game(Rule::Freestyle, Size::default(), 1)[1], Eval::Tables, |worker| {
        let mut expected = cells(worker);
        expected[..=5].rotate_right(1);
        let entry =
            Entry { best: Some(expected[0]), score: Score::DRAW, bound: Bound::Exact, depth: PLY };
        worker.job.table.put(worker.key(), 0, entry);
        assert_eq!(cells(worker), expected);
    });
}

fn plain_node(worker: &mut Worker<'_>) -> Node {
    Node {
        window: Window::above(Score::DRAW),
        depth: 6 * PLY,
        loan: 0,
        cut_node: false,
        entry: None,
        estimate: worker.estimate(),
        value: Score::DRAW,
        improving: false,
        defences: None,
    }
}

#[test]
fn whatever_other_threads_have_claimed_a_lost_node_tries_every_move_once() {
    let mut reordered = 0;
    for_each_fight(1, |position, board| {
        with_worker(position, Eval::Tables, |worker| {
            let mut cells: Vec<_> = board.candidates(worker.job.request.breadth).iter().collect();
            cells.retain(|&cell| board.is_legal(cell));
            let _claims: Vec<_> = cells.iter().step_by(3).map(|&cell| worker.claim(cell)).collect();
            let node = plain_node(worker);
            let mut moves = MovePicker::new(cells.first().copied(), false);
            let turns = std::iter::from_fn(|| moves.next::<false>(worker, &node, true));
            let mut tried: Vec<_> = turns.map(|turn| turn.pick.cell).collect();
            reordered += usize::from(tried.first() != cells.first());
            tried.sort();
            assert_eq!(tried, cells, "{}", describe(position));
        });
    });
    assert!(reordered > 20, "{reordered}");
}

#[test]
fn a_replica_searches_as_the_original_does_whatever_it_was_lent_for_before() {
    let (request, mut replica) =
        (&Request { depth: Some(6), ..<_>::default() }, Replica::default());
    let search = |job: Job<'_>| {
        let analysis = ThreadPool::new(1, 0, 0)
            .search(Job { table: &TranspositionTable::new(0).unwrap(), ..job }, |_| {});
        (analysis.lines, analysis.nodes)
    };
    let (params, table) = (&Params::suiting(Eval::Network), &TranspositionTable::new(0).unwrap());
    for rule in Rule::ALL {
        let (position, pattern_eval) =
            (&random_game(rule, Size::default(), 1)[5], &PatternEval::embedded(rule));
        for network in [None, Model::embedded().network(rule), None] {
            let job = Job { position, request, pattern_eval, network, params, table };
            let copy = replica.lend(job);
            assert_ne!(Arc::as_ptr(copy.pattern_eval), Arc::as_ptr(pattern_eval));
            assert_eq!(search(copy), search(job), "{}", describe(position));
        }
    }
}

#[test]
fn a_lost_position_with_many_idle_fours_keeps_to_its_limits() {
    let points = |text: &str| -> Vec<Point> { text.split(' ').flat_map(str::parse).collect() };
    // Each order of Black's fourteen fours puts off the loss to the two open threes.
    let black = points(
        "a3 b3 c3 x3 y3 z3 a8 b8 c8 x8 y8 z8 a13 b13 c13 x13 y13 z13 a18 b18 c18 x18 y18 z18 \
         a23 b23 c23 x23 y23 z23 k1 k2 k3 k24 k25 k26 p1 p2 p3 p24 p25 p26",
    );
    let (white, size) = (points("l11 m11 n11 l16 m16 n16"), Size::new(26, 26).unwrap());
    let position = &Position::set_up(Rule::Freestyle, size, &black, &white, Color::Black).unwrap();
    let search = |request: &Request, params: &Params| {
        let (pattern_eval, table) =
            (&PatternEval::embedded(Rule::Freestyle), &TranspositionTable::new(0).unwrap());
        let network = Model::embedded().network(Rule::Freestyle);
        ThreadPool::new(1, 0, 0)
            .search(Job { position, request, pattern_eval, network, params, table }, |_| {})
    };
    let usual = Params::suiting(Eval::Network);
    let analysis = search(&Request { depth: Some(2), ..Request::default() }, &usual);
    assert!(analysis.depth == 2 && analysis.nodes < 100_000, "{analysis:?}");

    // With fours this cheap, even the first iteration would try them in every order.
    let endless = Params { four_cost: 0, lmr_idle_four: 0, ..usual };
    let analysis = search(&Request { nodes: Some(1), ..Request::default() }, &endless);
    assert!(analysis.depth == 0 && analysis.nodes < 20_000, "{analysis:?}");
    let board = PatternEval::embedded(Rule::Freestyle).board(position);
    assert!(board.threat(Color::Black, Cell::of(analysis.best().unwrap())).is_four());
    assert!(analysis.lines[0].score.mate().is_none());
}
