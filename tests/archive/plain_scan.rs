//! The index agrees with a plain scan of the games, which compares stones and knows no hashes.

use std::collections::{BTreeMap, BTreeSet};

use nacre::formats::sgf;
use nacre::game::{ByColor, GameResult, NodeId, SetUp};
use nacre::store::archive::{Archive, Filter, GameId, Winner};
use nacre::{Color, Move, Point, Position, Record, Rule, Size};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::desk::Desk;

const NAMES: [&str; 3] = ["Alpha", "Beta", "Gamma"];
const DATES: [&str; 3] = ["2022-12-31", "2023-01-01", "2024-06-15"];
const EVENTS: [&str; 2] = ["Cup", "League"];
const OPENING_RULES: [&str; 2] = ["swap", "swap2"];

struct Game {
    record: Record,
    positions: Vec<Position>,
}

type Stones = (Rule, Size, Color, [BTreeSet<Point>; 2]);

fn turns(size: Size) -> std::ops::Range<u8> {
    0..if size.width() == size.height() { 8 } else { 4 }
}

fn turned(point: Point, size: Size, turn: u8) -> Point {
    let x = if turn & 1 == 0 { point.column() } else { size.width() - 1 - point.column() };
    let y = if turn & 2 == 0 { point.row() } else { size.height() - 1 - point.row() };
    if turn & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
}

fn stones(position: &Position, turn: u8) -> Stones {
    let size = position.size();
    let of = |color| position.stones(color).map(|stone| turned(stone, size, turn)).collect();
    (position.rule(), size, position.to_move(), Color::BOTH.map(of))
}

/// Few points, so that games transpose often.
fn random_game(random: &mut Random, number: usize) -> Record {
    let size: Size = ["7", "7", "6", "7x5"].choose(random).unwrap().parse().unwrap();
    let mut record = Record::new(*[Rule::Renju, Rule::Freestyle].choose(random).unwrap(), size);
    let turn = random.random_range(turns(size));
    let mut points =
        ["d4", "d3", "c4", "c3", "e5", "b2"].map(|it| turned(it.parse().unwrap(), size, turn));
    points[random.random_range(0..3)..].shuffle(random);
    let mut points = points.into_iter();
    if random.random_ratio(1, 10) {
        record.set_up = SetUp::by_count(ByColor([points.next().into_iter().collect(), Vec::new()]));
    }
    for point in points.take(random.random_range(0..7)) {
        if random.random_ratio(1, 12) {
            record.push(Move::Pass);
        }
        record.push(point.into());
    }
    for _ in 0..[0, 0, 0, 1, 2][random.random_range(0..5)] {
        record.push(Move::Pass);
    }
    record.name = number.to_string();
    record.players = ByColor::from_fn(|_| NAMES.choose(random).unwrap().to_string());
    let wins = Color::BOTH.map(|color| Some(GameResult::Win(color)));
    record.result = *[wins[0], wins[1], Some(GameResult::Draw), None].choose(random).unwrap();
    for (name, values) in [("DT", &DATES[..]), ("EV", &EVENTS), ("OR", &OPENING_RULES)] {
        if random.random_ratio(4, 5) {
            record.notes_mut(NodeId::ROOT).add(name, values.choose(random).unwrap());
        }
    }
    record
}

fn random_filter(random: &mut Random) -> Filter {
    let mut pick = |values: &[&str]| {
        random.random_ratio(1, 8).then(|| values.choose(random).unwrap().to_string())
    };
    let mut filter = Filter::default();
    (filter.player, filter.against, filter.event) = (pick(&NAMES), pick(&NAMES), pick(&EVENTS));
    let color = pick(&["black", "white"]).or_else(|| pick(&["black", "white"]));
    let has_name = filter.player.is_some() || filter.against.is_some();
    filter.color = color.filter(|_| has_name).map(|it| it.parse().unwrap());
    filter.since = pick(&DATES).map(|it| it.parse().unwrap());
    filter.until = pick(&DATES).map(|it| it.parse().unwrap());
    filter.result = pick(&["black", "white", "draw"]).map(|it| it.parse().unwrap());
    filter.opening_rule = pick(&OPENING_RULES).map(|it| it.parse().unwrap());
    filter.rule = pick(&["renju"]).map(|it| it.parse().unwrap());
    filter
}

fn winner(game: &Game) -> Option<Winner> {
    let on_board = game.positions.last()?.outcome().map(|it| it.winner());
    Some(
        game.record.result.map(GameResult::winner).or(on_board)?.map_or(Winner::Draw, Winner::from),
    )
}

fn passes(game: &Game, filter: &Filter) -> bool {
    let (record, fact) = (&game.record, |name| game.record.notes(NodeId::ROOT).get(name));
    let is =
        |name: &Option<String>, color| name.as_ref().is_none_or(|it| *it == record.players[color]);
    let plays = |color: Color| {
        filter.color.is_none_or(|it| it == color)
            && is(&filter.player, color)
            && is(&filter.against, color.opponent())
    };
    Color::BOTH.into_iter().any(plays)
        && filter.event.as_deref().is_none_or(|event| fact("EV") == Some(event))
        && filter.opening_rule.is_none_or(|it| fact("OR") == Some(&it.to_string()))
        && filter.since.is_none_or(|it| fact("DT").is_some_and(|date| *date >= *it.to_string()))
        && filter.until.is_none_or(|it| fact("DT").is_some_and(|date| *date <= *it.to_string()))
        && filter.result.is_none_or(|result| winner(game) == Some(result))
        && filter.rule.is_none_or(|rule| record.rule == rule)
}

