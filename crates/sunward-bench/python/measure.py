"""Timing, and the rows of the table."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from statistics import mean
from typing import Any, NamedTuple

CAP = 5.0


class Timing(NamedTuple):
    seconds: float
    answers: list[Any]
    is_capped: bool = False

    def __str__(self) -> str:
        scale, unit = (1, "s") if self.seconds >= 1 else (1e3, "ms") if self.seconds >= 1e-3 else (1e6, "µs")
        return f"{'≥ ' * self.is_capped}{self.seconds * scale:.2f}{unit}"


def timed(ask: Callable[..., Any], queries: Sequence[Sequence[Any]]) -> Timing:
    """The mean time of a query."""
    began = time.perf_counter()
    answers = [ask(*query) for query in queries]
    return Timing((time.perf_counter() - began) / len(queries), answers)


def capped(ask: Callable[..., Any], queries: Sequence[Sequence[Any]]) -> Timing:
    """As `timed`, with each query in a process that is ended after `CAP` seconds. Its answer is then None.

    A forked process is slow until it has touched its memory, so it asks twice, and the second time counts.
    """

    def ask_twice(query: Sequence[Any], pipe: Connection) -> None:
        for _ in range(2):
            pipe.send(timed(ask, [query]))

    context, timings = multiprocessing.get_context("fork"), []
    for query in queries:
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=ask_twice, args=(query, sender))
        child.start()
        sender.close()
        is_in_time = receiver.poll(CAP) and receiver.recv() and receiver.poll(CAP)
        timings.append(receiver.recv() if is_in_time else Timing(CAP, [None], True))
        child.kill()
        child.join()
    seconds, answers, cut = zip(*timings, strict=True)
    return Timing(mean(seconds), [answer for (answer,) in answers], any(cut))


def faster(work: str, ours: Timing, peer: Timing, target: float | None = None) -> None:
    ratio = peer.seconds / ours.seconds
    verdict = "" if target is None else f"{target:g}x: {'met' if ratio >= target else 'MISSED'}"
    print(
        f"| {work} | {ours} | {peer} | {'≥ ' * peer.is_capped}{ratio:.2f}x faster | {verdict} |", flush=True
    )


def at_most(work: str, ours: Timing, peer: Timing, target: float) -> None:
    ratio = ours.seconds / peer.seconds
    print(
        f"| {work} | {ours} | {peer} | {ratio:.2f} | {target:g}: {'met' if ratio <= target else 'MISSED'} |",
        flush=True,
    )
