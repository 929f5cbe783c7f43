"""`python3 build.py bench [ROW...]` prints the table of docs/performance.md."""

import sys
import traceback
from contextlib import ExitStack

from tests.bench import (
    catalog,
    commands,
    devices,
    editor,
    endurance,
    engine,
    features,
    limits,
    live,
    odds,
    pages,
    party,
    rules,
    sizes,
    startup,
    taps,
    targets,
)
from tests.bench.rig import Rig

# These hold the targets, and take about five minutes.
MAIN = {
    "startup": startup.measure,
    "taps": taps.measure,
    "party": party.measure,
    "targets": targets.measure,
    "odds": odds.measure,
    "catalog": catalog.measure,
    "editor": editor.measure,
    "sizes": sizes.measure,
}
ROWS = MAIN | {
    "slow": startup.slow_link,
    "growth": taps.growth,
    "limits": limits.measure,
    "engine": engine.measure,
    "live": live.measure,
    "devices": devices.measure,
    "rules": rules.measure,
    "embeds": pages.embeds,
    "library": pages.library,
    "heap": endurance.heap,
    "command": commands.sheet,
    "commands": commands.others,
    "features": features.measure,
}

chosen = list(ROWS) if sys.argv[1:] == ["all"] else sys.argv[1:] or list(MAIN)
if set(chosen) - set(ROWS):
    sys.exit(f"Name some of these rows, or all: {' '.join(ROWS)}")
sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
with ExitStack() as stack:
    rig = Rig(stack)
    print(f"{rig.description()}\n\n| Measure | Target | Result | Met |\n|---|---|---|---|")
    failed = False
    for name in chosen:
        try:
            for measure, target, result, met in ROWS[name](rig):
                verdict = "" if met is None else ["no", "yes"][met]
                print(f"| {measure} | {target} | {result} | {verdict} |")
        except Exception:  # The other rows are still worth their minutes.
            traceback.print_exc()
            failed = True
sys.exit(failed)
