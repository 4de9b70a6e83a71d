//! `nacre connect6`.

use crate::run::{nacre, printed};

fn replies(commands: &str) -> Vec<String> {
    let text = printed(nacre("connect6 --nodes 500").write_stdin(commands));
    text.lines().map(str::to_owned).collect()
}

/// The points of a `move` line, in order of their names.
fn points(reply: &str) -> Vec<&str> {
    let letters = reply.strip_prefix("move ").unwrap();
    let mut points: Vec<_> = (0..letters.len()).step_by(2).map(|at| &letters[at..at + 2]).collect();
    points.sort_unstable();
    points
}

#[test]
fn it_gives_its_name_opens_as_black_and_leaves() {
    assert_eq!(replies("name\r\nnew black\r\nquit\r\nname\r\n"), ["name Nacre", "move JJ"]);
    assert_eq!(replies("new xxx\nnext\nexit\n"), ["move JJ"]);
}

#[test]
fn a_lone_stone_may_be_written_once_or_twice() {
    let reply = replies("new white\nmove JJ\n");
    assert_eq!(points(&reply[0]).len(), 2);
    assert!(!points(&reply[0]).contains(&"JJ"));
    for commands in ["new white\nmove JJJJ\n", "new xxx\nblack jjjj\nnext\n"] {
        assert_eq!(replies(commands), reply);
    }
}

#[test]
fn it_blocks_and_wins_in_a_game_that_is_sent_whole() {
    let game = "depth 2\nunvcf\nvcf\nnew xxx\nblack JJJJ\nwhite ABAC\nblack SSSQ\nwhite ADAA\n";
    assert!(
        points(&replies(&format!("{game}next\n"))[0]).iter().any(|at| ["AE", "AF"].contains(at))
    );
    assert_eq!(points(&replies(&format!("{game}move KKLL\n"))[0]), ["AE", "AF"]);
}

#[test]
fn the_second_letter_counts_rows_from_the_bottom() {
    let board = replies("black BA\nprint\n");
    assert!(board[19].starts_with("  1 . X ."), "{board:?}");
}

#[test]
fn a_bad_command_is_refused_and_changes_nothing() {
    let commands = "black JJ\nfoo\nwhite JJKK\nmove KK\nmove KKTT\nmove é\ndepth x\nnext\n";
    let run = nacre("connect6 --nodes 500").write_stdin(commands).assert().success();
    let complaints = String::from_utf8(run.get_output().stderr.clone()).unwrap();
    assert_eq!(complaints.lines().count(), 6);
    assert!(complaints.contains("error: white JJKK: j10: the point is taken"), "{complaints}");
    run.stdout(replies("black JJ\nnext\n").remove(0) + "\n");
}
