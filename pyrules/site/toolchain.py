"""Node, npm and pip as the build uses them."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from filelock import FileLock

from pyrules.errors import PyrulesError
from pyrules.site.cache import cached_folder, files_under, fingerprint
from pyrules.site.project import INSTALLED, SOURCE

Files = dict[str, bytes]
"""A folder in memory: contents by relative path, with forward slashes."""

OLDEST_NODE = 20


def read_folder(folder: Path) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in files_under(folder)}
    return {name: paths[name].read_bytes() for name in sorted(paths)}


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def announce(step: str) -> None:
    print(f"{step}…", file=sys.stderr, flush=True)


def run(job: str, *command: str | Path, folder: Path | None = None, given: str = "") -> str:
    """What `command` prints. `job` completes the sentence "Could not …" if it fails."""
    # On Windows, pip writes in the console's own encoding.
    done = subprocess.run(
        command, cwd=folder, input=given, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise PyrulesError(f"Could not {job}:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout


@cache
def node_program(name: str) -> str:
    """The path of `node` or `npm`."""
    node, program = shutil.which("node"), shutil.which(name)
    version = run("start Node", node, "--version").strip() if node else "v0"
    if not program or int(version[1:].partition(".")[0]) < OLDEST_NODE:
        raise PyrulesError(
            f"Building the site needs Node {OLDEST_NODE} or newer, with npm, on the PATH. "
            "Install it from https://nodejs.org and try again."
        )
    return program


@cache
def web_folder() -> Path:
    """The page's sources, with their npm packages installed."""
    web = SOURCE / "web"
    if INSTALLED:  # An installed package may be read-only, so work on a copy.
        sources = read_folder(web)

        def copy(folder: Path) -> None:
            write_folder(folder, sources)
            _install_packages(folder, "--omit=dev")

        return cached_folder("web", fingerprint(sources), copy)
    stamp = web / "node_modules" / f".{fingerprint((web / 'package-lock.json').read_bytes())}"
    with FileLock(web / ".install.lock"):
        if not stamp.exists():
            _install_packages(web, "--include=dev")
            stamp.touch()
    return web


def _install_packages(folder: Path, which: str) -> None:
    npm = node_program("npm")
    announce("Fetching Pyodide and the page's libraries")
    run("fetch the page's npm packages", npm, "ci", "--ignore-scripts", which, folder=folder)


def run_tool(job: str, tool: str, task: object) -> str:
    """Run a script of `web/tools`, which reads its task as JSON."""
    script = f"tools/{tool}.js"
    given = json.dumps(task, default=str)
    return run(job, node_program("node"), script, folder=web_folder(), given=given)
