"""The command line, each time as a new process."""

import json
import os
import subprocess
import sys
import time

import tomlkit

from tests.bench.inputs import GAME, mara, tenfold_game
from tests.bench.rig import Row
from tests.bench.workloads import stranger

# The packages' own names load almost nothing, so the baseline takes what any user of them does.
NAMES = "import pydantic, typer, rich"
BARE = "from pydantic import BaseModel; import typer, rich.console"
# An installed package has been compiled.
WITH_BYTECODE = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def seconds(*arguments, runs=1):
    """The shortest of some runs of Python."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        words = [sys.executable, *map(str, arguments)]
        subprocess.run(words, env=WITH_BYTECODE, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def command(*arguments, runs=1):
    return seconds("-m", "pyrules", *arguments, runs=runs)


def saved(file, character):
    file.write_text(json.dumps(character))
    return file


def sheet(rig):
    files = [saved(rig.folder / f"{n}.json", stranger(n)) for n in range(1000)]
    bare, one = seconds("-c", BARE, runs=7), command("sheet", files[0], runs=7)
    names = seconds("-c", NAMES, runs=7)
    result = (
        f"{one / bare:.2f}× ({one * 1e3:.0f} ms against {bare * 1e3:.0f} ms); "
        f"{one / names:.2f}× the bare names"
    )
    target = "1.5× importing pydantic, typer and rich"
    yield Row("`pyrules sheet FILE`", target, result, one / bare <= 1.5)
    text, data = command("sheet", *files), command("sheet", *files, "--json")
    result = f"{text:.1f} s; with `--json` {data:.1f} s"
    yield Row("The same for 1,000 files that all differ", "5 s", result, max(text, data) <= 5)


def others(rig):
    spec = tenfold_game()
    game = rig.folder / "large.toml"
    game.write_text(tomlkit.dumps(spec), "utf-8")
    small = saved(rig.folder / "small.json", mara())
    values = spec["samples"]["mara"]["values"]
    large = saved(rig.folder / "large.json", mara() | {"values": values})
    base = ("--base", "https://example.org/")
    for name, inputs, rest in (
        ("explain", (small, large), ("defense",)),
        ("link", (small, large), base),
        ("embed", (small, large), (*base, "--brief")),
        ("check", (GAME, game), ()),
        ("rulebook", (GAME, game), ()),
    ):
        usual, tenfold = (command(name, each, *rest, runs=2) for each in inputs)
        yield Row(f"`pyrules {name}`", "", f"{usual:.2f} s; at ten times the size {tenfold:.2f} s")
    rebuild = command("site", rig.folder / "site", runs=2)
    yield Row("`pyrules site`, with its Python cached", "", f"{rebuild:.1f} s")
