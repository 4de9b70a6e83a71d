"""A search tree for each game of a batch, as arrays that are indexed by game, node and slot."""

import numpy as np

from teacher.arrays import Floats, Indices, softmax

# A node has a slot for each of its likeliest moves, and its other moves are never tried.
SLOTS = 32
ROOT = 0
# The paper's c_visit. Values count for more against the policy as the visits grow.
VISITS_OFFSET = 50


class Trees:
    """A slot's values are for the player who makes its move."""

    def __init__(self, games: int, nodes: int, actions: int) -> None:
        shape = (games, nodes, min(SLOTS, actions))
        self.actions = np.zeros(shape, np.intp)
        self.logits = np.zeros(shape, np.float32)
        self.visits = np.zeros(shape, np.float32)
        self.value_sums = np.zeros(shape, np.float32)
        # The root is nobody's child, so it stands for none.
        self.children = np.full(shape, ROOT, np.int32)
        self.estimates = np.zeros(shape[:2], np.float32)

    def expand(
        self, games: Indices, node: int, logits: Floats, estimates: Floats, ranking: Floats
    ) -> None:
        """Gives a new node the actions that rank highest. An illegal action has the logit -inf."""
        slots = self.actions.shape[2]
        actions = np.argpartition(-ranking, slots - 1, axis=1)[:, :slots]
        self.actions[games, node] = actions
        self.logits[games, node] = np.take_along_axis(logits, actions, 1)
        self.estimates[games, node] = estimates

    def advantages(self, games: Indices, nodes: Indices | int) -> Floats:
        """What the search adds to each slot's logit: its completed Q-value, scaled.

        An unvisited move gets a mix of the node's own estimate and its visited moves' values. That
        is subtracted from all, so moves with no slot need nothing added either.
        """
        visits = self.visits[games, nodes]
        values = self.value_sums[games, nodes] / np.maximum(visits, 1)
        weights = np.where(visits > 0, softmax(self.logits[games, nodes]) + 1e-30, 0)
        mean = (weights * values).sum(1) / np.maximum(weights.sum(1), 1e-30)
        total = visits.sum(1)
        mixed = (self.estimates[games, nodes] + total * mean) / (1 + total)
        # Halved, as the paper's values span 1 and these span 2.
        scale = (VISITS_OFFSET + visits.max(1, keepdims=True)) / 2
        return np.where(visits > 0, scale * (values - mixed[:, None]), 0).astype(np.float32)

    def select(self, games: Indices, nodes: Indices) -> Indices:
        """Below the root: the slot whose visits lag furthest behind the improved policy."""
        visits = self.visits[games, nodes]
        policy = softmax(self.logits[games, nodes] + self.advantages(games, nodes))
        slots: Indices = (policy - visits / (1 + visits.sum(1, keepdims=True))).argmax(1)
        return slots
