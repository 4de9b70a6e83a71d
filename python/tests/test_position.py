import copy
import csv
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from nacre import MoveError, Position

DOUBLE_THREE = "f8 a1 g8 c1 h9 e1 h10 a15"


def test_every_foul_of_the_public_set_is_right(shared_data: Path) -> None:
    with (shared_data / "fouls.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 700
    for row in rows:
        position = Position(rule="renju", black=row["black"], white=row["white"], to_move="black")
        fouls = dict(foul.split(":") for foul in row["fouls"].split() if foul != "-")
        assert position.fouls() == fouls, row
        assert {position.move_of(at) for at in np.flatnonzero(position.planes()[3])} == set(fouls)
        if position.result is None:
            stones = len(position.black + position.white)
            assert not set(position.legal_moves()) & set(fouls)
            assert len(position.legal_moves()) == 225 - stones - len(fouls)


def test_moves_are_taken_in_every_form() -> None:
    position = Position("h8 i9 pass")
    assert position.moves == ["h8", "i9", "pass"]
    assert position == Position("1. H8,I9 2. pass") == Position([112, np.int16(128), "PASS"])
    assert Position("kagetsu i7") == Position("h8 h9 i9 i7", rule="renju")
    assert Position(size="20x9").size == Position(size=(20, 9)).size == [20, 9]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("h8", "h8: the point is taken"),
        ("p1", "p1: the point is off the board"),
        ("i9 j9", "is not a point"),
        (226, "no action 226"),
        (-1, "no action -1"),
    ],
)
def test_a_bad_move_is_named_and_changes_nothing(move: str | int, cause: str) -> None:
    position = Position("h8")
    with pytest.raises(MoveError, match=cause):
        position.play(move)
    assert position.moves == ["h8"]
    assert issubclass(MoveError, ValueError)


def test_a_foul_loses() -> None:
    position = Position(DOUBLE_THREE, rule="renju")
    assert position.fouls() == {"h8": "double-three"}
    position.play("h8")
    assert (position.result, position.legal_moves()) == ("white", [])
    with pytest.raises(MoveError, match="already over"):
        position.play("a2")
    assert position.undo() == "h8"
    assert position.result is None


def test_black_passes_when_only_fouls_are_left() -> None:
    black, white = "a1 b1 c1 e1 f1 c2 f2 a3 d3 e3 b4 c4 f4 c5 d5", "a2 b2 d2 e2 b3 c3 f3 a4 d4 e4"
    position = Position(None, "renju", (6, 5), black, white + " a5 b5 e5 f5", "black")
    assert position.legal_moves() == ["pass"]
    assert list(np.flatnonzero(position.legal_mask())) == [30]


def test_a_played_position_agrees_with_a_fresh_one() -> None:
    rng = random.Random(1)
    for _ in range(20):
        position = Position("e5 d4 c3", rule="renju", size=(9, 8))
        while position.result is None:
            fresh = Position(position.moves, rule="renju", size=(9, 8))
            assert position.legal_moves() == fresh.legal_moves()
            assert np.array_equal(position.planes(threats=True), fresh.planes(threats=True))
            actions = [position.action_of(move) for move in position.legal_moves()]
            assert actions == list(np.flatnonzero(position.legal_mask()))
            if position.moves and rng.random() < 0.35:
                position.undo()
            else:
                position.play(rng.choice(actions))


def test_planes_have_a1_first() -> None:
    planes = Position("b1 a3", size=(7, 5)).planes()
    assert (planes.shape, planes.dtype.name) == ((5, 5, 7), "uint8")
    assert np.argwhere(planes[[0, 1, 3, 4]]).tolist() == [[0, 0, 1], [1, 2, 0], [3, 2, 0]]
    assert planes[2].all()


def test_copies_are_whole_and_independent() -> None:
    lapsed = Position(f"{DOUBLE_THREE} h8 o15", rule="renju")
    lapsed.undo()
    set_up = Position("c3", "caro", (9, 6), black="a1 a2", white=["b1"], to_move="black")
    for position in lapsed, set_up, Position("h8 pass"):
        for twin in (
            position.copy(),
            copy.copy(position),
            copy.deepcopy(position),
            pickle.loads(pickle.dumps(position)),
        ):
            assert (twin, twin.moves) == (position, position.moves)
            twin.play("e4")
            assert twin != position
    assert eval(repr(set_up)) == set_up


def test_the_order_of_moves_does_not_count_for_equality() -> None:
    assert Position("h8 i9 j8") == Position("j8 i9 h8")
    assert Position("h8") != Position("h8", rule="renju")
    assert Position("h8") != Position("h8 pass")


def test_a_position_draws_itself() -> None:
    position = Position("h8 i9")
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")
    assert position.png(scale=1).startswith(b"\x89PNG")
    assert "[O]" in str(position)
    assert "\x1b" not in str(position)
