"""A match against Nacre at a fixed number of nodes."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import nacre
from teacher.arrays import WAIT, Evaluate, Floats
from teacher.search import search


def play_match(
    openings: Sequence[nacre.Position], evaluate: Evaluate, visits: int, nodes: int
) -> Floats:
    """The teacher's scores, in a row for each opening: with Black, and with White."""
    batch = nacre.Batch(2 * len(openings), openings[0].rule, openings[0].size)
    for game in range(len(batch)):
        batch[game] = openings[game // 2]
    colors = np.resize([1, -1], len(batch))
    engine = nacre.Engine()

    def reply(position: nacre.Position) -> int:
        best = engine.analyse(position, nodes=nodes).best
        return WAIT if best is None else position.action_of(best)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        while not batch.done.all():
            actions = np.full(len(batch), WAIT)
            games = np.flatnonzero(~batch.done & (batch.to_move != colors))
            actions[games] = list(threads.map(reply, [batch[game] for game in games]))
            batch.step(actions)
            games = np.flatnonzero(~batch.done)
            if len(games):
                actions[:] = WAIT
                actions[games] = search(batch, games, evaluate, visits).actions
                batch.step(actions)
    return np.asarray((1 + batch.winners * colors) / 2, np.float32).reshape(-1, 2)


def summary(scores: Floats) -> str:
    wins, draws, losses = (int((scores == score).sum()) for score in (1, 0.5, 0))
    text = f"+{wins} ={draws} -{losses}, {scores.mean():.1%}"
    if len(scores) < 2:
        return text
    # The two games of an opening are not independent, so the error is that of the pairs.
    error = scores.mean(1).std(ddof=1) / np.sqrt(len(scores))
    return f"{text} with a standard error of {error:.1%}"
