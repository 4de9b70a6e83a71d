"""What the calls return. The manual's page for each command explains its JSON keys."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from nacre._report import Report

if TYPE_CHECKING:
    from nacre._nacre import Game

Color: TypeAlias = Literal["black", "white"]
Result: TypeAlias = Literal["black", "white", "draw"]
Foul: TypeAlias = Literal["overline", "double-four", "double-three"]


class Opening(Report):
    """One of renju's 26 openings."""

    code: str
    name: str


class Threat(Report):
    """A four or a three, and the points that make it a five or an open four."""

    color: Color
    stones: list[str]
    points: list[str]


class _OnBoard(Report):
    rule: str
    size: list[int]


class _SetUp(_OnBoard):
    black: list[str]
    white: list[str]
    to_move: Color


class Description(_SetUp):
    """A position, as the referee sees it."""

    moves: list[str]
    result: Result | None
    fouls: dict[str, Foul]
    opening: Opening | None
    fours: list[Threat]
    threes: list[Threat]


class Line(Report):
    """A move with its score for the side to move, and the play that is expected to follow."""

    rank: int
    move: str
    turn: list[str]
    score: int
    win_rate: float
    draw_rate: float
    mate: int | None
    pv: list[str]


class BookCredit(Report):
    """Whose value a book answered with."""

    source: str
    proved: bool


class Analysis(_OnBoard):
    """What a search found. In a finished game there are no lines, and `best` is None."""

    to_move: Color
    result: Result | None
    best: str | None
    turn: list[str]
    lines: list[Line]
    depth: int
    nodes: int
    time_ms: float
    from_book: bool
    book: BookCredit | None


class _Solved(_OnBoard):
    to_move: Color
    outcome: Result | None
    mode: Literal["vcf", "vct"]
    result: Literal["win", "no-win", "unknown"]
    kind: Literal["vcf", "vct"] | None
    line: list[str]
    shortest: bool
    nodes: int
    time_ms: float


class Solution(_Solved):
    """Whether the side to move has a forced win. `proof` is SGF text, if it was asked for."""

    proof: str | None


class Defence(Report):
    """A move against a forced win."""

    move: str
    result: Literal["holds", "loses", "unknown"]
    four: bool


class Defences(_Solved):
    """The opponent's forced win, and what each move does to it."""

    defences: list[Defence]


class Verification(_SetUp):
    """A checked proof. It is true only if the proof is valid; else `line` refutes it."""

    valid: bool
    reason: str | None
    line: list[str]
    winner: Color | None
    moves: int

    def __bool__(self) -> bool:
        return self.valid


class ForcedWin(Report):
    """A win that was held from the move `number` to the end."""

    winner: Color
    number: int
    line: list[str]


class ReviewedMove(Report):
    """A move of a game, beside the best one."""

    number: int
    color: Color
    move: str
    verdict: str
    win_rate: float
    black_win_rate: float
    mate: int | None
    best: str
    best_win_rate: float
    best_mate: int | None
    line: list[str]
    in_opening: bool
    from_book: bool
    remark: str | None


class Review(_OnBoard):
    """Where a game was won and lost. `annotated` is the game with the findings as comments."""

    file: str | None
    game: int
    black: str
    white: str
    opening: Opening | None
    summary: str
    turning_point: int | None
    forced_win: ForcedWin | None
    complete: bool
    moves: list[ReviewedMove]
    if TYPE_CHECKING:
        annotated: Game


class Puzzle(_SetUp):
    """A position with a forced win, and every winning first move that was found."""

    solutions: list[str]
    line: list[str]
    lines: list[list[str]]
    kind: Literal["vcf", "vct"]
    difficulty: int
    missed: bool
    played: str | None
    number: int
    black_player: str
    white_player: str
    file: str | None
    game: int


class StoredValue(Report):
    """One source's value, for the side to move in its own position."""

    source: str
    mark: str | None
    value: int
    depth: int
    bound: str
    proved: bool


class _BookEntry(Report):
    score: int | None
    win_rate: float | None
    mate: int | None
    result: str | None
    depth: int | None
    bound: str | None
    proved: bool
    source: str | None
    comment: str
    sources: list[StoredValue]


class BookMove(_BookEntry):
    """A move that a book knows, valued for the player who makes it."""

    move: str
    tag: str
    label: str | None


class BookPosition(_OnBoard, _BookEntry):
    """What a book knows of a position."""

    to_move: Color
    known: bool
    labels: dict[str, str]
    moves: list[BookMove]


class BookChanges(Report):
    """What an import did to a book."""

    positions: int
    new: int
    changed: int


class Failure(Report):
    """A game or a file that could not be read."""

    file: str
    error: str


class Imported(Report):
    """What an import did to an archive."""

    added: int
    duplicates: int
    failed: list[Failure]


class FoundGame(_OnBoard):
    """A game in an archive. `Archive.game(id)` gives it whole."""

    id: int
    black: str
    white: str
    result: Result | None
    date: str
    event: str
    opening_rule: str
    moves: list[str]
    reached_after: int


class Found(Report):
    """The games that were found. `total` counts them all, whatever the limit."""

    total: int
    games: list[FoundGame]


class Tally(Report):
    """The results of some games, by colour."""

    games: int
    black_wins: int
    draws: int
    white_wins: int


class NextMove(Tally):
    """A move that was played, together with its mirror images."""

    move: str
    mirrors: list[str]
    opening: Opening | None
    book: None


class Explored(Report):
    """The games that reached a position, and what they played next."""

    total: int
    results: Tally
    moves: list[NextMove]


class PlayerTally(Report):
    """The results of some games, for one player."""

    games: int
    wins: int
    draws: int
    losses: int


class PlayedLine(_OnBoard, PlayerTally):
    """A position from a player's games with one colour."""

    color: Color
    moves: list[str]
    opening: Opening | None


class Swaps(PlayedLine):
    """What a player did with the chance to swap in one position."""

    swapped: int
    stayed: int


class FifthMove(PlayedLine):
    """A fifth move in a player's games."""

    offered: int


class Player(PlayerTally):
    """A player's results and repertoire."""

    name: str
    black: PlayerTally
    white: PlayerTally
    openings: list[PlayedLine]
    worst_lines: list[PlayedLine]
    swaps: list[Swaps]
    fifth_moves: list[FifthMove]
