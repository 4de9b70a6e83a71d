"""The search and the samples, and the whole route with a tiny network on the processor."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch

import nacre
from teacher import samples
from teacher.__main__ import main
from teacher.arrays import Floats, Planes, value
from teacher.network import Network
from teacher.run import Run
from teacher.search import halving, search
from teacher.selfplay import SelfPlay
from teacher.training import fit, new_optimizer, turn, turn_actions

TINY = "--rule renju --size 9 --blocks 2 --channels 8 --games 8 --parallel 6 --visits 4 --batch 32"

torch.set_num_threads(1)


def likes_threats(planes: Planes) -> tuple[Floats, Floats]:
    """Tries either side's threats first, and thinks every position level."""
    logits = 5 * planes[:, 5:].any(1).reshape(len(planes), -1).astype(np.float32)
    return np.pad(logits, ((0, 0), (0, 1))), np.full((len(planes), 3), 1 / 3, np.float32)


def teacher(words: str) -> None:
    assert main([*words.split(), "--device", "cpu"]) == 0


def test_halving_spends_every_visit_and_tries_every_move() -> None:
    for visits in range(2, 300):
        assert sum(count for _, count in halving(visits)) == visits
        assert all(count >= width for width, count in halving(visits))


def test_the_search_finds_what_the_policy_does_not_know() -> None:
    batch = nacre.Batch(4)
    batch[0] = nacre.Position("h8 a1 i8 a15 j8")
    # The four at k8 forces l8, and then k9 is a four-three.
    batch[1] = nacre.Position(
        black="h8 i8 j8 k10 k11 l9 m9 n9", white="g8 o9 a1 c1 o15 a15", to_move="black"
    )
    batch[3] = nacre.Position("h8 a1 i8 a15 j8 o1")
    before = [batch[game] for game in range(4)]
    found = search(batch, np.array([0, 1, 3]), likes_threats, 400)
    assert [batch[game] for game in range(4)] == before

    assert before[0].move_of(found.actions[0]) in ("g8", "k8")
    assert found.policies[0, [before[0].action_of(it) for it in ("g8", "k8")]].sum() > 0.9
    assert value(found.results[1]) > 0.8
    before[1].play(found.actions[1])
    assert nacre.Engine().analyse(before[1], nodes=5000).lines[0].win_rate == 0
    assert list(found.results[2]) == [1, 0, 0]
    np.testing.assert_allclose(found.policies.sum(1), 1, rtol=1e-5)


@pytest.mark.parametrize("size", [[7, 7], [8, 6]])
def test_targets_stay_on_their_points_in_every_symmetry(size: list[int]) -> None:
    games = list(SelfPlay("renju", size, likes_threats, 4, 3).games(5, np.random.default_rng(1)))
    assert len(games) == 5
    planes, candidates, policies, results = samples.unpack(samples.of_games(games), size)
    np.testing.assert_allclose([policies.sum(1), results.sum(1)], 1, atol=0.01)
    assert not policies[~candidates].any()
    for symmetry in range(8 if size[0] == size[1] else 4):
        stones = turn(torch.from_numpy(planes), symmetry)[:, :2].sum(1).flatten(1)
        moved = turn_actions(torch.from_numpy(candidates), size, symmetry)
        assert not (stones * moved[:, :-1]).any()
        assert torch.equal(moved, torch.from_numpy(candidates)) == (symmetry == 0)


def test_the_winner_has_the_winning_target() -> None:
    rng = np.random.default_rng(2)
    games = list(SelfPlay("freestyle", [9, 9], likes_threats, 4, 8).games(8, rng))
    won = [game for game in games if game.end.result in ("black", "white")]
    assert won
    for game in won:
        planes, _, _, results = samples.unpack(samples.of_games([game]), [9, 9])
        is_winner = planes[:, 2, 0, 0] == (game.end.result == "black")
        assert (results[is_winner, 0] >= 0.5).all()
        assert (results[~is_winner, 2] >= 0.5).all()


def test_fitting_lowers_the_loss() -> None:
    rng = np.random.default_rng(3)
    data = samples.of_games(list(SelfPlay("caro", [7, 7], likes_threats, 4, 8).games(8, rng)))
    torch.manual_seed(0)
    network = Network(2, 8)
    optimizer = new_optimizer(network)
    first, later = (
        fit(network, optimizer, data, [7, 7], steps=steps, batch_size=32, rate=0.01, rng=rng)
        for steps in (3, 40)
    )
    assert sum(later) < sum(first) - 0.2


def test_a_resumed_run_equals_one_that_never_stopped(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.chdir(tmp_path)
    teacher(f"train whole {TINY} --generations 2")
    teacher(f"train parts {TINY} --generations 1")
    first = Run(Path("parts"), torch.device("cpu")).checksum()
    teacher(f"train parts {TINY} --generations 2")
    whole, parts = (Run(Path(name), torch.device("cpu")).checksum() for name in ("whole", "parts"))
    assert whole == parts != first
    assert main(["train", "parts", "--rule", "caro"]) == 2
    assert "the run has --rule renju, not caro" in capsys.readouterr().err


def test_a_run_plays_nacre_and_teaches_it(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.chdir(tmp_path)
    teacher(f"train run {TINY} --generations 1")
    Path("openings.txt").write_text("e5f6d6\ne5e6\n")
    teacher("match run --openings openings.txt --visits 4 --nodes 100")
    score = re.search(r"\+(\d+) =(\d+) -(\d+)", capsys.readouterr().out)
    assert score
    assert sum(map(int, score.groups())) == 4
    assert int(score[3]) > int(score[1])

    teacher("distil run games --games 4 --visits 4")
    teacher("distil run games --games 24 --visits 4")
    if "NACRE" not in os.environ:
        pytest.skip("NACRE does not name the nacre program")
    words = "train fit games --epochs 1 --rate 1 --out new.bin"
    command = [os.environ["NACRE"], *words.split()]
    assert subprocess.check_output(command, text=True).startswith("24 games")
    engine = nacre.Engine(weights="new.bin")
    assert engine.analyse(nacre.Position("h8", "renju"), nodes=1000).best
