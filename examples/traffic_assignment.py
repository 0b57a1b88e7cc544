"""Finds the user equilibrium of a TNTP network, by the conjugate Frank-Wolfe method.

    python examples/traffic_assignment.py SiouxFalls_net.tntp SiouxFalls_trips.tntp

At the equilibrium no driver gains by changing route. Its flows minimise Beckmann's objective.
"""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import sunward

Floats = NDArray[np.float64]


class Equilibrium(NamedTuple):
    flows: Floats
    objective: float
    rounds: int


def assign(network: str, trips_file: str, gap: float = 1e-5) -> Equilibrium:
    """Stops when the shortest paths would save less than the share `gap` of all travel time."""
    graph = sunward.Graph.read(network, keep=["capacity", "b", "power"])
    trips, free = graph.read_trips(trips_file), graph.edges.weights
    capacity, b, power = (np.asarray(graph.columns[name], float) for name in ("capacity", "b", "power"))

    def times(flows: Floats) -> Floats:
        return np.asarray(free * (1 + b * (flows / capacity) ** power))

    flows = aim = graph.load(*trips).flows
    rounds = 0
    while True:
        now, rounds = times(flows), rounds + 1
        shortest = graph.with_weights(now).load(*trips)
        if now @ flows - shortest.cost <= gap * (now @ flows):
            integrals = free * flows * (1 + b * (flows / capacity) ** power / (power + 1))
            return Equilibrium(flows, float(integrals.sum()), rounds)
        # Mixing in the last aim keeps the steps from zigzagging.
        bent = (aim - flows) * free * b * power * (flows / capacity) ** np.maximum(power - 1, 0) / capacity
        divisor = bent @ (shortest.flows - aim)
        kept = np.clip(bent @ (shortest.flows - flows) / divisor, 0, 0.99) if divisor else 0
        aim = kept * aim + (1 - kept) * shortest.flows
        low, high = 0.0, 1.0
        for _ in range(40):
            step = (low + high) / 2
            is_too_far = times(flows + step * (aim - flows)) @ (aim - flows) > 0
            low, high = (low, step) if is_too_far else (step, high)
        flows = flows + step * (aim - flows)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    found = assign(sys.argv[1], sys.argv[2])
    print(f"the objective is {found.objective:.1f} after {found.rounds} rounds")
