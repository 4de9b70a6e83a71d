"""Gumbel AlphaZero's search, for all the games of a batch at once.

It follows Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel"
(ICLR 2022). The batch itself walks down the trees and back, so no position is ever copied.
"""

from dataclasses import dataclass

import numpy as np

import nacre
from teacher.arrays import WAIT, Evaluate, Floats, Indices, certain, softmax, value
from teacher.tree import ROOT, Trees


@dataclass(frozen=True)
class Decisions:
    """What the search found, with a row for each game that it was asked about."""

    actions: Indices
    policies: Floats
    results: Floats


def search(
    batch: nacre.Batch,
    games: Indices,
    evaluate: Evaluate,
    visits: int,
    rng: np.random.Generator | None = None,
) -> Decisions:
    """Chooses a move in those games, none of which is over. With `rng` it explores."""
    logits, results = evaluate(batch.planes(threats=True)[games])
    logits = np.where(batch.candidates()[games], logits, np.float32(-np.inf))
    ranking = logits if rng is None else logits + rng.gumbel(size=logits.shape).astype(np.float32)
    state = _Search(batch, evaluate, visits, logits.shape[1])
    state.trees.expand(games, ROOT, logits, value(results), ranking)
    actions, rows = state.trees.actions[games, ROOT], np.arange(len(games))
    ranking = np.take_along_axis(ranking, actions, 1)
    legal = np.isfinite(ranking).sum(1)

    # Sequential halving: the moves that remain get equal visits, and the better half goes on.
    for width, count in halving(visits):
        order = np.argsort(-(ranking + state.trees.advantages(games, ROOT)), 1)
        np.put_along_axis(ranking, order[:, width:], -np.inf, 1)
        for visit in range(count):
            state.simulate(games, order[rows, visit % np.minimum(width, legal)])

    advantages = state.trees.advantages(games, ROOT)
    slots = (ranking + advantages).argmax(1)
    logits[rows[:, None], actions] += advantages
    results = state.result_sums[games, slots] / state.trees.visits[games, ROOT, slots][:, None]
    results[batch.quick_wins()[games]] = certain(np.array(1))
    return Decisions(actions[rows, slots], softmax(logits), results)


def halving(visits: int) -> list[tuple[int, int]]:
    """The moves and the visits of each round. There are two visits at least."""
    rounds = max((count for count in (2, 3, 4) if count * 2**count <= visits), default=1)
    widths = [2**power for power in range(rounds, 1, -1)]
    plan = [(width, visits // rounds // width * width) for width in widths]
    return [*plan, (2, visits - sum(count for _, count in plan))]


class _Search:
    def __init__(self, batch: nacre.Batch, evaluate: Evaluate, visits: int, actions: int) -> None:
        self.batch, self.evaluate = batch, evaluate
        self.trees = Trees(len(batch), visits + 1, actions)
        self.newest = ROOT
        # Only the root's moves need more than a value.
        self.result_sums = np.zeros((len(batch), self.trees.actions.shape[2], 3), np.float32)

    def simulate(self, games: Indices, first: Indices) -> None:
        """Goes down from that slot of each root to a leaf, values it, and comes back up."""
        trees, path = self.trees, []
        depths, last_nodes, last_slots = np.zeros((3, len(self.batch)), np.intp)
        going, nodes, slots = games, np.full(len(games), ROOT), first
        while len(going):
            actions = np.full(len(self.batch), WAIT)
            actions[going] = trees.actions[going, nodes, slots]
            self.batch.step(actions)
            path.append((going, nodes, slots))
            depths[going] += 1
            last_nodes[going], last_slots[going] = nodes, slots
            children = trees.children[going, nodes, slots]
            going, nodes = going[children != ROOT], children[children != ROOT]
            slots = trees.select(going, nodes)

        results, expanded = self.value_leaves(games)
        trees.children[expanded, last_nodes[expanded], last_slots[expanded]] = self.newest
        self.batch.undo(depths)

        results = np.where(depths[:, None] % 2, results[:, ::-1], results)
        self.result_sums[games, first] += results[games]
        for depth, (going, nodes, slots) in enumerate(path):
            trees.visits[going, nodes, slots] += 1
            trees.value_sums[going, nodes, slots] += (-1) ** depth * value(results[going])

    def value_leaves(self, games: Indices) -> tuple[Floats, Indices]:
        """Each game's result as it stands, and the games in which it was not yet decided."""
        batch, is_won = self.batch, self.batch.quick_wins()
        results = certain(np.where(is_won, 1, batch.winners * batch.to_move))
        games = games[~(is_won | batch.done)[games]]
        self.newest += 1
        if len(games):
            logits, results[games] = self.evaluate(batch.planes(threats=True)[games])
            logits = np.where(batch.candidates()[games], logits, np.float32(-np.inf))
            self.trees.expand(games, self.newest, logits, value(results[games]), logits)
        return results, games
