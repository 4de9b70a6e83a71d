"""Measures the figures of docs/python.md. It needs the package `renju` from PyPI."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import renju  # type: ignore[import-untyped, import-not-found, unused-ignore]

import nacre

POINTS = [(column, row) for column in range(15) for row in range(15)]
NAMES = {(column, row): f"{chr(97 + column)}{row + 1}" for column, row in POINTS}


def moves_per_second(play: Callable[[], int]) -> float:
    """By the time of all this process's threads, so that other programs count for little."""
    started, moves = time.process_time(), 0
    while (spent := time.process_time() - started) < 2:
        moves += play()
    return moves / spent


def shuffled_games_of_renju(orders: list[list[tuple[int, int]]]) -> int:
    moves = 0
    for order in orders:
        board = renju.RenjuBoard(board_size=15, rule="renju")
        for point in order:
            if board.play_move(*point)[0] != renju.BoardStatus.ONGOING:
                break
        moves += len(board)
    return moves


def shuffled_games(orders: list[list[str]]) -> int:
    moves = 0
    for order in orders:
        position = nacre.Position(rule="renju")
        for point in order:
            position.play(point)
            if position.result:
                break
        moves += len(position.moves)
    return moves


def game_of_legal_moves() -> int:
    position = nacre.Position(rule="renju")
    while not position.result:
        position.play(random.choice(position.legal_moves()))
    return len(position.moves)


def step(batch: nacre.Batch, with_arrays: bool) -> int:
    if with_arrays:
        batch.planes()
        batch.legal_masks()
    batch.step(batch.random_actions())
    batch.reset(batch.done)
    return len(batch)


def seconds_to_analyse(threads: int) -> float:
    position = nacre.Position("h8 i9 j10", rule="renju")
    started = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(lambda _: nacre.Engine().analyse(position, nodes=500_000), range(threads)))
    return time.perf_counter() - started


def main() -> None:
    random.seed(1)
    orders = [random.sample(POINTS, len(POINTS)) for _ in range(100)]
    named = [[NAMES[point] for point in order] for order in orders]
    assert shuffled_games(named) == shuffled_games_of_renju(orders), "the referees disagree"
    batch = nacre.Batch(1024, rule="renju", threads=1)
    trials: dict[str, Callable[[], int]] = {
        "renju, shuffled points": partial(shuffled_games_of_renju, orders),
        "Position, shuffled points": partial(shuffled_games, named),
        "Position, legal_moves": game_of_legal_moves,
        "Batch": partial(step, batch, False),
        "Batch, planes and masks": partial(step, batch, True),
    }
    for name, play in trials.items():
        print(f"{name:28}{moves_per_second(play):12,.0f} moves a second")
    for threads in 1, 2:
        best = min(seconds_to_analyse(threads) for _ in range(5))
        print(f"{threads} searching at once {best:20.2f} s")


if __name__ == "__main__":
    main()
