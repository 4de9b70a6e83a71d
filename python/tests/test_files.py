import gzip
import pickle
from pathlib import Path

import pytest

import nacre
from nacre import Game, Position

SGF = (
    "(;GM[4]SZ[15]RU[renju]PB[棋手 A]PW[Player B]RE[W+R]DT[2026-01-02];B[hh]C[Hm](;W[ig])(;W[hg]))"
)


def test_a_game_keeps_its_facts_and_variations() -> None:
    Path("game.sgf.gz").write_bytes(gzip.compress(SGF.encode()))
    [game] = nacre.read("game.sgf.gz")
    assert (game.black, game.white, game.result) == ("棋手 A", "Player B", "white")
    assert (game.moves, game.date, game.comments) == (["h8", "i9"], "2026-01-02", ["", "Hm", ""])
    assert game.position(1) == game.positions()[1] == Position("h8", "renju")
    assert "W[hg]" in game.sgf()
    nacre.write(Path("copy.sgf"), game)
    assert nacre.read(Path("copy.sgf")) == [pickle.loads(pickle.dumps(game))] == [game]


def test_text_and_bytes_give_the_same_game() -> None:
    declared = SGF.replace("GM[4]", "GM[4]CA[gbk]")
    assert nacre.parse(declared) == nacre.parse(declared.encode("gbk")) == nacre.parse(SGF)


def test_a_bad_game_costs_only_itself() -> None:
    with pytest.warns(nacre.FileWarning, match="game 2.*taken"):
        assert len(nacre.parse(f"{SGF}(;GM[4]RU[renju];B[hh];W[hh]){SGF}")) == 2
    with pytest.raises(nacre.FormatError, match="taken"):
        nacre.parse("(;GM[4]RU[renju];B[hh];W[hh])")


def test_what_a_format_cannot_hold_is_named() -> None:
    with pytest.warns(nacre.FileWarning, match="names"):
        nacre.write("game.txt", Game(Position("h8"), black="Player A"), format="moves")
    assert Path("game.txt").read_text() == "h8\n"


def test_work_is_replaced_only_by_force_and_a_book_never() -> None:
    nacre.write("game.sgf", Position("h8"))
    for replace in (
        lambda: nacre.write("game.sgf", Position("a1")),
        lambda: nacre.solve(Position(), proof="game.sgf"),
        lambda: nacre.review(Position("h8"), html="game.sgf"),
    ):
        with pytest.raises(FileExistsError, match="force=True"):
            replace()
    with pytest.raises(nacre.FormatError, match="not a file of"):
        nacre.ShardWriter("game.sgf", "renju", 15, seed=1, nodes=1, weights=1)
    with pytest.raises(nacre.StoreError, match="not a Nacre book"):
        nacre.Book("game.sgf").note(Position(), "A comment")
    assert nacre.read("game.sgf")[0].moves == ["h8"]
    nacre.write("game.sgf", Position("a1"), force=True)
    assert nacre.read("game.sgf")[0].moves == ["a1"]

    nacre.Book("book.sgf").note(Position(), "A comment")
    with pytest.raises(FileExistsError, match="book"):
        nacre.write("book.sgf", Position("a1"), force=True)


@pytest.mark.parametrize("name", ["missing.sgf", "-"])
def test_a_missing_file_is_named_and_not_made(name: str) -> None:
    for use in (
        lambda: nacre.read(name),
        lambda: nacre.verify(name),
        lambda: nacre.Engine(weights=name),
        lambda: nacre.Book(name).query(Position()),
        lambda: nacre.Book("my.book").import_file(name),
        lambda: nacre.Archive(name).find(),
        lambda: nacre.Archive("my.archive").import_files(name),
    ):
        with pytest.raises(FileNotFoundError, match=name):
            use()
    assert not list(Path().iterdir())
