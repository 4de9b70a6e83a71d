//! Keys, values, answers and growing.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::{point, position};
use crate::engine::{Analysis, Line, Request, Score};
use crate::formats::db::{Bound, Value};
use crate::formats::move_list;
use crate::game::{Color, Move, Point, Position, Rule, Size};
use crate::game::{NodeId, Symmetry};
use crate::store::book::key::{Forms, Key};
use crate::store::book::*;

fn said(source: &str, score: i16, depth: i16) -> StoredValue {
    StoredValue::new(source, Value { score, depth, bound: Bound::Exact, ..Value::NONE })
}

fn marked(mark: u8) -> StoredValue {
    StoredValue::new("a", Value { mark: mark as i8, ..Value::NONE })
}

fn entry(values: impl IntoIterator<Item = StoredValue>) -> Entry {
    let mut entry = Entry::default();
    values.into_iter().for_each(|value| entry.add(value));
    entry
}

fn book(values: &[(&str, StoredValue)]) -> Book {
    let book = Book::temporary().unwrap();
    for (moves, value) in values {
        book.edit(&position(moves), |entry, _| entry.add(value.clone())).unwrap();
    }
    book
}

#[test]
fn images_of_a_position_share_a_key_from_which_it_can_be_rebuilt() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for size in ["15", "6", "20x7", "26"].map(|size| size.parse::<Size>().unwrap()) {
        for count in 0..9 {
            let stones = size.points().sample(&mut random, count);
            let played = |symmetry: Symmetry| {
                let mut position = Position::new(Rule::Standard, size);
                for &stone in &stones {
                    let foreseen = Forms::of(&position).after(symmetry.apply(stone).into());
                    position.play(symmetry.apply(stone)).unwrap();
                    assert_eq!(Key::of(&position), foreseen, "{size} {stones:?}");
                }
                position
            };
            let images: Vec<_> = Symmetry::all(size).map(played).collect();
            let key = Key::of(&images[0]);
            assert!(images.iter().all(|image| Key::of(image) == key), "{size} {stones:?}");
            let rebuilt = key.layout().unwrap().position().unwrap();
            let turn = Forms::of(&images[0]).turn();
            assert_eq!(rebuilt.grid(), played(turn).grid(), "{size} {stones:?}");
        }
    }
}

#[test]
fn a_key_tells_apart_rule_size_colour_and_turn_but_not_order() {
    let key = |rule, side: &str, black: &[Point], white: &[Point], to_move| {
        Key::of(&Position::set_up(rule, side.parse().unwrap(), black, white, to_move).unwrap())
    };
    let stone = &[point("a1")];
    let keys = [
        key(Rule::Renju, "15", stone, &[], Color::White),
        key(Rule::Caro, "15", stone, &[], Color::White),
        key(Rule::Renju, "20", stone, &[], Color::White),
        key(Rule::Renju, "15", &[], stone, Color::White),
        key(Rule::Renju, "15", stone, &[], Color::Black),
    ];
    assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    assert_eq!(Key::of(&position("h8 h9 j10 i7")), Key::of(&position("j10 i7 h8 h9")));
    assert_eq!(Forms::of(&position("h8")).after(Move::Pass), Key::of(&position("h8 pass")));
}

#[test]
fn the_deepest_value_is_shown_whatever_its_source() {
    let kept = |values: [StoredValue; 2]| entry(values).best().unwrap().value.score;
    assert_eq!(kept([said("a", 1, 20), said("a", 2, 19)]), 1);
    assert_eq!(kept([said("a", 1, 20), said("a", 2, 21)]), 2);
    for source in ["Yixin database", "Nacre 0.0.1", "z"] {
        for (depth, shown) in [(3, 2), (12, 2), (13, 1)] {
            assert_eq!(kept([said(source, 1, depth), StoredValue::found(Score(2), 12, 0)]), shown);
        }
    }
    let barred = entry([marked(b'x'), StoredValue::found(Score(2), 12, 0)]).best().unwrap();
    assert_eq!((barred.value.score, barred.tag()), (2, "x".into()));
    assert_eq!(kept([said("a", 29_991, 2), said("a", 2, 40)]), 29_991);
    assert_eq!(entry([said("a", 1, 20), said("b", 2, 1)]).values.len(), 2);
    let both = entry([said("a", 1, 20), marked(b'w')]);
    assert_eq!((both.values[0].value.score, both.values[0].tag()), (1, "w*".into()));
}

