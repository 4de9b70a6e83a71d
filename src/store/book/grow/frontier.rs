//! The part of the book that is being grown, read as it is needed.
//!
//! A line costs the score that its moves give away, and a little for each ply. The cheapest line is
//! searched next, so the book goes deep where both sides play well, and widens as it does. All that
//! this needs is in the book, which is why growing can stop and go on at any time.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::search::{Found, Job};
use crate::engine::Score;
use crate::game::{Point, Position};
use crate::store::book::entry::Entry;
use crate::store::book::error::Result;
use crate::store::book::key::Key;
use crate::store::book::query::{for_mover, is_shallow};
use crate::store::book::storage::Book;
use crate::store::book::value::{MoveResult, OWN, PERSON, StoredValue};

/// Going a ply deeper is as useful as turning to a move that is this much worse.
const PLY_COST: i32 = 30;
const ROOT: usize = 0;

pub struct Frontier {
    nodes: Vec<Node>,
    places: HashMap<Key, usize>,
    unsaved: BTreeSet<usize>,
}

struct Node {
    key: Key,
    entry: Entry,
    /// The moves that have a value, once they have been read.
    children: Option<Vec<usize>>,
    parents: Vec<usize>,
    /// The most that the other moves are worth, once they have been ranked.
    rest: Option<Score>,
    /// Of the cheapest search at or below this position.
    cost: Option<i32>,
    is_busy: bool,
}

impl Node {
    /// The value to back up. An imported estimate serves only until Nacre has its own, which
    /// searches below can improve.
    fn value(&self) -> Option<StoredValue> {
        let best = self.entry.best()?;
        let stands =
            best.result().is_some() || (best.source == PERSON && best.exact_score().is_some());
        Some(self.entry.own().filter(|_| !stands).cloned().unwrap_or(best))
    }

    fn score(&self) -> Option<Score> {
        self.value()?.exact_score()
    }

    fn depth(&self) -> u32 {
        self.entry.own().map_or(0, |own| own.value.depth.max(0) as u32)
    }

    fn is_proved_lost(&self) -> bool {
        self.value().is_some_and(|it| it.proved && it.result() == Some(MoveResult::Win))
    }
}

impl Frontier {
    pub fn new(book: &Book, position: &Position) -> Result<Self> {
        let mut frontier =
            Self { nodes: Vec::new(), places: HashMap::new(), unsaved: BTreeSet::new() };
        frontier.node(book, Key::of(position))?;
        // What is found here bears on the positions before it, if they were grown too.
        let mut before = position.clone();
        while before.undo().is_some_and(|played| played.point().is_some()) {
            let node = frontier.node(book, Key::of(&before))?;
            frontier.read_moves(book, node)?;
        }
        Ok(frontier)
    }

    pub fn score(&self) -> Option<Score> {
        self.nodes[ROOT].score()
    }

    pub fn is_settled(&self) -> bool {
        self.nodes[ROOT].cost.is_none() && self.nodes.iter().all(|node| !node.is_busy)
    }

