"""No call crashes, panics or hangs, whatever it is given."""

import inspect
import itertools
import math
import os
import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pytest

import nacre
from nacre import Position, _nacre

SEED = int(os.environ.get("NACRE_SEED", "1"))
GAME = "h8 h9 i8 i9 j8 j9 k8 k9"
# What a call may raise. A Rust panic is none of these.
REFUSALS = (TypeError, ValueError, OverflowError, OSError, LookupError)
# These would be sound but long, so they get only what is refused or small.
LIMITS = {"time", "move_time", "nodes", "depth", "searches"}


class Liar:
    """Claims to be very long."""

    def __len__(self) -> int:
        return 2**60

    def __iter__(self) -> Iterator[str]:
        yield "h8"


class Touchy:
    """Fails at whatever is asked of it."""

    def __index__(self) -> int:
        raise ValueError

    def __fspath__(self) -> str:
        raise OSError


def small_or_wrong() -> list[Any]:
    return [
        -1,
        0,
        -(2**63),
        2**64,
        10**400,
        -0.5,
        1e300,
        math.nan,
        -math.inf,
        1j,
        "",
        "x",
        "\ud800",
    ]


def anything() -> list[Any]:
    arrays = [
        np.zeros(shape, dtype)
        for shape in [(), (0,), (1,), (2,), (3,), (2, 1), (1, 226), (2, 2, 2)]
        for dtype in (bool, np.int8, np.uint64, np.float16, object, "U1")
    ]
    return [
        *small_or_wrong(),
        *(None, True, 1, 4, 27, 225, 226, 2**31, 2**32, 2**63 - 1, math.inf, b"h8", b"\xff\0"),
        *("h8", "z26", "h2147483647", "pass", "kagetsu", "\0", "é" * 5000, "(;", "(;B[zz])", "-"),
        *("renju", "5x26", "black", "sgf", "utf-16", ".", "game.sgf", "my.book", "a/b.sgf"),
        *([], [[]], [None], ["h8"] * 2000, [2**70, 1], [-2, 300], (5, 26), (15, 15, 15)),
        *({}, {"h8": "a"}, {"z99": "a"}, {1: 2}, range(10**12), itertools.count(), object(), len),
        *(Liar(), Touchy(), Position(), Position(GAME + " l8"), Position("a1", "caro", (5, 26))),
        *(nacre.Game(Position()), nacre.Book("game.sgf"), nacre.Engine(), nacre.Batch(2)),
        np.array([2, 255], np.uint8).view(bool),
        np.arange(17, dtype=np.uint8)[1:].view(np.int64),
        np.array([2**64 - 2, 2**63], np.uint64),
        np.full((1, 226), math.nan),
        *arrays,
    ]


def sound_arguments() -> dict[str, Any]:
    """By name, for the arguments that are required, and for those that keep a call short."""
    position = Position(GAME)
    return {
        **dict.fromkeys(("position", "game", "games", "value"), position),
        **dict.fromkeys(("action", "id", "key", "seed", "weights", "nodes", "searches"), 1),
        **dict.fromkeys(("actions", "counts"), (0, 0)),
        **{"path": "game.sgf", "proof": "game.sgf", "content": GAME, "text": GAME, "name": "A"},
        **{"move": 3, "rule": "freestyle", "size": 15, "state": (True,), "threads": 1, "scale": 1},
        **{"win_rates": [0.5], "policies": np.zeros((1, 226))},
    }


MAKERS: dict[str, Callable[[], object]] = {
    "Position": lambda: Position(GAME),
    "Game": lambda: nacre.Game(Position(GAME)),
    "Engine": nacre.Engine,
    "Batch": lambda: nacre.Batch(2),
    "Book": lambda: nacre.Book("my.book"),
    "Archive": lambda: nacre.Archive("my.archive"),
    "ShardWriter": lambda: nacre.ShardWriter("games", "freestyle", 15, seed=1, nodes=1, weights=1),
}
# Where a name means something else.
OWN_ARGUMENTS: dict[str, dict[str, Any]] = {
    "Batch": {"games": 2},
    "Engine": {"weights": None},
    "ShardWriter": {"path": "new.games"},
    "write": {"path": "new.sgf", "force": True},
    "solve": {"proof": True},
    "Book.export": {"path": "new.sgf", "force": True},
    "Archive.export": {"path": "new.sgf", "force": True},
}
FILTERS = ["player", "color", "against", "event", "since", "result", "opening_rule", "size"]


def calls() -> Iterator[str]:
    """Every function, constructor and method of the module."""
    for name in _nacre.__all__:
        item = getattr(_nacre, name)
        if inspect.isbuiltin(item):
            yield name
        elif inspect.isclass(item) and not issubclass(item, Exception):
            yield name
            methods = [method for method in vars(item) if callable(getattr(item, method))]
            yield from (f"{name}.{method}" for method in methods if method != "__new__")


def target(name: str) -> Any:
    owner, _, method = name.partition(".")
    return getattr(MAKERS[owner](), method) if method else getattr(_nacre, owner)


def try_call(name: str, wrong: dict[str, Any]) -> None:
    call, given = target(name), {**sound_arguments(), **OWN_ARGUMENTS.get(name, {}), **wrong}
    args, keywords = [], {}
    for key, parameter in inspect.signature(call).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            keywords.update({key: wrong[key] for key in FILTERS if key in wrong})
        elif key in given and parameter.kind in (
            parameter.POSITIONAL_ONLY,
            parameter.VAR_POSITIONAL,
        ):
            args.append(given[key])
        elif key in given:
            keywords[key] = given[key]
    try:
        call(*args, **keywords)
    except REFUSALS:
        pass
    except BaseException as error:
        pytest.fail(f"{name} raised {error!r} for {wrong!r}, with seed {SEED}")


@pytest.mark.filterwarnings("ignore::nacre.FileWarning")
@pytest.mark.parametrize("name", list(calls()))
def test_wrong_arguments_are_refused(name: str) -> None:
    nacre.write("game.sgf", nacre.Game(Position(GAME), black="A"))
    if "Book" in name or "Archive" in name:
        nacre.Book("my.book").import_file("game.sgf")
        nacre.Archive("my.archive").import_files("game.sgf")
    keys = list(inspect.signature(target(name)).parameters)
    keys += FILTERS if "filters" in keys else []
    rng, values = random.Random(f"{SEED} {name}"), anything()

    def choices(key: str) -> list[Any]:
        return small_or_wrong() if key in LIMITS else values

    try_call(name, {})
    for key in keys:
        for value in rng.sample(choices(key), min(40, len(choices(key)))):
            try_call(name, {key: value})
    for _ in range(20 if len(keys) > 1 else 0):
        try_call(name, {key: rng.choice(choices(key)) for key in rng.sample(keys, 2)})
