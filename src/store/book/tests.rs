use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::key::{Forms, Key};
use super::*;
use crate::engine::search::{Analysis, Line, Request, Score};
use crate::formats::db::{Bound, Value};
use crate::formats::move_list;
use crate::game::{Color, Move, Point, Position, Rule, Size};
use crate::game::{NodeId, Symmetry};

fn position(moves: &str) -> Position {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    move_list::parse(moves).unwrap().into_iter().for_each(|played| position.play(played).unwrap());
    position
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn said(source: &str, score: i16, depth: i16) -> Opinion {
    Opinion::new(source, Value { score, depth, bound: Bound::Exact, ..Value::NONE })
}

fn marked(mark: u8) -> Opinion {
    Opinion::new("a", Value { mark: mark as i8, ..Value::NONE })
}

fn entry(opinions: impl IntoIterator<Item = Opinion>) -> Entry {
    let mut entry = Entry::default();
    opinions.into_iter().for_each(|opinion| entry.add(opinion));
    entry
}

fn book(opinions: &[(&str, Opinion)]) -> Book {
    let book = Book::in_memory().unwrap();
    for (moves, opinion) in opinions {
        book.edit(&position(moves), |entry| entry.add(opinion.clone())).unwrap();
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
fn depth_decides_within_a_source_and_nowhere_else() {
    let kept = |opinions: [Opinion; 2]| entry(opinions).best().unwrap().value.score;
    assert_eq!(kept([said("a", 1, 20), said("a", 2, 19)]), 1);
    assert_eq!(kept([said("a", 1, 20), said("a", 2, 21)]), 2);
    assert_eq!(kept([said("a", 1, 2), Opinion::found(Score(2), 40)]), 1);
    assert_eq!(kept([said("Nacre 0.0.1", 1, 40), Opinion::found(Score(2), 2)]), 2);
    assert_eq!(kept([said("a", 29_991, 2), said("a", 2, 40)]), 29_991);
    assert_eq!(entry([said("a", 1, 20), said("b", 2, 1)]).opinions.len(), 2);
    let both = entry([said("a", 1, 20), marked(b'w')]);
    assert_eq!((both.opinions[0].value.score, both.opinions[0].tag()), (1, "w*".into()));
}

#[test]
fn nothing_replaces_a_proof() {
    let (proof, here) = (Opinion::proof(Score::win_in(9)), position("h8"));
    let book = book(&[("h8", proof.clone()), ("h8", Opinion::found(Score::loss_in(2), 99))]);
    book.amend(&here, Amendment { mark: Some(b'd' as i8), ..Amendment::default() }).unwrap();
    book.edit(&here, |it| it.merge(entry([said("a", -29_999, 99)]))).unwrap();
    assert_eq!(book.page(&here).unwrap().entry.unwrap().best(), Some(&proof));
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
        merged.merge(text("win", "B"));
        merged.merge(text("", ""));
    }
    assert_eq!(merged, text("no win\nwin", "A/B"));
}

#[test]
fn labels_turn_with_the_board() {
    let book = Book::in_memory().unwrap();
    book.set_label(&position("h8 i9 j8"), point("k7"), "A").unwrap();
    book.set_label(&position("h8"), point("h9"), "B").unwrap();
    let labelled = |moves| {
        let labels = book.page(&position(moves)).unwrap().labels;
        move_list::write(labels.keys())
    };
    assert_eq!(labelled("h8 g9 h10"), "i11");
    assert_eq!(labelled("h8"), "g8 h7 h9 i8");
    book.set_label(&position("h8"), point("g8"), "").unwrap();
    assert_eq!(labelled("h8"), "");
}

#[test]
fn the_book_answers_only_with_a_move_that_it_can_vouch_for() {
    let best = |opinions: &[(&str, Opinion)]| {
        let answer = book(opinions).answer(&position("h8 i9 j8"), &Request::default()).unwrap();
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

fn grown_at(depth: u32, book: Book, searches: u64, score: fn(&Position, usize) -> Score) -> Book {
    let search = |position: &Position, request: &Request| {
        let points = position.legal_points().filter(|&point| request.allows(point));
        let taken = request.exclude.len();
        let line =
            |(rank, point)| Line { score: score(position, taken + rank), moves: vec![point] };
        let lines = points.step_by(7).take(request.lines).enumerate().map(line).collect();
        Analysis { lines, depth, ..Analysis::default() }
    };
    let request = Request { nodes: Some(1), ..Request::default() };
    let plan = grow::Plan { request, time: None, searches: Some(searches) };
    grow::grow(book, &position("h8 i9 j8"), &plan, vec![search], |_| {}).unwrap().0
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
            let moves = halves.page(&key.layout()?.position()?)?.moves;
            let best = moves.iter().filter_map(Known::score).fold(rest, Score::max);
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
    let page = grown(book(&[]), 4, refuted).page(&position("h8 i9 j8")).unwrap();
    let lost: Vec<_> = page.moves.iter().filter(|it| it.fate() == Some(Fate::Loss)).collect();
    assert!(!lost.is_empty() && lost.iter().all(|it| !it.entry.best().unwrap().proved));
    assert_eq!(page.entry.unwrap().best().unwrap().score(), Some(Score(0)));
}

fn shown(book: &Book) -> Option<Score> {
    book.page(&position("h8 i9 j8")).unwrap().entry?.best()?.score()
}

#[test]
fn a_mark_that_is_withdrawn_leaves_no_result_behind() {
    let (book, marked) = (book(&[]), position("h8 i9 j8 o15"));
    let mark = |mark| Amendment { mark: Some(mark), ..Amendment::default() };
    book.amend(&marked, mark(b'w' as i8)).unwrap();
    let book = grown(book, 1, |_, _| Score(7));
    assert_eq!(shown(&book).and_then(Fate::of), Some(Fate::Loss));
    book.amend(&marked, mark(b'w' as i8)).unwrap();
    assert_eq!(shown(&book).and_then(Fate::of), Some(Fate::Loss), "nothing has changed");
    book.amend(&marked, mark(-1)).unwrap();
    assert_eq!(shown(&grown(book, 1, |_, _| Score(7))), Some(Score(7)));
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
    let moves = book.page(&position("h8 i9 j8")).unwrap().moves;
    assert!(moves.iter().any(|it| it.score() == Some(Score(300))));
    assert_eq!((shown(&book), moves[0].score()), (Some(Score(7)), Some(Score(7))));
    assert!(moves[moves.len() - 1].entry.is_barred());
}

#[test]
fn advice_outlasts_a_proof_and_two_peoples_values_are_both_kept() {
    let both = entry([marked(b'x'), Opinion::proof(Score::loss_in(2))]);
    assert!(both.is_barred() && both.summary().unwrap().is_barred());
    let (mut forest, key) = (tree::Forest::default(), Key::of(&position("")));
    forest.add(key.clone(), &key.layout().unwrap(), &both);
    assert!(forest.into_records()[0].notes(NodeId::ROOT).comment.contains("mark x"));
    let mut merged = entry([said("", 1, 0)]);
    for value in [1, 2, 2] {
        merged.merge(entry([said("", value, 0)]));
    }
    assert_eq!(merged.opinions.iter().map(|it| it.value.score).collect::<Vec<_>>(), [1, 2]);
}
