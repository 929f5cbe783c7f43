"""Fixtures for every test: the command line, the bridge, the built site and Pyodide."""

import json
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from pyrules import cli as command_line
from pyrules.bridge import handle
from pyrules.errors import Problem, refuse

UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, database=None, **UNTIMED)
settings.load_profile("seeded")
# It would also draw from the constants of whichever modules earlier tests happened to import.
pytest.MonkeyPatch().setattr(providers, "_get_local_constants", providers.Constants)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("slow") and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason="runs with --slow"))


@pytest.fixture(autouse=True)
def _repeatable_dice(request, monkeypatch):
    """Rolls with no seed differ from one another, but not from one run to the next."""
    monkeypatch.setattr("pyrules.dice.rolling.urandom", Random(request.node.nodeid).randbytes)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """`cli("odds", "2d6")` runs the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            command_line.run([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def ask():
    """`ask(op, **request)` goes through the page's own entry, and raises what it refuses."""

    def answer(op, **request):
        reply = json.loads(handle(json.dumps({"op": op, "request": request})))
        refuse([Problem(**problem) for problem in reply.get("problems", ())])
        return reply["ok"]

    return answer


@pytest.fixture
def adopt(ask):
    """What joining a campaign, or leaving it, would do to each character."""

    def consequences(campaign, characters, way="joining"):
        documents = {f"character/{n}": each for n, each in enumerate(characters)}
        terms = {way: list(map(str, range(len(characters)))), "documents": documents}
        return ask("campaign.preview", campaign=campaign, seed="s", **terms)["consequences"]

    return consequences


@pytest.fixture(scope="session")
def site_files():
    """The built site: contents by path."""
    from pyrules.site.assemble import build_site

    return build_site()


@pytest.fixture(scope="session")
def pyodide():
    """`pyodide(code)` gives what the code prints under Node, on the archives that the page runs.

    The code finds this folder at /tests. Each call starts an interpreter, so batch the work.
    """
    from pyrules.site.engine import build_engine
    from pyrules.site.runtime import run_python

    engine = build_engine()

    def run(code, later=True):
        archives = [*engine.boot, *engine.later] if later else engine.boot
        code = f"import gc; gc.enable()\n{code}"
        return run_python("run this in Pyodide", code, archives, {"/tests": Path(__file__).parent})

    return run
