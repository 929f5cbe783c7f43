"""Print the files that ordinary use imports."""

import gc
import json
import sys
from importlib import import_module


async def main() -> None:
    import_module("pyrules_worker")
    gc.enable()
    from pyrules.bridge.startup import rehearse, warm

    rehearse()
    warm()
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    # A module that is frozen into the interpreter has no location, though it names a file.
    print(json.dumps([spec.origin[1:] for spec in specs if spec and spec.has_location]))
