"""Print the files that ordinary use imports."""

import gc
import json
import re
import sys
from importlib import import_module

_LATER = re.compile(r"pyrules\.(?!make\b)")


async def main() -> None:
    import_module("pyrules_worker")
    gc.enable()
    from pyrules.bridge.startup import rehearse, rehearse_reading, warm

    rehearse()
    warm()
    playing = set(sys.modules)
    # Reading a file may wait for one archive, that of our later code, but for no other.
    rehearse_reading()
    needed = [name for name in sys.modules if name in playing or not _LATER.match(name)]
    specs = [getattr(sys.modules[name], "__spec__", None) for name in needed]
    # A module that is frozen into the interpreter has no location, though it names a file.
    print(json.dumps([spec.origin[1:] for spec in specs if spec and spec.has_location]))
