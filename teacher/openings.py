"""Random openings for self-play."""

from collections.abc import Iterator

import numpy as np

import nacre
from teacher.arrays import WAIT, Evaluate, value

FEWEST_STONES, MOST_STONES = 2, 7
# The stones lie within this distance of a point that is as far from the edge, if there is room.
RADIUS = 3
# Of each lot that is drawn, this many of the most level are kept.
DRAWN, KEPT = 256, 64


def openings(
    rule: str, size: list[int], evaluate: Evaluate, rng: np.random.Generator
) -> Iterator[nacre.Position]:
    """Endless openings. Most random ones are lopsided, so the network picks among them."""
    batch = nacre.Batch(DRAWN, rule, size)
    width, height = size
    rows, columns = np.divmod(np.arange(width * height), width)
    while True:
        is_near = np.ones((DRAWN, width * height), np.bool_)
        for side, places in (width, columns), (height, rows):
            margin = min(RADIUS, (side - 1) // 2)
            is_near &= abs(places - rng.integers(margin, side - margin, (DRAWN, 1))) <= RADIUS
        stones = rng.integers(FEWEST_STONES, MOST_STONES + 1, DRAWN)
        batch.reset()
        for placed in range(MOST_STONES):
            allowed = batch.legal_masks()[:, :-1] & is_near
            actions = np.where(allowed, rng.random(allowed.shape), -1).argmax(1)
            batch.step(np.where(placed < stones, actions, WAIT))
        _, results = evaluate(batch.planes(threats=True))
        lead = np.where(batch.quick_wins(), np.inf, abs(value(results)))
        yield from (batch[game] for game in rng.permutation(lead.argsort()[:KEPT]))
