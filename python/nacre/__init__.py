"""Nacre: a five-in-a-row engine and referee for gomoku, renju and caro.

Start from a `Position`, and give it to an `Engine` or to `solve`. `read` opens game files, and a
`Batch` steps many games at once for learning. `nacre.results` has what the calls return, and
`nacre.pettingzoo` an environment.
"""

from nacre import results
from nacre._nacre import (
    Archive,
    Batch,
    Book,
    Engine,
    FileWarning,
    FormatError,
    Game,
    MoveError,
    Position,
    ShardWriter,
    StoreError,
    __version__,
    defences,
    parse,
    puzzles,
    read,
    review,
    solve,
    verify,
    write,
)

__all__ = [
    "Archive",
    "Batch",
    "Book",
    "Engine",
    "FileWarning",
    "FormatError",
    "Game",
    "MoveError",
    "Position",
    "ShardWriter",
    "StoreError",
    "__version__",
    "defences",
    "parse",
    "puzzles",
    "read",
    "results",
    "review",
    "solve",
    "verify",
    "write",
]
