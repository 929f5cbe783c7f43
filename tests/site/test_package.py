"""The package as others install it: outside the checkout, with nothing of the checkout to hand."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from pyrules.site.project import SOURCE
from pyrules.site.toolchain import read_folder
from tests.site.relay_client import stored_events

OUTSIDE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def build(kind, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", folder]
    subprocess.run(command, cwd=SOURCE, check=True, capture_output=True)
    [built] = folder.iterdir()
    return built


@contextmanager
def serving(python, folder, *options):
    """What `pyrules serve` printed up to its relay's address, and the site's address."""
    command = [python, "-m", "pyrules", "serve", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, env=OUTSIDE, **pipes) as server:
        try:
            printed = ""
            while "ws://" not in printed and (line := server.stdout.readline()):
                printed += line
            yield printed, re.search(r"http://\S+", printed)[0]
        finally:
            server.terminate()


def fetch(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


def test_the_wheel_alone_builds_and_serves_the_same_site(tmp_path, site_files):
    with ZipFile(build("wheel", tmp_path / "built")) as wheel:
        wheel.extractall(tmp_path / "installed")
        assert "pyrules/py.typed" in wheel.namelist()
        assert not [name for name in wheel.namelist() if re.search("node_modules|generated", name)]
    with serving(sys.executable, tmp_path / "installed", "--host", "127.0.0.1") as (printed, url):
        assert "▀" in printed  # The QR code.
        assert fetch(url) == site_files["index.html"]
        port = json.loads(fetch(f"{url}relays.json"))["served"]["port"]
        assert f"ws://127.0.0.1:{port}" in printed
        assert stored_events(port) == []


@pytest.mark.slow
def test_a_build_from_an_empty_cache_gives_the_same_files(tmp_path, site_files):
    command = [sys.executable, "-m", "pyrules", "site", tmp_path / "site"]
    empty = os.environ | {"PYRULES_CACHE": str(tmp_path / "cache")}
    subprocess.run(command, cwd=SOURCE, env=empty, check=True)
    built = read_folder(tmp_path / "site")
    assert [path for path, content in site_files.items() if built.get(path) != content] == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_pip_installs_a_working_command(tmp_path, kind):
    """PYRULES_PYTHON names another Python to try it on."""
    package = f"git+{SOURCE.as_uri()}" if kind == "git" else build(kind, tmp_path / "built")
    host = os.environ.get("PYRULES_PYTHON", sys.executable)
    subprocess.run([host, "-m", "venv", tmp_path / "venv"], check=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python, command = scripts / "python", scripts / "pyrules"
    subprocess.run([python, "-m", "pip", "install", "--quiet", package], env=OUTSIDE, check=True)

    character = tmp_path / "mara.json"
    character.write_text('{"format": 1, "game": "essence-energy", "name": "Mara"}')
    assert b"Mara" in subprocess.check_output([command, "sheet", character], env=OUTSIDE)
    with serving(python, tmp_path) as (_, url):
        assert url.startswith("http://127.0.0.1:")
        assert b"essence-energy" in fetch(f"{url}pyrules.html")
