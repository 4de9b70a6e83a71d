"""Each result equals the command line's JSON, and has the attributes that its class declares."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, get_type_hints

import pytest

import nacre
from nacre import Position
from nacre._report import Report

Cli: TypeAlias = Callable[[str], Any]

WIN = "h8 a1 i8 a3 h9 o1"
GAME = "h8 h9 i9 g7 i8 a1 j8 a15 b2 o1 g8 k8 f8"


def assert_declared(value: object) -> None:
    if isinstance(value, list):
        for item in value:
            assert_declared(item)
    elif isinstance(value, Report):
        attributes = set(vars(value)) - {"_json", "annotated"}
        assert attributes == set(get_type_hints(type(value))), type(value)
        assert_declared(list(vars(value).values()))


def assert_same(result: Report, printed: dict[str, Any]) -> None:
    assert_declared(result)
    assert {**result.to_dict(), "time_ms": 0} == {**printed, "time_ms": 0}
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_position(cli: Cli) -> None:
    moves = "h8 h9 i9 a1 j10 a3 g7"
    assert_same(Position(moves, "renju").describe(), cli(f"show {moves} --rule renju"))


def test_an_analysis_with_a_node_limit_whatever_came_before(cli: Cli) -> None:
    engine = nacre.Engine()
    for rule, moves in ("renju", "h8 i9 j10"), ("renju", "h8 i9 j10 i8"), ("caro", WIN):
        printed = cli(f"analyse {moves} --rule {rule} --nodes 20000 --lines 3")
        assert_same(engine.analyse(Position(moves, rule), nodes=20_000, lines=3), printed)
    printed = cli("analyse h8 --depth 3 --only a1,i9,j10 --exclude i9")
    assert_same(engine.analyse(Position("h8"), depth=3, only="a1 i9 j10", exclude=["i9"]), printed)


def test_a_solution_and_its_proof(cli: Cli) -> None:
    solution = nacre.solve(Position(WIN, "renju"), nodes=50_000, proof="own.sgf")
    assert_same(solution, cli(f"solve {WIN} --rule renju --nodes 50000 --proof win.sgf"))
    assert solution.proof == Path("own.sgf").read_text() == Path("win.sgf").read_text()
    assert_same(nacre.verify(solution.proof), cli("verify win.sgf"))
    assert nacre.verify(Path("win.sgf"))
    assert not nacre.verify(solution.proof.replace("AB[hh]", "AB"))
    with pytest.raises(nacre.FormatError):
        nacre.verify("(;GM[1]")


def test_defences(cli: Cli) -> None:
    found = nacre.defences(Position("h8 a1 i8 a15 j8"), mode="vcf", nodes=50_000, threads=1)
    assert [it.move for it in found.defences if it.result == "holds"] == ["g8", "k8"]
    printed = cli("solve h8 a1 i8 a15 j8 --defences --mode vcf --nodes 50000 --threads 1")
    assert_same(found, printed)


def test_a_review(cli: Cli) -> None:
    review = nacre.review(Position(GAME), nodes=2000, html="review.html")
    assert_same(review, cli(f"review {GAME} --nodes 2000")["games"][0])
    assert review.annotated.moves == GAME.split()
    assert any(review.annotated.comments)
    assert "<title>Nacre review" in Path("review.html").read_text(encoding="utf-8")


def test_puzzles(cli: Cli) -> None:
    found, printed = nacre.puzzles(Position(GAME)), cli(f"puzzles {GAME}")["puzzles"]
    assert found
    for puzzle, json in zip(found, printed, strict=True):
        assert_same(puzzle, json)


def test_a_book(cli: Cli) -> None:
    book, position = nacre.Book(Path("my.book")), Position("h8 i9 j10", "renju")
    book.note(position, "A comment", labels={"i8": "a"})
    assert book.grow(position, searches=2, nodes=2000, threads=1).moves
    searched = nacre.Engine().analyse(position, nodes=9000, book=book, save=True)
    answer = nacre.Engine().analyse(position, nodes=1000, book=book)
    assert (searched.from_book, answer.from_book) == (False, True)
    assert_same(answer, cli("analyse h8 i9 j10 --rule renju --nodes 1000 --book my.book"))
    assert_same(book.query(position), cli("book query h8 i9 j10 --rule renju --book my.book"))
    assert (book.query(position).comment, book.query(position).labels["i8"]) == ("A comment", "a")

    with pytest.warns(nacre.FileWarning, match="db cannot hold"):
        written = book.export("my.db")
    assert written == pickle.loads(pickle.dumps(book)).count()
    changes = nacre.Book("other.book").import_file("my.db")
    assert changes.new == written
    assert_same(changes, cli("book import my.db --book third.book"))


def test_an_archive(cli: Cli) -> None:
    games = [
        nacre.Game(Position(moves, "renju"), black=black, white=white, result="black", date=date)
        for moves, black, white, date in [
            ("h8 h9 i9 g7 i8", "Player A", "Player B", "2020-01-02"),
            ("h8 g8 g9 a1", "Player B", "Player A", "2021-03-04"),
            ("h8 i9", "Player A", "Player C", "2022-05-06"),
        ]
    ]
    nacre.write("games.sgf", games)
    archive, start = nacre.Archive("nacre.archive"), Position("h8 h9", "renju")
    assert_same(archive.import_files("games.sgf"), cli("games import games.sgf --archive other"))
    assert_same(archive.find(start), cli("games find h8 h9 --rule renju"))
    assert_same(archive.explore(start), cli("games explore h8 h9 --rule renju"))
    assert_same(archive.player("C"), cli("games player C"))
    assert archive.games(start, player="Player A", color="black", until=2020) == games[:1]
    assert archive.game(archive.find(limit=1).games[0].id) == games[2]
    assert archive.export("some.sgf", since="2021") == 2
    assert nacre.read("some.sgf") == games[1:]

    assert (archive.remove(1), archive.remove_files("games.sgf"), archive.find().total) == (1, 2, 0)
    with pytest.raises(KeyError):
        archive.game(1)
    with pytest.raises(TypeError, match="colour"):
        archive.find(colour="black")  # type: ignore[call-arg]
