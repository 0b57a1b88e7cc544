"""Between users' nodes and the engine's numbers."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._drawing import label
from ._errors import InputError, UnknownNode

MOST_TO_SEARCH_FOR_HINTS = 20_000


class Numbering(dict[Hashable, int]):
    """Each node's number. Consecutive integers are kept as a `range`, and have no entries.

    A file's names are text or numbers according to its format, so with `from_file` either spelling finds one.
    So does either Unicode form of an accent.
    """

    def __init__(self, nodes: Sequence[Any], from_file: bool = False) -> None:
        self.nodes = nodes
        self.from_file = from_file
        if not isinstance(nodes, range):
            self.update(zip(nodes, range(len(nodes)), strict=True))
            if len(self) < len(nodes):
                repeated = next(node for number, node in enumerate(nodes) if self[node] != number)
                raise InputError(f"two nodes are both called {repeated!r}")

    def find(self, node: Any) -> int | None:
        if self.from_file and isinstance(node, str) and node not in self:
            if not node.isascii():
                forms = (unicodedata.normalize("NFC", node), unicodedata.normalize("NFD", node))
                return next((self[form] for form in forms if form in self), None)
            if not (node.isdigit() and len(node) < 20 and str(int(node)) == node):
                return None
            node = int(node)
        if isinstance(self.nodes, range):
            is_whole = isinstance(node, int | Integral) or (isinstance(node, float) and node.is_integer())
            return int(node) - self.nodes.start if is_whole and int(node) in self.nodes else None
        number = self.get(node)
        return self.get(str(node)) if number is None and self.from_file else number

    def __missing__(self, node: Hashable) -> int:
        number = self.find(node)
        if number is None:
            raise UnknownNode(f"there is no node {node!r}{self._hint(node)}")
        return number

    def _hint(self, node: Hashable) -> str:
        if isinstance(self.nodes, range) and self.nodes:
            return f"; nodes are the integers from {self.nodes[0]} to {self.nodes[-1]}"
        if len(self.nodes) > MOST_TO_SEARCH_FOR_HINTS:
            return ""
        spelt = {str(known).casefold()[:100]: known for known in self.nodes}
        near = difflib.get_close_matches(str(node).casefold()[:100], spelt, 1, 0.75)
        return f"; did you mean {spelt[near[0]]!r}?" if near else ""

    def numbers(self, nodes: Iterable[Hashable]) -> NDArray[np.uint32]:
        if isinstance(nodes, str) or not hasattr(nodes, "__iter__"):
            raise InputError(f"a list of nodes is needed, not {nodes!r}")
        if isinstance(nodes, np.ndarray) and nodes.ndim == 1 and nodes.size:
            known = self.nodes
            if isinstance(known, range) and nodes.dtype.kind in "iu":
                for extreme in (nodes.min(), nodes.max()):
                    self[int(extreme)]
                return (nodes.astype(np.int64) - known.start).astype(np.uint32)
            nodes = nodes.tolist()
        return np.fromiter(map(self.__getitem__, nodes), np.uint32)

    def named(self, numbers: list[int]) -> list[Any]:
        nodes = self.nodes
        return [nodes[number] for number in numbers]

    def one_or_many(self, nodes: Any) -> NDArray[np.uint32]:
        """`numbers`, of a single node too. A tuple is one node if it is known as one, or if none of its items is."""
        is_one = isinstance(nodes, str | bytes) or not hasattr(nodes, "__iter__") or self._knows(nodes)
        if is_one or (isinstance(nodes, tuple) and nodes and not any(map(self._knows, nodes))):
            return np.array([self[nodes]], np.uint32)
        return self.numbers(nodes)

    def _knows(self, thing: Any) -> bool:
        return isinstance(thing, Hashable) and self.find(thing) is not None

    def array(self, numbers: NDArray[Any]) -> NDArray[Any]:
        """`named` for an array, with no work in Python for each node. The number -1 gives a filler to be masked."""
        if isinstance(self.nodes, range):
            numbers = numbers.astype(np.int64, copy=False)
            return numbers + self.nodes.start if self.nodes.start else numbers
        return self._table.take(numbers)

    @cached_property
    def _table(self) -> NDArray[Any]:
        """The nodes and then the filler: as integers if all are, and fit."""
        bounds = np.iinfo(np.int64)
        are_integers = all(kind is int or issubclass(kind, np.integer) for kind in set(map(type, self.nodes)))
        if (
            are_integers
            and bounds.min < min(self.nodes, default=0) <= max(self.nodes, default=0) <= bounds.max
        ):
            return np.array([*self.nodes, bounds.min], np.int64)
        return np.fromiter([*self.nodes, None], object)

    def labels(self) -> int | list[str]:
        """The first of consecutive numbers, or a distinct text for each node."""
        if isinstance(self.nodes, range):
            return self.nodes.start
        texts: dict[str, None] = {}
        for number, text in enumerate(map(label, self.nodes)):
            while text in texts:
                text += f" #{number}"
            texts[text] = None
        return list(texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Numbering, (self.nodes, self.from_file)
