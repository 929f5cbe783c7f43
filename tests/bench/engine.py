"""How long Python takes to answer each workload, in Pyodide and without the page."""

import json
from pathlib import Path

from pyrules.site.engine import build_engine
from pyrules.site.runtime import run_python
from tests.bench.rig import Row
from tests.bench.workloads import TEMPLATES, WORKLOADS

AT_EACH_SIZE = """
import gc, json, sys
sys.path.insert(0, "/")
gc.enable()
from tests.bench.workloads import WORKLOADS, milliseconds
times = {name: [milliseconds(name, n) for n in each.sizes] for name, each in WORKLOADS.items()}
print(json.dumps(times))
"""


def measure(_):
    engine = build_engine()
    folders = {"/tests": Path(__file__).parent.parent, "/pyrules/games/templates": TEMPLATES}
    archives = [*engine.boot, *engine.later]
    times = json.loads(run_python("time each workload", AT_EACH_SIZE, archives, folders))
    for name, (title, _, sizes, goal) in WORKLOADS.items():
        measure = f"{title}: {' / '.join(f'{size:,}' for size in sizes)}" if sizes[1:] else title
        result = " / ".join(f"{time:,.0f}" for time in times[name]) + " ms"
        yield Row(measure, f"{goal:,} ms" if goal else "", result, goal and times[name][-1] <= goal)
