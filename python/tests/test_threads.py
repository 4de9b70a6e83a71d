"""Searches beside other threads, signals and forked processes."""

import math
import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import nacre
from nacre import Position
from nacre.results import Analysis

OPEN = "h8 i9 j10 i8 i7 g9"
HARD = "h8 i9 j8 i8 i7 k9 h6 g5 h7 h9"


def wait_until(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_each_depth_is_reported_on_the_callers_thread() -> None:
    engine, heard = nacre.Engine(), []

    def listen(so_far: Analysis) -> None:
        heard.append((so_far.depth, threading.current_thread()))
        if so_far.depth == 4:
            engine.stop()

    assert engine.analyse(Position(OPEN), time=math.inf, on_depth=listen).best
    assert heard[:4] == [(depth, threading.current_thread()) for depth in (1, 2, 3, 4)]
    assert engine.analyse(Position(OPEN), depth=6).depth == 6


def test_an_exception_ends_the_search_and_loses_nothing() -> None:
    position, book = Position(OPEN), nacre.Book("my.book")
    with pytest.raises(ZeroDivisionError):
        nacre.Engine().analyse(
            position, time=math.inf, on_depth=lambda it: 1 / (it.depth - 3), book=book, save=True
        )
    assert book.query(position).moves


def test_threads_take_turns_at_a_book() -> None:
    def note(point: int) -> int:
        nacre.Book("my.book").note(Position([point]), "A comment")
        return nacre.Book("./my.book").count()

    with ThreadPoolExecutor(4) as threads:
        assert max(threads.map(note, range(8))) == 9


def test_stop_reaches_a_growing_book_and_a_search_that_waits_for_it() -> None:
    engine, book = nacre.Engine(), nacre.Book("my.book")
    with ThreadPoolExecutor(2) as threads:
        growing = threads.submit(book.grow, Position(OPEN), threads=1)
        try:
            wait_until(Path("my.book").exists)
            search = threads.submit(engine.analyse, Position(OPEN), time=math.inf, book=book)

            def has_stopped() -> bool:
                engine.stop()
                return search.done()

            wait_until(has_stopped)
            assert search.exception() is None
            assert not growing.done()
        finally:
            book.stop()
        assert growing.exception() is None


@pytest.mark.parametrize("use", [lambda path: nacre.Book(path).count(), nacre.read, nacre.verify])
def test_a_signal_handler_is_refused_a_book_in_use(use: Callable[[str], object]) -> None:
    book = nacre.Book("my.book")

    def interrupt() -> None:
        wait_until(Path("my.book").exists)
        signal.raise_signal(signal.SIGINT)

    usual = signal.signal(signal.SIGINT, lambda *_: use("my.book"))
    try:
        threading.Thread(target=interrupt).start()
        with pytest.raises(nacre.StoreError, match="unfinished call"):
            book.grow(Position(OPEN), threads=1)
    finally:
        signal.signal(signal.SIGINT, usual)


def test_threads_search_at_once_on_one_engine() -> None:
    engine, both_running = nacre.Engine(), threading.Barrier(3, timeout=60)

    def listen(so_far: Analysis) -> None:
        if so_far.depth == 1:
            both_running.wait()

    with ThreadPoolExecutor(2) as threads:
        searches = [
            threads.submit(engine.analyse, Position(OPEN), time=math.inf, on_depth=listen)
            for _ in range(2)
        ]
        both_running.wait()
        engine.stop()
        assert all(search.result().best for search in searches)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: nacre.Engine(2).analyse(Position(OPEN), time=math.inf),
        lambda: nacre.review(Position(OPEN), move_time=math.inf),
        lambda: nacre.Book("my.book").grow(Position(OPEN)),
        lambda: nacre.solve(Position(HARD, "caro"), time=math.inf, shortest=True),
        lambda: nacre.defences(Position(f"{HARD} pass", "caro"), time=math.inf),
    ],
)
def test_ctrl_c_stops_a_search(endless: Callable[[], object]) -> None:
    check_ctrl_c_stops(endless)


def test_ctrl_c_stops_the_wait_for_another_programs_write() -> None:
    book, position = nacre.Book("my.book"), Position("h8")
    book.note(position, "A comment")
    hold = "db = sqlite3.connect('my.book'); db.execute('BEGIN IMMEDIATE'); print(flush=True)"
    command = [sys.executable, "-c", f"import sqlite3, sys; {hold}; sys.stdin.read()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout
        assert writer.stdout.readline()
        check_ctrl_c_stops(lambda: book.note(position, "Another"))
        check_ctrl_c_stops(lambda: book.grow(position, threads=1))


def check_ctrl_c_stops(endless: Callable[[], object]) -> None:
    # The timer's thread runs only because the search has let go of the interpreter's lock.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_can_use_what_had_threads() -> None:
    engine, batch = nacre.Engine(2), nacre.Batch(300, threads=2)

    def use() -> None:
        engine.analyse(Position(OPEN), nodes=1000)
        batch.step(batch.random_actions())
        nacre.review(Position("h8 i9"), nodes=100, threads=2)

    use()
    child = multiprocessing.get_context("fork").Process(target=use, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
