"""What answers have in common, and the step from a native outcome to an answer or an exception."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from threading import Lock
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from . import _native
from ._drawing import Drawable, strip
from ._errors import LimitReached, NoPath
from ._stats import Stats

if TYPE_CHECKING:
    from ._native import _Raw as Raw

N = TypeVar("N")
T = TypeVar("T")


class Improvement(NamedTuple):
    """A moment when the best cost fell."""

    step: int
    seconds: float
    cost: float


class Result:
    """An answer, with what it claims.

    Attributes:
        cost: What the answer costs; an `int` if the costs that it sums are.
    """

    cost: float
    _raw: Raw
    _rank = 1

    @property
    def guarantee(self) -> Literal["optimal", "within", "none"]:
        """Whether nothing is cheaper, or the cost is within `factor` of the least, or there is no claim."""
        return "none" if self.factor is None else "optimal" if self.factor == 1 else "within"

    @property
    def factor(self) -> float | None:
        """The cost is at most this many times the least; None if there is no guarantee."""
        return self._raw[2]

    @property
    def stats(self) -> Stats:
        """The work done."""
        return stats_of(self._raw)

    def _caption(self) -> str:
        if self._rank > 1:
            return f"number {self._rank} in order of cost"
        claims = {"optimal": "optimal", "within": f"within {self.factor or 0:g} times the optimum"}
        return claims.get(self.guarantee, "not proved optimal")


class Path(Result, Drawable, Generic[N]):
    """A way from a start to a goal. Iterating gives its nodes. Paths are equal if their costs, nodes and edges are.

    Attributes:
        nodes: From the start to the goal, both included.
    """

    nodes: list[N]

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each step as ``(u, v)``."""
        return steps(self.nodes)

    def _drawing(self, is_replay: bool) -> _native.Drawing:
        return strip(self.nodes)

    def __iter__(self) -> Iterator[N]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        return (self.cost, self.nodes, self.edges) == (other.cost, other.nodes, other.edges)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(cost={self.cost}, nodes={abridged(self.nodes)}, guarantee={self.guarantee!r})"


class Listing(Iterator[T]):
    """Answers that are found as they are asked for.

    After an exception the native iterator is spent. That must not pass for the end of the list, so asking again
    raises again.
    """

    def __init__(self, advance: Callable[[], Raw | None], build: Callable[[Raw], T]) -> None:
        self._advance = advance
        self._build = build
        self._failure: Exception | None = None
        self._idle = Lock()

    def __next__(self) -> T:
        found = self._attempt(self._answer)
        if found is None:
            raise StopIteration
        return found

    def _answer(self) -> T | None:
        raw = self._advance()
        return None if raw is None or raw[0] == "unreachable" else answer(raw, self._build)

    def _attempt(self, work: Callable[[], N]) -> N:
        if self._failure is not None:
            raise self._failure
        if not self._idle.acquire(False):
            raise RuntimeError("the iterator is already running; give each thread its own")
        try:
            return work()
        except StopIteration as error:
            self._failure = RuntimeError("a callback raised StopIteration")
            raise self._failure from error
        except BaseException as error:
            self._failure = error if isinstance(error, Exception) else LimitReached("cancelled")
            raise
        finally:
            self._idle.release()


def stats_of(raw: Raw) -> Stats:
    return Stats(*raw[4:7])


def failure(raw: Raw, build: Callable[[Raw], Any], lack: str = "no path exists") -> NoPath | LimitReached:
    if raw[0] is None or raw[0] == "unreachable":
        return NoPath(lack, stats_of(raw))
    error = LimitReached(raw[0], None if raw[1] is None else build(raw), raw[3], stats_of(raw))
    items: Any = raw
    if len(items) > 7:
        error.partial = build((raw[0], items[7], *raw[2:7]))
    return error


def answer(raw: Raw, build: Callable[[Raw], T], lack: str = "no path exists") -> T:
    if raw[0] is not None:
        raise failure(raw, build, lack)
    return build(raw)


def answers(batch: tuple[list[Raw], str | None], build: Callable[[Raw], T]) -> list[T | None]:
    """None stands for no path. If a limit stopped any query, its place in the exception's list has its own."""
    raws, limit = batch
    results: list[Any] = [
        build(raw) if raw[0] is None else None if raw[0] == "unreachable" else failure(raw, build)
        for raw in raws
    ]
    if limit is not None:
        raise LimitReached(limit, results)
    return results


def steps(nodes: Sequence[Any], *labels: Sequence[Any]) -> list[tuple[Any, ...]]:
    return list(zip(nodes, nodes[1:], *labels, strict=False))


def abridged(items: Sequence[Any]) -> str:
    if len(items) <= 12:
        return repr(list(items))
    return f"[{', '.join(map(repr, items[:5]))}, ..., {', '.join(map(repr, items[-2:]))}]"
