"""The parts of a graph, from a NetworkX graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from . import _native
from ._arguments import note_rounding
from ._edges import DEFAULT_WEIGHT, Parts, kept_labels, note_missing_weights, with_column
from ._errors import InputError, note
from ._nodes import Numbering

MOST_NAMES_SHOWN = 20


def copy(graph: Any, weight: Any, directed: bool, has_keys: bool) -> tuple[Parts, dict[str, int]]:
    """Also returns what the notes need. Without `has_keys`, a multigraph's parallel edges are one."""
    numbering = Numbering(list(graph))
    native, keys, findings = _native.Graph.from_adjacency(
        graph.adjacency(), numbering, weight, directed, has_keys
    )
    return Parts(native, numbering, keys if has_keys else None), findings


def convert(graph: Any, weight: Any) -> Parts:
    """`copy`, with a note or a refusal where the weights may not be what was meant."""
    has_keys = graph.is_multigraph() and not (callable(weight) and _takes_all_keys(graph, weight))
    parts, findings = copy(graph, weight, graph.is_directed(), has_keys)
    weighed, lacking = findings["weighed"], findings["lacking"]
    if weighed:
        note_missing_weights(lacking, weighed + lacking, f"attribute {weight!r}")
    elif lacking and weight is not DEFAULT_WEIGHT:
        others = _listed({name for *_, data in graph.edges(data=True) for name in data}) or "none"
        raise InputError(
            f"no edge has the attribute {weight!r}; they have {others}. Pass weight=None to count edges"
        )
    elif findings["has_others"] and (numeric := _numeric_attributes(graph)):
        note(
            "hops_counted",
            f"no edge has the attribute 'weight', so each counts 1; choose {_listed(numeric)} with weight=, "
            "or pass weight=None to count edges",
        )
    if findings["has_floats"]:
        note_rounding(parts.native.edges()[1], bool(findings["has_wide_integer"]))
    return parts


def with_attributes(parts: Parts, graph: Any, keep: str | Iterable[Hashable]) -> Parts:
    """Adds a column for each attribute. The copy's own edges are looked up, since it may have left some out."""
    if not (labels := kept_labels(keep)):
        return parts
    if graph.is_multigraph() and parts.keys is None:
        raise InputError(
            "keep= needs parallel edges kept apart; make the weight function take one edge's data"
        )
    ends = parts.numbering.named(parts.native.edges()[0].tolist())
    edges = list(zip(ends[0::2], ends[1::2], *([] if parts.keys is None else [parts.keys]), strict=True))
    attributes = [graph.get_edge_data(*edge) for edge in edges]
    for label in labels:
        values = [data.get(label) for data in attributes]
        if (at := next((at for at, value in enumerate(values) if value is None), None)) is not None:
            others = _listed(set(attributes[at]) - {label}) or "none"
            raise InputError(
                f"the edge {edges[at]!r} has no {label!r} to keep; it has {others}. Give every edge one, or leave "
                "it out of keep="
            )
        parts = with_column(parts, label, values)
    return parts


def _takes_all_keys(graph: Any, weight: Any) -> bool:
    """Whether a function is written as NetworkX calls it on a multigraph: with the dict of keys, not one edge."""
    for u, v, data in graph.edges(data=True):
        if _accepts(weight, u, v, data) or not _accepts(weight, u, v, graph[u][v]):
            return False
        note(
            "parallel_edges_merged",
            "the weight function takes a dict of parallel edges, as in NetworkX, so they become one edge with no "
            "key; to keep them apart, make it take one edge's data",
        )
        return True
    return False


def _accepts(function: Any, *arguments: Any) -> bool:
    try:
        function(*arguments)
    except (AttributeError, LookupError, TypeError, ValueError):
        return False
    return True


def _numeric_attributes(graph: Any) -> set[Any]:
    """Judged by one value each. Files often keep numbers as text."""
    samples = {name: value for *_, data in graph.edges(data=True) for name, value in data.items()}
    return {name for name, value in samples.items() if not isinstance(value, bool) and _accepts(float, value)}


def _listed(names: set[Any]) -> str:
    return ", ".join(sorted(map(repr, names))[:MOST_NAMES_SHOWN])