    pub fn next_job(&mut self, book: &Book, is_over: impl Fn() -> bool) -> Result<Option<Job>> {
        let mut at = ROOT;
        while !is_over() {
            match self.cheapest(at) {
                None => break,
                // Its cost was a guess, so the choice is made anew.
                Some(_) if self.nodes[at].children.is_none() => {
                    self.read_moves(book, at)?;
                    at = ROOT;
                }
                Some((_, Some(child))) => at = child,
                Some((_, None)) => {
                    self.nodes[at].is_busy = true;
                    return self.read_moves(book, at).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// Saves a search's findings with all that follows from them, and counts the new positions.
    pub fn finish(&mut self, book: &Book, job: &Job, found: Found) -> Result<u64> {
        book.writing(|| {
            for (key, value) in found.values {
                let node = self.node(book, key)?;
                self.nodes[node].entry.add_found(value);
                self.unsaved.insert(node);
                self.refresh(node);
            }
            let new = self.save(book)?;
            let node = &mut self.nodes[job.node];
            // The other moves were ranked lower before, perhaps by a deeper search.
            let rest = node.rest.map_or(found.rest, |earlier| earlier.min(found.rest));
            (node.rest, node.is_busy) = (Some(rest), false);
            self.read_moves(book, job.node)?;
            self.nodes[job.node].entry.add_search(found.nodes);
            self.unsaved.insert(job.node);
            Ok(new + self.save(book)?)
        })
    }

    pub fn save(&mut self, book: &Book) -> Result<u64> {
        book.writing(|| {
            let mut new = 0;
            for node in std::mem::take(&mut self.unsaved) {
                let Node { key, entry, .. } = &self.nodes[node];
                if let Some(own) = entry.own() {
                    new += book.update(key, |stored| stored.add_found(own.clone()))?.new;
                }
            }
            Ok(new)
        })
    }

    fn node(&mut self, book: &Book, key: Key) -> Result<usize> {
        if let Some(&node) = self.places.get(&key) {
            return Ok(node);
        }
        let (node, entry) = (self.nodes.len(), book.get(&key)?.unwrap_or_default());
        let (rest, parents) = (entry.own().and_then(|own| own.rest), Vec::new());
        self.places.insert(key.clone(), node);
        self.nodes.push(Node {
            key,
            entry,
            children: None,
            parents,
            rest,
            cost: None,
            is_busy: false,
        });
        self.refresh(node);
        Ok(node)
    }

    /// Links a position to its moves, and returns the search that would add to them.
    fn read_moves(&mut self, book: &Book, node: usize) -> Result<Job> {
        let layout = self.nodes[node].key.layout()?;
        let (forms, position) = (layout.forms(), layout.position()?);
        let has_fouls = position.rule().has_fouls(position.to_move());
        let (mut children, mut exclude) = (Vec::new(), Vec::new());
        for known in book.moves(&forms, false)? {
            let is_legal = |&point: &Point| !has_fouls || position.foul_at(point).is_none();
            let Some(point) = known.played.point().filter(is_legal) else { continue };
            let child = self.node(book, known.key)?;
            // Another program may be growing the same book.
            if let Some(own) = known.entry.own().filter(|_| self.nodes[child].score().is_none()) {
                self.nodes[child].entry.add(own.clone());
                self.refresh(child);
            }
            if self.nodes[child].score().is_some() {
                exclude.push(point);
                children.push(child);
                if !self.nodes[child].parents.contains(&node) {
                    self.nodes[child].parents.push(node);
                }
            }
        }
        if forms.turns().count() > 1 {
            let mut seen = HashSet::new();
            exclude.extend(forms.empty_points().filter(|&at| !seen.insert(forms.after(at.into()))));
        }
        self.nodes[node].children = Some(children);
        self.refresh(node);
        Ok(Job { node, position, exclude })
    }

    /// Brings a position's value and cost up to date, and those of all that lead to it.
    fn refresh(&mut self, changed: usize) {
        let mut stale = vec![changed];
        while let Some(node) = stale.pop() {
            let before = (self.nodes[node].entry.own().cloned(), self.nodes[node].cost);
            if let Some(value) = self.backed_up(node) {
                self.nodes[node].entry.add_found(value);
            }
            self.nodes[node].cost = self.cheapest(node).map(|(cost, _)| cost);
            let Node { entry, cost, parents, .. } = &self.nodes[node];
            let is_revalued = entry.own() != before.0.as_ref();
            if is_revalued {
                self.unsaved.insert(node);
            }
            if node == changed || is_revalued || *cost != before.1 {
                stale.extend(parents);
            }
        }
    }

    /// Its depth is one more than its deepest move's, and so never falls as the book grows.
    fn backed_up(&self, node: usize) -> Option<StoredValue> {
        let (rest, children) = (self.nodes[node].rest?, self.nodes[node].children.as_ref()?);
        let children = || children.iter().map(|&child| &self.nodes[child]);
        let score_of = |child: &Node| child.score().map(for_mover);
        let proved = children().filter(|child| child.is_proved_lost()).filter_map(score_of).max();
        let depth_of = |child: &Node| child.value()?.estimate_depth();
        // Searches below cannot deepen an imported move's rivals at once, so it sets no standard.
        let searched = children().filter(|child| child.value().is_some_and(|it| it.source == OWN));
        let deepest = searched.filter_map(depth_of).max();
        let counts = |it: &&Node| !it.entry.is_barred() && !is_shallow(depth_of(it), deepest);
        let mut score = children().filter(counts).filter_map(score_of).fold(rest, Score::max);
        // A position is lost only if every move loses.
        if MoveResult::of(score) == Some(MoveResult::Win) {
            score = children().filter_map(score_of).fold(rest, Score::max);
        }
        let score = proved.unwrap_or(score);
        let depth = 1 + children().map(Node::depth).max().unwrap_or(0);
        Some(StoredValue {
            proved: proved.is_some(),
            rest: Some(rest),
            ..StoredValue::found(score, depth, 0)
        })
    }

    /// The cost of the cheapest search, and the move towards it unless it is of this position.
    fn cheapest(&self, index: usize) -> Option<(i32, Option<usize>)> {
        let node = &self.nodes[index];
        let is_closed =
            node.entry.is_barred() || node.entry.best().is_some_and(|it| it.result().is_some());
        // The first position gets its moves in any case.
        let is_exempt = index == ROOT
            && (node.rest.is_none() || node.entry.best().is_some_and(|it| it.result().is_none()));
        if is_closed && !is_exempt {
            return None;
        }
        let (Some(rest), Some(children)) = (node.rest, &node.children) else {
            return (!node.is_busy).then_some((0, None));
        };
        let score_of = |child: usize| self.nodes[child].score().map(for_mover);
        let best = children.iter().filter_map(|&child| score_of(child)).fold(rest, Score::max);
        let step = |score: Score| best.value() - score.value() + PLY_COST;
        let deeper = children.iter().filter_map(|&child| {
            Some((step(score_of(child)?) + self.nodes[child].cost?, Some(child)))
        });
        let wider = (!node.is_busy && !rest.is_loss()).then(|| (step(rest), None));
        deeper.chain(wider).min_by_key(|&(cost, _)| cost)
    }
}