#[test]
fn nothing_replaces_a_proof() {
    let (proof, here) = (StoredValue::proof(Score::win_in(9)), position("h8"));
    let book = book(&[("h8", proof.clone()), ("h8", StoredValue::found(Score::loss_in(2), 99, 0))]);
    book.set_value(&here, ValueEdit { mark: Some(b'd' as i8), ..ValueEdit::default() }).unwrap();
    book.edit(&here, |it, _| it.merge(vec![entry([said("a", -29_999, 99)])])).unwrap();
    assert_eq!(book.query(&here).unwrap().entry.unwrap().best(), Some(proof));
}

#[test]
fn merged_texts_keep_both_sides_once() {
    let text = |comment: &str, label: &str| {
        let mut entry = Entry { comment: comment.into(), ..Entry::default() };
        entry.add_label(point("a1"), label);
        entry
    };
    let mut merged = text("no win", "A");
    for _ in 0..2 {
        merged.merge(vec![text("win", "B"), text("", ""), text("win", "A")]);
    }
    assert_eq!(merged, text("no win\nwin", "A/B"));
    merged.merge(vec![text("no win\nwin\nlater", "")]);
    merged.merge(vec![text("later\nwin", ""), text("win\nlater", "")]);
    assert_eq!(merged.comment, "no win\nwin\nlater\nlater\nwin");
}

#[test]
fn labels_turn_with_the_board() {
    let book = Book::temporary().unwrap();
    book.set_label(&position("h8 i9 j8"), point("k7"), "A").unwrap();
    book.set_label(&position("h8"), point("h9"), "B").unwrap();
    let labelled = |moves| {
        let labels = book.query(&position(moves)).unwrap().labels;
        move_list::write(labels.keys())
    };
    assert_eq!(labelled("h8 g9 h10"), "i11");
    assert_eq!(labelled("h8"), "g8 h7 h9 i8");
    book.set_label(&position("h8"), point("g8"), "").unwrap();
    assert_eq!(labelled("h8"), "");
}

#[test]
fn the_book_answers_only_with_a_move_that_it_can_vouch_for() {
    let best = |values: &[(&str, StoredValue)]| {
        let request = Request::default().with_nodes(100);
        let answer = book(values).answer(&position("h8 i9 j8"), &request).unwrap();
        answer.map(|it| it.analysis.best().unwrap().to_string()).unwrap_or_default()
    };
    let (here, good, bad) = ("h8 i9 j8", "h8 i9 j8 i8", "h8 i9 j8 a1");
    assert_eq!(best(&[(good, said("a", -20, 9)), (bad, said("a", 400, 9))]), "i8");
    assert_eq!(best(&[(bad, said("a", 400, 9))]), "");
    assert_eq!(best(&[(here, said("a", -400, 9)), (bad, said("a", 400, 9))]), "a1");
    assert_eq!(best(&[(here, said("a", 29_991, 9)), (good, said("a", -20, 9))]), "");
    assert_eq!(best(&[(good, said("a", -20, 9)), (bad, marked(b'!'))]), "a1");
    let mut barred = said("a", -20, 9);
    barred.value.mark = b'x' as i8;
    assert_eq!(best(&[(good, barred)]), "");
}

/// Grows with a stand-in for the search, which scores the first points left in a fixed way.
fn grown(book: Book, searches: u64, score: fn(&Position, usize) -> Score) -> Book {
    grown_at(20, book, searches, score)
}

fn grown_at(
    depth: u32,
    mut book: Book,
    searches: u64,
    score: fn(&Position, usize) -> Score,
) -> Book {
    let search = |position: &Position, request: &Request| {
        let points = position.legal_points().filter(|&point| request.allows(point));
        let taken = request.exclude.len();
        let line =
            |(rank, point)| Line { score: score(position, taken + rank), moves: vec![point] };
        let lines = points.step_by(7).take(request.lines).enumerate().map(line).collect();
        Analysis { lines, depth, nodes: 1000, ..Analysis::default() }
    };
    let request = Request { nodes: Some(1), ..Request::default() };
    let options = GrowOptions { request, time: None, searches: Some(searches) };
    book.grow_with(&position("h8 i9 j8"), &options, vec![search], |_| {}).unwrap();
    book
}

#[test]
fn values_are_backed_up_and_growing_goes_on_where_it_stopped() {
    let score = |position: &Position, rank: usize| {
        Score(7 * position.grid().stones().count() as i32 % 11 - 45 * rank as i32)
    };
    let whole = grown(book(&[]), 12, score);
    let halves = grown(grown(book(&[]), 6, score), 6, score);
    assert_eq!((whole.count().unwrap(), halves.count().unwrap()), (4 + 3 * 12, 4 + 3 * 12));
    let mut ranked = 0;
    let check = |key: Key, entry: Entry| {
        if let Some(rest) = entry.own().and_then(|own| own.rest) {
            let moves = halves.query(&key.layout()?.position()?)?.moves;
            let best = moves.iter().filter_map(BookMove::score).fold(rest, Score::max);
            assert_eq!(entry.best().unwrap().score(), Some(best));
            ranked += 1;
        }
        Ok(())
    };
    halves.scan(check).unwrap();
    assert!(ranked > 6, "{ranked}");
}