/// Returns the number of games that reached the position.
fn compare(
    archive: &Archive,
    games: &BTreeMap<GameId, Game>,
    asked: &Position,
    filter: &Filter,
) -> usize {
    let (size, wanted) = (asked.size(), stones(asked, 0));
    let (mut reached, mut next) = (BTreeMap::new(), BTreeMap::<_, [u64; 4]>::new());
    let kept = games.iter().filter(|(_, game)| game.record.size == size && passes(game, filter));
    for (&id, game) in kept {
        let fits = |at: &Position| {
            turns(size).filter(|&turn| stones(at, turn) == wanted).collect::<Vec<_>>()
        };
        let mut places = game.positions.iter().map(fits).enumerate();
        let Some((place, turns)) = places.find(|(_, turns)| !turns.is_empty()) else { continue };
        if let Some(played) = game.record.moves().get(place) {
            let images = turns.iter().filter_map(|&turn| Some(turned(played.point()?, size, turn)));
            let counts = next.entry(images.collect::<BTreeSet<_>>()).or_default();
            counts[0] += 1;
            if let Some(winner) = winner(game) {
                counts[winner as usize + 1] += 1;
            }
        }
        reached.insert(id, (place, turns));
    }

    let explored = archive.explore(asked, filter).unwrap();
    let moves = explored.moves.iter().map(|it| {
        let counts = [it.tally.games, it.tally.black_wins, it.tally.white_wins, it.tally.draws];
        (it.mirrors.iter().copied().chain(it.played.point()).collect(), counts)
    });
    let context = format!("{:?} {filter:?}", stones(asked, 0));
    assert_eq!(
        (explored.total, explored.moves.len()),
        (reached.len() as u64, next.len()),
        "{context}"
    );
    assert_eq!(moves.collect::<BTreeMap<_, _>>(), next, "{context}");
    assert!(explored.moves.is_sorted_by(|one, other| one.tally.games >= other.tally.games));

    let found = archive.find(Some(asked), filter, 8).unwrap();
    let mut newest: Vec<_> = reached.keys().copied().collect();
    newest
        .sort_by_key(|id| std::cmp::Reverse((games[id].record.notes(NodeId::ROOT).get("DT"), *id)));
    assert_eq!(archive.ids(Some(asked), filter, usize::MAX).unwrap(), newest, "{context}");
    assert_eq!((found.total, found.games.len()), (explored.total, newest.len().min(8)));
    for (listed, id) in found.games.iter().zip(newest) {
        let ((place, turns), moves) = (&reached[&id], games[&id].record.moves());
        let image = |turn| moves.iter().map(move |it| it.point().map(|it| turned(it, size, turn)));
        let is_shown = |&turn: &u8| image(turn).eq(listed.moves.iter().map(|it| it.point()));
        assert_eq!((listed.id, listed.reached_after), (id, *place), "{context}");
        assert!(turns.iter().any(is_shown), "{context}");
    }
    reached.len()
}

#[test]
fn find_and_explore_agree_with_a_plain_scan() {
    for seed in 0..2 {
        let (random, desk) = (&mut Random::seed_from_u64(seed), Desk::new());
        let mut games = BTreeMap::new();
        // The second file lies across two of the index's blocks, and the third is further on.
        for first in [1, 8150, 30_000] {
            desk.archive();
            desk.sql(&format!("UPDATE sqlite_sequence SET seq = {first} - 1"));
            let records: Vec<_> = (first..first + 100).map(|id| random_game(random, id)).collect();
            let text: String = records.iter().map(sgf::write).collect();
            assert_eq!(desk.import(&format!("{first}.sgf"), text).added, 100, "seed {seed}");
            let game = |record: Record| Game { positions: record.positions().unwrap(), record };
            games.extend((first as GameId..).zip(records.into_iter().map(game)));
        }
        let archive = desk.archive();
        let gone: Vec<_> =
            games.extract_if(.., |_, _| random.random_ratio(1, 10)).map(|it| it.0).collect();
        archive.remove_games(&gone).unwrap();

        let (all, mut shared): (Vec<_>, _) = (games.values().collect(), 0);
        for _ in 0..200 {
            let position = all.choose(random).unwrap().positions.choose(random).unwrap();
            let turn = random.random_range(turns(position.size()));
            let (rule, size, to_move, sides) = stones(position, turn);
            let [black, white] = sides.map(Vec::from_iter);
            let asked = Position::set_up(rule, size, &black, &white, to_move).unwrap();
            let filter = random_filter(random);
            shared += usize::from(compare(&archive, &games, &asked, &filter) > 1);
            let passing = all.iter().filter(|game| passes(game, &filter)).count();
            assert_eq!(archive.find(None, &filter, 0).unwrap().total, passing as u64, "{filter:?}");
        }
        assert!(shared > 50, "only {shared} positions were reached by several games");
    }
}
