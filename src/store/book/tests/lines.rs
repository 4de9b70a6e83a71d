//! Lines come out as they went in, and deleting one leaves the others.

use std::collections::{HashMap, HashSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::position;
use crate::formats::move_list;
use crate::game::{Move, NodeId, Point, Position, Record, Rule, Size};
use crate::store::book::key::Key;
use crate::store::book::{Book, Entry, Import, Scope, result_label};

/// A tree within the middle nine points, so that it is full of transpositions and mirror images.
/// With it come its nodes and their positions.
fn random_tree(seed: u64) -> (Record, Vec<(NodeId, Position)>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let size: Size = ["15", "9x7"][seed as usize % 2].parse().unwrap();
    let near = |step: i32| size.centre().step((step % 3 - 1, step / 3 - 1), 1);
    let mut record = Record::new(Rule::Standard, size);
    if seed.is_multiple_of(3) {
        let stones = size.points().sample(&mut random, 2).into_iter().map(|stone| vec![stone]);
        record.set_up.stones.0 = Vec::from_iter(stones).try_into().unwrap();
    }
    let mut nodes = vec![(NodeId::ROOT, record.start().unwrap())];
    for _ in 0..120 {
        let (parent, mut position) = nodes.iter().choose(&mut random).unwrap().clone();
        let step = random.random_range(0..10);
        let played = if step == 9 { Move::Pass } else { near(step).into() };
        let is_new = record.children(parent).all(|child| record.played(child) != played);
        if is_new && position.play(played).is_ok() {
            nodes.push((record.add(parent, played), position));
        }
    }
    // A position has one comment and one set of labels, so only one of its nodes gets them.
    let mut annotated = HashSet::new();
    for (index, (node, position)) in nodes.iter().enumerate() {
        let notes = record.notes_mut(*node);
        if random.random_ratio(1, 3) && annotated.insert(Key::of(position)) {
            notes.comment = format!("note {index}\n花月 [x]");
            notes.labels.push((near(random.random_range(0..9)), format!("P{index}")));
        }
        for (name, value) in [("HO", "1"), ("SP", "1"), ("TR", "ab")] {
            if random.random_ratio(1, 5) {
                notes.add(name, value);
            }
        }
    }
    record.follow_first_moves();
    (record, nodes)
}

fn book_of(records: &[Record]) -> Book {
    let book = Book::temporary().unwrap();
    book.import(&Import::from_records(records).unwrap()).unwrap();
    book
}

fn lines_of(book: &Book) -> Vec<String> {
    let records = book.to_records(Scope::default()).unwrap();
    let leaves = |record: &Record| -> Vec<_> {
        let nodes = record.walk().map(|(node, _)| node);
        let leaves = nodes.filter(|&node| record.children(node).next().is_none());
        leaves.map(|node| move_list::write(record.moves_to(node))).collect()
    };
    records.iter().flat_map(leaves).collect()
}

#[test]
fn a_tree_comes_back_with_its_orientation_order_comments_labels_and_marks() {
    for seed in 0..40 {
        let (tree, _) = random_tree(seed);
        let trees = [tree];
        let book = book_of(&trees);
        assert_eq!(book.to_records(Scope::default()).unwrap(), trees, "seed {seed}");
        let again = book.import(&Import::from_records(&trees).unwrap()).unwrap();
        assert_eq!((again.new, again.changed), (0, 0), "seed {seed}");
        let merged = Book::temporary().unwrap();
        merged.import(&Import::from_book(&book).unwrap()).unwrap();
        assert_eq!(merged.to_records(Scope::default()).unwrap(), trees, "seed {seed}");
    }
}

#[test]
fn deleting_moves_keeps_each_line_that_avoids_them_and_an_export_has_all_that_stays() {
    let mut deleted = 0;
    for seed in 0..20 {
        let (tree, nodes) = random_tree(seed);
        let book = book_of(std::slice::from_ref(&tree));
        let (cut, at) = &nodes[1 + seed as usize % 3];
        deleted += book.delete_moves(at, |_| true, false).unwrap().positions;
        let keys: HashMap<_, _> = nodes.iter().map(|(node, it)| (*node, Key::of(it))).collect();
        for (node, position) in &nodes {
            let mut before = std::iter::successors(tree.parent(*node), |&it| tree.parent(it));
            if before.all(|it| keys[&it] != keys[cut]) {
                assert!(book.has_line(position).unwrap(), "seed {seed}: {:?}", position.moves());
            }
        }
        let copy = book_of(&book.to_records(Scope::default()).unwrap());
        let comments = |book: &Book| {
            let mut comments = Vec::new();
            let keep = |key, entry: Entry| {
                comments.push((key, entry.comment));
                Ok(())
            };
            book.scan(keep).unwrap();
            comments
        };
        assert_eq!(comments(&copy), comments(&book), "seed {seed}");
    }
    assert!(deleted > 20, "{deleted}");
}

#[test]
fn what_followed_a_deleted_line_goes_on_from_the_line_that_still_reaches_it() {
    let book = Book::temporary().unwrap();
    // The second line is the first's transposition, turned half round.
    for moves in ["h8 i9 j8 i8 j10 g7 g6", "h8 g7 f6 g8 f8"] {
        book.add_line(&position(moves)).unwrap();
    }
    assert_eq!(lines_of(&book), ["h8 i9 j8 i8 j10 g7 g6", "h8 g7 f6 g8 f8"]);
    assert_eq!(book.delete_moves(&position("h8 i9 j8"), |_| true, false).unwrap().positions, 1);
    assert_eq!(lines_of(&book), ["h8 i9 j8", "h8 g7 f6 g8 f8 i9 i10"]);
}

#[test]
fn a_branch_has_the_moves_that_lead_to_it() {
    let book = Book::temporary().unwrap();
    for moves in ["h8 i9 j8 i8", "h8 i9 j10", "h8 h9"] {
        book.add_line(&position(moves)).unwrap();
    }
    assert_eq!(lines_of(&book.branch(&position("h8 i9 j8")).unwrap()), ["h8 i9 j8 i8"]);
}

#[test]
fn a_library_label_is_a_result_only_if_it_is_written_as_one() {
    let tag = |labels: &[&str]| {
        let mut record = Record::new(Rule::Renju, Size::default());
        let labels = (0..).zip(labels).map(|(at, &label)| (Point::new(at, 0), label.to_owned()));
        record.notes_mut(NodeId::ROOT).labels.extend(labels);
        let node = record.push(Point::new(0, 0).into());
        result_label::read(&record, node, 5).map(|value| value.tag()).unwrap_or_default()
    };
    for (label, shown) in [("W", "w*"), ("L", "l*"), ("W13", "w9"), ("L12", "l8"), ("W3", "w*")] {
        assert_eq!(tag(&[label]), shown, "{label}");
    }
    assert_eq!([tag(&["a", "c"]), tag(&["c", "a"]), tag(&["W*"])], ["w*", "l*", "w*"]);
    for labels in [&["A"][..], &["C"], &["Wow"], &["a1"], &["a", "b", "c"], &["胜"], &[""]] {
        assert_eq!(tag(labels), "", "{labels:?}");
    }
}

#[test]
fn a_pass_that_ended_a_deleted_game_goes_with_it() {
    let book = Book::temporary().unwrap();
    book.add_line(&position("h8 i9 j8 pass pass")).unwrap();
    book.delete_moves(&position("h8"), |_| true, false).unwrap();
    assert_eq!(book.count().unwrap(), 2);
}