#[test]
fn a_position_is_not_lost_until_its_other_moves_are_and_a_search_proves_nothing() {
    let refuted = |position: &Position, _| match position.to_move() {
        Color::White => Score(0),
        _ => Score::win_in(9),
    };
    let info = grown(book(&[]), 4, refuted).query(&position("h8 i9 j8")).unwrap();
    let lost: Vec<_> =
        info.moves.iter().filter(|it| it.result() == Some(MoveResult::Loss)).collect();
    assert!(!lost.is_empty() && lost.iter().all(|it| !it.entry.best().unwrap().proved));
    assert_eq!(info.entry.unwrap().best().unwrap().score(), Some(Score(0)));
}

fn shown(book: &Book) -> Option<Score> {
    book.query(&position("h8 i9 j8")).unwrap().entry?.best()?.score()
}

#[test]
fn a_mark_that_is_withdrawn_leaves_no_result_behind() {
    let (book, marked) = (book(&[]), position("h8 i9 j8 o15"));
    let mark = |mark| ValueEdit { mark: Some(mark), ..ValueEdit::default() };
    book.set_value(&marked, mark(b'w' as i8)).unwrap();
    let book = grown(book, 1, |_, _| Score(7));
    assert_eq!(shown(&book).and_then(MoveResult::of), Some(MoveResult::Loss));
    book.set_value(&marked, mark(b'w' as i8)).unwrap();
    assert_eq!(
        shown(&book).and_then(MoveResult::of),
        Some(MoveResult::Loss),
        "nothing has changed"
    );
    book.set_value(&marked, mark(-1)).unwrap();
    assert_eq!(shown(&grown(book, 1, |_, _| Score(7))), Some(Score(7)));
}

/// The same book, as a later version of Nacre finds it.
fn after_an_upgrade(book: Book) -> Book {
    let mut keys = Vec::new();
    let note = |key, _| {
        keys.push(key);
        Ok(())
    };
    book.scan(note).unwrap();
    for key in keys {
        let credit = |entry: &mut Entry| {
            let found = entry.values.iter_mut().filter(|it| it.is_by_nacre());
            found.for_each(|it| it.source = "Nacre 0.0.1".to_owned());
        };
        book.writing(|| book.update(&key, credit)).unwrap();
    }
    book
}

#[test]
fn a_result_that_an_earlier_version_backed_up_is_withdrawn_too() {
    let (book, marked) = (book(&[]), position("h8 i9 j8 o15"));
    let mark = |mark| ValueEdit { mark: Some(mark), ..ValueEdit::default() };
    book.set_value(&marked, mark(b'w' as i8)).unwrap();
    let book = after_an_upgrade(grown(book, 1, |_, _| Score(7)));
    assert_eq!(shown(&book).and_then(MoveResult::of), Some(MoveResult::Loss));
    book.set_value(&marked, mark(-1)).unwrap();
    assert_eq!(shown(&book), None);
}

#[test]
fn an_earlier_versions_search_answers_for_its_depth_and_yields_to_a_deeper_one() {
    let here = position("h8 i9 j8");
    let save = |book: &Book, name, score, depth| {
        let lines = vec![Line { score: Score(score), moves: vec![point(name)] }];
        let analysis = Analysis { lines, depth, nodes: 1000, ..Analysis::default() };
        book.save_analysis(&here, &Request::default(), &analysis).unwrap();
    };
    let best = |book: &Book, depth| {
        let answer = book.answer(&here, &Request::default().with_depth(depth)).unwrap();
        answer.and_then(|it| it.analysis.best())
    };
    let old = book(&[]);
    save(&old, "i8", 90, 10);
    let old = after_an_upgrade(old);
    assert_eq!((best(&old, 10), best(&old, 11)), (Some(point("i8")), None));
    save(&old, "i7", 20, 14);
    assert_eq!(best(&old, 10), Some(point("i7")));
    assert_eq!(best(&book(&[("h8 i9 j8 i8", said("Nacre export", 0, 30))]), 10), None);
}

