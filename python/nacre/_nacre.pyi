import datetime
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import ClassVar, Literal, SupportsIndex, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack

from nacre import results
from nacre.results import Color, Foul, Result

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
    "review",
    "solve",
    "verify",
    "write",
]
__version__: str

_Path: TypeAlias = str | PathLike[str]
_Size: TypeAlias = int | str | Sequence[int]
_Time: TypeAlias = float | str
_Move: TypeAlias = str | SupportsIndex
_Moves: TypeAlias = str | Iterable[_Move]
_Games: TypeAlias = Game | Position | Iterable[Game | Position]
_Mode: TypeAlias = Literal["vcf", "vct"]
_Style: TypeAlias = Literal["wood", "print"]

class _Filters(TypedDict, total=False):
    player: str | None
    color: Color | None
    against: str | None
    event: str | None
    since: str | int | datetime.date | None
    until: str | int | datetime.date | None
    result: Result | None
    opening_rule: str | None
    rule: str | None
    size: _Size | None

class MoveError(ValueError): ...
class FormatError(ValueError): ...
class StoreError(OSError): ...
class FileWarning(UserWarning): ...

@final
class Position:
    def __new__(
        cls,
        moves: _Moves | None = None,
        rule: str | None = None,
        size: _Size | None = None,
        black: _Moves | None = None,
        white: _Moves | None = None,
        to_move: str | None = None,
    ) -> Self: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> list[int]: ...
    @property
    def to_move(self) -> Color: ...
    @property
    def result(self) -> Result | None: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def black(self) -> list[str]: ...
    @property
    def white(self) -> list[str]: ...
    def play(self, move: _Move) -> None: ...
    def undo(self) -> str: ...
    def fouls(self) -> dict[str, Foul]: ...
    def legal_moves(self) -> list[str]: ...
    def legal_mask(self) -> NDArray[np.bool_]: ...
    def planes(self, *, threats: bool = False) -> NDArray[np.uint8]: ...
    def action_of(self, move: _Move) -> int: ...
    def move_of(self, action: SupportsIndex) -> str: ...
    def describe(self) -> results.Description: ...
    def svg(self, *, style: _Style = "wood", numbers: bool = True) -> str: ...
    def png(self, *, style: _Style = "wood", numbers: bool = True, scale: int = 2) -> bytes: ...
    def copy(self) -> Position: ...
    def __copy__(self) -> Position: ...
    def __eq__(self, value: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def _repr_svg_(self) -> str: ...

@final
class Game:
    def __new__(
        cls,
        position: Position,
        *,
        black: str = "",
        white: str = "",
        result: Result | None = None,
        date: str = "",
        event: str = "",
    ) -> Self: ...
    @property
    def black(self) -> str: ...
    @property
    def white(self) -> str: ...
    @property
    def result(self) -> Result | None: ...
    @property
    def date(self) -> str: ...
    @property
    def event(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> list[int]: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def comments(self) -> list[str]: ...
    def position(self, move: int | None = None) -> Position: ...
    def positions(self) -> list[Position]: ...
    def sgf(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

def read(
    path: _Path,
    *,
    rule: str | None = None,
    size: _Size | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> list[Game]: ...
def parse(
    content: str | bytes,
    *,
    rule: str | None = None,
    size: _Size | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> list[Game]: ...
def write(
    path: _Path,
    games: _Games,
    *,
    format: str | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> None: ...

@final
class Engine:
    def __new__(
        cls, threads: int = 1, *, hash: int | None = None, weights: _Path | None = None
    ) -> Self: ...
    def analyse(
        self,
        position: Position,
        *,
        time: _Time | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int = 1,
        only: _Moves | None = None,
        exclude: _Moves | None = None,
        on_depth: Callable[[results.Analysis], object] | None = None,
        book: Book | None = None,
        save: bool = False,
    ) -> results.Analysis: ...
    def stop(self) -> None: ...
    def clear(self) -> None: ...

def solve(
    position: Position,
    *,
    time: _Time | None = None,
    nodes: int | None = None,
    mode: _Mode = "vct",
    max_threats: int | None = None,
    shortest: bool = False,
    proof: bool | _Path | None = None,
    force: bool = False,
) -> results.Solution: ...
def defences(
    position: Position,
    *,
    time: _Time | None = None,
    nodes: int | None = None,
    mode: _Mode = "vct",
    max_threats: int | None = None,
    threads: int | None = None,
) -> results.Defences: ...
def verify(proof: _Path) -> results.Verification: ...
def review(
    game: Game | Position,
    *,
    move_time: _Time | None = None,
    nodes: int | None = None,
    opening: int | None = None,
    threads: int | None = None,
    book: Book | None = None,
    html: _Path | None = None,
    force: bool = False,
) -> results.Review: ...
def puzzles(
    games: _Games, *, mode: _Mode = "vct", nodes: int | None = None, missed_only: bool = False
) -> list[results.Puzzle]: ...

@final
class Book:
    def __new__(cls, path: _Path) -> Self: ...
    def query(self, position: Position) -> results.BookPosition: ...
    def note(
        self, position: Position, comment: str = "", *, labels: dict[str, str] | None = None
    ) -> None: ...
    def grow(
        self,
        position: Position,
        *,
        time: _Time | None = None,
        searches: int | None = None,
        move_time: _Time | None = None,
        nodes: int | None = None,
        threads: int | None = None,
    ) -> results.BookPosition: ...
    def stop(self) -> None: ...
    def import_file(
        self,
        path: _Path,
        *,
        source: str | None = None,
        rule: str | None = None,
        size: _Size | None = None,
        format: str | None = None,
        encoding: str | None = None,
    ) -> results.BookChanges: ...
    def export(
        self,
        path: _Path,
        *,
        branch: Position | None = None,
        rule: str | None = None,
        size: _Size | None = None,
        encoding: str | None = None,
        force: bool = False,
    ) -> int: ...
    def count(self) -> int: ...

@final
class Archive:
    def __new__(cls, path: _Path) -> Self: ...
    def import_files(
        self,
        *paths: _Path,
        rule: str | None = None,
        size: _Size | None = None,
        format: str | None = None,
        encoding: str | None = None,
    ) -> results.Imported: ...
    def find(
        self,
        position: Position | None = None,
        *,
        limit: int | None = None,
        **filters: Unpack[_Filters],
    ) -> results.Found: ...
    def explore(self, position: Position, **filters: Unpack[_Filters]) -> results.Explored: ...
    def player(self, name: str, **filters: Unpack[_Filters]) -> results.Player: ...
    def game(self, id: int) -> Game: ...
    def games(
        self, position: Position | None = None, **filters: Unpack[_Filters]
    ) -> list[Game]: ...
    def export(
        self,
        path: _Path,
        position: Position | None = None,
        *,
        force: bool = False,
        **filters: Unpack[_Filters],
    ) -> int: ...
    def remove(self, *ids: int) -> int: ...
    def remove_files(self, *paths: _Path) -> int: ...

@final
class Batch:
    def __new__(
        cls,
        games: int,
        rule: str | None = None,
        size: _Size | None = None,
        *,
        threads: int | None = None,
        seed: int = 0,
    ) -> Self: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> list[int]: ...
    @property
    def done(self) -> NDArray[np.bool_]: ...
    @property
    def to_move(self) -> NDArray[np.int8]: ...
    @property
    def winners(self) -> NDArray[np.int8]: ...
    def step(self, actions: ArrayLike) -> None: ...
    def undo(self, counts: ArrayLike) -> None: ...
    def reset(self, which: ArrayLike | None = None) -> None: ...
    def planes(self, *, threats: bool = False) -> NDArray[np.uint8]: ...
    def legal_masks(self) -> NDArray[np.bool_]: ...
    def candidates(self) -> NDArray[np.bool_]: ...
    def quick_wins(self) -> NDArray[np.bool_]: ...
    def random_actions(self) -> NDArray[np.int64]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, key: SupportsIndex, /) -> Position: ...
    def __setitem__(self, key: SupportsIndex, value: Position, /) -> None: ...

@final
class ShardWriter:
    def __new__(
        cls, path: _Path, rule: str, size: _Size, *, seed: int, nodes: int, weights: int
    ) -> Self: ...
    def add(self, position: Position, win_rates: ArrayLike, policies: ArrayLike) -> None: ...
    def close(self) -> None: ...
    def __len__(self) -> int: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...
