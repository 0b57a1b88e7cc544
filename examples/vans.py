"""Plans deliveries for vans with capacities and time windows. Sunward gives the driving times, and PyVRP the plan.

    python examples/vans.py examples/village.osm examples/deliveries.csv

The first row is the depot, and times are seconds from the start. It needs `pip install pyvrp`.
"""

import csv
import sys
from typing import NamedTuple

import numpy as np
import pyvrp
from pyvrp.stop import MaxIterations

import sunward

VANS, CRATES_PER_VAN, SECONDS_PER_STOP = 3, 10, 120


class Van(NamedTuple):
    stops: list[str]
    legs: list[sunward.GraphPath]


def plan(roads: sunward.Graph, rows: list[dict[str, str]]) -> list[Van]:
    places = roads.locate_all([(float(row["lon"]), float(row["lat"])) for row in rows])
    seconds = roads.matrix(places)
    if np.ma.is_masked(seconds):
        source, target = np.argwhere(seconds.mask)[0]
        raise ValueError(f"no road leads from {rows[source]['name']} to {rows[target]['name']}")
    # PyVRP takes integers. Rounding up keeps every window that it promises.
    whole = np.ceil(seconds.data).astype(np.int64)
    windows = [{"tw_early": int(row["opens"]), "tw_late": int(row["closes"])} for row in rows]
    problem = pyvrp.ProblemData(
        locations=[pyvrp.Location(*place.position) for place in places],
        clients=[
            pyvrp.Client(
                at, delivery=[int(rows[at]["crates"])], service_duration=SECONDS_PER_STOP, **windows[at]
            )
            for at in range(1, len(rows))
        ],
        depots=[pyvrp.Depot(0)],
        vehicle_types=[pyvrp.VehicleType(VANS, capacity=[CRATES_PER_VAN], **windows[0])],
        distance_matrices=[whole],
        duration_matrices=[whole],
    )
    best = pyvrp.solve(problem, MaxIterations(500), seed=1, display=False).best
    if not best.is_feasible():
        raise ValueError("no plan was found that keeps all the windows and capacities")
    orders = [[0, *(visit.idx + 1 for visit in route if visit.is_client()), 0] for route in best.routes()]
    return [
        Van(
            [rows[at]["name"] for at in order],
            [roads.path(places[order[leg]], places[order[leg + 1]]) for leg in range(len(order) - 1)],
        )
        for order in orders
    ]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    roads = sunward.Graph.read(sys.argv[1], profile="car").prepare()
    with open(sys.argv[2], encoding="utf-8-sig", newline="") as file:
        for van in plan(roads, list(csv.DictReader(file))):
            print(" -> ".join(van.stops), f"({sum(leg.metres or 0 for leg in van.legs):.0f} m)")
    print(roads.attribution)
