"""Graphs that several suites use."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def sparse(edges: NDArray[Any], weights: NDArray[Any]) -> Any:
    ends, size = edges.astype(np.int32).T, edges.max() + 1
    return csr_array((weights.astype(float), tuple(ends)), shape=(size, size))


def bay_arcs(data: Path) -> NDArray[Any]:
    with gzip.open(data / "graphs/USA-road-d.BAY.gr.gz", "rt") as file:
        arcs = np.loadtxt((line[2:] for line in file if line[0] == "a"), int)
    # SciPy would add parallel edges up.
    arcs = np.unique(arcs, axis=0)
    return arcs[np.unique(arcs[:, :2], axis=0, return_index=True)[1]]
