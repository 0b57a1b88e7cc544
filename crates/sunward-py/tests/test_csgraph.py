import inspect
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import sunward.csgraph as ours

FORMS = [
    np.array,
    lambda it: it.tolist(),
    sparse.csr_array,
    sparse.csc_matrix,
    sparse.lil_array,
    sparse.coo_array,
]


def cases():
    for seed in range(150):
        random = np.random.default_rng(seed)
        size = random.integers(1, 9)
        cells = random.choice([1, 2, 3, 10**9] if seed % 2 else [0.25, 1.5, 7, 1e9], (size, size))
        yield cells * (random.random((size, size)) < 0.35), random


def same(found, expected):
    return (found.dtype, found.shape) == (expected.dtype, expected.shape) and np.array_equal(found, expected)


def check_parents(cells, costs, parents, expected, directed, unweighted):
    assert (parents.dtype, parents.shape) == (expected.dtype, expected.shape)
    assert np.array_equal(parents < 0, expected < 0) and (parents[parents < 0] == -9999).all()
    weights = np.where(cells == 0, np.inf, 1 if unweighted else cells)
    weights = weights if directed else np.minimum(weights, weights.T)
    for row, before in zip(costs.reshape(-1, len(cells)), parents.reshape(-1, len(cells)), strict=True):
        (nodes,) = np.nonzero(before >= 0)
        assert np.array_equal(row[before[nodes]] + weights[before[nodes], nodes], row[nodes])


@pytest.mark.parametrize("name", ours.__all__)
def test_signatures_are_the_same(name):
    def described(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(it.name, it.kind, it.default) for it in parameters]

    assert described(ours) == described(csgraph)


def test_dijkstra():
    for cells, random in cases():
        matrix, size = FORMS[random.integers(len(FORMS))](cells), len(cells)
        indices = [None, -1, [0], random.integers(size, size=3), random.integers(size, size=(2, 2))][
            random.integers(5)
        ]
        directed, unweighted, nearest = random.random(3) < [0.5, 0.3, 0.3 * (np.ndim(indices) < 2)]
        arguments = matrix, directed, indices, True, unweighted, random.choice([np.inf, 0, 2, 2.5]), nearest
        found, expected = ours.dijkstra(*arguments), csgraph.dijkstra(*arguments)
        assert len(found) == len(expected) and same(found[0], expected[0])
        check_parents(cells, found[0], found[1], expected[1], directed, unweighted)
        assert same(ours.dijkstra(*arguments[:3], False, *arguments[4:]), expected[0])
        assert same(
            ours.shortest_path(matrix, directed=directed), csgraph.shortest_path(matrix, "D", directed)
        )
        if nearest:
            assert np.array_equal(found[2] < 0, expected[2] < 0)


def test_yen():
    for cells, random in cases():
        source, sink = random.integers(len(cells), size=2).tolist()
        options = {"directed": random.random() < 0.5, "unweighted": random.random() < 0.3}
        cells = cells if options["directed"] else np.maximum(cells, cells.T)
        # SciPy fails on a graph without edges.
        cells[-1, -1] = 1
        expected = csgraph.yen(sparse.csr_array(cells), source, sink, 6, **options)
        assert same(ours.yen(cells, source, sink, 6, **options), expected)
        costs, parents = ours.yen(cells, source, sink, 6, return_predecessors=True, **options)
        assert same(costs, expected)
        for cost, before in zip(costs, parents, strict=True):
            nodes = [sink]
            while nodes[-1] != source:
                nodes.append(before[nodes[-1]])
            assert cost == sum(1 if options["unweighted"] else cells[u, v] for v, u in pairwise(nodes))


def test_what_counts_as_an_edge():
    cells = np.array([[0, 0, np.inf], [np.nan, 0, 2], [1, 0, 0]])
    stored_zero = sparse.csr_array(([0.0, 2.0], ([0, 1], [1, 2])), shape=(3, 3))
    for matrix in (cells, np.ma.masked_invalid(cells), stored_zero):
        assert same(ours.shortest_path(matrix), csgraph.dijkstra(matrix))
    assert ours.shortest_path(np.array([[0, -1, 0], [0, 0, 3], [0, 0, 0]]))[0].tolist() == [0, -1, 2]


def test_many_sources_take_an_index_and_give_the_same():
    random, side = np.random.default_rng(1), 33
    matrix = sparse.diags(
        [random.integers(1, 99, side * side - step) for step in (1, side)], [1, side], dtype=float
    )
    assert same(ours.dijkstra(matrix, False), csgraph.dijkstra(matrix, False))


@pytest.mark.parametrize("options", [{"indices": 3}, {"limit": -1}, {"csgraph": [[0, 1]]}])
def test_bad_arguments_are_value_errors(options):
    with pytest.raises(ValueError):
        ours.dijkstra(**{"csgraph": np.ones((3, 3)), **options})
