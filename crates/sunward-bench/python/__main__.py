"""The Python package beside its peers. Arguments name the suites to run; without any, all run."""

import os
import sys
from pathlib import Path

from backend import backend, never_slower
from budgets import budgets
from calls import callbacks, interrupts, trivial
from graphs import bay, gnutella, towns_and_flights
from grids import grids
from reach import reach
from roads import roads
from tiled_roads import tiled_roads

SUITES = {
    it.__name__: it
    for it in (
        gnutella,
        towns_and_flights,
        bay,
        budgets,
        reach,
        backend,
        never_slower,
        grids,
        callbacks,
        trivial,
        interrupts,
        roads,
        tiled_roads,
    )
}

if "SUNWARD_DATA" not in os.environ:
    print("skipped: SUNWARD_DATA is not set")
elif not SUITES.keys() >= set(sys.argv[1:]):
    sys.exit(f"the suites are {', '.join(SUITES)}")
else:
    print("| work | ours | peer | ratio | target |\n|---|---|---|---|---|", flush=True)
    for name in sys.argv[1:] or SUITES:
        SUITES[name](Path(os.environ["SUNWARD_DATA"]))
