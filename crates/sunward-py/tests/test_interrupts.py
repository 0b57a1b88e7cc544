import itertools
import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import sunward

HARD_BOARD = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]
# Far longer than any wait below, so that a search which is deaf fails the test and does not hang it.
TIME = 30


def endless_walks(**limits):
    return sunward.Graph.from_edges([(0, 0), (0, 0), (0, 1)]).walks(0, 1, **limits).costs(10**8)


def long_batch(**limits):
    ends = np.tile([[0, 0], [299, 299]], (20_000, 1, 1))
    return sunward.Grid(np.ones((300, 300))).costs(ends[:, 0], ends[:, 1], algorithm="dijkstra", **limits)


def long_betweenness(**limits):
    return sunward.Graph.from_edges(np.arange(200_000).repeat(2)[1:-1].reshape(-1, 2)).betweenness(**limits)


SEARCHES = [
    endless_walks,
    long_batch,
    long_betweenness,
    lambda **limits: sunward.Puzzle(tables="none").solve(HARD_BOARD, **limits),
    lambda **limits: sunward.Stops(np.random.default_rng(0).random((2000, 2))).tour(
        method="anneal", **limits
    ),
    lambda **limits: sunward.astar(0, lambda n: [(n + 1, 1)], -1, **limits),
    # An iterator that is written in C runs no bytecode, so Python itself neither sees signals nor switches threads.
    lambda **limits: sunward.astar(0, lambda n: itertools.repeat((1, 1)), -1, memory=10**9, **limits),
    lambda **limits: sunward.anneal(0, lambda n, _: n + 1, float, **limits),
]


@pytest.fixture
def usual_handler():
    """A shell starts background jobs with SIGINT ignored, and Python then sets no handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("usual_handler")
@pytest.mark.parametrize("search", SEARCHES)
def test_ctrl_c_stops_a_search(search):
    """The signal is sent by another thread, which can run only if the GIL is released."""
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        search(time=TIME)
    assert time.monotonic() - began < TIME / 3


@pytest.mark.parametrize("search", SEARCHES)
def test_another_thread_cancels_a_search(search):
    cancel = sunward.Cancel()
    threading.Timer(0.2, cancel.cancel).start()
    with pytest.raises(sunward.LimitReached) as caught:
        search(time=TIME, cancel=cancel)
    assert caught.value.reason == "cancelled"


@pytest.mark.usefixtures("usual_handler")
@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_ctrl_c_stops_reading(tmp_path):
    os.mkfifo(pipe := tmp_path / "edges.txt")
    was_cut_off = threading.Event()

    def write():
        try:
            with open(pipe, "wb", buffering=0) as out:
                os.kill(os.getpid(), signal.SIGINT)
                for _ in range(1000):
                    out.write(b"a b 1\n" * 10_000)
                    time.sleep(0.01)
        except BrokenPipeError:
            was_cut_off.set()

    threading.Thread(target=write).start()
    with pytest.raises(KeyboardInterrupt):
        sunward.Graph.read(pipe)
    assert was_cut_off.wait(TIME)


def test_an_exception_in_progress_stops_the_work():
    with pytest.raises(ZeroDivisionError):
        sunward.Stops(np.random.default_rng(0).random((200, 2))).tour(time=TIME, progress=lambda _: 1 / 0)


def test_python_exits_cleanly_while_a_daemon_thread_searches():
    search = "lambda: sunward.dijkstra(0, lambda n: [(n + 1, 1)], -1)"
    code = f"import sunward, threading, time; threading.Thread(target={search}, daemon=True).start(); time.sleep(0.2)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
