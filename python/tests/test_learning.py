import numpy as np
import pytest
from pettingzoo.test.api_test import api_test
from pettingzoo.test.seed_test import seed_test

import nacre
from nacre import Position
from nacre.pettingzoo import env


def test_a_batch_agrees_with_positions_that_are_played_one_by_one() -> None:
    batch = nacre.Batch(140, "renju", (9, 7), threads=2, seed=3)
    batch[-1] = Position("e4", "renju", (9, 7))
    positions = [batch[game] for game in range(140)]
    signs = {"black": 1, "white": -1, "draw": 0, None: 0}
    while not batch.done.all():
        actions = batch.random_actions()
        batch.step(actions)
        for position, action in zip(positions, actions, strict=True):
            if position.result is None:
                position.play(action)
        assert np.array_equal(batch.legal_masks(), [it.legal_mask() for it in positions])
        assert np.array_equal(batch.planes(), [it.planes() for it in positions])
        assert batch.to_move.tolist() == [signs[it.to_move] for it in positions]
        assert batch.winners.tolist() == [signs[it.result] for it in positions]
    assert [batch[game].moves for game in range(140)] == [it.moves for it in positions]
    batch.reset(np.arange(140) > 0)
    assert (batch[0], batch[1].moves, batch[139].moves) == (positions[0], [], ["e4"])


def test_actions_may_be_any_integers_in_any_layout() -> None:
    batch = nacre.Batch(2)
    batch.step([0, -1])
    batch.step(np.array([[1, 9], [2, 9]], ">u2")[:, 0])
    batch.undo([1, 0])
    assert (batch[0].moves, batch[1].moves) == (["a1"], ["c1"])


def test_a_bad_step_is_named_and_changes_no_game() -> None:
    batch = nacre.Batch(2)
    batch.step([0, 1])
    with pytest.raises(nacre.MoveError, match="game 1, b1: the point is taken"):
        batch.step([5, 1])
    with pytest.raises(nacre.MoveError, match="no action -2"):
        batch.step([5, -2])
    with pytest.raises(ValueError, match="2 items, not 1"):
        batch.step([5])
    with pytest.raises(ValueError, match="shape"):
        batch.step([[5], [6]])
    with pytest.raises(TypeError, match="integers, not float64"):
        batch.step([5.0, 6.0])
    with pytest.raises(TypeError, match="booleans"):
        batch.reset([0, 1])
    assert (batch[0].moves, batch[1].moves) == (["a1"], ["b1"])


def test_a_shard_is_continued_only_by_its_own_run() -> None:
    for games in range(2):
        with nacre.ShardWriter("my.games", "renju", 9, seed=1, nodes=2, weights=3) as shard:
            assert len(shard) == games
            shard.add(Position("e5 f6", "renju", 9), [0.5], np.full((1, 82), 1 / 82))
            with pytest.raises(ValueError, match="move 1: a win rate"):
                shard.add(Position("e5", "renju", 9), [2], np.zeros((1, 82)))
    with pytest.raises(nacre.FormatError, match="other"):
        nacre.ShardWriter("my.games", "renju", 9, seed=2, nodes=2, weights=3)


# PettingZoo says this of every environment with an action mask in its observations.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize(("rule", "size"), [("renju", 15), ("caro", (6, 5))])
def test_pettingzoos_own_tests_pass(rule: str, size: int | tuple[int, int]) -> None:
    api_test(env(rule, size), num_cycles=1000)  # type: ignore[no-untyped-call]
    seed_test(lambda: env(rule, size), num_cycles=50)  # type: ignore[no-untyped-call]


def test_the_winner_is_rewarded_and_each_agent_sees_its_own_stones_first() -> None:
    game = env()
    game.reset()
    for action in 0, 15, 1, 16, 2, 17, 3, 18, 4:
        game.step(action)
    assert game.rewards == {"player_0": 1, "player_1": -1}
    for agent, stones in ("player_0", 5), ("player_1", 4):
        seen = game.observe(agent)
        assert seen
        assert seen["observation"][:, :, 0].sum() == stones


def test_a_batch_that_could_use_up_the_memory_is_refused() -> None:
    with pytest.raises(ValueError, match="the most is 8192"):
        nacre.Batch(8193, "renju")