#[test]
fn neither_shallow_nor_barred_moves_set_a_positions_value() {
    let mut barred = said("a", -900, 9);
    barred.value.mark = b'x' as i8;
    let deep = grown(book(&[("h8 i9 j8 o15", barred)]), 1, |_, _| Score(7));
    let hopeful = |position: &Position, _| match position.to_move() {
        Color::White => Score(300),
        _ => Score(-300),
    };
    let book = grown_at(2, deep, 8, hopeful);
    let moves = book.query(&position("h8 i9 j8")).unwrap().moves;
    assert!(moves.iter().any(|it| it.score() == Some(Score(300))));
    assert_eq!((shown(&book), moves[0].score()), (Some(Score(7)), Some(Score(7))));
    assert!(moves[moves.len() - 1].entry.is_barred());
}

#[test]
fn advice_outlasts_a_proof_and_each_persons_value_is_kept() {
    let both = entry([marked(b'x'), StoredValue::proof(Score::loss_in(2))]);
    assert!(both.is_barred() && both.db_value().mark == b'x' as i8);
    let book = book(&[("", both.values[0].clone()), ("", both.values[1].clone())]);
    let records = book.to_records(Scope::default()).unwrap();
    assert!(records[0].notes(NodeId::ROOT).comment.contains("mark x"));
    let mut merged = entry([said("", 1, 0)]);
    for value in [1, 2, 2, 3] {
        merged.merge(vec![entry([said("", value, 0)])]);
    }
    assert_eq!(merged.values.iter().map(|it| it.value.score).collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn an_estimate_answers_only_for_a_search_that_is_no_longer_than_its_own() {
    let answers = |book: &Book, request: Request| {
        book.answer(&position("h8 i9 j8"), &request).unwrap().is_some()
    };
    let nodes = |nodes| Request::default().with_nodes(nodes);
    let millis = |millis| Request::default().with_time(Duration::from_millis(millis));
    // Many short searches back up a great depth, and still stand in for no long one.
    let short = grown(book(&[]), 30, |_, rank| Score(-200 * rank as i32));
    assert!(answers(&short, nodes(5000)) && answers(&short, millis(5)));
    assert!(!answers(&short, nodes(100_000)) && !answers(&short, millis(100)));
    assert!(!answers(&short, Request::default()));
    let imported = |value| book(&[("h8 i9 j8 i8", value)]);
    assert!(!answers(&imported(said("a", 0, 4)), millis(1000)));
    assert!(answers(&imported(said("a", 0, 30)), millis(1000)));
    assert!(answers(&imported(marked(b'w')), Request::default()));
    assert!(!answers(&imported(marked(b'd')), millis(1000)), "another move may win");
}

#[test]
fn a_bound_is_never_a_result_and_some_wins_have_no_length() {
    let tag =
        |mark, score, bound| StoredValue::new("a", Value { mark, score, depth: 9, bound }).tag();
    for (score, bound) in [29_976, -29_976]
        .map(|it| [(it, Bound::Upper), (it, Bound::Lower), (it, Bound::None)])
        .concat()
    {
        let value = StoredValue::new("a", Value { score, bound, ..Value::NONE });
        assert_eq!((value.result(), value.score(), value.tag()), (None, None, String::new()));
    }
    assert_eq!(tag(-1, -29_976, Bound::Exact), "w25");
    assert_eq!(tag(b'w' as i8, -29_500, Bound::Exact), "w*");
    assert_eq!(tag(b'l' as i8, 29_500, Bound::Lower), "l*");
}

#[test]
fn a_mark_hides_no_later_value_and_a_cleared_one_is_gone() {
    let (here, mark) =
        (position("h8"), |mark| ValueEdit { mark: Some(mark), ..ValueEdit::default() });
    let best = |book: &Book| book.query(&here).unwrap().entry.unwrap().best().unwrap();
    let search = |book: &Book, depth| {
        book.edit(&here, |it, _| it.add_found(StoredValue::found(Score(7), depth, 0))).unwrap();
    };
    let forced = book(&[("h8", said("a", 50, 3))]);
    forced.set_value(&here, mark(b'!' as i8)).unwrap();
    search(&forced, 20);
    assert_eq!((best(&forced).value.score, best(&forced).tag()), (7, "!".into()));

    let mut won = said("a", -29_988, 30);
    won.value.mark = b'w' as i8;
    for value in [won, said("a", -29_988, 30), StoredValue::found(Score::loss_in(4), 30, 0)] {
        let book = book(&[("h8", value)]);
        book.set_value(&here, mark(-1)).unwrap();
        assert_eq!((best(&book).result(), best(&book).tag()), (None, String::new()));
        search(&book, 5);
        assert_eq!(best(&book).score(), Some(Score(7)));
    }
}
