"""The types of the arrays, and the conventions that they share.

A result is three probabilities for the side to move: win, draw and loss. Reversing them gives the
opponent's.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Planes: TypeAlias = NDArray[np.uint8]
# From planes with threats to a logit for each action, and a result.
Evaluate: TypeAlias = Callable[[Planes], tuple[Floats, Floats]]

# The action of a game that does not move.
WAIT = -1


def certain(values: NDArray[np.integer]) -> Floats:
    """The results of games that are won (1), drawn (0) or lost (-1)."""
    return np.eye(3, dtype=np.float32)[1 - values]


def value(results: Floats) -> Floats:
    """The expected outcomes, from -1 to 1."""
    return results[..., 0] - results[..., 2]


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max(-1, keepdims=True))
    weights /= weights.sum(-1, keepdims=True)
    return weights
