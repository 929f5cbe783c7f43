"""Set up a checkout, then build, serve or check it. Needs Python 3.11 and Node 20, or newer.

python3 build.py                 write the site to dist/
python3 build.py serve [...]     serve it; takes the options of `pyrules serve`
python3 build.py test            run every check
python3 build.py test PATH...    run only some tests; takes pytest's options
python3 build.py test web        run only the page's tests that need no browser
python3 build.py lint            run only the linters and type checkers
python3 build.py format          apply the formatters, and the linters' safe fixes
python3 build.py bench [ROW...]  measure speed
python3 build.py pictures        retake the manual's pictures
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")

Command = list[str]


def module(*words: str) -> Command:
    return [PYTHON, "-m", *words]


def npx(*words: str) -> Command:
    return [shutil.which("npm") or "npm", "exec", "--no", "--", *words]


def run(*commands: Command, folder: Path = ROOT) -> bool:
    """Run every command, even after one fails, and say whether all passed."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    codes = [subprocess.call(command, cwd=folder, env=environment) for command in commands]
    return not any(codes)


def set_up() -> bool:
    """Make `.venv` hold what pyproject.toml asks for."""
    import tomllib

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = settings["project"]["dependencies"] + settings["dependency-groups"]["dev"]
    stamp = VENV / f"installed-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:16]}"
    if not stamp.exists():
        print("Installing the Python tools into .venv…", file=sys.stderr)
        if not shutil.which("pip", path=SCRIPTS):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        if not run(module("pip", "install", "--quiet", "--disable-pip-version-check", *wanted)):
            return False
        stamp.touch()
    return True


def lint() -> bool:
    python = run(
        module("pyrules.site.protocol"),  # Also installs the page's tools.
        module("ruff", "check"),
        module("ruff", "format", "--check"),
        module("mypy"),
        [str(SCRIPTS / "lint-imports"), "--no-logo"],
    )
    web = run(
        npx("biome", "check", "--error-on-warnings"),
        npx("tsc"),
        npx("depcruise", "."),
        folder=ROOT / "web",
    )
    return python and web


def test_page(*options: str) -> bool:
    return run(npx("vitest", "run", *options), folder=ROOT / "web")


def test_everything() -> bool:
    """The linters run beside the tests, which leave a core idle while the site is built."""
    with ThreadPoolExecutor(1) as beside:
        linted = beside.submit(lint)
        tested = run(module("pytest", "--numprocesses=2", "--dist=worksteal"))
        return all([tested, linted.result(), test_page()])


def reformat() -> bool:
    python = run(
        module("pyrules.site.protocol"), module("ruff", "format"), module("ruff", "check", "--fix")
    )
    return run(npx("biome", "check", "--write"), folder=ROOT / "web") and python


def perform(task: str = "", *options: str) -> bool:
    if task == "":
        return run(module("pyrules", "site", "dist"))
    if task == "serve":
        return run(module("pyrules", "serve", *options), folder=Path.cwd())
    if task == "test" and options[:1] == ("web",):
        return run(module("pyrules.site.protocol")) and test_page(*options[1:])
    if task == "test" and options:
        return run(module("pytest", *options))
    if task == "test":
        return test_everything()
    if task in ("bench", "pictures"):
        return run(module(f"tests.{task}", *options))
    return lint() if task == "lint" else reformat()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("pyrules needs Python 3.11 or newer.")
    if sys.argv[1:] and sys.argv[1] not in ("serve", "test", "lint", "format", "bench", "pictures"):
        sys.exit(__doc__)
    try:
        sys.exit(0 if set_up() and perform(*sys.argv[1:]) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
