"""Positions to learn from, each with its targets."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import nacre
from teacher.arrays import WAIT, Floats, Mask, Planes, certain
from teacher.selfplay import PlayedGame

# A record for each position. Its planes and its candidates are packed, eight to a byte.
Samples: TypeAlias = NDArray[np.void]

# How much of the result's target is the game's outcome. The rest is the search's less noisy guess.
OUTCOME_SHARE = 0.5
# The games that are replayed at once.
REPLAYED = 1024


def of_games(games: Sequence[PlayedGame]) -> Samples:
    """The searched positions, less those with a quick win, which the network is never shown."""
    parts = [games[first : first + REPLAYED] for first in range(0, len(games), REPLAYED)]
    return np.concatenate([samples for part in parts for samples in _replay(part)])


def unpack(samples: Samples, size: list[int]) -> tuple[Planes, Mask, Floats, Floats]:
    """The planes, the candidates, the policies and the results."""
    width, height = size
    planes = np.unpackbits(samples["planes"], axis=2, count=width * height)
    return (
        planes.reshape(len(samples), -1, height, width),
        np.unpackbits(samples["candidates"], axis=1, count=width * height + 1).astype(np.bool_),
        samples["policy"].astype(np.float32),
        samples["result"].astype(np.float32),
    )


def _replay(games: Sequence[PlayedGame]) -> list[Samples]:
    batch = nacre.Batch(len(games), games[0].end.rule, games[0].end.size)
    lines = [[game.end.action_of(move) for move in game.end.moves] for game in games]
    lengths = np.array([len(line) for line in lines])
    openings = lengths - [len(game.results) for game in games]
    winners = np.array([{"black": 1, "white": -1}.get(str(game.end.result), 0) for game in games])
    found = []
    for ply in range(lengths.max()):
        rows = np.flatnonzero((openings <= ply) & (ply < lengths) & ~batch.quick_wins())
        if len(rows):
            planes = batch.planes(threats=True)[rows]
            searches = [(games[row], ply - openings[row]) for row in rows.tolist()]
            policies = np.stack([game.policies[search] for game, search in searches])
            results = np.stack([game.results[search] for game, search in searches])
            outcomes = certain((winners * batch.to_move)[rows])
            found.append(
                _records(
                    planes=np.packbits(planes.reshape(*planes.shape[:2], -1), axis=2),
                    candidates=np.packbits(batch.candidates()[rows], axis=1),
                    policy=policies.astype(np.float16),
                    result=OUTCOME_SHARE * outcomes + (1 - OUTCOME_SHARE) * results,
                )
            )
        batch.step([line[ply] if ply < len(line) else WAIT for line in lines])
    return found


def _records(**columns: NDArray[Any]) -> Samples:
    fields = [(name, column.dtype, column.shape[1:]) for name, column in columns.items()]
    records = np.empty(len(columns["policy"]), fields)
    for name, column in columns.items():
        records[name] = column
    return records
