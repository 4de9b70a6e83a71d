"""Games of the network against itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

import nacre
from teacher.arrays import WAIT, Evaluate, Floats
from teacher.openings import openings
from teacher.search import search

# A game that has lasted this long is called a draw, as in Nacre's own self-play.
MOST_MOVES = 140


@dataclass(frozen=True)
class PlayedGame:
    """A game's last position, and what the search found before each move after the opening."""

    end: nacre.Position
    policies: Floats
    results: Floats


@dataclass(frozen=True)
class SelfPlay:
    rule: str
    size: list[int]
    evaluate: Evaluate
    visits: int
    parallel: int

    def games(self, count: int, rng: np.random.Generator) -> Iterator[PlayedGame]:
        """Plays that many games. Each that is begun is finished, or the long ones would be rare."""
        batch = nacre.Batch(min(count, self.parallel), self.rule, self.size)
        starts = islice(openings(self.rule, self.size, self.evaluate, rng), count)
        # The policies and the results so far of each game that is going on.
        labels: dict[int, tuple[list[Floats], list[Floats]]] = {}
        moves_left = np.zeros(len(batch), np.intp)
        while True:
            free = [game for game in range(len(batch)) if game not in labels]
            for game, start in zip(free, starts, strict=False):
                batch[game], labels[game] = start, ([], [])
                moves_left[game] = MOST_MOVES - len(start.moves)
            if not labels:
                return
            games = np.array(list(labels))
            found = search(batch, games, self.evaluate, self.visits, rng)
            actions = np.full(len(batch), WAIT)
            actions[games] = found.actions
            batch.step(actions)
            moves_left[games] -= 1
            is_over = batch.done | (moves_left == 0)
            for row, game in enumerate(list(labels)):
                policies, results = labels[game]
                # Copies, so that a long game does not keep every other game's rows alive.
                policies.append(found.policies[row].copy())
                results.append(found.results[row].copy())
                if is_over[game]:
                    del labels[game]
                    yield PlayedGame(batch[game], np.stack(policies), np.stack(results))
