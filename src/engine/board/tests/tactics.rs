use super::games::{describe, for_each_fight};
use crate::engine::board::cell::Axis;
use crate::engine::board::*;

/// Whether the side to move wins within that many plies against every legal reply. It trusts only
/// the board's fives and fouls, which the tests above hold to the referee.
fn wins_by_force(board: &mut Board, plies: usize) -> bool {
    let mover = board.to_move();
    if board.has(mover, Threat::Five) {
        return true;
    }
    // A win in three starts with a four. Leaving out attacks can only make a test fail.
    let mut attacks: Vec<_> = board.empty.iter().collect();
    attacks.retain(|&cell| plies >= 5 || plies >= 3 && board.threat(mover, cell) >= Threat::Four);
    attacks.sort_by_key(|&cell| std::cmp::Reverse(board.threat(mover, cell)));
    attacks.into_iter().any(|cell| move_wins(board, cell, plies))
}

pub fn move_wins(board: &mut Board, cell: Cell, plies: usize) -> bool {
    if !board.is_legal(cell) {
        return false;
    }
    board.make(cell);
    // The likeliest defences come first, only to save time.
    let mut replies: Vec<_> = board.empty.iter().collect();
    replies.sort_by_key(|&cell| std::cmp::Reverse(board.threat(board.to_move().opponent(), cell)));
    let wins = !board.has(board.to_move(), Threat::Five)
        && !replies.is_empty()
        && replies.into_iter().all(|reply| move_loses(board, reply, plies - 1));
    board.undo();
    wins
}

fn move_loses(board: &mut Board, cell: Cell, plies: usize) -> bool {
    if !board.is_legal(cell) {
        return true;
    }
    // One stone cannot stop a five unless it stands on its line.
    let is_out_of_reach = |five| Axis::ALL.iter().all(|axis| axis.steps(five, cell).is_none());
    if board.cells(board.to_move().opponent(), Threat::Five).any(is_out_of_reach) {
        return true;
    }
    board.make(cell);
    let loses = (1..plies).step_by(2).any(|plies| wins_by_force(board, plies));
    board.undo();
    loses
}

#[test]
fn every_quick_win_wins() {
    let mut wins_in_five = 0;
    for_each_fight(16, |position, board| {
        if let Some(win) = board.quick_win().filter(|win| win.plies > 1) {
            assert!(move_wins(board, win.cell, win.plies), "{win:?} {}", describe(position));
            wins_in_five += usize::from(win.plies == 5);
        }
    });
    assert!(wins_in_five > 100, "{wins_in_five}");
}

#[test]
fn every_move_that_the_defences_leave_out_loses() {
    let mut threats_seen = [0; 7];
    for_each_fight(16, |position, board| {
        let Some(defences) = board.defences() else { return };
        if board.has(board.to_move(), Threat::Five) {
            return;
        }
        threats_seen[defences.plies] += 1;
        for cell in board.empty.clone().iter().filter(|&cell| !defences.cells.contains(cell)) {
            assert!(move_loses(board, cell, defences.plies), "{cell:?} {}", describe(position));
        }
    });
    assert!(threats_seen[4] > 100 && threats_seen[6] > 100, "{threats_seen:?}");
}
