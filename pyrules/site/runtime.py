"""Pyodide under Node, with the standard library and our dependencies compiled to bytecode."""

import json
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pyrules.site.archives import archive
from pyrules.site.cache import cached_folder, fingerprint
from pyrules.site.toolchain import Files, announce, read_folder, run, run_tool, web_folder

STEPS = Path(__file__).with_name("in_pyodide")
_PINS = Path(__file__).with_name("wheels.txt")
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


def run_python(job: str, code: str, archives: Sequence[Path], folders: Mapping[str, Path]) -> str:
    """What `code` prints in a new Pyodide. It may await, and sees `folders` under their keys.

    Python's library comes from `archives` alone, or is Pyodide's own if there are none.
    """
    return run_tool(job, "python", {"code": code, "archives": archives, "folders": folders})


def run_step(job: str, step: str, archives: Sequence[Path], **folders: Path) -> str:
    """Run the `main` of one module of `in_pyodide`, with each of `folders` at /NAME."""
    code = (
        "import sys; sys.dont_write_bytecode = True; sys.path.append('/build')\n"
        f"from in_pyodide.{step} import main; await main()"
    )
    mounts = {"/build/in_pyodide": STEPS} | {f"/{name}": path for name, path in folders.items()}
    task = {"code": code, "archives": archives, "folders": mounts, "building": True}
    return run_tool(job, "python", task)


def pyodide_version() -> str:
    return str(json.loads((web_folder() / "package.json").read_bytes())["dependencies"]["pyodide"])


def pyodide_path() -> str:
    """Where the site publishes Pyodide."""
    return f"pyodide/{pyodide_version()}"


def pyodide_files(*names: str) -> Files:
    """Files of the npm package, under their published paths."""
    package = web_folder() / "node_modules" / "pyodide"
    return {f"{pyodide_path()}/{name}": (package / name).read_bytes() for name in names}


def wheels_folder() -> Path:
    """The pinned wheels of our dependencies, and of micropip."""

    def download(folder: Path) -> None:
        announce("Fetching the wheels that the page runs")
        pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--no-deps")
        run("fetch the page's wheels", *pip, *_PLATFORM, "-r", _PINS, "-d", folder)

    return cached_folder("wheels", fingerprint(_PINS.read_bytes()), download)


@cache
def compiled_runtime() -> Path:
    """A folder with the whole runtime as bytecode: the archive `whole`."""

    def compile_all(folder: Path) -> None:
        wheels = wheels_folder()
        announce("Compiling Python's library to bytecode (first time only)")
        with TemporaryDirectory() as out:
            run_step("compile the runtime", "library", [], wheels=wheels, out=Path(out))
            (folder / "whole").write_bytes(archive(read_folder(Path(out))))

    recipe = (_PINS, STEPS / "library.py", STEPS / "bytecode.py", web_folder() / "tools/python.js")
    key = fingerprint(pyodide_version(), *(path.read_bytes() for path in recipe))
    return cached_folder("runtime", key, compile_all)
